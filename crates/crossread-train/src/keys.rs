//! An event's reports, with what a careful recorder would take from them.

use std::path::Path;

use anyhow::{Context, Result};
use crossread_model::words::{hash, mix};
use crossread_model::{Casualty, Fate, Report, Span};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Default, Deserialize)]
pub struct Event {
    pub id: String,
    pub reports: Vec<Report>,
    pub killed: Entry,
    pub wounded: Entry,
    pub missing: Entry,
    pub figures: Vec<Label>,
    pub rivals: Vec<Rivals>,
    pub victims: Vec<Victim>,
    /// The reports that are mainly about something else.
    pub stray: Vec<String>,
    /// Whether it is one of the project's own, which are never held out.
    #[serde(skip)]
    pub invented: bool,
}

#[derive(Default, Deserialize)]
pub struct Entry {
    /// Every value that a recorder could defend; `None` for a blank.
    pub best: Vec<Option<u64>>,
    /// Every count that some source gave for the whole event.
    pub totals: Vec<u64>,
}

#[derive(Deserialize)]
pub struct Label {
    #[serde(flatten)]
    pub at: At,
    pub measure: Fate,
    pub covers: Labelled,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Labelled {
    Whole,
    Part,
    Other,
    Either,
}

#[derive(Clone, Deserialize)]
pub struct At {
    pub report: String,
    pub span: Span,
}

/// Differing claims about the very same thing.
#[derive(Deserialize)]
pub struct Rivals {
    pub at: Vec<At>,
}

#[derive(Deserialize)]
pub struct Victim {
    pub names: Vec<String>,
    pub fate: Fate,
    #[serde(default)]
    pub optional: bool,
}

impl Event {
    /// `None` for attackers, whom no key counts.
    pub fn entry(&self, casualty: Casualty) -> Option<&Entry> {
        match casualty {
            Casualty::Killed => Some(&self.killed),
            Casualty::Wounded => Some(&self.wounded),
            Casualty::Missing => Some(&self.missing),
            _ => None,
        }
    }
}

/// An event's fold follows from its reports' ids, so it can be found again from the reports alone.
pub fn fold_of(reports: &[Report], folds: u32) -> u32 {
    let least = reports.iter().map(|report| &*report.id).min().unwrap_or("");
    (mix(folds.into(), hash(least).into()) % u64::from(folds)) as u32
}

pub fn lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    serde_json::Deserializer::from_str(&text)
        .into_iter()
        .collect::<Result<_, _>>()
        .with_context(|| path.display().to_string())
}
