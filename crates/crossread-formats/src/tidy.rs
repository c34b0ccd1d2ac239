//! The litter that copying and saving leave in text.

use std::borrow::Cow;

/// The text with every line ending as LF.
pub fn line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// The text without what copying leaves in it: no-break spaces, spaces at a line's end, NULs and a terminal's colours.
pub fn tidied(text: &str) -> Cow<'_, str> {
    const LITTER: [char; 3] = ['\u{A0}', '\0', '\u{1B}'];
    if !text.contains(LITTER) && !text.contains(" \n") {
        return text.into();
    }
    let plain = text.contains('\u{1B}').then(|| anstream::adapter::strip_str(text).to_string());
    let (mut out, mut rest) = (String::with_capacity(text.len()), plain.as_deref().unwrap_or(text));
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match c {
            // Between digits it groups them: 816 000.
            '\u{A0}'
                if out.ends_with(|c: char| c.is_ascii_digit()) && rest.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                out.push(c)
            }
            '\u{A0}' => out.push(' '),
            '\0' => {}
            '\n' => {
                out.truncate(out.trim_end_matches(' ').len());
                out.push(c);
            }
            _ => out.push(c),
        }
    }
    out.into()
}

/// The words with single spaces between them.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split(|c: char| c.is_whitespace() || c == '\u{FEFF}').filter(|word| !word.is_empty()) {
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(word);
    }
    line
}

/// A field's value on one line, unless it is blank.
pub fn field(text: &str) -> Option<String> {
    Some(one_line(text)).filter(|line| !line.is_empty())
}
