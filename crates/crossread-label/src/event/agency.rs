//! The agency that a text gives as its own origin: in its dateline, its byline or its last line.
//!
//! An agency that the text only quotes is a source, not its origin.

use crossread_find::phrases::names::{NameKind, NameWord};
use crossread_find::sentences::Sentence;
use crossread_find::{Document, Mark, Phrase, Pos, Shape, Token, Tokens};

/// A credit stands within so many sentences of either end.
const REACH: usize = 5;
const MOST_NAME_TOKENS: usize = 5;
const MOST_CREDIT_TOKENS: usize = 14;

pub(super) fn find(document: &Document<'_>) -> Option<Tokens> {
    let sentences = &document.sentences;
    let top = || sentences.iter().take(REACH);
    let mut ends = top().chain(sentences.iter().skip(REACH).rev().take(REACH));
    (top().filter(|sentence| sentence.dateline).find_map(|dateline| in_brackets(document, dateline)))
        .or_else(|| sign_off(document))
        .or_else(|| ends.find_map(|sentence| in_credit_line(document, sentence)))
}

/// "OSLO (Agency) -"
fn in_brackets(document: &Document<'_>, dateline: &Sentence) -> Option<Tokens> {
    let find = |mark| dateline.tokens.clone().rfind(|&at| document.tokens[at].mark == mark);
    Some(find(Mark::OpenBracket)? + 1..find(Mark::CloseBracket)?).filter(|name| is_credit(document, name))
}

/// "... she said. - Agency", "... she said. (Agency)"
fn sign_off(document: &Document<'_>) -> Option<Tokens> {
    let tokens = &document.tokens;
    let end = tokens.iter().rposition(|token| !matches!(token.mark, Mark::Stop | Mark::CloseBracket))? + 1;
    let opens = |&at: &usize| {
        let after_sentence = matches!(tokens[at - 1].mark, Mark::Stop | Mark::CloseQuote);
        after_sentence && matches!(tokens[at].mark, Mark::Dash | Mark::Hyphen | Mark::OpenBracket)
    };
    let name = (end.saturating_sub(MOST_NAME_TOKENS + 1).max(1)..end).rfind(opens)? + 1..end;
    Some(name).filter(|name| is_credit(document, name))
}

/// Whether some words are a name, and not a writer's, a place's or a date.
fn is_credit(document: &Document<'_>, name: &Tokens) -> bool {
    let Some(words @ [first, ..]) = document.tokens.get(name.clone()) else { return false };
    let other = match document.phrase_of[name.start] {
        Phrase::Time(_) => true,
        Phrase::Name(index) => {
            let found = &document.names[index as usize];
            found.tokens.len() > 1 && matches!(found.kind, NameKind::Person | NameKind::Place)
        }
        _ => false,
    };
    let plain = |token: &Token<'_>| token.shape != Shape::Lower && token.mark != Mark::Colon;
    known_at(document, name.clone()).is_some()
        || (words.len() <= MOST_NAME_TOKENS && first.has_capital() && words.iter().all(plain) && !other)
}

/// "By Ana Ruiz, Agency", "Source: Agency", "Copyright 2021 Agency"
fn in_credit_line(document: &Document<'_>, sentence: &Sentence) -> Option<Tokens> {
    let words = &document.tokens[sentence.tokens.clone()];
    let prose = |token: &Token<'_>| token.shape == Shape::Lower && !token.word.can_be(Pos::FUNCTION);
    let of_picture =
        |token: &Token<'_>| ["photo", "image", "images", "picture", "file", "/"].iter().any(|w| token.is(w));
    if words.len() > MOST_CREDIT_TOKENS || words.iter().any(|token| prose(token) || of_picture(token)) {
        return None;
    }
    let labelled = ["by", "source", "copyright", "©"].iter().any(|label| words[0].is(label));
    let name = sentence.tokens.clone().find_map(|at| known_at(document, at..sentence.tokens.end))?;
    let others = words.iter().filter(|token| token.is_word() && !token.is("the")).count().saturating_sub(name.len());
    (labelled || others == 0).then_some(name)
}

/// The agency in the lexicon whose name starts these tokens.
fn known_at(document: &Document<'_>, tokens: Tokens) -> Option<Tokens> {
    let (_, length) = document.longest_entry(tokens.clone(), |word| word.name.has(NameWord::AGENCY))?;
    Some(tokens.start..tokens.start + length)
}
