//! What the lexicon knows about one word form, as bit sets.

use bitflags::bitflags;

use super::{EventCue, EventWord};
use crate::CoverWord;
use crate::phrases::{names::NameWord, quantities::NumberWord, times::TimeWord};
use crate::speech::SpeechWord;

/// One word form, or one form of an entry of several words. All its senses are merged.
///
/// The fields that every token is asked for come first, and fill one cache line.
#[derive(Debug, Clone, Default)]
#[repr(C, align(64))]
pub struct Word {
    pub tags: Tags,
    /// The form in lower case; empty for a word that the lexicon lacks.
    pub form: Box<str>,
    pub number: NumberWord,
    pub time: TimeWord,
    pub pos: Pos,
    pub name: NameWord,
    pub(super) id: u32,
    /// The [`Self::follower_bit`] of each word that follows this one in a longer entry.
    pub(super) followers: u32,
    pub speech: SpeechWord,
    pub cover: CoverWord,
    /// The dictionary form.
    pub lemma: Box<str>,
    /// What a figure that this word governs measures: `evacuated` for "evacuate".
    pub measure: Option<Box<str>>,
    pub event: Option<Box<EventWord>>,
    /// Whether a user's row gave it a sense.
    pub taught: bool,
}

impl Word {
    /// Whether the word can be any of these parts of speech.
    pub fn can_be(&self, pos: Pos) -> bool {
        self.pos.intersects(pos)
    }

    /// Whether the word has any of these tags.
    pub fn has(&self, tags: Tags) -> bool {
        self.tags.intersects(tags)
    }

    /// Whether the word has any of these `event:` tags.
    pub fn cues(&self, cues: EventCue) -> bool {
        self.event.as_ref().is_some_and(|event| event.cues.intersects(cues))
    }

    #[inline]
    pub(super) fn follower_bit(&self) -> u32 {
        1 << (self.id % u32::BITS)
    }

    /// Takes in one tag of a lexicon row. False if no such tag exists.
    pub(super) fn learn(&mut self, tag: &Tag<'_>) -> bool {
        match *tag {
            Tag::Plain(tags) => self.tags |= tags,
            Tag::Prefixed("measure", measure) => self.measure = Some(measure.into()),
            Tag::Prefixed("number", tag) => return self.number.learn(tag),
            Tag::Prefixed("cover", tag) => return self.cover.learn(tag),
            Tag::Prefixed("time", tag) => return self.time.learn(tag),
            Tag::Prefixed("name", tag) => return self.name.learn(tag),
            Tag::Prefixed("speech", tag) => return self.speech.learn(tag),
            Tag::Prefixed(prefix, tag) if EventWord::PREFIXES.contains(&prefix) => {
                return self.event.get_or_insert_default().learn(prefix, tag).is_some();
            }
            Tag::Prefixed(..) => return false,
        }
        true
    }
}

/// A tag as a row gives it: `person`, or `name:title` for the pass that the prefix names.
pub(super) enum Tag<'a> {
    Plain(Tags),
    Prefixed(&'a str, &'a str),
}

impl<'a> Tag<'a> {
    pub fn parse(tag: &'a str) -> Option<Self> {
        match tag.split_once(':') {
            Some((prefix, rest)) => Some(Self::Prefixed(prefix, rest)),
            None => Tags::from_name(&tag.to_ascii_uppercase()).map(Self::Plain),
        }
    }
}

bitflags! {
    /// The parts of speech that a form can have.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Pos: u32 {
        const SINGULAR = 1;
        const PLURAL = 1 << 1;
        const BASE = 1 << 2;
        const THIRD = 1 << 3;
        const PAST = 1 << 4;
        const PARTICIPLE = 1 << 5;
        const GERUND = 1 << 6;
        const ADJECTIVE = 1 << 7;
        const ADVERB = 1 << 8;
        const DETERMINER = 1 << 9;
        const POSSESSIVE = 1 << 10;
        const PRONOUN = 1 << 11;
        const PREPOSITION = 1 << 12;
        const CONJUNCTION = 1 << 13;
        const SUBORDINATOR = 1 << 14;
        const RELATIVE = 1 << 15;
        const BE = 1 << 16;
        const HAVE = 1 << 17;
        const DO = 1 << 18;
        const MODAL = 1 << 19;

        const NOUN = Self::SINGULAR.bits() | Self::PLURAL.bits();
        const VERB = Self::BASE.bits() | Self::THIRD.bits() | Self::PAST.bits() | Self::PARTICIPLE.bits() | Self::GERUND.bits();
        const AUXILIARY = Self::BE.bits() | Self::HAVE.bits() | Self::DO.bits() | Self::MODAL.bits();
        /// The closed word classes.
        const FUNCTION = Self::DETERMINER.bits() | Self::POSSESSIVE.bits() | Self::PRONOUN.bits()
            | Self::PREPOSITION.bits() | Self::CONJUNCTION.bits() | Self::SUBORDINATOR.bits()
            | Self::RELATIVE.bits() | Self::AUXILIARY.bits();
    }
}

bitflags! {
    /// What a word means, as far as the reader cares. A row names a tag in lower case.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Tags: u128 {
        // People.
        const PERSON = 1;
        const MALE = 1 << 1;
        const FEMALE = 1 << 2;
        const CHILD = 1 << 3;
        const CIVILIAN = 1 << 4;
        const SOLDIER = 1 << 5;
        const POLICE = 1 << 6;
        /// Whoever carries out an attack: gunman, bomber.
        const ATTACKER = 1 << 7;
        /// A member of an armed group, whether attacker or attacked.
        const MILITANT = 1 << 8;
        /// Named by a tie to someone else: daughter, neighbour.
        const KIN = 1 << 9;
        const VICTIM = 1 << 10;
        /// Says nothing about who the person is: person, individual, other.
        const GENERIC = 1 << 11;
        /// Many people under a singular noun: family, crowd.
        const COLLECTIVE = 1 << 12;
        /// Exactly two: couple, both.
        const PAIR = 1 << 13;
        const ADULT = 1 << 14;
        /// A child whom reports also call a man or a woman: teenager.
        const YOUTH = 1 << 15;
        /// Of the police, unless a word before it says otherwise: officer.
        const OFFICER = 1 << 37;

        // Things.
        const ANIMAL = 1 << 16;
        const CORPSE = 1 << 17;
        const DEATH = 1 << 18;
        const INJURY = 1 << 19;
        /// Harm that may be either death or injury.
        const CASUALTY = 1 << 20;
        const TOLL = 1 << 21;
        const LIFE = 1 << 22;
        const CONDITION = 1 << 23;
        const HOSPITAL = 1 << 24;
        const WEAPON = 1 << 25;
        const BODY_PART = 1 << 26;
        /// One event: blast, crash.
        const INCIDENT = 1 << 27;
        /// A run of events: war, season.
        const CAMPAIGN = 1 << 28;
        const PERIOD = 1 << 29;
        const VEHICLE = 1 << 30;
        const BUILDING = 1 << 31;
        const INSTITUTION = 1 << 32;
        /// Only holds a number: "a total of".
        const AMOUNT = 1 << 33;
        /// With a number, counts people and not their hurts: "30 injuries", unlike "30 wounds".
        const TALLIED = 1 << 34;
        /// "No word on casualties" does not say that there were none.
        const INFORMATION = 1 << 35;
        /// "No serious injuries" leaves room for slight ones.
        const GRAVE = 1 << 36;

        // Verbs and the adjectives of their results.
        /// Its object dies.
        const KILL = 1 << 40;
        /// Its subject dies.
        const DIE = 1 << 41;
        /// Its object is wounded.
        const WOUND = 1 << 42;
        /// Its object is wounded, unless the report says more: shoot, stab.
        const ASSAULT = 1 << 43;
        /// Harms only with a weapon or a part of the body: hit, strike.
        const HIT = 1 << 44;
        const SUFFER = 1 << 45;
        /// Its object ends in a state: leave, find, declare.
        const RESULT = 1 << 46;
        const FIND = 1 << 47;
        const RISE = 1 << 48;
        const FALL = 1 << 49;
        /// Gives a value without changing it: stand at, put at.
        const STAND = 1 << 50;
        const TAKE = 1 << 51;
        const LOSE = 1 << 52;
        const CAUSE = 1 << 53;
        const TREAT = 1 << 54;
        const CARRY = 1 << 55;
        const IDENTIFY = 1 << 56;
        const INCLUDE = 1 << 57;
        /// Takes a clause: say, believe.
        const SAY = 1 << 58;
        const DENY = 1 << 59;
        /// What follows has not happened: plan, threaten, try.
        const INTEND = 1 << 60;
        /// What follows is not sure: fear, may.
        const DOUBT = 1 << 61;
        /// Passes its subject on to an infinitive that it leaves true: manage, appear.
        const RAISE = 1 << 62;
        /// Links its subject to a state: remain, go, lie.
        const LINK = 1 << 63;
        /// Takes no object, so its participle is never passive.
        const INTRANSITIVE = 1 << 64;
        const DEAD = 1 << 65;
        const HURT = 1 << 66;
        const MISSING = 1 << 67;
        const UNHARMED = 1 << 68;
        /// Turns harm into death: fatally, to death.
        const FATAL = 1 << 69;
        const SURVIVE = 1 << 70;
        const VANISH = 1 << 71;
        const ACCUSE = 1 << 73;
        /// Its subject dies by its own attack: blow himself up.
        const SELF_DESTROY = 1 << 74;
        /// Uses a firearm, and says nothing of harm: open fire.
        const FIRE = 1 << 75;
        const DETONATE = 1 << 76;
        /// Said of things as often as of people: neutralise, cripple.
        const FIGURATIVE = 1 << 77;
        /// A death by one's own hand.
        const SUICIDE = 1 << 78;
        /// Reports words without vouching for them: claim, boast.
        const CLAIM = 1 << 79;

        // Grammar and discourse.
        const NEGATIVE = 1 << 80;
        const DEFINITE = 1 << 81;
        const INDEFINITE = 1 << 82;
        /// Beyond those already counted: other, more.
        const OTHER = 1 << 83;
        /// Opens a subset: including, among them.
        const SUBSET = 1 << 84;
        /// Adds to a noun group as "and" does: along with.
        const BESIDE = 1 << 85;
        const REFLEXIVE = 1 << 86;
        /// Only ever a subject: he, they.
        const SUBJECT = 1 << 87;
        /// Only ever an object: him, them.
        const OBJECT = 1 << 88;
        const CONDITIONAL = 1 << 89;
        /// Points at another event: previous, separate.
        const ELSEWHERE = 1 << 90;
        /// Marks a running total or a habit: so far this year, annually.
        const RUNNING = 1 << 91;
        /// Compares events: deadliest, worst.
        const RECORD = 1 << 92;
        const ORDINAL = 1 << 93;
        /// Marks a figure that no longer stands: initially, wrongly.
        const SUPERSEDED = 1 << 94;
        const CORRECTION = 1 << 95;
        /// Mostly a noun, though it can be a verb.
        const NOUNY = 1 << 96;
        /// Too common to tell statements apart.
        const STOP = 1 << 97;
        const ALSO = 1 << 98;
        const LATER = 1 << 99;
        /// Stands for people already mentioned: the speaker or the hearer.
        const SPEAKER = 1 << 100;
        /// Ends the reach of a denial or a retraction: but, however.
        const TURN = 1 << 101;
        /// Opens a clause about the same moment as the main one: when, after.
        const WHEN = 1 << 102;
        /// Offers a number as the sum of all: in total.
        const ALTOGETHER = 1 << 103;
        /// Only acted out or supposed: mock, scenario.
        const STAGED = 1 << 106;
        /// Calls a claim false: baseless.
        const UNTRUE = 1 << 107;

        // For tokens and sentences.
        /// Written with a full stop that need not end a sentence: Mr., Gov., Calif.
        const ABBREVIATION = 1 << 110;
        /// An abbreviation that always has more after it: Mr., Lt.
        const PREFIX = 1 << 111;
        /// An abbreviation even in lower case: etc.
        const ANY_CASE = 1 << 112;
        /// An abbreviation only where the sentence plainly goes on: No. 4.
        const AMBIGUOUS = 1 << 113;
        /// Starts a sentence if it has a capital after an abbreviation: Police.
        const OPENER = 1 << 114;
        /// Never starts a sentence after an abbreviation: Monday.
        const FOLLOWER = 1 << 115;
    }
}
