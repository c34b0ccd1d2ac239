//! The requests that the page's script makes. Each answers once its write is on the disk.

use axum::Json;
use axum::extract::{Path, Query, State};
use crossread_casebook::{Action, DecisionId, EventId, ReportKey, wording};
use crossread_render::{safe, words};
use serde::{Deserialize, Serialize};

use crate::app::Shared;
use crate::failure::Failure;
use crate::pages::list::ListQuery;

#[derive(Deserialize)]
pub struct Proposal {
    revision: i64,
    action: Action,
    #[serde(default)]
    why: String,
}

#[derive(Serialize)]
pub struct Receipt {
    decision: DecisionId,
    /// What was done, as a sentence.
    said: String,
    /// After a decision that finishes with the event, the next one in the queue.
    next: Option<EventId>,
}

pub async fn decide(
    State(app): Shared,
    Path(event): Path<EventId>,
    Query(queue): Query<ListQuery>,
    Json(Proposal { revision, action, why }): Json<Proposal>,
) -> Result<Json<Receipt>, Failure> {
    app.work(move |book, frame| {
        let outcome = match action {
            Action::Review { .. } => Some("reviewed"),
            Action::SignOff { .. } => Some("signed off"),
            Action::SendBack => Some("sent back"),
            Action::Dismiss => Some("dismissed"),
            _ => None,
        };
        // Asked first, since the decision moves the event from its place in the queue.
        let next = outcome.map_or(Ok(None), |_| book.next(&queue.filter(), event))?;
        let decision = book.decide(event, revision, action, &frame.sign(why))?;
        let said = outcome.map_or_else(|| wording::action(&decision.action), |it| format!("event {event} is {it}"));
        Ok(Json(Receipt { decision: decision.id, said: format!("{}.", words::capitalised(&said)), next }))
    })
    .await
}

/// Takes each event's number with its revision.
pub async fn accept_sure(State(app): Shared, Json(events): Json<Vec<(EventId, i64)>>) -> Result<Json<String>, Failure> {
    app.work(move |book, frame| {
        book.accept_sure(&events, &frame.sign("Accepted with others, since every entry was sure.".into()))?;
        Ok(Json(format!("{} marked as reviewed.", words::counted(events.len(), "event"))))
    })
    .await
}

pub async fn finish_erasure(State(app): Shared) -> Result<Json<()>, Failure> {
    app.work(|book, _| Ok(Json(book.finish_erasure()?))).await
}

pub async fn revision(State(app): Shared, Path(event): Path<EventId>) -> Result<Json<i64>, Failure> {
    app.work(move |book, _| Ok(Json(book.revision(event)?))).await
}

#[derive(Deserialize)]
pub struct Removal {
    erase_notes: bool,
    why: String,
}

/// Answers with the report's event, if it has other reports.
pub async fn remove(
    State(app): Shared,
    Path(report): Path<ReportKey>,
    Json(Removal { erase_notes, why }): Json<Removal>,
) -> Result<Json<Option<EventId>>, Failure> {
    app.work(move |book, frame| {
        let event = book.remove(report, erase_notes, &frame.sign(why))?;
        Ok(Json(book.case(event).ok().map(|case| case.id)))
    })
    .await
}

pub async fn rename(State(app): Shared, Json(name): Json<String>) -> Result<Json<()>, Failure> {
    let name = safe::line(name.trim());
    let (login, kept) = (app.login.clone(), name.clone());
    app.work(move |book, _| Ok(book.remember_reviewer(&login, &kept)?)).await?;
    app.rename(name);
    Ok(Json(()))
}
