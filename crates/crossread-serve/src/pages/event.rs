//! One event: its comparison as the HTML report has it, with the means to decide on it.

use askama::Template;
use axum::extract::{Path, Query, State};
use axum::response::{IntoResponse, Redirect, Response};
use crossread::Tag;
use crossread_casebook::{Action, Amendment, Case, Decision, EventId, ReportKey, Status, VersionKey, wording};
use crossread_render::html::Fragments;
use crossread_render::{Cast, safe, words};

use super::figures::{self, Candidate, FigureRow};
use super::list::{Brief, ListQuery};
use super::log::Entry;
use super::particulars::{self, Field, Line};
use crate::app::{Frame, Shared, html};

/// How many events are offered for a merge.
const MOST_SIMILAR: usize = 5;

#[derive(Template)]
#[template(path = "event.html")]
struct EventPage<'a> {
    frame: &'a Frame,
    case: &'a Case,
    parts: Fragments,
    figures: Vec<FigureRow>,
    background: Vec<FigureRow>,
    candidates: Vec<Candidate>,
    doubts: Vec<(Entry, String)>,
    notes: Vec<Entry>,
    /// Newest first.
    log: Vec<Entry>,
    reports: Vec<ReportLine>,
    similar: Vec<Brief>,
    /// An event that may be this one.
    twin: Option<Brief>,
    /// The filter of the list that the reviewer is working through.
    queue: ListQuery,
    ruling: Option<Entry>,
    fields: Vec<Field>,
    victims: Vec<(Line, String)>,
    conflicts: Vec<Line>,
    changes: Vec<String>,
    doubtful_names: Vec<Passage>,
}

/// A sentence that may name a victim or an actor.
struct Passage {
    question: &'static str,
    report: String,
    words: String,
}

struct ReportLine {
    key: ReportKey,
    version: VersionKey,
    tag: String,
    name: String,
    details: String,
    fill: String,
}

impl EventPage<'_> {
    /// The decision that the key for undoing takes back.
    fn last_standing(&self) -> Option<&Entry> {
        self.log.iter().filter(|entry| entry.stands).max_by_key(|entry| entry.redone_by.unwrap_or(entry.id))
    }

    /// The decision that the key for redoing brings back.
    fn last_undone(&self) -> Option<&Entry> {
        self.log.iter().filter(|entry| entry.can_be_redone).max_by_key(|entry| entry.undone_by)
    }

    fn awaits_review(&self) -> bool {
        self.case.status.needs_attention()
            || (self.case.status == Status::Reviewed && self.case.is_changed_since_review())
    }

    fn is_second_reviewer(&self) -> bool {
        matches!(self.case.status, Status::Reviewed | Status::SignedOff)
            && !self.case.is_first_reviewer(&self.frame.reviewer)
    }
}

fn doubtful_names(case: &Case) -> Vec<Passage> {
    let passage = |doubt: &crossread::DoubtfulName| {
        let reading = case.comparison.report(&doubt.evidence.report)?;
        let question = match doubt.tag {
            Tag::Killed => "Does this name someone who was killed?",
            Tag::Wounded => "Does this name someone who was wounded?",
            Tag::Missing => "Does this name someone who is missing?",
            Tag::Claimed => "Does anyone claim it here?",
            Tag::Denied => "Does anyone deny it here?",
            _ => "Is anyone blamed for it here?",
        };
        let report = safe::line(reading.report.outlet.as_ref().unwrap_or(&reading.report.id));
        Some(Passage { question, report, words: safe::line(reading.words(doubt.evidence.span)) })
    };
    case.comparison.doubtful_names.iter().filter_map(passage).collect()
}

/// Leads to the next event of the queue, or back to its list.
pub async fn skip(State(app): Shared, Path(event): Path<EventId>, Query(queue): Query<ListQuery>) -> Response {
    app.page(move |book, frame| {
        let next = book.next(&queue.filter(), event)?.map(|next| format!("events/{next}")).unwrap_or_default();
        Ok(Redirect::temporary(&format!("{}{next}{}", frame.root, queue.query())))
    })
    .await
}

pub async fn show(State(app): Shared, Path(event): Path<EventId>, Query(queue): Query<ListQuery>) -> Response {
    app.page(move |book, frame| {
        let case = book.case(event)?;
        if case.id != event {
            return Ok(
                Redirect::temporary(&format!("{}events/{}{}", frame.root, case.id, queue.query())).into_response()
            );
        }
        let cast = Cast::of(&case.comparison);
        let mut rows = Vec::new();
        let parts = Fragments::with(&case.comparison, "", |evidence| rows = figures::rows(&case, &cast, evidence));
        let (background, figures) = rows.into_iter().partition(|row| row.background);
        let entry = |decision: &Decision| Entry { tags: tags(&case, &cast, &decision.action), ..decision.into() };
        let doubts = case.doubts.iter().filter_map(|doubt| {
            Some((entry(case.log.iter().find(|decision| decision.id == doubt.decision)?), safe::line(&doubt.why)))
        });
        let is_note = |decision: &&Decision| decision.stands() && matches!(decision.action, Action::Note { .. });
        let page = EventPage {
            frame,
            case: &case,
            parts,
            figures,
            background,
            candidates: figures::candidates(&case),
            doubts: doubts.collect(),
            doubtful_names: doubtful_names(&case),
            notes: case.log.iter().filter(is_note).filter(|note| note.why.is_some()).map(entry).collect(),
            log: case.log.iter().rev().map(entry).collect(),
            reports: report_lines(&case, &cast),
            similar: book.similar(&case, MOST_SIMILAR)?.iter().map(Brief::from).collect(),
            twin: book.twin(case.id)?.as_ref().map(Brief::from),
            queue,
            ruling: case.ruling.as_ref().map(entry),
            fields: particulars::fields(&case),
            victims: particulars::victims(&case),
            conflicts: particulars::conflicts(&case),
            changes: case
                .changes
                .iter()
                .map(|change| safe::line(&words::capitalised(&words::amended(change))))
                .collect(),
        };
        Ok(html(&page)?.into_response())
    })
    .await
}

/// The tags of this event's reports that an action is about.
fn tags(case: &Case, cast: &Cast, action: &Action) -> Vec<String> {
    let keys: Vec<ReportKey> = match action {
        Action::Note { report } => report.iter().copied().collect(),
        Action::Copies { reports } | Action::Merge { reports, .. } | Action::Split { reports, .. } => reports.clone(),
        Action::Amend { to: Amendment::Report { report, .. }, .. } => vec![*report],
        _ => action.anchors().filter_map(|anchor| Some(case.report_of(anchor.version)?.key)).collect(),
    };
    let about = case.reports.iter().filter(|report| keys.contains(&report.key));
    about.filter_map(|report| Some(cast.tag(&report.id)?.to_owned())).collect()
}

fn report_lines(case: &Case, cast: &Cast) -> Vec<ReportLine> {
    let lines = case.reports.iter().zip(&case.comparison.reports).map(|(kept, reading)| {
        let report = &reading.report;
        let versions = (!kept.earlier.is_empty()).then(|| words::counted(kept.earlier.len() + 1, "version"));
        let details = [report.title.clone(), report.published.as_deref().map(words::moment), versions];
        ReportLine {
            key: kept.key,
            version: kept.version,
            fill: particulars::report_fill(kept.key, report),
            tag: cast.tag(&report.id).unwrap_or_default().to_owned(),
            name: safe::line(wording::report_name(report)),
            details: safe::line(&details.into_iter().flatten().collect::<Vec<_>>().join(" · ")),
        }
    });
    lines.collect()
}
