//! Gives words that mean the same one key, and knows which keys rule each other out.

use std::cell::RefCell;
use std::sync::LazyLock;

use crossread_find::terms;
use crossread_model::wording::{Key, Marks, key};
use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::{FxHashMap, FxHashSet};

const ROWS: &str = include_str!("../../data/en/paraphrase.tsv");
const CLASSES: [(&str, Marks); 5] = [
    ("light\t", Marks::LIGHT),
    ("mutual\t", Marks::MUTUAL),
    ("debunk\t", Marks::DEBUNKS),
    ("grave\t", Marks::GRAVE),
    ("differ\t", Marks::DIFFERS),
];
/// Stemming is slow, so each thread keeps this many results.
const MOST_REMEMBERED: usize = 50_000;

#[derive(Default)]
struct Vocabulary {
    same: FxHashMap<Key, Key>,
    opposites: FxHashSet<(Key, Key)>,
    marks: FxHashMap<Key, Marks>,
    anyone: FxHashSet<Key>,
    exceeding: FxHashSet<Key>,
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let rows = |kind| ROWS.lines().filter_map(move |line| line.strip_prefix(kind));
    let roots = |list: &str| terms(list).map(|term| root(&term.stem)).collect::<Vec<_>>();
    let mut same = FxHashMap::default();
    for row in rows("same\t").map(roots) {
        for &word in &row {
            same.entry(word).or_insert(row[0]);
        }
    }
    let keys = |list| roots(list).into_iter().map(|root| same.get(&root).copied().unwrap_or(root));
    let [anyone, exceeding] = ["anyone\t", "exceed\t"].map(|kind| rows(kind).flat_map(keys).collect());
    let mut vocabulary = Vocabulary { anyone, exceeding, ..Vocabulary::default() };
    for (left, right) in rows("opposite\t").filter_map(|row| row.split_once('|')) {
        vocabulary.opposites.extend(keys(left).flat_map(|a| keys(right).flat_map(move |b| [(a, b), (b, a)])));
    }
    for (class, marks) in CLASSES {
        rows(class).flat_map(keys).for_each(|key| *vocabulary.marks.entry(key).or_default() |= marks);
    }
    Vocabulary { same, ..vocabulary }
});

fn root(lemma: &str) -> Key {
    key(&Stemmer::create(Algorithm::English).stem(lemma))
}

/// The key for a dictionary form, which "inquiry", "investigate" and "investigation" share, and its classes.
pub fn meaning(lemma: &str) -> (Key, Marks) {
    thread_local!(static KNOWN: RefCell<FxHashMap<Key, (Key, Marks)>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if known.len() >= MOST_REMEMBERED {
            known.clear();
        }
        *known.entry(key(lemma)).or_insert_with(|| {
            let root = root(lemma);
            let key = VOCABULARY.same.get(&root).copied().unwrap_or(root);
            (key, VOCABULARY.marks.get(&key).copied().unwrap_or_default())
        })
    })
}

pub fn are_opposites(a: Key, b: Key) -> bool {
    VOCABULARY.opposites.contains(&(a, b))
}

/// Whether a word could describe any speaker.
pub fn is_anyone(key: Key) -> bool {
    VOCABULARY.anyone.contains(&key)
}

/// Whether a word says that the number after it was left behind.
pub fn is_exceeding(key: Key) -> bool {
    VOCABULARY.exceeding.contains(&key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn synonyms_share_a_key_and_their_opposites() {
        let key = |lemma| meaning(lemma).0;
        assert_eq!(key("inquiry"), key("investigation"));
        assert_ne!(key("kill"), key("wound"));
        assert!(are_opposites(key("detain"), key("free")));
        assert!(!are_opposites(key("detain"), key("charge")));
    }

    #[test]
    fn every_row_is_well_formed() {
        for row in ROWS.lines().filter(|row| !row.starts_with('#')) {
            let mut kinds = CLASSES.iter().map(|(kind, _)| *kind).chain(["same\t", "anyone\t", "exceed\t"]);
            assert!(
                kinds.any(|kind| row.starts_with(kind)) || (row.starts_with("opposite\t") && row.contains('|')),
                "{row}"
            );
        }
    }
}
