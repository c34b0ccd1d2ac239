//! Settles each name's kind, once for the whole text.

use crossread_places::Key;
use rustc_hash::FxHashMap;

use super::evidence::{self, Votes};
use super::titles::NameCandidate;
use super::{Name, NameKind, NameWord, Text, same};
use crate::{Tags, Tokens};

/// All the mentions that are spelt alike.
struct Spelling {
    key: Key,
    first: Tokens,
    neighbours: Votes,
    votes: Votes,
}

/// The names among the mentions, each with its key. `neighbours` has the votes around each mention.
pub(super) fn decide(text: &Text<'_, '_>, mentions: &[NameCandidate], neighbours: &[Votes]) -> (Vec<Name>, Vec<Key>) {
    let mut spellings: Vec<Spelling> = Vec::with_capacity(mentions.len());
    let mut index_of = FxHashMap::with_capacity_and_hasher(mentions.len(), Default::default());
    let mut spelling_of = Vec::with_capacity(mentions.len());
    for (mention, &votes) in mentions.iter().zip(neighbours) {
        let key = text.key_of(&mention.tokens);
        let index = *index_of.entry(key).or_insert_with(|| {
            let first = mention.tokens.clone();
            spellings.push(Spelling {
                key,
                votes: evidence::of_words(text, &first),
                first,
                neighbours: Votes::default(),
            });
            spellings.len() - 1
        });
        spellings[index].neighbours = spellings[index].neighbours.plus(votes).capped();
        spelling_of.push(index);
    }
    for spelling in &mut spellings {
        spelling.votes = spelling.votes.plus(spelling.neighbours);
    }
    lend_to_short_forms(text, &mut spellings, &index_of);
    for (pair, indexes) in mentions.windows(2).zip(spelling_of.windows(2)) {
        if same::abbreviates(text, &pair[1].tokens, &pair[0].tokens) {
            spellings[indexes[1]].votes = spellings[indexes[0]].votes;
        }
    }

    let mut found = (Vec::with_capacity(mentions.len()), Vec::with_capacity(mentions.len()));
    for (mention, &index) in mentions.iter().zip(&spelling_of) {
        let Spelling { key, votes, .. } = spellings[index];
        // "President Jordan" is a person in a text that is full of the country.
        let titled = mention.titled && votes.person + 12 > votes.winner().1;
        let kind = if titled { NameKind::Person } else { votes.winner().0 };
        let is_noun = mention.tokens.len() == 1 && !titled && is_bare_noun(text, mention.tokens.start, kind);
        if !is_noun && (kind != NameKind::Other || !is_plain_noun(text, &mention.tokens)) {
            found.0.push(Name { tokens: mention.tokens.clone(), kind, fullest: found.0.len(), female: None });
            found.1.push(key);
        }
    }
    found
}

/// "Moe" is a person where "Kari Moe" is one, and "Acme" a company where "Acme Mining" is one.
fn lend_to_short_forms(text: &Text<'_, '_>, spellings: &mut [Spelling], index_of: &FxHashMap<Key, usize>) {
    let mut lent: Vec<Votes> = vec![Votes::default(); spellings.len()];
    for long in 0..spellings.len() {
        let name = spellings[long].first.clone();
        if name.len() < 2 {
            continue;
        }
        let short = |key: &Key| index_of.get(key).copied().filter(|&short| short != long);
        let (kind, sure) = spellings[long].votes.winner();
        let (parts, _) = same::parts(text, &name);
        let surname =
            parts.last().and_then(short).filter(|_| !text.is_ordinary(name.end - 1) && text.head(&name).is_none());
        // A name whose last word is used alone for a person is a person's, whatever it looked like.
        let borrowed = surname.is_some_and(|short| {
            spellings[short].neighbours.person >= 3 && spellings[short].votes.winner().0 == NameKind::Person
        });
        if borrowed && kind != NameKind::Person && sure < 10 {
            lent[long].person = 6;
        }
        if kind == NameKind::Person || borrowed {
            parts.iter().filter_map(short).for_each(|short| lent[short].person = if sure >= 6 { 12 } else { 5 });
        } else if let Some(short) = parts.first().and_then(short).filter(|_| !text.is_ordinary(name.start)) {
            match kind {
                NameKind::Organisation => lent[short].organisation = 3,
                NameKind::Place => lent[short].place = 4,
                _ => {}
            }
        }
        if text.has(name.start, NameWord::OTHER_START)
            && let Some(short) = parts.last().and_then(short)
        {
            lent[short].other = 12;
        }
    }
    for (spelling, lent) in spellings.iter_mut().zip(lent) {
        spelling.votes = spelling.votes.plus(lent);
    }
}

/// Ordinary words with capitals ("Government", "Security Forces") and nouns for people stay words.
fn is_plain_noun(text: &Text<'_, '_>, name: &Tokens) -> bool {
    let ordinary = name.len() == 1 && text.is_ordinary(name.start) && !text.is_nation(name.start);
    ordinary || text.tokens[name.end - 1].word.has(Tags::PERSON | Tags::WEAPON | Tags::VEHICLE)
}

/// "Police" and "Avenue" name nothing by themselves, whatever stands around them.
fn is_bare_noun(text: &Text<'_, '_>, at: usize, kind: NameKind) -> bool {
    let word = text.tokens[at].word;
    let noun = word.has(Tags::PERSON) || word.name.has(NameWord::PLACE_HEAD);
    let personal = kind == NameKind::Person && text.may_be_personal(at);
    noun && text.is_ordinary(at) && !personal && !word.name.has(NameWord::WHOLE) && !text.is_great_place(at)
}
