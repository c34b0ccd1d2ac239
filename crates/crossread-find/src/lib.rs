//! The first step, *find*: from an English text to its sentences, numbers, times, names and clauses. [`languages`] finds
//! the first three in other languages.
//!
//! Each pass reads only earlier ones, accepts any string, and does bounded work per sentence.
//! The interface serves the `crossread` crate and may change in any release.

#![allow(missing_docs)]

pub mod chunks;
mod clauses;
mod cover;
mod document;
pub mod languages;
pub mod lexicon;
pub mod phrases;
pub mod quotes;
pub mod sentences;
pub mod speech;
mod terms;
pub mod tokens;

pub use cover::CoverWord;
pub use document::{Document, Phrase, Tokens};
pub use lexicon::{EventCue, EventWord, Lexicon, LexiconError, Pos, Tags, Word};
pub use terms::{Term, terms};
pub use tokens::{Gap, Mark, Shape, Token};
