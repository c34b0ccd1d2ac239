//! Finds the pairs of a pile that are worth weighing, in time that grows with the pile and not with its square.

use rayon::prelude::*;

use super::profile::Profile;

/// How many of the profiles that follow it under a key each profile is tried against. An event needs only a chain
/// of pairs, and its reports lie close in time under many keys, so a few suffice.
pub const NEIGHBOURS: usize = 5;

/// The wanted pairs among neighbours under every key, as indexes into `profiles`.
pub(crate) fn pairs_from(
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
