//! A reading as words that can be looked up and lined up.

use std::ops::Range;

use crossread_syntax::speech::SpeechWord;
use crossread_syntax::{Document, Lexicon, Tags, terms};

use super::acts::{self, Act};
use super::vocabulary;
use crate::{Attribution, Evidence, Reading, Span};

/// A longer sentence is taken in pieces, which bounds the work on each.
const PASSAGE_WORDS: usize = 120;

pub struct Word {
    pub span: Span,
    /// As written, in lower case.
    pub written: String,
    /// Shared by the word's forms and synonyms.
    pub key: String,
    pub entry: &'static crossread_syntax::Word,
    /// Whether it can tell statements apart.
    pub content: bool,
    pub negative: bool,
    pub capital: bool,
    /// Whether it lies in a quantity.
    pub numeric: bool,
    /// Whether a comma, a bracket or another pause stands before it.
    pub after_pause: bool,
    /// The narrowest attribution whose content holds it.
    pub said_in: Option<usize>,
    /// Whether it is an attribution's cue.
    pub cue: bool,
    /// Whether it is a clause's main verb.
    pub verb: bool,
}

impl Word {
    /// Whether a source must have it for its sentence to be supported.
    pub fn is_telling(&self) -> bool {
        self.content && !self.cue && !vocabulary::is_light(&self.key)
    }
}

/// A sentence, or a piece of a very long one.
pub struct Passage {
    pub span: Span,
    pub words: Range<usize>,
}

pub struct Text<'a> {
    pub reading: &'a Reading,
    pub words: Vec<Word>,
    pub passages: Vec<Passage>,
    /// Quoted stretches, with their marks.
    pub quotes: Vec<Span>,
    acts: Vec<Act>,
}

impl<'a> Text<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        let (text, offsets) = (&*reading.report.text, reading.offsets());
        let document = Document::parse(text, None, Lexicon::builtin());
        let span = |tokens| offsets.span(document.bytes(tokens));
        let quotes = document.quotes.iter().map(|quote| span(&quote.tokens)).collect();
        let mut this = Self { reading, words: words_of(reading), passages: Vec::new(), quotes, acts: Vec::new() };
        this.acts = acts::find(&document, |tokens| this.range(offsets.span(document.bytes(tokens))));
        this.acts.iter().for_each(|act| this.words[act.verb].verb = true);
        for quantity in &document.quantities {
            this.mark(span(&quantity.tokens), |word| word.numeric = true);
        }
        let mut widest_first: Vec<(usize, &Attribution)> = reading.attributions.iter().enumerate().collect();
        widest_first.sort_by_key(|(_, said)| std::cmp::Reverse(said.content.iter().map(|s| length(*s)).sum::<usize>()));
        widest_first
            .retain(|(_, said)| said.direct || said.cue.iter().flat_map(|&span| this.words_in(span)).any(reports));
        for (index, attribution) in widest_first {
            attribution.content.iter().for_each(|&span| this.mark(span, |word| word.said_in = Some(index)));
            attribution.cue.iter().for_each(|&span| this.mark(span, |word| word.cue = true));
        }
        for sentence in document.sentences.iter().map(|sentence| span(&sentence.tokens)) {
            let all = this.range(sentence);
            for first in all.clone().step_by(PASSAGE_WORDS) {
                let words = first..all.end.min(first + PASSAGE_WORDS);
                let span = if words == all { sentence } else { this.span_of(words.clone()) };
                this.passages.push(Passage { span, words });
            }
        }
        this
    }

    fn mark(&mut self, span: Span, change: impl FnMut(&mut Word)) {
        let range = self.range(span);
        self.words[range].iter_mut().for_each(change);
    }

    /// The indexes of the words that a span touches.
    pub fn range(&self, span: Span) -> Range<usize> {
        let first = self.words.partition_point(|word| word.span.end <= span.start);
        first..self.words.partition_point(|word| word.span.start < span.end).max(first)
    }

    pub fn words_in(&self, span: Span) -> &[Word] {
        &self.words[self.range(span)]
    }

    pub fn passage_words(&self, passage: usize) -> &[Word] {
        &self.words[self.passages[passage].words.clone()]
    }

    pub fn acts_in(&self, passage: usize) -> &[Act] {
        let words = &self.passages[passage].words;
        let before = |end: usize| self.acts.partition_point(|act| act.verb < end);
        &self.acts[before(words.start)..before(words.end).max(before(words.start))]
    }

    /// The span of some words; for none, the empty span where they would stand.
    pub fn span_of(&self, words: Range<usize>) -> Span {
        match &self.words[words.clone()] {
            [] => {
                let at = words.start.checked_sub(1).map_or(0, |before| self.words[before].span.end);
                Span::new(at, at)
            }
            all @ [first, ..] => Span::new(first.span.start, all[all.len() - 1].span.end),
        }
    }

    /// The passage in which a span starts.
    pub fn passage_at(&self, span: Span) -> Option<usize> {
        let index = self.passages.partition_point(|passage| passage.span.end <= span.start);
        (index < self.passages.len()).then_some(index)
    }

    /// The attribution that holds a span's first word.
    pub fn attribution_at(&self, span: Span) -> Option<&'a Attribution> {
        self.reading.attributions.get(self.words_in(span).first()?.said_in?)
    }

    /// Whether any of a passage is put in someone's mouth.
    pub fn is_attributed(&self, passage: usize) -> bool {
        self.passage_words(passage).iter().any(|word| word.said_in.is_some() || word.cue)
    }

    pub fn evidence(&self, span: Span) -> Evidence {
        let speaker = self.attribution_at(span).and_then(|attribution| attribution.speaker.clone());
        crate::made!(Evidence { report: self.reading.report.id.clone(), span, speaker, side: 0 })
    }

    /// A span's words for a message: on one line, in quotation marks, and short.
    pub fn quoted(&self, span: Span) -> String {
        let mut words = self.reading.words(span).split_whitespace();
        let shown: Vec<&str> = words.by_ref().take(12).map(|word| &word[..word.floor_char_boundary(60)]).collect();
        format!("“{}{}”", shown.join(" "), if words.next().is_some() { "…" } else { "" })
    }
}

/// Whether a cue only passes words on. To promise, accuse or deny is itself news, and needs a source.
fn reports(cue: &Word) -> bool {
    let states = cue.entry.has(Tags::SAY) || cue.entry.speech.has(SpeechWord::RELAYS);
    (states && !cue.entry.has(Tags::INTEND | Tags::DENY | Tags::ACCUSE | Tags::FIND)) || cue.written == "according"
}

fn words_of(reading: &Reading) -> Vec<Word> {
    let text = &*reading.report.text;
    let mut last_end = 0;
    let word = |term: crossread_syntax::Term<'_>| {
        let (gap, written) = (&text[last_end..term.bytes.start], &text[term.bytes.clone()]);
        last_end = term.bytes.end;
        let initials = written.len() > 1 && !written.contains(char::is_lowercase);
        Word {
            span: reading.offsets().span(term.bytes),
            written: written.to_lowercase().replace('’', "'"),
            key: vocabulary::key(
                &term.stem.replace(|c| c == '.' && initials && !written.starts_with(char::is_numeric), ""),
            ),
            entry: Lexicon::builtin().lookup(written),
            // "US" and "WHO" are not the pronouns.
            content: !term.stop || (initials && matches!(written, "US" | "WHO")),
            negative: term.negative,
            capital: written.starts_with(char::is_uppercase),
            numeric: false,
            after_pause: gap.contains([',', ';', ':', '(', ')', '—', '–', '.', '?', '!']) || gap.contains(" - "),
            said_in: None,
            cue: false,
            verb: false,
        }
    };
    terms(text).map(word).collect()
}

pub fn length(span: Span) -> usize {
    span.end.saturating_sub(span.start)
}

/// The items that start within a span, from a list in the order of the text.
pub fn within<T>(items: &[T], span: Span, span_of: impl Fn(&T) -> Span) -> &[T] {
    let first = items.partition_point(|item| span_of(item).start < span.start);
    &items[first..items.partition_point(|item| span_of(item).start < span.end).max(first)]
}
