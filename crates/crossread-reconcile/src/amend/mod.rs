//! A reviewer's view of a reading, and their decisions on it. Internal: the casebook is its only user.

mod best;
mod claims;
mod disputes;
mod labels;

pub use best::choose_best;
pub use claims::claims;
pub use crossread_model::{Claim, Role};
pub use disputes::record_dispute;
pub use labels::{Change, relabelled};
