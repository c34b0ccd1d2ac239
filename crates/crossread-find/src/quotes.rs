//! Pairs quotation marks.
//!
//! Marks are paired within a paragraph, so a stray one costs no more than that. The space around a
//! mark says more than its glyph, which editors' software often gets wrong. Only the outermost
//! quotations are listed, and they never overlap.

use crate::tokens::Mark;
use crate::{Gap, Shape, Token, Tokens};

/// How many tokens ahead a doubtful mark looks for a better one.
const MOST_LOOKAHEAD: usize = 120;
/// Words that begin with an apostrophe.
const ELIDED: [&str; 8] = ["s", "t", "n", "em", "til", "tis", "cause", "bout"];

/// One quoted stretch within a paragraph.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quote {
    /// With the quotation marks.
    pub tokens: Tokens,
    /// Without them.
    pub inner: Tokens,
    /// Whether it has no closing mark, because the next quote goes on with it.
    pub runs_on: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Facing {
    Opens,
    Closes,
    Either,
}

/// Finds the quotations, and turns their marks into `Mark::OpenQuote` and `Mark::CloseQuote`.
pub(crate) fn pair(tokens: &mut [Token<'_>]) -> Vec<Quote> {
    let mut quotes: Vec<Quote> = Vec::new();
    let mut at = 0;
    while let Some(found) = tokens[at..].iter().position(|t| matches!(t.mark, Mark::DoubleQuote | Mark::SingleQuote)) {
        let open = at + found;
        at = open + 1;
        if !can_open(tokens, open) {
            continue;
        }
        let carried = quotes.last().is_some_and(|last| last.runs_on && last.tokens.end == open);
        match extent(tokens, open, carried) {
            Extent::Stray => {}
            Extent::Closed(close) => {
                push_closed(tokens, open, close, &mut quotes);
                at = close + 1;
            }
            Extent::Unclosed { end, runs_on } => {
                tokens[open].mark = Mark::OpenQuote;
                quotes.push(Quote { tokens: open..end, inner: open + 1..end, runs_on });
                at = end;
            }
        }
    }
    quotes
}

/// Adds a quote for each paragraph between two marks.
fn push_closed(tokens: &mut [Token<'_>], open: usize, close: usize, quotes: &mut Vec<Quote>) {
    if close == open + 1 {
        return;
    }
    tokens[open].mark = Mark::OpenQuote;
    tokens[close].mark = Mark::CloseQuote;
    let (mut start, mut inner) = (open, open + 1);
    for at in (open + 2..close).filter(|&at| tokens[at].gap == Gap::Paragraph) {
        quotes.push(Quote { tokens: start..at, inner: inner..at, runs_on: true });
        (start, inner) = (at, at);
    }
    quotes.push(Quote { tokens: start..close + 1, inner: inner..close, runs_on: false });
}

enum Extent {
    Stray,
    Closed(usize),
    Unclosed { end: usize, runs_on: bool },
}

fn side(tokens: &[Token<'_>], at: usize) -> Facing {
    let token = &tokens[at];
    let free_before = token.gap != Gap::None || matches!(tokens[at - 1].mark, Mark::OpenBracket);
    let free_after = tokens.get(at + 1).is_none_or(|next| {
        next.gap != Gap::None
            || matches!(next.mark, Mark::Stop | Mark::Comma | Mark::Semicolon | Mark::Colon | Mark::CloseBracket)
    });
    let last_in_paragraph = tokens.get(at + 1).is_none_or(|next| next.gap == Gap::Paragraph);
    match (free_before, free_after, token.text) {
        _ if last_in_paragraph => Facing::Closes,
        _ if token.gap == Gap::Paragraph => Facing::Opens,
        (_, _, "``" | "«") => Facing::Opens,
        (true, false, _) => Facing::Opens,
        (false, true, _) => Facing::Closes,
        (_, _, "“" | "‘" | "`" | "„" | "‘‘") => Facing::Opens,
        (_, _, "”" | "’" | "''" | "»" | "’’") => Facing::Closes,
        _ => Facing::Either,
    }
}

fn can_open(tokens: &[Token<'_>], at: usize) -> bool {
    let side = side(tokens, at);
    if tokens[at].mark == Mark::DoubleQuote {
        let inches = tokens[at].gap == Gap::None && tokens[at - 1].shape == Shape::Digits;
        return side != Facing::Closes && !inches;
    }
    let elided = |next: &Token<'_>| match next.shape {
        Shape::Digits => next.text.len() == 2 && tokens[at].text != "‘" && tokens[at].gap != Gap::Paragraph,
        _ => ELIDED.contains(&next.text),
    };
    let after_word = tokens[at].gap == Gap::None && tokens[at - 1].mark == Mark::None;
    side == Facing::Opens && !after_word && !tokens.get(at + 1).is_some_and(elided)
}

fn follows_stop(tokens: &[Token<'_>], at: usize) -> bool {
    at > 0 && matches!(tokens[at - 1].mark, Mark::Stop | Mark::Ellipsis)
}

/// The later marks of the same kind, as far as the end of the paragraph.
fn marks_after<'t>(tokens: &'t [Token<'_>], at: usize, kind: Mark) -> impl Iterator<Item = usize> + 't {
    let paragraph = tokens[at + 1..].iter().take(MOST_LOOKAHEAD).take_while(|token| token.gap != Gap::Paragraph);
    paragraph.zip(at + 1..).filter(move |(token, _)| token.mark == kind).map(|(_, at)| at)
}

/// Whether a closing mark may as well be inches (12") or a possessive (workers'), and a surer one follows.
fn yields(tokens: &[Token<'_>], at: usize) -> bool {
    let (kind, before) = (tokens[at].mark, &tokens[at - 1]);
    let doubtful = match kind {
        Mark::DoubleQuote => before.shape == Shape::Digits,
        _ => before.is_word() && (before.text.ends_with('s') || before.text.ends_with("in")),
    };
    doubtful && marks_after(tokens, at, kind).next().is_some_and(|next| side(tokens, next) == Facing::Closes)
}

/// How far the quotation that opens at a mark reaches. It never looks past the next opening mark
/// of its kind by more than a bounded distance, so pairing is linear.
fn extent(tokens: &[Token<'_>], open: usize, carried: bool) -> Extent {
    let kind = tokens[open].mark;
    let mut at = open + 1;
    while tokens.get(at).is_some_and(|token| token.gap != Gap::Paragraph) {
        if tokens[at].mark == kind {
            if side(tokens, at) != Facing::Opens {
                if !yields(tokens, at) {
                    return Extent::Closed(at);
                }
            } else if can_open(tokens, at) {
                let mut closing = marks_after(tokens, at, kind)
                    .map_while(|mark| (side(tokens, mark) == Facing::Closes).then_some(mark));
                match (closing.next(), closing.next()) {
                    // A quotation within this one, in the same marks.
                    (Some(_), Some(outer)) => return Extent::Closed(outer),
                    // A paragraph break was lost.
                    _ if follows_stop(tokens, at) => return Extent::Unclosed { end: at, runs_on: true },
                    // The closing mark was typed on the wrong side of its space.
                    _ if tokens[at - 1].mark == Mark::Comma => return Extent::Closed(at),
                    _ => return Extent::Stray,
                }
            }
        }
        at += 1;
    }
    if at == open + 1 {
        return Extent::Stray;
    }
    let reopened = tokens.get(at).is_some_and(|next| next.mark == kind && can_open(tokens, at));
    if reopened && follows_stop(tokens, at) {
        return Extent::Unclosed { end: at, runs_on: true };
    }
    let closed_later = (at < tokens.len() && !reopened && kind == Mark::DoubleQuote)
        .then(|| marks_after(tokens, at, kind).next())
        .flatten()
        .filter(|&mark| {
            side(tokens, mark) == Facing::Closes && matches!(tokens[mark - 1].mark, Mark::Stop | Mark::Comma)
        });
    match closed_later {
        Some(close) => Extent::Closed(close),
        None if carried => Extent::Unclosed { end: at, runs_on: false },
        None => Extent::Stray,
    }
}

#[cfg(test)]
mod tests {
    use crate::{Document, Lexicon};

    fn quoted(text: &str) -> Vec<String> {
        let document = Document::parse(text, None, Lexicon::builtin());
        let show =
            |quote: &super::Quote| document.words(&quote.inner).to_owned() + if quote.runs_on { "+" } else { "" };
        document.quotes.iter().map(show).collect()
    }

    #[test]
    fn pairs_every_style_of_mark() {
        for (open, close) in [("\"", "\""), ("“", "”"), ("``", "''"), ("'", "'"), ("‘", "’"), ("”", "”"), ("«", "»")]
        {
            let text = format!("{open}It's over,{close} she said. {open}Go home.{close}");
            assert_eq!(quoted(&text), ["It's over,", "Go home."], "{text}");
        }
        assert_eq!(quoted("He said,\"Run.\"Nobody did."), ["Run."]);
        assert_eq!(quoted("\"Run, \"he said."), ["Run,"]);
    }

    #[test]
    fn lists_only_the_outermost() {
        assert_eq!(quoted("\"He yelled 'get down' at us,\" she said."), ["He yelled 'get down' at us,"]);
        assert_eq!(quoted("“He yelled “get down” at us,” she said."), ["He yelled “get down” at us,"]);
    }

    #[test]
    fn an_apostrophe_is_no_quotation_mark() {
        assert!(quoted("A van crashed near 's-Gravendeel. The drivers' cabs were crushed.").is_empty());
        assert!(quoted("In the '90s the miners' union let 'em go.").is_empty());
        assert_eq!(quoted("'The miners' lamps went out,' he said."), ["The miners' lamps went out,"]);
        assert_eq!(quoted("She called them 'heroes' and left."), ["heroes"]);
    }

    #[test]
    fn a_quotation_runs_over_paragraphs() {
        assert_eq!(quoted("\"We dig on.\n\n\"Two are missing.\""), ["We dig on.+", "Two are missing."]);
        assert_eq!(quoted("\"We dig on.\nTwo are missing,\" he said."), ["We dig on.+", "Two are missing,"]);
        assert_eq!(quoted("\"We dig on. \"Two are missing.\""), ["We dig on.+", "Two are missing."]);
    }

    #[test]
    fn a_stray_mark_costs_nothing() {
        assert_eq!(quoted("A 9\" main split.\n\n\"Two died,\" she said."), ["Two died,"]);
        assert_eq!(quoted("\"A 9\" main split,\" she said."), ["A 9\" main split,"]);
        assert_eq!(quoted("The \"main split and she said \"two died\" later."), ["two died"]);
        assert_eq!(quoted("The \"main split.\n\nLater she said: \"Two died.\""), ["Two died."]);
    }
}
