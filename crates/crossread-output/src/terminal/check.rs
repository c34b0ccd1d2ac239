//! A checked draft as a compiler's diagnostics: the verdict, the draft's words underlined, the source's beneath.

use crossread::{Check, Note, Span, Verdict};

use super::position::Positions;
use super::{Ink, Options, Screen, fit};
use crate::check::{footnote, item, tally, tone, unchecked_note};
use crate::passage::Excerpt;
use crate::{Cast, Item, phrasing};

/// The notes on a draft that need an editor's eye, or all of them.
///
/// `name` is the draft's path. With `file`, its content as saved, line numbers are the file's.
pub fn check(check: &Check, name: &str, file: Option<&str>, options: Options) -> String {
    let (draft, sources) = (Cast::new([&check.draft]), Cast::new(&check.sources));
    let positions = Positions::new(&check.draft.report.text, file);
    let gutter = positions.last_line().to_string().len();
    let mut screen = Screen::new(options);
    screen.warnings(&check.warnings);
    for note in check.notes.iter().filter(|note| options.all || note.verdict < Verdict::Supported) {
        let item = item(&sources, note);
        let (line, column) = positions.at(note.span.start);
        screen.gap();
        screen.hanging(&[(Ink::Toned(item.tone), &item.label), (Ink::Plain, ": ")], &[(Ink::Strong, &item.note)]);
        screen.hanging(
            &[(Ink::Faint, &format!("{:gutter$}--> ", ""))],
            &[(Ink::Plain, &format!("{name}:{line}:{column}"))],
        );
        if let Some(passage) = draft.passage(&check.draft.report.id, note.span, None) {
            screen.underlined(&passage.excerpt(), &marks(check, note), note.verdict, &format!("{line:>gutter$}"));
        }
        screen.cited(&sources, &item, gutter);
    }
    screen.gap();
    let tally = tally(check);
    let lead = format!("{name} against {}", phrasing::counted(check.sources.len(), "source"));
    let mut pieces = vec![(Ink::Plain, lead.as_str())];
    for (index, (tone, count)) in tally.iter().enumerate() {
        pieces.extend([(Ink::Plain, if index == 0 { ": " } else { ", " }), (Ink::Toned(*tone), count.as_str())]);
    }
    screen.line(0, &pieces);
    screen.line(0, &[(Ink::Faint, footnote(check))]);
    if let Some(note) = unchecked_note(check) {
        screen.line(0, &[(Ink::Faint, note), (Ink::Faint, " --meaning judges such sentences.")]);
    }
    screen.finish()
}

/// For each character of a note's words on one line, whether it is underlined: all, or a quotation's changes.
fn marks(check: &Check, note: &Note) -> Vec<bool> {
    let changed = |at: usize| {
        let covers = |span: Span| (span.start..span.end.max(span.start + 1)).contains(&at);
        note.changes.is_empty() || note.changes.iter().any(|change| covers(change.draft))
    };
    let mut characters: Vec<(usize, char)> = (note.span.start..).zip(check.draft.words(note.span).chars()).collect();
    characters.dedup_by(|next, last| next.1.is_whitespace() && last.1.is_whitespace());
    characters.into_iter().map(|(at, _)| changed(at)).collect()
}

impl Screen {
    /// The draft's sentence, wrapped, with a row of carets under each row that has marked words.
    fn underlined(&mut self, excerpt: &Excerpt, marks: &[bool], verdict: Verdict, line: &str) {
        let (blank, caret) = (" ".repeat(line.len()), if verdict > Verdict::Caution { "-" } else { "^" });
        let sentence = format!("{}{}{}", excerpt.before, excerpt.words, excerpt.after);
        let first = excerpt.before.chars().count();
        let (mut offset, mut position, mut label) = (0, 0, line);
        let wrapping = textwrap::Options::new(self.options.width.saturating_sub(line.len() + 3).max(20));
        for row in textwrap::wrap(&sentence, wrapping.word_splitter(textwrap::WordSplitter::NoHyphenation)) {
            let skipped = sentence[offset..].find(row.as_ref()).unwrap_or(0);
            position += sentence[offset..offset + skipped].chars().count();
            offset += skipped + row.len();
            let mut under = String::new();
            for character in row.chars() {
                let marked = position.checked_sub(first).and_then(|at| marks.get(at)) == Some(&true);
                under += &(if marked { caret } else { " " }).repeat(fit::width(character.encode_utf8(&mut [0; 4])));
                position += 1;
            }
            self.hanging(&[(Ink::Faint, &format!("{label} | "))], &[(Ink::Plain, &row)]);
            if under.contains(caret) {
                self.hanging(
                    &[(Ink::Faint, &format!("{blank} | ")), (Ink::Toned(tone(verdict)), under.trim_end())],
                    &[],
                );
            }
            label = &blank;
        }
    }

    /// The sources' sentences, whole, each after its outlet.
    fn cited(&mut self, sources: &Cast, item: &Item, gutter: usize) {
        for passage in item.sides(3).iter().flat_map(|side| &side.shown) {
            let (member, excerpt) = (&sources.members()[passage.report], passage.excerpt());
            let dated = member.reading.report.published.as_deref().map(|iso| format!(", {}", phrasing::moment(iso)));
            let source = format!("{}{}: ", fit::clip(&member.name(), 40), dated.unwrap_or_default());
            let ink = if excerpt.is_brief() { Ink::Strong } else { Ink::Plain };
            let pieces = [
                (Ink::Faint, &*source),
                (Ink::Plain, &excerpt.before),
                (ink, &excerpt.words),
                (Ink::Plain, &excerpt.after),
            ];
            self.hanging(&[(Ink::Faint, &format!("{:gutter$} = ", ""))], &pieces);
        }
    }
}
