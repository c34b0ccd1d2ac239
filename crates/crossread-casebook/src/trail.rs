//! What applying the decisions leaves beside the comparison: its marks of change, and its doubts.

use std::collections::BTreeMap;

use crossread::{Amended, Changed};

use crate::{Action, Decision, DecisionId, hash};

/// Why a standing decision needs a second look.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Doubt {
    /// The decision.
    pub decision: DecisionId,
    /// What changed, in plain words.
    pub why: String,
}

impl std::fmt::Display for Doubt {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Decision {} is in doubt. {}", self.decision, self.why)
    }
}

#[derive(Default)]
pub(crate) struct Trail {
    pub doubts: Vec<Doubt>,
    pub changes: Vec<Amended>,
    pub as_read: BTreeMap<String, String>,
    /// The changes, by index, whose `read` may be a name or an accusation, and is not for publication.
    pub private: Vec<usize>,
    /// Every spelling of each name that was taken off the victims, with what stands in its place.
    pub names_taken_out: Vec<(String, Option<String>)>,
    /// Whether the date, the place, the kind or an actor was changed.
    pub is_reworded: bool,
}

/// What was changed: the sort of thing, which one of them, and what of it.
pub(crate) type Target<'a> = (Changed, Option<&'a str>, &'a str);

impl Trail {
    pub fn doubt(&mut self, decision: &Decision, why: String) {
        self.doubts.push(Doubt { decision: decision.id, why });
    }

    /// Marks a change, unless the reviewer agrees with the reader.
    pub fn change(&mut self, decision: &Decision, target: Target<'_>, read: Option<String>, now: Option<String>) {
        let (about, subject, field) = target;
        if read == now && about != Changed::Cell {
            return;
        }
        let mut change = Amended::default();
        (change.about, change.subject, change.field) = (about, subject.map(String::from), field.into());
        (change.read, change.now, change.at) = (read, now, decision.at.clone());
        (change.by, change.why) = (Some(decision.who.clone()), decision.why.clone().filter(|why| !why.is_empty()));
        self.changes.push(change);
    }

    /// As [`Self::change`], where what was read is not for publication.
    pub fn private_change(
        &mut self,
        decision: &Decision,
        target: Target<'_>,
        read: Option<String>,
        now: Option<String>,
    ) {
        self.private.extend((read != now).then_some(self.changes.len()));
        self.change(decision, target, read, now);
    }

    /// Notes what is read under a name, for the amendment that may be made of it.
    pub fn read(&mut self, name: String, value: Option<&str>) {
        self.as_read.insert(name, fingerprint(value));
    }

    /// Doubts an amendment if what is read now is neither what was read then nor what was decided.
    pub fn watch(&mut self, decision: &Decision, read: Option<&str>, decided: Option<&str>) {
        if let (Action::Amend { was, .. }, Some(now)) = (&decision.action, read)
            && read != decided
            && *was != fingerprint(read)
        {
            self.doubt(decision, format!("The reports are now read as giving {now}. The decision still holds."));
        }
    }

    /// Of the decisions on each thing, the latest. One that only a merge has overruled is doubted.
    pub fn latest<'a, K: Ord, V: PartialEq>(
        &mut self,
        standing: &[&'a Decision],
        decides: impl Fn(&'a Action) -> Option<(K, V)>,
    ) -> BTreeMap<K, (&'a Decision, V)> {
        let merges = standing.iter().filter(|decision| matches!(decision.action, Action::Merge { .. }));
        let last_merge = merges.map(|merge| merge.since()).max();
        let mut by_event: BTreeMap<K, Vec<(&Decision, V)>> = BTreeMap::new();
        for (decision, (key, value)) in standing.iter().filter_map(|&it| Some((it, decides(&it.action)?))) {
            let rivals = by_event.entry(key).or_default();
            rivals.retain(|(earlier, _)| earlier.event != decision.event);
            rivals.push((decision, value));
        }
        let winner = |(key, mut rivals): (K, Vec<(&'a Decision, V)>)| {
            let (latest, value) = rivals.pop()?;
            for (overruled, _) in rivals.iter().filter(|it| it.1 != value && Some(latest.since()) < last_merge) {
                self.doubt(overruled, format!("Since the merge, decision {} holds in its place.", latest.id));
            }
            Some((key, (latest, value)))
        };
        by_event.into_iter().filter_map(winner).collect()
    }
}

/// The log keeps this in place of what was read, which may be the words of a report that is later removed.
fn fingerprint(value: Option<&str>) -> String {
    value.map_or_else(String::new, |value| hash::sha256(value.as_bytes())[..8].into())
}
