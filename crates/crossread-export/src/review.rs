//! Marks a reviewer's changes in the rows that they bear on. Only the sheets of a casebook get this column.

use std::collections::BTreeMap;

use crossread::{Amended, Comparison};
use crossread_render::words;

use crate::{Cell, Sheet};

const COLUMN: &str = "review_changes";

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

fn is_from_casebook(events: &[Comparison]) -> bool {
    events.iter().any(|event| event.review.is_some())
}

/// A table, each of whose rows begins with its event's number.
pub fn mark_table(mut sheet: Sheet, events: &[Comparison]) -> Sheet {
    if !is_from_casebook(events) {
        return sheet;
    }
    let by_number: BTreeMap<_, _> =
        events.iter().filter_map(|it| Some((it.review.as_ref()?.event.to_string(), changes(it)))).collect();
    let subjects = SUBJECTS.iter().find(|(table, ..)| *table == sheet.name);
    let subjects =
        subjects.and_then(|(_, about, column)| Some((about, sheet.columns.iter().position(|it| it == column)?)));
    for row in &mut sheet.rows {
        let bears = |change: &&Amended| match subjects {
            Some((about, column)) => {
                about.contains(&&*change.about) && Cell::from(change.subject.as_deref()) == row[column]
            }
            None => change.about != "cell",
        };
        let own = by_number.get(&row[0].to_string()).copied().unwrap_or_default();
        row.push(Cell::list(own.iter().filter(bears).map(words::amended)));
    }
    sheet.columns.push(COLUMN.into());
    sheet
}

/// A scheme's sheet, which has a row for each event. The cells that a reviewer decided are filled in too.
pub fn mark_scheme(mut sheet: Sheet, events: &[Comparison]) -> Sheet {
    if !is_from_casebook(events) {
        return sheet;
    }
    for (row, event) in sheet.rows.iter_mut().zip(events) {
        let mut marks = Vec::new();
        for mut change in changes(event).iter().cloned() {
            if change.about == "cell" {
                let is_own = change.subject.as_ref().is_some_and(|scheme| scheme.eq_ignore_ascii_case(&sheet.name));
                let Some(at) = sheet.columns.iter().position(|name| is_own && *name == change.field) else { continue };
                let read = std::mem::replace(&mut row[at], cell(change.now.as_deref()));
                change.read = (read != Cell::Empty).then(|| read.to_string());
            }
            marks.push(words::amended(&change));
        }
        row.push(Cell::list(marks));
    }
    sheet.columns.push(COLUMN.into());
    sheet
}

/// A number only where it would be written the same again, so that a code such as 007 stays.
fn cell(value: Option<&str>) -> Cell {
    let number = value.and_then(|text| text.parse::<f64>().ok().filter(|it| it.is_finite() && it.to_string() == text));
    number.map_or_else(|| value.into(), Cell::Number)
}
