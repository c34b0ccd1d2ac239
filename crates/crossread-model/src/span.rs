//! Spans in code points, and the one place where they are converted to and from bytes.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A stretch of a report's text in Unicode code points, end excluded. In JSON, `[start, end]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[usize; 2]", into = "[usize; 2]")]
pub struct Span {
    /// The first code point.
    pub start: usize,
    /// One past the last code point.
    pub end: usize,
}

impl Span {
    /// The span from `start` up to `end`.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// Whether the two spans share a code point.
    pub fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// Whether `other` lies wholly inside this span.
    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

impl From<[usize; 2]> for Span {
    fn from([start, end]: [usize; 2]) -> Self {
        Self { start, end }
    }
}

impl From<Span> for [usize; 2] {
    fn from(span: Span) -> Self {
        [span.start, span.end]
    }
}

/// Converts between the byte and code point offsets of one text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Offsets {
    /// The (code point, byte) offsets just after each character that is wider than a byte.
    after_wide: Vec<(usize, usize)>,
}

impl Offsets {
    /// The offsets of a text.
    pub fn new(text: &str) -> Self {
        if text.is_ascii() {
            return Self::default();
        }
        let wide = text.char_indices().enumerate().filter(|(_, (_, c))| !c.is_ascii());
        Self { after_wide: wide.map(|(point, (byte, c))| (point + 1, byte + c.len_utf8())).collect() }
    }

    /// The span of some bytes.
    pub fn span(&self, bytes: Range<usize>) -> Span {
        let point = |offset: usize, passed: usize| {
            self.after_wide[..passed].last().map_or(offset, |&(point, byte)| point + (offset - byte))
        };
        let passed = |offset: usize| self.after_wide.partition_point(|&(_, byte)| byte <= offset);
        let at_start = passed(bytes.start);
        // Most words hold no wide character, and need no second search.
        let is_narrow =
            bytes.start <= bytes.end && self.after_wide.get(at_start).is_none_or(|&(_, byte)| byte > bytes.end);
        Span::new(point(bytes.start, at_start), point(bytes.end, if is_narrow { at_start } else { passed(bytes.end) }))
    }

    /// The bytes of a span.
    pub fn bytes(&self, span: Span) -> Range<usize> {
        let byte = |offset: usize| {
            let passed = &self.after_wide[..self.after_wide.partition_point(|&(point, _)| point <= offset)];
            passed.last().map_or(offset, |&(point, byte)| byte.saturating_add(offset - point))
        };
        byte(span.start)..byte(span.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn converts_both_ways_past_wide_characters() {
        let text = "“Zoë” 🕯 nine";
        let offsets = Offsets::new(text);
        let bytes = text.find("nine").unwrap()..text.len();
        assert_eq!(offsets.span(bytes.clone()), Span::new(8, 12));
        assert_eq!(offsets.bytes(Span::new(8, 12)), bytes);
        assert_eq!(&text[offsets.bytes(Span::new(1, 4))], "Zoë");
    }
}
