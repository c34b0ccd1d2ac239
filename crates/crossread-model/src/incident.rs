//! The incidents that a report tells of.

use serde::{Deserialize, Serialize};

use super::{Span, Toll};

/// One incident that a report tells of. A reading lists the main one first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Incident {
    /// The sentences that give its figures, in order; for the main incident, its casualty figures.
    pub spans: Vec<Span>,
    /// Whether it is a run of events with one running total: a war, a season, a year.
    pub running: bool,
    /// The report's count for it. For any but the main incident, the greatest figure of each entry.
    pub toll: Toll,
}
