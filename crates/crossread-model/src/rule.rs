//! The typed reason for a finding's status.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Why a finding has its status.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// Only one voice says it.
    #[default]
    OneVoice,
    /// The reports give the same figure.
    SameFigure,
    /// The figures differ, but fit together.
    FiguresFit,
    /// The figures differ, and nothing says which is the later.
    FiguresUnordered,
    /// The figures may not count the same.
    FiguresUnsure,
    /// A later figure replaces an earlier one.
    FigureReplaced,
    /// Sources give figures that rule each other out.
    FiguresConflict,
    /// A source calls a figure false.
    FigureDenied,
    /// The reports give a victim the same fate.
    SameFate,
    /// A later report gives a victim another fate.
    FateChanged,
    /// The reports differ on a victim's fate.
    FatesConflict,
    /// The reports name the same claimant.
    SameClaimant,
    /// Claims are reported under different names.
    SeveralClaimants,
    /// The reports blame the same party.
    SameBlame,
    /// Different parties are blamed.
    SeveralBlamed,
    /// A party that is blamed denies it.
    BlameDenied,
    /// The reports differ on the cause, or on who the dead were.
    VersionsConflict,
    /// A second reader or a reviewer sets two passages against each other.
    LabelledDispute,
    /// The reports say it in much the same words.
    SharedWords,
    /// One report says the opposite of another.
    StatementNegated,
    /// One source rejects what another says.
    StatementRejected,
    /// The reports quote the same words.
    QuotedAlike,
    /// The reports quote it in different words.
    QuotedDifferently,
    /// The reports give the words to different speakers.
    SpeakersDiffer,
    /// One report's quotation is the opposite of another's.
    QuotationNegated,
    /// By `--meaning`, they say the same.
    MeaningSame,
    /// By `--meaning`, each rules the other out.
    MeaningOpposed,
    /// By `--meaning`, they speak of one thing.
    MeaningRelated,
    /// By `--meaning`, they tell of the same act.
    MeaningSameDeed,
    /// A reviewer found a conflict to be none.
    Reviewer,
    /// The name of a rule that a saved result has from another release.
    #[serde(untagged)]
    Other(String),
}
