//! HTML, note marks and ligatures in a text that must come back unchanged. It is cut as it would look, and its tokens point into it.

use std::ops::Range;

/// A longer tag or entity is taken for text.
const MOST_TAG_BYTES: usize = 1000;
const MOST_ENTITY_BYTES: usize = 12;
const BLOCKS: &str = "p div li ul ol h1 h2 h3 h4 h5 h6 tr table blockquote section article figure figcaption hr";
const INLINE: &str = "a b i u em strong span font small sub sup mark ins abbr time img q cite tbody thead html body";
/// Elements whose content is no part of a sentence.
const UNREAD: &str = "del s strike script style";

/// A text as it would look.
pub struct Seen {
    pub text: String,
    /// For each replacement, its bytes here and in the written text.
    edits: Vec<(Range<usize>, Range<usize>)>,
}

impl Seen {
    /// `None` for a text that looks as it is written, as nearly all do.
    pub fn of(written: &str) -> Option<Self> {
        let bytes = written.as_bytes();
        // 0xEF starts a ligature.
        let is_start = |byte: &u8| matches!(byte, b'<' | b'&' | b'[' | 0xEF);
        [b'<', b'&', b'[', 0xEF].iter().any(|start| bytes.contains(start)).then_some(())?;
        let (mut seen, mut copied) = (Self { text: String::new(), edits: Vec::new() }, 0);
        for at in (0..bytes.len()).filter(|&at| is_start(&bytes[at])) {
            let is_joined = at > 0 && !bytes[at - 1].is_ascii_whitespace();
            let Some((length, shown)) = (at >= copied).then(|| replacement(&written[at..], is_joined)).flatten() else {
                continue;
            };
            seen.text.push_str(&written[copied..at]);
            copied = at + length;
            seen.edits.push((seen.text.len()..seen.text.len() + shown.len(), at..copied));
            seen.text.push_str(&shown);
        }
        (copied > 0).then(|| Self { text: seen.text + &written[copied..], ..seen })
    }

    /// Where some bytes were written, without the tags around them.
    pub fn written(&self, bytes: Range<usize>) -> Range<usize> {
        let last_before = |end: usize| self.edits[..self.edits.partition_point(|(seen, _)| seen.start < end)].last();
        let start = match last_before(bytes.start + 1) {
            Some((seen, written)) if bytes.start < seen.end => written.start,
            Some((seen, written)) => written.end + bytes.start - seen.end,
            None => bytes.start,
        };
        let end = last_before(bytes.end)
            .map_or(bytes.end, |(seen, written)| written.end + bytes.end.saturating_sub(seen.end));
        start..end
    }
}

/// How many bytes at the start are markup, and what a person sees in their place.
fn replacement(rest: &str, is_joined: bool) -> Option<(usize, String)> {
    let through = |mark: char, most: usize| Some(rest[..rest.floor_char_boundary(most)].find(mark)? + 1);
    match rest.chars().next()? {
        '&' => {
            let entity = &rest[..through(';', MOST_ENTITY_BYTES).filter(|&end| !rest[1..end].contains([' ', '&']))?];
            Some(html_escape::decode_html_entities(entity))
                .filter(|shown| shown != entity)
                .map(|it| (entity.len(), it.into()))
        }
        // After a space, "[12]" is an editor's insertion and counts.
        '[' => {
            let end =
                through(']', "[999]".len()).filter(|&end| is_joined && rest[1..end - 1].parse::<u16>().is_ok())?;
            Some((end, if rest[end..].starts_with(char::is_alphanumeric) { " " } else { "" }.into()))
        }
        '<' => tag(rest, through('>', MOST_TAG_BYTES)?).map(|(length, shown)| (length, shown.into())),
        letter => {
            let letters =
                ["ff", "fi", "fl", "ffi", "ffl", "st", "st"].get((letter as usize).checked_sub('ﬀ' as usize)?)?;
            Some((letter.len_utf8(), letters.to_string()))
        }
    }
}

fn tag(rest: &str, length: usize) -> Option<(usize, &'static str)> {
    let name = rest[1..length - 1].trim_start_matches('/').split([' ', '\n', '/']).next()?;
    let is = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    let content = || {
        let after = &rest[length..rest.floor_char_boundary(length + MOST_TAG_BYTES)];
        after.split_once(&format!("</{name}>")).map(|(content, _)| content).filter(|_| !rest.starts_with("</"))
    };
    let is_unread = |content: &&str| is(UNREAD) || !["st", "nd", "rd", "th"].contains(content);
    match (is(UNREAD) || is("sup")).then(content).flatten().filter(is_unread) {
        Some(content) => Some((length + content.len() + name.len() + 3, "")),
        None if is(BLOCKS) => Some((length, "\n\n")),
        None if is("br") => Some((length, "\n")),
        None if is("td th") => Some((length, "\t")),
        None => (is(INLINE) || is(UNREAD)).then_some((length, "")),
    }
}
