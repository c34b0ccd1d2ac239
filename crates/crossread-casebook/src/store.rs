//! Fetches rows: reports with their versions, and the log. Nothing here reads a text.

use crossread::Report;
use rusqlite::{Connection, OptionalExtension, Params, Row};

use crate::hash::sha256;
use crate::query::{column, execute, first, has_table};
use crate::version::{Kept, is_older};
use crate::{Decision, DecisionId, Error, EventId, History, ReportKey, Result, Version, stamp};

/// All that is stored of one event.
#[derive(Debug)]
pub(crate) struct StoredEvent {
    pub id: EventId,
    pub revision: i64,
    pub reports: Vec<History>,
    /// The decisions made in it, in events merged into it, or about its reports; oldest first.
    pub log: Vec<Decision>,
}

const VERSIONS: &str = "
    SELECT r.key, r.event, r.id, v.key, sha256, origin, retrieved, url, title, outlet, author, published, modified, text
    FROM reports r JOIN versions v ON v.report = r.key";

pub(crate) const DECISIONS: &str = "
    SELECT d.id, d.event, d.at, d.who, d.why, d.action, d.undoes, (SELECT id FROM decisions WHERE undoes = d.id)
    FROM decisions d";

/// Names `lineage`: the event `?1` and all that were merged into it.
pub(crate) const LINEAGE: &str = "
    WITH RECURSIVE lineage (id) AS (SELECT ?1 UNION SELECT e.id FROM events e JOIN lineage l ON e.merged_into = l.id)";

pub(crate) fn revision(db: &Connection, event: EventId) -> Result<i64> {
    first(db, "SELECT revision FROM events WHERE id = ?1", [event])?.ok_or(Error::NoEvent(event))
}

pub(crate) fn new_event(db: &Connection) -> Result<EventId> {
    execute(db, "INSERT INTO events DEFAULT VALUES", [])?;
    Ok(db.last_insert_rowid())
}

/// The event that now holds this one's reports: itself, unless it was merged.
pub(crate) fn resolve(db: &Connection, event: EventId) -> Result<EventId> {
    let sql = "
        WITH RECURSIVE trail AS (
            SELECT id, merged_into FROM events WHERE id = ?1
            UNION SELECT e.id, e.merged_into FROM events e JOIN trail t ON e.id = t.merged_into)
        SELECT id FROM trail WHERE merged_into IS NULL";
    first(db, sql, [event])?.ok_or(Error::NoEvent(event))
}

pub(crate) fn event_of(db: &Connection, report: ReportKey) -> Result<Option<EventId>> {
    first(db, "SELECT event FROM reports WHERE key = ?1", [report])
}

pub(crate) fn members(db: &Connection, event: EventId) -> Result<Vec<ReportKey>> {
    column(db, "SELECT key FROM reports WHERE event = ?1 ORDER BY key", [event])
}

/// Every event that has a report.
pub(crate) fn event_ids(db: &Connection) -> Result<Vec<EventId>> {
    column(db, "SELECT DISTINCT event FROM reports ORDER BY event", [])
}

pub(crate) fn history(db: &Connection, key: ReportKey) -> Result<History> {
    histories(db, "r.key", key)?.pop().ok_or(Error::NoReport)
}

pub(crate) fn event(db: &Connection, id: EventId) -> Result<StoredEvent> {
    let sql = format!(
        "{LINEAGE} {DECISIONS} WHERE d.id IN (
            SELECT id FROM decisions WHERE event IN lineage
            UNION SELECT decision FROM reports r JOIN subjects s ON s.report = r.key WHERE r.event = ?1)
        ORDER BY d.id"
    );
    let revision = revision(db, id)?;
    Ok(StoredEvent { id, revision, reports: histories(db, "r.event", id)?, log: decisions(db, &sql, [id])? })
}

/// Runs a query that begins with [`DECISIONS`].
pub(crate) fn decisions(db: &Connection, sql: &str, params: impl Params) -> Result<Vec<Decision>> {
    let mut statement = db.prepare_cached(sql)?;
    let rows = statement.query_and_then(params, |row| {
        // A redoing undoes the undoing, and may be undone in its turn: the last link of that chain decides.
        let is_link = row.get::<_, Option<DecisionId>>(6)?.is_some();
        let (mut undone_by, mut redone_by) = (None, None);
        let mut next = row.get::<_, Option<DecisionId>>(7)?.filter(|_| !is_link);
        while let Some(link) = next {
            (undone_by, redone_by) = if undone_by.is_none() { (Some(link), None) } else { (None, Some(link)) };
            next = first(db, "SELECT id FROM decisions WHERE undoes = ?1 AND id > ?1", [link])?;
        }
        Ok(Decision {
            id: row.get(0)?,
            event: row.get(1)?,
            at: row.get(2)?,
            who: row.get(3)?,
            why: row.get(4)?,
            action: serde_json::from_str(&row.get::<_, String>(5)?)?,
            undone_by,
            redone_by,
        })
    })?;
    rows.collect()
}

fn histories(db: &Connection, by: &str, value: i64) -> Result<Vec<History>> {
    let mut statement = db.prepare_cached(&format!("{VERSIONS} WHERE {by} = ?1 ORDER BY r.key, v.key"))?;
    let mut rows = statement.query([value])?;
    let mut found: Vec<History> = Vec::new();
    while let Some(row) = rows.next()? {
        let (key, version) = (row.get(0)?, version(row)?);
        match found.last_mut().filter(|history| history.key == key) {
            Some(history) if is_older(&version.report, &history.current.report) => history.earlier.push(version),
            Some(history) => history.earlier.push(std::mem::replace(&mut history.current, version)),
            None => found.push(History { key, event: row.get(1)?, current: version, earlier: Vec::new() }),
        }
    }
    load_kept_labels(db, &mut found)?;
    if has_table(db, "excerpts")? {
        found.iter_mut().try_for_each(|history| load_format_3(db, history))?;
    }
    Ok(found)
}

/// Another release's labels are of no use.
fn load_kept_labels(db: &Connection, histories: &mut [History]) -> Result<()> {
    if !stamp::is_this_releases(db)? {
        return Ok(());
    }
    let mut statement = db.prepare_cached("SELECT labels, vocabulary FROM cache_labels WHERE version = ?1")?;
    for version in histories.iter_mut().flat_map(|history| history.earlier.iter_mut().chain([&mut history.current])) {
        let row = statement.query_row([version.key], |row| Ok((row.get::<_, String>(0)?, row.get(1)?))).optional()?;
        version.labels =
            row.and_then(|(json, vocabulary)| Some(Kept { labels: serde_json::from_str(&json).ok()?, vocabulary }));
    }
    Ok(())
}

/// A second reader's labels, and the round-up that a report was cut from.
fn load_format_3(db: &Connection, History { key, current, earlier, .. }: &mut History) -> Result<()> {
    let json: Option<String> = first(db, "SELECT labels FROM model_labels WHERE version = ?1", [current.key])?;
    current.model_labels = json.map(|json| serde_json::from_str(&json)).transpose()?;
    let whole: Option<String> =
        first(db, "SELECT id FROM excerpts JOIN reports ON key = whole WHERE report = ?1", [*key])?;
    earlier.iter_mut().chain([current]).for_each(|version| version.excerpt_of.clone_from(&whole));
    Ok(())
}

/// Fails unless a stored text is the one that was added.
pub(crate) fn verify(id: &str, hash: &str, text: &[u8]) -> Result<()> {
    match sha256(text) == hash {
        true => Ok(()),
        false => Err(Error::Damaged(format!("the text of the report {id:?} is no longer the one that was added"))),
    }
}

/// A column's bytes, which damage may have made invalid as text.
pub(crate) fn bytes<'a>(row: &'a Row<'_>, column: usize) -> Result<&'a [u8]> {
    Ok(row.get_ref(column)?.as_bytes().unwrap_or_default())
}

fn version(row: &Row<'_>) -> Result<Version> {
    let (id, sha256): (String, String) = (row.get(2)?, row.get(4)?);
    verify(&id, &sha256, bytes(row, 13)?)?;
    let mut report = Report::new(id, row.get::<_, String>(13)?);
    report.url = row.get::<_, Option<String>>(7)?.as_deref().map(crossread::without_secrets);
    report.title = row.get(8)?;
    report.outlet = row.get(9)?;
    report.author = row.get(10)?;
    report.published = row.get(11)?;
    report.modified = row.get(12)?;
    Ok(Version {
        key: row.get(3)?,
        report,
        sha256,
        origin: crossread::without_secrets(&row.get::<_, String>(5)?),
        retrieved: row.get(6)?,
        excerpt_of: None,
        labels: None,
        model_labels: None,
    })
}
