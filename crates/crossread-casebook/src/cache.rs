//! Keeps what the reader derives: each report's labels, each event's summary, the search index, and the keys for sorting.
//!
//! It is updated in the transaction that changes the truth, and made anew when the reader changes.

use crossread::Reader;
use rayon::prelude::*;
use rusqlite::{Connection, params};
use sha2::{Digest, Sha256};

use crate::store::{self, StoredEvent, execute};
use crate::{Case, Casebook, EventId, Result, Summary, labels, list, sorting};

const LAYOUT: &str = include_str!("sql/cache.sql");
const STAMP: &str = "cache";

/// How many events are held in memory while they are read again.
const EVENTS_AT_ONCE: usize = 256;

/// The SHA-256 of some bytes, in hexadecimal.
pub(crate) fn sha256(bytes: &[u8]) -> String {
    let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
    Sha256::digest(bytes).iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}

const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), " ", env!("READER_FINGERPRINT"), " ");

/// Names all that the cache depends on besides the file: the code, and the user's own vocabulary.
pub(crate) fn stamp(vocabulary: &[u8]) -> String {
    format!("{RELEASE}{}", sha256(vocabulary))
}

pub(crate) fn is_current(db: &Connection, book: &Casebook) -> Result<bool> {
    Ok(stored_stamp(db)?.as_ref() == Some(&book.stamp))
}

/// Whether this release made the cache, with whatever vocabulary.
pub(crate) fn is_this_releases(db: &Connection) -> Result<bool> {
    Ok(stored_stamp(db)?.is_some_and(|stamp| stamp.starts_with(RELEASE)))
}

fn stored_stamp(db: &Connection) -> Result<Option<String>> {
    store::first(db, "SELECT value FROM settings WHERE name = ?1", [STAMP])
}

/// Drops whatever cache is there, of whatever layout, and makes this reader's.
pub(crate) fn rebuild(db: &Connection, book: &Casebook) -> Result<()> {
    // A virtual table comes first, since it takes its own tables with it.
    let tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB 'cache_*' ORDER BY rootpage";
    for table in store::column::<String>(db, tables, [])? {
        db.execute_batch(&format!("DROP TABLE IF EXISTS \"{}\"", table.replace('"', "\"\"")))?;
    }
    db.execute_batch(LAYOUT)?;
    for events in store::event_ids(db)?.chunks(EVENTS_AT_ONCE) {
        let mut events = events.iter().map(|&id| store::event(db, id)).collect::<Result<Vec<_>>>()?;
        labels::make(db, &book.reader, &mut events)?;
        sorting::index_stored(db, &book.reader, &events)?;
        summarise(db, &book.reader, events)?;
    }
    execute(db, "INSERT OR REPLACE INTO settings VALUES (?1, ?2)", [STAMP, &book.stamp]).map(drop)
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

pub(crate) fn summary(db: &Connection, event: EventId) -> Result<Option<Summary>> {
    let json: Option<String> = store::first(db, "SELECT summary FROM cache_events WHERE event = ?1", [event])?;
    Ok(json.map(|json| serde_json::from_str(&json)).transpose()?)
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
            "INSERT INTO cache_events (event, status, date, place, reports, summary) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
            params![summary.event, summary.status as i64, date, list::fold(&place), summary.reports, json],
        )?;
        let about = [place, summary.title.clone(), written].join(". ");
        execute(db, "INSERT INTO cache_about (rowid, text) VALUES (?1, ?2)", params![summary.event, about])?;
    }
    Ok(summaries)
}

/// The notes, the reasons and the corrections in force.
fn written(case: &Case) -> String {
    let reasons = case.log.iter().filter(|decision| decision.stands()).filter_map(|decision| decision.why.as_deref());
    let corrections = case.changes.iter().filter(|change| change.about != "figure");
    let all = reasons.chain(corrections.filter_map(|change| change.now.as_deref()));
    all.filter(|words| !words.is_empty()).collect::<Vec<_>>().join(". ")
}
