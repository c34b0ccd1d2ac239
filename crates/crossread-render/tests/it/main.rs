//! Every view of invented reports: hostile, numerous or narrow.

mod account;
mod brevity;
mod folding;
mod safety;

use crossread::{Comparison, Reader, Reading, Report};
use crossread_render::terminal::Options;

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
    let report = |n: usize| {
        let filler: String =
            (0..40).map(|word| format!(" w{}x", (n * 7919 + word * word * 31 + word * n) % 9973)).collect();
        let hour = n * 24 / reports;
        let text = format!(
            "The death toll from the landslide in Aldmere rose to {}, police said. It destroyed 40 houses. Notes{filler}.",
            10 + hour
        );
        read(&format!("report-{n}"), Some(&format!("2024-05-02T{hour:02}:00:00Z")), &text)
    };
    crossread::compare((0..reports).map(report).collect())
}
