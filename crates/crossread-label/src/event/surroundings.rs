//! The words of one sentence, around the names in it.

use crossread_find::phrases::names::NameKind;
use crossread_find::{Document, Phrase, Token, Tokens};

pub(super) struct Words<'d, 'a> {
    pub document: &'d Document<'a>,
    pub sentence: Tokens,
}

impl<'a> Words<'_, 'a> {
    pub fn token(&self, at: usize) -> Option<&Token<'a>> {
        self.sentence.contains(&at).then(|| &self.document.tokens[at])
    }

    pub fn before(&self, at: usize, steps: usize) -> Option<&Token<'a>> {
        self.token(at.checked_sub(steps)?)
    }

    pub fn is(&self, at: usize, forms: &[&str]) -> bool {
        self.token(at).is_some_and(|token| forms.iter().any(|form| token.is(form)))
    }

    pub fn is_place(&self, at: usize) -> bool {
        let is_place = |name: u32| self.document.names[name as usize].kind == NameKind::Place;
        self.sentence.contains(&at) && matches!(self.document.phrase_of[at], Phrase::Name(name) if is_place(name))
    }
}
