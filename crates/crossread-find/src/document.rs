//! One text with the result of every pass, and the order in which the passes run.

use std::ops::Range;

use crate::chunks::{self, Syntax};
use crate::clauses;
use crate::lexicon::{Lexicon, Word};
use crate::phrases::names::{self, Name};
use crate::phrases::quantities::{self, Quantity};
use crate::phrases::times::{self, Time};
use crate::quotes::{self, Quote};
use crate::sentences::{self, Sentence};
use crate::tokens::{Token, tokenise};

/// A range of indexes into [`Document::tokens`].
pub type Tokens = Range<usize>;

/// Every list is in the order of the text.
#[derive(Debug)]
pub struct Document<'a> {
    pub text: &'a str,
    pub lexicon: &'a Lexicon,
    pub tokens: Vec<Token<'a>>,
    pub sentences: Vec<Sentence>,
    pub quotes: Vec<Quote>,
    /// The day that the text means by "today".
    pub today: Option<jiff::civil::Date>,
    pub times: Vec<Time>,
    pub names: Vec<Name>,
    pub quantities: Vec<Quantity>,
    /// For each token, the phrase that it is in.
    pub phrase_of: Vec<Phrase>,
    pub syntax: Syntax<'a>,
}

/// An index into one of the document's lists of phrases.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phrase {
    None,
    Time(u32),
    Name(u32),
    Quantity(u32),
}

impl<'a> Document<'a> {
    /// Runs every pass. `published` is an ISO 8601 date or date-time.
    pub fn parse(text: &'a str, published: Option<&str>, lexicon: &'a Lexicon) -> Self {
        let mut tokens = tokenise(text, lexicon);
        let quotes = quotes::pair(&mut tokens);
        let mut document = Self {
            text,
            lexicon,
            sentences: sentences::split(&tokens),
            phrase_of: vec![Phrase::None; tokens.len()],
            tokens,
            quotes,
            today: None,
            times: Vec::new(),
            names: Vec::new(),
            quantities: Vec::new(),
            syntax: Syntax::default(),
        };
        (document.times, document.today) = times::find(&document, published);
        claim(&mut document.phrase_of, document.times.iter().map(|time| &time.tokens), Phrase::Time);
        document.names = names::find(&document);
        claim(&mut document.phrase_of, document.names.iter().map(|name| &name.tokens), Phrase::Name);
        document.quantities = quantities::find(&document);
        claim(&mut document.phrase_of, document.quantities.iter().map(|quantity| &quantity.tokens), Phrase::Quantity);
        document.syntax = chunks::find(&document);
        clauses::link(&mut document.syntax);
        document
    }

    /// The bytes that some tokens cover; empty for no tokens.
    pub fn bytes(&self, tokens: &Tokens) -> Range<usize> {
        match self.tokens.get(tokens.clone()) {
            Some([first, .., last]) => first.start..last.end(),
            Some([only]) => only.start..only.end(),
            _ => 0..0,
        }
    }

    pub fn words(&self, tokens: &Tokens) -> &'a str {
        &self.text[self.bytes(tokens)]
    }

    /// The index of the sentence that holds a token.
    pub fn sentence_of(&self, token: usize) -> usize {
        self.sentences.partition_point(|sentence| sentence.tokens.end <= token)
    }

    /// The longest lexicon entry that starts `tokens` and is wanted, with its length in tokens.
    #[inline]
    pub fn longest_entry(&self, tokens: Tokens, wanted: impl Fn(&Word) -> bool) -> Option<(&'a Word, usize)> {
        self.lexicon.entries_at(self.tokens.get(tokens)?).filter(|(word, _)| wanted(word)).last()
    }
}

fn claim<'p>(phrase_of: &mut [Phrase], phrases: impl Iterator<Item = &'p Tokens>, phrase: fn(u32) -> Phrase) {
    for (index, tokens) in phrases.enumerate() {
        // A duration within a time leaves its tokens to the time.
        for token in phrase_of[tokens.clone()].iter_mut().filter(|token| !matches!(token, Phrase::Time(_))) {
            *token = phrase(index as u32);
        }
    }
}
