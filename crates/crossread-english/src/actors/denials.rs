//! Who says that they did not do it. A denial of anything else, or on behalf of another side, is left out.

use crossread_model::{ActorRole, ActorType};
use crossread_syntax::chunks::Clause;
use crossread_syntax::speech::SpeechWord;
use crossread_syntax::{EventCue, Mark, Pos, Tags, Token, Tokens};

use super::party::{self, Party, Standing, names_violence};
use super::{Finder, Tie};
use crate::attribution::Said;
use crate::event::cues::first_cued;

/// How far after "denied" its matter is sought, in tokens.
const REACH: usize = 12;

impl Finder<'_, '_> {
    /// "The army denied any part in it", "denied that its planes had carried out the strike"
    pub(super) fn denial(&mut self, clause: &Clause<'_>) {
        let Some(subject) =
            clause.subject.filter(|_| clause.has(Tags::DENY) && !clause.passive && !clause.with(Tags::NEGATIVE))
        else {
            return;
        };
        let end = self.sentence_end(clause).min(clause.tokens.end + REACH);
        let stop = |&at: &usize| {
            matches!(self.document.tokens[at].mark, Mark::Comma | Mark::Semicolon)
                || self.document.tokens[at].word.has(Tags::TURN)
        };
        let matter = clause.tokens.end..(clause.tokens.end..end).find(stop).unwrap_or(end);
        let words = &self.document.tokens[matter.clone()];
        // "Denies targeting civilians" grants the strike, and "has always denied" is about other days.
        let grants = words.iter().any(|token| {
            token.word.has(Tags::CIVILIAN | Tags::ELSEWHERE)
                || token.word.cues(EventCue::AIMS)
                || token.is("deliberately")
        });
        let habitual = self.document.tokens[clause.tokens.clone()].iter().any(|token| {
            ["always", "repeatedly", "consistently", "long", "routinely"].iter().any(|word| token.is(word))
        });
        let is_act = |token: &Token<'_>| {
            token.word.speech.has(SpeechWord::PERPETRATES)
                || matches!(&*token.word.lemma, "use" | "carry")
                || token
                    .word
                    .event
                    .as_ref()
                    .is_some_and(|event| event.deed.is_some() && token.word.can_be(Pos::GERUND | Pos::PAST))
        };
        let of_deed = first_cued(self.document, matter.clone(), EventCue::PART).is_some() || words.iter().any(is_act);
        let of_charge = clause.object.is_some_and(|noun| {
            let noun = &self.document.syntax.nouns[noun];
            noun.tokens.end + 1 >= matter.end
                && noun.head.as_ref().is_some_and(|(head, _)| head.cues(EventCue::CHARGE) || names_violence(head))
        });
        if !grants && !habitual && (of_deed || of_charge) {
            let mut tie = Tie::new(ActorRole::Denied, 0, clause.tokens.clone());
            tie.answers = !of_deed;
            self.deny(self.phrase(subject), matter, tie);
        }
    }

    /// "The army said that it was not responsible", "said Russian planes had not carried out strikes there"
    pub(super) fn negation(&mut self, said: &Said) {
        let (document, Some(source)) = (self.document, said.source.clone()) else { return };
        let clauses = &document.syntax.clauses;
        for part in said.content.iter().filter(|part| (self.is_main)(part.start)) {
            let first = clauses.partition_point(|clause| clause.tokens.start < part.start);
            for clause in clauses[first..].iter().take_while(|clause| clause.tokens.end <= part.end) {
                let Some(subject) = clause.subject else { continue };
                let onward = clause.tokens.start..part.end.min(clause.tokens.end + 4);
                let nothing = clause.object.is_some_and(|noun| {
                    document.syntax.nouns[noun].has(Tags::NEGATIVE) || document.syntax.nouns[noun].with(Tags::NEGATIVE)
                });
                let perpetrates = clause.word.speech.has(SpeechWord::PERPETRATES)
                    && clause.object.is_some_and(|noun| self.is_this_attack(noun));
                let unused = *clause.word.lemma == *"use"
                    && clause.patient().is_some_and(|noun| {
                        document.syntax.nouns[noun].head.as_ref().is_some_and(|(head, _)| head.cues(EventCue::ARMS))
                    });
                let of_deed = perpetrates || unused || first_cued(document, onward, EventCue::PART).is_some();
                let claims = clause.word.speech.has(SpeechWord::CLAIMS);
                if (clause.with(Tags::NEGATIVE) || nothing)
                    && of_deed
                    && !claims
                    && !clause.with(Tags::DOUBT | Tags::INTEND)
                {
                    let doer = self.phrase(subject);
                    let own = matches!(
                        &*document.tokens[doer.start].word.form,
                        "it" | "its" | "we" | "our" | "they" | "their"
                    );
                    if own || !party::within(document, doer.clone(), Standing::Acting).is_empty() {
                        self.deny(source.clone(), doer, Tie::new(ActorRole::Denied, 0, clause.tokens.clone()));
                    }
                }
            }
        }
    }

    fn deny(&mut self, speaker: Tokens, matter: Tokens, mut tie: Tie) {
        let spoken_of = party::within(self.document, matter, Standing::Acting);
        let is_own = |party: &Party| {
            spoken_of.is_empty() || spoken_of.iter().any(|other| other.actor.is_same(&party.actor, self.country))
        };
        tie.source = Some(speaker.clone());
        let mut speakers = party::within(self.document, speaker.clone(), Standing::Speaking);
        // "A spokesman for the group" speaks for the one that was last tied to the event.
        if speakers.is_empty()
            && self.document.tokens[speaker.clone()].windows(2).any(|pair| pair[0].is("the") && pair[1].is("group"))
        {
            let groups = self.ties.iter().filter(|(party, tie)| {
                party.named
                    && party.actor.country_code.is_none()
                    && !party.is(ActorType::Individual)
                    && tie.cue.start < speaker.start
            });
            speakers.extend(
                groups
                    .max_by_key(|(_, tie)| tie.cue.start)
                    .filter(|(_, tie)| speaker.start - tie.cue.start < 4 * REACH)
                    .map(|(party, _)| party.clone()),
            );
        }
        speakers.retain(is_own);
        for mut party in speakers {
            party.actor.suspected = false;
            self.add(party, &tie);
        }
    }
}
