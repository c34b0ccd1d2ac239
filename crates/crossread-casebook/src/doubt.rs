//! When later evidence puts a decision in doubt.
//!
//! A doubt changes no figure. It lasts until the decision is made again or undone, and asks for
//! attention until the event is next marked as reviewed.

use std::collections::BTreeSet;

use crossread::{Casualty, Comparison, Report};

use crate::{Claim, wording};

pub(crate) fn sentence_changed(report: &Report) -> String {
    format!("The sentence that this was decided on has been changed in {}.", wording::report_name(report))
}

/// A doubt if the reader now proposes a count that is neither what it had nor what was decided.
pub(crate) fn read_anew(read: Option<Claim>, was: Option<Claim>, decided: Option<Claim>) -> Option<String> {
    let read = read?;
    let known = [was, decided].into_iter().flatten().any(|c| (c.casualty, c.value) == (read.casualty, read.value));
    (!known).then(|| format!("The words are now read as {}. The decision still holds.", wording::claim(read)))
}

/// The counts that the reports give for one entry.
pub(crate) fn counts(comparison: &Comparison, casualty: Casualty) -> Vec<u64> {
    let points = comparison.timeline.iter().filter(|point| point.casualty == casualty);
    points.map(|point| point.value).collect::<BTreeSet<_>>().into_iter().collect()
}

/// A doubt if a standing count has appeared that was not there to choose from.
pub(crate) fn new_counts(comparison: &Comparison, casualty: Casualty, among: &[u64]) -> Option<String> {
    let unseen = comparison.timeline.iter().rfind(|point| {
        point.casualty == casualty && !point.replaced && !point.stale && !among.contains(&point.value)
    })?;
    let report = wording::report_name(&comparison.report(&unseen.evidence.report)?.report);
    Some(format!("Since this was chosen, {report} gives {} {}.", unseen.value, wording::entry(casualty)))
}
