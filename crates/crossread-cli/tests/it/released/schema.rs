//! The JSON Schema: fields and values are only ever added.

use serde_json::{Value, json};

use super::content;
use crate::run;

/// What the present schema no longer promises, each by its path.
fn losses(released: &Value, present: &Value, path: &str) -> Vec<String> {
    match (released, present) {
        (Value::Object(released), Value::Object(_)) => {
            let is_prose = |key: &str, value: &Value| matches!(key, "description" | "title") && value.is_string();
            let promises = released.iter().filter(|(key, value)| !is_prose(key, value));
            promises.flat_map(|(key, value)| losses(value, &present[key], &format!("{path}/{key}"))).collect()
        }
        // A field's own types may not widen: a program that never met null there would break.
        (Value::Array(released), Value::Array(present)) if may_grow(path) || released.len() == present.len() => {
            let is_kept = |value: &&Value| present.iter().any(|now| losses(value, now, "/item").is_empty());
            released.iter().filter(|value| !is_kept(value)).map(|value| format!("{path}: {value}")).collect()
        }
        _ if released == present => Vec::new(),
        _ => vec![format!("{path}: {released} became {present}")],
    }
}

fn may_grow(path: &str) -> bool {
    path == "/anyOf" || path.ends_with("/required") || path.ends_with("/enum")
}

#[test]
fn the_schema_has_only_grown() {
    let released = serde_json::from_str(&content("schema.json")).unwrap();
    let present = serde_json::from_str(&run(&["print", "json-schema"]).out).unwrap();
    assert_eq!(losses(&released, &present, ""), [""; 0]);
}

#[test]
fn a_lost_or_widened_field_is_noticed() {
    let released = json!({"required": ["a"], "properties": {"a": {"type": ["string"]}}});
    let grown = json!({"required": ["b", "a"], "properties": {"a": {"type": ["string"]}, "b": {}}});
    let widened = json!({"required": [], "properties": {"a": {"type": ["string", "null"]}}});
    assert_eq!([&grown, &widened, &json!({})].map(|present| losses(&released, present, "").len()), [0, 2, 2]);
}
