//! Turns English words into the stems and classes that reconciling compares.

use std::sync::{Arc, LazyLock};

use crossread_find::{Document, Lexicon, Shape, Term, Token, terms};
use crossread_model::terms::{Cues, Frequency, Stem, Terms, Word, Words, hash};
use crossread_model::{Offsets, Report};
use rustc_hash::FxHashMap;

use crate::wording::English;

/// The words of a report, of which `document` is the text.
pub(crate) fn of_report(document: &Document<'_>, offsets: &Offsets, report: &Report) -> Terms {
    let text = document.tokens.iter().filter_map(Term::of).map(|term| word(&term, &report.text, offsets)).collect();
    Terms::new(text, of_text(report.title.as_deref().unwrap_or(""), document.lexicon), built_in())
}

pub(crate) fn built_in() -> Arc<English> {
    static BUILT_IN: LazyLock<Arc<English>> = LazyLock::new(|| Arc::new(English(None)));
    BUILT_IN.clone()
}

/// The words of a short text, by the built-in vocabulary.
pub fn words_of(text: &str) -> Words {
    of_text(text, Lexicon::builtin())
}

pub(crate) fn of_text(text: &str, lexicon: &Lexicon) -> Words {
    let offsets = Offsets::new(text);
    lexicon.terms(text).map(|term| word(&term, text, &offsets)).collect()
}

fn word(term: &Term<'_>, text: &str, offsets: &Offsets) -> Word {
    let (stem, span) = (hash(&term.stem), offsets.span(term.bytes.clone()));
    let (mut cues, frequency) = LISTED.get(&stem).copied().unwrap_or_default();
    cues.set(Cues::NEGATES, term.negative || cues.contains(Cues::NEGATES));
    let number = text.as_bytes()[term.bytes.start].is_ascii_digit();
    Word { stem, start: span.start as u32, end: span.end as u32, stop: term.stop, number, frequency, cues }
}

/// The classes of a token's word. A number in digits is a numeral.
pub(crate) fn cues_of(token: &Token<'_>) -> Cues {
    match Term::of(token) {
        Some(_) if token.shape == Shape::Digits => Cues::NUMERAL,
        Some(term) => LISTED.get(&hash(&term.stem)).map_or(Cues::empty(), |&(cues, _)| cues),
        None => Cues::empty(),
    }
}

pub(crate) fn frequency(stem: Stem) -> Frequency {
    LISTED.get(&stem).map_or(Frequency::Rare, |&(_, frequency)| frequency)
}

static LISTED: LazyLock<FxHashMap<Stem, (Cues, Frequency)>> = LazyLock::new(|| {
    let listed =
        |text: &'static str| text.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split(' '));
    let familiar = listed(include_str!("../data/en/familiar.txt")).map(|word| (hash(word), Frequency::Familiar));
    let common = listed(include_str!("../data/en/common.txt")).map(|word| (hash(word), Frequency::Common));
    let stock =
        listed(include_str!("../data/en/stock.txt")).flat_map(terms).map(|term| (hash(&term.stem), Frequency::Stock));
    let mut stems = FxHashMap::with_capacity_and_hasher(12_000, Default::default());
    stems.extend(familiar.chain(common).chain(stock).map(|(stem, frequency)| (stem, (Cues::empty(), frequency))));
    for (class, words) in cue_rows() {
        let class = Cues::from_name(&class.to_uppercase()).unwrap_or_default();
        for term in words.split(' ').filter_map(|word| terms(word).next()) {
            stems.entry(hash(&term.stem)).or_default().0 |= class;
        }
    }
    stems
});

fn cue_rows() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../data/en/cues.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once('\t'))
}

/// One stem for all the nouns that count the same thing: homes and houses, shots and rounds.
pub(crate) fn thing_counted(noun: Stem) -> Stem {
    static ALIKE: LazyLock<FxHashMap<Stem, Stem>> = LazyLock::new(|| {
        let rows = include_str!("../data/en/alike.txt").lines().filter(|line| !line.starts_with('#'));
        rows.flat_map(|row| terms(row).map(move |term| (hash(&term.stem), hash(row)))).collect()
    });
    ALIKE.get(&noun).copied().unwrap_or(noun)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_names_a_class() {
        assert!(cue_rows().all(|(class, _)| Cues::from_name(&class.to_uppercase()).is_some()));
    }

    #[test]
    fn finds_words_by_code_points() {
        let words = words_of("“Zoë” denied it");
        let found = words.within(crossread_model::Span::new(6, 12));
        assert_eq!(found.len(), 1);
        assert!(found[0].is(Cues::NEGATES));
    }
}
