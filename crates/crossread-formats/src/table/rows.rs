//! Holds a table's rows until their dates can be read: one row's 25/03/2021 settles another's 03/04/2021.

use crossread::Report;

use crate::dates::{self, Date};
use crate::problem::quoted;
use crate::provenance::Provenance;
use crate::{DateOrder, Item, Options, Severity, limits};

/// Rows are handed on once they hold this many bytes, unless a date among them is still open.
const BATCH: usize = 4 << 20;

enum Held {
    /// A report with its dates as they are written, and its place in the file.
    Report(String, Report),
    Problem(Item),
}

pub struct Rows<'a> {
    source: &'a Provenance,
    held: Vec<Held>,
    bytes: usize,
    /// How many reports have come in, and how many of them have been handed on.
    total: usize,
    released: usize,
    given: Option<DateOrder>,
    /// Whether any date can only be read with the day first, and any only with the month first.
    shown: [bool; 2],
    /// The place and the words of the first held date that could be either.
    open: Option<(String, String)>,
}

impl<'a> Rows<'a> {
    pub fn new(source: &'a Provenance, options: &Options) -> Self {
        let given = options.date_order;
        Self { source, held: Vec::new(), bytes: 0, total: 0, released: 0, given, shown: [false; 2], open: None }
    }

    pub fn report(&mut self, place: String, mut report: Report) {
        if let Some(kept) = super::abridged(&report.text) {
            report.text = if kept.is_empty() { report.title.clone().unwrap_or_default() } else { kept.into() };
            let cause = "its text was cut short by the service that gave it, and its broken sentence is left out";
            self.problem(self.source.problem(Severity::Warning, Some(place.clone()), cause));
        }
        for written in [&report.published, &report.modified].into_iter().flatten() {
            match date(written) {
                Some(Date::Settled(_, Some(order))) => self.shown[usize::from(order == DateOrder::MonthFirst)] = true,
                Some(Date::Either { .. }) if self.open.is_none() && report.published.as_ref() == Some(written) => {
                    self.open = Some((place.clone(), written.clone()));
                }
                _ => {}
            }
        }
        (self.bytes, self.total) = (self.bytes + report.text.len() + size_of::<Held>(), self.total + 1);
        self.held.push(Held::Report(place, report));
    }

    pub fn problem(&mut self, problem: Item) {
        self.bytes += size_of::<Held>();
        self.held.push(Held::Problem(problem));
    }

    fn order(&self) -> Option<DateOrder> {
        self.given.or(match self.shown {
            [true, false] => Some(DateOrder::DayFirst),
            [false, true] => Some(DateOrder::MonthFirst),
            _ => None,
        })
    }

    /// The items that need wait no longer; `None` once too much has waited for a date to be settled.
    pub fn ready(&mut self) -> Option<Vec<Item>> {
        let is_open = self.open.is_some() && self.order().is_none();
        match self.bytes {
            limits::FILE.. if is_open => None,
            BATCH.. if !is_open && self.total != 1 => Some(self.release()),
            _ => Some(Vec::new()),
        }
    }

    /// The last items, or the refusal of all that are held if their dates stay ambiguous.
    pub fn finish(mut self) -> Vec<Item> {
        let Some((place, written)) = self.open.take().filter(|_| self.order().is_none()) else { return self.release() };
        let lost = if self.released == 0 {
            "no row was read".into()
        } else {
            format!("only {} rows were read", self.released)
        };
        vec![self.source.problem(Severity::Skipped, Some(place), format!("{}; {lost}", dates::ambiguous(&written)))]
    }

    fn release(&mut self) -> Vec<Item> {
        let (source, order) = (self.source, self.order());
        let mut items = Vec::with_capacity(self.held.len());
        (self.bytes, self.open) = (0, None);
        for held in self.held.drain(..) {
            match held {
                Held::Problem(problem) => items.push(problem),
                Held::Report(place, mut report) => {
                    if report.id.is_empty() {
                        report.id = source.id_among(self.released, self.total);
                    }
                    self.released += 1;
                    let undated = settle_dates(&mut report, order).filter(|_| !report.text.trim().is_empty());
                    items.extend(undated.map(|cause| source.problem(Severity::Warning, Some(place.clone()), cause)));
                    items.push(source.report(report, Some(place)));
                }
            }
        }
        items
    }
}

/// Turns a report's dates into ISO 8601, and says so if that loses its date or its time.
pub fn settle_dates(report: &mut Report, order: Option<DateOrder>) -> Option<String> {
    report.modified = report.modified.take().and_then(|written| date(&written)?.resolve(order));
    let written = report.published.take()?;
    let Some(date) = date(&written) else {
        return Some(format!("left undated: {} cannot be read as a date", quoted(&written)));
    };
    report.published = date.resolve(order);
    match report.published {
        Some(_) => dates::doubtful_zone(&written),
        None => Some(format!("left undated: {}", dates::ambiguous(&written))),
    }
}

/// The date in a cell, which may also be a year alone or a spreadsheet's count of days.
fn date(cell: &str) -> Option<Date> {
    let cell = cell.trim();
    let date = match cell.parse::<f64>() {
        Ok(1700.0..2200.0) if cell.len() == 4 => cell.into(),
        Ok(days @ 20_000.0..70_000.0) => {
            jiff::civil::date(1899, 12, 30).checked_add(jiff::Span::new().days(days as i64)).ok()?.to_string()
        }
        _ => return dates::parse(cell),
    };
    Some(Date::Settled(date, None))
}
