//! What is kept of a reading to tell which event it is about.
//!
//! A profile depends on its own report alone. Words are weighed by fixed lists and not by the pile's
//! statistics, so a pile that is all one event, or a casebook that grows, changes no judgement.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::copies::Sketch;
use crate::moment::Moment;
use crate::terms::{Cover, Cues, Frequency, Stem, Word, Words, hash, mix};
use crate::{ActorRole, ActorType, Covers, EventKind, Figure, Name, NameKind, Overlap, PlaceLevel, Reading, Span};

/// Words kept in a profile: most of a short report's, and few enough that a million profiles fit in memory.
const TERMS: usize = 96;
/// A word this many telling words into the text counts half as much as the first, as news puts its event on top.
const LEAD: f32 = 100.0;
/// Names and ages kept of each kind, from the top of the report. Later ones are mostly background.
const PARTICULARS: usize = 12;
/// A victim is named among the first so many people. It bounds the work on a list of names.
const NAMES_TRIED: usize = 200;
/// The weightiest words are keys by themselves, and the first few of them in pairs, which stay rare in a large pile
/// where single words do not. Each key costs time and memory, and one in common is enough.
const KEY_TERMS: usize = 16;
const KEY_PAIRS: usize = 4;
/// Copies share most of their runs, so they meet under one of these few.
const KEY_RUNS: usize = 6;

/// What is kept of a reading to tell which event it is about.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub(crate) id: String,
    /// The days of publication and of the event, counted from 1970.
    pub(crate) published: Option<i32>,
    pub(crate) happened: Option<i32>,
    /// The telling words, sorted, and their weights as a vector of length 1000.
    pub(crate) terms: Vec<Stem>,
    pub(crate) weights: Vec<u16>,
    /// People by their first and last names, and those of them who are victims. Sorted, as are the ages.
    pub(crate) people: Vec<u32>,
    pub(crate) victims: Vec<u32>,
    pub(crate) ages: Vec<u32>,
    /// Latitude and longitude of the event's town, in hundredths of a degree.
    pub(crate) town: Option<(i16, i16)>,
    pub(crate) sketch: Sketch,
    /// The round-up that it is an excerpt of.
    pub(crate) excerpt_of: Option<String>,
    pub(crate) kind: Option<EventKind>,
    /// Hashes of the event's place, its division and whoever is blamed, and of the places that are named, sorted.
    pub(crate) place: Option<u32>,
    pub(crate) division: Option<u32>,
    pub(crate) doer: Option<u32>,
    pub(crate) places: Vec<u32>,
    /// Whether an armed group is one of its sides.
    pub(crate) has_fighters: bool,
    pub(crate) killed: Option<u64>,
    /// Hashes of the counts that another report could give for the very same people, sorted.
    pub(crate) counts: Vec<u32>,
}

impl Profile {
    /// The profile of a reading.
    pub fn of(reading: &Reading) -> Self {
        let words = &reading.terms.text;
        let day = |date: &str| Moment::parse(date).map(Moment::day);
        let (terms, weights) = weigh(reading, words).into_iter().unzip();
        let people = reading.names.iter().filter(|name| name.kind == NameKind::Person);
        let is_victim = |name: &&Name| {
            reading.victims.iter().any(|victim| victim.name.as_deref() == Some(reading.words(name.span)))
        };
        let victims = people.clone().take(NAMES_TRIED).filter(is_victim);
        let ages = reading
            .figures
            .iter()
            .filter(|figure| figure.measured() == crate::Measure::Age)
            .filter_map(|figure| figure.value);
        let town = reading.event.location.as_ref().filter(|location| location.level == PlaceLevel::Settlement);
        let (event, mut others) = (&reading.event, Cover::new(other_news(reading).into_iter()));
        let doer = event.actors.first().map(|cited| &cited.actor).filter(|actor| actor.role <= ActorRole::Blamed);
        let places = reading.names.iter().filter(|name| name.kind == NameKind::Place && !others.holds(name.span));
        Self {
            id: reading.report.id.clone(),
            published: event.written.as_deref().or(reading.report.published.as_deref()).and_then(day),
            happened: reading.event.date.as_ref().and_then(|date| day(&date.value)),
            terms,
            weights,
            people: first_few(people.filter_map(|name| person_key(words.within(name.span)))),
            victims: first_few(victims.filter_map(|name| person_key(words.within(name.span)))),
            ages: first_few(ages.map(|age| age as u32)),
            town: town.and_then(|town| Some(((town.latitude? * 100.0) as i16, (town.longitude? * 100.0) as i16))),
            sketch: Sketch::new(reading, words),
            excerpt_of: reading.excerpt_of.clone(),
            kind: event.kind.map(|kind| kind.value),
            place: event.place.as_ref().and_then(|place| place_key(words.within(place.span))),
            division: event.location.as_ref().and_then(|location| location.division.as_deref()).map(hash),
            doer: doer.map(|actor| hash(actor.country_code.as_ref().unwrap_or(&actor.name))),
            places: first_few(places.filter_map(|name| place_key(words.within(name.span)))),
            has_fighters: event
                .actors
                .iter()
                .any(|cited| matches!(cited.actor.actor_type, Some(ActorType::Rebel | ActorType::International))),
            killed: reading.toll.killed.or(reading.toll.attackers_killed),
            counts: first_few(reading.figures.iter().filter_map(count_key)),
        }
    }

    /// The id of the whole report.
    pub(crate) fn origin(&self) -> &str {
        self.excerpt_of.as_ref().unwrap_or(&self.id)
    }

    /// The report's id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The keys under which to look for reports of the same event: at most 41, sorted.
    pub fn keys(&self) -> Vec<u64> {
        let top = self.weightiest(KEY_TERMS);
        let few = &top[..top.len().min(KEY_PAIRS)];
        let pairs = few
            .iter()
            .flat_map(|&a| few.iter().filter(move |&&b| a < b).map(move |&b| mix(mix(1, a.into()), b.into())));
        let runs = self.sketch.runs.iter().take(KEY_RUNS).chain([&self.sketch.whole]);
        let mut keys: Vec<_> = pairs.collect();
        keys.extend(top.iter().map(|&term| mix(2, term.into())));
        keys.extend(self.people.iter().map(|&person| mix(3, person.into())));
        keys.extend(runs.map(|&run| mix(4, run.into())));
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    /// With the id after it, the order of the reports under a key. It brings those close in time together.
    pub fn rank(&self) -> i64 {
        let topic = self.weightiest(1).first().copied().unwrap_or(0);
        (i64::from(self.published.or(self.happened).unwrap_or(i32::MAX)) << 32) | i64::from(topic)
    }

    fn weightiest(&self, count: usize) -> Vec<Stem> {
        let mut terms: Vec<_> = self.weights.iter().map(|&weight| std::cmp::Reverse(weight)).zip(&self.terms).collect();
        if terms.len() > count {
            terms.select_nth_unstable(count);
            terms.truncate(count);
        }
        terms.sort_unstable();
        terms.into_iter().map(|(_, &term)| term).collect()
    }
}

pub(crate) fn ids(profiles: &[Profile]) -> Vec<&str> {
    profiles.iter().map(Profile::id).collect()
}

/// `None` for a surname alone.
pub(crate) fn person_key(name: &[Word]) -> Option<u32> {
    let mut parts = name.iter().filter(|word| !word.is(Cues::PARTICLE));
    Some(mix(parts.next()?.stem.into(), parts.next_back()?.stem.into()) as u32)
}

/// The sentences of a round-up's other incidents, in order. They would draw it to those events.
fn other_news(reading: &Reading) -> Vec<Span> {
    let current = reading.incidents.iter().skip(1).filter(|incident| incident.current);
    let mut spans: Vec<_> = current.flat_map(|incident| incident.spans.iter().copied()).collect();
    spans.sort_unstable();
    spans
}

/// By its longest word, so that "al-Bab" and "Bab District" are one place.
fn place_key(name: &[Word]) -> Option<u32> {
    let proper = name.iter().filter(|word| !word.is(Cues::PARTICLE));
    proper
        .min_by_key(|word| (word.frequency != Frequency::Rare, std::cmp::Reverse(word.end - word.start)))
        .map(|word| word.stem)
}

/// Two figures have one key if they give one number for the very same people.
fn count_key(figure: &Figure) -> Option<u32> {
    let value =
        figure.value.filter(|&value| value > 1.0 && figure.is_casualty() && figure.overlap(figure) == Overlap::Same)?;
    let people = figure
        .coverage
        .as_ref()
        .filter(|_| figure.covers != Covers::Whole)
        .and_then(|coverage| coverage.people.as_ref());
    Some(mix(mix(hash(&figure.measure).into(), value as u64), people.map_or(0, |people| hash(&people.value).into()))
        as u32)
}

fn first_few(items: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() == PARTICULARS {
            break;
        }
        if let Err(at) = kept.binary_search(&item) {
            kept.insert(at, item);
        }
    }
    kept
}

#[derive(Default)]
struct Tally {
    /// Mentions, the early ones counting most.
    mentions: f32,
    /// Mentions in a name, less those outside one.
    named: i32,
    number: bool,
    frequency: Frequency,
}

fn weigh(reading: &Reading, words: &Words) -> Vec<(Stem, u16)> {
    let mut tallies =
        FxHashMap::<Stem, Tally>::with_capacity_and_hasher(words.all().len().min(1024), Default::default());
    let mut names = Cover::new(reading.names.iter().map(|name| name.span));
    let mut background = Cover::new(reading.background.iter().copied());
    let mut others = Cover::new(other_news(reading).into_iter());
    for (position, word) in words.all().iter().filter(|word| !word.stop && !others.holds(word.span())).enumerate() {
        let (in_name, aside) = (names.holds(word.span()), background.holds(word.span()));
        let tally = tallies.entry(word.stem).or_default();
        // Background is often about another event, but reports of one event tend to share it.
        tally.mentions += if aside { 0.5 } else { 1.0 } / (1.0 + position as f32 / LEAD);
        tally.named += if in_name { 1 } else { -1 };
        (tally.number, tally.frequency) = (word.number, word.frequency);
    }
    // A headline's capitals and its outlet's name say nothing, so it only adds to words that the text has.
    for word in reading.terms.title.all() {
        tallies.entry(word.stem).and_modify(|tally| tally.mentions += 1.0);
    }
    tallies.remove(&hash(""));
    // Fixed stand-ins for a word's rarity in the pile. Numbers and names tell events apart best, and the root keeps
    // a repeated word from outweighing the rest.
    let weight = |tally: &Tally| {
        let rarity = match tally.frequency {
            _ if tally.number => 2.0,
            Frequency::Stock => 0.5,
            Frequency::Common => 1.0,
            Frequency::Familiar => 1.6,
            Frequency::Rare => 2.4,
        };
        rarity * if tally.named >= 0 { 1.4 } else { 1.0 } * tally.mentions.sqrt()
    };
    let mut terms: Vec<_> = tallies.iter().map(|(&stem, tally)| (stem, weight(tally))).collect();
    if terms.len() > TERMS {
        terms.select_nth_unstable_by(TERMS, |a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        terms.truncate(TERMS);
    }
    terms.sort_unstable_by_key(|&(stem, _)| stem);
    let length = terms.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
    terms.into_iter().map(|(stem, weight)| (stem, (1000.0 * weight / length).round() as u16)).collect()
}
