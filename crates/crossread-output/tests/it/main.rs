//! Every view of invented reports: hostile, numerous or narrow.

mod account;
mod brevity;
mod export;
mod folding;
mod safety;

use crossread::{Comparison, Reader, Reading, Report};
use crossread_output::terminal::Options;

fn read(id: &str, published: Option<&str>, text: &str) -> Reading {
    let mut report = Report::new(id, text);
    report.published = published.map(str::to_owned);
    Reader::new().read(report)
}

fn plain(width: usize) -> Options {
    Options { width, colour: false, all: false }
}

/// Reports of one landslide, each in words of its own, with a toll that rises by the hour.
fn landslide(reports: usize) -> Comparison {
    let toll = |dead| {
        format!("The death toll from the landslide in Aldmere rose to {dead}, police said. It destroyed 40 houses.")
    };
    // Every toll has two digits, so one set of labels fits all the reports.
    let labels = read("first", None, &toll(10)).labels;
    let report = |n: usize| {
        let filler: String =
            (0..40).map(|word| format!(" w{}x", (n * 7919 + word * word * 31 + word * n) % 9973)).collect();
        let hour = n * 24 / reports;
        let mut report = Report::new(format!("report-{n}"), format!("{} Notes{filler}.", toll(10 + hour)));
        report.published = Some(format!("2024-05-02T{hour:02}:00:00Z"));
        Reader::new().read_labelled(report, labels.clone())
    };
    crossread::compare((0..reports).map(report).collect())
}
