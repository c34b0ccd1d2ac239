use crossread::Casualty::Killed;
use crossread::Report;
use crossread_casebook::{Action, Amendment, ReportField};

use crate::common::*;

/// Whether any file in the casebook's folder holds these letters, in any case.
fn on_disk(desk: &Desk, letters: &str) -> bool {
    desk.folder.path().read_dir().unwrap().any(|file| {
        let bytes = std::fs::read(file.unwrap().path()).unwrap();
        bytes.windows(letters.len()).any(|window| window.eq_ignore_ascii_case(letters.as_bytes()))
    })
}

fn at_risk(toll: &str) -> Report {
    let mut report = ferry_retold("quillfeather-notes", "2021-03-02", toll);
    report.title = Some("What Quillfeather saw of the Marigold Star ferry".into());
    report.author = Some("Quillfeather".into());
    report.url = Some("https://news.example/quillfeather".into());
    report
}

#[test]
fn no_trace_of_a_removed_report_is_left_in_the_file() {
    let desk = Desk::with([ferry("a", "2021-03-02", "Twelve people died.")]);
    desk.add([at_risk("Thirty people died, said the deckhand Yevgenia Quillfeather.")]);
    desk.add([at_risk("Forty people died, said the deckhand Yevgenia Quillfeather.")]);
    // Enough further rows to split the pages that hold it.
    desk.add((0..200).map(|n| Report::new(n.to_string(), format!("Notice qu{n}x on the quay, quire {n}. ").repeat(9))));

    let id = "quillfeather-notes";
    let (key, case) = (desk.book.report_key(id).unwrap(), desk.case(id));
    let decide = |action, why| desk.book.decide(case.id, desk.case(id).revision, action, &by(why)).unwrap().id;
    let (at, claim) = figure(&case, id, 40);
    let decision = decide(Action::Accept { at, claim }, "Quillfeather was aboard");
    decide(Action::Undo { decision }, "Quillfeather is unsure");
    decide(Action::Note { report: Some(key) }, "Phone Quillfeather after six");
    decide(Action::Note { report: None }, "Ask the port for the manifest");
    let hash = desk.book.history(key).unwrap().current.sha256;
    assert!(on_disk(&desk, "illfeather") && on_disk(&desk, &hash));

    desk.book.remove(key, false, &by("at risk")).unwrap();
    for trace in ["illfeather", "vgenia", "ckhand", "Forty people", &hash] {
        assert!(!on_disk(&desk, trace), "{trace}");
    }
    assert_eq!(desk.search("Quillfeather"), [0; 0]);
    assert_eq!(desk.search("Marigold"), [case.id]);

    let case = desk.case("a");
    assert_eq!((case.reports.len(), best(&case, Killed)), (1, Some(12)));
    let reasons: Vec<_> = case.log.iter().map(|entry| entry.why.as_deref()).collect();
    assert_eq!(reasons, [None, None, None, Some("Ask the port for the manifest"), Some("at risk")]);
}

#[test]
fn the_notes_on_an_event_go_on_request_or_with_its_last_report() {
    let desk = Desk::with([ferry("a", "2021-03-02", "Twelve people died."), at_risk("Ten died."), mine("m")]);
    for (id, erase_notes) in [("quillfeather-notes", true), ("m", false)] {
        let case = desk.case(id);
        desk.book.decide(case.id, case.revision, Action::Note { report: None }, &by("Ask Thistlewood")).unwrap();
        desk.book.remove(desk.book.report_key(id).unwrap(), erase_notes, &by("")).unwrap();
        assert!(!on_disk(&desk, "Thistlewood"), "{id}");
    }
    assert!(!on_disk(&desk, "Kestrel"));
    assert_eq!(desk.listed(&Default::default()), [desk.event_of("a")]);
}

#[test]
fn corrections_to_a_removed_report_and_notes_left_in_its_earlier_event_go_with_it() {
    let id = "quillfeather-notes";
    let desk = Desk::with([
        ferry("a", "2021-03-02", "Twelve people died."),
        at_risk("A deckhand was killed. Police named the dead man as Odo Brambleigh, 40."),
    ]);
    let (report, case) = (desk.book.report_key(id).unwrap(), desk.case(id));
    desk.amend(
        id,
        Amendment::Report { report, fields: [(ReportField::Outlet, Some("Thistlewood Post".into()))].into() },
    )
    .unwrap();
    desk.amend(id, Amendment::RemoveVictim { who: case.people[0].clone() }).unwrap();
    desk.book.decide(case.id, 0, Action::Note { report: Some(report) }, &by("Ask for Wrenfield")).unwrap();
    desk.decide(id, Action::Split { reports: vec![report], to: 0 }).unwrap();
    let traces = ["istlewood", "ambleigh", "renfield"];
    assert_eq!(traces.map(|trace| on_disk(&desk, trace)), [true; 3]);
    desk.book.remove(report, false, &by("")).unwrap();
    assert_eq!(traces.map(|trace| on_disk(&desk, trace)), [false; 3]);
    assert_eq!(desk.case("a").log[0].action, Action::Erased);
}

#[test]
fn a_removed_report_does_not_come_back_with_an_overlapping_upload() {
    let desk = Desk::with([ferry("a", "2021-03-02", "Twelve people died."), at_risk("Ten died.")]);
    desk.book.remove(desk.book.report_key("quillfeather-notes").unwrap(), false, &by("")).unwrap();
    let mut renamed = at_risk("Ten died.");
    (renamed.id, renamed.url, renamed.text) = ("row 7".into(), None, renamed.text.replace("\n\n", "\r\n"));
    let added = desk.add([renamed, at_risk("Eleven died."), mine("m")]);
    assert_eq!((added.reports, added.removed, on_disk(&desk, "illfeather")), (1, 2, false));
}

#[test]
fn the_notes_that_a_removal_leaves_are_shown_and_each_can_be_erased_later() {
    let desk = Desk::with([ferry("a", "2021-03-02", "Twelve people died."), at_risk("Ten died.")]);
    let key = desk.book.report_key("quillfeather-notes").unwrap();
    let note = |report, why| desk.book.decide(1, 0, Action::Note { report }, &by(why)).unwrap().id;
    let (_, stays) = (note(Some(key), "Phone after six"), note(None, "Ask Thistlewood"));
    assert_eq!(desk.book.notes_beside(key).unwrap().iter().map(|it| it.id).collect::<Vec<_>>(), [stays]);
    desk.book.remove(key, false, &by("")).unwrap();
    assert!(on_disk(&desk, "istlewood"));
    desk.book.erase_note(stays, &by("")).unwrap();
    assert!(!on_disk(&desk, "istlewood"));
}
