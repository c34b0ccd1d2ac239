//! Which of the places that a text names is the main event's: the town, where there is one.
//!
//! A dateline says where the reporter was. It counts only where the text names nothing larger than a street.

use std::ops::RangeInclusive;

use crossread_syntax::{Document, Tags};

use super::mentions::{PlaceMention, PlaceRole};
use super::scale::Scale;
use super::ties::{self, Tie};
use super::{Telling, elect};

const LEAST_SCORE: i32 = 2;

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

/// The index of the mention. A dateline serves only the report's main event.
pub(super) fn choose(mentions: &[PlaceMention], candidates: &[Candidate], is_main: bool) -> Option<usize> {
    let datelined = mentions.iter().position(|mention| is_main && mention.role == PlaceRole::Dateline);
    let scored: Vec<_> =
        candidates.iter().map(|found| (mentions[found.mention].entry.key, found.mention, found.score)).collect();
    let best = |scales: RangeInclusive<Scale>| {
        let fitting =
            scored.iter().filter(|&&(_, index, _)| mentions[index].scale.is_some_and(|s| scales.contains(&s)));
        elect(fitting.copied()).filter(|&(_, score)| score >= LEAST_SCORE).map(|(index, _)| index)
    };
    // A street or a neighbourhood is placed by its town, wherever the text names that.
    let named = best(Scale::Site..=Scale::Wider);
    let stands_alone = |&index: &usize| mentions[index].scale > Some(Scale::Quarter);
    // A report that names the event's country, and no town, was not written at the event.
    let country =
        candidates.iter().find(|found| found.is_stated && mentions[found.mention].scale == Some(Scale::Country));
    let chosen =
        (named.filter(stands_alone).or(country.map(|found| found.mention).filter(|_| named.is_none())).or(datelined))
            .or_else(|| best(Scale::Town..=Scale::District))
            .or(named)?;
    // In "Ondrel, Hama" the village is the place, though only the larger name is in any list.
    let head = mentions[chosen].phrase;
    let is_village = mentions[head].scale == Some(Scale::Unknown) && mentions[head].role == PlaceRole::Scene;
    Some(if is_village && mentions[chosen].scale == Some(Scale::Town) { head } else { chosen })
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
