//! A reading made ready for comparing: its words, its time and its voice.

use super::source::Source;
use crate::moment::Moment;
use crate::words::{Cues, Word, Words};
use crate::{Bound, Evidence, Figure, Name, Reading, Scope, Span};

/// Evidence in an endless sentence is cut to this many code points.
const LONGEST_EVIDENCE: usize = 440;
const LONGEST_LABEL: usize = 15;

pub(crate) struct Doc<'a> {
    pub reading: &'a Reading,
    pub words: &'a Words,
    pub published: Option<Moment>,
    /// Its place among the comparison's reports.
    pub index: usize,
    /// The index of its origin. Copies share one.
    pub voice: usize,
}

impl<'a> Doc<'a> {
    /// A report that is, so far, a voice of its own.
    pub fn new(index: usize, reading: &'a Reading) -> Self {
        let published = reading.report.published.as_deref().and_then(Moment::parse);
        Self { reading, words: &reading.terms.text, published, index, voice: index }
    }

    pub fn id(&self) -> &'a str {
        &self.reading.report.id
    }

    /// What to call the report in a reason.
    pub fn label(&self) -> &'a str {
        self.reading.report.outlet.as_deref().unwrap_or(self.id())
    }

    /// Who stands behind a figure. An id that is a hash or a long file name would say nothing in a reason.
    pub fn teller(&self, attribution: Option<usize>) -> &'a str {
        let nameless = self.reading.report.outlet.is_none() && self.id().len() > LONGEST_LABEL;
        self.reading.speaker(attribution).unwrap_or(if nameless { "no source named" } else { self.label() })
    }

    /// Evidence for a span, cut off at the end of the sentence in which it starts.
    pub fn cite(&self, span: Span, attribution: Option<usize>, side: usize) -> Evidence {
        let end = span.end.min(self.reading.sentence_of(span).end).min(span.start + LONGEST_EVIDENCE);
        let speaker = self.reading.speaker(attribution).map(str::to_owned);
        crate::made!(Evidence { report: self.id().to_owned(), span: Span::new(span.start, end), speaker, side })
    }

    pub fn source(&self, attribution: Option<usize>) -> Source {
        Source::of(self, attribution)
    }

    /// Up to `reach` words on each side of a span, within its sentence.
    pub fn around(&self, span: Span, reach: usize) -> (&[Word], &[Word]) {
        let sentence = self.reading.sentence_of(span);
        let before = self.words.within(Span::new(sentence.start, span.start));
        let after = self.words.within(Span::new(span.end, sentence.end.max(span.end)));
        (&before[before.len().saturating_sub(reach)..], &after[..reach.min(after.len())])
    }

    /// The cue words before a span, and those on either side of it, within its sentence.
    pub fn cues_before(&self, span: Span, reach: usize) -> Cues {
        Cues::among(self.around(span, reach).0)
    }

    pub fn cues_around(&self, span: Span, reach: usize) -> Cues {
        let (before, after) = self.around(span, reach);
        Cues::among(before.iter().chain(after))
    }

    /// Whether the words since the last number mark a figure as an old one: "initially reported as 7.1".
    pub fn is_called_earlier(&self, figure: Span) -> bool {
        let lead_in = self.around(figure, 10).0.iter().rev();
        let mut lead_in = lead_in.take_while(|word| !word.number && !word.is(Cues::NUMERAL | Cues::REVISES));
        lead_in.any(|word| word.is(Cues::EARLIER))
    }

    /// Whether a figure is written as a number, rather than as people whom the report describes.
    pub fn is_numbered(&self, figure: &Figure) -> bool {
        let words = self.words.within(figure.span);
        match figure.value {
            _ if figure.bound != Bound::Exact => true,
            Some(1.0) => words.first().is_some_and(|word| word.is(Cues::ONE)),
            _ => words.iter().any(|word| word.number || word.is(Cues::NUMERAL)),
        }
    }

    /// Whether a figure adds to an earlier one: "12 more people", "another 12", "a second blast killed 12".
    pub fn is_addition(&self, figure: &Figure) -> bool {
        let is = |word: &Word, forms: &[&str]| {
            forms.iter().any(|form| self.reading.words(word.span()).eq_ignore_ascii_case(form))
        };
        let last_two = self.words.within(figure.span).iter().rev().take(2);
        let more = figure.bound == Bound::Exact && last_two.clone().any(|word| is(word, &["more"]));
        let before = self.around(figure.span, 12).0;
        // "12 were killed and another 40 hurt" only sets the two apart.
        let follows_count = before.iter().any(|word| word.number || word.is(Cues::NUMERAL | Cues::ONE));
        let sentence = self.words.within(self.reading.sentence_of(figure.span));
        let opens = before.len() < 12 && sentence.iter().take(2.min(before.len())).any(|word| word.is(Cues::SEQUEL));
        // "Another official put it at 12" is a rival.
        let sequel = opens && !Cues::among(before).intersects(Cues::REPORTS | Cues::TALLIES | Cues::MOUTHPIECE);
        sequel
            || !follows_count
                && (more || before.last().is_some_and(|word| is(word, &["another", "further", "additional"])))
    }

    /// Whether a figure is given for every place: "nationwide", "across the country".
    pub fn is_for_everywhere(&self, figure: &Figure) -> bool {
        let (before, after) = self.around(figure.span, 10);
        let written = |word: &Word| self.reading.words(word.span()).to_lowercase();
        [before, after].iter().any(|words| {
            let mut wide = words.iter().enumerate().filter(|(_, word)| word.is(Cues::WIDE));
            wide.any(|(at, word)| {
                let spread = at >= 2 && matches!(&*written(&words[at - 2]), "across" | "throughout" | "around");
                spread || written(word).ends_with("wide") || written(word).ends_with("ly")
            })
        })
    }

    /// The names that overlap a span.
    pub fn names_in(&self, span: Span) -> &'a [Name] {
        let names = &self.reading.names;
        let first = names.partition_point(|name| name.span.end <= span.start);
        &names[first..first + names[first..].partition_point(|name| name.span.start < span.end)]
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
        0 | 1 => format!("only {first} {verb}"),
        2 => format!("only {first} {verb}, with 1 copy"),
        reports => format!("only {first} {verb}, with {} copies", reports - 1),
    }
}
