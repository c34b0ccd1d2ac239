//! A comparison in the order in which an editor wants it: the account, the record, then what needs a decision.

mod record;
mod sections;

use crossread::{Comparison, Review, Status};

pub use self::record::Entry;
pub use self::sections::{Kind, Section};
use crate::account::{self, Sentence};
use crate::table::Table;
use crate::timeline::{self, Series};
use crate::{Cast, Passage, phrasing, safe};

const LONGEST_HEADLINE: usize = 140;
/// How many points stand open under an account.
const OPEN_POINTS: usize = 2;

/// Everything that a view of a comparison shows.
pub struct Digest<'a> {
    pub cast: Cast<'a>,
    pub title: String,
    /// "3 reports, 2 independent voices"
    pub voices: String,
    /// "Event 12 of its casebook: reviewed", and then the reviewers' notes and changes.
    pub review: Vec<String>,
    pub warnings: Vec<String>,
    pub account: Vec<Vec<Sentence<'a>>>,
    pub to_confirm: Vec<Sentence<'a>>,
    pub table: Table<'a>,
    pub points: Vec<Passage<'a>>,
    pub record: Vec<Entry<'a>>,
    /// The labels of the record's entries on which no report says anything.
    pub unknown: Vec<&'static str>,
    pub timeline: Vec<Series<'a>>,
    /// The sections that have items, in order.
    pub sections: Vec<Section<'a>>,
}

impl<'a> Digest<'a> {
    pub fn of(comparison: &'a Comparison) -> Self {
        let cast = Cast::of(comparison);
        let (record, unknown) = record::entries(&cast, comparison);
        Self {
            title: title(comparison),
            voices: voices(comparison),
            review: comparison.review.as_ref().map(|it| review(it, comparison)).unwrap_or_default(),
            warnings: warnings(&cast, comparison),
            sections: sections::of(&cast, comparison, &record),
            account: account::paragraphs(&cast, comparison),
            to_confirm: account::sentences(&cast, &comparison.to_confirm),
            table: Table::of(&cast, comparison),
            points: account::points(&cast, comparison),
            record,
            unknown,
            timeline: timeline::series(&cast, comparison),
            cast,
        }
    }

    /// How many points a brief view shows. Without an account, they take its place.
    pub fn open_points(&self) -> usize {
        if self.account.is_empty() { self.points.len() } else { self.points.len().min(OPEN_POINTS) }
    }
}

/// What happened, else the place; and the day. A headline would lend one report's figures to the whole page.
pub fn title(comparison: &Comparison) -> String {
    let record = &comparison.record;
    let place = record.place.clone().or_else(|| record.location.as_ref().map(|location| location.name.clone()));
    let bare = |phrase: &str| phrasing::capitalised(phrase.trim_start_matches("a ").trim_start_matches("an "));
    let subject = comparison.happening.as_deref().map(bare).or(place);
    let parts: Vec<String> = subject.into_iter().chain(record.date.as_deref().map(phrasing::date)).collect();
    if parts.is_empty() { "Reports compared".to_owned() } else { safe::line(&parts.join(", ")) }
}

/// What happened; failing that a report's headline, else its first sentence. The report behind the toll goes first: an earlier one's is outdated.
pub fn headline(comparison: &Comparison) -> String {
    if let Some(happening) = &comparison.happening {
        return phrasing::shortened(&phrasing::capitalised(happening), LONGEST_HEADLINE);
    }
    let cited = comparison.record.killed.as_ref().and_then(|killed| killed.evidence.first());
    let Some(reading) = cited.and_then(|cited| comparison.report(&cited.report)).or(comparison.reports.first()) else {
        return String::new();
    };
    let title = reading.report.title.as_deref().filter(|title| !title.trim().is_empty());
    let text = title.or(reading.sentences.first().map(|&sentence| reading.words(sentence))).unwrap_or_default();
    phrasing::shortened(text, LONGEST_HEADLINE)
}

/// How many conflicts about the main event stand, minor figures aside.
pub fn conflicts(comparison: &Comparison) -> usize {
    let cast = std::cell::LazyCell::new(|| Cast::new(&comparison.reports));
    let conflicts = comparison.findings.iter().filter(|finding| finding.status == Status::Conflict);
    conflicts.filter(|finding| Kind::of(finding, &cast) == Kind::Conflicts).count()
}

/// Each event with its number: the one that its casebook gave it, else its place in the list.
pub fn numbered(stories: &[Comparison]) -> impl Iterator<Item = (u64, &Comparison)> {
    stories.iter().zip(1..).map(|(story, place)| (story.review.as_ref().map_or(place, |review| review.event), story))
}

fn review(review: &Review, event: &Comparison) -> Vec<String> {
    let status = format!("Event {} of its casebook: {}", review.event, review.status.replace('_', " "));
    let status = review.signed_off_by.iter().fold(status, |status, who| format!("{status} by {who}"));
    let changes = review.changes.iter().map(|change| format!("Changed {}", phrasing::amended(change, event)));
    [status].into_iter().chain(review.notes.iter().cloned()).chain(changes).map(|line| safe::line(&line)).collect()
}

fn voices(comparison: &Comparison) -> String {
    let reports = phrasing::counted(comparison.reports.len(), "report");
    let voices = match comparison.reports.len() {
        1 => reports,
        _ => format!("{reports}, {}", phrasing::counted(comparison.voices(), "independent voice")),
    };
    phrasing::read_by(&comparison.read_by).into_iter().fold(voices, |voices, models| format!("{voices}; {models}"))
}

fn warnings(cast: &Cast, comparison: &Comparison) -> Vec<String> {
    let mut all = comparison.warnings.clone();
    let said = |warning: &str| comparison.warnings.iter().any(|said| said.contains(warning));
    for member in cast.members() {
        let own = member.reading.warnings.iter().filter(|warning| !said(warning));
        all.extend(own.map(|warning| {
            format!("{}: {warning}", member.reading.lettered.as_ref().unwrap_or(&member.reading.report.id))
        }));
    }
    all.iter().map(|warning| safe::line(warning)).collect()
}
