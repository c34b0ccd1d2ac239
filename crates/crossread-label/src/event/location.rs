//! The event's place in the gazetteer, or else the least area that the report puts it in.
//!
//! Where the country would be a guess, there is no location. The places that the name may mean are kept, so that
//! other reports of the event can settle it.

use crossread_find::{Document, Pos, Tags, Word};
use crossread_model::{ActorType, Location, PlaceLevel, PlaceRelation, Vicinity, made};
use crossread_places::{self as places, Context, Form, Gazetteer, Key, Level, Place};

use super::mentions::{PlaceMention, PlaceRole};
use super::place::Candidate;
use super::scale::{FAMOUS, Scale};

/// Further than this from a town, an event is not placed at it.
const MOST_KILOMETRES: f64 = 50.0;
/// Offices and armed groups are sought in so many tokens.
const OFFICE_REACH: usize = 400;
const MOST_NAMESAKES: usize = 6;
/// What a place's name and a nationality count for, and what a country needs to be the report's one setting.
const BY_PLACE: usize = 2;
const BY_PEOPLE: usize = 1;
const LEAST_FOR_SETTING: usize = 5;

pub(super) struct Locator<'m, 'g> {
    mentions: &'m [PlaceMention],
    gazetteer: &'g Gazetteer,
    context: Context<'g>,
    /// The country whose offices the text names: a sheriff's, the Mounties.
    offices: Option<Place<'g>>,
}

/// A street is often named for a town that is far away.
fn is_listed(mention: &&PlaceMention) -> bool {
    mention.scale != Some(Scale::Site)
}

impl<'m, 'g> Locator<'m, 'g> {
    pub fn new(document: &Document<'_>, mentions: &'m [PlaceMention], gazetteer: &'g Gazetteer) -> Self {
        let named = mentions.iter().filter(is_listed).map(|mention| mention.entry);
        let has_state = |word: &Word| word.event.as_ref().is_some_and(|event| event.state.is_some());
        let tokens = 0..document.tokens.len().min(OFFICE_REACH);
        let tied = tokens.filter_map(|at| {
            let event = document.longest_entry(at..document.tokens.len(), has_state)?.0.event.as_deref()?;
            let is_written = event.actor.is_none() || document.tokens[at].has_capital() || document.tokens[at].is("al");
            Some((event, gazetteer.country(event.state.as_deref()?)?))
                .filter(|_| is_written && event.side != Some(ActorType::State))
        });
        let (groups, offices): (Vec<_>, Vec<_>) = tied.partition(|(event, _)| event.actor.is_some());
        let offices = offices.first().map(|&(_, country)| country);
        // An armed group speaks for the country where it fights, as a nationality does.
        let homes = groups.into_iter().map(|(_, country)| named_as(country));
        Self {
            mentions,
            gazetteer,
            offices,
            context: Context::new(gazetteer, named.chain(peoples(document)).chain(homes)),
        }
    }

    /// `candidates` are all the mentions that may be the event's place.
    pub fn locate(
        &self,
        place: Option<usize>,
        vicinity: Option<&Vicinity>,
        candidates: &[Candidate],
    ) -> Option<Location> {
        let far = vicinity.is_some_and(|vicinity| {
            vicinity.relation == PlaceRelation::Between
                || vicinity.kilometres.is_some_and(|length| length > MOST_KILOMETRES)
        });
        let stated = place.and_then(|place| self.nation_of(place)).or_else(|| self.stated_country(candidates));
        let own = place.and_then(|place| self.resolve(place, far, None));
        let found = match (own, stated) {
            (Some(own), Some((country, entry))) if own.country() != country && !self.is_famous(own, place) => {
                place.and_then(|place| self.resolve(place, far, Some(entry))).or(Some(country))
            }
            (Some(own), _) => Some(own),
            (None, Some((country, entry))) => {
                place.and_then(|place| self.resolve(place, far, Some(entry))).or(Some(country))
            }
            (None, None) => self.other_scene(candidates).or_else(|| self.setting()),
        };
        // A sheriff's Alexandria is not the one in Egypt, unless something else in the text is Egyptian.
        let is_alone =
            |found: Place<'_>| self.votes().iter().all(|&(country, names, _)| country != found.country() || names <= 1);
        let found = match self.offices {
            Some(home) if found.is_none_or(|found| found.country() != home && is_alone(found)) => {
                let within = named_as(home);
                place
                    .and_then(|place| self.resolve(place, far, Some(within)))
                    .filter(|found| found.country() == home)
                    .or(Some(home))
            }
            _ => found,
        };
        let found = found.map(|found| self.brought_home(found, place, far, stated.map(|(country, _)| country)))?;
        let is_beside = place.is_some_and(|place| self.is_beside(found, place));
        Some(made!(Location { nearby: is_beside, ..location(found) }))
    }

    /// A place outside the country that the report is plainly about needs its own country stated, or must be famous.
    fn brought_home(&self, found: Place<'g>, place: Option<usize>, far: bool, stated: Option<Place<'g>>) -> Place<'g> {
        let votes = self.votes();
        let count = |country| votes.iter().find(|it| it.0 == country).map_or(0, |it| it.2);
        let Some(&(home, _, most)) = votes.iter().rev().max_by_key(|it| it.2) else { return found };
        let is_itself = place.is_some_and(|place| self.bears(found, place));
        let is_placed = self.mentions.iter().any(|mention| {
            let is_with_it = place.is_some_and(|place| self.mentions[place].phrase == mention.phrase);
            let is_area = |area: Place<'_>| {
                area.level() > Level::District && found.is_in(area) && (is_itself || area.level() == Level::Country)
            };
            is_with_it && self.gazetteer.likely_bearers(mention.entry).take(2).any(is_area)
        });
        let is_kept = stated == Some(found.country()) || is_placed || (is_itself && self.is_famous(found, place));
        if is_kept || most < LEAST_FOR_SETTING || most < 2 * count(found.country()) {
            return found;
        }
        let at_home = |it: &Place<'_>| it.country() == home;
        let within = place.and_then(|place| self.resolve(place, far, Some(named_as(home)))).filter(at_home);
        let alone = || self.context.choose(self.mentions[place?].entry, &[named_as(home)]).filter(at_home);
        within.filter(|it| it.level() < Level::Country).or_else(alone).unwrap_or(home)
    }

    fn bears(&self, found: Place<'_>, place: usize) -> bool {
        self.gazetteer.find(self.mentions[place].entry.key).any(|(bearer, _)| bearer == found)
    }

    /// Whether a town only stands in for a village that is named with it. A street or a quarter lies in its town.
    fn is_beside(&self, found: Place<'_>, place: usize) -> bool {
        found.level() == Level::Town && self.mentions[place].scale > Some(Scale::Quarter) && !self.bears(found, place)
    }

    /// The places that a name may mean, where `found` is none of them, or rests on nothing but the name.
    pub fn namesakes(&self, place: usize, found: Option<&Location>) -> Vec<Location> {
        let bearers = self.gazetteer.likely_bearers(self.mentions[place].entry).map(location);
        let is_guess = |found: &Location| {
            let mut others = self.mentions.iter().filter(|it| it.entry.key != self.mentions[place].entry.key);
            let is_there = |it: &PlaceMention| {
                self.gazetteer.find(it.entry.key).take(2).any(|(at, _)| at.country_code() == found.country_code)
            };
            self.gazetteer.likely_bearers(self.mentions[place].entry).all(|it| it.magnitude() < FAMOUS)
                && !others.any(is_there)
        };
        if found.is_some_and(|found| found.level < PlaceLevel::Country && is_guess(found)) {
            return bearers.take(MOST_NAMESAKES).collect();
        }
        let unsettled = found.is_none_or(|found| found.level == PlaceLevel::Country)
            && self.mentions[place].scale < Some(Scale::Country);
        let fitting =
            bearers.filter(|bearer| unsettled && found.is_none_or(|found| found.country_code == bearer.country_code));
        fitting.take(MOST_NAMESAKES).collect()
    }

    /// A name of a state or a great city, said of the event itself, outweighs another country in its sentence.
    fn is_famous(&self, found: Place<'_>, place: Option<usize>) -> bool {
        found.magnitude() >= FAMOUS && place.is_some_and(|place| self.mentions[place].role == PlaceRole::Scene)
    }

    /// The country of "the Kenyan town of Ely".
    fn nation_of(&self, place: usize) -> Option<(Place<'g>, places::Mention)> {
        let key = self.mentions[place].entry.key;
        let mut namesakes = self.mentions.iter().filter(|mention| mention.entry.key == key);
        let mut bearers = self.gazetteer.find(namesakes.find_map(|mention| mention.nation)?);
        let (country, _) = bearers.find(|&(it, form)| it.level() == Level::Country && form != Form::Abbreviation)?;
        Some((country, named_as(country)))
    }

    /// The one country that the opening puts the event in.
    fn stated_country(&self, candidates: &[Candidate]) -> Option<(Place<'g>, places::Mention)> {
        let said = candidates
            .iter()
            .filter(|candidate| candidate.is_stated)
            .map(|candidate| &self.mentions[candidate.mention]);
        let first = said.into_iter().find(|mention| mention.scale == Some(Scale::Country))?;
        Some((self.context.choose(first.entry, &[]).filter(|place| place.level() == Level::Country)?, first.entry))
    }

    fn resolve(&self, place: usize, far: bool, within: Option<places::Mention>) -> Option<Place<'g>> {
        let (mentions, own) = (self.mentions, &self.mentions[place]);
        let namesakes = mentions.iter().filter(|mention| mention.entry.key == own.entry.key);
        // "A bus fell near Ely as it crossed a bridge in Avon County."
        let is_area = |other: &&PlaceMention| matches!(other.scale, Some(Scale::District | Scale::Division));
        let areas = || mentions.iter().filter(|other| other.sentence == own.sentence).filter(is_area);
        let setting = areas()
            .next()
            .filter(|first| first.role == PlaceRole::Scene && areas().all(|area| area.phrase == first.phrase));
        let phrases: Vec<_> = namesakes.chain(setting).map(|mention| mention.phrase).collect();
        let follows = |other: &PlaceMention| other.phrase == own.phrase && other.tokens.start > own.tokens.start;
        let mut around: Vec<_> = (mentions.iter().filter(is_listed))
            .filter(|other| other.entry.key != own.entry.key && phrases.contains(&other.phrase))
            .filter(|other| {
                other.scale > own.scale.max(Some(Scale::Unknown))
                    || (other.scale == Some(Scale::Town) && follows(other))
            })
            .filter(|other| !matches!(other.scale, Some(Scale::Feature | Scale::Wider)))
            .collect();
        around.sort_by_key(|mention| mention.scale);

        let is_known = !matches!(own.scale, Some(Scale::Site | Scale::Feature | Scale::Wider));
        let entries: Vec<_> =
            [self.as_meant(own)].into_iter().chain(around.iter().map(|it| it.entry)).chain(within).collect();
        // A village in "Hama" lies in the province of that name, and need not be close to the city.
        let is_village = matches!(own.scale, Some(Scale::Unknown | Scale::Town));
        let entries: Vec<_> = (entries.iter().enumerate())
            .map(|(at, &entry)| if at > 0 && is_village { self.gazetteer.as_area(entry) } else { entry })
            .collect();
        let choose = |at: usize| self.context.choose(entries[at], &entries[at + 1..]);
        let itself = is_known.then(|| choose(0)).flatten();
        // In "Ondrel, Niono, Segou" the middle name is a district's, which may be wide, though only its town is listed.
        let areas = || (1..entries.len()).filter_map(choose);
        let area = || {
            areas()
                .find(|area| is_village && area.level() > Level::Town && area.level() < Level::Country)
                .or_else(|| areas().next())
        };
        match itself {
            Some(town) if far && town.level() == Level::Town => {
                area().or(Some(town.country()).filter(|_| !self.has_other_area(own, town)))
            }
            Some(itself) => Some(itself),
            None => area(),
        }
    }

    /// A bare "Homs" is the province, where the report also sets the event in "Homs province" and never in the city.
    fn as_meant(&self, own: &PlaceMention) -> places::Mention {
        let said = self.mentions.iter().filter(|it| it.entry.key == own.entry.key && it.entry.level.is_some());
        let is_province = |it: &PlaceMention| it.entry.level == Some(Level::Division);
        let is_of_event = |it: &&PlaceMention| it.role == PlaceRole::Scene || it.scene > 0.5;
        let scene = said.clone().filter(is_of_event).find(|it| it.sentence <= own.sentence + 3);
        scene.filter(|_| said.clone().all(is_province)).unwrap_or(own).entry
    }

    /// Whether a mention's sentence names a district or a division that cannot be in a town's country.
    fn has_other_area(&self, own: &PlaceMention, town: Place<'_>) -> bool {
        let mut areas = self.mentions.iter().filter(|other| {
            other.sentence == own.sentence && matches!(other.scale, Some(Scale::District | Scale::Division))
        });
        areas.any(|area| self.gazetteer.likely_bearers(area.entry).all(|bearer| bearer.country() != town.country()))
    }

    /// The area around the next best place, where the best is in no list.
    fn other_scene(&self, candidates: &[Candidate]) -> Option<Place<'g>> {
        let mut ranked: Vec<_> = candidates.iter().filter(|candidate| candidate.is_of_event).collect();
        ranked.sort_by_key(|candidate| -candidate.score);
        let mut found = ranked.iter().filter_map(|candidate| self.resolve(candidate.mention, false, None));
        let first = found.next()?;
        let area = if first.level() == Level::Town { first.country() } else { first };
        found.all(|other| other.country() == first.country()).then_some(area)
    }

    /// The country that nearly all of the report's places and peoples belong to.
    fn setting(&self) -> Option<Place<'g>> {
        let votes = self.votes();
        let all: usize = votes.iter().map(|(.., count)| count).sum();
        votes
            .into_iter()
            .find(|&(.., count)| count >= LEAST_FOR_SETTING && 3 * count >= 2 * all)
            .map(|(country, ..)| country)
    }

    /// Each country, with how many different names speak for it, and how much all their mentions do.
    fn votes(&self) -> Vec<(Place<'g>, usize, usize)> {
        let mut votes: Vec<(Place<'g>, usize, usize)> = Vec::new();
        for (at, mention) in self.mentions.iter().enumerate().filter(|(_, mention)| is_listed(mention)) {
            let place =
                mention.scale.and_then(|_| self.context.choose(mention.entry, &[])).map(|place| (place, BY_PLACE));
            let people = || self.gazetteer.find(mention.entry.key).find(|&(_, form)| form == Form::Demonym);
            let Some((place, weight)) = place.or_else(|| Some((people()?.0, BY_PEOPLE))) else { continue };
            let is_new = usize::from(self.mentions[..at].iter().all(|earlier| earlier.entry.key != mention.entry.key));
            match votes.iter_mut().find(|(country, ..)| *country == place.country()) {
                Some((_, names, count)) => (*names, *count) = (*names + is_new, *count + weight),
                None => votes.push((place.country(), 1, weight)),
            }
        }
        votes
    }
}

fn named_as(country: Place<'_>) -> places::Mention {
    places::Mention { key: Key::of(country.name()), level: None, after_comma: false }
}

/// Nouns such as "Iraqis", which stay outside names because they can be counted.
fn peoples(document: &Document<'_>) -> impl Iterator<Item = places::Mention> {
    let nouns = document.tokens.iter().filter(|token| token.has_capital() && token.word.has(Tags::PERSON));
    let unknown = nouns.filter(|token| !token.word.can_be(Pos::FUNCTION) && token.word.name.is_empty());
    let keys = unknown.map(|token| Key::of(token.text));
    let demonyms = keys.filter(|&key| Gazetteer::builtin().find(key).any(|(_, form)| form == Form::Demonym));
    demonyms.map(|key| places::Mention { key, level: None, after_comma: false })
}

/// A place of the gazetteer, as a reading gives it.
pub fn location(place: Place<'_>) -> Location {
    let (latitude, longitude) = place.coordinates().unzip();
    made!(Location {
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
        district: place.district().map(|district| district.name().to_owned()),
        latitude,
        longitude,
    })
}
