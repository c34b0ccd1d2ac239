//! Notices an export whose layout is not known. Read as one report, the tolls of its articles would mix.

use rustc_hash::FxHashMap;

use crate::provenance::Provenance;
use crate::{Item, dates};

/// Labels that no single article has twice.
const SURE_LABELS: [&str; 8] = [
    "headline",
    "byline",
    "load-date",
    "word count",
    "publication date",
    "publication title",
    "full text",
    "accession number",
];
/// Labels that a list within an article may repeat, so that it takes two of them.
const LIKELY_LABELS: [&str; 5] = ["title", "length", "publication", "body", "published"];
const UNITS: [&str; 6] = ["article", "document", "record", "item", "story", "result"];

/// The refusal, if a text is plainly many articles.
pub fn unknown_layout(text: &str, source: &Provenance) -> Option<Vec<Item>> {
    let mut seen: FxHashMap<String, usize> = FxHashMap::default();
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    for (at, line) in lines.iter().enumerate() {
        let near = &lines[at.saturating_sub(2)..lines.len().min(at + 3)];
        let counted =
            || (is_word_count(line) && near.iter().any(|line| dates::is_date_line(line))).then(|| "words".into());
        if let Some(key) = label(line).or_else(|| marker(line)).or_else(counted) {
            *seen.entry(key).or_default() += 1;
        }
    }
    seen.retain(|_, count| *count > 1);
    let is_export = seen.len() > 1 || seen.keys().any(|key| !LIKELY_LABELS.contains(&key.as_str()));
    let most = seen.into_values().max().filter(|_| is_export)?;
    Some(vec![source.skipped(format!(
        "looks like an export of {most} articles, in a layout that is not known; expected Nexis (\"1 of 9 DOCUMENTS\" or \
         \"End of Document\"), Factiva (\"Document\" and an accession number) or ProQuest (\"Full text:\" under a rule)"
    ))])
}

fn label(line: &str) -> Option<String> {
    let label = line[..line.floor_char_boundary(20)].split_once(':')?.0.to_lowercase();
    SURE_LABELS.iter().chain(&LIKELY_LABELS).any(|known| *known == label).then_some(label)
}

/// The words of a line such as "=== ARTICLE 2 ===" or "End of item".
fn marker(line: &str) -> Option<String> {
    let line = (line.len() < 70).then(|| line.to_lowercase())?;
    let words: Vec<&str> = line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let is_unit = |word: &&str| UNITS.contains(&word.trim_end_matches('s'));
    let is_filler = |word: &&str| matches!(*word, "of" | "no" | "end" | "begin" | "start" | "next");
    // "Article 3" alone is as likely the heading of a treaty's clause.
    let is_set_off = words.len() > 1 || line.contains(['=', '#', '*', '-', '[', '/', '<']);
    (is_set_off && words.iter().any(is_unit) && words.iter().all(|word| is_unit(word) || is_filler(word)))
        .then(|| words.join(" "))
}

fn is_word_count(line: &str) -> bool {
    let (count, unit) = line.split_once(' ').unwrap_or_default();
    unit.eq_ignore_ascii_case("words") && count.bytes().all(|byte| byte.is_ascii_digit() || byte == b',')
}
