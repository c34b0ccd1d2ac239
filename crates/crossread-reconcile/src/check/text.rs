//! A reading with its wording, as words that can be looked up and lined up.

use std::ops::Deref;

pub use crate::wording::{Key, Marks, Stance, Word};
use crate::wording::{SpeakerWording, Wording};
use crate::{Attribution, Evidence, Reading, Span};

pub struct Text<'a> {
    pub reading: &'a Reading,
    wording: &'a Wording,
}

impl Deref for Text<'_> {
    type Target = Wording;

    fn deref(&self) -> &Wording {
        self.wording
    }
}

impl<'a> Text<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        Self { reading, wording: reading.terms.wording(reading) }
    }

    /// A word's letters, in lower case.
    pub fn spelling(&self, word: &Word) -> String {
        self.reading.words(word.span).to_lowercase().replace('’', "'")
    }

    /// The attribution that holds a span's first word.
    pub fn attribution_at(&self, span: Span) -> Option<&'a Attribution> {
        Some(self.said_at(span)?.0)
    }

    /// As [`Self::attribution_at`], with the words of its speaker.
    pub fn said_at(&self, span: Span) -> Option<(&'a Attribution, &'a SpeakerWording)> {
        let index = self.words_in(span).first()?.said_in? as usize;
        self.reading.attributions.get(index).zip(self.wording.speakers.get(index))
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

/// The stances that a sentence takes on a key.
pub fn stances_on(key: Key, words: &[Word]) -> impl Iterator<Item = Stance> + Clone {
    words.iter().filter(move |word| word.key == key).map(|word| word.stance)
}

pub fn negates(words: &[Word]) -> bool {
    words.iter().any(|word| word.is(Marks::DENIES))
}

/// The items that start within a span, from a list in the order of the text.
pub fn within<T>(items: &[T], span: Span, span_of: impl Fn(&T) -> Span) -> &[T] {
    &items[indexes_within(items, span, span_of)]
}

/// The indexes of the items that [`within`] gives.
pub fn indexes_within<T>(items: &[T], span: Span, span_of: impl Fn(&T) -> Span) -> std::ops::Range<usize> {
    let first = items.partition_point(|item| span_of(item).start < span.start);
    first..items.partition_point(|item| span_of(item).start < span.end).max(first)
}
