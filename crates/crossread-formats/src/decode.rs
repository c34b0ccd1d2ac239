//! Bytes to text, and the litter that copying leaves in text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::markup;

/// How much of a text the detector is shown, from where it stops being ASCII.
const SAMPLE: usize = 256 << 10;

/// Whether the start of a file has more control characters than any text has.
pub fn is_binary(head: &[u8]) -> bool {
    let head = &head[..head.len().min(4096)];
    let controls =
        head.iter().filter(|&&b| b < 0x20 && !matches!(b, b'\t' | b'\n' | 0x0B | 0x0C | b'\r' | 0x1B)).count();
    controls * 25 > head.len()
}

/// The text, by its byte order mark or its [`encoding`].
pub fn text<'a>(bytes: &'a [u8], declared: Option<&str>) -> Cow<'a, str> {
    encoding(bytes, declared).decode(bytes).0
}

/// The declared character set, else the detector's. Valid UTF-8 needs neither: saving a page often keeps a stale label.
pub fn encoding(bytes: &[u8], declared: Option<&str>) -> &'static Encoding {
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return UTF_8;
    }
    let detected = || {
        let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(64)..];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        // It would take the "£5" of English for a Polish "Ł5", so it is shown "€5".
        let is_pound = |at: usize| {
            rest[at] == 0xA3
                && rest[..at].last().is_none_or(u8::is_ascii)
                && rest.get(at + 1).is_some_and(u8::is_ascii_digit)
        };
        let sample: Vec<u8> =
            (0..rest.len().min(SAMPLE)).map(|at| if is_pound(at) { 0x80 } else { rest[at] }).collect();
        detector.feed(&sample, false);
        detector.guess(None, Utf8Detection::Allow)
    };
    let declared = declared.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    declared.map_or_else(detected, Encoding::output_encoding)
}

/// The start of a file, as far as telling its format needs it.
pub fn glance(head: &[u8]) -> Cow<'_, str> {
    UTF_8.decode_with_bom_removal(head).0
}

/// The text of HTML or XML, in the character set that its server or its own head declares.
pub fn markup<'a>(bytes: &'a [u8], declared: Option<&str>) -> Cow<'a, str> {
    if declared.is_some() || Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return text(bytes, declared);
    }
    let head = glance(&bytes[..bytes.len().min(SAMPLE)]).to_ascii_lowercase();
    let prolog =
        head.trim_start().strip_prefix("<?xml").and_then(|rest| value_of("encoding=", rest.split('>').next()?));
    let tree = markup::html(&head);
    let mut metas = tree.root().descendants().filter(|node| node.name() == "meta");
    text(
        bytes,
        prolog.or_else(|| metas.find_map(|it| it.attribute("charset").or_else(|| charset(it.attribute("content")?)))),
    )
}

/// The character set that a media type names.
pub fn charset(media_type: &str) -> Option<&str> {
    value_of("charset=", media_type)
}

fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let value = text.split_once(key)?.1.trim_start_matches(['"', '\'']);
    value.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '_')).next()
}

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
    let (mut out, mut rest) = (String::with_capacity(text.len()), text);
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
            '\u{1B}' => {
                let after = rest
                    .strip_prefix('[')
                    .map(|code| code.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';'));
                rest = after.and_then(|after| after.strip_prefix('m')).unwrap_or(rest);
            }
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
