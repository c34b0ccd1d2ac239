//! A reading made ready for comparing: its words, its time and its voice.

use super::sources::{self, SourceId};
use crate::moment::Moment;
use crate::terms::Words;
use crate::{Evidence, ModelLabels, Reading, Scope, Span, Tag};

/// Evidence in an endless sentence is cut to this many code points.
const LONGEST_EVIDENCE: usize = 440;
const LONGEST_LABEL: usize = 15;

#[derive(Clone)]
pub(crate) struct Doc<'a> {
    pub reading: &'a Reading,
    pub words: &'a Words,
    pub published: Option<Moment>,
    /// Its place among the comparison's reports.
    pub index: usize,
    /// The index of its origin. Copies share one.
    pub origin: usize,
    /// As `origin`, but the stories of one agency share one too.
    pub voice: usize,
    /// Whether an earlier report has the very same text.
    pub is_reprint: bool,
    /// One for each attribution.
    pub sources: Vec<Option<SourceId>>,
}

impl<'a> Doc<'a> {
    pub fn new(index: usize, (origin, voice): (usize, usize), reading: &'a Reading) -> Self {
        let published = reading.report.published.as_deref().and_then(Moment::parse);
        Self {
            reading,
            words: &reading.terms.text,
            published,
            index,
            origin,
            voice,
            is_reprint: false,
            sources: Vec::new(),
        }
    }

    /// A pile of one.
    pub fn alone(reading: &'a Reading) -> [Self; 1] {
        let mut docs = [Self::new(0, (0, 0), reading)];
        Doc::identify_sources(&mut docs);
        docs
    }

    /// Gives each attribution its source, as all the reports name it.
    pub fn identify_sources(docs: &mut [Self]) {
        let found = sources::identify(&docs.iter().map(|doc| doc.reading).collect::<Vec<_>>());
        docs.iter_mut().zip(found).for_each(|(doc, sources)| doc.sources = sources);
    }

    pub fn source(&self, attribution: Option<usize>) -> Option<SourceId> {
        *self.sources.get(attribution?)?
    }

    /// What a second reader said of it.
    pub fn model(&self) -> Option<&'a ModelLabels> {
        self.reading.labels.model.as_deref()
    }

    pub fn id(&self) -> &'a str {
        &self.reading.report.id
    }

    /// What to call the report in a reason.
    pub fn label(&self) -> &'a str {
        self.reading.name()
    }

    /// Who stands behind a figure. An id that is a hash or a long file name would say nothing in a reason.
    pub fn source_name(&self, attribution: Option<usize>) -> &'a str {
        let nameless = self.reading.report.outlet.is_none() && self.label().len() > LONGEST_LABEL;
        self.reading.speaker(attribution).unwrap_or(if nameless { "no source named" } else { self.label() })
    }

    /// Evidence for a span, cut off at the end of the sentence in which it starts.
    pub fn cite(&self, span: Span, attribution: Option<usize>, side: usize) -> Evidence {
        let end = span.end.min(self.reading.sentence_of(span).end).min(span.start + LONGEST_EVIDENCE);
        let speaker = self.reading.speaker(attribution).map(str::to_owned);
        crate::made!(Evidence { report: self.id().to_owned(), span: Span::new(span.start, end), speaker, side })
    }

    /// The chance, by its label, that the sentence of some words is about another event.
    pub fn background_chance(&self, span: Span) -> f32 {
        self.reading.labels.chance(self.reading.sentence_of(span), Tag::Background).get()
    }

    pub fn scope_of(&self, span: Span) -> Scope {
        let background = &self.reading.background;
        let next = background.get(background.partition_point(|sentence| sentence.end <= span.start));
        if next.is_some_and(|sentence| sentence.overlaps(span)) { Scope::Background } else { Scope::Main }
    }
}

/// How many different items there are.
pub(crate) fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_unstable();
    items.dedup();
    items.len()
}

/// The first words of a passage on one line, with a mark if there are more.
pub(crate) fn opening(passage: &str, most: usize) -> String {
    let words: Vec<_> = passage.split_whitespace().collect();
    words[..words.len().min(most)].join(" ") + if words.len() > most { "…" } else { "" }
}

/// "a", "a and b", "a, b and 3 more": each item once, in order.
pub(crate) fn listed<'a>(items: impl IntoIterator<Item = &'a str>, most: usize) -> String {
    let mut seen = rustc_hash::FxHashSet::default();
    let items: Vec<_> = items.into_iter().filter(|item| seen.insert(item.to_lowercase())).collect();
    match items.as_slice() {
        [] => String::new(),
        [only] => (*only).to_owned(),
        _ if items.len() > most => format!("{} and {} more", items[..most].join(", "), items.len() - most),
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    }
}

/// "1 report", "2 reports".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "only a says it", with its copies where it has any.
pub(crate) fn only<'a>(docs: impl IntoIterator<Item = &'a Doc<'a>>, verb: &str) -> String {
    let docs: Vec<_> = docs.into_iter().collect();
    let first = docs.iter().min_by_key(|doc| doc.index).map_or("", |doc| doc.label());
    match distinct(docs.iter().map(|doc| doc.index)) {
        reports if distinct(docs.iter().map(|doc| doc.origin)) > 1 => {
            format!("only one agency {verb}, in {reports} reports")
        }
        0 | 1 => format!("only {first} {verb}"),
        2 => format!("only {first} {verb}, with 1 copy"),
        reports => format!("only {first} {verb}, with {} copies", reports - 1),
    }
}

/// Whether a span is within so many of its report's first sentences.
pub(crate) fn is_within_first(sentences: usize, reading: &Reading, span: Span) -> bool {
    reading.sentences.iter().take(sentences).any(|sentence| sentence.contains(span))
}
