//! A position in one sentence, with the small steps that the grammar of times is made of.
//!
//! A cursor is a value: a step gives a new one, so a failed attempt costs nothing to undo.

use super::tags::{Cues, TimeWord, TimeWordKind};
use crate::{Gap, Lexicon, Shape, Token};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'s, 'a> {
    pub sentence: &'s [Token<'a>],
    pub lexicon: &'a Lexicon,
    pub at: usize,
}

impl<'s, 'a> Cursor<'s, 'a> {
    pub fn token(self) -> Option<&'s Token<'a>> {
        self.sentence.get(self.at)
    }

    pub fn before(self, steps: usize) -> Option<&'s Token<'a>> {
        self.sentence.get(self.at.checked_sub(steps)?)
    }

    pub fn step(self, steps: usize) -> Self {
        Self { at: self.at + steps, ..self }
    }

    /// Whether the next token touches the one before it.
    pub fn joined(self) -> bool {
        self.token().is_some_and(|token| token.gap == Gap::None)
    }

    pub fn after_cue(self, cues: Cues) -> bool {
        self.before(1).is_some_and(|token| token.word.time.has(cues))
    }

    /// The longest entry here that `pick` accepts.
    #[inline]
    pub fn pick<T>(self, pick: impl Fn(TimeWord) -> Option<T>) -> Option<(T, Self)> {
        let entries = self.lexicon.entries_at(self.sentence.get(self.at..)?);
        entries.filter_map(|(word, length)| Some((pick(word.time)?, self.step(length)))).last()
    }

    /// The longest entry here that has a role.
    pub fn role(self) -> Option<(TimeWordKind, Self)> {
        self.pick(|word| (word.role != TimeWordKind::None).then_some(word.role))
    }

    pub fn cue(self, cues: Cues) -> Option<Self> {
        self.pick(|word| word.has(cues).then_some(())).map(|(_, rest)| rest)
    }

    /// A part of the day, as its usual hour.
    pub fn part(self) -> Option<(i8, Self)> {
        self.pick(|word| (word.part != 0 && word.role == TimeWordKind::None).then_some(word.part))
    }

    pub fn word(self, form: &str) -> Option<Self> {
        self.token()?.text.eq_ignore_ascii_case(form).then(|| self.step(1))
    }

    pub fn any(self, forms: &[&str]) -> Option<Self> {
        forms.iter().find_map(|form| self.word(form))
    }

    /// Passes one of these words, if it is here.
    pub fn maybe(self, forms: &[&str]) -> Self {
        self.any(forms).unwrap_or(self)
    }

    pub fn dash(self) -> Option<Self> {
        matches!(self.token()?.text, "-" | "–" | "‐" | "‑").then(|| self.step(1))
    }

    pub fn digits(self) -> Option<&'a str> {
        self.token().filter(|token| token.shape == Shape::Digits).map(|token| token.text)
    }

    /// A whole number of `fewest` to `most` digits.
    pub fn number(self, fewest: usize, most: usize) -> Option<(i16, Self)> {
        let digits = self.digits().filter(|digits| (fewest..=most).contains(&digits.len()))?;
        Some((digits.parse().ok()?, self.step(1)))
    }

    /// A number below a hundred in words, and whether it is an ordinal: "twenty-first".
    pub fn spelled(self) -> Option<(i8, bool, Self)> {
        match self.role()? {
            (TimeWordKind::Ordinal(value), rest) => Some((value, true, rest)),
            (TimeWordKind::Count(tens), rest) if tens >= 20 => Some(match rest.dash().and_then(Self::role) {
                Some((TimeWordKind::Count(units @ 1..=9), rest)) => (tens + units, false, rest),
                Some((TimeWordKind::Ordinal(units @ 1..=9), rest)) => (tens + units, true, rest),
                _ => (tens, false, rest),
            }),
            (TimeWordKind::Count(value), rest) => Some((value, false, rest)),
            _ => None,
        }
    }
}
