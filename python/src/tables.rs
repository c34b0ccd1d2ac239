//! Several events together: as a table's cells, as a file, and as a list for people.

use std::sync::Arc;

use crossread_output::export::{Actors, Export, Scheme, Table};
use crossread_output::{html, terminal};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use rayon::prelude::*;

use crate::results::{Comparison, Reading, invalid, json, layout};
use crate::work::run;

#[pyclass(frozen, module = "crossread._native")]
pub struct Pile(Arc<[crossread::Comparison]>);

/// A scheme's name, its file's content unless it is built in, and that of a list of actors.
type SchemeFiles = (String, Option<PyBackedBytes>, Option<PyBackedBytes>);

fn scheme((name, file, actors): SchemeFiles) -> PyResult<Scheme> {
    fn parsed<T>(
        name: &str,
        bytes: &[u8],
        parse: fn(&str) -> Result<T, crossread_output::export::Error>,
    ) -> PyResult<T> {
        let (text, _) = crossread_formats::decode_text(bytes).ok_or_else(|| invalid(format!("{name} is not text")))?;
        parse(&text).map_err(|error| invalid(format!("{name}: {error}")))
    }
    let unknown = || invalid(format!("the scheme {name:?} is neither a file nor {}", Scheme::NAMES.join(", ")));
    let scheme =
        file.map_or_else(|| Scheme::built_in(&name).ok_or_else(unknown), |file| parsed(&name, &file, Scheme::parse))?;
    let actors = actors.map(|file| parsed("the list of actors", &file, Actors::parse)).transpose()?;
    Ok(scheme.with_actors(actors.unwrap_or_default()))
}

#[pymethods]
impl Pile {
    #[staticmethod]
    fn of_events(py: Python<'_>, events: Vec<Py<Comparison>>) -> PyResult<Self> {
        let events: Vec<_> = events.iter().map(|event| event.get().clone()).collect();
        run(py, None, move |_| Ok(Self(events.par_iter().map(Comparison::whole).collect::<Vec<_>>().into())))
    }

    /// Each reading as an event of its own.
    #[staticmethod]
    fn of_readings(py: Python<'_>, readings: Vec<Py<Reading>>) -> PyResult<Self> {
        let readings: Vec<_> = readings.iter().map(|reading| reading.get().clone()).collect();
        let alone = |reading: &Reading| crossread::compare(vec![reading.open().into_owned()]);
        run(py, None, move |_| Ok(Self(readings.par_iter().map(alone).collect::<Vec<_>>().into())))
    }

    /// The header and the rows, as JSON.
    fn sheet(&self, py: Python<'_>, table: &str, scheme: Option<SchemeFiles>) -> PyResult<String> {
        let (events, table) = (Arc::clone(&self.0), table.parse::<Table>().map_err(invalid)?);
        let scheme = scheme.map(self::scheme).transpose()?;
        run(py, None, move |_| {
            let sheet = scheme.map_or_else(|| table.sheet(&events), |scheme| scheme.sheet(&events));
            json(&(sheet.columns, sheet.rows))
        })
    }

    fn export(
        &self,
        py: Python<'_>,
        format: &str,
        table: Option<&str>,
        scheme: Option<SchemeFiles>,
    ) -> PyResult<Vec<u8>> {
        let (events, mut export) = (Arc::clone(&self.0), Export::new(format.parse().map_err(invalid)?));
        if let Some(table) = table {
            export = export.table(table.parse().map_err(invalid)?);
        }
        if let Some(files) = scheme {
            export = export.scheme(self::scheme(files)?);
        }
        run(py, None, move |_| export.write(&events).map_err(invalid))
    }

    fn text(&self, py: Python<'_>, width: usize) -> PyResult<String> {
        let events = Arc::clone(&self.0);
        run(py, None, move |_| Ok(terminal::stories(&events, layout(width))))
    }

    fn html(&self, py: Python<'_>) -> PyResult<String> {
        let events = Arc::clone(&self.0);
        run(py, None, move |_| Ok(html::pile(&events)))
    }
}
