//! A casebook: one SQLite file that keeps reports, their events, and a reviewer's decisions.
//!
//! Reports and decisions are the truth. Readings and comparisons are made afresh from them
//! whenever they are asked for, so a better reader improves an old casebook; the few things that
//! are derived and stored ([`Summary`] and the indexes) are rebuilt when the reader changes.
//!
//! Every write is one transaction that has reached the disk when its call returns. Any number of
//! processes may use one file.

mod account;
mod add;
mod added;
mod amendment;
mod anchor;
mod best;
mod cache;
mod case;
mod check;
mod conflicts;
mod coverage;
mod decision;
mod doubt;
mod error;
pub mod feeds;
mod figures;
mod file;
mod fold;
pub mod follow;
mod hash;
mod identity;
mod input;
mod labels;
mod list;
mod log;
mod lookup;
mod mask;
mod publish;
mod query;
mod queue;
mod record;
mod regroup;
mod relabel;
mod remove;
mod rescue;
mod review;
mod ruling;
mod second;
mod similar;
mod sorting;
mod sources;
mod stamp;
mod store;
mod summary;
mod trail;
mod version;
mod vetting;
mod victims;
pub mod wording;

pub use add::Incoming;
pub use added::{Added, EventChange};
pub use amendment::{Amendment, Particulars, Person, ReportField};
pub use anchor::Anchor;
pub use case::Case;
pub use check::check;
pub use crossread::amend::{Claim, Role};
pub use decision::{Action, Decision, Seen, Signature};
pub use error::{Error, Result};
pub use file::Casebook;
pub use input::{Contents, Filed};
pub use list::{Filter, Listing, Row};
pub use log::check_name;
pub use publish::Audience;
pub use rescue::{Rescued, rescue};
pub use ruling::{CaseReport, Ruling};
pub use second::Asked;
pub use summary::{Spread, Status, Summary};
pub use trail::Doubt;
pub use version::{History, Version};

/// An event's number. It never changes, and is never given to another event.
pub type EventId = i64;
/// A decision's number in the log.
pub type DecisionId = i64;
/// A report's key. The log uses it and not the report's id, which may name a person.
pub type ReportKey = i64;
/// The key of one version of a report.
pub type VersionKey = i64;
