//! The jobs on readings. Each first restores what a reading loses when it is stored as JSON.

use rayon::prelude::*;

use crate::{Check, Comparison, Meaning, Reader, Reading};

/// Reconciles the readings of one event. Their order makes no difference; their ids must differ.
pub fn compare(readings: Vec<Reading>) -> Comparison {
    compare_with_copies(readings, &[])
}

/// As [`compare`], where the user also declares each pair of ids to be copies of one text.
pub fn compare_with_copies(readings: Vec<Reading>, copies: &[(String, String)]) -> Comparison {
    with_account(crossread_reconcile::compare_with_copies(restored(readings), copies))
}

/// As [`compare_with_copies`] for a casebook's event, of which no report is set aside.
#[doc(hidden)]
pub fn compare_filed(readings: Vec<Reading>, copies: &[(String, String)]) -> Comparison {
    with_account(crossread_reconcile::compare_filed(restored(readings), copies))
}

/// Sorts a pile into events and reconciles each. Every reading is in exactly one comparison.
///
/// The events come in the order of their first reports. The work runs on rayon's current pool, and the
/// result is the same at any number of threads and in any order of the readings. Their ids must differ.
pub fn stories(readings: Vec<Reading>) -> Vec<Comparison> {
    stories_with_progress(readings, &|_, _| {})
}

/// As [`stories`], calling `progress(done, total)` from any thread as the work goes on.
pub fn stories_with_progress(readings: Vec<Reading>, progress: &(dyn Fn(usize, usize) + Sync)) -> Vec<Comparison> {
    with_accounts(crossread_reconcile::stories_with_progress(restored(readings), progress))
}

/// Checks a draft against its sources, by rules alone. The order of the sources makes no difference.
pub fn check(mut draft: Reading, sources: Vec<Reading>) -> Check {
    crossread_label::restore(&mut draft);
    crossread_reconcile::check(draft, restored(sources))
}

/// Has a model judge the sentences of checked drafts. Many short drafts are faster together than one by one.
pub fn check_by_meaning(checks: &mut [Check], model: &dyn Meaning) {
    for check in &mut *checks {
        crossread_label::restore(&mut check.draft);
        restore(&mut check.sources);
    }
    crossread_reconcile::check_by_meaning(checks, model);
}

/// Adds the findings that a model makes, after the rules'. The record and the rules' findings stay as they are.
pub fn compare_by_meaning(comparison: &mut Comparison, model: &dyn Meaning) {
    restore(&mut comparison.reports);
    crossread_reconcile::compare_by_meaning(comparison, model);
}

/// As [`stories`], where reports whose openings mean the same are also drawn together.
///
/// For findings by meaning as well, pass each event to [`compare_by_meaning`].
pub fn stories_by_meaning(readings: Vec<Reading>, model: &dyn Meaning) -> Vec<Comparison> {
    with_accounts(crossread_reconcile::stories_by_meaning(restored(readings), model))
}

/// The steps of [`stories`], for programs that hold a pile elsewhere. Not a stable interface.
pub mod pile {
    pub use crossread_reconcile::pile::*;

    use crate::{Comparison, Reading};

    /// Reconciles the readings of one event, and says why each belongs to it. `copies` are declared pairs of ids.
    pub fn story(readings: Vec<Reading>, copies: &[(String, String)]) -> Comparison {
        super::with_account(crossread_reconcile::pile::story(super::restored(readings), copies))
    }

    /// As [`story`], for an event that [`sort`] gave.
    pub fn sorted_story(event: &Sorted, readings: Vec<Reading>) -> Comparison {
        super::with_account(event.story(super::restored(readings)))
    }
}

fn with_account(mut comparison: Comparison) -> Comparison {
    crossread_reconcile::write_account(&mut comparison);
    comparison
}

fn with_accounts(mut events: Vec<Comparison>) -> Vec<Comparison> {
    events.par_iter_mut().for_each(crossread_reconcile::write_account);
    events
}

fn restore(readings: &mut [Reading]) {
    readings.par_iter_mut().with_min_len(16).for_each(|reading| {
        crossread_label::restore(reading);
        if let (Some(labels), None) = (reading.labels.built_in.as_deref(), &reading.built_in.0) {
            reading.built_in.0 = Some(Box::new(Reader::new().read_labelled(reading.report.clone(), labels.clone())));
        }
    });
}

fn restored(mut readings: Vec<Reading>) -> Vec<Reading> {
    restore(&mut readings);
    readings
}
