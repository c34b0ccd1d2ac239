//! The sources, indexed so that the passages nearest to one of the draft's are found in bounded time.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::text::{Key, Text, Word};
use crate::{Evidence, Reading, Span};

/// A word in more passages than this says nothing about which of them is meant.
const MOST_POSTINGS: usize = 2_000;
const NEAREST: usize = 8;

/// A passage of one source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub source: usize,
    pub passage: usize,
}

/// A source's passage that shares words with one of the draft's.
#[derive(Debug, Clone, Copy)]
pub struct Near {
    pub place: Place,
    /// The share of the draft passage's content words that it holds, numbers aside.
    pub overlap: f32,
    /// Whether the two have the very same words.
    pub verbatim: bool,
}

pub struct SourceTexts<'a> {
    pub texts: Vec<Text<'a>>,
    passages: usize,
    by_key: FxHashMap<Key, Vec<Place>>,
    by_wording: FxHashMap<Key, Place>,
    /// The words of the outlets' names and sites, as written.
    outlets: FxHashSet<Key>,
}

impl<'a> SourceTexts<'a> {
    pub fn new(readings: &'a [Reading]) -> Self {
        let texts: Vec<Text<'a>> = readings.par_iter().map(Text::new).collect();
        let (mut by_key, mut by_wording) = (FxHashMap::<Key, Vec<Place>>::default(), FxHashMap::default());
        // The latest source first, so that it is the one cited on a tie.
        for (source, text) in texts.iter().enumerate().rev() {
            for passage in 0..text.passages.len() {
                let (place, words) = (Place { source, passage }, text.passage_words(passage));
                by_wording.entry(wording(words)).or_insert(place);
                for word in words.iter().filter(|word| word.content) {
                    let places = by_key.entry(word.key).or_default();
                    if places.last() != Some(&place) && places.len() < MOST_POSTINGS {
                        places.push(place);
                    }
                }
            }
        }
        let passages = texts.iter().map(|text| text.passages.len()).sum();
        let publishers: FxHashSet<String> =
            readings.iter().filter_map(|it| it.report.publisher()).map(str::to_lowercase).collect();
        let words =
            publishers.iter().flat_map(|name| name.split(' ').chain(name.split(|c: char| !c.is_alphanumeric())));
        Self { texts, passages, by_key, by_wording, outlets: words.map(crate::wording::key).collect() }
    }

    /// Whether a word is in the name of a source's outlet, which a draft may cite though no text has it.
    pub fn is_outlet(&self, word: &Word) -> bool {
        self.outlets.contains(&word.written)
    }

    /// Whether a passage is about another event than its report's.
    pub fn is_background(&self, place: Place) -> bool {
        let (background, span) = (&self.texts[place.source].reading.background, self.span(place));
        background.get(background.partition_point(|it| it.end <= span.start)).is_some_and(|it| it.overlaps(span))
    }

    pub fn words(&self, place: Place) -> &[Word] {
        self.texts[place.source].passage_words(place.passage)
    }

    pub fn span(&self, place: Place) -> Span {
        self.texts[place.source].passages[place.passage].span
    }

    pub fn evidence(&self, place: Place) -> Evidence {
        self.texts[place.source].evidence(self.span(place))
    }

    /// Whether some passage has these very words.
    pub fn has_wording(&self, words: &[Word]) -> bool {
        self.by_wording.contains_key(&wording(words))
    }

    /// Each differently worded passage once, from the latest source to the earliest.
    pub fn distinct(&self) -> impl Iterator<Item = Place> {
        let mut places: Vec<Place> = self.by_wording.values().copied().collect();
        places.sort_unstable_by_key(|place| (std::cmp::Reverse(place.source), place.passage));
        places.into_iter()
    }

    /// The passages that hold a key.
    pub fn places(&self, key: Key) -> &[Place] {
        self.by_key.get(&key).map_or(&[], Vec::as_slice)
    }

    /// The passages nearest to some words, the nearest first. Rare words weigh most.
    pub fn nearest(&self, words: &[Word]) -> Vec<Near> {
        let mut scores: FxHashMap<Place, f32> = FxHashMap::default();
        let mut seen = FxHashSet::default();
        for word in words.iter().filter(|word| word.content && seen.insert(word.key)) {
            let places = self.places(word.key);
            let rarity = 1.0 + (self.passages as f32 / places.len().max(1) as f32).ln();
            // A wrong number must not lead away from the sentence that has the right one.
            let weight = if word.numeric || word.cue { 0.5 } else { rarity };
            places.iter().for_each(|&place| *scores.entry(place).or_default() += weight);
        }
        let verbatim = self.by_wording.get(&wording(words)).copied();
        scores.extend(verbatim.map(|place| (place, f32::INFINITY)));
        let mut ranked: Vec<(Place, f32)> = scores.into_iter().collect();
        let order = |a: &(Place, f32), b: &(Place, f32)| {
            b.1.total_cmp(&a.1).then(b.0.source.cmp(&a.0.source)).then(a.0.passage.cmp(&b.0.passage))
        };
        if ranked.len() > NEAREST {
            ranked.select_nth_unstable_by(NEAREST, order);
            ranked.truncate(NEAREST);
        }
        ranked.sort_by(order);
        let near =
            |(place, _)| Near { place, overlap: overlap(words, self.words(place)), verbatim: verbatim == Some(place) };
        ranked.into_iter().map(near).collect()
    }
}

fn wording(words: &[Word]) -> Key {
    words.iter().fold(0, |all, word| crate::terms::mix(all, word.written))
}

/// The share of the content words of `these` that `those` hold, numbers and cues aside.
pub fn overlap(these: &[Word], those: &[Word]) -> f32 {
    let counted = these.iter().filter(|word| word.content && !word.numeric && !word.cue);
    let (found, all) = counted.fold((0, 0), |(found, all), word| (found + usize::from(holds(those, word)), all + 1));
    found as f32 / all.max(1) as f32
}

pub fn holds(words: &[Word], word: &Word) -> bool {
    words.iter().any(|other| other.key == word.key)
}
