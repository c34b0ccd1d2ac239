//! Cuts a report's text into stretches that are each covered by the same items.

use std::collections::BTreeMap;

use crossread::{Reading, Span};

use crate::{Tone, safe};

/// The most items named on one stretch, so that piled-up spans cannot make the page quadratic.
const MOST_KEYS: usize = 32;

/// Words that an item rests on.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    pub span: Span,
    pub key: usize,
    pub tone: Tone,
}

/// A stretch of safe text. Together, a report's stretches are its whole text.
#[derive(Debug, PartialEq)]
pub struct Stretch {
    pub text: String,
    /// The items that cover it, the weightiest first, with spaces between; empty if there is none.
    pub keys: String,
    pub tone: Tone,
}

/// Where each paragraph but the first starts: at a line break between sentences, or in hard-wrapped text a blank line.
pub fn paragraph_starts(reading: &Reading) -> Vec<usize> {
    let is_wrapped = reading.sentences.iter().any(|&sentence| reading.words(sentence).contains('\n'));
    let gaps = reading.sentences.windows(2).map(|pair| Span::new(pair[0].end, pair[1].start.max(pair[0].end)));
    let breaks = |gap: Span| reading.words(gap).matches('\n').count();
    let least = if is_wrapped && gaps.clone().any(|gap| breaks(gap) > 1) { 2 } else { 1 };
    gaps.filter(|&gap| breaks(gap) >= least).map(|gap| gap.end).collect()
}

/// A report's stretches, paragraph by paragraph.
pub fn paragraphs(reading: &Reading, marks: &[Mark]) -> Vec<Vec<Stretch>> {
    let starts = paragraph_starts(reading);
    let mut paragraphs: Vec<Vec<Stretch>> = std::iter::repeat_with(Vec::new).take(starts.len() + 1).collect();
    let mut at = 0;
    for stretch in cut(&reading.report.text, marks, &starts) {
        let paragraph = starts.partition_point(|&start| start <= at);
        at += stretch.text.chars().count();
        paragraphs[paragraph].push(stretch);
    }
    paragraphs
}

pub fn stretches(text: &str, marks: &[Mark]) -> Vec<Stretch> {
    cut(text, marks, &[])
}

/// The stretches, cut at each of `breaks` too.
fn cut(text: &str, marks: &[Mark], breaks: &[usize]) -> Vec<Stretch> {
    let marks = marks.iter().filter(|mark| mark.span.start < mark.span.end);
    let mut edges: Vec<_> =
        marks.flat_map(|m| [(m.span.start, 1, m.tone, m.key), (m.span.end, -1, m.tone, m.key)]).collect();
    edges.extend(breaks.iter().map(|&at| (at, 0, Tone::Plain, 0)));
    edges.sort_unstable();
    edges.push((usize::MAX, 0, Tone::Plain, 0));

    let text = safe::text(text);
    let (mut chars, mut at) = (text.chars(), 0);
    let mut open: BTreeMap<(Tone, usize), i32> = BTreeMap::new();
    let mut stretches = Vec::new();
    for (position, change, tone, key) in edges {
        let text: String = chars.by_ref().take(position - at).collect();
        if !text.is_empty() {
            let keys: Vec<String> = open.keys().take(MOST_KEYS).map(|(_, key)| key.to_string()).collect();
            let tone = open.keys().next().map_or(Tone::Plain, |&(tone, _)| tone);
            stretches.push(Stretch { text, keys: keys.join(" "), tone });
        }
        at = position;
        let depth = open.entry((tone, key)).or_default();
        *depth += change;
        if *depth == 0 {
            open.remove(&(tone, key));
        }
    }
    stretches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_marks_share_a_stretch() {
        let mark = |start, end, key, tone| Mark { span: Span::new(start, end), key, tone };
        let cut = stretches("né nine died", &[mark(0, 7, 0, Tone::Single), mark(3, 99, 1, Tone::Conflict)]);
        let cut: Vec<_> = cut.iter().map(|s| (s.text.as_str(), s.keys.as_str(), s.tone)).collect();
        assert_eq!(cut, [("né ", "0", Tone::Single), ("nine", "1 0", Tone::Conflict), (" died", "1", Tone::Conflict)]);
    }
}
