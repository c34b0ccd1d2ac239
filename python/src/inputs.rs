//! The inputs of one call, and the reading of them on all threads.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};

use crossread::{Reader, Reading, Report};
use crossread_casebook::{Audience, Contents, Filed};
use crossread_formats::{Input, Item, Options, Severity};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

use crate::work::Stop;
use crate::{results, rows};

/// Enough text to outweigh handing it to a thread.
const BATCH_BYTES: usize = 64 * 1024;

/// Whether a report was lost, and the message.
pub type Problem = (bool, String);

/// Gathers a call's inputs, and afterwards holds what went wrong with them.
#[pyclass(module = "crossread._native")]
#[derive(Default)]
pub struct Inputs {
    pending: Pending,
    /// The number of the row that would go on with the last input.
    next_row: usize,
}

#[derive(Default)]
pub struct Pending {
    inputs: Vec<Input>,
    options: Options,
    pub audience: Audience,
    /// Reports that were read before. They keep what a lexicon or a reviewer made of them.
    readings: Vec<results::Reading>,
    problems: Problems,
}

#[derive(Clone, Default)]
struct Problems(Arc<Mutex<Vec<Problem>>>);

impl Problems {
    fn list(&self) -> MutexGuard<'_, Vec<Problem>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, skipped: bool, message: String) {
        self.list().push((skipped, crossread_output::safe::line(&message)));
    }
}

#[pymethods]
impl Inputs {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn add_json(&mut self, name: &str, number: usize, row: &str) {
        match self.pending.inputs.last_mut() {
            Some(Input::Lines { bytes, .. }) if number == self.next_row => {
                bytes.push(b'\n');
                bytes.extend_from_slice(row.as_bytes());
            }
            _ => self.pending.inputs.push(Input::Lines { name: name.to_owned(), first: number, bytes: row.into() }),
        }
        self.next_row = number + 1;
    }

    /// Adds a row of nothing but texts and whole numbers, and says whether it was one.
    fn add_plain(&mut self, name: &str, number: usize, row: &Bound<'_, PyDict>) -> bool {
        rows::plain_json(row).map(|row| self.add_json(name, number, &row)).is_some()
    }

    fn add_path(&mut self, path: PathBuf) {
        self.pending.inputs.push(Input::Path(path));
    }

    fn add_url(&mut self, url: String) {
        self.pending.inputs.push(Input::Url(url));
    }

    fn add_reading(&mut self, reading: &results::Reading) {
        self.pending.readings.push(reading.clone());
    }

    fn set_option(&mut self, name: &str, value: String) -> PyResult<()> {
        set_option(&mut self.pending.options, name, value)
    }

    fn ask_for_review(&mut self) {
        self.pending.audience = Audience::Desk;
    }

    fn problems(&self) -> Vec<Problem> {
        self.pending.problems.list().clone()
    }
}

impl Inputs {
    /// Hands the inputs to a job, whose problems still come back here.
    pub fn take(&mut self) -> Pending {
        let problems = self.pending.problems.clone();
        std::mem::replace(&mut self.pending, Pending { problems, ..Pending::default() })
    }
}

pub fn set_option(options: &mut Options, name: &str, value: String) -> PyResult<()> {
    let column = match name {
        "text_column" => &mut options.text_column,
        "id_column" => &mut options.id_column,
        "title_column" => &mut options.title_column,
        "outlet_column" => &mut options.outlet_column,
        "date_column" => &mut options.date_column,
        "url_column" => &mut options.url_column,
        "date_order" => {
            let order = value.parse().map_err(|cause| PyValueError::new_err(format!("date_order: {cause}")))?;
            options.date_order = Some(order);
            return Ok(());
        }
        "encoding" => {
            let encoding = value.parse().map_err(|cause| PyValueError::new_err(format!("encoding: {cause}")))?;
            options.encoding = Some(encoding);
            return Ok(());
        }
        _ => return Err(PyValueError::new_err(format!("{name} is not an option"))),
    };
    *column = Some(value);
    Ok(())
}

/// A report that has yet to be read.
pub enum Unread {
    Plain(Box<Report>),
    Filed(Box<Filed>),
}

impl Unread {
    pub fn into_report(self) -> Report {
        match self {
            Self::Plain(report) => *report,
            Self::Filed(filed) => filed.into_report(),
        }
    }

    fn report(&mut self) -> &Report {
        match self {
            Self::Plain(report) => report,
            Self::Filed(filed) => filed.report_mut(),
        }
    }

    fn read(self, reader: &Reader) -> Reading {
        match self {
            Self::Plain(report) => reader.read(*report),
            Self::Filed(filed) => filed.read(reader),
        }
    }
}

impl Pending {
    pub fn warn(&self, message: String) {
        self.problems.add(false, message);
    }

    /// The casebook that is the only input, if there is one.
    pub fn lone_casebook(&self) -> Option<Contents> {
        let ([Input::Path(path)], true) = (self.inputs.as_slice(), self.readings.is_empty()) else { return None };
        // One that cannot be loaded is named when its reports are asked for.
        crossread_formats::is_database(path).then(|| in_scope(path).ok())?
    }

    /// Hands over every report that has yet to be read, in input order.
    pub fn for_each(&self, stop: &Stop, mut each: impl FnMut(Unread)) {
        crossread_formats::read(&self.inputs, &self.options, |item| {
            stop.heed();
            match item {
                Item::Report(report) => each(Unread::Plain(Box::new(report))),
                Item::Problem(problem) => self.problems.add(problem.severity == Severity::Skipped, problem.to_string()),
                Item::Casebook(path) => {
                    self.filed(&path).into_iter().map(Box::new).map(Unread::Filed).for_each(&mut each)
                }
            }
            ControlFlow::Continue(())
        });
    }

    fn filed(&self, path: &Path) -> Vec<Filed> {
        // One in a folder is likely to hold that folder's reports again.
        if !self.inputs.iter().any(|input| matches!(input, Input::Path(named) if named == path)) {
            self.warn(format!("{}: passed over; a casebook is read only when it is named", path.display()));
            return Vec::new();
        }
        match in_scope(path) {
            Ok(contents) => contents.reports(self.audience).collect(),
            Err(error) => {
                self.problems.add(true, format!("{}: {error}", path.display()));
                Vec::new()
            }
        }
    }

    /// Every reading: the new ones in input order, and then those that were given.
    pub fn read(&self, reader: &Reader, stop: &Stop) -> Vec<Reading> {
        let mut readings = self.read_into(reader, stop, |reading| reading);
        for (index, id) in self.new_ids(readings.iter().map(|reading| &reading.report.id)) {
            readings[index].report.id = id;
        }
        readings
    }

    /// As [`Self::read`], for readings that go straight to Python.
    pub fn read_as_json(&self, reader: &Reader, stop: &Stop) -> Vec<results::Reading> {
        let mut kept = self.read_into(reader, stop, |reading| (results::Reading::as_json(&reading), reading.report.id));
        for (index, id) in self.new_ids(kept.iter().map(|(_, id)| id)) {
            let mut renamed = kept[index].0.open().into_owned();
            renamed.report.id = id;
            kept[index].0 = renamed.into();
        }
        kept.into_iter().map(|(reading, _)| reading).collect()
    }

    /// Reading starts while files open.
    fn read_into<T: Send>(&self, reader: &Reader, stop: &Stop, keep: fn(Reading) -> T) -> Vec<T> {
        let mut batches = Vec::new();
        rayon::scope(|scope| {
            let mut start = |batch: Vec<Unread>| {
                let (sender, receiver) = mpsc::sync_channel::<Vec<_>>(1);
                batches.push(receiver);
                scope.spawn(move |_| {
                    stop.heed();
                    drop(sender.send(batch.into_iter().map(|unread| keep(unread.read(reader))).collect()));
                });
            };
            let (mut batch, mut bytes) = (Vec::new(), 0);
            self.for_each(stop, |mut unread| {
                bytes += unread.report().text.len();
                batch.push(unread);
                if bytes >= BATCH_BYTES {
                    start(std::mem::take(&mut batch));
                    bytes = 0;
                }
            });
            start(batch);
        });
        let mut kept: Vec<_> = batches.into_iter().flatten().flatten().collect();
        kept.par_extend(self.readings.par_iter().map(|given| keep(given.open().into_owned())));
        kept
    }

    /// New ids for the reports that repeat an earlier one's, by index. Those of files and rows differ already;
    /// those of casebooks and earlier readings may not.
    fn new_ids<'a>(&self, ids: impl Iterator<Item = &'a String> + Clone) -> Vec<(usize, String)> {
        let mut taken: HashSet<String> = ids.clone().cloned().collect();
        let (mut repeats, mut renamed) = (HashMap::new(), Vec::new());
        for (index, id) in ids.enumerate() {
            let number = repeats.entry(id).and_modify(|number| *number += 1).or_insert(1);
            if *number > 1 {
                while !taken.insert(format!("{id}~{number}")) {
                    *number += 1;
                }
                self.warn(format!("{id}: an earlier report has this id, so this one is called \"{id}~{number}\""));
                renamed.push((index, format!("{id}~{number}")));
            }
        }
        renamed
    }
}

/// A casebook without the events that were dismissed.
fn in_scope(path: &std::path::Path) -> crossread_casebook::Result<Contents> {
    let mut contents = Contents::load(path, None)?;
    contents.drop_dismissed();
    Ok(contents)
}
