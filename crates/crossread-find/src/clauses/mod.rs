//! Links the noun groups of a sentence to each other, and gives each verb group its subject and object.
//!
//! "Floods killed six" and "six were killed by floods" leave here alike, so no extractor needs to
//! know about voice. One pass runs from left to right: a noun hangs on what stands before it, and a
//! later verb may claim it back as its subject.
//!
//! Parsing is total: a chunk that fits nowhere stays unattached. What a verb means is decided later.

mod links;
mod lists;
mod roles;
mod subjects;
#[cfg(test)]
mod tests;
mod views;
mod voice;

use smallvec::SmallVec;

use crate::Tags;
use crate::chunks::{Kind, Parts, Syntax};

const HARM: Tags = Tags::KILL.union(Tags::WOUND).union(Tags::ASSAULT).union(Tags::HIT);

pub(crate) fn link(syntax: &mut Syntax<'_>) {
    for sentence in 0..syntax.sentences.len() {
        let parts = syntax.sentences[sentence].clone();
        let mut linker = Linker { syntax, parts: parts.clone(), waiting: SmallVec::new() };
        for chunk in parts.chunks {
            match linker.kind(chunk) {
                Kind::Noun(noun) => linker.link_noun(noun),
                Kind::Verb(clause) => linker.give_roles(clause),
                _ => {}
            }
        }
        linker.finish();
    }
}

struct Linker<'s, 'a> {
    syntax: &'s mut Syntax<'a>,
    parts: Parts,
    /// Unattached nouns that have had no finite verb yet, the latest last.
    waiting: SmallVec<[usize; 8]>,
}

impl Linker<'_, '_> {
    fn kind(&self, chunk: usize) -> Kind {
        self.syntax.chunks[chunk].kind
    }

    /// The chunk before, passing over adverbs, times and marks.
    fn before(&self, chunk: usize) -> Option<(usize, Kind)> {
        (self.parts.chunks.start..chunk).rev().map(|at| (at, self.kind(at))).find(|&(_, kind)| carries(kind))
    }

    /// The chunk after, passing over adverbs, times and marks.
    fn after(&self, chunk: usize) -> Option<(usize, Kind)> {
        (chunk + 1..self.parts.chunks.end).map(|at| (at, self.kind(at))).find(|&(_, kind)| carries(kind))
    }

    /// As [`Self::before`], but also passing over a closed bracket.
    fn before_brackets(&self, chunk: usize) -> Option<(usize, Kind)> {
        match self.before(chunk)? {
            (close, Kind::Close) => {
                self.before((self.parts.chunks.start..close).rev().find(|&at| self.kind(at) == Kind::Open)?)
            }
            other => Some(other),
        }
    }

    fn is_word(&self, chunk: usize, form: &str) -> bool {
        *self.syntax.chunks[chunk].word.form == *form
    }
}

fn carries(kind: Kind) -> bool {
    !matches!(kind, Kind::Adverb | Kind::Time(_) | Kind::Mark)
}
