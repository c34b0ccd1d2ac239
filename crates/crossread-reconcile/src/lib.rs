//! Reconciles readings: copies, findings, the record, stories and checks.
//!
//! Each of these uses only those before it: `copies`, `likeness`, `compare`, and then `stories` and `check`.
//!
//! The interface serves the `crossread` crate and may change in any release.

mod account;
pub mod amend;
mod check;
mod compare;
mod copies;
mod likeness;
mod meaning;
mod merge;
mod moment;
mod sets;
mod stories;

use crossread_model::*;

pub use account::{write_account, write_amended_account};
pub use check::check;
pub use compare::{compare_by, compare_filed, compare_with_copies, judge_alone, judge_alone_by, thresholds};
pub use meaning::{Inference, Meaning, check_by_meaning, compare_by_meaning, stories_by_meaning};
pub use stories::{fitting, pile, stories_with_progress};
