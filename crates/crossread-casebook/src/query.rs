//! Short forms of the queries that every part makes.

use rusqlite::{Connection, OptionalExtension, Params};

use crate::Result;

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

/// A file of an earlier format, which is only being read, lacks the later tables.
pub(crate) fn has_table(db: &Connection, name: &str) -> Result<bool> {
    Ok(first::<i64>(db, "SELECT 1 FROM sqlite_schema WHERE name = ?1", [name])?.is_some())
}
