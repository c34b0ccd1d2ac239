//! A table in memory, and what may stand in its cells.

use crate::safe;
use serde::{Serialize, Serializer};

/// Excel holds 32,767 UTF-16 units in a cell, and a character may take two.
const LONGEST: usize = 16_000;

/// A table with named columns. Every row has a cell for each.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Sheet {
    /// What the rows are: "events", "ucdp".
    pub name: String,
    /// The header.
    pub columns: Vec<String>,
    /// The rows.
    pub rows: Vec<Vec<Cell>>,
}

pub(crate) type Rows = Vec<Vec<Cell>>;

/// One value. What is unknown is empty, and never 0.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Cell {
    /// Nothing is known.
    #[default]
    Empty,
    /// Words on one line, without control characters.
    Text(String),
    /// A finite number.
    Number(f64),
}

impl Cell {
    /// The name that JSON gives to a variant of one of the model's enums.
    pub(crate) fn name_of(variant: impl Serialize) -> Self {
        serde_json::to_value(variant).ok().as_ref().and_then(|name| name.as_str()).into()
    }

    /// The distinct values, in order, between semicolons.
    pub(crate) fn list<T: ToString>(values: impl IntoIterator<Item = T>) -> Self {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut list = String::new();
        for value in values.into_iter().map(|value| value.to_string()).filter(|value| !value.is_empty()) {
            if list.len() > 4 * LONGEST {
                break;
            } else if seen.insert(value.clone()) {
                list.extend([if list.is_empty() { "" } else { "; " }, &value]);
            }
        }
        list.into()
    }
}

/// As a cell shows it.
impl std::fmt::Display for Cell {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) => out.write_str(text),
            Self::Number(number) => write!(out, "{number}"),
        }
    }
}

/// As null, a string, or a number that is written 12 rather than 12.0.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty => out.serialize_none(),
            Self::Text(text) => out.serialize_str(text),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => out.serialize_i64(*number as i64),
            Self::Number(number) => out.serialize_f64(*number),
        }
    }
}

/// The start of a text, with an ellipsis if there was more.
pub(crate) fn clipped(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        // XML has no way to write the last two code points of the basic plane.
        match safe::line(&clipped(text, LONGEST)).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}").trim() {
            "" => Self::Empty,
            text => Self::Text(text.into()),
        }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        if number.is_finite() { Self::Number(number) } else { Self::Empty }
    }
}

impl From<u64> for Cell {
    fn from(number: u64) -> Self {
        Self::Number(number as f64)
    }
}

impl From<usize> for Cell {
    fn from(number: usize) -> Self {
        Self::Number(number as f64)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// An array of cells, from values of any type that a cell can hold.
macro_rules! cells {
    ($($value:expr),* $(,)?) => { [$($crate::export::Cell::from($value)),*] };
}
pub(crate) use cells;
