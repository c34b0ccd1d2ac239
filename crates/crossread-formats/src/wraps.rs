//! Joins the lines of a text that was wrapped at a fixed width, so that it reads as its unwrapped original does.

use std::borrow::Cow;

/// No mail program or editor wraps wider than this.
const WIDEST: usize = 132;
/// A break at a line shorter than this is the writer's own.
const NARROWEST: usize = 20;

/// The text with one line for each paragraph. `stands_alone` picks lines that never continue another.
pub fn unwrapped<'a>(text: &'a str, stands_alone: impl Fn(&str) -> bool) -> Cow<'a, str> {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let length = |line: &str| line.chars().count();
    // An address cannot be wrapped, and a heading or a paragraph on a line of its own may not have been.
    let broken = lines.windows(2).filter(|pair| !pair[1].is_empty() && pair[0].trim_start().contains(' '));
    let width = broken.map(|pair| length(pair[0])).max().unwrap_or(0);
    if !(NARROWEST..=WIDEST).contains(&width) {
        return text.into();
    }
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_break = |line: &str, next: &str| {
        let word = next.split_whitespace().next().unwrap_or("");
        // Lines are a little uneven where marks were counted as bytes, or the wrap was by eye.
        let is_full = (length(line) + 1 + length(word)) * 10 > width * 9;
        let runs_on = word.starts_with(char::is_lowercase) && !ends_sentence(line) && length(line) * 2 > width;
        !word.is_empty()
            && (is_full || runs_on)
            && indent(next) <= indent(line)
            && !line.starts_with(['#', '|'])
            && !line.trim().contains('\t')
            && !next.trim().contains('\t')
            && !opens_item(next.trim_start(), line)
            && !stands_alone(next.trim_start())
            && !stands_alone(line.trim_start())
    };
    let mut joins: Vec<bool> = lines.windows(2).map(|pair| is_break(pair[0], pair[1])).collect();
    let within_sentence = |at: usize| joins[at] && !ends_sentence(lines[at]);
    // A headline right above its first paragraph is no sign of wrapping.
    let is_wrapped = (0..joins.len()).any(|at| {
        within_sentence(at)
            && (at > 0 || lines[1].trim_start().starts_with(char::is_lowercase) || length(lines[1]) <= width)
    });
    if !is_wrapped {
        return text.into();
    } else if !lines.contains(&"") {
        // Without blank lines, a full line that ends a sentence may as well end its paragraph.
        joins = (0..joins.len()).map(within_sentence).collect();
    }
    let mut out = String::with_capacity(text.len());
    for (at, line) in lines.iter().enumerate() {
        let is_joined = at > 0 && joins[at - 1];
        out.push_str(if is_joined { line.trim_start() } else { line });
        match joins.get(at) {
            // "twenty-" and "five" are one word.
            Some(true) if line.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphanumeric)) => {}
            Some(true) => out.push(' '),
            _ => out.push('\n'),
        }
    }
    out.into()
}

fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches(['"', '\'', '”', '’', ')']).ends_with(['.', '!', '?', ':'])
}

/// Whether a line opens an item of a list. "14." may also end a sentence that began on the line above.
fn opens_item(line: &str, above: &str) -> bool {
    let (mark, _) = line.split_once(' ').unwrap_or((line, ""));
    let is_number = |mark: &str| mark.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<u8>().is_ok());
    let is_listed =
        ends_sentence(above) || above.split_whitespace().next().is_some_and(|first| first == mark || is_number(first));
    matches!(mark, "*" | "•" | ">" | "|")
        || mark.starts_with("##")
        || mark == "#"
        || ((mark == "-" || is_number(mark)) && is_listed)
}
