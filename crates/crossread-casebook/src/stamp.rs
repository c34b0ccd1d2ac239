//! Tells whether the cache in a file was made by this release, with this user's vocabulary.

use rusqlite::Connection;

use crate::Result;
use crate::hash::sha256;
use crate::query;

const NAME: &str = "cache";
const RELEASE: &str = concat!(env!("CARGO_PKG_VERSION"), " ", env!("READER_FINGERPRINT"), " ");

/// Names all that the cache depends on besides the file: the code, and the user's own vocabulary.
pub(crate) fn of(vocabulary: &[u8]) -> String {
    format!("{RELEASE}{}", sha256(vocabulary))
}

pub(crate) fn is_current(db: &Connection, stamp: &str) -> Result<bool> {
    Ok(stored_stamp(db)?.as_deref() == Some(stamp))
}

/// Whether this release made the cache, with whatever vocabulary.
pub(crate) fn is_this_releases(db: &Connection) -> Result<bool> {
    Ok(stored_stamp(db)?.is_some_and(|stamp| stamp.starts_with(RELEASE)))
}

fn stored_stamp(db: &Connection) -> Result<Option<String>> {
    query::first(db, "SELECT value FROM settings WHERE name = ?1", [NAME])
}

pub(crate) fn keep(db: &Connection, stamp: &str) -> Result<()> {
    query::execute(db, "INSERT OR REPLACE INTO settings VALUES (?1, ?2)", [NAME, stamp]).map(drop)
}
