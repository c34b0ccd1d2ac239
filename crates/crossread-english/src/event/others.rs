//! The kind, place and day of each other incident that a report tells of, and whether it is news or history.

use crossread_model::{Covers, Figure, Incident, Reading, Scope, Span, Toll, made};
use crossread_syntax::Document;
use crossread_syntax::phrases::times::Grain;

use super::Telling;

/// Only so many are described, which bounds the work.
pub(super) const MOST: usize = 8;
/// An incident this close to the main one, or to the report's own day, is part of the same news.
const NEWS_DAYS: i32 = 1;
/// Words with which a round-up moves on to its next item.
const TURNS: [&str; 6] = ["separately", "separate", "elsewhere", "meanwhile", "another", "unrelated"];

pub(super) fn tellings(document: &Document<'_>, incident: &Incident, sentences: &[Span]) -> Vec<Telling> {
    let indexes = incident.spans.iter().filter_map(|span| sentences.binary_search(span).ok());
    let prose = indexes.filter(|&sentence| !document.sentences[sentence].heading);
    prose.enumerate().map(|(rank, sentence)| Telling { sentence, weight: if rank == 0 { 3 } else { 2 } }).collect()
}

/// Whether it has casualties of its own, and lies in the days of the main event. `main` is how long ago those were.
/// An item of a list needs no word that turns to it.
pub(super) fn is_news(
    document: &Document<'_>,
    incident: &Incident,
    tellings: &[Telling],
    main: Option<i32>,
    is_item: bool,
) -> bool {
    let Some(first) = tellings.first().filter(|_| !incident.running) else { return false };
    let tokens = &document.sentences[first.sentence].tokens;
    let is_recent = |ago: i32| (0..=NEWS_DAYS).contains(&ago) || main.is_some_and(|main| main.abs_diff(ago) == 0);
    let mut times = crate::scope::times_in(document, tokens).peekable();
    let is_current = match times.peek() {
        Some(_) => times.all(|time| time.grain <= Grain::Day && time.days_ago.is_some_and(is_recent)),
        None => is_item || turns(document, first.sentence),
    };
    is_current && incident.toll != Default::default() && (incident.kind.is_some() || incident.place.is_some())
}

/// Whether a sentence opens by turning to other news.
pub(crate) fn turns(document: &Document<'_>, sentence: usize) -> bool {
    let opening = document.tokens[document.sentences[sentence].tokens.clone()].iter().take(3);
    opening.into_iter().any(|token| TURNS.iter().any(|turn| token.is(turn)))
}

/// A sentence that was taken for a part of the main incident, as an incident of its own. `None` if it gives the main toll.
pub(super) fn item(reading: &Reading, sentence: Span) -> Option<Incident> {
    let first = reading.figures.partition_point(|figure| figure.span.start < sentence.start);
    let own = first..first + reading.figures[first..].partition_point(|figure| figure.span.start < sentence.end);
    let figures = &reading.figures[own.clone()];
    let is_counted = reading.counts.iter().any(|count| count.figures.iter().any(|figure| own.contains(figure)));
    // Its counts were taken for parts of the main toll.
    let freed = |figure: &Figure| {
        made!(Figure { part_of: figure.part_of.filter(|whole| own.contains(whole)), ..figure.clone() })
    };
    let mut counts: Vec<_> = figures.iter().filter_map(|figure| crate::coverage::count_of(&freed(figure))).collect();
    counts.sort_by_key(|count| std::cmp::Reverse(count.value));
    let is_free = !is_counted
        && figures
            .iter()
            .all(|figure| figure.incident == 0 && !(figure.is_casualty() && figure.covers == Covers::Whole));
    is_free.then(|| made!(Incident { spans: vec![sentence], toll: Toll::of(&counts) }))
}

/// Moves an item's figures from the main incident to itself.
pub(super) fn set_apart(reading: &mut Reading, item: Incident) {
    let (sentence, index) = (item.spans[0], reading.incidents.len());
    let first = reading.figures.partition_point(|figure| figure.span.start < sentence.start);
    for figure in reading.figures.iter_mut().filter(|figure| sentence.contains(figure.span)) {
        figure.part_of = figure.part_of.filter(|&whole| whole >= first);
        (figure.incident, figure.covers, figure.scope) = (index, Covers::Other, Scope::Background);
    }
    reading.incidents[0].spans.retain(|&span| span != sentence);
    if let Err(at) = reading.background.binary_search(&sentence) {
        reading.background.insert(at, sentence);
    }
    reading.incidents.push(item);
}
