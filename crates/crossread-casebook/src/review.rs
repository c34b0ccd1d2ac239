//! How far an event has come: reviewed, signed off or sent back by a second reviewer, or dismissed.

use crate::summary::{conflicts, toll};
use crate::{Action, Case, Decision, Doubt, EventId, Seen, Status, decision, wording};

/// The event as a reviewer now sees it.
pub(crate) fn seen(case: &Case) -> Seen {
    let mut versions: Vec<_> = case.reports.iter().map(|report| report.version).collect();
    versions.sort_unstable();
    Seen {
        toll: toll(&case.comparison),
        conflicts: conflicts(&case.comparison).count(),
        versions,
        doubts: case.doubts.iter().map(|doubt| doubt.decision).collect(),
    }
}

/// The event's own dismissal. That of one which was merged into it does not count.
pub(crate) fn dismissal(event: EventId, log: &[Decision]) -> Option<&Decision> {
    log.iter().rfind(|decision| decision.stands() && decision.action == Action::Dismiss && decision.event == event)
}

/// Sets the status, and doubts the last review if the record has moved since.
pub(crate) fn settle(case: &mut Case) {
    let now = seen(case);
    let first = first_status(case, &now);
    let rules = |it: &&Decision| matches!(it.action, Action::SignOff { .. } | Action::SendBack | Action::Review { .. });
    let last = decision::standing(&case.log).into_iter().filter(|it| it.event == case.id).rfind(rules);
    let (status, ruling) = match (dismissal(case.id, &case.log), last.map(|last| (last, &last.action))) {
        (Some(dismissal), _) => (Status::Dismissed, Some(dismissal)),
        (_, Some((last, Action::SendBack))) => (first.min(Status::SentBack), Some(last)),
        (_, Some((last, Action::SignOff { seen })))
            if first == Status::Reviewed && *seen == now && case.changes_after(last).next().is_none() =>
        {
            (Status::SignedOff, Some(last))
        }
        _ => (first, None),
    };
    (case.status, case.ruling) = (status, ruling.cloned());
}

/// The status by the first review alone.
fn first_status(case: &mut Case, now: &Seen) -> Status {
    let readers_differ = !case.comparison.readers_differ.is_empty();
    let Some(Decision { id, action: Action::Review { seen: then }, .. }) = case.last_review().cloned() else {
        let unreviewed = if now.conflicts > 0 { Status::Conflict } else { Status::New };
        return if now.doubts.is_empty() && !readers_differ { unreviewed } else { Status::Doubt };
    };
    let has_new_reports = now.versions.iter().any(|version| then.versions.binary_search(version).is_err());
    let moved = wording::moves(&then.toll, &now.toll);
    if !moved.is_empty() {
        case.doubts.push(Doubt { decision: id, why: format!("Since the review: {}.", moved.join("; ")) });
        Status::Doubt
    } else if now.doubts.iter().any(|doubt| !then.doubts.contains(doubt)) || (has_new_reports && readers_differ) {
        Status::Doubt
    } else if now.conflicts > then.conflicts {
        Status::Conflict
    } else if has_new_reports {
        Status::New
    } else {
        Status::Reviewed
    }
}

impl Case {
    fn last_review(&self) -> Option<&Decision> {
        decision::standing(&self.log).into_iter().rfind(|decision| matches!(decision.action, Action::Review { .. }))
    }

    /// The later entries of the log that made or took back a change.
    fn changes_after(&self, earlier: &Decision) -> impl Iterator<Item = &Decision> {
        let is_change = |entry: &&Decision| {
            let action = match entry.action {
                Action::Undo { decision } | Action::Redo { decision } => {
                    self.log.iter().find(|it| it.id == decision).map_or(&entry.action, |it| &it.action)
                }
                _ => &entry.action,
            };
            use Action::{Dismiss, Note, Review, SendBack, SignOff};
            !matches!(action, Note { .. } | Review { .. } | SignOff { .. } | SendBack | Dismiss)
        };
        let after = earlier.id;
        self.log.iter().filter(move |entry| entry.id > after).filter(is_change)
    }

    /// Whether anything was decided after the event was last marked as reviewed.
    pub fn is_changed_since_review(&self) -> bool {
        self.last_review().is_some_and(|review| self.changes_after(review).next().is_some())
    }

    /// Whether someone is the first reviewer: they marked it as reviewed, or have changed it since.
    pub fn is_first_reviewer(&self, who: &str) -> bool {
        self.last_review().is_some_and(|review| {
            self.changes_after(review).chain([review]).any(|decision| is_same_name(&decision.who, who))
        })
    }
}

pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    a.to_lowercase().split_whitespace().eq(b.to_lowercase().split_whitespace())
}
