//! Opens the file: recognises it, migrates it, and runs transactions on it.
//!
//! It keeps a rollback journal and no write-ahead log, so that between writes the one file is the
//! whole casebook and can be copied, and so that no second file keeps a removed report's words.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crossread::Reader;
use rusqlite::{Connection, OpenFlags, Transaction, TransactionBehavior};

use crate::{Error, Result, cache, stamp};

/// "CRCB", in the header's field for the application.
const APPLICATION_ID: u32 = u32::from_be_bytes(*b"CRCB");

/// The script at index `n` turns format `n` into format `n + 1`. Each new one brings a fixture.
const MIGRATIONS: &[&str] =
    &[include_str!("sql/format-1.sql"), include_str!("sql/format-2.sql"), include_str!("sql/format-3.sql")];

/// How long to wait for another process. Its longest writes are a removal and a rebuilt cache.
const PATIENCE: Duration = Duration::from_secs(120);
const RETRY: Duration = Duration::from_millis(2);
/// A pause between writes that is long enough for a waiting process to take its turn.
pub(crate) const TURN: Duration = Duration::from_millis(10);

/// An open casebook.
///
/// While it is open, another release may migrate the file or leave its own cache in it. So every
/// transaction looks at both before it relies on them.
pub struct Casebook {
    pub(crate) db: Connection,
    pub(crate) reader: Arc<Reader>,
    pub(crate) stamp: String,
    /// Whether each incident of a round-up that is added is also filed under its own event.
    pub splits_round_ups: bool,
}

impl Casebook {
    /// Opens a casebook for work, and creates it if there is no file.
    ///
    /// `vocabulary` stands for whatever the user added to the reader, such as a lexicon.
    /// When it or the release differs from last time, the events are read again.
    pub fn open(path: &Path, reader: Arc<Reader>, vocabulary: &[u8]) -> Result<Self> {
        let book = Self { db: create(path)?, reader, stamp: stamp::of(vocabulary), splits_round_ups: false };
        // A disk that has no room for this now must not keep anyone from the rest.
        let _ = book.finish_erasure();
        book.read_cached(|_| Ok(()))?;
        Ok(book)
    }

    /// The reader that this casebook reads with.
    pub fn reader(&self) -> &Arc<Reader> {
        &self.reader
    }

    /// Runs `work` on one unchanging state of the file. It must not use the cache.
    pub(crate) fn read<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        transact(&self.db, TransactionBehavior::Deferred, |db| format(db, MIGRATIONS).and_then(|_| work(db)))
    }

    /// As [`Self::read`], with the cache.
    pub(crate) fn read_cached<T>(&self, work: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        let result = self.read(|db| stamp::is_current(db, &self.stamp)?.then(|| work(db)).transpose())?;
        result.map_or_else(|| self.write(work), Ok)
    }

    /// Runs `work` as the only writer, and keeps all of it or none.
    pub(crate) fn write<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        transact(&self.db, TransactionBehavior::Immediate, |db| {
            format(db, MIGRATIONS)?;
            if !stamp::is_current(db, &self.stamp)? {
                cache::rebuild(db, &self.reader, &self.stamp)?;
            }
            work(db)
        })
    }
}

pub(crate) fn transact<T>(
    db: &Connection,
    behavior: TransactionBehavior,
    work: impl FnOnce(&Connection) -> Result<T>,
) -> Result<T> {
    let transaction = Transaction::new_unchecked(db, behavior)?;
    let result = work(&transaction)?;
    transaction.commit()?;
    Ok(result)
}

/// Connects to a casebook in the current format, which is made if there is no file.
pub(crate) fn create(path: &Path) -> Result<Connection> {
    if !path.exists() {
        let mut options = std::fs::File::options();
        // It names sources and victims. SQLite gives the journal the same permissions.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        options.write(true).create(true).truncate(false).open(path).map_err(|_| Error::CannotOpen)?;
    }
    let db = connect(path)?;
    configure(&db, path)?;
    migrate(&db, MIGRATIONS)?;
    Ok(db)
}

/// Connects to a casebook to read its reports and decisions. Every format keeps those alike, so it is not migrated.
pub(crate) fn visit(path: &Path) -> Result<Connection> {
    let db = connect(path)?;
    if configure(&db, path)? == 0 { Err(Error::NotACasebook) } else { Ok(db) }
}

/// Connects to a casebook that may have lost pages.
pub(crate) fn visit_damaged(path: &Path) -> Result<Connection> {
    let db = connect(path)?;
    // Despite its name, the first makes SQLite read on where the file is shorter than its header says.
    db.execute_batch("PRAGMA writable_schema = ON; PRAGMA query_only = ON; PRAGMA trusted_schema = OFF")?;
    if format(&db, MIGRATIONS)? == 0 { Err(Error::NotACasebook) } else { Ok(db) }
}

fn connect(path: &Path) -> Result<Connection> {
    // SQLite gives names such as ":memory:" and "file:x" a meaning, which an absolute path never has.
    let path = std::path::absolute(path).map_err(|_| Error::CannotOpen)?;
    // SQLite takes a file of one byte for an empty one, and would overwrite it.
    if path.metadata().is_ok_and(|file| file.len() == 1) {
        return Err(Error::NotACasebook);
    }
    // Even a reader asks to write, in order to roll back what a killed process left half done.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let mut db = Connection::open_with_flags(path, flags)?;
    // SQLite's own waiting backs off to 100 ms, and would miss the gaps in a long `add`.
    db.busy_handler(Some(|tries: i32| {
        std::thread::sleep(RETRY);
        RETRY * tries.unsigned_abs() < PATIENCE
    }))?;
    db.set_prepared_statement_cache_capacity(96);
    Ok(db)
}

/// Sets a connection up, and gives the file's format once its length is seen to be right.
fn configure(db: &Connection, path: &Path) -> Result<usize> {
    db.execute_batch(
        "PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
         PRAGMA temp_store = MEMORY; PRAGMA trusted_schema = OFF; PRAGMA cache_size = -65536;",
    )?;
    transact(db, TransactionBehavior::Deferred, |db| {
        let found = format(db, MIGRATIONS)?;
        // SQLite notices missing pages, but fills up a last one that is cut short with zeros.
        let number = |sql| db.query_row(sql, [], |row| row.get::<_, u64>(0));
        let expected = number("PRAGMA page_count")? * number("PRAGMA page_size")?;
        match path.metadata().map(|file| expected.saturating_sub(file.len())) {
            Ok(lost @ 1..) => Err(Error::Damaged(format!("it is cut short: its last {lost} bytes are missing"))),
            _ => Ok(found),
        }
    })
}

fn migrate(db: &Connection, migrations: &[&str]) -> Result<()> {
    if transact(db, TransactionBehavior::Deferred, |db| format(db, migrations))? == migrations.len() {
        return Ok(());
    }
    transact(db, TransactionBehavior::Immediate, |db| {
        // Another process may have migrated it while this one waited.
        for script in &migrations[format(db, migrations)?..] {
            db.execute_batch(script)?;
        }
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        Ok(db.pragma_update(None, "user_version", migrations.len())?)
    })
}

/// The file's format; 0 for an empty file.
fn format(db: &Connection, migrations: &[&str]) -> Result<usize> {
    let number = |sql| db.query_row(sql, [], |row| row.get::<_, i64>(0));
    let application = number("PRAGMA application_id")?;
    let found = usize::try_from(number("PRAGMA user_version")?).map_err(|_| Error::NotACasebook)?;
    let empty = application == 0 && found == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
    if !empty && application != i64::from(APPLICATION_ID) {
        return Err(Error::NotACasebook);
    }
    if found > migrations.len() {
        return Err(Error::Newer { found, known: migrations.len() });
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEXT: &str = "ALTER TABLE events ADD COLUMN label TEXT DEFAULT 'none'";

    fn current_file() -> Connection {
        let db = Connection::open_in_memory().unwrap();
        migrate(&db, MIGRATIONS).unwrap();
        db.execute("INSERT INTO events DEFAULT VALUES", []).unwrap();
        db
    }

    #[test]
    fn a_migration_runs_once_and_keeps_the_rows() {
        let db = current_file();
        let later = [MIGRATIONS, &[NEXT]].concat();
        migrate(&db, &later).unwrap();
        migrate(&db, &later).unwrap();
        let label: String = db.query_row("SELECT label FROM events", [], |row| row.get(0)).unwrap();
        assert_eq!(label, "none");
        assert!(matches!(migrate(&db, MIGRATIONS), Err(Error::Newer { .. })));
    }

    #[test]
    fn a_failed_migration_undoes_those_before_it() {
        let db = current_file();
        assert!(migrate(&db, &[MIGRATIONS, &[NEXT, "ALTER TABLE nowhere ADD COLUMN x"]].concat()).is_err());
        assert_eq!(format(&db, MIGRATIONS).unwrap(), MIGRATIONS.len());
        assert!(db.prepare("SELECT label FROM events").is_err());
    }

    #[test]
    fn every_format_has_a_fixture() {
        for format in 1..=MIGRATIONS.len() {
            let fixture = format!("{}/tests/fixtures/format-{format}.casebook", env!("CARGO_MANIFEST_DIR"));
            let db = Connection::open_with_flags(&fixture, OpenFlags::SQLITE_OPEN_READ_ONLY).expect(&fixture);
            assert_eq!(super::format(&db, MIGRATIONS).unwrap(), format);
            // A released migration that is edited no longer makes the tables that users have.
            let made = Connection::open_in_memory().unwrap();
            migrate(&made, &MIGRATIONS[..format]).unwrap();
            let sql = "SELECT sql FROM sqlite_schema WHERE sql NOT NULL AND tbl_name NOT GLOB 'cache_*' ORDER BY name";
            let layout = |db| crate::query::column::<String>(db, sql, []).unwrap();
            assert_eq!(layout(&made), layout(&db));
        }
    }

    #[test]
    fn a_write_that_finds_no_room_is_told_so_and_undone() {
        let folder = tempfile::tempdir().unwrap();
        let book = Casebook::open(&folder.path().join("full"), Arc::new(Reader::new()), b"").unwrap();
        let add = |text: String| {
            let (report, mut added) = (crossread::Report::new("a", text), crate::Added::default());
            let result = book.add(vec![crate::Incoming { report, origin: "a.txt".into() }], &mut added);
            (result, added.reports)
        };
        // SQLite raises this limit to the pages in use, and then answers as it does on a full disk.
        book.db.pragma_update(None, "max_page_count", 1).unwrap();
        assert!(matches!(add("Rain fell all night. ".repeat(2000)), (Err(Error::DiskFull), 0)));
        assert_eq!(book.contents(None).unwrap().events(), 0);
        book.db.pragma_update(None, "max_page_count", 1000).unwrap();
        assert!(matches!(add("Rain fell all night. ".repeat(2000)), (Ok(()), 1)));
    }
}
