//! Who is said to have done it: in so many words ("blamed the army"), or as the doer of the deed ("the army shelled").

use crossread_model::{ActorRole, ActorType, EventKind};
use crossread_places::Form as Named;
use crossread_syntax::chunks::{Clause, Form, Link};
use crossread_syntax::speech::SpeechWord;
use crossread_syntax::{EventCue, Mark, Phrase, Pos, Tags, Token, Tokens};

use super::party::{self, Standing, names_violence};
use super::{Finder, Tie};
use crate::event::cues::first_cued;

/// The strength of blame in so many words, and of a deed before its sentence's weight is added twice.
const BLAMED: i32 = 8;
const DEED: i32 = 2;

impl Finder<'_, '_> {
    pub(super) fn blame(&mut self, clause: &Clause<'_>) {
        if !self.is_real(clause) {
            return;
        }
        let syntax = &self.document.syntax;
        let after = |wanted: &[&str]| {
            syntax.obliques(clause).find(|(preposition, _)| wanted.contains(preposition)).map(|(_, noun)| noun)
        };
        if clause.word.cues(EventCue::BLAMES) {
            let on_deed = clause.patient().is_none_or(|noun| {
                self.is_this_attack(noun)
                    || syntax.nouns[noun].has(Tags::DEATH)
                    || syntax.nouns[noun].is_unknown()
                        && !syntax.nouns[noun].tokens.is_empty()
                        && syntax.nouns[noun].name.is_none()
            });
            let rest = clause.tokens.end..self.sentence_end(clause);
            let of_deed = match self.document.tokens[rest.clone()]
                .iter()
                .position(|token| token.is("of") || token.is("for") || token.is("in"))
            {
                Some(at) => self.tells_of_attack(rest.start + at..rest.end.min(rest.start + at + 10)),
                None => true,
            };
            let accused = after(&["on", "to", "at"]).filter(|_| on_deed).or(clause.patient().filter(|_| of_deed));
            let can_blame = |&noun: &usize| {
                syntax.nouns[noun].has(Tags::PERSON | Tags::INSTITUTION) || syntax.nouns[noun].name.is_some()
            };
            let source = syntax.agent(clause).filter(can_blame);
            if let Some(accused) = accused {
                self.tie_noun(accused, clause, Standing::Accused, ActorRole::Blamed, BLAMED, source);
            }
        } else if let Some(doer) = self.perpetrator(clause) {
            self.tie_noun(
                doer,
                clause,
                Standing::Accused,
                ActorRole::Blamed,
                BLAMED.max(self.deed(clause.sentence) + 1),
                None,
            );
        } else if self.is_deed(clause) {
            let spares = clause.patient().is_some_and(|noun| syntax.nouns[noun].has(Tags::ATTACKER));
            if let Some(doer) = syntax.agent(clause).filter(|_| !spares) {
                self.tie_noun(doer, clause, Standing::Acting, ActorRole::Blamed, self.deed(clause.sentence), None);
            }
            if let Some(struck) = clause.patient().filter(|_| self.weight(clause.sentence) >= 2) {
                self.tie_noun(struck, clause, Standing::Acting, ActorRole::Opposed, BLAMED, None);
            }
        }
        if clause.word.event.as_ref().is_some_and(|event| event.deed == Some(EventKind::Clash))
            || matches!(&*clause.word.lemma, "fight" | "battle")
        {
            for side in [clause.subject, clause.object.or(after(&["with"]))].into_iter().flatten() {
                self.tie_noun(side, clause, Standing::Acting, ActorRole::Opposed, self.deed(clause.sentence), None);
            }
        }
    }

    /// "Russian airstrikes", "an attack by rebels", "warplanes believed to be Russian", "clashes between A and B"
    pub(super) fn blame_by_noun(&mut self, noun: usize) {
        let (document, syntax) = (self.document, &self.document.syntax);
        let this = &syntax.nouns[noun];
        let Some((head, at)) = &this.head else { return };
        if this.with(Tags::ELSEWHERE | Tags::OTHER | Tags::NEGATIVE | Tags::RECORD) {
            return;
        }
        let strength = self.deed(this.sentence);
        let end = document.sentences[this.sentence].tokens.end;
        if head.cues(EventCue::POINTS) {
            // "It bore the hallmarks of", "suspicion fell on"
            let link = (this.tokens.end..end.min(this.tokens.end + 4))
                .find(|&at| ["of", "on"].iter().any(|word| document.tokens[at].is(word)));
            if let Some(link) = link.filter(|_| !document.tokens[this.tokens.start.saturating_sub(1)].is("on")) {
                let accused =
                    syntax.later(noun).find(|(_, later)| later.tokens.start > link).map(|(at, _)| self.phrase(at));
                self.tie(
                    accused.unwrap_or_default(),
                    Standing::Accused,
                    Tie::new(ActorRole::Blamed, BLAMED, at.clone()).hedged(true),
                );
            }
            return;
        }
        if head.has(Tags::ATTACKER) && !matches!(self.kind, EventKind::Airstrike | EventKind::Clash) {
            // "Northern Front gunmen"
            self.tie(this.tokens.clone(), Standing::Acting, Tie::new(ActorRole::Blamed, strength + 1, at.clone()));
        }
        // "Air strike" is two words, of which the head is only the last.
        let entry = (this.tokens.start..at.end).find_map(|start| {
            document
                .longest_entry(start..at.end, |word| word.event.is_some())
                .filter(|&(_, length)| start + length == at.end)
        });
        let kind = entry.and_then(|(word, _)| word.event.as_ref()).and_then(|event| event.kind.or(event.hint));
        // "The airstrike" far down a report is still this one, where "the attack" may be any.
        let strength = strength + if kind == Some(self.kind) && self.kind != EventKind::Attack { 2 } else { 0 };
        let is_arms = head.cues(EventCue::ARMS);
        let fits = kind.is_some_and(|kind| {
            kind == self.kind
                || self.kind.explains(kind)
                || (self.kind, kind) == (EventKind::Shelling, EventKind::Airstrike)
        });
        if kind == Some(EventKind::Clash) {
            for side in ["between", "with"].iter().filter_map(|link| syntax.complement(noun, link)) {
                self.tie(self.phrase(side), Standing::Acting, Tie::new(ActorRole::Opposed, strength, at.clone()));
            }
        } else if is_arms || (fits && !head.has(Tags::PERSON)) {
            // "believed to be Russian"
            let said = &document.tokens[this.tokens.end..end.min(this.tokens.end + 6)];
            if let Some(be) = said
                .windows(2)
                .position(|pair| pair[0].is("to") && pair[1].is("be"))
                .filter(|&be| said[..be].iter().any(|token| token.word.cues(EventCue::HEDGE)))
            {
                let start = this.tokens.end + be + 2;
                let stop = (start..end).find(|&at| !is_qualifier(&document.tokens[at])).unwrap_or(end);
                let mut tie = Tie::new(ActorRole::Blamed, strength.max(BLAMED), at.clone()).hedged(true);
                tie.armed = true;
                self.tie(start..stop, Standing::Acting, tie);
            }
            if !fits || head.has(Tags::PERSON) || kind == Some(EventKind::Protest) {
                return;
            }
            let sentence = document.sentences[this.sentence].tokens.start;
            let qualifiers = (sentence..syntax.chunks[this.chunk].tokens.start).rev().take_while(|&at| {
                is_qualifier(&document.tokens[at]) && !matches!(document.phrase_of[at], Phrase::Time(_))
            });
            let joined = document.tokens[..syntax.chunks[this.chunk].tokens.start]
                .last()
                .is_some_and(|token| token.is("and") || token.is("or"));
            let start = qualifiers.take(3).last().filter(|_| joined).unwrap_or(syntax.chunks[this.chunk].tokens.start);
            let from_afar = matches!(kind, Some(EventKind::Airstrike | EventKind::Shelling));
            for party in party::within(document, start..this.tokens.end, Standing::Acting) {
                // "The Kenya attack" and "the Kenyan bombing" say where it was.
                let at_home = party.actor.country_code.as_deref() == self.country || self.country.is_none();
                let says_where = party.bare.is_some_and(|form| {
                    if from_afar {
                        at_home && form != Named::Demonym && self.country.is_some()
                    } else {
                        at_home || form != Named::Demonym
                    }
                });
                if !says_where && (party.named || party.is(ActorType::State) || from_afar) {
                    self.add(party, &Tie::new(ActorRole::Blamed, strength, at.clone()));
                }
            }
            if let Some(doer) = syntax.complement(noun, "by") {
                self.tie(self.phrase(doer), Standing::Acting, Tie::new(ActorRole::Blamed, strength + 1, at.clone()));
            }
            let struck = ["on", "against"].iter().find_map(|link| syntax.complement(noun, link));
            if let Some(struck) = struck.filter(|_| self.weight(this.sentence) >= 2) {
                self.tie(self.phrase(struck), Standing::Acting, Tie::new(ActorRole::Opposed, BLAMED, at.clone()));
            }
        }
    }

    fn deed(&self, sentence: usize) -> i32 {
        DEED + 2 * self.weight(sentence)
    }

    /// Who "carried out the attack", "was behind it" or "was responsible".
    fn perpetrator(&self, clause: &Clause<'_>) -> Option<usize> {
        let syntax = &self.document.syntax;
        let deed_after = |wanted: &str| {
            syntax.obliques(clause).any(|(preposition, noun)| preposition == wanted && self.is_this_attack(noun))
        };
        let is_series = |noun: usize| {
            clause.form == Form::Gerund && syntax.nouns[noun].plural && syntax.nouns[noun].quantity.is_some()
        };
        let definite = |noun: usize| {
            self.weight(clause.sentence) >= 2 || syntax.nouns[noun].pronoun || syntax.nouns[noun].with(Tags::DEFINITE)
        };
        match clause.word.speech.has(SpeechWord::PERPETRATES) {
            true if clause.word.can_be(Pos::ADJECTIVE) => {
                clause.subject.filter(|_| deed_after("for") || syntax.obliques(clause).next().is_none())
            }
            true => syntax.agent(clause).filter(|_| {
                clause.patient().is_some_and(|deed| self.is_this_attack(deed) && definite(deed) && !is_series(deed))
            }),
            false => clause.subject.filter(|_| clause.word.can_be(Pos::BE) && deed_after("behind")),
        }
    }

    /// Whether a verb does the event's own sort of harm.
    pub(super) fn is_deed(&self, clause: &Clause<'_>) -> bool {
        let own = clause
            .word
            .event
            .as_ref()
            .and_then(|event| event.deed)
            .filter(|&kind| kind.is_violence() && kind != EventKind::Clash);
        let any_means =
            matches!(self.kind, EventKind::Attack | EventKind::Clash | EventKind::Protest | EventKind::Abduction);
        let fits = own.is_some_and(|kind| any_means || kind == self.kind || self.kind.explains(kind));
        let drops = matches!(&*clause.word.lemma, "drop" | "throw" | "hurl" | "launch" | "use")
            && clause.patient().is_some_and(|noun| self.is_this_attack(noun));
        let harms = clause.has(Tags::KILL | Tags::WOUND | Tags::FIRE) || clause.word.cues(EventCue::STRIKES);
        (fits || drops || (harms && own.is_none())) && (clause.form != Form::Infinitive || clause.with(Tags::DOUBT))
    }

    fn tells_of_attack(&self, tokens: Tokens) -> bool {
        let is_deed = |token: &Token<'_>| {
            let word = token.word;
            names_violence(word)
                || word.has(Tags::KILL | Tags::DEATH | Tags::INCIDENT | Tags::FIRE)
                || word.speech.has(SpeechWord::ATTACK | SpeechWord::PERPETRATES)
                || word.cues(EventCue::PART)
                || word.event.as_ref().is_some_and(|event| event.deed.is_some() || event.weapon.is_some())
                || token.is("it")
        };
        let words = &self.document.tokens[tokens.clone()];
        let chemical =
            || tokens.clone().any(|at| self.document.longest_entry(at..tokens.end, names_violence).is_some());
        // "accused them of eight gas attacks" is a record, not this attack.
        let counted = tokens.clone().position(|at| matches!(self.document.phrase_of[at], Phrase::Quantity(_)));
        let is_series = counted.is_some_and(|at| words[at..].iter().any(|token| token.is("attacks")));
        (words.iter().any(is_deed) || chemical())
            && !is_series
            && !words.iter().any(|token| token.word.has(Tags::ELSEWHERE | Tags::OTHER))
    }

    fn tie_noun(
        &mut self,
        noun: usize,
        clause: &Clause<'_>,
        standing: Standing,
        role: ActorRole,
        strength: i32,
        source: Option<usize>,
    ) {
        let this = &self.document.syntax.nouns[noun];
        let sentence = self.document.sentences[clause.sentence].tokens.start;
        let lead_in = this.tokens.start.min(clause.tokens.start).saturating_sub(3).max(sentence)..clause.tokens.end;
        let hedged = clause.with(Tags::DOUBT) || first_cued(self.document, lead_in, EventCue::HEDGE).is_some();
        let mut tie = Tie::new(role, strength, clause.tokens.clone()).hedged(hedged);
        tie.source =
            source.map(|source| self.document.syntax.chunks[self.document.syntax.nouns[source].chunk].tokens.clone());
        // "The attack killed" is read with its noun, and "a bomb near a police post" is nobody's.
        let is_deed = this.head.as_ref().is_some_and(|(head, _)| names_violence(head) && !head.has(Tags::PERSON));
        if !is_deed && !this.with(Tags::NEGATIVE) && !matches!(this.link, Link::Subset(_)) {
            self.tie(self.phrase(noun), standing, tie);
        }
    }

    /// Keeps an armed side that was struck, and not the passers-by or the police who came to help.
    pub(super) fn is_opponent(&self, party: &party::Party) -> bool {
        !party.is(ActorType::Individual) && (party.actor.actor_type.is_some() || party.named)
    }
}

/// A word that can stand in "Russian or Syrian government".
fn is_qualifier(token: &Token<'_>) -> bool {
    (token.has_capital() && !token.word.can_be(Pos::PREPOSITION | Pos::DETERMINER))
        || token.mark == Mark::Hyphen
        || token.word.cues(EventCue::FORCE)
        || ["and", "or", "led"].iter().any(|word| token.is(word))
}
