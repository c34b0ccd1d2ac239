//! Which statements of harm speak of the same people.
//!
//! A party is one person or one counted group, with all its mentions. Mentions that nothing tells
//! apart are taken for one party, so that a doubt makes a toll too low and never too high. Parties
//! count separately only where the words show them to be apart.

mod apart;
mod likeness;
mod pronouns;
mod relations;

use crossread_find::{Document, Tags};
use smallvec::{SmallVec, smallvec};

use crate::tolls::harm::{Harm, State};
use crate::tolls::people::{Hand, Reference, Who};

/// A report is followed for this many parties, one for each bit of a [`PartySet`].
const MOST_PARTIES: usize = PartySet::BITS as usize;

/// People told of within this many sentences are told of together.
const NEAR: usize = 3;

pub(crate) type PartySet = u128;

#[derive(Debug, Clone)]
pub(crate) struct Party {
    pub who: Who,
    pub state: State,
    /// Its mentions, as indexes into the harms.
    pub harms: SmallVec<[usize; 4]>,
    /// The mention that gives its state best.
    pub witness: usize,
    /// The parties that share no person with it.
    pub apart: PartySet,
    /// The parties that it is a part of.
    pub within: PartySet,
    /// Whether its state is only ever given in passing.
    pub passing: bool,
    /// Whether the body of the report gives its harm as news, and not of a mere pronoun.
    pub solid: bool,
    /// Whether the words add it to the people of an earlier sentence: "a guard was also hurt".
    pub added: bool,
    /// The sentence that first gives it as news.
    told_at: usize,
}

pub(crate) struct Parties {
    pub all: Vec<Party>,
    /// For each harm, its party.
    pub of_harm: Vec<Option<usize>>,
    dead: PartySet,
}

impl Parties {
    /// A party's state. Mere victims share that of their group, if the report tells of no other.
    pub fn state(&self, party: &Party) -> State {
        let mut fates =
            self.all.iter().filter(|party| !party.passing && party.state > State::Victim).map(|party| party.state);
        let only = fates.next().filter(|&first| fates.all(|fate| fate == first));
        if party.state == State::Victim && party.within != 0 { only.unwrap_or(party.state) } else { party.state }
    }

    /// Whether a party is apart from everyone who died.
    pub fn is_apart_from_the_dead(&self, party: &Party) -> bool {
        party.state != State::Killed && party.apart & self.dead == self.dead
    }
}

pub(crate) fn members(set: PartySet) -> impl Iterator<Item = usize> + Clone {
    std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)))
        .take_while(|&set| set != 0)
        .map(|set| set.trailing_zeros() as usize)
}

pub(crate) fn resolve(document: &Document<'_>, harms: &[Harm]) -> Parties {
    let mut resolver = Resolver { document, harms, parties: Vec::new(), of_harm: vec![None; harms.len()] };
    for (index, harm) in harms.iter().enumerate() {
        if harm.stands() && harm.who.size != Some(0) && !harm.who.tags.contains(Tags::SUICIDE) {
            resolver.place(index);
        }
    }
    resolver.settle_murder_suicide();
    resolver.part_by_description();
    let dead = resolver.parties.iter().enumerate().filter(|(_, party)| party.state == State::Killed && !party.passing);
    let dead = dead.fold(0, |set, (index, _)| set | 1 << index);
    Parties { all: resolver.parties, of_harm: resolver.of_harm, dead }
}

struct Resolver<'d, 'a> {
    document: &'d Document<'a>,
    harms: &'d [Harm],
    parties: Vec<Party>,
    of_harm: Vec<Option<usize>>,
}

impl Resolver<'_, '_> {
    fn place(&mut self, index: usize) {
        let harm = &self.harms[index];
        let who = self.in_full(index);
        let (apart, within) = self.relations(index, &who);
        let added = apart != 0 && self.neighbours(index).next().is_none();
        let candidates = (0..self.parties.len()).filter(|&party| (apart | within) >> party & 1 == 0);
        let best = candidates.filter_map(|party| Some((self.likeness(party, index, &who)?, party))).max();
        let party = match best {
            Some((_, party)) => party,
            None if self.parties.len() == MOST_PARTIES || who.size.is_none() && who.quantity.is_none() => return,
            None => {
                let party = Party {
                    who: who.clone(),
                    state: harm.state,
                    harms: smallvec![],
                    witness: index,
                    apart: 0,
                    within: 0,
                    passing: true,
                    solid: false,
                    added: false,
                    told_at: harm.sentence,
                };
                self.parties.push(party);
                self.parties.len() - 1
            }
        };
        self.of_harm[index] = Some(party);
        members(apart).for_each(|other| self.set_apart(party, other));
        let (harms, sentences) = (self.harms, &self.document.sentences);
        let party = &mut self.parties[party];
        let witness = &harms[party.witness];
        let vague = |harm: &Harm| (sentences[harm.sentence].heading, harm.passing);
        let clearer =
            (vague(harm) < vague(witness) && harm.who.size == witness.who.size) || harm.standing > witness.standing;
        let same_person =
            (who.name.is_some() && who.name == party.who.name) || (who.age.is_some() && who.age == party.who.age);
        if harm.passing && !party.passing && !same_person && harm.sentence > party.told_at + NEAR {
            party.harms.push(index);
            return;
        }
        if party.passing {
            party.told_at = harm.sentence;
        }
        party.passing &= harm.passing;
        party.added |= added && party.harms.is_empty();
        party.solid |= !harm.passing
            && !sentences[harm.sentence].heading
            && harm.who.reference != Reference::Pronoun
            && harm.state > State::Victim;
        if harm.state > party.state || (harm.state == party.state && clearer) {
            (party.state, party.witness) = (harm.state, index);
        }
        party.who.absorb(&who);
        party.harms.push(index);
        party.within |= within;
    }

    /// In a murder-suicide, whoever turned a weapon on himself is the attacker, and died.
    fn settle_murder_suicide(&mut self) {
        let told = self.harms.iter().position(|harm| harm.stands() && harm.who.tags.contains(Tags::SUICIDE));
        let own_hand = self.parties.iter().position(|party| party.who.harmed_by == Some(Hand::Own));
        let Some((index, at)) = told.zip(own_hand) else { return };
        let party = &mut self.parties[at];
        party.who.tags |= Tags::ATTACKER;
        if party.state == State::Struck {
            (party.state, party.witness, self.of_harm[index]) = (State::Killed, index, Some(at));
        }
    }

    fn set_apart(&mut self, a: usize, b: usize) {
        self.parties[a].apart |= 1 << b;
        self.parties[b].apart |= 1 << a;
    }

    /// The earlier harms of a harm's sentence that have a party, the latest first.
    fn neighbours(&self, index: usize) -> impl Iterator<Item = (&Harm, usize)> {
        let sentence = self.harms[index].sentence;
        let earlier = (0..index).rev().take_while(move |&at| self.harms[at].sentence == sentence);
        earlier.filter_map(|at| Some((&self.harms[at], self.of_harm[at]?)))
    }
}

fn differ<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a != b)
}
