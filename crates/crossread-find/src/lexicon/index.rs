//! From a word's text to its id.
//!
//! Nearly every word is at most 16 bytes of ASCII. Such a word is read, folded and compared as one number.

use std::ops::Range;

use rustc_hash::FxHashMap;

const WIDTH: usize = 16;
/// A one in every byte.
const ONES: u128 = u128::MAX / 0xff;

#[derive(Debug, Clone)]
pub(super) struct Index {
    /// Two halves, which need less room and alignment than one number.
    short: FxHashMap<(u64, u64), u32>,
    other: FxHashMap<Box<str>, u32>,
}

impl Index {
    pub fn with_capacity(words: usize) -> Self {
        Self { short: FxHashMap::with_capacity_and_hasher(words, Default::default()), other: FxHashMap::default() }
    }

    /// The id of the word in these bytes of a text, whatever its case.
    #[inline]
    pub fn get(&self, text: &str, bytes: Range<usize>) -> Option<u32> {
        match packed(text.as_bytes(), bytes.clone()) {
            Some(key) => self.short.get(&key).copied(),
            None => self.get_other(&text[bytes]),
        }
    }

    #[cold]
    fn get_other(&self, word: &str) -> Option<u32> {
        let folded = fold(word);
        match packed(folded.as_bytes(), 0..folded.len()) {
            Some(key) => self.short.get(&key).copied(),
            None => self.other.get(folded.as_str()).copied(),
        }
    }

    /// The id of a folded form, which gets `new` if it has none yet.
    pub fn get_or_insert(&mut self, form: &str, new: u32) -> u32 {
        *match packed(form.as_bytes(), 0..form.len()) {
            Some(key) => self.short.entry(key).or_insert(new),
            None => self.other.entry(form.into()).or_insert(new),
        }
    }
}

/// A short ASCII word in lower case, padded with zeros.
#[inline]
fn packed(text: &[u8], bytes: Range<usize>) -> Option<(u64, u64)> {
    if !(1..=WIDTH).contains(&bytes.len()) {
        return None;
    }
    // Reading past the word and masking costs no branch on its length.
    let window = text[bytes.start..].first_chunk().copied().unwrap_or_else(|| {
        let mut window = [0; WIDTH];
        window[..bytes.len()].copy_from_slice(&text[bytes.clone()]);
        window
    });
    let word = u128::from_le_bytes(window) & (u128::MAX >> (8 * (WIDTH - bytes.len())));
    if word & (ONES * 0x80) != 0 {
        return None;
    }
    let at_least = |letter: u8| word + ONES * u128::from(0x80 - letter);
    let capitals = at_least(b'A') & !at_least(b'Z' + 1) & (ONES * 0x80);
    let lower = word | capitals >> 2;
    Some((lower as u64, (lower >> 64) as u64))
}

/// Lower case, with one kind of apostrophe and of hyphen.
pub(super) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '’' => folded.push('\''),
            '‐' | '‑' => folded.push('-'),
            '\0'..='\x7f' | '\u{2000}'..='\u{206f}' => folded.push(c.to_ascii_lowercase()),
            _ => folded.extend(c.to_lowercase()),
        }
    }
    folded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_word_in_any_case_wherever_it_lies_and_no_other() {
        let forms = ["az", "@[`{", "o'neil", "señora", "sixteenlettersxx", "seventeenlettersx"];
        let mut index = Index::with_capacity(0);
        for (form, id) in forms.into_iter().zip(1..) {
            index.get_or_insert(form, id);
        }
        let written = ["AZ", "@[`{", "O’Neil", "SEÑORA", "SixteenLettersXX", "SeventeenLettersX"];
        for (word, id) in written.into_iter().zip(1..) {
            assert_eq!(index.get(word, 0..word.len()), Some(id), "{word}");
            assert_eq!(index.get(&format!("é{word}é and many more words"), 2..2 + word.len()), Some(id), "{word}");
        }
        for word in ["", "a", "aza", "`{@[", "sixteenlettersx"] {
            assert_eq!(index.get(word, 0..word.len()), None, "{word}");
        }
    }
}
