//! Works out a death toll from how many were there: "no survivors", "all but two of the 64 died".
//!
//! It is one more candidate, and a toll that a report states outweighs it.

use crossread_find::{Document, Tags, Token, Tokens};

use crate::{Bound, Candidate, Casualty, Certainty, Chance, Figure, Measure, Offsets, Reading, Scope, made};

/// Only the opening is searched, since a later sentence may recall another wreck.
const MOST_SENTENCES: usize = 12;

/// Words which say that all died, but for some.
struct Fate {
    tokens: Tokens,
    /// The index of the token that counts the survivors.
    survivors: Option<usize>,
}

pub(crate) fn add_candidates(document: &Document<'_>, offsets: &Offsets, reading: &mut Reading) {
    let span = |tokens: &Tokens| offsets.span(document.bytes(tokens));
    let mut sentences = document.sentences.iter().take(MOST_SENTENCES).map(|sentence| &sentence.tokens);
    let is_main = |tokens: &Tokens| reading.background.binary_search(&span(tokens)).is_err();
    let Some(fate) = sentences.find_map(|tokens| fate_in(document, tokens).filter(|_| is_main(tokens))) else { return };
    let figure_at = |token: usize| reading.figures.iter().position(|it| it.span.overlaps(span(&(token..token + 1))));
    let survivors = match fate.survivors {
        Some(token) => figure_at(token).and_then(|at| reading.figures[at].value),
        None => Some(0.0),
    };
    let is_everyone = |figure: &Figure| {
        let is_plain =
            figure.bound == Bound::Exact && figure.certainty == Certainty::Stated && figure.part_of.is_none();
        is_plain && figure.measured() == Measure::Present && figure.scope() == Scope::Main
    };
    // "All but two of the 64" names them itself.
    let of_whom = fate.survivors.filter(|&at| document.tokens.get(at + 1).is_some_and(|it| it.is("of")));
    let named = of_whom.and_then(|at| (at + 2..document.tokens.len().min(at + 4)).find_map(figure_at));
    // "58 passengers and six crew" would need a sum, so there must be one number.
    let mut present = (0..reading.figures.len()).filter(|&at| is_everyone(&reading.figures[at]));
    let only =
        present.next().filter(|&first| present.all(|at| reading.figures[at].value == reading.figures[first].value));
    let Some(everyone) = named.or(only) else { return };
    let Some(dead) = reading.figures[everyone].value.zip(survivors).map(|(all, left)| all - left) else { return };
    if dead >= 1.0 && reading.labels.real.is_likely() {
        let count = made!(Count {
            casualty: Casualty::Killed,
            value: dead as u64,
            figures: vec![everyone],
            rule: "worked out from how many were there".into(),
            worked_out_by: Some(span(&fate.tokens)),
        });
        let candidate: Candidate = made!(Candidate { count, whole: Chance::new(0.5), tallied: true });
        reading.candidates.insert(0, candidate);
    }
}

fn fate_in(document: &Document<'_>, sentence: &Tokens) -> Option<Fate> {
    let tokens = &document.tokens[sentence.clone()];
    let has = |tags: Tags| tokens.iter().any(|token| token.word.has(tags));
    if has(Tags::DOUBT) {
        return None;
    }
    let is_any =
        |at: usize, words: &[&str]| tokens.get(at).is_some_and(|it: &Token<'_>| words.iter().any(|word| it.is(word)));
    let tells_of_death = has(Tags::KILL | Tags::DIE | Tags::DEAD) && !has(Tags::NEGATIVE);
    (0..tokens.len()).find_map(|at| {
        let fate =
            |length: usize, survivors| Fate { tokens: sentence.start + at..sentence.start + at + length, survivors };
        let no_one = usize::from(is_any(at, &["no"]) && is_any(at + 1, &["one"]));
        match () {
            // "No survivors have been found" leaves it open.
            () if is_any(at, &["no"]) && is_any(at + 1, &["survivors"]) => {
                tokens.get(at + 2).is_none_or(|next| !next.is_word()).then(|| fate(2, None))
            }
            () if (no_one == 1 || is_any(at, &["nobody", "none"])) && is_any(at + 1 + no_one, &["survived"]) => {
                Some(fate(2 + no_one, None))
            }
            () if !tells_of_death || !is_any(at, &["all", "everyone", "everybody"]) => None,
            () if is_any(at + 1, &["but", "except"]) => {
                (at + 2 < tokens.len()).then(|| fate(3, Some(sentence.start + at + 2)))
            }
            () if is_any(at + 1, &["aboard", "onboard"]) => Some(fate(2, None)),
            () => (is_any(at + 1, &["on"]) && is_any(at + 2, &["board"])).then(|| fate(3, None)),
        }
    })
}
