//! Fetches rows: reports with their versions, and the log. Nothing here reads a text.

use crossread::Report;
use rusqlite::{Connection, OptionalExtension, Params, Row};

use crate::{Casebook, Decision, DecisionId, Error, EventId, ReportKey, Result, VersionKey, cache, labels};

/// One retrieval of a report.
#[derive(Debug, Clone)]
pub struct Version {
    /// Its key.
    pub key: VersionKey,
    /// The report as it then stood.
    pub report: Report,
    /// The SHA-256 of the text in UTF-8, in hexadecimal.
    pub sha256: String,
    /// The file or address that it came from.
    pub origin: String,
    /// When it was added, in UTC.
    pub retrieved: String,
    /// Its labels, where they are kept.
    pub(crate) labels: Option<labels::Kept>,
    /// Those that a user's language model gave, which outrank them.
    pub(crate) model_labels: Option<Box<crossread::Labels>>,
}

/// A report with every version of it.
#[derive(Debug, Clone)]
pub struct History {
    /// The report's key.
    pub key: ReportKey,
    /// Its event.
    pub event: EventId,
    /// The version that is compared with other reports.
    pub current: Version,
    /// The versions before it, oldest first.
    pub earlier: Vec<Version>,
}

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

impl Casebook {
    /// One report with all its versions.
    pub fn history(&self, key: ReportKey) -> Result<History> {
        self.read(|db| history(db, key))
    }

    /// The key of the report with this id.
    pub fn report_key(&self, id: &str) -> Result<ReportKey> {
        self.read(|db| first(db, "SELECT key FROM reports WHERE id = ?1", [id]))?.ok_or(Error::NoReport)
    }

    /// Checks every text against its hash. Otherwise one is checked when it is read.
    pub fn verify(&self) -> Result<()> {
        self.read(|db| {
            let mut all = db.prepare("SELECT r.id, sha256, text FROM versions v JOIN reports r ON r.key = v.report")?;
            let check = |row: &Row<'_>| verify(&row.get::<_, String>(0)?, &row.get::<_, String>(1)?, bytes(row, 2)?);
            all.query_and_then([], check)?.collect()
        })
    }

    /// The name under which the user with this login last chose to review.
    pub fn reviewer(&self, login: &str) -> Result<Option<String>> {
        self.read(|db| first(db, "SELECT value FROM settings WHERE name = 'reviewer ' || ?1", [login]))
    }

    /// Keeps a name for [`Self::reviewer`].
    pub fn remember_reviewer(&self, login: &str, name: &str) -> Result<()> {
        crate::check_name(name)?;
        let sql = "INSERT OR REPLACE INTO settings VALUES ('reviewer ' || ?1, ?2)";
        self.write(|db| execute(db, sql, [login, name]).map(drop))
    }

    /// The event's revision, which grows with every write to it.
    pub fn revision(&self, event: EventId) -> Result<i64> {
        self.read(|db| revision(db, event))
    }
}

/// The first column of every row.
pub(crate) fn column<T: rusqlite::types::FromSql>(db: &Connection, sql: &str, params: impl Params) -> Result<Vec<T>> {
    Ok(db.prepare_cached(sql)?.query_map(params, |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

/// The first column of the first row.
pub(crate) fn first<T: rusqlite::types::FromSql>(db: &Connection, sql: &str, params: impl Params) -> Result<Option<T>> {
    Ok(db.prepare_cached(sql)?.query_row(params, |row| row.get(0)).optional()?)
}

pub(crate) fn execute(db: &Connection, sql: &str, params: impl Params) -> Result<usize> {
    Ok(db.prepare_cached(sql)?.execute(params)?)
}

pub(crate) fn now() -> String {
    jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string()
}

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

fn histories(db: &Connection, column: &str, value: i64) -> Result<Vec<History>> {
    let mut statement = db.prepare_cached(&format!("{VERSIONS} WHERE {column} = ?1 ORDER BY r.key, v.key"))?;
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
    labels::load(db, &mut found)?;
    crate::second::load(db, &mut found)?;
    Ok(found)
}

/// Whether a page that was added later says itself that it is the older one, as an archive's copy may.
fn is_older(later_added: &Report, current: &Report) -> bool {
    let changed = |report: &Report| {
        let time = report.modified.as_deref().or(report.published.as_deref())?;
        let in_utc =
            || Some(time.parse::<jiff::civil::DateTime>().ok()?.to_zoned(jiff::tz::TimeZone::UTC).ok()?.timestamp());
        time.parse::<jiff::Timestamp>().ok().or_else(in_utc)
    };
    matches!((changed(later_added), changed(current)), (Some(added), Some(current)) if added < current)
}

/// Fails unless a stored text is the one that was added.
pub(crate) fn verify(id: &str, sha256: &str, text: &[u8]) -> Result<()> {
    match cache::sha256(text) == sha256 {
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
    report.url = row.get(7)?;
    report.title = row.get(8)?;
    report.outlet = row.get(9)?;
    report.author = row.get(10)?;
    report.published = row.get(11)?;
    report.modified = row.get(12)?;
    Ok(Version {
        key: row.get(3)?,
        report,
        sha256,
        origin: row.get(5)?,
        retrieved: row.get(6)?,
        labels: None,
        model_labels: None,
    })
}
