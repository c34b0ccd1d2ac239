//! Writes a file one event at a time, so that no event need be kept.

use std::io::Write;

use crate::markdown;
use crossread::Comparison;

use crate::export::event::Event;
use crate::export::sheet::Rows;
use crate::export::tabulation::{Provenance, Tabulation};
use crate::export::workbook::Workbook;
use crate::export::{Error, Format, csv, geojson};

/// What a file holds of each event. It makes the parts, on any thread, and the [`Writer`] that takes them.
#[derive(Debug)]
pub struct Plan<'a> {
    format: Format,
    /// Only a workbook has more than one.
    tabulations: Vec<Tabulation<'a>>,
    /// The columns of the first.
    columns: Vec<String>,
    provenance: Provenance,
}

/// One event's share of a file.
#[derive(Debug, Default)]
pub struct Part {
    bytes: Vec<u8>,
    /// For a workbook, the rows of each table.
    rows: Vec<Rows>,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(format: Format, tabulations: Vec<Tabulation<'a>>, provenance: Provenance) -> Self {
        Self { format, columns: tabulations[0].header(provenance).columns, tabulations, provenance }
    }

    /// The part of the event with this number.
    pub fn part(&self, number: u64, comparison: &Comparison) -> Result<Part, Error> {
        let event = Event::new(comparison, number);
        let rows = |tabulation: &Tabulation<'_>| tabulation.rows(&event, self.provenance);
        let bytes = match self.format {
            Format::Xlsx => return Ok(Part { rows: self.tabulations.iter().map(rows).collect(), ..Part::default() }),
            Format::Csv => csv::lines(&rows(&self.tabulations[0]))?,
            Format::GeoJson => geojson::feature(&self.columns, &rows(&self.tabulations[0])[0], comparison)?,
            Format::Markdown => markdown::note(comparison).into_bytes(),
        };
        Ok(Part { bytes, ..Part::default() })
    }

    /// Starts the file.
    pub fn writer<W: Write + Send>(&self, mut out: W) -> Result<Writer<W>, Error> {
        let (start, between, end) = match self.format {
            Format::Csv => (csv::header(&self.columns)?, "", ""),
            Format::GeoJson => (geojson::START.into(), ",", geojson::END),
            Format::Markdown => (Vec::new(), markdown::RULE, ""),
            Format::Xlsx => Default::default(),
        };
        out.write_all(&start)?;
        let headers = self.tabulations.iter().map(|tabulation| tabulation.header(self.provenance));
        let workbook = (self.format == Format::Xlsx).then(|| Workbook::new(headers));
        Ok(Writer { out, workbook, is_empty: true, between, end })
    }
}

/// A file that is being written.
pub struct Writer<W> {
    out: W,
    workbook: Option<Workbook>,
    is_empty: bool,
    between: &'static str,
    end: &'static str,
}

impl<W: Write + Send> Writer<W> {
    /// Adds the next event.
    pub fn add(&mut self, part: Part) -> Result<(), Error> {
        let between = if std::mem::take(&mut self.is_empty) { "" } else { self.between };
        match &mut self.workbook {
            Some(workbook) => workbook.add(part.rows),
            None => Ok(self.out.write_all(&[between.as_bytes(), &part.bytes].concat())?),
        }
    }

    /// Where the file goes.
    pub fn out(&self) -> &W {
        &self.out
    }

    /// Ends the file.
    pub fn finish(mut self) -> Result<(), Error> {
        match self.workbook {
            Some(workbook) => workbook.save(self.out),
            None => Ok(self.out.write_all(self.end.as_bytes())?),
        }
    }
}
