//! A user's own language model, as a second reader.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crossread::Reading;
use crossread_ask::{Answerer, Answers, Cache, Endpoint, Watcher};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::inputs::Pending;
use crate::work::Stop;

#[pyclass(frozen, module = "crossread._native")]
#[derive(Clone)]
pub struct SecondReader(Arc<crossread_ask::SecondReader>);

#[pymethods]
impl SecondReader {
    #[staticmethod]
    fn at(url: &str, model: &str, cache: Option<PathBuf>, limits: (usize, usize, u64)) -> PyResult<Self> {
        let (context, at_once, seconds) = limits;
        let endpoint = Endpoint::new(url, model, Duration::from_secs(seconds)).map_err(PyValueError::new_err)?;
        let folder =
            cache.or_else(Cache::usual_folder).ok_or_else(|| PyValueError::new_err("give a folder as cache"))?;
        let source = Answerer::Endpoint(Box::new(endpoint), Some(Cache::open(folder)?));
        Ok(Self(Arc::new(crossread_ask::SecondReader::new(source, context, at_once))))
    }

    #[staticmethod]
    fn of_answers(paths: Vec<PathBuf>, model: Option<&str>, context: usize) -> PyResult<Self> {
        let mut answers = Answers::default();
        for path in paths {
            answers.add(&crossread_formats::decode_text(&std::fs::read(&path)?).unwrap_or_default().0, model);
            if answers.is_empty() {
                return Err(PyValueError::new_err(format!("{} holds no line of a batch's output", path.display())));
            }
        }
        Ok(Self(Arc::new(crossread_ask::SecondReader::new(Answerer::Answers(answers), context, 1))))
    }

    /// The requests that its server has answered, and the tokens read and written.
    fn usage(&self) -> (u64, u64, u64) {
        let usage = self.0.usage();
        (usage.requests, usage.read, usage.written)
    }
}

impl SecondReader {
    /// An event that fails becomes one of the call's problems.
    pub fn read(&self, reader: &crossread::Reader, events: &mut [Vec<Reading>], inputs: &Pending, stop: &Stop) {
        self.0.try_again();
        for events in events.chunks_mut(self.0.at_once()) {
            stop.heed();
            for (result, readings) in self.0.read(reader, events, &Stderr).into_iter().zip(&*events) {
                if let (Err(failure), Some(first)) = (result, readings.first()) {
                    inputs
                        .warn(format!("only the built-in reader has read the event of {}: {failure}", first.report.id));
                }
            }
        }
    }
}

/// A warning would come only once the text had gone.
struct Stderr;

impl Watcher for Stderr {
    fn notice(&self, message: &str) {
        let line = format!("crossread: {message}\n");
        let _ = Python::attach(|py| py.import("sys")?.getattr("stderr")?.call_method1("write", (line,)).map(drop));
    }

    fn advance(&self) {}
}
