//! A report as it is kept: every retrieval of it, each with the labels that spare reading it again.

use crossread::{Labels, Reader, Reading, Report};

use crate::{EventId, ReportKey, VersionKey};

/// One retrieval of a report.
#[derive(Debug, Clone)]
pub struct Version {
    /// Its key.
    pub key: VersionKey,
    /// The report as it then stood.
    pub report: Report,
    /// The SHA-256 of the text in UTF-8, in hexadecimal.
    pub sha256: String,
    /// The file or address that it came from.
    pub origin: String,
    /// When it was added, in UTC.
    pub retrieved: String,
    /// The id of the round-up that it was cut from.
    pub excerpt_of: Option<String>,
    /// Its labels, where they are kept.
    pub(crate) labels: Option<Kept>,
    /// Those that a user's language model gave, which outrank them.
    pub(crate) model_labels: Option<Box<Labels>>,
}

/// A report with every version of it.
#[derive(Debug, Clone)]
pub struct History {
    /// The report's key.
    pub key: ReportKey,
    /// Its event.
    pub event: EventId,
    /// The version that is compared with other reports.
    pub current: Version,
    /// The versions before it, oldest first.
    pub earlier: Vec<Version>,
}

impl History {
    /// Every version, with the current one last.
    pub fn versions(&self) -> impl DoubleEndedIterator<Item = &Version> {
        self.earlier.iter().chain([&self.current])
    }
}

/// Labels, and the vocabulary with which they were given.
#[derive(Debug, Clone)]
pub(crate) struct Kept {
    pub labels: Labels,
    pub vocabulary: String,
}

impl Version {
    /// Reads it, by the labels that are kept if they are this reader's.
    pub(crate) fn read(self, reader: &Reader) -> Reading {
        let kept = self.labels.filter(|kept| kept.vocabulary == reader.vocabulary());
        let own = kept.map_or_else(|| reader.label(&self.report), |kept| kept.labels);
        let labels = match self.model_labels {
            Some(mut labels) => {
                labels.built_in = Some(Box::new(own));
                *labels
            }
            None => own,
        };
        match self.excerpt_of {
            Some(whole) => reader.read_excerpt(self.report, labels, &whole),
            None => reader.read_labelled(self.report, labels),
        }
    }
}

/// Whether a page that was added later says itself that it is the older one, as an archive's copy may.
pub(crate) fn is_older(later_added: &Report, current: &Report) -> bool {
    let changed = |report: &Report| {
        let time = report.modified.as_deref().or(report.published.as_deref())?;
        let in_utc =
            || Some(time.parse::<jiff::civil::DateTime>().ok()?.to_zoned(jiff::tz::TimeZone::UTC).ok()?.timestamp());
        time.parse::<jiff::Timestamp>().ok().or_else(in_utc)
    };
    // A feed's summary may bear a later time than the article that it stands in for.
    later_added.text.len() <= 2 * current.text.len()
        && matches!((changed(later_added), changed(current)), (Some(added), Some(current)) if added < current)
}
