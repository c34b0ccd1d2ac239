//! The record's place. Reports of one event settle each other's ambiguous names.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::ranked;
use crate::compare::doc::Doc;
use crate::{Location, PlaceLevel, Record};

pub(super) fn reconcile(docs: &[Doc<'_>], record: &mut Record) {
    let located = || docs.iter().filter_map(|doc| Some((doc, doc.reading.event.location.as_ref()?)));
    let mut voices = BTreeMap::<&str, (BTreeSet<usize>, usize)>::new();
    for (doc, location) in located() {
        voices.entry(&location.country_code).or_insert((BTreeSet::new(), doc.index)).0.insert(doc.voice);
    }
    let has_town = |code: &str| located().any(|(_, it)| it.country_code == code && it.level < PlaceLevel::Country);
    let country = voices.iter().min_by_key(|(code, (voices, first))| (Reverse(voices.len()), !has_town(code), *first));
    let country = country.map(|(&code, _)| code);
    let is_here = |location: &&Location| Some(&*location.country_code) == country;

    let places = ranked(docs, |event| event.place.as_ref().map(|place| (place.value.to_lowercase(), place.span)));
    let events = |at: usize| places[at].by.iter().map(|(doc, _)| &doc.reading.event);
    let is_abroad =
        |at: usize| events(at).all(|event| event.location.as_ref().is_some_and(|location| !is_here(&location)));
    let is_country = |at: usize| {
        let names_it = |location: &Location| {
            location.level == PlaceLevel::Country && location.name.to_lowercase() == places[at].value
        };
        events(at).any(|event| event.location.as_ref().is_some_and(names_it))
    };
    let is_listed =
        |at: usize| events(at).filter_map(|it| it.location.as_ref()).any(|it| it.level < PlaceLevel::Country);
    // Any place in the country says more than the country's own name.
    let rank = |&at: &usize| (is_abroad(at), is_country(at), Reverse(places[at].voices()), !is_listed(at));
    let Some(chosen) = (0..places.len()).min_by_key(rank) else {
        record.location = located().map(|(_, location)| location).find(is_here).cloned();
        return;
    };
    // A dateline is in capitals.
    let names = || events(chosen).filter_map(|event| Some(&*event.place.as_ref()?.value));
    record.place = names().find(|name| name.contains(char::is_lowercase)).or(names().next()).map(str::to_owned);
    record.place_evidence = places[chosen].evidence();
    let beside = events(chosen).filter(|event| event.vicinity.is_some()).count();
    let vicinities = events(chosen).filter_map(|event| event.vicinity.as_ref());
    let fullest = vicinities.min_by_key(|vicinity| vicinity.kilometres.is_none());
    record.vicinity = fullest.filter(|_| 2 * beside >= places[chosen].by.len()).cloned();

    let meant = || events(chosen).filter_map(|event| event.location.as_ref()).filter(is_here);
    let mut votes = BTreeMap::<_, usize>::new();
    meant().for_each(|it| *votes.entry((it.division.clone(), it.level)).or_default() += 1);
    // A city and its province often share a name, and a report that names it bare is taken to mean the city.
    let is_outvoted = |location: &Location| {
        let count = |level| votes.get(&(location.division.clone(), level)).copied().unwrap_or(0);
        location.level == PlaceLevel::Settlement
            && location.division.as_ref().is_some_and(|division| division.starts_with(&location.name))
            && count(PlaceLevel::Division) >= count(PlaceLevel::Settlement)
    };
    let own = meant().min_by_key(|location| (is_outvoted(location), location.level, location.nearby));
    let others = || located().map(|(_, location)| location).filter(is_here);
    let area =
        || others().filter(|location| location.level > PlaceLevel::Settlement).min_by_key(|location| location.level);
    let settled = events(chosen).find_map(|event| settle(&event.namesakes, others()));
    let found = own
        .filter(|own| own.level < PlaceLevel::Country)
        .or(settled.filter(|_| record.vicinity.is_none() || own.is_none()))
        .or(own)
        .or_else(area);
    record.location = found.cloned().or_else(|| others().next().map(area_around));
}

/// The one namesake that lies in a division where other reports put the event, else the one in their country.
fn settle<'a>(namesakes: &'a [Location], others: impl Iterator<Item = &'a Location> + Clone) -> Option<&'a Location> {
    let only = |fits: &dyn Fn(&Location, &Location) -> bool| {
        let mut fitting = namesakes.iter().filter(|namesake| others.clone().any(|other| fits(namesake, other)));
        let first = fitting.next()?;
        fitting.all(|other| other.division == first.division).then_some(first)
    };
    only(&|a, b| a.country_code == b.country_code && a.division.is_some() && a.division == b.division)
        .or_else(|| only(&|a, b| a.country_code == b.country_code))
}

/// The country of a town that another report names. Its coordinates are the town's, so they are left out.
fn area_around(town: &Location) -> Location {
    crate::made!(Location {
        name: town.country.clone(),
        level: PlaceLevel::Country,
        country: town.country.clone(),
        country_code: town.country_code.clone()
    })
}
