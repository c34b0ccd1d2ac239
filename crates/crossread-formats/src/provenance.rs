//! Where some bytes came from, and the making of items in that place's name.

use std::borrow::Cow;
use std::io;

use crossread::Report;

use crate::decode::Charset;
use crate::file_names::stem;
use crate::limits::Allowance;
use crate::problem::io_cause;
use crate::{Item, Problem, Severity, limits, tallies, typeset};

/// A file, a download or a member of an archive.
#[derive(Debug, Clone, Default)]
pub struct Provenance {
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
    /// Whether it was found in a folder or an archive, and not named.
    pub is_among_others: bool,
    /// How many archives it lies inside.
    pub depth: usize,
    pub allowance: Allowance,
}

impl Provenance {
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

    /// Says which character set was taken, if it had to be guessed.
    pub fn guessed(&self, charset: Charset) -> Option<Item> {
        charset.guess().map(|guess| self.warning(guess + "; if letters look wrong, give --encoding"))
    }

    /// Reads a plain text.
    pub fn as_text(&self, bytes: &[u8], read: impl FnOnce(&str) -> Vec<Item>) -> Vec<Item> {
        let charset = Charset::of(bytes, self.charset.as_deref());
        self.guessed(charset).into_iter().chain(read(&charset.decode(bytes))).collect()
    }

    /// Reads HTML or XML.
    pub fn as_markup(&self, bytes: &[u8], read: impl FnOnce(&str) -> Vec<Item>) -> Vec<Item> {
        let charset = Charset::of_markup(bytes, self.charset.as_deref());
        self.guessed(charset).into_iter().chain(read(&charset.decode(bytes))).collect()
    }

    /// Says that crossread wrote it. Among the files of a folder that is no fault.
    pub fn own_output(&self) -> Item {
        match self.is_among_others {
            true => self.warning("passed over, as crossread wrote it"),
            false => self.skipped("was written by crossread, and is no report"),
        }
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
        report.title = report.title.take().map(|title| without_outlet(&title, report.outlet.as_deref()).into());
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

/// A headline without the outlet that aggregators put after it, whose "980 Coast FM" could run into its toll.
pub fn without_outlet<'a>(title: &'a str, outlet: Option<&str>) -> &'a str {
    let before = outlet.and_then(|outlet| title.strip_suffix(outlet)).map(str::trim_end);
    before.and_then(|it| it.strip_suffix(['-', '–', '—', '|'])?.strip_suffix(' ')).unwrap_or(title)
}
