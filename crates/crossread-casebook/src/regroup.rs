//! Moves reports between events, for a merge or a split and for the undoing of one.

use crossread::Casualty;
use crossread::pile::{self, Profile};
use rusqlite::Connection;

use crate::query::execute;
use crate::{Action, Case, Decision, EventId, ReportKey, Result, query};

/// Moves those of `reports` that are in `from`, and says how many there were.
pub(crate) fn move_reports(db: &Connection, reports: &[ReportKey], from: EventId, to: EventId) -> Result<usize> {
    let sql = "UPDATE reports SET event = ?3 WHERE key = ?1 AND event = ?2";
    reports.iter().map(|&report| execute(db, sql, [report, from, to])).sum()
}

pub(crate) fn merge(db: &Connection, from: EventId, into: EventId) -> Result<()> {
    execute(db, "UPDATE reports SET event = ?2 WHERE event = ?1", [from, into])?;
    execute(db, "UPDATE events SET merged_into = ?2 WHERE id = ?1", [from, into])?;
    Ok(())
}

/// The reports that joined an event after a merge, and are more like the merged event's reports than like the others.
pub(crate) fn followers(db: &Connection, case: &Case, merge: &Decision) -> Result<Vec<ReportKey>> {
    let Action::Merge { reports: merged, newest, .. } = &merge.action else { return Ok(Vec::new()) };
    // A merge of an earlier format has only its time.
    let by_time = "SELECT coalesce(max(report), 0) FROM versions WHERE retrieved <= ?1";
    let newest = if *newest > 0 { *newest } else { query::first(db, by_time, [&merge.at])?.unwrap_or(0) };
    let is_merged_since = |key| {
        let brings = |it: &Decision| matches!(&it.action, Action::Merge { reports, .. } if reports.contains(key));
        case.log.iter().any(|it| it.stands() && it.id > merge.id && brings(it))
    };
    let all =
        case.reports.iter().zip(&case.comparison.reports).map(|(report, reading)| (&report.key, Profile::of(reading)));
    let (later, earlier): (Vec<_>, Vec<_>) = all.partition(|&(key, _)| *key > newest && !is_merged_since(key));
    let closest = |own: &Profile, is_merged: bool| {
        let side = earlier.iter().filter(|(key, _)| merged.contains(key) == is_merged);
        side.map(|(_, other)| pile::affinity(own, other)).fold(0.0, f32::max)
    };
    Ok(later.iter().filter(|(_, own)| closest(own, true) > closest(own, false)).map(|&(key, _)| *key).collect())
}

/// The choices of `best` in force, each with those of `reports` that give its count. In a split it goes along with them.
pub(crate) fn resting_on(case: &Case, reports: &[ReportKey]) -> Vec<(i64, ReportKey)> {
    let mut pairs = Vec::new();
    for &casualty in Casualty::ALL {
        let Some(best) = case.comparison.record.get(casualty).filter(|it| it.chosen).map(|estimate| estimate.best)
        else {
            continue;
        };
        let is_choice = |it: &&Decision| matches!(it.action, Action::Best { casualty: of, .. } if of == casualty);
        let choices = case.log.iter().filter(|decision| decision.stands()).filter(is_choice);
        let Some(choice) = choices.max_by_key(|decision| decision.since()) else { continue };
        let points = case.comparison.timeline.iter().filter(|point| (point.casualty, point.value) == (casualty, best));
        let ids: std::collections::HashSet<_> = points.map(|point| &point.evidence.report).collect();
        let giving = case.reports.iter().filter(|it| ids.contains(&it.id) && reports.binary_search(&it.key).is_ok());
        pairs.extend(giving.map(|report| (choice.id, report.key)));
    }
    pairs
}
