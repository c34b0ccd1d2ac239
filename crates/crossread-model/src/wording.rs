//! How a text puts things, in no language: what checking and the model pass compare.
//!
//! It is several times the size of the text and few readings need it, so a reading holds only its
//! [`Language`], which derives the wording on first use.

#![allow(missing_docs)]

use std::fmt::Debug;
use std::ops::Range;
use std::panic::RefUnwindSafe;

use crate::{EventKind, NameKind, Reading, Span};

/// What a reader knows of its language, with the vocabulary that its user gave it.
pub trait Language: Debug + Send + Sync + RefUnwindSafe {
    fn wording(&self, reading: &Reading) -> Wording;

    /// Whether the words of two keys rule each other out: "detain" and "free".
    fn are_opposites(&self, a: Key, b: Key) -> bool;

    /// Whether one name in lower case is made from the other: Haiti and Haitian.
    fn is_derived(&self, a: &str, b: &str) -> bool;

    /// One of a reading's speakers, as another writer would cite them; `None` if the report's words do not serve.
    fn speaker(&self, reading: &Reading, speaker: &str) -> Option<String>;

    /// A name in a reading, as it stands within a sentence: "the Taliban".
    fn name(&self, reading: &Reading, name: &str, kind: NameKind) -> String;

    /// The words that are labelled as saying what happened, ready for another writer's sentence.
    fn particulars(&self, reading: &Reading) -> Vec<Particular>;
}

/// Something without which an account would not say what happened.
#[derive(Debug, Clone)]
pub struct Particular {
    pub part: Part,
    /// With their article, and a site's preposition: "at a wedding hall".
    pub words: String,
    /// Shared by the mentions of one thing.
    pub key: Key,
    pub span: Span,
    pub chance: f32,
}

/// What a particular can be in a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The event itself, with the kind that its noun names: "a car bomb".
    Event(Option<EventKind>),
    Site,
    /// What crashed or sank, with the kind that its crash would be.
    Vehicle(EventKind),
    /// It can be told only in its report's own sentence.
    Other,
}

/// The hash of a word or of its meaning.
pub type Key = u64;

/// FNV-1a, wide enough that no two words of a language share a key.
pub fn key(text: &str) -> Key {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

#[derive(Debug, Default)]
pub struct Wording {
    pub words: Vec<Word>,
    pub passages: Vec<Passage>,
    /// The stretches of the passages that each make one claim, without the words that attribute them.
    pub pieces: Vec<Passage>,
    /// Quoted stretches, with their marks.
    pub quotes: Vec<Span>,
    /// In the order of their verbs.
    pub acts: Vec<Act>,
    /// One for each of the reading's times.
    pub times: Vec<TimeWording>,
    /// One for each of the reading's figures.
    pub figures: Vec<FigureWording>,
    /// One for each of the reading's attributions.
    pub speakers: Vec<SpeakerWording>,
}

impl Wording {
    /// The indexes of the words that a span touches.
    pub fn range(&self, span: Span) -> Range<usize> {
        let first = self.words.partition_point(|word| word.span.end <= span.start);
        // A span holds no more words than characters, which keeps the second search short.
        let near = &self.words[first..self.words.len().min(first + span.end.saturating_sub(span.start) + 1)];
        first..first + near.partition_point(|word| word.span.start < span.end)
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

    /// Whether any of a passage is put in someone's mouth.
    pub fn is_attributed(&self, passage: usize) -> bool {
        self.passage_words(passage).iter().any(|word| word.said_in.is_some() || word.cue)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Word {
    pub span: Span,
    /// The key of the word as written, in lower case.
    pub written: Key,
    /// Shared by the word's forms.
    pub lemma: Key,
    /// Shared by the word's forms and synonyms.
    pub key: Key,
    /// The narrowest attribution whose content holds it.
    pub said_in: Option<u32>,
    pub marks: Marks,
    pub stance: Stance,
    /// Whether it can tell statements apart.
    pub content: bool,
    pub capital: bool,
    /// Whether it lies in a quantity.
    pub numeric: bool,
    /// Whether a comma, a bracket or another pause stands before it.
    pub after_pause: bool,
    /// Whether it is an attribution's cue.
    pub cue: bool,
    /// Whether it is a clause's main verb.
    pub verb: bool,
}

impl Word {
    pub fn is(&self, marks: Marks) -> bool {
        self.marks.intersects(marks)
    }

    /// Whether a source must have it for its sentence to be supported.
    pub fn is_telling(&self) -> bool {
        self.content && !self.cue && !self.is(Marks::LIGHT)
    }
}

bitflags::bitflags! {
    /// What a word does in its sentence.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Marks: u32 {
        /// Says too little for its absence from the sources to matter: "remain".
        const LIGHT = 1;
        /// Denies what follows.
        const DENIES = 1 << 1;
        /// Calls a story false: "hoax".
        const DEBUNKS = 1 << 2;
        /// A verb whose subject and object can change places: "meet".
        const MUTUAL = 1 << 3;
        /// A charge or an arrest, which no draft may add.
        const GRAVE = 1 << 4;
        /// Passes on someone's words or charge.
        const REPORTS = 1 << 5;
        const AUXILIARY = 1 << 6;
        const ADVERB = 1 << 7;
        /// Opens a clause, or joins two.
        const JOINS = 1 << 8;
        /// A small word within a name: "al", "de".
        const PARTICLE = 1 << 9;
        /// An ordinary word of the language, whatever its case.
        const ORDINARY = 1 << 10;
        /// A point of the compass, or a word made from one.
        const BEARING = 1 << 11;
        /// May name a people: "Canadian".
        const NATIONAL = 1 << 12;
        /// A stretch of time: "week".
        const PERIOD = 1 << 13;
        /// Puts a figure in the past: "initially", "had".
        const FORMER = 1 << 14;
        /// Makes its clause a possibility or a plan.
        const UNREAL = 1 << 15;
        /// The number one, as a count.
        const ONE = 1 << 16;
        /// Lies in a question that the sentence leaves open: "it is not clear whether anyone was hurt".
        const OPEN = 1 << 17;
        /// Speaks of a count rather than of the deaths themselves: "toll", "said".
        const TALLY = 1 << 18;
        /// Says that accounts are at odds: "differ".
        const DIFFERS = 1 << 19;
    }
}

/// Whether a sentence asserts a word, denies it, or only holds it possible.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Asserted,
    /// After "may", "plans to", "if".
    Hedged,
    /// After "accused ... of".
    Alleged,
    /// Further on in a denied clause, so the denial may be of something else.
    Shadowed,
    /// The first telling word after "not", "no" or "denied".
    Denied,
}

/// A sentence, or a part of one.
#[derive(Debug)]
pub struct Passage {
    pub span: Span,
    pub words: Range<usize>,
}

/// A verb and its roles, as indexes into the words.
#[derive(Debug)]
pub struct Act {
    pub verb: usize,
    pub agent: Vec<Range<usize>>,
    pub patient: Vec<Range<usize>>,
}

/// The parts of a date or time that are known. The constants are their indexes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TimeParts(pub [Option<i32>; 6]);

impl TimeParts {
    pub const YEAR: usize = 0;
    pub const MONTH: usize = 1;
    pub const DAY: usize = 2;
    /// Monday is 1.
    pub const WEEKDAY: usize = 3;
    /// Minutes on a twelve-hour dial.
    pub const DIAL: usize = 4;
    /// 0 before noon, 1 after.
    pub const HALF: usize = 5;
}

#[derive(Debug, Default)]
pub struct TimeWording {
    /// The parts that the words spell out.
    pub written: TimeParts,
    /// Whether it names a day by the day of writing: "yesterday".
    pub relative: bool,
    /// Whether it names a limit, and not the day: "since May".
    pub limit: bool,
    /// Whether it has several dates, of which `written` holds one.
    pub period: bool,
}

#[derive(Debug, Default)]
pub struct FigureWording {
    /// The key of what is counted.
    pub unit: Key,
    /// The key of the verb for its measure: "evacuate".
    pub deed: Key,
    /// Whether its noun could stand for all the victims: "people", but not "teachers".
    pub everyone: bool,
    /// Whether the words make it some of a larger number: "six of the victims", "including six".
    pub subset: bool,
    /// Whether its verb makes it a number that was left behind: "the toll passed 600".
    pub exceeded: bool,
}

#[derive(Debug, Default)]
pub struct SpeakerWording {
    /// The keys of the speaker's name or description.
    pub keys: Vec<Key>,
    /// Whether they could describe anyone: "an official".
    pub vague: bool,
}
