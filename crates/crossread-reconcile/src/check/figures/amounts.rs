//! Whether a draft's number is a fair way to write a source's.
//!
//! Unlike two reports, the two are not equals: "at least 40" is fair for 40, and 40 is not fair
//! for "at least 40". This adds that direction to the fit by which reports are compared.

use crate::Bound::*;
use crate::compare::amount::{Amount, Fit as Mutual};

/// How a written number stands to a given one, the best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Same,
    /// Honest rounding, or a looser bound that is close.
    Rounded,
    /// The source's number, without the source's reserve.
    Hardened,
    /// The source neither gives it nor rules it out.
    Open,
    Clash,
}

pub fn equal(written: Amount, given: Amount) -> bool {
    (written.bound == Vague) == (given.bound == Vague)
        && (written.size() - given.size()).abs() <= given.size().abs() * 1e-9
}

/// A number of `people` is never rounded without a word that says so.
pub fn fit(written: Amount, given: Amount, people: bool) -> Fit {
    if equal(written, given) {
        return match (written.bound, given.bound) {
            (Range, Range) if written.up_to != given.up_to => Fit::Open,
            (ours, theirs) if ours == theirs => Fit::Same,
            (MoreThan, Exact | AtMost | FewerThan) | (FewerThan, Exact | AtLeast | MoreThan) => Fit::Clash,
            (AtLeast, FewerThan) | (AtMost, MoreThan) => Fit::Clash,
            (Exact | MoreThan | FewerThan, _) | (AtLeast, AtMost) | (AtMost, AtLeast) => Fit::Hardened,
            _ => Fit::Rounded,
        };
    }
    let implied = match written.bound {
        AtLeast | MoreThan => given.size() > written.size() && !matches!(given.bound, AtMost | FewerThan),
        AtMost | FewerThan => given.size() < written.size() && !matches!(given.bound, AtLeast | MoreThan),
        _ => false,
    };
    match (written.fit(given), written.bound, given.bound) {
        (Mutual::Conflict, ..) if !implied => Fit::Clash,
        (Mutual::Conflict | Mutual::Unsure, ..) | (_, _, Vague) => Fit::Open,
        (Mutual::Same, ..) | (_, About | Range | Vague, _) => Fit::Rounded,
        // "More than 20" rounds 23 people, but "at least 21" is a count of its own.
        _ if implied && (!people || written.value % 5.0 == 0.0 || written.value % 12.0 == 0.0) => Fit::Rounded,
        (_, Exact, Exact | About) if written.unit_size == given.unit_size && digits(written) >= digits(given) => {
            Fit::Open
        }
        (_, Exact, Exact) if !people || written.unit_size != given.unit_size => Fit::Rounded,
        (_, Exact, About) if !people && written.unit_size != given.unit_size => Fit::Rounded,
        (_, Exact, Exact | Range | About) => Fit::Hardened,
        _ => Fit::Open,
    }
}

/// How many significant digits a number has: rounding leaves fewer.
fn digits(amount: Amount) -> usize {
    format!("{:.6}", amount.value.abs()).replace('.', "").trim_matches('0').len()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Bound;

    fn amount((bound, value): (Bound, f64), unit_size: f64) -> Amount {
        Amount { value, up_to: None, bound, unit_size: Some(unit_size) }
    }

    #[test]
    fn rounding_must_be_honest_and_a_bound_must_be_kept() {
        for (written, given, wanted) in [
            ((Exact, 40.0), (Exact, 40.0), Fit::Same),
            ((AtLeast, 40.0), (Exact, 40.0), Fit::Rounded),
            ((About, 1200.0), (Exact, 1187.0), Fit::Rounded),
            ((MoreThan, 100.0), (Exact, 132.0), Fit::Rounded),
            ((AtLeast, 32.0), (AtLeast, 41.0), Fit::Open),
            ((Exact, 40.0), (AtLeast, 40.0), Fit::Hardened),
            ((Exact, 1200.0), (Exact, 1187.0), Fit::Hardened),
            ((Exact, 612.0), (Exact, 600.0), Fit::Open),
            ((MoreThan, 100.0), (Exact, 900.0), Fit::Open),
            ((Exact, 45.0), (AtLeast, 40.0), Fit::Open),
            ((Exact, 40.0), (Exact, 41.0), Fit::Clash),
            ((MoreThan, 40.0), (Exact, 40.0), Fit::Clash),
            ((About, 200.0), (Exact, 140.0), Fit::Clash),
            ((Exact, 30.0), (AtLeast, 40.0), Fit::Clash),
        ] {
            assert_eq!(fit(amount(written, 1.0), amount(given, 1.0), true), wanted, "{written:?} for {given:?}");
        }
    }

    #[test]
    fn units_convert() {
        let kilometres = amount((Exact, 40.0), 1000.0);
        assert_eq!(fit(amount((Exact, 25.0), 1609.344), kilometres, false), Fit::Rounded);
        assert_eq!(fit(amount((Exact, 40.0), 1609.344), kilometres, false), Fit::Clash);
    }
}
