//! The words of a text in a form that can be compared between reports.

use std::borrow::Cow;
use std::ops::Range;

use crate::lexicon::{Lexicon, Pos, Tags, Word};
use crate::tokens::{Token, pieces};

/// A word or a number.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Term<'a> {
    /// The dictionary form in lower case: "shoot" for "Shot", "1200" for "1,200".
    pub stem: Cow<'a, str>,
    pub bytes: Range<usize>,
    /// Whether it is too common to tell statements apart.
    pub stop: bool,
    /// Whether it negates: "not", "no", "never".
    pub negative: bool,
}

impl<'a> Term<'a> {
    /// `None` for a mark.
    pub fn of(token: &Token<'a>) -> Option<Self> {
        // The stop of "Mr." is no part of the word.
        let own_stop = token.is_abbreviated() && !token.text[..token.text.len() - 1].contains('.');
        Self::new(&token.text[..token.text.len() - usize::from(own_stop)], token.start, token.word)
    }

    fn new(written: &'a str, start: usize, word: &'a Word) -> Option<Self> {
        written.starts_with(char::is_alphanumeric).then(|| Term {
            stem: if word.pos.is_empty() { guess_stem(written) } else { Cow::Borrowed(&*word.lemma) },
            bytes: start..start + written.len(),
            stop: word.can_be(Pos::FUNCTION) || word.has(Tags::STOP),
            negative: word.has(Tags::NEGATIVE),
        })
    }
}

impl Lexicon {
    /// Every word and number of a text, without the marks.
    pub fn terms<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Term<'a>> {
        pieces(text).filter_map(|bytes| Term::new(&text[bytes.clone()], bytes.start, self.lookup(&text[bytes])))
    }
}

/// [`Lexicon::terms`] by the built-in vocabulary.
pub fn terms(text: &str) -> impl Iterator<Item = Term<'_>> {
    Lexicon::builtin().terms(text)
}

/// The lexicon lists the common verbs, so an unknown word loses only a plural ending. A name keeps it.
fn guess_stem(written: &str) -> Cow<'_, str> {
    if !written.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return written.chars().filter(|&c| c != ',').flat_map(char::to_lowercase).collect();
    }
    match written.strip_suffix('s') {
        Some(stem) if stem.len() > 4 && stem.ends_with("ie") => format!("{}y", &stem[..stem.len() - 2]).into(),
        Some(stem) if stem.len() > 2 && !stem.ends_with(['s', 'u', 'i']) => stem.into(),
        _ => written.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_dictionary_forms_and_marks_stop_words() {
        let kept: Vec<_> = terms("The kilns weren't in 1,200 Bakeries, or orchards.").filter(|t| !t.stop).collect();
        assert_eq!(kept.iter().map(|term| &*term.stem).collect::<Vec<_>>(), ["kiln", "1200", "bakeries", "orchard"]);
    }
}
