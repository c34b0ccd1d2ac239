//! What a reviewer says of a count.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Bound, Casualty, Group};

/// What some words say about casualties, in the terms in which a reviewer judges it.
///
/// Casebooks store its serialised form.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Claim {
    /// The entry of the toll.
    pub casualty: Casualty,
    /// The number of people; `None` for a vague word.
    pub value: Option<u64>,
    /// How the words qualify it.
    pub bound: Bound,
    /// The upper end, for a range.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub up_to: Option<u64>,
    /// The group that the people belong to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Group>,
    /// How it enters the report's toll.
    pub role: Role,
}

/// How a figure enters its report's toll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// It is a whole count.
    Total,
    /// It is added to the report's other groups.
    Addend,
    /// Its people are already in another figure.
    Subset,
    /// A later figure replaces it.
    Replaced,
    /// It is feared, foreseen or denied.
    Unconfirmed,
    /// It is about another event.
    Background,
}
