//! A language's file: each row is a class, a value and the phrases that have it.

use crossread_model::Bound;
use rustc_hash::FxHashMap;

use crate::languages::tokens::{Token, tokens};

const LONGEST_PHRASE: usize = 6;

/// What is known of one language.
#[derive(Debug, Default)]
pub struct Language {
    phrases: FxHashMap<String, Vec<Entry>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Entry {
    Number(f64),
    /// It is 1 within a longer numeral, and an article by itself.
    Article,
    Scale(f64),
    /// "une vingtaine"
    About(f64),
    Vague,
    And,
    Between,
    Bound(Bound),
    Nobody,
    Month(i8),
    /// From Monday, which is 1.
    Weekday(i8),
    DaysAgo(i8),
    /// What may stand between a day, its month and its year.
    InDate,
    Abbreviation,
    Stop,
    English(&'static str),
    Place(&'static str),
}

impl Language {
    /// Fails with the first row that cannot be used.
    pub(crate) fn parse(rows: &'static str) -> Result<Self, &'static str> {
        let mut language = Self::default();
        for row in rows.lines().filter(|row| !row.is_empty() && !row.starts_with('#')) {
            let [class, value, phrases] = row.split('\t').collect::<Vec<_>>()[..] else { return Err(row) };
            let entry = entry(class, value).ok_or(row)?;
            for phrase in phrases.split(", ") {
                let words: Vec<_> = tokens(phrase).into_iter().map(|token| token.folded).collect();
                language.phrases.entry(words.join(" ")).or_default().push(entry);
            }
        }
        Ok(language)
    }

    /// Whether it has a file.
    pub fn is_known(&self) -> bool {
        !self.phrases.is_empty()
    }

    /// The longest phrase at the head of some tokens that has a wanted entry, and its length.
    pub(crate) fn phrase<T>(&self, tokens: &[Token], wanted: impl Fn(Entry) -> Option<T>) -> Option<(T, usize)> {
        let (mut phrase, mut longest) = (String::new(), None);
        for (at, token) in tokens.iter().take(LONGEST_PHRASE).enumerate() {
            if at > 0 && !token.follows_closely() {
                break;
            }
            phrase.extend([if at > 0 { " " } else { "" }, &token.folded]);
            let found = self.phrases.get(&phrase).and_then(|entries| entries.iter().copied().find_map(&wanted));
            longest = found.map(|found| (found, at + 1)).or(longest);
        }
        longest
    }

    /// The length of the phrase with an entry at the head of some tokens.
    pub(crate) fn length(&self, tokens: &[Token], entry: Entry) -> Option<usize> {
        self.phrase(tokens, |it| (it == entry).then_some(())).map(|((), length)| length)
    }

    /// Whether some words have one that says "nobody", "no" or "without".
    pub fn denies(&self, words: &str) -> bool {
        let tokens = tokens(words);
        (0..tokens.len()).any(|at| self.length(&tokens[at..], Entry::Nobody).is_some())
    }

    /// The English name of a place or a group, where this language has its own.
    pub fn in_english(&self, name: &str) -> Option<&'static str> {
        let tokens = tokens(name);
        let found = self.phrase(&tokens, |entry| match entry {
            Entry::Place(name) | Entry::English(name) => name.starts_with(char::is_uppercase).then_some(name),
            _ => None,
        });
        found.filter(|&(_, length)| length == tokens.len()).map(|(name, _)| name)
    }
}

fn entry(class: &str, value: &'static str) -> Option<Entry> {
    Some(match (class, value) {
        ("number", _) => Entry::Number(value.parse().ok()?),
        ("scale", _) => Entry::Scale(value.parse().ok()?),
        ("about", _) => Entry::About(value.parse().ok()?),
        ("bound", "about") => Entry::Bound(Bound::About),
        ("bound", "at_least") => Entry::Bound(Bound::AtLeast),
        ("bound", "more_than") => Entry::Bound(Bound::MoreThan),
        ("bound", "at_most") => Entry::Bound(Bound::AtMost),
        ("bound", "fewer_than") => Entry::Bound(Bound::FewerThan),
        ("month", _) => Entry::Month(value.parse().ok()?),
        ("weekday", _) => Entry::Weekday(value.parse().ok()?),
        ("days_ago", _) => Entry::DaysAgo(value.parse().ok()?),
        ("english", _) => Entry::English(value),
        ("place", _) => Entry::Place(value),
        ("word", "article") => Entry::Article,
        ("word", "vague") => Entry::Vague,
        ("word", "and") => Entry::And,
        ("word", "between") => Entry::Between,
        ("word", "nobody") => Entry::Nobody,
        ("word", "in_date") => Entry::InDate,
        ("word", "abbreviation") => Entry::Abbreviation,
        ("word", "stop") => Entry::Stop,
        _ => return None,
    })
}
