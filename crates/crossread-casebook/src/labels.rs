//! Keeps each version's labels in the cache, since labelling is nearly all the work of reading.

use crossread::{Labels, Reader};
use rayon::prelude::*;
use rusqlite::Connection;

use crate::query::execute;
use crate::store::StoredEvent;
use crate::version::Kept;
use crate::{Result, VersionKey};

pub(crate) fn keep(db: &Connection, reader: &Reader, version: VersionKey, labels: &Labels) -> Result<()> {
    let row = (version, reader.vocabulary(), serde_json::to_string(labels)?);
    execute(db, "INSERT OR REPLACE INTO cache_labels (version, vocabulary, labels) VALUES (?1, ?2, ?3)", row).map(drop)
}

/// Labels the current versions of some events' reports, and keeps the labels.
pub(crate) fn make(db: &Connection, reader: &Reader, events: &mut [StoredEvent]) -> Result<()> {
    let mut versions: Vec<_> = events.iter_mut().flat_map(|it| &mut it.reports).map(|it| &mut it.current).collect();
    versions.par_iter_mut().for_each(|version| {
        let labels = reader.label(&version.report);
        version.labels = Some(Kept { labels, vocabulary: reader.vocabulary().to_owned() });
    });
    versions.iter().try_for_each(|it| it.labels.iter().try_for_each(|kept| keep(db, reader, it.key, &kept.labels)))
}

/// Drops the labels of versions that are gone.
pub(crate) fn forget_removed(db: &Connection) -> Result<()> {
    execute(db, "DELETE FROM cache_labels WHERE version NOT IN (SELECT key FROM versions)", []).map(drop)
}
