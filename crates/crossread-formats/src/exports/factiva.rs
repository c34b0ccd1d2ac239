//! Factiva: each article ends with "Document" and its accession number, and its fields may carry codes (HD, PD).

use rustc_hash::FxHashSet;

use super::{Article, Articles, author, paragraphs};
use crate::markup::Node;
use crate::text::{byline, is_capitalised};
use crate::tidy;
use crate::{dates, text};

const CODES: [&str; 30] = [
    "SE", "HD", "BY", "CR", "WC", "PD", "ET", "SN", "SC", "ED", "PG", "VOL", "NGC", "GC", "LA", "CY", "LP", "TD", "CX",
    "CT", "RF", "ART", "CO", "IN", "NS", "RE", "IPC", "IPD", "PUB", "AN",
];

/// Whether a line is "Document LBA0000020210304eh3400q06", with or without its code.
pub fn is_marker(line: &str) -> bool {
    let line = coded(line).map_or(line, |(_, value)| value).trim();
    if filed_on(line).is_some() {
        return true;
    }
    let Some((word, number)) = line.split_once([' ', '\u{A0}']).filter(|_| line.len() < 45) else { return false };
    matches!(word, "Document" | "Dokument" | "Documento")
        && (16..=30).contains(&number.len())
        && number.bytes().all(|b| b.is_ascii_alphanumeric())
        && number.bytes().filter(u8::is_ascii_digit).count() >= 6
}

/// The day in an accession number of the usual shape, after the word for "document" in any language.
fn filed_on(line: &str) -> Option<String> {
    let (word, number) = line.trim().split_at_checked(line.trim().len().checked_sub(25)?)?;
    let is_word = (1..=12).contains(&word.trim().chars().count()) && word.trim().chars().all(char::is_alphabetic);
    let is_apart = !word.ends_with(|c: char| c.is_ascii_alphanumeric());
    (is_word && is_apart && number.bytes().all(|byte| byte.is_ascii_alphanumeric())).then_some(())?;
    Some(&number[8..16]).filter(|day| day.bytes().all(|byte| byte.is_ascii_digit())).and_then(dates::iso)
}

/// The code that a line starts with, and the rest of the line.
fn coded(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let (code, value) = line.split_at(line.find(|c: char| !c.is_ascii_uppercase()).unwrap_or(line.len()));
    // One space is not enough: a paragraph may well start with "IN" or "AN".
    let is_set_off = value.is_empty()
        || value.trim_start_matches([' ', '\u{A0}']).starts_with('\t')
        || value.starts_with("  ")
        || (code == "AN" && (value.starts_with(" Do") || filed_on(value).is_some()));
    (is_set_off && CODES.contains(&code)).then(|| (code, value.trim()))
}

pub fn read(lines: &[&str], headlines: &[String]) -> Option<Articles> {
    let headlines: FxHashSet<&String> = headlines.iter().collect();
    let has_code =
        |lines: &[&str], wanted: &str| lines.iter().any(|line| coded(line).is_some_and(|(code, _)| code == wanted));
    if !lines.iter().any(|line| is_marker(line)) && !["HD", "PD", "LP"].iter().all(|code| has_code(lines, code)) {
        return None;
    }
    let respaced = (!has_code(lines, "PD")).then(|| with_tabs(lines)).flatten();
    let respaced: Option<Vec<&str>> = respaced.as_ref().map(|lines| lines.iter().map(String::as_str).collect());
    let lines = respaced.as_deref().unwrap_or(lines);
    let mut parts: Vec<&[&str]> = lines.split(|line| is_marker(line)).collect();
    let unclosed =
        parts.pop().filter(|part| has_code(part, "HD") || (1..part.len()).any(|at| masthead(part, at, None).is_some()));
    let mut articles = Vec::new();
    let mut days =
        lines.iter().filter(|line| is_marker(line)).map(|line| filed_on(coded(line).map_or(line, |it| it.1)));
    for part in parts.into_iter().chain(unclosed) {
        let day = days.next().flatten();
        if has_code(part, "HD") || has_code(part, "LP") {
            articles.extend(with_codes(part));
        } else {
            articles.push(without_codes(part, &headlines, day.as_deref()));
        }
        if let Some(Article { report, .. }) = articles.last_mut() {
            report.published = report.published.take().or(day);
        }
    }
    let is_cut = unclosed.is_some() && lines.iter().any(|line| is_marker(line));
    articles.last_mut().into_iter().for_each(|last| last.is_cut = is_cut);
    let shortfall = is_cut.then(|| "its last document has no accession number, so the file may be cut short".into());
    Some(Articles { articles, shortfall })
}

/// The lines with a tab after each code, if pasting has left a single space there.
fn with_tabs(lines: &[&str]) -> Option<Vec<String>> {
    lines.iter().any(|line| line.trim().strip_prefix("PD ").is_some_and(dates::is_date_line)).then_some(())?;
    let mut in_body = false;
    let respace = |line: &&str| {
        let Some((code, value)) = line.trim().split_once(' ').filter(|(code, _)| CODES.contains(code)) else {
            return line.to_string();
        };
        // Within a body, the codes that are also words count only before their "code : name" pairs.
        let is_word = matches!(code, "IN" | "BY" | "LA" | "CO" | "RE" | "ED" | "SC" | "ART" | "PUB") && in_body;
        if (is_word && !value.contains(" : ")) || (code == "AN" && !is_marker(value)) {
            return line.to_string();
        }
        in_body = matches!(code, "LP" | "TD");
        format!("{code}\t{value}")
    };
    Some(lines.iter().map(respace).collect())
}

/// Reads coded fields. Where accession numbers were left out, a second headline starts the next article.
fn with_codes(lines: &[&str]) -> Vec<Article> {
    let mut articles = vec![Article::default()];
    for field in lines.chunk_by(|_, next| coded(next).is_none()) {
        let Some((code, first)) = coded(field[0]) else { continue };
        let lines: Vec<&str> = [first].into_iter().chain(field[1..].iter().copied()).collect();
        let value = tidy::field(&lines.join(" "));
        if code == "HD" && articles.last().is_some_and(|article| article.report.title.is_some()) {
            articles.push(Article::default());
        }
        let Some(Article { report, paragraphs: body, .. }) = articles.last_mut() else { continue };
        match code {
            "HD" => report.title = value,
            "BY" => report.author = value.as_deref().and_then(author),
            "SN" => report.outlet = value,
            "PD" => report.published = value.as_deref().and_then(dates::iso),
            "ET" => report.published = report.published.take().map(|day| at_time(day, value.as_deref())),
            "LP" | "TD" => body.extend(paragraphs(&lines)),
            "CX" => body.extend(value.map(|correction| format!("Correction: {correction}"))),
            _ => {}
        }
    }
    articles
}

fn at_time(day: String, time: Option<&str>) -> String {
    time.and_then(|time| dates::iso(&format!("{day} {time}"))).unwrap_or(day)
}

/// The date, if the line at an index is "664 words" and the next one a date, or has the year of the accession number.
fn masthead(lines: &[&str], at: usize, filed: Option<&str>) -> Option<String> {
    let line = Some(lines[at].trim()).filter(|line| line.len() < 30)?;
    let (count, unit) = line.split_at(line.find(char::is_alphabetic)?);
    let is_count =
        count.replace([',', '.', ' ', '\u{A0}'], "").parse::<u32>().is_ok() && unit.chars().all(char::is_alphabetic);
    let next = lines[at + 1..].iter().take(4).find(|line| !line.trim().is_empty()).filter(|_| is_count)?;
    dates::iso(next).or_else(|| filed.filter(|day| next.len() < 50 && next.contains(&day[..4])).map(String::from))
}

/// Reads the plain layout: section, headline, byline, word count, date, time, source, code, language, copyright, body.
fn without_codes(lines: &[&str], headlines: &FxHashSet<&String>, filed: Option<&str>) -> Article {
    let mut article = Article::default();
    let Some((count, day)) = (0..lines.len()).find_map(|at| Some((at, masthead(lines, at, filed)?))) else {
        article.paragraphs = paragraphs(lines);
        return article;
    };
    let mut above: Vec<String> = lines[..count].iter().rev().filter_map(|line| tidy::field(line)).take(3).collect();
    let marked = above.iter().position(|line| headlines.contains(line));
    // A byline may lack its "By". A section above a headline is shorter than it, and a headline above a byline is not.
    let is_name = |line: &str, above: &str| {
        let most_words = if is_capitalised(above) { 4 } else { 12 };
        let is_credit = line.split(' ').count() <= most_words && is_capitalised(line);
        (is_credit || line.contains('@') || text::ends_with_a_post(line)) && above.split(' ').count() > 3
    };
    let has_byline = match (marked, above.as_slice()) {
        (Some(at), _) => at > 0,
        (None, [last, before, ..]) => byline(last).is_some() || is_name(last, before),
        _ => false,
    };
    article.report.title =
        marked.or(Some(usize::from(has_byline))).and_then(|at| above.get_mut(at)).map(std::mem::take);
    article.report.author = above.first().filter(|_| has_byline).and_then(|line| author(line));
    let below: Vec<usize> =
        (count + 1..lines.len()).filter(|&at| !lines[at].trim().is_empty()).skip(1).take(12).collect();
    let line = |at: &usize| lines[*at].trim();
    let time =
        below.first().map(line).filter(|line| line.starts_with(|c: char| c.is_ascii_digit()) && line.contains(':'));
    article.report.outlet = below.get(usize::from(time.is_some())).map(line).and_then(tidy::field);
    article.report.published = Some(at_time(day, time));
    let is_notice =
        |line: &str| ["copyright", "(c)", "©", "rights reserved"].iter().any(|mark| line.to_lowercase().contains(mark));
    let end = below.iter().find(|at| is_notice(line(at))).or_else(|| below.iter().find(|at| line(at) == "English"));
    let start = end
        .map(|at| at + 1)
        .or_else(|| below.iter().copied().find(|at| line(at).len() > 60 || line(at).ends_with('.')));
    article.paragraphs = paragraphs(&lines[start.unwrap_or(lines.len())..]);
    article
}

/// Reads Factiva's XML, or returns `None` if the root is not that.
pub fn xml(root: Node<'_>) -> Option<Articles> {
    let is = |node: Node<'_>, name: &str| node.local_name().eq_ignore_ascii_case(name);
    let has_number = |node: Node<'_>| node.children().any(|child| is(child, "accessionNo"));
    let read = |node: Node<'_>| {
        let part = |name: &str| node.children().find(|&child| is(child, name));
        let mut article = Article { is_cut: node.is_cut(), ..Article::default() };
        article.report.title = part("headline").and_then(|headline| tidy::field(&texts(headline).join(" ")));
        article.report.outlet = part("sourceName").and_then(Node::field);
        article.report.author = part("byline").and_then(|byline| author(&byline.text()));
        article.report.published = part("publicationDate").and_then(|date| dates::iso(&date.field()?));
        article.paragraphs = ["leadParagraph", "tailParagraphs"].into_iter().filter_map(part).flat_map(texts).collect();
        article
            .paragraphs
            .extend(part("corrections").and_then(Node::field).map(|correction| format!("Correction: {correction}")));
        article
    };
    let articles: Vec<Article> = root.outermost(has_number).map(read).collect();
    // The result set's `count` is of the search's hits, not of this file's articles, so it proves nothing.
    (!articles.is_empty()).then_some(Articles { articles, shortfall: None })
}

fn texts(node: Node<'_>) -> Vec<String> {
    let marked: Vec<String> =
        node.outermost(|inner| inner.name().ends_with("aragraph")).filter_map(Node::field).collect();
    if marked.is_empty() { paragraphs(&node.text().lines().collect::<Vec<_>>()) } else { marked }
}
