//! Sorts a pile of readings into events. [`pile`] gives the steps.

pub mod fitting;
mod home;
pub mod pile;
mod sort;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use self::sort::{Card, Hint, sort_with_hints};
use crate::{Comparison, Reading};

/// Sorts a pile into events and reconciles each. Every reading is in exactly one comparison.
/// `progress(done, total)` is called from any thread as the work goes on.
pub fn stories_with_progress(readings: Vec<Reading>, progress: &(dyn Fn(usize, usize) + Sync)) -> Vec<Comparison> {
    stories_with_hints(readings, &[], progress)
}

/// As [`stories_with_progress`], with hints from another judge of likeness.
pub(crate) fn stories_with_hints(
    readings: Vec<Reading>,
    hints: &[Hint],
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Vec<Comparison> {
    // Each report is worked on twice: once to place it, and once to reconcile it.
    let (total, steps) = (readings.len(), AtomicUsize::new(0));
    let advance = |by: usize| progress((steps.fetch_add(by, Ordering::Relaxed) + by) / 2, total);
    let events = sort_with_hints(readings.par_iter().map(Card::of).inspect(|_| advance(1)).collect(), hints);

    let mut readings: Vec<_> = readings.into_iter().map(Some).collect();
    let members: Vec<Vec<_>> =
        events.iter().map(|event| event.members.iter().filter_map(|&n| readings[n].take()).collect()).collect();
    drop(readings);
    let stories = events.par_iter().zip(members).map(|(event, readings)| event.story(readings));
    stories.inspect(|story| advance(story.reports.len())).collect()
}
