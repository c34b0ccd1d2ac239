//! Everyone who may be a victim: the names that are labelled so, and the people whom a report only describes.
//!
//! Which of the names are sure enough to be given is left to reconciling.

use std::collections::BTreeMap;

use crossread_find::{Phrase, Tokens};

use crate::attribution::one_line;
use crate::tolls::harm::{Harm, State};
use crate::tolls::parties::{Parties, Party};
use crate::tolls::people::Who;
use crate::{Chance, Fate, Labelled, NamedVictim, Origin, Role, Sex, Tag, Victim, made};

/// A record cites at most this many mentions, besides the one that gives the fate.
const MOST_MENTIONS: usize = 3;
const TAGS: [Tag; 3] = [Tag::Missing, Tag::Wounded, Tag::Killed];

pub(crate) fn find(text: &Labelled<'_, '_>, harms: &[Harm], parties: &Parties) -> Vec<NamedVictim> {
    let names = &text.document.names;
    let mut people = BTreeMap::<usize, Vec<usize>>::new();
    for label in text.labels.words.iter().filter(|label| label.tag.fate().is_some()) {
        if let Some(&Phrase::Name(name)) = text.document.phrase_of.get(text.tokens(label.span).start) {
            people.entry(names[name as usize].fullest).or_default();
        }
    }
    for (at, name) in names.iter().enumerate() {
        people.get_mut(&name.fullest).into_iter().for_each(|mentions| mentions.push(at));
    }
    let mut victims: Vec<_> =
        people.iter().filter_map(|(&name, mentions)| named(text, name, mentions, harms, parties)).collect();
    let is_named = |it: &NamedVictim, other: &Victim| {
        let (a, b) = (&it.victim, other);
        it.best.is_likely() && a.fate == b.fate && (a.age.is_some() && a.age == b.age || a.spans.contains(&b.spans[0]))
    };
    let sure = |victim| NamedVictim { victim, best: Chance::CERTAIN, mean: Chance::CERTAIN };
    let unnamed = parties.all.iter().filter_map(|party| described(text, party, harms, parties));
    let unnamed = unnamed.filter(|victim| !victims.iter().any(|it| is_named(it, victim)));
    let reviewed = harms.iter().filter(|harm| harm.who.name.is_none()).filter_map(|harm| stated(text, harm));
    let others: Vec<_> = unnamed.chain(reviewed).map(sure).collect();
    victims.extend(others);
    victims.sort_by_key(|it| it.victim.spans.iter().min().copied());
    victims
}

/// One person, from every mention of their name.
fn named(
    text: &Labelled<'_, '_>,
    name: usize,
    mentions: &[usize],
    harms: &[Harm],
    parties: &Parties,
) -> Option<NamedVictim> {
    let (document, names) = (text.document, &text.document.names);
    // A reviewer's word on the person's count is their word on the person.
    let reviewed = mentions.iter().flat_map(|&at| noun_of(text, &names[at].tokens)).find_map(|noun| {
        let span = text.span(&document.syntax.nouns[document.syntax.described(noun)].tokens);
        Some(&text.labels.counts[text.labels.find_count(span, false).ok()?]).filter(|it| it.by == Origin::Reviewer)
    });
    // The encoder was fitted on full names, so a surname's score says little.
    let is_full = |&&at: &&usize| (at == name || names[at].tokens.len() > 1) && was_read(text, &names[at].tokens);
    let chances = |tag| mentions.iter().filter(is_full).map(move |&at| (text.chance(&names[at].tokens, tag), at));
    let sum = |tag| chances(tag).map(|(chance, _)| chance).sum::<f32>();
    let tag = TAGS.into_iter().max_by(|&a, &b| sum(a).total_cmp(&sum(b)))?;
    let (best, likeliest) = chances(tag).rev().max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(best, _)| best > 0.0)?;
    let (fate, best, mean) = match reviewed {
        Some(label) => (label.fate.filter(|_| label.other < Chance::CERTAIN)?, 1.0, 1.0),
        None => (tag.fate()?, best, sum(tag) / chances(tag).count() as f32),
    };

    let mut who = Who { name: Some(name), size: Some(1), ..Who::default() };
    for noun in mentions.iter().take(2 * MOST_MENTIONS).filter_map(|&at| noun_of(text, &names[at].tokens)) {
        let mention = Who::of(document, document.syntax.described(noun));
        if mention.is_one() && mention.name == Some(name) {
            who.absorb(&mention);
        }
    }
    let mut cited = vec![names[likeliest].tokens.clone()];
    if let Some(party) = parties.all.iter().find(|party| party.who.is_one() && party.who.name == Some(name)) {
        who.absorb(&party.who);
        cited.extend(cited_for(text, party, harms));
    }
    Some(NamedVictim { victim: record(text, &who, fate, cited), best: Chance::new(best), mean: Chance::new(mean) })
}

fn was_read(text: &Labelled<'_, '_>, tokens: &Tokens) -> bool {
    let sentence = &text.document.sentences[text.document.sentence_of(tokens.start)];
    text.labels.within(text.span(&sentence.tokens)).any(|label| label.tag == Tag::Background)
}

fn noun_of(text: &Labelled<'_, '_>, name: &Tokens) -> Option<usize> {
    let nouns = &text.document.syntax.nouns;
    let at = nouns.partition_point(|noun| noun.tokens.end <= name.start);
    nouns.get(at).filter(|noun| noun.tokens.start <= name.start && noun.name.is_some()).map(|_| at)
}

fn is_described(who: &Who) -> bool {
    who.is_one() && who.name.is_none() && (who.age.is_some() || who.role.is_some())
}

fn described(text: &Labelled<'_, '_>, party: &Party, harms: &[Harm], parties: &Parties) -> Option<Victim> {
    let fate = match parties.state(party) {
        State::Struck | State::Treated if !parties.is_apart_from_the_dead(party) => None,
        state => state.fate().filter(|_| is_described(&party.who) && !party.passing),
    };
    Some(record(text, &party.who, fate?, cited_for(text, party, harms)))
}

/// Someone whose fate a reviewer gave.
fn stated(text: &Labelled<'_, '_>, harm: &Harm) -> Option<Victim> {
    let claim = text.labels.counts[harm.label?].stated?;
    let is_of_event = !matches!(claim.role, Role::Background | Role::Unconfirmed);
    let cited = vec![text.document.syntax.nouns[harm.who.noun].tokens.clone(), harm.cue.clone()];
    (is_described(&harm.who) && is_of_event).then(|| record(text, &harm.who, claim.casualty.fate(), cited))
}

fn cited_for(text: &Labelled<'_, '_>, party: &Party, harms: &[Harm]) -> Vec<Tokens> {
    let mentions = party.harms.iter().take(MOST_MENTIONS).chain([&party.witness]);
    let nouns = mentions.map(|&harm| text.document.syntax.nouns[harms[harm].who.noun].tokens.clone());
    nouns.chain([harms[party.witness].cue.clone()]).collect()
}

fn record(text: &Labelled<'_, '_>, who: &Who, fate: Fate, cited: Vec<Tokens>) -> Victim {
    let document = text.document;
    let name = who.name.map(|name| &document.names[name].tokens);
    let role = who.role.and_then(|role| document.syntax.nouns[role].head.as_ref());
    let mut spans = Vec::new();
    for span in cited.iter().take(1).chain(name).chain(&cited).map(|tokens| text.span(tokens)) {
        if !spans.iter().any(|known| span.overlaps(*known)) {
            spans.push(span);
        }
    }
    made!(Victim {
        name: name.map(|tokens| one_line(document.words(tokens))),
        age: who.age,
        sex: who.female.map(|female| if female { Sex::Female } else { Sex::Male }),
        role: role.map(|(_, tokens)| document.words(tokens).to_lowercase()),
        group: who.group(),
        fate,
        spans,
    })
}
