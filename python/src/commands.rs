//! The package's functions. Each gives `None` or an empty list where no report could be read.

use std::ffi::OsString;
use std::io::Write;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::inputs::Inputs;
use crate::reader::Reader;
use crate::results::{Check, Comparison, Reading, json};
use crate::second::SecondReader;
use crate::work::run;

const FILED: &str = "a casebook keeps what a second reader has said; give the reader to `crossread add`";

/// The reports as JSON, unread.
#[pyfunction]
pub fn load(py: Python<'_>, inputs: &mut Inputs) -> PyResult<Vec<String>> {
    let inputs = inputs.take();
    run(py, None, move |stop| {
        let mut reports = Vec::new();
        inputs.for_each(stop, |unread| reports.push(json(&unread.into_report())));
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
    second: Option<&SecondReader>,
) -> PyResult<Option<Comparison>> {
    let (inputs, reader, second) = (inputs.take(), reader.inner.clone(), second.cloned());
    run(py, threads, move |stop| match inputs.lone_casebook() {
        Some(_) if second.is_some() => Err(PyValueError::new_err(FILED)),
        Some(book) if book.events() > 1 => {
            Err(PyValueError::new_err(format!("the casebook holds {} events; stories() gives them", book.events())))
        }
        Some(book) => Ok(book.comparisons(&reader, inputs.audience).pop().map(Comparison::from)),
        None => {
            let mut events = [inputs.read(&reader, stop)];
            second.iter().for_each(|second| second.read(&reader, &mut events, &inputs, stop));
            let [readings] = events;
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
    second: Option<&SecondReader>,
    incidents: bool,
) -> PyResult<Vec<Comparison>> {
    let (inputs, reader, second) = (inputs.take(), reader.inner.clone(), second.cloned());
    run(py, threads, move |stop| {
        let mut events = match inputs.lone_casebook() {
            Some(_) if second.is_some() => return Err(PyValueError::new_err(FILED)),
            Some(book) => book.comparisons(&reader, inputs.audience),
            None => {
                let mut readings = inputs.read(&reader, stop);
                if incidents {
                    reader.add_excerpts(&mut readings);
                }
                crossread::stories_with_progress(readings, &|_, _| stop.heed())
            }
        };
        if let Some(second) = second {
            let mut readings: Vec<_> = events.into_iter().map(|event| event.reports).collect();
            second.read(&reader, &mut readings, &inputs, stop);
            events = readings.into_par_iter().map(|readings| crossread::pile::story(readings, &[])).collect();
        }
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
    second: Option<&SecondReader>,
) -> PyResult<Option<Check>> {
    let second = second.cloned();
    let (draft, inputs, reader) = (draft.open().into_owned(), inputs.take(), reader.inner.clone());
    run(py, threads, move |stop| {
        if let Some(book) = inputs.lone_casebook().filter(|book| book.events() == 1) {
            if second.is_some() {
                return Err(PyValueError::new_err(FILED));
            }
            let event = book.comparisons(&reader, inputs.audience).pop();
            return Ok(event.map(|event| crossread_casebook::check(draft, &event).into()));
        }
        let mut sources = inputs.read(&reader, stop);
        // A draft that is kept in its sources' folder would support its own every word.
        let own = &draft.report;
        let twin = sources.iter().position(|source| source.report.id == own.id && source.report.text == own.text);
        if let Some(index) = twin.filter(|_| sources.len() > 1) {
            inputs.warn(format!("{} is the draft itself, and was left out of the sources", own.id));
            sources.remove(index);
        }
        second.iter().for_each(|second| second.read(&reader, std::slice::from_mut(&mut sources), &inputs, stop));
        Ok((!sources.is_empty()).then(|| crossread::check(draft, sources).into()))
    })
}

/// The requests for one event, as lines of a batch.
#[pyfunction]
pub fn ask(
    py: Python<'_>,
    inputs: &mut Inputs,
    reader: &Reader,
    model: String,
    context: usize,
) -> PyResult<Vec<String>> {
    let (inputs, reader) = (inputs.take(), reader.inner.clone());
    run(py, None, move |stop| {
        let requests = crossread_ask::requests(&reader, &inputs.read(&reader, stop), context);
        Ok(requests.iter().map(|request| request.batch_line(&model).to_string()).collect())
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
