//! Recognises text that is not English, paragraph by paragraph. It gives no figure and no label, but a warning.
//!
//! English is known by its words, which have been looked up already. Only what is in doubt after that is shown to
//! the language identifier.

use crossread_find::{Document, Shape, Token, Tokens, terms};
use crossread_model::terms::{Frequency, hash};
use whatlang::{Lang, Script};

use crate::stems::frequency;

/// Fewer telling words than this are no evidence.
const LEAST_WORDS: usize = 3;
/// Within an English paragraph, a sentence of fewer is a motto or a title.
const LEAST_SENTENCE_WORDS: usize = 6;
/// As much as the identifier needs.
const SAMPLE_BYTES: usize = 2000;
/// A warning numbers this many paragraphs.
const MOST_LISTED: usize = 5;

/// How much of a text is in another language.
#[derive(Default)]
pub(crate) struct Language {
    /// `None` unless some of it is.
    pub warning: Option<String>,
    /// For each sentence, whether it is.
    pub foreign: Vec<bool>,
    pub mostly_foreign: bool,
    /// The ISO 639-3 code of what is foreign in it.
    pub code: Option<&'static str>,
    /// Whether its English is no more than a quotation or a caption.
    pub is_chiefly_foreign: bool,
}

pub(crate) fn of(document: &Document<'_>) -> Language {
    let (mut foreign, mut english_bytes) = (Vec::new(), 0);
    for sentences in document.sentences.chunk_by(|a, b| a.paragraph == b.paragraph) {
        let paragraph = sentences[0].tokens.start..sentences[sentences.len() - 1].tokens.end;
        let is_all = is_foreign(document, &paragraph, LEAST_WORDS);
        for sentence in sentences {
            let is_english = is_plainly_english(&document.tokens[sentence.tokens.clone()], LEAST_SENTENCE_WORDS);
            foreign.push(!is_english && (is_all || is_foreign(document, &sentence.tokens, LEAST_SENTENCE_WORDS)));
            english_bytes += if is_english { document.words(&sentence.tokens).len() } else { 0 };
        }
    }
    let sentences = || document.sentences.iter().zip(&foreign).filter(|(_, is)| **is).map(|(sentence, _)| sentence);
    let foreign_bytes: usize = sentences().map(|sentence| document.words(&sentence.tokens).len()).sum();
    if foreign_bytes == 0 {
        return Language { foreign, ..Language::default() };
    }
    let sample: String =
        sentences().flat_map(|it| document.words(&it.tokens).chars().chain([' '])).take(SAMPLE_BYTES).collect();
    let (language, code) = (describe(&sample), Some(identify(&sample)));
    if english_bytes == 0 && 2 * foreign_bytes >= document.text.trim().len() {
        let warning = format!("the text {language}; only English is read, so its casualties are unknown");
        let foreign = vec![true; foreign.len()];
        return Language { warning: Some(warning), foreign, mostly_foreign: true, code, is_chiefly_foreign: true };
    }
    let mut paragraphs: Vec<_> = sentences().map(|sentence| (sentence.paragraph + 1).to_string()).collect();
    paragraphs.dedup();
    let more = if paragraphs.len() > MOST_LISTED { " and more" } else { "" };
    let noun = if paragraphs.len() > 1 { "paragraphs" } else { "paragraph" };
    let which = paragraphs[..paragraphs.len().min(MOST_LISTED)].join(", ");
    let warning = format!(
        "part of the text {language} ({noun} {which}{more}); only English is read, so casualties may be missed"
    );
    // Where most of a text is foreign, so is whatever in it is too short to tell.
    if foreign_bytes > english_bytes {
        for (sentence, foreign) in document.sentences.iter().zip(&mut foreign) {
            *foreign = !is_plainly_english(&document.tokens[sentence.tokens.clone()], LEAST_WORDS);
        }
    }
    let is_chiefly_foreign = foreign_bytes > 3 * english_bytes && 2 * foreign_bytes >= document.text.len();
    Language { warning: Some(warning), foreign, mostly_foreign: false, code, is_chiefly_foreign }
}

/// A short text is taken for a language that has a file, if it is at all like one.
fn identify(sample: &str) -> &'static str {
    let guess = whatlang::detect(sample);
    let known = || {
        let with_file = crossread_find::languages::codes().filter_map(Lang::from_code).collect();
        whatlang::Detector::with_allowlist(with_file).detect(sample).filter(|it| it.confidence() > 0.5)
    };
    let is_reliable = guess.as_ref().is_some_and(whatlang::Info::is_reliable);
    (if is_reliable { guess } else { known().or(guess) }).map_or("und", |it| it.lang().code())
}

fn describe(sample: &str) -> String {
    match whatlang::detect(sample).filter(|guess| guess.lang() != Lang::Eng) {
        Some(guess) if guess.is_reliable() => format!("seems to be in {}", guess.lang().eng_name()),
        Some(guess) if guess.script() != Script::Latin => format!("is in {} script", guess.script().name()),
        _ => "does not seem to be in English".into(),
    }
}

/// Languages share some short words ("die", "a", "no"), so the more words are unknown, the less the identifier need be sure.
fn is_foreign(document: &Document<'_>, tokens: &Tokens, least_words: usize) -> bool {
    let own = &document.tokens[tokens.clone()];
    let (known, all) = english_words(own);
    // An English sentence may quote a slogan.
    let is_mark = |token: &Token<'_>| matches!(token.text, "\"" | "“" | "”");
    let quotes = own.iter().any(is_mark) && {
        let unquoted: Vec<_> = own.split(is_mark).step_by(2).flatten().cloned().collect();
        is_plainly_english(&unquoted, LEAST_WORDS + 1)
    };
    if all < least_words || 5 * known >= 4 * all || quotes {
        return false;
    }
    let words = document.words(tokens);
    let few_known = if all < 2 * LEAST_WORDS { 3 * known <= all } else { 2 * known <= all };
    whatlang::detect(&words[..words.floor_char_boundary(SAMPLE_BYTES)])
        .is_some_and(|guess| guess.lang() != Lang::Eng && (few_known || guess.is_reliable()))
}

fn is_plainly_english(tokens: &[Token<'_>], least_words: usize) -> bool {
    let (known, all) = english_words(tokens);
    all >= least_words && 8 * known >= 7 * all
}

/// How many of the words that tell a language are English, and how many there are.
fn english_words(tokens: &[Token<'_>]) -> (usize, usize) {
    // A name is in no language, unless there is no lower case to tell names by.
    let has_lower = tokens.iter().any(|token| token.shape == Shape::Lower);
    let tells = |token: &&Token<'_>| {
        let plain = token.shape == if has_lower { Shape::Lower } else { Shape::Upper };
        token.is_word()
            && (!is_latin(token.text) || (plain && token.text.len() > 1 && !token.text.contains(['.', '@'])))
    };
    // The lexicon holds only the words that reading needs, so the larger word lists have the last word.
    let is_listed = |token: &Token<'_>| terms(token.text).any(|term| frequency(hash(&term.stem)) != Frequency::Rare);
    tokens.iter().filter(tells).fold((0, 0), |(known, all), token| {
        (known + usize::from(!token.word.form.is_empty() || is_listed(token)), all + weight(token))
    })
}

/// Some scripts put no spaces between words, so a long token of theirs counts for several.
fn weight(token: &Token<'_>) -> usize {
    if is_latin(token.text) { 1 } else { token.text.len().div_ceil(12) }
}

fn is_latin(word: &str) -> bool {
    word.is_ascii()
        || word.chars().any(|letter| letter.is_ascii_alphabetic() || ('\u{c0}'..'\u{250}').contains(&letter))
}
