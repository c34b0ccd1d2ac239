//! Finds runs of capitalised words, with the small words and marks that lie within a name.

use crossread_places::Key;
use rustc_hash::FxHashSet;

use super::table::Listed;
use super::{NameWord, Text};
use crate::sentences::Sentence;
use crate::tokens::Mark;
use crate::{Gap, Phrase, Pos, Shape, Tags, Token, Tokens};

/// No name has more tokens, titles included.
const LONGEST: usize = 16;

pub(super) struct Runs<'t, 'a> {
    pub text: &'t Text<'t, 'a>,
    pub sentence: Tokens,
    /// Whether capitals say nothing here: a headline in Title Case or in capitals.
    pub shouted: bool,
    /// Words that have a capital somewhere that does not call for one.
    pub proper: &'t FxHashSet<Key>,
}

/// Whether most of a sentence's ordinary words have capitals.
pub(super) fn is_capitalised(tokens: &[Token<'_>], sentence: &Sentence) -> bool {
    let (mut plain, mut raised) = (0, 0);
    for token in tokens[sentence.tokens.clone()].iter().skip(1) {
        match token.shape {
            Shape::Lower if !token.word.can_be(Pos::FUNCTION) && token.gap != Gap::None => plain += 1,
            Shape::Upper => raised += 1,
            Shape::Capitalised if token.word.can_be(Pos::VERB | Pos::FUNCTION) => raised += 2,
            Shape::Capitalised if !token.word.pos.is_empty() && token.word.name.is_empty() => raised += 1,
            _ => {}
        }
        if plain > 1 {
            return false;
        }
    }
    !sentence.dateline && plain == 0 && raised >= if sentence.heading { 1 } else { 4 }
}

/// Whether the token would have a capital whatever it was.
pub(super) fn opens(tokens: &[Token<'_>], sentence: &Tokens, at: usize) -> bool {
    if at == sentence.start {
        return true;
    }
    let before = &tokens[at - 1];
    match before.mark {
        Mark::None | Mark::Comma | Mark::Hyphen | Mark::Semicolon | Mark::CloseQuote => false,
        Mark::OpenBracket | Mark::CloseBracket | Mark::Other => at == sentence.start + 1,
        _ => true,
    }
}

impl Runs<'_, '_> {
    /// The run that starts at a token, if one does.
    pub fn at(&self, start: usize) -> Option<Tokens> {
        if self.is_currency(start) {
            return None;
        }
        let mut end = self.entry_end(start).or_else(|| self.first_word(start))?;
        while let Some(next) = self.go_on(start, end).filter(|next| next - start <= LONGEST) {
            end = next;
        }
        Some(start..end)
    }

    /// "Rs 5", "US$5", "$US5", "BND500"
    fn is_currency(&self, at: usize) -> bool {
        let Some(next) = self.text.tokens[..self.sentence.end].get(at + 1) else { return false };
        let token = &self.text.tokens[at];
        let sum = next.shape == Shape::Digits && token.word.number.is_unit() && token.text.len() <= 3;
        let after_sign = token.gap == Gap::None && self.text.tokens[..at].last().is_some_and(|sign| sign.text == "$");
        sum || after_sign || (next.text == "$" && next.gap == Gap::None && token.shape == Shape::Upper)
    }

    fn token(&self, at: usize) -> Option<&Token<'_>> {
        (self.sentence.contains(&at) && self.text.phrase_of[at] == Phrase::None).then(|| &self.text.tokens[at])
    }

    /// The end of a lexicon name of several tokens that starts here.
    fn entry_end(&self, at: usize) -> Option<usize> {
        let wanted = |word: &crate::Word| word.name.has(NameWord::WHOLE);
        let (_, length) = self.text.document.longest_entry(at..self.sentence.end, wanted)?;
        let capitals = self.text.tokens[at..at + length].iter().filter(|token| token.has_capital()).count();
        let enough = if self.text.tokens[at].has_capital() { 2 } else { 1 };
        (length > 1 && capitals >= enough && (at..at + length).all(|at| self.token(at).is_some()))
            .then_some(at + length)
    }

    fn first_word(&self, at: usize) -> Option<usize> {
        let token = self.token(at)?;
        if !token.has_capital() {
            // "al-Rashid", "de Souza"
            let hyphened = self.token(at + 1)?.mark == Mark::Hyphen;
            let next = at + 1 + usize::from(hyphened);
            let particle = token.word.name.has(NameWord::PARTICLE) && token.text.len() > 1 && token.gap != Gap::None;
            return (particle && self.is_name_word(next)).then_some(next + 1);
        }
        let fits = match opens(self.text.tokens, &self.sentence, at) && !self.shouted {
            true => self.opens_name(at),
            false => self.is_name_word(at),
        };
        fits.then_some(at + 1)
    }

    fn is_name_word(&self, at: usize) -> bool {
        let Some(token) = self.token(at).filter(|token| token.has_capital()) else { return false };
        // "By Ana Ruiz Updated: ..."
        if token.word.can_be(Pos::PARTICIPLE) && self.token(at + 1).is_some_and(|next| next.mark == Mark::Colon) {
            return self.text.may_be_personal(at);
        }
        if self.shouted {
            let given = self.text.listed(at).has(Listed::GIVEN)
                && !token.word.can_be(Pos::THIRD | Pos::PAST)
                && self.token(at + 1).is_some_and(|next| next.has_capital() && !self.text.is_ordinary(at + 1));
            let goes_on = at > self.sentence.start && self.is_proper(at - 1) && self.text.is_known(&(at - 1..at + 1));
            return (self.is_proper(at) || given || (goes_on && self.text.tokens[at - 1].is_word()))
                && !token.word.can_be(Pos::FUNCTION)
                || token.text == "US";
        }
        let within = at > self.sentence.start && self.text.tokens[at - 1].has_capital();
        let closed_class = token.word.can_be(Pos::FUNCTION) && token.shape != Shape::Upper;
        let is_name =
            self.text.listed(at).has(Listed::GIVEN | Listed::SURNAME) && (within || token.word.can_be(Pos::MODAL));
        (!closed_class || is_name) && !token.word.time.is_calendar_name()
            || self
                .token(at + 1)
                .is_some_and(|next| next.has_capital() && next.word.name.has(NameWord::ORGANISATION_HEAD))
                && !closed_class
    }

    /// Whether a word is a name, or part of one, by something other than its capital.
    fn is_proper(&self, at: usize) -> bool {
        let word = self.text.tokens[at].word;
        let ordinary = self.text.is_ordinary(at);
        (!ordinary && !word.time.is_calendar_name())
            || word.name.has(NameWord::TITLE)
            || (self.proper.contains(&self.text.key(at)) && !word.has(Tags::KILL | Tags::DEAD | Tags::WOUND))
            || self.text.is_great_place(at)
    }

    fn opens_name(&self, at: usize) -> bool {
        let (token, listed) = (&self.text.tokens[at], self.text.listed(at));
        if token.shape == Shape::Upper && (token.text.len() <= 5 || !self.text.is_ordinary(at)) {
            return true;
        }
        if token.word.can_be(Pos::FUNCTION) && !token.word.can_be(Pos::MODAL) {
            return false;
        }
        let goes_on = self.go_on(at, at + 1);
        let next_is_name = goes_on.is_some_and(|end| !self.text.is_ordinary(end - 1));
        if token.word.can_be(Pos::MODAL) {
            return listed.has(Listed::GIVEN) && next_is_name;
        }
        if self.is_proper(at) && !token.word.has(Tags::STOP) {
            // A word that no list has may still be an adverb or a participle.
            let inflected = token.text.len() > 7 && ["ly", "ing", "ed"].iter().any(|end| token.text.ends_with(end));
            let rare = (listed.has(Listed::RARE) || inflected) && !listed.has(Listed::GIVEN | Listed::SURNAME);
            return !rare || goes_on.is_some() || self.proper.contains(&self.text.key(at));
        }
        if token.word.name.has(NameWord::ORGANISATION | NameWord::HONORIFIC) {
            return goes_on.is_some() || !token.word.can_be(Pos::VERB | Pos::NOUN);
        }
        let Some(end) = goes_on else {
            let speaks = self.token(at + 1).is_some_and(|next| next.word.has(Tags::SAY) || next.is("'s"));
            return speaks && listed.has(Listed::SURNAME | Listed::GIVEN) && !token.word.has(Tags::PERSON | Tags::STOP);
        };
        let leads = token.word.can_be(Pos::ADVERB | Pos::GERUND | Pos::PAST | Pos::PARTICIPLE | Pos::THIRD)
            || token.word.has(Tags::OTHER | Tags::STOP)
            || self.text.is_number(at)
            || ["ly", "ing", "ed"].iter().any(|end| token.text.ends_with(end));
        let starts = token.word.name.has(NameWord::PLACE_START | NameWord::OTHER_START | NameWord::HEAD);
        let named = listed.has(Listed::GIVEN) && next_is_name;
        named
            || starts
            || token.word.has(Tags::PERSON)
            || (!leads && !next_is_name && !self.text.tokens[end - 1].is("former"))
    }

    /// The end of the run after one more word.
    fn go_on(&self, start: usize, end: usize) -> Option<usize> {
        let (last, next) = (&self.text.tokens[end - 1], self.token(end)?);
        let named = |at: usize| self.is_name_word(at).then_some(at + 1);
        if next.has_capital() {
            return named(end).map(|after| self.entry_end(end).unwrap_or(after));
        }
        // "d'Ivoire"
        if next.text.starts_with(['d', 'l']) && next.text.chars().nth(2).is_some_and(char::is_uppercase) {
            return Some(end + 1);
        }
        match next.mark {
            Mark::Hyphen if next.gap == Gap::None => return self.after_hyphen(end + 1),
            // "G20", "M23"
            Mark::None if next.shape == Shape::Digits && next.gap == Gap::None => return Some(end + 1),
            Mark::Comma => {
                let suffix = self
                    .token(end + 1)
                    .is_some_and(|after| after.has_capital() && after.word.name.has(NameWord::SUFFIX));
                return if suffix { Some(end + 2) } else { self.listed_in_office(start, end) };
            }
            Mark::OpenQuote | Mark::DoubleQuote | Mark::OpenBracket => return self.after_nickname(start, end),
            Mark::SingleQuote if next.gap != Gap::None => return self.after_nickname(start, end),
            Mark::None | Mark::Other | Mark::SingleQuote => {}
            _ => return None,
        }
        if next.word.name.has(NameWord::PARTICLE) && next.text.len() > 1 {
            let more = self.token(end + 1)?;
            return named(
                end + 1
                    + usize::from(
                        more.mark == Mark::Hyphen || !more.has_capital() && more.word.name.has(NameWord::PARTICLE),
                    ),
            );
        }
        // "Avon District of Ohio" is two places, and "the Gulf of Aden" one.
        let whole_place = last.word.name.has(NameWord::PLACE_HEAD) && (start..end).any(|at| !self.text.is_ordinary(at));
        let within_name = self.text.is_ordinary(end - 1)
            && (self.ends_in_head(end + 1)
                || (next.is("of") && self.has_of(start, end) && !last.word.name.has(NameWord::SUBJECT)));
        let takes_of = (last.word.name.has(NameWord::HEAD) || within_name) && !whole_place;
        match &*next.word.form {
            "&" => named(end + 1).filter(|_| !self.text.is_great_place(end + 1) || last.text.len() < 3),
            "of" | "for" | "on" | "against" if takes_of && !self.is_title(end - 1) => {
                let weak = next.is("on") || next.is("against") || next.is("for");
                let after = end + 1 + usize::from(self.token(end + 1)?.text == "the");
                // "The City Council of Leeds" is the council, and then Leeds; "the Bank of Ghana" is one name.
                let fits = self.token(after)?.has_capital() && (self.text.is_ordinary(after) || !weak);
                named(after).filter(|_| fits && (!weak || !last.word.name.has(NameWord::PLACE_HEAD)))
            }
            "and" => {
                let plain = self.text.is_ordinary(end - 1)
                    && !last.word.name.has(NameWord::PLACE_HEAD)
                    && !self.is_title(end - 1);
                let closed = last.word.name.has(NameWord::ORGANISATION_HEAD)
                    && !last.word.name.has(NameWord::SUBJECT)
                    && !self.has_of(start, end);
                let joins = plain && !closed && (self.has_of(start, end) || self.ends_in_head(end + 1));
                named(end + 1).filter(|_| joins && self.text.is_ordinary(end + 1) && !self.is_title(end + 1))
            }
            "'s" => {
                let owned = self.text.is_ordinary(end - 1)
                    && !self.text.is_great_place(end - 1)
                    && !last.word.name.has(NameWord::HEAD);
                let saint = end - start == 2 && self.text.tokens[start].is("st");
                named(end + 1).filter(|_| (owned || saint) && self.ends_in_head(end + 1))
            }
            _ => None,
        }
    }

    /// 'Ivo "Sparky" Tan'
    fn after_nickname(&self, start: usize, open: usize) -> Option<usize> {
        let close = (open + 1..open + 4).find(|&at| !self.token(at).is_some_and(Token::has_capital))?;
        let closes = matches!(
            self.token(close)?.mark,
            Mark::CloseQuote | Mark::DoubleQuote | Mark::SingleQuote | Mark::CloseBracket
        );
        let given = (start..open).rev().take(2).any(|at| self.text.listed(at).has(Listed::GIVEN));
        let surname = self.is_name_word(close + 1) && self.text.may_be_personal(close + 1) && !self.is_title(close + 1);
        let nickname = close > open + 1 && self.text.tokens[open + 1].shape == Shape::Capitalised;
        (closes && nickname && given && surname).then_some(close + 2)
    }

    /// "Wen-li", "Lashkar-e-Taiba", "AK-47"; not "Oslo-based".
    fn after_hyphen(&self, at: usize) -> Option<usize> {
        let token = self.token(at).filter(|token| token.gap == Gap::None)?;
        let before = &self.text.tokens[at - 2];
        let fits = match token.shape {
            Shape::Capitalised | Shape::Upper => {
                let second = self.text.is_great_place(at) || self.text.has(at, NameWord::PLACE_START);
                let two_places = second && self.text.is_great_place(at - 2) && !self.text.is_known(&(at - 2..at + 1));
                !two_places && (!self.shouted || self.is_proper(at))
            }
            Shape::Digits => {
                before.shape == Shape::Upper || before.word.name.has(NameWord::OTHER) || before.text.len() == 1
            }
            Shape::Lower => {
                let syllable = token.text.len() <= 6 && before.text.len() <= 6 && before.shape == Shape::Capitalised;
                let ordinary = !token.word.pos.is_empty()
                    || self.text.listed(at).has(Listed::EVERYDAY)
                    || token.text.ends_with("ed");
                let after_surname = at >= self.sentence.start + 3
                    && self.text.listed(at - 3).has(Listed::SURNAME)
                    && self.text.tokens[at - 3].has_capital();
                token.word.name.has(NameWord::PARTICLE)
                    || (syllable
                        && (!ordinary || after_surname && token.text.len() <= 4 && !token.word.can_be(Pos::PAST)))
            }
            Shape::Mark => false,
        };
        fits.then_some(at + 1)
    }

    /// "Ministry of Land, Water and Forests"
    fn listed_in_office(&self, start: usize, comma: usize) -> Option<usize> {
        let plain = |at| self.is_name_word(at) && self.text.is_ordinary(at) && !self.is_title(at);
        let after = (comma + 1..comma + 4).find(|&at| !plain(at))?;
        let goes_on = after > comma + 1 && self.token(after)?.is("and") && plain(after + 1);
        (goes_on && plain(comma - 1) && self.has_of(start, comma)).then_some(after)
    }

    fn has_of(&self, start: usize, end: usize) -> bool {
        self.text.tokens[start..end]
            .iter()
            .any(|token| token.shape == Shape::Lower && token.word.can_be(Pos::PREPOSITION))
    }

    fn is_title(&self, at: usize) -> bool {
        self.text.tokens[at].word.name.has(NameWord::TITLE) && !self.text.tokens[at].is("justice")
    }

    /// Whether the capitalised words from here end in the head of an organisation's name.
    fn ends_in_head(&self, at: usize) -> bool {
        let words = (at..at + LONGEST / 2).map_while(|at| self.token(at).filter(|token| token.has_capital()));
        words.last().is_some_and(|token| token.word.name.has(NameWord::ORGANISATION_HEAD))
    }
}
