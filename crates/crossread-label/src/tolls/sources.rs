//! Gives each whole count the source that its label points at, as one of the reading's attributions.

use crossread_find::{Phrase, Tokens};

use crate::attribution::one_line;
use crate::{Attribution, Covers, Labelled, Origin, Reading, Span, made};

/// How many attributions on each side of a count are looked through.
const NEARBY: usize = 24;

pub(crate) fn attribute(text: &Labelled<'_, '_>, reading: &mut Reading) {
    for index in 0..reading.figures.len() {
        let figure = &reading.figures[index];
        let label = figure.label.map(|at| &text.labels.counts[at]);
        let Some(label) = label else { continue };
        if label.corrected {
            // The source never said this number.
            let speaker = Some("a reviewer".to_owned());
            reading.attributions.push(made!(Attribution { content: vec![figure.span], speaker }));
            reading.figures[index].attribution = Some(reading.attributions.len() - 1);
            continue;
        }
        let is_labelled =
            if label.by == Origin::Reviewer { label.source.is_some() } else { figure.covers == Covers::Whole };
        if !is_labelled {
            continue;
        }
        let (span, parsed) = (figure.span, figure.attribution);
        reading.figures[index].attribution = label.source.filter(|word| word.start < word.end).map(|word| {
            known(text, reading, span, parsed, word).unwrap_or_else(|| {
                reading.attributions.push(bare(text, reading.sentence_of(span), word, label.by));
                reading.attributions.len() - 1
            })
        });
    }
}

/// The attribution whose source a word names: the count's own if it is, else the nearest.
fn known(text: &Labelled<'_, '_>, reading: &Reading, count: Span, own: Option<usize>, word: Span) -> Option<usize> {
    let all = &reading.attributions;
    let phrase = text.span(&phrase_at(text, word));
    let name = text.document.words(&text.tokens(word)).to_lowercase();
    let is_named = |&at: &usize| {
        let speaker = all[at].speaker.as_deref().map(str::to_lowercase);
        speaker.is_some_and(|speaker| {
            all[at].source.iter().any(|source| source.overlaps(phrase))
                || speaker.split([' ', '-', '\'', '’']).any(|part| part == name)
        })
    };
    let start = |said: &Attribution| said.content.iter().chain(&said.source).map(|span| span.start).min().unwrap_or(0);
    let next = all[..text.said.len()].partition_point(|said| start(said) < count.start);
    let near = (next.saturating_sub(NEARBY)..text.said.len().min(next + NEARBY)).filter(is_named);
    own.filter(is_named).or_else(|| near.min_by_key(|&at| start(&all[at]).abs_diff(word.start)))
}

/// One for a source that no word of saying goes with: "the ministry's count of 40".
fn bare(text: &Labelled<'_, '_>, sentence: Span, word: Span, by: Origin) -> Attribution {
    // The encoder points at one word of a name, and a second reader quotes all of it.
    let phrase = if by == Origin::BuiltIn || (by == Origin::Reviewer && text.tokens(word).len() == 1) {
        phrase_at(text, word)
    } else {
        text.tokens(word)
    };
    let speaker = Some(one_line(text.document.words(&phrase)));
    made!(Attribution { content: vec![sentence], source: vec![text.span(&phrase)], speaker })
}

/// The name that a word is in, else its noun group.
fn phrase_at(text: &Labelled<'_, '_>, word: Span) -> Tokens {
    let (document, tokens) = (text.document, text.tokens(word));
    let nouns = &document.syntax.nouns;
    let noun = nouns.get(nouns.partition_point(|noun| noun.tokens.end <= tokens.start));
    let noun = noun.filter(|noun| noun.tokens.contains(&tokens.start));
    match document.phrase_of.get(tokens.start) {
        Some(&Phrase::Name(name)) if noun.is_none_or(|noun| noun.name.is_some()) => {
            document.names[name as usize].tokens.clone()
        }
        _ => noun.map_or(tokens, |noun| noun.tokens.clone()),
    }
}
