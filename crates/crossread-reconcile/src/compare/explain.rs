//! Says why each report is in its story, and warns when a user's reports seem to be several stories.

use rayon::prelude::*;

use super::doc::{Doc, counted, listed};
use crate::likeness::affinity::{SAME_EVENT, affinity, days_apart, likeness, shared_terms};
use crate::likeness::neighbours::pairs_from;
use crate::likeness::profile::{Profile, ids, person_key};
use crate::merge::merge;
use crate::{Link, NameKind};

/// A report's closest is sought among this many on each side in time, and as many spread over the story,
/// which bounds the work in a large one.
const NEARBY: usize = 6;
/// The user says that the reports are one event, so it takes much less than usual to believe it.
const BENEFIT_OF_DOUBT: f32 = 0.3;
/// Up to this many reports, every pair is tried before warning: that costs no more than an index.
const FEW: usize = 24;
/// A text with fewer telling words says too little to be judged. One that names no place needs more.
const LEAST_TERMS: usize = 12;

pub(crate) fn links(docs: &[Doc<'_>], profiles: &[Profile]) -> Vec<Link> {
    let link = |doc: &Doc<'_>| {
        let near = doc.index.saturating_sub(NEARBY)..profiles.len().min(doc.index + NEARBY + 1);
        let spread = (0..profiles.len()).step_by(profiles.len().div_ceil(NEARBY).max(1)).filter(|n| !near.contains(n));
        let others = near.clone().chain(spread).filter(|&n| n != doc.index);
        let scored = others.map(|n| (affinity(&profiles[doc.index], &profiles[n]), n));
        let closest = scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))).map(|(_, n)| &docs[n]);
        let why =
            closest.map_or("no other report is about this event".to_owned(), |other| shared_by(doc, other, profiles));
        let others = doc.reading.incidents.iter().filter(|incident| incident.current).count();
        let why = match &doc.reading.excerpt_of {
            Some(whole) => format!("{why}; one incident of the round-up {whole}"),
            None if others > 0 => {
                format!("{why}; a round-up, which also tells of {}", counted(others, "other incident"))
            }
            None => why,
        };
        crate::made!(Link { report: doc.id().to_owned(), to: closest.map(|other| other.id().to_owned()), why })
    };
    docs.par_iter().with_min_len(16).map(link).collect()
}

fn shared_by(doc: &Doc<'_>, other: &Doc<'_>, profiles: &[Profile]) -> String {
    if doc.voice == other.voice {
        return "copies of one text".to_owned();
    }
    let (own, others) = (&profiles[doc.index], &profiles[other.index]);
    let is_shared = |key| others.people.contains(&key);
    let people = doc.reading.names.iter().filter(|name| name.kind == NameKind::Person);
    let people: Vec<_> =
        people.filter(|name| person_key(doc.words.within(name.span)).is_some_and(is_shared)).take(8).collect();
    let in_a_name = |stem| people.iter().any(|name| doc.words.within(name.span).iter().any(|word| word.stem == stem));
    let written =
        |stem| doc.words.all().iter().find(|word| word.stem == stem).map(|word| doc.reading.words(word.span()));
    let words: Vec<_> =
        shared_terms(own, others).into_iter().filter(|&stem| !in_a_name(stem)).filter_map(written).take(4).collect();

    let mut reasons = Vec::new();
    if !people.is_empty() {
        reasons.push(format!("both name {}", listed(people.iter().map(|name| doc.reading.words(name.span)), 2)));
    }
    if !words.is_empty() {
        reasons.push(format!("shared words: {}", words.join(", ")));
    }
    let event = &doc.reading.event;
    if let Some((kind, place)) =
        event.kind.zip(event.place.as_ref()).filter(|_| own.kind == others.kind && own.place == others.place)
    {
        reasons.push(format!("the same kind and place ({}, {})", kind.value.describe(), place.value));
    }
    match days_apart(own, others) {
        Some(0) => reasons.push("the same day".to_owned()),
        Some(days) => reasons.push(format!("{} apart", counted(days as usize, "day"))),
        None => {}
    }
    if reasons.is_empty() { "they share no words".to_owned() } else { reasons.join("; ") }
}

pub(crate) fn warnings(docs: &[Doc<'_>], profiles: &[Profile]) -> Vec<String> {
    let least = SAME_EVENT * BENEFIT_OF_DOUBT;
    let pairs = match profiles.len() {
        len @ ..=FEW => (0..len).flat_map(|b| (0..b).map(move |a| (a, b))).collect(),
        _ => pairs_from(profiles, &|a, b| likeness(a, b) >= least),
    };
    let mut groups = merge(&ids(profiles), &pairs, &|a, b| likeness(&profiles[a], &profiles[b]), least);
    let is_placed = |n: usize| docs[n].reading.names.iter().any(|name| name.kind == NameKind::Place);
    let says_enough = |&n: &usize| profiles[n].terms.len() >= if is_placed(n) { LEAST_TERMS } else { 3 * LEAST_TERMS };
    groups.retain(|group| group.iter().any(says_enough));
    if groups.len() < 2 {
        return Vec::new();
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let named = |groups: &[Vec<usize>]| listed(groups.iter().flatten().map(|&n| docs[n].id()), 3);
    vec![format!(
        "the reports seem to be about {} different events: {} apart from {}. Their figures may not be comparable; `stories` sorts a pile into events",
        groups.len(),
        named(&groups[1..]),
        named(&groups[..1]),
    )]
}
