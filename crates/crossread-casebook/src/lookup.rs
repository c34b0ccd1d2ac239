//! Looks one thing up: an event, a report, or a setting.

use rusqlite::Row;

use crate::query::{execute, first};
use crate::store::{self, bytes, history, revision, verify};
use crate::{Case, Casebook, Decision, Error, EventId, History, ReportKey, Result};

/// Earlier ones are undone from the log.
const STEPS_REMEMBERED: usize = 200;

impl Casebook {
    /// An event as it stands. The number of a merged event gives the one that it became part of.
    pub fn case(&self, event: EventId) -> Result<Case> {
        let stored = self.read(|db| store::event(db, store::resolve(db, event)?))?;
        if stored.reports.is_empty() {
            return Err(Error::NoEvent(event));
        }
        Ok(Case::new(stored, &self.reader))
    }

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

    /// The decision of a reviewer that last came into force and still stands, with the event that now holds it.
    pub fn last_step(&self, who: &str) -> Result<Option<(Decision, EventId)>> {
        let sql = format!("{} WHERE d.who = ?1 COLLATE NOCASE ORDER BY d.id DESC LIMIT ?2", store::DECISIONS);
        self.read(|db| {
            let mut steps = store::decisions(db, &sql, (who.trim(), STEPS_REMEMBERED))?;
            steps.sort_by_key(Decision::since);
            for step in steps.into_iter().rev().filter(Decision::stands) {
                let event = store::resolve(db, step.event)?;
                if !store::members(db, event)?.is_empty() {
                    return Ok(Some((step, event)));
                }
            }
            Ok(None)
        })
    }

    /// The event's revision, which grows with every write to it.
    pub fn revision(&self, event: EventId) -> Result<i64> {
        self.read(|db| revision(db, event))
    }
}
