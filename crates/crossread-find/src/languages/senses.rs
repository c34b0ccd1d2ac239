//! A text's words, as far as they can be set beside those of an English one.

use crossread_model::Span;

use crate::languages::file::{Entry, Language};
use crate::languages::tokens::tokens;

/// The forms of one word share so many letters.
const STEM: usize = 6;

/// A word, or a phrase that English has one word or name for.
#[derive(Debug, Clone, PartialEq)]
pub struct Word {
    /// Where it stands.
    pub span: Span,
    /// What it is.
    pub sense: Sense,
    /// Whether only space or a hyphen parts it from the word before.
    pub follows_closely: bool,
}

/// What a word is.
#[derive(Debug, Clone, PartialEq)]
pub enum Sense {
    /// One too common to tell texts apart.
    Stop,
    /// A number, in plain digits.
    Digits(String),
    /// One that the language's file gives in English.
    English(&'static str),
    /// A place, by the gazetteer's name.
    Place(&'static str),
    /// Any other with a capital, without its accents.
    Name(String),
    /// The stem of any other.
    Other(String),
}

impl Language {
    /// The words of a text, in order.
    pub fn words(&self, text: &str) -> Vec<Word> {
        let (tokens, mut at, mut found) = (tokens(text), 0, Vec::new());
        while let Some(token) = tokens.get(at) {
            let listed = self.phrase(&tokens[at..], |entry| match entry {
                Entry::Place(name) if token.is_capitalised => Some(Sense::Place(name)),
                Entry::English(word) => Some(Sense::English(word)),
                Entry::Stop | Entry::Article | Entry::And => Some(Sense::Stop),
                _ => None,
            });
            let opens = at == 0 || matches!(token.after, Some('.' | '!' | '?' | '\n' | '"' | '“' | '«' | '¿' | ':'));
            let goes_on = tokens.get(at + 1).is_some_and(|next| next.is_capitalised && next.follows_closely());
            let (sense, length) = listed.unwrap_or_else(|| match () {
                () if token.number.is_some() => (Sense::Digits(token.folded.clone()), 1),
                // Without a list, a short word is most often a common one.
                () if !self.is_known() && token.folded.len() <= 3 => (Sense::Stop, 1),
                () if token.is_capitalised && (!opens || goes_on) => (Sense::Name(token.folded.clone()), 1),
                () => (Sense::Other(token.folded.chars().take(STEM).collect()), 1),
            });
            let span = Span::new(token.span.start, tokens[at + length - 1].span.end);
            found.push(Word { span, sense, follows_closely: token.follows_closely() });
            at += length;
        }
        found
    }
}
