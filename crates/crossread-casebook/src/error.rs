//! What can go wrong, in words that say what became of the file. The caller names the file.

use rusqlite::ErrorCode;

use crate::{DecisionId, EventId};

/// The result of any work on a casebook.
pub type Result<T> = std::result::Result<T, Error>;

/// Why work on a casebook failed. A failed write changes nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it")]
pub enum Error {
    #[error("this is not a casebook, and it was left as it is")]
    NotACasebook,
    #[error(
        "a newer release of crossread made this casebook (format {found}; this release reads up to {known}); it was left as it is"
    )]
    Newer { found: usize, known: usize },
    #[error("it cannot be opened: check that the file and its folder exist and that you may use them")]
    CannotOpen,
    #[error("it cannot be written, because the file or its folder is read-only")]
    ReadOnly,
    #[error("the disk is full or refuses more data, so this was not saved; all that was saved before is intact")]
    DiskFull,
    #[error("another program has been writing to it for too long; nothing was changed, so try again")]
    Busy,
    #[error("the file is damaged ({0}); restore it from a backup, or save what is whole with `crossread rescue`")]
    Damaged(String),
    #[error(
        "the report is removed, but traces of it may be left in the file until it can be written anew ({0}); that is tried again each time it is opened"
    )]
    Unscrubbed(String),
    #[error("there is such a file already, and it was left as it is")]
    Exists,
    #[error("there is no event {0}")]
    NoEvent(EventId),
    #[error("there is no such report")]
    NoReport,
    #[error("there is no decision {0} in this event")]
    NoDecision(DecisionId),
    #[error("this event changed after you opened it, so your decision was not saved")]
    Stale,
    #[error("{0}")]
    Refused(&'static str),
    #[error("{0}")]
    Unconfirmed(String),
    #[error("SQLite failed: {0}")]
    Sqlite(rusqlite::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{FromSqlConversionFailure, InvalidColumnType, Utf8Error};
        if matches!(error, FromSqlConversionFailure(..) | InvalidColumnType(..) | Utf8Error(..)) {
            return Self::Damaged(error.to_string());
        }
        let Some(failure) = error.sqlite_error() else { return Self::Sqlite(error) };
        match failure.code {
            ErrorCode::NotADatabase => Self::NotACasebook,
            ErrorCode::CannotOpen => Self::CannotOpen,
            ErrorCode::ReadOnly => Self::ReadOnly,
            ErrorCode::DiskFull => Self::DiskFull,
            // A quota or a limit on a file's size arrives as a failed write.
            _ if failure.extended_code.get() == rusqlite::ffi::SQLITE_IOERR_WRITE => Self::DiskFull,
            ErrorCode::DatabaseBusy => Self::Busy,
            ErrorCode::DatabaseCorrupt => Self::Damaged(error.to_string()),
            _ => Self::Sqlite(error),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

pub(crate) fn require(condition: bool, otherwise: &'static str) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::Refused(otherwise)) }
}
