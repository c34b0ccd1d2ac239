//! What a reviewer can put right besides a figure's number. Its serialised form is part of the file's format.

use std::collections::BTreeMap;

use crossread::{Covers, EventKind, Fate, Location, Report};
use serde::{Deserialize, Serialize};

use crate::{Anchor, DecisionId, ReportKey};

/// One correction. `None` for a value says that it is unknown, whatever was read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "of", rename_all = "snake_case")]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Amendment {
    /// The event happened on `first`, a day, a month or a year; or from then until `last`.
    Date { first: Option<String>, last: Option<String> },
    /// The event happened in the place called `name`, which lies at `location`.
    Place { name: Option<String>, location: Option<Location> },
    /// The kind of event.
    Kind { value: Option<EventKind> },
    /// Who claimed it.
    ClaimedBy { value: Option<String> },
    /// Who is blamed for it.
    Blamed { value: Option<String> },
    /// These `fields` of a `report`, in every version of it.
    Report { report: ReportKey, fields: BTreeMap<ReportField, Option<String>> },
    /// The figure `at` these words `covers` that. Another incident's belongs `with` the figure in those words, if any.
    /// The casebook fills in what it was `read` to cover.
    Coverage {
        at: Vec<Anchor>,
        covers: Covers,
        #[serde(default)]
        with: Vec<Anchor>,
        #[serde(default)]
        read: Covers,
    },
    /// The victim `who` is as `is` says.
    Victim { who: Person, is: Particulars },
    /// A victim whom the reader missed.
    AddVictim { is: Particulars },
    /// `who` is no victim of this event.
    RemoveVictim { who: Person },
    /// `other` is the same person as `who`.
    MergeVictims { who: Person, other: Person },
    /// The words `at`, which were read as a conflict on `topic`, fit together.
    NoConflict { topic: String, at: Vec<Anchor> },
    /// The words of the two `sides` rule each other out, on `topic`.
    Dispute { topic: String, sides: [Anchor; 2] },
    /// The figure `at` these words is given by whoever its report calls `speaker`, or else by the report itself.
    Source { at: Vec<Anchor>, speaker: Option<String> },
    /// The `column` of the event's row in a coding `scheme` holds `value`.
    Cell { scheme: String, column: String, value: Option<String> },
}

/// What can be corrected of a report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "as in `crossread::Report`")]
pub enum ReportField {
    Title,
    Outlet,
    Published,
}

impl ReportField {
    /// What a user calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Title => "headline",
            Self::Outlet => "outlet",
            Self::Published => "date of publication",
        }
    }

    pub(crate) fn of(self, report: &mut Report) -> &mut Option<String> {
        match self {
            Self::Title => &mut report.title,
            Self::Outlet => &mut report.outlet,
            Self::Published => &mut report.published,
        }
    }
}

/// Names a victim in a way that outlasts the order of the list, and the reader.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    /// The name as it was read.
    pub name: Option<String>,
    /// Words that are about this person alone.
    pub at: Vec<Anchor>,
    /// The decision that added a victim whom the reader missed.
    pub added: Option<DecisionId>,
}

/// What a recorder files of one victim.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "as in `crossread::Victim`")]
pub struct Particulars {
    pub name: Option<String>,
    pub age: Option<u32>,
    pub fate: Fate,
}
