//! What the trainer needs to fit and to try the weights of `stories`.

use crossread_model::weights::{Signs, Weights};

pub use crate::likeness::affinity::COLUMN;
use crate::likeness::affinity::{Affinity, SAME_EVENT, cosine, is_open};
use crate::likeness::neighbours::pairs_from;
use crate::likeness::profile::{Profile, ids};
use crate::likeness::signs::{NAMES, NAMES_IN_WAR, degrees, is_war};
use crate::merge::merge;

/// Every pair that `stories` would weigh, with its signs.
pub fn candidates(profiles: &[Profile]) -> Vec<(usize, usize, Signs)> {
    let pairs = pairs_from(profiles, &|a, b| is_open(a, b));
    let signs = |a: &Profile, b: &Profile| {
        let degrees = degrees(a, b, cosine(a, b));
        let in_war = NAMES_IN_WAR.iter().zip(degrees).filter(|_| is_war(a, b));
        Signs(
            NAMES
                .iter()
                .zip(degrees)
                .chain(in_war)
                .filter(|&(_, degree)| degree != 0.0)
                .map(|(&name, degree)| (name, degree))
                .collect(),
        )
    };
    pairs.into_iter().map(|(a, b)| (a, b, signs(&profiles[a], &profiles[b]))).collect()
}

/// The events of a pile, by other weights than the built-in ones.
pub fn events_by(profiles: &[Profile], weights: &Weights) -> Vec<Vec<usize>> {
    let affinity = Affinity::new(weights);
    let pairs = pairs_from(profiles, &|a, b| affinity.of(a, b) >= SAME_EVENT);
    merge(&ids(profiles), &pairs, &|a, b| affinity.of(&profiles[a], &profiles[b]), SAME_EVENT)
}
