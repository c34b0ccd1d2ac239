//! The phrases that are attached to a count: "in the town of Kotla", "at the scene", "of smoke inhalation".
//!
//! In the lead, such a phrase says what the event is. Later, one that only repeats the opening confines nobody.

use crossread_find::chunks::{Clause, Form, Kind, Link, Noun};
use crossread_find::phrases::names::{NameKind, NameWord};
use crossread_find::{CoverWord, Pos, Tags, Term};
use smallvec::SmallVec;

use super::{Counted, Qualifiers};
use crate::tolls::harm::{Harm, State};
use crate::{Coverage, Limit};

const PLACE_SIZES: NameWord = NameWord::SITE
    .union(NameWord::FEATURE)
    .union(NameWord::QUARTER)
    .union(NameWord::TOWN)
    .union(NameWord::DISTRICT)
    .union(NameWord::DIVISION);

/// What a phrase says of the count that it is attached to.
enum Sense {
    /// How, why or when, of the same people.
    Nothing,
    Area,
    People,
    Limit(Limit),
    Unknown,
}

impl<'a> Qualifiers<'_, 'a> {
    pub(super) fn read_attached(&self, counted: Counted, harm: Option<&Harm>, coverage: &mut Coverage) {
        let (document, syntax) = (self.document, &self.document.syntax);
        let in_opening = syntax.nouns[counted.noun].sentence <= self.opening.lead;
        let mut of_the_cause = false;
        for at in self.attached(counted) {
            let noun = &syntax.nouns[at];
            // What follows "in an attack" describes the attack.
            of_the_cause |= noun.has(Tags::INCIDENT | Tags::CAMPAIGN);
            // "the town of Kotla" is Kotla.
            let named = syntax.complement(at, "of").map(|of| &syntax.nouns[of]).filter(|of| self.is_place_name(of));
            let noun = named.filter(|_| noun.name.is_none()).unwrap_or(noun);
            let words = match (noun.name, &noun.head) {
                (Some(name), _) => &document.names[name].tokens,
                (None, Some((_, head))) => head,
                (None, None) => continue,
            };
            // Two counties share the word "County", and nothing else.
            let is_sized = words.len() > 1 && document.tokens[words.end - 1].word.name.intersects(PLACE_SIZES);
            let repeats = !in_opening
                && (self.opening.has(document, &(words.start..words.end - usize::from(is_sized)))
                    || self.opening.has(document, &syntax.nouns[at].tokens) && noun.name.is_none());
            let stem =
                || Term::of(&document.tokens[words.end - 1]).filter(|_| noun.name.is_none()).map(|term| term.stem);
            let cited = || Some(self.cited(&stem().unwrap_or(document.words(words).into()), words));
            match self.sense(at, counted, harm) {
                Sense::Limit(Limit::Manner | Limit::Episode) | Sense::Area | Sense::Unknown if repeats => {}
                Sense::Limit(limit) => coverage.limits.push(limit),
                Sense::Unknown if of_the_cause => {}
                Sense::Unknown if !in_opening => coverage.unknown = coverage.unknown.or(Some(self.span(&noun.tokens))),
                Sense::Area | Sense::Unknown if coverage.area.is_none() => coverage.area = cited(),
                Sense::People if coverage.people.is_none() => coverage.people = cited(),
                _ => {}
            }
        }
    }

    pub(super) fn is_place_name(&self, noun: &Noun<'_>) -> bool {
        noun.name.is_some_and(|name| self.document.names[name].kind == NameKind::Place)
    }

    fn sense(&self, at: usize, counted: Counted, harm: Option<&Harm>) -> Sense {
        let syntax = &self.document.syntax;
        let noun = &syntax.nouns[at];
        let preposition = syntax.preposition(at).map_or("", |word| &word.form);
        let locates = matches!(preposition, "in" | "at" | "on" | "near" | "inside" | "outside" | "aboard" | "within")
            || (at < counted.noun && preposition.is_empty() && self.is_place_name(noun));
        let (head, size) = noun.head.as_ref().map_or_else(Default::default, |(word, _)| (word.cover, word.name));
        let words = self.words_in(&noun.tokens);
        let on_the_count = noun.link.parent() == Some(counted.noun);
        let hurt = harm.is_some_and(|harm| harm.state != State::Killed);
        let cared_for =
            harm.is_some_and(|harm| harm.state == State::Treated || harm.later) || (hurt && preposition == "to");
        match () {
            () if words.contains(CoverWord::SEQUEL) && (locates || preposition == "to") => Sense::Limit(Limit::Episode),
            () if noun.has(Tags::INJURY | Tags::CONDITION) && hurt && words.contains(CoverWord::GRAVE) => {
                Sense::Limit(Limit::Grave)
            }
            () if noun.has(Tags::INJURY) && hurt && words.contains(CoverWord::SLIGHT) => Sense::Limit(Limit::Slight),
            () if head.contains(CoverWord::SCENE) && matches!(preposition, "at" | "on") => Sense::Limit(Limit::AtScene),
            () if head.contains(CoverWord::MANNER) && matches!(preposition, "of" | "from" | "by" | "on" | "for") => {
                Sense::Limit(Limit::Manner)
            }
            () if noun.has(Tags::HOSPITAL) && cared_for => Sense::Nothing,
            () if noun.has(Tags::INCIDENT | Tags::CAMPAIGN | Tags::PERIOD | Tags::AMOUNT | Tags::BODY_PART)
                && !noun.has(Tags::BUILDING) =>
            {
                Sense::Nothing
            }
            () if noun
                .has(Tags::TOLL | Tags::INJURY | Tags::DEATH | Tags::CONDITION | Tags::WEAPON | Tags::CASUALTY)
                || noun.pronoun
                || self.document.tokens[noun.tokens.end - 1].word.can_be(Pos::DETERMINER) =>
            {
                Sense::Nothing
            }
            () if head.intersects(CoverWord::NEUTRAL | CoverWord::WIDE) => Sense::Nothing,
            () if noun.has(Tags::PERSON) => {
                match preposition == "among" && !noun.has(Tags::GENERIC) && !noun.has(Tags::VICTIM) {
                    true => Sense::People,
                    false => Sense::Nothing,
                }
            }
            // "from 18 countries" takes in everyone.
            () if preposition == "from" && noun.quantity.is_some() => Sense::Nothing,
            () if on_the_count && preposition == "from" => Sense::People,
            () if locates && (noun.name.is_some() || noun.has(Tags::BUILDING | Tags::VEHICLE)) => Sense::Area,
            () if locates && (size.intersects(PLACE_SIZES) || head.contains(CoverWord::SPOT)) => Sense::Area,
            () if locates || preposition == "during" || (on_the_count && preposition != "to") => Sense::Unknown,
            () => Sense::Nothing,
        }
    }

    /// The nouns after prepositions that belong to a count, the closest first.
    pub(super) fn attached(&self, counted: Counted) -> SmallVec<[usize; 6]> {
        let syntax = &self.document.syntax;
        let this = &syntax.nouns[counted.noun];
        let end = syntax.sentences[this.sentence].chunks.end;
        let mut found = self.phrases_from(this.chunk + 1, end);
        // "in Kotla, with nine deaths", "in Kotla, where nine died"
        let opener = counted.clause.and_then(|clause| syntax.clauses[clause].opener).or(this.chunk.checked_sub(1));
        if let Some(opener) = opener.filter(|&at| matches!(&*syntax.chunks[at].word.form, "where" | "with")) {
            let before = (syntax.sentences[this.sentence].nouns.start..counted.noun)
                .rev()
                .filter(|&at| syntax.nouns[at].chunk < opener);
            found.extend(before.take(4).filter(|&at| self.is_place_name(&syntax.nouns[at])));
        }
        let Some(clause) = counted.clause.map(|clause| &syntax.clauses[clause]) else { return found };
        if clause.chunk > this.chunk {
            found.extend(self.phrases_from(clause.chunk + 1, end));
        }
        // "The toll in Kotla rose to nine", "a blast at a market killed nine"
        // Where the opening puts the cause, it puts the whole event.
        let places_count =
            |noun: &Noun<'_>| noun.has(Tags::TOLL) || (!noun.has(Tags::PERSON) && this.sentence > self.opening.lead);
        let subject = clause.subject.filter(|&subject| subject != counted.noun && places_count(&syntax.nouns[subject]));
        let toll = clause.object.filter(|&object| syntax.nouns[object].has(Tags::TOLL));
        for noun in subject.into_iter().chain(toll) {
            found.extend(self.phrases_from(syntax.nouns[noun].chunk + 1, end));
        }
        found.extend(self.fronted(clause));
        found
    }

    /// A run of prepositional phrases and times, up to the first thing that is neither.
    fn phrases_from(&self, first: usize, end: usize) -> SmallVec<[usize; 6]> {
        let syntax = &self.document.syntax;
        let mut found = SmallVec::new();
        for chunk in syntax.chunks.get(first..end).unwrap_or_default().iter().take(12) {
            let turns = chunk.word.has(Tags::SUBSET | Tags::BESIDE | Tags::WHEN);
            match chunk.kind {
                Kind::Preposition if !turns && !chunk.word.form.starts_with("according") => {}
                Kind::Time(_) | Kind::Adverb => {}
                Kind::Noun(noun)
                    if syntax.nouns[noun].quantity.is_some()
                        && syntax.nouns[noun].may_be_people()
                        && syntax.preposition(noun).is_none_or(|word| *word.form != *"to") =>
                {
                    break;
                }
                Kind::Noun(noun) if matches!(syntax.nouns[noun].link, Link::Oblique { .. }) => found.push(noun),
                // "suffered burns at the depot"
                Kind::Noun(noun) if syntax.nouns[noun].has(Tags::INJURY | Tags::LIFE) => {}
                _ => break,
            }
        }
        found
    }

    /// "In the village of Kotla, six died"
    fn fronted(&self, clause: &Clause<'a>) -> SmallVec<[usize; 6]> {
        let syntax = &self.document.syntax;
        let parts = &syntax.sentences[clause.sentence];
        let before = syntax.clauses_in(clause.sentence).iter().take_while(|other| other.chunk < clause.chunk);
        let is_main =
            before.filter(|other| !other.has(Tags::SAY) && !other.relative).count() == 0 || clause.form == Form::Gerund;
        if is_main { self.phrases_from(parts.chunks.start, clause.chunk) } else { SmallVec::new() }
    }
}
