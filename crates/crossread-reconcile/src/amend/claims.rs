//! A reading's casualty figures, put as the claims that a reviewer judges.

use crate::compare::entry_of;
use crate::{Bound, Casualty, Certainty, Claim, Count, Covers, Figure, Reading, Role};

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
    reading.figures.iter().zip(counts).map(|(figure, count)| claim_of(reading, figure, count)).collect()
}

fn claim_of(reading: &Reading, figure: &Figure, count: Option<&Count>) -> Option<Claim> {
    if let Some(stated) = reading.label(figure).and_then(|label| label.stated) {
        return Some(stated);
    }
    let casualty: Casualty = entry_of(reading, figure)?;
    let role = match (count, figure.covers) {
        (Some(count), _) if count.replaced => Role::Replaced,
        (Some(count), _) if count.figures.len() > 1 && figure.value != Some(count.value as f64) => Role::Addend,
        (Some(_), _) => Role::Total,
        (None, Covers::Other) => Role::Background,
        (None, _) if figure.replaced_by.is_some() => Role::Replaced,
        (None, Covers::Whole) => Role::Total,
        (None, _) if figure.certainty != Certainty::Stated => Role::Unconfirmed,
        (None, _) => Role::Subset,
    };
    Some(Claim {
        casualty: count.map_or(casualty, |count| count.casualty),
        value: figure.value.map(|value| value as u64),
        bound: figure.bound,
        up_to: figure.high.filter(|_| figure.bound == Bound::Range).map(|high| high as u64),
        group: figure.group,
        role,
    })
}
