//! The steps of `stories`, for programs that hold a pile elsewhere. Not a stable interface.
//!
//! 1. Take the [`Profile`] of each reading, and file it under each of its [`Profile::keys`].
//! 2. Under each key, order the profiles by [`Profile::rank`] and then by id, and try each against the
//!    next [`NEIGHBOURS`]. Keep the pairs that are [`related`]. [`pairs`] does both steps in memory.
//! 3. Give [`cluster`] the profiles and their pairs: all at once, or one connected set at a time.
//! 4. Give [`story`] the readings of each event.
//!
//! No step looks at the pile as a whole, so every way of dividing the work gives the same events.

use rayon::prelude::*;

use super::affinity::{SAME_EVENT, affinity};
pub use super::profile::Profile;
use crate::compare::{Chosen, reconcile};
use crate::{Comparison, Reading};

/// How many of the profiles that follow it under a key each profile is tried against.
pub const NEIGHBOURS: usize = 5;

/// Whether two reports are alike enough to be one event, if the rest of their stories agree.
pub fn related(a: &Profile, b: &Profile) -> bool {
    affinity(a, b) >= SAME_EVENT
}

/// The related pairs among neighbours under every key, as indexes into `profiles`.
pub fn pairs(profiles: &[Profile]) -> Vec<(usize, usize)> {
    pairs_from(profiles, &related)
}

pub(super) fn pairs_from(
    profiles: &[Profile],
    wanted: &(dyn Fn(&Profile, &Profile) -> bool + Sync),
) -> Vec<(usize, usize)> {
    let mut order: Vec<_> =
        profiles.par_iter().enumerate().map(|(n, profile)| (profile.rank(), profile.id(), n)).collect();
    order.par_sort_unstable();
    let keys = |(place, &(.., n)): (usize, &(i64, &str, usize))| {
        profiles[n].keys().into_iter().map(move |key| (key, place as u32))
    };
    let mut postings: Vec<_> = order.par_iter().enumerate().flat_map_iter(keys).collect();
    postings.par_sort_unstable();

    // Each profile's postings, so that its candidates can be gathered and tried while it is in the cache.
    let mut own = vec![Vec::new(); profiles.len()];
    for (at, pair) in postings.windows(2).enumerate().filter(|(_, pair)| pair[0].0 == pair[1].0) {
        own[pair[0].1 as usize].push(at);
    }
    let related = own.par_iter().enumerate().flat_map_iter(|(place, own)| {
        let following = |&at: &usize| {
            let key = postings[at].0;
            postings[at + 1..].iter().take(NEIGHBOURS).take_while(move |next| next.0 == key).map(|next| next.1)
        };
        let mut candidates: Vec<_> = own.iter().flat_map(following).collect();
        candidates.sort_unstable();
        candidates.dedup();
        let (order, a) = (&order, order[place].2);
        let pairs = candidates.into_iter().map(move |other| (a, order[other as usize].2));
        pairs.filter(move |&(a, b)| wanted(&profiles[a], &profiles[b]))
    });
    related.collect()
}

/// The events among some profiles, each as indexes into `profiles`. The order of both lists makes no difference.
pub fn cluster(profiles: &[Profile], pairs: &[(usize, usize)]) -> Vec<Vec<usize>> {
    super::merge::merge(profiles, pairs, &|a, b| affinity(&profiles[a], &profiles[b]), SAME_EVENT)
}

/// Reconciles the readings of one event, and says why each belongs to it. `copies` are declared pairs of ids.
pub fn story(readings: Vec<Reading>, copies: &[(String, String)]) -> Comparison {
    reconcile(readings, copies, Chosen::AsStory)
}
