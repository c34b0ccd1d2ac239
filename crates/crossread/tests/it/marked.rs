//! Readings from labels that are written out in the text, so that a test of reconciling survives a refit.
//!
//! `[at least 12|killed]` is a whole count, and `[two|killed part]`, `other`, `either`, `replaced` and `disputed` say more.
//! `[police|source]` gives the counts of its sentence. `[Ann Lee|victim killed]` is a victim, and any other mark is a tag.

use crossread::{Comparison, Reader, Reading, Report, Span, compare};
use serde_json::{Value, json};

/// Reports "a", "b", ..., each with its day of March 2021, or 0 for none.
pub fn readings(reports: &[(u8, &str)]) -> Vec<Reading> {
    ('a'..).zip(reports).map(|(id, &(day, text))| reading(id, day, text)).collect()
}

pub fn compared(reports: &[(u8, &str)]) -> Comparison {
    compare(readings(reports))
}

fn reading(id: char, day: u8, marked: &str) -> Reading {
    let (mut report, mut marks) = (Report::new(id, ""), Vec::new());
    report.published = (day > 0).then(|| format!("2021-03-{day:02}"));
    for piece in marked.split('[') {
        let (mark, plain) = piece.split_once(']').unwrap_or(("", piece));
        let (words, tags) = mark.split_once('|').unwrap_or_default();
        let start = report.text.chars().count();
        marks.extend((!tags.is_empty()).then(|| (Span::new(start, start + words.chars().count()), tags)));
        report.text.extend([words, plain]);
    }
    let bare = Reader::new().read_labelled(report.clone(), Default::default());
    let (mut counts, mut words) = (Vec::new(), Vec::new());
    for &(span, mark) in &marks {
        let sentence = bare.sentence_of(span);
        match mark.split(' ').collect::<Vec<_>>()[..] {
            ["source"] => {}
            ["victim", fate] => words.push((span, fate, 1.0)),
            [fate @ ("killed" | "wounded" | "missing"), ref more @ ..] => {
                let source = marks.iter().find(|(at, mark)| *mark == "source" && sentence.contains(*at));
                counts.push(count(span, fate, more, source.map(|&(at, _)| at)));
            }
            [tag @ ("contested" | "background")] => words.push((sentence, tag, 1.0)),
            [role @ ("blamed" | "claimed")] => words.extend([(span, "doer", 1.0), (span, role, 1.0)]),
            _ => words.push((span, mark, 1.0)),
        }
    }
    words.extend(bare.sentences.iter().map(|&sentence| (sentence, "background", 0.0)));
    words.sort_by_key(|&(span, ..)| span);
    let words: Vec<_> =
        words.iter().map(|(span, tag, chance)| json!({"span": span, "tag": tag, "chance": chance})).collect();
    let few = [0.125; 8];
    let labels = json!({"real": 1, "few_killed": few, "few_wounded": few, "counts": counts, "words": words});
    Reader::new().read_labelled(report, serde_json::from_value(labels).unwrap())
}

fn count(span: Span, fate: &str, more: &[&str], source: Option<Span>) -> Value {
    let is = |word| f32::from(more.contains(&word));
    json!({
        "span": span, "in_title": false, "fate": fate, "chance": 1, "source": source, "by": "built_in",
        "whole": 1.0 - is("part") - is("other") - is("either"), "part": is("part"), "other": is("other"),
        "replaced": is("replaced"), "disputed": is("disputed"),
    })
}
