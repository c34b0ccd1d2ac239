//! Looks up the place that a second reader points at, within the country that it gives.

use crossread_find::languages::Language;
use crossread_places::{Form, Gazetteer, Key, Level, Place};

use crate::{ModelLabels, Reading, Span, location, made};

/// Among namesakes in one country, a town of some 100,000 people is the one that is meant.
const WELL_KNOWN: u8 = 50;

pub(super) fn locate(labels: &ModelLabels, language: &Language, gazetteer: &Gazetteer, reading: &mut Reading) {
    let country = labels.country_code.as_deref().and_then(|code| gazetteer.country(code));
    let event = &reading.event;
    let is_parsed = event.place.as_ref().is_some_and(|it| labels.places.iter().any(|span| span.overlaps(it.span)))
        && event.location.as_ref().map(|it| &*it.country_code) == country.map(Place::country_code);
    if is_parsed {
        return;
    }
    let bearers = |span: &Span| -> Vec<Place<'_>> {
        let name = reading.words(*span);
        let keys = language.in_english(name).into_iter().chain([name]).map(Key::of);
        let named =
            keys.flat_map(|key| gazetteer.find(key)).filter(|(_, form)| matches!(form, Form::Name | Form::Spelling));
        let mut places: Vec<_> = named.map(|(place, _)| place).filter(|it| Some(it.country()) == country).collect();
        places.dedup();
        places
    };
    let named: Vec<_> = labels.places.iter().map(bearers).collect();
    let settled = |(at, own): (usize, &Vec<Place<'_>>)| {
        let areas =
            || named[at + 1..].iter().flatten().filter(|it| matches!(it.level(), Level::District | Level::Division));
        let is_within = |place: &Place<'_>| areas().any(|area| place.is_in(*area));
        let is_plain = |place: &Place<'_>| {
            areas().next().is_none()
                && (own.len() == 1 || place.level() > Level::Town || place.magnitude() >= WELL_KNOWN)
        };
        let town = own.iter().position(|it| it.level() == Level::Town && it.magnitude() >= WELL_KNOWN && is_plain(it));
        own.iter().position(is_within).or(town).or_else(|| own.iter().position(is_plain)).map(|place| (at, place))
    };
    let found = named.iter().enumerate().find_map(settled).map(|(at, place)| named[at][place]);
    let place = labels.places.first().map(|&span| made!(Cited { value: super::name(reading, span, language), span }));
    let event = &mut reading.event;
    (event.place, event.location, event.vicinity) = (place, found.or(country).map(location), None);
    event.namesakes.clear();
}
