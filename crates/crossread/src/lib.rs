//! Reconciles news reports of one event: what they agree on, where they conflict, and who said it.
//!
//! A [`Reader`] turns each [`Report`] into a [`Reading`]. Three functions take readings:
//!
//! | function | job | result |
//! | --- | --- | --- |
//! | [`compare`] | reconcile the reports of one event | a [`Comparison`] |
//! | [`stories`] | sort a pile into events, and reconcile each | a [`Comparison`] for each event |
//! | [`check`] | check a draft against its sources | a [`Check`] |
//!
//! None of them can fail, or touches a file, the clock or the network. Their results serialise, through
//! serde, to the JSON that the `crossread` command prints. The reports in these examples are invented.
//!
//! # Comparing
//!
//! Whatever is asserted carries a [`Span`], in code points; [`Reading::words`] gives its text. A toll that no
//! report gives is `None`, never 0.
//!
//! ```
//! use crossread::{Reader, Report, Status};
//!
//! let reader = Reader::new();
//! let reports = [
//!     Report::new("courier", "A market fire killed 19 people. Police said 31 people were injured."),
//!     Report::new("radio", "Nineteen people died in the market fire. A doctor said 58 people were injured."),
//! ];
//! let comparison = crossread::compare(reports.map(|report| reader.read(report)).into());
//!
//! assert_eq!(comparison.record.killed.as_ref().map(|killed| killed.best), Some(19));
//! assert_eq!(comparison.record.missing, None);
//!
//! let conflict = comparison.findings.iter().find(|finding| finding.status == Status::Conflict).unwrap();
//! let words = conflict.evidence.iter().map(|cited| comparison.report(&cited.report).unwrap().words(cited.span));
//! assert_eq!(words.collect::<Vec<_>>(), ["31 people", "58 people"]);
//! ```
//!
//! # Sorting a pile
//!
//! Give each report its date where you know it. Dates resolve words such as "Monday", and tell a toll that
//! was updated from a conflict.
//!
//! ```
//! use crossread::{Reader, Report};
//!
//! let reader = Reader::new();
//! let read = |(id, published, text): (&str, &str, &str)| {
//!     let mut report = Report::new(id, text);
//!     report.published = Some(published.to_owned());
//!     reader.read(report)
//! };
//! let pile = [
//!     ("a", "2024-05-06", "A ferry capsized off Kestrel Island on Monday, killing seven people."),
//!     ("b", "2024-05-07", "The death toll from Monday's ferry disaster off Kestrel Island rose to 15."),
//!     ("c", "2024-08-20", "Nine miners were killed by a gas explosion at a pit in Corvena."),
//! ];
//! let events = crossread::stories(pile.map(read).into());
//!
//! let killed = events.iter().map(|event| event.record.killed.as_ref().map(|killed| killed.best));
//! assert_eq!(killed.collect::<Vec<_>>(), [Some(15), Some(9)]);
//! ```
//!
//! # Checking a draft
//!
//! ```
//! use crossread::{Reader, Report, Verdict};
//!
//! let reader = Reader::new();
//! let source = reader.read(Report::new("wire", "The fire killed 19 people, police said."));
//! let draft = reader.read(Report::new("draft", "The fire killed 91 people."));
//!
//! assert_eq!(crossread::check(draft, vec![source]).verdict, Verdict::Contradicted);
//! ```

mod jobs;
mod memory;
mod reader;

#[doc(hidden)]
pub use crossread_label::{Mark, Marks};
pub use crossread_model::{AccountSentence, Point, SourceAnswer, SourceRow, SourceTable};
pub use crossread_model::{
    Actor, ActorRecord, ActorRole, ActorType, CitedActor, CitedKind, EventKind, PlaceRelation, Version, Vicinity,
};
pub use crossread_model::{Amended, Basis, Changed, Rule};
pub use crossread_model::{
    Attribution, Bound, Casualty, Certainty, Change, Check, Cited, Comparison, Count, Coverage, Covers, Estimate,
    Event, Evidence, Fate, Figure, Finding, FindingKind, Group, GroupEstimate, Incident, Limit, Link, Location, Name,
    NameKind, Note, NoteKind, Order, PlaceLevel, Reading, Record, Report, Review, SCHEMA, Scope, Sex, Span, Status,
    Time, Toll, TollPoint, Verdict, Victim, VictimRecord,
};
pub use crossread_model::{Camp, DisputeLabel, Matter, ModelLabels, RoleLabel, SourceLabel, TollLabel, VictimLabel};
pub use crossread_model::{Candidate, Chance, CountLabel, DoubtfulName, KindLabel, Labels, Origin, Tag, WordLabel};
#[doc(hidden)]
pub use crossread_model::{Measure, page_address, read_by, report_letter, without_secrets};
pub use crossread_places::DumpError as GazetteerError;

/// The English name of the country with this two-letter code.
#[doc(hidden)]
pub fn country_name(code: &str) -> Option<&'static str> {
    Some(crossread_places::Gazetteer::builtin().country(code)?.name())
}
pub use crossread_reconcile::{Inference, Meaning};
#[doc(hidden)]
pub use crossread_reconcile::{amend, write_account, write_amended_account};
pub use jobs::{
    check, check_by_meaning, compare, compare_by_meaning, compare_with_copies, stories, stories_by_meaning,
    stories_with_progress,
};
#[doc(hidden)]
pub use jobs::{compare_filed, pile};
pub use reader::{LexiconError, Reader};
