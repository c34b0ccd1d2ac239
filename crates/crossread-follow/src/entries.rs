//! A feed's entries, and the reports of the pages behind them.

use crossread::Report;
use crossread_formats::{Item, Severity, without_password};

use crate::address::Site;
use crate::client::Page;

/// A feed that lists more than these has the rest left out.
const MOST_ENTRIES: usize = 1000;

/// The entries that have one of the keywords, each with a whole link, and what was wrong with the feed.
pub fn of_feed(page: &Page, keywords: &[String]) -> Option<(Vec<Report>, Vec<String>)> {
    let (mut entries, mut problems) =
        sorted(crossread_formats::read_feed(&page.url, page.content_type.as_deref(), &page.bytes)?);
    entries.retain(|entry| is_wanted(entry, keywords));
    if entries.len() > MOST_ENTRIES {
        entries.truncate(MOST_ENTRIES);
        problems.push(format!("only its first {MOST_ENTRIES} entries are followed"));
    }
    for entry in &mut entries {
        entry.url = entry.url.take().filter(|link| !link.trim().is_empty()).map(|link| {
            let whole = without_password(&crossread_http::resolved(&page.url, &link));
            whole.split('#').take(1).collect()
        });
    }
    Some((entries, problems))
}

/// The reports of an article's page, or why there are none. The entry says what the page does not.
pub fn of_article(page: &Page, entry: &Report) -> Result<Vec<Report>, String> {
    let items = crossread_formats::read_download(&page.url, page.content_type.as_deref(), &page.bytes);
    let (mut reports, problems) = sorted(items);
    let (site, is_single) = (Site::of(&page.url), reports.len() == 1);
    for report in &mut reports {
        // A page that claimed another site's address could pass for a new version of that site's report.
        let claimed = report.url.as_deref().and_then(Site::of);
        if !claimed.zip(site.as_ref()).is_some_and(|(claimed, site)| claimed.has_host_of(site)) {
            report.url = Some(page.url.clone());
        }
        report.outlet = report.outlet.take().or_else(|| entry.outlet.clone());
        report.published = report.published.take().or_else(|| entry.published.clone());
        report.title = report.title.take().or_else(|| entry.title.clone().filter(|_| is_single));
    }
    if reports.is_empty() { Err(problems.join("; ")) } else { Ok(reports) }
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
    let spaced = |text: &str| -> String {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.map(|word| format!(" {}", word.to_lowercase())).collect()
    };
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
