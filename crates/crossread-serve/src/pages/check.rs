//! Checks a pasted draft against one event's reports. The draft is not kept.

use askama::Template;
use axum::extract::{Multipart, Path};
use axum::response::{Html, Response};
use crossread::Report;
use crossread_casebook::{Casebook, EventId};
use crossread_output::{html::check_fragment, safe};

use super::form::Form;
use crate::app::{Frame, Visit, html};
use crate::failure::Failure;

#[derive(Template)]
#[template(path = "check.html")]
struct CheckPage<'a> {
    frame: &'a Frame,
    event: EventId,
    title: String,
    reports: usize,
    draft: &'a str,
    /// The checked draft, as HTML.
    result: Option<String>,
}

pub async fn show(visit: Visit, Path(event): Path<EventId>) -> Response {
    visit.page(move |book, frame| page(book, frame, event, "")).await
}

pub async fn submit(visit: Visit, Path(event): Path<EventId>, parts: Multipart) -> Response {
    match Form::receive(parts).await {
        Ok(form) => visit.page(move |book, frame| page(book, frame, event, form.text("draft"))).await,
        Err(failure) => visit.failure_page(failure),
    }
}

fn page(book: &Casebook, frame: &Frame, event: EventId, draft: &str) -> Result<Html<String>, Failure> {
    let case = book.case(event)?;
    let (summary, comparison) = (case.summary(), case.with_review());
    let result = (!draft.is_empty()).then(|| {
        let check = crossread_casebook::check(book.reader().read(Report::new("draft", draft)), &comparison);
        check_fragment(&check, "Your draft", "")
    });
    html(&CheckPage {
        frame,
        event: summary.event,
        title: safe::line(&summary.title),
        reports: summary.reports,
        draft,
        result,
    })
}
