//! The lexicon's `number:` tags.

use bitflags::{Flags, bitflags};

use super::{Bound, Unit};

const MEASURES: [&str; 18] = [
    "age",
    "area",
    "data",
    "duration",
    "energy",
    "frequency",
    "length",
    "magnitude",
    "mass",
    "money",
    "percent",
    "points",
    "power",
    "speed",
    "temperature",
    "times",
    "volume",
    "other",
];

/// What the lexicon's `number:` tags say of a word.
#[derive(Debug, Clone, Default)]
pub struct NumberWord {
    roles: QuantityTags,
    senses: Option<Box<Senses>>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Senses {
    roles: QuantityTags,
    /// `value=12`
    pub value: Option<f64>,
    /// `scale=1e6`: multiplies the number before it.
    pub scale: Option<f64>,
    /// `parts=3`: a third.
    pub parts: Option<f64>,
    /// `vague=20,199`, or `vague=3` where it has no upper end.
    pub vague: Option<(f64, Option<f64>)>,
    /// `before=at_least`: bounds the number after it.
    pub before: Option<Bound>,
    /// `after=at_least`: bounds the number before it.
    pub after: Option<Bound>,
    /// `unit=length,km,1000`: the measure, the name, and the size if units of the measure convert.
    pub unit: Option<Unit>,
    /// `money=usd`
    pub money: Option<Unit>,
}

bitflags! {
    /// The tags without a value, in lower case.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct QuantityTags: u32 {
        /// Can begin a numeral. Follows from the other tags.
        const STARTS = 1;
        /// Counts only after digits: "k", "bn", "kg".
        const SYMBOL = 1 << 1;
        /// A currency that stands before its number.
        const PREFIX = 1 << 2;
        /// Vague only after "a": few, handful.
        const AFTER_A = 1 << 3;
        /// Vague only before "of": number, couple.
        const BEFORE_OF = 1 << 4;
        /// A bound that the number does not quite reach: nearly.
        const SHORT = 1 << 5;
        /// The number after it is a name: route, class.
        const LABEL = 1 << 6;
        /// The number before it is a name: calibre, block.
        const LABELLED = 1 << 7;
        const STREET = 1 << 8;
        /// The number after it is an age.
        const AGE = 1 << 9;
        /// Turns a duration into an age.
        const OLD = 1 << 10;
        /// May stand between "age" or "magnitude" and the number.
        const FILLER = 1 << 11;
        const MAGNITUDE = 1 << 12;
        /// A bare decimal in its sentence is a magnitude.
        const QUAKE = 1 << 13;
        /// After it, "from 3 to 5" is no range.
        const CHANGE = 1 << 14;
        /// Two numbers beside it are a score.
        const SCORE = 1 << 15;
        /// After a number word, makes an ordinal of it: twenty-first.
        const ORDINAL = 1 << 16;
        /// After "one", makes an idiom of it: one another.
        const IDIOM = 1 << 17;
        /// May be joined by a hyphen to a number that is no code: minus-5.
        const SIGN = 1 << 18;
    }
}

impl Senses {
    pub fn has(&self, role: QuantityTags) -> bool {
        self.roles.intersects(role)
    }
}

impl NumberWord {
    /// Whether the word is a number in itself: "twelve", "million", "dozens".
    pub fn is_numeral(&self) -> bool {
        self.senses()
            .is_some_and(|senses| senses.value.is_some() || (senses.scale.is_some() && !self.has(QuantityTags::SYMBOL)))
    }

    /// The value of a number word below a hundred.
    pub fn value(&self) -> Option<f64> {
        self.senses()?.value
    }

    /// Whether the word is a unit or a currency.
    pub fn is_unit(&self) -> bool {
        self.senses().is_some_and(|senses| senses.unit.is_some() || senses.money.is_some())
    }

    pub(super) fn has(&self, role: QuantityTags) -> bool {
        self.roles.intersects(role)
    }

    pub(super) fn senses(&self) -> Option<&Senses> {
        self.senses.as_deref()
    }

    /// Takes in one tag, without its prefix. False if no such tag exists.
    pub(crate) fn learn(&mut self, tag: &str) -> bool {
        let senses = self.senses.get_or_insert_default();
        let known = learn(senses, tag).is_some();
        let scale = senses.scale.is_some() && !senses.has(QuantityTags::SYMBOL);
        let starts = scale || senses.value.is_some() || senses.vague.is_some() || senses.parts.is_some();
        let unit = senses.unit.as_ref().is_some_and(|unit| matches!(unit.measure, "duration" | "length" | "mass"));
        senses.roles.set(QuantityTags::STARTS, starts || (unit && !senses.has(QuantityTags::SYMBOL)));
        self.roles = senses.roles;
        known
    }
}

fn learn(senses: &mut Senses, tag: &str) -> Option<()> {
    let Some((key, values)) = tag.split_once('=') else {
        senses.roles |= QuantityTags::iter_defined_names().find(|(name, _)| name.eq_ignore_ascii_case(tag))?.1;
        return Some(());
    };
    let mut values = values.split(',');
    let first = values.next()?;
    let number = |text: &str| text.parse::<f64>().ok().filter(|number| number.is_finite() && *number >= 0.0);
    let optional = |text: Option<&str>| text.map_or(Some(None), |text| number(text).map(Some));
    match key {
        "value" => senses.value = Some(number(first)?),
        "scale" => senses.scale = Some(number(first)?),
        "parts" => senses.parts = Some(number(first).filter(|&parts| parts > 1.0)?),
        "vague" => senses.vague = Some((number(first)?, optional(values.next())?)),
        "before" => senses.before = Some(bound(first)?),
        "after" => senses.after = Some(bound(first)?),
        "money" => senses.money = Some(Unit::new("money", first, None)),
        "unit" => {
            let measure = MEASURES.into_iter().find(|&measure| measure == first)?;
            senses.unit = Some(Unit::new(measure, &values.next()?.replace('_', " "), optional(values.next())?));
        }
        _ => return None,
    }
    Some(())
}

fn bound(name: &str) -> Option<Bound> {
    Some(match name {
        "exact" => Bound::Exact,
        "about" => Bound::About,
        "at_least" => Bound::AtLeast,
        "more_than" => Bound::MoreThan,
        "at_most" => Bound::AtMost,
        "fewer_than" => Bound::FewerThan,
        _ => return None,
    })
}
