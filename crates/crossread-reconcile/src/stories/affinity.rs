//! How strongly two reports seem to be about one event, from the two alone.

use super::profile::Profile;
use crate::words::shared;

/// Reports, or groups of them on average, that reach this affinity are one event.
pub(crate) const SAME_EVENT: f32 = 1.0;

/// The likeness of words that makes one event, where nothing else speaks for or against it.
const ALIKE: f32 = 0.2;
/// Below this likeness no particulars could make up the difference, so they are not looked at.
const UNLIKE: f32 = 0.04;
/// Texts with this much [`overlap`](crate::copies::Sketch::overlap) are one event, whatever was read from them.
const SURE_COPY: f32 = 1.8;
const COPY_AFFINITY: f32 = 4.0;

/// Shared words give the topic; the people, the days and the place tell one event in it from the next.
pub(super) fn affinity(a: &Profile, b: &Profile) -> f32 {
    let words = cosine(a, b);
    if words < UNLIKE {
        return if a.sketch == b.sketch { COPY_AFFINITY } else { words };
    }
    if words > 1.25 * ALIKE && a.sketch.overlap(&b.sketch) >= SURE_COPY {
        return COPY_AFFINITY + words;
    }
    words / ALIKE * time(a, b) * people(a, b) * place(a, b)
}

fn cosine(a: &Profile, b: &Profile) -> f32 {
    let (mut i, mut j, mut sum) = (0, 0, 0u64);
    while let (Some(x), Some(y), Some(&v), Some(&w)) =
        (a.terms.get(i), b.terms.get(j), a.weights.get(i), b.weights.get(j))
    {
        sum += u64::from(x == y) * u64::from(v) * u64::from(w);
        i += usize::from(x <= y);
        j += usize::from(x >= y);
    }
    sum as f32 / 1e6
}

/// The fewest days between the two reports' dates, of publication or of the event.
pub(super) fn days_apart(a: &Profile, b: &Profile) -> Option<u32> {
    let days = |profile: &Profile| [profile.published, profile.happened].into_iter().flatten();
    days(a).flat_map(|x| days(b).map(move |y| x.abs_diff(y))).min()
}

/// From 1.25 on one day, by way of 0.9 after four days, to 0.5. The undated are taken to be some weeks apart.
fn time(a: &Profile, b: &Profile) -> f32 {
    let Some(days) = days_apart(a, b) else { return 0.65 };
    let nearness = 1.0 / (1.0 + (days as f32 / 4.0).powi(2));
    let other_day = a.happened.zip(b.happened).is_some_and(|(x, y)| x.abs_diff(y) > 1);
    (0.5 + 0.75 * nearness) * if other_day { 0.75 } else { 1.0 }
}

fn people(a: &Profile, b: &Profile) -> f32 {
    let victims = match shared(&a.victims, &b.people) + shared(&b.victims, &a.people) {
        0 if a.victims.is_empty() || b.victims.is_empty() => 1.0,
        0 => 0.8,
        _ => 1.5,
    };
    let other_ages = !a.ages.is_empty() && !b.ages.is_empty() && shared(&a.ages, &b.ages) == 0;
    victims * if other_ages { 0.8 } else { 1.0 }
}

fn place(a: &Profile, b: &Profile) -> f32 {
    // A degree is about 100 km.
    let apart = a.town.zip(b.town).is_some_and(|(a, b)| a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) > 100);
    if apart { 0.8 } else { 1.0 }
}

/// The words that two reports share, the weightiest first.
pub(super) fn shared_terms(a: &Profile, b: &Profile) -> Vec<u32> {
    let product = |(&term, &weight): (&u32, &u16)| {
        let other = b.weights.get(b.terms.binary_search(&term).ok()?)?;
        Some((std::cmp::Reverse(u32::from(weight) * u32::from(*other)), term))
    };
    let mut terms: Vec<_> = a.terms.iter().zip(&a.weights).filter_map(product).collect();
    terms.sort_unstable();
    terms.into_iter().map(|(_, term)| term).collect()
}
