//! Blacks names out of a text, letter for letter, so that every span still points where it did.

use crate::fold;

const BLACK: char = '█';

/// Words in lower case.
type Phrase = Vec<String>;

/// What to black out.
#[derive(Debug, Clone, Default)]
pub(crate) struct Mask {
    /// These go in any letter case, whatever stands between their words.
    phrases: Vec<Phrase>,
    /// These go where they have a capital, or lie in an address.
    words: Vec<String>,
    /// No word goes by itself where it is part of one of these.
    spared: Vec<Phrase>,
}

fn phrase(name: &str) -> Phrase {
    fold::words(name).collect()
}

impl Mask {
    pub fn is_empty(&self) -> bool {
        self.phrases.is_empty() && self.words.is_empty()
    }

    /// A name as a whole, also where its words run together as they do in a host's name.
    pub fn add_whole(&mut self, name: &str) {
        match phrase(name) {
            words if words.len() > 1 => self.phrases.extend([vec![words.concat()], words]),
            word => self.words.extend(word),
        }
    }

    /// A person's name, and each word of it that its replacement lacks. One that only gains words stays.
    pub fn add_name(&mut self, name: &str, replacement: Option<&str>, with_words: bool) {
        let kept = replacement.map(phrase).unwrap_or_default();
        let is_proper = |word: &&str| word.chars().count() > 1 && !word.starts_with(char::is_lowercase);
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(is_proper).map(str::to_lowercase);
        let gone: Vec<_> = words.filter(|word| !kept.contains(word)).collect();
        if !gone.is_empty() && (with_words || phrase(name).len() > 1) {
            self.add_whole(name);
        }
        self.words.extend(gone.into_iter().filter(|_| with_words));
    }

    pub fn spare(&mut self, name: &str) {
        self.spared.push(phrase(name));
    }

    /// Whether a text holds any of it, in any letter case.
    pub fn is_in(&self, text: &str) -> bool {
        self.over(&format!("/{}", text.replace(char::is_whitespace, "-"))).is_some()
    }

    /// The text without it. `None` if it holds none.
    pub fn over(&self, text: &str) -> Option<String> {
        let mut letters: Vec<char> = text.chars().collect();
        let (mut words, mut start) = (Vec::new(), 0);
        for run in letters.chunk_by(|a, b| a.is_alphanumeric() == b.is_alphanumeric()) {
            words.extend(
                run[0].is_alphanumeric().then(|| (start..start + run.len(), String::from_iter(run).to_lowercase())),
            );
            start += run.len();
        }
        let covered = |phrases: &[Phrase]| {
            let mut covered = vec![false; words.len()];
            for (at, phrase) in (0..words.len()).flat_map(|at| phrases.iter().map(move |phrase| (at, phrase))) {
                if words[at..].iter().map(|(_, word)| word).take(phrase.len()).eq(phrase) {
                    covered[at..at + phrase.len()].fill(true);
                }
            }
            covered
        };
        let (whole, spared) = (covered(&self.phrases), covered(&self.spared));
        let is_in_address =
            |at: usize| letters[..at].iter().rev().take_while(|c| !c.is_whitespace()).take(2048).any(|&c| c == '/');
        let is_name = |at: usize| !letters[at].is_lowercase() || is_in_address(at);
        let goes = |&(at, (span, word)): &(usize, &(std::ops::Range<usize>, String))| {
            whole[at] || (!spared[at] && self.words.contains(word) && is_name(span.start))
        };
        let gone: Vec<_> = words.iter().enumerate().filter(goes).map(|(_, (span, _))| span.clone()).collect();
        gone.iter().for_each(|span| letters[span.clone()].fill(BLACK));
        (!gone.is_empty()).then(|| letters.into_iter().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_goes_in_every_form_and_a_relatives_stays() {
        let mut mask = Mask::default();
        mask.add_name("Hope Velcourt", Some("H. V."), true);
        mask.spare("Ivo Velcourt");
        let text = "HOPE VELCOURT, sister of Ivo Velcourt. Velcourt's hope: post.example/velcourt-dies";
        assert_eq!(
            mask.over(text).unwrap(),
            "████ ████████, sister of Ivo Velcourt. ████████'s hope: post.example/████████-dies"
        );
        assert!(mask.is_in("velcourt") && mask.over("No hope.").is_none());
    }

    #[test]
    fn a_name_that_only_gains_words_stays() {
        let mut mask = Mask::default();
        mask.add_name("Velcourt", Some("Anna Velcourt"), true);
        assert!(mask.is_empty());
    }
}
