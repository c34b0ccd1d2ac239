//! The steps of `stories` for Spark, which holds the pile between them. [`crossread::pile`] explains them.
//!
//! Readings and profiles travel as MessagePack, which keeps every number exactly. Spark gives each task
//! one core, so these steps keep to one thread.

use std::collections::HashMap;
use std::ops::ControlFlow;

use crossread::pile::{self, NEIGHBOURS, Profile};
use crossread_formats::{Input, Item, Options, Severity};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde::de::DeserializeOwned;

use crate::inputs::{Problem, set_option};
use crate::reader::Reader;
use crate::results::{invalid, json};
use crate::work::{contained, run};

/// A report's id, its rank, its keys, its profile and its reading.
type Filed = (String, i64, Vec<i64>, Vec<u8>, Vec<u8>);

fn unpacked<T: DeserializeOwned>(packed: &[PyBackedBytes]) -> PyResult<Vec<T>> {
    packed.iter().map(|bytes| rmp_serde::from_slice(bytes).map_err(invalid)).collect()
}

/// Reads a batch of JSON Lines, each with the name that serves as its id if it has none.
#[pyfunction]
pub fn file_rows(
    py: Python<'_>,
    rows: Vec<(String, PyBackedBytes)>,
    options: HashMap<String, String>,
    reader: &Reader,
    incidents: bool,
) -> PyResult<Vec<(Vec<Filed>, Vec<Problem>)>> {
    let (mut settings, reader) = (Options::default(), reader.inner.clone());
    options.into_iter().try_for_each(|(name, value)| set_option(&mut settings, &name, value))?;
    run(py, Some(1), move |_| {
        let file = |(name, line): (String, PyBackedBytes)| {
            let input = Input::Lines { name, first: 1, bytes: line.to_vec() };
            contained(|| file_row(input, &settings, &reader, incidents))
                .unwrap_or_else(|fault| (Vec::new(), vec![(true, fault)]))
        };
        Ok(rows.into_iter().map(file).collect())
    })
}

fn file_row(row: Input, options: &Options, reader: &crossread::Reader, incidents: bool) -> (Vec<Filed>, Vec<Problem>) {
    const PACKS: &str = "plain data can be packed";
    let (mut filed, mut problems) = (Vec::new(), Vec::new());
    crossread_formats::read(&[row], options, |item| {
        match item {
            Item::Report(report) => {
                let mut readings = vec![reader.read(report)];
                if incidents {
                    reader.add_excerpts(&mut readings);
                }
                for reading in readings {
                    let profile = Profile::of(&reading);
                    let keys = profile.keys().into_iter().map(u64::cast_signed).collect();
                    // A reading leaves some fields out, so it needs their names.
                    let packed =
                        (rmp_serde::to_vec(&profile).expect(PACKS), rmp_serde::to_vec_named(&reading).expect(PACKS));
                    filed.push((reading.report.id, profile.rank(), keys, packed.0, packed.1));
                }
            }
            Item::Problem(problem) => problems.push((problem.severity == Severity::Skipped, problem.cause)),
            Item::Casebook(_) => {}
        }
        ControlFlow::Continue(())
    });
    (filed, problems)
}

/// The related pairs among postings that are in order of key, rank and id, as indexes.
#[pyfunction]
pub fn related_neighbours(
    py: Python<'_>,
    keys: Vec<i64>,
    profiles: Vec<PyBackedBytes>,
) -> PyResult<Vec<(usize, usize)>> {
    run(py, Some(1), move |_| {
        let (mut pairs, mut start) = (Vec::new(), 0);
        for length in keys.chunk_by(|a, b| a == b).map(<[_]>::len) {
            if length > 1 {
                let packed = profiles.get(start..start + length).ok_or_else(|| invalid("a key has no profile"))?;
                let under_key: Vec<Profile> = unpacked(packed)?;
                let near = (0..length).flat_map(|a| (a + 1..length).take(NEIGHBOURS).map(move |b| (a, b)));
                let related = near.filter(|&(a, b)| pile::related(&under_key[a], &under_key[b]));
                pairs.extend(related.map(|(a, b)| (start + a, start + b)));
            }
            start += length;
        }
        Ok(pairs)
    })
}

/// The events of one connected set, as indexes.
#[pyfunction]
pub fn cluster(py: Python<'_>, profiles: Vec<PyBackedBytes>, pairs: Vec<(usize, usize)>) -> PyResult<Vec<Vec<usize>>> {
    run(py, Some(1), move |_| Ok(pile::cluster(&unpacked(&profiles)?, &pairs)))
}

/// One event's reports in order, its record and its whole comparison; the last two as JSON.
#[pyfunction]
pub fn story(py: Python<'_>, readings: Vec<PyBackedBytes>) -> PyResult<(Vec<String>, String, String)> {
    run(py, Some(1), move |_| {
        let story = pile::story(unpacked(&readings)?, &[]);
        let ids = story.reports.iter().map(|reading| reading.report.id.clone()).collect();
        Ok((ids, json(&story.record)?, json(&story)?))
    })
}
