//! What a report's headline and first sentences say, which is what the report is about.

use crossread_model::words::{Stem, hash};
use crossread_syntax::{Document, Term, Token, Tokens};
use rustc_hash::FxHashSet;

/// The sentences after the lead that still set the scene.
const SCENE_SENTENCES: usize = 2;
/// In a text without sentence breaks, the opening ends here.
const MOST_TOKENS: usize = 400;

pub(crate) struct Opening {
    /// The last sentence of the opening: the lead, or else the first of prose.
    pub lead: usize,
    words: FxHashSet<Stem>,
    /// The same with the next few sentences.
    scene: FxHashSet<Stem>,
    /// The numbers of casualties that the headline gives.
    pub headline_counts: Vec<u64>,
}

impl Opening {
    pub fn new(document: &Document<'_>, lead: Option<usize>, title: &str, headline_counts: Vec<u64>) -> Self {
        let sentences = &document.sentences;
        let prose = || sentences.iter().position(|sentence| !sentence.heading && !sentence.dateline);
        let lead = lead.or_else(prose).unwrap_or(0);
        let end_of = |at: usize| sentences.get(at).or(sentences.last()).map_or(0, |sentence| sentence.tokens.end);
        let end = end_of(lead);
        let mut words: FxHashSet<_> = stems(&document.tokens[end.saturating_sub(MOST_TOKENS)..end]).collect();
        words.extend(document.lexicon.terms(title).take(MOST_TOKENS).map(|term| hash(&term.stem)));
        let mut scene = words.clone();
        scene.extend(stems(&document.tokens[end..end_of(lead + SCENE_SENTENCES)]));
        Self { lead, words, scene, headline_counts }
    }

    /// Whether the headline or the lead has one of these words.
    pub fn has(&self, document: &Document<'_>, tokens: &Tokens) -> bool {
        stems(&document.tokens[tokens.clone()]).any(|stem| self.words.contains(&stem))
    }

    /// Whether the first few sentences have one of these words.
    pub fn sets_scene_with(&self, document: &Document<'_>, tokens: &Tokens) -> bool {
        stems(&document.tokens[tokens.clone()]).any(|stem| self.scene.contains(&stem))
    }

    /// The share of the telling words that the first few sentences have too.
    pub fn share_of(&self, document: &Document<'_>, tokens: &Tokens) -> f32 {
        let count = |(all, known), stem| (all + 1.0, known + f32::from(self.scene.contains(&stem)));
        let (all, known) = stems(&document.tokens[tokens.clone()]).fold((1.0, 0.0), count);
        known / all
    }
}

fn stems<'t>(tokens: &'t [Token<'_>]) -> impl Iterator<Item = Stem> + 't {
    tokens.iter().filter_map(Term::of).filter(|term| !term.stop).map(|term| hash(&term.stem))
}
