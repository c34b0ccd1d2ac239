//! Damage is named, and what is whole can be rescued.

use crossread::Report;
use crossread_casebook::{Action, Contents, Error, Rescued, rescue};

use crate::common::*;

fn rescued(desk: &Desk) -> (Rescued, Desk) {
    let (folder, before) = (tempfile::tempdir().unwrap(), std::fs::read(&desk.path).unwrap());
    let path = folder.path().join("saved.casebook");
    let rescued = rescue(&desk.path, &path).unwrap();
    assert!(matches!(rescue(&desk.path, &path), Err(Error::Exists)));
    assert!(before == std::fs::read(&desk.path).unwrap());
    let saved = Desk { book: open(&path).unwrap(), path, folder };
    saved.book.verify().unwrap();
    (rescued, saved)
}

#[test]
fn a_text_that_was_changed_in_the_files_bytes_is_named_and_left_out_of_the_rescue() {
    for damage in [b"Eight miners", b"\xFFeven miners"] {
        let desk = Desk::with([ferry("a", "2021-03-02", "Twelve people died."), mine("m")]);
        desk.decide("a", Action::Note { report: None }).unwrap();
        let mut bytes = std::fs::read(&desk.path).unwrap();
        while let Some(at) = bytes.windows(12).position(|window| window == b"Seven miners") {
            bytes[at..at + 12].copy_from_slice(damage);
        }
        std::fs::write(&desk.path, bytes).unwrap();

        let book = open(&desk.path).unwrap();
        for error in
            [Contents::load(&desk.path, None).unwrap_err(), book.case(2).unwrap_err(), book.verify().unwrap_err()]
        {
            assert!(matches!(&error, Error::Damaged(cause) if cause.contains("\"m\"")), "{error}");
        }
        let again = vec![crossread_casebook::Incoming { report: mine("m"), origin: "m.txt".into() }];
        assert!(matches!(book.add(again, &mut Default::default()), Err(Error::Damaged(_))));

        let (rescued, saved) = rescued(&desk);
        assert_eq!((rescued.reports, rescued.decisions), (1, 1));
        assert!(rescued.losses.iter().all(|loss| loss.contains("\"m\"")) && !rescued.losses.is_empty(), "{rescued:?}");
        assert_eq!((saved.case("a").id, saved.case("a").log), (1, desk.book.log(None, 9).unwrap()));
        saved.add([mine("m")]);
        assert_eq!(saved.event_of("m"), 3, "no number is given twice");
    }
}

#[test]
fn a_file_that_is_cut_short_by_any_length_is_named_and_its_whole_reports_are_saved() {
    let desk = Desk::with([ferry("a", "2021-03-02", "Twelve people died.")]);
    desk.decide("a", Action::Note { report: None }).unwrap();
    desk.add(
        (0..200).map(|n| Report::new(format!("n{n}"), format!("Notice qu{n}x on the quay,{:1100}quire {n}.", ""))),
    );
    let bytes = std::fs::read(&desk.path).unwrap();
    for (lost, least) in [(1, 199), (3000, 190), (bytes.len() / 2, 10)] {
        std::fs::write(&desk.path, &bytes[..bytes.len() - lost]).unwrap();
        assert!(matches!(Contents::load(&desk.path, None), Err(Error::Damaged(_))), "{lost}");
        assert!(matches!(open(&desk.path), Err(Error::Damaged(_))), "{lost}");
        let (rescued, saved) = rescued(&desk);
        assert!(
            rescued.reports >= least && (rescued.reports == 201 || !rescued.losses.is_empty()),
            "{lost}: {rescued:?}"
        );
        assert_eq!((saved.search("Marigold"), saved.case("a").log.len()), (vec![1], 1));
    }
}
