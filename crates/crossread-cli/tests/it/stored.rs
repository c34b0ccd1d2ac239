//! Files that users keep: results as JSON, lexicons and schemes. Earlier releases wrote those in `stored/`, which
//! are never rewritten.

use crossread::{Check, Comparison, Covers, Reading, Scope};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{EXAMPLE, crossread, feed, run};

fn file(name: &str) -> String {
    format!("crates/crossread-cli/tests/it/stored/{name}")
}

fn content(name: &str) -> String {
    std::fs::read_to_string(crate::root().join(file(name))).unwrap()
}

/// Whether everything that was stored is still there, whatever has been added. A `judgement` only named the weights
/// behind `covers`, which are gone.
fn holds(present: &Value, stored: &Value) -> bool {
    match (present, stored) {
        (_, Value::Object(stored)) => stored
            .iter()
            .all(|(key, value)| key == "judgement" || present.get(key).is_some_and(|now| holds(now, value))),
        (Value::Array(present), Value::Array(stored)) => {
            present.len() == stored.len() && present.iter().zip(stored).all(|(now, value)| holds(now, value))
        }
        _ => present == stored,
    }
}

#[track_caller]
fn opened<T: Serialize + DeserializeOwned>(name: &str) -> T {
    let text = content(name);
    let value: T = serde_json::from_str(&text).unwrap();
    let again = serde_json::to_string(&value).unwrap();
    assert!(holds(&serde_json::from_str(&again).unwrap(), &serde_json::from_str(&text).unwrap()), "{name} lost a part");
    value
}

#[test]
fn results_open_whole() {
    assert_eq!(opened::<Reading>("reading.json").toll.killed, Some(14));
    assert!(opened::<Check>("check.json").complaints().count() > 0);
    assert_eq!(opened::<Comparison>("comparison.json").reports.len(), 4);
}

#[test]
fn stored_readings_are_migrated_and_give_the_record_that_they_gave() {
    for name in ["comparison.json", "comparison-with-covers.json"] {
        let stored: Comparison = opened(name);
        let again = crossread::compare(stored.reports.clone());
        let filed = |it: &Comparison| {
            let tolls = [&it.record.killed, &it.record.missing].map(|entry| entry.as_ref().map(|entry| entry.best));
            let wounded = it.record.wounded.as_ref().map(|entry| (entry.low, entry.high));
            (
                tolls,
                wounded,
                it.victims.iter().map(|victim| victim.names.clone()).collect::<Vec<_>>(),
                it.record.date.clone(),
            )
        };
        assert_eq!(filed(&again), filed(&stored), "{name}");
        for (now, then) in again.reports.iter().zip(&stored.reports) {
            assert_eq!((now.schema, now.toll, now.figures.len()), (crossread::SCHEMA, then.toll, then.figures.len()));
            let of_others = then.figures.iter().map(|it| it.stored_scope == Some(Scope::Background));
            assert!(now.figures.iter().map(|it| it.covers == Covers::Other).eq(of_others), "{name}");
        }
        let reopened: Comparison = serde_json::from_str(&serde_json::to_string(&again).unwrap()).unwrap();
        assert_eq!(filed(&crossread::compare(reopened.reports)), filed(&stored), "{name}");
    }
}

#[test]
fn a_lexicon_with_every_stable_tag_is_taken() {
    let mut command = crossread(&["read", "-", "--format", "jsonl", "--lexicon", &file("lexicon.tsv")]);
    let done = feed(&mut command, "A blast zorped nine vashkars.");
    let reading: Reading = serde_json::from_str(&done.out).unwrap_or_else(|_| panic!("{done:?}"));
    assert_eq!(reading.toll.killed, Some(9));
}

#[test]
fn schemes_are_taken() {
    for (name, first) in [("acled", "event_id_cnty,"), ("gtd", "eventid,"), ("ucdp", "id,"), ("every-fact", "event,")] {
        let done = run(&[EXAMPLE, "--scheme", &file(&format!("{name}.toml"))]);
        assert!(done.out.starts_with(&format!("\u{FEFF}{first}")) && done.out.lines().count() == 2, "{name}: {done:?}");
    }
}
