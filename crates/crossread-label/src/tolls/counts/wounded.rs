//! The wounded, who are those harmed and not said to have died.

use super::{Counter, Tally};
use crate::Casualty;
use crate::tolls::harm::State;
use crate::tolls::parties::{Party, PartySet, members};
use crate::tolls::people::{Allegiance, Hand, Reference};

impl Counter<'_, '_> {
    /// Those called wounded, or all who were harmed less those who died, whichever is more.
    pub(super) fn wounded(&self, dead: PartySet, tallies: &mut Vec<Tally>) {
        // Of an attacker who shot himself, only the report can say that he lived.
        let fate_open = |party: &Party| {
            party.state == State::Struck
                && party.who.harmed_by == Some(Hand::Own)
                && party.who.side() == Some(Allegiance::Fighters)
        };
        let hurt =
            |party: &Party| matches!(party.state, State::Treated | State::Struck | State::Wounded) && !fate_open(party);
        let all_dead = self.select(|party| party.state == State::Killed);
        let outlived =
            |party: &Party| party.apart & dead == dead && party.who.reference != Reference::Pronoun || dead == 0;
        let survivors = self.select(|party| {
            hurt(party)
                && ((party.state == State::Wounded && (!party.who.is_one() || party.solid && party.apart & dead != 0))
                    || outlived(party))
        });
        let called = survivors & self.select(|party| party.state == State::Wounded);
        let chosen = match self.choose(called) {
            stated if members(stated).any(|party| self.is_total(party)) => {
                members(stated).map(|seed| self.grow(seed, stated | survivors & !called)).next().unwrap_or(stated)
            }
            _ => self.choose(survivors),
        };
        let died_later = self.heaviest(all_dead & self.select(|party| party.within & chosen != 0));
        let surviving = self.sum(chosen).saturating_sub(self.sum(died_later));
        let anyone_hurt = self.parties.all.iter().any(hurt);
        let open = self.select(|party| match party.state {
            State::Victim => anyone_hurt && party.who.quantity.is_some(),
            _ => {
                hurt(party)
                    && party.state != State::Wounded
                    && (party.who.quantity.is_some() || !party.who.is_one() || outlived(party))
            }
        });
        let stated = members(chosen).any(|party| {
            self.is_total(party)
                && self.parties.all[party].state == State::Wounded
                && self.lead == Some(self.witness(party).sentence)
        });
        let everyone = if stated { 0 } else { self.choose(open | chosen | dead) };
        let remaining = self.sum(everyone).saturating_sub(self.sum(dead));
        let (set, less, value) =
            if remaining > surviving { (everyone, dead, remaining) } else { (chosen, died_later, surviving) };
        if value == 0 || (set == chosen && self.is_only_some(set)) {
            return;
        }
        let mut tally = Tally { value, ..self.tally(Casualty::Wounded, set & !less) };
        if less & !set != 0 {
            self.note_deduction(&mut tally, less & !set, "harmed less those who died");
        }
        tallies.push(tally);
    }
}
