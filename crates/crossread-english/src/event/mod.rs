//! What the main event was, when and where it happened, and which agency the text credits as its origin.
//!
//! Each word, time and place in the event's sentences is weighed by what it is said of: the blast, or the
//! statement about it. Where the words do not settle it, the answer is none.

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
mod target;
#[cfg(test)]
mod tests;
mod ties;
mod versions;
mod vicinity;
mod words;

use crossread_model::{Event, EventKind, Incident, Reading, Report, Span, made};
use crossread_places::Gazetteer;
use crossread_syntax::{Document, Tags, Tokens};

use self::location::Locator;
pub(crate) use self::others::turns;
use crate::actors::{self, Setting};
use crate::attribution::one_line;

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

/// `main` has the sentences that tell of the main event, the first casualty sentence first.
pub(super) fn find(
    setting: &Setting<'_, '_>,
    report: &Report,
    main: &[usize],
    gazetteer: &Gazetteer,
    reading: &mut Reading,
) -> Event {
    let document = setting.document;
    let span = |tokens: &Tokens| setting.offsets.span(document.bytes(tokens));
    let cite = |value: &str, tokens: &Tokens| made!(Cited { value: value.to_owned(), span: span(tokens) });
    let quote = |tokens: &Tokens| cite(&one_line(document.words(tokens)), tokens);
    let tellings = tellings(document, main);

    let mentions = mentions::find(document, gazetteer);
    let candidates = place::candidates(document, &mentions, &tellings, report.title.as_deref());
    let place = place::choose(&mentions, &candidates, true);
    let vicinity = place.and_then(|place| vicinity::of(document, &mentions[place]));
    let locator = Locator::new(document, &mentions, gazetteer);
    let location = locator.locate(place, vicinity.as_ref(), &candidates);

    let cues = cues::find(document, &tellings, Some(setting.is_main));
    let named = kind::choose(&cues);
    let kind = named.as_ref().map(|(kind, _)| *kind);
    // A fight has two sides, and neither is its target.
    let target = kind
        .filter(|&kind| kind.is_violence() && kind != EventKind::Clash)
        .and_then(|_| target::choose(document, &cues));
    let (claimed_by, actors) = actors::find(setting, &tellings, kind, location.as_ref().map(|at| &*at.country_code));
    let version = |taken: versions::Taken<'_>| {
        let (matter, value) = (taken.matter.to_owned(), taken.value.to_owned());
        made!(Version { matter, value, speaker: setting.speaker(taken.tokens.start), span: span(&taken.tokens) })
    };
    let date = date::choose(document, &tellings);
    let ago = date
        .as_ref()
        .and_then(|(_, tokens)| document.times.iter().find(|time| tokens.contains(&time.tokens.start))?.days_ago);
    // Also tells whether it is plainly another attack: of another kind, in another town.
    let describe = |incident: &mut Incident, sentences: &[Span], is_item: bool| {
        let tellings = others::tellings(document, incident, sentences);
        let cues = cues::find(document, &tellings, None);
        let own = kind::choose(&cues);
        let town = place::choose(&mentions, &place::candidates(document, &mentions, &tellings, None), false);
        incident.kind = own.as_ref().map(|(value, tokens)| made!(CitedKind { value: *value, span: span(tokens) }));
        incident.place = town.map(|town| quote(&mentions[town].tokens));
        incident.date = date::choose(document, &tellings).map(|(days, tokens)| cite(&days.first, &tokens));
        incident.current = others::is_news(document, incident, &tellings, ago, is_item);
        // "In Ely, a car bomb killed five", after an airstrike in another town.
        let is_town = |at: &usize| mentions[*at].scale == Some(scale::Scale::Town);
        let elsewhere = town
            .filter(is_town)
            .zip(place.filter(is_town))
            .is_some_and(|(a, b)| mentions[a].entry.key != mentions[b].entry.key);
        let is_other = own.zip(kind).is_some_and(|((own, tokens), main)| {
            let noun = cues.iter().find(|cue| cue.tokens == tokens).and_then(|cue| cue.noun);
            let is_new = noun.is_none_or(|noun| !document.syntax.nouns[noun].with(Tags::DEFINITE));
            own.is_violence()
                && main.is_violence()
                && own != main
                && !main.explains(own)
                && !own.explains(main)
                && is_new
        });
        incident.current && elsewhere && is_other
    };
    let others = reading
        .incidents
        .iter_mut()
        .skip(1)
        .filter(|incident| !incident.running && incident.toll != Default::default());
    for incident in others.take(others::MOST) {
        describe(incident, &reading.sentences, false);
    }
    let told = reading
        .incidents
        .first()
        .filter(|_| kind.is_some_and(EventKind::is_violence))
        .map_or(Vec::new(), |main| main.spans.clone());
    for sentence in told.into_iter().skip(1).take(others::MOST) {
        if let Some(mut item) = others::item(reading, sentence)
            && describe(&mut item, &reading.sentences, true)
        {
            others::set_apart(reading, item);
        }
    }
    let stamped = report.published.as_deref().and_then(|published| published.get(..10));
    made!(Event {
        kind: named.map(|(value, tokens)| made!(CitedKind { value, span: span(&tokens) })),
        weapon: kind.and_then(|kind| kind::weapon(&cues, kind)).map(|(weapon, tokens)| cite(weapon, tokens)),
        target: target.map(|(target, tokens)| cite(target, tokens)),
        suicide: kind.and_then(|kind| kind::suicide(&cues, kind)).map(span),
        versions: versions::find(document, &cues, setting.is_main).into_iter().map(version).collect(),
        date: date.as_ref().map(|(days, tokens)| cite(&days.first, tokens)),
        date_end: date.and_then(|(days, _)| days.last),
        written: document.today.map(|day| day.to_string()).filter(|day| Some(&**day) != stamped),
        place: place.map(|place| quote(&mentions[place].tokens)),
        namesakes: place.map(|place| locator.namesakes(place, location.as_ref())).unwrap_or_default(),
        agency: agency::find(document).map(|tokens| quote(&tokens)),
        vicinity,
        location,
        claimed_by,
        actors,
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
