//! Sentences that independent reports share, by their words.
//!
//! A sentence that only one voice has is no finding: that would be most of every report.

use rustc_hash::FxHashSet;

use super::doc::{Doc, counted, distinct};
use super::passages::{Passage, gather};
use super::verdict::Topic;
use crate::{Finding, FindingKind, Rule, Status};

/// Two sentences say one thing if they share this many words, and this share of their words.
const LEAST_WORDS: usize = 3;
const LEAST_SHARE: f32 = 0.55;
/// A negation only makes a conflict between sentences that are otherwise this much alike.
const NEARLY_EQUAL: f32 = 0.9;

/// `earlier` are the findings so far. A sentence is not reported again for what they already show.
pub(super) fn reconcile(docs: &[Doc<'_>], earlier: &[Finding]) -> Vec<Finding> {
    let by_id: rustc_hash::FxHashMap<_, _> = docs.iter().map(|doc| (doc.id(), doc)).collect();
    let shown = earlier.iter().filter(|finding| finding.status != Status::Single).flat_map(|finding| &finding.evidence);
    let shown: FxHashSet<_> = shown
        .filter_map(|cited| {
            by_id.get(cited.report.as_str()).map(|doc| (doc.index, doc.reading.sentence_of(cited.span)))
        })
        .collect();
    let sentences = docs.iter().flat_map(|doc| doc.reading.sentences.iter().map(move |&span| (doc, span)));
    let passages = sentences
        .filter(|&(doc, span)| !shown.contains(&(doc.index, span)))
        .map(|(doc, span)| Passage::new(doc, span, None));
    let alike = |a: &Passage<'_>, b: &Passage<'_>| {
        let (words, share) = a.likeness(b);
        let same = words >= LEAST_WORDS && share >= LEAST_SHARE && !a.counts_otherwise(b);
        (same && (share >= NEARLY_EQUAL || !a.denies(b))).then_some(share)
    };
    let gatherings = gather(passages.filter(|passage| passage.stems.len() >= LEAST_WORDS).collect(), alike);
    gatherings.iter().filter_map(|passages| finding(passages)).collect()
}

fn finding(passages: &[Passage<'_>]) -> Option<Finding> {
    let first = passages.first().filter(|_| distinct(passages.iter().map(|passage| passage.doc.voice)) > 1)?;
    let sides: Vec<_> = passages.iter().map(|passage| usize::from(first.denies(passage))).collect();
    let reports = counted(distinct(passages.iter().map(|passage| passage.doc.index)), "report");
    let (status, rule, why) = match sides.contains(&1) {
        true => (
            Status::Conflict,
            Rule::StatementNegated,
            "one report denies what another states in nearly the same words".to_owned(),
        ),
        false => (Status::Agree, Rule::SharedWords, format!("{reports} say it in much the same words")),
    };
    let evidence =
        passages.iter().zip(sides).map(|(passage, side)| passage.doc.cite(passage.span, None, side)).collect();
    let topic = Topic::new(first.opening(), FindingKind::Statement, first.doc.scope_of(first.span));
    Some(topic.finding(status, rule, why, evidence))
}
