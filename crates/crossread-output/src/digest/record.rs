//! The record, line by line, with how well each line is supported.

use crossread::{Casualty, Comparison, Estimate, Evidence};
use rustc_hash::FxHashSet;

use super::Kind;
use crate::{Cast, Item, phrasing, safe};

/// One line of the record.
pub struct Entry<'a> {
    /// "at least ", or nothing.
    pub qualifier: &'static str,
    pub value: String,
    pub is_count: bool,
    /// Whether its words are one side of a conflict.
    pub is_disputed: bool,
    /// The groups among a count.
    pub groups: Vec<Entry<'a>>,
    pub item: Item<'a>,
}

/// The entries, and the labels of those on which no report says anything.
pub fn entries<'a>(cast: &Cast<'a>, comparison: &'a Comparison) -> (Vec<Entry<'a>>, Vec<&'static str>) {
    let record = &comparison.record;
    let conflicts = comparison.findings.iter().filter(|finding| Kind::of(finding, cast) == Kind::Conflicts);
    let disputed: FxHashSet<_> = conflicts.flat_map(|found| &found.evidence).map(|e| (&e.report, e.span)).collect();
    let count = |label: &str, estimate: &'a Estimate| {
        let mut entry = fact(cast, label, phrasing::number(estimate.best), &estimate.evidence);
        entry.item.note = support(estimate, comparison.reports.len());
        let is_disputed = estimate.evidence.iter().any(|cited| disputed.contains(&(&cited.report, cited.span)));
        Entry { qualifier: phrasing::qualifier(estimate.bound), is_count: true, is_disputed, ..entry }
    };
    let (mut entries, mut unknown) = (Vec::new(), Vec::new());
    for &casualty in Casualty::ALL {
        let groups = record.groups.iter().filter(|group| group.casualty == casualty);
        let groups: Vec<_> = groups.map(|group| count(group.group.name(), &group.estimate)).collect();
        let label = phrasing::casualty(casualty);
        match record.get(casualty) {
            Some(estimate) => {
                let mut entry = Entry { groups, ..count(label, estimate) };
                // A dispute is marked as one already.
                let advice = estimate
                    .look_at
                    .as_ref()
                    .filter(|_| !entry.is_disputed || estimate.readers_differ)
                    .map(|what| format!("check: {what}"));
                let notes = [
                    Some(entry.item.note).filter(|note| !note.is_empty()),
                    advice,
                    estimate.sure.then(|| "sure".to_owned()),
                ];
                entry.item.note = notes.into_iter().flatten().collect::<Vec<_>>().join("; ");
                entries.push(entry);
            }
            None if !groups.is_empty() => entries.push(Entry { groups, ..fact(cast, label, "no total".into(), &[]) }),
            None if casualty != Casualty::AttackersKilled => unknown.push(label),
            None => {}
        }
    }
    let facts = [
        ("Date", phrasing::days(record.date.as_deref(), record.date_end.as_deref()), &record.date_evidence),
        ("Place", phrasing::place_of(record), &record.place_evidence),
        (CLAIMED_BY, record.claimed_by.clone(), &record.claimed_by_evidence),
    ];
    for (label, value, evidence) in facts {
        match value {
            Some(value) => entries.push(fact(cast, label, value, evidence)),
            // Most events are claimed by nobody, and saying so would suggest an attack.
            None if label != CLAIMED_BY => unknown.push(label),
            None => {}
        }
    }
    entries.extend(phrasing::kind(record).map(|kind| fact(cast, KIND, kind, &record.kind_evidence)));
    for found in record.actors.iter().take(MOST_ACTORS) {
        let Some(label) = phrasing::role(&found.actor) else { continue };
        let mut entry = fact(cast, label, found.actor.name.clone(), &found.evidence);
        entry.item.note.extend(found.readers_differ.then_some(phrasing::ONE_READER));
        entries.push(entry);
    }
    let changes = comparison.review.iter().flat_map(|review| &review.changes);
    for change in changes.filter(|change| change.about == crossread::Changed::Record) {
        if let Some(entry) = entries.iter_mut().find(|entry| entry.item.label.eq_ignore_ascii_case(&change.field)) {
            let by = if entry.is_count { entry.item.note.as_str() } else { "set by a reviewer" };
            entry.item.note = change.read.iter().fold(by.to_owned(), |by, read| format!("{by}; read as {read}"));
        }
    }
    (entries, unknown)
}

const CLAIMED_BY: &str = "Claimed by";
const KIND: &str = "Kind";
/// Any others are in the findings.
const MOST_ACTORS: usize = 4;

impl Entry<'_> {
    /// Whether it is the date, the place or the kind, whose sentences add little to the value.
    pub fn is_setting(&self) -> bool {
        !self.is_count && self.groups.is_empty() && ["Date", "Place", KIND].contains(&&*self.item.label)
    }
}

fn fact<'a>(cast: &Cast<'a>, label: &str, value: String, evidence: &'a [Evidence]) -> Entry<'a> {
    let item = Item { label: label.to_owned(), passages: cast.passages(evidence), ..Item::default() };
    Entry { qualifier: "", value: safe::line(&value), is_count: false, is_disputed: false, groups: Vec::new(), item }
}

/// "3 of 4 reports, 2 sources; counts run from 31 to 58"
fn support(estimate: &Estimate, reports: usize) -> String {
    let mut parts = Vec::new();
    parts.extend(estimate.chosen.then(|| "chosen by a reviewer".to_owned()));
    let share = format!("{} of {}", phrasing::number(estimate.reports as u64), phrasing::counted(reports, "report"));
    match estimate.reports {
        _ if reports == 1 => {}
        0 | 1 => parts.push(share),
        _ => parts.push(format!("{share}, {}", phrasing::counted(estimate.sources, "source"))),
    }
    if estimate.low != estimate.high {
        let (low, high) = (phrasing::number(estimate.low), phrasing::number(estimate.high));
        let basis = estimate.basis.filter(|_| !estimate.chosen);
        let rule = basis.map(|basis| format!(", and this is {}", basis.describe())).unwrap_or_default();
        parts.push(format!("counts run from {low} to {high}{rule}"));
    }
    parts.join("; ")
}
