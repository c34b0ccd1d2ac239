//! What a figure measures, and what else its reader knows of it that reconciling needs.

use crate::terms::Stem;
use crate::{Fate, Figure};

/// The measures that have rules of their own. In JSON a measure is its name, and a user's lexicon may add more.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Measure<'a> {
    Harmed(Fate),
    /// Killed or wounded, and the words do not say which.
    Casualties,
    Evacuated,
    Displaced,
    Rescued,
    Arrested,
    Abducted,
    Sheltered,
    Trapped,
    Affected,
    WithoutPower,
    Present,
    Destroyed,
    Damaged,
    Magnitude,
    Depth,
    Age,
    Duration,
    /// Time since: "two days ago".
    Elapsed,
    Money,
    Fraction,
    Percent,
    Temperature,
    /// Plain things.
    Count,
    Named(&'a str),
}

const NAMES: [(&str, Measure<'static>); 26] = [
    ("count", Measure::Count),
    ("killed", Measure::Harmed(Fate::Killed)),
    ("wounded", Measure::Harmed(Fate::Wounded)),
    ("missing", Measure::Harmed(Fate::Missing)),
    ("casualties", Measure::Casualties),
    ("evacuated", Measure::Evacuated),
    ("displaced", Measure::Displaced),
    ("rescued", Measure::Rescued),
    ("arrested", Measure::Arrested),
    ("abducted", Measure::Abducted),
    ("sheltered", Measure::Sheltered),
    ("trapped", Measure::Trapped),
    ("affected", Measure::Affected),
    ("without_power", Measure::WithoutPower),
    ("present", Measure::Present),
    ("destroyed", Measure::Destroyed),
    ("damaged", Measure::Damaged),
    ("magnitude", Measure::Magnitude),
    ("depth", Measure::Depth),
    ("age", Measure::Age),
    ("duration", Measure::Duration),
    ("elapsed", Measure::Elapsed),
    ("money", Measure::Money),
    ("fraction", Measure::Fraction),
    ("percent", Measure::Percent),
    ("temperature", Measure::Temperature),
];

impl<'a> Measure<'a> {
    /// The measure of this name.
    pub fn named(name: &'a str) -> Self {
        NAMES.iter().find(|(known, _)| *known == name).map_or(Self::Named(name), |&(_, measure)| measure)
    }

    /// Its name in JSON.
    pub fn name(self) -> &'a str {
        match self {
            Self::Named(name) => name,
            _ => NAMES.iter().find(|&&(_, measure)| measure == self).map_or("", |&(name, _)| name),
        }
    }

    /// Whether an event has one total of it, so that two reports' figures are one claim without more context.
    pub fn has_one_total(self) -> bool {
        (Self::Evacuated..=Self::Depth).contains(&self)
    }
}

/// What a reader derives about a figure for reconciling. It is not stored, and takes no part in equality.
#[derive(Debug, Clone, Copy, Default)]
pub struct Setting {
    /// Whether it is people whom the report describes ("a nurse", "the couple"), and no written number.
    pub described: bool,
    /// What it counts, with one stem for all nouns for that thing; `None` for people as such.
    pub thing: Option<Stem>,
    /// Whether each thing holds several people: a family, a home.
    pub households: bool,
    /// For an age, whose it is, as an index into the reading's names.
    pub person: Option<u32>,
}

impl PartialEq for Setting {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Figure {
    #[doc(hidden)]
    pub fn measured(&self) -> Measure<'_> {
        Measure::named(&self.measure)
    }

    /// The fate that it counts, if it counts casualties.
    #[doc(hidden)]
    pub fn fate(&self) -> Option<Fate> {
        match self.measured() {
            Measure::Harmed(fate) => Some(fate),
            _ => None,
        }
    }
}
