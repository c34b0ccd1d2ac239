//! Where a noun group ends: whether the next word goes on with it, or is a verb.

use super::units::{Unit, UnitKind};
use super::{Chunker, Kind, Noun};
use crate::phrases::names::NameKind;
use crate::speech::SpeechWord;
use crate::{Pos, Tags};

impl<'a> Chunker<'_, 'a> {
    pub(super) fn goes_on(&self, noun: &Noun<'a>, unit: &Unit<'a>) -> bool {
        let next = self.at + 1;
        let headed = noun.has_substance();
        // Nothing but a name or "personnel" follows a plural of people: "told reporters gunmen had fled".
        let closed = noun
            .head
            .as_ref()
            .is_some_and(|(word, _)| word.has(Tags::PERSON) && !word.can_be(Pos::SINGULAR) && word.form != word.lemma);
        match unit.kind {
            UnitKind::Count(_) | UnitKind::Measure(_) => !headed && (noun.quantity.is_none() || self.nominal(next)),
            UnitKind::Age(_) => !headed && noun.age.is_none(),
            UnitKind::Time(_) => {
                !headed && (noun.quantity.is_none() || noun.with(Tags::DEFINITE)) && self.nominal(next)
            }
            UnitKind::Name(_, kind) => {
                let second_name = noun.has(Tags::PERSON) && noun.name.is_some() && kind != NameKind::Other;
                !closed && !second_name
            }
            UnitKind::Mark(Kind::Mark) => !headed && self.nominal(next),
            UnitKind::Mark(Kind::Open) => !closed && self.inner_bracket().is_some(),
            UnitKind::Mark(Kind::Comma) => !headed && self.between_adjectives(),
            UnitKind::Mark(_) | UnitKind::Possessive => false,
            UnitKind::Word if unit.can_be(Pos::FUNCTION) => !headed && self.function_word_goes_on(noun, unit),
            UnitKind::Word if headed => !closed && self.follows_noun(noun, unit),
            UnitKind::Word => self.follows_modifier(noun, unit),
        }
    }

    /// The end of a bracket that the group goes on after: "People's Front (PF) fighters".
    pub(super) fn inner_bracket(&self) -> Option<usize> {
        let open = self.at;
        let close = (open + 1..open + 10).find(|&at| self.is(at, |unit| unit.kind == UnitKind::Mark(Kind::Close)))?;
        let aside = self.is(open + 1, |unit| matches!(unit.kind, UnitKind::Age(_)));
        let goes_on = self.is(close + 1, |unit| match unit.kind {
            UnitKind::Name(_, kind) => kind == NameKind::Person,
            _ => self.nominal(close + 1) && !unit.can_be(Pos::PAST) && !unit.is_state(),
        });
        (goes_on && !aside).then_some(close + 1)
    }

    fn between_adjectives(&self) -> bool {
        let plain =
            |unit: &Unit<'a>| unit.can_be(Pos::ADJECTIVE | Pos::GERUND) && !unit.is_state() && !unit.has(Tags::OTHER);
        self.is(self.at - 1, plain) && self.is(self.at + 1, plain) && self.nominal(self.at + 2)
    }

    fn function_word_goes_on(&self, noun: &Noun<'a>, unit: &Unit<'a>) -> bool {
        let after_determiner = self.is(self.at - 1, |before| before.can_be(Pos::DETERMINER | Pos::POSSESSIVE));
        let after_vague = noun.quantity.is_some() && self.is(self.at - 1, |u| matches!(u.kind, UnitKind::Count(_)));
        (unit.is("of")
            && after_vague
            && self.is(self.at + 1, |next| next.kind == UnitKind::Word)
            && self.nominal(self.at + 1))
            || (unit.can_be(Pos::CONJUNCTION) && self.between_adjectives())
            || (after_determiner && unit.can_be(Pos::NOUN | Pos::ADJECTIVE | Pos::GERUND) && !unit.can_be(Pos::PRONOUN))
    }

    /// After a determiner, a number or an adjective.
    fn follows_modifier(&self, noun: &Noun<'a>, unit: &Unit<'a>) -> bool {
        let modifies = self.nominal(self.at + 1);
        let may_stand_alone = noun.quantity.is_some() || noun.age.is_some() || noun.with(Tags::OTHER | Tags::ORDINAL);
        // "the two dead" is a noun group; "two dead" is a clause.
        let predicate =
            may_stand_alone && !(noun.with(Tags::DEFINITE) && noun.age.is_none() && !unit.has(Tags::INTRANSITIVE));
        if unit.is_state() {
            return (modifies && !unit.has(Tags::HURT)) || (!predicate && !unit.has(Tags::HURT));
        }
        if unit.can_be(Pos::PAST | Pos::PARTICIPLE) {
            let object = matches!(self.previous(), Some(Kind::Verb(clause)) if !self.syntax.clauses[clause].word.has(Tags::SAY | Tags::RESULT));
            let active = unit.has(Tags::SAY | Tags::SUFFER) && !unit.can_be(Pos::ADJECTIVE);
            let subject = noun.age.is_some() && !unit.can_be(Pos::ADJECTIVE);
            let headless =
                self.is(self.at - 1, |before| before.can_be(Pos::PARTICIPLE) || before.is_state()) && !modifies;
            return !headless
                && (!predicate || (modifies && !active && !subject) || (object && unit.can_be(Pos::NOUN)));
        }
        if unit.can_be(Pos::NOUN | Pos::ADJECTIVE) {
            return !(predicate && unit.can_be(Pos::THIRD) && (noun.age.is_some() || unit.has(Tags::LINK)));
        }
        if unit.can_be(Pos::ADVERB) {
            let next = self.at + 1;
            let verb = self.is(next, |next| next.can_be(Pos::PARTICIPLE));
            return if verb {
                self.nominal(next + 1) && !predicate
            } else {
                self.is(next, |n| n.can_be(Pos::ADJECTIVE) && !n.is_state())
            };
        }
        !predicate || (unit.can_be(Pos::GERUND) && modifies && !unit.has(Tags::SUFFER | Tags::KILL | Tags::WOUND))
    }

    /// After a noun or a name, where a verb would end the group.
    fn follows_noun(&self, noun: &Noun<'a>, unit: &Unit<'a>) -> bool {
        let next = self.at + 1;
        if unit.is_state() || unit.can_be(Pos::PAST | Pos::PARTICIPLE) && !unit.can_be(Pos::BASE) {
            return false;
        }
        // A verb's base form cannot follow a singular: "from the ferry capsize".
        let bare_base = unit.pos & Pos::VERB == Pos::BASE && !unit.can_be(Pos::NOUN | Pos::ADJECTIVE | Pos::ADVERB);
        if bare_base
            && !noun.plural
            && noun.has(Tags::VEHICLE | Tags::BUILDING)
            && self.previous() == Some(Kind::Preposition)
        {
            return !self.opens_noun(next);
        }
        if !unit.can_be(Pos::NOUN) {
            let modifies_person = unit.can_be(Pos::ADJECTIVE) && self.is(next, |next| next.has(Tags::PERSON));
            return modifies_person || (unit.can_be(Pos::ADJECTIVE) && !unit.can_be(Pos::ADVERB) && self.nominal(next));
        }
        if !unit.can_be(Pos::VERB) {
            return !(unit.can_be(Pos::ADVERB) && noun.has(Tags::PERSON) && !self.nominal(next));
        }
        let named_person = noun.has(Tags::PERSON) && noun.name.is_some();
        let title = unit.has(Tags::PERSON) && self.is(next, |next| matches!(next.kind, UnitKind::Name(..)));
        let object_follows =
            (self.opens_noun(next) && !title) || self.is(next, |next| next.is("that") && unit.has(Tags::SAY));
        let verb_follows = self.is(next, |next| next.can_be(Pos::AUXILIARY) || next.is("of"));
        let verby = !unit.has(Tags::NOUNY | Tags::PERSON | Tags::INCIDENT) && !verb_follows;
        let expects_verb = !matches!(self.previous(), Some(Kind::Preposition))
            && !matches!(self.previous(), Some(Kind::Verb(clause)) if !self.syntax.clauses[clause].word.has(Tags::SAY));
        // "Sella plans to", "Greens hope they": a bare name is a subject, whatever its number.
        let bare_name = noun.name.is_some() && !noun.with(Tags::DEFINITE | Tags::INDEFINITE);
        let agrees =
            bare_name || (unit.can_be(Pos::THIRD) && !noun.plural && noun.has(Tags::PERSON | Tags::INSTITUTION));
        let speech = unit.word.speech;
        let content_follows = (speech.has(SpeechWord::INFINITIVE) && self.infinitive_at(next))
            || (speech.has(SpeechWord::CLAUSE | SpeechWord::STATES | SpeechWord::OBJECT) && object_follows);
        let clause_follows = speech.has(SpeechWord::CLAUSE) && self.is(next, |next| next.has(Tags::SUBJECT));
        let verb = if expects_verb && ((agrees && content_follows) || clause_follows) {
            true
        } else if unit.can_be(Pos::GERUND) {
            object_follows
                || (unit.has(Tags::KILL | Tags::WOUND) && self.person_ahead(next))
                || (noun.has(Tags::PERSON)
                    && (self.is(next, |n| n.has(Tags::PERSON)) || !unit.has(Tags::INCIDENT | Tags::DEATH))
                    && !verb_follows)
        } else if unit.can_be(Pos::PAST) {
            !verb_follows
        } else if unit.can_be(Pos::THIRD) {
            let singular = noun.with(Tags::INDEFINITE) || named_person;
            let person_follows = self.is(next, |next| next.has(Tags::PERSON)) && expects_verb;
            let value_follows = (unit.has(Tags::RISE) && self.is(next, |next| next.is("to") || next.is("past")))
                || (unit.has(Tags::STAND | Tags::FALL) && noun.has(Tags::TOLL));
            object_follows
                || value_follows
                || person_follows
                || (singular && !verb_follows)
                || (verby && expects_verb && unit.has(Tags::SAY))
        } else {
            noun.plural
                && ((object_follows && expects_verb) || (verby && expects_verb && !self.is(next, Unit::is_surely_verb)))
        };
        !verb
    }

    /// Whether the words from a unit on end in a person: "Shiite scholar", unlike "spree".
    fn person_ahead(&self, at: usize) -> bool {
        let words = self.units.iter().skip(at).take(4).take_while(|unit| unit.nominal() != Some(false));
        words
            .last()
            .is_some_and(|unit| unit.has(Tags::PERSON) || matches!(unit.kind, UnitKind::Name(_, NameKind::Person)))
    }
}
