//! Handles on results. Readings are shared, so that asking for an event's record does not convert its reports.

use std::borrow::Cow;
use std::sync::Arc;

use crossread_output::{html, terminal};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::work::run;

pub fn layout(width: usize) -> terminal::Options {
    terminal::Options { width, colour: false, all: false }
}

pub fn invalid(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(invalid)
}

fn parsed<T: DeserializeOwned + Send>(py: Python<'_>, json: &str) -> PyResult<T> {
    py.detach(|| serde_json::from_str(json)).map_err(invalid)
}

#[pyclass(frozen, module = "crossread._native")]
#[derive(Clone)]
pub struct Reading(Held);

#[derive(Clone)]
enum Held {
    Open(Arc<crossread::Reading>),
    /// A batch is kept so: it takes half the memory, and is what Python asks for next.
    Json(Arc<str>),
}

impl Reading {
    pub fn as_json(reading: &crossread::Reading) -> Self {
        Self(Held::Json(serde_json::to_string(reading).expect("plain data has JSON").into()))
    }

    pub fn open(&self) -> Cow<'_, crossread::Reading> {
        match &self.0 {
            Held::Open(reading) => Cow::Borrowed(reading),
            Held::Json(json) => Cow::Owned(serde_json::from_str(json).expect("a reading's own JSON is valid")),
        }
    }
}

impl From<crossread::Reading> for Reading {
    fn from(reading: crossread::Reading) -> Self {
        Self(Held::Open(Arc::new(reading)))
    }
}

fn share(readings: &mut Vec<crossread::Reading>) -> Arc<[Reading]> {
    std::mem::take(readings).into_iter().map(Reading::from).collect()
}

fn copies(readings: &[Reading]) -> Vec<crossread::Reading> {
    readings.iter().map(|reading| reading.open().into_owned()).collect()
}

#[pymethods]
impl Reading {
    #[new]
    fn new(py: Python<'_>, json: &str) -> PyResult<Self> {
        parsed::<crossread::Reading>(py, json).map(Self::from)
    }

    fn json(&self) -> PyResult<Cow<'_, str>> {
        match &self.0 {
            Held::Open(reading) => json(&**reading).map(Cow::Owned),
            Held::Json(json) => Ok(Cow::Borrowed(json)),
        }
    }

    fn text(&self, py: Python<'_>, width: usize) -> PyResult<String> {
        let own = self.clone();
        run(py, None, move |_| {
            Ok(terminal::reading(&own.open(), terminal::Options { all: true, ..layout(width) }, false))
        })
    }
}

#[pyclass(frozen, module = "crossread._native")]
#[derive(Clone)]
pub struct Comparison {
    /// Without its reports.
    rest: Arc<crossread::Comparison>,
    reports: Arc<[Reading]>,
}

impl From<crossread::Comparison> for Comparison {
    fn from(mut comparison: crossread::Comparison) -> Self {
        Self { reports: share(&mut comparison.reports), rest: Arc::new(comparison) }
    }
}

impl Comparison {
    pub fn whole(&self) -> crossread::Comparison {
        let mut comparison = crossread::Comparison::clone(&self.rest);
        comparison.reports = copies(&self.reports);
        comparison
    }
}

#[pymethods]
impl Comparison {
    #[new]
    fn new(py: Python<'_>, json: &str) -> PyResult<Self> {
        parsed::<crossread::Comparison>(py, json).map(Self::from)
    }

    fn json(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| json(&self.whole()))
    }

    /// The JSON without the reports.
    fn brief_json(&self) -> PyResult<String> {
        json(&*self.rest)
    }

    fn reports(&self) -> Vec<Reading> {
        self.reports.to_vec()
    }

    fn text(&self, py: Python<'_>, width: usize) -> PyResult<String> {
        let own = self.clone();
        run(py, None, move |_| Ok(terminal::comparison(&own.whole(), layout(width))))
    }

    fn html(&self, py: Python<'_>) -> PyResult<String> {
        let own = self.clone();
        run(py, None, move |_| Ok(html::comparison(&own.whole())))
    }

    fn account_text(&self, py: Python<'_>) -> PyResult<String> {
        let own = self.clone();
        run(py, None, move |_| Ok(crossread_output::account_text(&own.whole())))
    }
}

#[pyclass(frozen, module = "crossread._native")]
#[derive(Clone)]
pub struct Check {
    /// Without its sources.
    rest: Arc<crossread::Check>,
    sources: Arc<[Reading]>,
}

impl From<crossread::Check> for Check {
    fn from(mut check: crossread::Check) -> Self {
        Self { sources: share(&mut check.sources), rest: Arc::new(check) }
    }
}

impl Check {
    fn whole(&self) -> crossread::Check {
        let mut check = crossread::Check::clone(&self.rest);
        check.sources = copies(&self.sources);
        check
    }
}

#[pymethods]
impl Check {
    #[new]
    fn new(py: Python<'_>, json: &str) -> PyResult<Self> {
        parsed::<crossread::Check>(py, json).map(Self::from)
    }

    fn json(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| json(&self.whole()))
    }

    /// The JSON without the sources.
    fn brief_json(&self) -> PyResult<String> {
        json(&*self.rest)
    }

    fn draft(&self) -> Reading {
        self.rest.draft.clone().into()
    }

    fn sources(&self) -> Vec<Reading> {
        self.sources.to_vec()
    }

    fn text(&self, py: Python<'_>, width: usize) -> PyResult<String> {
        let own = self.clone();
        run(py, None, move |_| Ok(terminal::check(&own.whole(), &own.rest.draft.report.id, None, layout(width))))
    }

    fn html(&self, py: Python<'_>) -> PyResult<String> {
        let own = self.clone();
        run(py, None, move |_| Ok(html::check(&own.whole(), &own.rest.draft.report.id)))
    }
}
