//! Whether two names are one person's, across spellings and transliterations.
//!
//! A surname alone matches nobody: families die together.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// Each listed word with its row of `data/names.tsv`, from 0.
static NAMES: LazyLock<FxHashMap<&str, usize>> = LazyLock::new(|| {
    let rows = include_str!("../../data/names.tsv").lines().filter(|row| !row.starts_with('#'));
    rows.enumerate().flat_map(|(row, names)| names.split(['\t', ' ']).map(move |name| (name, row))).collect()
});
const PARTICLE: usize = 0;

/// A person's name, part by part, without titles and particles.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PersonName(SmallVec<[Part; 3]>);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Part {
    /// Lower-case ASCII, with the usual variants of transliteration made alike.
    spelling: String,
    /// The same without its vowels.
    skeleton: String,
    /// For a given name that has short forms, their row in the list.
    forms: Option<usize>,
}

/// Letters that transliterations swap, each with the form that stands for both.
const VARIANTS: [(&str, &str); 17] = [
    ("sch", "sh"),
    ("tch", "ch"),
    ("ph", "f"),
    ("ck", "k"),
    ("kh", "h"),
    ("gh", "g"),
    ("dh", "d"),
    ("th", "t"),
    ("dj", "j"),
    ("q", "k"),
    ("x", "ks"),
    ("w", "v"),
    ("z", "s"),
    ("ou", "u"),
    ("oo", "u"),
    ("ee", "i"),
    ("y", "i"),
];

fn is_vowel(letter: char) -> bool {
    matches!(letter, 'a' | 'e' | 'i' | 'o' | 'u')
}

impl Part {
    fn new(word: &str) -> Self {
        let swap =
            |word: String, (from, to): &(&str, &str)| if word.contains(from) { word.replace(from, to) } else { word };
        let mut letters: Vec<_> = VARIANTS.iter().fold(word.to_owned(), swap).chars().collect();
        letters.dedup();
        if letters.len() > 3 && letters.ends_with(&['a', 'h']) {
            letters.pop();
        }
        Self {
            forms: NAMES.get(word).copied(),
            skeleton: letters.iter().filter(|&&c| !is_vowel(c)).collect(),
            spelling: letters.into_iter().collect(),
        }
    }

    /// Mohammed is Muhammad, but Maria is not Mario, nor Daniel Daniela: a last vowel often gives the sex.
    fn sounds_like(&self, other: &Self) -> bool {
        let (a, b) = (&self.spelling, &other.spelling);
        let ending = |word: &str| word.chars().last().filter(|&c| is_vowel(c));
        let (shorter, edits) = (a.len().min(b.len()), || strsim::osa_distance(a, b));
        a == b
            || ending(a) == ending(b)
                && if self.skeleton == other.skeleton {
                    shorter >= 4 && edits() <= if shorter >= 5 { 2 } else { 1 }
                } else {
                    shorter >= 6 && edits() == 1
                }
    }
}

impl PersonName {
    pub fn new(name: &str) -> Self {
        let plain = deunicode::deunicode(name).to_lowercase().replace(['\'', '`'], "");
        let words = plain.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| (2..40).contains(&word.len()));
        Self(words.filter(|word| NAMES.get(word) != Some(&PARTICLE)).take(8).map(Part::new).collect())
    }

    /// Whether it has more than a surname or a given name.
    pub fn is_full(&self) -> bool {
        self.0.len() >= 2
    }

    /// Names that match share one of these.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().take(2).chain(self.0.last()).map(|part| part.skeleton.as_str())
    }

    /// Whether both are full names and one could be the other, with middle names or a second surname added.
    pub fn matches(&self, other: &Self) -> bool {
        let (short, long) = if self.0.len() <= other.0.len() { (self, other) } else { (other, self) };
        if !short.is_full() {
            return false;
        }
        // The given name must lead both: in many countries, a man's middle names are his father's name.
        let mut rest = long.0[1..].iter();
        let (given, other_given) = (&short.0[0], &long.0[0]);
        let in_order = (given.sounds_like(other_given) || (given.forms.is_some() && given.forms == other_given.forms))
            && short.0[1..].iter().all(|part| rest.any(|candidate| part.sounds_like(candidate)));
        let joined = |name: &Self| name.0.iter().map(|part| part.spelling.as_str()).collect::<String>();
        in_order || (short.0.len() < long.0.len() && joined(short) == joined(long))
    }

    /// Whether any part of one is a part of the other. Enough for a speaker whose words also match.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().any(|a| other.0.iter().any(|b| a.sounds_like(b)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn same(a: &str, b: &str) -> bool {
        let (a, b) = (PersonName::new(a), PersonName::new(b));
        assert_eq!(a.matches(&b), b.matches(&a));
        a.matches(&b) && a.keys().any(|key| b.keys().any(|other| key == other))
    }

    #[test]
    fn matches_spellings_of_one_name() {
        for (a, b) in [
            ("Mohammed al-Qasimi", "Muhammad Kasimi"),
            ("Yousef Haddad", "Yusuf Hadad"),
            ("José Núñez", "Jose Nunez"),
            ("Fatimah Noor", "Fatima Nur"),
            ("Oleksandr Kovalenko", "Aleksandr Kovalenko"),
            ("Lena M. Voss", "Lena Maria Voss"),
            ("William Okon", "Bill Okon"),
            ("Ana Ruiz", "Ana Ruiz Ortega"),
            ("Abdul Rahman Sesay", "Abdulrahman Sesay"),
            ("De'Andre Whitlock", "Deandre Whitlock"),
        ] {
            assert!(same(a, b), "{a} is {b}");
        }
    }

    #[test]
    fn keeps_relatives_apart() {
        for (a, b) in [
            ("Okon", "Teresa Okon"),
            ("Bill Okon", "Bob Okon"),
            ("William Okon", "Bill Hale"),
            ("Peter Okon", "Teresa Okon"),
            ("Maria Costa", "Mario Costa"),
            ("Daniel Costa", "Daniela Costa"),
            ("Tim Hale", "Tom Hale"),
            ("Ali Hassan", "Omar Ali Hassan"),
        ] {
            assert!(!same(a, b), "{a} is not {b}");
        }
    }
}
