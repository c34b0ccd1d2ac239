//! Plain text and Markdown, and the head of any document: headline, byline, date.
//!
//! The headline stays in the text as its own paragraph, so that spans can point at it. Bylines and
//! dates of publication move to their fields, where they cannot be taken for the event's own.

use crossread::Report;

use crate::provenance::Provenance;
use crate::tidy::{field, one_line};
use crate::{Item, Options, dates, limits, markdown, wraps};

/// Reads a text with LF line endings as one report.
pub fn read(text: &str, source: &Provenance, options: &Options) -> Vec<Item> {
    if text.len() > limits::REPORT {
        return vec![source.skipped(limits::exceeded("the text of one report", limits::REPORT))];
    }
    let mut head = Head::default();
    let text = head.front_matter(text.trim_start());
    let is_credit = |line: &str| is_rule(line) || Head::default().labelled(line) || is_whole_credit(line);
    let text = &*wraps::unwrapped(text, is_credit);
    let plain;
    let text = if markdown::is_markdown(text, &source.name) {
        plain = markdown::plain_text(text);
        head.marked_headline = text.trim_start().starts_with('#');
        &plain
    } else {
        text
    };
    let body = head.lines(text);
    let mut report = head.report;
    report.id.clone_from(&source.id);
    report.text = with_headline(report.title.as_deref(), body.trim_end());
    let mut items = Vec::new();
    report.modified = head.modified.as_deref().and_then(|date| dates::of_field(date, options.date_order).ok());
    if let Some(date) = head.published.as_deref().or(head.modified.as_deref()).or_else(|| dateline(body)) {
        match dates::of_field(date, options.date_order) {
            Ok(iso) => {
                report.published = Some(iso);
                items.extend(dates::doubtful_zone(date).map(|cause| source.warning(cause)));
            }
            Err(cause) => items.push(source.warning(format!("left undated: {cause}"))),
        }
    }
    report.url = report.url.or_else(|| source.url.clone());
    items.push(source.report(report, None));
    items
}

/// The body under its headline.
fn with_headline(title: Option<&str>, body: &str) -> String {
    match title {
        Some(title) if body.is_empty() => title.into(),
        Some(title) if body.lines().next() != Some(title) => format!("{title}\n\n{body}"),
        _ => body.into(),
    }
}

/// What stands above the body.
#[derive(Default)]
struct Head {
    report: Report,
    published: Option<String>,
    modified: Option<String>,
    marked_headline: bool,
}

impl Head {
    /// Takes the fields between two `---` lines, and returns what follows.
    fn front_matter<'a>(&mut self, text: &'a str) -> &'a str {
        let Some((fields, rest)) = text.strip_prefix("---\n").and_then(|text| text.split_once("\n---\n")) else {
            return text;
        };
        let key = fields.split_once(':').map(|(key, _)| key);
        let opens_with_key = key.is_some_and(|key| key.len() < 30 && !key.contains([' ', '\n']));
        if fields.lines().filter(|line| self.labelled(line)).count() > 0 || opens_with_key { rest } else { text }
    }

    /// Takes the lines above the body, and returns the body.
    fn lines<'a>(&mut self, mut text: &'a str) -> &'a str {
        for _ in 0..10 {
            text = text.trim_start();
            let Some((line, rest)) = text.split_once('\n').filter(|(_, rest)| !rest.trim().is_empty()) else { break };
            let line = line.trim();
            if self.labelled(line) || self.credits(line) || is_rule(line) {
                text = rest;
            } else if self.report.title.is_none() && (self.marked_headline || is_headline(line, rest)) {
                self.report.title = field(line);
                text = rest;
            } else if self.report.title.is_some() && self.is_masthead(line, rest) {
                self.report.outlet = field(line);
                text = rest;
            } else {
                break;
            }
        }
        text.trim_start()
    }

    /// Takes a line such as "Date: 4 March 2021".
    fn labelled(&mut self, line: &str) -> bool {
        let Some((label, value)) = line.split_once(':').filter(|(label, _)| label.len() < 20) else { return false };
        let value = value.trim();
        let value = ['"', '\''].iter().find_map(|&q| value.strip_prefix(q)?.strip_suffix(q)).unwrap_or(value);
        let is_name = value.split_whitespace().count() <= 8 && is_capitalised(value);
        let is_date = dates::is_date_line(value);
        let slot = match label.trim().to_lowercase().as_str() {
            "title" | "headline" => &mut self.report.title,
            "by" | "author" | "authors" | "byline" if is_name => &mut self.report.author,
            "source" | "outlet" | "publication" | "publisher" if is_name => &mut self.report.outlet,
            "url" | "link" | "source" if value.starts_with("http") => &mut self.report.url,
            "date" | "published" | "posted" | "first published" if is_date => &mut self.published,
            "updated" | "modified" | "last updated" if is_date => &mut self.modified,
            _ => return false,
        };
        *slot = slot.take().or_else(|| field(value));
        true
    }

    /// Takes a byline, a date, a link, or several of them on one line: "By Ana Ruiz | 4 March 2021".
    fn credits(&mut self, line: &str) -> bool {
        if line.len() > 200 {
            return false;
        }
        let line = line.replace(" - ", "|").replace(['·', '•', '—', '–'], "|");
        let mut parts: Vec<&str> = Vec::new();
        for part in line.split('|').map(str::trim).filter(|part| !part.is_empty()) {
            let date_at = part.match_indices(", ").map(|(at, _)| at).find(|&at| dates::is_date_line(&part[at + 2..]));
            match date_at.filter(|_| !dates::is_date_line(part)) {
                Some(at) => parts.extend([&part[..at], &part[at + 2..]]),
                None => parts.push(part),
            }
        }
        let is_link = |part: &str| part.starts_with("http") && !part.contains(' ');
        let is_sure = |part: &&str| byline(part).is_some() || dates::is_date_line(part) || is_link(part);
        let is_outlet = |part: &&str| part.split(' ').count() <= 5 && is_capitalised(part);
        let could_be_headline = self.report.title.is_none() && !parts.iter().all(is_sure);
        if could_be_headline || !parts.iter().any(is_sure) || !parts.iter().all(|part| is_sure(part) || is_outlet(part))
        {
            return false;
        }
        for part in parts {
            let (slot, value) = match byline(part) {
                Some(author) => (&mut self.report.author, author),
                None if is_link(part) => (&mut self.report.url, part),
                None if !dates::is_date_line(part) => (&mut self.report.outlet, part),
                None if ["updated", "modified"].iter().any(|word| part.to_lowercase().contains(word))
                    && !part.to_lowercase().starts_with("p") =>
                {
                    (&mut self.modified, part)
                }
                None => (&mut self.published, part),
            };
            slot.get_or_insert_with(|| one_line(value));
        }
        true
    }

    /// Whether a line names the outlet: a few capitalised words, right above a byline or a date.
    fn is_masthead(&self, line: &str, rest: &str) -> bool {
        let next = rest.lines().next().unwrap_or("").trim();
        self.report.outlet.is_none()
            && line.split(' ').count() <= 4
            && is_capitalised(line)
            && (byline(next).is_some() || dates::is_date_line(next))
    }
}

/// The names in "By Ana Ruiz and Tom Bell, Harbour Post", but not "By Tuesday, nine had died."
pub fn byline(line: &str) -> Option<&str> {
    const TIMES: &str = "monday tuesday wednesday thursday friday saturday sunday january february september october \
        november december christmas";
    let names = ["By ", "BY ", "by ", "By: "].iter().find_map(|by| line.strip_prefix(by))?.trim();
    let first = names.split([' ', ',']).next()?.to_lowercase();
    let plain = if ends_with_a_post(names) { names.split([',', ' ']).next()? } else { names };
    (names.split(' ').count() <= 14 && is_capitalised(plain) && !TIMES.split(' ').any(|time| time == first))
        .then_some(names)
}

/// Whether a line ends as a byline does: "Ana Ruiz, staff writer".
pub fn ends_with_a_post(line: &str) -> bool {
    let last = line.rsplit(' ').next().unwrap_or("").to_lowercase();
    ["staff", "reporter", "correspondent", "writer", "editor"].contains(&last.trim_end_matches('s'))
        && line.split(' ').count() <= 8
}

/// Whether the words could be a name: capitals but for the small words, and no figures.
pub fn is_capitalised(words: &str) -> bool {
    const SMALL: [&str; 16] =
        ["and", "in", "for", "of", "the", "de", "la", "van", "von", "der", "da", "bin", "al", "el", "with", "at"];
    let fits = |word: &str| {
        !word.starts_with(|c: char| c.is_lowercase() || c.is_ascii_digit())
            || word.contains(char::is_uppercase)
            || SMALL.contains(&word)
    };
    words.contains(char::is_uppercase) && words.split_whitespace().all(fits)
}

/// Whether a line is a byline or a date, and not a piece of a sentence that happens to look like one.
fn is_whole_credit(line: &str) -> bool {
    let is_credit = |part: &str| byline(part.trim()).is_some() || dates::is_date_line(part);
    !line.ends_with(['.', ',']) && !line.starts_with(char::is_lowercase) && line.split(['|', '·', '•']).any(is_credit)
}

fn is_rule(line: &str) -> bool {
    line.len() >= 3 && line.bytes().all(|b| matches!(b, b'=' | b'-' | b'_' | b'*'))
}

/// Whether a first line is a headline, and not a short paragraph or the start of a wrapped one.
fn is_headline(line: &str, rest: &str) -> bool {
    let next = rest.lines().next().unwrap_or("").trim();
    let bare = line.trim_end_matches(['"', '\'', '”', '’', ')']);
    let last = bare.rsplit(' ').next().unwrap_or("");
    let ends_sentence = bare.ends_with([',', ';', ':']) || (bare.ends_with('.') && last.matches('.').count() < 2);
    let stands_apart = next.is_empty()
        || is_rule(next)
        || next.split(['|', '·', '•']).any(|part| byline(part.trim()).is_some() || dates::is_date_line(part))
        || Head::default().labelled(next)
        // Had the text been wrapped, the next line's first words would have fitted on this one.
        || (next.len() > line.len() + 30 && !next.starts_with(char::is_lowercase));
    let continues = rest.trim_start().starts_with(char::is_lowercase)
        && !rest.trim_start().starts_with("http")
        && byline(rest.trim_start().lines().next().unwrap_or("")).is_none();
    !line.contains('\t')
        && line.chars().count() <= 160
        && line.contains(char::is_alphabetic)
        && !ends_sentence
        && stands_apart
        && !continues
}

/// The date in a dateline such as "PORT ALDER, March 4, 2021 (Wire) -".
fn dateline(body: &str) -> Option<&str> {
    let start = &body[..body.floor_char_boundary(120)];
    let end = [" - ", " -- ", "—", " – ", " (", ": "].iter().filter_map(|dash| start.find(dash)).min()?;
    let (place, _) = start[..end].split_once(", ")?;
    let mut tails = start[..end].match_indices(", ").map(|(at, _)| &start[at + 2..end]);
    tails.find(|tail| dates::is_date_line(tail)).filter(|_| is_capitalised(place))
}
