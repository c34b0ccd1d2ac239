use crossread::Casualty::Killed;
use crossread_casebook::{Action, Error, Filter};

use crate::common::*;

fn desk() -> Desk {
    let ferries =
        [ferry("a", "2021-03-02", "Twelve people died."), ferry_retold("b", "2021-03-02", "Forty people died.")];
    Desk::with(ferries.into_iter().chain([mine("m")]))
}

fn split(desk: &Desk, id: &str) -> i64 {
    desk.decide(id, Action::Split { reports: vec![desk.book.report_key(id).unwrap()], to: 0 }).unwrap()
}

fn merge(desk: &Desk, into: &str, from: &str) -> i64 {
    desk.decide(into, Action::Merge { from: desk.event_of(from), reports: vec![], newest: 0 }).unwrap()
}

#[test]
fn a_merged_events_number_leads_to_its_new_home_and_comes_back_on_undo() {
    let desk = desk();
    let (ferry, mine) = (desk.event_of("a"), desk.event_of("m"));
    desk.decide("m", Action::Note { report: None }).unwrap();
    let decision = merge(&desk, "a", "m");
    let merged = desk.book.case(mine).unwrap();
    assert_eq!((merged.id, merged.reports.len(), merged.log.len()), (ferry, 3, 2));
    assert_eq!(desk.listed(&Filter::default()), [ferry]);

    desk.decide("a", Action::Undo { decision }).unwrap();
    assert_eq!((desk.event_of("a"), desk.event_of("m")), (ferry, mine));
    assert_eq!(desk.listed(&Filter::default()).len(), 2);
}

#[test]
fn a_split_takes_its_reports_decisions_along() {
    let desk = desk();
    let event = desk.event_of("a");
    let (at, was) = figure(&desk.case("b"), "b", 40);
    desk.decide("b", Action::Correct { at, was, claim: total(Killed, 14) }).unwrap();
    let decision = split(&desk, "b");
    assert_eq!((desk.event_of("a"), desk.event_of("b")), (event, 3));
    assert_eq!((best(&desk.case("a"), Killed), best(&desk.case("b"), Killed)), (Some(12), Some(14)));

    desk.decide("b", Action::Undo { decision }).unwrap();
    assert_eq!((desk.event_of("b"), desk.book.case(3).unwrap().id), (event, event));
}

#[test]
fn a_split_is_undone_only_after_the_merge_that_followed_it() {
    let desk = desk();
    let first = split(&desk, "b");
    let second = merge(&desk, "m", "b");
    assert!(matches!(desk.decide("a", Action::Undo { decision: first }), Err(Error::Refused(_))));
    desk.decide("m", Action::Undo { decision: second }).unwrap();
    desk.decide("a", Action::Undo { decision: first }).unwrap();
    assert_eq!((desk.case("a").reports.len(), desk.case("m").reports.len()), (2, 1));
}

#[test]
fn reports_marked_as_copies_are_one_voice() {
    let desk = desk();
    let case = desk.case("a");
    assert_eq!(case.summary().voices, 2);
    let reports = case.reports.iter().map(|report| report.key).collect();
    let decision = desk.decide("a", Action::Copies { reports }).unwrap();
    assert_eq!(desk.case("a").summary().voices, 1);
    desk.decide("a", Action::Undo { decision }).unwrap();
    assert_eq!(desk.case("a").summary().voices, 2);
}

fn choose(desk: &Desk, id: &str, value: u64) -> i64 {
    desk.decide(id, Action::Best { casualty: Killed, value, among: vec![] }).unwrap()
}

#[test]
fn a_chosen_best_goes_with_its_report_in_a_split_and_is_flagged_where_it_no_longer_holds() {
    let desk = desk();
    let choice = choose(&desk, "a", 40);
    split(&desk, "b");
    let (stayed, left) = (desk.case("a"), desk.case("b"));
    assert!(left.comparison.record.killed.unwrap().chosen && left.doubts.is_empty());
    assert_eq!((best(&stayed, Killed), stayed.doubts[0].decision), (Some(12), choice));
}

#[test]
fn a_chosen_best_survives_a_merge_and_one_that_it_overrules_is_flagged() {
    let desk = desk();
    split(&desk, "b");
    let (first, second) = (choose(&desk, "b", 40), choose(&desk, "a", 12));
    merge(&desk, "a", "b");
    let case = desk.case("a");
    assert_eq!(best(&case, Killed), Some(12));
    assert!(case.doubts.iter().any(|it| it.decision == first && it.why.contains(&format!("decision {second} holds"))));
    choose(&desk, "a", 40);
    assert_eq!((best(&desk.case("a"), Killed), desk.case("a").doubts), (Some(40), vec![]));
}

#[test]
fn a_merge_and_a_split_are_redone_under_their_own_numbers() {
    let desk = desk();
    let events = || ["a", "b", "m"].map(|id| desk.event_of(id));
    for decide in [|desk: &Desk| merge(desk, "a", "m"), |desk: &Desk| split(desk, "b")] {
        let (before, decision, after) = (events(), decide(&desk), events());
        desk.decide("a", Action::Undo { decision }).unwrap();
        assert_eq!(events(), before);
        desk.decide("a", Action::Redo { decision }).unwrap();
        assert_eq!(events(), after);
    }
    assert_eq!(desk.book.case(3).unwrap().id, 3);
}

#[test]
fn a_report_that_joined_after_a_merge_goes_with_its_own_event_when_that_is_undone() {
    let desk = desk();
    let (home, away) = (desk.event_of("a"), desk.event_of("m"));
    let decision = merge(&desk, "a", "m");
    let mut later = mine("m2");
    later.text += " The death toll at the Kestrel Deep mine rose to nine.";
    desk.add([later, ferry("a2", "2021-03-03", "The death toll rose to 41.")]);
    assert_eq!(desk.event_of("m2"), home);
    desk.decide("a", Action::Undo { decision }).unwrap();
    assert_eq!((desk.event_of("m2"), desk.event_of("a2")), (away, home));
}
