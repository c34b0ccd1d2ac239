//! Nexis: the classic layout, where "1 of 9 DOCUMENTS" opens each article, and the present one, where
//! "End of Document" closes it.

use super::{Article, Articles, author, gap_in, groups, paragraphs, position, short_of};
use crate::dates;
use crate::tidy;

/// The fields above a body.
const HEAD: &[&str] = &[
    "byline",
    "section",
    "length",
    "dateline",
    "highlight",
    "source",
    "series",
    "name",
    "edition",
    "autor",
    "rubrik",
    "länge",
    "rubrique",
    "longueur",
    "auteur",
    "encart",
    "origine-depeche",
    "lengte",
    "longitud",
    "sección",
];
/// The fields below a body.
const TAIL: &[&str] = &[
    "load-date",
    "language",
    "publication-type",
    "journal-code",
    "graphic",
    "subject",
    "url",
    "correction",
    "correction-date",
    "document-type",
    "type",
    "notes",
    "organization",
    "company",
    "person",
    "geographic",
    "industry",
    "country",
    "state",
    "city",
    "ticker",
    "acc-no",
    "distribution",
    "contact",
    "update",
    "sprache",
    "publikationstyp",
    "grafik",
    "langue",
    "date-chargement",
    "type-publication",
];

const CORRECTED: &str = "Correction Appended";

pub fn is_marker(line: &str) -> bool {
    number(line).is_some() || is_end(line) || line.ends_with(" DOCUMENTS")
}

pub fn read(lines: &[&str]) -> Option<Articles> {
    classic(lines).or_else(|| present(lines))
}

/// Whether a text is only the cover page, which comes as a file of its own where each article has one.
pub fn is_list(lines: &[&str]) -> bool {
    let opens = |start: &str| lines.iter().filter(|line| !line.is_empty()).take(10).any(|line| line.starts_with(start));
    opens("Job Number") && opens("Documents (") && !lines.iter().any(|line| is_end(line) || is_body(line))
}

/// The number in "3 of 25 DOCUMENTS" or "Dokument 3 von 25".
fn number(line: &str) -> Option<usize> {
    let line = line.trim().trim_start_matches("FOCUS - ");
    if line.len() > 50 || !line.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let is_noun = |word: &str| {
        word.get(..5).is_some_and(|stem| ["docum", "dokum"].iter().any(|noun| stem.eq_ignore_ascii_case(noun)))
    };
    let words: Vec<&str> = line.split_whitespace().collect();
    let counted = match words.as_slice() {
        [counted @ .., noun] if is_noun(noun) => counted,
        // In English, that order is ProQuest's.
        [noun, counted @ ..] if is_noun(noun) && !counted.contains(&"of") => counted,
        _ => return None,
    };
    position(counted).map(|(number, _)| number)
}

fn is_end(line: &str) -> bool {
    ["End of Document", "Ende des Dokuments", "Fin du document", "Einde van document", "Fin del documento"]
        .contains(&line.trim())
}

/// The name and the start of the value, if a line opens one of these fields.
fn field<'a>(line: &'a str, names: &[&'static str]) -> Option<(&'static str, &'a str)> {
    let (label, value) = line.trim().split_once(':').filter(|(label, _)| label.len() < 20)?;
    let label = label.trim_end().to_lowercase();
    Some((names.iter().find(|name| **name == label)?, value.trim()))
}

fn is_notice(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("Copyright ") || line.starts_with('©') || line.eq_ignore_ascii_case("All Rights Reserved")
}

/// The date of an issue: "March 4, 2021 Thursday 9:20 AM GMT, Late Edition".
fn issue_date(line: &str) -> Option<String> {
    // A date after these words is the correction's.
    let line = line.split(CORRECTED).next()?;
    let start = line.split_whitespace().take(5).collect::<Vec<_>>().join(" ");
    let first = start.split([' ', ',']).next()?;
    let opens_with_date = first.starts_with(|c: char| c.is_ascii_digit())
        || first.ends_with("day")
        || first.ends_with("tag")
        || dates::iso(&format!("{first} 1, 2000")).is_some();
    dates::iso(&start).and_then(|_| dates::iso(line)).filter(|_| opens_with_date || line.len() < 32)
}

fn classic(lines: &[&str]) -> Option<Articles> {
    let marks: Vec<(usize, usize)> =
        lines.iter().enumerate().filter_map(|(at, line)| Some((at, number(line)?))).collect();
    let cover = &lines[..marks.first()?.0];
    let ends = marks.iter().skip(1).map(|(at, _)| *at).chain([lines.len()]);
    let mut articles: Vec<Article> =
        marks.iter().zip(ends).map(|((start, _), end)| classic_article(&lines[start + 1..end])).collect();
    // Someone may have cut the cover page away, and the first marker with it.
    if cover.iter().any(|line| line.starts_with("LENGTH:") || line.starts_with("LOAD-DATE:")) {
        articles.insert(0, classic_article(cover));
    }
    // "Selected Items: 1-3,7" lists what was asked for; a hand-picked list may have gaps.
    let request = cover.iter().find_map(|line| line.trim().strip_prefix("Download Request:")?.rsplit(':').next());
    let size = |range: &str| match range.trim().split_once('-') {
        Some((first, last)) => last.parse::<usize>().ok()?.checked_sub(first.parse().ok()?)?.checked_add(1),
        None => range.trim().parse::<usize>().ok().map(|_| 1),
    };
    let stated = request.and_then(|list| list.split(',').try_fold(0usize, |sum, range| sum.checked_add(size(range)?)));
    let numbers: Vec<usize> = marks.iter().map(|(_, number)| *number).collect();
    let shortfall = if stated.is_some() { short_of(stated, articles.len()) } else { gap_in(&numbers) };
    // Every document ends with its fields and a notice, so if the first does, the last must.
    let is_closed =
        |lines: &[&str]| lines.iter().rev().find(|line| !line.is_empty()).is_some_and(|line| is_notice(line));
    let has_tail = |lines: &[&str]| lines.iter().any(|line| is_notice(line) || field(line, TAIL).is_some());
    let is_cut = match marks.as_slice() {
        [(first, _), (second, _), ..] if articles.last().is_some_and(|article| article.report.published.is_some()) => {
            is_closed(&lines[*first..*second]) && !has_tail(&lines[marks[marks.len() - 1].0..])
        }
        _ => false,
    };
    articles.last_mut().into_iter().for_each(|last| last.is_cut = is_cut);
    let shortfall =
        shortfall.or(is_cut.then(|| "its last document has no closing fields, so the file may be cut short".into()));
    Some(Articles { articles, shortfall })
}

fn classic_article(lines: &[&str]) -> Article {
    let mut article = Article::default();
    let groups: Vec<&[&str]> = groups(lines).collect();
    let capitals = |line, names| {
        field(line, names)
            .filter(|_| line.split(':').next().is_some_and(|label: &str| !label.contains(char::is_lowercase)))
    };
    let mut rest = groups.as_slice();
    let dated = groups.iter().take(4).enumerate().find_map(|(at, group)| {
        let (line, date) = group.iter().enumerate().take(4).find_map(|(line, text)| Some((line, issue_date(text)?)))?;
        Some((at, line, date))
    });
    let first_field = groups.iter().take(8).position(|group| capitals(group[0], HEAD).is_some());
    if let Some((at, line, date)) = dated {
        let mut above = groups[..at].iter().copied().flatten().chain(&groups[at][..line]);
        article.report.outlet = above.find(|line| !is_notice(line)).and_then(|line| tidy::field(line));
        article.report.published = Some(date);
        rest = &groups[at + 1..];
    } else if let Some(at @ 2..) = first_field {
        article.report.outlet = tidy::field(groups[0][0]);
        rest = &groups[at - 1..];
    }
    // The edition is centred under the date, and the headline is not.
    while rest.first().is_some_and(|group| group[0].starts_with("        ")) {
        rest = &rest[1..];
    }
    let before_fields = rest.iter().take(4).position(|group| capitals(group[0], HEAD).is_some());
    let headlines = before_fields.unwrap_or(usize::from(rest.len() > 1 && article.report.published.is_some()));
    if let Some(headline) = rest[..headlines].iter().find(|group| !group[0].trim().starts_with(CORRECTED)) {
        article.report.title = tidy::field(headline.join(" ").trim_start_matches("HEADLINE:"));
    }
    // The field that the lines belong to; the body has none.
    let mut open = None;
    let mut corrections = Vec::new();
    for group in &rest[headlines..] {
        let in_body = !article.paragraphs.is_empty();
        let opened = capitals(group[0], TAIL).or_else(|| capitals(group[0], HEAD).filter(|_| !in_body));
        let value = || tidy::one_line(group.join(" ").split_once(':').map_or("", |(_, value)| value));
        match opened.map(|(name, _)| name) {
            Some("byline" | "autor" | "auteur") => article.report.author = author(&value()),
            Some("url") => article.report.url = tidy::field(&value()),
            Some("correction-date") => article.report.modified = dates::iso(&value()),
            Some("correction") => corrections.push(value()),
            Some(_) => {}
            None if is_notice(group[0]) => open = in_body.then_some("copyright"),
            None if open == Some("correction") => corrections.extend(paragraphs(group)),
            None if open.is_some() || group[0].trim() == "BODY:" => {}
            None => article.paragraphs.extend(paragraphs(group.strip_prefix(&["BODY:"]).unwrap_or(group))),
        }
        open = opened.map(|(name, _)| name).filter(|_| in_body).or(open);
    }
    if groups.iter().take(6).copied().flatten().any(|line| line.contains(CORRECTED)) {
        date_by_loading(&mut article, lines);
    }
    append_correction(&mut article, &corrections);
    article
}

/// Dates an article whose own date has given way to "Correction Appended", unless it was loaded with its correction.
fn date_by_loading(article: &mut Article, lines: &[&str]) {
    if article.report.published.is_some() {
        return;
    }
    let loaded = lines.iter().find_map(|line| dates::iso(field(line, &["load-date"])?.1));
    let corrected = article.report.modified.as_ref();
    article.report.published = loaded.filter(|loaded| corrected.is_none_or(|corrected| loaded < corrected));
    article.doubt = Some(match article.report.published {
        Some(_) => "a correction's notice stands in place of its date, so it has its load date, which may be later",
        None => "left undated: a correction's notice stands in place of its date",
    });
}

/// Puts a correction below the body, labelled so that the reader can tell that its figures replace the others.
fn append_correction(article: &mut Article, parts: &[String]) {
    article.paragraphs.extend(tidy::field(&parts.join(" ")).map(|correction| format!("Correction: {correction}")));
}

fn is_body(line: &str) -> bool {
    ["Body", "Textkörper", "Texte", "Corps"].contains(&line.trim())
}

fn present(lines: &[&str]) -> Option<Articles> {
    let is_export = lines.iter().any(|line| is_end(line))
        && lines.iter().any(|line| is_body(line) || field(line, &["length", "load-date"]).is_some());
    if !is_export {
        return None;
    }
    let filled: Vec<&str> = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty()).collect();
    let stated =
        filled.iter().take(10).find_map(|line| line.strip_prefix("Documents (")?.strip_suffix(')')?.parse().ok());
    let mut parts: Vec<&[&str]> = lines.split(|line| is_end(line)).collect();
    let unclosed = parts.pop().filter(|part| part.iter().any(|line| is_body(line)));
    let mut articles: Vec<Article> =
        parts.into_iter().chain(unclosed).enumerate().map(|(at, part)| present_article(part, at == 0)).collect();
    articles.last_mut().into_iter().for_each(|last| last.is_cut = unclosed.is_some());
    let cut = unclosed.map(|_| "its last document has no \"End of Document\", so the file may be cut short".into());
    Some(Articles { shortfall: short_of(stated, articles.len()).or(cut), articles })
}

fn present_article(lines: &[&str], is_first: bool) -> Article {
    let mut article = Article::default();
    let body = lines.iter().position(|line| is_body(line));
    let after_fields = || lines.iter().rposition(|line| field(line, &["length", "byline"]).is_some());
    let (head, rest) = lines.split_at(body.or_else(after_fields).map_or(0, |at| at + 1));
    let is_corrected = head.iter().any(|line| line.contains(CORRECTED));
    let is_kept = |line: &&str| !line.is_empty() && !line.starts_with(CORRECTED);
    let head: Vec<&str> = head.iter().map(|line| line.trim()).filter(is_kept).collect();
    // The first article may stand under a cover page, which has dates and titles of its own.
    let has_cover = is_first
        && head.iter().any(|line| {
            line.starts_with("Job Number") || line.starts_with("Client/Matter") || line.starts_with("Documents (")
        });
    let fields = head.iter().position(|line| field(line, HEAD).is_some() || is_notice(line)).unwrap_or(head.len());
    let dated = (1..fields).rev().find_map(|at| Some((at, issue_date(head[at])?)));
    let masthead = dated.as_ref().map_or(fields.min(2), |(at, _)| *at);
    if let [titles @ .., outlet] = &head[..masthead] {
        let titles = if has_cover { &titles[titles.len().saturating_sub(1)..] } else { titles };
        article.report.title = tidy::field(&titles.join(" ")).filter(|title| title != "No Headline In Original");
        article.report.outlet = tidy::field(outlet);
    }
    article.report.published = dated.map(|(_, date)| date);
    article.report.author = head.iter().find_map(|line| author(field(line, &["byline", "autor", "auteur"])?.1));
    let is_heading = |line: &str| {
        ["Graphic", "Classification", "Notes", "Correction", "Grafik", "Klassifizierung"].contains(&line.trim())
    };
    let is_tail = |line: &str| {
        is_heading(line) || field(line, &["load-date", "correction-date", "correction", "publication-type"]).is_some()
    };
    let (body, tail) = rest.split_at(rest.iter().position(|line| is_tail(line)).unwrap_or(rest.len()));
    article.paragraphs = paragraphs(body);
    let mut corrections = Vec::new();
    let mut in_correction = false;
    for line in tail {
        match field(line, TAIL) {
            Some(("correction-date", date)) => article.report.modified = dates::iso(date),
            Some((name, value)) => {
                in_correction = name == "correction";
                corrections.extend(in_correction.then(|| value.to_string()));
            }
            None if is_heading(line) => in_correction = line.trim() == "Correction",
            None => corrections.extend(in_correction.then(|| line.to_string())),
        }
    }
    if is_corrected {
        date_by_loading(&mut article, tail);
    }
    append_correction(&mut article, &corrections);
    article
}
