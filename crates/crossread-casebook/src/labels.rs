//! Keeps each version's labels in the cache, since labelling is nearly all the work of reading.

use crossread::{Labels, Reader, Reading};
use rayon::prelude::*;
use rusqlite::{Connection, OptionalExtension};

use crate::store::{self, StoredEvent, execute};
use crate::{History, Result, Version, VersionKey, cache};

/// Labels, and the vocabulary with which they were given.
#[derive(Debug, Clone)]
pub(crate) struct Kept {
    labels: Labels,
    vocabulary: String,
}

impl Version {
    /// Reads it, by the labels that are kept if they are this reader's.
    pub(crate) fn read(self, reader: &Reader) -> Reading {
        let kept = self.labels.filter(|kept| kept.vocabulary == reader.vocabulary()).map(|kept| kept.labels);
        match (self.model_labels, kept) {
            (Some(mut labels), kept) => {
                labels.built_in = Some(Box::new(kept.unwrap_or_else(|| reader.read(self.report.clone()).labels)));
                reader.read_labelled(self.report, *labels)
            }
            (None, Some(kept)) => reader.read_labelled(self.report, kept),
            (None, None) => reader.read(self.report),
        }
    }
}

/// Gives versions the labels that are kept, unless another release made the cache.
pub(crate) fn load(db: &Connection, histories: &mut [History]) -> Result<()> {
    if !cache::is_this_releases(db)? {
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

pub(crate) fn keep(db: &Connection, reader: &Reader, version: VersionKey, labels: &Labels) -> Result<()> {
    let row = (version, reader.vocabulary(), serde_json::to_string(labels)?);
    execute(db, "INSERT OR REPLACE INTO cache_labels (version, vocabulary, labels) VALUES (?1, ?2, ?3)", row).map(drop)
}

/// Labels the current versions of some events' reports, and keeps the labels.
pub(crate) fn make(db: &Connection, reader: &Reader, events: &mut [StoredEvent]) -> Result<()> {
    let mut versions: Vec<_> = events.iter_mut().flat_map(|it| &mut it.reports).map(|it| &mut it.current).collect();
    versions.par_iter_mut().for_each(|version| {
        let labels = reader.read(version.report.clone()).labels;
        version.labels = Some(Kept { labels, vocabulary: reader.vocabulary().to_owned() });
    });
    versions.iter().try_for_each(|it| it.labels.iter().try_for_each(|kept| keep(db, reader, it.key, &kept.labels)))
}

/// Drops the labels of versions that are gone.
pub(crate) fn forget_removed(db: &Connection) -> Result<()> {
    store::execute(db, "DELETE FROM cache_labels WHERE version NOT IN (SELECT key FROM versions)", []).map(drop)
}
