use crossread::{Casualty, Report};
use crossread_casebook::{Action, Added, Incoming};

use crate::common::*;

fn at_url(mut report: Report, url: &str) -> Report {
    report.url = Some(url.into());
    report
}

#[test]
fn files_reports_by_event_and_keeps_where_they_came_from() {
    let first = ferry("a", "2021-03-02", "Twelve people died.");
    let desk = Desk::with([first.clone(), mine("m"), ferry_retold("b", "2021-03-02", "Twelve people were killed.")]);
    assert_eq!(desk.event_of("a"), desk.event_of("b"));
    assert_ne!(desk.event_of("a"), desk.event_of("m"));

    let kept = desk.book.history(desk.book.report_key("a").unwrap()).unwrap().current;
    assert_eq!((kept.report, kept.origin.as_str()), (first, "a.txt"));
    assert!(kept.retrieved.parse::<jiff::Timestamp>().is_ok());
    desk.add([Report::new("abc", "abc")]);
    let hash = desk.book.history(desk.book.report_key("abc").unwrap()).unwrap().current.sha256;
    assert_eq!(hash, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

#[test]
fn adding_again_changes_not_a_byte() {
    let desk = Desk::with([ferry("a", "2021-03-02", "Twelve people died."), mine("m")]);
    let before = std::fs::read(&desk.path).unwrap();
    let added = desk.add([mine("under another name"), ferry("a", "2021-03-02", "Twelve people died.")]);
    assert_eq!((added.reports, added.unchanged, added.events.len()), (0, 2, 0));
    assert!(before == std::fs::read(&desk.path).unwrap());
}

#[test]
fn a_later_report_joins_its_event_and_the_moved_toll_is_told() {
    let desk = Desk::with([mine("m"), ferry("a", "2021-03-02", "Twelve people died.")]);
    let event = desk.event_of("a");
    let added = desk.add([ferry_retold("b", "2021-03-04", "The death toll rose to 19.")]);
    assert_eq!(desk.event_of("b"), event);
    assert_eq!(added.events[&event].phrases(), ["1 new report", "killed 12 → 19"]);
}

#[test]
fn a_new_conflict_is_told_once() {
    let desk = Desk::with([ferry("a", "2021-03-02", "Twelve people died, police said.")]);
    let event = desk.event_of("a");
    let added = desk.add([ferry_retold("b", "2021-03-02", "Forty people were killed, the seamen's union said.")]);
    assert_eq!(added.events[&event].new_conflicts().count(), 1);
    let added = desk.add([ferry("c", "2021-03-02", "Twelve people died.")]);
    assert_eq!(added.events[&event].new_conflicts().count(), 0);
}

#[test]
fn another_report_with_a_taken_id_gets_its_own() {
    let desk = Desk::with([ferry("a", "2021-03-02", "Twelve people died.")]);
    desk.add([mine("a")]);
    assert_ne!(desk.event_of("a"), desk.event_of("a-2"));
}

#[test]
fn a_changed_page_is_a_new_version_and_no_second_voice() {
    let page = |toll| at_url(ferry("a", "2021-03-02", toll), "https://news.example/ferry");
    let desk = Desk::with([page("Twelve people died.")]);
    let added = desk.add([page("Nineteen people died.")]);
    assert_eq!((added.reports, added.versions), (0, 1));

    let case = desk.case("a");
    assert_eq!((case.reports.len(), best(&case, Casualty::Killed)), (1, Some(19)));
    let history = desk.book.history(case.reports[0].key).unwrap();
    assert!(history.earlier[0].report.text.ends_with("Twelve people died."));
}

#[test]
fn an_archived_copy_does_not_displace_the_later_page() {
    let page = |toll, modified: &str| {
        let mut report = at_url(ferry("a", "2021-03-02", toll), "https://news.example/ferry");
        report.modified = Some(modified.into());
        report
    };
    let desk = Desk::with([page("Nineteen people died.", "2021-03-03T08:00:00Z")]);
    desk.add([page("Twelve people died.", "2021-03-03T09:00:00+05:00")]);
    assert_eq!(best(&desk.case("a"), Casualty::Killed), Some(19));
}

#[test]
fn reports_that_share_an_address_in_one_file_stay_apart() {
    let desk = Desk::with([]);
    let rows =
        [ferry("a", "2021-03-02", "Twelve people died."), ferry("b", "2021-03-02", "Six people died."), mine("m")];
    let row = |report| Incoming { report: at_url(report, "https://news.example/"), origin: "sheet.csv".into() };
    let mut added = Added::default();
    desk.book.add(rows.map(row).into(), &mut added).unwrap();
    assert_eq!((added.reports, added.versions), (3, 0));
}

#[test]
fn unrelated_reports_at_one_address_are_two_reports() {
    for url in ["https://news.example/", "https://news.example/latest"] {
        for published in ["2021-03-02", "2021-09-18"] {
            let desk = Desk::with([at_url(ferry("a", published, "Twelve people died."), url)]);
            let added = desk.add([at_url(mine("m"), url)]);
            assert_eq!((added.reports, added.versions), (1, 0), "{url} {published}");
            assert_eq!(["a", "m"].map(|id| best(&desk.case(id), Casualty::Killed)), [Some(12), Some(7)]);
        }
    }
}

#[test]
fn a_reprint_under_its_originals_address_is_a_copy_and_each_has_its_own_versions() {
    let page = |outlet, toll| at_url(ferry(outlet, "2021-03-02", toll), "https://wire.example/ferry");
    let desk = Desk::with([page("a", "Nineteen people died.")]);
    assert_eq!(desk.add([page("b", "Fourteen people died.")]).reports, 1);
    assert_eq!(desk.add([page("a", "Twenty people died.")]).versions, 1);
    let case = desk.case("a");
    assert_eq!(case.reports.iter().map(|it| (&*it.id, it.earlier.len())).collect::<Vec<_>>(), [("a", 1), ("b", 0)]);
}

#[test]
fn a_page_that_is_written_anew_about_its_event_is_still_a_version() {
    let desk = Desk::with([at_url(ferry("a", "2021-03-02", "Twelve people died."), "https://news.example/ferry")]);
    let anew = ferry_retold("a", "2021-03-03", "The death toll rose to 19.");
    assert_eq!(desk.add([at_url(anew, "https://news.example/ferry")]).versions, 1);
}

#[cfg(unix)]
#[test]
fn a_new_casebook_is_readable_by_its_owner_alone() {
    let mode = std::os::unix::fs::MetadataExt::mode(&Desk::with([mine("m")]).path.metadata().unwrap());
    assert_eq!(mode & 0o777, 0o600);
}

#[test]
fn undated_reports_that_would_be_one_event_on_one_day_are_one_or_are_offered_for_a_merge() {
    let texts = [
        "Gunmen stormed the Halvern Academy in Ostrava Bay, killing 31 pupils and teachers, before soldiers \
         retook the building. Parents waited at the gates while ambulances queued along the avenue.",
        "Soldiers ended the siege of the Halvern Academy after six hours, a colonel announced. Survivors \
         described hiding under desks as the gunmen moved between classrooms. Hospitals appealed for blood.",
    ];
    let desk = Desk::with([mine("m"), Report::new("a", texts[0]), Report::new("b", texts[1])]);
    let twin = |id| desk.book.twin(desk.event_of(id)).unwrap().map(|summary| summary.event);
    if desk.event_of("a") != desk.event_of("b") {
        assert_eq!([twin("a"), twin("b")], ["b", "a"].map(|id| Some(desk.event_of(id))));
        desk.decide("a", Action::Merge { from: desk.event_of("b"), reports: vec![], newest: 0 }).unwrap();
    }
    desk.decide("a", Action::Split { reports: vec![desk.book.report_key("b").unwrap()], to: 0 }).unwrap();
    assert_eq!(["a", "b", "m"].map(twin), [None; 3], "nor is what a reviewer split offered again");
}
