//! Applies a reviewer's decisions to a reading or a record. Internal: the casebook is its only user.
//!
//! A reading is patched and never read again, so whatever the reviewer left alone stays as the
//! reader had it. After [`apply`], its `figures`, `counts` and `toll` agree with each other.

mod best;
mod claim;
mod figures;

pub use best::choose_best;
pub use claim::{Claim, Role, claims};
pub use figures::{Change, apply, is_reviewers};
