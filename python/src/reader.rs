//! A reader with a user's own words and places.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::inputs::Problem;

#[pyclass(frozen, module = "crossread._native")]
pub struct Reader {
    pub inner: crossread::Reader,
    #[pyo3(get)]
    problems: Vec<Problem>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python<'_>, lexicons: Vec<PathBuf>, gazetteers: Vec<PathBuf>) -> PyResult<Self> {
        let fault = |path: &PathBuf, cause: &dyn std::fmt::Display| {
            PyValueError::new_err(format!("{}: {cause}", path.display()))
        };
        py.detach(|| {
            let (mut inner, mut problems) = (crossread::Reader::new(), Vec::new());
            for path in &lexicons {
                let rows = crossread_formats::decode_text(&std::fs::read(path)?);
                let (rows, guess) = rows.ok_or_else(|| fault(path, &"is not text"))?;
                problems.extend(guess.map(|guess| (false, format!("{}: {guess}", path.display()))));
                inner = inner.with_lexicon(&rows).map_err(|error| fault(path, &error))?;
            }
            for path in &gazetteers {
                let rows = inner.add_gazetteer(BufReader::new(File::open(path)?));
                let rows = rows.map_err(|error| fault(path, &error))?;
                problems.extend(rows.iter().map(|row| (true, format!("{}: {row}", path.display()))));
            }
            Ok(Self { inner, problems })
        })
    }
}
