//! From a report's labelled numbers and people to its figures, and the counts that may be its toll.
//!
//! `harm` finds each statement that someone was killed, wounded or lost; `parties` and `counts` add up people who are
//! told of one by one; `candidates` lists what reconciling will choose among. `casualties` runs them in order.

pub(crate) mod arithmetic;
pub(crate) mod candidates;
pub(crate) mod casualties;
pub(crate) mod counts;
pub(crate) mod figures;
pub(crate) mod harm;
pub(crate) mod measure;
pub(crate) mod parties;
pub(crate) mod people;
pub(crate) mod qualifiers;
pub(crate) mod setting;
pub(crate) mod sources;
pub(crate) mod totals;
pub(crate) mod unread;
