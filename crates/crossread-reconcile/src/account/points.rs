//! Picks the reports' own sentences that tell the most.
//!
//! A pair of words is worth as much as the independent voices that use it, and more where they use it
//! early. Sentences are taken one by one, each for the most worth per word that is not yet told.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::terms::{Word, mix};
use crate::{Casualty, Comparison, Evidence, Point, Reading, Span};

/// The points run to this many words, where the reports have them.
const WORDS: usize = 100;
/// News puts what matters first, so only so many sentences of so many voices are weighed.
const FIRST_SENTENCES: usize = 25;
/// A report's opening is so many sentences. A later one leans on them.
const OPENING: usize = 2;
const MOST_VOICES: usize = 50;
/// A shorter sentence is a heading or leans on another, and a longer one is a list or several run together.
const LENGTHS: std::ops::RangeInclusive<usize> = 8..=60;
/// What a report's first sentence gains, as a share. The second gains half of it, and so on.
const LEAD: f32 = 0.5;
/// What a pair keeps of its worth once it is told: the event's own names recur in whatever is said of it.
const RETOLD: f32 = 0.25;

struct Candidate<'a> {
    reading: &'a Reading,
    span: Span,
    position: usize,
    length: usize,
    pairs: Vec<u64>,
    /// Whether it can stand at the head of a page. The others are taken only when none of these is left.
    is_fit: bool,
    /// Whether it opens its report with the latest toll, and so is to be read first.
    leads: bool,
}

pub fn pick(comparison: &Comparison) -> Vec<Point> {
    let mut worth: FxHashMap<u64, (usize, f32)> = FxHashMap::default();
    let mut candidates = Vec::new();
    let outdated: FxHashSet<(&str, Span)> = (comparison.timeline.iter().filter(|point| point.replaced))
        .map(|point| (&*point.evidence.report, point.evidence.span))
        .collect();
    let best = comparison.record.killed.as_ref().map(|killed| (Casualty::Killed, killed.best));
    let latest = comparison.timeline.iter().filter(|it| Some((it.casualty, it.value)) == best).map(|it| &it.evidence);
    let latest: Vec<&Evidence> = latest.rev().take(MOST_VOICES).collect();
    for reading in voices(comparison) {
        let mut heard = FxHashSet::default();
        for (position, &span) in reading.sentences.iter().take(FIRST_SENTENCES).enumerate() {
            let mut candidate = candidate(reading, span, position, &outdated);
            let gives_toll = |it: &Evidence| it.report == reading.report.id && span.contains(it.span);
            candidate.leads = position < OPENING && latest.iter().copied().any(gives_toll);
            for &pair in candidate.pairs.iter().filter(|&&pair| heard.insert(pair)) {
                let (voices, weight) = worth.entry(pair).or_default();
                (*voices, *weight) = (*voices + 1, *weight + 1.0 + 1.0 / (1 + position) as f32);
            }
            candidates.push(candidate);
        }
    }
    worth.retain(|_, (voices, _)| *voices > 1);
    let (mut points, mut words, mut told) = (Vec::new(), 0, FxHashSet::default());
    let mut is_led = false;
    while words < WORDS {
        let score = |it: &Candidate<'_>| {
            let untold: f32 = it.pairs.iter().filter_map(|pair| worth.get(pair)).map(|(_, weight)| weight).sum();
            // With nothing shared, the order of the text decides.
            (untold / it.length.max(1) as f32 + f32::EPSILON) * (1.0 + LEAD / (1 + it.position) as f32)
        };
        let scored = candidates.iter().enumerate().rev().map(|(index, it)| (index, it.is_fit, score(it)));
        let Some((index, ..)) = scored.max_by(|a, b| a.1.cmp(&b.1).then(a.2.total_cmp(&b.2))) else { break };
        let chosen = candidates.remove(index);
        for pair in &chosen.pairs {
            worth.entry(*pair).and_modify(|(_, weight)| *weight *= RETOLD);
        }
        told.extend(chosen.pairs);
        candidates.retain(|it| 2 * it.pairs.iter().filter(|pair| told.contains(pair)).count() <= it.pairs.len());
        words += chosen.length;
        let place = if chosen.leads && !std::mem::replace(&mut is_led, true) { 0 } else { points.len() };
        points.insert(place, crate::made!(Point { report: chosen.reading.report.id.clone(), span: chosen.span }));
    }
    points
}

/// The longest text of each origin, the latest first.
fn voices(comparison: &Comparison) -> impl Iterator<Item = &Reading> {
    let by_id: FxHashMap<&str, &Reading> = comparison.reports.iter().map(|it| (&*it.report.id, it)).collect();
    let longest = move |ids: &Vec<String>| {
        ids.iter().rev().filter_map(|id| by_id.get(&**id).copied()).max_by_key(|it| it.report.text.len())
    };
    let origins = comparison.origins.iter().rev().filter_map(longest);
    origins.filter(|it| !comparison.set_aside.contains(&it.report.id)).take(MOST_VOICES)
}

fn candidate<'a>(
    reading: &'a Reading,
    span: Span,
    position: usize,
    outdated: &FxHashSet<(&str, Span)>,
) -> Candidate<'a> {
    let (text, words) = (reading.words(span), reading.terms.text.within(span));
    let tells = |pair: &&[Word]| !(pair[0].stop && pair[1].stop);
    let pairs = words.windows(2).take(2 * LENGTHS.end()).filter(tells);
    let mut pairs: Vec<u64> = pairs.map(|pair| mix(pair[0].stem.into(), pair[1].stem.into())).collect();
    pairs.sort_unstable();
    pairs.dedup();
    let length = text.split_whitespace().count();
    let figures = crate::check::text::within(&reading.figures, span, |figure| figure.span);
    // "Rose to 19 from 14" gives an old toll beside the new one.
    let mut tolls = figures.iter().filter(|figure| figure.is_casualty() && figure.replaced_by.is_none());
    let faults = [
        !LENGTHS.contains(&length),
        !text.trim_end_matches(['"', '”', '’', '\'', ')']).ends_with(['.', '!', '?']),
        tolls.any(|figure| outdated.contains(&(&*reading.report.id, figure.span))),
        reading.background.binary_search(&span).is_ok() && figures.iter().any(|figure| figure.is_casualty()),
    ];
    Candidate { reading, span, position, length, pairs, is_fit: !faults.contains(&true), leads: false }
}
