//! People who are named as the attacker, or are held for the attack. All are suspects until a court says more.

use crossread_model::{ActorRole, EventKind};
use crossread_syntax::chunks::{Clause, Form, Link, Noun};
use crossread_syntax::phrases::names::NameKind;
use crossread_syntax::{EventCue, Phrase, Pos, Tags};

use super::party::{Party, names_violence};
use super::{Finder, Tie};
use crate::event::cues::first_cued;

const IDENTIFIED: i32 = 10;
/// In the opening. Far down a report, someone charged may belong to another case, and counts for half.
const CHARGED: i32 = 8;
const HELD: i32 = 6;
const DEED: i32 = 6;
/// How many tokens may part "as" from the name: "as 31-year-old Sgt.".
const REACH: usize = 9;

impl Finder<'_, '_> {
    /// "the gunman, Karl Moss,", "suspect Karl Moss", "Karl Moss, the suspected bomber,"
    pub(super) fn suspect_by_noun(&mut self, noun: usize) {
        let this = &self.document.syntax.nouns[noun];
        // In "a brother of the gunman, Karl Moss," the name may be either man's.
        let of_another = matches!(this.link, Link::Oblique { host: Some(host), .. } if self.document.syntax.nouns[host].has(Tags::PERSON));
        if let Some(name) = (is_attacker(this) && !of_another).then(|| self.person(noun)).flatten() {
            self.suspect(name, Tie::new(ActorRole::Blamed, IDENTIFIED, this.tokens.clone()).hedged(true));
        }
    }

    pub(super) fn suspect_by_verb(&mut self, clause: &Clause<'_>) {
        if !self.is_real(clause) {
            return;
        }
        let (syntax, rest) = (&self.document.syntax, clause.tokens.end..self.sentence_end(clause));
        let tie = |strength| {
            Tie::new(ActorRole::Blamed, strength, clause.tokens.clone()).hedged(!clause.word.cues(EventCue::CONVICTS))
        };
        let attacker = |noun: Option<usize>| noun.is_some_and(|noun| is_attacker(&syntax.nouns[noun]));
        let violent = self.kind.is_violence();
        let found = if clause.has(Tags::IDENTIFY) || *clause.word.lemma == *"name" {
            let after_as = rest
                .clone()
                .find(|&at| self.document.tokens[at].is("as"))
                .map_or(0..0, |at| at + 1..rest.end.min(at + REACH));
            let as_attacker = self.document.tokens[after_as.clone()]
                .iter()
                .take(5)
                .any(|token| token.word.has(Tags::ATTACKER) || token.is("custody"));
            match attacker(clause.patient()) {
                true => after_as.into_iter().find_map(|at| self.person_at(at)),
                false => clause.patient().filter(|_| as_attacker).and_then(|noun| self.person(noun)),
            }
            .filter(|_| violent)
            .map(|name| (name, tie(IDENTIFIED)))
        } else if first_cued(self.document, clause.word_tokens.start..rest.end.min(rest.start + 2), EventCue::CHARGES)
            .is_some_and(|verb| verb.start == clause.word_tokens.start)
        {
            let is_crime = |at: usize| {
                let word = self.document.tokens[at].word;
                word.cues(EventCue::CRIME)
                    || (violent && (names_violence(word) || word.has(Tags::KILL | Tags::ASSAULT | Tags::FIRE)))
            };
            let suffers = clause.passive || matches!(&*clause.word.lemma, "face" | "plead guilty");
            let held = if suffers { clause.subject } else { clause.object };
            let for_crime = rest.clone().take(2 * REACH).any(is_crime)
                && (*clause.word.lemma != *"face"
                    || rest
                        .clone()
                        .take(REACH)
                        .any(|at| matches!(&*self.document.tokens[at].word.lemma, "charge" | "count")));
            let is_arrest = matches!(&*clause.word.lemma, "arrest" | "detain" | "apprehend")
                || self.document.tokens[rest.clone()].iter().take(2).any(|token| token.is("custody"));
            let strength = match (for_crime, self.weight(clause.sentence)) {
                _ if clause.with(Tags::DOUBT) => 0,
                (true, 1..) => CHARGED,
                (true, _) => CHARGED / 2,
                (false, 1..)
                    if is_arrest
                        && matches!(self.kind, EventKind::Shooting | EventKind::Stabbing | EventKind::Ramming) =>
                {
                    HELD
                }
                _ => 0,
            };
            held.filter(|_| strength > 0).and_then(|noun| self.person(noun)).map(|name| (name, tie(strength)))
        } else if clause.word.can_be(Pos::BE) && attacker(clause.subject) && violent {
            clause.object.and_then(|noun| self.person(noun)).map(|name| (name, tie(IDENTIFIED)))
        } else {
            self.doer(clause).map(|name| (name, tie(DEED + self.weight(clause.sentence))))
        };
        if let Some((name, mut tie)) = found {
            // Who identifies or charges someone is the source for it.
            let is_named = |&agent: &usize| {
                syntax.nouns[agent].has(Tags::PERSON | Tags::INSTITUTION)
                    && self.person(agent) != Some(name)
                    && !is_attacker(&syntax.nouns[agent])
            };
            let source = syntax.agent(clause).filter(is_named).filter(|_| !clause.word.can_be(Pos::BE));
            tie.source = source.map(|agent| syntax.chunks[syntax.nouns[agent].chunk].tokens.clone());
            self.suspect(name, tie);
        }
    }

    /// "Moss shot two guards". A victim who "was shot", or an officer who shot the gunman, is none.
    fn doer(&self, clause: &Clause<'_>) -> Option<usize> {
        let syntax = &self.document.syntax;
        let by_hand = self.kind.is_violence()
            && !matches!(self.kind, EventKind::Airstrike | EventKind::Shelling | EventKind::Chemical);
        let harms = clause.has(Tags::KILL | Tags::ASSAULT)
            && clause.patient().is_some_and(|noun| {
                let victim = &syntax.nouns[noun];
                victim.may_be_people() && !victim.pronoun && !victim.has(Tags::ATTACKER | Tags::REFLEXIVE)
            });
        let fires = *clause.word.lemma == *"open fire" && !clause.passive;
        let doer = syntax.agent(clause).filter(|_| by_hand && (harms || fires) && clause.form != Form::Infinitive)?;
        self.person(doer)
    }

    /// The person's name that a noun is, or is renamed by.
    fn person(&self, noun: usize) -> Option<usize> {
        let syntax = &self.document.syntax;
        let mut names = syntax.descriptions(syntax.described(noun)).filter_map(|noun| syntax.nouns[noun].name);
        names.find(|&name| self.document.names[name].kind == NameKind::Person)
    }

    fn person_at(&self, token: usize) -> Option<usize> {
        let Phrase::Name(name) = self.document.phrase_of[token] else { return None };
        let found = &self.document.names[name as usize];
        let owns = self.document.tokens.get(found.tokens.end).is_some_and(|next| next.is("'s"));
        (found.kind == NameKind::Person && !owns).then_some(name as usize)
    }

    fn suspect(&mut self, name: usize, tie: Tie) {
        // A lone word is too easily a town or a headline's capital.
        if self.document.names[self.document.names[name].fullest].tokens.len() > 1 {
            self.add(Party::person(self.document, name), &tie);
        }
    }
}

fn is_attacker(noun: &Noun<'_>) -> bool {
    let by_head = noun.head.as_ref().is_some_and(|(word, _)| word.has(Tags::ATTACKER));
    by_head && !noun.with(Tags::NEGATIVE | Tags::ELSEWHERE)
}
