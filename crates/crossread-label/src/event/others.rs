//! The kind, place and day of each other incident that a report tells of, and whether it is news or history.

use crossread_find::Document;
use crossread_find::phrases::times::{Grain, Time};
use crossread_model::{Incident, Span};

use super::Telling;

/// Only so many are described, which bounds the work.
pub(super) const MOST: usize = 8;
/// An incident this close to the main one, or to the report's own day, is part of the same news.
const NEWS_DAYS: i32 = 1;
/// Words with which a round-up moves on to its next item.
const TURNS: [&str; 6] = ["separately", "separate", "elsewhere", "meanwhile", "another", "unrelated"];
const LOOKS_BACK: [&str; 12] = [
    "had",
    "previous",
    "previously",
    "earlier",
    "ago",
    "recent",
    "recently",
    "since",
    "worst",
    "deadliest",
    "similar",
    "which",
];

pub(super) fn tellings(document: &Document<'_>, incident: &Incident, sentences: &[Span]) -> Vec<Telling> {
    let indexes = incident.spans.iter().filter_map(|span| sentences.binary_search(span).ok());
    let prose = indexes.filter(|&sentence| !document.sentences[sentence].heading);
    prose.enumerate().map(|(rank, sentence)| Telling { sentence, weight: if rank == 0 { 3 } else { 2 } }).collect()
}

/// Whether it has casualties of its own, and lies in the days of the main event. `main` is how long ago those were.
pub(super) fn is_news(document: &Document<'_>, incident: &Incident, tellings: &[Telling], main: Option<i32>) -> bool {
    let Some(first) = tellings.first().filter(|_| !incident.running) else { return false };
    let tokens = &document.sentences[first.sentence].tokens;
    // "Separately" brings in news, even of a day or two before.
    let leeway = if turns(document, first.sentence) { 2 } else { 0 };
    let is_recent = |ago: i32| (0..=NEWS_DAYS).contains(&ago) || main.is_some_and(|main| main.abs_diff(ago) <= leeway);
    let mut times = crate::background::times_in(document, tokens).peekable();
    let is_current = match times.peek() {
        Some(_) => times.all(|time| time.grain <= Grain::Day && time.days_ago.is_some_and(is_recent)),
        None => turns(document, first.sentence) || is_item(document, incident, first.sentence),
    };
    is_current && incident.toll != Default::default() && (incident.kind.is_some() || incident.place.is_some())
}

/// Whether an undated sentence tells of an incident as the next item of a list does: with its place, and
/// with no word that sets it in the past or refers back.
fn is_item(document: &Document<'_>, incident: &Incident, sentence: usize) -> bool {
    let mut tokens = document.tokens[document.sentences[sentence].tokens.clone()].iter();
    let looks_back = tokens.any(|token| LOOKS_BACK.iter().any(|word| token.is(word)));
    // History is brought in with its time, in the sentence itself or the one before it.
    let is_history = |time: &Time| time.grain > Grain::Day || time.days_ago.is_none_or(|ago| ago > 7);
    let follows_history = sentence.checked_sub(1).is_some_and(|before| {
        crate::background::times_in(document, &document.sentences[before].tokens)
            .any(|time| time.grain > Grain::Clock && is_history(time))
    });
    incident.place.is_some() && !looks_back && !follows_history
}

/// Whether a sentence opens by turning to other news.
pub(crate) fn turns(document: &Document<'_>, sentence: usize) -> bool {
    let opening = document.tokens[document.sentences[sentence].tokens.clone()].iter().take(3);
    opening.into_iter().any(|token| TURNS.iter().any(|turn| token.is(turn)))
}
