//! What the entries of every kind of feed have in common.

use crossread::Report;

use crate::provenance::{Provenance, without_outlet};
use crate::{Item, Options, Severity, dates, page, tallies};

/// One entry, with its dates still as they are written.
pub struct Entry {
    pub report: Report,
    /// What stands above a full text.
    pub summary: String,
}

/// The reports of a feed's entries. One's 27/02/2024 settles another's 06/03/2024.
pub fn reports(entries: Vec<Result<Entry, &str>>, source: &Provenance, options: &Options) -> Vec<Item> {
    let written = || entries.iter().flatten().flat_map(|it| [&it.report.published, &it.report.modified]).flatten();
    let order = options.date_order.or_else(|| dates::shown_order(written().map(String::as_str)));
    let mut items = Vec::from_iter(written().find_map(|date| dates::doubtful_zone(date)).map(|it| source.warning(it)));
    let mut is_undated = false;
    for (entry, number) in entries.into_iter().zip(1..) {
        let place = Some(format!("entry {number}"));
        let mut report = match entry {
            Ok(entry) => entry.into_report(),
            Err(cause) => {
                items.push(source.problem(Severity::Skipped, place, cause));
                continue;
            }
        };
        let [published, modified] =
            [&report.published, &report.modified].map(|date| date.as_deref().map(|it| dates::of_field(it, order)));
        report.modified = modified.and_then(Result::ok);
        report.published = published.clone().and_then(Result::ok).or_else(|| report.modified.clone());
        if let (Some(Err(cause)), None, false) = (published, &report.published, is_undated) {
            is_undated = true;
            items.push(source.problem(Severity::Warning, place.clone(), format!("left undated: {cause}")));
        }
        items.push(source.report(report, place));
    }
    items
}

impl Entry {
    fn into_report(self) -> Report {
        let Self { mut report, summary } = self;
        let headline = report.title.as_deref().map_or("", |title| without_outlet(title, report.outlet.as_deref()));
        // An aggregator's text is the headline again, and then the outlet.
        let is_headline = |text: &str| {
            let rest = text.strip_prefix(headline).map(|rest| rest.trim_start_matches([' ', '\n', '\u{A0}', '-', '|']));
            rest.is_some_and(|rest| Some(rest) == report.outlet.as_deref())
        };
        if report.text.is_empty() || (!headline.is_empty() && is_headline(&report.text)) {
            report.text = headline.into();
        } else if page::is_standfirst(&summary, &report.text) && tallies::names_harm(&summary) {
            report.text = format!("{summary}\n\n{}", report.text);
        }
        // Many sites number their entries from 1.
        let scope = report.site().or(report.outlet.as_deref()).unwrap_or("").to_owned();
        report.guid = report.guid.take().map(|guid| format!("{scope} {guid}"));
        report
    }
}
