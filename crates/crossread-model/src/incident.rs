//! The incidents that a report tells of.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cited, CitedKind, Span, Toll};

/// One incident that a report tells of. A reading lists the main one first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Incident {
    /// The sentences that give its figures, in order; for the main incident, its casualty figures.
    pub spans: Vec<Span>,
    /// Whether it is a run of events with one running total: a war, a season, a year.
    pub running: bool,
    /// The report's count for it. For any but the main incident, the greatest figure of each entry.
    pub toll: Toll,
    /// What sort of event it was.
    #[serde(default)]
    pub kind: Option<CitedKind>,
    /// The place, as the report names it.
    #[serde(default)]
    pub place: Option<Cited>,
    /// The day, as an ISO 8601 date or prefix.
    #[serde(default)]
    pub date: Option<Cited>,
    /// Whether it is news of the same days beside the main incident, which makes the report a round-up.
    #[serde(default)]
    pub current: bool,
}
