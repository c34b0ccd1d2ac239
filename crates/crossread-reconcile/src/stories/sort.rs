//! Sorts a pile from a small card for each report, so that its readings need not be held meanwhile.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::home::{self, Country};
use crate::compare::{Chosen, reconcile};
use crate::likeness::affinity::{CLOSE, SAME_EVENT, affinity};
use crate::likeness::neighbours::pairs_from;
use crate::likeness::profile::{Profile, ids};
use crate::merge::merge;
use crate::moment::{Moment, order};
use crate::{Comparison, Reading};

/// A report that is this much closer to one in its own event is no close call: the width of the doubt around an
/// even chance.
const CLEAR_LEAD: f32 = 2.0 * (SAME_EVENT - CLOSE);

/// Makes two reports, by index, a candidate pair and adds to their affinity, of which [`SAME_EVENT`] joins them.
pub(crate) type Hint = (usize, usize, f32);

/// All that sorting needs of a reading.
#[derive(Debug)]
pub struct Card {
    profile: Profile,
    published: Option<Moment>,
    country: Option<Country>,
}

impl Card {
    /// The card of a reading.
    pub fn of(reading: &Reading) -> Self {
        Self {
            profile: Profile::of(reading),
            published: Moment::published(reading),
            country: home::country_of(reading),
        }
    }

    /// The report's id.
    pub fn id(&self) -> &str {
        self.profile.id()
    }
}

/// One event of a pile, before it is reconciled.
#[derive(Debug)]
pub struct Sorted {
    /// Its reports, as indexes into the cards.
    pub members: Vec<usize>,
    /// For each report that nearly joined another event, the report there that it is closest to.
    rivals: FxHashMap<String, String>,
    home: Option<Country>,
}

impl Sorted {
    /// Reconciles the readings of its members, says why each belongs to it, and names the close calls.
    pub fn story(&self, mut readings: Vec<Reading>) -> Comparison {
        if let Some(country) = &self.home {
            readings.iter_mut().for_each(|reading| home::bring(reading, country));
        }
        let mut story = reconcile(readings, &[], Chosen::AsStory);
        for link in &mut story.links {
            if let Some(rival) = self.rivals.get(&link.report) {
                link.why += &format!("; a close call, as it may be about the same event as {rival}");
                link.rival = Some(rival.clone());
            }
        }
        story
    }
}

/// The events, in the order of their first reports. Every card is in exactly one.
pub fn sort(cards: Vec<Card>) -> Vec<Sorted> {
    sort_with_hints(cards, &[])
}

pub(super) fn sort_with_hints(cards: Vec<Card>, hints: &[Hint]) -> Vec<Sorted> {
    let home = home::of(cards.iter().filter_map(|card| card.country.as_ref())).cloned();
    let published: Vec<_> = cards.iter().map(|card| card.published).collect();
    let profiles: Vec<_> = cards.into_iter().map(|card| card.profile).collect();
    let ids = ids(&profiles);
    let close = pairs_from(&profiles, &|a, b| affinity(a, b) >= CLOSE);
    let close: Vec<_> = close.into_par_iter().map(|(a, b)| (affinity(&profiles[a], &profiles[b]), a, b)).collect();
    let mut pairs: Vec<_> = close.iter().filter(|pair| pair.0 >= SAME_EVENT).map(|&(_, a, b)| (a, b)).collect();
    pairs.extend(hints.iter().map(|&(a, b, _)| (a, b)));
    let hints: FxHashMap<_, _> = hints.iter().map(|&(a, b, more)| ((a.min(b), a.max(b)), more)).collect();
    let hinted =
        |a: usize, b: usize| affinity(&profiles[a], &profiles[b]) + hints.get(&(a.min(b), a.max(b))).unwrap_or(&0.0);
    let mut events = merge(&ids, &pairs, &hinted, SAME_EVENT);
    events.sort_by_cached_key(|members| members.iter().map(|&n| order(published[n], ids[n])).min());

    let rivals = rivals(&ids, &events, close);
    let named = |&n: &usize| Some((ids[n].to_owned(), ids[rivals[n]?].to_owned()));
    events
        .into_iter()
        .map(|members| Sorted { rivals: members.iter().filter_map(named).collect(), members, home: home.clone() })
        .collect()
}

/// For each report, the closest one in an event that it nearly joined. `close` are pairs after their affinity.
fn rivals(ids: &[&str], events: &[Vec<usize>], mut close: Vec<(f32, usize, usize)>) -> Vec<Option<usize>> {
    let mut event_of = vec![0; ids.len()];
    events.iter().enumerate().for_each(|(event, members)| members.iter().for_each(|&n| event_of[n] = event));
    let mut at_home = vec![0f32; ids.len()];
    for &(strength, a, b) in close.iter().filter(|&&(_, a, b)| event_of[a] == event_of[b]) {
        (at_home[a], at_home[b]) = (at_home[a].max(strength), at_home[b].max(strength));
    }
    close.retain(|&(_, a, b)| event_of[a] != event_of[b]);
    close.sort_by(|x, y| y.0.total_cmp(&x.0).then_with(|| [ids[x.1], ids[x.2]].cmp(&[ids[y.1], ids[y.2]])));
    let mut rivals = vec![None; ids.len()];
    for (strength, own, other) in close.iter().flat_map(|&(strength, a, b)| [(strength, a, b), (strength, b, a)]) {
        if at_home[own] - strength < CLEAR_LEAD {
            rivals[own].get_or_insert(other);
        }
    }
    rivals
}
