//! How strongly two reports seem to be about one event, from the two alone.

use std::sync::LazyLock;

use crossread_model::weights::Weights;

use super::profile::Profile;
use super::signs::{FAR, NAMES, NAMES_IN_WAR, days_apart, degrees, is_war, towns_apart};

/// The column of the weights.
pub const COLUMN: &str = "one event";

/// Reports, or groups of them on average, that reach this affinity are one event. It stands for an even chance.
pub(crate) const SAME_EVENT: f32 = 1.0;
/// From here up, a pair that was kept apart is a close call: a chance of about one in three.
pub(crate) const CLOSE: f32 = 0.8;
/// The log-odds that one unit of affinity stands for.
const ODDS_IN_UNIT: f32 = 3.5;

/// Below this likeness of words no particulars could make up the difference, so they are not looked at.
const UNLIKE: f32 = 0.06;
/// The likeness of words that reports on one topic reach.
const ALIKE: f32 = 0.2;
/// Words alike beyond a topic's. Two pages of one site can share their clutter and little else.
const VERY_ALIKE: f32 = 1.25 * ALIKE;
/// Texts with this much [`overlap`](crate::copies::Sketch::overlap) are one event, whatever was read from them.
/// It is well above the 1 that makes a copy, since it overrules every other sign.
const SURE_COPY: f32 = 1.8;
/// Above the first round of merging, so that copies come together before anything else. No weighed pair exceeds it.
const COPY_AFFINITY: f32 = 4.0;

/// The weight of each sign, in peace and in war.
pub(crate) struct Affinity([[f32; NAMES.len()]; 2]);

impl Affinity {
    pub fn new(weights: &Weights) -> Self {
        let weight = |names: &[&str], at: usize| weights.get(COLUMN, names[at]);
        Self([
            std::array::from_fn(|at| weight(NAMES, at)),
            std::array::from_fn(|at| weight(NAMES, at) + weight(NAMES_IN_WAR, at)),
        ])
    }

    pub fn of(&self, a: &Profile, b: &Profile) -> f32 {
        let words = cosine(a, b);
        settled(a, b, words).unwrap_or_else(|| {
            let weights = &self.0[usize::from(is_war(a, b))];
            let odds: f32 = degrees(a, b, words).iter().zip(weights).map(|(degree, weight)| degree * weight).sum();
            (SAME_EVENT + odds / ODDS_IN_UNIT).clamp(0.0, COPY_AFFINITY)
        })
    }
}

/// How strongly two reports seem to be about one event, by the built-in weights.
pub fn affinity(a: &Profile, b: &Profile) -> f32 {
    static BUILT_IN: LazyLock<Affinity> =
        LazyLock::new(|| Affinity::new(&Weights::parse(include_str!("../../data/stories.tsv"))));
    BUILT_IN.of(a, b)
}

/// The affinity of a pair that needs no weighing.
fn settled(a: &Profile, b: &Profile, words: f32) -> Option<f32> {
    if a.origin() == b.origin() && a.id != b.id {
        // The incidents of one round-up are different events.
        Some(0.0)
    } else if are_plainly_apart(a, b) && a.sketch.overlap(&b.sketch) < SURE_COPY {
        Some(0.0)
    } else if words < UNLIKE {
        Some(if a.sketch == b.sketch { COPY_AFFINITY } else { 0.0 })
    } else {
        (words > VERY_ALIKE && a.sketch.overlap(&b.sketch) >= SURE_COPY).then_some(COPY_AFFINITY + words)
    }
}

/// Another kind of event with another toll, in a town far away: a round-up shares words with all of them.
fn are_plainly_apart(a: &Profile, b: &Profile) -> bool {
    let other_kind = a.kind.zip(b.kind).is_some_and(|(x, y)| x != y && x.is_violence() && y.is_violence());
    let far = towns_apart(a, b) > Some(FAR);
    other_kind && far && a.killed.zip(b.killed).is_some_and(|(x, y)| x != y)
}

pub(crate) fn is_open(a: &Profile, b: &Profile) -> bool {
    settled(a, b, cosine(a, b)).is_none()
}

/// How far two reports share a topic, where 1 is usual for one event. Reports that a user chose need only that.
pub(crate) fn likeness(a: &Profile, b: &Profile) -> f32 {
    // Coverage of one event fades within days: nearness halves at four, and an undated pair counts as eight apart.
    let nearness = days_apart(a, b).map_or(0.2, |days| 1.0 / (1.0 + (days as f32 / 4.0).powi(2)));
    // Time scales the words from a half to five quarters, so that it never decides alone.
    (cosine(a, b) / ALIKE * (0.5 + 0.75 * nearness)).max(affinity(a, b) - SAME_EVENT / 2.0)
}

pub(crate) fn cosine(a: &Profile, b: &Profile) -> f32 {
    let (mut i, mut j, mut sum) = (0, 0, 0u64);
    while let (Some(x), Some(y), Some(&v), Some(&w)) =
        (a.terms.get(i), b.terms.get(j), a.weights.get(i), b.weights.get(j))
    {
        sum += u64::from(x == y) * u64::from(v) * u64::from(w);
        i += usize::from(x <= y);
        j += usize::from(x >= y);
    }
    // Each vector has a length of 1000.
    sum as f32 / 1e6
}

/// The words that two reports share, the weightiest first.
pub(crate) fn shared_terms(a: &Profile, b: &Profile) -> Vec<u32> {
    let product = |(&term, &weight): (&u32, &u16)| {
        let other = b.weights.get(b.terms.binary_search(&term).ok()?)?;
        Some((std::cmp::Reverse(u32::from(weight) * u32::from(*other)), term))
    };
    let mut terms: Vec<_> = a.terms.iter().zip(&a.weights).filter_map(product).collect();
    terms.sort_unstable();
    terms.into_iter().map(|(_, term)| term).collect()
}
