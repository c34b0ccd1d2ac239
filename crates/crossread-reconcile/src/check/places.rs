//! Whether the place to which a draft ties a toll is the place of that toll.
//!
//! That a source names the place is not enough: reports of one earthquake mention others.

use super::Line;
use super::sources::{SourceTexts, holds};
use super::text::{Text, Word, within};
use crate::{Location, NameKind, Note, NoteKind, Record, Verdict};

/// A report says where its event happened within so many sentences.
const OPENING: usize = 3;
/// So many reports' own places are tried.
const MOST_TRIED: usize = 200;

/// A note if the line puts the main event's toll in a place that the sources have only for something else.
pub fn check(line: &Line<'_>, sources: &SourceTexts<'_>, record: &Record) -> Option<Note> {
    let event = &line.draft.reading.event;
    let place = event.place.as_ref().filter(|place| line.span.contains(place.span) && !line.tolls.is_empty())?;
    let words: Vec<&Word> = line.draft.words_in(place.span).iter().filter(|it| it.capital && it.content).collect();
    let has_place = |theirs: &[Word]| words.iter().any(|word| holds(theirs, word));
    let texts = || sources.texts.iter().rev().take(MOST_TRIED);
    let is_own = |text: &Text<'_>| {
        let own = &text.reading.event;
        // A source may be mostly about another event.
        if own
            .location
            .as_ref()
            .zip(record.location.as_ref())
            .is_some_and(|(its, ours)| its.country_code != ours.country_code)
        {
            return false;
        }
        own.place.as_ref().is_some_and(|place| has_place(text.words_in(place.span)))
            || event
                .location
                .as_ref()
                .zip(own.location.as_ref())
                .is_some_and(|(ours, theirs)| holds_place(ours, theirs))
    };
    if line.tolls.iter().any(|&toll| has_place(sources.words(toll))) || texts().any(is_own) {
        return None;
    }
    let mentions = || words.iter().flat_map(|word| sources.places(word.key)).copied();
    let first = mentions().next()?;
    let is_abroad = event.location.as_ref().zip(record.location.as_ref()).is_some_and(|(ours, theirs)| {
        // The gazetteer may have taken a village for its namesake abroad.
        let is_named = |text: &Text<'_>| {
            let names = within(&text.reading.names, line.span, |name| name.span).iter();
            names.filter(|it| it.kind == NameKind::Place).any(|it| text.reading.words(it.span) == ours.country)
        };
        ours.country_code != theirs.country_code && (ours.name == ours.country || is_named(line.draft))
    });
    let is_in_main_story = mentions().any(|it| !sources.is_background(it));
    let is_in_opening = mentions().any(|it| it.passage < OPENING && !sources.is_background(it));
    let (verdict, why) =
        match record.location.as_ref().filter(|_| is_abroad).map(|it| &it.country).or(record.place.as_ref()) {
            Some(own) if is_abroad || !is_in_main_story => {
                (Verdict::Contradicted, format!("the sources give this toll for {own}"))
            }
            None if !is_in_main_story => {
                (Verdict::Contradicted, "the sources name this place for another event".into())
            }
            _ if is_in_opening || is_near(event.location.as_ref(), record.location.as_ref()) => return None,
            _ if event.location.is_none() || record.location.is_none() => {
                (Verdict::Unchecked, "the sources name this place, but not with this toll".into())
            }
            _ => (Verdict::Unsupported, "the sources name this place, but not with this toll".into()),
        };
    let evidence = record.place_evidence.first().cloned().into_iter().chain([sources.evidence(first)]);
    Some(Note::new(place.span, verdict, NoteKind::Place, why).citing(evidence))
}

/// Whether a place is another, or the country or division that holds it.
fn holds_place(wider: &Location, place: &Location) -> bool {
    let names = [Some(&place.name), place.district.as_ref(), place.division.as_ref(), Some(&place.country)];
    wider.country_code == place.country_code && names.contains(&Some(&wider.name))
}

/// Whether two places share a division, or one holds the other.
fn is_near(a: Option<&Location>, b: Option<&Location>) -> bool {
    a.zip(b).is_some_and(|(a, b)| {
        a.country_code == b.country_code && (a.division == b.division || a.division.is_none() || b.division.is_none())
    })
}
