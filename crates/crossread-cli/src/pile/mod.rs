//! A pile's events, each of which is reconciled only when its turn comes, and then let go.

mod held;

use std::collections::HashSet;
use std::ops::ControlFlow;

use anyhow::{Context, Result};
use crossread::pile::{self, Card, Sorted};
use crossread::{Comparison, Reader};
use rayon::prelude::*;

use self::held::{Held, Packer};
use crate::console::Progress;
use crate::input::Reports;
use crate::meaning::Models;
use crate::second::Second;
use crate::unread::Unread;
use crate::work::{self, Workers};

/// So many events are open for each of the second reader's requests.
const EVENTS_ASKED: usize = 16;
/// Fewer reports than this are read again sooner than they are handed to another thread.
const REPORTS_SHARED: usize = 16;

/// The events of a pile, in order, each after its number.
pub struct Pile(Vec<(u64, Event)>);

enum Event {
    Reconciled(Box<Comparison>),
    Waiting(Sorted, Vec<Held>),
}

/// A report that has been read once.
struct Entry {
    card: Card,
    held: Held,
    excerpt_of: Option<String>,
}

impl Pile {
    /// Events that are reconciled already.
    pub fn of(events: Vec<Comparison>) -> Self {
        let numbers: Vec<_> = crossread_output::numbered(&events).map(|(number, _)| number).collect();
        Self(numbers.into_iter().zip(events.into_iter().map(|event| Event::Reconciled(Box::new(event)))).collect())
    }

    /// Reads and sorts reports. With `incidents`, each incident of a round-up is a report too.
    pub fn sort(workers: &Workers, reports: &mut Reports, incidents: bool) -> Result<Self> {
        let mut entries = Vec::new();
        let read = |batch| enter(batch, &workers.reader, incidents);
        workers.stream(reports, read, |batch| {
            entries.extend(batch);
            Ok(ControlFlow::Continue(()))
        })?;
        if incidents {
            drop_repeated_excerpts(&mut entries);
        }
        let _progress = Progress::waiting("Sorting", entries.len());
        let (cards, mut held): (Vec<_>, Vec<_>) = entries.into_iter().map(|it| (it.card, Some(it.held))).unzip();
        let waiting = |event: Sorted| {
            let members = event.members.iter().filter_map(|&member| held[member].take()).collect();
            Event::Waiting(event, members)
        };
        Ok(Self((1..).zip(workers.install(|| pile::sort(cards)).into_iter().map(waiting)).collect()))
    }

    pub fn events(&self) -> usize {
        self.0.len()
    }

    pub fn reports(&self) -> usize {
        self.0.iter().map(|(_, event)| event.size().0).sum()
    }

    /// The pile with only the event that has this number.
    pub fn only(self, number: u64) -> Result<Self> {
        let (_, event) = (self.0.into_iter().find(|(found, _)| *found == number))
            .with_context(|| format!("there is no event {number}; leave out --event to list them"))?;
        // Alone it is the first, unless a casebook gave it its number.
        let is_filed = matches!(&event, Event::Reconciled(event) if event.review.is_some());
        Ok(Self(vec![(if is_filed { number } else { 1 }, event)]))
    }

    /// Has a second reader read each event, a few at a time, and holds each as it then is.
    pub fn read_by(mut self, second: &Second, reader: &Reader) -> Self {
        let (round, mut packer) = (second.round(self.events()), Packer::new());
        for events in self.0.chunks_mut(EVENTS_ASKED * second.at_once()) {
            let open = |(_, event): &mut (u64, Event)| match event {
                Event::Reconciled(event) => std::mem::take(&mut event.reports),
                Event::Waiting(_, held) => held.drain(..).map(|held| held.into_reading(reader)).collect(),
            };
            let mut readings: Vec<_> = events.iter_mut().map(open).collect();
            let are_read = round.read(reader, &mut readings);
            for (((_, event), readings), is_read) in events.iter_mut().zip(readings).zip(are_read) {
                match event {
                    Event::Reconciled(event) => **event = pile::story(readings, &[]),
                    // The warning of one that failed would be lost in a second reading.
                    Event::Waiting(_, held) if !is_read => {
                        held.extend(readings.into_iter().map(|it| Held::Read(Box::new(it))))
                    }
                    Event::Waiting(_, held) => held.extend(readings.into_iter().map(|it| packer.pack(it))),
                }
            }
        }
        self
    }

    /// Adds the models' findings to every event.
    pub fn judged_by(self, models: &Models, reader: &Reader) -> Self {
        let mut events: Vec<_> = self.0.into_iter().map(|(_, event)| event.reconcile(reader)).collect();
        models.compare(&mut events);
        Self::of(events)
    }

    /// Maps each event, after its number, on all threads, and hands the results on in order until `take` breaks.
    pub fn stream<T: Send>(
        self,
        reader: &Reader,
        map: impl Fn(u64, &Comparison) -> T + Sync,
        mut take: impl FnMut(T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (total, mut done) = (self.reports(), 0);
        let progress = Progress::waiting("Reconciling", total);
        let map = |batch: Vec<(u64, Event)>| -> Vec<_> {
            batch.into_iter().map(|(number, event)| (event.size().0, map(number, &event.reconcile(reader)))).collect()
        };
        let take = |results: Vec<(usize, T)>| {
            for (reports, result) in results {
                if take(result)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                done += reports;
            }
            progress.reached(done, total);
            Ok(ControlFlow::Continue(()))
        };
        work::in_order(map, take, |start| {
            let (mut batch, mut reports, mut bytes) = (Vec::new(), 0, 0);
            for (number, event) in self.0 {
                let size = event.size();
                (reports, bytes) = (reports + size.0, bytes + size.1);
                batch.push((number, event));
                if work::is_full(reports, bytes) {
                    start(bytes, std::mem::take(&mut batch))?;
                    (reports, bytes) = (0, 0);
                }
            }
            start(bytes, batch)
        })
    }
}

impl Event {
    /// Its reports, and the bytes of their text.
    fn size(&self) -> (usize, usize) {
        match self {
            Self::Reconciled(event) => (event.reports.len(), event.reports.iter().map(|it| it.report.text.len()).sum()),
            Self::Waiting(_, held) => (held.len(), held.iter().map(Held::text_bytes).sum()),
        }
    }

    fn reconcile(self, reader: &Reader) -> Comparison {
        match self {
            Self::Reconciled(event) => *event,
            Self::Waiting(event, held) => {
                let readings = held.into_par_iter().with_min_len(REPORTS_SHARED).map(|held| held.into_reading(reader));
                pile::sorted_story(&event, readings.collect())
            }
        }
    }
}

/// Reads a batch for the first time.
fn enter(batch: Vec<Unread>, reader: &Reader, incidents: bool) -> Vec<Entry> {
    let (mut entries, mut packer) = (Vec::with_capacity(batch.len()), None);
    for unread in batch {
        // A reviewer's decisions would be lost in a second reading.
        let is_plain = matches!(unread, Unread::Plain(_));
        let mut readings = vec![unread.read(reader)];
        if incidents {
            reader.add_excerpts(&mut readings);
        }
        for reading in readings {
            let (card, excerpt_of) = (Card::of(&reading), reading.excerpt_of.clone());
            let held = match is_plain {
                true => packer.get_or_insert_with(Packer::new).pack(reading),
                false => Held::Read(Box::new(reading)),
            };
            entries.push(Entry { card, held, excerpt_of });
        }
    }
    entries
}

/// A result that is read again holds its excerpts as plain reports, which give way.
fn drop_repeated_excerpts(entries: &mut Vec<Entry>) {
    let mark = |entry: &Entry| (entry.card.id().to_owned(), entry.held.text_bytes());
    let own: HashSet<_> = entries.iter().filter(|it| it.excerpt_of.is_some()).map(mark).collect();
    entries.retain(|it| it.excerpt_of.is_some() || !own.contains(&mark(it)));
    let given = entries.iter().filter(|it| it.excerpt_of.is_none());
    let ids: HashSet<_> = given.map(|it| it.card.id().to_owned()).collect();
    entries.retain(|it| it.excerpt_of.as_ref().is_none_or(|whole| ids.contains(whole) && !ids.contains(it.card.id())));
}
