//! Coding schemes: an organisation's columns, and its rules for turning rival figures into one number.
//!
//! A scheme is a TOML file. The built-in ones in `data/schemes` are read like any that a user writes.

mod actors;
mod choose;
mod codes;
mod doubts;
mod facts;
mod parties;
mod setting;
mod template;

use std::collections::BTreeMap;

pub use actors::Actors;
use actors::StateNames;
use codes::Code;
use crossread::Comparison;
use doubts::CellNames;
use facts::Facts;
use serde::Deserialize;
use setting::{DatePrecision, PlacePrecision};
use template::Template;
use toml::Spanned;

use crate::export::event::Event;
use crate::export::tabulation::Tabulation;
use crate::export::{Cell, Error, Sheet, Table};

const BUILT_IN: [&str; 3] = [
    include_str!("../../../data/schemes/ucdp.toml"),
    include_str!("../../../data/schemes/acled.toml"),
    include_str!("../../../data/schemes/gtd.toml"),
];
const LARGEST_FILE: usize = 1 << 20;
const MOST_COLUMNS: usize = 1000;

/// An organisation's columns and rules.
#[derive(Debug, Clone)]
pub struct Scheme {
    name: String,
    rules: Rules,
    /// Vague words in lower case, with the number that each stands for.
    vague: BTreeMap<String, u64>,
    date_precision: DatePrecision,
    place_precision: PlacePrecision,
    states: StateNames,
    actors: Actors,
    cells: CellNames,
    codes: Vec<Code>,
    columns: Vec<(String, Template)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Spanned<String>,
    rules: Rules,
    #[serde(default)]
    vague: BTreeMap<String, u64>,
    #[serde(default)]
    date_precision: DatePrecision,
    #[serde(default)]
    place_precision: PlacePrecision,
    #[serde(default)]
    states: StateNames,
    #[serde(default)]
    look_at: CellNames,
    #[serde(default)]
    codes: BTreeMap<String, Spanned<Vec<codes::Written>>>,
    columns: Spanned<BTreeMap<String, Spanned<String>>>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    /// Applied in order, until one count is left.
    choose: Vec<Step>,
    attackers: Attackers,
}

/// A way to narrow down rival counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Step {
    Supported,
    NotPerpetrators,
    Latest,
    Majority,
    Lowest,
    Highest,
}

/// Whether dead attackers count among the deaths.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Attackers {
    Included,
    Excluded,
    InClashes,
}

impl Scheme {
    /// The names of the built-in schemes.
    pub const NAMES: &[&str] = &["ucdp", "acled", "gtd"];

    /// The file of a built-in scheme, for a user to copy and edit.
    pub fn source(name: &str) -> Option<&'static str> {
        Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).map(|index| BUILT_IN[index])
    }

    /// The built-in scheme with this name.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::source(name).map(|text| Self::parse(text).expect("the built-in schemes are tested"))
    }

    /// Reads a scheme's file, or names the line at fault.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{FEFF}');
        let fault = |offset: usize, cause: String| Error::Scheme {
            line: 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count(),
            cause,
        };
        if text.len() > LARGEST_FILE {
            return Err(fault(0, "too large: a scheme may be 1 MB at most".into()));
        }
        let file: File = toml::from_str(text)
            .map_err(|error| fault(error.span().map_or(0, |span| span.start), error.message().into()))?;
        if !is_sheet_name(file.name.get_ref()) {
            let cause = "the name must be up to 24 letters, digits, spaces or hyphens, and not that of a table";
            return Err(fault(file.name.span().start, cause.into()));
        } else if !(1..=MOST_COLUMNS).contains(&file.columns.get_ref().len()) {
            return Err(fault(file.columns.span().start, format!("expected 1 to {MOST_COLUMNS} columns")));
        }
        let mut written: Vec<_> = file.codes.into_iter().collect();
        written.sort_by_key(|(_, rules)| rules.span().start);
        let (mut names, mut codes) = (Vec::new(), Vec::new());
        for (name, rules) in written {
            let code = match names.len() {
                MOST_COLUMNS => Err(format!("a scheme may have {MOST_COLUMNS} codes at most")),
                _ => Code::parse(rules.get_ref(), &names),
            };
            codes.push(code.map_err(|cause| fault(rules.span().start, cause))?);
            names.push(name);
        }
        let mut columns: Vec<_> = file.columns.into_inner().into_iter().collect();
        columns.sort_by_key(|(_, template)| template.span().start);
        let columns = columns.into_iter().map(|(name, template)| match Template::parse(template.get_ref(), &names) {
            Ok(template) => Ok((name, template)),
            Err(cause) => Err(fault(template.span().start, cause)),
        });
        Ok(Self {
            name: file.name.into_inner(),
            rules: file.rules,
            vague: file.vague.into_iter().map(|(words, number)| (words.to_lowercase(), number)).collect(),
            date_precision: file.date_precision,
            place_precision: file.place_precision,
            states: file.states,
            actors: Actors::default(),
            cells: file.look_at,
            codes,
            columns: columns.collect::<Result<_, _>>()?,
        })
    }

    /// The same scheme, with a coder's own names and codes for actors.
    pub fn with_actors(self, actors: Actors) -> Self {
        Self { actors, ..self }
    }

    /// One row for each event.
    pub fn sheet(&self, events: &[Comparison]) -> Sheet {
        Tabulation::Scheme(self).sheet(events)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn columns(&self) -> Vec<String> {
        self.columns.iter().map(|(name, _)| name.clone()).collect()
    }

    pub(crate) fn row(&self, event: &Event<'_>) -> Vec<Cell> {
        let facts = Facts::of(event, self);
        let mut codes = Vec::with_capacity(self.codes.len());
        for code in &self.codes {
            codes.push(code.get(&facts, &codes));
        }
        self.columns.iter().map(|(_, template)| template.fill(&facts, &codes)).collect()
    }
}

/// Whether a workbook can have a sheet of this name beside the six tables.
fn is_sheet_name(name: &str) -> bool {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
    is_plain && (1..=24).contains(&name.chars().count()) && name.parse::<Table>().is_err()
}
