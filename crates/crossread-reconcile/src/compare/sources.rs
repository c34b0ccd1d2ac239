//! Decides which of a pile's sources are one institution, with its spokespeople and its spellings.
//!
//! "The army" is the one army that the reports name. Where they name two, it is neither.

use std::collections::BTreeMap;

use crate::sets::Sets;
use crate::terms::{Stem, shared};
use crate::{Credit, Reading};

/// Short forms of a name are looked for among this many institutions.
const MOST_BODIES: usize = 256;

/// One institution or person, throughout a pile.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SourceId(usize);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Name<'a> {
    Body(&'a [Stem]),
    Surname(Stem),
}

fn names(credit: &Credit) -> impl Iterator<Item = Name<'_>> {
    let body = Some(Name::Body(&credit.body)).filter(|_| !credit.body.is_empty());
    body.into_iter().chain(credit.surname.map(Name::Surname))
}

/// For each reading, the source of each attribution, unless it names nobody whom another report could cite.
pub(crate) fn identify(readings: &[&Reading]) -> Vec<Vec<Option<SourceId>>> {
    let credits: Vec<_> = readings.iter().flat_map(|reading| counting(reading)).collect();
    let mut numbers: BTreeMap<_, _> = credits.iter().flat_map(|credit| names(credit)).map(|name| (name, 0)).collect();
    numbers.values_mut().enumerate().for_each(|(at, number)| *number = at);
    let mut sets = Sets::new(numbers.len());
    let bodies =
        numbers.iter().filter_map(|(name, &at)| if let Name::Body(body) = name { Some((*body, at)) } else { None });
    let mut bodies: Vec<_> = bodies.take(MOST_BODIES).collect();
    bodies.sort_by_key(|(body, _)| std::cmp::Reverse(body.len()));
    for (at, &(short, number)) in bodies.iter().enumerate() {
        let fuller = bodies[..at].iter().filter(|(full, _)| shared(short, full) == short.len());
        let fuller: Vec<_> = fuller.map(|&(_, other)| sets.find(other)).collect();
        if let Some(&only) = fuller.first().filter(|first| fuller.iter().all(|other| other == *first)) {
            sets.join(number, only);
        }
    }
    // A person speaks for one institution: the one that is named most fully.
    let mut employers = BTreeMap::new();
    for credit in credits.iter().filter(|credit| !credit.body.is_empty()) {
        let Some(surname) = credit.surname else { continue };
        let known = employers.entry(surname).or_insert(&credit.body);
        *known = std::cmp::max_by_key(*known, &credit.body, |body| (body.len(), *body));
    }
    for (surname, body) in employers {
        sets.join(numbers[&Name::Surname(surname)], numbers[&Name::Body(body)]);
    }
    let mut source = |credit| Some(SourceId(sets.find(*names(credit).filter_map(|it| numbers.get(&it)).last()?)));
    readings.iter().map(|reading| reading.named.credits.iter().map(&mut source).collect()).collect()
}

/// Those who give a figure. Whoever only comments must not make "the army" ambiguous.
fn counting(reading: &crate::Reading) -> impl Iterator<Item = &Credit> {
    reading.figures.iter().filter_map(|figure| reading.named.credits.get(figure.attribution?))
}
