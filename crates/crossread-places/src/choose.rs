//! Which of the places that bear a name a text means.
//!
//! Scores are in tenths of a power of ten, like a place's magnitude: 10 more is ten times as likely.
//! A place starts from its size, and gains by lying in or near the other places that the text names.

use smallvec::SmallVec;

use crate::are_near;
use crate::{Form, Gazetteer, Key, Level, Place};

/// How far the best place must lead the next.
const MARGIN: i32 = 8;
/// With nothing else in the text to speak for it, a place must be this well known: about 100,000 people.
const KNOWN_ALONE: i32 = 50;
/// About 10,000 will do if no other place bears the name.
const KNOWN_IF_UNIQUE: i32 = 40;
/// And this well known where the text names only places in other countries.
const KNOWN_ANYWHERE: i32 = 55;
/// Only so many other names are weighed, and so many bearers of each.
const MOST_NAMES: usize = 24;
const MOST_BEARERS: usize = 4;
/// What a place loses if nothing in the text speaks for it, while the text names the division of a namesake.
const UNSUPPORTED: i32 = 20;
const IN_NAMED_DIVISION: i32 = 34;
/// A great city this close to the middle of a small country is told of together with it.
const BESIDE_KILOMETRES: f64 = 100.0;
/// The distance at which two towns are neighbours.
const NEAR_KILOMETRES: f64 = 50.0;

/// A name in a text, with what the words beside it say.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mention {
    /// The name's key.
    pub key: Key,
    /// The level that a word such as "village" or "province" gives it.
    pub level: Option<Level>,
    /// Whether it follows a town and a comma, where "Wash." is a state.
    pub after_comma: bool,
}

/// The places and nationalities that one text names.
#[derive(Debug)]
pub struct Context<'g> {
    gazetteer: &'g Gazetteer,
    /// Each name, with the places that it most likely means.
    names: Vec<(Key, Likely<'g>)>,
}

/// Each with its country.
type Likely<'g> = SmallVec<[(Place<'g>, Place<'g>); MOST_BEARERS]>;
type Scored<'g> = SmallVec<[(Place<'g>, i32); 16]>;

impl Gazetteer {
    /// The places that a mention may mean, each with how well it is known.
    fn bearers(&self, mention: Mention) -> Scored<'_> {
        let scored = |(place, form): (_, Form)| Some((place, renown(place, form, mention)?));
        self.find(mention.key).filter_map(scored).collect()
    }

    /// The places that a mention may mean, the best known first.
    pub fn likely_bearers(&self, mention: Mention) -> impl Iterator<Item = Place<'_>> {
        let mut bearers = self.bearers(mention);
        bearers.sort_by_key(|&(_, renown)| -renown);
        bearers.into_iter().map(|(place, _)| place)
    }

    /// A mention that holds another place, read as the division that its town gives its name to.
    /// A town that is nearly all of its division stays a town.
    pub fn as_area(&self, mention: Mention) -> Mention {
        let bearers = self.bearers(mention);
        let Some((town, _)) = best(&bearers).filter(|(town, _)| town.level() == Level::Town && mention.level.is_none())
        else {
            return mention;
        };
        let holds = |&(area, _): &(Place<'_>, i32)| {
            area.level() == Level::Division
                && town.is_in(area)
                && area.magnitude() > town.magnitude()
                && !town.is_capital()
        };
        Mention { level: bearers.iter().any(holds).then_some(Level::Division), ..mention }
    }

    /// The level that a mention most likely has, whatever else the text says.
    pub fn likely_level(&self, mention: Mention) -> Option<Level> {
        best(&self.bearers(mention)).map(|(place, _)| place.level())
    }
}

impl<'g> Context<'g> {
    /// The mentions that matter most come first.
    pub fn new(gazetteer: &'g Gazetteer, mentions: impl Iterator<Item = Mention>) -> Self {
        let mut names: Vec<(Key, Likely<'g>)> = Vec::with_capacity(MOST_NAMES);
        for mention in mentions {
            if names.len() == MOST_NAMES {
                break;
            }
            if names.iter().any(|(key, _)| *key == mention.key) {
                continue;
            }
            let mut bearers = gazetteer.bearers(mention);
            let peoples = gazetteer.find(mention.key).filter(|&(_, form)| form == Form::Demonym);
            bearers.extend(peoples.map(|(place, _)| (place, i32::from(place.magnitude()) + 20)));
            bearers.sort_by_key(|&(_, renown)| -renown);
            let least = bearers.first().map_or(0, |&(_, renown)| renown - MARGIN);
            let likely = bearers.iter().take_while(|&&(_, renown)| renown >= least).take(MOST_BEARERS);
            names.extend(
                (!bearers.is_empty())
                    .then(|| (mention.key, likely.map(|&(place, _)| (place, place.country())).collect())),
            );
        }
        Self { gazetteer, names }
    }

    /// The place that a mention means; `None` if it is unknown or ambiguous.
    /// `around` are the names that the same phrase places it in: "Texas" in "Paris, Texas".
    pub fn choose(&self, mention: Mention, around: &[Mention]) -> Option<Place<'g>> {
        let mut bearers = self.gazetteer.bearers(mention);
        let mut enclosed = false;
        for &outer in around {
            let outers = self.gazetteer.bearers(outer);
            let Some((_, greatest)) = best(&outers) else { continue };
            // Any "Washington County" will do, but "Peru" after a town is not the one in Indiana.
            let fits =
                |&&(area, renown): &&(Place<'_>, i32)| renown > greatest - 2 * MARGIN || area.level() != Level::Town;
            bearers.retain(|(place, _)| outers.iter().filter(fits).any(|&(area, _)| lies_in(*place, area)));
            enclosed = true;
        }
        let supports: SmallVec<[i32; 16]> =
            bearers.iter().map(|&(place, _)| self.support(place, mention.key)).collect();
        let doubt = if supports.iter().any(|&support| support >= IN_NAMED_DIVISION) { -UNSUPPORTED } else { 0 };
        let supported = |(&(place, renown), &support): (&(Place<'g>, i32), &i32)| {
            (place, renown + if support == 0 { doubt } else { support })
        };
        let scored: Scored<'g> = bearers.iter().zip(&supports).map(supported).collect();
        let (place, score) = best(&scored)?;
        let is_rival = |other: Place<'_>| !other.is_in(place) && !place.is_in(other) && !place.is_near(other, 10.0);
        if scored.iter().any(|&(other, rival)| rival > score - MARGIN && is_rival(other)) {
            return None;
        }
        // Most villages are in no list, so the only listed bearer of a name need not be the one that is meant.
        let alone = self.names.iter().all(|(key, _)| *key == mention.key);
        let renown = score - self.support(place, mention.key);
        let unique = !scored.iter().any(|&(other, _)| is_rival(other));
        let known = renown
            >= match (alone, unique) {
                (true, true) => KNOWN_IF_UNIQUE,
                (true, false) => KNOWN_ALONE,
                (false, _) => KNOWN_ANYWHERE,
            };
        (enclosed || known || score > renown || place.level() == Level::Country).then_some(place)
    }

    /// The strongest tie to another name, and a little for each further one.
    fn support(&self, place: Place<'g>, own: Key) -> i32 {
        let others = self.names.iter().filter(|(key, _)| *key != own);
        let country = place.country();
        let ties = others.map(|(_, bearers)| {
            let compatriots = bearers.iter().filter(|&&(_, its_country)| its_country == country);
            let neighbour = || bearers.iter().any(|&(other, _)| is_beside(place, other)).then_some(24);
            compatriots.map(|&(other, _)| tie(place, other)).max().or_else(neighbour).unwrap_or(0)
        });
        let (strongest, sum) = ties.fold((0, 0), |(strongest, sum), tie| (tie.max(strongest), sum + tie));
        strongest + ((sum - strongest) / 4).min(10)
    }
}

/// How well a place is known by a name; `None` if the mention cannot mean it.
fn renown(place: Place<'_>, form: Form, mention: Mention) -> Option<i32> {
    let level = place.level();
    let size = match (level, i32::from(place.magnitude())) {
        (Level::Town, magnitude) => magnitude.max(20),
        // A rural district has few listed towns, and no less news.
        (Level::District, magnitude) => 38 + (magnitude.max(38) - 38) / 3,
        (_, magnitude) => magnitude.max(45),
    };
    let by_form = match form {
        Form::Name => 0,
        Form::Spelling if level == Level::Town => -6,
        Form::Spelling => -1,
        Form::Abbreviation if mention.after_comma => 20,
        Form::Abbreviation | Form::Demonym => return None,
    };
    let by_level = match (mention.level, level) {
        (None, Level::Town) => 12 * i32::from(place.is_capital()),
        // A district goes by its bare name less often than the town that it is named for.
        (None, Level::District) => -8,
        (None, Level::Division) => -3,
        (None, Level::Country) => 5,
        (Some(said), _) if said == level => 6 * i32::from(level != Level::Town) + 12 * i32::from(place.is_capital()),
        // One country's district is another's province, and a city has districts too.
        (Some(Level::District), Level::Division) | (Some(Level::Division), Level::District) => -8,
        (Some(Level::District), Level::Town) => -20,
        // A city that is a state.
        (Some(Level::Town), Level::Country) => -15,
        (Some(_), _) => return None,
    };
    Some(size + by_form + by_level)
}

/// The best place. A town stands for the district or division that is named for it and that it is much of.
fn best<'g>(scored: &[(Place<'g>, i32)]) -> Option<(Place<'g>, i32)> {
    let &(first, score) = scored.iter().min_by_key(|(_, score)| -score)?;
    let seat = |&&(town, own): &&(Place<'g>, i32)| {
        town.level() == Level::Town && first.level() != Level::Country && own > score - MARGIN && town.is_in(first)
    };
    Some((scored.iter().find(seat).map_or(first, |&(town, _)| town), score))
}

fn lies_in(place: Place<'_>, area: Place<'_>) -> bool {
    // Where a town's district is not known, its division is the most that can be checked.
    let unplaced = area.level() == Level::District && place.at(Level::District).is_none();
    place.is_in(area)
        || is_beside(place, area)
        || place.is_near(area, NEAR_KILOMETRES)
        || area.is_in(place) && area.level() == Level::Town
        || unplaced && area.at(Level::Division).is_some_and(|division| place.is_in(division))
}

/// Gaza is in every report that also names Israel, and is not in it.
fn is_beside(place: Place<'_>, country: Place<'_>) -> bool {
    let is_close = |(a, b)| are_near(a, b, BESIDE_KILOMETRES);
    country.level() == Level::Country
        && place.magnitude() >= KNOWN_ANYWHERE as u8
        && place.level() != Level::Country
        && place.coordinates().zip(country.coordinates()).is_some_and(is_close)
}

/// How much it speaks for a place that the text names another.
fn tie(place: Place<'_>, other: Place<'_>) -> i32 {
    let Some(shared) = other.path().find(|&area| place.is_in(area)) else { return 0 };
    let holds = shared == other || shared == place;
    match shared.level() {
        // Two names for one place say nothing of each other.
        _ if place == other => 0,
        Level::Town | Level::District => 38,
        _ if place.is_near(other, NEAR_KILOMETRES) => 36,
        Level::Division => 28 + 6 * i32::from(holds),
        Level::Country => 18 + 6 * i32::from(holds),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// "Name", "Name/district", ",Abbreviation"
    fn mention(words: &str) -> Mention {
        let (name, level) = words.split_once('/').unwrap_or((words, ""));
        let levels = [("town", Level::Town), ("district", Level::District), ("province", Level::Division)];
        let level = levels.into_iter().find(|(word, _)| *word == level).map(|(_, level)| level);
        Mention { key: Key::of(name), level, after_comma: name.starts_with(',') }
    }

    fn chosen(name: &str, around: &[&str], others: &[&str]) -> String {
        let context = Context::new(Gazetteer::builtin(), around.iter().chain(others).map(|words| mention(words)));
        let around: Vec<_> = around.iter().map(|words| mention(words)).collect();
        context.choose(mention(name), &around).map_or("?".into(), |place| format!("{place:?}"))
    }

    #[test]
    fn a_great_city_needs_no_context() {
        assert_eq!(chosen("Paris", &[], &[]), "Paris, Île-de-France, France");
        assert_eq!(chosen("Kabul", &[], &["Norwegian"]), "Kabul, Kabul, Afghanistan");
        assert_eq!(chosen("Mexico", &[], &[]), "Mexico");
    }

    #[test]
    fn the_area_in_the_same_phrase_decides() {
        assert_eq!(chosen("Paris", &["Texas"], &["France"]), "Paris, Texas, United States");
        assert_eq!(chosen("Springfield", &[",Mo."], &[]), "Springfield, Missouri, United States");
        assert_eq!(chosen("Paris", &["Nigeria"], &[]), "?");
    }

    #[test]
    fn other_names_and_nationalities_decide() {
        assert_eq!(chosen("Hyderabad", &[], &["Pakistani"]), "Hyderabad, Sindh, Pakistan");
        assert_eq!(chosen("Hyderabad", &[], &["Chennai"]), "Hyderabad, Telangana, India");
        assert_eq!(chosen("Georgia", &[], &["Atlanta"]), "Georgia, United States");
        assert_eq!(chosen("Georgia", &[], &["Tbilisi"]), "Georgia");
        assert_eq!(chosen("Tripoli", &[], &["Beirut", "Lebanese"]), "Tripoli, North Lebanon, Lebanon");
    }

    #[test]
    fn a_word_for_the_level_picks_the_area() {
        assert_eq!(chosen("Kandahar/province", &[], &[]), "Kandahar, Afghanistan");
        assert_eq!(chosen("Kandahar", &[], &[]), "Kandahār, Kandahar, Afghanistan");
    }

    #[test]
    fn an_ambiguous_or_obscure_place_stays_unresolved() {
        assert_eq!(chosen("Springfield", &[], &[]), "?");
        assert_eq!(chosen("Hyderabad", &[], &[]), "?");
        assert_eq!(chosen("Washington County", &[], &["American"]), "?");
        assert_eq!(chosen("Bijapur/district", &[], &[]), "?");
        assert_eq!(chosen("Traer", &[], &["Nigeria"]), "?");
        assert_eq!(chosen("Traer", &[], &["Iowa"]), "Traer, Iowa, United States");
    }
}
