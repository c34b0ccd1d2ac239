//! Tables of casualties within a report. A figure under a heading is set beside that heading, as it would be read out.
//!
//! Every format gives a table as rows with tabs between their cells.

use std::borrow::Cow;

const HARMS: &str = "killed dead deaths died fatalities injured injuries wounded hurt missing casualties";

/// Whether a text has a word for casualties.
pub fn names_harm(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| HARMS.split(' ').any(|harm| word.eq_ignore_ascii_case(harm)))
}

/// Whether a cell is a count and no more: "14", "1,200+", "at least 14".
pub fn is_figure(cell: &str) -> bool {
    let cell = cell.trim();
    let number = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
    let bound = cell[..cell.len() - number.len()].trim().to_lowercase();
    !number.is_empty()
        && number.chars().all(|c| c.is_ascii_digit() || ",.+*-– \u{A0}".contains(c))
        && ["", "at least", "about", "over", "more than", "up to", "~", ">"].contains(&bound.as_str())
}

/// The text with "Kotla: 14 killed, 31 injured" for each row under the headings "Killed" and "Injured".
pub fn read_out(text: &str) -> Cow<'_, str> {
    if !text.contains('\t') {
        return text.into();
    }
    let mut lines: Vec<Option<Cow<'_, str>>> = Vec::new();
    // The line of the headings that are in force, and their words.
    let mut above: Option<(usize, Vec<&str>)> = None;
    for line in text.split('\n') {
        let cells: Vec<&str> = line.split('\t').map(str::trim).collect();
        let said = above.as_ref().and_then(|(at, headings)| Some((*at, row(headings, &cells)?)));
        if let Some((at, said)) = said {
            if lines[at].take().is_some() && lines.get(at + 1).is_some_and(|next| next.as_deref() == Some("")) {
                lines[at + 1] = None;
            }
            lines.push(Some(said.into()));
            continue;
        } else if are_headings(&cells) {
            above = Some((lines.len(), cells));
        } else if cells.len() == 1 && !line.trim().is_empty() {
            above = None;
        }
        lines.push(Some(line.into()));
    }
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n").into()
}

fn are_headings(cells: &[&str]) -> bool {
    let is_heading = |cell: &&str| cell.len() < 40 && !cell.contains(|c: char| c.is_ascii_digit());
    (2..20).contains(&cells.len()) && cells.iter().all(is_heading) && cells.iter().any(|cell| names_harm(cell))
}

fn row(headings: &[&str], cells: &[&str]) -> Option<String> {
    // The corner above the rows' labels is often blank, and then lost.
    let unheaded = cells.len().checked_sub(headings.len()).filter(|&more| more <= 1)?;
    if cells.len() == 2 && names_harm(cells[0]) {
        return None;
    }
    let (mut labels, mut counts) = (Vec::new(), Vec::new());
    for (heading, &cell) in std::iter::repeat_n(&"", unheaded).chain(headings).zip(cells) {
        match names_harm(heading) {
            true if is_figure(cell) => counts.push(format!("{cell} {}", heading.to_lowercase())),
            _ if !cell.contains(char::is_alphanumeric) => {}
            false if !is_figure(cell) || (labels.is_empty() && counts.is_empty()) => labels.push(cell),
            _ => counts.push(format!("{} {cell}", heading.to_lowercase())),
        }
    }
    let label = if labels.is_empty() { String::new() } else { labels.join(", ") + ": " };
    (!counts.is_empty()).then(|| format!("{label}{}.", counts.join(", ")))
}
