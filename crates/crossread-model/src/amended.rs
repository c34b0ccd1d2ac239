//! The mark of a reviewer's change.

use serde::{Deserialize, Serialize};

/// One thing that a reviewer changed in a casebook, beside what had been read.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Amended {
    /// The sort of thing: `record`, `figure`, `victim`, `report`, `finding` or `cell`.
    pub about: String,
    /// Which one: a report's id (also for a figure), a victim's name, a finding's topic or a scheme's name.
    pub subject: Option<String>,
    /// What of it: "date", "headline", or a scheme's column.
    pub field: String,
    /// What had been read, in words; `None` for nothing. A cell's is in the scheme's row alone.
    pub read: Option<String>,
    /// What holds now, in words; `None` for unknown, or for what was taken out.
    pub now: Option<String>,
    /// When it was decided, in UTC.
    pub at: String,
    /// Who decided. `None` in an export for publication.
    pub by: Option<String>,
    /// Their reason. `None` in an export for publication.
    pub why: Option<String>,
}
