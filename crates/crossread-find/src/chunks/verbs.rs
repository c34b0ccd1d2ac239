//! Verb groups: auxiliaries, adverbs and the main verb or state, with voice and modality.
//!
//! "was found shot", "is believed to have died" and "remain missing" are each one group,
//! whose word is the last: it says what happened, and the others only how sure that is.

use std::ops::Range;

use super::units::{Unit, UnitKind};
use super::{Chunk, Chunker, Kind};
use crate::{Pos, Tags, Tokens, Word};

/// A verb group, and the roles that `clauses` gives the nouns around it.
#[derive(Debug, Clone)]
pub struct Clause<'a> {
    /// The verb group.
    pub tokens: Tokens,
    pub chunk: usize,
    pub sentence: usize,
    /// The main verb, or the adjective of a state.
    pub word: &'a Word,
    pub word_tokens: Tokens,
    /// The tags of everything else in the group and of the adverbs before it: `NEGATIVE`, `DOUBT`, `FATAL`...
    pub modifiers: Tags,
    pub form: Form,
    /// Whether the subject undergoes the verb. True of every state: "two are dead".
    pub passive: bool,
    /// Whether its auxiliary needs a plural subject.
    pub plural: bool,
    /// Whether it looks back from a time in the past: "had killed".
    pub pluperfect: bool,
    /// Whether hearsay with no auxiliary opens it: "people known to have died".
    pub reputed: bool,
    /// The grammatical subject, which an aside or a conjunction may have handed down.
    pub subject: Option<usize>,
    /// The direct object, or what a form of "be" links the subject to.
    pub object: Option<usize>,
    /// The chunk that introduces it: "if", "after", "who", "without".
    pub opener: Option<usize>,
    /// Whether it only describes a noun: "a man shot on Monday", "a man who was shot".
    pub relative: bool,
    /// The chunks after the verb group that belong to it.
    pub tail: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Finite,
    Infinitive,
    Gerund,
    /// A participle or a state with no auxiliary. Until roles are given, it may yet be a simple past.
    Bare,
}

impl Clause<'_> {
    /// Whether the main word has any of these tags.
    pub fn has(&self, tags: Tags) -> bool {
        self.word.has(tags)
    }

    /// Whether an auxiliary or an adverb has any of these tags.
    pub fn with(&self, tags: Tags) -> bool {
        self.modifiers.intersects(tags)
    }

    /// The noun that undergoes the verb, whatever the voice.
    pub fn patient(&self) -> Option<usize> {
        if self.passive { self.subject } else { self.object }
    }
}

/// The tags that qualify a verb from elsewhere in its group.
const QUALIFIERS: Tags = Tags::NEGATIVE
    .union(Tags::DOUBT)
    .union(Tags::INTEND)
    .union(Tags::FATAL)
    .union(Tags::ALSO)
    .union(Tags::LATER)
    .union(Tags::SUPERSEDED)
    .union(Tags::ELSEWHERE)
    .union(Tags::GRAVE)
    .union(Tags::FIND);

impl<'a> Chunker<'_, 'a> {
    pub(super) fn infinitive_at(&self, at: usize) -> bool {
        let verb = self.skip_adverbs(at + 1);
        // After "want to" and before "the", even a word that is not known as a verb is one.
        let wanted = at > 0 && self.is(at - 1, |before| before.has(Tags::INTEND) && before.can_be(Pos::VERB));
        let is_verb = |unit: &Unit<'a>| {
            let unknown = unit.kind == UnitKind::Word && unit.word.pos.is_empty() && unit.pos == Pos::SINGULAR;
            if (wanted && (unknown || unit.can_be(Pos::BASE))) || (unknown && self.determined(verb + 1)) {
                return true;
            }
            let plain =
                !unit.has(Tags::NOUNY | Tags::PERSON | Tags::BUILDING) && !self.is(verb + 1, |next| next.is("of"));
            unit.can_be(Pos::BASE) && (!unit.can_be(Pos::NOUN) || plain || self.determined(verb + 1))
        };
        self.is(at, |unit| unit.is("to")) && self.is(verb, is_verb)
    }

    pub(super) fn verb_group(&mut self) {
        let units = self.units;
        let first = &units[self.at];
        let adverbs =
            self.syntax.chunks[self.first_chunk..].iter().rev().take_while(|chunk| chunk.kind == Kind::Adverb);
        let mut modifiers = adverbs.take(3).fold(Tags::empty(), |tags, chunk| tags | chunk.word.tags);
        let mut form = form_of(first);
        let mut at = if form == Form::Infinitive { self.skip_adverbs(self.at + 1) } else { self.at };
        let mut passive = first.is_state();
        while let Some((next, turns_passive)) = self.next_in_group(at, passive || form == Form::Bare) {
            modifiers |= units[at..next].iter().fold(Tags::empty(), |tags, unit| tags | unit.tags);
            (at, passive) = (next, turns_passive);
            if form == Form::Bare && !passive {
                form = Form::Finite;
            }
        }
        modifiers |= units[self.at..at].iter().fold(Tags::empty(), |tags, unit| tags | unit.tags);
        let main = &units[at];
        self.at = at + 1;
        while let Some(unit) = units.get(self.at).filter(|unit| self.trails(main, unit)) {
            modifiers |= if unit.has(Tags::DEAD) { Tags::FATAL } else { unit.tags };
            self.at += 1;
        }
        let tokens = first.tokens.start..units[self.at - 1].tokens.end;
        let chunk = self.syntax.chunks.len();
        self.syntax.chunks.push(Chunk {
            tokens: tokens.clone(),
            kind: Kind::Verb(self.syntax.clauses.len()),
            word: main.word,
        });
        self.syntax.clauses.push(Clause {
            tokens,
            chunk,
            sentence: self.sentence,
            word: main.word,
            word_tokens: main.tokens.clone(),
            modifiers: modifiers & QUALIFIERS,
            form,
            passive,
            plural: first.is("were") || first.is("are") || first.is("have"),
            pluperfect: first.is("had") && first.tokens != main.tokens,
            reputed: first.can_be(Pos::PARTICIPLE)
                && first.has(Tags::SAY)
                && !first.has(Tags::CLAIM | Tags::FIND)
                && first.tokens != main.tokens,
            subject: None,
            object: None,
            opener: None,
            relative: false,
            tail: chunk + 1..chunk + 1,
        });
    }

    /// The next verb or state of the group after the one at `at`, and whether it is passive.
    fn next_in_group(&self, at: usize, passive: bool) -> Option<(usize, bool)> {
        let unit = &self.units[at];
        let mut next = self.skip_adverbs(at + 1);
        // "has on Monday died", "was today killed"
        if unit.can_be(Pos::AUXILIARY) && self.is(next, |unit| matches!(unit.kind, UnitKind::Time(_))) {
            next = self.skip_adverbs(next + 1);
        }
        // "has since died", "was first reported"
        let splits = |unit: &Unit<'a>| unit.tokens.len() == 1 && unit.word.can_be(Pos::ADVERB);
        let is_participle = |unit: &Unit<'a>| unit.can_be(Pos::PARTICIPLE) && !unit.can_be(Pos::NOUN);
        if unit.can_be(Pos::HAVE | Pos::BE) && self.is(next, splits) && self.is(next + 1, is_participle) {
            next += 1;
        }
        let following = self.units.get(next).filter(|unit| unit.kind == UnitKind::Word)?;
        let modifies = self.nominal(next + 1) && !following.has(Tags::HURT);
        let state =
            following.is_state() && !modifies && !(following.can_be(Pos::PREPOSITION) && unit.has(Tags::RESULT));
        let participle = following.can_be(Pos::PARTICIPLE) && !(modifies && following.can_be(Pos::ADJECTIVE));
        let perfect = participle || (following.can_be(Pos::PARTICIPLE) && following.has(Tags::SAY));
        let undergone = state || !following.has(Tags::INTRANSITIVE) || following.has(Tags::RISE | Tags::FIND);
        let progressive = following.can_be(Pos::GERUND) && !state && !following.can_be(Pos::PREPOSITION);
        if unit.can_be(Pos::MODAL | Pos::DO) {
            following.can_be(Pos::BASE).then_some((next, false))
        } else if (unit.can_be(Pos::HAVE) && perfect) || (unit.can_be(Pos::BE) && progressive) {
            Some((next, false))
        } else if unit.can_be(Pos::BE) && following.can_be(Pos::ADJECTIVE) && !following.can_be(Pos::NOUN) && !modifies
        {
            Some((next, true))
        } else if unit.can_be(Pos::BE) && (state || participle) {
            Some((next, undergone))
        } else if unit.has(Tags::LINK) || (passive && unit.has(Tags::RESULT | Tags::SAY) && !unit.is("said")) {
            let result = state || (participle && !modifies && !following.has(Tags::SAY));
            let lying =
                following.can_be(Pos::GERUND) && following.has(Tags::LINK | Tags::SUFFER) && unit.has(Tags::FIND);
            if result || lying { Some((next, result && undergone)) } else { self.raised(unit, next, passive) }
        } else {
            self.raised(unit, next, passive)
        }
    }

    /// "is said to have died", "managed to flee"
    fn raised(&self, unit: &Unit<'a>, next: usize, passive: bool) -> Option<(usize, bool)> {
        let hearsay = passive && unit.has(Tags::SAY | Tags::DOUBT) && !unit.word.lemma.starts_with("tell");
        let raises = unit.has(Tags::RAISE) || hearsay || (unit.can_be(Pos::ADJECTIVE) && unit.has(Tags::INTEND));
        (raises && self.infinitive_at(next)).then(|| (self.skip_adverbs(next + 1), false))
    }

    /// "shot dead", "beaten to death", "is not"
    fn trails(&self, main: &Unit<'a>, unit: &Unit<'a>) -> bool {
        (unit.has(Tags::FATAL) && unit.can_be(Pos::ADVERB))
            || (unit.is("dead") && main.has(Tags::ASSAULT | Tags::HIT))
            || (unit.has(Tags::NEGATIVE) && unit.can_be(Pos::ADVERB) && main.can_be(Pos::AUXILIARY))
    }
}

fn form_of(first: &Unit<'_>) -> Form {
    if first.is("to") {
        Form::Infinitive
    } else if first.is_state() || (first.can_be(Pos::PARTICIPLE) && !first.can_be(Pos::AUXILIARY)) {
        Form::Bare
    } else if first.can_be(Pos::GERUND) {
        Form::Gerund
    } else {
        Form::Finite
    }
}
