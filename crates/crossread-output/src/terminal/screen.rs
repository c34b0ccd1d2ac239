//! Builds the lines of a terminal view.

use anstyle::{AnsiColor, Style};

use super::{Options, fit};
use crate::item::Echo;
use crate::passage::{Excerpt, Form};
use crate::{Cast, Item, Passage, Tone, phrasing, safe};

const NAME_WIDTH: usize = 16;

/// How a piece of text is written.
#[derive(Debug, Clone, Copy)]
pub enum Ink {
    /// The terminal's own style.
    Plain,
    /// Bold.
    Strong,
    /// Dim.
    Faint,
    /// Bold, in the colour of a tone.
    Toned(Tone),
}

impl Ink {
    fn style(self) -> Style {
        let coloured = |colour: AnsiColor| colour.on_default().bold();
        match self {
            Self::Plain => Style::new(),
            Self::Faint => Style::new().dimmed(),
            Self::Toned(Tone::Conflict) => coloured(AnsiColor::Red),
            Self::Toned(Tone::Updated) => coloured(AnsiColor::Blue),
            Self::Toned(Tone::Doubt) => coloured(AnsiColor::Yellow),
            Self::Toned(Tone::Agree | Tone::Compatible) => coloured(AnsiColor::Green),
            Self::Strong | Self::Toned(_) => Style::new().bold(),
        }
    }
}

/// A terminal view under construction. Whatever it is given is made safe and fitted to the width.
pub struct Screen {
    pub(super) options: Options,
    text: String,
}

impl Screen {
    /// An empty view.
    pub fn new(options: Options) -> Self {
        Self { options: Options { width: options.width.max(40), ..options }, text: String::new() }
    }

    /// The finished text.
    pub fn finish(self) -> String {
        self.text
    }

    /// The finished text of another view.
    pub fn append(&mut self, lines: &str) {
        self.text.push_str(lines);
    }

    /// An empty line, unless there is one already.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// The heading of a section, with an optional hint after it.
    pub fn heading(&mut self, tone: Tone, heading: &str, hint: &str) {
        self.gap();
        let hint = if hint.is_empty() { String::new() } else { format!(" · {hint}") };
        self.line(0, &[(Ink::Toned(tone), &heading.to_uppercase()), (Ink::Faint, &hint)]);
    }

    /// Pieces of text as one paragraph, wrapped under its own start.
    pub fn line(&mut self, indent: usize, pieces: &[(Ink, &str)]) {
        self.hanging(&[(Ink::Plain, &" ".repeat(indent))], pieces);
    }

    /// Pieces of text wrapped beside a margin, whose spaces are kept.
    pub fn hanging(&mut self, margin: &[(Ink, &str)], pieces: &[(Ink, &str)]) {
        let margin: Vec<_> =
            margin.iter().map(|&(ink, text)| (ink, safe::text(text).replace(['\n', '\t'], " "))).collect();
        let mut indent: usize = margin.iter().map(|(_, text)| fit::width(text)).sum();
        let start = self.text.len();
        for (ink, text) in &margin {
            self.paint(*ink, text);
        }
        let pieces: Vec<_> = pieces.iter().map(|&(ink, text)| (ink, safe::line(text))).collect();
        let plain: String = pieces.iter().map(|(_, text)| text.as_str()).collect();
        if indent + fit::width(&plain) > self.options.width && indent + 20 > self.options.width {
            indent = 6;
            self.end_line(start);
            self.text.push_str("      ");
        }
        let mut offset = 0;
        for (number, row) in textwrap::wrap(&plain, wrapping(self.options.width - indent)).iter().enumerate() {
            if number > 0 {
                self.end_line(start);
                self.text.extend(std::iter::repeat_n(' ', indent));
            }
            offset += plain[offset..].find(row.as_ref()).unwrap_or(0);
            let mut piece_start = 0;
            for (ink, text) in &pieces {
                let (from, to) = (offset.max(piece_start), (offset + row.len()).min(piece_start + text.len()));
                self.paint(*ink, plain.get(from..to).unwrap_or(""));
                piece_start += text.len();
            }
            offset += row.len();
        }
        self.end_line(start);
    }

    /// One line of pieces that are already safe and fitted, with their spaces kept.
    pub(super) fn verbatim(&mut self, pieces: &[(Ink, String)]) {
        let start = self.text.len();
        for (ink, text) in pieces {
            let words = text.trim_end();
            self.paint(*ink, words);
            self.text.push_str(&text[words.len()..]);
        }
        self.end_line(start);
    }

    /// An item: its sign, label and reason, and under them its passages.
    pub fn item(&mut self, cast: &Cast, item: &Item) {
        let sign = format!("  {} ", item.tone.sign());
        let joint = if item.label.is_empty() || item.note.is_empty() { "" } else { ": " };
        let pieces = [(Ink::Strong, item.label.as_str()), (Ink::Plain, joint), (Ink::Plain, &item.note)];
        self.hanging(&[(Ink::Toned(item.tone), &sign)], &pieces);
        self.evidence(cast, item, "    ", 2);
    }

    /// The passages of an item, folded to a few voices a side. The margin stands before the first.
    pub fn evidence(&mut self, cast: &Cast, item: &Item, margin: &str, voices: usize) {
        let (mut sides, hidden) =
            if self.options.all { (item.sides(voices), Vec::new()) } else { item.few_sides(voices) };
        if self.options.all {
            sides.iter_mut().for_each(|side| side.shown.append(&mut side.folded));
        }
        let blank = " ".repeat(fit::width(margin));
        let mut margin = margin;
        for side in &sides {
            for (passage, also) in side.shown.iter().zip(also(cast, side)) {
                self.passage(cast, passage, margin, &also);
                margin = &blank;
            }
        }
        self.more(blank.len(), hidden.len());
    }

    /// Says how many items were left out, if any were.
    pub fn more(&mut self, indent: usize, hidden: usize) {
        if hidden > 0 {
            self.line(indent, &[(Ink::Faint, &format!("… and {} more (--all)", phrasing::number(hidden as u64)))]);
        }
    }

    /// One line with the report, the words and the speaker; whole sentences if everything is shown.
    pub(super) fn passage(&mut self, cast: &Cast, passage: &Passage, margin: &str, also: &str) {
        let tag = format!("{}  ", self.tag(cast, passage.report));
        let room = self.options.width.saturating_sub(fit::width(margin) + fit::width(&tag));
        let mut speaker = passage.speaker.map(|speaker| format!(" — {}", safe::line(speaker))).unwrap_or_default();
        let mut excerpt = if self.options.all { passage.excerpt() } else { passage.said() };
        let ink = if excerpt.is_brief() { Ink::Strong } else { Ink::Plain };
        if !self.options.all {
            speaker = fit::head(&speaker, 44);
            // Where the words would be squeezed out, they get a second line.
            let beside = room.saturating_sub(fit::width(&speaker) + fit::width(also));
            let words = fit::width(&excerpt.words);
            let needed = match passage.form {
                Form::Long => usize::MAX,
                Form::InSentence if words <= 80 => (words + 22).min(44).max(words + 2),
                _ => 36,
            };
            excerpt = fit::excerpt(&excerpt, if beside >= needed { beside } else { (beside + room).max(60) - 12 });
        }
        let Excerpt { before, words, after } = &excerpt;
        let pieces = [(Ink::Plain, before.as_str()), (ink, words), (Ink::Plain, after)];
        let pieces = [&pieces[..], &[(Ink::Faint, &speaker), (Ink::Faint, also)]].concat();
        self.hanging(&[(Ink::Plain, margin), (Ink::Faint, &tag)], &pieces);
    }

    /// What a report is called on a line, at the same width for all.
    pub(super) fn tag(&self, cast: &Cast, report: usize) -> String {
        let (members, member) = (cast.members(), &cast.members()[report]);
        if self.options.all || !cast.is_crowded() {
            return fit::pad(&member.tag, members[members.len() - 1].tag.len());
        }
        fit::pad(&fit::ends(&member.name(), NAME_WIDTH), NAME_WIDTH)
    }

    fn paint(&mut self, ink: Ink, text: &str) {
        match self.options.colour && !text.trim().is_empty() {
            true => self.text.push_str(&format!("{0}{text}{0:#}", ink.style())),
            false => self.text.push_str(text),
        }
    }

    fn end_line(&mut self, start: usize) {
        self.text.truncate(start + self.text[start..].trim_end_matches(' ').len());
        self.text.push('\n');
    }
}

fn wrapping(columns: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation)
}

/// For each passage that is shown, the other reports that say it: " (also C, D)" or " (+41 reports)".
///
/// A copy is named beside its original, and any other report beside the last passage.
fn also(cast: &Cast, side: &Echo) -> Vec<String> {
    let is_lettered = !cast.is_crowded();
    let mut others = vec![Vec::new(); side.shown.len()];
    for member in side.other_reports().into_iter().map(|report| &cast.members()[report]) {
        let original = side.shown.iter().rposition(|shown| is_lettered && shown.origin == member.origin);
        others[original.unwrap_or(side.shown.len() - 1)].push(member.tag.as_str());
    }
    let worded = |tags: &Vec<&str>| match tags.len() {
        0 => String::new(),
        1..=3 if is_lettered => format!(" (also {})", tags.join(", ")),
        count => format!(" (+{})", phrasing::counted(count, "report")),
    };
    others.iter().map(worded).collect()
}
