//! A decision reaches everything that follows from it.

use crossread::Casualty::Killed;
use crossread::{ActorRole, Bound, EventKind, NoteKind, Report, Status, Verdict};
use crossread_casebook::{Action, Amendment, Audience, Claim, Error};

use crate::common::*;

fn account(desk: &Desk, id: &str) -> String {
    desk.exported(id, Audience::Public).account.iter().map(|sentence| format!("{} ", sentence.text)).collect()
}

#[test]
fn a_dispute_is_recorded_between_any_two_passages() {
    let desk = Desk::with([
        ferry("a", "2021-03-02", "Twelve people died. The dead were all crew."),
        ferry_retold("b", "2021-03-02", "Twelve people died. Most were pilgrims."),
    ]);
    let case = desk.case("a");
    let [crew, pilgrims] = [("a", "all crew"), ("b", "Most were pilgrims")].map(|(id, it)| words(&case, id, it)[0]);
    let dispute = |sides| desk.amend("a", Amendment::Dispute { topic: "who the dead were".into(), sides });
    assert!(matches!(dispute([crew, crew]), Err(Error::Refused(_))));
    let decision = dispute([crew, pilgrims]).unwrap();
    let event = desk.exported("a", Audience::Public);
    let finding = event.findings.iter().find(|it| it.topic == "who the dead were").unwrap();
    assert_eq!((finding.status, finding.evidence.len()), (Status::Conflict, 2));
    assert!(
        event.who_says_what.rows.iter().any(|row| row.question == "who the dead were"),
        "{:?}",
        event.who_says_what
    );
    desk.decide("a", Action::Undo { decision }).unwrap();
    assert!(desk.case("a").conflicts().is_empty());
}

#[test]
fn a_reviewer_says_who_gives_a_count() {
    let desk = Desk::with([ferry("a", "2021-03-02", "The coast guard held a briefing. Twelve people died.")]);
    let source = |speaker: &str| {
        desk.amend("a", Amendment::Source { at: figure(&desk.case("a"), "a", 12).0, speaker: Some(speaker.into()) })
    };
    assert!(matches!(source("the navy"), Err(Error::Refused(_))));
    source("the coast guard").unwrap();
    let speaker = desk.case("a").comparison.record.killed.unwrap().evidence.remove(0).speaker;
    assert!(speaker.as_ref().is_some_and(|it| it.contains("coast guard")), "{speaker:?}");
}

#[test]
fn a_changed_kind_or_actor_leaves_nothing_stale() {
    let text =
        "A suicide bomber killed nine people at a market in Orsa on Monday. The Tern Front claimed responsibility.";
    let desk = Desk::with([Report::new("a", text)]);
    let record = || desk.case("a").comparison.record;
    assert!(record().suicide && record().weapon.is_some() && record().claimed_by.is_some());
    desk.amend("a", Amendment::ClaimedBy { value: Some("the Keld Brigade".into()) }).unwrap();
    let actors: Vec<_> = record().actors.into_iter().map(|it| (it.actor.name, it.actor.role)).collect();
    assert_eq!(actors, [("the Keld Brigade".to_owned(), ActorRole::Claimed)]);
    desk.amend("a", Amendment::Kind { value: Some(EventKind::Fire) }).unwrap();
    assert_eq!((record().suicide, record().weapon), (false, None));
    assert!(!account(&desk, "a").contains("suicide"), "{}", account(&desk, "a"));
}

#[test]
fn a_reviewers_number_is_never_put_in_a_sources_mouth() {
    let desk = Desk::with([ferry("a", "2021-03-02", "At least six people died, the transport minister said.")]);
    let (at, was) = figure(&desk.case("a"), "a", 6);
    let claim = Claim { bound: Bound::AtLeast, ..total(Killed, 8) };
    desk.decide("a", Action::Correct { at, was, claim }).unwrap();
    let (event, account) = (desk.exported("a", Audience::Public), account(&desk, "a"));
    assert!(account.contains("eight") && !account.contains("minister"), "{account}");
    assert!(event.who_says_what.sources.iter().all(|source| !source.contains("minister")), "{:?}", event.who_says_what);
}

#[test]
fn an_accepted_whole_count_is_in_the_record_but_outranks_no_later_one() {
    let desk = Desk::with([ferry("a", "2021-03-02", "Twelve people died, police said.")]);
    let (at, claim) = figure(&desk.case("a"), "a", 12);
    desk.decide("a", Action::Accept { at, claim }).unwrap();
    assert_eq!(best(&desk.case("a"), Killed), Some(12));
    desk.add([ferry_retold("b", "2021-03-04", "The death toll rose to 19, police said.")]);
    assert_eq!(best(&desk.case("a"), Killed), Some(19));

    let desk = Desk::with([ferry("a", "2021-03-02", "Divers were out. Of the crew, three died.")]);
    let (at, was) = figure(&desk.case("a"), "a", 3);
    desk.decide("a", Action::Correct { at, was, claim: total(Killed, 3) }).unwrap();
    assert_eq!(best(&desk.case("a"), Killed), Some(3));
}

#[test]
fn a_check_honours_a_decided_date_and_place() {
    let desk = Desk::with([ferry("a", "2021-03-02", "Twelve people died.")]);
    desk.amend("a", Amendment::Date { first: Some("2021-02-27".into()), last: None }).unwrap();
    desk.amend("a", Amendment::Place { name: Some("Kisumu".into()), location: None }).unwrap();
    let verdicts = |text: &str| {
        let draft = desk.book.reader().read(Report::new("draft", text));
        let notes = crossread_casebook::check(draft, &desk.exported("a", Audience::Public)).notes;
        [NoteKind::Date, NoteKind::Place]
            .map(|kind| notes.iter().find(|note| note.kind == kind).map(|note| note.verdict))
    };
    let right = verdicts("Twelve people died when a ferry capsized in Kisumu on 27 February 2021.");
    assert_eq!(right, [Some(Verdict::Supported); 2]);
    let as_read = verdicts("Twelve people died when a ferry capsized off Port Selwick on 2 March 2021.");
    assert_eq!(as_read, [Some(Verdict::Caution); 2]);
}
