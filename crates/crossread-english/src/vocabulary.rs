//! Gives words that mean the same one key, and knows which keys rule each other out.

use std::sync::LazyLock;

use crossread_syntax::terms;
use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::{FxHashMap, FxHashSet};

const ROWS: &str = include_str!("../data/en/paraphrase.tsv");
const CLASSES: [&str; 3] = ["light\t", "mutual\t", "debunk\t"];

#[derive(Default)]
struct Vocabulary {
    same: FxHashMap<String, String>,
    opposites: FxHashMap<String, Vec<String>>,
    /// The keys of each other kind of row.
    classes: FxHashMap<&'static str, FxHashSet<String>>,
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let rows = |kind| ROWS.lines().filter_map(move |line| line.strip_prefix(kind));
    let roots = |list: &str| terms(list).map(|term| root(&term.stem)).collect::<Vec<_>>();
    let mut vocabulary = Vocabulary::default();
    for row in rows("same\t").map(roots) {
        for word in &row {
            vocabulary.same.entry(word.clone()).or_insert_with(|| row[0].clone());
        }
    }
    for (left, right) in rows("opposite\t").filter_map(|row| row.split_once('|')) {
        let keys = |list| roots(list).into_iter().map(|root| vocabulary.same.get(&root).cloned().unwrap_or(root));
        let (left, right): (Vec<_>, Vec<_>) = (keys(left).collect(), keys(right).collect());
        for (these, those) in [(&left, &right), (&right, &left)] {
            for key in these {
                vocabulary.opposites.entry(key.clone()).or_default().extend(those.iter().cloned());
            }
        }
    }
    for class in CLASSES {
        let keys =
            rows(class).flat_map(roots).map(|root| vocabulary.same.get(&root).cloned().unwrap_or(root)).collect();
        vocabulary.classes.insert(class.trim_end(), keys);
    }
    vocabulary
});

fn root(lemma: &str) -> String {
    Stemmer::create(Algorithm::English).stem(lemma).into_owned()
}

/// The key for a dictionary form: one for "inquiry", "investigate" and "investigation".
pub fn key(lemma: &str) -> String {
    let root = root(lemma);
    VOCABULARY.same.get(&root).cloned().unwrap_or(root)
}

/// The keys that rule this one out.
pub fn opposites(key: &str) -> &'static [String] {
    VOCABULARY.opposites.get(key).map_or(&[], Vec::as_slice)
}

/// Whether a word carries too little for its absence from the sources to matter: "remain", "people".
pub fn is_light(key: &str) -> bool {
    VOCABULARY.classes["light"].contains(key)
}

/// Whether a verb means the same with its subject and object exchanged: "meet".
pub fn is_mutual(key: &str) -> bool {
    VOCABULARY.classes["mutual"].contains(key)
}

/// Whether a word calls a story false: "hoax".
pub fn debunks(key: &str) -> bool {
    VOCABULARY.classes["debunk"].contains(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn synonyms_share_a_key_and_their_opposites() {
        assert_eq!(key("inquiry"), key("investigation"));
        assert_ne!(key("kill"), key("wound"));
        assert!(opposites(&key("detain")).contains(&key("free")));
        assert!(!opposites(&key("detain")).contains(&key("charge")));
    }

    #[test]
    fn every_row_is_well_formed() {
        for row in ROWS.lines().filter(|row| !row.starts_with('#')) {
            assert!(
                CLASSES.iter().chain(&["same\t"]).any(|kind| row.starts_with(kind))
                    || (row.starts_with("opposite\t") && row.contains('|')),
                "{row}"
            );
        }
    }
}
