//! An event as a line of a list.

use crossread::{Casualty, Estimate};
use crossread_casebook::{EventId, Status, Summary};
use crossread_output::{phrasing, safe};

/// An event in a list.
pub struct Brief {
    pub id: EventId,
    pub status: Status,
    pub sure: bool,
    pub title: String,
    pub date: Option<String>,
    /// Stands in for an unknown date.
    pub reported: Option<String>,
    pub place: Option<String>,
    pub region: Option<String>,
    pub tolls: [(&'static str, Option<String>); 2],
    pub reports: usize,
    pub voices: usize,
}

impl Brief {
    /// "Port Selwick · 2 Mar 2021 · 3 reports"
    pub fn details(&self) -> String {
        let parts = [self.place.clone(), self.date.clone(), Some(phrasing::counted(self.reports, "report"))];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }
}

impl From<&Summary> for Brief {
    fn from(summary: &Summary) -> Self {
        let toll = |entry| {
            let shown = summary.toll.get(&entry).map(|spread| {
                let mut estimate = Estimate::default();
                (estimate.low, estimate.best, estimate.high) = (spread.low, spread.best, spread.high);
                estimate.bound = summary.bounds.get(&entry).copied().unwrap_or_default();
                phrasing::short_estimate(&estimate)
            });
            (phrasing::casualty(entry), shown)
        };
        let day = |iso: &Option<String>| iso.as_deref().map(|iso| safe::line(&phrasing::date(iso)));
        Self {
            id: summary.event,
            status: summary.status,
            sure: summary.sure,
            title: safe::line(&summary.title),
            date: day(&summary.date),
            reported: day(&summary.first_reported),
            place: summary.place.as_deref().map(safe::line),
            region: summary.region.as_deref().map(safe::line),
            tolls: [Casualty::Killed, Casualty::Wounded].map(toll),
            reports: summary.reports,
            voices: summary.voices,
        }
    }
}
