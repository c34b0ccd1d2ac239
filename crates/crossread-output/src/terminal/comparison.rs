//! A comparison in a screen or two.

use std::collections::BTreeSet;

use crossread::Comparison;
use rustc_hash::FxHashSet;

use super::{Ink, Options, Screen, fit};
use crate::account::{Sentence, TO_CONFIRM};
use crate::digest::{Digest, Entry, Kind, Section};
use crate::timeline::{Series, State};
use crate::{Cast, Tone, phrasing, safe};

const MOST_CONFLICTS: usize = 8;
const BAR_WIDTH: u64 = 12;
/// A narrower terminal has no room for bars.
const BARS_FROM: usize = 80;
const MOST_STEPS: usize = 8;

/// The account, the record, the toll over time and the conflicts. The rest is only counted, unless everything is shown.
pub fn comparison(comparison: &Comparison, options: Options) -> String {
    let digest = Digest::of(comparison);
    let mut screen = Screen::new(options);
    screen.line(0, &[(Ink::Strong, &digest.title), (Ink::Plain, " · "), (Ink::Plain, &digest.voices)]);
    for (index, line) in digest.review.iter().enumerate() {
        screen.line(if index == 0 { 0 } else { 2 }, &[(Ink::Plain, line)]);
    }
    screen.warnings(&digest.warnings);
    account(&mut screen, &digest);
    record(&mut screen, &digest);
    timeline(&mut screen, &digest);
    if comparison.reports.len() > 1 && digest.sections.iter().all(|section| section.kind != Kind::Conflicts) {
        screen.heading(Tone::Plain, Kind::Conflicts.heading(), "none found");
    }
    // With no death toll, what was not understood may hold it.
    let is_urgent = |kind| kind == Kind::Conflicts || (kind == Kind::Unread && comparison.record.killed.is_none());
    let (shown, folded): (Vec<_>, Vec<_>) = digest.sections.iter().partition(|it| options.all || is_urgent(it.kind));
    shown.into_iter().for_each(|found| section(&mut screen, &digest, found));
    if !folded.is_empty() {
        let count =
            |it: &&Section| format!("{} {}", it.kind.heading().to_lowercase(), phrasing::number(it.items.len() as u64));
        screen.heading(Tone::Plain, "Folded", "--all shows them");
        screen.line(2, &[(Ink::Plain, &folded.iter().map(count).collect::<Vec<_>>().join(" · "))]);
    }
    if options.all || !digest.cast.is_crowded() {
        screen.heading(Tone::Plain, "Reports", "");
        screen.legend(&digest.cast);
    }
    screen.finish()
}

fn account(screen: &mut Screen, digest: &Digest) {
    let (cast, all) = (&digest.cast, screen.options.all);
    let cited =
        |sentence: &Sentence| match sentence.reports.iter().map(|&it| &*cast.members()[it].tag).collect::<Vec<_>>() {
            tags if tags.is_empty() || (cast.is_crowded() && !all) => " ".to_owned(),
            tags => format!(" [{}] ", tags.join(",")),
        };
    for paragraph in &digest.account {
        let tags: Vec<String> = paragraph.iter().map(cited).collect();
        let pieces = paragraph.iter().zip(&tags).flat_map(|(it, tags)| [(Ink::Plain, &*it.text), (Ink::Faint, tags)]);
        screen.gap();
        screen.line(2, &pieces.collect::<Vec<_>>());
    }
    if !digest.to_confirm.is_empty() {
        screen.heading(Tone::Doubt, TO_CONFIRM, "");
    }
    for doubt in &digest.to_confirm {
        screen.hanging(&[(Ink::Faint, "  · ")], &[(Ink::Plain, &doubt.text), (Ink::Faint, &cited(doubt))]);
    }
    super::table::write(screen, &digest.table);
    let shown = if all { digest.points.len() } else { digest.open_points() };
    if shown > 0 {
        screen.heading(Tone::Plain, "In the reports’ words", "");
    }
    for point in &digest.points[..shown] {
        let member = &cast.members()[point.report];
        let tag = if cast.is_crowded() && !all {
            "  · ".to_owned()
        } else {
            format!("  {}  ", screen.tag(cast, point.report))
        };
        let name = member.own_name().map(|name| format!(" — {name}")).unwrap_or_default();
        screen.hanging(&[(Ink::Faint, &tag)], &[(Ink::Plain, &point.excerpt().words), (Ink::Faint, &name)]);
    }
}

impl Screen {
    /// Says which report each letter stands for, with copies under their original. Many reports are listed only if
    /// everything is shown.
    pub fn legend(&mut self, cast: &Cast) {
        if cast.is_crowded() && !self.options.all {
            return;
        }
        for (index, member) in cast.by_origin() {
            let name = member.name();
            let id = if self.options.all { Some(safe::line(&member.reading.report.id)) } else { member.readable_id() };
            let mut details = member.details();
            details.extend(member.reading.report.published.is_none().then(|| "undated".to_owned()));
            details.extend(cast.copy_note(index));
            details.extend(id.filter(|id| *id != name));
            let details: String = details.iter().map(|detail| format!(" · {detail}")).collect();
            let tag = format!("{}{}  ", if member.origin == index { "  " } else { "     " }, self.tag(cast, index));
            self.hanging(&[(Ink::Faint, &tag)], &[(Ink::Plain, &name), (Ink::Faint, &details)]);
        }
    }

    /// What a user must know before trusting the rest.
    pub fn warnings(&mut self, warnings: &[String]) {
        let shown = self.limit(warnings.len(), 5);
        if shown > 0 {
            self.gap();
        }
        for warning in &warnings[..shown] {
            self.hanging(&[(Ink::Toned(Tone::Doubt), "Warning: ")], &[(Ink::Plain, warning)]);
        }
        self.more(9, warnings.len() - shown);
    }

    /// How many of some items to show. One too many is shown, as saying so would take its line.
    fn limit(&self, count: usize, most: usize) -> usize {
        if self.options.all || count <= most + 1 { count } else { most }
    }
}

fn record<'a>(screen: &mut Screen, digest: &Digest<'a>) {
    screen.heading(Tone::Plain, "Record", "");
    let width = |entry: &Entry| {
        entry.groups.iter().map(|group| group.item.label.len() + 2).fold(entry.item.label.len(), usize::max)
    };
    let width = digest.record.iter().map(width).fold("Unknown".len(), usize::max);
    let labelled = |label: &str| format!("  {}  ", fit::pad(label, width));
    let line = |screen: &mut Screen, entry: &Entry, label: &str, note: &str| {
        let value = format!("{}{}", entry.qualifier, entry.value);
        let disputed = if entry.is_disputed { " disputed" } else { "" };
        let note = if note.is_empty() { String::new() } else { format!(" · {note}") };
        let pieces = [(Ink::Strong, &*value), (Ink::Toned(Tone::Conflict), disputed), (Ink::Faint, &note)];
        screen.hanging(&[(Ink::Plain, &labelled(label))], &pieces);
    };
    let margin = " ".repeat(if screen.options.width < 70 { 4 } else { width + 4 });
    for entry in &digest.record {
        if entry.is_setting() && !screen.options.all {
            line(screen, entry, &entry.item.label, &whereabouts(&digest.cast, entry));
            continue;
        }
        // A group that is told in its total's sentence is shown within that sentence.
        let mut item = entry.item.clone();
        let mut is_covered = |group: &Entry<'a>| {
            let Some((total, part)) = item.passages.first_mut().zip(group.item.passages.first()) else { return false };
            let covers = total.shares_sentence(part) && !screen.options.all;
            if covers {
                total.reach(part);
            }
            covers
        };
        let covered: Vec<bool> = entry.groups.iter().map(&mut is_covered).collect();
        line(screen, entry, &item.label, &item.note);
        screen.evidence(&digest.cast, &item, &margin, 1);
        for (group, covered) in entry.groups.iter().zip(covered) {
            line(screen, group, &format!("  {}", group.item.label), &group.item.note);
            if !covered {
                screen.evidence(&digest.cast, &group.item, &margin, 1);
            }
        }
    }
    if !digest.unknown.is_empty() {
        screen
            .hanging(&[(Ink::Plain, &labelled("Unknown"))], &[(Ink::Plain, &digest.unknown.join(", ").to_lowercase())]);
    }
}

/// "in A, B; from “Tuesday”", for a date or a place.
fn whereabouts(cast: &Cast, entry: &Entry) -> String {
    let Some(first) = entry.item.passages.first() else { return String::new() };
    let reports: BTreeSet<usize> = entry.item.passages.iter().map(|passage| passage.report).collect();
    let reports = match cast.is_crowded() {
        true => phrasing::counted(reports.len(), "report"),
        false => reports.iter().map(|&report| cast.members()[report].tag.as_str()).collect::<Vec<_>>().join(", "),
    };
    match first.excerpt().words {
        words if entry.value.contains(&words) => format!("in {reports}"),
        words => format!("in {reports}; from “{}”", fit::head(&words, 30)),
    }
}

fn section(screen: &mut Screen, digest: &Digest, section: &Section) {
    let tone = match section.kind {
        Kind::Conflicts => Tone::Conflict,
        Kind::Updates => Tone::Updated,
        Kind::Agreements => Tone::Agree,
        Kind::Unread => Tone::Doubt,
        _ => Tone::Plain,
    };
    screen.heading(tone, section.kind.heading(), section.kind.hint());
    let shown = screen.limit(section.items.len(), MOST_CONFLICTS);
    for item in &section.items[..shown] {
        match section.kind {
            Kind::Unread => screen.evidence(&digest.cast, item, "  ", 1),
            _ => screen.item(&digest.cast, item),
        }
    }
    screen.more(2, section.items.len() - shown);
}

fn timeline(screen: &mut Screen, digest: &Digest) {
    if !digest.timeline.is_empty() {
        let has_stale = digest.timeline.iter().flat_map(|series| &series.steps).any(|step| step.state == State::Stale);
        let shade = if screen.options.width >= BARS_FROM { "; ░ replaced" } else { "" };
        let stale = if has_stale { "; stale: printed after it had been replaced" } else { "" };
        screen.heading(Tone::Plain, "Toll over time", &format!("as of when{shade}{stale}"));
    }
    digest.timeline.iter().for_each(|found| series(screen, &digest.cast, found));
}

fn series(screen: &mut Screen, cast: &Cast, series: &Series) {
    screen.line(2, &[(Ink::Strong, series.label)]);
    let hidden = series.steps.len() - screen.limit(series.steps.len(), MOST_STEPS);
    let when_width = series.steps.iter().map(|step| fit::width(&step.when())).max().unwrap_or(0).min(22);
    let figure_width = series.steps.iter().map(|step| step.figure().len()).max().unwrap_or(0);
    let top = series.steps.iter().map(|step| step.value).fold(1, u64::max);
    for (index, step) in series.steps.iter().enumerate() {
        // The first figure and the last few tell the story.
        if (1..=hidden).contains(&index) {
            screen.more(4, if index == 1 { hidden } else { 0 });
            continue;
        }
        let length = (u128::from(step.value) * u128::from(BAR_WIDTH)).div_ceil(u128::from(top)) as usize;
        let (bar, ink) = match step.state {
            State::Standing => ("█".repeat(length), Ink::Strong),
            State::Replaced => ("░".repeat(length), Ink::Plain),
            // A stale figure gets no bar, or the toll would seem to fall.
            State::Stale => (step.state.word().to_owned(), Ink::Faint),
        };
        let (bar, state) = match step.state {
            _ if screen.options.width >= BARS_FROM => (fit::pad(&bar, BAR_WIDTH as usize + 2), String::new()),
            State::Standing => (String::new(), String::new()),
            state => (String::new(), format!(" · {}", state.word())),
        };
        let when = format!("    {}  ", fit::pad(&fit::clip(&step.when(), when_width), when_width));
        let figure = format!("{}  ", fit::pad_left(&step.figure(), figure_width));
        let first = &step.passages[0];
        let speaker = first.speaker.map(|speaker| format!(" — {speaker}")).unwrap_or_default();
        let reports = step.passages.iter().map(|passage| passage.report).collect::<FxHashSet<_>>().len();
        let others =
            if reports > 1 { format!(" (+{})", phrasing::counted(reports - 1, "report")) } else { String::new() };
        let source = format!("{}{speaker}{others}{state}", screen.tag(cast, first.report).trim_end());
        match screen.options.width < 60 {
            true => {
                screen.line(4, &[(Ink::Faint, when.trim_start()), (ink, figure.trim_start()), (Ink::Faint, &source)])
            }
            false => {
                screen.hanging(&[(Ink::Faint, &when), (ink, &figure), (Ink::Faint, &bar)], &[(Ink::Faint, &source)])
            }
        }
    }
}
