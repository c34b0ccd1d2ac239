//! What a reviewer can decide. The serialised form of [`Action`] is part of the file's format.

use std::collections::BTreeMap;

use crossread::Casualty;
use serde::{Deserialize, Serialize};

use crate::{Amendment, Anchor, Claim, DecisionId, EventId, ReportKey, Spread, VersionKey};

/// One entry of the log.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Decision {
    /// Its number. A later decision has a greater one.
    pub id: DecisionId,
    /// The event in which it was made.
    pub event: EventId,
    /// When, in UTC.
    pub at: String,
    /// Who made it.
    pub who: String,
    /// The reason, or a note's text; `None` once it is erased.
    pub why: Option<String>,
    /// What was decided.
    pub action: Action,
    /// The later decision that undid it.
    pub undone_by: Option<DecisionId>,
    /// The later decision that put it back in force, if it has not been undone again.
    pub redone_by: Option<DecisionId>,
}

impl Decision {
    /// Whether it is in force and can be undone.
    pub fn stands(&self) -> bool {
        self.undone_by.is_none() && self.action.can_stand()
    }

    /// Whether it was undone and can be put back in force.
    pub fn can_be_redone(&self) -> bool {
        self.undone_by.is_some() && self.action.can_stand()
    }

    /// The entry of the log by which it last came into force.
    pub(crate) fn since(&self) -> DecisionId {
        self.redone_by.unwrap_or(self.id)
    }
}

/// The decisions in force, in the order in which they came into it.
pub(crate) fn standing(log: &[Decision]) -> Vec<&Decision> {
    let mut standing: Vec<_> = log.iter().filter(|decision| decision.stands()).collect();
    standing.sort_by_key(|decision| decision.since());
    standing
}

/// Who decides, and why.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Signature {
    /// The reviewer's name. It may not be empty.
    pub who: String,
    /// The reason, or a note's text.
    #[serde(default)]
    pub why: String,
    /// Whether they have said yes to the question of an [`Error::Unconfirmed`](crate::Error::Unconfirmed).
    #[serde(default)]
    pub confirmed: bool,
}

/// What is decided. The casebook fills in the fields that have a default.
///
/// A decision on a figure has several anchors when copies of a text share its sentence.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Action {
    /// The reader is right that the words say `claim`.
    Accept { at: Vec<Anchor>, claim: Claim },
    /// The reader took the words for `was`, but they count no casualties.
    Reject { at: Vec<Anchor>, was: Claim },
    /// The reader took the words for `was`, but they say `claim`.
    Correct { at: Vec<Anchor>, was: Claim, claim: Claim },
    /// The reader missed that the words say `claim`.
    Add { at: Vec<Anchor>, claim: Claim },
    /// `value` is the record's `best`, chosen when the reports gave the counts in `among`.
    Best {
        casualty: Casualty,
        value: u64,
        #[serde(default)]
        among: Vec<u64>,
    },
    /// The event `from`, with its `reports`, is part of this one. `newest` is the last report that had been added.
    Merge {
        from: EventId,
        #[serde(default)]
        newest: ReportKey,
        #[serde(default)]
        reports: Vec<ReportKey>,
    },
    /// The `reports` are about another event, numbered `to`.
    Split {
        reports: Vec<ReportKey>,
        #[serde(default)]
        to: EventId,
    },
    /// The `reports` are copies of one text.
    Copies { reports: Vec<ReportKey> },
    /// A note on the event, or on one `report`. Its text is the decision's reason.
    Note { report: Option<ReportKey> },
    /// The event has been read through as it was `seen`.
    Review {
        #[serde(default)]
        seen: Seen,
    },
    /// A second reviewer agrees with the event as it was `seen`.
    SignOff {
        #[serde(default)]
        seen: Seen,
    },
    /// A second reviewer returns the event to the first. The decision's reason says what is wrong.
    SendBack,
    /// The event is out of scope.
    Dismiss,
    /// Something other than a figure's number is put right. `was` is a hash of what had been read there.
    Amend {
        to: Amendment,
        #[serde(default)]
        was: String,
    },
    /// The earlier `decision` no longer holds.
    Undo { decision: DecisionId },
    /// The undone `decision` holds again.
    Redo { decision: DecisionId },
    /// A report was removed for good.
    Remove,
    /// The text of an earlier `decision` was erased for good.
    EraseNote { decision: DecisionId },
    /// An amendment whose words were erased along with a report.
    Erased,
}

/// What an event looked like when it was marked as reviewed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seen {
    /// The record's toll.
    pub toll: BTreeMap<Casualty, Spread>,
    /// The number of conflicts.
    pub conflicts: usize,
    /// The current version of each report, in order.
    pub versions: Vec<VersionKey>,
    /// The decisions that were in doubt, and that the reviewer let stand.
    pub doubts: Vec<DecisionId>,
}

impl Action {
    fn can_stand(&self) -> bool {
        !matches!(self, Self::Undo { .. } | Self::Redo { .. } | Self::Remove | Self::EraseNote { .. } | Self::Erased)
    }

    /// What it puts right, if it is an amendment.
    pub fn amendment(&self) -> Option<&Amendment> {
        if let Self::Amend { to, .. } = self { Some(to) } else { None }
    }

    /// All the words that it is anchored to.
    pub fn anchors(&self) -> impl Iterator<Item = Anchor> {
        let lists: [&[Anchor]; 2] = match self.amendment() {
            Some(Amendment::Victim { who, .. } | Amendment::RemoveVictim { who }) => [&who.at, &[]],
            Some(Amendment::MergeVictims { who, other }) => [&who.at, &other.at],
            Some(Amendment::Coverage { at, with, .. }) => [at, with],
            Some(Amendment::NoConflict { at, .. } | Amendment::Source { at, .. }) => [at, &[]],
            Some(Amendment::Dispute { sides, .. }) => [sides, &[]],
            _ => [self.on_figure().map_or(&[], |(at, ..)| at), &[]],
        };
        lists.into_iter().flatten().copied()
    }

    /// For a decision on a figure: its words, what the reader had, and what the reviewer says.
    pub fn on_figure(&self) -> Option<(&[Anchor], Option<Claim>, Option<Claim>)> {
        match self {
            Self::Accept { at, claim } => Some((at, Some(*claim), Some(*claim))),
            Self::Reject { at, was } => Some((at, Some(*was), None)),
            Self::Correct { at, was, claim } => Some((at, Some(*was), Some(*claim))),
            Self::Add { at, claim } => Some((at, None, Some(*claim))),
            _ => None,
        }
    }
}
