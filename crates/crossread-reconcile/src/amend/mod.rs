//! A reviewer's view of a reading, and their decisions on it. Internal: the casebook is its only user.

mod best;
mod claims;
mod labels;

pub use best::choose_best;
pub use claims::claims;
pub use crossread_model::{Claim, Role};
pub use labels::{Change, relabelled};
