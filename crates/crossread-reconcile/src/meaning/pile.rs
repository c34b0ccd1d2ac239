//! Proposes pairs of reports that tell one event in different words.

use rayon::prelude::*;

use super::{Meaning, embed, similarity};
use crate::moment::publication_order;
use crate::stories::stories_with_hints;
use crate::{Comparison, Reading};

/// A report's opening says what happened; the rest is often background.
const OPENING_BYTES: usize = 600;
/// Each report is set beside this many that were published next, and the nearest few are proposed.
const WINDOW: usize = 1_000;
const PROPOSED: usize = 12;
/// Openings on one topic reach about this similarity; only what lies above it speaks for one event.
const SAME_TOPIC: f32 = 0.65;
const WEIGHT: f32 = 2.0;

/// As `stories`, where reports whose openings mean the same are also drawn together.
///
/// The events' findings are the rules' alone: pass each event to [`compare_by_meaning`](super::compare_by_meaning).
pub fn stories_by_meaning(mut readings: Vec<Reading>, model: &dyn Meaning) -> Vec<Comparison> {
    readings.sort_by_cached_key(publication_order);
    let openings: Vec<String> = readings.iter().map(opening).collect();
    let vectors = embed(model, &openings.iter().map(String::as_str).collect::<Vec<_>>());
    let nearest = |report: usize| {
        let next = report + 1..vectors.len().min(report + 1 + WINDOW);
        let bonuses =
            next.map(|other| (report, other, (similarity(&vectors[report], &vectors[other]) - SAME_TOPIC) * WEIGHT));
        let mut hints: Vec<_> = bonuses.filter(|&(_, _, bonus)| bonus > 0.0).collect();
        hints.sort_by(|a, b| b.2.total_cmp(&a.2));
        hints.into_iter().take(PROPOSED)
    };
    let hints: Vec<_> = (0..vectors.len()).into_par_iter().flat_map_iter(nearest).collect();
    stories_with_hints(readings, &hints, &|_, _| {})
}

fn opening(reading: &Reading) -> String {
    let report = &reading.report;
    let text = &report.text[..report.text.floor_char_boundary(OPENING_BYTES)];
    report.title.as_ref().map_or(text.to_owned(), |title| format!("{title}. {text}"))
}
