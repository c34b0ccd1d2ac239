//! One report of an event, with what was proposed and decided in it.

use std::collections::{BTreeMap, HashMap};

use crossread::{Evidence, Span};

use crate::{Anchor, Claim, DecisionId, ReportKey, VersionKey};

/// One report of an event, with what was proposed and decided in it.
#[derive(Debug, Clone)]
pub struct CaseReport {
    /// Its key.
    pub key: ReportKey,
    /// Its id.
    pub id: String,
    /// The key of its current version.
    pub version: VersionKey,
    /// The keys of its earlier versions.
    pub earlier: Vec<VersionKey>,
    /// Its casualty figures, the rejected ones included, in the order of the text.
    pub rulings: Vec<Ruling>,
    /// Where the standing decisions' words lie in the current version, if they are still there.
    pub(crate) anchors: BTreeMap<Anchor, Option<Span>>,
}

/// One casualty figure: what the reader proposed, and what now holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ruling {
    /// The words.
    pub span: Span,
    /// The reader's proposal; `None` if it has no figure there.
    pub read: Option<Claim>,
    /// What holds; `None` if the figure is rejected.
    pub holds: Option<Claim>,
    /// The decision that settled it.
    pub decision: Option<DecisionId>,
    pub(crate) figure: Option<usize>,
}

/// Turns a comparison's evidence into anchors, and finds the standing decisions' anchors in it again.
pub(crate) struct Places<'a> {
    versions: HashMap<&'a str, VersionKey>,
    found: BTreeMap<Anchor, (&'a str, Span)>,
}

impl<'a> Places<'a> {
    pub fn of(reports: &'a [CaseReport]) -> Self {
        let mut found = BTreeMap::new();
        for report in reports {
            found.extend(report.anchors.iter().filter_map(|(&anchor, &span)| Some((anchor, (&*report.id, span?)))));
        }
        Self { versions: reports.iter().map(|report| (&*report.id, report.version)).collect(), found }
    }

    /// `None` for words of a headline, which are no part of the text.
    pub fn anchor(&self, evidence: &Evidence) -> Option<Anchor> {
        let version = *self.versions.get(&*evidence.report)?;
        Some(Anchor { version, span: evidence.span }).filter(|anchor| anchor.span.start < anchor.span.end)
    }

    /// The report's id and the words of an anchor, unless its sentence has changed or its report has left.
    pub fn find(&self, anchor: &Anchor) -> Option<(String, Span)> {
        self.found.get(anchor).map(|&(report, span)| (report.to_owned(), span))
    }

    /// Whether any of the anchors is on these words.
    pub fn meet(&self, anchors: &[Anchor], evidence: &Evidence) -> bool {
        let mut places = anchors.iter().filter_map(|anchor| self.found.get(anchor));
        places.any(|&(report, span)| report == evidence.report && span.overlaps(evidence.span))
    }
}
