use crossread::Casualty::{Killed, Missing, Wounded};
use crossread::{Reader, Report, Span};
use crossread_casebook::{Action, Claim, Contents, Error, Role, Signature, Status};

use crate::common::*;

const TOLL: &str = "Twelve people died and 30 were injured. Zoë’s boat has had nine names.";

fn desk() -> Desk {
    Desk::with([ferry("a", "2021-03-02", TOLL)])
}

fn review() -> Action {
    Action::Review { seen: Default::default() }
}

#[test]
fn each_decision_on_a_figure_changes_the_record_until_it_is_undone() {
    let desk = desk();
    let untouched = desk.case("a");
    let ((dead, twelve), (hurt, thirty)) = (figure(&untouched, "a", 12), figure(&untouched, "a", 30));
    let decisions = [
        Action::Correct { at: dead, was: twelve, claim: total(Killed, 21) },
        Action::Reject { at: hurt, was: thirty },
        Action::Add { at: words(&untouched, "a", "nine names"), claim: total(Missing, 9) },
    ];
    let ids = decisions.map(|action| desk.decide("a", action).unwrap());

    let case = desk.case("a");
    assert_eq!([Killed, Wounded, Missing].map(|entry| best(&case, entry)), [Some(21), None, Some(9)]);
    let reading = &case.comparison.reports[0];
    assert_eq!((reading.toll.killed, reading.toll.wounded, reading.toll.missing), (Some(21), None, Some(9)));
    let evidence = &case.comparison.record.missing.as_ref().unwrap().evidence[0];
    assert!(reading.words(evidence.span).contains("nine names"));

    for decision in ids {
        desk.decide("a", Action::Undo { decision }).unwrap();
    }
    let case = desk.case("a");
    assert_eq!(case.comparison, untouched.comparison);
    assert_eq!(case.log.len(), 6);
    assert!(case.log.iter().all(|entry| entry.who == "Ada" && entry.why.as_deref() == Some("checked")));
    assert!(matches!(desk.decide("a", Action::Undo { decision: ids[0] }), Err(Error::Refused(_))));
}

#[test]
fn the_last_decision_on_a_figure_holds_and_undoing_it_restores_the_one_before() {
    let desk = desk();
    let (at, was) = figure(&desk.case("a"), "a", 12);
    desk.decide("a", Action::Correct { at: at.clone(), was, claim: total(Killed, 21) }).unwrap();
    let decision = desk.decide("a", Action::Reject { at, was }).unwrap();
    assert_eq!(best(&desk.case("a"), Killed), None);
    desk.decide("a", Action::Undo { decision }).unwrap();
    assert_eq!(best(&desk.case("a"), Killed), Some(21));
}

#[test]
fn selecting_a_whole_sentence_to_add_a_figure_leaves_its_neighbours_alone() {
    let desk = desk();
    let at = words(&desk.case("a"), "a", "Twelve people died and 30 were injured.");
    desk.decide("a", Action::Add { at, claim: Claim { role: Role::Addend, ..total(Killed, 2) } }).unwrap();
    let case = desk.case("a");
    assert_eq!((best(&case, Killed), best(&case, Wounded)), (Some(14), Some(30)));
}

#[test]
fn other_commands_get_the_decisions_and_the_events_number() {
    let desk = Desk::with([mine("m")]);
    desk.add([ferry("a", "2021-03-02", TOLL)]);
    let (at, was) = figure(&desk.case("a"), "a", 12);
    desk.decide("a", Action::Correct { at, was, claim: total(Killed, 21) }).unwrap();
    desk.decide("a", Action::Note { report: None }).unwrap();

    let load = |event| Contents::load(&desk.path, event).unwrap();
    let tolls: Vec<_> = load(None)
        .reports(crossread_casebook::Audience::Desk)
        .map(|filed| filed.read(desk.book.reader()).toll.killed)
        .collect();
    assert_eq!(tolls, [Some(7), Some(21)]);
    let comparison = load(Some(2)).comparisons(&Reader::new(), crossread_casebook::Audience::Desk).remove(0);
    let review = comparison.review.unwrap();
    assert_eq!((review.event, review.notes), (2, vec!["Ada: checked".to_string()]));
    assert_eq!(comparison.record.killed.unwrap().best, 21);
}

#[test]
fn a_chosen_best_outlasts_a_new_count_and_is_flagged() {
    let desk = desk();
    desk.add([ferry_retold("b", "2021-03-02", "Forty people were killed.")]);
    let choose = |value| desk.decide("a", Action::Best { casualty: Killed, value, among: vec![] });
    assert!(matches!(choose(26), Err(Error::Refused(_))));
    let decision = choose(40).unwrap();
    assert_eq!((best(&desk.case("a"), Killed), desk.case("a").doubts.len()), (Some(40), 0));

    desk.add([ferry("c", "2021-03-05", "The death toll rose to 55.")]);
    let case = desk.case("a");
    assert_eq!((best(&case, Killed), case.status), (Some(40), Status::Doubt));
    assert_eq!(case.doubts[0].decision, decision);
    assert!(case.doubts[0].why.contains("55 killed"), "{:?}", case.doubts);

    choose(55).unwrap();
    assert_eq!((best(&desk.case("a"), Killed), desk.case("a").doubts.len()), (Some(55), 0));
}

#[test]
fn a_best_whose_words_are_rejected_leaves_the_record_and_is_flagged() {
    let desk = desk();
    desk.decide("a", Action::Best { casualty: Killed, value: 12, among: vec![] }).unwrap();
    let (at, was) = figure(&desk.case("a"), "a", 12);
    desk.decide("a", Action::Reject { at, was }).unwrap();
    let case = desk.case("a");
    assert_eq!((best(&case, Killed), case.status), (None, Status::Doubt));
}

#[test]
fn a_review_lasts_until_there_is_something_new_to_see() {
    let desk = desk();
    assert_eq!(desk.case("a").status, Status::New);
    desk.decide("a", review()).unwrap();
    desk.add([mine("m")]);
    assert_eq!(desk.case("a").status, Status::Reviewed);

    desk.add([ferry("reprint", "2021-03-02", TOLL)]);
    assert_eq!(desk.case("a").status, Status::New);
    desk.decide("a", review()).unwrap();

    desk.add([ferry_retold("b", "2021-03-04", "The death toll rose to 19.")]);
    let case = desk.case("a");
    assert_eq!((case.status, case.doubts[0].why.as_str()), (Status::Doubt, "Since the review: killed 12 → 19."));
    desk.decide("a", review()).unwrap();
    assert_eq!(desk.case("a").status, Status::Reviewed);
}

#[test]
fn a_decision_follows_its_sentence_into_a_changed_page_or_is_flagged() {
    let page = |toll: &str| {
        let mut report: Report = ferry("a", "2021-03-02", toll);
        report.url = Some("https://news.example/ferry".into());
        report
    };
    let desk = Desk::with([page(TOLL)]);
    let (at, was) = figure(&desk.case("a"), "a", 12);
    let decision = desk.decide("a", Action::Correct { at, was, claim: total(Killed, 21) }).unwrap();

    desk.add([page(&format!("Café owners opened their doors. {TOLL}"))]);
    let case = desk.case("a");
    assert_eq!((best(&case, Killed), case.doubts.len()), (Some(21), 0));

    desk.add([page("Fourteen people died.")]);
    let case = desk.case("a");
    assert_eq!((best(&case, Killed), case.doubts[0].decision), (Some(14), decision));
    assert!(case.log[0].stands());
}

#[test]
fn decisions_made_under_another_reader_still_hold() {
    let desk = desk();
    let case = desk.case("a");
    // An earlier reader drew the figure's words otherwise, and saw a figure where this one sees none.
    let earlier = [
        Action::Correct { at: words(&case, "a", "Twelve"), was: total(Killed, 12), claim: total(Killed, 21) },
        Action::Accept { at: words(&case, "a", "nine names"), claim: total(Missing, 9) },
        Action::Accept { at: figure(&case, "a", 30).0, claim: total(Wounded, 3) },
    ];
    let db = rusqlite::Connection::open(&desk.path).unwrap();
    for action in earlier {
        let sql =
            "INSERT INTO decisions (event, at, who, why, action) VALUES (1, '2021-03-03T00:00:00Z', 'Ada', '', ?1)";
        db.execute(sql, [serde_json::to_string(&action).unwrap()]).unwrap();
    }
    let case = desk.case("a");
    assert_eq!([Killed, Wounded, Missing].map(|entry| best(&case, entry)), [Some(21), Some(3), Some(9)]);
    assert_eq!(case.doubts.iter().map(|doubt| doubt.decision).collect::<Vec<_>>(), [3]);
}

#[test]
fn a_rejection_holds_and_is_flagged_when_a_later_reader_finds_another_number_there() {
    let desk = desk();
    let rejection = Action::Reject { at: words(&desk.case("a"), "a", "Twelve people died"), was: total(Killed, 2) };
    let sql = "INSERT INTO decisions (event, at, who, why, action) VALUES (1, '2021-03-03T00:00:00Z', 'Ada', '', ?1)";
    rusqlite::Connection::open(&desk.path).unwrap().execute(sql, [serde_json::to_string(&rejection).unwrap()]).unwrap();
    let case = desk.case("a");
    assert_eq!((best(&case, Killed), best(&case, Wounded), case.status), (None, Some(30), Status::Doubt));
}

#[test]
fn senseless_decisions_are_refused_and_leave_no_trace() {
    let desk = desk();
    let case = desk.case("a");
    let (at, was) = figure(&case, "a", 12);
    let mut outside = at.clone();
    outside[0].span = Span::new(5, usize::MAX);
    let senseless = [
        Action::Add { at: outside, claim: total(Killed, 1) },
        Action::Add { at: vec![], claim: total(Killed, 1) },
        Action::Add { at: at.clone(), claim: total(Killed, u64::MAX) },
        Action::Reject { at: at.clone(), was: total(Killed, 13) },
        Action::Correct { at, was, claim: Claim { value: None, ..was } },
        Action::Copies { reports: vec![1] },
        Action::Split { reports: vec![1], to: 0 },
        Action::Merge { from: 1, reports: vec![], newest: 0 },
        Action::Merge { from: 99, reports: vec![], newest: 0 },
        Action::Note { report: Some(99) },
        Action::Undo { decision: 99 },
        Action::Remove,
    ];
    for action in senseless {
        assert!(desk.decide("a", action.clone()).is_err(), "{action:?}");
    }
    let nobody = Signature { who: " ".into(), why: String::new(), confirmed: false };
    assert!(desk.book.decide(case.id, case.revision, review(), &nobody).is_err());
    assert_eq!((desk.case("a").revision, desk.book.log(None, 9).unwrap().len()), (case.revision, 0));
}

#[test]
fn the_file_itself_refuses_to_rewrite_the_log() {
    let desk = desk();
    desk.decide("a", review()).unwrap();
    let db = rusqlite::Connection::open(&desk.path).unwrap();
    for sql in [
        "DELETE FROM decisions",
        "UPDATE decisions SET who = 'Bo'",
        "UPDATE decisions SET why = 'other'",
        "UPDATE decisions SET action = '{}'",
    ] {
        assert!(db.execute(sql, []).unwrap_err().to_string().contains("append-only"), "{sql}");
    }
}

#[test]
fn a_draft_is_checked_against_the_chosen_best() {
    use crossread::Verdict;
    let desk = Desk::with([ferry("a", "2021-03-02", "Twelve people died.")]);
    desk.add([ferry_retold("b", "2021-03-04", "The death toll rose to 19.")]);
    let verdict = |draft: &str| {
        let check =
            crossread_casebook::check(desk.book.reader().read(Report::new("draft", draft)), &desk.case("a").comparison);
        check.notes.iter().find(|note| note.span.start == 0).unwrap().verdict
    };
    let verdicts = || ["Twelve people died.", "Nineteen people died."].map(verdict);
    assert_eq!(verdicts(), [Verdict::Contradicted, Verdict::Supported]);
    desk.decide("a", Action::Best { casualty: Killed, value: 12, among: vec![] }).unwrap();
    assert_eq!(verdicts(), [Verdict::Supported, Verdict::Caution]);
}
