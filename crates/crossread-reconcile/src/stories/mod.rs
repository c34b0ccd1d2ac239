//! Sorts a pile of readings into events. [`pile`] gives the steps.

mod affinity;
pub(crate) mod explain;
mod merge;
pub mod pile;
mod profile;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::affinity::{SAME_EVENT, affinity};
pub(crate) use self::merge::merge;
pub(crate) use self::profile::Profile;
use crate::moment::Moment;
use crate::{Comparison, Reading};

/// Sorts a pile into events and reconciles each. Every reading is in exactly one comparison.
/// `progress(done, total)` is called from any thread as the work goes on.
pub fn stories_with_progress(readings: Vec<Reading>, progress: &(dyn Fn(usize, usize) + Sync)) -> Vec<Comparison> {
    stories_with_hints(readings, &[], progress)
}

/// As [`stories_with_progress`]. Each hint makes two readings, by index, a candidate pair and adds to their
/// affinity, of which [`SAME_EVENT`] is enough to join them.
pub(crate) fn stories_with_hints(
    readings: Vec<Reading>,
    hints: &[(usize, usize, f32)],
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Vec<Comparison> {
    // Each report is worked on twice: once to place it, and once to reconcile it.
    let (total, steps) = (readings.len(), AtomicUsize::new(0));
    let advance = |by: usize| progress((steps.fetch_add(by, Ordering::Relaxed) + by) / 2, total);
    let events = events(readings.par_iter().map(Profile::of).inspect(|_| advance(1)).collect(), hints);

    let mut readings: Vec<_> = readings.into_iter().map(Some).collect();
    let events: Vec<Vec<_>> =
        events.iter().map(|event| event.iter().filter_map(|&n| readings[n].take()).collect()).collect();
    drop(readings);
    let mut stories: Vec<_> = events
        .into_par_iter()
        .map(|event| pile::story(event, &[]))
        .inspect(|story| advance(story.reports.len()))
        .collect();
    stories.sort_by_cached_key(|story| story.reports.first().map(publication_order));
    stories
}

/// The order of a comparison's reports: by time of publication, the undated last, and then by id.
pub(crate) fn publication_order(reading: &Reading) -> (bool, Option<Moment>, String) {
    let published = reading.report.published.as_deref().and_then(Moment::parse);
    (published.is_none(), published, reading.report.id.clone())
}

fn events(profiles: Vec<Profile>, hints: &[(usize, usize, f32)]) -> Vec<Vec<usize>> {
    let mut pairs = pile::pairs(&profiles);
    pairs.extend(hints.iter().map(|&(a, b, _)| (a, b)));
    let hints: FxHashMap<_, _> = hints.iter().map(|&(a, b, more)| ((a.min(b), a.max(b)), more)).collect();
    let hinted =
        |a: usize, b: usize| affinity(&profiles[a], &profiles[b]) + hints.get(&(a.min(b), a.max(b))).unwrap_or(&0.0);
    merge(&profiles, &pairs, &hinted, SAME_EVENT)
}
