//! The event's place in the gazetteer, or else the least area that the report puts it in.

use crossread_places::{self as places, Context, Form, Gazetteer, Key, Level, Place};
use crossread_syntax::{Document, Pos, Tags};

use super::mentions::{Mention, Role};
use super::scale::Scale;
use crate::{Location, PlaceLevel};

pub(super) fn of(
    document: &Document<'_>,
    mentions: &[Mention],
    place: usize,
    gazetteer: &Gazetteer,
) -> Option<Location> {
    let own = &mentions[place];
    // A street is often named for a town that is far away.
    let listed = |mention: &&Mention| mention.scale != Some(Scale::Site);
    let named = mentions.iter().filter(listed).map(|mention| mention.entry);
    let context = Context::new(gazetteer, named.chain(peoples(document)));
    let namesakes = mentions.iter().filter(|mention| mention.entry.key == own.entry.key);
    // "A bus fell near Ely as it crossed a bridge in Avon County."
    let is_area = |other: &&Mention| matches!(other.scale, Some(Scale::District | Scale::Division));
    let areas = || mentions.iter().filter(|other| other.sentence == own.sentence).filter(is_area);
    let setting =
        areas().next().filter(|first| first.role == Role::Scene && areas().all(|area| area.phrase == first.phrase));
    let phrases: Vec<_> = namesakes.chain(setting).map(|mention| mention.phrase).collect();
    let mut around: Vec<_> = (mentions.iter().filter(listed))
        .filter(|other| other.entry.key != own.entry.key && phrases.contains(&other.phrase))
        .filter(|other| other.scale > own.scale.max(Some(Scale::Unknown)) && other.scale != Some(Scale::Feature))
        .filter(|other| other.scale != Some(Scale::Wider))
        .collect();
    around.sort_by_key(|mention| mention.scale);

    let is_listed = !matches!(own.scale, Some(Scale::Site | Scale::Feature | Scale::Wider));
    let entries: Vec<_> = [own].into_iter().chain(around).map(|mention| mention.entry).collect();
    let mut tried = usize::from(!is_listed)..entries.len();
    tried.find_map(|at| context.choose(entries[at], &entries[at + 1..])).map(location)
}

/// Nouns such as "Iraqis", which stay outside names because they can be counted.
fn peoples(document: &Document<'_>) -> impl Iterator<Item = places::Mention> {
    let nouns = document.tokens.iter().filter(|token| token.has_capital() && token.word.has(Tags::PERSON));
    let unknown = nouns.filter(|token| !token.word.can_be(Pos::FUNCTION) && token.word.name.is_empty());
    let keys = unknown.map(|token| Key::of(token.text));
    let demonyms = keys.filter(|&key| Gazetteer::builtin().find(key).any(|(_, form)| form == Form::Demonym));
    demonyms.map(|key| places::Mention { key, level: None, after_comma: false })
}

fn location(place: Place<'_>) -> Location {
    let (latitude, longitude) = place.coordinates().unzip();
    crate::made!(Location {
        name: place.name().to_owned(),
        level: match place.level() {
            Level::Town => PlaceLevel::Settlement,
            Level::District => PlaceLevel::District,
            Level::Division => PlaceLevel::Division,
            Level::Country => PlaceLevel::Country,
        },
        country: place.country().name().to_owned(),
        country_code: place.country_code().to_owned(),
        division: place.at(Level::Division).map(|division| division.name().to_owned()),
        latitude,
        longitude,
    })
}
