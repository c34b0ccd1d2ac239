//! What comes of checking a draft against its sources.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Evidence, Reading, Span};

/// A draft, checked.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Check {
    /// The version of the JSON layout.
    #[schemars(extend("const" = crate::SCHEMA))]
    pub schema: u32,
    /// The gravest verdict among the notes; `unsupported` for a draft that states nothing.
    pub verdict: Verdict,
    /// In the order of the draft. Every sentence that states something has at least one.
    pub notes: Vec<Note>,
    /// The draft.
    pub draft: Reading,
    /// The sources, by time of publication and then by id.
    pub sources: Vec<Reading>,
    /// What a user must know before trusting the check.
    pub warnings: Vec<String>,
}

impl Check {
    /// The source with this id.
    pub fn source(&self, id: &str) -> Option<&Reading> {
        self.sources.iter().find(|reading| reading.report.id == id)
    }

    /// The notes that an editor must look at: those that are contradicted, unsupported or a caution.
    pub fn complaints(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| note.verdict <= Verdict::Caution)
    }

    /// The verdict on the draft as one claim: `supported`, `contradicted` or `unsupported`.
    ///
    /// A caution is on something that a source does say. What is unchecked has not been found.
    pub fn claim_verdict(&self) -> Verdict {
        match self.verdict {
            Verdict::Contradicted | Verdict::Unsupported => self.verdict,
            _ if self.notes.iter().any(|note| note.verdict == Verdict::Unchecked) => Verdict::Unsupported,
            _ => Verdict::Supported,
        }
    }

    /// Puts the notes in order, and draws the verdict from them.
    #[doc(hidden)]
    pub fn settle(&mut self) {
        self.notes.sort_by_key(|note| (note.span, note.verdict, note.kind));
        self.verdict = self.notes.iter().map(|note| note.verdict).min().unwrap_or(Verdict::Unsupported);
    }
}

/// How some words of the draft stand to the sources.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Note {
    /// The words in the draft.
    pub span: Span,
    /// How they stand.
    pub verdict: Verdict,
    /// What the note is about.
    pub kind: NoteKind,
    /// The reason for the verdict, in plain words.
    pub why: String,
    /// The sources' words. For an unsupported statement, the nearest that were found.
    pub evidence: Vec<Evidence>,
    /// For a quotation, where it departs from the first piece of evidence.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
    /// The model's score from 0 to 1, only on notes that a model made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model_score: Option<f64>,
}

impl Note {
    #[doc(hidden)]
    pub fn new(span: Span, verdict: Verdict, kind: NoteKind, why: impl Into<String>) -> Self {
        Self { span, verdict, kind, why: why.into(), evidence: Vec::new(), changes: Vec::new(), model_score: None }
    }

    #[doc(hidden)]
    pub fn citing(mut self, evidence: impl IntoIterator<Item = Evidence>) -> Self {
        for evidence in evidence {
            if !self.evidence.iter().any(|cited| cited.report == evidence.report && cited.span == evidence.span) {
                self.evidence.push(evidence);
            }
        }
        self
    }
}

/// How words stand to the sources, the gravest first. No verdict says what is true.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The sources say otherwise.
    Contradicted,
    /// Not found in the sources.
    Unsupported,
    /// A source says it, but with a reserve that the draft has lost.
    Caution,
    /// A sentence that is reworded too freely for the rules, and in which they find no fault.
    Unchecked,
    /// A source says it.
    Supported,
}

impl Verdict {
    /// The verdict as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Contradicted => "contradicted",
            Self::Unsupported => "unsupported",
            Self::Caution => "caution",
            Self::Unchecked => "unchecked",
            Self::Supported => "supported",
        }
    }
}

/// What a note is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoteKind {
    /// A number.
    Figure,
    /// A figure that has since been replaced.
    Outdated,
    /// A bound, an estimate or an unconfirmed figure, given as plain fact.
    Bound,
    /// A part given as the total, or the total as a part.
    Subset,
    /// A figure for one thing given for another: the wounded as the killed.
    Measure,
    /// Another event's figure given as this one's.
    OtherEvent,
    /// A figure on which the sources conflict, stated flatly.
    Contested,
    /// One voice's claim, without the voice.
    Attribution,
    /// The words of a quotation.
    Quotation,
    /// Who said something.
    Speaker,
    /// A name, or its spelling.
    Name,
    /// Someone's age.
    Age,
    /// A date, a weekday or a time of day.
    Date,
    /// A place.
    Place,
    /// A sentence as a whole.
    Statement,
}

impl NoteKind {
    /// The kind as JSON spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Figure => "figure",
            Self::Outdated => "outdated",
            Self::Bound => "bound",
            Self::Subset => "subset",
            Self::Measure => "measure",
            Self::OtherEvent => "other_event",
            Self::Contested => "contested",
            Self::Attribution => "attribution",
            Self::Quotation => "quotation",
            Self::Speaker => "speaker",
            Self::Name => "name",
            Self::Age => "age",
            Self::Date => "date",
            Self::Place => "place",
            Self::Statement => "statement",
        }
    }
}

/// One place where a quotation departs from its source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Change {
    /// The draft's words; empty where the draft leaves words out.
    pub draft: Span,
    /// The source's words; empty where the draft adds words.
    pub source: Span,
}
