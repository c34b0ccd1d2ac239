//! Finds a draft's words in its file, so that a line and a column lead an editor to them.
//!
//! Reading takes bylines and markup out, so the text's own lines need not be the file's.

/// The most words of the file that may have been taken out in one place.
const LONGEST_CUT: usize = 5_000;
/// Within so many words, two are enough to find the text again: a headline may have no more.
const NEAR: usize = 100;
/// A file in which this many words cannot be found is not the text's own.
const MOST_LOST: usize = 200;

/// A run of letters and digits, and where it starts.
struct Word<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    column: usize,
}

fn words(text: &str) -> Vec<Word<'_>> {
    let (mut words, mut line, mut column, mut end) = (Vec::new(), 1, 0, 0);
    for (offset, (at, character)) in text.char_indices().enumerate() {
        (line, column) = if character == '\n' { (line + 1, 0) } else { (line, column + 1) };
        if at >= end && character.is_alphanumeric() {
            end = text[at..].find(|c: char| !c.is_alphanumeric()).map_or(text.len(), |length| at + length);
            words.push(Word { text: &text[at..end], offset, line, column });
        }
    }
    words
}

/// For each word of a text, its offset in code points and its line and column.
pub(super) struct Positions(Vec<(usize, (usize, usize))>);

impl Positions {
    /// The positions in `file` where it holds the text, else in the text itself.
    pub fn new(text: &str, file: Option<&str>) -> Self {
        let ours = words(text);
        let in_text = || ours.iter().map(|word| (word.offset, (word.line, word.column))).collect();
        Self(file.and_then(|file| line_up(&ours, &words(file))).unwrap_or_else(in_text))
    }

    /// The line and the column of the first word at or after an offset.
    pub fn at(&self, offset: usize) -> (usize, usize) {
        let next = self.0.partition_point(|&(start, _)| start < offset);
        self.0.get(next).or(self.0.last()).map_or((1, 1), |&(_, position)| position)
    }

    pub fn last_line(&self) -> usize {
        self.at(usize::MAX).0
    }
}

fn line_up(ours: &[Word<'_>], file: &[Word<'_>]) -> Option<Vec<(usize, (usize, usize))>> {
    let (mut found, mut next) = (Vec::new(), 0);
    for (index, word) in ours.iter().enumerate() {
        let alike = |at: usize, count| ours[index..].iter().zip(&file[at..]).take(count).all(|(a, b)| a.text == b.text);
        let ahead = || next..file.len().min(next + LONGEST_CUT);
        let here = |count| ahead().next().filter(|&at| alike(at, count));
        // A byline may begin with the body's first word, so a lone match comes last.
        if let Some(at) = here(2)
            .or_else(|| ahead().find(|&at| alike(at, 4)))
            .or_else(|| here(1))
            .or_else(|| ahead().take(NEAR).find(|&at| alike(at, 2)))
        {
            found.push((word.offset, (file[at].line, file[at].column)));
            next = at + 1;
        } else if index - found.len() >= MOST_LOST {
            return None;
        }
    }
    (2 * found.len() > ours.len()).then_some(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Mill fire\n\nThe fire killed 12 people at the mill.";

    #[test]
    fn positions_are_the_files() {
        let file = "---\ndate: 2021-03-04\n---\n# Mill fire\nThe Courier\n\nThe fire killed **12 people** at the mill.";
        let positions = Positions::new(TEXT, Some(file));
        assert_eq!([0, 11, 27].map(|offset| positions.at(offset)), [(4, 3), (7, 1), (7, 19)]);
    }

    #[test]
    fn without_a_readable_file_they_are_the_texts() {
        for file in [None, Some("PK packed bytes")] {
            assert_eq!(Positions::new(TEXT, file).at(27), (3, 17));
        }
    }
}
