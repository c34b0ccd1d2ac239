//! Cuts each sentence into noun groups, verb groups and the small words between them.
//!
//! This is where a word that can be a noun or a verb ("claims", "wounded") becomes one of them,
//! by its neighbours alone. How the groups relate is left to `clauses`.

mod extent;
mod nouns;
mod units;
mod verbs;

use std::ops::Range;

pub use nouns::{Link, Noun};
use units::{Unit, UnitKind};
pub use verbs::{Clause, Form};

use crate::speech::SpeechWord;
use crate::{Document, Pos, Tags, Tokens, Word};

/// The chunks, noun groups and clauses of a text, each in the order of the text.
#[derive(Debug, Default)]
pub struct Syntax<'a> {
    pub chunks: Vec<Chunk<'a>>,
    pub nouns: Vec<Noun<'a>>,
    pub clauses: Vec<Clause<'a>>,
    /// One for each sentence.
    pub sentences: Vec<Parts>,
}

/// One sentence's share of each list.
#[derive(Debug, Clone, Default)]
pub struct Parts {
    pub chunks: Range<usize>,
    pub nouns: Range<usize>,
    pub clauses: Range<usize>,
}

#[derive(Debug, Clone)]
pub struct Chunk<'a> {
    pub tokens: Tokens,
    pub kind: Kind,
    /// The head word; for a time, its preposition if it has one.
    pub word: &'a Word,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An index into the nouns.
    Noun(usize),
    /// An index into the clauses.
    Verb(usize),
    /// An index into the document's times. The chunk takes in the preposition before it.
    Time(usize),
    Preposition,
    Conjunction,
    Subordinator,
    Relative,
    Adverb,
    Comma,
    Open,
    Close,
    /// A dash, a colon or a semicolon.
    Break,
    /// A quotation mark, a full stop, or any other mark.
    Mark,
}

pub(crate) fn find<'a>(document: &Document<'a>) -> Syntax<'a> {
    let size = document.tokens.len();
    let mut syntax = Syntax {
        chunks: Vec::with_capacity(size * 3 / 4),
        nouns: Vec::with_capacity(size / 3),
        clauses: Vec::with_capacity(size / 6),
        sentences: Vec::with_capacity(document.sentences.len()),
    };
    let mut units = Vec::new();
    for (index, sentence) in document.sentences.iter().enumerate() {
        units::fill(&mut units, document, sentence.tokens.clone());
        let (chunk, noun, clause) = (syntax.chunks.len(), syntax.nouns.len(), syntax.clauses.len());
        Chunker { units: &units, at: 0, sentence: index, first_chunk: chunk, syntax: &mut syntax }.run();
        let parts = Parts {
            chunks: chunk..syntax.chunks.len(),
            nouns: noun..syntax.nouns.len(),
            clauses: clause..syntax.clauses.len(),
        };
        syntax.sentences.push(parts);
    }
    syntax
}

struct Chunker<'s, 'a> {
    units: &'s [Unit<'a>],
    at: usize,
    sentence: usize,
    first_chunk: usize,
    syntax: &'s mut Syntax<'a>,
}

/// What to make of the unit at hand.
enum Start {
    Noun,
    Verb,
    Single(Kind),
}

impl<'s, 'a> Chunker<'s, 'a> {
    fn run(mut self) {
        while let Some(unit) = self.units.get(self.at) {
            match self.start(unit) {
                Start::Noun => self.noun_group(),
                Start::Verb => self.verb_group(),
                Start::Single(kind) => self.single(unit, kind),
            }
        }
    }

    fn single(&mut self, unit: &Unit<'a>, kind: Kind) {
        self.at += 1;
        if let (Kind::Time(_), Some(last)) = (kind, self.syntax.chunks[self.first_chunk..].last_mut())
            && last.kind == Kind::Preposition
        {
            last.kind = kind;
            last.tokens.end = unit.tokens.end;
            return;
        }
        self.syntax.chunks.push(Chunk { tokens: unit.tokens.clone(), kind, word: unit.word });
    }

    fn start(&self, unit: &Unit<'a>) -> Start {
        match unit.kind {
            UnitKind::Mark(kind) => Start::Single(kind),
            UnitKind::Time(_) if self.is(self.at + 1, |next| next.kind == UnitKind::Possessive) => Start::Noun,
            UnitKind::Time(time) => Start::Single(Kind::Time(time)),
            UnitKind::Possessive => Start::Single(Kind::Mark),
            UnitKind::Word if unit.can_be(Pos::FUNCTION) => self.function_word(unit),
            UnitKind::Word => self.open_word(unit),
            _ => Start::Noun,
        }
    }

    fn function_word(&self, unit: &Unit<'a>) -> Start {
        let next = self.at + 1;
        let after_noun = matches!(self.previous(), Some(Kind::Noun(_)));
        if unit.can_be(Pos::AUXILIARY) || self.infinitive_at(self.at) {
            Start::Verb
        } else if unit.is("that") {
            self.that()
        } else if unit.can_be(Pos::RELATIVE) {
            Start::Single(if unit.is("where") || unit.is("wherein") { Kind::Subordinator } else { Kind::Relative })
        } else if unit.can_be(Pos::CONJUNCTION) {
            let adverb = unit.can_be(Pos::ADVERB) && self.previous().is_some_and(|kind| kind != Kind::Comma);
            Start::Single(if adverb { Kind::Adverb } else { Kind::Conjunction })
        } else if unit.can_be(Pos::PREPOSITION) {
            let alone = !self.starts_noun(next) && !self.is(next, |next| matches!(next.kind, UnitKind::Time(_)));
            match () {
                () if alone && unit.is_state() => Start::Verb,
                () if unit.can_be(Pos::BASE) && self.after_subject_pronoun() => Start::Verb,
                () if alone && unit.can_be(Pos::ADVERB) => Start::Single(Kind::Adverb),
                () => Start::Single(Kind::Preposition),
            }
        } else if unit.can_be(Pos::SUBORDINATOR) {
            Start::Single(if unit.can_be(Pos::ADVERB) { Kind::Adverb } else { Kind::Subordinator })
        } else if unit.is("there") && !self.is(next, |next| next.can_be(Pos::AUXILIARY) || next.has(Tags::LINK)) {
            Start::Single(Kind::Adverb)
        } else if unit.can_be(Pos::ADVERB) && after_noun && self.is(next, Unit::is_surely_verb) {
            // "the men all died"
            Start::Single(Kind::Adverb)
        } else {
            Start::Noun
        }
    }

    fn that(&self) -> Start {
        let next = self.skip_adverbs(self.at + 1);
        let after_noun = matches!(self.previous(), Some(Kind::Noun(_) | Kind::Time(_)));
        let verb_follows = self.is(next, |next| {
            next.is_surely_verb() || (after_noun && next.can_be(Pos::PAST | Pos::THIRD) && !next.has(Tags::PERSON))
        });
        match self.previous() {
            Some(Kind::Noun(_) | Kind::Time(_) | Kind::Comma | Kind::Close) if verb_follows => {
                Start::Single(Kind::Relative)
            }
            None | Some(Kind::Preposition | Kind::Subordinator) => Start::Noun,
            Some(Kind::Verb(clause)) if !self.syntax.clauses[clause].word.has(Tags::SAY) && self.nominal(next) => {
                Start::Noun
            }
            _ if verb_follows && !self.nominal(next + 1) => Start::Noun,
            _ => Start::Single(Kind::Subordinator),
        }
    }

    fn open_word(&self, unit: &Unit<'a>) -> Start {
        let modifies = self.nominal(self.at + 1);
        let after_noun = matches!(self.previous(), Some(Kind::Noun(_)));
        let harmed = unit.has(Tags::DEAD | Tags::MISSING)
            || (unit.has(Tags::WOUND | Tags::KILL) && unit.can_be(Pos::PARTICIPLE));
        let state = unit.is_state() && (!modifies || unit.has(Tags::HURT)) && (after_noun || !unit.can_be(Pos::NOUN));
        let confirmed = unit.has(Tags::RESULT) && unit.can_be(Pos::PARTICIPLE) && self.is(self.at + 1, Unit::is_state);
        if (harmed || confirmed)
            && self.previous() == Some(Kind::Preposition)
            && self.is(self.at - 1, |before| before.is("of"))
        {
            // "the number of injured", "the number of confirmed dead"
            Start::Noun
        } else if state || (unit.can_be(Pos::VERB) && self.opens_verb_group(unit)) {
            Start::Verb
        } else if unit.can_be(Pos::ADVERB) && !(modifies && unit.can_be(Pos::NOUN | Pos::ADJECTIVE)) {
            let as_noun = unit.can_be(Pos::NOUN) && matches!(self.previous(), None | Some(Kind::Preposition));
            if as_noun { Start::Noun } else { Start::Single(Kind::Adverb) }
        } else {
            Start::Noun
        }
    }

    /// Whether a word that can be a verb is one, where no noun group is open.
    fn opens_verb_group(&self, unit: &Unit<'a>) -> bool {
        let next = self.at + 1;
        let previous = self.previous();
        let after_subject = matches!(previous, Some(Kind::Noun(_) | Kind::Relative | Kind::Close | Kind::Time(_)));
        let after_link = matches!(previous, Some(Kind::Comma | Kind::Conjunction | Kind::Break));
        if unit.can_be(Pos::PAST | Pos::PARTICIPLE) && !(unit.can_be(Pos::BASE) && unit.can_be(Pos::NOUN)) {
            // "Wounded children", "by suspected rebels", but "and wounded children".
            let may_modify = self.nominal(next) && unit.can_be(Pos::PARTICIPLE) && !unit.has(Tags::SAY);
            let adjective = self.nominal(next) && unit.can_be(Pos::ADJECTIVE) && !(after_link && unit.has(Tags::SAY));
            let noun = unit.can_be(Pos::NOUN) && matches!(previous, Some(Kind::Preposition));
            return after_subject || !(noun || adjective || (may_modify && !after_link));
        }
        if unit.can_be(Pos::GERUND) {
            let object_follows = self.opens_noun(next) || self.is(next, |next| next.has(Tags::PERSON));
            return match unit.can_be(Pos::NOUN | Pos::ADJECTIVE) {
                true => (object_follows && previous.is_some()) || (after_subject && !self.is(next, |n| n.is("of"))),
                false => true,
            };
        }
        if !unit.can_be(Pos::NOUN | Pos::ADJECTIVE | Pos::ADVERB) || self.after_subject_pronoun() {
            return true;
        }
        // ", hopes that", "but plans to go"
        let reports =
            unit.word.speech.has(SpeechWord::CLAUSE | SpeechWord::STATES) && self.is(next, |next| next.is("that"));
        let intends = unit.word.speech.has(SpeechWord::INFINITIVE) && self.infinitive_at(next);
        if after_link && unit.can_be(Pos::THIRD) && (intends || (reports && previous != Some(Kind::Conjunction))) {
            return true;
        }
        let clause_follows = unit.has(Tags::SAY) && !unit.has(Tags::NOUNY) && !self.is(next, Unit::is_surely_verb);
        match previous {
            Some(Kind::Relative) => true,
            _ if after_subject => !unit.has(Tags::NOUNY) || self.opens_noun(next),
            _ => after_link && (self.determined(next) || (clause_follows && self.opens_noun(next))),
        }
    }

    /// The kind of the last chunk that is neither an adverb nor a mark.
    fn previous(&self) -> Option<Kind> {
        let kinds = self.syntax.chunks[self.first_chunk..].iter().rev().map(|chunk| chunk.kind);
        kinds.take(8).find(|kind| !matches!(kind, Kind::Adverb | Kind::Mark))
    }

    fn after_subject_pronoun(&self) -> bool {
        matches!(self.previous(), Some(Kind::Noun(noun)) if self.syntax.nouns[noun].has(Tags::SUBJECT))
    }

    fn is(&self, at: usize, test: impl FnOnce(&Unit<'a>) -> bool) -> bool {
        self.units.get(at).is_some_and(test)
    }

    fn skip_adverbs(&self, mut at: usize) -> usize {
        while self.is(at, |unit| unit.can_be(Pos::ADVERB) && !unit.can_be(Pos::NOUN | Pos::PREPOSITION)) {
            at += 1;
        }
        at
    }

    /// Whether the unit can go on with a noun group: a noun, a name, or an adjective before one.
    fn nominal(&self, at: usize) -> bool {
        self.units.iter().skip(at).take(4).find_map(Unit::nominal).unwrap_or(false)
    }

    /// Whether the unit is a determiner, a number or a pronoun, and so cannot go on with a noun group.
    fn determined(&self, at: usize) -> bool {
        self.is(at, |unit| {
            matches!(unit.kind, UnitKind::Count(_) | UnitKind::Measure(_) | UnitKind::Age(_))
                || (unit.can_be(Pos::DETERMINER | Pos::POSSESSIVE | Pos::PRONOUN) && !unit.is("that"))
        })
    }

    fn opens_noun(&self, at: usize) -> bool {
        self.determined(at) || self.is(at, |unit| matches!(unit.kind, UnitKind::Name(..)))
    }

    fn starts_noun(&self, at: usize) -> bool {
        self.determined(at) || self.nominal(at)
    }
}
