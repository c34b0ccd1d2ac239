//! What comes of reconciling the reports of one event.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::account::{AccountSentence, Point, SourceTable};
use super::happening::{ActorRecord, EventKind, Vicinity};
use super::{Bound, Casualty, Chance, Fate, Group, Location, Reading, Scope, Sex, Span, Tag};

/// The reports of one event, reconciled.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Comparison {
    /// The version of the JSON layout.
    #[schemars(extend("const" = crate::SCHEMA))]
    pub schema: u32,
    /// The readings, by time of publication and then by id.
    pub reports: Vec<Reading>,
    /// Every report's id once. Copies and cuts of one text share a list, and count as one voice.
    pub origins: Vec<Vec<String>>,
    /// For each origin, the agency that its text credits.
    pub agencies: Vec<Option<String>>,
    /// The ids of the reports that are about another event. They give no finding, and nothing to the record.
    #[serde(default)]
    pub set_aside: Vec<String>,
    /// One finding for each thing that is claimed, the weightiest first.
    pub findings: Vec<Finding>,
    /// What a casualty recorder would file.
    pub record: Record,
    /// The victims, matched across reports.
    pub victims: Vec<VictimRecord>,
    /// The passages that may name a victim or an actor, but not surely enough for the name to be given.
    #[serde(default)]
    pub doubtful_names: Vec<DoubtfulName>,
    /// Every count of the main event, by time of publication.
    pub timeline: Vec<TollPoint>,
    /// Why each report is in this story. Empty when the user chose the reports.
    pub links: Vec<Link>,
    /// What a user must know before trusting the comparison.
    pub warnings: Vec<String>,
    /// The event's place in a casebook. Only on comparisons that come from one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub review: Option<Review>,
    /// The event in plain prose, built from the record and the findings. Empty where they hold nothing to tell.
    #[serde(default)]
    pub account: Vec<AccountSentence>,
    /// What happened and where, in a phrase: "a fire at a wedding hall in Orsa".
    #[serde(default)]
    pub happening: Option<String>,
    /// What is in doubt, to be confirmed before the account is printed.
    #[serde(default)]
    pub to_confirm: Vec<AccountSentence>,
    /// The names of the user's language models that labelled the reports.
    #[serde(default)]
    pub read_by: Vec<String>,
    /// Where they and the built-in reader differ on a toll, a victim or an accusation. It names nobody.
    #[serde(default)]
    pub readers_differ: Vec<AccountSentence>,
    /// Each source's latest answer to each question.
    #[serde(default)]
    pub who_says_what: SourceTable,
    /// The reports' own sentences that tell the most, the most telling first.
    #[serde(default)]
    pub points: Vec<Point>,
}

/// A passage that is left for a reviewer.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DoubtfulName {
    /// What someone in it may be: `killed`, `wounded`, `missing`, `claimed`, `blamed` or `denied`.
    pub tag: Tag,
    /// The chance of that, with all the reports in view.
    pub chance: Chance,
    /// The sentence.
    pub evidence: Evidence,
}

/// How an event stands in its casebook.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Review {
    /// The event's number, which never changes.
    pub event: u64,
    /// `doubt`, `sent_back`, `conflict`, `new`, `reviewed`, `signed_off` or `dismissed`.
    pub status: String,
    /// The reviewers' notes, oldest first, each after its author's name.
    pub notes: Vec<String>,
    /// What reviewers changed, beside what had been read.
    #[serde(default)]
    pub changes: Vec<crate::Amended>,
    /// The second reviewer, while the event is signed off.
    #[serde(default)]
    pub signed_off_by: Option<String>,
}

impl Comparison {
    /// How many independent voices tell of the event. Copies are one voice, and so are the stories of one agency.
    pub fn voices(&self) -> usize {
        let agency = |at: usize| self.agencies.get(at)?.as_deref().map(agency_initials);
        let kept = self.origins.iter().enumerate().filter(|(_, ids)| !ids.iter().all(|id| self.set_aside.contains(id)));
        kept.map(|(at, _)| agency(at).ok_or(at)).collect::<BTreeSet<_>>().len()
    }

    /// The reading with this id.
    pub fn report(&self, id: &str) -> Option<&Reading> {
        self.reports.iter().find(|reading| reading.report.id == id)
    }
}

/// The names of the user's language models that labelled some readings, in order.
#[doc(hidden)]
pub fn read_by(readings: &[Reading]) -> Vec<String> {
    readings.iter().filter_map(Reading::read_by).collect::<BTreeSet<_>>().into_iter().map(str::to_owned).collect()
}

/// One key for "AP" and "The Associated Press".
#[doc(hidden)]
pub fn agency_initials(name: &str) -> String {
    let name = name.to_lowercase();
    match name.trim_start_matches("the ").split([' ', '-']).collect::<Vec<_>>()[..] {
        [only] => only.to_owned(),
        ref words => words.iter().filter_map(|word| word.chars().next()).collect(),
    }
}

/// One thing that is claimed, and how the reports stand on it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Finding {
    /// What is claimed: "people killed".
    pub topic: String,
    /// How the reports stand on it.
    pub status: Status,
    /// The reason for the status, in plain words.
    pub why: String,
    /// What sort of claim it is.
    pub kind: FindingKind,
    /// Which event it is about.
    pub scope: Scope,
    /// The words that it rests on.
    pub evidence: Vec<Evidence>,
    /// The rule that decided the status.
    pub rule: crate::Rule,
    /// The model's score from 0 to 1, only on findings that a model made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model_score: Option<f64>,
}

/// How the reports stand on a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// They cannot both be taken as meant.
    Conflict,
    /// A later figure replaces an earlier one.
    Updated,
    /// Two or more independent reports say the same.
    Agree,
    /// They differ, but fit together: "at least 140" and "145".
    Compatible,
    /// Only one voice says it.
    Single,
}

/// What sort of claim a finding is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FindingKind {
    /// Killed, wounded or missing people, or a group among them.
    Toll,
    /// Who claimed the event.
    Responsibility,
    /// One victim's age or fate.
    Victim,
    /// Any other counted or measured thing.
    Figure,
    /// A statement that reports share.
    Statement,
    /// A speaker's quoted words.
    Quotation,
}

/// Words in one report.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Evidence {
    /// The report's id.
    pub report: String,
    /// The words: one sentence at most.
    pub span: Span,
    /// Who says them, where it is not the report itself.
    pub speaker: Option<String>,
    /// Evidence of one finding with the same side says the same thing, and can be shown folded.
    pub side: usize,
    /// Where the words are in the report's `title`. `span` is then empty.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_title: Option<Span>,
}

/// What a casualty recorder would file. An entry is `None` where no report says.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Record {
    /// People killed, without the attackers who are counted apart.
    pub killed: Option<Estimate>,
    /// People wounded.
    pub wounded: Option<Estimate>,
    /// People missing.
    pub missing: Option<Estimate>,
    /// Attackers killed.
    pub attackers_killed: Option<Estimate>,
    /// The killed and wounded by group. These are subsets of the entries above.
    pub groups: Vec<GroupEstimate>,
    /// The day, as an ISO 8601 date or prefix.
    pub date: Option<String>,
    /// The place, as the reports name it.
    pub place: Option<String>,
    /// The place in the gazetteer.
    pub location: Option<Location>,
    /// Who claimed responsibility.
    pub claimed_by: Option<String>,
    /// The words behind `date`.
    pub date_evidence: Vec<Evidence>,
    /// The words behind `place`.
    pub place_evidence: Vec<Evidence>,
    /// The words behind `claimed_by`.
    pub claimed_by_evidence: Vec<Evidence>,
    /// What sort of event it was.
    #[serde(default)]
    pub kind: Option<EventKind>,
    /// The class of the weapon.
    #[serde(default)]
    pub weapon: Option<String>,
    /// The class of what was attacked.
    #[serde(default)]
    pub target: Option<String>,
    /// Whether reports call it a suicide attack. `false` means only that none does.
    #[serde(default)]
    pub suicide: bool,
    /// Whoever the reports most say did it, a claimant included. `actors` says who says so, and how surely.
    #[serde(default)]
    pub blamed: Option<String>,
    /// Who claimed it, is blamed or denied it. The first is `blamed`, if anyone is.
    #[serde(default)]
    pub actors: Vec<ActorRecord>,
    /// The last day, where the reports give a span of days. `date` is then the first.
    #[serde(default)]
    pub date_end: Option<String>,
    /// How the event lies to `place`, where it is not in it.
    #[serde(default)]
    pub vicinity: Option<Vicinity>,
    /// The words behind `kind`.
    #[serde(default)]
    pub kind_evidence: Vec<Evidence>,
    /// The words behind `weapon`.
    #[serde(default)]
    pub weapon_evidence: Vec<Evidence>,
    /// The words behind `target`.
    #[serde(default)]
    pub target_evidence: Vec<Evidence>,
    /// The words behind `suicide`.
    #[serde(default)]
    pub suicide_evidence: Vec<Evidence>,
}

impl Record {
    /// One entry of the toll.
    pub fn get(&self, casualty: Casualty) -> Option<&Estimate> {
        match casualty {
            Casualty::Killed => self.killed.as_ref(),
            Casualty::Wounded => self.wounded.as_ref(),
            Casualty::Missing => self.missing.as_ref(),
            Casualty::AttackersKilled => self.attackers_killed.as_ref(),
        }
    }

    #[doc(hidden)]
    pub fn entry(&mut self, casualty: Casualty) -> &mut Option<Estimate> {
        match casualty {
            Casualty::Killed => &mut self.killed,
            Casualty::Wounded => &mut self.wounded,
            Casualty::Missing => &mut self.missing,
            Casualty::AttackersKilled => &mut self.attackers_killed,
        }
    }
}

/// The spread of the standing counts for one entry.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Estimate {
    /// The least standing count.
    pub low: u64,
    /// The latest credible total; among rivals, the one with most independent support.
    pub best: u64,
    /// The greatest standing count.
    pub high: u64,
    /// How the reports qualify `best`.
    pub bound: Bound,
    /// How many reports support `best`.
    pub reports: usize,
    /// How many independent sources those reports rest on.
    pub sources: usize,
    /// Why `best` was chosen, in plain words.
    pub why: String,
    /// The same as a value; `None` in a result of schema 1.
    #[serde(default)]
    pub basis: Option<Basis>,
    /// Whether a recorder could file `best` unread.
    #[serde(default)]
    pub sure: bool,
    /// What to look at before filing it, in a few words. `None` where it is sure.
    #[serde(default)]
    pub look_at: Option<String>,
    /// The signs that decided `best`, with their fitted weights.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub signs: String,
    /// Whether a reviewer chose `best`, in a casebook.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub chosen: bool,
    /// Whether a second reader gave `best`, and the built-in one has another or none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub readers_differ: bool,
    /// The words behind `best`.
    pub evidence: Vec<Evidence>,
}

/// Why a count is the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Basis {
    /// No other stands.
    Only,
    /// It replaces an earlier one.
    Latest,
    /// Others stand beside it, and are less likely to be the total.
    Likeliest,
    /// Sources dispute it, and their counts have less support.
    BestSupported,
    /// A reviewer chose it.
    Reviewer,
}

impl Basis {
    /// In prose: "the latest count".
    pub fn describe(self) -> &'static str {
        match self {
            Self::Only => "the only count",
            Self::Latest => "the latest count",
            Self::Likeliest => "the likeliest total",
            Self::BestSupported => "the best supported of rival counts",
            Self::Reviewer => "chosen by a reviewer",
        }
    }
}

/// The estimate for one group within an entry.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GroupEstimate {
    /// The entry.
    pub casualty: Casualty,
    /// The group.
    pub group: Group,
    /// Its estimate.
    pub estimate: Estimate,
}

/// One victim, as all the reports describe them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct VictimRecord {
    /// Every spelling of the name, the fullest first. Empty for an unnamed victim.
    pub names: Vec<String>,
    /// Every age that is given. More than one means that the reports differ.
    pub ages: Vec<u32>,
    /// Sex, where it is given.
    pub sex: Option<Sex>,
    /// Every description that is given.
    pub roles: Vec<String>,
    /// Every fate that is given, in order of publication.
    pub fates: Vec<Fate>,
    /// Whether a second reader names this victim, and the built-in one does not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub readers_differ: bool,
    /// The words about this victim.
    pub evidence: Vec<Evidence>,
}

/// One count, placed in time.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TollPoint {
    /// The entry of the toll.
    pub casualty: Casualty,
    /// The number of people.
    pub value: u64,
    /// How the words qualify it.
    pub bound: Bound,
    /// When its report was published.
    pub published: Option<String>,
    /// Whether a later count replaces it.
    pub replaced: bool,
    /// Whether it repeats a count that had already been replaced when it was published.
    pub stale: bool,
    /// Whose line it is on. A spokesman and his ministry have one name here.
    #[serde(default)]
    pub source: String,
    /// The report, the speaker and the words.
    pub evidence: Evidence,
}

/// Why a report is in its story.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Link {
    /// The report's id.
    pub report: String,
    /// The report in the story that it is closest to; `None` if it stands alone.
    pub to: Option<String>,
    /// What the two share, in plain words.
    pub why: String,
    /// Where it was a close call, the report in another story that it may belong with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rival: Option<String>,
}
