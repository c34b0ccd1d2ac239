//! What a reviewer took out leaves the casebook only with the review.

use crossread::{Fate, Report};
use crossread_casebook::{Action, Amendment, Audience, Particulars, ReportField};

use crate::common::*;

const NAMED: &str = "Twelve people died. Teacher Anna Velcourt, 34, was killed. Fisherman Boris Tamm, 51, was killed. \
    \"Anna was our best,\" a colleague told the Harbour Post.";
const TAKEN_OUT: [&str; 8] = ["velcourt", "anna", "boris", "tamm", "harbour post", "harbourpost", "okoro", "at risk"];

fn desk() -> Desk {
    let mut report = ferry("velcourt-dies", "2021-03-02", NAMED);
    (report.outlet, report.url) =
        (Some("Harbour Post".into()), Some("https://harbourpost.example/anna-velcourt".into()));
    let mut elsewhere =
        Report::new("fire", "A fire at a school in Lima killed two people on Monday. Anna Velcourt raised the alarm.");
    elsewhere.published = Some("2019-08-06".into());
    let desk = Desk::with([report, ferry_retold("b", "2021-03-02", NAMED)]);
    desk.add([elsewhere]);
    let decide = |action| {
        let by = crossread_casebook::Signature {
            who: "Okoro".into(),
            why: "The family is at risk".into(),
            confirmed: false,
        };
        desk.book.decide(1, desk.case("b").revision, action, &by).unwrap()
    };
    let amend = |to| decide(Action::Amend { to, was: String::new() });
    let who = |name| desk.case("b").people.into_iter().find(|it| it.name.as_deref() == Some(name)).unwrap();
    let is = Particulars { name: Some("A. V.".into()), age: Some(34), fate: Fate::Killed };
    amend(Amendment::Victim { who: who("Anna Velcourt"), is });
    amend(Amendment::RemoveVictim { who: who("Boris Tamm") });
    let report = desk.book.report_key("velcourt-dies").unwrap();
    amend(Amendment::Report { report, fields: [(ReportField::Outlet, Some("a local source".into()))].into() });
    decide(Action::Best { casualty: crossread::Casualty::Killed, value: 12, among: vec![] });
    decide(Action::Note { report: None });
    desk
}

fn found_in(value: &impl serde::Serialize) -> Vec<&'static str> {
    let json = serde_json::to_string(value).unwrap().to_lowercase();
    TAKEN_OUT.into_iter().filter(|words| json.contains(words)).collect()
}

#[test]
fn no_event_or_report_holds_what_was_taken_out_unless_the_review_is_asked_for() {
    let desk = desk();
    let (reader, contents) = (desk.book.reader(), || desk.book.contents(None).unwrap());
    let events = contents().comparisons(reader, Audience::Public);
    assert_eq!((events.len(), found_in(&events)), (2, vec![]));
    assert_eq!((&*events[0].victims[0].names[0], events[0].record.killed.as_ref().unwrap().best), ("A. V.", 12));
    let readings: Vec<_> = contents().reports(Audience::Public).map(|filed| filed.read(reader)).collect();
    assert_eq!(found_in(&readings), [""; 0]);
    assert_eq!(found_in(&contents().comparisons(reader, Audience::Desk)), TAKEN_OUT);
}

#[test]
fn no_secret_of_an_address_is_kept() {
    let mut report = mine("m");
    report.url = Some("https://ada:hunter2@wire.example/mine?id=7&access_token=s3cr3t".into());
    let desk = Desk::with([report]);
    let url = desk.exported("m", Audience::Desk).reports.remove(0).report.url;
    assert_eq!(url.as_deref(), Some("https://wire.example/mine?id=7"));
}
