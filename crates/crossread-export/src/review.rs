//! Marks a reviewer's changes in the rows that they bear on. Only the sheets of a casebook get this column.

use crossread::{Amended, Comparison};
use crossread_render::words;

use crate::{Cell, Scheme, Table};

pub const COLUMN: &str = "review_changes";

/// For each table besides that of events: the changes that it shows, and the column that names their subject.
const SUBJECTS: [(&str, &[&str], &str); 4] = [
    ("findings", &["finding"], "topic"),
    ("figures", &["figure", "report"], "report"),
    ("quotations", &["report"], "report"),
    ("victims", &["victim"], "name"),
];

fn changes(event: &Comparison) -> &[Amended] {
    event.review.as_ref().map_or(&[], |review| &review.changes)
}

/// An event's rows in a table.
pub fn mark_table(table: Table, rows: &mut [Vec<Cell>], event: &Comparison) {
    let subjects = SUBJECTS.iter().find(|(name, ..)| *name == table.name());
    let subjects =
        subjects.and_then(|(_, about, column)| Some((about, table.columns().iter().position(|it| it == column)?)));
    for row in rows {
        let bears = |change: &&Amended| match subjects {
            Some((about, column)) => {
                about.contains(&&*change.about) && Cell::from(change.subject.as_deref()) == row[column]
            }
            None => change.about != "cell",
        };
        row.push(Cell::list(changes(event).iter().filter(bears).map(words::amended)));
    }
}

/// An event's row in a scheme. The cells that a reviewer decided are filled in too.
pub fn mark_scheme(scheme: &Scheme, row: &mut Vec<Cell>, event: &Comparison) {
    let mut marks = Vec::new();
    for mut change in changes(event).iter().cloned() {
        if change.about == "cell" {
            let is_own = change.subject.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(scheme.name()));
            let Some(at) = scheme.columns().iter().position(|name| is_own && *name == change.field) else { continue };
            let read = std::mem::replace(&mut row[at], cell(change.now.as_deref()));
            change.read = (read != Cell::Empty).then(|| read.to_string());
        }
        marks.push(words::amended(&change));
    }
    row.push(Cell::list(marks));
}

/// A number only where it would be written the same again, so that a code such as 007 stays.
fn cell(value: Option<&str>) -> Cell {
    let number = value.and_then(|text| text.parse::<f64>().ok().filter(|it| it.is_finite() && it.to_string() == text));
    number.map_or_else(|| value.into(), Cell::Number)
}
