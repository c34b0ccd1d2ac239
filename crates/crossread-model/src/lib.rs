//! The data model of crossread. Its serialised form is the JSON that the commands print.
//!
//! It stands between a language's reader and reconciling, and knows neither. The `crossread` crate re-exports
//! the stable part; the rest may change in any release.

mod account;
mod address;
mod amended;
mod blank;
mod candidate;
mod chance;
mod check;
mod claim;
mod comparison;
mod coverage;
mod credit;
mod figure;
mod happening;
mod incident;
mod labels;
mod measure;
mod model_labels;
mod reading;
mod report;
mod rule;
mod span;
pub mod terms;
pub mod weights;
pub mod wording;

pub use account::*;
pub use address::{page_address, without_secrets};
pub use amended::{Amended, Changed};
pub use blank::Blank;
pub use candidate::*;
pub use chance::Chance;
pub use check::*;
pub use claim::{Claim, Role};
pub use comparison::*;
pub use coverage::*;
pub use credit::{Camp, Credit};
pub use figure::*;
pub use happening::*;
pub use incident::*;
pub use labels::*;
pub use measure::{Measure, Setting};
pub use model_labels::*;
pub use reading::*;
pub use report::{Report, report_letter};
pub use rule::Rule;
pub use span::{Offsets, Span};

/// The version of the JSON layout, given in every reading and comparison.
pub const SCHEMA: u32 = 2;
