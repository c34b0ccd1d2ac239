//! Pools the reports' candidates for one entry of the toll. Nothing is added up across reports.

use std::collections::BTreeMap;

use super::amount::Amount;
use super::choice::Entry;
use super::claim::Claim;
use super::doc::{Doc, distinct};
use super::grade::Grade;
use crate::moment::before;
use crate::{Bound, Candidate, Casualty, Covers, Figure, Order, Origin, Reading};

/// A report offers at most this many candidates for one entry, the likeliest first.
const MOST: usize = 48;
/// The chance of being whole that a count has in a stored result from before labels.
const UNLABELLED: f32 = 0.9;
/// Up to this many casualties, reports follow each person, so a death can be matched with a wounding.
/// Bodies that are found come off the missing, however many there are.
const FOLLOWED_ONE_BY_ONE: u64 = 12;

pub(super) fn claims<'a>(Entry { docs, casualty, dead, .. }: Entry<'a>) -> Vec<Claim<'a>> {
    let mut claims = Vec::new();
    for doc in docs {
        let mut own: Vec<_> = doc.reading.candidates.iter().filter(|it| it.count.casualty == casualty).collect();
        own.sort_by_key(|it| std::cmp::Reverse((it.by, it.tallied, it.whole)));
        own.truncate(MOST);
        claims.extend(own.iter().map(|candidate| claim(doc, candidate, &own)));
        claims.extend(vague(doc, casualty).take(MOST));
    }
    for living in [Casualty::Wounded, Casualty::Missing] {
        if casualty == living || casualty == Casualty::Killed {
            withdraw_after_deaths(docs, living, &mut claims);
        }
    }
    if casualty == Casualty::AttackersKilled && claims.iter().any(|claim| is_death_toll(claim, dead)) {
        claims.retain(|claim| claim.by() == Origin::Reviewer);
    }
    claims
}

/// Whether fighters are the very dead that are filed, as in "a strike killed 60 militants". They must not count twice.
fn is_death_toll(claim: &Claim<'_>, dead: Option<u64>) -> bool {
    let is_whole = |figure: &&Figure| figure.covers == Covers::Whole && !figure.setting.described;
    dead.is_some_and(|dead| {
        let mut wholes = claim.figures.iter().copied().filter(is_whole);
        wholes.any(|figure| figure.value == Some(dead as f64) || claim.amount.value == dead as f64)
    })
}

/// The entry of the toll that a figure falls under.
pub(crate) fn entry_of(reading: &Reading, figure: &Figure) -> Option<Casualty> {
    let fate = figure.fate()?;
    Some(if reading.counts_apart(figure) { Casualty::AttackersKilled } else { fate.entry() })
}

/// `own` are all of its report's candidates for the entry.
fn claim<'a>(doc: &'a Doc<'a>, candidate: &'a Candidate, own: &[&Candidate]) -> Claim<'a> {
    let (count, whole) = (&candidate.count, candidate.whole.get());
    let claim = Claim::of_candidate(doc, candidate);
    let sentences = distinct(claim.figures.iter().map(|figure| doc.reading.sentence_of(figure.span)));
    // "A teacher was killed" does not say that nobody else was.
    let is_counted = claim.figures.iter().any(|figure| !figure.setting.described || figure.value == Some(0.0));
    let is_list = (claim.derived || count.casualty == Casualty::AttackersKilled) && sentences == 1;
    let by_list = if is_list { Grade::Likely } else { Grade::Doubtful };
    let by_label = if claim.derived { Grade::Doubtful } else { Grade::of(whole) };
    // "Down from 19" makes the figure that replaces it a correction.
    let lowers =
        claim.order == Order::Newer && own.iter().any(|old| old.count.replaced && old.count.value > count.value);
    Claim {
        grade: if is_counted { by_label.max(by_list) } else { Grade::Doubtful },
        outranked: own.iter().any(|other| other.by > candidate.by && !other.count.replaced),
        order: if lowers { Order::Corrected } else { claim.order },
        chance: if claim.derived && candidate.by == Origin::BuiltIn { 0.5 } else { whole },
        ..claim
    }
}

/// "Dozens were killed" backs a count, and may be set against one.
fn vague<'a>(doc: &'a Doc<'a>, casualty: Casualty) -> impl Iterator<Item = Claim<'a>> {
    let reading = doc.reading;
    let whole = reading.figures.iter().filter(|it| it.value.is_none() && it.covers == Covers::Whole);
    whole.filter(move |it| entry_of(reading, it) == Some(casualty)).filter_map(move |figure| {
        let chance = reading.label(figure).map_or(UNLABELLED, |label| label.whole.get());
        Some(Claim { chance, grade: Grade::of(chance), ..Claim::new(doc, figure, Amount::of(figure)?) })
    })
}

/// Withdraws a report's counts when a later one tells of as many people, more of them dead.
fn withdraw_after_deaths(docs: &[Doc<'_>], living: Casualty, claims: &mut [Claim<'_>]) {
    // The last report to give each pair of tolls.
    let mut tolls = BTreeMap::new();
    for doc in docs {
        let (dead, left) = (doc.reading.toll.killed.unwrap_or(0), doc.reading.toll.get(living));
        let is_followed = living == Casualty::Missing || dead.max(left.unwrap_or(0)) <= FOLLOWED_ONE_BY_ONE;
        if dead > 0 && is_followed && tolls.len() < MOST {
            tolls.insert((dead, left), doc.published);
        }
    }
    for claim in claims.iter_mut().filter(|claim| claim.amount.bound == Bound::Exact) {
        let toll = &claim.doc.reading.toll;
        let (killed, Some(alive)) = (toll.killed.unwrap_or(0), toll.get(living)) else { continue };
        claim.withdrawn |= tolls.iter().any(|(&(dead, left), &published)| {
            let same_people = dead > killed && dead + left.unwrap_or(0) == killed.saturating_add(alive);
            // A report that is silent on the wounded may just have left them out, unless there was only one.
            let accounted = left.is_some() || alive == 1 || living == Casualty::Missing;
            // On one day or with no dates, two sources may as well differ on how many died.
            let later =
                before(claim.doc.published, published) || (killed == 0 && !before(published, claim.doc.published));
            same_people && accounted && later
        });
    }
}
