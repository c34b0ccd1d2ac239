//! The country that a whole pile is about, which settles the places that a report names with nothing to go by.

use std::collections::BTreeMap;

use crate::{PlaceLevel, Reading};

/// A pile is about one country if it has this many placed reports, and four in five of them are there.
const LEAST_REPORTS: usize = 10;

/// A country's two letters.
pub(super) type Country = [u8; 2];

pub(super) fn country_of(reading: &Reading) -> Option<Country> {
    reading.event.location.as_ref()?.country_code.as_bytes().try_into().ok()
}

pub(super) fn of(countries: impl Iterator<Item = Country>) -> Option<Country> {
    let mut counts = BTreeMap::<Country, usize>::new();
    countries.for_each(|country| *counts.entry(country).or_default() += 1);
    let all: usize = counts.values().sum();
    counts.into_iter().find(|&(_, count)| all >= LEAST_REPORTS && 5 * count >= 4 * all).map(|(country, _)| country)
}

/// Moves a place that is a guess to its namesake at home, or off the map. Only a guess, or no place, has namesakes.
pub(super) fn bring(reading: &mut Reading, home: Country) {
    let is_abroad = country_of(reading) != Some(home);
    let event = &mut reading.event;
    if is_abroad
        && !event.namesakes.is_empty()
        && event.location.as_ref().is_none_or(|it| it.level < PlaceLevel::Country)
    {
        let mut at_home = event.namesakes.iter().filter(|it| it.country_code.as_bytes() == home);
        let first = at_home.next();
        event.location = first.filter(|first| at_home.all(|other| other.division == first.division)).cloned();
    }
}
