//! The requests that the page's script makes. Each answers once its write is on the disk.

use axum::Json;
use axum::extract::{Path, Query};
use crossread_casebook::{Action, Casebook, DecisionId, Error, EventId, ReportKey, wording};
use crossread_output::{phrasing, safe};
use serde::{Deserialize, Serialize};

use crate::app::Visit;
use crate::failure::Failure;
use crate::pages::list::{ListQuery, mark_of};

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
    visit: Visit,
    Path(event): Path<EventId>,
    Query(queue): Query<ListQuery>,
    Json(Proposal { revision, action, why }): Json<Proposal>,
) -> Result<Json<Receipt>, Failure> {
    visit
        .work(move |book, frame| {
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
            let said = match (outcome, &decision.action) {
                (Some(outcome), _) => format!("event {event} is {outcome}"),
                (_, Action::Undo { decision }) => format!("undone: {}", step(book, *decision)?),
                (_, Action::Redo { decision }) => format!("redone: {}", step(book, *decision)?),
                (_, action) => wording::action(action),
            };
            Ok(Json(Receipt { decision: decision.id, said: format!("{}.", phrasing::capitalised(&said)), next }))
        })
        .await
}

/// "Ada accepted 12 killed"
fn step(book: &Casebook, id: DecisionId) -> Result<String, Failure> {
    let decision = book.log(Some(id + 1), 1)?.pop().ok_or(Error::NoDecision(id))?;
    Ok(safe::line(&format!("{} {}", decision.who, wording::action(&decision.action))))
}

/// Takes the mark of the events that the reviewer saw counted. Answers with the first and the last of the decisions.
pub async fn accept_sure(
    visit: Visit,
    Query(list): Query<ListQuery>,
    Json(seen): Json<String>,
) -> Result<Json<[DecisionId; 2]>, Failure> {
    visit
        .work(move |book, frame| {
            let events =
                Some(book.sure(&list.filter())?).filter(|events| mark_of(events) == seen).ok_or(Error::Stale)?;
            let made =
                book.accept_sure(&events, &frame.sign("Accepted with others, since every entry was sure.".into()))?;
            let (first, last) = made.first().zip(made.last()).ok_or(Error::Stale)?;
            Ok(Json([*first, *last]))
        })
        .await
}

pub async fn undo_acceptances(
    visit: Visit,
    Json([first, last]): Json<[DecisionId; 2]>,
) -> Result<Json<String>, Failure> {
    visit
        .work(move |book, frame| {
            let undone = book.undo_reviews(first..=last, &frame.sign(String::new()))?;
            Ok(Json(format!("Undone: the acceptance of {}.", phrasing::counted(undone, "event"))))
        })
        .await
}

pub async fn erase_note(visit: Visit, Path(decision): Path<DecisionId>) -> Result<Json<()>, Failure> {
    visit.work(move |book, frame| Ok(Json(book.erase_note(decision, &frame.sign(String::new()))?))).await
}

pub async fn finish_erasure(visit: Visit) -> Result<Json<()>, Failure> {
    visit.work(|book, _| Ok(Json(book.finish_erasure()?))).await
}

pub async fn revision(visit: Visit, Path(event): Path<EventId>) -> Result<Json<i64>, Failure> {
    visit.work(move |book, _| Ok(Json(book.revision(event)?))).await
}

#[derive(Deserialize)]
pub struct Removal {
    erase_notes: bool,
    why: String,
}

/// Answers with the report's event, if it has other reports.
pub async fn remove(
    visit: Visit,
    Path(report): Path<ReportKey>,
    Json(Removal { erase_notes, why }): Json<Removal>,
) -> Result<Json<Option<EventId>>, Failure> {
    visit
        .work(move |book, frame| {
            let event = book.remove(report, erase_notes, &frame.sign(why))?;
            Ok(Json(book.case(event).ok().map(|case| case.id)))
        })
        .await
}

pub async fn rename(visit: Visit, Json(name): Json<String>) -> Result<Json<()>, Failure> {
    let name = safe::line(name.trim());
    let (login, kept) = (visit.login.clone(), name.clone());
    visit.work(move |book, _| Ok(book.remember_reviewer(&login, &kept)?)).await?;
    visit.rename(name);
    Ok(Json(()))
}
