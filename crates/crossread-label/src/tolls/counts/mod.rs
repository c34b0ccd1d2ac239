//! Adds up the people whom a report tells of. The sum is one candidate for its toll, beside the counts that it states.
//!
//! A count is the fewest people that the report's statements need: the largest set of parties that are
//! all apart from each other. A stated total is such a set by itself, so a subset never adds to it.

mod choice;
mod wounded;

use crossread_find::{Document, Tags};
use smallvec::SmallVec;

use crate::tolls::harm::{Harm, Standing, State};
use crate::tolls::parties::{Parties, Party, PartySet, members};
use crate::tolls::people::Allegiance;
use crate::{Bound, Casualty};

/// A whole count, with the harms that it rests on.
#[derive(Debug, Clone)]
pub(crate) struct Tally {
    pub casualty: Casualty,
    pub value: u64,
    pub bound: Bound,
    pub up_to: Option<u64>,
    pub harms: SmallVec<[usize; 4]>,
    pub update: bool,
    pub rule: &'static str,
}

pub(crate) struct Counter<'d, 'a> {
    pub document: &'d Document<'a>,
    pub harms: &'d [Harm],
    pub parties: &'d Parties,
    /// The sentence that first tells of the main event's harm.
    pub lead: Option<usize>,
}

impl Counter<'_, '_> {
    /// At most one for each entry.
    pub fn count(&self) -> Vec<Tally> {
        let dead = self.select(|party| party.state == State::Killed);
        let fighters = dead & self.select(|party| party.who.side() == Some(Allegiance::Fighters));
        let counted_apart = fighters & self.select(|party| party.within & dead & !fighters == 0);
        let mut tallies = Vec::new();
        let attackers = self.entry(Casualty::AttackersKilled, counted_apart, &mut tallies);
        // Bodies and names that nothing sets apart from the attackers may be theirs.
        let others = |party: &Party| party.apart & attackers != 0 || party.who.size > Some(self.sum(attackers));
        let killed = self.entry(Casualty::Killed, dead & !fighters & self.select(others), &mut tallies);
        self.wounded(killed | attackers, &mut tallies);
        self.missing(dead, &mut tallies);
        self.add_stated_zeros(&mut tallies);
        tallies.sort_by_key(|tally| tally.casualty);
        tallies
    }

    fn select(&self, wanted: impl Fn(&Party) -> bool) -> PartySet {
        let parties = self.parties.all.iter().enumerate();
        parties.filter(|(_, party)| party.who.size.is_some() && wanted(party)).fold(0, |set, (at, _)| set | 1 << at)
    }

    fn size(&self, party: usize) -> u64 {
        self.parties.all[party].who.size.unwrap_or(0)
    }

    fn sum(&self, set: PartySet) -> u64 {
        members(set).fold(0, |sum, party| sum.saturating_add(self.size(party)))
    }

    fn witness(&self, party: usize) -> &Harm {
        &self.harms[self.parties.all[party].witness]
    }

    fn entry(&self, casualty: Casualty, among: PartySet, tallies: &mut Vec<Tally>) -> PartySet {
        let chosen = self.choose(among);
        if !self.is_only_some(chosen) {
            tallies.push(self.tally(casualty, chosen));
        }
        chosen
    }

    /// Those called missing, less any of them who were found dead.
    fn missing(&self, dead: PartySet, tallies: &mut Vec<Tally>) {
        let first = tallies.len();
        let chosen = self.entry(Casualty::Missing, self.select(|party| party.state == State::Missing), tallies);
        let found = self.heaviest(dead & self.select(|party| party.within & chosen != 0));
        if let Some(tally) = tallies.get_mut(first).filter(|tally| found != 0 && tally.value > self.sum(found)) {
            tally.value -= self.sum(found);
            self.note_deduction(tally, found, "missing less those found dead");
        }
    }

    /// Records that the `dead` were taken from a tally, which can then be no range.
    fn note_deduction(&self, tally: &mut Tally, dead: PartySet, rule: &'static str) {
        tally.harms.extend(members(dead).map(|party| self.parties.all[party].witness));
        (tally.rule, tally.up_to) = (rule, None);
        if tally.bound == Bound::Range {
            tally.bound = Bound::AtLeast;
        }
    }

    fn tally(&self, casualty: Casualty, set: PartySet) -> Tally {
        let harms: SmallVec<[usize; 4]> = members(set).map(|party| self.parties.all[party].witness).collect();
        let rule = match harms[..] {
            [only] if self.harms[only].who.quantity.is_some() => "stated",
            _ if members(set).all(|party| self.size(party) == 1) => "counted one by one",
            _ => "sum of separate groups",
        };
        let quantities = members(set).map(|party| (self.size(party), self.witness(party).who.quantity));
        let quantities = quantities.map(|(size, at)| (size, at.map(|at| &self.document.quantities[at])));
        let bounds = quantities.clone().filter_map(|(_, quantity)| Some(quantity?.bound));
        let bound = bounds.fold(Bound::Exact, joined_bound);
        let open = bound == Bound::Exact && harms.iter().any(|&harm| self.is_listed_with_uncounted(harm));
        let bound = if open { Bound::AtLeast } else { bound };
        let most = quantities.map(|(size, quantity)| quantity.and_then(|it| it.high).map_or(size, |high| high as u64));
        Tally {
            casualty,
            value: self.sum(set),
            bound,
            up_to: (bound == Bound::Range).then(|| most.fold(0, u64::saturating_add)),
            update: harms.iter().any(|&harm| self.harms[harm].standing >= Standing::Update),
            harms,
            rule,
        }
    }

    /// "A baker and her children died" gives only the fewest who did.
    fn is_listed_with_uncounted(&self, index: usize) -> bool {
        let harm = &self.harms[index];
        let list = |harm: &Harm| self.document.syntax.first_conjunct(harm.who.noun);
        let near = self.harms[index.saturating_sub(4)..].iter().take(9);
        near.filter(|other| list(other) == list(harm) && other.state == harm.state && other.whole == harm.whole)
            .any(|other| other.who.size.is_none() && other.stands())
    }

    /// "No one was hurt" is 0, unless the report tells of someone who was.
    fn add_stated_zeros(&self, tallies: &mut Vec<Tally>) {
        for (index, harm) in self.harms.iter().enumerate() {
            let gravely = harm.clause.is_some_and(|clause| self.document.syntax.clauses[clause].with(Tags::GRAVE));
            // "no civilian casualties"
            let of_one_kind = || {
                self.document.syntax.nouns[harm.who.noun].with(Tags::CIVILIAN | Tags::SOLDIER | Tags::POLICE)
                    && self.parties.all.iter().any(|party| party.state >= State::Struck)
            };
            let of_everyone = !gravely
                && harm.who.size == Some(0)
                && harm.who.is_generic()
                && !harm.who.other
                && !harm.who.partitive
                && !of_one_kind();
            let entries: &[Casualty] = match harm.state {
                _ if !of_everyone || !harm.stands() => &[],
                State::Killed => &[Casualty::Killed],
                State::Missing => &[Casualty::Missing],
                State::Wounded | State::Casualty => &[Casualty::Killed, Casualty::Wounded],
                _ => &[],
            };
            for &casualty in entries {
                let told = |party: &Party| match casualty {
                    Casualty::Killed => party.state == State::Killed,
                    Casualty::Missing => party.state == State::Missing,
                    _ => matches!(party.state, State::Treated | State::Struck | State::Wounded),
                };
                if !self.parties.all.iter().any(told) && !tallies.iter().any(|tally| tally.casualty == casualty) {
                    tallies.push(alone(casualty, index, 0, "said to be none"));
                }
            }
        }
    }
}

fn alone(casualty: Casualty, harm: usize, value: u64, rule: &'static str) -> Tally {
    let harms = SmallVec::from_slice(&[harm]);
    Tally { casualty, value, bound: Bound::Exact, up_to: None, harms, update: false, rule }
}

/// The bound of a sum.
pub(crate) fn joined_bound(sum: Bound, next: Bound) -> Bound {
    match (sum, next) {
        (Bound::Exact, bound) | (bound, Bound::Exact) => bound,
        (a, b) if a == b => a,
        (Bound::AtLeast | Bound::MoreThan | Bound::Range, Bound::AtLeast | Bound::MoreThan | Bound::Range) => {
            Bound::AtLeast
        }
        _ => Bound::About,
    }
}
