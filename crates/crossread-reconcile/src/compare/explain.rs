//! Says why each report is in its story.

use rayon::prelude::*;

use super::doc::{Doc, counted, listed};
use crate::likeness::affinity::{affinity, shared_terms};
use crate::likeness::profile::{Profile, person_key};
use crate::likeness::signs::days_apart;
use crate::{Link, NameKind};

/// A report's closest is sought among this many on each side in time, and as many spread over the story,
/// which bounds the work in a large one.
const NEARBY: usize = 6;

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
    if doc.origin == other.origin {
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
