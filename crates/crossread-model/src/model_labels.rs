//! What a user's language model says of one report, with its whole event in view.
//!
//! It holds spans and the values of our enums, and no word of the model's. Sources, people and disputes have numbers,
//! which are the same in every report of the event.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ActorRole, Camp, Casualty, CitedKind, Fate, Span};

/// The labels that only a reader of the whole event can give.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct ModelLabels {
    /// The model's name.
    pub name: String,
    /// The number of the request in which it read this report.
    pub request: u32,
    /// How many different texts in that request were about the event.
    pub texts: usize,
    /// How many of its quotations and marks for this report were not found, and were dropped.
    pub dropped: usize,
    /// Whether the report is mainly about something else.
    pub is_stray: bool,
    /// What sort of event it was.
    pub kind: Option<CitedKind>,
    /// The two-letter code of the country where it happened.
    pub country_code: Option<String>,
    /// The names of where it happened, the one to file first.
    pub places: Vec<Span>,
    /// The entries of the record that this report gives.
    pub tolls: Vec<TollLabel>,
    /// The sources of its whole counts.
    pub sources: Vec<SourceLabel>,
    /// Those whom it names as victims.
    pub victims: Vec<VictimLabel>,
    /// Those who claim the event, are blamed or deny it.
    pub roles: Vec<RoleLabel>,
    /// The words that take a side in a dispute.
    pub disputes: Vec<DisputeLabel>,
}

/// The counts that give an entry of the record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TollLabel {
    /// The entry.
    pub casualty: Casualty,
    /// The counts that are added up. Most often there is one.
    pub add: Vec<Span>,
    /// The counts that are taken off.
    pub subtract: Vec<Span>,
    /// Whether the spans are in the report's `title`.
    pub in_title: bool,
    /// Whether the model sees no other defensible toll.
    pub is_plain: bool,
}

/// Some words that name a source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SourceLabel {
    /// The words.
    pub span: Span,
    /// The institution's number.
    pub source: u32,
    /// Its side.
    pub camp: Camp,
}

/// A victim's name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct VictimLabel {
    /// The name.
    pub span: Span,
    /// The sentence that tells of their fate.
    pub sentence: Span,
    /// Their fate.
    pub fate: Fate,
}

/// A sentence that gives someone a role.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct RoleLabel {
    /// Their name, in this sentence or elsewhere in the report.
    pub span: Span,
    /// The sentence.
    pub sentence: Span,
    /// Their number.
    pub party: u32,
    /// The rank of this spelling among theirs, from 0 for the best.
    pub spelling: usize,
    /// The role.
    pub role: ActorRole,
    /// Whether they are one person.
    pub is_person: bool,
    /// Whether they are only suspected.
    pub suspected: bool,
}

/// Some words on one side of a dispute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct DisputeLabel {
    /// The words.
    pub span: Span,
    /// The dispute's number.
    pub dispute: u32,
    /// The side's number within it.
    pub side: usize,
    /// What it is over.
    pub over: Matter,
}

/// What a dispute is over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Matter {
    /// The number of the dead, or of some of them.
    Killed,
    /// The same for the wounded.
    Wounded,
    /// The same for the missing.
    Missing,
    /// The number of attackers who were killed.
    AttackersKilled,
    /// Any other number.
    OtherFigure,
    /// Who did it.
    WhoDidIt,
    /// The cause, the weapon or the means.
    Cause,
    /// Who or what was hit.
    Target,
    /// Whether it happened.
    Occurrence,
    /// Anything else.
    Other,
}
