//! Finds the edges of tokens, by their characters alone.

use std::ops::Range;

use super::{Gap, Mark, Shape};

/// Longer addresses are cut, so that the search for one is bounded.
const MOST_ADDRESS_BYTES: usize = 400;
const MOST_HOST_BYTES: usize = 64;
const TOP_DOMAINS: [&str; 8] = ["com", "org", "net", "gov", "edu", "co", "info", "ly"];

pub struct Piece {
    pub bytes: Range<usize>,
    pub shape: Shape,
    pub gap: Gap,
    pub mark: Mark,
    /// Whether it must be respelt before it is looked up.
    pub irregular: bool,
}

pub struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// Whether the last piece was a word or a number.
    after_word: bool,
}

impl Iterator for Scanner<'_> {
    type Item = Piece;

    #[inline]
    fn next(&mut self) -> Option<Piece> {
        let gap = self.skip_space();
        let start = self.at;
        let first = *self.text.as_bytes().get(start)?;
        let mut piece = Piece { bytes: start..start, shape: Shape::Mark, gap, mark: Mark::None, irregular: false };
        self.at += match self.plain_word(first) {
            Some((length, shape)) => {
                piece.shape = shape;
                length
            }
            None if first == b',' => {
                piece.mark = Mark::Comma;
                1
            }
            None => self.any_piece(&mut piece),
        };
        self.after_word = piece.shape != Shape::Mark;
        piece.bytes.end = self.at;
        Some(piece)
    }
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, after_word: false }
    }

    /// Passes over a stop that the last word has taken.
    pub fn skip_stop(&mut self) {
        self.at += 1;
    }

    #[inline]
    fn skip_space(&mut self) -> Gap {
        if let Some([b' ', b'!'..=b'~', ..]) = self.text.as_bytes().get(self.at..) {
            self.at += 1;
            return Gap::Space;
        }
        let (mut spaced, mut lines, mut last) = (false, 0, ' ');
        for c in self.text[self.at..].chars() {
            match c {
                '\n' if last == '\r' => {}
                '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' => lines += 1,
                '\u{2029}' => lines += 2,
                c if c.is_whitespace() || c.is_control() => spaced = true,
                c if is_invisible(c) => {}
                _ => break,
            }
            self.at += c.len_utf8();
            last = c;
        }
        match lines {
            0 if spaced => Gap::Space,
            0 => Gap::None,
            1 => Gap::Line,
            _ => Gap::Paragraph,
        }
    }

    /// The commonest token: ASCII letters, in lower case but for the first, before a space or a plain mark.
    #[inline]
    fn plain_word(&self, first: u8) -> Option<(usize, Shape)> {
        let rest = &self.text.as_bytes()[self.at..];
        if !first.is_ascii_alphabetic() {
            return None;
        }
        let length = 1 + lower_case_run(&rest[1..]);
        let shape = if first.is_ascii_lowercase() { Shape::Lower } else { Shape::Capitalised };
        let ends = matches!(rest[length..], [b' ' | b',' | b'\n' | b'-' | b')', ..] | [b'.', b' ' | b'\n', ..]);
        ends.then_some((length, shape))
    }

    /// Fills in the piece that starts here, and gives its length.
    fn any_piece(&self, piece: &mut Piece) -> usize {
        let rest = &self.text[self.at..];
        let bytes = rest.as_bytes();
        let joined = piece.gap == Gap::None && self.at > 0;
        let first = rest.chars().next().unwrap_or(' ');
        if let Some(length) = (joined && self.after_word).then(|| clitic(rest)).flatten() {
            piece.shape = if first.is_alphabetic() { Shape::Lower } else { Shape::Mark };
            return length;
        }
        let fraction = !joined && matches!(bytes, [b'.', b'0'..=b'9', ..]);
        if first.is_ascii_digit() || fraction {
            piece.shape = Shape::Digits;
            return number_length(rest);
        }
        if !first.is_alphabetic() {
            let (length, mark) = mark(rest, first, joined);
            piece.mark = mark;
            return length;
        }
        let word = word_length(rest);
        let address = (!joined || !self.after_word).then(|| address_length(rest, word)).flatten();
        let length = address.or_else(|| initials_length(bytes)).unwrap_or(word);
        let written = &rest[..length];
        piece.irregular =
            address.is_none() && if length > word { !written.ends_with('.') } else { written.contains(is_invisible) };
        piece.shape = word_shape(written, first);
        length
    }
}

/// How many bytes at the start are ASCII lower case. Eight are tested at once, with no branch on each.
#[inline]
fn lower_case_run(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    let (chunks, rest) = bytes.as_chunks::<8>();
    for (index, &chunk) in chunks.iter().enumerate() {
        let chunk = u64::from_le_bytes(chunk);
        let at_least = |letter: u8| (chunk & (ONES * 0x7f)) + ONES * u64::from(0x80 - letter);
        let others = (chunk | !at_least(b'a') | at_least(b'z' + 1)) & (ONES * 0x80);
        if others != 0 {
            return index * 8 + others.trailing_zeros() as usize / 8;
        }
    }
    chunks.len() * 8 + rest.iter().take_while(|byte| byte.is_ascii_lowercase()).count()
}

/// Soft hyphens, joiners, direction marks and byte order marks.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

fn mark(rest: &str, first: char, joined: bool) -> (usize, Mark) {
    let run = |byte: u8| rest.bytes().take_while(|&next| next == byte).count();
    let mark = match first {
        ',' => Mark::Comma,
        '.' if rest.starts_with("..") => return (run(b'.'), Mark::Ellipsis),
        '.' if rest.starts_with(". . .") => return (5, Mark::Ellipsis),
        '.' | '?' | '!' | '。' | '।' | '؟' => Mark::Stop,
        '…' => Mark::Ellipsis,
        ':' => Mark::Colon,
        ';' => Mark::Semicolon,
        '-' if rest.starts_with("--") => return (run(b'-'), Mark::Dash),
        '-' | '‐' | '‑' | '–' | '_' => {
            let after = rest[first.len_utf8()..].chars().next();
            let spaced_after = after.is_none_or(char::is_whitespace);
            match first {
                '–' if spaced_after || !joined => Mark::Dash,
                _ if spaced_after && !joined => Mark::Dash,
                '_' => Mark::Other,
                _ => Mark::Hyphen,
            }
        }
        '—' | '―' => Mark::Dash,
        '(' | '[' | '{' => Mark::OpenBracket,
        ')' | ']' | '}' => Mark::CloseBracket,
        // Of three apostrophes, the first closes an inner quotation.
        '\'' if rest.starts_with("'''") => Mark::SingleQuote,
        '`' | '\'' | '‘' | '’' if rest[first.len_utf8()..].starts_with(first) => {
            return (2 * first.len_utf8(), Mark::DoubleQuote);
        }
        '"' | '“' | '”' | '„' | '«' | '»' | '″' => Mark::DoubleQuote,
        '`' | '\'' | '‘' | '’' => Mark::SingleQuote,
        _ => Mark::Other,
    };
    (first.len_utf8(), mark)
}

/// The length of "'s", "n't" or their like at the start of `rest`.
fn clitic(rest: &str) -> Option<usize> {
    let tail = rest.strip_prefix(['n', 'N']).unwrap_or(rest).strip_prefix(['\'', '’'])?;
    let letters = &tail[..tail.chars().take(3).take_while(|c| c.is_alphabetic()).map(char::len_utf8).sum()];
    let known: &[&str] = if rest.starts_with(['n', 'N']) { &["t"] } else { &["s", "re", "ve", "ll", "d", "m"] };
    known.iter().any(|end| letters.eq_ignore_ascii_case(end)).then_some(rest.len() - tail.len() + letters.len())
}

/// "1,200.5", "7:40", and the Swiss "1'200".
fn number_length(rest: &str) -> usize {
    let digits_after =
        |at: usize, mark: char| rest[at + mark.len_utf8()..].bytes().take(4).take_while(u8::is_ascii_digit).count();
    let goes_on = |at: usize, c: char| match c {
        '.' | ',' | ':' => digits_after(at, c) > 0,
        '\'' | '’' => digits_after(at, c) == 3,
        c => c.is_ascii_digit(),
    };
    rest.char_indices().find(|&(at, c)| !goes_on(at, c)).map_or(rest.len(), |(at, _)| at)
}

/// "U.S.", and "U.S" without its last stop.
fn initials_length(rest: &[u8]) -> Option<usize> {
    let pairs = rest.chunks_exact(2).take_while(|pair| pair[0].is_ascii_alphabetic() && pair[1] == b'.').count();
    let last_is_bare = rest.get(pairs * 2).is_some_and(|letter| {
        letter.is_ascii_alphabetic() && letter.is_ascii_uppercase() == rest[0].is_ascii_uppercase()
    }) && rest.get(pairs * 2 + 1).is_none_or(|next| next.is_ascii() && !next.is_ascii_alphabetic());
    match pairs {
        1.. if last_is_bare => Some(pairs * 2 + 1),
        2.. => Some(pairs * 2),
        _ => None,
    }
}

fn word_length(rest: &str) -> usize {
    let letter_after = |at: usize, c: char| rest[at + c.len_utf8()..].starts_with(char::is_alphabetic);
    let goes_on = |at: usize, c: char| match c {
        '\'' | '’' => clitic(&rest[at..]).is_none() && letter_after(at, c),
        'n' | 'N' => at == 0 || clitic(&rest[at..]).is_none(),
        c if c.is_ascii() => c.is_ascii_alphabetic(),
        c => c.is_alphabetic() || ('\u{300}'..='\u{36f}').contains(&c) || (is_invisible(c) && letter_after(at, c)),
    };
    rest.char_indices().find(|&(at, c)| !goes_on(at, c)).map_or(rest.len(), |(at, _)| at)
}

/// The length of a web or e-mail address whose first `word` bytes are letters.
fn address_length(rest: &str, word: usize) -> Option<usize> {
    let bytes = rest.as_bytes();
    let in_host = |byte: &&u8| byte.is_ascii_alphanumeric() || b"._@".contains(byte);
    let scheme = bytes[word..].starts_with(b"://");
    let host = rest[..bytes.iter().take(MOST_HOST_BYTES).take_while(in_host).count()].trim_end_matches('.');
    if !scheme {
        let mut later_labels = host.get(word..)?.split('.').skip(1).peekable();
        later_labels.peek()?;
        if !host.contains('@') && !host.starts_with("www.") && !later_labels.any(|label| TOP_DOMAINS.contains(&label)) {
            return None;
        }
        if !bytes[host.len()..].starts_with(b"/") {
            return Some(host.len());
        }
    }
    let in_path = |byte: &&u8| byte.is_ascii_graphic() && !b"\"'<>()[]".contains(byte);
    let length = bytes.iter().take(MOST_ADDRESS_BYTES).take_while(in_path).count();
    Some(rest[..length].trim_end_matches(['.', ',', ';', ':', '!', '?']).len()).filter(|&length| length > word)
}

fn word_shape(written: &str, first: char) -> Shape {
    let rest = &written[first.len_utf8()..];
    match first.is_uppercase() {
        false => Shape::Lower,
        true if rest.is_empty() || rest.chars().any(char::is_lowercase) => Shape::Capitalised,
        true => Shape::Upper,
    }
}
