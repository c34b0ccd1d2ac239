//! Cuts plain text to a number of columns, at a space where there is one.

use crossread::{Reading, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::passage::Excerpt;

pub fn width(text: &str) -> usize {
    text.width()
}

/// The text followed by spaces up to a width.
pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// The text after spaces up to a width.
pub fn pad_left(text: &str, columns: usize) -> String {
    format!("{}{text}", " ".repeat(columns.saturating_sub(width(text))))
}

/// The start of the text, ending in "…" if it was cut. A number is never cut in two.
pub fn head(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let end = overflow(text.char_indices(), columns).map_or(text.len(), |(index, _)| index);
    let kept = match text[..end].rfind(' ') {
        _ if text[end..].starts_with(' ') => &text[..end],
        Some(space) => &text[..space],
        None => text[..end].trim_end_matches(|c: char| c.is_ascii_digit() || c == ',' || c == '.'),
    };
    if columns == 0 { String::new() } else { format!("{}…", kept.trim_end_matches([' ', ',', ';', ':'])) }
}

/// The start of a name, cut anywhere.
pub fn clip(name: &str, columns: usize) -> String {
    match overflow(name.char_indices(), columns) {
        Some((end, _)) if width(name) > columns => format!("{}…", name[..end].trim_end()),
        _ => name.to_owned(),
    }
}

/// Both ends of a name. Names that start alike, such as an export's ids, differ at the end.
pub fn ends(name: &str, columns: usize) -> String {
    match overflow(name.char_indices().rev(), columns / 3 + 1) {
        Some((index, last)) if width(name) > columns => {
            let end = &name[index + last.len_utf8()..];
            clip(name, columns - width(end)) + end
        }
        _ => name.to_owned(),
    }
}

/// The last whole words of the text, after "…" if it was cut.
pub fn tail(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let start = overflow(text.char_indices().rev(), columns).map_or(0, |(index, _)| index);
    let kept = text[start..].split_once(' ').map_or("", |(_, words)| words);
    if columns == 0 { String::new() } else { format!("…{kept}") }
}

/// The first character that leaves no column for an ellipsis.
fn overflow(mut chars: impl Iterator<Item = (usize, char)>, columns: usize) -> Option<(usize, char)> {
    let mut used = 0;
    chars.find(|(_, c)| {
        used += c.width().unwrap_or(0);
        used >= columns
    })
}

/// An excerpt cut to a width: its own words first, then what follows and precedes them.
pub fn excerpt(excerpt: &Excerpt, columns: usize) -> Excerpt {
    let Excerpt { before, words, after } = excerpt;
    let marks = usize::from(!before.is_empty()) + usize::from(!after.is_empty());
    if width(words) + marks > columns {
        // A quoted fragment needs the words that lead up to it.
        let before = tail(before, if before.ends_with(['"', '“', '‘']) { columns / 3 } else { 1 });
        let words = head(&format!("{words}{after}"), columns.saturating_sub(width(&before)));
        return Excerpt { before, words, after: String::new() };
    }
    let spare = columns - width(words);
    let before = tail(before, (spare * 2 / 5).max(spare.saturating_sub(width(after))).max(marks.min(1)));
    let after = head(after, spare.saturating_sub(width(&before)));
    let before = tail(&excerpt.before, spare - width(&after));
    Excerpt { before, words: words.clone(), after }
}

pub(super) fn quoted(reading: &Reading, span: Span) -> String {
    let span = Span::new(span.start, span.end.min(span.start.saturating_add(200)));
    format!("“{}”", head(&crate::safe::line(reading.words(span)), 80))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_between_words() {
        assert_eq!(head("twelve people died", 15), "twelve people…");
        assert_eq!(tail("twelve people died", 13), "…people died");
        assert_eq!(head("twelve", 6), "twelve");
    }

    #[test]
    fn never_shows_part_of_a_number() {
        assert_eq!(head("about 12,500 people", 10), "about…");
        assert_eq!(head("12,500 people", 4), "…");
        assert_eq!(tail("about 12,500 ", 6), "…");
    }

    #[test]
    fn a_long_name_keeps_its_end() {
        assert_eq!(ends("search-results#1204", 15), "search-re…#1204");
        assert_eq!(ends("wire", 15), "wire");
    }

    #[test]
    fn counts_wide_characters_twice() {
        assert_eq!(head("東京東京東京", 6), "東京…");
    }
}
