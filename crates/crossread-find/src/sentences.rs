//! Groups tokens into sentences.
//!
//! A sentence never crosses a paragraph break and never holds more than [`MOST_TOKENS`], which bounds
//! all later work. A quotation of several sentences is cut like any other text.

use crate::speech::SpeechWord;
use crate::tokens::Mark;
use crate::{Gap, Pos, Shape, Tags, Token, Tokens};

/// A longer run of tokens is cut, at a semicolon or a comma where there is one.
pub const MOST_TOKENS: usize = 300;
const MOST_DATELINE_TOKENS: usize = 18;
/// The longest name that is looked past for its verb.
const MOST_NAME_TOKENS: usize = 5;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sentence {
    pub tokens: Tokens,
    /// The number of its paragraph, from 0.
    pub paragraph: usize,
    /// Whether it is a line of its own with no closing mark: a headline, a subhead, a menu item.
    pub heading: bool,
    /// Whether it is the place and credit before a report's first words: "OSLO, May 3 (Agency) -".
    pub dateline: bool,
}

/// Every token lies in exactly one sentence.
pub(crate) fn split(tokens: &[Token<'_>]) -> Vec<Sentence> {
    let mut sentences = Vec::with_capacity(tokens.len() / 16);
    let mut offset = 0;
    for (paragraph, tokens) in tokens.chunk_by(|_, next| next.gap != Gap::Paragraph).enumerate() {
        let mut start = dateline_length(tokens, paragraph);
        if start > 0 {
            sentences.push(Sentence { tokens: offset..offset + start, paragraph, heading: false, dateline: true });
        }
        while start < tokens.len() {
            let end = start + sentence_length(&tokens[start..]);
            let heading = end - start == tokens.len() && !is_closed(tokens);
            sentences.push(Sentence { tokens: offset + start..offset + end, paragraph, heading, dateline: false });
            start = end;
        }
        offset += tokens.len();
    }
    sentences
}

fn is_closer(token: &Token<'_>) -> bool {
    match token.mark {
        Mark::CloseQuote | Mark::CloseBracket => true,
        Mark::DoubleQuote | Mark::SingleQuote => token.gap == Gap::None,
        _ => false,
    }
}

fn is_closed(paragraph: &[Token<'_>]) -> bool {
    let last = paragraph.iter().rfind(|token| !is_closer(token));
    last.is_some_and(|last| matches!(last.mark, Mark::Stop | Mark::Ellipsis | Mark::Colon) || last.is_abbreviated())
}

/// The length of the first sentence of what is left of a paragraph.
fn sentence_length(tokens: &[Token<'_>]) -> usize {
    let window = &tokens[..tokens.len().min(MOST_TOKENS)];
    for (at, token) in window.iter().enumerate() {
        if !matches!(token.mark, Mark::Stop | Mark::Ellipsis) && !token.is_abbreviated() {
            continue;
        }
        let trails = |token: &&Token<'_>| is_closer(token) || token.mark == Mark::Stop;
        let end = at + 1 + window[at + 1..].iter().take_while(trails).count();
        if ends_at(&tokens[..=at], &tokens[at + 1..end], &tokens[end..]) {
            return end;
        }
    }
    if tokens.len() <= MOST_TOKENS {
        return tokens.len();
    }
    let last = |mark| window.iter().rposition(|token| token.mark == mark).filter(|&at| at >= MOST_TOKENS / 2);
    last(Mark::Semicolon).or_else(|| last(Mark::Comma)).map_or(MOST_TOKENS, |at| at + 1)
}

/// Whether a sentence ends with the stop that ends `before`, and the closing marks after it.
fn ends_at(before: &[Token<'_>], closers: &[Token<'_>], after: &[Token<'_>]) -> bool {
    let (Some((stop, earlier)), Some(next)) = (before.split_last(), after.first()) else {
        return true;
    };
    if matches!(next.mark, Mark::Comma | Mark::Semicolon | Mark::Colon) {
        return false;
    }
    let quoted = closers.iter().any(|closer| closer.mark == Mark::CloseQuote);
    if quoted && (next.shape == Shape::Lower || is_speech_tag(after, stop)) {
        return false;
    }
    let opens_quote = next.mark == Mark::OpenQuote && after.get(1).is_some_and(Token::has_capital);
    match stop.mark {
        Mark::Ellipsis => opens_quote || (quoted && next.has_capital()) || opens_sentence(after),
        Mark::Stop if stop.text != "." => next.shape != Shape::Lower && next.mark != Mark::Dash,
        Mark::Stop if next.shape != Shape::Lower => next.gap != Gap::None || next.shape != Shape::Digits,
        // Before lower case, a stop after a short unknown word is an abbreviation's.
        Mark::Stop => {
            let ends_word = |last: &Token<'_>| last.text.len() > 4 || last.word.can_be(Pos::FUNCTION);
            next.gap != Gap::None && closers.is_empty() && earlier.last().is_some_and(ends_word)
        }
        _ if quoted => next.has_capital() || opens_quote,
        _ => abbreviation_ends(before, after, opens_quote),
    }
}

fn abbreviation_ends(before: &[Token<'_>], after: &[Token<'_>], opens_quote: bool) -> bool {
    let [earlier @ .., previous, short] = before else {
        return false;
    };
    if short.word.has(Tags::PREFIX) {
        // "Main St." and "Lake Dr." follow a name; "St. Louis" and "Dr. He" need not.
        let follows_name = previous.has_capital() && !previous.is_abbreviated() && !earlier.is_empty();
        return (follows_name || previous.gap == Gap::None) && previous.is_word() && opens_sentence(after);
    }
    if opens_quote || opens_sentence(after) {
        return true;
    }
    let next = &after[0];
    if short.is_initial() || next.shape != Shape::Capitalised || next.word.has(Tags::FOLLOWER) {
        return false;
    }
    // Otherwise it takes a whole clause before the stop, and a subject with its verb after it.
    let starts_clause = |token: &Token<'_>| {
        token.shape == Shape::Mark || token.word.can_be(Pos::SUBORDINATOR | Pos::RELATIVE | Pos::CONJUNCTION)
    };
    if short.shape == Shape::Lower {
        return before.iter().any(is_finite);
    }
    let mut clause = before.iter().rev().take_while(|token| !starts_clause(token) && !token.word.has(Tags::SAY));
    let name = after.iter().take(MOST_NAME_TOKENS).take_while(|token| token.has_capital()).count();
    let has_verb = after
        .get(name)
        .is_some_and(|verb| is_finite(verb) && (verb.word.can_be(Pos::AUXILIARY) || verb.word.has(Tags::SAY)));
    has_verb && clause.any(is_finite)
}

fn is_finite(token: &Token<'_>) -> bool {
    let word = token.word;
    token.shape == Shape::Lower
        && (word.can_be(Pos::PAST | Pos::MODAL) || (word.can_be(Pos::THIRD) && !word.can_be(Pos::NOUN)))
}

/// Whether the first word has its capital only because it starts a sentence.
fn opens_sentence(tokens: &[Token<'_>]) -> bool {
    let first = &tokens[0];
    let plain = first.word.can_be(Pos::FUNCTION) && !first.word.can_be(Pos::MODAL | Pos::DO);
    // In "U.S. Police Chief" and in a headline, more capitals follow.
    let alone = || tokens.get(1).is_some_and(|second| !second.has_capital());
    let article = || first.word.can_be(Pos::DETERMINER) || first.word.can_be(Pos::CONJUNCTION);
    first.shape == Shape::Capitalised
        && first.text != "I"
        && ((plain && (article() || alone())) || (first.word.has(Tags::OPENER) && alone()))
}

/// Whether the tokens after a quotation's last stop only say who spoke: `Ana Ruiz shouted.`
fn is_speech_tag(tokens: &[Token<'_>], stop: &Token<'_>) -> bool {
    let in_name = |token: &&Token<'_>| token.has_capital() || token.mark == Mark::Hyphen;
    let name = tokens.iter().take(MOST_NAME_TOKENS).take_while(in_name).count();
    let [verb, next, rest @ ..] = &tokens[name..] else { return false };
    if name == 0 || !verb.word.speech.has(SpeechWord::STATES) {
        return false;
    }
    // A question or a cry cannot hold the comma that would show its tag.
    let loose = stop.text != "."
        && (next.mark == Mark::Comma || next.word.can_be(Pos::SUBORDINATOR | Pos::CONJUNCTION))
        && !next.is("that");
    let hearer = stop.text != "." && verb.word.speech.has(SpeechWord::HEARER);
    let ends = next.mark == Mark::Stop || (next.word.can_be(Pos::PREPOSITION) && !next.word.can_be(Pos::SUBORDINATOR));
    let sentence =
        || std::iter::once(next).chain(rest).take(MOST_DATELINE_TOKENS).take_while(|token| token.mark != Mark::Stop);
    let leads_quote = || sentence().take(2).any(|token| token.mark == Mark::OpenQuote);
    let has_more = || sentence().any(|token| is_finite(token) || token.mark == Mark::OpenQuote);
    (loose && !leads_quote()) || ((ends || hearer || next.word.can_be(Pos::ADVERB)) && !has_more())
}

/// The length of the dateline that starts a paragraph, or 0.
fn dateline_length(tokens: &[Token<'_>], paragraph: usize) -> usize {
    let capitals = tokens[0].shape == Shape::Upper && tokens[0].text.len() > 2 && !tokens[0].word.has(Tags::PERSON);
    let place_first =
        capitals || (tokens[0].is_abbreviated() && tokens.get(1).is_some_and(|t| t.shape == Shape::Upper));
    let near_top = paragraph < 4;
    let mut credited = false;
    for (at, token) in tokens.iter().enumerate().take(MOST_DATELINE_TOKENS) {
        let next = tokens.get(at + 1);
        let starts_text = next.is_none_or(|next| next.shape != Shape::Lower);
        let spaced = token.gap != Gap::None || next.is_none_or(|next| next.gap != Gap::None);
        let ends = match token.mark {
            Mark::Dash => place_first || credited || (near_top && at < 8 && next.is_some_and(Token::has_capital)),
            Mark::Hyphen => credited || (place_first && spaced),
            Mark::Colon => credited || (place_first && near_top && !tokens[0].is_abbreviated()),
            Mark::CloseBracket => {
                credited = at > 1;
                (place_first || tokens[0].mark == Mark::OpenBracket || at == 3)
                    && near_top
                    && next.is_some_and(|next| next.shape == Shape::Capitalised)
            }
            Mark::OpenQuote => return 0,
            _ if token.shape == Shape::Lower && token.text.len() > 2 => return 0,
            _ => false,
        };
        if ends && starts_text {
            return at + 1;
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Document, Lexicon};

    /// The sentences with their white space evened out; `¶` before a new paragraph, `#` before a heading.
    fn shown(text: &str) -> String {
        let document = Document::parse(text, None, Lexicon::builtin());
        let show = |sentence: &Sentence| {
            let tokens = &document.tokens[sentence.tokens.clone()];
            let gap = |token: &Token<'_>| ["", " ", "?", "¶"][token.gap as usize];
            let words: String = tokens.iter().flat_map(|token| [gap(token), token.text]).collect();
            if sentence.heading { words.replace('¶', "¶#") } else { words }
        };
        document.sentences.iter().map(show).collect::<Vec<_>>().join("|").replacen('¶', "", 1)
    }

    fn check(cases: &[&str]) {
        for case in cases {
            assert_eq!(shown(&case.replace('|', "")), *case);
        }
    }

    #[test]
    fn an_abbreviation_need_not_end_a_sentence() {
        check(&[
            "The mill caught fire at 6 p.m. Friday and two died.",
            "At 6 p.m. Ivo Tan left.",
            "Lt. Col. Ivo G. Tan Jr. of St. Brede was there.",
            "It was closed, a spokesman for the U.S. Navy said.",
            "She was the U.N. Police Commissioner.",
            "It was in Ward No. 4 on Jan. 5, approx. 20 m away.",
            "It was the Met. office that knew.",
        ]);
    }

    #[test]
    fn an_abbreviation_may_end_a_sentence() {
        check(&[
            "Two were from the U.K.| Police said nine were hurt.",
            "It was over by 6 p.m.| Ivo Tan left.",
            "They lived on Mill St.| The house is gone.",
            "He was sent to Ward B.| He died there.",
            "\"We were in the U.S.\"| Nobody knew.",
        ]);
    }

    #[test]
    fn a_stop_takes_its_closing_marks() {
        check(&[
            "\"It fell.| We ran.\"| Nobody stayed.| (Two came back.)| Why?!| Nobody knows.",
            "\"Why us?\" she asked.| \"Run!\" Ivo Tan said.| They ran.",
            "\"It was ... awful,\" he said.",
            "They fled to Chad.|The camp is full.",
            "She said “go.”|More came.",
            "He had a .38 revolver.| 14 saw it.",
        ]);
    }

    #[test]
    fn a_dateline_stands_apart() {
        check(&[
            "PORT ANSA, May 3 (Wire) -| A barge sank.",
            "ANSA:| Two died.",
            "ANSA (Wire)| Two died.",
            "Ivo Tan - a nurse - died.",
        ]);
    }

    #[test]
    fn every_layout_gives_the_same_sentences() {
        let paragraphs = [
            "Barge sinks off Ansa",
            "A barge sank off Port Ansa on Friday, and a 61-year-old deckhand drowned, Harbour Master Ivo Tan said. \
             Two others swam ashore near the Old Customs House in Ansa Bay.",
            "SEARCH ENDS",
            "\"We have called off the search for the night,\" Tan said. It will resume at dawn if the wind drops.",
        ];
        let clean = shown(&paragraphs.join("\n\n"));
        assert_eq!((clean.matches('|').count(), clean.matches('#').count()), (5, 2));
        for newline in ["\n", "\r\n", "\r"] {
            assert_eq!(shown(&paragraphs.join(newline)), clean);
        }
        for width in 30..100 {
            assert_eq!(shown(&paragraphs.map(|text| wrap(text, width)).join("\n\n")), clean, "at {width}");
        }
        assert_eq!(shown(&paragraphs.map(|text| wrap(text, 72)).join("\n")), clean);
    }

    fn wrap(text: &str, width: usize) -> String {
        let mut lines = vec![String::new()];
        for word in text.split_inclusive([' ', '-']) {
            match lines.last_mut() {
                Some(line) if line.len() + word.trim_end().len() <= width => line.push_str(word),
                _ => lines.push(word.into()),
            }
        }
        lines.join("\n")
    }

    #[test]
    fn an_endless_sentence_is_cut() {
        let text = "and then, ".repeat(1000);
        let document = Document::parse(&text, None, Lexicon::builtin());
        assert!(document.sentences.iter().all(|sentence| sentence.tokens.len() <= MOST_TOKENS));
        assert_eq!(document.sentences.iter().map(|sentence| sentence.tokens.len()).sum::<usize>(), 3000);
    }
}
