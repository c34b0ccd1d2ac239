//! Whom a count covers, and how the people of one count lie among those of another.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cited, Figure, Span};

/// Whom a figure counts, among all who met its fate.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Covers {
    /// Everyone in the main event, as some source had it at some time.
    Whole,
    /// Only some: a group, one village, the critically hurt, "three more", attackers counted apart.
    Part,
    /// People of another event, or the running total of a war, a season or a year.
    Other,
    /// The words leave it open, or the count is only feared or denied.
    #[default]
    Unclear,
}

impl Covers {
    /// Its name in JSON and in prose.
    pub fn name(self) -> &'static str {
        match self {
            Self::Whole => "whole",
            Self::Part => "part",
            Self::Other => "other",
            Self::Unclear => "unclear",
        }
    }
}

/// What a count's own words say of where, whom and when it counts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Coverage {
    /// The place or circumstance to which the words tie it: "kotla", "market".
    pub area: Option<Cited>,
    /// The kind of people, unless it counts people as such: "soldier", "german".
    pub people: Option<Cited>,
    /// What else confines it.
    pub limits: Vec<Limit>,
    /// The day or time up to which it counts, in ISO 8601, where the words give one.
    pub as_of: Option<String>,
    /// What the words say of its place among other counts.
    pub order: Order,
    /// A phrase that is attached to the count and was not understood.
    pub unknown: Option<Span>,
}

/// Something other than an area or a kind of people that confines a count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Limit {
    /// The worst hurt.
    Grave,
    /// The least hurt.
    Slight,
    /// Those taken to hospital, or who died there.
    InHospital,
    /// Those who died, or were treated, at the scene.
    AtScene,
    /// The bodies that were found.
    Bodies,
    /// Those who have been named.
    Identified,
    /// Those harmed in one way: "of smoke inhalation".
    Manner,
    /// Those who add to an earlier count: "two more".
    Added,
    /// Those who are left of an earlier count: "eight remain".
    Remaining,
    /// Those of one of several blasts, days or rescuers, or of what followed the event.
    Episode,
}

/// A count's place among the others, by its own words.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    /// "initially put at 12"
    Earlier,
    /// The words do not say.
    #[default]
    Unmarked,
    /// "rose to 12"
    Newer,
    /// "revised down to 12"
    Corrected,
}

/// How the people of one count lie among those of another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overlap {
    /// The very same people. Only such counts can agree, conflict or replace each other.
    Same,
    /// Some of the other's.
    Within,
    /// The other's, and perhaps more.
    Contains,
    /// People of different events.
    Disjoint,
    /// The words do not say.
    Unknown,
}

impl Figure {
    /// The one rule for how two counts of one measure, in reports of one event, overlap.
    #[doc(hidden)]
    pub fn overlap(&self, other: &Self) -> Overlap {
        match (self.covers, other.covers) {
            (Covers::Unclear, _) | (_, Covers::Unclear) | (Covers::Other, Covers::Other) => Overlap::Unknown,
            (Covers::Other, _) | (_, Covers::Other) => Overlap::Disjoint,
            (Covers::Whole, Covers::Whole) => Overlap::Same,
            (Covers::Whole, Covers::Part) => Overlap::Contains,
            (Covers::Part, Covers::Whole) => Overlap::Within,
            (Covers::Part, Covers::Part) => match (self.coverage.as_deref(), other.coverage.as_deref()) {
                (Some(ours), Some(theirs)) => ours.overlap(theirs),
                _ => Overlap::Unknown,
            },
        }
    }
}

impl Coverage {
    /// Whether its words tie it to an area, a kind of people or a limit.
    #[doc(hidden)]
    pub fn is_confined(&self) -> bool {
        self.area.is_some() || self.people.is_some() || !self.limits.is_empty()
    }

    /// Between two parts of one event.
    fn overlap(&self, other: &Self) -> Overlap {
        // "Two more" are other people each time, and so are those of "a second blast".
        let singles_out = |part: &Self| {
            let loose = part.limits.iter().any(|limit| matches!(limit, Limit::Added | Limit::Episode | Limit::Manner));
            part.is_confined() && part.unknown.is_none() && !loose
        };
        match (self.meets(other), other.meets(self)) {
            _ if !singles_out(self) || !singles_out(other) => Overlap::Unknown,
            (true, true) => Overlap::Same,
            (true, false) => Overlap::Within,
            (false, true) => Overlap::Contains,
            (false, false) => Overlap::Unknown,
        }
    }

    /// Whether it is confined in every way that the other is.
    fn meets(&self, other: &Self) -> bool {
        let has = |ours: &Option<Cited>, theirs: &Option<Cited>| {
            theirs.as_ref().is_none_or(|theirs| ours.as_ref().is_some_and(|ours| ours.value == theirs.value))
        };
        has(&self.area, &other.area)
            && has(&self.people, &other.people)
            && other.limits.iter().all(|limit| self.limits.contains(limit))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(covers: Covers, people: &str, limits: &[Limit]) -> Figure {
        let people = (!people.is_empty()).then(|| Cited { value: people.into(), ..Cited::default() });
        let coverage = Coverage { people, limits: limits.to_vec(), ..Coverage::default() };
        Figure { covers, coverage: Some(coverage.into()), ..Figure::default() }
    }

    #[test]
    fn only_counts_of_the_very_same_people_are_the_same() {
        let (all, children) = (count(Covers::Whole, "", &[]), count(Covers::Part, "child", &[]));
        let added = count(Covers::Part, "", &[Limit::Added]);
        for (a, b, overlap) in [
            (&all, &all, Overlap::Same),
            (&children, &children, Overlap::Same),
            (&all, &children, Overlap::Contains),
            (&count(Covers::Part, "child", &[Limit::Grave]), &children, Overlap::Within),
            (&count(Covers::Part, "german", &[]), &children, Overlap::Unknown),
            (&added, &added, Overlap::Unknown),
            (&count(Covers::Unclear, "", &[]), &all, Overlap::Unknown),
            (&count(Covers::Other, "", &[]), &all, Overlap::Disjoint),
        ] {
            assert_eq!(a.overlap(b), overlap, "{a:?} and {b:?}");
        }
    }
}
