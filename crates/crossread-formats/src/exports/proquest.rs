//! ProQuest: articles between rules of underscores, each a headline above fields such as "Full text:".

use super::{Article, Articles, author, gap_in, paragraphs, position};
use crate::dates;
use crate::tidy;

const FIELDS: [&str; 35] = [
    "Author",
    "Publication info",
    "Abstract",
    "Abstract (summary)",
    "Links",
    "Full text",
    "Subject",
    "Location",
    "People",
    "Business indexing term",
    "Company / organization",
    "Title",
    "Publication title",
    "Pages",
    "First page",
    "Volume",
    "Issue",
    "Publication year",
    "Publication date",
    "Section",
    "Publisher",
    "Place of publication",
    "Country of publication",
    "Publication subject",
    "ISSN",
    "Source type",
    "Language of publication",
    "Document type",
    "ProQuest document ID",
    "Document URL",
    "Copyright",
    "Last updated",
    "Database",
    "Identifier / keyword",
    "Dateline",
];

pub fn is_marker(line: &str) -> bool {
    line.starts_with("ProQuest document ID") || line.starts_with("ProQuest document link")
}

fn field(line: &str) -> Option<(&str, &str)> {
    let (name, _) = line[..line.floor_char_boundary(30)].split_once(':')?;
    let value = &line[name.len() + 1..];
    Some((
        FIELDS.iter().find(|known| known.eq_ignore_ascii_case(name.trim()) && name.starts_with(char::is_uppercase))?,
        value.trim(),
    ))
}

/// The number in "Document 3 of 25".
fn number(line: &str) -> Option<usize> {
    let words: Vec<&str> = line.trim().strip_prefix("Document ")?.split(' ').take(4).collect();
    position(&words).map(|(number, _)| number)
}

pub fn read(lines: &[&str]) -> Option<Articles> {
    let is_rule = |line: &str| line.len() >= 40 && line.bytes().all(|b| b == b'_');
    let has = |lines: &[&str], names: &[&str]| {
        lines.iter().any(|line| field(line).is_some_and(|(name, _)| names.contains(&name)))
    };
    let is_export = has(lines, &["ProQuest document ID", "Publication info"])
        || (has(lines, &["Full text"]) && lines.iter().any(|line| is_rule(line) || number(line).is_some()));
    if !is_export {
        return None;
    }
    let is_article = |part: &[&str]| {
        has(part, &["Full text", "Publication info", "Publication title", "Abstract", "ProQuest document ID"])
    };
    let mut articles = Vec::new();
    for part in lines.chunk_by(|_, next| !is_rule(next) && number(next).is_none()) {
        let is_numbered = number(part[0]).is_some();
        let part = if is_numbered || is_rule(part[0]) { &part[1..] } else { part };
        if is_article(part) {
            // Where nothing parts the articles, the last field of one ends it.
            let pieces = part.chunk_by(|above, _| !above.starts_with("Database:"));
            articles.extend(pieces.filter(|piece| is_article(piece)).map(article));
        } else {
            let notice = Article { paragraphs: paragraphs(part), ..Article::default() };
            let is_cover = notice.paragraphs.first().is_none_or(|first| {
                !is_numbered
                    && (articles.is_empty()
                        || first.contains("Contact")
                        || first.contains("Bibliography")
                        || first.contains("copyright"))
            });
            articles.extend((!is_cover).then_some(notice));
        }
    }
    let numbers: Vec<usize> = lines.iter().filter_map(|line| number(line)).collect();
    Some(Articles { articles, shortfall: gap_in(&numbers) })
}

fn article(lines: &[&str]) -> Article {
    let mut article = Article::default();
    let report = &mut article.report;
    let mut summary = Vec::new();
    // A field opens only after a blank line, as a line of the text may start with "Location:" too.
    let opens = |above: &str, line: &str| {
        field(line).is_some() && (above.is_empty() || field(above).is_some_and(|(name, _)| name != "Full text"))
    };
    for part in lines.chunk_by(|above, line| !opens(above, line) && line.trim() != "FULL TEXT") {
        let Some((name, first)) = field(part[0]).or((part[0].trim() == "FULL TEXT").then_some(("Full text", "")))
        else {
            report.title = part.iter().find_map(|line| tidy::field(line));
            continue;
        };
        let text = || {
            let lines: Vec<&str> = [first].into_iter().chain(part[1..].iter().copied()).collect();
            let mut found = paragraphs(&lines);
            let is_credit = |paragraph: &String| {
                ["CAPTION:", "Caption:", "CREDIT:", "Credit:", "DETAILS", "Word count:"]
                    .iter()
                    .any(|label| paragraph.starts_with(label))
            };
            found.retain(|paragraph| {
                !is_credit(paragraph) && !matches!(paragraph.as_str(), "None available." | "Not available.")
            });
            found
        };
        match name {
            "Full text" => article.paragraphs = text(),
            "Abstract" | "Abstract (summary)" => summary = text(),
            "Title" => report.title = report.title.take().or_else(|| tidy::field(first)),
            "Author" => report.author = author(first),
            "Publication title" => report.outlet = first.split(';').next().and_then(tidy::field),
            "Publication date" => report.published = dates::iso(first).or(report.published.take()),
            "Publication info" => {
                report.published = dates::iso(first);
                report.outlet = first.split_once(';').and_then(|(outlet, _)| tidy::field(outlet));
            }
            "Document URL" => report.url = tidy::field(first),
            _ => {}
        }
    }
    if article.paragraphs.is_empty() {
        (article.abridged, article.paragraphs) = (!summary.is_empty(), summary);
    }
    article
}
