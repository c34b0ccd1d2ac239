//! The files with which a user changes crossread. One that is accepted is also put to use.

use std::sync::LazyLock;

use crossread::{Comparison, Reader, Report};
use crossread_output::export::{Export, Format, Scheme};

use crate::readings::{assert_sound, read_all};

/// Rows of a lexicon, and after a line of `====` a text to read with them.
pub fn lexicon(bytes: &[u8]) {
    let file = String::from_utf8_lossy(bytes);
    let (rows, text) = file.split_once("\n====\n").unwrap_or((&file, "Raiders killed two guards, police said."));
    match Reader::new().with_lexicon(rows) {
        Ok(reader) => assert_sound(&reader.read(Report::new("a", text))),
        Err(error) => assert!((1..=rows.lines().count()).contains(&error.line), "{error}"),
    }
}

/// A coding scheme.
pub fn scheme(bytes: &[u8]) {
    static EVENTS: LazyLock<Vec<Comparison>> = LazyLock::new(|| {
        let piles = [include_str!("../seeds/reconcile/raid"), include_str!("../seeds/reconcile/vague"), ""];
        piles.into_iter().map(|pile| crossread::compare(read_all(pile))).collect()
    });
    if let Ok(scheme) = Scheme::parse(&String::from_utf8_lossy(bytes)) {
        for format in [Format::Csv, Format::GeoJson] {
            Export::new(format).scheme(scheme.clone()).write(&EVENTS).unwrap();
        }
    }
}

/// A GeoNames dump.
pub fn gazetteer(bytes: &[u8]) {
    let mut reader = Reader::new();
    if reader.add_gazetteer(bytes).is_ok() {
        let reading = reader.read(Report::new("a", "A flood killed nine in Dunmarrow, Nigeria."));
        if let Some(place) = reading.event.location {
            let within = |degrees: Option<f64>, most: f64| degrees.is_none_or(|degrees| degrees.abs() <= most);
            assert!(within(place.latitude, 90.0) && within(place.longitude, 180.0), "{place:?}");
        }
    }
}
