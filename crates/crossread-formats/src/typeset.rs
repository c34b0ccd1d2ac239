//! What a person makes of the way text is set, in any format: raised marks, struck words, drop caps, ligatures.

use std::borrow::Cow;

/// How a run of text is set.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Typesetting {
    #[default]
    Plain,
    Raised,
    Struck,
    /// Or deleted. It takes no room.
    Hidden,
}

/// What a sentence keeps of raised text that follows `before`: "12th" and "km²", but not the mark of a note.
pub fn raised<'a>(before: &str, text: &'a str) -> &'a str {
    let words = text.trim();
    let unit = before[before.floor_char_boundary(before.len().saturating_sub(8))..]
        .rsplit(|c: char| !c.is_alphabetic())
        .next()
        .unwrap_or("");
    let is_ending = match before.chars().next_back() {
        Some('0'..='9') => ["st", "nd", "rd", "th"].iter().any(|ending| words.eq_ignore_ascii_case(ending)),
        _ => unit == "M" && words == "c",
    };
    let is_passage = words.split_whitespace().count() > 3 && !words.starts_with('[');
    match words {
        "2" if ["m", "km", "cm", "ft", "mi"].contains(&unit) => "²",
        "3" if ["m", "km", "cm", "ft"].contains(&unit) => "³",
        _ if is_ending || is_passage => text,
        _ => gap_in(text),
    }
}

/// The space that words leave where they are passed over, so that their neighbours do not run together.
pub fn gap_in(text: &str) -> &'static str {
    if text.starts_with(char::is_whitespace) || text.ends_with(char::is_whitespace) { " " } else { "" }
}

/// Gathers runs into the text that a person would read out.
#[derive(Default)]
pub struct Line {
    text: String,
    /// Raised runs are judged together.
    raised: String,
    after_omission: bool,
}

impl Line {
    pub fn push(&mut self, run: &str, setting: Typesetting) {
        match setting {
            _ if run.is_empty() => {}
            Typesetting::Raised => self.raised.push_str(run),
            Typesetting::Hidden => self.after_omission = true,
            Typesetting::Struck => {
                self.settle();
                self.append(gap_in(run), true);
            }
            Typesetting::Plain => {
                self.settle();
                self.append(run, false);
            }
        }
    }

    fn settle(&mut self) {
        if !self.raised.is_empty() {
            let text = std::mem::take(&mut self.raised);
            self.append(raised(&self.text, &text), true);
        }
    }

    fn append(&mut self, run: &str, is_omission: bool) {
        let is_spaced = (self.after_omission || is_omission) && self.text.ends_with(' ');
        self.text.push_str(if is_spaced { run.trim_start_matches(' ') } else { run });
        self.after_omission = is_omission;
    }

    /// The text so far, after which the line is empty.
    pub fn take(&mut self) -> String {
        self.settle();
        std::mem::take(&mut self.text)
    }
}

/// Whether a paragraph is only the large first letter of the next one.
pub fn is_drop_cap(paragraph: &str, next: &str) -> bool {
    let mut letters = paragraph.trim_start_matches(['"', '“', '‘']).chars();
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_none() && next.starts_with(char::is_lowercase)
}

/// The text with the letters of each ligature.
pub fn spelled_out(text: &str) -> Cow<'_, str> {
    const LETTERS: [&str; 7] = ["ff", "fi", "fl", "ffi", "ffl", "st", "st"];
    if memchr::memmem::find(text.as_bytes(), b"\xEF\xAC").is_none() {
        return text.into();
    }
    ('ﬀ'..='ﬆ').zip(LETTERS).fold(text.to_owned(), |text, (ligature, letters)| text.replace(ligature, letters)).into()
}

/// The whole sentences of a text that breaks off, where "killed 1" may have been "killed 140".
pub fn whole_sentences(text: &str) -> &str {
    let is_end = |&(at, mark): &(usize, &str)| {
        let after = text[at + mark.len()..].trim_start_matches(['"', '\'', '”', '’', ')']);
        let is_in_figure = after.is_empty() && text[..at].ends_with(|c: char| c.is_ascii_digit());
        let is_stop = (after.is_empty() || after.starts_with(char::is_whitespace)) && !text[..at].ends_with('.');
        (mark == "\n" && after.starts_with('\n')) || (mark != "\n" && is_stop && !is_in_figure)
    };
    let Some((at, _)) = text.rmatch_indices(['.', '!', '?', '\n']).find(is_end) else { return "" };
    text[..text[at..].find(char::is_whitespace).map_or(text.len(), |space| at + space)].trim_end()
}
