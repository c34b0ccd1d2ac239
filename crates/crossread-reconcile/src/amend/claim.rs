//! A reading's casualty figures, put as the claims that a reviewer judges.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Bound, Casualty, Certainty, Count, Figure, Group, Reading, Scope};

/// What some words say about casualties, in the terms in which a reviewer judges it.
///
/// Casebooks store its serialised form.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Claim {
    /// The entry of the toll.
    pub casualty: Casualty,
    /// The number of people; `None` for a vague word.
    pub value: Option<u64>,
    /// How the words qualify it.
    pub bound: Bound,
    /// The upper end, for a range.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub up_to: Option<u64>,
    /// The group that the people belong to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Group>,
    /// How it enters the report's toll.
    pub role: Role,
}

/// How a figure enters its report's toll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// It is a whole count.
    Total,
    /// It is added to the report's other groups.
    Addend,
    /// Its people are already in another figure.
    Subset,
    /// A later figure replaces it.
    Replaced,
    /// It is feared, foreseen or denied.
    Unconfirmed,
    /// It is about another event.
    Background,
}

/// What each figure of a reading claims; `None` for those that count no casualties.
pub fn claims(reading: &Reading) -> Vec<Option<Claim>> {
    let mut counts = vec![None; reading.figures.len()];
    for count in &reading.counts {
        for &index in &count.figures {
            if let Some(slot) = counts.get_mut(index) {
                slot.get_or_insert(count);
            }
        }
    }
    let mut claims: Vec<_> =
        reading.figures.iter().zip(counts).map(|(figure, count)| claim_of(figure, count)).collect();
    for (repeat, count) in repeats(reading) {
        if let Some(claim) = &mut claims[repeat] {
            claim.role = if count.replaced { Role::Replaced } else { Role::Total };
        }
    }
    claims
}

/// The figures that say a count again, as a headline does, each with that count. They are in no count themselves.
pub(super) fn repeats(reading: &Reading) -> Vec<(usize, &Count)> {
    let counted: BTreeSet<_> = reading.counts.iter().flat_map(|count| &count.figures).collect();
    let by_value: BTreeMap<_, _> = reading.counts.iter().rev().map(|it| ((it.casualty, it.value), it)).collect();
    let free =
        reading.figures.iter().enumerate().filter(|(at, figure)| figure.part_of.is_none() && !counted.contains(at));
    free.filter_map(|(at, figure)| {
        let claim = claim_of(figure, None).filter(|claim| claim.role == Role::Subset)?;
        Some((at, *by_value.get(&(claim.casualty, claim.value?))?))
    })
    .collect()
}

fn claim_of(figure: &Figure, count: Option<&Count>) -> Option<Claim> {
    let measured = match (figure.measure.as_str(), figure.group) {
        ("killed", Some(Group::Attackers)) => Casualty::AttackersKilled,
        ("killed", _) => Casualty::Killed,
        ("wounded", _) => Casualty::Wounded,
        ("missing", _) => Casualty::Missing,
        _ => return None,
    };
    let role = match count {
        Some(count) if count.replaced => Role::Replaced,
        Some(count) if count.figures.len() > 1 && figure.value != Some(count.value as f64) => Role::Addend,
        Some(_) => Role::Total,
        None if figure.scope == Scope::Background => Role::Background,
        None if figure.certainty != Certainty::Stated => Role::Unconfirmed,
        None if figure.replaced_by.is_some() => Role::Replaced,
        None if figure.part_of.is_none() && figure.value.is_none() => Role::Total,
        None => Role::Subset,
    };
    Some(Claim {
        casualty: count.map_or(measured, |count| count.casualty),
        value: figure.value.map(|value| value as u64),
        bound: figure.bound,
        up_to: figure.high.filter(|_| figure.bound == Bound::Range).map(|high| high as u64),
        group: figure.group,
        role,
    })
}
