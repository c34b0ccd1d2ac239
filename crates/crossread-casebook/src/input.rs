//! A casebook as the input of another command. It needs no cache, so a read-only file will do.

use std::path::Path;
use std::sync::Arc;

use crossread::{Comparison, Reader, Reading, Report};
use rayon::prelude::*;
use rusqlite::{Connection, TransactionBehavior};

use crate::publish::{self, TakenOut};
use crate::store::{self, StoredEvent};
use crate::trail::Trail;
use crate::{
    Audience, Case, Casebook, Decision, Error, EventId, Filter, History, Result, decision, figures, file, list, review,
};

/// A casebook's reports and decisions at one moment. The file is free again once it is loaded.
#[derive(Debug)]
pub struct Contents {
    events: Vec<StoredEvent>,
    /// The names that were taken out anywhere in the casebook.
    taken_out: Arc<[(TakenOut, bool)]>,
}

/// One report out of a casebook, with the decisions that may bear on it.
#[derive(Debug)]
pub struct Filed {
    history: History,
    log: Arc<[Decision]>,
    /// The outlets that were replaced in its event.
    outlets: Vec<String>,
    /// `None` where the review is asked for.
    taken_out: Option<Arc<[(TakenOut, bool)]>>,
}

impl Casebook {
    /// All that the casebook holds, or one event of it.
    pub fn contents(&self, event: Option<EventId>) -> Result<Contents> {
        self.read(|db| Contents::fetch(db, event))
    }

    /// The events that a filter lets through, by number.
    pub fn filtered(&self, filter: &Filter) -> Result<Contents> {
        self.read_cached(|db| {
            let mut ids: Vec<_> =
                list::matching(db, &self.spelled_out(filter))?.into_iter().map(|hit| hit.event).collect();
            ids.sort_unstable();
            Contents::of(db, ids)
        })
    }
}

impl Contents {
    /// Loads all of an existing casebook, or one event of it.
    pub fn load(path: &Path, event: Option<EventId>) -> Result<Self> {
        let db = file::visit(path)?;
        file::transact(&db, TransactionBehavior::Deferred, |db| Self::fetch(db, event))
    }

    fn fetch(db: &Connection, event: Option<EventId>) -> Result<Self> {
        let ids = match event {
            Some(event) => vec![store::resolve(db, event)?],
            None => store::event_ids(db)?,
        };
        let contents = Self::of(db, ids)?;
        match event {
            Some(event) if contents.events[0].reports.is_empty() => Err(Error::NoEvent(event)),
            _ => Ok(contents),
        }
    }

    fn of(db: &Connection, ids: Vec<EventId>) -> Result<Self> {
        let sql = format!("{} WHERE d.action ->> '$.to.of' IN ('victim', 'remove_victim')", store::DECISIONS);
        let taken_out = publish::names_taken_out(&store::decisions(db, &sql, [])?).into();
        Ok(Self { events: ids.into_iter().map(|id| store::event(db, id)).collect::<Result<_>>()?, taken_out })
    }

    /// The number of events.
    pub fn events(&self) -> usize {
        self.events.len()
    }

    /// Leaves out the events that were dismissed, and says how many there were.
    pub fn drop_dismissed(&mut self) -> usize {
        let before = self.events.len();
        self.events.retain(|event| review::dismissal(event.id, &event.log).is_none());
        before - self.events.len()
    }

    /// Every event, by number, with all its decisions applied.
    pub fn comparisons(self, reader: &Reader, audience: Audience) -> Vec<Comparison> {
        let comparison = |event| match audience {
            Audience::Public => publish::event(event, &self.taken_out, reader),
            Audience::Desk => Case::new(event, reader).with_review(),
        };
        self.events.into_par_iter().map(comparison).collect()
    }

    /// The decisions on these events, oldest first.
    pub fn log(self) -> Vec<Decision> {
        let mut log: Vec<_> = self.events.into_iter().flat_map(|event| event.log).collect();
        log.sort_by_key(|decision| decision.id);
        log.dedup_by_key(|decision| decision.id);
        log
    }

    /// Every report, event by event.
    pub fn reports(self, audience: Audience) -> impl Iterator<Item = Filed> {
        let taken_out = (audience == Audience::Public).then_some(self.taken_out);
        self.events.into_iter().flat_map(move |event| {
            let outlets = publish::outlets_taken_out(&event);
            let (log, taken_out) = (Arc::<[_]>::from(event.log), taken_out.clone());
            event.reports.into_iter().map(move |history| Filed {
                history,
                log: Arc::clone(&log),
                outlets: outlets.clone(),
                taken_out: taken_out.clone(),
            })
        })
    }
}

impl Filed {
    /// Its current version, whose id may be changed.
    pub fn report_mut(&mut self) -> &mut Report {
        &mut self.history.current.report
    }

    /// The report as an export has it.
    pub fn into_report(self) -> Report {
        match &self.taken_out {
            Some(names) if !(names.is_empty() && self.log.is_empty()) => self.read(&Reader::new()).report,
            _ => self.history.current.report,
        }
    }

    /// Reads it and applies the decisions on its figures. One that is in doubt becomes a warning.
    pub fn read(self, reader: &Reader) -> Reading {
        if let Some(taken_out) = self.taken_out {
            return publish::report(self.history, &self.log, &self.outlets, &taken_out, reader);
        }
        let mut trail = Trail::default();
        let (mut reading, _) = figures::amended(self.history, &decision::standing(&self.log), reader, &mut trail);
        reading.warnings.extend(trail.doubts.iter().map(ToString::to_string));
        reading
    }
}
