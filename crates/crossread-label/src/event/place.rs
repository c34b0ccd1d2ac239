//! Which of the places that a text names is the main event's: the town, where there is one.

use crossread_find::{Document, Tags};

use super::Telling;
use super::mentions::{PlaceMention, PlaceRole};
use super::scale::Scale;
use super::ties::{self, Tie};

const LEAST_SCORE: i32 = 2;
const LEAST_CHANCE: f32 = 0.15;
/// What a certain label counts for, against a place's size and what the words say of it.
const LABELLED: f32 = 10.0;
const BY_WORDS: f32 = 0.25;

/// A mention that may be the event's place.
pub(super) struct Candidate {
    pub mention: usize,
    pub score: i32,
    /// Whether the words put the event or its dead there, and whether they do so in the report's opening.
    pub is_of_event: bool,
    pub is_stated: bool,
}

pub(super) fn candidates(
    document: &Document<'_>,
    mentions: &[PlaceMention],
    tellings: &[Telling],
    title: Option<&str>,
) -> Vec<Candidate> {
    let datelined = mentions.iter().find(|mention| mention.role == PlaceRole::Dateline);
    let scored = mentions.iter().enumerate().filter_map(|(index, mention)| {
        let telling = tellings.iter().find(|telling| telling.sentence == mention.sentence)?;
        let headlined = title.is_some_and(|title| title.contains(document.words(&mention.tokens)));
        let echoed = datelined.is_some_and(|dateline| dateline.entry.key == mention.entry.key);
        let by_words = by_words(document, mentions, mention)?;
        let score = by_words + by_scale(mention.scale?) + telling.weight + i32::from(headlined) + 2 * i32::from(echoed);
        let is_of_event = by_words >= 4 || mention.role == PlaceRole::Landmark;
        Some(Candidate {
            mention: index,
            score,
            is_of_event,
            is_stated: by_words >= 6 && mention.role == PlaceRole::Scene && telling.weight == 3,
        })
    });
    scored.collect()
}

/// The index of the main event's mention: of those that are labelled so, the one that best places it on a map.
/// No country is labelled, so one is taken where the opening puts the event in it and names nothing smaller.
pub(super) fn labelled(mentions: &[PlaceMention], candidates: &[Candidate]) -> Option<usize> {
    let told = |at: usize| candidates.iter().find(|found| found.mention == at);
    let score = |at: usize| {
        let (mention, scale) = (&mentions[at], mentions[at].scale.unwrap_or(Scale::Site));
        let is_repeated = mentions[at + 1..].iter().any(|it| it.entry.key == mention.entry.key && it.scene > 0.5);
        let by_words = told(at).map_or(0, |found| found.score - by_scale(scale));
        LABELLED * mention.scene + by_scale(scale) as f32 + BY_WORDS * by_words as f32 + f32::from(is_repeated)
    };
    let likely =
        (0..mentions.len()).rev().filter(|&at| mentions[at].scene >= LEAST_CHANCE && mentions[at].scale.is_some());
    let is_country = |found: &&Candidate| found.is_of_event && mentions[found.mention].scale == Some(Scale::Country);
    let country =
        || candidates.iter().rev().filter(is_country).max_by_key(|found| found.score).map(|found| found.mention);
    likely.max_by(|&a, &b| score(a).total_cmp(&score(b))).map(|chosen| village_of(mentions, chosen)).or_else(country)
}

/// The index of the mention that some sentences say most of.
pub(super) fn told(mentions: &[PlaceMention], candidates: &[Candidate]) -> Option<usize> {
    let best = candidates.iter().rev().filter(|found| found.score >= LEAST_SCORE).max_by_key(|found| found.score)?;
    Some(village_of(mentions, best.mention))
}

/// In "Ondrel, Hama" the village is the place, though only the larger name is in any list.
fn village_of(mentions: &[PlaceMention], chosen: usize) -> usize {
    let head = mentions[chosen].phrase;
    let is_village = mentions[head].scale == Some(Scale::Unknown) && mentions[head].role == PlaceRole::Scene;
    if is_village && mentions[chosen].scale == Some(Scale::Town) { head } else { chosen }
}

fn by_words(document: &Document<'_>, mentions: &[PlaceMention], mention: &PlaceMention) -> Option<i32> {
    let tie = || ties::at(document, mention.sentence, mentions[mention.phrase].tokens.start);
    let by_tie = |scores: [i32; 5]| Some(scores[tie() as usize]).filter(|&score| score > 0);
    match mention.role {
        PlaceRole::Scene => by_tie([0, 3, 4, 6, 8]),
        PlaceRole::Landmark => by_tie([0, 1, 1, 2, 3]),
        PlaceRole::Modifier if document.tokens[mention.tokens.end].word.has(Tags::INCIDENT) => Some(7),
        // "Oslo police" work in Oslo, but a state's forces and people go anywhere.
        PlaceRole::Modifier if mention.scale < Some(Scale::Country) => Some(2 + i32::from(tie() == Tie::Event)),
        PlaceRole::Modifier | PlaceRole::Dateline | PlaceRole::None => None,
    }
}

fn by_scale(scale: Scale) -> i32 {
    match scale {
        Scale::Town => 0,
        Scale::Unknown | Scale::District => -2,
        Scale::Quarter | Scale::Feature => -3,
        Scale::Division => -3,
        Scale::Country => -7,
        Scale::Site | Scale::Wider => -8,
    }
}
