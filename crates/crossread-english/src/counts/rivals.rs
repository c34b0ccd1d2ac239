//! The counts that a report gives beside its own: another source's, and those that it replaces.

use crossread_syntax::Tags;
use crossread_syntax::chunks::Kind;

use super::{Counter, Tally, alone};
use crate::harm::{Standing, State};
use crate::parties::{PartySet, members};
use crate::people::Reference;
use crate::{Casualty, Certainty, Scope};

impl Counter<'_, '_> {
    /// Other totals: an earlier one that the count replaces, or another source's.
    pub(super) fn rivals(&self, casualty: Casualty, among: PartySet, chosen: PartySet, tallies: &mut Vec<Tally>) {
        let speaker = |party: usize| self.witness(party).speaker;
        let updated = members(chosen).any(|party| self.witness(party).standing >= Standing::Update);
        let answers = |party: usize| {
            let own = &self.parties.all[party];
            own.within == 0
                && own.who.quantity.is_some()
                && members(chosen).any(|other| self.witness(other).sentence == self.witness(party).sentence)
        };
        for party in members(among & !chosen).filter(|&party| {
            self.is_total(party) || answers(party) || self.is_claim(party) || self.is_unqualified(party)
        }) {
            let harm = self.witness(party);
            let heading = self.document.sentences[harm.sentence].heading;
            let other_source = speaker(party).is_some() && members(chosen).all(|own| speaker(own) != speaker(party));
            let as_a_whole = answers(party)
                || self.is_unqualified(party)
                || self.is_claim(party)
                || harm.standing != Standing::Plain
                || self.size(party) > self.sum(chosen);
            let earlier = updated && !harm.who.other && members(chosen).all(|own| party < own);
            if !heading && self.size(party) != self.sum(chosen) && (earlier || other_source && as_a_whole) {
                tallies.push(Tally { replaced: earlier, ..self.tally(casualty, 1 << party) });
            }
        }
    }

    /// "Two people died in the clashes" is offered as all, unlike "two died at the clinic" and "two bodies were found".
    fn is_unqualified(&self, party: usize) -> bool {
        let (syntax, this, harm) = (&self.document.syntax, &self.parties.all[party], self.witness(party));
        let Some(clause) = harm.clause.map(|clause| &syntax.clauses[clause]) else { return false };
        let mut rest = syntax.chunks[clause.tail.clone()]
            .iter()
            .take_while(|chunk| !matches!(chunk.kind, Kind::Comma | Kind::Conjunction));
        let limits = rest.any(|chunk| match chunk.kind {
            Kind::Noun(noun) => noun != harm.who.noun && !syntax.nouns[noun].has(Tags::INCIDENT),
            kind => kind == Kind::Adverb,
        });
        let counted = harm.who.quantity.is_some() && harm.who.is_generic() && harm.who.reference == Reference::New;
        let noun = &syntax.nouns[harm.who.noun];
        let by_verb = harm.state == this.state
            && harm.cue == clause.tokens
            && !clause.has(Tags::HURT)
            && !clause.with(Tags::GRAVE);
        let plain = (by_verb || noun.has(Tags::TALLIED)) && !harm.later && !clause.relative;
        counted && plain && !limits && this.within == 0 && !harm.who.partitive && !this.added
    }

    fn is_claim(&self, party: usize) -> bool {
        let this = &self.parties.all[party];
        self.witness(party).claimed && this.within == 0 && this.who.quantity.is_some() && !this.who.other
    }

    pub(super) fn superseded(&self, tallies: &mut Vec<Tally>) {
        for (index, harm) in self.harms.iter().enumerate() {
            let stated = harm.scope == Scope::Main && harm.certainty == Certainty::Stated;
            let casualty = match harm.state {
                _ if harm.standing != Standing::Superseded || !stated || harm.whole.is_some() => continue,
                State::Killed => Casualty::Killed,
                State::Wounded => Casualty::Wounded,
                State::Missing => Casualty::Missing,
                _ => continue,
            };
            let current = tallies.iter_mut().find(|tally| tally.casualty == casualty);
            if let Some((current, size)) = current.zip(harm.who.size).filter(|(current, size)| current.value != *size) {
                current.update = true;
                tallies.push(Tally { replaced: true, ..alone(casualty, index, size, "replaced by the report") });
            }
        }
    }
}
