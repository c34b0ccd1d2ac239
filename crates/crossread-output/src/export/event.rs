//! One event with its number, and the reports and words behind its evidence.

use crossread::{ActorRole, Comparison, Evidence, Reading, Record, Span};
use rustc_hash::FxHashMap;

use crate::export::Cell;
use crate::export::sheet::{cells, clipped};

/// How many characters of its sentence are kept on each side of some words, and of the words themselves.
const CONTEXT: usize = 400;
const WORDS: usize = 4000;
/// How many characters of a name or an address are repeated in each row.
const FIELD: usize = 2000;

/// The columns that say where a row's words stand, as [`Event::citation`] fills them.
pub const CITATION: [&str; 8] = ["speaker", "words", "sentence", "report", "outlet", "published", "copy_of", "url"];

pub struct Event<'a> {
    pub number: u64,
    pub comparison: &'a Comparison,
    /// For each id, the report's index and that of the first report with the same text.
    places: FxHashMap<&'a str, (usize, usize)>,
}

impl<'a> Event<'a> {
    pub fn new(comparison: &'a Comparison, number: u64) -> Self {
        let ids = comparison.reports.iter().map(|reading| reading.report.id.as_str());
        let mut places: FxHashMap<_, _> = ids.enumerate().map(|(index, id)| (id, (index, index))).collect();
        for origin in &comparison.origins {
            let first = origin.iter().filter_map(|id| Some(places.get(id.as_str())?.0)).min().unwrap_or(0);
            for id in origin {
                places.entry(id).and_modify(|place| place.1 = first);
            }
        }
        Self { number, comparison, places }
    }

    pub fn reading(&self, id: &str) -> Option<&'a Reading> {
        self.comparison.reports.get(self.places.get(id)?.0)
    }

    /// The first report with the same text as this one: itself, unless it is a copy.
    pub fn original(&self, id: &str) -> Option<&'a Reading> {
        self.comparison.reports.get(self.places.get(id)?.1)
    }

    /// The reports that are no copies.
    pub fn voices(&self) -> impl Iterator<Item = &'a Reading> {
        self.comparison.reports.iter().filter(|reading| self.copy_of(reading).is_none())
    }

    fn copy_of(&self, reading: &Reading) -> Option<&'a str> {
        self.original(&reading.report.id).map(|first| first.report.id.as_str()).filter(|id| *id != reading.report.id)
    }

    /// The cells under [`CITATION`].
    pub fn citation(&self, reading: &Reading, span: Span, speaker: Option<&str>) -> [Cell; 8] {
        let report = &reading.report;
        let field = |value: Option<&str>| value.map(|value| clipped(value, FIELD));
        cells![
            field(speaker),
            clipped(reading.words(span), WORDS),
            sentence(reading, span),
            field(Some(&report.id)),
            field(report.outlet.as_deref()),
            field(report.published.as_deref()),
            field(self.copy_of(reading)),
            field(report.url.as_deref()),
        ]
    }

    /// The cells under [`CITATION`], for a piece of evidence.
    pub fn cite(&self, evidence: &Evidence) -> [Cell; 8] {
        let cite = |reading| self.citation(reading, evidence.span, evidence.speaker.as_deref());
        self.reading(&evidence.report).map(cite).unwrap_or_default()
    }

    /// Each sentence, after who says it.
    pub fn sentences<'e>(&self, evidence: impl IntoIterator<Item = &'e Evidence>) -> Cell {
        Cell::list(evidence.into_iter().filter_map(|evidence| self.said(evidence)))
    }

    fn said(&self, evidence: &Evidence) -> Option<String> {
        let reading = self.reading(&evidence.report)?;
        Some(format!("{}: {}", source(reading, evidence.speaker.as_deref()), sentence(reading, evidence.span)))
    }

    /// A sentence each for the kind, the weapon, the target and a suicide.
    pub fn kind_words(&self) -> Cell {
        let record = &self.comparison.record;
        let all = [&record.kind_evidence, &record.weapon_evidence, &record.target_evidence, &record.suicide_evidence];
        self.sentences(all.into_iter().filter_map(|evidence| evidence.first()))
    }

    /// Each actor with its role, and the first words that give it.
    pub fn actor_words(&self) -> Cell {
        Cell::list(self.comparison.record.actors.iter().filter_map(|found| {
            let role = match found.actor.role {
                ActorRole::Claimed => "claimed it",
                ActorRole::Denied => "denied it",
                ActorRole::Blamed if found.actor.suspected => "is suspected",
                ActorRole::Blamed => "is blamed",
                _ => "was a side",
            };
            Some(format!("{} {role} [{}]", found.actor.name, self.said(found.evidence.first()?)?))
        }))
    }

    /// Who says it, in which words, and at which addresses: one cell each for all the evidence.
    pub fn summary(&self, evidence: &[Evidence]) -> [Cell; 3] {
        let found = || evidence.iter().filter_map(|evidence| Some((self.reading(&evidence.report)?, evidence)));
        [
            Cell::list(found().map(|(reading, evidence)| source(reading, evidence.speaker.as_deref()))),
            Cell::list(found().map(|(reading, evidence)| {
                clipped(
                    evidence.in_title.map_or(reading.words(evidence.span), |span| reading.title_around(span)[1]),
                    CONTEXT,
                )
            })),
            Cell::list(found().filter_map(|(reading, _)| reading.report.url.as_deref())),
        ]
    }
}

/// "40 km north of Ely"
pub fn place_in_full(record: &Record) -> Option<String> {
    let place = record.place.as_deref()?;
    Some(record.vicinity.as_ref().map_or(place.to_owned(), |vicinity| format!("{} {place}", vicinity.words)))
}

/// The outlet, else the report's id.
pub fn outlet(reading: &Reading) -> &str {
    reading.report.outlet.as_deref().filter(|outlet| !outlet.trim().is_empty()).unwrap_or(&reading.report.id)
}

/// "the fire service (Harbour Post)"
pub fn source(reading: &Reading, speaker: Option<&str>) -> String {
    let outlet = clipped(outlet(reading), CONTEXT);
    speaker.map(|speaker| format!("{speaker} ({outlet})")).unwrap_or(outlet)
}

/// The sentence around some words, cut short where it seems endless.
pub fn sentence(reading: &Reading, span: Span) -> String {
    let whole = reading.sentence_of(span);
    let start = whole.start.max(span.start.saturating_sub(CONTEXT));
    let last = whole.end.max(span.end);
    let end = last.min(span.end.min(span.start.saturating_add(WORDS)).saturating_add(CONTEXT));
    let ellipsis = |is_cut| if is_cut { "…" } else { "" };
    [ellipsis(start > whole.start), reading.words(Span::new(start, end)), ellipsis(end < last)].concat()
}
