//! An event as it stands: its reports read afresh, with every standing decision applied.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use crossread::{Amended, Comparison, Evidence, Reader, Span};

use crate::store::{self, StoredEvent};
use crate::trail::Trail;
use crate::{
    Action, Anchor, Casebook, Claim, Decision, DecisionId, Error, EventId, Person, ReportKey, Result, Status,
    VersionKey, account, best, conflicts, decision, figures, record, review, victims,
};

/// One event, reconciled, with its reviewer's decisions applied.
#[derive(Debug, Clone)]
pub struct Case {
    /// The event's number.
    pub id: EventId,
    /// The revision that a decision made on this view must name.
    pub revision: i64,
    /// How much attention it needs.
    pub status: Status,
    /// The comparison, with the decisions applied.
    pub comparison: Comparison,
    /// Its reports, in the comparison's order.
    pub reports: Vec<CaseReport>,
    /// Its decisions, oldest first.
    pub log: Vec<Decision>,
    /// The standing decisions that later evidence puts in doubt.
    pub doubts: Vec<Doubt>,
    /// What reviewers changed, beside what was read.
    pub changes: Vec<Amended>,
    /// How a decision names each of the comparison's victims.
    pub people: Vec<Person>,
    /// The sign-off, the sending back or the dismissal that holds.
    pub ruling: Option<Decision>,
    /// Hashes of what was read, by the name of what an amendment would change.
    pub(crate) as_read: BTreeMap<String, String>,
}

/// One report of an event, with what was proposed and decided in it.
#[derive(Debug, Clone)]
pub struct CaseReport {
    /// Its key.
    pub key: ReportKey,
    /// Its id.
    pub id: String,
    /// The key of its current version.
    pub version: VersionKey,
    /// The keys of its earlier versions.
    pub earlier: Vec<VersionKey>,
    /// Its casualty figures, the rejected ones included, in the order of the text.
    pub rulings: Vec<Ruling>,
    /// Where the standing decisions' words lie in the current version, if they are still there.
    pub(crate) anchors: BTreeMap<Anchor, Option<Span>>,
}

/// One casualty figure: what the reader proposed, and what now holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ruling {
    /// The words.
    pub span: Span,
    /// The reader's proposal; `None` if it has no figure there.
    pub read: Option<Claim>,
    /// What holds; `None` if the figure is rejected.
    pub holds: Option<Claim>,
    /// The decision that settled it.
    pub decision: Option<DecisionId>,
    pub(crate) figure: Option<usize>,
}

/// Whom an export is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// Those who keep the casebook.
    Desk,
    /// Anyone. Changes stay marked, without the reviewers' names and notes.
    Public,
}

/// Why a standing decision needs a second look.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Doubt {
    /// The decision.
    pub decision: DecisionId,
    /// What changed, in plain words.
    pub why: String,
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Decision {} is in doubt. {}", self.decision, self.why)
    }
}

impl Casebook {
    /// An event as it stands. The number of a merged event gives the one that it became part of.
    pub fn case(&self, event: EventId) -> Result<Case> {
        let stored = self.read(|db| store::event(db, store::resolve(db, event)?))?;
        if stored.reports.is_empty() {
            return Err(Error::NoEvent(event));
        }
        Ok(Case::new(stored, &self.reader))
    }
}

impl Case {
    pub(crate) fn new(stored: StoredEvent, reader: &Reader) -> Self {
        let StoredEvent { id, revision, reports: histories, log } = stored;
        let (standing, mut trail) = (decision::standing(&log), Trail::default());
        let (readings, reports): (Vec<_>, Vec<_>) =
            histories.into_iter().map(|history| figures::amended(history, &standing, reader, &mut trail)).unzip();
        let mut comparison = crossread::compare_filed(readings, &declared_copies(&standing, &reports));
        let mut by_id: HashMap<_, _> = reports.into_iter().map(|report| (report.id.clone(), report)).collect();
        let reports: Vec<_> =
            comparison.reports.iter().filter_map(|reading| by_id.remove(&reading.report.id)).collect();

        let places = Places::of(&reports);
        best::apply(&mut comparison, &standing, &mut trail);
        record::apply(&mut comparison.record, &standing, &mut trail);
        conflicts::apply(&mut comparison, &standing, &places, &mut trail);
        let people = victims::apply(&mut comparison, &standing, &places, &mut trail);

        account::write(&mut comparison, &trail.changes);

        let Trail { mut doubts, changes, as_read } = trail;
        doubts.sort_by_key(|doubt| doubt.decision);
        doubts.dedup_by_key(|doubt| doubt.decision);
        let (status, ruling) = (Status::New, None);
        let mut case =
            Self { id, revision, status, comparison, reports, log, doubts, changes, people, ruling, as_read };
        review::settle(&mut case);
        case
    }

    /// The comparison as other commands print it: with the event's number, status, changes, notes and doubts.
    pub fn into_comparison(self, audience: Audience) -> Comparison {
        let mut review = crossread::Review::default();
        review.event = self.id.unsigned_abs();
        review.status = self.status.name().into();
        review.changes = self.changes;
        let mut comparison = self.comparison;
        if audience == Audience::Public {
            best::unsign(&mut comparison);
            victims::withhold_readings(&mut review.changes);
            review.changes.iter_mut().for_each(|change| (change.by, change.why) = (None, None));
        } else {
            let notes = self.log.iter().filter(|entry| entry.stands() && matches!(entry.action, Action::Note { .. }));
            let notes = notes.chain(&self.ruling).filter_map(|note| Some((&note.who, note.why.as_ref()?)));
            review.notes =
                notes.filter(|(_, text)| !text.is_empty()).map(|(who, text)| format!("{who}: {text}")).collect();
            review.signed_off_by = self.ruling.filter(|_| self.status == Status::SignedOff).map(|ruling| ruling.who);
        }
        comparison.review = Some(review);
        comparison.warnings.extend(self.doubts.iter().map(ToString::to_string));
        comparison
    }

    /// The report that has a version with this key.
    pub fn report_of(&self, version: VersionKey) -> Option<&CaseReport> {
        self.reports.iter().find(|report| report.version == version || report.earlier.contains(&version))
    }
}

/// Turns a comparison's evidence into anchors, and finds the standing decisions' anchors in it again.
pub(crate) struct Places<'a> {
    versions: HashMap<&'a str, VersionKey>,
    found: BTreeMap<Anchor, (&'a str, Span)>,
}

impl<'a> Places<'a> {
    pub fn of(reports: &'a [CaseReport]) -> Self {
        let mut found = BTreeMap::new();
        for report in reports {
            found.extend(report.anchors.iter().filter_map(|(&anchor, &span)| Some((anchor, (&*report.id, span?)))));
        }
        Self { versions: reports.iter().map(|report| (&*report.id, report.version)).collect(), found }
    }

    /// `None` for words of a headline, which are no part of the text.
    pub fn anchor(&self, evidence: &Evidence) -> Option<Anchor> {
        let version = *self.versions.get(&*evidence.report)?;
        Some(Anchor { version, span: evidence.span }).filter(|anchor| anchor.span.start < anchor.span.end)
    }

    /// Whether any of the anchors is on these words.
    pub fn meet(&self, anchors: &[Anchor], evidence: &Evidence) -> bool {
        let mut places = anchors.iter().filter_map(|anchor| self.found.get(anchor));
        places.any(|&(report, span)| report == evidence.report && span.overlaps(evidence.span))
    }
}

fn declared_copies(standing: &[&Decision], reports: &[CaseReport]) -> Vec<(String, String)> {
    let mut pairs = Vec::new();
    for decision in standing {
        if let Action::Copies { reports: keys } = &decision.action {
            let ids: Vec<_> = reports.iter().filter(|report| keys.contains(&report.key)).collect();
            pairs.extend(ids.windows(2).map(|pair| (pair[0].id.clone(), pair[1].id.clone())));
        }
    }
    pairs
}
