//! Everything that is exported can be put right, is marked, and can be undone and redone.

use crossread::{EventKind, Fate, Location, Report, Status as Finding};
use crossread_casebook::{Action, Amendment, Audience, Case, Error, Particulars, Person, ReportField, Status, wording};

use crate::common::*;

const NAMED: &str = "Twelve people died. Teacher Anna Velcourt, 34, was killed. Fisherman Boris Tamm, 51, was killed.";

fn victims(case: &Case) -> Vec<String> {
    let describe = |it: &crossread::VictimRecord| {
        wording::victim(it.names.first().map(String::as_str), it.ages.first().copied(), it.fates.last().copied())
    };
    case.comparison.victims.iter().map(describe).collect()
}

fn person(case: &Case, name: &str) -> Person {
    case.people.iter().find(|person| person.name.as_deref() == Some(name)).unwrap().clone()
}

fn is(name: &str, age: u32, fate: Fate) -> Particulars {
    Particulars { name: Some(name.into()), age: Some(age), fate }
}

fn page(toll: &str) -> Report {
    let mut report = ferry("a", "2021-03-02", toll);
    report.url = Some("https://news.example/ferry".into());
    report
}

#[test]
fn each_field_of_the_record_is_set_marked_undone_and_redone() {
    let mut location = Location::default();
    (location.name, location.country) = ("Tern Island".into(), "Exampleland".into());
    (location.latitude, location.longitude) = (Some(-4.5), Some(120.25));
    let some = |text: &str| Some(text.to_owned());
    let cases = [
        (Amendment::Date { first: some("2021-02-27"), last: some(" 2021-03-01") }, "2021-02-27 to 2021-03-01"),
        (
            Amendment::Place { name: some("Tern Island"), location: Some(location) },
            "Tern Island, Exampleland (-4.5, 120.25)",
        ),
        (Amendment::Kind { value: Some(EventKind::Bombing) }, "bombing"),
        (Amendment::Blamed { value: some("Selwick Lines") }, "Selwick Lines"),
        (Amendment::ClaimedBy { value: some("the  Tern Front") }, "the Tern Front"),
    ];
    let desk = Desk::with([page(NAMED)]);
    for (amendment, now) in cases {
        let before = desk.case("a").comparison.record;
        let decision = desk.amend("a", amendment).unwrap();
        let case = desk.case("a");
        let change = case.changes.iter().find(|change| change.now.as_deref() == Some(now)).expect(now);
        assert_eq!((change.by.as_deref(), change.why.as_deref()), (Some("Ada"), Some("checked")));
        assert_ne!(case.comparison.record, before);
        for _ in 0..2 {
            desk.decide("a", Action::Undo { decision }).unwrap();
            assert_eq!(desk.case("a").comparison.record, before);
            desk.decide("a", Action::Redo { decision }).unwrap();
            assert_eq!(desk.case("a").comparison.record, case.comparison.record);
        }
        assert!(desk.decide("a", Action::Redo { decision }).is_err());
    }
    let case = desk.case("a");
    let record = &case.comparison.record;
    assert_eq!((record.date.as_deref(), record.date_end.as_deref()), (Some("2021-02-27"), Some("2021-03-01")));
    assert_eq!((record.blamed.as_deref(), &*record.actors[0].actor.name), (Some("Selwick Lines"), "Selwick Lines"));
    assert_eq!((case.changes[0].read.as_deref(), record.date_evidence.len()), (Some("2021-03-02"), 0));
    let account: Vec<_> = case.comparison.account.iter().map(|sentence| &*sentence.text).collect();
    assert!(account[0].contains("Tern Island"), "{account:?}");
    assert!(
        account.contains(&"A reviewer set “date” to 2021-02-27 to 2021-03-01; it was read as 2021-03-02."),
        "{account:?}"
    );
    assert_eq!((case.status, desk.search("Exampleland")), (Status::New, vec![1]));
}

#[test]
fn a_decided_date_holds_and_is_flagged_when_the_reports_come_to_give_another() {
    let desk = Desk::with([page(NAMED)]);
    let decision = desk.amend("a", Amendment::Date { first: Some("2021-02".into()), last: None }).unwrap();
    let mut edited = page(NAMED);
    edited.text = edited.text.replace("Tuesday", "Monday");
    desk.add([edited]);
    let case = desk.case("a");
    assert_eq!((case.comparison.record.date.as_deref(), case.doubts[0].decision), (Some("2021-02"), decision));
    assert!(case.doubts[0].why.contains("2021-03-01"), "{:?}", case.doubts);
}

#[test]
fn a_reports_corrected_date_is_the_one_that_its_words_are_read_by() {
    let desk = Desk::with([page(NAMED)]);
    let fields = [(ReportField::Published, "2021-03-09"), (ReportField::Outlet, "Tern Gazette")];
    let mut fields: std::collections::BTreeMap<_, _> = fields.map(|(field, value)| (field, Some(value.into()))).into();
    fields.insert(ReportField::Title, page("").title);
    desk.amend("a", Amendment::Report { report: 1, fields }).unwrap();
    desk.add([page(&format!("{NAMED} The port is shut."))]);
    let case = desk.case("a");
    assert_eq!(case.comparison.record.date.as_deref(), Some("2021-03-09"));
    assert_eq!(case.comparison.reports[0].report.outlet.as_deref(), Some("Tern Gazette"));
    assert_eq!(
        case.changes.iter().map(|it| it.read.as_deref().unwrap()).collect::<Vec<_>>(),
        ["Outlet a", "2021-03-02"]
    );
    assert_eq!(desk.book.history(1).unwrap().current.report.outlet.as_deref(), Some("Outlet a"));
}

#[test]
fn victims_are_corrected_added_merged_and_taken_off() {
    let desk = Desk::with([page(NAMED)]);
    assert_eq!(victims(&desk.case("a")), ["Anna Velcourt, 34, killed", "Boris Tamm, 51, killed"]);
    let who = |name| person(&desk.case("a"), name);
    desk.amend("a", Amendment::Victim { who: who("Anna Velcourt"), is: is("Ana Velcour", 43, Fate::Wounded) }).unwrap();
    let added = desk.amend("a", Amendment::AddVictim { is: is("Cleo Marsh", 9, Fate::Missing) }).unwrap();
    desk.amend("a", Amendment::Victim { who: who("Cleo Marsh"), is: is("Cleo Marsh", 8, Fate::Missing) }).unwrap();
    desk.decide("a", Action::Undo { decision: added }).unwrap();
    desk.decide("a", Action::Redo { decision: added }).unwrap();
    desk.amend("a", Amendment::AddVictim { is: is("C. Marsh", 8, Fate::Missing) }).unwrap();
    desk.amend("a", Amendment::MergeVictims { who: who("Cleo Marsh"), other: who("C. Marsh") }).unwrap();
    desk.amend("a", Amendment::RemoveVictim { who: who("Boris Tamm") }).unwrap();
    let expected = ["Ana Velcour, 43, wounded", "Cleo Marsh, 8, missing"];
    assert_eq!(victims(&desk.case("a")), expected);
    assert_eq!(desk.case("a").comparison.victims[1].names, ["Cleo Marsh", "C. Marsh"]);

    // Neither another report nor a reworded page makes the living dead again.
    desk.add([ferry_retold("b", "2021-03-02", NAMED)]);
    desk.add([page(&NAMED.replace("was killed", "died"))]);
    let case = desk.case("a");
    assert_eq!((victims(&case), &case.doubts), (expected.map(String::from).into(), &vec![]));
    assert_eq!(case.comparison.findings.iter().find(|finding| finding.topic.starts_with("fate of")), None);

    let changes = |audience| serde_json::to_string(&desk.exported("a", audience).review).unwrap();
    assert!(["Ada", "checked", "Boris Tamm, 51, killed"].iter().all(|word| changes(Audience::Desk).contains(word)));
    let public = changes(Audience::Public);
    assert!(
        public.contains("Ana Velcour, 43") && ["Ada", "checked", "Boris"].iter().all(|it| !public.contains(it)),
        "{public}"
    );
}

#[test]
fn a_conflict_is_none_until_it_gains_a_side() {
    let desk = Desk::with([
        page("Twelve people died, police said."),
        ferry_retold("b", "2021-03-02", "Forty people died, the union said."),
    ]);
    let case = desk.case("a");
    let decision = desk.amend("a", case.conflicts()[0].1.clone()).unwrap();
    desk.add([ferry("reprint", "2021-03-02", "Twelve people died, police said.")]);
    let case = desk.case("a");
    let finding = case.comparison.findings.iter().find(|finding| finding.rule == crossread::Rule::Reviewer).unwrap();
    assert_eq!((finding.status, case.status, case.changes.len()), (Finding::Compatible, Status::New, 1));

    desk.add([ferry_retold("c", "2021-03-02", "Ninety people died, a doctor said.")]);
    let case = desk.case("a");
    assert_eq!((case.conflicts().len(), case.doubts[0].decision), (1, decision));
    desk.amend("a", case.conflicts()[0].1.clone()).unwrap();
    assert_eq!(desk.case("a").status, Status::New);
}

#[test]
fn senseless_amendments_are_refused() {
    let desk = Desk::with([page(NAMED)]);
    let date = |first: &str, last: &str| Amendment::Date { first: Some(first.into()), last: Some(last.into()) };
    let published =
        |day: &str| Amendment::Report { report: 1, fields: [(ReportField::Published, Some(day.into()))].into() };
    let mut nowhere = Location::default();
    (nowhere.latitude, nowhere.longitude) = (Some(91.0), Some(0.0));
    let anna = person(&desk.case("a"), "Anna Velcourt");
    for amendment in [
        date("2021-02-30", ""),
        date("3/4/2021", ""),
        date("2021-03-02", "2021-03-01"),
        date("", "2021-03-01"),
        published("Tuesday"),
        published("2021-03-02"),
        Amendment::Place { name: None, location: Some(nowhere) },
        Amendment::Blamed { value: Some("x".repeat(501)) },
        Amendment::AddVictim { is: is("Old", 400, Fate::Killed) },
        Amendment::RemoveVictim { who: Person::default() },
        Amendment::MergeVictims { who: anna.clone(), other: anna },
        Amendment::NoConflict { topic: "people killed".into(), at: vec![] },
    ] {
        assert!(matches!(desk.amend("a", amendment.clone()), Err(Error::Refused(_))), "{amendment:?}");
    }
    desk.amend("a", published("2021-03-02T18:30:00Z")).unwrap();
}

#[test]
fn what_a_figure_covers_and_its_incident_are_decided() {
    use crossread::Casualty::Killed;
    use crossread::Covers;
    let desk = Desk::with([page("Twelve people died. In 1994, a fire on another ferry killed 60 people.")]);
    let at = |value| figure(&desk.case("a"), "a", value).0;
    let cover = |value, covers, with| {
        desk.amend("a", Amendment::Coverage { at: at(value), covers, with, read: Covers::Unclear })
    };
    let judged = |value| {
        let figures = desk.case("a").comparison.reports.remove(0).figures;
        figures.iter().find(|it| it.value == Some(value)).map(|it| (it.covers, it.incident)).unwrap()
    };
    assert!(judged(60.0).0 == Covers::Other && cover(60, Covers::Other, at(12)).is_err());
    cover(12, Covers::Other, at(60)).unwrap();
    assert_eq!((judged(12.0), best(&desk.case("a"), Killed)), (judged(60.0), None));
    assert_eq!(desk.case("a").changes[0].read.as_deref(), Some("the whole toll"));
    cover(60, Covers::Whole, vec![]).unwrap();
    assert_eq!((judged(60.0), best(&desk.case("a"), Killed)), ((Covers::Whole, 0), Some(60)));
    cover(12, Covers::Part, vec![]).unwrap();
    assert_eq!((judged(12.0), best(&desk.case("a"), Killed)), ((Covers::Part, 0), Some(60)));
}
