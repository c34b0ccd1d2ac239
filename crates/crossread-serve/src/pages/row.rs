//! An event's row in a coding scheme, with the means to set any cell of it.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::Response;
use crossread_casebook::{Amendment, DecisionId, EventId};
use crossread_output::safe;
use serde::Deserialize;
use serde_json::json;

use crate::app::{Frame, Visit, html};
use crate::failure::Failure;

#[derive(Deserialize)]
pub struct RowQuery {
    scheme: Option<String>,
}

#[derive(Template)]
#[template(path = "row.html")]
struct RowPage<'a> {
    frame: &'a Frame,
    event: EventId,
    revision: i64,
    scheme: &'a str,
    cells: Vec<CellLine>,
}

struct CellLine {
    column: String,
    value: String,
    /// The decision that set it, with its author and what the scheme's rules give.
    decided: Option<(DecisionId, String)>,
    fill: String,
}

pub async fn show(visit: Visit, Path(event): Path<EventId>, Query(asked): Query<RowQuery>) -> Response {
    visit.page(move |book, frame| {
        let found = frame.schemes.iter().find(|(name, _)| asked.scheme.as_ref().is_none_or(|asked| asked == name));
        let (name, scheme) = found.ok_or_else(|| Failure::refused("there is no such scheme"))?;
        let case = book.case(event)?;
        let (event, revision, log) = (case.id, case.revision, case.log.clone());
        let mut comparison = [case.with_review()];
        let now = scheme.sheet(&comparison).rows.remove(0);
        comparison[0].review.iter_mut().for_each(|review| review.changes.clear());
        let mut read = scheme.sheet(&comparison);

        let line = |((column, now), read): ((String, crossread_output::export::Cell), crossread_output::export::Cell)| {
            let sets_it = |it: &Amendment| matches!(it, Amendment::Cell { scheme, column: of, .. } if scheme == name && *of == column);
            let decisions = log.iter().filter(|it| it.stands() && it.action.amendment().is_some_and(sets_it));
            let read = Some(read.to_string()).filter(|read| !read.is_empty()).unwrap_or_else(|| "empty".into());
            let decided = decisions.max_by_key(|it| it.redone_by.unwrap_or(it.id));
            CellLine {
                fill: json!({"scheme": name, "column": column, "about": column, "value": now.to_string()}).to_string(),
                decided: decided.map(|it| (it.id, safe::line(&format!("Changed by {}; read as {read}", it.who)))),
                column: safe::line(&column),
                value: now.to_string(),
            }
        };
        // The last column is the one that marks the changes.
        read.columns.pop();
        let cells = read.columns.into_iter().zip(now).zip(read.rows.remove(0)).map(line).collect();
        html(&RowPage { frame, event, revision, scheme: name, cells })
    })
    .await
}
