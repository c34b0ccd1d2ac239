//! Marks a reviewer's changes in the rows that they bear on. Only the sheets of a casebook get this column.

use crate::phrasing;
use crossread::{Amended, Changed, Comparison};

use crate::export::{Cell, Scheme, Table};

pub const COLUMN: &str = "review_changes";

/// The column whose cell names what a change is about, in a table's rows. `None` if it bears on none of them.
fn subject_column(table: Table, about: Changed) -> Option<&'static str> {
    match (table, about) {
        (Table::Findings, Changed::Finding) => Some("topic"),
        (Table::Findings | Table::Figures, Changed::Figure | Changed::Report) => Some("report"),
        (Table::Quotations, Changed::Report) => Some("report"),
        (Table::Victims, Changed::Victim) => Some("name"),
        _ => None,
    }
}

fn changes(event: &Comparison) -> &[Amended] {
    event.review.as_ref().map_or(&[], |review| &review.changes)
}

/// An event's rows in a table.
pub fn mark_table(table: Table, rows: &mut [Vec<Cell>], event: &Comparison) {
    let columns = table.columns();
    let index = |about| columns.iter().position(|name| Some(&**name) == subject_column(table, about));
    for row in rows {
        let bears = |change: &&Amended| match table {
            Table::Events | Table::WhoSaysWhat => change.about != Changed::Cell,
            // One who was taken off has no row of their own.
            Table::Victims if change.about == Changed::Victim && change.now.is_none() => true,
            _ => index(change.about).is_some_and(|at| Cell::from(change.subject.as_deref()) == row[at]),
        };
        row.push(Cell::list(changes(event).iter().filter(bears).map(|change| phrasing::amended(change, event))));
    }
}

/// An event's row in a scheme. The cells that a reviewer decided are filled in too.
pub fn mark_scheme(scheme: &Scheme, row: &mut Vec<Cell>, event: &Comparison) {
    let mut marks = Vec::new();
    for mut change in changes(event).iter().cloned() {
        if change.about == Changed::Cell {
            let is_own = change.subject.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(scheme.name()));
            let Some(at) = scheme.columns().iter().position(|name| is_own && *name == change.field) else { continue };
            let read = std::mem::replace(&mut row[at], cell(change.now.as_deref()));
            change.read = (read != Cell::Empty).then(|| read.to_string());
        }
        marks.push(phrasing::amended(&change, event));
    }
    row.push(Cell::list(marks));
}

/// A number only where it would be written the same again, so that a code such as 007 stays.
fn cell(value: Option<&str>) -> Cell {
    let number = value.and_then(|text| text.parse::<f64>().ok().filter(|it| it.is_finite() && it.to_string() == text));
    number.map_or_else(|| value.into(), Cell::Number)
}
