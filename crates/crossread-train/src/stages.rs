//! Fits one question after another, since each one's signs rest on the answers before it.

use crossread_model::weights::Weights;
use crossread_model::{Reading, Report};
use crossread_syntax::Lexicon;
use rayon::prelude::*;

use crate::fit::{self, Example};
use crate::keys::{Event, fold_of};
use crate::labels::label;

/// The questions of reconciling, by their first columns. Those of one stage do not depend on each other.
const STAGES: [&[&str]; 4] = [&["covers.whole"], &["total"], &["best"], &["dispute.toll", "dispute.figure", "sure"]];
const INNER_FOLDS: u32 = 4;

/// The rows of the two weights files.
pub struct Fitted {
    pub reading: String,
    pub reconciling: String,
}

pub fn read(report: &Report, weights: &Weights) -> Reading {
    crossread_english::read_by(report.clone(), Lexicon::builtin(), &Default::default(), weights)
}

pub fn fit(events: &[&Event]) -> Fitted {
    let by_event = |rows: &str, column| -> Vec<Vec<Example>> {
        events.par_iter().map(|event| reading_examples(event, &Weights::parse(rows).logging(), column)).collect()
    };
    let covers = by_event("", "alone.whole");
    let fit_covers = |held_out: Option<u32>| {
        let is_kept = |event: &Event| event.invented || Some(fold_of(&event.reports, INNER_FOLDS)) != held_out;
        fit::fit(events.iter().zip(&covers).filter(|(event, _)| is_kept(event)).flat_map(|(_, examples)| examples))
    };
    let coverage = fit_covers(None);
    let victims = fit::fit(by_event(&coverage, "victim").iter().flatten());
    // Reconciling must learn how far to trust a reading of an event that the reader's weights have not seen.
    let inner: Vec<_> =
        (0..INNER_FOLDS).into_par_iter().map(|fold| Weights::parse(&(fit_covers(Some(fold)) + &victims))).collect();
    let read_all = |event: &&Event| -> Vec<Reading> {
        event.reports.iter().map(|report| read(report, &inner[fold_of(&event.reports, INNER_FOLDS) as usize])).collect()
    };
    let readings: Vec<_> = events.par_iter().map(read_all).collect();
    let mut rows = String::new();
    for questions in STAGES {
        let examples = events.par_iter().zip(&readings).flat_map_iter(|(event, readings)| {
            let weights = Weights::parse(&rows).logging();
            crossread_reconcile::compare_by(readings.clone(), &weights);
            let asked = weights.take_asked().into_iter().filter(|asked| questions.contains(&asked.answers[0].0));
            asked.filter_map(|asked| label(event, asked))
        });
        let fitted = fit::fit(&examples.collect::<Vec<_>>());
        rows += &fitted;
    }
    let mut rows: Vec<_> = rows.split_inclusive('\n').collect();
    rows.sort_unstable();
    Fitted { reading: coverage + &victims, reconciling: rows.concat() }
}

/// The questions from one column that reading an event's reports asks, with their right answers. A stray report
/// is left out, since by itself it is about its own event.
fn reading_examples(event: &Event, weights: &Weights, column: &str) -> Vec<Example> {
    let of_report = |report: &Report| {
        read(report, weights);
        let mut asked = weights.take_asked();
        asked.retain(|asked| asked.answers[0].0 == column && !event.stray.contains(&report.id));
        asked.iter_mut().flat_map(|it| &mut it.about.evidence).for_each(|cited| cited.report.clone_from(&report.id));
        asked
    };
    event.reports.iter().flat_map(of_report).filter_map(|asked| label(event, asked)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_events_give_the_same_sorted_weights() {
        let events = crate::invented::events();
        let [a, b] = [(); 2].map(|()| fit(&events.iter().collect::<Vec<_>>()));
        assert!(a.reading.contains("alone.part\t") && a.reconciling.contains("best\t"));
        assert!(a.reconciling.lines().is_sorted());
        assert_eq!((a.reading, a.reconciling), (b.reading, b.reconciling));
    }
}
