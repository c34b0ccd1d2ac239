//! The exports of news archives: Nexis, Factiva and ProQuest, one report for each article.
//!
//! Whatever the container (text, HTML, DOCX, RTF, PDF), an export is read from its text, by the markers
//! that the vendor prints. What cannot be accounted for is named.

mod factiva;
mod nexis;
mod proquest;
mod unknown;

use crossread::Report;
pub use unknown::unknown_layout;

use crate::markup::{self, Node, Tree};
use crate::problem::quoted;
use crate::provenance::Provenance;
use crate::tidy;
use crate::{Item, Severity, typeset};

/// The articles of one export.
struct Articles {
    articles: Vec<Article>,
    /// Where the export's own markers disagree with what was found.
    shortfall: Option<String>,
}

#[derive(Default)]
struct Article {
    report: Report,
    paragraphs: Vec<String>,
    /// The vendor gives only an abstract.
    abridged: bool,
    /// The file breaks off within it.
    is_cut: bool,
    /// What the user should know of its date.
    doubt: Option<&'static str>,
}

/// Reads a text as an export, if it has a vendor's markers. `headlines` are the lines that its markup shows as such.
pub fn text(text: &str, headlines: &[String], source: &Provenance) -> Option<Vec<Item>> {
    let lines: Vec<&str> = text.lines().map(|line| line.trim_start_matches(['\u{FEFF}', '\u{C}']).trim_end()).collect();
    if nexis::is_list(&lines) {
        return Some(vec![source.warning("is the list of a Nexis download, and holds no articles itself")]);
    }
    let export = proquest::read(&lines).or_else(|| nexis::read(&lines)).or_else(|| factiva::read(&lines, headlines))?;
    Some(items(export, source))
}

fn is_marker(line: &str) -> bool {
    let line = line.trim();
    line.len() < 120 && (nexis::is_marker(line) || factiva::is_marker(line) || proquest::is_marker(line))
}

/// Whether the start of a text has any vendor's marker.
pub fn has_marker(head: &str) -> bool {
    head.split(['\n', '\r']).any(|line| is_marker(line) || line.starts_with("Full text:"))
}

/// Reads a page as an export, if it has a vendor's markers.
pub fn html(tree: &Tree, source: &Provenance) -> Option<Vec<Item>> {
    tree.root().descendants().filter_map(Node::own_text).any(is_marker).then_some(())?;
    let is_headline = |node: Node<'_>| node.attribute("class").is_some_and(|class| class.ends_with("Headline"));
    let headlines: Vec<String> = tree.root().outermost(is_headline).filter_map(Node::seen).collect();
    text(&markup::plain_text(tree.root()), &headlines, source)
}

/// Reads XML as an export, if it is Factiva's.
pub fn xml(root: Node<'_>, source: &Provenance) -> Option<Vec<Item>> {
    Some(items(factiva::xml(root)?, source))
}

fn items(export: Articles, source: &Provenance) -> Vec<Item> {
    let total = export.articles.len();
    let mut items = Vec::with_capacity(total);
    for (index, Article { mut report, paragraphs, abridged, is_cut, doubt }) in export.articles.into_iter().enumerate()
    {
        let place = Some(format!("document {}", index + 1));
        report.id = source.id_among(index, total);
        report.text = paragraphs.join("\n\n");
        if is_cut {
            report.text.truncate(typeset::whole_sentences(&report.text).len());
        }
        items.extend(doubt.map(|cause| source.problem(Severity::Warning, place.clone(), cause)));
        if is_stub(&report) {
            let notice =
                quoted(if report.text.is_empty() { report.title.as_deref().unwrap_or("") } else { &report.text });
            items.push(source.problem(Severity::Skipped, place, format!("the vendor gives only a notice: {notice}")));
            continue;
        }
        if report.text.is_empty() && report.title.is_some() {
            report.text = report.title.clone().unwrap_or_default();
            items.push(source.problem(Severity::Warning, place.clone(), "the export holds only its headline"));
        } else if abridged {
            items.push(source.problem(Severity::Warning, place.clone(), "the export holds only its abstract"));
        }
        items.push(source.report(report, place));
    }
    items.extend(export.shortfall.map(|cause| source.skipped(cause)));
    items
}

/// Whether an article only says that it cannot be shown.
fn is_stub(report: &Report) -> bool {
    const THINGS: [&str; 7] =
        ["document", "this article", "the article", "content", "full text", "full-text", "this item"];
    const FAILURES: [&str; 14] = [
        "not be displayed",
        "not be shown",
        "not be retrieved",
        "not be delivered",
        "not be formatted",
        "not be downloaded",
        "not available",
        "unavailable",
        "no longer available",
        "unable to",
        "an error",
        "has been removed",
        "has been withdrawn",
        "not included in your",
    ];
    let text = if report.text.is_empty() { report.title.as_deref().unwrap_or("") } else { &report.text };
    text.len() < 400 && {
        let text = tidy::one_line(text).to_lowercase();
        let first = text.split(". ").take(2).collect::<String>();
        THINGS.iter().any(|thing| first.contains(thing)) && FAILURES.iter().any(|failure| first.contains(failure))
    }
}

/// The lines in groups between blank lines.
fn groups<'a, 'b>(lines: &'a [&'b str]) -> impl Iterator<Item = &'a [&'b str]> {
    lines.split(|line| line.trim().is_empty()).filter(|group| !group.is_empty())
}

/// The paragraphs of a body. Lines are joined where they were wrapped, and an indented line starts a new one.
fn paragraphs(lines: &[&str]) -> Vec<String> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_wrapped = lines.iter().all(|line| line.len() < 140);
    let pieces = groups(lines).flat_map(|group| {
        group.chunk_by(move |above, below| is_wrapped && indent(below) <= indent(above) && indent(below) == 0)
    });
    let paragraph = |piece: &[&str]| match piece {
        [row] if row.trim().contains('\t') && row.len() < 140 => Some(row.trim().into()),
        _ => tidy::field(&piece.join(" ")),
    };
    pieces.filter_map(paragraph).collect()
}

/// A byline without its "By".
fn author(byline: &str) -> Option<String> {
    let byline = byline.trim();
    tidy::field(["By ", "BY ", "by "].iter().find_map(|by| byline.strip_prefix(by)).unwrap_or(byline))
}

/// Checks the numbers that an export gives its documents. A download may start anywhere, but has no gaps.
fn gap_in(numbers: &[usize]) -> Option<String> {
    let pair = numbers.windows(2).find(|pair| pair[1] > pair[0] + 1)?;
    Some(format!("its markers jump from document {} to document {}", pair[0], pair[1]))
}

/// Checks a count that the export states.
fn short_of(stated: Option<usize>, found: usize) -> Option<String> {
    stated
        .filter(|&stated| stated > found)
        .map(|stated| format!("says that it holds {stated} documents, but {found} were found"))
}

/// The two numbers of "3 of 25", among words in any of the vendors' languages.
fn position(words: &[&str]) -> Option<(usize, usize)> {
    let [number, "of" | "von" | "de" | "des" | "sur" | "van" | "di", total] = words else { return None };
    Some((number.parse().ok()?, total.replace([',', '.'], "").parse().ok()?))
}
