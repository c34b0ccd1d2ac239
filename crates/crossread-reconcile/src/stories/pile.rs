//! The steps of `stories`, for programs that hold a pile elsewhere. Not a stable interface.
//!
//! 1. Take the [`Profile`] of each reading, and file it under each of its [`Profile::keys`].
//! 2. Under each key, order the profiles by [`Profile::rank`] and then by id, and try each against the
//!    next [`NEIGHBOURS`]. Keep the pairs that are [`related`]. [`pairs`] does both steps in memory.
//! 3. Give [`cluster`] the profiles and their pairs: all at once, or one connected set at a time.
//! 4. Give [`story`] the readings of each event.
//!
//! No step looks at the pile as a whole, so every way of dividing the work gives the same events.
//! Where every report's [`Card`] fits in memory, [`sort`] does the first three steps, names the close calls,
//! and lets the country of the whole pile settle the places that are guesses.

pub use super::sort::{Card, Sorted, sort};
use crate::compare::{Chosen, reconcile};
use crate::likeness::affinity::SAME_EVENT;
pub use crate::likeness::affinity::affinity;
pub use crate::likeness::neighbours::NEIGHBOURS;
use crate::likeness::neighbours::pairs_from;
pub use crate::likeness::profile::Profile;
use crate::likeness::profile::ids;
pub use crate::likeness::revision::{open_alike, tell_the_same};
use crate::merge::merge;
use crate::{Comparison, Reading};

/// Whether two reports are alike enough to be one event, if the rest of their stories agree.
pub fn related(a: &Profile, b: &Profile) -> bool {
    affinity(a, b) >= SAME_EVENT
}

/// The related pairs among neighbours under every key, as indexes into `profiles`.
pub fn pairs(profiles: &[Profile]) -> Vec<(usize, usize)> {
    pairs_from(profiles, &related)
}

/// The events among some profiles, each as indexes into `profiles`. The order of both lists makes no difference.
pub fn cluster(profiles: &[Profile], pairs: &[(usize, usize)]) -> Vec<Vec<usize>> {
    merge(&ids(profiles), pairs, &|a, b| affinity(&profiles[a], &profiles[b]), SAME_EVENT)
}

/// Reconciles the readings of one event, and says why each belongs to it. `copies` are declared pairs of ids.
pub fn story(readings: Vec<Reading>, copies: &[(String, String)]) -> Comparison {
    reconcile(readings, copies, Chosen::AsStory)
}
