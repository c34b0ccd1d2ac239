//! Grows groups of reports, copies or events, from related pairs, the closest first.
//!
//! Two groups merge only if they are alike on average, so that one roundup of a violent weekend cannot
//! chain its shootings together. The average is taken over a fixed sample, which bounds the work per pair.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::sets::Sets;
use crate::terms::{hash, mix};

/// Reports that stand for a group. An average then costs at most 64 pairs, and no one report sways it.
const SAMPLE: usize = 8;
/// Each round merges what reaches this multiple of the least affinity. The surest go first, and the steps shrink
/// towards the least, where the order of merging matters most.
const ROUNDS: [f32; 9] = [3.9, 2.8, 2.2, 1.8, 1.55, 1.35, 1.2, 1.1, 1.0];

type Affinity<'a> = &'a (dyn Fn(usize, usize) -> f32 + Sync);
type Sample = SmallVec<[u32; SAMPLE]>;

/// The groups, as indexes into `ids`, each sorted.
pub(crate) fn merge(ids: &[&str], pairs: &[(usize, usize)], affinity: Affinity<'_>, least: f32) -> Vec<Vec<usize>> {
    let pairs = || pairs.iter().copied().filter(|&(a, b)| a.max(b) < ids.len());
    let mut sets = Sets::new(ids.len());
    for (a, b) in pairs() {
        sets.join(a, b);
    }
    let mut connected: Vec<_> = sets.into_groups().into_iter().map(|members| (members, Vec::new())).collect();
    // An order that looks random, yet depends on the reports alone: it breaks ties and picks the samples.
    let mut places = vec![(0, 0); ids.len()];
    for (set, (members, _)) in connected.iter_mut().enumerate() {
        members.sort_by_cached_key(|&n| (mix(0, hash(ids[n]).into()), ids[n]));
        members.iter().enumerate().for_each(|(place, &n)| places[n] = (set, place));
    }
    for ((set, a), (_, b)) in pairs().map(|(a, b)| (places[a], places[b])) {
        connected[set].1.push((a.min(b), a.max(b)));
    }
    let split = |(members, pairs): (Vec<usize>, Vec<_>)| {
        let groups = merge_connected(members.len(), pairs, &|a, b| affinity(members[a], members[b]) / least);
        groups.into_iter().map(move |group| {
            let mut group: Vec<_> = group.into_iter().map(|place| members[place]).collect();
            group.sort_unstable();
            group
        })
    };
    let mut groups: Vec<_> = connected.into_par_iter().flat_map_iter(split).collect();
    groups.sort_unstable_by_key(|group| group[0]);
    groups
}

fn merge_connected(len: usize, mut pairs: Vec<(usize, usize)>, affinity: Affinity<'_>) -> Vec<Vec<usize>> {
    pairs.sort_unstable();
    pairs.dedup();
    let mut pairs: Vec<_> = pairs.into_par_iter().with_min_len(512).map(|(a, b)| (affinity(a, b), a, b)).collect();
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut sets = Sets::new(len);
    let mut samples: Vec<Sample> = (0..len as u32).map(|n| smallvec![n]).collect();
    // A sample's stamp changes with it, so that an average is worked out once for as long as it holds.
    let mut stamps: Vec<_> = (0..len).collect();
    let mut next_stamp = len;
    let mut averages = FxHashMap::default();
    for level in ROUNDS {
        for &(_, a, b) in pairs.iter().take_while(|pair| pair.0 >= level) {
            let (a, b) = (sets.find(a), sets.find(b));
            let (a, b) = (a.min(b), a.max(b));
            if a == b
                || *averages
                    .entry((stamps[a], stamps[b]))
                    .or_insert_with(|| average(&samples[a], &samples[b], affinity))
                    < level
            {
                continue;
            }
            sets.join(a, b);
            let mut sample = std::mem::take(&mut samples[b]);
            sample.extend_from_slice(&samples[a]);
            sample.sort_unstable();
            sample.truncate(SAMPLE);
            if sample != samples[a] {
                (samples[a], stamps[a]) = (sample, next_stamp);
                next_stamp += 1;
            }
        }
    }
    sets.into_groups()
}

fn average(a: &Sample, b: &Sample, affinity: Affinity<'_>) -> f32 {
    let sum: f32 = a.iter().flat_map(|&x| b.iter().map(move |&y| affinity(x as usize, y as usize))).sum();
    sum / (a.len() * b.len()) as f32
}
