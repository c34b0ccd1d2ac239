//! Decides of each line break whether it ends a paragraph or only wraps a line.
//!
//! Breaks in the middle of a phrase give away the width at which a text was wrapped. At that width,
//! a line was wrapped if the next word would not have fitted on it.

use super::{Gap, Mark, Shape, Token};
use crate::lexicon::{Pos, Tags};

/// In characters. Nobody wraps text outside these widths.
const WIDTHS: std::ops::RangeInclusive<usize> = 20..=200;

/// Words that end no heading.
const UNFINISHED: [&str; 13] = ["a", "an", "the", "of", "in", "at", "to", "from", "near", "with", "by", "for", "on"];

/// A line, and the break that ends it.
struct Line {
    /// The first token after the break.
    next: usize,
    length: usize,
    mid_phrase: bool,
}

/// Leaves no `Gap::Line`. `breaks` are the tokens that start a line, but for the first.
pub fn unwrap(text: &str, tokens: &mut [Token<'_>], breaks: &[usize]) {
    let length = |from: usize, to: usize| text[tokens[from].start..tokens[to - 1].end()].chars().count();
    let starts = std::iter::once(&0).chain(breaks);
    let lines: Vec<_> = (starts.zip(breaks))
        .map(|(&start, &next)| Line { next, length: length(start, next), mid_phrase: mid_phrase(tokens, next) })
        .collect();
    let width = width(&lines, tokens);
    let blank_lines = breaks.iter().filter(|&&next| tokens[next].gap == Gap::Paragraph).count() > 1;
    for line in &lines {
        let wrapped = line.mid_phrase || width.is_some_and(|width| is_wrapped(text, tokens, line, width, blank_lines));
        let before = tokens[line.next - 1];
        tokens[line.next].gap = match wrapped {
            true if before.mark == Mark::Hyphen && before.gap == Gap::None => Gap::None,
            true => Gap::Space,
            false => Gap::Paragraph,
        };
    }
    if let Some(first) = tokens.first_mut() {
        first.gap = Gap::Paragraph;
    }
}

/// Whether the words on either side of a break show that the sentence goes on.
fn mid_phrase(tokens: &[Token<'_>], next: usize) -> bool {
    let (before, after) = (&tokens[next - 1], &tokens[next]);
    let lower_after = after.shape == Shape::Lower && after.text.chars().all(char::is_lowercase);
    if lower_after && !matches!(before.mark, Mark::Stop | Mark::Colon | Mark::Other) {
        return after.gap == Gap::Line || before.shape == Shape::Lower || before.mark == Mark::Comma;
    }
    let unfinished = match before.shape {
        Shape::Lower => before.word.can_be(Pos::CONJUNCTION) || UNFINISHED.contains(&before.text),
        Shape::Mark => before.mark == Mark::Comma || (before.mark == Mark::Hyphen && before.gap == Gap::None),
        _ => before.word.has(Tags::PREFIX) && before.is_abbreviated(),
    };
    after.gap == Gap::Line && unfinished
}

/// The width at which most of the text is wrapped, if it is.
fn width(lines: &[Line], tokens: &[Token<'_>]) -> Option<usize> {
    let sure = lines.iter().filter(|line| line.mid_phrase && tokens[line.next].gap == Gap::Line);
    let mut lengths: Vec<_> = sure.map(|line| line.length).filter(|length| WIDTHS.contains(length)).collect();
    lengths.sort_unstable();
    let width = *lengths.get(lengths.len() * 9 / 10)?;
    let total: usize = lines.iter().map(|line| line.length).sum();
    let too_long: usize = lines.iter().map(|line| line.length).filter(|&length| !fits(length, width)).sum();
    (too_long * 3 < total).then_some(width)
}

fn fits(length: usize, width: usize) -> bool {
    length <= width + width / 4 + 8
}

fn is_wrapped(text: &str, tokens: &[Token<'_>], line: &Line, width: usize, blank_lines: bool) -> bool {
    let (before, after) = (&tokens[line.next - 1], &tokens[line.next]);
    let next_word = text[after.start..].chars().take(width).take_while(|c| !c.is_whitespace()).count();
    let ended = matches!(before.mark, Mark::Stop | Mark::DoubleQuote | Mark::SingleQuote);
    // Type of varying width fills lines less evenly, but after a stop only a full line is evidence.
    let full = line.length + 1 + next_word > if ended { width } else { width - width / 8 };
    let after_heading = before.mark == Mark::None
        && !before.is_abbreviated()
        && after.shape == Shape::Capitalised
        && after.word.can_be(Pos::DETERMINER | Pos::PREPOSITION)
        && tokens.get(line.next + 1).is_some_and(|second| !second.has_capital());
    let new_quotation = ended && after.mark == Mark::DoubleQuote && !blank_lines;
    after.gap == Gap::Line && full && fits(line.length, width) && !after_heading && !new_quotation
}
