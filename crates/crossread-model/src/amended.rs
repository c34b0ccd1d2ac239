//! The mark of a reviewer's change.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One thing that a reviewer changed in a casebook, beside what had been read.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Amended {
    /// The sort of thing.
    pub about: Changed,
    /// Which one: a report's id (also for a figure), a victim's name, a finding's topic or a scheme's name.
    pub subject: Option<String>,
    /// What of it: "date", "headline", or a scheme's column.
    pub field: String,
    /// What had been read, in words; `None` for nothing. A name is given only with the review, and a cell's value only
    /// in the scheme's row.
    pub read: Option<String>,
    /// What holds now, in words; `None` for unknown, or for what was taken out.
    pub now: Option<String>,
    /// When it was decided, in UTC.
    pub at: String,
    /// Who decided. Given only with the review.
    pub by: Option<String>,
    /// Their reason. Given only with the review.
    pub why: Option<String>,
}

/// The sort of thing that a reviewer changed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Changed {
    /// A line of the record.
    #[default]
    Record,
    /// One figure of one report.
    Figure,
    /// One victim.
    Victim,
    /// A report's headline, outlet or date.
    Report,
    /// Whether something is a conflict.
    Finding,
    /// One cell of a scheme's row.
    Cell,
}
