//! How reports are read: the reader's settings, and the threads that share the work.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use anyhow::{Context, Result};
use crossread::{Reader, Reading};

use crate::console::Progress;
use crate::input::Reports;
use crate::text_file;
use crate::unread::Unread;

/// Enough text to outweigh handing it to a thread, and little enough to keep memory flat.
const BATCH_BYTES: usize = 4 * 1024;
const BATCH_REPORTS: usize = 16;
const BATCHES_PER_THREAD: usize = 12;
const LEXICON_MEGABYTES: u64 = 16;

/// The flags of every command that reads reports.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct ReaderArgs {
    /// Add your own words (a local rank, an armed group, a verb) from FILE; may be given again
    #[arg(long, value_name = "FILE")]
    lexicon: Vec<PathBuf>,
    /// Add the places of a GeoNames dump, such as NG.zip or allCountries.txt; may be given again
    #[arg(long, value_name = "FILE")]
    gazetteer: Vec<PathBuf>,
    /// Use N threads [default: one for each core]; the output is the same for any N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ReaderArgs {
    /// The files that the user adds to the reader.
    #[cfg(feature = "casebook")]
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.lexicon.iter().chain(&self.gazetteer)
    }

    /// Builds the reader and starts its threads.
    pub fn start(&self) -> Result<Workers> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = self.threads.map_or_else(cores, usize::from);
        // This fails only where the process has run a command before; its threads then serve again.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        let mut reader = self.lexicon.iter().try_fold(Reader::new(), |reader, path| with_lexicon(reader, path))?;
        self.gazetteer.iter().try_for_each(|path| crate::gazetteer::add(&mut reader, path))?;
        Ok(Workers { reader })
    }
}

fn with_lexicon(reader: Reader, path: &Path) -> Result<Reader> {
    let add = || anyhow::Ok(reader.with_lexicon(&text_file::read(path, LEXICON_MEGABYTES)?)?);
    add().with_context(|| format!("lexicon {}", path.display()))
}

/// A reader, and the threads that run it.
pub struct Workers {
    pub reader: Reader,
}

impl Workers {
    /// Runs library code on these threads.
    pub fn install<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        rayon::scope(|_| job())
    }

    /// Reads every report, in input order. It is an error if there is none.
    pub fn read_all(&self, reports: &mut Reports) -> Result<Vec<Reading>> {
        let mut all = Vec::new();
        let read = |batch: Vec<Unread>| batch.into_iter().map(|unread| unread.read(&self.reader)).collect::<Vec<_>>();
        self.stream(reports, read, |readings| {
            all.extend(readings);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(all)
    }

    /// Maps batches of reports on all threads, and hands the results on in input order.
    ///
    /// Only a few batches exist at a time, so memory does not grow with the input.
    /// It is an error if there is no report.
    pub fn stream<T: Send>(
        &self,
        reports: &mut Reports,
        map: impl Fn(Vec<Unread>) -> T + Sync,
        mut take: impl FnMut(T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut progress = Progress::reading(reports.expected_bytes());
        let map = |batch: Batch| (batch.reports.len(), batch.bytes, map(batch.reports));
        let take = |(count, bytes, result)| take(result).inspect(|_| progress.advance(count, bytes));
        in_order(map, take, |start| {
            let mut batch = Batch::default();
            reports.for_each_unread(|mut unread, _| {
                batch.bytes += unread.report().text.len();
                batch.reports.push(unread);
                if is_full(batch.reports.len(), batch.bytes) {
                    start(batch.bytes, std::mem::take(&mut batch))?;
                }
                ControlFlow::Continue(())
            });
            start(batch.bytes, batch)
        })?;
        reports.ensure_any()
    }
}

/// A few reports, and the size of their text.
#[derive(Default)]
struct Batch {
    reports: Vec<Unread>,
    bytes: usize,
}

/// Whether so many reports, with so much text, are enough for a batch.
pub fn is_full(reports: usize, bytes: usize) -> bool {
    bytes >= BATCH_BYTES || reports >= BATCH_REPORTS
}

/// Maps batches on all threads, and hands the results to `take` in order, until that breaks or fails.
///
/// `feed` starts each batch, after the size of its text. Starting waits while too many results have yet to be taken.
pub fn in_order<B: Send, T: Send>(
    map: impl Fn(B) -> T + Sync,
    mut take: impl FnMut(T) -> Result<ControlFlow<()>>,
    feed: impl FnOnce(&mut dyn FnMut(usize, B) -> ControlFlow<()>) -> ControlFlow<()>,
) -> Result<()> {
    let threads = rayon::current_num_threads();
    let room = (threads - 1) * BATCHES_PER_THREAD * BATCH_BYTES;
    rayon::in_place_scope(|scope| {
        let mut pending = VecDeque::<(mpsc::Receiver<T>, usize)>::new();
        // Takes results until those that are pending fit in `room`, or are no more than `keep`.
        let mut settle = |pending: &mut VecDeque<(mpsc::Receiver<T>, usize)>, room: usize, keep: usize| {
            while pending.len() > keep && pending.iter().map(|(_, size)| size).sum::<usize>() > room {
                let Some((result, _)) = pending.pop_front() else { break };
                if take(result.recv().context("a thread failed")?)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        };
        let mut flow: Result<_> = Ok(ControlFlow::Continue(()));
        let goes_on = |flow: &Result<_>| matches!(flow, Ok(ControlFlow::Continue(())));
        let _ = feed(&mut |bytes, batch| {
            if goes_on(&flow) {
                let ((sender, receiver), map) = (mpsc::sync_channel(1), &map);
                pending.push_back((receiver, bytes.max(BATCH_BYTES)));
                let job = move || drop(sender.send(map(batch)));
                if threads == 1 {
                    job()
                } else {
                    scope.spawn(move |_| job())
                }
                // However large the batches, each thread has one.
                flow = settle(&mut pending, room, if threads == 1 { 0 } else { threads });
            }
            if goes_on(&flow) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if goes_on(&flow) { settle(&mut pending, 0, 0) } else { flow }.map(drop)
    })
}
