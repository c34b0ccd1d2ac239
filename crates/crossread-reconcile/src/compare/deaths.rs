//! Follows a few people from one entry of the toll to another, as the wounded die and the missing are found.

use std::collections::{BTreeMap, BTreeSet};

use super::claim::Claim;
use super::doc::Doc;
use crate::moment::before;
use crate::words::Cues;
use crate::{Bound, Casualty, Figure};

/// Up to this many casualties, reports follow each person, so a death can be matched with a wounding.
const FOLLOWED_ONE_BY_ONE: u64 = 12;

pub(super) fn follow(docs: &[Doc<'_>], casualty: Casualty, claims: &mut Vec<Claim<'_>>) {
    if casualty == Casualty::Wounded {
        claims.retain(is_not_the_dead_called_shot(docs));
    }
    for living in [Casualty::Wounded, Casualty::Missing] {
        if casualty == living || casualty == Casualty::Killed {
            withdraw_after_deaths(docs, living, claims);
        }
    }
}

/// A later report that only says that the victims "were shot" does not count the dead again among the wounded.
fn is_not_the_dead_called_shot(docs: &[Doc<'_>]) -> impl Fn(&Claim<'_>) -> bool + use<> {
    let death = docs.iter().find(|doc| doc.reading.toll.killed > Some(0)).map(|doc| doc.published);
    let sum = |doc: &Doc<'_>| {
        Some(doc.reading.toll.killed.filter(|&dead| dead > 0)?.saturating_add(doc.reading.toll.wounded?))
    };
    let harmed: BTreeSet<_> = docs.iter().filter_map(sum).collect();
    move |claim| {
        let (doc, value) = (claim.doc, claim.amount.value as u64);
        let alive =
            |figure: &&Figure| figure.cue.is_none_or(|cue| Cues::among(doc.words.within(cue)).contains(Cues::LIVES));
        let silent_on_death = doc.reading.toll.killed.is_none() && !claim.figures.iter().any(alive);
        // "Seven were shot" is the same people as one dead and six wounded.
        let same_people = (value == 1 && !claim.firm) || harmed.contains(&value);
        !(silent_on_death && same_people) || death.is_none_or(|death| before(doc.published, death))
    }
}

/// Withdraws a report's counts when a later one tells of the same people, more of them dead.
fn withdraw_after_deaths(docs: &[Doc<'_>], living: Casualty, claims: &mut [Claim<'_>]) {
    // The last report to give each small pair of tolls.
    let mut tolls = BTreeMap::new();
    for doc in docs {
        let (dead, left) = (doc.reading.toll.killed.unwrap_or(0), doc.reading.toll.get(living));
        if (1..=FOLLOWED_ONE_BY_ONE).contains(&dead) && left.unwrap_or(0) <= FOLLOWED_ONE_BY_ONE {
            tolls.insert((dead, left), doc.published);
        }
    }
    for claim in claims.iter_mut().filter(|claim| claim.amount.bound == Bound::Exact) {
        let toll = &claim.doc.reading.toll;
        let (killed, Some(alive)) = (toll.killed.unwrap_or(0), toll.get(living)) else { continue };
        claim.withdrawn |= tolls.iter().any(|(&(dead, left), &published)| {
            let same_people = dead > killed && dead + left.unwrap_or(0) == killed.saturating_add(alive);
            // A report that is silent on the living may just have left them out, unless there was only one.
            let accounted = left.is_some() || alive == 1;
            // On one day or with no dates, two sources may as well differ on how many died.
            let later =
                before(claim.doc.published, published) || (killed == 0 && !before(published, claim.doc.published));
            same_people && accounted && later
        });
    }
}
