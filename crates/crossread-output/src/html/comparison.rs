//! A comparison as a page, or as sections for another page to arrange.

use askama::Template;
use crossread::Comparison;

use super::{Evidence, Page, account, chart, fill};
use crate::digest::{Digest, Entry, Kind, Section};
use crate::{Cast, Item, Tone, phrasing, safe};

/// Conflicts beyond these are folded, and fewer among many reports.
const MOST_OPEN: usize = 12;
const MOST_OPEN_IN_A_CROWD: usize = 3;
/// What each underline in the reports means.
const KEY: [(Tone, &str); 5] = [
    (Tone::Conflict, "conflict"),
    (Tone::Updated, "updated"),
    (Tone::Agree, "agreed"),
    (Tone::Single, "one voice, or background"),
    (Tone::Doubt, "to look at"),
];

/// A comparison as one page.
pub fn comparison(comparison: &Comparison) -> String {
    let fragments = Fragments::of(comparison, "");
    // A page can be a hundred times its reports, so no copy outlives its use and none is left to grow by doubling.
    let (title, mut body) = (fragments.title.clone(), format!("<main>{fragments}</main>"));
    drop(fragments);
    body.shrink_to_fit();
    let frame = fill(&Page { title: &title, ..Page::default() }).len();
    let mut page = String::with_capacity(frame + body.len());
    Page { title: &title, body: &body, ..Page::default() }.render_into(&mut page).expect("writing to a string");
    page
}

/// The sections of a comparison as HTML; one with nothing to show is empty. Displayed, it is all of them in place.
///
/// To arrange them otherwise, keep the outer elements of `templates/comparison.html`.
#[derive(Debug, Clone, Template)]
#[template(path = "comparison.html")]
#[non_exhaustive]
pub struct Fragments {
    /// The place and the day, as plain text.
    pub title: String,
    /// How many reports and voices there are, as plain text.
    pub voices: String,
    /// The warnings, as plain text.
    pub warnings: Vec<String>,
    /// The `<h1>`, the count of reports and conflicts, and the warnings.
    pub header: String,
    /// The account, and the points.
    pub account: String,
    /// The record.
    pub record: String,
    /// Conflicts, updates, agreements and what one voice says.
    pub findings: String,
    /// The toll over time.
    pub chart: String,
    /// The victims.
    pub victims: String,
    /// What was not understood, quotations, other events, minor figures, and why each report is in the story.
    pub rest: String,
    /// The pane of reports.
    pub reports: String,
}

impl Fragments {
    /// `prefix` starts every element id, so that a page can hold several comparisons.
    pub fn of(comparison: &Comparison, prefix: &str) -> Self {
        Self::with(comparison, prefix, |_| {})
    }

    /// As [`Fragments::of`], with more items marked in the same pane.
    pub fn with(comparison: &Comparison, prefix: &str, extra: impl FnOnce(&mut Evidence)) -> Self {
        let digest = Digest::of(comparison);
        let mut evidence = Evidence::new(&digest.cast, prefix);
        let (counts, facts): (Vec<_>, Vec<_>) =
            digest.record.iter().map(|found| entry(&mut evidence, found)).partition(|entry| entry.is_count);
        let record = fill(&RecordView { counts, facts, unknown: digest.unknown.join(", ").to_lowercase() });
        let chart = chart::section(&mut evidence, &digest);
        let mut sections = |kinds: &[Kind]| -> String {
            let wanted = digest.sections.iter().filter(|section| kinds.contains(&section.kind));
            wanted.map(|found| section(&mut evidence, found, prefix, digest.cast.is_crowded())).collect()
        };
        let findings = sections(&[Kind::Conflicts, Kind::Updates, Kind::Agreements, Kind::Singles]);
        let victims = sections(&[Kind::Victims]);
        let rest = sections(&[Kind::Unread, Kind::Quotations, Kind::Background, Kind::Minor])
            + &links(&digest.cast, comparison);
        // Last, so that a marked passage leads to its finding before it leads to the account.
        let account = account::section(&mut evidence, &digest);
        extra(&mut evidence);
        let conflicts = digest.sections.iter().find(|it| it.kind == Kind::Conflicts).map_or(0, |it| it.items.len());
        let header = fill(&HeaderView { digest: &digest, prefix, conflicts });
        Self {
            header,
            record,
            findings,
            chart,
            victims,
            account,
            rest,
            reports: evidence.pane(&KEY),
            title: digest.title.clone(),
            voices: digest.voices.clone(),
            warnings: digest.warnings.clone(),
        }
    }
}

fn entry(evidence: &mut Evidence, found: &Entry) -> EntryView {
    let tone = if found.is_count { Tone::Single } else { Tone::Plain };
    let link = evidence.link(&Item { tone, ..found.item.clone() });
    EntryView {
        label: found.item.label.clone(),
        qualifier: found.qualifier,
        value: found.value.clone(),
        note: safe::line(&found.item.note),
        is_disputed: found.is_disputed,
        is_count: found.is_count || !found.groups.is_empty(),
        quotes: evidence.quotes(&found.item, &link, 1),
        groups: found.groups.iter().map(|group| entry(evidence, group)).collect(),
        link,
    }
}

fn section(evidence: &mut Evidence, section: &Section, prefix: &str, is_crowded: bool) -> String {
    let mut item = |(index, found): (usize, &Item)| {
        // Underlining what is slight would bury the rest.
        let tone = if index < section.weighty { found.tone } else { Tone::Plain };
        evidence.item(&Item { tone, ..worded(found, section.kind) })
    };
    let mut open: Vec<String> = section.items.iter().enumerate().map(&mut item).collect();
    let most = match section.kind {
        Kind::Conflicts if is_crowded => MOST_OPEN_IN_A_CROWD,
        Kind::Conflicts => MOST_OPEN,
        _ => 0,
    };
    let folded = open.split_off(open.len().min(most));
    fill(&SectionView { prefix, kind: section.kind, open, folded })
}

/// An item without what its section's heading or its label already says.
fn worded<'a>(item: &Item<'a>, kind: Kind) -> Item<'a> {
    let mut item = Item { label: phrasing::capitalised(&item.label), ..item.clone() };
    if kind == Kind::Quotations && item.tone != Tone::Compatible {
        item.passages.iter_mut().for_each(|passage| passage.speaker = None);
    }
    if matches!((kind, item.tone), (_, Tone::Single | Tone::Background) | (Kind::Quotations, Tone::Plain)) {
        item.note.clear();
    }
    item
}

fn links(cast: &Cast, comparison: &Comparison) -> String {
    let name =
        |id: &str| cast.index(id).map(|index| &cast.members()[index]).map(|it| format!("{} ({})", it.name(), it.tag));
    let line = |link: &crossread::Link| {
        (name(&link.report).unwrap_or_default(), link.to.as_deref().and_then(name), safe::line(&link.why))
    };
    match comparison.reports.len() > 1 && !comparison.links.is_empty() {
        true => fill(&LinksView { links: comparison.links.iter().map(line).collect() }),
        false => String::new(),
    }
}

impl Kind {
    /// Whether its items have no status to tell apart, and so need no sign.
    fn is_listing(self) -> bool {
        matches!(self, Self::Singles | Self::Quotations | Self::Background | Self::Minor)
    }

    fn slug(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Template)]
#[template(path = "header.html")]
struct HeaderView<'a> {
    digest: &'a Digest<'a>,
    prefix: &'a str,
    conflicts: usize,
}

#[derive(Template)]
#[template(path = "record.html")]
struct RecordView {
    counts: Vec<EntryView>,
    facts: Vec<EntryView>,
    unknown: String,
}

struct EntryView {
    label: String,
    qualifier: &'static str,
    value: String,
    note: String,
    is_disputed: bool,
    is_count: bool,
    link: String,
    quotes: String,
    groups: Vec<EntryView>,
}

#[derive(Template)]
#[template(path = "section.html")]
struct SectionView<'a> {
    prefix: &'a str,
    kind: Kind,
    open: Vec<String>,
    folded: Vec<String>,
}

#[derive(Template)]
#[template(path = "links.html")]
struct LinksView {
    links: Vec<(String, Option<String>, String)>,
}
