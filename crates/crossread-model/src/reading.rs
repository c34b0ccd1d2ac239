//! What was understood of one report.

use std::sync::OnceLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::happening::{CitedActor, CitedKind, Version, Vicinity};
use super::terms::Terms;
use super::{Candidate, Casualty, Count, Figure, Group, Incident, Labels, Named, Offsets, Report, SCHEMA, Span, Toll};

/// One report, and everything that was read from it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Reading {
    /// The version of the JSON layout.
    #[schemars(extend("const" = crate::SCHEMA))]
    pub schema: u32,
    /// The report, unchanged. In JSON its fields stand beside the reading's own.
    #[serde(flatten)]
    pub report: Report,
    /// The ISO 639-3 code of its language, where that is not English.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// Every quantity, in the order of the text.
    pub figures: Vec<Figure>,
    /// Who says what, directly or indirectly.
    pub attributions: Vec<Attribution>,
    /// Dates and times.
    pub times: Vec<Time>,
    /// People, organisations and places.
    pub names: Vec<Name>,
    /// The report's own latest count for the main event.
    pub toll: Toll,
    /// The counts behind the toll, and their rivals. Where an entry has a toll, its first count gives it.
    pub counts: Vec<Count>,
    /// Every count among which the toll was chosen, however unlikely.
    #[serde(default)]
    pub candidates: Vec<Candidate>,
    /// Every incident that the report tells of, the main one first.
    #[serde(default)]
    pub incidents: Vec<Incident>,
    /// The main event's casualties whom the report describes one by one.
    pub victims: Vec<Victim>,
    /// When and where the main event happened, and who claimed it.
    pub event: Event,
    /// For one incident that was cut from a round-up, the round-up's id. The text is then that incident's sentences.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub excerpt_of: Option<String>,
    /// The sentences, in order.
    pub sentences: Vec<Span>,
    /// The sentences that are about some other event than the main one.
    pub background: Vec<Span>,
    /// Sentences that speak of casualties but gave no figure. A coder should read them.
    pub unread: Vec<Span>,
    /// What a user must know before trusting this reading, such as text that is not English.
    pub warnings: Vec<String>,
    /// What each mention is, and how surely. All else is made from these and the text.
    #[serde(default)]
    pub labels: Labels,
    #[doc(hidden)]
    #[serde(skip)]
    pub named: Named,
    /// The words in the form that reconciling compares. They are not stored, and are derived again on loading.
    #[doc(hidden)]
    #[serde(skip)]
    pub terms: Terms,
    /// Where a second reader has labelled it, the built-in reader's own reading. It is derived again on loading.
    #[doc(hidden)]
    #[serde(skip)]
    pub built_in: BuiltIn,
    /// What a casebook calls a report that has no outlet, in place of its id.
    #[doc(hidden)]
    #[serde(skip)]
    pub lettered: Option<String>,
    #[serde(skip)]
    offsets: LazyOffsets,
}

impl Reading {
    /// A reading in which nothing has been found yet.
    #[doc(hidden)]
    pub fn of(report: Report) -> Self {
        Self { schema: SCHEMA, report, ..Self::default() }
    }

    /// The words of a span; empty if it lies outside the text.
    pub fn words(&self, span: Span) -> &str {
        self.report.text.get(self.offsets().bytes(span)).unwrap_or("")
    }

    /// What a reason or a warning calls it.
    #[doc(hidden)]
    pub fn name(&self) -> &str {
        self.report.outlet.as_deref().or(self.lettered.as_deref()).unwrap_or(&self.report.id)
    }

    /// The title before, in and after a span of it.
    #[doc(hidden)]
    pub fn title_around(&self, span: Span) -> [&str; 3] {
        let title = self.report.title.as_deref().unwrap_or("");
        let bytes = Offsets::new(title).bytes(span);
        [title.get(..bytes.start), title.get(bytes.clone()), title.get(bytes.end..)].map(|words| words.unwrap_or(""))
    }

    /// Whether it tells of several incidents of the same days, each with casualties of its own.
    pub fn is_round_up(&self) -> bool {
        self.incidents.iter().any(|incident| incident.current)
    }

    /// The sentence in which a span starts, or the span itself if it starts in none.
    pub fn sentence_of(&self, span: Span) -> Span {
        let index = self.sentences.partition_point(|sentence| sentence.end <= span.start);
        self.sentences.get(index).copied().filter(|sentence| sentence.start <= span.start).unwrap_or(span)
    }

    /// Whether a figure is of attackers whom the report counts apart from the dead.
    #[doc(hidden)]
    pub fn counts_apart(&self, figure: &Figure) -> bool {
        let attackers = figure.group == Some(Group::Attackers) && figure.fate() == Some(Fate::Killed);
        attackers && (self.toll.attackers_killed.is_some() || figure.covers != crate::Covers::Whole)
    }

    /// The name of the user's language model that labelled it, if one did.
    pub fn read_by(&self) -> Option<&str> {
        Some(&self.labels.model.as_ref()?.name)
    }

    /// A figure's label, if it has one.
    pub fn label(&self, figure: &Figure) -> Option<&crate::CountLabel> {
        self.labels.counts.get(figure.label?)
    }

    /// The speaker of the attribution at an index, as figures and counts give it.
    pub fn speaker(&self, attribution: Option<usize>) -> Option<&str> {
        self.attributions.get(attribution?)?.speaker.as_deref()
    }

    #[doc(hidden)]
    pub fn offsets(&self) -> &Offsets {
        self.offsets.0.get_or_init(|| Offsets::new(&self.report.text))
    }
}

/// It follows from the labels, so it takes no part in equality.
#[doc(hidden)]
#[derive(Debug, Clone, Default)]
pub struct BuiltIn(pub Option<Box<Reading>>);

impl PartialEq for BuiltIn {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A cache, so it takes no part in equality.
#[derive(Debug, Clone, Default)]
struct LazyOffsets(OnceLock<Offsets>);

impl PartialEq for LazyOffsets {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Words, and whose they are.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Attribution {
    /// What is said.
    pub content: Vec<Span>,
    /// The source as the sentence has it: "he".
    pub source: Vec<Span>,
    /// The words that attribute: "said", "according to".
    pub cue: Vec<Span>,
    /// Whether the content holds a quotation.
    pub direct: bool,
    /// Who the source is: the fullest name in the report, or else its description.
    pub speaker: Option<String>,
    /// The quoted stretches of the content, without their quotation marks.
    pub quotations: Vec<Span>,
    /// The attribution that relays this one: the agency that quoted the spokesman.
    pub via: Option<usize>,
}

/// A date or a time of day.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Time {
    /// The words.
    pub span: Span,
    /// An ISO 8601 date, date-time or prefix; `None` where the words cannot be resolved.
    pub value: Option<String>,
}

/// A proper name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Name {
    /// The words, without titles.
    pub span: Span,
    /// What it names.
    pub kind: NameKind,
}

/// What a proper name names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NameKind {
    /// A person.
    Person,
    /// An institution, a company, a party or an armed group.
    Organisation,
    /// A country, a settlement, a street or a building.
    Place,
}

/// One person harmed in the main event.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Victim {
    /// The fullest name that the report gives.
    pub name: Option<String>,
    /// Age in years.
    pub age: Option<u32>,
    /// Sex, where the words give it.
    pub sex: Option<Sex>,
    /// How the report describes the person: "teacher".
    pub role: Option<String>,
    /// The group that the person belongs to.
    pub group: Option<Group>,
    /// The last that the report says of the person.
    pub fate: Fate,
    /// The words that name the person and give the fate.
    pub spans: Vec<Span>,
}

/// A victim's sex.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sex {
    /// Female.
    Female,
    /// Male.
    Male,
}

/// What became of a victim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    /// Killed, or died later.
    Killed,
    /// Wounded.
    Wounded,
    /// Missing.
    Missing,
}

impl Fate {
    /// Its name in JSON and in prose, which is also that of the measure.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Killed => "killed",
            Self::Wounded => "wounded",
            Self::Missing => "missing",
        }
    }

    /// The entry of the toll under which victims with this fate are counted.
    #[doc(hidden)]
    pub fn entry(self) -> Casualty {
        match self {
            Self::Killed => Casualty::Killed,
            Self::Wounded => Casualty::Wounded,
            Self::Missing => Casualty::Missing,
        }
    }
}

/// What a report's main event was, when and where it happened, and who is said to have done it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Event {
    /// The day, as an ISO 8601 date or prefix.
    pub date: Option<Cited>,
    /// The place, as the report names it.
    pub place: Option<Cited>,
    /// The place in the gazetteer. Where it is unknown or ambiguous: the least area that the report
    /// puts it in, else `None`.
    pub location: Option<Location>,
    /// Who claimed responsibility.
    pub claimed_by: Option<Cited>,
    /// The news agency that the text credits as its own origin.
    pub agency: Option<Cited>,
    /// What sort of event it was.
    #[serde(default)]
    pub kind: Option<CitedKind>,
    /// The words that say what happened, beyond its kind: the site, the means or cause, the size, who the victims were.
    #[serde(default)]
    pub what: Vec<Cited>,
    /// The class of the weapon: `firearm`, `vehicle_bomb`.
    #[serde(default)]
    pub weapon: Option<Cited>,
    /// The class of what was attacked: `police`, `worship`.
    #[serde(default)]
    pub target: Option<Cited>,
    /// The words that call it a suicide attack.
    #[serde(default)]
    pub suicide: Option<Span>,
    /// Who claimed it, is blamed or denied it. The one whom the report most says did it comes first.
    #[serde(default)]
    pub actors: Vec<CitedActor>,
    /// The sides that its passages take on matters that are no number.
    #[serde(default)]
    pub versions: Vec<Version>,
    /// The last day, where the words give a span of days. `date` is then the first.
    #[serde(default)]
    pub date_end: Option<String>,
    /// The report's own local day, where its text or its time zone makes that differ from `published`.
    #[serde(default)]
    pub written: Option<String>,
    /// How the event lies to `place`, where it is not in it.
    #[serde(default)]
    pub vicinity: Option<Vicinity>,
    /// The places that `place` may be, where the report does not settle which.
    #[serde(default)]
    pub namesakes: Vec<Location>,
}

/// A value, with the words that it rests on.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cited {
    /// The value.
    pub value: String,
    /// The words.
    pub span: Span,
}

/// A place in the gazetteer.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Location {
    /// The gazetteer's spelling.
    pub name: String,
    /// How large a place it is.
    pub level: PlaceLevel,
    /// The country's English name.
    pub country: String,
    /// The country's two-letter ISO 3166 code.
    pub country_code: String,
    /// The first-level division: a state, a province.
    pub division: Option<String>,
    /// Degrees north.
    pub latitude: Option<f64>,
    /// Degrees east.
    pub longitude: Option<f64>,
    /// The second-level division: a county, a district.
    #[serde(default)]
    pub district: Option<String>,
    /// Whether this town only stands in for a village that is named with it, and that the gazetteer lacks.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub nearby: bool,
}

/// How large a place is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlaceLevel {
    /// A village, town or city.
    #[default]
    Settlement,
    /// A second-level division: a county, a district.
    District,
    /// A first-level division.
    Division,
    /// A country.
    Country,
}
