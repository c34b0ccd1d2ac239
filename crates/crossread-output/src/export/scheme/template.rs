//! What a scheme puts in a column: fixed words, `{facts}` and `{facts|with a default}`.

use super::facts::{self, Fact, Facts};
use crate::export::Cell;

const MOST_PARTS: usize = 100;

#[derive(Debug, Clone)]
pub struct Template(Vec<Part>);

#[derive(Debug, Clone)]
enum Part {
    Words(String),
    Fact(Lookup, Option<String>),
}

impl Template {
    /// `codes` names the scheme's codes that it may use.
    pub fn parse(mut rest: &str, codes: &[String]) -> Result<Self, String> {
        let mut parts = Vec::new();
        while let Some((words, after)) = rest.split_once('{') {
            let (inner, after) = after.split_once('}').ok_or("a { is never closed")?;
            let (name, default) = inner.split_once('|').map_or((inner, None), |(name, default)| (name, Some(default)));
            parts.extend((!words.is_empty()).then(|| Part::Words(words.into())));
            parts.push(Part::Fact(Lookup::named(name.trim(), codes)?, default.map(String::from)));
            rest = after;
        }
        parts.extend((!rest.is_empty()).then(|| Part::Words(rest.into())));
        if parts.len() > MOST_PARTS {
            Err(format!("a column may have {MOST_PARTS} parts at most"))
        } else {
            Ok(Self(parts))
        }
    }

    /// The cell, which is empty if any fact in it is unknown and has no default.
    pub fn fill(&self, facts: &Facts<'_>, codes: &[Cell]) -> Cell {
        // Codes such as 3 and -99 are numbers, but "007" is not.
        let literal = |words: &str| match words.parse::<f64>() {
            Ok(number) if number.is_finite() && number.to_string() == words => Cell::Number(number),
            _ => words.into(),
        };
        let value = |part: &Part| match part {
            Part::Words(words) => Some(literal(words)),
            Part::Fact(fact, default) => {
                Some(fact.get(facts, codes)).filter(|cell| *cell != Cell::Empty).or(default.as_deref().map(literal))
            }
        };
        let words = |part: &Part| match part {
            Part::Words(words) => Some(words.clone()),
            fact => value(fact).map(|cell| cell.to_string()),
        };
        match self.0.as_slice() {
            [part] => value(part).into(),
            parts => parts.iter().map(words).collect::<Option<String>>().into(),
        }
    }
}

/// Where a value comes from.
#[derive(Debug, Clone, Copy)]
pub enum Lookup {
    Fact(Fact),
    /// An index into the scheme's codes.
    Code(usize),
}

impl Lookup {
    /// A code goes before a fact of its name, so that a later release's facts cannot change a user's scheme.
    pub fn named(name: &str, codes: &[String]) -> Result<Self, String> {
        codes
            .iter()
            .position(|code| code == name)
            .map_or_else(|| facts::named(name).map(Self::Fact), |at| Ok(Self::Code(at)))
    }

    pub fn get(self, facts: &Facts<'_>, codes: &[Cell]) -> Cell {
        match self {
            Self::Fact(fact) => fact(facts),
            Self::Code(at) => codes[at].clone(),
        }
    }
}
