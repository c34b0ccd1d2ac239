//! What adding reports changed, and how to say it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::{EventId, Status, Summary, wording};

/// What adding reports changed.
#[derive(Debug, Clone, Default)]
pub struct Added {
    /// How many reports are new.
    pub reports: usize,
    /// How many are new versions of a page that was there.
    pub versions: usize,
    /// How many were there already.
    pub unchanged: usize,
    /// How many were left out, since they had been removed for good.
    pub removed: usize,
    /// The events that are new or have changed, by number.
    pub events: BTreeMap<EventId, EventChange>,
}

/// One event before and after.
#[derive(Debug, Clone)]
pub struct EventChange {
    /// The event as it was; `None` if it is new.
    pub before: Option<Summary>,
    /// The event as it is.
    pub after: Summary,
    /// How many of its reports have a new version.
    pub versions: usize,
}

impl Added {
    /// "3 reports added, 1 already there".
    pub fn headline(&self) -> String {
        let mut parts = vec![format!("{} added", wording::counted(self.reports, "report"))];
        if self.versions > 0 {
            parts.push(format!("{} kept", wording::counted(self.versions, "new version")));
        }
        if self.unchanged > 0 {
            parts.push(format!("{} already there", self.unchanged));
        }
        if self.removed > 0 {
            parts.push(format!("{} left out as removed for good", self.removed));
        }
        parts.join(", ")
    }

    /// The events with a new doubt or conflict, then those whose toll moved, then the rest by size.
    pub fn most_notable_first(&self) -> Vec<&EventChange> {
        let mut changes: Vec<_> = self.events.values().collect();
        changes.sort_by_key(|change| {
            let moved = change.before.as_ref().is_some_and(|before| before.toll != change.after.toll);
            let in_scope = change.after.status != Status::Dismissed;
            Reverse((
                in_scope,
                change.has_new_doubts(),
                change.new_conflicts().next().is_some(),
                moved,
                change.after.reports,
            ))
        });
        changes
    }

    /// Counts in what a later write changed.
    pub fn absorb(&mut self, later: Self) {
        self.reports += later.reports;
        self.versions += later.versions;
        self.unchanged += later.unchanged;
        self.removed += later.removed;
        for (event, change) in later.events {
            match self.events.entry(event) {
                Entry::Vacant(slot) => {
                    slot.insert(change);
                }
                Entry::Occupied(mut slot) => {
                    slot.get_mut().versions += change.versions;
                    slot.get_mut().after = change.after;
                }
            }
        }
    }
}

impl EventChange {
    /// What changed, phrase by phrase: "2 new reports", "killed 12 → 19".
    pub fn phrases(&self) -> Vec<String> {
        let Self { before, after, versions } = self;
        let mut phrases = Vec::new();
        match before {
            None => {
                phrases.push(wording::counted(after.reports, "report"));
                let toll = after.toll.iter();
                phrases.extend(
                    toll.map(|(&c, spread)| format!("{} {}", wording::entry(c), wording::spread(Some(spread)))),
                );
            }
            Some(before) => {
                let counts = [(after.reports.saturating_sub(before.reports), "new report"), (*versions, "new version")];
                phrases.extend(counts.into_iter().filter(|(n, _)| *n > 0).map(|(n, noun)| wording::counted(n, noun)));
                phrases.extend(wording::moves(&before.toll, &after.toll));
            }
        }
        phrases.extend(self.new_conflicts().map(|topic| format!("new conflict on {topic}")));
        if self.has_new_doubts() {
            phrases.push(format!("{} in doubt", wording::counted(after.doubts, "decision")));
        }
        if after.status == Status::Dismissed {
            phrases.push("it stays dismissed".into());
        }
        phrases
    }

    fn has_new_doubts(&self) -> bool {
        self.after.doubts > self.before.as_ref().map_or(0, |before| before.doubts)
    }

    /// The topics on which the reports conflict now, and did not before.
    pub fn new_conflicts(&self) -> impl Iterator<Item = &String> {
        self.after
            .conflicts
            .iter()
            .filter(|topic| self.before.as_ref().is_none_or(|was| !was.conflicts.contains(topic)))
    }
}
