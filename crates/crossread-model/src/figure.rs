//! Quantities, and the casualty counts that rest on them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use super::{Coverage, Covers, Fate, Setting, Span};

/// A quantity in a report, with what it counts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Figure {
    /// The quantity with its bound and its noun: "at least 12 people".
    pub span: Span,
    /// The number as written; the lower end of a range; `None` for "dozens".
    #[serde(serialize_with = "plain_number")]
    pub value: Option<f64>,
    /// The least that the words allow; `None` where open.
    #[serde(serialize_with = "plain_number")]
    pub low: Option<f64>,
    /// The most that the words allow; `None` where open.
    #[serde(serialize_with = "plain_number")]
    pub high: Option<f64>,
    /// How the words qualify the number.
    pub bound: Bound,
    /// What is measured: `killed`, `wounded`, `missing`, or another name such as `evacuated`,
    /// `arrested`, `present`, `age`, `duration`, `length`, `money` or, for plain things, `count`.
    pub measure: String,
    /// What is counted, in lower case: "people", "children", "missiles", "km", "usd".
    pub unit: String,
    /// For a physical unit, its size in the measure's base unit (metres, seconds, kilograms...).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unit_size: Option<f64>,
    /// The group that the people belong to, where the words give one.
    pub group: Option<Group>,
    /// The figure of which this one is a subset, as an index into the reading's figures.
    pub part_of: Option<usize>,
    /// The figure that replaces this one ("rose to 45 from 38", a correction).
    pub replaced_by: Option<usize>,
    /// How sure the words are.
    pub certainty: Certainty,
    /// Who gives the figure, as an index into the reading's attributions.
    pub attribution: Option<usize>,
    /// The words that say what the figure measures: "were killed".
    pub cue: Option<Span>,
    /// The name of the rule that read it.
    pub rule: String,
    /// The incident that it is about, as an index into the reading's incidents.
    #[serde(default)]
    pub incident: usize,
    /// Whom it counts.
    #[serde(default)]
    pub covers: Covers,
    /// For a count of casualties, its label, as an index into the reading's `labels.counts`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<usize>,
    /// What its own words say of where, whom and when it counts. Only for counts of people and of damage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Box<Coverage>>,
    #[doc(hidden)]
    #[serde(skip)]
    pub setting: Setting,
    /// What a result of schema 1 gave in place of `covers`. It is kept until the reading is migrated.
    #[doc(hidden)]
    #[serde(default, rename = "scope", skip_serializing_if = "Option::is_none")]
    #[schemars(skip)]
    pub stored_scope: Option<Scope>,
}

impl Figure {
    /// Whether the figure counts killed, wounded or missing people.
    pub fn is_casualty(&self) -> bool {
        self.fate().is_some()
    }

    /// Which event it is about.
    pub fn scope(&self) -> Scope {
        if self.covers == Covers::Other { Scope::Background } else { Scope::Main }
    }
}

/// Writes 12 rather than 12.0.
fn plain_number<S: Serializer>(number: &Option<f64>, out: S) -> Result<S::Ok, S::Error> {
    match *number {
        Some(n) if n.fract() == 0.0 && n.abs() < 9e15 => out.serialize_i64(n as i64),
        Some(n) => out.serialize_f64(n),
        None => out.serialize_none(),
    }
}

/// How the words qualify a number.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Bound {
    /// "12"
    #[default]
    Exact,
    /// "about 12", "nearly 12"
    About,
    /// "at least 12"
    AtLeast,
    /// "more than 12"
    MoreThan,
    /// "up to 12"
    AtMost,
    /// "fewer than 12"
    FewerThan,
    /// "10 to 12"
    Range,
    /// "dozens", "several"
    Vague,
}

/// Which event a statement is about.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Scope {
    /// The event that the report is about.
    #[default]
    Main,
    /// Any other: an earlier attack, a war's running total.
    Background,
}

/// How sure the words around a figure are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Certainty {
    /// Given as fact, by the report or by its source.
    #[default]
    Stated,
    /// "feared dead", "may have drowned"
    Unconfirmed,
    /// "could rise to", "planned to kill"
    Hypothetical,
    /// "denied that ten were killed"
    Denied,
}

/// The groups by which coders break a toll down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Group {
    /// Children, pupils and teenagers.
    Children,
    /// Women.
    Women,
    /// Men.
    Men,
    /// Civilians, named as such or by their occupation.
    Civilians,
    /// Members of armed or paramilitary forces.
    Soldiers,
    /// Police officers.
    Police,
    /// Attackers, gunmen and militants.
    Attackers,
}

impl Group {
    /// Its name in JSON and in prose: "children".
    pub fn name(self) -> &'static str {
        match self {
            Self::Children => "children",
            Self::Women => "women",
            Self::Men => "men",
            Self::Civilians => "civilians",
            Self::Soldiers => "soldiers",
            Self::Police => "police",
            Self::Attackers => "attackers",
        }
    }
}

/// The four entries of a toll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Casualty {
    /// People killed, without the attackers whom the report counts apart.
    Killed,
    /// People wounded.
    Wounded,
    /// People missing.
    Missing,
    /// Attackers killed.
    AttackersKilled,
}

impl Casualty {
    /// Every entry, in the order in which they are shown.
    pub const ALL: &[Casualty] = &[Self::Killed, Self::Wounded, Self::Missing, Self::AttackersKilled];

    /// What became of the people whom it counts.
    #[doc(hidden)]
    pub fn fate(self) -> Fate {
        match self {
            Self::Killed | Self::AttackersKilled => Fate::Killed,
            Self::Wounded => Fate::Wounded,
            Self::Missing => Fate::Missing,
        }
    }
}

/// One whole count of the main event's casualties: a stated total, or a sum of separate groups.
///
/// A report has several for one entry when its sources differ, or when one replaces another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Count {
    /// The entry of the toll.
    pub casualty: Casualty,
    /// The number of people.
    pub value: u64,
    /// How the words qualify it. Never [`Bound::Vague`]: a vague word gives no count.
    pub bound: Bound,
    /// The upper end, for a range.
    pub up_to: Option<u64>,
    /// The figures that it rests on. With more than one, the value is derived and not written.
    pub figures: Vec<usize>,
    /// Who gives it, as an index into the reading's attributions.
    pub attribution: Option<usize>,
    /// Whether the report itself replaces it with a later count.
    pub replaced: bool,
    /// Whether its words mark it as newer than an earlier count: "rose to", "revised down to".
    pub update: bool,
    /// The name of the rule that made it.
    pub rule: String,
    /// For a count that only the headline gives, its words in the report's `title`. It then has no figures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_title: Option<Span>,
    /// For a count that is worked out from how many were there, the words that tell their fate: "no survivors".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worked_out_by: Option<Span>,
}

/// A report's own latest count for the main event. `None` where it does not say: unknown is not 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Toll {
    /// People killed, without the attackers whom the report counts apart.
    pub killed: Option<u64>,
    /// People wounded.
    pub wounded: Option<u64>,
    /// People missing.
    pub missing: Option<u64>,
    /// Attackers killed.
    pub attackers_killed: Option<u64>,
}

impl Toll {
    /// One entry.
    pub fn get(&self, casualty: Casualty) -> Option<u64> {
        match casualty {
            Casualty::Killed => self.killed,
            Casualty::Wounded => self.wounded,
            Casualty::Missing => self.missing,
            Casualty::AttackersKilled => self.attackers_killed,
        }
    }

    #[doc(hidden)]
    pub fn entry(&mut self, casualty: Casualty) -> &mut Option<u64> {
        match casualty {
            Casualty::Killed => &mut self.killed,
            Casualty::Wounded => &mut self.wounded,
            Casualty::Missing => &mut self.missing,
            Casualty::AttackersKilled => &mut self.attackers_killed,
        }
    }
}
