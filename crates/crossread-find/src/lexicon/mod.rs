//! The vocabulary. Each token is looked up once, so that later passes compare bit sets.
//!
//! An entry of several words is never merged into one token: each pass asks
//! [`Lexicon::entries_at`] for the entries that carry the tags it cares about.

mod event;
mod index;
mod inflect;
mod rows;
mod word;

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

pub use event::{EventCue, EventWord};
pub use rows::LexiconError;
pub use word::{Pos, Tags, Word};

use self::index::{Index, fold};
use crate::tokens::{Gap, Token, pieces};

/// Every `data/en/*.tsv`, as (file name, rows).
const BUILTIN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/en.rs"));

#[derive(Debug, Clone)]
pub struct Lexicon {
    /// Indexed by id. The first is the unknown word.
    words: Vec<Word>,
    ids: Index,
    /// From an entry and one more word to the longer entry.
    longer: FxHashMap<(u32, u32), u32>,
    /// Whether the built-in rows are all in, so that any more are a user's.
    complete: bool,
}

impl Lexicon {
    /// The built-in English vocabulary, loaded on first use.
    pub fn builtin() -> &'static Lexicon {
        static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
            let mut words = Vec::with_capacity(1 << 14);
            words.push(Word::default());
            let ids = Index::with_capacity(14_000);
            let mut lexicon = Lexicon { words, ids, longer: FxHashMap::default(), complete: false };
            for (file, rows) in BUILTIN {
                // Every test reads these rows, so a bad one cannot ship.
                lexicon.extend(rows).unwrap_or_else(|error| panic!("built-in lexicon {file}, {error}"));
            }
            Lexicon { complete: true, ..lexicon }
        });
        &LEXICON
    }

    /// The word that one token's text is a form of, whatever its case; else the unknown word.
    pub fn lookup(&self, text: &str) -> &Word {
        self.lookup_in(text, 0..text.len())
    }

    /// As [`Self::lookup`], for some bytes of a text.
    #[inline]
    pub(crate) fn lookup_in(&self, text: &str, bytes: Range<usize>) -> &Word {
        &self.words[self.ids.get(text, bytes).unwrap_or(0) as usize]
    }

    /// The entries that start at the first token, shortest first, each with its length in tokens.
    /// The first is the token's own word.
    #[inline]
    pub fn entries_at<'a, 't>(&'a self, tokens: &'t [Token<'a>]) -> impl Iterator<Item = (&'a Word, usize)> + 't {
        let first = tokens.first().map(|token| (token.word, 1));
        std::iter::successors(first, move |&(word, length)| {
            let next = tokens.get(length).filter(|next| word.followers & next.word.follower_bit() != 0)?;
            Some((self.longer_entry(word, next)?, length + 1))
        })
    }

    /// Out of line, so that the common case of no longer entry is inlined in every pass.
    #[inline(never)]
    fn longer_entry(&self, word: &Word, next: &Token<'_>) -> Option<&Word> {
        let id = self.longer.get(&(word.id, next.word.id)).filter(|_| next.gap != Gap::Paragraph)?;
        Some(&self.words[*id as usize])
    }

    /// The word for a form of one or more tokens, made if it is new.
    fn entry(&mut self, form: &str) -> &mut Word {
        if form.bytes().all(|byte| byte.is_ascii_lowercase()) {
            let id = self.intern(form);
            return &mut self.words[id as usize];
        }
        let mut id = None;
        // In a text, an abbreviation holds its own stop.
        for piece in pieces(form).filter(|piece| &form[piece.clone()] != ".") {
            let next = self.intern(&fold(&form[piece.clone()]));
            id = Some(match id {
                None => next,
                Some(start) => self.lengthen(start, next, &form[..piece.end]),
            });
        }
        let id = id.unwrap_or_else(|| self.intern(form));
        &mut self.words[id as usize]
    }

    fn intern(&mut self, form: &str) -> u32 {
        let new = self.words.len() as u32;
        match self.ids.get_or_insert(form, new) {
            id if id == new => self.push(form),
            id => id,
        }
    }

    fn lengthen(&mut self, start: u32, next: u32, form: &str) -> u32 {
        if let Some(&id) = self.longer.get(&(start, next)) {
            return id;
        }
        let id = self.push(&fold(form));
        self.longer.insert((start, next), id);
        self.words[start as usize].followers |= self.words[next as usize].follower_bit();
        id
    }

    fn push(&mut self, form: &str) -> u32 {
        let id = self.words.len() as u32;
        self.words.push(Word { form: form.into(), id, ..Word::default() });
        id
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tokens::tokenise;

    #[test]
    fn added_rows_give_every_form_and_keep_old_senses() {
        let mut lexicon = Lexicon::builtin().clone();
        lexicon
            .extend("# ranks\r\nnoun\tperson soldier\tzorbandar, river warden\r\nverb  kill  unmake/unmade\r\n")
            .unwrap();
        assert!(lexicon.lookup("Zorbandars").has(Tags::SOLDIER));
        assert!(lexicon.lookup("unmade").can_be(Pos::PARTICIPLE));
        assert!(lexicon.lookup("the").can_be(Pos::DETERMINER));
        let tokens = tokenise("river wardens came", &lexicon);
        let (longest, length) = lexicon.entries_at(&tokens).last().unwrap();
        assert_eq!((longest.has(Tags::SOLDIER), length), (true, 2));
    }

    #[test]
    fn a_row_with_a_retired_tag_keeps_its_other_senses() {
        let mut lexicon = Lexicon::builtin().clone();
        lexicon.extend("verb\trecall speech:claims kill\tunmake\nword\tcover:mourned\twake").unwrap();
        assert!(lexicon.lookup("unmakes").has(Tags::KILL));
    }

    #[test]
    fn a_bad_row_is_named_with_its_line() {
        let error = |rows| Lexicon::builtin().clone().extend(rows).unwrap_err().to_string();
        assert_eq!(error("\nnoun\tpersn\tcook"), "line 2: unknown tag \"persn\"");
        assert!(error("nown\tperson\tcook").starts_with("line 1: unknown class \"nown\""));
        assert!(error("cook").starts_with("line 1: expected three columns"));
    }
}
