//! How likely the fitted rankers must find something before it is said. A test shows that each can be reached.

/// A false conflict is worse than a missed one, so two figures must be this likely to be a dispute.
pub const DISPUTE: f32 = 0.55;
/// Less will do where the sources are plainly at odds. The keys list only the disputes that matter most.
pub const DISPUTE_AT_ODDS: f32 = 0.3;
/// An entry is sure if it is this likely to be right. A recorder would rather read one too many.
pub const SURE_TOLL: f32 = 0.94;
/// A victim is named at this chance: a false name is far worse than a missed one.
pub const NAMED_VICTIM: f32 = 0.8;
/// Someone is said to have claimed, done or denied it at this chance: a false accusation is the worst of faults.
pub const NAMED_ACTOR: f32 = 0.88;
/// Below those two, a name's sentence is left for a reviewer from this chance.
pub const WORTH_READING: f32 = 0.3;
