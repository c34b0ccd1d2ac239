//! The log of decisions: of the whole casebook, and as an event's page shows its own.

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use crossread_casebook::{Decision, DecisionId, EventId, wording};
use crossread_output::{phrasing, safe};
use serde::Deserialize;

use crate::app::{Frame, Visit, html};

const DECISIONS_PER_PAGE: usize = 100;

/// A decision in words.
pub struct Entry {
    pub id: DecisionId,
    pub event: EventId,
    pub who: String,
    pub when: String,
    pub what: String,
    /// The tags of the reports that it is about, on an event's page.
    pub tags: Vec<String>,
    /// `None` where it was erased.
    pub why: Option<String>,
    pub undone_by: Option<DecisionId>,
    pub redone_by: Option<DecisionId>,
    pub stands: bool,
    pub can_be_redone: bool,
}

impl Entry {
    pub fn has_text(&self) -> bool {
        self.why.as_ref().is_some_and(|why| !why.is_empty())
    }
}

impl From<&Decision> for Entry {
    fn from(decision: &Decision) -> Self {
        Self {
            id: decision.id,
            event: decision.event,
            who: safe::line(&decision.who),
            when: phrasing::moment(&decision.at),
            what: safe::line(&wording::action(&decision.action)),
            tags: Vec::new(),
            why: decision.why.as_deref().map(|why| safe::text(why).into_owned()),
            undone_by: decision.undone_by,
            redone_by: decision.redone_by,
            stands: decision.stands(),
            can_be_redone: decision.can_be_redone(),
        }
    }
}

#[derive(Deserialize)]
pub struct LogQuery {
    before: Option<DecisionId>,
}

#[derive(Template)]
#[template(path = "log.html")]
struct LogPage<'a> {
    frame: &'a Frame,
    entries: Vec<Entry>,
    older: Option<DecisionId>,
}

pub async fn show(visit: Visit, Query(LogQuery { before }): Query<LogQuery>) -> Response {
    visit
        .page(move |book, frame| {
            let decisions = book.log(before, DECISIONS_PER_PAGE + 1)?;
            let older = decisions.get(DECISIONS_PER_PAGE).map(|first_unlisted| first_unlisted.id + 1);
            html(&LogPage {
                frame,
                entries: decisions.iter().take(DECISIONS_PER_PAGE).map(Entry::from).collect(),
                older,
            })
        })
        .await
}
