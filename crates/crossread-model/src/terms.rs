//! A text's words as reconciling sees them: numbers and classes, in no language.

#![allow(missing_docs)]

use std::iter::Peekable;
use std::sync::{Arc, OnceLock};

use crate::wording::{Language, Wording};
use crate::{Reading, Span};

/// A stem's hash. It is the same on every machine and in every run, so it may be stored.
pub type Stem = u32;

/// The words of a report. They follow from its text, so they take no part in equality.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    /// `false` for a reading that was loaded from JSON, and has none yet.
    pub derived: bool,
    pub text: Words,
    /// Their spans are into the title.
    pub title: Words,
    /// The language and vocabulary that the report was read with.
    pub language: Option<Arc<dyn Language>>,
    wording: OnceLock<Arc<Wording>>,
}

impl Terms {
    pub fn new(text: Words, title: Words, language: Arc<dyn Language>) -> Self {
        Self { derived: true, text, title, language: Some(language), wording: OnceLock::new() }
    }

    /// The wording of the reading that these terms belong to, derived on first use.
    pub fn wording(&self, reading: &Reading) -> &Wording {
        self.wording.get_or_init(|| Arc::new(self.language.as_ref().map(|it| it.wording(reading)).unwrap_or_default()))
    }
}

impl PartialEq for Terms {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// One word of a text.
#[derive(Debug, Clone, Copy)]
pub struct Word {
    pub stem: Stem,
    pub start: u32,
    pub end: u32,
    /// Whether it is too common to tell statements apart.
    pub stop: bool,
    /// Whether it is written in digits.
    pub number: bool,
    pub frequency: Frequency,
    pub cues: Cues,
}

impl Word {
    pub fn span(&self) -> Span {
        Span::new(self.start as usize, self.end as usize)
    }

    pub fn is(&self, cues: Cues) -> bool {
        self.cues.intersects(cues)
    }
}

/// How often a word turns up in news, whatever the event.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Frequency {
    /// The stock words of reports on death and disaster.
    Stock,
    Common,
    Familiar,
    #[default]
    Rare,
}

/// The words of a text, in order.
#[derive(Debug, Clone, Default)]
pub struct Words(Box<[Word]>);

impl FromIterator<Word> for Words {
    fn from_iter<I: IntoIterator<Item = Word>>(words: I) -> Self {
        Self(words.into_iter().collect())
    }
}

impl Words {
    pub fn all(&self) -> &[Word] {
        &self.0
    }

    /// The words that overlap a span.
    pub fn within(&self, span: Span) -> &[Word] {
        let first = self.0.partition_point(|word| word.end as usize <= span.start);
        // A span holds no more words than characters, which keeps the second search short.
        let near = &self.0[first..self.0.len().min(first + span.end.saturating_sub(span.start) + 1)];
        let count = near.partition_point(|word| (word.start as usize) < span.end);
        &self.0[first..first + count]
    }
}

/// Sorted spans, asked about words in the order of the text.
pub struct Cover<I: Iterator<Item = Span>>(Peekable<I>);

impl<I: Iterator<Item = Span>> Cover<I> {
    pub fn new(spans: I) -> Self {
        Self(spans.peekable())
    }

    pub fn holds(&mut self, word: Span) -> bool {
        while self.0.next_if(|span| span.end <= word.start).is_some() {}
        self.0.peek().is_some_and(|span| span.overlaps(word))
    }
}

/// FNV-1a, which unlike the hashers of hash tables is fixed for ever.
pub fn hash(text: &str) -> Stem {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// A well-spread hash of two others, in order.
pub fn mix(a: u64, b: u64) -> u64 {
    let mut x = a.rotate_left(29).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ b;
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

/// The distinct stems of the words that carry meaning, sorted.
pub fn content<'a>(words: impl IntoIterator<Item = &'a Word>) -> Vec<Stem> {
    let mut stems: Vec<_> = words.into_iter().filter(|word| !word.stop && !word.number).map(|word| word.stem).collect();
    stems.sort_unstable();
    stems.dedup();
    stems
}

/// How many items two sorted lists share.
pub fn shared<T: Ord>(a: &[T], b: &[T]) -> usize {
    let (mut i, mut j, mut count) = (0, 0, 0);
    while i < a.len() && j < b.len() {
        let order = a[i].cmp(&b[j]);
        count += usize::from(order.is_eq());
        i += usize::from(order.is_le());
        j += usize::from(order.is_ge());
    }
    count
}

bitflags::bitflags! {
    /// Classes of words. A language's `cues.tsv` explains each, and lists its words.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub struct Cues: u32 {
        const REVISES = 1;
        const LOWERS = 1 << 1;
        const NEGATES = 1 << 2;
        const AUTHORITY = 1 << 3;
        const CHALLENGER = 1 << 4;
        const MOUTHPIECE = 1 << 5;
        const CROWD = 1 << 6;
        const SHELTER = 1 << 7;
        const PEOPLE = 1 << 8;
        const PARTICLE = 1 << 9;
        const FORCE = 1 << 10;
        const ONE = 1 << 11;
        const REPORTS = 1 << 12;
        const HEDGES = 1 << 13;
        const CORRECTS = 1 << 14;
        const EARLIER = 1 << 15;
        const NUMERAL = 1 << 16;
        const LIVES = 1 << 17;
        const TALLIES = 1 << 18;
        const CLAIMS = 1 << 19;
        const FROM = 1 << 20;
        const HOUSEHOLDS = 1 << 21;
        const RESCUERS = 1 << 22;
        const ANONYMOUS = 1 << 23;
        const PRELIMINARY = 1 << 24;
        const REJECTS = 1 << 25;
    }
}

impl Cues {
    /// Every class that one of the words belongs to.
    pub fn among<'a>(words: impl IntoIterator<Item = &'a Word>) -> Self {
        words.into_iter().fold(Self::empty(), |cues, word| cues | word.cues)
    }
}
