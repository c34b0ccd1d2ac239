//! A way to turn events into rows: one of the tables, or a scheme.

use crossread::Comparison;

use crate::event::Event;
use crate::sheet::Rows;
use crate::{Scheme, Sheet, Table, review};

#[derive(Debug, Clone, Copy)]
pub enum Tabulation<'a> {
    Table(Table),
    Scheme(&'a Scheme),
}

impl Tabulation<'_> {
    /// The sheet without any row. Events that are `reviewed` come from a casebook, and have one more column.
    pub fn header(self, reviewed: bool) -> Sheet {
        let (name, mut columns) = match self {
            Self::Table(table) => (table.name(), table.columns()),
            Self::Scheme(scheme) => (scheme.name(), scheme.columns()),
        };
        columns.extend(reviewed.then(|| review::COLUMN.into()));
        Sheet { name: name.into(), columns, rows: Vec::new() }
    }

    pub fn rows(self, event: &Event<'_>, reviewed: bool) -> Rows {
        let mut rows = match self {
            Self::Table(table) => table.rows(event),
            Self::Scheme(scheme) => vec![scheme.row(event)],
        };
        match self {
            _ if !reviewed => {}
            Self::Table(table) => review::mark_table(table, &mut rows, event.comparison),
            Self::Scheme(scheme) => review::mark_scheme(scheme, &mut rows[0], event.comparison),
        }
        rows
    }

    pub fn sheet(self, events: &[Comparison]) -> Sheet {
        let reviewed = review::is_from_casebook(events);
        let rows = |(number, event)| self.rows(&Event::new(event, number), reviewed);
        Sheet { rows: crossread_render::numbered(events).flat_map(rows).collect(), ..self.header(reviewed) }
    }
}
