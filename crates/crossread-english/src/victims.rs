//! The casualties whom a report describes one by one, as records.

use crossread_syntax::Document;

use super::harm::{Harm, State};
use super::parties::{Parties, Party};
use crate::Offsets;
use crate::{Fate, Sex, Victim};

/// A record cites at most this many mentions, besides the one that gives the fate.
const MOST_MENTIONS: usize = 3;

pub(super) fn find(document: &Document<'_>, offsets: &Offsets, harms: &[Harm], parties: &Parties) -> Vec<Victim> {
    let record = |party: &Party| {
        let who = &party.who;
        let fate = match parties.state(party) {
            State::Killed => Fate::Killed,
            State::Missing => Fate::Missing,
            State::Wounded => Fate::Wounded,
            State::Struck | State::Treated if parties.outlives(party) => Fate::Wounded,
            _ => return None,
        };
        let name = who.name.map(|name| &document.names[name].tokens);
        let role = who.role.and_then(|role| document.syntax.nouns[role].head.as_ref());
        let mentions = party.harms.iter().take(MOST_MENTIONS).chain([&party.witness]);
        let nouns = mentions.map(|&harm| &document.syntax.nouns[harms[harm].who.noun].tokens);
        let cited = name.into_iter().chain(nouns).chain([&harms[party.witness].cue]);
        let mut spans = Vec::new();
        for span in cited.map(|tokens| offsets.span(document.bytes(tokens))) {
            if !spans.iter().any(|known| span.overlaps(*known)) {
                spans.push(span);
            }
        }
        Some(crate::made!(Victim {
            name: name.map(|tokens| document.words(tokens).split_whitespace().collect::<Vec<_>>().join(" ")),
            age: who.age,
            sex: who.female.map(|female| if female { Sex::Female } else { Sex::Male }),
            role: role.map(|(_, tokens)| document.words(tokens).to_lowercase()),
            group: who.group(),
            fate,
            spans,
        }))
    };
    let described = |party: &&Party| {
        let who = &party.who;
        who.is_one()
            && (!party.passing || who.name.is_some())
            && (who.name.is_some() || who.age.is_some() || who.role.is_some())
    };
    parties.all.iter().filter(described).filter_map(record).collect()
}
