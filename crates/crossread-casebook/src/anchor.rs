//! Where a decision's words lie.

use crossread::Span;
use serde::{Deserialize, Serialize};

use crate::VersionKey;

/// Words in one version of a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Anchor {
    /// The version.
    pub version: VersionKey,
    /// The words.
    pub span: Span,
}
