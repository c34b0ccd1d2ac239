//! Writes comparisons as spreadsheets, maps, desk notes and the rows of a coding scheme.
//!
//! Every table is first rows of [`Cell`]s, which know nothing of files. Text from a report stays text in all of them.

mod csv;
mod event;
mod geojson;
mod review;
mod scheme;
mod sheet;
mod tables;
mod tabulation;
mod workbook;
mod writer;

use std::str::FromStr;

use crossread::Comparison;

pub use crate::export::tabulation::Provenance;
pub use scheme::{Actors, Scheme};
pub use sheet::{Cell, Sheet};
pub use tables::Table;
use tabulation::Tabulation;
pub use writer::{Part, Plan, Writer};

/// Why an export cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A name that is none of those on offer.
    #[error("{name:?} is not a {what}; expected {expected}")]
    #[allow(missing_docs, reason = "the message explains the fields")]
    Unknown { what: &'static str, name: String, expected: String },
    /// Choices that do not go together.
    #[error("{0}")]
    Mismatch(&'static str),
    /// A fault in a scheme's file, or in a list of actors.
    #[error("line {line}: {cause}")]
    #[allow(missing_docs, reason = "the message explains the fields")]
    Scheme { line: usize, cause: String },
    /// The file's writer failed.
    #[error("{0}")]
    Write(String),
    /// The file did not take what was written.
    #[error("cannot write the output")]
    Output(#[from] std::io::Error),
}

/// The choice with this name, in any letter case.
fn named<T: Copy>(what: &'static str, name: &str, all: &[T], name_of: fn(T) -> &'static str) -> Result<T, Error> {
    all.iter().copied().find(|&choice| name_of(choice).eq_ignore_ascii_case(name)).ok_or_else(|| {
        let expected = all.iter().map(|&choice| name_of(choice)).collect::<Vec<_>>().join(", ");
        Error::Unknown { what, name: name.into(), expected }
    })
}

/// A kind of file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One table, as UTF-8 with the mark that Excel needs.
    Csv,
    /// A workbook with a sheet for each table.
    Xlsx,
    /// A note on each event.
    Markdown,
    /// A point for each event.
    GeoJson,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Csv, Self::Xlsx, Self::Markdown, Self::GeoJson];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
            Self::Markdown => "markdown",
            Self::GeoJson => "geojson",
        }
    }

    /// The usual ending of a file's name, without the dot.
    pub fn extension(self) -> &'static str {
        if self == Self::Markdown { "md" } else { self.name() }
    }

    /// The value for a `Content-Type` header.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Csv => "text/csv; charset=utf-8",
            Self::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            Self::Markdown => "text/markdown; charset=utf-8",
            Self::GeoJson => "application/geo+json",
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        named("format", name, Self::ALL, Self::name)
    }
}

/// What to write.
#[derive(Debug, Clone)]
pub struct Export {
    format: Format,
    table: Option<Table>,
    scheme: Option<Scheme>,
}

impl Export {
    /// The events in a format; in a workbook, every table.
    pub fn new(format: Format) -> Self {
        Self { format, table: None, scheme: None }
    }

    /// Writes this table alone.
    pub fn table(self, table: Table) -> Self {
        Self { table: Some(table), ..self }
    }

    /// Writes the events in a scheme's columns and by its rules.
    pub fn scheme(self, scheme: Scheme) -> Self {
        Self { scheme: Some(scheme), ..self }
    }

    /// Fails if the choices do not go together, so that a caller can tell before long work.
    pub fn validate(&self) -> Result<(), Error> {
        Err(Error::Mismatch(match (self.format, self.table, &self.scheme) {
            (_, Some(_), Some(_)) => "a scheme has columns of its own, so no table can be chosen with it",
            (Format::Markdown, _, Some(_)) => "a scheme's rows can be written as csv, xlsx or geojson",
            (Format::Markdown | Format::GeoJson, Some(_), _) => "a table can be chosen only for csv and xlsx",
            _ => return Ok(()),
        }))
    }

    /// The whole file. Events are numbered from 1, or as their casebook numbers them.
    pub fn write(&self, events: &[Comparison]) -> Result<Vec<u8>, Error> {
        let (plan, mut bytes) = (self.plan(Provenance::of(events))?, Vec::new());
        let mut writer = plan.writer(&mut bytes)?;
        crate::numbered(events).try_for_each(|(number, event)| writer.add(plan.part(number, event)?))?;
        writer.finish()?;
        Ok(bytes)
    }

    /// The same file, one event at a time.
    pub fn plan(&self, provenance: Provenance) -> Result<Plan<'_>, Error> {
        self.validate()?;
        let tables = match (&self.table, self.format) {
            (Some(table), _) => std::slice::from_ref(table),
            (None, Format::Xlsx) => Table::ALL,
            (None, _) if self.scheme.is_some() => &[],
            (None, _) => &[Table::Events],
        };
        let schemes = self.scheme.iter().map(Tabulation::Scheme);
        Ok(Plan::new(self.format, schemes.chain(tables.iter().copied().map(Tabulation::Table)).collect(), provenance))
    }
}
