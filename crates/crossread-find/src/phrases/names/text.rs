//! The tokens of a document, with what the big lists say of each capitalised word.

use crossread_places::Key;

use super::NameWord;
use super::known::Known;
use super::table::Listed;
use crate::{Document, Phrase, Pos, Shape, Token, Tokens};

pub(super) struct Text<'t, 'a> {
    pub document: &'t Document<'a>,
    pub tokens: &'t [Token<'a>],
    pub phrase_of: &'t [Phrase],
    /// The tokens that can start a name.
    starts: Vec<usize>,
    /// Filled for those tokens alone.
    looked_up: Vec<(Key, Listed)>,
}

impl<'t, 'a> Text<'t, 'a> {
    pub fn new(document: &'t Document<'a>) -> Self {
        let tokens = &document.tokens[..];
        let starts = starts(tokens);
        let mut looked_up = vec![(Key::default(), Listed::empty()); tokens.len()];
        starts.iter().for_each(|&at| looked_up[at].0 = Key::of(tokens[at].text));
        // In a loop of their own, the reads of the big table overlap.
        starts.iter().for_each(|&at| looked_up[at].1 = Listed::of(looked_up[at].0));
        Self { document, tokens, phrase_of: &document.phrase_of, looked_up, starts }
    }

    /// The tokens of a sentence that have a capital or are a particle.
    pub fn starts_in(&self, sentence: &Tokens) -> &[usize] {
        let rest = &self.starts[self.starts.partition_point(|&at| at < sentence.start)..];
        &rest[..rest.iter().take_while(|&&at| at < sentence.end).count()]
    }

    pub fn key(&self, at: usize) -> Key {
        self.looked_up[at].0
    }

    pub fn key_of(&self, name: &Tokens) -> Key {
        if name.len() == 1 { self.key(name.start) } else { Key::of(self.document.words(name)) }
    }

    pub fn listed(&self, at: usize) -> Listed {
        if self.tokens[at].shape == Shape::Lower {
            Listed::of(Key::of(self.tokens[at].text))
        } else {
            self.looked_up[at].1
        }
    }

    pub fn has(&self, at: usize, flags: NameWord) -> bool {
        self.tokens[at].word.name.has(flags)
    }

    /// Whether the word would be ordinary English in lower case.
    pub fn is_ordinary(&self, at: usize) -> bool {
        let word = self.tokens[at].word;
        self.listed(at).has(Listed::COMMON)
            || word.time.is_calendar_name()
            || (!word.pos.is_empty() && !word.name.has(NameWord::WHOLE))
    }

    /// Whether a capitalised word in mid-sentence shows that it is a name by itself, and not just
    /// an ordinary word within one, as "Health" is in "Health Ministry".
    pub fn can_stand_alone(&self, at: usize) -> bool {
        let capital = |at: usize| self.tokens.get(at).is_some_and(Token::has_capital);
        let word = self.tokens[at].word;
        let named = self.listed(at).has(Listed::GIVEN | Listed::SURNAME)
            || (capital(at.wrapping_sub(1)) && self.listed(at - 1).has(Listed::GIVEN));
        let alone = !capital(at + 1) && !capital(at.wrapping_sub(1)) && !word.has(crate::Tags::PERSON);
        !self.is_ordinary(at)
            || ((named || alone) && !word.can_be(Pos::FUNCTION) && (named || !word.name.has(NameWord::HEAD)))
    }

    pub fn is_number(&self, at: usize) -> bool {
        self.tokens[at].word.time.is_count()
    }

    /// The tags of the lexicon entry that is exactly these tokens.
    pub fn whole_entry(&self, name: &Tokens) -> NameWord {
        let entry = self.document.lexicon.entries_at(&self.tokens[name.clone()]).last();
        entry.filter(|&(_, length)| length == name.len()).map_or(NameWord::empty(), |(word, _)| word.name)
    }

    /// The word that gives a name its kind: the last, or the one before its "of".
    pub fn head(&self, name: &Tokens) -> Option<usize> {
        let joint = name
            .clone()
            .find(|&at| self.tokens[at].shape == Shape::Lower && self.tokens[at].word.can_be(Pos::PREPOSITION));
        let mut ends = joint.into_iter().chain([name.end]).filter(|&end| end > name.start);
        ends.find(|&end| self.has(end - 1, NameWord::HEAD)).map(|end| end - 1)
    }

    /// What the gazetteer says of one word. Few words are asked about, so it is not kept.
    fn known(&self, at: usize) -> Known {
        if self.tokens[at].has_capital() { Known::of(self.key(at)) } else { Known::default() }
    }

    pub fn is_known(&self, name: &Tokens) -> bool {
        Known::of(self.key_of(name)).magnitude > 0
    }

    /// Whether the word can be part of a person's name.
    pub fn may_be_personal(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        let listed = self.listed(at).has(Listed::GIVEN | Listed::SURNAME);
        token.has_capital() && (token.is_initial() || listed || !self.is_ordinary(at))
    }

    pub fn is_country(&self, at: usize) -> bool {
        self.known(at).country
    }

    pub fn is_demonym(&self, at: usize) -> bool {
        self.known(at).demonym
    }

    /// Whether the word is a place that any reader would know, even if it is an ordinary word too: "Turkey".
    pub fn is_great_place(&self, at: usize) -> bool {
        let known = self.known(at);
        known.country || known.demonym || (known.magnitude >= Known::GREAT && !self.is_ordinary(at))
    }

    /// Whether the word is a country, a nationality or a faith.
    pub fn is_nation(&self, at: usize) -> bool {
        self.has(at, NameWord::OTHER) || self.is_country(at) || self.is_demonym(at)
    }
}

fn starts(tokens: &[Token<'_>]) -> Vec<usize> {
    // Each index is written, and kept only by moving on: a branch here would be guessed wrong at every name.
    let (mut starts, mut count) = (vec![0; tokens.len() + 1], 0);
    for (at, token) in tokens.iter().enumerate() {
        starts[count] = at;
        count += usize::from(token.has_capital() | token.word.name.has(NameWord::PARTICLE));
    }
    starts.truncate(count);
    starts
}
