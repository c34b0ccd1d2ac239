//! Runs extraction in parallel batches, and hands the items on in input order under distinct ids.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::contain::contain;
use crate::problem::quoted;
use crate::provenance::Provenance;
use crate::{Item, Options, Problem, Severity};

/// A batch is run when it holds this many bytes or jobs, which bounds memory.
const BATCH_BYTES: usize = 16 << 20;
const BATCH_JOBS: usize = 256;
/// Less work than this is not worth waking the thread pool for.
const PARALLEL_BYTES: usize = 64 << 10;

type Extract = Box<dyn FnOnce(&Provenance, &Options) -> Vec<Item> + Send>;

enum Job {
    Done(Box<Item>),
    Waiting(Provenance, Extract),
}

/// The way from the readers to the caller.
pub struct Queue<'a> {
    pub options: &'a Options,
    each: &'a mut dyn FnMut(Item, &str) -> ControlFlow<()>,
    /// The file, the URL or the stream that is being read.
    pub origin: Arc<str>,
    jobs: Vec<(Job, Arc<str>)>,
    bytes: usize,
    accepted: usize,
    stopped: bool,
    /// Hashes rather than ids, so that a million reports cost a few megabytes.
    ids: FxHashSet<u64>,
    repeats: FxHashMap<u64, usize>,
}

impl<'a> Queue<'a> {
    pub fn new(options: &'a Options, each: &'a mut dyn FnMut(Item, &str) -> ControlFlow<()>) -> Self {
        let (origin, ids, repeats) = Default::default();
        Self { options, each, origin, jobs: Vec::new(), bytes: 0, accepted: 0, stopped: false, ids, repeats }
    }

    /// Whether the caller wants no more.
    pub fn stopped(&self) -> bool {
        self.stopped
    }

    /// How many items and jobs have come in, so that a reader can tell that it gave nothing.
    pub fn accepted(&self) -> usize {
        self.accepted
    }

    /// Adds a finished item.
    pub fn push(&mut self, item: Item) {
        self.accepted += 1;
        if self.jobs.is_empty() {
            return self.hand_on(item, &self.origin.clone());
        }
        let bytes = if let Item::Report(report) = &item { report.text.len() } else { 0 };
        self.add(Job::Done(Box::new(item)), bytes);
    }

    /// Adds work on `bytes` bytes, to be done on any thread.
    pub fn defer(
        &mut self,
        source: Provenance,
        bytes: usize,
        extract: impl FnOnce(&Provenance, &Options) -> Vec<Item> + Send + 'static,
    ) {
        self.accepted += 1;
        self.add(Job::Waiting(source, Box::new(extract)), bytes);
    }

    fn add(&mut self, job: Job, bytes: usize) {
        self.jobs.push((job, self.origin.clone()));
        self.bytes += bytes;
        if self.bytes >= BATCH_BYTES || self.jobs.len() >= BATCH_JOBS {
            self.flush();
        }
    }

    /// Does all waiting work.
    pub fn flush(&mut self) {
        let (jobs, bytes) = (std::mem::take(&mut self.jobs), std::mem::take(&mut self.bytes));
        if self.stopped {
            return;
        }
        let options = self.options;
        let (jobs, origins): (Vec<Job>, Vec<Arc<str>>) = jobs.into_iter().unzip();
        let run = |job| match job {
            Job::Done(item) => vec![*item],
            Job::Waiting(source, extract) => match contain(|| extract(&source, options)) {
                Ok(items) if items.is_empty() => vec![source.skipped("holds no reports")],
                Ok(items) => items,
                Err(cause) => vec![source.skipped(cause)],
            },
        };
        let done: Vec<Vec<Item>> = if jobs.len() > 1 && bytes >= PARALLEL_BYTES {
            jobs.into_par_iter().map(run).collect()
        } else {
            jobs.into_iter().map(run).collect()
        };
        for (items, origin) in done.into_iter().zip(origins) {
            items.into_iter().for_each(|item| self.hand_on(item, &origin));
        }
    }

    fn hand_on(&mut self, mut item: Item, origin: &str) {
        if let Item::Report(report) = &mut item
            && !self.ids.insert(hash(&report.id))
        {
            let taken = std::mem::take(&mut report.id);
            let repeat = self.repeats.entry(hash(&taken)).or_insert(1);
            while report.id.is_empty() || !self.ids.insert(hash(&report.id)) {
                *repeat += 1;
                report.id = format!("{taken}~{repeat}");
            }
            let cause = format!("an earlier report has this id, so this one is called {}", quoted(&report.id));
            self.send(Item::Problem(Problem { severity: Severity::Warning, input: taken, place: None, cause }), origin);
        }
        self.send(item, origin);
    }

    fn send(&mut self, item: Item, origin: &str) {
        self.stopped = self.stopped || (self.each)(item, origin).is_break();
    }
}

fn hash(id: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    id.hash(&mut hasher);
    hasher.finish()
}
