//! Where some bytes came from, and the making of items in that place's name.

use std::borrow::Cow;
use std::io;

use crossread::Report;

use crate::limits::Allowance;
use crate::problem::io_cause;
use crate::{Item, Problem, Severity, limits, tallies, typeset};

/// A file, a download or a member of an archive.
#[derive(Debug, Clone, Default)]
pub struct Source {
    /// How messages name it.
    pub name: String,
    /// The id of its report, or the start of its reports' ids.
    pub id: String,
    /// Its length, where that is known before reading.
    pub size: Option<u64>,
    /// The address that it was fetched from.
    pub url: Option<String>,
    /// The character set that came with it.
    pub charset: Option<String>,
    /// How many archives it lies inside.
    pub depth: usize,
    pub allowance: Allowance,
}

impl Source {
    /// A source whose id is the stem of its name.
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), id: stem(name).into(), ..Self::default() }
    }

    /// The same source, one layer of packing further in.
    pub fn unpacked(&self) -> Self {
        Self { size: None, depth: self.depth + 1, ..self.clone() }
    }

    /// The id of the report at an index, among `total`.
    pub fn id_among(&self, index: usize, total: usize) -> String {
        if total == 1 { self.id.clone() } else { self.numbered(index + 1) }
    }

    /// Says that reading failed.
    pub fn unreadable(&self, error: &io::Error) -> Item {
        match error.kind() {
            io::ErrorKind::FileTooLarge => self.skipped(io_cause(error)),
            _ => self.skipped(format!("cannot be read: {}", io_cause(error))),
        }
    }

    /// Says something about the whole source that cost no report.
    pub fn warning(&self, cause: impl Into<String>) -> Item {
        self.problem(Severity::Warning, None, cause)
    }

    /// The id of one report among several.
    pub fn numbered(&self, number: usize) -> String {
        format!("{}#{number}", self.id)
    }

    /// Says that the whole source gave nothing.
    pub fn skipped(&self, cause: impl Into<String>) -> Item {
        self.problem(Severity::Skipped, None, cause)
    }

    pub fn problem(&self, severity: Severity, place: Option<String>, cause: impl Into<String>) -> Item {
        Item::Problem(Problem { severity, input: self.name.clone(), place, cause: cause.into() })
    }

    /// The report as a person would read it out, unless it has no text or too much.
    pub fn report(&self, mut report: Report, place: Option<String>) -> Item {
        for text in [Some(&mut report.text), report.title.as_mut()].into_iter().flatten() {
            for mend in [typeset::spelled_out, tallies::read_out] {
                if let Cow::Owned(mended) = mend(text) {
                    *text = mended;
                }
            }
        }
        self.verbatim(report, place)
    }

    /// The report as it stands, unless it has no text or too much.
    pub fn verbatim(&self, report: Report, place: Option<String>) -> Item {
        if report.text.len() > limits::REPORT {
            self.problem(Severity::Skipped, place, limits::exceeded("the text of one report", limits::REPORT))
        } else if report.text.trim().is_empty() {
            self.problem(Severity::Skipped, place, "holds no text")
        } else {
            Item::Report(report)
        }
    }
}

/// The last part of a path, without its extension; `page.html.gz` loses both.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or("report");
    let name = name.strip_suffix(".gz").filter(|rest| !rest.is_empty()).unwrap_or(name);
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}
