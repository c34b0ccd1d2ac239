//! Recognises text that is not English, which would otherwise read as a report with no casualties.
//!
//! English is known by its words, which have been looked up already. Only the sentences that fail that
//! test are shown to the language identifier, so English text costs next to nothing.

use crossread_model::words::{Frequency, hash};
use crossread_syntax::{Document, Shape, Token, terms};
use whatlang::{Lang, Script};

use crate::words::frequency;

/// A sentence of fewer telling words than this is no evidence.
const LEAST_WORDS: usize = 3;
/// A shorter stretch within an English report is a motto or a title.
const LEAST_PART_BYTES: usize = 150;
/// As much as the identifier needs.
const SAMPLE_BYTES: usize = 2000;

/// How much of a text is in another language.
#[derive(Default)]
pub(crate) struct Language {
    /// `None` unless the text or a good part of it is.
    pub warning: Option<String>,
    /// The sentences that must give no figure: the foreign ones, or all if most are.
    pub foreign: Vec<usize>,
    pub mostly_foreign: bool,
}

pub(crate) fn of(document: &Document<'_>) -> Language {
    let all = 0..document.sentences.len();
    let foreign: Vec<_> =
        all.clone().filter(|&at| is_foreign(&document.tokens[document.sentences[at].tokens.clone()])).collect();
    let Some((warning, mostly_foreign)) = warning(document, &foreign) else { return Language::default() };
    Language { warning: Some(warning), foreign: if mostly_foreign { all.collect() } else { foreign }, mostly_foreign }
}

/// The warning, and whether it is for most of the text.
fn warning(document: &Document<'_>, sentences: &[usize]) -> Option<(String, bool)> {
    let (mut foreign, mut sample) = (0, String::new());
    for sentence in sentences.iter().map(|&at| &document.sentences[at]) {
        let words = document.words(&sentence.tokens);
        foreign += words.len();
        if sample.len() < SAMPLE_BYTES {
            sample.push_str(&words[..words.floor_char_boundary(SAMPLE_BYTES)]);
            sample.push(' ');
        }
    }
    let mostly = foreign * 3 >= document.text.trim().len() * 2;
    if foreign == 0 || (!mostly && foreign < LEAST_PART_BYTES) {
        return None;
    }
    let guess = whatlang::detect(&sample).filter(|guess| guess.lang() != Lang::Eng)?;
    let language = match (guess.is_reliable(), guess.script()) {
        (true, _) => format!("seems to be in {}", guess.lang().eng_name()),
        (false, Script::Latin) if mostly => "does not seem to be in English".into(),
        (false, Script::Latin) => return None,
        (false, script) => format!("is in {} script", script.name()),
    };
    let warning = match mostly {
        true => format!("the text {language}; only English is read, so its casualties are unknown"),
        false => format!("part of the text {language}; only English is read, so casualties may be missed"),
    };
    Some((warning, mostly))
}

fn is_foreign(sentence: &[Token<'_>]) -> bool {
    if is_plainly_english(sentence) {
        return false;
    }
    // A name is in no language, unless the sentence has no lower case to tell names by.
    let has_lower = sentence.iter().any(|token| token.shape == Shape::Lower);
    let tells = |token: &&Token<'_>| {
        let plain = token.shape == if has_lower { Shape::Lower } else { Shape::Upper };
        token.is_word()
            && (!is_latin(token.text) || (plain && token.text.len() > 1 && !token.text.contains(['.', '@'])))
    };
    let (mut known, mut unknown) = (0, 0);
    for token in sentence.iter().filter(tells) {
        *(if token.word.form.is_empty() { &mut unknown } else { &mut known }) += weight(token);
    }
    if known >= unknown || known + unknown < LEAST_WORDS {
        return false;
    }
    // The lexicon holds only the words that reading needs, so the larger word lists have the last word.
    let is_listed = |token: &&Token<'_>| terms(token.text).any(|term| frequency(hash(&term.stem)) != Frequency::Rare);
    let listed = sentence.iter().filter(tells).filter(|token| token.word.form.is_empty()).filter(is_listed).count();
    let share = if known + unknown < 2 * LEAST_WORDS { 4 } else { 2 };
    (known + listed) * share < known + unknown
}

/// The common case, in one pass: the lexicon has at least half of the words in lower case, and all start in ASCII.
fn is_plainly_english(sentence: &[Token<'_>]) -> bool {
    let (mut known, mut unknown, mut wide) = (0, 0, false);
    for token in sentence {
        let (plain, form) = (token.shape == Shape::Lower && token.text.len() > 1, token.word.form.len());
        known += usize::from(plain & (form > 0) & !token.is_abbreviated());
        unknown += usize::from(plain & (form == 0));
        wide |= token.is_word() & token.text.as_bytes().first().is_some_and(|byte| !byte.is_ascii());
    }
    known > 0 && known >= unknown && !wide
}

/// Some scripts put no spaces between words, so a long token of theirs counts for several.
fn weight(token: &Token<'_>) -> usize {
    if is_latin(token.text) { 1 } else { token.text.len().div_ceil(12) }
}

fn is_latin(word: &str) -> bool {
    word.is_ascii()
        || word.chars().any(|letter| letter.is_ascii_alphabetic() || ('\u{c0}'..'\u{250}').contains(&letter))
}
