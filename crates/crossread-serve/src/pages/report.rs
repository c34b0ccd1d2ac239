//! One report: every version of it, where each came from, and the way to remove it.

use askama::Template;
use axum::extract::Path;
use axum::response::Response;
use crossread_casebook::{Error, EventId, ReportKey, Version};
use crossread_output::{phrasing, safe};

use super::log::Entry;
use crate::app::{Frame, Visit, html};

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    frame: &'a Frame,
    key: ReportKey,
    event: EventId,
    name: String,
    /// The notes and reasons that a removal would leave.
    notes: Vec<Entry>,
    /// The current version, and then the earlier ones, newest first.
    versions: Vec<VersionView>,
}

struct VersionView {
    facts: Vec<(&'static str, String)>,
    title: Option<String>,
    text: String,
}

impl From<&Version> for VersionView {
    fn from(Version { report, sha256, origin, retrieved, .. }: &Version) -> Self {
        let facts = [
            ("Author", report.author.clone()),
            ("Published", report.published.as_deref().map(phrasing::moment)),
            ("Changed", report.modified.as_deref().map(phrasing::moment)),
            ("Address", report.url.clone()),
            ("Added from", Some(origin.clone())),
            ("Retrieved", Some(phrasing::moment(retrieved))),
            ("SHA-256", Some(sha256.clone())),
        ];
        Self {
            facts: facts.into_iter().filter_map(|(label, fact)| Some((label, safe::line(&fact?)))).collect(),
            title: report.title.as_deref().map(safe::line),
            text: safe::text(&report.text).into_owned(),
        }
    }
}

pub async fn show(visit: Visit, Path(key): Path<ReportKey>) -> Response {
    visit
        .page(move |book, frame| {
            let history = book.history(key)?;
            let versions = history.versions().rev().map(VersionView::from).collect();
            let case = book.case(history.event)?;
            let at = case.reports.iter().position(|report| report.key == key).ok_or(Error::NoReport)?;
            let (name, notes) = (safe::line(case.comparison.reports[at].name()), book.notes_beside(key)?);
            html(&ReportPage {
                frame,
                key,
                event: history.event,
                name,
                notes: notes.iter().map(Entry::from).collect(),
                versions,
            })
        })
        .await
}
