//! Keeps the labels that a user's language model gave, so that it is asked once and no later command needs it.

use crossread::Reading;

use crate::query::execute;
use crate::store;
use crate::{Added, Casebook, EventChange, EventId, History, Result, VersionKey, cache, query, review, summary};

/// An event's reports as they were added, without any decision.
#[derive(Debug)]
pub struct Asked {
    event: EventId,
    versions: Vec<VersionKey>,
}

impl Casebook {
    /// The events that may have a report which a model has not read: this one, or with `None` any.
    pub fn unread_by(&self, model: Option<&str>) -> Result<Vec<EventId>> {
        const SQL: &str = "
            SELECT DISTINCT r.event FROM reports r
            LEFT JOIN model_labels m ON m.version = (SELECT max(key) FROM versions WHERE report = r.key)
            WHERE m.version IS NULL OR m.model <> coalesce(?1, m.model) ORDER BY r.event";
        self.read(|db| query::column(db, SQL, [model]))
    }

    /// What to ask about one of those events. `None` if it is dismissed, or has been read after all.
    pub fn to_ask(&self, event: EventId, model: Option<&str>) -> Result<Option<(Asked, Vec<Reading>)>> {
        let stored = self.read(|db| store::event(db, event))?;
        let is_read = |history: &History| {
            let name =
                history.current.model_labels.as_ref().and_then(|labels| labels.model.as_ref()).map(|it| &*it.name);
            name.is_some() && (model.is_none() || name == model)
        };
        if stored.reports.iter().all(is_read) || review::dismissal(event, &stored.log).is_some() {
            return Ok(None);
        }
        let read = |History { current, .. }| {
            (current.key, crate::Version { model_labels: None, ..current }.read(&self.reader))
        };
        let (versions, readings) = stored.reports.into_iter().map(read).unzip();
        Ok(Some((Asked { event, versions }, readings)))
    }

    /// Keeps the model's labels of the readings that [`Self::to_ask`] gave, and counts in `saved` what that changed.
    pub fn keep_answer(&self, asked: Asked, readings: Vec<Reading>, saved: &mut Added) -> Result<()> {
        // A report may have been removed while the model read it.
        const KEEP: &str = "INSERT OR REPLACE INTO model_labels SELECT key, ?2, ?3 FROM versions WHERE key = ?1";
        saved.absorb(self.write(|db| {
            let event = store::resolve(db, asked.event)?;
            let (before, mut events) = (summary::stored(db, event)?, vec![event]);
            for (&version, reading) in asked.versions.iter().zip(readings) {
                let Some(model) = reading.read_by().map(str::to_owned) else { continue };
                let mut labels = reading.labels;
                labels.built_in = None;
                execute(db, KEEP, (version, model, serde_json::to_string(&labels)?))?;
                let home = "SELECT event FROM reports r JOIN versions v ON v.report = r.key WHERE v.key = ?1";
                events.extend(query::first::<EventId>(db, home, [version])?);
            }
            let mut added = Added::default();
            for after in cache::touch(db, &self.reader, events)?.into_iter().filter(|after| after.event == event) {
                added.events.insert(event, EventChange { before: before.clone(), after, versions: 0 });
            }
            Ok(added)
        })?);
        Ok(())
    }
}
