//! Finds a model's words in a report, letter for letter. Only the kind and amount of white space may differ.

use crossread::{Reading, Span};

/// A longer quotation is no name and no phrase.
const LONGEST: usize = 400;
/// So many places of one wording are looked at.
const MOST_PLACES: usize = 256;

/// Each place within a span where the words stand whole.
pub fn places(reading: &Reading, within: Span, words: &str) -> Vec<Span> {
    let bytes = reading.offsets().bytes(within);
    let (text, mut parts) = (reading.words(within), words.split_whitespace());
    let Some(first) = parts.next().filter(|_| words.len() <= LONGEST) else { return Vec::new() };
    let end_of = |start: usize| {
        parts.clone().try_fold(start + first.len(), |end, part| {
            let rest = text[end..].trim_start();
            (rest.len() < text.len() - end && rest.starts_with(part)).then(|| text.len() - rest.len() + part.len())
        })
    };
    let place = |(start, _)| {
        let end = end_of(start)?;
        let is_whole = !splits_a_word(text, start) && !splits_a_word(text, end);
        is_whole.then(|| reading.offsets().span(bytes.start + start..bytes.start + end))
    };
    text.match_indices(first).filter_map(place).take(MOST_PLACES).collect()
}

/// "50" is not in "500" or in "50,000". Scripts without capitals may have no spaces either.
fn splits_a_word(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (text[..at].chars().rev(), text[at..].chars());
    let is_cased = |it: char| it.is_lowercase() || it.is_uppercase() || it.is_numeric();
    let (Some(last), Some(next)) = (before.next(), after.next()) else { return false };
    let goes_on = |digit: char, mark: char, beyond: Option<char>| {
        digit.is_numeric() && ".,".contains(mark) && beyond.is_some_and(char::is_numeric)
    };
    (is_cased(last) && is_cased(next)) || goes_on(last, next, after.next()) || goes_on(next, last, before.next())
}

#[cfg(test)]
mod tests {
    use crossread::Report;

    use super::*;

    #[test]
    fn only_whole_words_in_their_own_case_are_found() {
        let reading = Reading::of(Report::new("a", "Zoë  Ruiz\nsaw 500 of 50,000. Anand saw 50."));
        let found =
            |words| places(&reading, Span::new(0, 42), words).into_iter().map(|it| it.start).collect::<Vec<_>>();
        assert_eq!([found("Zoë Ruiz saw"), found("50"), found("saw")], [vec![0], vec![39], vec![10, 35]]);
        assert!(["zoë", "Ana", "000", "Zoe", "", "Ruizsaw"].into_iter().all(|words| found(words).is_empty()));
    }
}
