//! Removes a report for good: its versions, its traces in the indexes, and what was written about it.
//!
//! SQLite zeroes the rows that it deletes, but pages that were split earlier can keep stale copies.
//! So the file is then written anew. A mark in it sees that through if the process dies in between.

use rusqlite::Connection;

use crate::store::{self, execute};
use crate::{Action, Casebook, Error, EventId, ReportKey, Result, Signature, cache, feeds, log, sorting};

const SCRUB_DUE: &str = "scrub due";

impl Casebook {
    /// Removes a report for good, and returns the event that it was in. It cannot be undone.
    ///
    /// The notes and reasons on the report and its figures are erased. Those on the whole event
    /// go too if `erase_notes` is set, or if no report is left in it.
    pub fn remove(&self, report: ReportKey, erase_notes: bool, by: &Signature) -> Result<EventId> {
        let event = self.write(|db| {
            let history = store::history(db, report)?;
            let sql = "SELECT event FROM decisions WHERE id IN (SELECT decision FROM subjects WHERE report = ?1)
                       UNION SELECT r.event FROM subjects own JOIN subjects s USING (decision)
                       JOIN reports r ON r.key = s.report WHERE own.report = ?1";
            let touched = store::column(db, sql, [report])?.into_iter().chain([history.event]);
            let touched = touched.map(|event| store::resolve(db, event)).collect::<Result<_>>()?;
            erase(db, report, history.event, erase_notes)?;
            feeds::forget(db, &history)?;
            let removal = log::append(db, history.event, &Action::Remove, by, &log::Effect::default())?;
            sorting::forget_removed(db)?;
            crate::labels::forget_removed(db)?;
            cache::touch(db, &self.reader, touched)?;
            // Deleting from a search index would leave words behind in its tree of prefixes.
            db.execute("INSERT INTO cache_search (cache_search) VALUES ('rebuild')", [])?;
            db.execute("INSERT INTO cache_about (cache_about) VALUES ('rebuild')", [])?;
            db.execute("INSERT OR REPLACE INTO settings VALUES (?1, ?2)", [SCRUB_DUE, &removal.to_string()])?;
            Ok(history.event)
        })?;
        self.finish_erasure()?;
        Ok(event)
    }

    /// Whether traces of a removed report may be left, because the file could not be written anew.
    pub fn is_erasure_due(&self) -> Result<bool> {
        Ok(scrub_due(&self.db)?.is_some())
    }

    /// Writes the file anew, if a removal has asked for that.
    pub fn finish_erasure(&self) -> Result<()> {
        let Some(removal) = scrub_due(&self.db)? else { return Ok(()) };
        // A removal that another process has made meanwhile keeps its own mark.
        let unmark = || self.db.execute("DELETE FROM settings WHERE name = ?1 AND value = ?2", [SCRUB_DUE, &removal]);
        self.db.execute_batch("VACUUM").and_then(|()| unmark()).map(drop).map_err(|cause| match Error::from(cause) {
            Error::DiskFull => Error::Unscrubbed("the disk has no room for that".into()),
            cause => Error::Unscrubbed(cause.to_string()),
        })
    }
}

fn scrub_due(db: &Connection) -> Result<Option<String>> {
    store::first(db, "SELECT value FROM settings WHERE name = ?1", [SCRUB_DUE])
}

fn erase(db: &Connection, report: ReportKey, event: EventId, erase_notes: bool) -> Result<()> {
    const REASONS: &str = "UPDATE decisions SET why = NULL WHERE why <> ''";
    const AMENDMENTS: &str = r#"UPDATE decisions SET action = '{"kind":"erased"}' WHERE action ->> 'kind' = 'amend'"#;
    const ABOUT_IT: &str = "id IN (SELECT decision FROM subjects WHERE report = ?1)";
    execute(db, &format!("{REASONS} AND {ABOUT_IT}"), [report])?;
    // One that also rests on other reports stays, or a victim whom they too misname would be misnamed again.
    let alone = "NOT EXISTS (SELECT 1 FROM subjects WHERE decision = decisions.id AND report <> ?1)";
    execute(db, &format!("{AMENDMENTS} AND {ABOUT_IT} AND {alone}"), [report])?;
    let is_last = store::members(db, event)? == [report];
    if erase_notes || is_last {
        for decision in store::event(db, event)?.log {
            execute(db, &format!("{REASONS} AND id = ?1"), [decision.id])?;
            if !decision.stands() || (is_last && decision.action.anchors().next().is_none()) {
                execute(db, &format!("{AMENDMENTS} AND id = ?1"), [decision.id])?;
            }
        }
    }
    execute(db, "DELETE FROM reports WHERE key = ?1", [report]).map(drop)
}
