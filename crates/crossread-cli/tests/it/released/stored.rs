//! Files that users keep: results as JSON, lexicons and schemes.

use crossread::{Check, Comparison, Reading};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{content, file};
use crate::{EXAMPLE, crossread, feed, run};

/// Whether everything that was stored is still there, whatever has been added.
fn holds(present: &Value, stored: &Value) -> bool {
    match (present, stored) {
        (_, Value::Object(stored)) => {
            stored.iter().all(|(key, value)| present.get(key).is_some_and(|now| holds(now, value)))
        }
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
fn stored_readings_can_be_compared_again() {
    let stored: Comparison = opened("comparison.json");
    let again = crossread::compare(stored.reports);
    assert_eq!(again.record.killed.map(|killed| killed.best), stored.record.killed.map(|killed| killed.best));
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
