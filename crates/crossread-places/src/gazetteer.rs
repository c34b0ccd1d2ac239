//! Places by name, from the built-in table and from any dump that was added to it.

use std::fmt;

use crate::are_near;
use crate::dump::{Dump, Town};
use crate::{Key, table};

/// The built-in places, and those of any dumps.
#[derive(Clone, Default)]
pub struct Gazetteer {
    pub(crate) dump: Dump,
}

/// How large a place is, from the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// A village, a town or a city.
    Town,
    /// A second-level division: a county.
    District,
    /// A first-level division: a state, a province.
    Division,
    /// A country or a territory.
    Country,
}

/// How some words refer to a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Its name, with or without a word such as "County".
    Name,
    /// Another spelling, or another name.
    Spelling,
    /// The word for its people: "Kenyan".
    Demonym,
    /// As it follows a town and a comma: "Ky."
    Abbreviation,
}

impl Gazetteer {
    /// The built-in places alone.
    pub fn builtin() -> &'static Self {
        static BUILTIN: Gazetteer = Gazetteer { dump: Dump::EMPTY };
        &BUILTIN
    }

    /// Every place that the words may mean. Built-in ones come first, the greatest at their head.
    pub fn find(&self, key: Key) -> impl Iterator<Item = (Place<'_>, Form)> {
        table::find(key).chain(self.dump.find(key)).map(|(id, form)| (self.place(id), form))
    }

    /// The country with this two-letter code.
    pub fn country(&self, code: &str) -> Option<Place<'_>> {
        table::area(&[code]).map(|id| self.place(id))
    }

    /// The built-in town that is nearest to a point, if any lies within some kilometres.
    pub fn nearest(&self, point: (f64, f64), kilometres: f64) -> Option<Place<'_>> {
        let distance = |town: &Place<'_>| {
            let (north, east) = town.coordinates().unwrap_or(point);
            (point.0 - north).hypot((point.1 - east) * point.0.to_radians().cos())
        };
        self.towns_near(point, kilometres).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The built-in towns within some kilometres of a point.
    pub fn towns_near(&self, point: (f64, f64), kilometres: f64) -> impl Iterator<Item = Place<'_>> {
        let is_near = move |&id: &usize| table::coordinates(id).is_some_and(|at| are_near(point, at, kilometres));
        (0..table::size()).filter(|&id| table::level(id) == Level::Town).filter(is_near).map(|id| self.place(id))
    }

    pub(crate) fn place(&self, id: usize) -> Place<'_> {
        Place { gazetteer: self, id }
    }
}

impl fmt::Debug for Gazetteer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gazetteer").finish_non_exhaustive()
    }
}

/// One place of a gazetteer.
#[derive(Clone, Copy)]
pub struct Place<'g> {
    gazetteer: &'g Gazetteer,
    /// A dump's towns are numbered on from the built-in places.
    pub(crate) id: usize,
}

impl<'g> Place<'g> {
    fn added(self) -> Option<&'g Town> {
        self.gazetteer.dump.town(self.id.checked_sub(table::size())?)
    }

    /// The name as GeoNames spells it.
    pub fn name(self) -> &'g str {
        self.added().map_or_else(|| table::name(self.id), |town| self.gazetteer.dump.name(town))
    }

    /// How large a place it is.
    pub fn level(self) -> Level {
        self.added().map_or_else(|| table::level(self.id), |_| Level::Town)
    }

    /// Ten times the logarithm of its population: 60 for a million, 0 if unknown.
    /// That of a division or a district counts its listed towns alone.
    pub fn magnitude(self) -> u8 {
        self.added().map_or_else(|| table::magnitude(self.id), |town| town.magnitude)
    }

    /// Whether it is its country's capital.
    pub fn is_capital(self) -> bool {
        self.added().is_none() && table::is_capital(self.id)
    }

    /// Degrees north and east. Those of an area are those of the town nearest to the middle of its towns.
    pub fn coordinates(self) -> Option<(f64, f64)> {
        self.added().map_or_else(|| table::coordinates(self.id), |town| Some(town.coordinates()))
    }

    /// The place itself, then each area that holds it, up to its country.
    pub fn path(self) -> impl Iterator<Item = Place<'g>> {
        std::iter::successors(Some(self), |place| {
            let parent = place.added().map_or_else(|| table::parent(place.id), |town| Some(town.parent.into()));
            Some(place.gazetteer.place(parent?))
        })
    }

    /// The place itself or the area around it, at a level.
    pub fn at(self, level: Level) -> Option<Place<'g>> {
        self.path().find(|place| place.level() == level)
    }

    /// The district that holds it. Where the table gives a town none, the one of its division that is named for it.
    pub fn district(self) -> Option<Place<'g>> {
        let division = self.at(Level::Division).filter(|_| self.level() == Level::Town);
        let mut namesakes = self.gazetteer.find(Key::of(self.name())).map(|(place, _)| place);
        let is_own = |place: &Place<'_>| place.level() == Level::District && place.at(Level::Division) == division;
        self.at(Level::District).or_else(|| division.and_then(|_| namesakes.find(is_own)))
    }

    /// Whether it is this area or lies in it.
    pub fn is_in(self, area: Place<'_>) -> bool {
        self.path().any(|place| place.id == area.id)
    }

    /// The country, which may be the place itself.
    pub fn country(self) -> Place<'g> {
        self.path().last().unwrap_or(self)
    }

    /// The country's two-letter ISO 3166 code.
    pub fn country_code(self) -> &'static str {
        table::code(self.country().id)
    }

    /// Whether two towns lie within some kilometres of each other.
    pub(crate) fn is_near(self, other: Place<'_>, kilometres: f64) -> bool {
        let towns = self.level() == Level::Town && other.level() == Level::Town;
        towns && self.coordinates().zip(other.coordinates()).is_some_and(|(a, b)| are_near(a, b, kilometres))
    }
}

impl PartialEq for Place<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Place<'_> {}

/// "Peshawar, Khyber Pakhtunkhwa, Pakistan"
impl fmt::Debug for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path().filter(|place| place == self || place.level() != Level::District);
        f.write_str(&path.map(Place::name).collect::<Vec<_>>().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first(name: &str) -> Option<(String, Form)> {
        Gazetteer::builtin().find(Key::of(name)).next().map(|(place, form)| (format!("{place:?}"), form))
    }

    #[test]
    fn finds_names_spellings_demonyms_and_abbreviations() {
        assert_eq!(first("SAO PAULO"), Some(("São Paulo, Brazil".into(), Form::Name)));
        assert_eq!(first("Bombay"), Some(("Mumbai, Maharashtra, India".into(), Form::Spelling)));
        assert_eq!(first("Kenyans"), Some(("Kenya".into(), Form::Demonym)));
        assert_eq!(first("Calif."), Some(("California, United States".into(), Form::Abbreviation)));
        assert_eq!(first("Zorbandar"), None);
    }

    #[test]
    fn a_town_has_its_coordinates_and_its_country() {
        let towns = Gazetteer::builtin().find(Key::of("Oslo")).map(|(place, _)| place);
        let oslo = towns.into_iter().find(|place| place.level() == Level::Town).unwrap();
        assert_eq!((oslo.coordinates(), oslo.country_code(), oslo.is_capital()), (Some((59.91, 10.75)), "NO", true));
    }
}
