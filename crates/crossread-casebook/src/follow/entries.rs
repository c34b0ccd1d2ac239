//! A feed's entries, and the reports of the pages behind them.

use crossread::Report;
use crossread_formats::{Download, Entries, Item, Severity};

use crate::fold;
use crate::follow::address::Site;

/// A feed that lists more than these has the rest left out.
const MOST_ENTRIES: usize = 1000;
/// A page with less text than this may be a notice in place of the article.
const NOTICE_BYTES: usize = 400;

/// What a feed lists.
pub struct Listed {
    /// Those that have one of the keywords.
    pub entries: Vec<Report>,
    pub problems: Vec<String>,
    pub is_cut: bool,
}

pub fn of_feed(page: &Download, keywords: &[String]) -> Option<Listed> {
    let Entries { items, is_cut } = page.entries()?;
    let (mut entries, mut problems) = sorted(items);
    entries.retain(|entry| is_wanted(entry, keywords));
    if entries.len() > MOST_ENTRIES {
        entries.truncate(MOST_ENTRIES);
        problems.push(format!("only its first {MOST_ENTRIES} entries are followed"));
    }
    entries.iter_mut().for_each(|entry| drop(entry.url.take_if(|link| link.trim().is_empty())));
    Some(Listed { entries, problems, is_cut })
}

/// The reports of an article's page, or why there are none. The entry says what the page does not.
pub fn of_article(page: &Download, entry: &Report, is_new: bool) -> Result<Vec<Report>, String> {
    let link = entry.url.as_deref().unwrap_or("");
    if crossread_formats::is_front_page_of(&page.url, link) {
        return Err(crossread_formats::FRONT_PAGE.into());
    }
    let (mut reports, problems) = sorted(page.read());
    let is_elsewhere =
        crossread::page_address(&page.url) != crossread::page_address(link.split('#').next().unwrap_or(""));
    let is_notice = is_new && matches!(&reports[..], [only] if only.text.len() < NOTICE_BYTES);
    if (is_elsewhere || is_notice) && !reports.is_empty() && !reports.iter().any(|it| may_be_article_of(it, entry)) {
        return Err("it leads to a page that does not tell what its entry does".into());
    }
    let (site, is_single) = (Site::of(&page.url), reports.len() == 1);
    for report in &mut reports {
        // A page that claimed another site's address could pass for a new version of that site's report.
        let claimed = report.url.as_deref().and_then(Site::of);
        if !claimed.zip(site.as_ref()).is_some_and(|(claimed, site)| claimed.has_host_of(site)) {
            report.url = Some(page.url.clone());
        }
        // A page that names no outlet goes by its host, which says less than the feed does.
        let is_host =
            |outlet: &String| report.url.iter().chain([&page.url]).any(|url| url.contains(&format!("{outlet}/")));
        let named = report.outlet.clone().filter(|outlet| !is_host(outlet));
        report.outlet = named.or_else(|| entry.outlet.clone()).or(report.outlet.take());
        report.published = report.published.take().or_else(|| entry.published.clone());
        report.title = report.title.take().or_else(|| entry.title.clone().filter(|_| is_single));
        report.guid = entry.guid.clone().filter(|_| is_single);
    }
    if reports.is_empty() { Err(problems.join("; ")) } else { Ok(reports) }
}

/// Whether a page has a third of the longer words of an entry's headline. A few words tell nothing.
fn may_be_article_of(report: &Report, entry: &Report) -> bool {
    let text = spaced(report.title.as_deref().unwrap_or("")) + &spaced(&report.text);
    let headline = spaced(entry.title.as_deref().unwrap_or(&entry.text));
    let words: Vec<_> = headline.split(' ').filter(|word| word.chars().count() > 3).take(30).collect();
    let is_there = |word: &&&str| text.contains(&format!(" {}", word.chars().take(4).collect::<String>()));
    words.len() < 3 || 3 * words.iter().filter(is_there).count() >= words.len()
}

/// The words in lower case, each after a space.
fn spaced(text: &str) -> String {
    fold::words(text).map(|word| format!(" {word}")).collect()
}

fn sorted(items: Vec<Item>) -> (Vec<Report>, Vec<String>) {
    let (mut reports, mut problems) = (Vec::new(), Vec::new());
    for item in items {
        match item {
            Item::Report(report) => reports.push(report),
            Item::Problem(problem) if problem.severity == Severity::Skipped => {
                problems.push(problem.place.into_iter().chain([problem.cause]).collect::<Vec<_>>().join(": "));
            }
            _ => {}
        }
    }
    (reports, problems)
}

/// A keyword must begin a word of the headline or the summary: "kill" finds "killed", and not "skill".
fn is_wanted(entry: &Report, keywords: &[String]) -> bool {
    let text = spaced(entry.title.as_deref().unwrap_or("")) + &spaced(&entry.text);
    keywords.is_empty() || keywords.iter().any(|keyword| text.contains(&spaced(keyword)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_keyword_begins_a_word_and_may_be_a_phrase() {
        let entry = Report::new("", "Skilled crews of the Coast  Guard reach ÉVORA.");
        let wanted = |keyword: &str| is_wanted(&entry, &["flood".into(), keyword.into()]);
        assert_eq!(
            ["crew", "coast guard", "évora", "kill", "guard coast"].map(wanted),
            [true, true, true, false, false]
        );
    }
}
