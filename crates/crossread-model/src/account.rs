//! A comparison in prose, and in the reports' own words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Evidence, Figure, Report, Span};

/// One sentence of an account. Every clause is built from the record or from a finding.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AccountSentence {
    /// The sentence.
    pub text: String,
    /// Its paragraph, from 0.
    pub paragraph: usize,
    /// The words that it rests on.
    pub evidence: Vec<Evidence>,
}

/// Who says what: a row for each question, and a column for each source.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SourceTable {
    /// The columns, those that take part in a dispute first. A report that names no source stands for itself.
    pub sources: Vec<String>,
    /// The dead, the wounded, the missing, who did it, and each other dispute.
    pub rows: Vec<SourceRow>,
    /// How many further sources have no column.
    pub more_sources: usize,
}

impl SourceTable {
    /// No table has more columns.
    pub const MOST_SOURCES: usize = 8;
}

/// One question, as each source answers it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SourceRow {
    /// "killed", "who did it"
    pub question: String,
    /// One for each source; `None` where it says nothing on this.
    pub answers: Vec<Option<SourceAnswer>>,
}

/// A source's latest answer to a question.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SourceAnswer {
    /// "at least 12", "denies it"
    pub text: String,
    /// When its report was published.
    pub published: Option<String>,
    /// The words.
    pub evidence: Evidence,
}

/// A report's own sentence, chosen because it tells much of what the reports share.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Point {
    /// The report's id.
    pub report: String,
    /// The whole sentence.
    pub span: Span,
}

impl Figure {
    /// Whether it is an age, a sum of money or a stray number, on which an editor would not act.
    #[doc(hidden)]
    pub fn is_incidental(&self) -> bool {
        use crate::Measure::*;
        let is_physical = self.unit_size.is_some() && self.measured() != Depth;
        is_physical || matches!(self.measured(), Age | Money | Count | Fraction | Percent | Temperature)
    }
}

impl Report {
    /// The host of its address, without "www".
    #[doc(hidden)]
    pub fn site(&self) -> Option<&str> {
        let authority = self.url.as_deref()?.split_once("://")?.1.split(['/', '?', '#']).next()?;
        let host = authority.rsplit('@').next()?.split(':').next()?;
        Some(host.strip_prefix("www.").unwrap_or(host)).filter(|host| !host.is_empty())
    }

    /// Its outlet, else its site.
    #[doc(hidden)]
    pub fn publisher(&self) -> Option<&str> {
        self.outlet.as_deref().map(str::trim).filter(|outlet| !outlet.is_empty()).or_else(|| self.site())
    }
}
