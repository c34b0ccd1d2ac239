//! An event's reports, with what a careful recorder would take from them.

use std::path::Path;

use anyhow::{Context, Result};
use crossread_model::{ActorRole, Casualty, Fate, Report, Span};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Event {
    pub id: String,
    pub reports: Vec<Report>,
    pub killed: Entry,
    pub wounded: Entry,
    pub missing: Entry,
    pub date: Vec<String>,
    pub rivals: Vec<Rivals>,
    pub victims: Vec<Victim>,
    /// Every spelling of whoever the reports say did it.
    pub actor: Vec<String>,
    /// `None` in older keys, which have no roles.
    pub actors: Option<Vec<Actor>>,
    #[serde(rename = "use")]
    pub used_as: Use,
}

/// What an event can teach the rankers.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    /// The labeller has not seen it, so it shows how far its chances can be trusted.
    #[default]
    HeldOut,
    /// The labeller was fitted on it, so it shows only how counts stand to each other.
    Seen,
    /// Only its tolls are known, and some of those are not in its text.
    Weak,
    /// One of the project's own plain cases.
    Invented,
    /// An invented pile of short reports, in which tolls rise, fall or are disputed.
    InventedPile,
}

#[derive(Deserialize)]
pub struct Actor {
    pub names: Vec<String>,
    pub role: ActorRole,
}

#[derive(Default, Deserialize)]
pub struct Entry {
    /// Every value that a recorder could defend; `None` for a blank.
    pub best: Vec<Option<u64>>,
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

pub fn lines<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>> {
    let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
    serde_json::Deserializer::from_str(&text)
        .into_iter()
        .collect::<Result<_, _>>()
        .with_context(|| path.display().to_string())
}
