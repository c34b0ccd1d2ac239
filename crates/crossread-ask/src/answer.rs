//! The form of a model's answer, as a type and as a JSON Schema, and how it is found in a reply.

use crossread::{ActorRole, Camp, EventKind, Fate, Matter};
use serde::Deserialize;
use serde::de::{DeserializeOwned, Deserializer};
use serde_json::{Value, json};

/// A preamble is searched for the answer at so many of its braces.
const MOST_TRIES: usize = 64;

/// Marks and sentences go by their numbers in the request.
#[derive(Debug, Deserialize)]
pub struct Answer {
    #[serde(default)]
    pub strays: Vec<usize>,
    #[serde(deserialize_with = "known")]
    pub kind: Option<EventKind>,
    #[serde(default)]
    pub kind_words: Vec<String>,
    #[serde(default)]
    pub country: String,
    #[serde(default)]
    pub places: Vec<String>,
    #[serde(default)]
    pub days: Vec<Quotation>,
    #[serde(default)]
    pub what: Vec<String>,
    #[serde(default)]
    pub background: Vec<usize>,
    #[serde(default)]
    pub unmarked: Vec<Unmarked>,
    pub killed: Entry,
    pub wounded: Entry,
    pub missing: Entry,
    #[serde(default)]
    pub attackers_killed: Vec<usize>,
    #[serde(default)]
    pub sources: Vec<AnsweredSource>,
    #[serde(default)]
    pub victims: Vec<Victim>,
    #[serde(default)]
    pub actors: Vec<Actor>,
    #[serde(default)]
    pub disputes: Vec<Dispute>,
}

#[derive(Debug, Deserialize)]
pub struct Quotation {
    pub sentence: usize,
    pub words: String,
}

#[derive(Debug, Deserialize)]
pub struct Unmarked {
    pub id: usize,
    #[serde(flatten)]
    pub quotation: Quotation,
    pub counts: Counted,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counted {
    OnePerson,
    Nobody,
    Number,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub whole: Vec<usize>,
    pub replaced: Vec<usize>,
    pub part: Vec<usize>,
    pub other: Vec<usize>,
    pub unclear: Vec<usize>,
    pub toll: Toll,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Toll {
    pub add: Vec<usize>,
    pub subtract: Vec<usize>,
    pub plain: bool,
}

#[derive(Debug, Deserialize)]
pub struct AnsweredSource {
    pub names: Vec<String>,
    #[serde(default)]
    pub side: Camp,
    pub marks: Vec<usize>,
}

#[derive(Debug, Deserialize)]
pub struct Victim {
    pub names: Vec<String>,
    pub fate: Fate,
    pub sentences: Vec<usize>,
}

#[derive(Debug, Deserialize)]
pub struct Actor {
    pub names: Vec<String>,
    pub role: ActorRole,
    #[serde(default)]
    pub is_person: bool,
    #[serde(default)]
    pub suspected: bool,
    pub sentences: Vec<usize>,
}

#[derive(Debug, Deserialize)]
pub struct Dispute {
    pub over: Matter,
    pub sides: Vec<AnsweredSide>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct AnsweredSide {
    pub marks: Vec<usize>,
    pub quotations: Vec<Quotation>,
}

/// `None` for a word that is no value of the enum.
fn known<'de, D: Deserializer<'de>, T: DeserializeOwned>(input: D) -> Result<Option<T>, D::Error> {
    Ok(serde_json::from_value(Value::deserialize(input)?).ok())
}

impl Answer {
    /// The answer in a reply, which may have a reasoning model's thoughts or a code fence around it.
    pub fn find(reply: &str) -> Option<Self> {
        let reply = reply.rsplit("</think>").next()?;
        let at = |(start, _)| serde_json::Deserializer::from_str(&reply[start..]).into_iter().next()?.ok();
        reply.match_indices('{').take(MOST_TRIES).find_map(at)
    }
}

/// In the subset that hosted services enforce: every field is required, and no other is allowed.
pub fn schema() -> Value {
    let list = |item: Value| json!({"type": "array", "items": item});
    let one_of = |words: &str| json!({"type": "string", "enum": words.split(' ').collect::<Vec<_>>()});
    let (number, text, flag) =
        (|| json!({"type": "integer"}), || json!({"type": "string"}), || json!({"type": "boolean"}));
    let (numbers, texts) = (|| list(number()), || list(text()));
    let quotations = || list(object([("sentence", number()), ("words", text())]));
    let entry = || {
        let toll = object([("add", numbers()), ("subtract", numbers()), ("plain", flag())]);
        let sorted = ["whole", "replaced", "part", "other", "unclear"].map(|name| (name, numbers()));
        object(sorted.into_iter().chain([("toll", toll)]))
    };
    let kinds: Vec<_> = EventKind::ALL.iter().map(|kind| kind.name()).chain(["none"]).collect();
    let unmarked =
        [("id", number()), ("sentence", number()), ("words", text()), ("counts", one_of("one_person nobody number"))];
    let source = [("names", texts()), ("side", one_of("authority challenger neutral")), ("marks", numbers())];
    let victim = [("names", texts()), ("fate", one_of("killed wounded missing")), ("sentences", numbers())];
    let role = one_of("claimed blamed denied");
    let actor =
        [("names", texts()), ("role", role), ("is_person", flag()), ("suspected", flag()), ("sentences", numbers())];
    let matter =
        one_of("killed wounded missing attackers_killed other_figure who_did_it cause target occurrence other");
    let sides = list(object([("marks", numbers()), ("quotations", quotations())]));
    object([
        ("strays", numbers()),
        ("kind", one_of(&kinds.join(" "))),
        ("kind_words", texts()),
        ("country", text()),
        ("places", texts()),
        ("days", quotations()),
        ("what", texts()),
        ("background", numbers()),
        ("unmarked", list(object(unmarked))),
        ("killed", entry()),
        ("wounded", entry()),
        ("missing", entry()),
        ("attackers_killed", numbers()),
        ("sources", list(object(source))),
        ("victims", list(object(victim))),
        ("actors", list(object(actor))),
        ("disputes", list(object([("over", matter), ("sides", sides)]))),
    ])
}

fn object(fields: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let fields: Vec<_> = fields.into_iter().collect();
    let required: Vec<_> = fields.iter().map(|(name, _)| *name).collect();
    json!({"type": "object", "properties": Value::from_iter(fields), "required": required, "additionalProperties": false})
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A value that has one of everything, with each enum at some place in its list.
    fn sample(schema: &Value, choice: usize) -> Value {
        match (schema["type"].as_str().unwrap(), schema["enum"].as_array()) {
            (_, Some(values)) => values[choice % values.len()].clone(),
            ("object", _) => {
                schema["properties"].as_object().unwrap().iter().map(|(name, it)| (name, sample(it, choice))).collect()
            }
            ("array", _) => json!([sample(&schema["items"], choice)]),
            ("integer", _) => json!(1),
            ("boolean", _) => json!(true),
            _ => json!("words"),
        }
    }

    #[test]
    fn whatever_the_schema_allows_is_an_answer() {
        for choice in 0..EventKind::ALL.len() {
            let answer = Answer::find(&sample(&schema(), choice).to_string()).unwrap();
            assert_eq!(
                (answer.kind, answer.disputes.len(), answer.killed.toll.plain),
                (Some(EventKind::ALL[choice]), 1, true)
            );
        }
    }

    #[test]
    fn the_instructions_name_every_field_and_value() {
        let schema = schema().to_string();
        let words = schema.split(|it: char| !it.is_alphabetic() && it != '_').filter(|word| !word.is_empty());
        let own = [
            "type",
            "array",
            "items",
            "string",
            "enum",
            "integer",
            "boolean",
            "properties",
            "required",
            "additionalProperties",
        ];
        let lacking: Vec<_> =
            words.filter(|word| !own.contains(word) && !crate::request::INSTRUCTIONS.contains(word)).collect();
        assert_eq!(lacking, [""; 0]);
    }

    #[test]
    fn an_answer_is_found_after_thoughts_and_in_a_fence_but_not_when_cut_off() {
        let answer = sample(&schema(), 0).to_string();
        assert!(
            Answer::find(&format!("<think>{{\"kind\": 1}}</think> So {{it}} is:\n```json\n{answer}\n```")).is_some()
        );
        assert!(Answer::find(&answer[..answer.len() - 9]).is_none() && Answer::find("{}").is_none());
    }
}
