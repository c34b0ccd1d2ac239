//! A way to turn events into rows: one of the tables, or a scheme.

use crossread::Comparison;

use crate::export::event::Event;
use crate::export::sheet::Rows;
use crate::export::{Cell, Scheme, Sheet, Table, review};

/// What some events have been through. Each adds a column to every sheet.
#[derive(Debug, Clone, Copy, Default)]
pub struct Provenance {
    /// They come from a casebook.
    pub reviewed: bool,
    /// A user's language model has read them.
    pub read_by_model: bool,
}

impl Provenance {
    /// That of some events.
    pub fn of(events: &[Comparison]) -> Self {
        let any = |holds: fn(&Comparison) -> bool| events.iter().any(holds);
        Self { reviewed: any(|event| event.review.is_some()), read_by_model: any(|event| !event.read_by.is_empty()) }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Tabulation<'a> {
    Table(Table),
    Scheme(&'a Scheme),
}

impl Tabulation<'_> {
    /// The sheet without any row.
    pub fn header(self, provenance: Provenance) -> Sheet {
        let (name, mut columns) = match self {
            Self::Table(table) => (table.name(), table.columns()),
            Self::Scheme(scheme) => (scheme.name(), scheme.columns()),
        };
        columns.extend(provenance.reviewed.then(|| review::COLUMN.into()));
        columns.extend(provenance.read_by_model.then(|| "read_by".into()));
        Sheet { name: name.into(), columns, rows: Vec::new() }
    }

    pub fn rows(self, event: &Event<'_>, provenance: Provenance) -> Rows {
        let mut rows = match self {
            Self::Table(table) => table.rows(event),
            Self::Scheme(scheme) => vec![scheme.row(event)],
        };
        match self {
            _ if !provenance.reviewed => {}
            Self::Table(table) => review::mark_table(table, &mut rows, event.comparison),
            Self::Scheme(scheme) => review::mark_scheme(scheme, &mut rows[0], event.comparison),
        }
        if provenance.read_by_model {
            rows.iter_mut().for_each(|row| row.push(Cell::list(&event.comparison.read_by)));
        }
        rows
    }

    pub fn sheet(self, events: &[Comparison]) -> Sheet {
        let provenance = Provenance::of(events);
        let rows = |(number, event)| self.rows(&Event::new(event, number), provenance);
        Sheet { rows: crate::numbered(events).flat_map(rows).collect(), ..self.header(provenance) }
    }
}
