//! What the main event was, when and where it happened, and which agency the text credits as its origin.
//!
//! The main event's day and place are those that are labelled so. Labels say nothing of the other incidents of a
//! round-up, so theirs are read from what each word is said of. Where neither settles it, the answer is none.

mod agency;
pub(crate) mod cues;
mod date;
mod days;
mod kind;
pub(crate) mod location;
mod mentions;
mod others;
mod place;
mod scale;
mod surroundings;
mod target;
#[cfg(test)]
mod tests;
mod ties;
mod versions;
mod vicinity;

use crossread_find::{Document, Tokens};
use crossread_model::{Event, EventKind, Incident, Reading, Report, Tag, made};
use crossread_places::Gazetteer;

use self::location::Locator;
pub(crate) use self::others::turns;
use crate::Labelled;
use crate::attribution::one_line;
use crate::background::Background;

/// Only so many sentences are weighed. A report places its event early.
const MOST_SENTENCES: usize = 24;
/// The sentences that stand for the event in a report that has no main ones.
const OPENING_SENTENCES: usize = 4;

/// A sentence of the main event, and how much its place in the report speaks for its times and places.
#[derive(Clone, Copy)]
pub(crate) struct Telling {
    pub sentence: usize,
    /// From 0 to 3.
    pub weight: i32,
}

/// Also gives the reading's other incidents their kinds, places and days.
pub(super) fn find(
    text: &Labelled<'_, '_>,
    report: &Report,
    background: &Background,
    gazetteer: &Gazetteer,
    reading: &mut Reading,
) -> Event {
    let document = text.document;
    let cite = |value: &str, tokens: &Tokens| made!(Cited { value: value.to_owned(), span: text.span(tokens) });
    let quote = |tokens: &Tokens| cite(&one_line(document.words(tokens)), tokens);
    let tellings = tellings(document, &background.main_sentences());
    let is_main = &|token| !background.covers(document.sentence_of(token));

    let mentions = mentions::find(text, gazetteer);
    let candidates = place::candidates(document, &mentions, &tellings, report.title.as_deref());
    let place = place::labelled(&mentions, &candidates);
    let vicinity = place.and_then(|place| vicinity::of(document, &mentions[place]));
    let locator = Locator::new(document, &mentions, gazetteer);
    let location = locator.locate(place, vicinity.as_ref(), &candidates);

    let cues = cues::find(document, &tellings, Some(is_main));
    let named = kind::choose(&cues, Some(text.labels)).or_else(|| kind::labelled(text, &tellings));
    let kind = named.as_ref().map(|(kind, _)| *kind);
    // A fight has two sides, and neither is its target.
    let target = kind
        .filter(|&kind| kind.is_violence() && kind != EventKind::Clash)
        .and_then(|_| target::choose(document, &cues));
    let version = |taken: versions::Taken<'_>| {
        let (matter, value) = (taken.matter.to_owned(), taken.value.to_owned());
        made!(Version { matter, value, speaker: text.speaker(taken.tokens.start), span: text.span(&taken.tokens) })
    };
    let date = date::labelled(text);
    let ago = date
        .as_ref()
        .and_then(|(_, tokens)| document.times.iter().find(|time| tokens.contains(&time.tokens.start))?.days_ago);
    let is_told = |incident: &&mut Incident| !incident.running && incident.toll != Default::default();
    for incident in reading.incidents.iter_mut().skip(1).filter(is_told).take(others::MOST) {
        let tellings = others::tellings(document, incident, &reading.sentences);
        let kind = kind::choose(&cues::find(document, &tellings, None), None);
        let town = place::told(&mentions, &place::candidates(document, &mentions, &tellings, None));
        incident.kind = kind.map(|(value, tokens)| made!(CitedKind { value, span: text.span(&tokens) }));
        incident.place = town.map(|town| quote(&mentions[town].tokens));
        incident.date = date::told(document, &tellings).map(|(days, tokens)| cite(&days.first, &tokens));
        incident.current = others::is_news(document, incident, &tellings, ago);
    }
    let what = text.labels.words.iter().filter(|label| label.tag == Tag::What && label.chance.is_likely());
    let stamped = report.published.as_deref().and_then(|published| published.get(..10));
    made!(Event {
        kind: named.map(|(value, tokens)| made!(CitedKind { value, span: text.span(&tokens) })),
        what: what.take(MOST_SENTENCES).map(|label| quote(&text.tokens(label.span))).collect(),
        weapon: kind.and_then(|kind| kind::weapon(&cues, kind)).map(|(weapon, tokens)| cite(weapon, tokens)),
        target: target.map(|(target, tokens)| cite(target, tokens)),
        suicide: kind.and_then(|kind| kind::suicide(&cues, kind)).map(|tokens| text.span(tokens)),
        versions: versions::find(document, &cues, is_main).into_iter().map(version).collect(),
        date: date.as_ref().map(|(days, tokens)| cite(&days.first, tokens)),
        date_end: date.and_then(|(days, _)| days.last),
        written: document.today.map(|day| day.to_string()).filter(|day| Some(&**day) != stamped),
        place: place.map(|place| quote(&mentions[place].tokens)),
        namesakes: place.map(|place| locator.namesakes(place, location.as_ref())).unwrap_or_default(),
        agency: agency::find(document).map(|tokens| quote(&tokens)),
        vicinity,
        location,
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
