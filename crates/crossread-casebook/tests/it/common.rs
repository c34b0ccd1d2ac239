//! A casebook in a temporary folder, and reports of two invented events.

use std::path::PathBuf;
use std::sync::Arc;

use crossread::{Bound, Casualty, Comparison, Reader, Report, Span};
use crossread_casebook::{
    Action, Added, Amendment, Anchor, Audience, Case, Casebook, Claim, DecisionId, EventId, Filter, Incoming, Result,
    Role, Signature,
};
use tempfile::TempDir;

const FERRY: &str = "The ferry Marigold Star capsized off Port Selwick on Tuesday, harbour master Ines Corvane said. \
    The Marigold Star was sailing from Port Selwick to Tern Island in a storm.";

/// A report of the ferry, with `toll` as its second paragraph.
pub fn ferry(id: &str, published: &str, toll: &str) -> Report {
    let mut report = Report::new(id, format!("{FERRY}\n\n{toll}"));
    report.title = Some("Ferry Marigold Star capsizes off Port Selwick".into());
    report.outlet = Some(format!("Outlet {id}"));
    report.published = Some(published.into());
    report
}

/// Another outlet's own account of the ferry.
pub fn ferry_retold(id: &str, published: &str, toll: &str) -> Report {
    let opening = "Divers searched the wreck of the Marigold Star, the ferry that capsized in a storm on Tuesday \
        between Port Selwick and Tern Island. Ines Corvane, the harbour master, has closed the port.";
    let mut report = ferry(id, published, "");
    report.text = format!("{opening}\n\n{toll}");
    report.title = Some("Divers search capsized ferry off Port Selwick".into());
    report
}

pub fn mine(id: &str) -> Report {
    let text = "A gas explosion tore through the Kestrel Deep coal mine near Varnholt on Friday. \
        Seven miners were killed, said Oskar Brandvold of the Varnholt Mining Inspectorate.";
    let mut report = Report::new(id, text);
    report.title = Some("Explosion at Kestrel Deep mine".into());
    report.published = Some("2021-09-18".into());
    report
}

pub fn by(why: &str) -> Signature {
    Signature { who: "Ada".into(), why: why.into(), confirmed: false }
}

/// The signature of someone who has answered the casebook's question.
pub fn confirmed_by(who: &str) -> Signature {
    Signature { who: who.into(), why: String::new(), confirmed: true }
}

pub fn total(casualty: Casualty, value: u64) -> Claim {
    Claim { casualty, value: Some(value), bound: Bound::Exact, up_to: None, group: None, role: Role::Total }
}

pub fn best(case: &Case, casualty: Casualty) -> Option<u64> {
    case.comparison.record.get(casualty).map(|estimate| estimate.best)
}

/// The figure that the reader proposes with this value in this report.
pub fn figure(case: &Case, id: &str, value: u64) -> (Vec<Anchor>, Claim) {
    let report = case.reports.iter().find(|report| report.id == id).unwrap();
    let ruling = report.rulings.iter().find(|ruling| ruling.read.is_some_and(|read| read.value == Some(value)));
    let ruling = ruling.unwrap_or_else(|| panic!("no figure {value} in {report:?}"));
    (vec![Anchor { version: report.version, span: ruling.span }], ruling.read.unwrap())
}

/// Some words of a report.
pub fn words(case: &Case, id: &str, words: &str) -> Vec<Anchor> {
    let text = &case.comparison.report(id).unwrap().report.text;
    let start = text[..text.find(words).unwrap()].chars().count();
    let version = case.reports.iter().find(|report| report.id == id).unwrap().version;
    vec![Anchor { version, span: Span::new(start, start + words.chars().count()) }]
}

pub struct Desk {
    pub book: Casebook,
    pub path: PathBuf,
    pub folder: TempDir,
}

impl Desk {
    pub fn with(reports: impl IntoIterator<Item = Report>) -> Self {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("desk.casebook");
        let desk = Self { book: open(&path).unwrap(), path, folder };
        desk.add(reports);
        desk
    }

    pub fn add(&self, reports: impl IntoIterator<Item = Report>) -> Added {
        add(&self.book, reports)
    }

    pub fn event_of(&self, id: &str) -> EventId {
        self.book.history(self.book.report_key(id).unwrap()).unwrap().event
    }

    /// The event that holds this report.
    pub fn case(&self, id: &str) -> Case {
        self.book.case(self.event_of(id)).unwrap()
    }

    /// Decides in the event that holds this report, as it now stands.
    pub fn decide(&self, id: &str, action: Action) -> Result<DecisionId> {
        let case = self.case(id);
        self.book.decide(case.id, case.revision, action, &by("checked")).map(|decision| decision.id)
    }

    pub fn amend(&self, id: &str, to: Amendment) -> Result<DecisionId> {
        self.decide(id, Action::Amend { to, was: String::new() })
    }

    /// The event that holds this report, as it leaves the casebook.
    pub fn exported(&self, id: &str, audience: Audience) -> Comparison {
        let contents = self.book.contents(Some(self.event_of(id))).unwrap();
        contents.comparisons(self.book.reader(), audience).remove(0)
    }

    pub fn listed(&self, filter: &Filter) -> Vec<EventId> {
        self.book.list(filter, 0, 100).unwrap().rows.iter().map(|row| row.summary.event).collect()
    }

    pub fn search(&self, words: &str) -> Vec<EventId> {
        self.listed(&Filter { words: words.into(), ..Filter::default() })
    }
}

pub fn open(path: &std::path::Path) -> Result<Casebook> {
    Casebook::open(path, Arc::new(Reader::new()), b"")
}

pub fn add(book: &Casebook, reports: impl IntoIterator<Item = Report>) -> Added {
    let incoming = reports.into_iter().map(|report| Incoming { origin: format!("{}.txt", report.id), report });
    let mut added = Added::default();
    book.add(incoming.collect(), &mut added).unwrap();
    added
}
