//! The other events that look like one, for a reviewer who may want to merge them.

use std::collections::HashSet;

use crossread::Reader;
use crossread::pile::{self, Profile};
use rusqlite::Connection;

use crate::sorting::{SCOUTS, look_alikes, profile, scouts};
use crate::{Case, Casebook, EventId, ReportKey, Result, Summary, Version, query, store, summary};

/// The other events whose reports look like these, the likeliest first, each with the report that does.
fn rivals(db: &Connection, profiles: &[Profile], own: HashSet<ReportKey>) -> Result<Vec<(EventId, ReportKey)>> {
    let mut events: Vec<(EventId, ReportKey)> = Vec::new();
    for report in look_alikes(db, &profiles.iter().collect::<Vec<_>>(), &own)? {
        let event = store::event_of(db, report)?.filter(|event| events.iter().all(|(known, _)| known != event));
        events.extend(event.map(|event| (event, report)));
    }
    Ok(events)
}

/// Whether two reports are apart only for want of a date: on one day, they would be one event.
fn may_be_one(reader: &Reader, a: &Version, b: &Version) -> bool {
    let day = a.report.published.as_ref().or(b.report.published.as_ref()).map_or("2000-01-01", String::as_str);
    let on_that_day = |version: &Version| {
        let mut version = version.clone();
        version.report.published = Some(day.into());
        Profile::of(&version.read(reader))
    };
    (a.report.published.is_none() || b.report.published.is_none()) && pile::related(&on_that_day(a), &on_that_day(b))
}

impl Casebook {
    /// Up to `limit` other events that look like this one, the likeliest first.
    pub fn similar(&self, case: &Case, limit: usize) -> Result<Vec<Summary>> {
        let profiles: Vec<_> = scouts(&case.comparison.reports).map(Profile::of).collect();
        self.read_cached(|db| {
            let events = rivals(db, &profiles, case.reports.iter().map(|report| report.key).collect())?;
            events.into_iter().take(limit).filter_map(|(event, _)| summary::stored(db, event).transpose()).collect()
        })
    }

    /// Another event that may be this one, and was filed apart because a report has no date.
    pub fn twin(&self, event: EventId) -> Result<Option<Summary>> {
        const SPLIT_APART: &str = "SELECT 1 FROM decisions WHERE event IN (?1, ?2) AND action ->> 'kind' = 'split'
                                   AND action ->> 'to' IN (?1, ?2)";
        self.read_cached(|db| {
            let members = store::members(db, event)?;
            let own = scouts(&members).map(|&key| Ok(store::history(db, key)?.current));
            let own: Vec<_> = own.collect::<Result<_>>()?;
            let profiles: Vec<_> = own.iter().map(|report| profile(&self.reader, report)).collect();
            for (other, report) in rivals(db, &profiles, members.iter().copied().collect())?.into_iter().take(SCOUTS) {
                let report = store::history(db, report)?.current;
                if own.iter().any(|own| may_be_one(&self.reader, own, &report))
                    && query::first::<i64>(db, SPLIT_APART, [event, other])?.is_none()
                {
                    return summary::stored(db, other);
                }
            }
            Ok(None)
        })
    }
}
