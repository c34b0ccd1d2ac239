//! An event as it stands: its reports read afresh, with every standing decision applied.

use std::collections::{BTreeMap, HashMap};

use crossread::{Amended, Comparison, Reader};

use crate::ruling::Places;
use crate::store::StoredEvent;
use crate::trail::Trail;
use crate::{
    Action, CaseReport, Decision, Doubt, EventId, Person, Status, VersionKey, account, best, conflicts, decision,
    figures, record, review, victims,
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
    /// As in [`Trail`].
    pub(crate) private: Vec<usize>,
    pub(crate) names_taken_out: Vec<(String, Option<String>)>,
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
        record::apply(&mut comparison.record, &standing, reader, &mut trail);
        conflicts::apply(&mut comparison, &standing, &places, &mut trail);
        let people = victims::apply(&mut comparison, &standing, &places, &mut trail);

        account::write(&mut comparison, &trail);

        let Trail { mut doubts, changes, as_read, private, names_taken_out, .. } = trail;
        doubts.sort_by_key(|doubt| doubt.decision);
        doubts.dedup_by_key(|doubt| doubt.decision);
        let (status, ruling) = (Status::New, None);
        let mut case = Self {
            id,
            revision,
            status,
            comparison,
            reports,
            log,
            doubts,
            changes,
            people,
            ruling,
            as_read,
            private,
            names_taken_out,
        };
        review::settle(&mut case);
        case
    }

    /// The report that has a version with this key.
    pub fn report_of(&self, version: VersionKey) -> Option<&CaseReport> {
        self.reports.iter().find(|report| report.version == version || report.earlier.contains(&version))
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
