//! Whether two quantities fit together as news writers mean them.
//!
//! Bounds alone cannot decide it, since any two lower bounds overlap. Nobody writes "more than 1,100"
//! for 2,500, so each amount is given the reach that its wording and its roundness suggest.

use std::fmt;

use crate::{Bound, Count, Figure};

/// A quantity, apart from what it counts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Amount {
    /// The number as written; the lower end of a range or of a vague word.
    pub value: f64,
    /// The upper end of a range or of a vague word.
    pub up_to: Option<f64>,
    pub bound: Bound,
    /// The size of the unit, for a physical quantity.
    pub unit_size: Option<f64>,
}

/// How two amounts of one thing stand to each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fit {
    /// They say the same.
    Same,
    /// They differ, but one number could lie behind both.
    Compatible,
    /// They do not fit, but one is too vague to contradict the other.
    Unsure,
    /// They cannot both be taken as meant.
    Conflict,
}

impl Fit {
    pub fn holds(self) -> bool {
        matches!(self, Self::Same | Self::Compatible)
    }
}

impl Amount {
    /// `None` for a figure with neither a number nor a bound.
    pub fn of(figure: &Figure) -> Option<Self> {
        let value = figure.value.or(figure.low).or(figure.high).filter(|value| value.is_finite())?;
        let bound = if figure.value.is_none() { Bound::Vague } else { figure.bound };
        let up_to = figure.high.filter(|_| matches!(bound, Bound::Range | Bound::Vague));
        Some(Self { value, up_to, bound, unit_size: figure.unit_size })
    }

    pub fn of_count(count: &Count) -> Self {
        Self { value: count.value as f64, up_to: count.up_to.map(|n| n as f64), bound: count.bound, unit_size: None }
    }

    /// The number in the measure's base unit.
    pub fn size(self) -> f64 {
        self.value * self.unit_size.unwrap_or(1.0)
    }

    /// Equal for amounts that name the same number in the same way, and in the order of their size.
    pub fn key(self) -> (i64, Bound, i64) {
        let ordered = |number: f64| {
            let bits = (number + 0.0).to_bits() as i64;
            if bits < 0 { bits ^ i64::MAX } else { bits }
        };
        let bound = if matches!(self.bound, Bound::AtLeast | Bound::About) { Bound::Exact } else { self.bound };
        (ordered(self.size()), bound, ordered(self.up_to.unwrap_or(0.0)))
    }

    pub fn fit(self, other: Self) -> Fit {
        let converted = self.unit_size != other.unit_size;
        let ((a_low, a_high), (b_low, b_high)) = (self.reach(converted), other.reach(converted));
        let names_it = |bound| matches!(bound, Bound::Exact | Bound::AtLeast | Bound::About);
        let worded_alike = self.bound == other.bound || (names_it(self.bound) && names_it(other.bound));
        // Six miles is 10 km, to the nearest mile.
        let rounding = |amount: Self| amount.step() * amount.unit_size.unwrap_or(1.0) / 2.0;
        let size = self.size().abs().max(other.size().abs());
        let slack =
            if converted { rounding(self).max(rounding(other)).min(0.05 * size).max(0.02 * size) } else { 1e-9 * size };
        let equal = (self.size() - other.size()).abs() <= slack;
        if equal && worded_alike && (converted || self.up_to == other.up_to) {
            Fit::Same
        } else if equal || (a_low <= b_high && b_low <= a_high) {
            Fit::Compatible
        } else if self.bound != Bound::Vague && other.bound != Bound::Vague {
            Fit::Conflict
        } else {
            // "Several" may describe a part of 50, but "hundreds" cannot be 12.
            let dwarfs = |vague: Self, high: f64| vague.bound == Bound::Vague && vague.size() >= 20f64.max(3.0 * high);
            let open = |amount: Self| matches!(amount.bound, Bound::AtLeast | Bound::MoreThan | Bound::Vague);
            let clash = (dwarfs(self, b_high) && !open(other)) || (dwarfs(other, a_high) && !open(self));
            if clash { Fit::Conflict } else { Fit::Unsure }
        }
    }

    /// Whether a report that gives this amount backs `other`: "more than 50" backs 54, but not the reverse.
    pub fn supports(self, other: Self) -> bool {
        let width = |(low, high): (f64, f64)| high - low;
        let (low, high) = self.reach(false);
        let looser = width((low, high)) > width(other.reach(false)) || self.value < other.value;
        self.fit(other) == Fit::Same || (looser && (low..=high).contains(&other.size()))
    }

    /// The least and the most that a writer could have in mind, in the base unit.
    fn reach(self, converted: bool) -> (f64, f64) {
        let (value, step) = (self.value, self.step());
        let size = value.abs();
        let rounding = (step / 2.0).min(size / 4.0);
        let (low, high) = match self.bound {
            Bound::Exact if converted => (value - rounding.max(size / 20.0), value + rounding.max(size / 20.0)),
            Bound::Exact if step >= 100.0 => (value - rounding.min(size / 20.0), value + rounding.min(size / 20.0)),
            Bound::Exact => (value, value),
            Bound::About => {
                let margin = rounding.max(size * 0.12).max(if size >= 4.0 { step.min(1.0) } else { 0.0 });
                (value - margin, value + margin)
            }
            Bound::AtLeast | Bound::MoreThan => (value, value + (size / 2.0 + 2.0 * step.min(1.0)).max(step * 0.99)),
            Bound::AtMost | Bound::FewerThan => (if size <= 10.0 { value.min(0.0) } else { value - size / 2.0 }, value),
            _ => (value, self.up_to.unwrap_or(value * 5.0).max(value)),
        };
        let unit = self.unit_size.unwrap_or(1.0);
        (low * unit, high * unit)
    }

    /// The place of the last digit that is not zero: 100 for 2,500, and 0.1 for 6.8.
    fn step(self) -> f64 {
        let divides = |step: &f64| ((self.value / step).round() * step - self.value).abs() < 1e-6;
        let steps = [1e12, 1e11, 1e10, 1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100.0, 10.0, 1.0, 0.1];
        if self.value == 0.0 { 1.0 } else { steps.into_iter().find(divides).unwrap_or(0.01) }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = grouped(self.value);
        match (self.bound, self.up_to.map(grouped)) {
            (Bound::About, _) => write!(out, "about {value}"),
            (Bound::AtLeast, _) => write!(out, "at least {value}"),
            (Bound::MoreThan, _) => write!(out, "more than {value}"),
            (Bound::AtMost, _) => write!(out, "up to {value}"),
            (Bound::FewerThan, _) => write!(out, "fewer than {value}"),
            (Bound::Range | Bound::Vague, Some(up_to)) => write!(out, "{value} to {up_to}"),
            _ => out.write_str(&value),
        }
    }
}

/// 2,500 rather than 2500.
fn grouped(number: f64) -> String {
    let mut text = ((number * 1e6).round() / 1e6).to_string();
    let mut at = text.find('.').unwrap_or(text.len());
    while at > 3 + usize::from(number < 0.0) {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use Bound::*;

    fn amount(bound: Bound, value: f64) -> Amount {
        Amount { value, up_to: (bound == Vague).then_some(value * 4.0), bound, unit_size: None }
    }

    #[test]
    fn weighs_the_numbers_as_well_as_the_bounds() {
        for (a, b, want) in [
            ((AtLeast, 31.0), (Exact, 31.0), Fit::Same),
            ((AtLeast, 140.0), (Exact, 145.0), Fit::Compatible),
            ((MoreThan, 50.0), (Exact, 54.0), Fit::Compatible),
            ((MoreThan, 100.0), (Exact, 180.0), Fit::Compatible),
            ((About, 40.0), (Exact, 43.0), Fit::Compatible),
            ((Exact, 2000.0), (Exact, 2043.0), Fit::Compatible),
            ((Vague, 24.0), (Exact, 54.0), Fit::Compatible),
            ((Vague, 3.0), (Exact, 54.0), Fit::Unsure),
            ((Vague, 200.0), (AtLeast, 12.0), Fit::Unsure),
            ((Vague, 200.0), (Exact, 12.0), Fit::Conflict),
            ((MoreThan, 700.0), (About, 1800.0), Fit::Conflict),
            ((AtLeast, 145.0), (Exact, 141.0), Fit::Conflict),
            ((Exact, 12.0), (Exact, 13.0), Fit::Conflict),
            ((Exact, 0.0), (AtLeast, 1.0), Fit::Conflict),
            ((Exact, 6.8), (Exact, 7.1), Fit::Conflict),
        ] {
            let (a, b) = (amount(a.0, a.1), amount(b.0, b.1));
            assert_eq!((a.fit(b), b.fit(a)), (want, want), "{a} and {b}");
        }
    }

    #[test]
    fn converts_units() {
        let length = |value, metres| Amount { unit_size: Some(metres), ..amount(Exact, value) };
        assert_eq!(length(50.0, 1609.344).fit(length(80.0, 1000.0)), Fit::Same);
        assert_eq!(length(50.0, 1609.344).fit(length(50.0, 1000.0)), Fit::Conflict);
    }

    #[test]
    fn a_loose_amount_backs_a_tight_one() {
        assert!(amount(MoreThan, 50.0).supports(amount(Exact, 54.0)));
        assert!(amount(AtLeast, 140.0).supports(amount(AtLeast, 145.0)));
        assert!(!amount(Exact, 54.0).supports(amount(MoreThan, 50.0)));
    }

    #[test]
    fn groups_digits() {
        assert_eq!([grouped(1_200_000.0), grouped(-250.0), grouped(6.8)], ["1,200,000", "-250", "6.8"]);
    }
}
