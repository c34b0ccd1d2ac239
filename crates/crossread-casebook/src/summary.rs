//! One line about an event: what the list shows, and what `add` compares before and after.

use std::collections::BTreeMap;

use crossread::{Bound, Casualty, Comparison, Finding, Scope};
use serde::{Deserialize, Serialize};

use crate::fold;
use crate::{Case, EventId, query};

/// How many characters of a first sentence stand in for a missing headline.
const TITLE_LENGTH: usize = 140;

/// How much attention an event needs, the most first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Later evidence puts a decision in doubt, or the two readers differ and nobody has reviewed that.
    Doubt,
    /// A second reviewer returned it with a note.
    SentBack,
    /// Its reports conflict, and nobody has reviewed that.
    Conflict,
    /// It has reports that nobody has reviewed.
    New,
    /// It was reviewed as it now stands.
    Reviewed,
    /// A second reviewer agrees with it as it now stands.
    SignedOff,
    /// It is out of scope.
    Dismissed,
}

impl Status {
    /// Every status, in order.
    pub const ALL: [Self; 7] =
        [Self::Doubt, Self::SentBack, Self::Conflict, Self::New, Self::Reviewed, Self::SignedOff, Self::Dismissed];

    /// Whether it is waiting for its first reviewer.
    pub fn needs_attention(self) -> bool {
        self < Self::Reviewed
    }

    /// Its name in JSON, exports and addresses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Doubt => "doubt",
            Self::Conflict => "conflict",
            Self::New => "new",
            Self::Reviewed => "reviewed",
            Self::SentBack => "sent_back",
            Self::SignedOff => "signed_off",
            Self::Dismissed => "dismissed",
        }
    }
}

/// The three numbers of one entry of a record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "as in `crossread::Estimate`")]
pub struct Spread {
    pub low: u64,
    pub best: u64,
    pub high: u64,
}

/// An event in brief.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The event's number.
    pub event: EventId,
    /// The revision that this describes.
    pub revision: i64,
    /// Whether it can be accepted unread.
    pub sure: bool,
    /// How much attention it needs.
    pub status: Status,
    /// The first headline, or else the first sentence.
    pub title: String,
    /// The day, where the reports give it.
    pub date: Option<String>,
    /// The day of the first report.
    pub first_reported: Option<String>,
    /// The place, as the reports name it.
    pub place: Option<String>,
    /// The place's division and country.
    pub region: Option<String>,
    /// The entries of the toll that some report gives.
    pub toll: BTreeMap<Casualty, Spread>,
    /// How the reports qualify each entry's `best`.
    pub bounds: BTreeMap<Casualty, Bound>,
    /// The number of reports.
    pub reports: usize,
    /// The number of independent voices.
    pub voices: usize,
    /// The topics on which the reports conflict.
    pub conflicts: Vec<String>,
    /// The number of decisions in doubt.
    pub doubts: usize,
}

impl Case {
    /// Whether nobody has reviewed it, nothing in it conflicts, and every entry of its toll is sure.
    pub fn is_sure(&self) -> bool {
        let mut entries = Casualty::ALL.iter().filter_map(|&entry| self.comparison.record.get(entry)).peekable();
        self.status == Status::New && entries.peek().is_some() && entries.all(|entry| entry.sure)
    }

    /// The event in brief.
    pub fn summary(&self) -> Summary {
        let Comparison { reports, record, origins, .. } = &self.comparison;
        let headline =
            reports.iter().find_map(|reading| reading.report.title.as_deref().filter(|t| !t.trim().is_empty()));
        let opening = || reports.iter().find_map(|reading| Some(reading.words(*reading.sentences.first()?)));
        let first_published = reports.iter().filter_map(|reading| reading.report.published.as_deref()).min();
        let region = record.location.as_ref().map(|location| {
            let names = [Some(&location.name), location.division.as_ref(), Some(&location.country)];
            let mut names: Vec<_> =
                names.into_iter().flatten().filter(|&name| Some(name) != record.place.as_ref()).collect();
            names.dedup();
            names.into_iter().map(String::as_str).collect::<Vec<_>>().join(", ")
        });
        Summary {
            event: self.id,
            revision: self.revision,
            sure: self.is_sure(),
            status: self.status,
            title: shorten(headline.or_else(opening).unwrap_or("Untitled")),
            date: record.date.clone(),
            first_reported: first_published.map(|time| time.chars().take("2021-03-04".len()).collect()),
            place: record.place.clone(),
            region: region.filter(|region| !region.is_empty()),
            toll: toll(&self.comparison),
            bounds: Casualty::ALL.iter().filter_map(|&entry| Some((entry, record.get(entry)?.bound))).collect(),
            reports: reports.len(),
            voices: origins.len(),
            conflicts: conflicts(&self.comparison).map(|finding| finding.topic.clone()).collect(),
            doubts: self.doubts.len(),
        }
    }
}

pub(crate) fn toll(comparison: &Comparison) -> BTreeMap<Casualty, Spread> {
    let entries = Casualty::ALL.iter().filter_map(|&casualty| Some((casualty, comparison.record.get(casualty)?)));
    entries.map(|(casualty, e)| (casualty, Spread { low: e.low, best: e.best, high: e.high })).collect()
}

/// The conflicts about the event itself.
pub(crate) fn conflicts(comparison: &Comparison) -> impl Iterator<Item = &Finding> {
    comparison.findings.iter().filter(|f| f.status == crossread::Status::Conflict && f.scope == Scope::Main)
}

fn shorten(text: &str) -> String {
    let mut short = String::new();
    for word in text.split_whitespace() {
        let room = TITLE_LENGTH.saturating_sub(short.chars().count());
        if word.chars().count() >= room {
            if short.is_empty() {
                short.extend(word.chars().take(room));
            }
            short.push('…');
            break;
        }
        short.extend([if short.is_empty() { "" } else { " " }, word]);
    }
    short
}

/// An event's summary, as the cache has it.
pub(crate) fn stored(db: &rusqlite::Connection, event: EventId) -> crate::Result<Option<Summary>> {
    let json: Option<String> = query::first(db, "SELECT summary FROM cache_events WHERE event = ?1", [event])?;
    Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
}

/// The form in which places are stored and looked for: each word in lower case, between spaces.
pub(crate) fn fold_place(place: &str) -> String {
    fold::words(place).fold(" ".to_owned(), |folded, word| folded + &word + " ")
}
