//! Proper names, and which of them name the same thing.
//!
//! Runs of capitalised words are cut at their titles. Each name's kind is then settled once for the
//! whole text, by its own words, the neighbours of all its mentions, and the longer names that it shortens.

mod evidence;
mod kinds;
mod known;
mod neighbours;
mod runs;
mod same;
mod table;
mod tags;
#[cfg(test)]
mod tests;
mod text;
mod titles;

use rustc_hash::FxHashSet;

use self::runs::Runs;
pub use self::tags::NameWord;
use self::text::Text;
use crate::{Document, Shape, Tokens};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name {
    /// Without titles ("Dr.", "Police Chief") and without "the".
    pub tokens: Tokens,
    pub kind: NameKind,
    /// The index of the fullest name of the same person or thing; its own index if it is the fullest.
    pub fullest: usize,
    /// Whether the person is female, where a title or the given name says.
    pub female: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    Person,
    Organisation,
    Place,
    /// A nationality, a religion, a ship, a storm, a product.
    Other,
}

pub(crate) fn find(document: &Document<'_>) -> Vec<Name> {
    let text = Text::new(document);
    let tokens = text.tokens;
    let shouted: Vec<bool> = document.sentences.iter().map(|sentence| runs::is_capitalised(tokens, sentence)).collect();
    let mut proper = FxHashSet::with_capacity_and_hasher(tokens.len() / 16, Default::default());
    for (sentence, _) in document.sentences.iter().zip(&shouted).filter(|(_, shouted)| !**shouted) {
        let capitalised =
            text.starts_in(&sentence.tokens).iter().copied().filter(|&at| tokens[at].shape == Shape::Capitalised);
        let unforced = capitalised.filter(|&at| !runs::opens(tokens, &sentence.tokens, at));
        proper.extend(unforced.filter(|&at| text.can_stand_alone(at)).map(|at| text.key(at)));
    }

    let (mut mentions, mut neighbours) = (Vec::with_capacity(tokens.len() / 8), Vec::with_capacity(tokens.len() / 8));
    for (sentence, &shouted) in document.sentences.iter().zip(&shouted) {
        let runs = Runs { text: &text, sentence: sentence.tokens.clone(), shouted, proper: &proper };
        let mut free = 0;
        for &at in text.starts_in(&sentence.tokens) {
            if let Some(run) = (at >= free).then(|| runs.at(at)).flatten() {
                free = run.end;
                titles::cut(&text, run, &mut mentions);
            }
        }
        let new = &mentions[neighbours.len()..];
        neighbours.extend(new.iter().map(|mention| neighbours::weigh(&text, mention, sentence)));
    }

    let (mut names, keys) = kinds::decide(&text, &mentions, &neighbours);
    same::link(&text, &mut names, &keys);
    names
}

/// Whether a word is one that is written in lower case within a sentence: "local", but not "Turkish".
pub fn is_ordinary(word: &str) -> bool {
    let key = crossread_places::Key::of(word);
    let known = known::Known::of(key);
    table::Listed::of(key).has(table::Listed::COMMON) && !known.demonym && !known.country
}
