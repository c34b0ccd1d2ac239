//! The kind of people that a count is of, and the limits that its own noun and verb set.

use crate::tolls::harm::Construction;
use crossread_find::chunks::{Kind, Noun};
use crossread_find::phrases::names::NameKind;
use crossread_find::{CoverWord, Phrase, Pos, Tags, Term, Tokens};
use crossread_model::terms::Cues;

use super::{Counted, Qualifiers};
use crate::stems::cues_of;
use crate::tolls::harm::{Harm, Standing, State};
use crate::tolls::people::shares_its_number;
use crate::{Cited, Coverage, Limit, Measure};

impl Qualifiers<'_, '_> {
    pub(super) fn read_people(&self, counted: Counted, harm: Option<&Harm>, coverage: &mut Coverage) {
        let syntax = &self.document.syntax;
        let noun = &syntax.nouns[counted.noun];
        // "four of its staff", "two of them were girls"
        let of = syntax.complement(counted.noun, "of").filter(|_| noun.is_bare_number() || noun.has(Tags::CORPSE));
        let role = harm.and_then(|harm| harm.who.role);
        let mut nouns = [Some(counted.noun), role, of].into_iter().flatten();
        coverage.people = nouns
            .find_map(|at| self.kind_of(&syntax.nouns[at], Some(at) == of))
            .filter(|_| !shares_its_number(self.document, counted.noun));

        let clause = counted.clause.map(|clause| &syntax.clauses[clause]);
        let adverbs = clause.iter().flat_map(|clause| &syntax.chunks[clause.tail.clone()]);
        let adverbs = adverbs.take_while(|chunk| chunk.kind == Kind::Adverb).map(|chunk| &chunk.tokens);
        // "suffered minor injuries"
        let hurts = clause.and_then(|clause| clause.object).map(|object| &syntax.nouns[object]);
        let hurts = hurts.filter(|object| object.has(Tags::INJURY)).map(|object| &object.tokens);
        let own = [&noun.tokens].into_iter().chain(clause.map(|clause| &clause.tokens)).chain(adverbs).chain(hurts);
        let words = own.fold(CoverWord::empty(), |words, tokens| words | self.words_in(tokens));
        let is = |state| harm.is_some_and(|harm| harm.state == state);
        // "31 people hurt in the blast are being treated abroad"
        let treated =
            syntax.clauses_in(noun.sentence).iter().any(|it| it.has(Tags::TREAT) && it.patient() == Some(counted.noun));
        let missing = is(State::Missing);
        let limits = [
            (Limit::Grave, !is(State::Killed) && words.contains(CoverWord::GRAVE)),
            (
                Limit::Grave,
                is(State::Wounded) && clause.is_some_and(|clause| clause.has(Tags::HURT) && !clause.has(Tags::WOUND)),
            ),
            (Limit::Slight, is(State::Wounded) && words.contains(CoverWord::SLIGHT)),
            (Limit::AtScene, words.contains(CoverWord::SCENE)),
            (
                Limit::InHospital,
                is(State::Treated) || harm.is_some_and(|harm| harm.later) || (is(State::Wounded) && treated),
            ),
            (Limit::Bodies, harm.is_some_and(|harm| harm.rule == Construction::Bodies)),
            (Limit::Identified, self.is_identified(counted)),
            (Limit::Added, self.is_added(counted, harm)),
            (Limit::Remaining, !missing && words.contains(CoverWord::REMAINING)),
            (Limit::Episode, words.contains(CoverWord::SEQUEL)),
        ];
        coverage.limits.extend(limits.into_iter().filter_map(|(limit, holds)| holds.then_some(limit)));
    }

    pub(super) fn words_in(&self, tokens: &Tokens) -> CoverWord {
        self.document.tokens[tokens.clone()].iter().fold(CoverWord::empty(), |words, token| words | token.word.cover)
    }

    /// A nationality if the noun has one, else its head, unless that says no more than "people".
    pub(super) fn kind_of(&self, noun: &Noun<'_>, is_whole: bool) -> Option<Cited> {
        let document = self.document;
        let nationality = |&at: &usize| match document.phrase_of[at] {
            Phrase::Name(name) => document.names[name as usize].kind == NameKind::Other,
            _ => {
                document.tokens[at].has_capital()
                    && document.tokens[at].word.has(Tags::PERSON)
                    && at > noun.tokens.start
            }
        };
        // "Syrian rebels" are the rebels of other reports.
        let of_a_nation = (noun.may_be_people() || noun.is_unknown()) && !noun.has(Tags::MILITANT);
        if let Some(at) = noun.tokens.clone().find(nationality).filter(|_| of_a_nation) {
            let stem = Term::of(&document.tokens[at])?.stem;
            return Some(self.cited(stem.trim_end_matches('s'), &(at..at + 1)));
        }
        let (word, tokens) = noun.head.as_ref().filter(|_| !noun.pronoun && noun.has(Tags::PERSON))?;
        let anyone = noun.has(Tags::GENERIC | Tags::VICTIM) || !word.can_be(Pos::NOUN) || *word.lemma == *"civilian";
        (!anyone || (is_whole && noun.possessed)).then(|| self.cited(&word.lemma, tokens))
    }

    /// Whether it is for one of several blasts or rescuers, or for what followed the event.
    pub(super) fn is_episode(&self, counted: Counted, measure: Measure<'_>) -> bool {
        let (document, syntax) = (self.document, &self.document.syntax);
        let noun = &syntax.nouns[counted.noun];
        let agent = counted
            .clause
            .and_then(|clause| syntax.agent(&syntax.clauses[clause]))
            .filter(|&agent| agent != counted.noun);
        let agent = agent.map(|agent| &syntax.nouns[agent]);
        match measure {
            Measure::Magnitude | Measure::Depth | Measure::Present | Measure::WithoutPower => {
                let sentence = &document.sentences[noun.sentence].tokens;
                let up_to = sentence.start..if measure == Measure::Present { sentence.end } else { noun.tokens.end };
                self.words_in(&up_to).contains(CoverWord::SEQUEL)
            }
            // "Fishermen rescued 12" need not be everyone who was rescued.
            Measure::Rescued => agent.is_some_and(|agent| {
                !document.tokens[agent.tokens.clone()].iter().any(|token| cues_of(token).contains(Cues::RESCUERS))
            }),
            _ => agent.is_some_and(|agent| {
                let sequel = self.words_in(&agent.tokens).contains(CoverWord::SEQUEL);
                agent.has(Tags::INCIDENT) && (sequel || (agent.with(Tags::OTHER) && !agent.plural))
            }),
        }
    }

    /// "police named four people killed"
    fn is_identified(&self, counted: Counted) -> bool {
        let syntax = &self.document.syntax;
        let mut clauses = syntax.clauses_in(syntax.nouns[counted.noun].sentence).iter();
        let of_all = syntax.nouns[counted.noun].with(Tags::DEFINITE);
        !of_all && clauses.any(|clause| clause.has(Tags::IDENTIFY) && clause.patient() == Some(counted.noun))
    }

    /// "Two more died" adds to a count. In "12 died and 40 others were hurt", "others" only sets the two apart.
    fn is_added(&self, counted: Counted, harm: Option<&Harm>) -> bool {
        let (document, syntax) = (self.document, &self.document.syntax);
        let noun = &syntax.nouns[counted.noun];
        let first = syntax.sentences[noun.sentence].nouns.start;
        let follows_people = syntax.nouns[first..counted.noun]
            .iter()
            .any(|it| it.quantity.is_some() || it.has(Tags::PERSON) && it.with(Tags::INDEFINITE));
        let number_end = noun.quantity.map_or(noun.tokens.start, |at| document.quantities[at].tokens.end);
        let adds =
            |at: usize| ["more", "another", "further", "additional"].iter().any(|form| document.tokens[at].is(form));
        let marked = (number_end..noun.tokens.end).any(adds)
            || (adds(noun.tokens.start) && !document.tokens[noun.tokens.start].is("more"));
        harm.is_some_and(|harm| harm.standing == Standing::Change)
            || (marked && !follows_people && !self.follows_other_fate(harm))
    }

    /// "Nine died. Another 40 were hurt" gives all who were hurt.
    fn follows_other_fate(&self, harm: Option<&Harm>) -> bool {
        let Some(harm) = harm.filter(|harm| harm.state != State::Killed && harm.sentence > 0) else { return false };
        let before = self.document.syntax.clauses_in(harm.sentence - 1);
        !before.iter().any(|clause| clause.has(Tags::WOUND | Tags::MISSING | Tags::TREAT))
    }
}
