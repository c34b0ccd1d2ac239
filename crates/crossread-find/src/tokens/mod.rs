//! Cuts a text into words, numbers and marks.
//!
//! A hyphen is a token of its own, and so are "'s" and "n't". Digits and letters part ("40km"),
//! but a number keeps its inner marks ("1,200.5", "7:40"), and initials and abbreviations their
//! stops ("U.S.", "G.", "Mr."). A web or e-mail address is one token.
//!
//! Hard-wrapped text leaves here as its unwrapped form does.

mod layout;
mod markup;
mod scan;

use crate::lexicon::{Lexicon, Tags, Word};
pub(crate) use markup::Seen;
use scan::{Piece, Scanner};

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    /// For an abbreviation, the word without its stop.
    pub word: &'a Word,
    /// The byte offset in the text.
    pub start: usize,
    pub shape: Shape,
    /// The white space before it.
    pub gap: Gap,
    pub mark: Mark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Lower,
    Capitalised,
    /// Two or more letters, all capitals.
    Upper,
    Digits,
    Mark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    /// Only while a text is being cut: each line break ends as a space or as a paragraph break.
    Line,
    Paragraph,
}

/// What a mark does, however it is typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// A word or a number.
    None,
    /// A full stop, a question mark or an exclamation mark.
    Stop,
    Ellipsis,
    Comma,
    Colon,
    Semicolon,
    /// Joins words or numbers.
    Hyphen,
    /// Parts a sentence.
    Dash,
    OpenBracket,
    CloseBracket,
    /// The marks of a [`Quote`](crate::quotes::Quote).
    OpenQuote,
    CloseQuote,
    /// A double quotation mark that is stray, or lies within a quotation.
    DoubleQuote,
    /// An apostrophe, or a single quotation mark that is stray or lies within a quotation.
    SingleQuote,
    Other,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether it is this word or mark, in any case. `form` is in lower case.
    #[inline]
    pub fn is(&self, form: &str) -> bool {
        *self.word.form == *form || self.text.eq_ignore_ascii_case(form)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.shape, Shape::Lower | Shape::Capitalised | Shape::Upper)
    }

    pub fn has_capital(&self) -> bool {
        matches!(self.shape, Shape::Capitalised | Shape::Upper)
    }

    /// Whether it is a word that holds its own stop: "Mr.", "U.S.", "G.".
    pub fn is_abbreviated(&self) -> bool {
        self.is_word() && self.text.as_bytes().last() == Some(&b'.')
    }

    /// Whether it is one capital and a stop.
    pub fn is_initial(&self) -> bool {
        self.is_abbreviated() && self.text.chars().nth(2).is_none()
    }
}

pub fn tokenise<'a>(text: &'a str, lexicon: &'a Lexicon) -> Vec<Token<'a>> {
    let Some(seen) = Seen::of(text) else { return tokenise_plain(text, lexicon) };
    let mut end = 0;
    let as_written = |token: Token<'_>| {
        // Two tokens within one entity leave it to the first.
        let bytes = Some(seen.written(token.start..token.end())).filter(|bytes| bytes.start >= end)?;
        end = bytes.end;
        let Token { shape, gap, mark, .. } = token;
        Some(Token { start: bytes.start, text: &text[bytes], word: lexicon.lookup(&token.word.form), shape, gap, mark })
    };
    tokenise_plain(&seen.text, lexicon).into_iter().filter_map(as_written).collect()
}

fn tokenise_plain<'a>(text: &'a str, lexicon: &'a Lexicon) -> Vec<Token<'a>> {
    let mut tokens: Vec<Token<'a>> = Vec::with_capacity(text.len() / 4);
    let mut scanner = Scanner::new(text);
    let mut breaks = Vec::new();
    while let Some(Piece { bytes, shape, gap, mark, irregular }) = scanner.next() {
        let written = &text[bytes.clone()];
        let word = if irregular { lexicon.lookup(&regular(written)) } else { lexicon.lookup_in(text, bytes.clone()) };
        let mut token = Token { text: written, word, start: bytes.start, shape, gap, mark };
        if let Some(after) = text[bytes.end..].strip_prefix('.').filter(|_| token.is_word()) {
            let initial = is_initial(&token, tokens.last());
            if (initial || takes_stop(&token, after)) && !after.starts_with("..") {
                scanner.skip_stop();
                token.text = &text[bytes.start..=bytes.end];
                token.word = if initial { lexicon.lookup("") } else { word };
            }
        }
        if gap >= Gap::Line && !tokens.is_empty() {
            breaks.push(tokens.len());
        }
        tokens.push(token);
    }
    layout::unwrap(text, &mut tokens, &breaks);
    tokens
}

/// The byte ranges of the tokens, before abbreviations take their stops. Lexicon entries are cut this way.
pub(crate) fn pieces(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    Scanner::new(text).map(|piece| piece.bytes)
}

/// The spelling that the lexicon has: without soft hyphens, and with the last stop of "U.S".
fn regular(written: &str) -> String {
    written.chars().filter(|&c| !scan::is_invisible(c)).chain(written.contains('.').then_some('.')).collect()
}

fn is_initial(token: &Token<'_>, before: Option<&Token<'_>>) -> bool {
    let joined = token.gap == Gap::None && before.is_some_and(|t| t.shape == Shape::Digits || t.mark == Mark::Hyphen);
    token.shape == Shape::Capitalised
        && token.text.chars().nth(1).is_none()
        && !joined
        && (token.text != "I" || before.is_some_and(Token::has_capital))
}

fn takes_stop(token: &Token<'_>, after: &str) -> bool {
    let word = token.word;
    let goes_on = || after.trim_start().starts_with(|c: char| c.is_ascii_digit() || c.is_lowercase() || c == ',');
    word.has(Tags::ABBREVIATION | Tags::PREFIX)
        && (token.has_capital() || word.has(Tags::ANY_CASE))
        && (!word.has(Tags::AMBIGUOUS) || goes_on())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(text: &str) -> String {
        tokenise(text, Lexicon::builtin()).iter().map(|token| token.text).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn cuts_words_numbers_and_marks() {
        assert_eq!(cut("O'Neil's van didn’t stop, 1,200.5km on."), "O'Neil 's van did n’t stop , 1,200.5 km on .");
        assert_eq!(cut("``Go,'' she said--twice... at 7:40"), "`` Go , '' she said -- twice ... at 7:40");
        assert_eq!(cut("a .22-calibre rifle in Iraq.The end"), "a .22 - calibre rifle in Iraq . The end");
        assert_eq!(cut("nine\u{a0}died\u{200b} here"), "nine died here");
    }

    #[test]
    fn abbreviations_keep_their_stops_and_their_words() {
        assert_eq!(cut("Mr. Ivo G. Tan of the U.S. fell ill."), "Mr. Ivo G. Tan of the U.S. fell ill .");
        assert_eq!(cut("Gate No. 4 said No. So did I."), "Gate No. 4 said No . So did I .");
        let tokens = tokenise("Mr. A. Tan, U.S and p.m, with\u{ad}out", Lexicon::builtin());
        assert!(tokens[0].is("mr") && tokens[1].is_initial() && tokens[1].word.pos.is_empty());
        assert_eq!([tokens[4].text, tokens[6].text], ["U.S", "p.m"]);
        assert!(tokens[8].is("without"));
    }

    #[test]
    fn markup_and_ligatures_are_cut_as_they_look() {
        let text = "<p><b>ﬁfty</b>&nbsp;died<sup>2</sup> <s>9</s>&amp; 1&#44;200</p><P class=a>fled <ten &c;";
        assert_eq!(cut(text), "ﬁfty died &amp; 1&#44;200 fled < ten & c ;");
        let tokens = tokenise(text, Lexicon::builtin());
        assert!(tokens[0].is("fifty") && tokens[1].gap == Gap::Space && tokens[4].gap == Gap::Paragraph);
    }

    #[test]
    fn an_address_is_one_token() {
        assert_eq!(cut("(see https://example.org/a-9?b=1)."), "( see https://example.org/a-9?b=1 ) .");
        assert_eq!(cut("Ask jo.lee2@example.org, or Example.com."), "Ask jo.lee2@example.org , or Example.com .");
        assert_eq!(cut("It ended.Comrades left"), "It ended . Comrades left");
    }

    #[test]
    fn tells_dashes_from_hyphens() {
        let marks: Vec<_> = tokenise("a-b - c—d 4–5", Lexicon::builtin()).iter().map(|token| token.mark).collect();
        let marks: Vec<_> = marks.into_iter().filter(|&mark| mark != Mark::None).collect();
        assert_eq!(marks, [Mark::Hyphen, Mark::Dash, Mark::Dash, Mark::Hyphen]);
    }
}
