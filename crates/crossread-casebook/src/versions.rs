//! Whether a text at a known URL is a new version of the report there, or another report.
//!
//! A shared URL proves little: sites give their front page as every article's canonical link, and a reprint
//! gives its original's. A false version hides a report, so in doubt both are kept.

use std::collections::HashSet;

use crossread::Report;

/// "Example Wire" is also "Example Wire: World". An unknown outlet may be any.
pub(crate) fn is_same_outlet(a: &Report, b: &Report) -> bool {
    let letters = |report: &Report| -> String {
        report
            .outlet
            .iter()
            .flat_map(|name| name.chars())
            .filter(|c| c.is_alphanumeric())
            .collect::<String>()
            .to_lowercase()
    };
    let (a, b) = (letters(a), letters(b));
    a.starts_with(&b) || b.starts_with(&a)
}

/// For the only report of its outlet at the URL.
pub(crate) fn is_same_page(old: &Report, new: &Report, is_same_event: impl Fn() -> bool) -> bool {
    let same_time = old.published.is_some() && old.published == new.published;
    let same_minute = same_time && new.published.as_ref().is_some_and(|time| time.contains('T'));
    let same_headline = old.title.is_some() && old.title == new.title;
    match new.url.as_deref().is_some_and(is_front_page) {
        true => is_same_entry(old, new),
        false => same_minute || (same_time && same_headline) || mostly_same_words(old, new) || is_same_event(),
    }
}

/// Where many reports have one URL, as in a live blog, only the time and the words can tell.
pub(crate) fn is_same_entry(old: &Report, new: &Report) -> bool {
    old.published == new.published && mostly_same_words(old, new)
}

fn is_front_page(url: &str) -> bool {
    url.splitn(4, '/').nth(3).is_none_or(str::is_empty)
}

fn mostly_same_words(a: &Report, b: &Report) -> bool {
    fn pairs(text: &str) -> HashSet<(&str, &str)> {
        text.split_whitespace().zip(text.split_whitespace().skip(1)).collect()
    }
    let (a, b) = (pairs(&a.text), pairs(&b.text));
    2 * a.intersection(&b).count() > a.len().min(b.len())
}
