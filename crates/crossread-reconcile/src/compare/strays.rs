//! Finds the reports that are about another event than the rest, before they can give a toll, a victim or an accusation.

use std::cmp::Reverse;

use super::doc::{Doc, distinct, listed};
use crate::NameKind;
use crate::likeness::affinity::{SAME_EVENT, likeness};
use crate::likeness::neighbours::pairs_from;
use crate::likeness::profile::{Profile, ids};
use crate::likeness::signs::days_apart;
use crate::merge::merge;

/// The user says that the reports are one event, so it takes much less than usual to believe it.
const BENEFIT_OF_DOUBT: f32 = 0.3;
/// Up to this many reports, every pair is tried: that costs no more than an index.
const FEW: usize = 24;
/// A text with fewer telling words says too little to be judged by them. One that names no place needs more.
const LEAST_TERMS: usize = 12;
/// Coverage of an event abroad can begin some days late.
const DAYS_APART: u32 = 10;

/// The reports by event, the one that most texts tell of first.
#[derive(Default)]
pub(super) struct Events(Vec<Vec<usize>>);

impl Events {
    pub fn among(docs: &[Doc<'_>], profiles: &[Profile]) -> Self {
        let least = SAME_EVENT * BENEFIT_OF_DOUBT;
        let are_apart =
            |a: usize, b: usize| is_elsewhere(&docs[a], &docs[b]) && is_another_time(&profiles[a], &profiles[b]);
        let alike = |a: usize, b: usize| match likeness(&profiles[a], &profiles[b]) {
            alike if alike < SAME_EVENT && are_apart(a, b) => 0.0,
            alike => alike,
        };
        let pairs = match profiles.len() {
            len @ ..=FEW => (0..len).flat_map(|b| (0..b).map(move |a| (a, b))).collect(),
            _ => pairs_from(profiles, &|a, b| likeness(a, b) >= least),
        };
        let mut groups = merge(&ids(profiles), &pairs, &alike, least);
        let is_placed = |n: usize| docs[n].reading.names.iter().any(|name| name.kind == NameKind::Place);
        let says_enough = |&n: &usize| {
            profiles[n].terms.len() >= if is_placed(n) { LEAST_TERMS } else { 3 * LEAST_TERMS }
                || (0..profiles.len().min(FEW)).any(|other| are_apart(n, other))
        };
        groups.retain(|group| group.iter().any(says_enough));
        groups.sort_by_cached_key(|group| Reverse(texts(group, profiles)));
        Self(groups)
    }

    /// Unlike words alone set nothing aside: a victim's story shares few with the first news.
    /// Nor is anything set aside where no event has more texts than the next.
    pub fn strays(&self, docs: &[Doc<'_>], profiles: &[Profile]) -> Vec<usize> {
        let [main, others @ ..] = &self.0[..] else { return Vec::new() };
        let is_stray = |group: &&Vec<usize>| {
            let pairs = || group.iter().take(FEW).flat_map(|&a| main.iter().take(FEW).map(move |&b| (a, b)));
            let is_abroad = pairs().any(|(a, b)| is_elsewhere(&docs[a], &docs[b]))
                && pairs().all(|(a, b)| country(&docs[a]).is_none_or(|own| Some(own) != country(&docs[b])));
            let is_unlike = pairs().all(|(a, b)| likeness(&profiles[a], &profiles[b]) < SAME_EVENT * BENEFIT_OF_DOUBT);
            let is_later = pairs().all(|(a, b)| is_another_time(&profiles[a], &profiles[b]));
            texts(group, profiles) < texts(main, profiles) && (is_abroad || (is_unlike && is_later))
        };
        let mut strays: Vec<_> = others.iter().filter(is_stray).flatten().copied().collect();
        strays.sort_unstable();
        strays
    }

    /// What was set aside, and whether the rest still seem to be several events.
    pub fn warnings(&self, docs: &[Doc<'_>], strays: &[usize]) -> Vec<String> {
        let name = |&n: &usize| docs[n].reading.lettered.as_deref().unwrap_or(docs[n].id());
        let named = |reports: &mut dyn Iterator<Item = &usize>| listed(reports.map(name), 3);
        let kept: Vec<_> = self.0.iter().filter(|group| strays.binary_search(&group[0]).is_err()).collect();
        let aside = (!strays.is_empty()).then(|| {
            format!(
                "set aside, as about another event: {}; `stories` sorts a pile into events",
                named(&mut strays.iter())
            )
        });
        let several = (kept.len() > 1).then(|| {
            format!(
                "the reports seem to be about {} different events: {} apart from {}. Their figures may not be comparable; `stories` sorts a pile into events",
                kept.len(),
                named(&mut kept[1..].iter().copied().flatten()),
                named(&mut kept[0].iter()),
            )
        });
        aside.into_iter().chain(several).collect()
    }
}

/// A reprint adds none.
fn texts(group: &[usize], profiles: &[Profile]) -> usize {
    distinct(group.iter().map(|&n| profiles[n].sketch.whole))
}

fn country<'a>(doc: &Doc<'a>) -> Option<&'a str> {
    Some(&doc.reading.event.location.as_ref()?.country_code)
}

fn is_elsewhere(a: &Doc<'_>, b: &Doc<'_>) -> bool {
    country(a).zip(country(b)).is_some_and(|(a, b)| a != b)
}

/// True too where nothing dates them.
fn is_another_time(a: &Profile, b: &Profile) -> bool {
    days_apart(a, b).is_none_or(|days| days > DAYS_APART)
}
