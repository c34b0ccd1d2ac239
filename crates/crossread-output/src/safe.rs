//! Defuses the characters with which a report could move a cursor or reorder the words around it.

use std::borrow::Cow;

/// The text with its lines kept. Each code point gives exactly one, so spans still hold.
pub fn text(raw: &str) -> Cow<'_, str> {
    if raw.chars().all(|c| replacement(c).is_none()) {
        return Cow::Borrowed(raw);
    }
    let mut chars = raw.chars().peekable();
    let mut clean = String::with_capacity(raw.len());
    while let Some(c) = chars.next() {
        clean.push(if c == '\r' && chars.peek() == Some(&'\n') { ' ' } else { replacement(c).unwrap_or(c) });
    }
    Cow::Owned(clean)
}

/// The text on one line, with each run of white space as one space.
pub fn line(raw: &str) -> String {
    let mut clean = String::with_capacity(raw.len());
    for c in raw.chars() {
        if !c.is_whitespace() {
            clean.push(replacement(c).unwrap_or(c));
        } else if !clean.ends_with(' ') {
            clean.push(' ');
        }
    }
    clean
}

fn replacement(c: char) -> Option<char> {
    match c {
        '\n' | '\t' => None,
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        // Direction marks are common in honest text, so they become an invisible joiner.
        '\u{200e}' | '\u{200f}' | '\u{61c}' => Some('\u{2060}'),
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some(char::REPLACEMENT_CHARACTER),
        _ => c.is_control().then_some(char::REPLACEMENT_CHARACTER),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defuses_escapes_and_overrides_one_for_one() {
        assert_eq!(text("a\u{1b}[2Jb\u{202e}21\r\nc\rd\u{9b}"), "a\u{fffd}[2Jb\u{fffd}21 \nc\nd\u{fffd}");
    }

    #[test]
    fn leaves_honest_text_alone() {
        assert!(matches!(text("Zoë\tsaid:\n“مرحبا”"), Cow::Borrowed(_)));
    }

    #[test]
    fn a_line_has_no_breaks() {
        assert_eq!(line("one\r\n\r\ntwo\u{2028}three\u{7}"), "one two three\u{fffd}");
    }
}
