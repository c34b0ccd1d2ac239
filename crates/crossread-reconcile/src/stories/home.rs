//! The country that a whole pile is about, which settles the places that a report names with nothing to go by.

use std::collections::BTreeMap;

use crate::{PlaceLevel, Reading, made};

/// A pile is about one country if it has this many placed reports, and four in five of them are there.
const LEAST_REPORTS: usize = 10;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Country {
    code: Box<str>,
    name: Box<str>,
}

pub(super) fn country_of(reading: &Reading) -> Option<Country> {
    let location = reading.event.location.as_ref()?;
    Some(Country { code: location.country_code.as_str().into(), name: location.country.as_str().into() })
}

pub(super) fn of<'a>(countries: impl Iterator<Item = &'a Country>) -> Option<&'a Country> {
    let mut counts = BTreeMap::<&Country, usize>::new();
    countries.for_each(|country| *counts.entry(country).or_default() += 1);
    let all: usize = counts.values().sum();
    counts.into_iter().find(|&(_, count)| all >= LEAST_REPORTS && 5 * count >= 4 * all).map(|(country, _)| country)
}

/// Moves a place that is a guess to its namesake at home, or off the map. Only a guess, or no place, has namesakes.
pub(super) fn bring(reading: &mut Reading, home: &Country) {
    let event = &mut reading.event;
    let is_movable =
        event.location.as_ref().is_none_or(|it| *it.country_code != *home.code && it.level < PlaceLevel::Country);
    if is_movable && !event.namesakes.is_empty() {
        let mut at_home = event.namesakes.iter().filter(|it| *it.country_code == *home.code);
        let first = at_home.next();
        event.location = first.filter(|first| at_home.all(|other| other.division == first.division)).cloned();
    }
    if event.location.is_none() && event.place.is_some() && reading.report.text.contains(&*home.name) {
        let (name, country_code) = (home.name.to_string(), home.code.to_string());
        event.location =
            Some(made!(Location { country: name.clone(), name, country_code, level: PlaceLevel::Country }));
    }
}
