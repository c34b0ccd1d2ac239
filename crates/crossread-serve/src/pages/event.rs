//! One event: what needs deciding first, and then its comparison as the HTML report has it.

use askama::Template;
use axum::extract::{Path, Query};
use axum::response::{IntoResponse, Redirect, Response};
use crossread_casebook::{Action, Amendment, Case, Decision, EventId, ReportKey, Status, VersionKey, wording};
use crossread_output::html::Fragments;
use crossread_output::{Cast, phrasing, safe};

use super::brief::Brief;
use super::figures::{self, Candidate, FigureRow};
use super::list::ListQuery;
use super::log::Entry;
use super::particulars::{self, Field, Line};
use super::questions::{self, Question};
use super::tolls::{self, Toll};
use crate::app::{Frame, Visit, html};

/// How many events are offered for a merge.
const MOST_SIMILAR: usize = 5;
/// Further questions are folded.
const MOST_ASKED: usize = 4;

#[derive(Template)]
#[template(path = "event.html")]
struct EventPage<'a> {
    frame: &'a Frame,
    case: &'a Case,
    parts: Fragments,
    figures: Vec<FigureRow>,
    tolls: Vec<Toll>,
    asked: Vec<Question>,
    further: Vec<Question>,
    /// The reviewer's own last step, with its event and that one's revision if it is another.
    last_step: Option<(Entry, Option<(EventId, i64)>)>,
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
    changes: Vec<String>,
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
    /// The figures that no question shows: those about this event, or else those about others.
    fn unasked(&self, background: bool) -> Vec<&FigureRow> {
        let asked: Vec<_> =
            self.asked.iter().chain(&self.further).flat_map(|it| &it.figures).map(|&(row, _)| row).collect();
        let rows =
            self.figures.iter().enumerate().filter(|(at, row)| !asked.contains(at) && row.background == background);
        rows.map(|(_, row)| row).collect()
    }

    fn is_settled(&self) -> bool {
        self.doubts.is_empty() && self.asked.iter().all(|question| question.is_answered)
    }

    /// The decision that the key for redoing brings back.
    fn last_undone(&self) -> Option<&Entry> {
        self.log
            .iter()
            .filter(|entry| entry.can_be_redone && entry.who == self.frame.reviewer)
            .max_by_key(|entry| entry.undone_by)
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

/// Leads to the next event of the queue, or back to its list.
pub async fn skip(visit: Visit, Path(event): Path<EventId>, Query(queue): Query<ListQuery>) -> Response {
    visit
        .page(move |book, frame| {
            let next = book.next(&queue.filter(), event)?.map(|next| format!("events/{next}")).unwrap_or_default();
            Ok(Redirect::temporary(&format!("{}{next}{}", frame.root, queue.query())))
        })
        .await
}

pub async fn show(visit: Visit, Path(event): Path<EventId>, Query(queue): Query<ListQuery>) -> Response {
    visit
        .page(move |book, frame| {
            let case = book.case(event)?;
            if case.id != event {
                return Ok(
                    Redirect::temporary(&format!("{}events/{}{}", frame.root, case.id, queue.query())).into_response()
                );
            }
            let cast = Cast::of(&case.comparison);
            let (mut figures, mut tolls, mut asked, mut fields) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
            let parts = Fragments::with(&case.comparison, "", |evidence| {
                figures = figures::rows(&case, &cast, evidence);
                asked = questions::questions(&case, &cast, &figures, evidence);
                (tolls, fields) = (tolls::tolls(&case, &cast, evidence), particulars::fields(&case, &cast, evidence));
            });
            asked.sort_by_key(|question| question.is_slight);
            let further = asked.split_off(asked.iter().filter(|it| !it.is_slight).count().min(MOST_ASKED));
            let last_step = match book.last_step(&frame.reviewer)? {
                Some((step, _)) if case.log.iter().any(|it| it.id == step.id) => Some((Entry::from(&step), None)),
                Some((step, other)) => Some((Entry::from(&step), Some((other, book.revision(other)?)))),
                None => None,
            };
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
                tolls,
                asked,
                further,
                last_step,
                candidates: figures::candidates(&case),
                doubts: doubts.collect(),
                notes: case.log.iter().filter(is_note).filter(|note| note.why.is_some()).map(entry).collect(),
                log: case.log.iter().rev().map(entry).collect(),
                reports: report_lines(&case, &cast),
                similar: book.similar(&case, MOST_SIMILAR)?.iter().map(Brief::from).collect(),
                twin: book.twin(case.id)?.as_ref().map(Brief::from),
                queue,
                ruling: case.ruling.as_ref().map(entry),
                fields,
                victims: particulars::victims(&case),
                changes: particulars::changes(&case),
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
        let versions = (!kept.earlier.is_empty()).then(|| phrasing::counted(kept.earlier.len() + 1, "version"));
        let details = [report.title.clone(), report.published.as_deref().map(phrasing::moment), versions];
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
