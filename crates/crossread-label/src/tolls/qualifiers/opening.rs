//! What a report's headline and first sentences say, which is what the report is about.

use crossread_find::{Document, Term, Token, Tokens};
use crossread_model::terms::{Stem, hash};
use rustc_hash::FxHashSet;

/// In a text without sentence breaks, the opening ends here.
const MOST_TOKENS: usize = 400;

pub(crate) struct Opening {
    /// The last sentence of the opening: the lead, or else the first of prose.
    pub lead: usize,
    words: FxHashSet<Stem>,
}

impl Opening {
    pub fn new(document: &Document<'_>, lead: Option<usize>, title: &str) -> Self {
        let sentences = &document.sentences;
        let prose = || sentences.iter().position(|sentence| !sentence.heading && !sentence.dateline);
        let lead = lead.or_else(prose).unwrap_or(0);
        let end_of = |at: usize| sentences.get(at).or(sentences.last()).map_or(0, |sentence| sentence.tokens.end);
        let end = end_of(lead);
        let mut words: FxHashSet<_> = stems(&document.tokens[end.saturating_sub(MOST_TOKENS)..end]).collect();
        words.extend(document.lexicon.terms(title).take(MOST_TOKENS).map(|term| hash(&term.stem)));
        Self { lead, words }
    }

    /// Whether the headline or the lead has one of these words.
    pub fn has(&self, document: &Document<'_>, tokens: &Tokens) -> bool {
        stems(&document.tokens[tokens.clone()]).any(|stem| self.words.contains(&stem))
    }
}

fn stems<'t>(tokens: &'t [Token<'_>]) -> impl Iterator<Item = Stem> + 't {
    tokens.iter().filter_map(Term::of).filter(|term| !term.stop).map(|term| hash(&term.stem))
}
