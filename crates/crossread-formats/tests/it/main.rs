//! Every reader, through the crate's public functions. All reports, outlets and events here are invented.

mod as_seen;
mod bulk;
mod documents;
mod exports;
mod files;
mod limits;
mod make;
mod pages;
mod right_values;
mod same_event;
mod tables;
mod text;
mod urls;

use crossread::Report;
use crossread_formats::{Input, Item, Options, Severity};

/// What came of some inputs, with the problems as a user would see them.
#[derive(Debug, Default)]
struct Opened {
    reports: Vec<Report>,
    skipped: Vec<String>,
    warnings: Vec<String>,
}

impl From<Vec<Item>> for Opened {
    fn from(items: Vec<Item>) -> Self {
        let mut opened = Self::default();
        for item in items {
            match item {
                Item::Report(report) => opened.reports.push(report),
                Item::Problem(problem) if problem.severity == Severity::Warning => {
                    opened.warnings.push(problem.to_string())
                }
                Item::Problem(problem) => opened.skipped.push(problem.to_string()),
                Item::Casebook(path) => panic!("{} is no casebook", path.display()),
            }
        }
        opened
    }
}

impl Opened {
    /// The reports, when there was nothing to tell the user.
    #[track_caller]
    fn clean(self) -> Vec<Report> {
        assert!(self.skipped.is_empty() && self.warnings.is_empty(), "{self:#?}");
        self.reports
    }

    /// Asserts that the user is told which character set was guessed.
    #[track_caller]
    fn guessed(mut self, name: &str) -> Self {
        let told = self.warnings.pop().unwrap_or_default();
        assert!(told.contains(&format!("read as {name};")) && told.contains("--encoding"), "{told}");
        self
    }

    #[track_caller]
    fn only(self) -> Report {
        let mut reports = self.clean();
        assert_eq!(reports.len(), 1, "{reports:#?}");
        reports.remove(0)
    }

    /// Asserts that there is no report, and one message with these words.
    #[track_caller]
    fn refused(self, words: &str) {
        assert_eq!(self.skipping(words).len(), 0);
    }

    /// The reports, when exactly one thing was skipped and its message has these words.
    #[track_caller]
    fn skipping(self, words: &str) -> Vec<Report> {
        assert!(self.skipped.len() == 1 && self.skipped[0].contains(words), "expected {words:?} in {:?}", self.skipped);
        self.reports
    }
}

/// Reads a file whose name tells nothing of its format.
fn open(bytes: impl AsRef<[u8]>) -> Opened {
    open_as("saved", bytes, &Options::default())
}

fn open_as(name: &str, bytes: impl AsRef<[u8]>, options: &Options) -> Opened {
    crossread_formats::read_bytes(name, bytes.as_ref(), options).into()
}

fn open_inputs<T: AsRef<std::ffi::OsStr>>(inputs: impl IntoIterator<Item = T>) -> Opened {
    crossread_formats::read_all(&inputs.into_iter().map(Input::parse).collect::<Vec<_>>(), &Options::default()).into()
}

fn texts(reports: &[Report]) -> Vec<&str> {
    reports.iter().map(|report| report.text.as_str()).collect()
}

fn ids(reports: &[Report]) -> Vec<&str> {
    reports.iter().map(|report| report.id.as_str()).collect()
}

/// The headline, the outlet, the date and the author, between bars; a dash where one is unknown.
fn head(report: &Report) -> String {
    [&report.title, &report.outlet, &report.published, &report.author]
        .map(|field| field.as_deref().unwrap_or("-"))
        .join(" | ")
}

fn heads(reports: &[Report]) -> Vec<String> {
    reports.iter().map(head).collect()
}
