//! The words that qualify a number: "at least", "nearly", "or more".

use super::tags::{QuantityTags, Senses};
use super::{Bound, Line, Quantity};
use crate::Tags;

/// How far from its number "about" reaches, as a share of the number.
const ABOUT: f64 = 0.1;

/// The bound that ends before a token, with its start.
pub fn before<'a>(line: &Line<'_, 'a>, at: usize) -> Option<(usize, &'a Senses)> {
    let (senses, start) = line.entry_before(at, |senses| senses.before.is_some())?;
    // A toll that "rose up to 45" is 45.
    let direction = line.is(start, "up") && line.has(start.wrapping_sub(1), Tags::RISE);
    (senses.before != Some(Bound::Exact) && !direction).then_some((start, senses))
}

/// Takes in the bounds on either side of a quantity.
pub fn apply(line: &Line<'_, '_>, quantity: &mut Quantity) {
    apply_trailing(line, quantity);
    let at = quantity.tokens.start;
    // In "at least another 12" the bound holds, though it lies outside the phrase.
    let other = line.has(at.wrapping_sub(1), Tags::OTHER) || line.is(at.wrapping_sub(1), "further");
    let apart =
        if other { 1 + usize::from(line.is(at.wrapping_sub(2), "a") || line.is(at.wrapping_sub(2), "an")) } else { 0 };
    let Some((mut start, mut senses)) = before(line, at - apart) else { return };
    // Of two, the outer is the firmer: "at least about", "up to some".
    if let Some(outer) = before(line, start) {
        (start, senses) = if senses.before == Some(Bound::About) { outer } else { (start, senses) };
    }
    if apart == 0 && (start..at).all(|at| line.is_free(at)) {
        quantity.tokens.start = start;
    }
    if let Some(bound) = senses.before {
        set(quantity, bound, senses.has(QuantityTags::SHORT));
    }
}

/// Takes in "or more", "-odd" and their like.
pub fn apply_trailing(line: &Line<'_, '_>, quantity: &mut Quantity) {
    let end = quantity.tokens.end;
    let at = end + usize::from(line.is_joined_hyphen(end));
    let Some((senses, length)) = line.entry(at, |senses| senses.after.is_some()) else { return };
    let adds_number = line.get(at + length).is_some_and(super::can_start) && length == 1;
    let loose_symbol = senses.has(QuantityTags::SYMBOL) && !line.is_joined(end);
    if let Some(bound) = senses.after.filter(|_| !adds_number && !loose_symbol)
        && (at..at + length).all(|at| line.is_free(at))
    {
        quantity.tokens.end = at + length;
        set(quantity, bound, false);
    }
}

fn set(quantity: &mut Quantity, bound: Bound, short: bool) {
    let (Some(value), Bound::Exact) = (quantity.value, quantity.bound) else {
        // "At least 10 to 15" and "at least dozens" keep their kind, and lose their upper end.
        if matches!(bound, Bound::AtLeast | Bound::MoreThan) {
            quantity.high = None;
        }
        return;
    };
    let whole = value.fract() == 0.0 && (quantity.unit.is_none() || value >= 10.0);
    let slack = if whole { (value * ABOUT).round().max(f64::from(value > 2.0)) } else { value * ABOUT };
    let tidy = |number: f64| Some(if number < 1e9 { (number * 1e6).round() / 1e6 } else { number });
    quantity.bound = bound;
    (quantity.low, quantity.high) = match bound {
        Bound::About => (tidy(value - slack), if short { Some(value) } else { tidy(value + slack) }),
        Bound::AtLeast | Bound::MoreThan => (Some(value), None),
        Bound::AtMost | Bound::FewerThan => (None, Some(value)),
        _ => (Some(value), Some(value)),
    };
}
