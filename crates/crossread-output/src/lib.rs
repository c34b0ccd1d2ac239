//! Writes crossread's results: for the terminal, as HTML, and through [`export`] as tables, maps and coders' rows.
//!
//! The first two start from the same [`Item`]s: a label, a reason and the passages behind it. Nothing here
//! decides anything about the reports; it only orders, folds and words what the library found.
//! Text from a report is always shown as text: see [`safe`].

mod account;
mod cast;
mod check;
mod digest;
pub mod export;
pub mod html;
mod item;
pub mod markdown;
mod passage;
pub mod phrasing;
pub mod safe;
mod table;
pub mod terminal;
mod timeline;

pub use account::account_text;
pub use cast::Cast;
pub use digest::{conflicts, numbered};
pub use item::{Item, Tone};
pub use passage::Passage;
