//! The casualties whom a report describes one by one, as records.
//!
//! Calling a living person dead is the worst that a reading can do. So a name is listed only where a construction
//! gives that person a fate, and fitted weights then find it likely to be a victim of the main event.

mod namings;
mod signs;

use std::collections::BTreeMap;

use crossread_model::weights::{About, Weights};
use crossread_syntax::Tokens;

use self::namings::Naming;
use crate::coverage::CoverageReader;
use crate::harm::{Harm, State};
use crate::parties::{Parties, Party};
use crate::people::Who;
use crate::{Fate, Reading, Sex, Victim};

/// A record cites at most this many mentions, besides the one that gives the fate.
const MOST_MENTIONS: usize = 3;
/// A name is listed only if it is this likely to be right: a false one is far worse than a missed one.
const LIKELY: f32 = 0.8;

pub(crate) struct Victims<'d, 'a> {
    pub coverage_reader: &'d CoverageReader<'d, 'a>,
    pub harms: &'d [Harm],
    pub parties: &'d Parties,
    /// With its attributions and its toll.
    pub reading: &'d Reading,
}

impl Victims<'_, '_> {
    pub fn find(&self, weights: &Weights) -> Vec<Victim> {
        let mut by_name = BTreeMap::<usize, Vec<Naming>>::new();
        for naming in self.namings() {
            by_name.entry(naming.name).or_default().push(naming);
        }
        let named = by_name.values().filter_map(|namings| self.named(namings, weights));
        let described = |party: &&Party| {
            let who = &party.who;
            who.is_one() && !party.passing && who.name.is_none() && (who.age.is_some() || who.role.is_some())
        };
        let mut victims: Vec<_> = named.collect();
        let unnamed = self.parties.all.iter().filter(described);
        let unnamed: Vec<_> =
            unnamed.filter_map(|party| Some(self.record(&party.who, self.fate(party)?, self.cited(party)))).collect();
        // Someone who is named in the sentence that describes them is listed once.
        let is_named = |victim: &Victim| victims.iter().any(|named| named.spans.contains(&victim.spans[0]));
        let unnamed: Vec<_> = unnamed.into_iter().filter(|victim| !is_named(victim)).collect();
        victims.extend(unnamed);
        victims.sort_by_key(|victim| victim.spans.iter().min().copied());
        victims
    }

    fn fate(&self, party: &Party) -> Option<Fate> {
        match self.parties.state(party) {
            State::Struck | State::Treated if !self.parties.is_apart_from_the_dead(party) => None,
            state => state.fate(),
        }
    }

    fn cited(&self, party: &Party) -> Vec<Tokens> {
        let mentions = party.harms.iter().take(MOST_MENTIONS).chain([&party.witness]);
        let nouns =
            mentions.map(|&harm| self.coverage_reader.document.syntax.nouns[self.harms[harm].who.noun].tokens.clone());
        nouns.chain([self.harms[party.witness].cue.clone()]).collect()
    }

    /// One person, from all that gives their name a fate.
    fn named(&self, namings: &[Naming], weights: &Weights) -> Option<Victim> {
        let document = self.coverage_reader.document;
        let gravity = |naming: &&Naming| {
            (naming.fate == Fate::Killed, naming.fate == Fate::Wounded, std::cmp::Reverse(naming.how))
        };
        let first = namings.iter().rev().max_by_key(gravity)?;
        let mut who = first.who.clone();
        namings.iter().for_each(|naming| who.absorb(&naming.who));
        let cited = namings
            .iter()
            .filter(|naming| naming.fate == first.fate)
            .take(MOST_MENTIONS)
            .flat_map(|naming| naming.cited.clone());
        let victim = self.record(&who, first.fate, cited.collect());
        let about = || About {
            casualty: Some(first.fate.entry()),
            names: victim.name.iter().cloned().collect(),
            ..About::default()
        };
        let is_person = self.is_persons_name(&document.names[first.name], &who);
        // Keys do not list attackers, so the weights know nothing of them, and no comparison shows them.
        let likely = || {
            who.side() == Some(crate::people::Side::Fighters)
                || weights.chance("victim", &self.signs(first, namings, &who), about) >= LIKELY
        };
        (is_person && !self.is_ruled_out(first, namings) && likely()).then_some(victim)
    }

    fn record(&self, who: &Who, fate: Fate, cited: Vec<Tokens>) -> Victim {
        let CoverageReader { document, offsets, .. } = self.coverage_reader;
        let name = who.name.map(|name| &document.names[name].tokens);
        let role = who.role.and_then(|role| document.syntax.nouns[role].head.as_ref());
        let mut spans = Vec::new();
        for span in name.into_iter().chain(&cited).map(|tokens| offsets.span(document.bytes(tokens))) {
            if !spans.iter().any(|known| span.overlaps(*known)) {
                spans.push(span);
            }
        }
        crate::made!(Victim {
            name: name.map(|tokens| document.words(tokens).split_whitespace().collect::<Vec<_>>().join(" ")),
            age: who.age,
            sex: who.female.map(|female| if female { Sex::Female } else { Sex::Male }),
            role: role.map(|(_, tokens)| document.words(tokens).to_lowercase()),
            group: who.group(),
            fate,
            spans,
        })
    }
}
