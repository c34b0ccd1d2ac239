//! The package's functions. Each gives `None` or an empty list where no report could be read.

use std::ffi::OsString;
use std::io::Write;

use crossread_casebook::Audience;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::inputs::Inputs;
use crate::reader::Reader;
use crate::results::{Check, Comparison, Reading, json};
use crate::work::run;

/// The reports as JSON, unread.
#[pyfunction]
pub fn load(py: Python<'_>, inputs: &mut Inputs) -> PyResult<Vec<String>> {
    let inputs = inputs.take();
    run(py, None, move |stop| {
        let mut reports = Vec::new();
        inputs.for_each(stop, |mut unread| reports.push(json(unread.report())));
        reports.into_iter().collect()
    })
}

#[pyfunction]
pub fn read(py: Python<'_>, inputs: &mut Inputs, reader: &Reader, threads: Option<usize>) -> PyResult<Vec<Reading>> {
    let (inputs, reader) = (inputs.take(), reader.inner.clone());
    run(py, threads, move |stop| Ok(inputs.read_as_json(&reader, stop)))
}

#[pyfunction]
pub fn compare(
    py: Python<'_>,
    inputs: &mut Inputs,
    reader: &Reader,
    threads: Option<usize>,
) -> PyResult<Option<Comparison>> {
    let (inputs, reader) = (inputs.take(), reader.inner.clone());
    run(py, threads, move |stop| match inputs.lone_casebook() {
        Some(book) if book.events() > 1 => {
            Err(PyValueError::new_err(format!("the casebook holds {} events; stories() gives them", book.events())))
        }
        Some(book) => Ok(book.comparisons(&reader, Audience::Desk).pop().map(Comparison::from)),
        None => {
            let readings = inputs.read(&reader, stop);
            Ok((!readings.is_empty()).then(|| crossread::compare(readings).into()))
        }
    })
}

#[pyfunction]
pub fn stories(
    py: Python<'_>,
    inputs: &mut Inputs,
    reader: &Reader,
    threads: Option<usize>,
    incidents: bool,
) -> PyResult<Vec<Comparison>> {
    let (inputs, reader) = (inputs.take(), reader.inner.clone());
    run(py, threads, move |stop| {
        let events = match inputs.lone_casebook() {
            Some(book) => book.comparisons(&reader, Audience::Desk),
            None => {
                let mut readings = inputs.read(&reader, stop);
                if incidents {
                    reader.add_excerpts(&mut readings);
                }
                crossread::stories_with_progress(readings, &|_, _| stop.heed())
            }
        };
        Ok(events.into_iter().map(Comparison::from).collect())
    })
}

#[pyfunction]
pub fn check(
    py: Python<'_>,
    draft: &Reading,
    inputs: &mut Inputs,
    reader: &Reader,
    threads: Option<usize>,
) -> PyResult<Option<Check>> {
    let (draft, inputs, reader) = (draft.open().into_owned(), inputs.take(), reader.inner.clone());
    run(py, threads, move |stop| {
        let mut sources = inputs.read(&reader, stop);
        // A draft that is kept in its sources' folder would support its own every word.
        let own = &draft.report;
        let twin = sources.iter().position(|source| source.report.id == own.id && source.report.text == own.text);
        if let Some(index) = twin.filter(|_| sources.len() > 1) {
            inputs.warn(format!("{} is the draft itself, and was left out of the sources", own.id));
            sources.remove(index);
        }
        Ok((!sources.is_empty()).then(|| crossread::check(draft, sources).into()))
    })
}

/// Runs the `crossread` command, and returns its exit status.
#[pyfunction]
pub fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = crossread_cli::run(arguments);
        // Only a Rust program flushes this as it ends.
        let _ = std::io::stdout().flush();
        status
    })
}
