//! Adds dropped files or pasted text, and shows what that changed.

use askama::Template;
use axum::extract::Multipart;
use axum::http::StatusCode;
use axum::response::{Html, Response};
use crossread_casebook::{Added, Incoming};
use crossread_formats::{Item, Options, Severity};
use crossread_output::{phrasing, safe};

use super::brief::Brief;
use super::form::Form;
use crate::app::{Frame, Visit, html};
use crate::failure::Failure;

/// Events and problems beyond these are only counted.
const MOST_LISTED: usize = 50;

#[derive(Template)]
#[template(path = "add.html")]
struct AddPage<'a> {
    frame: &'a Frame,
    /// Whether it stands in for the list of an empty casebook.
    first: bool,
    /// What was typed, where it was not saved.
    form: &'a Form,
    outcome: Option<Outcome>,
}

#[derive(Default)]
struct Outcome {
    headline: String,
    /// Whether pasted text was saved, so that the browser need not keep it.
    saved_paste: bool,
    failure: Option<String>,
    problems: Vec<(&'static str, String)>,
    /// Each event, whether it is new, and what changed.
    events: Vec<(Brief, bool, String)>,
    unlisted_events: usize,
}

pub fn first_page(frame: &Frame) -> Result<Html<String>, Failure> {
    html(&AddPage { frame, first: true, form: &Form::default(), outcome: None })
}

pub async fn show(visit: Visit) -> Response {
    visit.page(|_, frame| html(&AddPage { frame, first: false, form: &Form::default(), outcome: None })).await
}

pub async fn submit(visit: Visit, parts: Multipart) -> Response {
    let form = match Form::receive(parts).await {
        Ok(form) => form,
        Err(failure) => return visit.failure_page(failure),
    };
    visit
        .page(move |book, frame| {
            let mut outcome = Outcome::default();
            let incoming = reports(&form, &mut outcome.problems);
            let mut saved = Added::default();
            let result = match incoming.is_empty() {
                true => Err(Failure::refused("no report could be read")),
                false => book.add(incoming, &mut saved).map_err(Failure::from),
            };
            outcome.headline = phrasing::capitalised(&saved.headline());
            outcome.unlisted_events = saved.events.len().saturating_sub(MOST_LISTED);
            for change in saved.most_notable_first().into_iter().take(MOST_LISTED) {
                let mut phrases = change.phrases();
                let twin = change.before.is_none().then(|| book.twin(change.after.event).ok().flatten()).flatten();
                phrases.extend(twin.map(|twin| format!("may be the same as event {}", twin.event)));
                let phrases = safe::line(&phrases.join("; "));
                outcome.events.push((Brief::from(&change.after), change.before.is_none(), phrases));
            }
            outcome.saved_paste = result.is_ok() && form.given("text").is_some();
            let (status, form) = match result {
                Ok(()) => (StatusCode::OK, Form::default()),
                Err(failure) => {
                    outcome.failure = Some(failure.message);
                    (failure.status, form)
                }
            };
            Ok((status, html(&AddPage { frame, first: false, form: &form, outcome: Some(outcome) })?))
        })
        .await
}

fn reports(form: &Form, problems: &mut Vec<(&'static str, String)>) -> Vec<Incoming> {
    let mut options = Options::default();
    options.text_column = form.given("text_column");
    options.date_order = form.text("date_order").parse().ok();
    let mut incoming = Vec::new();
    let mut take = |name: &str, bytes: &[u8], pasted: bool| {
        for item in crossread_formats::read_bytes(name, bytes, &options) {
            match item {
                Item::Report(mut report) => {
                    if pasted {
                        report.title = form.given("title").or(report.title);
                        report.outlet = form.given("outlet").or(report.outlet);
                        report.url = form.given("url").or(report.url);
                        report.published = form.given("published").or(report.published);
                    }
                    incoming.push(Incoming { report, origin: name.into() });
                }
                Item::Problem(problem) => {
                    let label = if problem.severity == Severity::Skipped { "Skipped" } else { "Warning" };
                    problems.push((label, safe::line(&problem.to_string())));
                }
                Item::Casebook(_) => {}
            }
        }
    };
    for (name, bytes) in &form.files {
        take(name, bytes, false);
    }
    if let Some(text) = form.given("text") {
        take("pasted", text.as_bytes(), true);
    }
    incoming
}
