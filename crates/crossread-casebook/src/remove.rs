//! Removes a report for good: its versions, its traces in the indexes, and what was written about it.
//!
//! SQLite zeroes the rows that it deletes, but pages that were split earlier can keep stale copies.
//! So the file is then written anew. A mark in it sees that through if the process dies in between.

use rusqlite::Connection;

use crate::query::execute;
use crate::store;
use crate::{
    Action, Casebook, Decision, DecisionId, Error, EventId, ReportKey, Result, Signature, cache, identity, log, query,
    queue, sorting,
};

const SCRUB_DUE: &str = "scrub due";

impl Casebook {
    /// Removes a report for good, and returns the event that it was in. It cannot be undone.
    ///
    /// The notes and reasons on the report and its figures are erased. Those on the whole event
    /// go too if `erase_notes` is set, or if no report is left in it.
    pub fn remove(&self, report: ReportKey, erase_notes: bool, by: &Signature) -> Result<EventId> {
        let event = self.write(|db| {
            let event = store::event_of(db, report)?.ok_or(Error::NoReport)?;
            let sql = "SELECT event FROM decisions WHERE id IN (SELECT decision FROM subjects WHERE report = ?1)
                       UNION SELECT r.event FROM subjects own JOIN subjects s USING (decision)
                       JOIN reports r ON r.key = s.report WHERE own.report = ?1";
            // Its excerpts are its own sentences.
            let excerpts = query::column(db, "SELECT report FROM excerpts WHERE whole = ?1", [report])?;
            let mut touched = Vec::new();
            for key in excerpts.into_iter().chain([report]) {
                let history = store::history(db, key)?;
                for event in query::column(db, sql, [key])?.into_iter().chain([history.event]) {
                    touched.push(store::resolve(db, event)?);
                }
                identity::bar(db, &history)?;
                erase(db, key, history.event, erase_notes && key == report)?;
                queue::forget(db, &history)?;
            }
            let removal = log::append(db, event, &Action::Remove, by, &log::Effect::default())?;
            sorting::forget_removed(db)?;
            crate::labels::forget_removed(db)?;
            self.scrub(db, touched, removal).map(|()| event)
        })?;
        self.finish_erasure()?;
        Ok(event)
    }

    /// The notes and reasons that removing a report would leave, unless all of its event's are erased.
    pub fn notes_beside(&self, report: ReportKey) -> Result<Vec<Decision>> {
        self.read(|db| {
            let event = store::event_of(db, report)?.ok_or(Error::NoReport)?;
            let own: Vec<DecisionId> = query::column(db, "SELECT decision FROM subjects WHERE report = ?1", [report])?;
            let is_last = store::members(db, event)? == [report];
            let stays =
                |it: &Decision| !is_last && !own.contains(&it.id) && it.why.as_ref().is_some_and(|why| !why.is_empty());
            Ok(store::event(db, event)?.log.into_iter().filter(stays).collect())
        })
    }

    /// Erases the text of one note or reason for good. The log keeps who erased it.
    pub fn erase_note(&self, decision: DecisionId, by: &Signature) -> Result<()> {
        self.write(|db| {
            let event = query::first(db, "SELECT event FROM decisions WHERE id = ?1", [decision])?;
            let event = store::resolve(db, event.ok_or(Error::NoDecision(decision))?)?;
            let erased = execute(db, "UPDATE decisions SET why = NULL WHERE id = ?1 AND why <> ''", [decision])?;
            crate::error::require(erased > 0, "that entry has no text to erase")?;
            let sql = "SELECT event FROM subjects JOIN reports ON key = report WHERE decision = ?1";
            let touched = query::column(db, sql, [decision])?.into_iter().chain([event]).collect();
            let erasure = log::append(db, event, &Action::EraseNote { decision }, by, &log::Effect::default())?;
            self.scrub(db, touched, erasure)
        })?;
        self.finish_erasure()
    }

    /// Takes what an entry of the log erased out of the cache, and asks for the file to be written anew.
    fn scrub(&self, db: &Connection, touched: Vec<EventId>, entry: DecisionId) -> Result<()> {
        cache::touch(db, &self.reader, touched)?;
        // Deleting from a search index would leave words behind in its tree of prefixes.
        db.execute("INSERT INTO cache_search (cache_search) VALUES ('rebuild')", [])?;
        db.execute("INSERT INTO cache_about (cache_about) VALUES ('rebuild')", [])?;
        execute(db, "INSERT OR REPLACE INTO settings VALUES (?1, ?2)", [SCRUB_DUE, &entry.to_string()]).map(drop)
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
    query::first(db, "SELECT value FROM settings WHERE name = ?1", [SCRUB_DUE])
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
