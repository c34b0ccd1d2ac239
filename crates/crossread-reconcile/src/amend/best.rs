//! Puts a reviewer's choice of `best` into a record.

use std::collections::BTreeSet;

use crate::{Casualty, Comparison};

/// Makes `value` the record's `best`. Changes nothing and returns false if no report gives that
/// count, since a record never holds a number without its words.
pub fn choose_best(comparison: &mut Comparison, casualty: Casualty, value: u64, why: String) -> bool {
    let Comparison { timeline, origins, record, .. } = comparison;
    let points: Vec<_> = timeline.iter().filter(|point| (point.casualty, point.value) == (casualty, value)).collect();
    let Some(first) = points.first() else { return false };
    let entry = record.entry(casualty);
    let known = entry.is_some();
    let estimate = entry.get_or_insert_default();
    (estimate.why, estimate.basis) = (why, Some(crate::Basis::Reviewer));
    (estimate.chosen, estimate.sure, estimate.look_at) = (true, true, None);
    if known && estimate.best == value {
        return true;
    }
    let reports: BTreeSet<&str> = points.iter().map(|point| point.evidence.report.as_str()).collect();
    let voices = origins.iter().filter(|origin| origin.iter().any(|id| reports.contains(id.as_str()))).count();
    let speakers: BTreeSet<_> =
        points.iter().map(|point| point.evidence.speaker.as_deref().unwrap_or(&point.evidence.report)).collect();
    estimate.low = if known { estimate.low.min(value) } else { value };
    estimate.high = estimate.high.max(value);
    estimate.best = value;
    estimate.bound = first.bound;
    estimate.reports = reports.len();
    estimate.sources = voices.min(speakers.len());
    estimate.evidence = points.iter().map(|point| point.evidence.clone()).collect();
    true
}
