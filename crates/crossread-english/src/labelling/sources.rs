//! Labels a count with its source. It is the one that its own sentence names, or else one that the encoder is sure of.

use std::collections::BTreeMap;

use crossread_labeller::Mean;
use crossread_syntax::{Phrase, Tokens};

use super::Scored;
use crate::Span;
use crate::attribution::{self, Said};

/// How many times likelier than none a source from elsewhere must be. The encoder is too ready to borrow one.
const LEAST_ODDS: f32 = 1000.0;

pub(super) struct Sources<'s, 'd, 'a> {
    body: &'s Scored<'d, 'a>,
    said: Vec<Said>,
    /// For each token, the attribution that vouches for it.
    vouching: Vec<Option<u32>>,
}

impl<'s, 'd, 'a> Sources<'s, 'd, 'a> {
    pub fn new(body: &'s Scored<'d, 'a>) -> Self {
        let said = attribution::find(body.document);
        Self { body, vouching: attribution::by_token(body.document, &said), said }
    }

    /// A word of the source, if the count has one. `cue` is the count's word of harm.
    pub fn of(&self, count: &Mean, tokens: &Tokens, cue: Option<&Tokens>) -> Option<Span> {
        let document = self.body.document;
        let said =
            self.vouching[tokens.start].or_else(|| self.vouching[cue?.end - 1]).map(|at| &self.said[at as usize]);
        if let Some(source) = said.and_then(|said| said.source.as_ref()) {
            return Some(self.body.span(&(source.start..source.start + 1)));
        }
        let (unsourced, pieces) = self.body.scores.sources(count);
        let mut phrases = BTreeMap::<usize, (f32, f32, usize)>::new();
        for (bytes, chance) in pieces {
            let at = document.tokens.partition_point(|token| token.end() <= bytes.start);
            let may_name = |at: usize| matches!(document.phrase_of[at], Phrase::None | Phrase::Name(_));
            if !document.tokens.get(at).is_some_and(|token| token.is_word() && may_name(at)) {
                continue;
            }
            let chunk = document.syntax.chunks.partition_point(|chunk| chunk.tokens.end <= at);
            let (sum, best, word) = phrases.entry(chunk).or_default();
            *sum += chance;
            if chance >= *best {
                (*best, *word) = (chance, at);
            }
        }
        let likeliest = phrases.into_values().max_by(|a, b| a.0.total_cmp(&b.0));
        let (_, _, word) = likeliest.filter(|&(chance, ..)| chance > LEAST_ODDS * unsourced)?;
        Some(self.body.span(&(word..word + 1)))
    }
}
