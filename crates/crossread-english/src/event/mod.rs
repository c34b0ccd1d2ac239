//! When and where the main event happened, and which agency the text credits as its origin.
//!
//! Each time and place in the event's sentences is weighed by what it is said of: the blast, or the
//! statement about it. Where the words do not settle it, the answer is none.

mod agency;
mod date;
mod location;
mod mentions;
mod place;
mod scale;
#[cfg(test)]
mod tests;
mod ties;
mod words;

use crossread_places::Gazetteer;
use crossread_syntax::{Document, Tokens};

use crate::Offsets;
use crate::{Event, Report};

/// Only so many sentences are weighed. A report places its event early.
const MOST_SENTENCES: usize = 24;
/// The sentences that stand for the event in a report that has no main ones.
const OPENING_SENTENCES: usize = 4;

/// A sentence of the main event, and how much its place in the report speaks for its times and places.
#[derive(Clone, Copy)]
struct Telling {
    sentence: usize,
    weight: i32,
}

/// `main` has the sentences that tell of the main event, the first casualty sentence first.
pub(super) fn find(
    document: &Document<'_>,
    report: &Report,
    main: &[usize],
    gazetteer: &Gazetteer,
    offsets: &Offsets,
) -> Event {
    let cite = |value: &str, tokens: &Tokens| {
        crate::made!(Cited { value: value.to_owned(), span: offsets.span(document.bytes(tokens)) })
    };
    let quote =
        |tokens: &Tokens| cite(&document.words(tokens).split_whitespace().collect::<Vec<_>>().join(" "), tokens);
    let tellings = tellings(document, main);
    let mentions = mentions::find(document, gazetteer);
    let place = place::choose(document, &mentions, &tellings, report.title.as_deref());
    crate::made!(Event {
        date: date::choose(document, &tellings).map(|(date, tokens)| cite(date, tokens)),
        place: place.map(|place| quote(&mentions[place].tokens)),
        location: place.and_then(|place| location::of(document, &mentions, place, gazetteer)),
        claimed_by: None,
        agency: agency::find(document).map(|tokens| quote(&tokens)),
    })
}

fn tellings(document: &Document<'_>, main: &[usize]) -> Vec<Telling> {
    let is_prose = |&sentence: &usize| !document.sentences[sentence].dateline;
    let opening = (0..document.sentences.len()).filter(is_prose).take(OPENING_SENTENCES).filter(|_| main.is_empty());
    let sentences = main.iter().copied().filter(is_prose).take(MOST_SENTENCES).chain(opening);
    let weight = |rank: usize, sentence: usize| match (rank, sentence) {
        (0, _) => 3,
        (_, 0..=2) => 2,
        (_, 3..=7) => 1,
        _ => 0,
    };
    sentences.enumerate().map(|(rank, sentence)| Telling { sentence, weight: weight(rank, sentence) }).collect()
}

/// Sums the scores of each value: its best in full, and a little for each other.
/// Gives the winner's best item; of two equal values, the earlier wins.
fn elect<K: PartialEq, T: Copy>(scored: impl Iterator<Item = (K, T, i32)>) -> Option<(T, i32)> {
    let mut values: Vec<(K, T, i32, i32)> = Vec::new();
    for (key, item, score) in scored {
        match values.iter_mut().find(|(known, ..)| *known == key) {
            Some((_, best_item, best, more)) => {
                *more += i32::from(score.min(*best) > 0);
                if score > *best {
                    (*best_item, *best) = (item, score);
                }
            }
            None => values.push((key, item, score, 0)),
        }
    }
    values.into_iter().map(|(_, item, best, more)| (item, best + more.min(3))).min_by_key(|&(_, score)| -score)
}
