//! Whether a text that has turned up at a report's address is that report, revised.
//!
//! It goes by the headline and the opening, since two stories on one page share their footer.

use super::affinity::{SAME_EVENT, affinity};
use super::profile::Profile;
use crate::terms::{Frequency, Stem, content, shared};
use crate::{Reading, Span};

/// The shares of the opening's words that the two must have in common: with no other sign, where their feed gives them
/// one guid, and where they would be sorted into one event anyway.
const ALONE: f32 = 0.7;
const VOUCHED: f32 = 0.4;
const RELATED: f32 = 0.25;
/// An opening runs to the end of the sentence in which it has so many words.
const OPENING_WORDS: usize = 8;
/// A page may put an event on either side of midnight.
const DAYS_APART: u32 = 2;

/// Whether two texts tell of the same event. In doubt they do not.
pub fn tell_the_same(old: &Reading, new: &Reading, has_same_guid: bool) -> bool {
    let (a, b) = (Profile::of(old), Profile::of(new));
    let other_day = a.happened.zip(b.happened).is_some_and(|(a, b)| a.abs_diff(b) > DAYS_APART);
    let other_kind = a.kind.zip(b.kind).is_some_and(|(a, b)| !a.fits(b) && !b.fits(a));
    let lacks_place = |own: &Reading, other: &Reading| {
        own.event.place.as_ref().is_some_and(|place| !other.report.text.contains(own.words(place.span)))
    };
    let least = match () {
        () if affinity(&a, &b) >= SAME_EVENT => RELATED,
        () if has_same_guid => VOUCHED,
        () => ALONE,
    };
    let other_place = lacks_place(old, new) && lacks_place(new, old);
    !(other_day || other_kind || other_place) && overlap(old, new) >= least
}

/// Whether two texts open in nearly the same words.
pub fn open_alike(old: &Reading, new: &Reading) -> bool {
    overlap(old, new) >= ALONE
}

fn overlap(a: &Reading, b: &Reading) -> f32 {
    let share = |keeps_stock| {
        let (a, b) = (opening(a, keeps_stock), opening(b, keeps_stock));
        Some(a.len().min(b.len())).filter(|&fewer| fewer > 0).map(|fewer| shared(&a, &b) as f32 / fewer as f32)
    };
    share(false).or_else(|| share(true)).unwrap_or(0.0)
}

fn opening(reading: &Reading, keeps_stock: bool) -> Vec<Stem> {
    let words = &reading.terms.text;
    let enough = words.all().get(OPENING_WORDS - 1).or(words.all().last());
    let end = enough.map_or(0, |word| reading.sentence_of(word.span()).end);
    let all = reading.terms.title.all().iter().chain(words.within(Span::new(0, end)));
    content(all.filter(|word| keeps_stock || word.frequency != Frequency::Stock))
}
