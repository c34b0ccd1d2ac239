//! Keeps what the reader derives: each report's labels, each event's summary, the search index, and the keys for sorting.
//!
//! It is updated in the transaction that changes the truth, and made anew when the reader changes.

use crossread::Reader;
use rayon::prelude::*;
use rusqlite::{Connection, params};

use crate::query::execute;
use crate::store::{self, StoredEvent};
use crate::{Case, EventId, Result, Summary, identity, labels, query, sorting, stamp, summary};

const LAYOUT: &str = include_str!("sql/cache.sql");

/// How many events are held in memory while they are read again.
const EVENTS_AT_ONCE: usize = 256;

/// Drops whatever cache is there, of whatever layout, and makes this reader's.
pub(crate) fn rebuild(db: &Connection, reader: &Reader, stamp: &str) -> Result<()> {
    // A virtual table comes first, since it takes its own tables with it.
    let tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB 'cache_*' ORDER BY rootpage";
    for table in query::column::<String>(db, tables, [])? {
        db.execute_batch(&format!("DROP TABLE IF EXISTS \"{}\"", table.replace('"', "\"\"")))?;
    }
    db.execute_batch(LAYOUT)?;
    for events in store::event_ids(db)?.chunks(EVENTS_AT_ONCE) {
        let mut events = events.iter().map(|&id| store::event(db, id)).collect::<Result<Vec<_>>>()?;
        identity::index_stored(db, &events)?;
        labels::make(db, reader, &mut events)?;
        sorting::index_stored(db, reader, &events)?;
        summarise(db, reader, events)?;
    }
    stamp::keep(db, stamp)
}

/// Marks events as written to, and returns the new summaries of those that have reports.
pub(crate) fn touch(db: &Connection, reader: &Reader, mut events: Vec<EventId>) -> Result<Vec<Summary>> {
    events.sort_unstable();
    events.dedup();
    let mut stored = Vec::new();
    for event in events {
        execute(db, "UPDATE events SET revision = revision + 1 WHERE id = ?1", [event])?;
        execute(db, "DELETE FROM cache_events WHERE event = ?1", [event])?;
        execute(db, "DELETE FROM cache_about WHERE rowid = ?1", [event])?;
        stored.push(store::event(db, event)?);
    }
    stored.retain(|event| !event.reports.is_empty());
    summarise(db, reader, stored)
}

fn summarise(db: &Connection, reader: &Reader, events: Vec<StoredEvent>) -> Result<Vec<Summary>> {
    let cases = events.into_par_iter().map(|event| Case::new(event, reader));
    let (summaries, written): (Vec<_>, Vec<_>) = cases.map(|case| (case.summary(), written(&case))).unzip();
    for (summary, written) in summaries.iter().zip(written) {
        let date = summary.date.as_ref().or(summary.first_reported.as_ref()).map_or("", String::as_str);
        let place = [&summary.place, &summary.region].into_iter().flatten().cloned().collect::<Vec<_>>().join(", ");
        let json = serde_json::to_string(summary)?;
        execute(
            db,
            "INSERT INTO cache_events (event, status, date, place, reports, summary, sure_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
            params![
                summary.event,
                summary.status as i64,
                date,
                summary::fold_place(&place),
                summary.reports,
                json,
                summary.sure.then_some(summary.revision)
            ],
        )?;
        let about = [place, summary.title.clone(), written].join(". ");
        execute(db, "INSERT INTO cache_about (rowid, text) VALUES (?1, ?2)", params![summary.event, about])?;
    }
    Ok(summaries)
}

/// The notes, the reasons and the corrections in force.
fn written(case: &Case) -> String {
    let reasons = case.log.iter().filter(|decision| decision.stands()).filter_map(|decision| decision.why.as_deref());
    let corrections = case.changes.iter().filter(|change| change.about != crossread::Changed::Figure);
    let all = reasons.chain(corrections.filter_map(|change| change.now.as_deref()));
    all.filter(|words| !words.is_empty()).collect::<Vec<_>>().join(". ")
}
