//! Reads a report again with a reviewer's labels in place of the built-in ones.

use crossread::amend::{self, Change};
use crossread::{Reader, Reading, Span};

/// The casualty figure in these very words, else one that they touch.
pub(crate) fn figure_at(reading: &Reading, span: Span) -> Option<usize> {
    let touched = reading.figures.iter().enumerate().filter(|(_, it)| it.is_casualty() && it.span.overlaps(span));
    touched.min_by_key(|(_, figure)| figure.span != span).map(|(index, _)| index)
}

pub(crate) fn relabel(reading: Reading, changes: &[Change], reader: &Reader) -> Reading {
    if changes.is_empty() {
        return reading;
    }
    let labels = amend::relabelled(&reading, changes);
    let mut relabelled = reader.read_labelled(reading.report, labels);
    relabelled.excerpt_of = reading.excerpt_of;
    relabelled
}
