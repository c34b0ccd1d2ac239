//! The ways in which a sentence can say that someone was harmed.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Construction {
    /// None that is known: only the label says so.
    Labelled,
    MurderSuicide,
    SameVerbLeftOut,
    DescribedAsHarmed,
    Nobody,
    DoubleOrTriple,
    Bodies,
    Deaths,
    ShootingOf,
    Injuries,
    Condition,
    Casualties,
    LivesLost,
    Toll,
    PartOfAGroup,
    TheLatestOfSeveralDeaths,
    Corrected,
    SuicideAttack,
    VerbOfDeath,
    VerbOfInjury,
    ShotOrStabbed,
    Hit,
    State,
    ToDeath,
    TheSameFate,
    TakenToHospital,
    InHospital,
    Lost,
    DidNotSurvive,
}

impl Construction {
    /// As a figure's `rule` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Labelled => "labelled",
            Self::MurderSuicide => "murder-suicide",
            Self::SameVerbLeftOut => "same verb left out",
            Self::DescribedAsHarmed => "described as harmed",
            Self::Nobody => "none",
            Self::DoubleOrTriple => "double or triple",
            Self::Bodies => "bodies",
            Self::Deaths => "deaths",
            Self::ShootingOf => "shooting of",
            Self::Injuries => "injuries",
            Self::Condition => "condition",
            Self::Casualties => "casualties",
            Self::LivesLost => "lives lost",
            Self::Toll => "toll",
            Self::PartOfAGroup => "part of a group",
            Self::TheLatestOfSeveralDeaths => "the latest of several deaths",
            Self::Corrected => "corrected",
            Self::SuicideAttack => "suicide attack",
            Self::VerbOfDeath => "verb of death",
            Self::VerbOfInjury => "verb of injury",
            Self::ShotOrStabbed => "shot or stabbed",
            Self::Hit => "hit",
            Self::State => "state",
            Self::ToDeath => "to death",
            Self::TheSameFate => "the same fate",
            Self::TakenToHospital => "taken to hospital",
            Self::InHospital => "in hospital",
            Self::Lost => "lost",
            Self::DidNotSurvive => "did not survive",
        }
    }
}
