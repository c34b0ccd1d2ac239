//! What a number is measured in: currencies before it, units after it, and earthquake magnitudes.

use super::numeral::{self, Numeral, Size};
use super::tags::{QuantityTags, Senses};
use super::{Bound, Line, Quantity, Unit, ages};
use crate::{Gap, Pos, Shape, Tags};

/// Pounds are money from this many up.
const LARGE_SUM: f64 = 100_000.0;

/// Takes in the unit around a quantity, if it has one.
pub fn attach(line: &Line<'_, '_>, quantity: &mut Quantity, numeral: &Numeral) {
    match numeral.size {
        Size::Share(_) => quantity.unit = Some(Unit::new("fraction", "share", Some(1.0))),
        Size::Decade(..) => quantity.unit = Some(ages::years()),
        _ => {
            currency_before(line, quantity, numeral);
            if quantity.unit.is_none() {
                unit_after(line, quantity, numeral);
            }
            if quantity.unit.is_none() {
                compound(line, quantity);
            }
        }
    }
}

fn currency_before(line: &Line<'_, '_>, quantity: &mut Quantity, numeral: &Numeral) {
    let at = quantity.tokens.start;
    let end = at - usize::from(at > 0 && line.is_joined(at) && (line.is_joined_hyphen(at - 1) || line.is(at - 1, "=")));
    let Some((senses, start)) = line.entry_before(end, |senses| senses.has(QuantityTags::PREFIX)) else { return };
    let Some(last) = line.before(end) else { return };
    // A lone letter is a currency only against a sum that no model number looks like.
    let sum = numeral.scaled || line.get(at).is_some_and(|digits| digits.text.contains(',')) || end < at;
    let lone_letter = last.is_word() && last.text.len() == 1;
    if (lone_letter && !(sum && line.is_joined(at))) || (last.shape == Shape::Lower && !numeral.digits) {
        return;
    }
    quantity.unit = senses.money.clone();
    quantity.tokens.start = (start..at).rev().take_while(|&at| line.is_free(at)).last().unwrap_or(at);
}

fn unit_after(line: &Line<'_, '_>, quantity: &mut Quantity, numeral: &Numeral) {
    let end = quantity.tokens.end;
    let hyphen = line.is_joined_hyphen(end);
    let at = end + usize::from(hyphen || (quantity.bound == Bound::Vague && line.is(end, "of")));
    let fits = |senses: &Senses| {
        (senses.unit.is_some() || senses.money.is_some())
            && (numeral.digits || numeral.scaled || !senses.has(QuantityTags::SYMBOL) || !line.can_be(at, Pos::all()))
    };
    let Some((senses, length)) = line.entry(at, fits) else { return };
    let mut after = at + length;
    let plural = quantity.low.is_some_and(|low| low > 1.0);
    // "Two day labourers" and "six second-graders" are people.
    let describes =
        line.has(after, Tags::PERSON) || (line.is_joined_hyphen(after) && !line.plays(after + 1, QuantityTags::OLD));
    let stray = line.can_be(at, Pos::SINGULAR) && !line.can_be(at, Pos::PLURAL) && length == 1;
    if !hyphen && plural && stray && describes {
        return;
    }
    let large = quantity.low.is_some_and(|low| low >= LARGE_SUM);
    let money = senses.money.as_ref().filter(|_| large || senses.unit.is_none());
    let Some(unit) = money.or(senses.unit.as_ref()) else { return };
    if let Some(half_end) = numeral::and_a_half(line, after).filter(|_| quantity.bound == Bound::Exact) {
        for number in [&mut quantity.value, &mut quantity.low, &mut quantity.high] {
            *number = number.map(|number| number + 0.5);
        }
        after = half_end;
    }
    quantity.unit = Some(unit.clone());
    if let Some((age, old_end)) = ages::old(line, unit, after) {
        (quantity.unit, after) = (Some(age), old_end);
    }
    // A name keeps its words: "on the Richter scale".
    let taken = (end..after).find(|&at| !line.is_free(at));
    quantity.tokens.end = taken.map_or(after, |taken| if taken < at + length { end } else { taken });
}

/// In "a five-storey block" and "a 12-member team", the number counts the word that it is joined to.
fn compound(line: &Line<'_, '_>, quantity: &mut Quantity) {
    let end = quantity.tokens.end;
    if let Some(word) = line.get(end + 1).filter(|word| word.is_word() && word.gap == Gap::None)
        && line.is_joined_hyphen(end)
        && !line.is_suspended_hyphen(end)
        && line.is_free(end + 1)
    {
        quantity.unit = Some(Unit::new("size", &word.text.to_lowercase(), None));
        quantity.tokens.end = end + 2;
    }
}

/// "Magnitude of 6.4", and any bare decimal in a sentence about an earthquake.
pub fn magnitude(line: &Line<'_, '_>, quantity: &Quantity) -> Option<Unit> {
    let value = quantity.value.filter(|&value| value < 10.0)?;
    let named = super::follows(line, quantity.tokens.start, QuantityTags::MAGNITUDE)
        && !line.has(quantity.tokens.end, Tags::PERSON);
    let decimal = value.fract() != 0.0 || line.before(quantity.tokens.end)?.text.contains('.');
    let implied =
        || line.tokens.iter().any(|token| token.word.number.has(QuantityTags::QUAKE | QuantityTags::MAGNITUDE));
    (named || (decimal && implied())).then(|| Unit::new("magnitude", "magnitude", None))
}
