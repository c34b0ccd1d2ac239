//! The second reviewer, and dismissal.

use crossread_casebook::{Action, Amendment, Audience, DecisionId, Error, Filter, Result, Signature, Status};

use crate::common::*;

fn decide_as(desk: &Desk, who: &str, why: &str, action: Action) -> Result<DecisionId> {
    let (case, by) = (desk.case("a"), Signature { who: who.into(), why: why.into(), confirmed: false });
    desk.book.decide(case.id, case.revision, action, &by).map(|decision| decision.id)
}

fn sign_off(desk: &Desk, who: &str) -> Result<DecisionId> {
    decide_as(desk, who, "", Action::SignOff { seen: Default::default() })
}

fn review(desk: &Desk, who: &str) {
    decide_as(desk, who, "", Action::Review { seen: Default::default() }).unwrap();
}

fn desk() -> Desk {
    Desk::with([ferry("a", "2021-03-02", "Twelve people died.")])
}

#[test]
fn only_another_person_signs_off_and_only_what_is_reviewed() {
    let desk = desk();
    assert!(matches!(sign_off(&desk, "Bo"), Err(Error::Refused(_))));
    review(&desk, "Ada Okoro");
    assert!(matches!(sign_off(&desk, " ada  OKORO"), Err(Error::Refused(_))));
    let decision = sign_off(&desk, "Bo").unwrap();
    desk.decide("a", Action::Note { report: None }).unwrap();
    let review = |audience| desk.exported("a", audience).review.unwrap();
    assert_eq!(
        (&*review(Audience::Desk).status, review(Audience::Desk).signed_off_by),
        ("signed_off", Some("Bo".into()))
    );
    assert_eq!((review(Audience::Public).signed_off_by, review(Audience::Public).notes), (None, vec![]));

    let asked = desk.decide("a", Action::Undo { decision }).unwrap_err();
    assert!(
        matches!(&asked, Error::Unconfirmed(question) if question.contains("Bo, who signed the event off")),
        "{asked}"
    );
    desk.book.decide(1, desk.case("a").revision, Action::Undo { decision }, &confirmed_by("Ada")).unwrap();
    assert!(desk.decide("a", Action::Redo { decision }).is_err(), "nobody signs for another");
    decide_as(&desk, "Bo", "", Action::Redo { decision }).unwrap();
    assert_eq!(desk.case("a").status, Status::SignedOff);
}

#[test]
fn a_later_change_or_report_lifts_the_sign_off() {
    let desk = desk();
    review(&desk, "Ada");
    sign_off(&desk, "Bo").unwrap();
    let to = Amendment::Date { first: Some("2021-03-01".into()), last: None };
    decide_as(&desk, "Bo", "", Action::Amend { to, was: String::new() }).unwrap();
    assert_eq!(desk.case("a").status, Status::Reviewed);
    assert!(sign_off(&desk, "Bo").is_err() && sign_off(&desk, "Ada").is_err());
    sign_off(&desk, "Cy").unwrap();
    desk.add([ferry("reprint", "2021-03-02", "Twelve people died.")]);
    assert_eq!(desk.case("a").status, Status::New);
    review(&desk, "Ada");
    assert_eq!(desk.case("a").status, Status::Reviewed);
}

#[test]
fn an_event_that_is_sent_back_waits_with_its_note_until_it_is_reviewed_again() {
    let desk = desk();
    review(&desk, "Ada");
    assert!(
        decide_as(&desk, "Bo", " ", Action::SendBack).is_err()
            && decide_as(&desk, "Ada", "No", Action::SendBack).is_err()
    );
    decide_as(&desk, "Bo", "The manifest says otherwise", Action::SendBack).unwrap();
    assert_eq!(desk.listed(&Filter { status: Some(Status::SentBack), ..Filter::default() }), [1]);
    assert_eq!(desk.case("a").with_review().review.unwrap().notes, ["Bo: The manifest says otherwise"]);
    assert!(sign_off(&desk, "Cy").is_err());
    review(&desk, "Ada");
    sign_off(&desk, "Bo").unwrap();
}

#[test]
fn a_dismissed_event_stays_so_as_reports_join_it_but_takes_no_other_down() {
    let desk = desk();
    desk.add([mine("m")]);
    let decision = desk.decide("a", Action::Dismiss).unwrap();
    let added = desk.add([ferry_retold("b", "2021-03-04", "The death toll rose to 19.")]);
    assert_eq!((desk.event_of("b"), desk.case("b").status), (1, Status::Dismissed));
    assert_eq!(added.events[&1].phrases().last().unwrap(), "it stays dismissed");
    assert_eq!((desk.listed(&Filter::default()), desk.book.next(&Filter::default(), 2).unwrap()), (vec![2], None));
    assert_eq!(desk.book.contents(None).unwrap().drop_dismissed(), 1);

    desk.decide("a", Action::Undo { decision }).unwrap();
    assert_eq!(desk.listed(&Filter::default()).len(), 2);
    desk.decide("a", Action::Redo { decision }).unwrap();
    desk.decide("m", Action::Merge { from: 1, reports: vec![], newest: 0 }).unwrap();
    assert!(desk.case("a").status.needs_attention());
}

#[test]
fn a_merge_into_a_dismissed_event_is_asked_about_first() {
    let desk = desk();
    desk.add([mine("m")]);
    desk.decide("a", Action::Dismiss).unwrap();
    let merge = || Action::Merge { from: 2, reports: vec![], newest: 0 };
    assert!(matches!(desk.decide("a", merge()), Err(Error::Unconfirmed(_))));
    assert_eq!(desk.event_of("m"), 2);
    desk.book.decide(1, desk.case("a").revision, merge(), &confirmed_by("Ada")).unwrap();
    assert_eq!(desk.case("m").status, Status::Dismissed);
}

#[test]
fn each_reviewer_has_their_own_last_step() {
    let desk = desk();
    desk.add([mine("m")]);
    let first = desk.decide("a", Action::Note { report: None }).unwrap();
    let second = desk.decide("m", Action::Dismiss).unwrap();
    let bos = decide_as(&desk, "Bo", "Ask the port", Action::Note { report: None }).unwrap();
    let last = |who| desk.book.last_step(who).unwrap().map(|(step, event)| (step.id, event));
    assert_eq!(["Ada", "bo", "Cy"].map(last), [Some((second, 2)), Some((bos, 1)), None]);
    desk.decide("m", Action::Undo { decision: second }).unwrap();
    assert_eq!(last("Ada"), Some((first, 1)));
}
