//! Labels a count with its source: the one that the encoder is sure of, or else the one that the grammar gives.
//!
//! Where a count's own sentence names a speaker, the encoder chooses within that sentence.

use std::collections::BTreeMap;

use crossread_encoder::Mean;
use crossread_find::{Phrase, Tokens};

use super::Scored;
use crate::Span;
use crate::attribution::{self, Said};

/// The encoder's source is taken if the chance of none is below this, and the grammar's unless it is above that.
const SOURCED: f32 = 0.15;
const UNSOURCED: f32 = 0.98;

pub(super) struct SourceLabeller<'s, 'd, 'a> {
    body: &'s Scored<'d, 'a>,
    said: Vec<Said>,
    /// For each token, the attribution that vouches for it.
    vouching: Vec<Option<u32>>,
}

impl<'s, 'd, 'a> SourceLabeller<'s, 'd, 'a> {
    pub fn new(body: &'s Scored<'d, 'a>) -> Self {
        let said = attribution::find(body.document);
        Self { body, vouching: attribution::by_token(body.document, &said), said }
    }

    /// A word of the source, if the count has one. `cue` is the count's word of harm.
    pub fn of(&self, count: &Mean, tokens: &Tokens, cue: Option<&Tokens>) -> Option<Span> {
        let document = self.body.document;
        let said =
            self.vouching[tokens.start].or_else(|| self.vouching[cue?.end - 1]).map(|at| &self.said[at as usize]);
        let by_grammar = said.and_then(|said| said.source.as_ref());
        let (unsourced, pieces) = self.body.scores.sources(count);
        let sentence = &document.sentences[document.sentence_of(tokens.start)].tokens;
        let is_named_here = by_grammar.is_some_and(|source| sentence.contains(&source.start));
        let mut phrases = BTreeMap::<usize, (f32, f32, usize)>::new();
        for (bytes, chance) in pieces {
            let at = document.tokens.partition_point(|token| token.end() <= bytes.start);
            let may_name = |at: usize| matches!(document.phrase_of[at], Phrase::None | Phrase::Name(_));
            if !document.tokens.get(at).is_some_and(|token| token.is_word() && may_name(at))
                || (is_named_here && !sentence.contains(&at))
            {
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
        let likeliest = likeliest
            .filter(|&(chance, ..)| chance > 0.5 && (unsourced < SOURCED || by_grammar.is_none()))
            .map(|(.., word)| word);
        let word = likeliest.or(by_grammar.filter(|_| unsourced < UNSOURCED).map(|source| source.start))?;
        Some(self.body.span(&(word..word + 1)))
    }
}
