//! Items and the pane of reports that they point into.

use askama::Template;

use super::fill;
use super::marks::{self, Mark, Stretch};
use crate::item::Echo;
use crate::passage::Excerpt;
use crate::{Cast, Item, Passage, Tone, phrasing, safe};

/// A fold lists this many passages. The pane marks them all.
const MOST_FOLDED: usize = 12;
const FEW_REPORTS: usize = 3;

/// Renders items, and then the reports side by side with the items' passages marked.
///
/// Put both inside one element of class `crossread`.
pub struct Evidence<'c, 'a> {
    cast: &'c Cast<'a>,
    prefix: &'c str,
    marks: Vec<Vec<Mark>>,
    keys: usize,
}

impl<'c, 'a> Evidence<'c, 'a> {
    /// `prefix` starts every element id, so that a page can hold several panes.
    pub fn new(cast: &'c Cast<'a>, prefix: &'c str) -> Self {
        Self { cast, prefix, marks: vec![Vec::new(); cast.members().len()], keys: 0 }
    }

    /// An item, as an `<li>` for a `<ul class="items">`.
    pub fn item(&mut self, item: &Item) -> String {
        let link = self.link(item);
        let (label, note) = (safe::line(&item.label), safe::line(&item.note));
        fill(&ItemView { tone: item.tone, label, note, quotes: self.quotes(item, &link, 2), link })
    }

    /// Marks an item's passages in the pane, and gives the attributes for an `<a>` that chooses it.
    pub fn link(&mut self, item: &Item) -> String {
        let key = self.keys;
        self.keys += 1;
        for passage in &item.passages {
            self.marks[passage.report].push(Mark { span: passage.span, key, tone: item.tone });
        }
        let report = item.passages.first().map(|passage| passage.report);
        fill(&LinkView { prefix: self.prefix, key, report })
    }

    /// An item's passages within their sentences, folded to a few voices a side.
    pub fn quotes(&self, item: &Item, link: &str, voices: usize) -> String {
        let (sides, rest) = item.few_sides(voices);
        let rest: Vec<Passage> = rest.iter().map(|side| side.shown[0]).collect();
        let mut sides: Vec<SideView> = sides.iter().map(|side| self.side(side)).collect();
        if !rest.is_empty() {
            let summary = phrasing::counted(rest.len(), "more version");
            sides.push(SideView { summary, ..self.side(&Echo { shown: Vec::new(), folded: rest }) });
        }
        fill(&QuotesView { link, sides })
    }

    /// The pane. Each report's text is the `textContent` of an element with `data-report`, code point for code point.
    pub fn reports(&self) -> String {
        self.pane(&[])
    }

    /// The pane, with a key to those of its underlines that are in use.
    pub(super) fn pane(&self, key: &[(Tone, &'static str)]) -> String {
        let in_use = |(tone, _): &&(Tone, &str)| self.marks.iter().flatten().any(|mark| mark.tone == *tone);
        let report = |(index, member): (usize, &crate::cast::Member)| {
            let report = &member.reading.report;
            let mut details = member.details();
            details.extend(self.cast.copy_note(index));
            let paragraphs = marks::paragraphs(member.reading, &self.marks[index]);
            let title = report.title.as_deref().map(safe::line);
            let is_headed = title.as_ref().is_some_and(|title| {
                let first = paragraphs.iter().take(1).flatten().map(|stretch| stretch.text.as_str());
                safe::line(&first.collect::<String>()).trim() == title.trim()
            });
            ReportView {
                index,
                is_copy: member.origin != index,
                tag: member.tag.clone(),
                name: member.name(),
                title: title.filter(|_| !is_headed),
                is_headed,
                url: report.url.clone().filter(|url| url.starts_with("https://") || url.starts_with("http://")),
                details: details.join(" · "),
                paragraphs,
            }
        };
        fill(&ReportsView {
            key: key.iter().filter(in_use).copied().collect(),
            prefix: self.prefix,
            reports: self.cast.by_origin().into_iter().map(report).collect(),
        })
    }

    fn side(&self, side: &Echo) -> SideView {
        let quote = |passage: &Passage| {
            let member = &self.cast.members()[passage.report];
            let speaker = passage.speaker.map(safe::line);
            // Among a few reports, a file's name says no more than its letter.
            let is_named = member.reading.report.outlet.is_some()
                || (self.cast.members().len() > FEW_REPORTS && member.own_name().is_some());
            Quote { tag: member.tag.clone(), name: member.name(), is_named, speaker, excerpt: passage.excerpt() }
        };
        SideView {
            shown: side.shown.iter().map(quote).collect(),
            folded: side.folded.iter().take(MOST_FOLDED).map(quote).collect(),
            unlisted: side.folded.len().saturating_sub(MOST_FOLDED),
            summary: match side.other_reports().len() {
                0 => phrasing::counted(side.folded.len(), "more passage"),
                reports => format!("The same in {}", phrasing::counted(reports, "more report")),
            },
        }
    }
}

#[derive(Template)]
#[template(path = "item.html")]
struct ItemView {
    tone: Tone,
    label: String,
    note: String,
    link: String,
    quotes: String,
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r##"href="#{{ prefix }}{% if let Some(r) = report %}report-{{ r }}{% else %}reports{% endif %}" data-key="{{ key }}""##
)]
struct LinkView<'a> {
    prefix: &'a str,
    key: usize,
    report: Option<usize>,
}

#[derive(Template)]
#[template(path = "quotes.html")]
struct QuotesView<'a> {
    link: &'a str,
    sides: Vec<SideView>,
}

struct SideView {
    shown: Vec<Quote>,
    folded: Vec<Quote>,
    unlisted: usize,
    summary: String,
}

struct Quote {
    tag: String,
    name: String,
    is_named: bool,
    speaker: Option<String>,
    excerpt: Excerpt,
}

#[derive(Template)]
#[template(path = "reports.html")]
struct ReportsView<'a> {
    prefix: &'a str,
    key: Vec<(Tone, &'static str)>,
    reports: Vec<ReportView>,
}

struct ReportView {
    index: usize,
    is_copy: bool,
    tag: String,
    name: String,
    title: Option<String>,
    url: Option<String>,
    details: String,
    /// Whether the first paragraph is the headline.
    is_headed: bool,
    paragraphs: Vec<Vec<Stretch>>,
}
