//! Joins printed lines into paragraphs, across columns and pages, and mends the words that were hyphenated.

use rustc_hash::FxHashSet;

use super::layout::Run;

/// Words whose hyphen at a line's end is their own: "twenty-five", "year-old".
const KEEP_AFTER: [&str; 16] = [
    "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety", "year", "month", "self", "well",
    "half", "non", "al", "so",
];
const KEEP_BEFORE: [&str; 8] = ["year-old", "old", "storey", "member", "run", "held", "based", "backed"];

/// The text of columns of lines, with a blank line between paragraphs.
pub fn text(columns: &[Vec<Run>]) -> String {
    let lines = columns.iter().flatten();
    let compounds: FxHashSet<&str> =
        lines.flat_map(|line| line.text.split(' ')).map(bare).filter(|word| word.contains('-')).collect();
    let mut steps: Vec<f64> = columns
        .iter()
        .flat_map(|lines| lines.windows(2))
        .map(|pair| (pair[1].baseline - pair[0].baseline) / pair[1].size)
        .collect();
    steps.sort_by(f64::total_cmp);
    let leading = steps.get(steps.len() / 4).copied().unwrap_or(1.2).min(2.4);
    let mut text = String::new();
    let mut last: Option<(&Run, f64)> = None;
    for lines in columns {
        for (at, line) in lines.iter().enumerate() {
            if let Some((last, margin)) = last {
                let first_word = line.text.split([' ', '-']).next().unwrap_or("").chars().count() as f64;
                let had_room = last.right + (first_word + 2.0) * line.size * 0.6 < margin;
                let ended = last.text.trim_end_matches(['"', '”', '’', ')']).ends_with(['.', '!', '?', ':']);
                let runs_on = line.text.starts_with(char::is_lowercase) && !ended;
                let is_new = (last.size / line.size - 1.0).abs() > 0.12
                    || last.text.contains('\t')
                    || line.text.contains('\t')
                    || (had_room && !runs_on && (ended || last.right - last.left < (margin - last.left) * 0.7))
                    || ((line.baseline - last.baseline) / line.size > leading * 1.25 && !runs_on)
                    || (at > 0 && ended && line.left - last.left > line.size * 0.7);
                if is_new { text.push_str("\n\n") } else { join(&mut text, &line.text, &compounds) }
            }
            text.push_str(&line.text);
            // The margin is local, as a page may hold blocks of different widths.
            let near = &lines[at.saturating_sub(6)..lines.len().min(at + 7)];
            last = Some((line, near.iter().map(|line| line.right).fold(0.0, f64::max)));
        }
    }
    text
}

fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

/// Prepares the text for the next line of its paragraph.
fn join(text: &mut String, next: &str, compounds: &FxHashSet<&str>) {
    let Some(stem) = text.strip_suffix('-').filter(|stem| stem.ends_with(char::is_alphanumeric)) else {
        return text.push(' ');
    };
    let before = bare(stem.rsplit([' ', '\n']).next().unwrap_or(""));
    let after = bare(next.split(' ').next().unwrap_or(""));
    let is_own = !after.starts_with(char::is_lowercase)
        || before.contains(|c: char| c == '-' || c.is_ascii_digit())
        || KEEP_AFTER.contains(&before.to_lowercase().as_str())
        || KEEP_BEFORE.contains(&after)
        || compounds.contains(format!("{before}-{after}").as_str());
    if !is_own {
        text.pop();
    }
}
