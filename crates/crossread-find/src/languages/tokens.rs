//! Cuts a text into runs of letters and numbers in digits.

use crossread_model::Span;

/// What may part the thousands. Before fewer than three digits, a stop or a comma is a decimal mark.
const GROUPING: [char; 8] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '\u{66c}'];

pub struct Token {
    pub span: Span,
    /// In lower case, without accents.
    pub folded: String,
    pub is_capitalised: bool,
    /// For digits, their value.
    pub number: Option<f64>,
    /// The mark between it and the token before, if there is more than space.
    pub after: Option<char>,
    /// Whether digits belong to a code or a time of day: "A320", "14:30".
    pub is_glued: bool,
}

impl Token {
    /// Whether it can go on a phrase.
    pub fn follows_closely(&self) -> bool {
        matches!(self.after, None | Some('-' | '\'' | '’'))
    }
}

pub fn fold(words: &str) -> String {
    deunicode::deunicode(words).to_lowercase()
}

fn digit(letter: char) -> Option<char> {
    match letter {
        '0'..='9' => Some(letter),
        // Superscripts and fractions are numeric too, but lie below Greek or among the symbols.
        '\u{370}'..'\u{2000}' | '０'..='９' if letter.is_numeric() => {
            deunicode::deunicode_char(letter)?.parse().ok().filter(char::is_ascii_digit)
        }
        _ => None,
    }
}

pub fn tokens(text: &str) -> Vec<Token> {
    let letters: Vec<char> = text.chars().collect();
    let (mut tokens, mut at, mut after) = (Vec::new(), 0, None);
    while let Some(&letter) = letters.get(at) {
        let (end, folded, number) = if digit(letter).is_some() {
            let (end, digits) = number(&letters, at);
            let value = digits.parse().ok();
            (end, digits, value)
        } else if letter.is_alphabetic() {
            let end = at + letters[at..].iter().take_while(|it| it.is_alphabetic()).count();
            (end, fold(&letters[at..end].iter().collect::<String>()), None)
        } else {
            after = if letter.is_whitespace() && letter != '\n' { after } else { after.or(Some(letter)) };
            at += 1;
            continue;
        };
        let is_latin = |at: Option<usize>| at.and_then(|at| letters.get(at)).is_some_and(char::is_ascii_alphabetic);
        let is_time = |mark: Option<usize>, beyond: Option<usize>| {
            let get = |at: Option<usize>| letters.get(at?).copied();
            matches!(get(mark), Some(':' | '/')) && get(beyond).and_then(digit).is_some()
        };
        let is_glued = is_latin(at.checked_sub(1))
            || is_latin(Some(end))
            || is_time(at.checked_sub(1), at.checked_sub(2))
            || is_time(Some(end), Some(end + 1));
        let (span, is_capitalised) = (Span::new(at, end), letter.is_uppercase());
        tokens.push(Token { span, folded, is_capitalised, number, after: after.take(), is_glued });
        at = end;
    }
    tokens
}

/// Where a number ends, and its digits as Rust writes them.
fn number(letters: &[char], start: usize) -> (usize, String) {
    let run = |from: usize| letters[from.min(letters.len())..].iter().map_while(|&it| digit(it)).collect::<String>();
    let mut digits = run(start);
    let mut end = start + digits.len();
    let mark =
        letters.get(end).copied().filter(|it| GROUPING.contains(it) && digits.len() <= 3 && !digits.starts_with('0'));
    while mark.is_some() && letters.get(end).copied() == mark && run(end + 1).len() == 3 {
        digits += &run(end + 1);
        end += 4;
    }
    let decimals = run(end + 1);
    if matches!(letters.get(end), Some('.' | ',')) && !decimals.is_empty() {
        end += 1 + decimals.len();
        digits = format!("{digits}.{decimals}");
    }
    (end, digits)
}
