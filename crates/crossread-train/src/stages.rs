//! Fits one question after another, since each one's signs rest on the answers before it.

use crossread_model::Reading;
use crossread_model::weights::Weights;
use crossread_reconcile::{compare_by, judge_alone_by};
use rayon::prelude::*;

use crate::fit;
use crate::keys::Event;
use crate::labels::label;

/// The questions, by their first columns. A pile's toll rests on each report's own, so that is fitted twice.
const STAGES: [&[&str]; 4] =
    [&["best"], &["best"], &["dispute.toll", "dispute.figure", "victim", "actor", "date"], &["sure"]];

/// The rows of the weights file, sorted.
pub fn fit(events: &[(&Event, Vec<Reading>)]) -> String {
    let mut rows = String::new();
    for questions in STAGES {
        let earlier = Weights::parse(&rows);
        let examples = events.par_iter().flat_map_iter(|(event, readings)| {
            let (mut readings, weights) = (readings.clone(), Weights::parse(&rows).logging());
            readings.iter_mut().for_each(|reading| judge_alone_by(reading, &earlier));
            compare_by(readings, &weights);
            let asked = weights.take_asked().into_iter().filter(|asked| questions.contains(&asked.answers[0].0));
            asked.filter_map(|asked| label(event, asked))
        });
        let fitted = fit::fit(&examples.collect::<Vec<_>>());
        let is_kept = |row: &&str| !questions.iter().any(|question| row.starts_with(question));
        let mut all: Vec<_> = rows.split_inclusive('\n').filter(is_kept).chain(fitted.split_inclusive('\n')).collect();
        all.sort_unstable();
        rows = all.concat();
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::readings::Checkpoint;

    #[test]
    fn the_same_events_give_the_same_sorted_weights() {
        let events = crate::invented::events();
        let reader = Checkpoint::default().open().unwrap();
        let read = events.iter().take(24).map(|event| (event, reader.read(event.reports.clone()).unwrap()));
        let events: Vec<_> = read.collect();
        let [a, b] = [(); 2].map(|()| fit(&events));
        assert!(a.contains("best\t") && a.contains("sure\t") && a.lines().is_sorted());
        assert_eq!(a, b);
    }
}
