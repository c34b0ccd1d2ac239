//! Which parties make up an entry's count.

use super::Counter;
use crate::tolls::harm::{Standing, State};
use crate::tolls::parties::{Party, PartySet, members};
use crate::tolls::people::Reference;

impl Counter<'_, '_> {
    /// The heaviest set of parties, all apart, that holds `seed`.
    pub(super) fn grow(&self, seed: usize, among: PartySet) -> PartySet {
        let (mut set, mut open) = (1 << seed, among & self.parties.all[seed].apart);
        while let Some(next) = members(open).max_by_key(|&party| (self.size(party), std::cmp::Reverse(party))) {
            set |= 1 << next;
            open &= self.parties.all[next].apart & !set;
        }
        set
    }

    pub(super) fn heaviest(&self, among: PartySet) -> PartySet {
        let sets = members(among).map(|seed| self.grow(seed, among));
        sets.fold(0, |best, set| if self.sum(set) > self.sum(best) { set } else { best })
    }

    /// The parties that make an entry's count: its stated total where there is one.
    pub(super) fn choose(&self, among: PartySet) -> PartySet {
        let among = self.told(among);
        // One side's claim is a rival to the report's own count, and no addition to it.
        let own = among & self.select(|party| party.harms.iter().any(|&harm| !self.harms[harm].claimed));
        let among = if own == 0 { among } else { own };
        let among = among & !self.spelt_out(among);
        // One person who is only "among" others must not hide one of whom the report tells.
        let members_only = members(among).filter(|&party| self.size(party) == 1 && self.is_only_some(1 << party));
        let told_of = members_only.fold(among, |set, party| set & !(1 << party));
        let loses_none = told_of == among || self.sum(self.heaviest(told_of)) >= self.sum(self.heaviest(among));
        let among = if loses_none { told_of } else { among };
        let in_body = |&party: &usize| !self.document.sentences[self.witness(party).sentence].heading;
        let standing = |party: usize| self.witness(party).standing;
        let revised = members(among).filter(in_body).filter(|&party| standing(party) >= Standing::Update);
        let latest = revised.max_by_key(|&party| (standing(party), self.size(party)));
        let first_total = members(among).filter(in_body).find(|&party| self.is_total(party));
        // A count that is offered as the whole takes in a smaller one from the same source.
        let takes_in = |first: usize, &party: &usize| {
            let same_source =
                self.witness(party).speaker.is_none_or(|speaker| Some(speaker) == self.witness(first).speaker);
            (standing(first), standing(party)) == (Standing::Plain, Standing::Total)
                && self.size(party) > self.size(first)
                && same_source
        };
        let whole = first_total.and_then(|first| members(among).find(|party| takes_in(first, party)));
        let Some(total) = latest.or(whole).or(first_total) else { return self.heaviest(among) };
        // Another total is a rival, but the groups that the report lists may still outnumber this one.
        let rivals = members(among).filter(|&party| party != total && self.is_total(party));
        let rivals = rivals.filter(|&party| self.parties.all[total].apart >> party & 1 == 0);
        let among = rivals.fold(among, |set, party| set & !(1 << party));
        let groups = among & self.select(|party| party.who.quantity.is_some());
        let (stated, listed) = (self.grow(total, among), self.heaviest(groups));
        if self.sum(listed) > self.sum(stated) && latest.is_none() { self.heaviest(among) } else { stated }
    }

    /// The people told of one by one after a sentence that sums them up: they are taken to be among its number.
    fn spelt_out(&self, among: PartySet) -> PartySet {
        let sums_up = |&party: &usize| {
            let (this, first) = (&self.parties.all[party], &self.harms[self.parties.all[party].harms[0]]);
            let beside_count = members(this.apart).any(|other| {
                let other = &self.parties.all[other];
                other.state != this.state
                    && other.who.quantity.is_some()
                    && self.harms[other.harms[0]].sentence == first.sentence
            });
            let counted = first.who.quantity.is_some() && !this.who.is_one();
            this.within == 0
                && !first.who.partitive
                && first.state >= State::Struck
                && (counted || beside_count && this.state == first.state)
        };
        let Some(summary) = members(among).find(sums_up) else { return 0 };
        let told_in = |party: &Party, sentence| party.harms.iter().any(|&harm| self.harms[harm].sentence == sentence);
        let beside = |party: &Party| {
            self.parties.all[summary].harms.iter().any(|&harm| {
                told_in(party, self.harms[harm].sentence)
                    && (party.apart >> summary & 1 == 1 || party.harms == self.parties.all[summary].harms)
            })
        };
        let side = self.parties.all[summary].who.side();
        let other_side = |party: &Party| {
            party.who.reference == Reference::New && party.who.side().zip(side).is_some_and(|(a, b)| a != b)
        };
        let later = among & !((1 << summary) - 1);
        let singles =
            later & self.select(|party| party.who.is_one() && !party.added && !beside(party) && !other_side(party));
        let same_fate = self.select(|party| party.state == self.parties.all[summary].state);
        singles & same_fate
    }

    /// Without those mentioned only in passing, unless the report opens with them or tells of no harm but theirs.
    fn told(&self, among: PartySet) -> PartySet {
        let news = self.select(|party| !party.passing && party.state > State::Victim);
        let opening = self.select(|party| party.harms.iter().any(|&harm| Some(self.harms[harm].sentence) <= self.lead));
        if news == 0 { among } else { among & (news | opening) }
    }

    /// Whether a party is offered as everyone: "12 people", "the toll rose to 12".
    pub(super) fn is_total(&self, party: usize) -> bool {
        let (this, harm) = (&self.parties.all[party], self.witness(party));
        // "One died and five others were hurt" gives all who were hurt.
        let beside_own_fate = members(this.apart).any(|other| {
            other < party
                && self.parties.all[other].state == this.state
                && self.witness(other).sentence == harm.sentence
        });
        let opens = this.harms.iter().any(|&harm| Some(self.harms[harm].sentence) <= self.lead) && !beside_own_fate;
        let whole =
            this.within == 0 && !harm.who.partitive && (!harm.who.other || opens || !this.added && !beside_own_fate);
        whole
            && (harm.standing != Standing::Plain
                || (this.harms.iter().any(|&harm| self.harms[harm].who.is_generic())
                    && self.size(party) > 1
                    && !harm.passing))
    }

    /// "Six of the dead were children" gives no toll.
    pub(super) fn is_only_some(&self, set: PartySet) -> bool {
        let whole = |&harm: &usize| !self.harms[harm].among_more && self.harms[harm].state > State::Victim;
        members(set).all(|party| !self.parties.all[party].harms.iter().any(whole))
    }
}
