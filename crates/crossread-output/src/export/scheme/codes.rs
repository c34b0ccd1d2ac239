//! A scheme's own codes: lists of rules, of which the first that fits an event gives the value.
//!
//! A code may use the facts, and the codes that stand before it in the file.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::facts::Facts;
use super::template::{Lookup, Template};
use crate::export::Cell;

const MOST_RULES: usize = 1000;
const LONGEST_VALUE: usize = 2000;

/// A rule as a file gives it: `{ kind = ["bombing", "shelling"], is = "Explosion" }`.
#[derive(Deserialize)]
pub struct Written {
    is: Value,
    #[serde(flatten)]
    when: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected words, a whole number, or a list of them")]
enum Value {
    Words(String),
    Number(i64),
    Any(Vec<Value>),
}

impl Value {
    fn words(&self) -> Vec<String> {
        match self {
            Self::Words(words) => vec![words.clone()],
            Self::Number(number) => vec![number.to_string()],
            Self::Any(values) => values.iter().flat_map(Self::words).collect(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Code(Vec<Rule>);

#[derive(Debug, Clone)]
struct Rule {
    /// Each with the values that it may have. `*` is any, and no words are none.
    when: Vec<(Lookup, Vec<String>)>,
    value: Template,
}

impl Code {
    /// `earlier` names the codes before this one.
    pub fn parse(rules: &[Written], earlier: &[String]) -> Result<Self, String> {
        if rules.len() > MOST_RULES {
            return Err(format!("a code may have {MOST_RULES} rules at most"));
        }
        let rule = |rule: &Written| {
            let [value] = &rule.is.words()[..] else { return Err("`is` must be one value".to_owned()) };
            let when = rule.when.iter().map(|(name, values)| Ok((Lookup::named(name, earlier)?, values.words())));
            Ok(Rule { when: when.collect::<Result<_, String>>()?, value: Template::parse(value, earlier)? })
        };
        rules.iter().map(rule).collect::<Result<_, _>>().map(Self)
    }

    pub fn get(&self, facts: &Facts<'_>, earlier: &[Cell]) -> Cell {
        let holds = |(source, allowed): &(Lookup, Vec<String>)| {
            let value = source.get(facts, earlier).to_string();
            allowed.iter().any(|words| *words == value || (words == "*" && !value.is_empty()))
        };
        let fitting = self.0.iter().find(|rule| rule.when.iter().all(holds));
        // A code that repeats the one before it many times over must not grow without bound.
        match fitting.map(|rule| rule.value.fill(facts, earlier)) {
            Some(Cell::Text(words)) => crate::export::sheet::clipped(&words, LONGEST_VALUE).into(),
            other => other.into(),
        }
    }
}
