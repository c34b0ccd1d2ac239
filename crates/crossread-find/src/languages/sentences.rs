//! Cuts a text into sentences.

use crossread_model::Span;

use crate::languages::file::{Entry, Language};
use crate::languages::tokens::tokens;

/// A text with no stops is cut at the first space after so many characters.
const LONGEST: usize = 1500;
const LONGEST_ABBREVIATION: usize = 8;
const CLOSING: [char; 7] = ['"', '”', '’', '»', ')', '\'', '」'];

impl Language {
    /// The sentences of a text, in order.
    pub fn sentences(&self, text: &str) -> Vec<Span> {
        let letters: Vec<char> = text.chars().collect();
        let (mut found, mut start, mut at) = (Vec::new(), 0, 0);
        let mut cut = |start: usize, end: usize| {
            let own = &letters[start..end];
            if let Some(first) = own.iter().position(|it| !it.is_whitespace()) {
                let last = own.iter().rposition(|it| !it.is_whitespace()).unwrap_or(first);
                found.push(Span::new(start + first, start + last + 1));
            }
        };
        while at < letters.len() {
            match self.end_at(&letters, at).or((at - start > LONGEST && letters[at].is_whitespace()).then_some(at + 1))
            {
                Some(end) => {
                    cut(start, end);
                    (start, at) = (end, end);
                }
                None => at += 1,
            }
        }
        cut(start, letters.len());
        found
    }

    /// Where the sentence ends, if a character ends one.
    fn end_at(&self, letters: &[char], at: usize) -> Option<usize> {
        let rest = &letters[at + 1..];
        let closed = || {
            // French sets a space before its closing mark.
            let space = usize::from(rest.first().is_some_and(|it| it.is_whitespace()) && rest.get(1) == Some(&'»'));
            space + rest[space..].iter().take(3).take_while(|it| CLOSING.contains(it)).count()
        };
        match letters[at] {
            '\n' => (rest.iter().take(8).find(|&&it| it != ' ' && it != '\r') == Some(&'\n')).then_some(at + 1),
            '。' | '！' | '？' | '।' => Some(at + 1 + closed()),
            '.' if self.is_abbreviation(&letters[..at]) => None,
            '.' | '!' | '?' | '…' | '؟' => {
                let after = &rest[closed()..];
                let next = after.iter().take(8).find(|it| !it.is_whitespace());
                let opens = next.is_none_or(|it| !it.is_lowercase() && !",;".contains(*it));
                (after.first().is_none_or(|it| it.is_whitespace()) && opens).then_some(at + 1 + closed())
            }
            _ => None,
        }
    }

    fn is_abbreviation(&self, before: &[char]) -> bool {
        let length = before.iter().rev().take(LONGEST_ABBREVIATION).take_while(|it| it.is_alphabetic()).count();
        match &before[before.len() - length..] {
            [initial] => initial.is_uppercase(),
            word => self.length(&tokens(&word.iter().collect::<String>()), Entry::Abbreviation).is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::languages::language;

    fn sentences(code: &str, text: &str) -> Vec<String> {
        let words = |span: crossread_model::Span| text.chars().take(span.end).skip(span.start).collect();
        language(code).sentences(text).into_iter().map(words).collect()
    }

    #[test]
    fn a_stop_ends_a_sentence_unless_it_shortens_a_word_or_parts_a_number() {
        let spanish = sentences("spa", "El Dr. J. Ruiz contó 1.200 casas. ¿Y ahora?\n\nSin punto\n\nFin.");
        assert_eq!(spanish, ["El Dr. J. Ruiz contó 1.200 casas.", "¿Y ahora?", "Sin punto", "Fin."]);
        assert_eq!(sentences("fra", "« C'est fini. » M. Roy est parti."), ["« C'est fini. »", "M. Roy est parti."]);
        assert_eq!(sentences("cmn", "下雨了。桥塌了。"), ["下雨了。", "桥塌了。"]);
    }
}
