//! The file as a promise: one of every released format must open for ever.
//!
//! The reader will change, so these tests ask only for what is stored and what was decided.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use crossread::Casualty::{Killed, Missing, Wounded};
use crossread::{EventKind, Fate, Location, Report};
use crossread_casebook::feeds::Listing;
use crossread_casebook::{
    Action, Amendment, Claim, Contents, Filter, Particulars, ReportField, Seen, Signature, Status, wording,
};
use rusqlite::Connection;
use rusqlite::types::Value;

use crate::common::*;

const TOLL: &str = "Twelve people died. Thirty people were injured. Zoë’s list has nine names.";

fn fixture(format: impl Display) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/format-{format}.casebook"))
}

fn copy_of_fixture(format: impl Display) -> Desk {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.casebook");
    std::fs::copy(fixture(format), &path).unwrap();
    Desk { book: open(&path).unwrap(), path, folder }
}

#[test]
fn format_1_keeps_its_reports_events_and_log() {
    let desk = copy_of_fixture(1);
    assert_eq!(["a", "b", "m"].map(|id| desk.event_of(id)), [1, 1, 3]);
    assert_eq!(desk.book.case(2).unwrap().id, 1);
    let page = desk.book.history(desk.book.report_key("a").unwrap()).unwrap();
    assert!(page.current.report.text.ends_with(TOLL) && page.earlier[0].report.text.ends_with("Five people died."));
    assert_eq!(page.current.origin, "a.txt");

    let log = desk.book.log(None, 99).unwrap();
    assert_eq!(
        log.iter().rev().map(|entry| wording::action(&entry.action)).collect::<Vec<_>>(),
        [
            "accepted 14 killed",
            "corrected 12 killed to 21 killed",
            "rejected 30 wounded",
            "added 9 missing",
            "chose 21 killed as best",
            "merged in event 2, with 1 report",
            "split off 1 report as event 3",
            "marked 2 reports as copies",
            "left a note",
            "undid decision 1",
            "removed a report for good",
            "marked the event as reviewed",
        ]
    );
    assert!(log.iter().all(|entry| entry.who == "Ada" && entry.why.is_none() == (entry.id == 9)));
}

#[test]
fn format_1_has_its_decisions_in_force_and_takes_more() {
    let desk = copy_of_fixture(1);
    let case = desk.case("a");
    let decided = |decision| {
        let ruling = case.reports.iter().flat_map(|report| &report.rulings).find(|v| v.decision == Some(decision));
        ruling.and_then(|ruling| ruling.holds)
    };
    assert_eq!([1, 2, 3, 4].map(decided), [None, Some(total(Killed, 21)), None, Some(total(Missing, 9))]);
    assert_eq!([Killed, Missing].map(|entry| best(&case, entry)), [Some(21), Some(9)]);
    assert_ne!(best(&case, Wounded), Some(30));
    assert_eq!(case.summary().voices, 1);

    assert_eq!((desk.search("miners"), desk.listed(&Filter::default()).len()), (vec![3], 2));
    desk.add([ferry("reprint", "2021-03-02", TOLL)]);
    assert_eq!(desk.event_of("reprint"), 1);
    desk.decide("m", Action::Undo { decision: 7 }).unwrap();
    assert_eq!(desk.event_of("m"), 1);
}

/// Every row of the tables that format 1 has.
fn rows(path: &Path) -> Vec<Vec<Value>> {
    let db = Connection::open(path).unwrap();
    let table = |name| {
        let mut select = db.prepare(&format!("SELECT * FROM {name} ORDER BY 1, 2")).unwrap();
        let width = select.column_count();
        select
            .query_map([], |row| (0..width).map(|at| row.get(at)).collect())
            .unwrap()
            .map(Result::unwrap)
            .collect::<Vec<_>>()
    };
    ["events", "reports", "versions", "decisions", "subjects", "sqlite_sequence"].map(table).concat()
}

fn format(path: &Path) -> i64 {
    Connection::open(path).unwrap().query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap()
}

#[test]
fn format_1_is_read_as_it_is_and_is_migrated_without_a_row_changing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.casebook");
    std::fs::copy(fixture(1), &path).unwrap();
    let before = rows(&path);
    assert_eq!(Contents::load(&path, None).unwrap().events(), 2);
    assert!(std::fs::read(&path).unwrap() == std::fs::read(fixture(1)).unwrap());

    let desk = Desk { book: open(&path).unwrap(), path, folder };
    assert_eq!((format(&desk.path), rows(&desk.path)), (3, before));
    desk.decide("b", Action::Redo { decision: 1 }).unwrap();
    desk.amend("a", Amendment::Date { first: Some("2021-03".into()), last: None }).unwrap();
    desk.book.keep_feed("https://news.example/invented.xml", None).unwrap();
    assert_eq!(desk.case("a").comparison.record.date.as_deref(), Some("2021-03"));
}

#[test]
fn a_migration_that_fails_at_its_last_step_leaves_format_1_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.casebook");
    std::fs::copy(fixture(1), &path).unwrap();
    Connection::open(&path).unwrap().execute_batch("CREATE TABLE arrivals (x)").unwrap();
    let before = std::fs::read(&path).unwrap();
    assert!(open(&path).is_err());
    assert!(format(&path) == 1 && before == std::fs::read(&path).unwrap());
}

#[test]
fn format_2_keeps_its_amendments_and_its_feeds() {
    let desk = copy_of_fixture(2);
    let log = desk.book.log(None, 99).unwrap();
    assert_eq!(
        log.iter().rev().skip(11).map(|entry| wording::action(&entry.action)).collect::<Vec<_>>(),
        [
            "set the date to 2021-03-01 to 2021-03-02",
            "set the place to Tern Island, Exampleland (-4.5, 120.25)",
            "set the kind to bombing",
            "set who claimed it to the Tern Front",
            "set who is blamed to unknown",
            "set a report’s outlet to Tern Gazette",
            "set best in the ucdp row to 20",
            "added the victim Cleo Marsh, 9, missing",
            "added the victim C. Marsh, 9, missing",
            "corrected the victim Anna Velcourt to Ana Velcour, 9, missing",
            "merged the victims Cleo Marsh and C. Marsh",
            "took Boris Tamm off the victims",
            "found no conflict on people killed",
            "redid decision 1",
            "marked the event as reviewed",
            "sent the event back",
            "marked the event as reviewed",
            "signed the event off",
            "dismissed the event as out of scope",
        ]
    );
    let case = desk.case("a");
    let record = &case.comparison.record;
    assert_eq!((record.place.as_deref(), record.kind), (Some("Tern Island"), Some(EventKind::Bombing)));
    assert!(case.comparison.victims.iter().any(|victim| victim.names == ["Cleo Marsh", "C. Marsh"]));
    assert_eq!((case.log[0].redone_by, desk.case("m").status), (Some(25), Status::Dismissed));
    let feed = &desk.book.feeds().unwrap()[0];
    assert_eq!((&feed.keywords[..], desk.book.due_articles(feed, 0).unwrap().len()), (&["ferry".to_owned()][..], 1));
}

#[test]
fn format_2_is_read_as_it_is_and_is_migrated_without_a_row_changing() {
    assert_eq!(Contents::load(&fixture(2), None).unwrap().events(), 2);
    let desk = copy_of_fixture(2);
    assert_eq!((format(&desk.path), rows(&desk.path)), (3, rows(&fixture(2))));
}

/// The last release wrote it.
#[test]
fn every_kind_of_decision_of_format_2_is_migrated_and_can_be_undone() {
    const NAME: &str = "2-every-decision";
    let desk = copy_of_fixture(NAME);
    assert_eq!((format(&fixture(NAME)), format(&desk.path), rows(&desk.path)), (2, 3, rows(&fixture(NAME))));
    let log = desk.book.log(None, 999).unwrap();
    let kind = |it: &crossread_casebook::Decision| {
        let stored = serde_json::to_value(&it.action).unwrap();
        stored["to"]["of"].as_str().or(stored["kind"].as_str()).unwrap().to_owned()
    };
    let kinds: Vec<_> = log.iter().map(kind).collect();
    let every = "accept reject correct add best merge split copies note review sign_off send_back dismiss undo redo remove \
        erased date place kind claimed_by blamed report coverage victim add_victim remove_victim merge_victims no_conflict cell";
    assert_eq!(every.split_whitespace().filter(|it| !kinds.contains(&it.to_string())).collect::<Vec<_>>(), [""; 0]);
    for decision in log.iter().filter(|it| it.stands()) {
        let Ok(case) = desk.book.case(decision.event) else { continue };
        let undo = Action::Undo { decision: decision.id };
        desk.book.decide(case.id, case.revision, undo, &confirmed_by("Ada")).unwrap();
    }
    let events = desk.listed(&Filter::default());
    assert!(!events.is_empty() && events.iter().all(|&event| desk.book.case(event).unwrap().changes.is_empty()));
}

#[test]
fn format_3_keeps_its_disputes_sources_and_removals() {
    let desk = copy_of_fixture(3);
    let what: Vec<_> = desk.book.log(None, 3).unwrap().iter().map(|entry| wording::action(&entry.action)).collect();
    assert!(what[0].starts_with("erased the text of decision"), "{what:?}");
    assert_eq!(what[1..], ["found that a figure is given by Ines Corvane", "recorded a dispute on the weather"]);
    assert!(desk.case("a").conflicts().iter().any(|(finding, _)| finding.topic == "the weather"));
    assert_eq!(desk.add([ferry("x", "2021-03-02", "")]).removed, 1);
}

#[test]
fn format_3_keeps_a_second_readers_labels() {
    let desk = copy_of_fixture(3);
    let comparison = desk.case("s").comparison;
    assert_eq!(comparison.read_by, ["invented-7b"]);
    assert_eq!(comparison.victims[0].names, ["Ilse Varga"]);
    assert!(!desk.book.unread_by(Some("invented-7b")).unwrap().contains(&desk.event_of("s")));
}

/// These spellings come from the model, where a renaming would otherwise pass unnoticed.
#[test]
fn every_word_that_format_1_stores_in_a_claim_is_understood() {
    let fields = [
        ("casualty", "killed wounded missing attackers_killed"),
        ("bound", "exact about at_least more_than at_most fewer_than range vague"),
        ("group", "children women men civilians soldiers police attackers"),
        ("role", "total addend subset replaced unconfirmed background"),
    ];
    for (field, words) in fields {
        for word in words.split(' ') {
            let mut stored =
                serde_json::json!({"casualty": "killed", "value": 1, "up_to": 2, "bound": "exact", "role": "total"});
            stored[field] = word.into();
            let claim: Claim = serde_json::from_value(stored.clone()).unwrap();
            assert_eq!(serde_json::to_value(claim).unwrap(), stored);
        }
    }
}

fn decide_in_format_2(desk: &Desk) {
    let some = |text: &str| Some(text.to_owned());
    let mut location = Location::default();
    (location.country, location.latitude, location.longitude) = ("Exampleland".into(), Some(-4.5), Some(120.25));
    let is = |name| Particulars { name: some(name), age: Some(9), fate: Fate::Missing };
    let amend = |amendment| assert!(desk.amend("a", amendment).is_ok());
    let who = |name| desk.case("a").people.into_iter().find(|person| person.name == some(name)).unwrap();
    amend(Amendment::Date { first: some("2021-03-01"), last: some("2021-03-02") });
    amend(Amendment::Place { name: some("Tern Island"), location: Some(location) });
    amend(Amendment::Kind { value: Some(EventKind::Bombing) });
    amend(Amendment::ClaimedBy { value: some("the Tern Front") });
    amend(Amendment::Blamed { value: None });
    amend(Amendment::Report { report: 1, fields: [(ReportField::Outlet, some("Tern Gazette"))].into() });
    amend(Amendment::Cell { scheme: "ucdp".into(), column: "best".into(), value: some("20") });
    amend(Amendment::AddVictim { is: is("Cleo Marsh") });
    amend(Amendment::AddVictim { is: is("C. Marsh") });
    amend(Amendment::Victim { who: who("Anna Velcourt"), is: is("Ana Velcour") });
    amend(Amendment::MergeVictims { who: who("Cleo Marsh"), other: who("C. Marsh") });
    amend(Amendment::RemoveVictim { who: who("Boris Tamm") });
    desk.add([ferry("police", "2021-03-02", "Twelve people died, police said.")]);
    desk.add([ferry_retold("union", "2021-03-02", "Forty people died, the union said.")]);
    amend(desk.case("a").conflicts()[0].1.clone());
    desk.decide("a", Action::Redo { decision: 1 }).unwrap();
    for second in [Action::SendBack, Action::SignOff { seen: Seen::default() }] {
        desk.decide("a", Action::Review { seen: Seen::default() }).unwrap();
        let by = Signature { who: "Bo".into(), why: "checked".into(), confirmed: false };
        desk.book.decide(1, desk.case("a").revision, second, &by).unwrap();
    }
    desk.decide("m", Action::Dismiss).unwrap();
    desk.book.keep_feed("https://news.example/invented.xml", Some(&["ferry".into()])).unwrap();
    let mut entry = Report::new("entry", "An invented ferry is raised.");
    entry.url = some("https://news.example/invented-raising");
    desk.book.polled(&desk.book.feeds().unwrap()[0], Some(Listing { entries: &[entry], is_whole: true })).unwrap();
}

fn label_in_format_3(desk: &Desk) {
    desk.add([Report::new("s", "An avalanche struck the Orlen pass in Peru. Ilse Varga did not come home.")]);
    let (asked, mut readings) = desk.book.to_ask(desk.event_of("s"), None).unwrap().unwrap();
    let victim = serde_json::json!({"span": [44, 54], "sentence": [44, 73], "fate": "missing"});
    let labels = serde_json::json!({"name": "invented-7b", "texts": 1, "victims": [victim]});
    readings[0].labels.model = serde_json::from_value(labels).unwrap();
    desk.book.keep_answer(asked, readings, &mut Default::default()).unwrap();

    let case = desk.case("a");
    let sides = [words(&case, "a", "in a storm")[0], words(&case, "b", "closed the port")[0]];
    desk.amend("a", Amendment::Dispute { topic: "the weather".into(), sides }).unwrap();
    let source = Amendment::Source { at: figure(&case, "b", 14).0, speaker: Some("Ines Corvane".into()) };
    desk.book.erase_note(desk.amend("a", source).unwrap(), &by("")).unwrap();
}

/// Run it once for each new format, and never again for a released one.
#[test]
#[ignore = "writes the fixture of the current format"]
fn write_fixture() {
    let page = |toll| {
        let mut report = ferry("a", "2021-03-02", toll);
        report.url = Some("https://news.example/invented-ferry".into());
        report
    };
    let desk = Desk::with([page("Five people died.")]);
    desk.add([page(TOLL)]);
    let named =
        "Fourteen people were killed. Teacher Anna Velcourt, 34, was killed. Fisherman Boris Tamm, 51, was killed.";
    desk.add([ferry_retold("b", "2021-03-02", named), ferry("x", "2021-03-02", "")]);
    desk.add([mine("m")]);
    let (case, key) = (desk.case("a"), |id| desk.book.report_key(id).unwrap());
    let [(dead, twelve), (hurt, thirty)] = [12, 30].map(|value| figure(&case, "a", value));
    let (at, claim) = figure(&case, "b", 14);
    for action in [
        Action::Accept { at, claim },
        Action::Correct { at: dead, was: twelve, claim: total(Killed, 21) },
        Action::Reject { at: hurt, was: thirty },
        Action::Add { at: words(&case, "a", "nine names"), claim: total(Missing, 9) },
        Action::Best { casualty: Killed, value: 21, among: vec![] },
        Action::Merge { from: desk.event_of("m"), reports: vec![], newest: 0 },
        Action::Split { reports: vec![key("m")], to: 0 },
        Action::Copies { reports: vec![key("a"), key("b")] },
        Action::Note { report: Some(key("x")) },
        Action::Undo { decision: 1 },
    ] {
        desk.decide("a", action).unwrap();
    }
    desk.book.remove(key("x"), false, &by("invented")).unwrap();
    decide_in_format_2(&desk);
    label_in_format_3(&desk);

    let db = Connection::open(&desk.path).unwrap();
    db.execute_batch("UPDATE settings SET value = 'fixture' WHERE name = 'cache'; PRAGMA page_size = 512; VACUUM")
        .unwrap();
    let fixture = fixture(format(&desk.path));
    assert!(!fixture.exists(), "{fixture:?} is there already");
    std::fs::create_dir_all(fixture.parent().unwrap()).unwrap();
    std::fs::copy(&desk.path, fixture).unwrap();
}
