//! Exports of what the real reader makes of some reports. All of them are invented.

mod coding;
mod files;
mod schemes;
mod tables;

use crossread::{Comparison, Reader, Report};
use crossread_output::export::{Cell, Sheet};

/// Compares reports given as an outlet, a day in March 2021 and a text.
fn event(reports: &[(&str, u32, &str)]) -> Comparison {
    let reader = Reader::new();
    let read = |&(outlet, day, text): &(&str, u32, &str)| {
        let mut report = Report::new(outlet.to_lowercase(), text);
        (report.outlet, report.published) = (Some(outlet.into()), Some(format!("2021-03-{day:02}")));
        report.url = Some(format!("https://{}.example/", report.id));
        reader.read(report)
    };
    crossread::compare(reports.iter().map(read).collect())
}

fn ferry() -> Comparison {
    event(&[
        (
            "Post",
            3,
            "At least 12 people were killed, four of them children, when a ferry sank in Bergen, Norway, on Tuesday, \
             police said.\n\n\"We are still searching,\" Mayor Ana Ruiz said.\n\nThe captain, Tom Bell, 54, was killed.",
        ),
        ("Wire", 3, "A ferry sank in Bergen, Norway, on Tuesday. The coast guard said that 25 people were injured."),
        ("Radio", 3, "Hospital officials said 60 people were injured when the ferry went down near Bergen on Tuesday."),
    ])
}

/// Some columns of each row, between bars.
fn rows(sheet: &Sheet, columns: &str) -> Vec<String> {
    let place = |name| sheet.columns.iter().position(|column| column == name).unwrap_or_else(|| panic!("no {name}"));
    let line =
        |row: &Vec<Cell>| columns.split(' ').map(|name| row[place(name)].to_string()).collect::<Vec<_>>().join("|");
    sheet.rows.iter().map(line).collect()
}
