//! A report on its way from an input to the reader.

use crossread::{Reader, Reading, Report};

/// A report that has yet to be read.
pub enum Unread {
    Plain(Box<Report>),
    /// One from a casebook, with its reviewer's decisions.
    #[cfg(feature = "casebook")]
    Filed(Box<crossread_casebook::Filed>),
}

impl Unread {
    pub fn report(&mut self) -> &mut Report {
        match self {
            Self::Plain(report) => report,
            #[cfg(feature = "casebook")]
            Self::Filed(filed) => filed.report_mut(),
        }
    }

    pub fn read(self, reader: &Reader) -> Reading {
        match self {
            Self::Plain(report) => reader.read(*report),
            #[cfg(feature = "casebook")]
            Self::Filed(filed) => filed.read(reader),
        }
    }
}
