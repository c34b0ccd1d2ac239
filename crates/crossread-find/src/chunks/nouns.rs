//! Noun groups: determiner, number, modifiers and head, without anything that follows the head.

use super::units::{Unit, UnitKind};
use super::{Chunk, Chunker, Kind};
use crate::phrases::names::NameKind;
use crate::{Pos, Tags, Tokens, Word};

#[derive(Debug, Clone)]
pub struct Noun<'a> {
    /// Without a possessor: "two sons" in "the driver's two sons". The chunk covers both.
    pub tokens: Tokens,
    pub chunk: usize,
    pub sentence: usize,
    /// The common noun or pronoun at its head: "commander" in "commander Ana Ruiz".
    /// `None` for a bare number or a bare name.
    pub head: Option<(&'a Word, Tokens)>,
    /// The head's tags. A person's name gives `PERSON`.
    pub tags: Tags,
    /// The tags of the determiner, the modifiers, and the words of a name that modifies.
    pub modifiers: Tags,
    pub plural: bool,
    pub pronoun: bool,
    /// Whether a possessive or a possessor stands before it.
    pub possessed: bool,
    /// Whether it counts within something said before: "ten of them".
    pub partitive: bool,
    /// The quantity that counts it, or that it is.
    pub quantity: Option<usize>,
    /// The quantity that gives an age.
    pub age: Option<usize>,
    /// The name that it is. A name that only modifies ("Acme workers") is not given.
    pub name: Option<usize>,
    /// A time that modifies it: "the 2004 siege".
    pub time: Option<usize>,
    pub link: Link,
}

/// How a noun group hangs on the rest of its sentence. Nouns and clauses are given by index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// A subject, or unattached.
    Free,
    Object(usize),
    /// After a preposition (a chunk's index). The host is the noun just before that, if any.
    Oblique {
        preposition: usize,
        host: Option<usize>,
    },
    /// Joined by "and" or a list's comma to the first conjunct.
    Conjunct(usize),
    /// Another name or description of the same thing.
    Apposition(usize),
    /// A part of another noun: "including two children".
    Subset(usize),
    Possessor(usize),
}

impl Link {
    /// The noun that this one hangs on.
    pub fn parent(self) -> Option<usize> {
        match self {
            Link::Conjunct(noun) | Link::Apposition(noun) | Link::Subset(noun) | Link::Possessor(noun) => Some(noun),
            Link::Oblique { host, .. } => host,
            Link::Free | Link::Object(_) => None,
        }
    }
}

impl Noun<'_> {
    /// Whether the head has any of these tags.
    pub fn has(&self, tags: Tags) -> bool {
        self.tags.intersects(tags)
    }

    /// Whether a determiner or modifier has any of these tags.
    pub fn with(&self, tags: Tags) -> bool {
        self.modifiers.intersects(tags)
    }

    /// Whether it is a number with no noun: "killing twelve".
    pub fn is_bare_number(&self) -> bool {
        self.head.is_none() && self.name.is_none() && self.quantity.is_some()
    }

    /// Whether it is people, or a bare number that may be.
    pub fn may_be_people(&self) -> bool {
        self.has(Tags::PERSON) || (self.is_bare_number() && !self.has(Tags::AMOUNT))
    }

    /// Whether its head is a word or a name that says nothing about what it is.
    pub fn is_unknown(&self) -> bool {
        match &self.head {
            Some((word, _)) => word.pos.is_empty() && word.tags.is_empty(),
            None => self.name.is_some() && !self.has(Tags::PERSON),
        }
    }

    /// Whether it is only an age: the "34" of "Ruiz, 34".
    pub fn is_age(&self) -> bool {
        self.age.is_some() && !self.has_substance()
    }

    pub(super) fn has_substance(&self) -> bool {
        self.head.is_some() || self.name.is_some()
    }
}

impl<'a> Chunker<'_, 'a> {
    pub(super) fn noun_group(&mut self) {
        let first = &self.units[self.at];
        let mut noun = self.simple_noun(false);
        while self.is(self.at, |unit| unit.kind == UnitKind::Possessive) {
            self.at += 1;
            if !self.nominal(self.at) && !self.is(self.at, |unit| unit.kind != UnitKind::Word && self.fits_front(unit))
            {
                break;
            }
            let time = noun.time;
            noun.link = Link::Possessor(self.syntax.nouns.len() + 1);
            self.syntax.nouns.push(noun);
            noun = self.simple_noun(true);
            noun.time = noun.time.or(time);
        }
        let word = noun.head.as_ref().map_or(first.word, |(word, _)| word);
        let tokens = first.tokens.start..self.units[self.at - 1].tokens.end;
        self.syntax.chunks.push(Chunk { tokens, kind: Kind::Noun(self.syntax.nouns.len()), word });
        self.syntax.nouns.push(noun);
    }

    fn fits_front(&self, unit: &Unit<'a>) -> bool {
        matches!(unit.kind, UnitKind::Count(_) | UnitKind::Measure(_))
    }

    /// Takes at least one unit.
    fn simple_noun(&mut self, possessed: bool) -> Noun<'a> {
        let first = self.at;
        let mut noun = Noun {
            tokens: self.units[first].tokens.clone(),
            chunk: self.syntax.chunks.len(),
            sentence: self.sentence,
            head: None,
            tags: Tags::empty(),
            modifiers: if possessed { Tags::DEFINITE } else { Tags::empty() },
            plural: false,
            pronoun: false,
            possessed,
            partitive: false,
            quantity: None,
            age: None,
            name: None,
            time: None,
            link: Link::Free,
        };
        if !self.determiners(&mut noun) {
            while let Some(unit) = self.units.get(self.at)
                && (self.at == first || self.goes_on(&noun, unit))
            {
                self.take(&mut noun, unit);
            }
            self.finish(&mut noun);
            // "the head" of a body, unlike "the head of the council".
            if noun.has(Tags::BODY_PART)
                && noun.name.is_none()
                && noun.with(Tags::DEFINITE)
                && self.at - first <= 2
                && !self.is(self.at, |unit| unit.is("of"))
            {
                noun.tags -= Tags::PERSON;
            }
        }
        self.partitive(&mut noun);
        noun.tokens.end = self.units[self.at - 1].tokens.end;
        noun
    }

    /// Takes the determiners. True if they turn out to be a pronoun, which is the whole group.
    fn determiners(&mut self, noun: &mut Noun<'a>) -> bool {
        let units = self.units;
        while let Some(unit) = units.get(self.at).filter(|u| u.can_be(Pos::DETERMINER | Pos::POSSESSIVE | Pos::PRONOUN))
        {
            self.at += 1;
            let stacked = !unit.has(Tags::INDEFINITE) && !unit.can_be(Pos::POSSESSIVE) && unit.can_be(Pos::ADVERB);
            let before_determiner = stacked && self.is(self.at, |next| next.can_be(Pos::DETERMINER | Pos::POSSESSIVE));
            let before_noun = self.is(self.at, |next| {
                self.fits_front(next)
                    || (next.can_be(Pos::ADJECTIVE) && !next.is_state() && !next.can_be(Pos::FUNCTION | Pos::ADVERB))
            }) || self.nominal(self.at);
            let determines = unit.can_be(Pos::DETERMINER | Pos::POSSESSIVE) && (before_determiner || before_noun);
            if unit.can_be(Pos::PRONOUN) && !determines {
                noun.head = Some((unit.word, unit.tokens.clone()));
                (noun.tags, noun.pronoun, noun.plural) = (unit.tags, true, unit.can_be(Pos::PLURAL));
                return true;
            }
            noun.possessed |= unit.can_be(Pos::POSSESSIVE);
            noun.modifiers |= match unit.can_be(Pos::POSSESSIVE) {
                true => Tags::DEFINITE | (unit.tags & Tags::SPEAKER),
                false => unit.tags - Tags::PERSON,
            };
            if !before_determiner {
                break;
            }
        }
        false
    }

    fn take(&mut self, noun: &mut Noun<'a>, unit: &Unit<'a>) {
        self.at += 1;
        match unit.kind {
            UnitKind::Count(quantity) => noun.quantity = noun.quantity.or(Some(quantity)),
            UnitKind::Measure(quantity) if !self.nominal(self.at) => {
                noun.quantity = Some(quantity);
                noun.tags = Tags::AMOUNT;
            }
            UnitKind::Age(quantity) => noun.age = Some(quantity),
            UnitKind::Time(time) => noun.time = Some(time),
            UnitKind::Name(name, kind) => {
                let person = kind == NameKind::Person;
                // A title stays the head of a person's name. Any other name takes over.
                if !(person && noun.has(Tags::PERSON)) {
                    noun.modifiers |= noun.tags;
                    (noun.head, noun.tags) = (None, Tags::empty());
                }
                noun.name = Some(name);
                noun.plural = !person && unit.word.can_be(Pos::PLURAL);
                if person {
                    noun.tags |= Tags::PERSON;
                } else if unit.word.has(Tags::PERSON) && kind != NameKind::Place {
                    // "two Maoists", "three Italians"
                    (noun.head, noun.tags) = (Some((unit.word, unit.tokens.clone())), unit.word.tags);
                } else {
                    noun.modifiers |= unit.word.tags & (Tags::SOLDIER | Tags::MILITANT | Tags::HOSPITAL);
                }
            }
            UnitKind::Mark(Kind::Open) => {
                self.at -= 1;
                self.at = self.inner_bracket().unwrap_or(self.at + 1);
            }
            UnitKind::Word if unit.can_be(Pos::NOUN) && !unit.can_be(Pos::FUNCTION) => {
                noun.modifiers |= noun.tags;
                noun.head = Some((unit.word, unit.tokens.clone()));
                (noun.tags, noun.name, noun.plural) =
                    (unit.tags, None, unit.can_be(Pos::PLURAL) || unit.has(Tags::PAIR));
            }
            _ => noun.modifiers |= unit.tags,
        }
    }

    /// Gives a head to "the wounded", "another" and "a 14-year-old".
    fn finish(&self, noun: &mut Noun<'a>) {
        let last = &self.units[self.at - 1];
        // "a second was hurt"
        let counts_on = noun.with(Tags::INDEFINITE) && last.has(Tags::ORDINAL) && last.has(Tags::OTHER);
        if counts_on && self.is(self.at, |next| next.can_be(Pos::AUXILIARY | Pos::PAST)) {
            noun.modifiers |= last.tags;
            noun.head = None;
        }
        if noun.has_substance() {
            return;
        }
        if noun.age.is_some() {
            noun.tags |= Tags::PERSON | Tags::GENERIC;
        } else if last.has(Tags::DEAD | Tags::MISSING | Tags::KILL | Tags::WOUND | Tags::ASSAULT) {
            noun.head = Some((last.word, last.tokens.clone()));
            noun.tags = Tags::PERSON | Tags::GENERIC | Tags::VICTIM;
            noun.plural = !last.is("deceased");
        } else if noun.quantity.is_none() && noun.with(Tags::OTHER) {
            noun.head = Some((last.word, last.tokens.clone()));
            noun.tags = Tags::PERSON | Tags::GENERIC;
        } else if noun.quantity.is_none() && last.kind == UnitKind::Word {
            noun.head = Some((last.word, last.tokens.clone()));
            noun.tags = last.tags;
        }
    }

    /// Takes the "of them" of "ten of them".
    fn partitive(&mut self, noun: &mut Noun<'a>) {
        let quantifier = noun.pronoun && !noun.has(Tags::SUBJECT | Tags::OBJECT);
        if !noun.is_bare_number() && !quantifier {
            return;
        }
        let whole = |unit: &Unit<'a>| unit.is("them") || unit.is("these") || unit.is("those");
        if self.is(self.at, |unit| unit.is("of whom") || unit.is("of which")) {
            self.at += 1;
        } else if self.is(self.at, |unit| unit.is("of") || unit.is("among"))
            && self.is(self.at + 1, |unit| whole(unit) && (unit.is("them") || !self.starts_noun(self.at + 2)))
        {
            self.at += 2;
        } else if self.is(self.at, |unit| unit.is("among them")) {
            self.at += 1;
        } else {
            return;
        }
        noun.partitive = true;
    }
}
