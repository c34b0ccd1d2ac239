//! Finds the sentences, numerals, dates and words of a text that is not English. It says nothing of what they mean.
//!
//! All that it knows of a language is in one file of `data/languages`, which `docs/second-reader.md` describes. A language with
//! no file still has sentences, and numbers in digits. The interface may change in any release.

mod dates;
mod file;
mod numerals;
mod senses;
mod sentences;
mod tokens;

use std::sync::LazyLock;

pub use file::Language;
pub use numerals::Numeral;
pub use senses::{Sense, Word};

/// Each file's name, which is its language's ISO 639-3 code, and its rows.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// The language with an ISO 639-3 code.
pub fn language(code: &str) -> &'static Language {
    static KNOWN: LazyLock<Vec<Language>> = LazyLock::new(|| {
        FILES.iter().map(|(code, rows)| Language::parse(rows).unwrap_or_else(|row| panic!("{code}: {row}"))).collect()
    });
    static UNKNOWN: LazyLock<Language> = LazyLock::new(Language::default);
    FILES.iter().position(|(known, _)| *known == code).map_or(&UNKNOWN, |at| &KNOWN[at])
}

/// The codes of the languages that have a file.
pub fn codes() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(code, _)| code)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_file_can_be_read() {
        assert!(super::FILES.len() >= 2 && super::FILES.iter().all(|(code, _)| super::language(code).is_known()));
    }
}
