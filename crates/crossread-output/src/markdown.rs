//! Comparisons as Markdown, for pasting into a desk note. Text from a report is never markup or a link.

use std::fmt::Write;

use crossread::Comparison;

use crate::account::{Sentence, TO_CONFIRM};
use crate::digest::{Digest, Entry, Kind};
use crate::table::{Cell, Table};
use crate::timeline::Step;
use crate::{Cast, Item, Passage, safe};

/// How many independent voices are quoted for each side of a claim. The others are only named.
const VOICES: usize = 2;

/// What stands between the notes on two events.
pub const RULE: &str = "\n---\n\n";

/// The note on one event.
pub fn note(comparison: &Comparison) -> String {
    let digest = Digest::of(comparison);
    let cast = &digest.cast;
    let mut out = format!("# {}\n\n{}.\n", escaped(&digest.title), digest.voices);
    for line in &digest.review {
        _ = write!(out, "\n{}\n", escaped(line));
    }
    for warning in &digest.warnings {
        _ = write!(out, "\n**Warning:** {}\n", escaped(warning));
    }
    let sentence = |sentence: &Sentence| {
        let tags: Vec<&str> = sentence.reports.iter().map(|&report| &*cast.members()[report].tag).collect();
        format!("{} ({})", escaped(&sentence.text), tags.join(", "))
    };
    for paragraph in &digest.account {
        _ = write!(out, "\n{}\n", paragraph.iter().map(sentence).collect::<Vec<_>>().join(" "));
    }
    if !digest.to_confirm.is_empty() {
        _ = write!(out, "\n## {TO_CONFIRM}\n\n");
    }
    digest.to_confirm.iter().for_each(|doubt| _ = writeln!(out, "- {}", sentence(doubt)));
    table(&mut out, &digest.table);
    if !digest.points.is_empty() {
        out.push_str("\n## In the reports’ words\n\n");
    }
    digest.points.iter().for_each(|point| _ = writeln!(out, "- {}", quoted(cast, point)));
    out.push_str("\n## Record\n\n");
    digest.record.iter().for_each(|found| entry(&mut out, cast, found, ""));
    if !digest.unknown.is_empty() {
        _ = writeln!(out, "- **Unknown:** {}", digest.unknown.join(", ").to_lowercase());
    }
    if !digest.timeline.is_empty() {
        out.push_str("\n## Toll over time\n\n");
    }
    for series in &digest.timeline {
        let step = |step: &Step| format!("{} ({}, {})", step.figure(), escaped(&step.when()), step.state.word());
        _ = writeln!(out, "- **{}:** {}", series.label, series.steps.iter().map(step).collect::<Vec<_>>().join("; "));
    }
    for section in digest.sections.iter().filter(|section| !matches!(section.kind, Kind::Background | Kind::Minor)) {
        _ = write!(out, "\n## {}\n\n", section.kind.heading());
        if !section.kind.hint().is_empty() {
            _ = write!(out, "{}.\n\n", crate::phrasing::capitalised(section.kind.hint()));
        }
        for item in &section.items {
            let is_bare = item.label.is_empty() || (section.kind == Kind::Quotations && item.passages.len() == 1);
            if !is_bare {
                let note = if item.note.is_empty() { String::new() } else { format!(": {}", escaped(&item.note)) };
                _ = writeln!(out, "- **{}**{note}", escaped(&item.label));
            }
            passages(&mut out, cast, item, if is_bare { "" } else { "  " });
        }
    }
    out.push_str("\n## Reports\n\n");
    for (index, member) in cast.by_origin() {
        let report = &member.reading.report;
        let (title, indent) = (member.headline(), if member.origin == index { "" } else { "  " });
        let details = [member.name()].into_iter().chain(title).chain(member.details()).chain(cast.copy_note(index));
        let details = escaped(&details.collect::<Vec<_>>().join(", "));
        _ = writeln!(
            out,
            "{indent}- **{}** {details}{}",
            member.tag,
            report.url.as_deref().and_then(link).unwrap_or_default()
        );
    }
    out
}

fn table(out: &mut String, table: &Table) {
    if table.rows.is_empty() {
        return;
    }
    let names: String = table.sources.iter().map(|name| format!(" {} |", escaped(name))).collect();
    _ = writeln!(out, "\n## Who says what\n\n| |{names}\n|{}", " --- |".repeat(table.sources.len() + 1));
    let cell = |cell: &Cell| {
        format!("**{}**, {}: “{}” ({})", escaped(&cell.answer), escaped(&cell.when), escaped(&cell.words), cell.tag)
    };
    for row in &table.rows {
        let cells: String =
            row.cells.iter().map(|it| format!(" {} |", it.as_ref().map(cell).unwrap_or_default())).collect();
        _ = writeln!(out, "| {} |{cells}", escaped(&row.question));
    }
    table.note.iter().for_each(|note| _ = write!(out, "\n{note}\n"));
}

fn entry(out: &mut String, cast: &Cast, entry: &Entry, indent: &str) {
    let Entry { qualifier, value, item, groups, .. } = entry;
    let note = if item.note.is_empty() { String::new() } else { format!(" ({})", escaped(&item.note)) };
    _ = writeln!(out, "{indent}- **{}:** {qualifier}{}{note}", escaped(&item.label), escaped(value));
    if entry.is_count {
        passages(out, cast, item, &format!("{indent}  "));
    }
    groups.iter().for_each(|group| self::entry(out, cast, group, "  "));
}

fn passages(out: &mut String, cast: &Cast, item: &Item, indent: &str) {
    for side in item.sides(VOICES) {
        for (index, passage) in side.shown.iter().enumerate() {
            let tags: Vec<&str> =
                side.other_reports().iter().map(|&other| cast.members()[other].tag.as_str()).collect();
            let is_last = index + 1 == side.shown.len();
            let also =
                if is_last && !tags.is_empty() { format!(" (also in {})", tags.join(", ")) } else { String::new() };
            _ = writeln!(out, "{indent}- {}{also}", quoted(cast, passage));
        }
    }
}

fn quoted(cast: &Cast, passage: &Passage) -> String {
    let member = &cast.members()[passage.report];
    let speaker = passage.speaker.map(|speaker| format!(", citing {}", escaped(speaker))).unwrap_or_default();
    let excerpt = passage.excerpt();
    let words = escaped(&[excerpt.before, excerpt.words, excerpt.after].concat());
    format!("{} ({}){speaker}: {words}", escaped(&member.name()), member.tag)
}

/// The report's own address as a link, if it is one on the web.
fn link(url: &str) -> Option<String> {
    let is_plain = url.chars().all(|c| !c.is_whitespace() && !matches!(c, '<' | '>')) && safe::line(url) == url;
    (is_plain && (url.starts_with("https://") || url.starts_with("http://"))).then(|| format!(" <{url}>"))
}

/// The text on one line, with a backslash before whatever Markdown or its usual extensions would act on.
fn escaped(text: &str) -> String {
    let line = safe::line(text);
    let line = line.trim();
    // At the start of a list item, "1." or "-" would open another list.
    let opener =
        line.find(|c: char| !c.is_ascii_digit()).filter(|&at| line[at..].starts_with(['.', ')', '-', '+', '=']));
    let opener = opener.filter(|&at| at == 0 || line[at + 1..].starts_with(' '));
    let mut out = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        let starts_link = (c == ':' && line[at..].starts_with("://")) || (c == '.' && line[..at].ends_with("www"));
        if "\\`*_[]<>#|~&$@".contains(c) || starts_link || opener == Some(at) {
            out.push('\\');
        }
        out.push(c);
    }
    out
}
