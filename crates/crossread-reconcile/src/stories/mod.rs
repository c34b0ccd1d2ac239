//! Sorts a pile of readings into events. [`pile`] gives the steps.

mod affinity;
pub(crate) mod explain;
pub mod fitting;
mod merge;
pub mod pile;
mod profile;
mod signs;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::affinity::{CLOSE, SAME_EVENT, affinity};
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
    let (events, rivals) = events(readings.par_iter().map(Profile::of).inspect(|_| advance(1)).collect(), hints);

    let mut readings: Vec<_> = readings.into_iter().map(Some).collect();
    let events: Vec<Vec<_>> =
        events.iter().map(|event| event.iter().filter_map(|&n| readings[n].take()).collect()).collect();
    drop(readings);
    let mut stories: Vec<_> = events
        .into_par_iter()
        .map(|event| pile::story(event, &[]))
        .inspect(|story| advance(story.reports.len()))
        .collect();
    for link in stories.iter_mut().flat_map(|story| &mut story.links) {
        if let Some(rival) = rivals.get(&link.report) {
            link.why += &format!("; a close call, as it may be about the same event as {rival}");
            link.rival = Some(rival.clone());
        }
    }
    stories.sort_by_cached_key(|story| story.reports.first().map(publication_order));
    stories
}

/// The order of a comparison's reports: by time of publication, the undated last, and then by id.
pub(crate) fn publication_order(reading: &Reading) -> (bool, Option<Moment>, String) {
    let published = reading.report.published.as_deref().and_then(Moment::parse);
    (published.is_none(), published, reading.report.id.clone())
}

/// The events, and for each report that nearly joined another event, the report there that it is closest to.
fn events(profiles: Vec<Profile>, hints: &[(usize, usize, f32)]) -> (Vec<Vec<usize>>, FxHashMap<String, String>) {
    let close = pile::pairs_from(&profiles, &|a, b| affinity(a, b) >= CLOSE);
    let mut close: Vec<_> = close.into_par_iter().map(|(a, b)| (affinity(&profiles[a], &profiles[b]), a, b)).collect();
    let mut pairs: Vec<_> = close.iter().filter(|pair| pair.0 >= SAME_EVENT).map(|&(_, a, b)| (a, b)).collect();
    pairs.extend(hints.iter().map(|&(a, b, _)| (a, b)));
    let hints: FxHashMap<_, _> = hints.iter().map(|&(a, b, more)| ((a.min(b), a.max(b)), more)).collect();
    let hinted =
        |a: usize, b: usize| affinity(&profiles[a], &profiles[b]) + hints.get(&(a.min(b), a.max(b))).unwrap_or(&0.0);
    let events = merge(&profiles, &pairs, &hinted, SAME_EVENT);

    let mut event_of = vec![0; profiles.len()];
    events.iter().enumerate().for_each(|(event, members)| members.iter().for_each(|&n| event_of[n] = event));
    // A report that is much closer to one in its own event is no close call.
    let mut at_home = vec![0f32; profiles.len()];
    for &(strength, a, b) in close.iter().filter(|&&(_, a, b)| event_of[a] == event_of[b]) {
        (at_home[a], at_home[b]) = (at_home[a].max(strength), at_home[b].max(strength));
    }
    close.retain(|&(_, a, b)| event_of[a] != event_of[b]);
    close.sort_by(|x, y| {
        y.0.total_cmp(&x.0)
            .then_with(|| [x.1, x.2].map(|n| profiles[n].id()).cmp(&[y.1, y.2].map(|n| profiles[n].id())))
    });
    let mut rivals = FxHashMap::default();
    for (strength, own, other) in close.iter().flat_map(|&(strength, a, b)| [(strength, a, b), (strength, b, a)]) {
        if at_home[own] - strength < 2.0 * (SAME_EVENT - CLOSE) {
            rivals.entry(profiles[own].id().to_owned()).or_insert_with(|| profiles[other].id().to_owned());
        }
    }
    (events, rivals)
}
