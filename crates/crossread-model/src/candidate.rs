//! What a report's labels offer to reconciling, which pools it across reports and then judges it once.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Chance, CitedActor, Count, Credit, Origin, Victim};

/// A count that may be an entry of the toll.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Candidate {
    /// The count. In JSON its fields stand beside these.
    #[serde(flatten)]
    pub count: Count,
    /// The chance, by its label, that it is a whole count of its fate. For a sum, that of its likeliest term.
    pub whole: Chance,
    /// The chance that it is another event's. For a sum, that of its most doubtful term.
    pub other: Chance,
    /// The chance that its report sets a rival beside it.
    pub disputed: Chance,
    /// Whether it is what the people whom the report tells of add up to.
    pub tallied: bool,
    /// Who decided its labels.
    pub by: Origin,
    /// Where a second reader gives it as the record's entry, the chance that it is right to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub filed: Option<Chance>,
}

/// Everyone whom a report may name as a victim, an actor or a source. It is never written out, since the doubtful are among them.
#[derive(Debug, Clone, Default)]
pub struct Named {
    /// With those who are only described.
    pub victims: Vec<NamedVictim>,
    /// One for each passage.
    pub actors: Vec<NamedActor>,
    /// One for each attribution.
    pub credits: Vec<Credit>,
}

/// It is derived again on loading, so it takes no part in equality.
impl PartialEq for Named {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Someone who may be a victim.
#[derive(Debug, Clone)]
pub struct NamedVictim {
    /// The person.
    pub victim: Victim,
    /// The chance of this fate at the name's likeliest mention.
    pub best: Chance,
    /// Its mean over the mentions of the full name.
    pub mean: Chance,
}

/// A passage that may give an actor a role.
#[derive(Debug, Clone)]
pub struct NamedActor {
    /// The actor, its role and the passage.
    pub cited: CitedActor,
    /// The chance that the passage gives it that role.
    pub role: Chance,
    /// The chance that it is one who claimed the event or is blamed for it, here or elsewhere.
    pub doer: Chance,
    /// A second reader's number for it, and the rank of this spelling.
    pub party: Option<(u32, usize)>,
}
