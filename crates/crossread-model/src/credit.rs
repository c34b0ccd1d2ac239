//! How a report names a source, in no language. Reconciling decides which of them are one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::terms::Stem;

/// The source of one attribution.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Credit {
    /// The words that name its institution, sorted. None for "officials" and "witnesses", who may be anyone.
    pub body: Vec<Stem>,
    /// That of whoever speaks, if they are named.
    pub surname: Option<Stem>,
    /// Its side.
    pub camp: Camp,
    /// Whether it is an army. Two that count one event's dead are most often at war.
    pub is_army: bool,
}

/// The side that a source takes in a dispute.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Camp {
    /// Neither, or unknown.
    #[default]
    Neutral,
    /// The state and its forces.
    Authority,
    /// Activists, monitors, rebels, organisers.
    Challenger,
}

impl Camp {
    /// Whether the two are on opposite sides.
    pub fn opposes(self, other: Self) -> bool {
        self != other && self != Self::Neutral && other != Self::Neutral
    }
}
