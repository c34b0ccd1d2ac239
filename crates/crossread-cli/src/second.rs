//! The second reader on the command line: its flags, and what is said while it reads.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use crossread::{Reader, Reading};
use crossread_ask::{Answerer, Answers, Cache, Endpoint, SecondReader, Watcher};
use crossread_output::phrasing::{counted, number};

use crate::console::{self, Progress};
use crate::text_file;

/// Why a command that prints a casebook's events takes no second reader.
pub const FILED: &str = "a casebook keeps what a second reader has said; give --reader or --answers to `crossread add`";
const ANSWERS_MEGABYTES: u64 = 1024;
/// So many reports name an event that failed.
const MOST_NAMED: usize = 3;

/// The size of a request.
#[derive(Debug, Clone, Copy, clap::Args)]
pub struct ContextArgs {
    /// The model's context; a longer event is split
    #[arg(long, value_name = "TOKENS", default_value_t = crossread_ask::CONTEXT as u32, hide_short_help = true,
        value_parser = clap::value_parser!(u32).range(crossread_ask::LEAST_CONTEXT as i64..))]
    pub reader_context: u32,
}

/// The flags of the commands that a second reader can serve.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "A second reader")]
pub struct SecondArgs {
    /// Send the reports to the language model at this OpenAI-compatible address, to be labelled
    ///
    /// Nothing is sent anywhere without this flag. A key is taken from CROSSREAD_READER_KEY.
    #[arg(long = "reader", value_name = "URL", requires = "reader_model", conflicts_with = "answers")]
    reader_url: Option<String>,
    /// The model's name
    #[arg(long, value_name = "NAME")]
    reader_model: Option<String>,
    /// Take the model's answers to `crossread ask` from this batch output; may be given again
    #[arg(long, value_name = "FILE")]
    answers: Vec<PathBuf>,
    #[command(flatten)]
    context: ContextArgs,
    /// Keep at most N requests open at a time
    #[arg(long, value_name = "N", default_value_t = 2, hide_short_help = true, value_parser = clap::value_parser!(u8).range(1..=64))]
    reader_requests: u8,
    /// Wait so long for one answer
    #[arg(long, value_name = "SECONDS", default_value_t = 600, hide_short_help = true, value_parser = clap::value_parser!(u32).range(1..))]
    reader_timeout: u32,
    /// Keep the answers in this folder [default: crossread/answers among your caches]
    #[arg(long, value_name = "FOLDER", hide_short_help = true, requires = "reader_url")]
    reader_cache: Option<PathBuf>,
}

impl SecondArgs {
    /// The second reader, if one is asked for.
    pub fn start(&self) -> Result<Option<Second>> {
        let folder = || self.reader_cache.clone().or_else(Cache::usual_folder).context("give --reader-cache a folder");
        let cache = || {
            let folder = folder()?;
            Cache::open(folder.clone()).with_context(|| format!("cannot keep answers in {}", folder.display()))
        };
        self.start_with(|| cache().map(Some))
    }

    /// For a casebook, which keeps the answers itself, so that they go when their report does.
    #[cfg(feature = "casebook")]
    pub fn start_for_casebook(&self) -> Result<Option<Second>> {
        ensure!(self.reader_cache.is_none(), "a casebook keeps its own answers; leave out --reader-cache");
        self.start_with(|| Ok(None))
    }

    fn start_with(&self, cache: impl FnOnce() -> Result<Option<Cache>>) -> Result<Option<Second>> {
        let source = match (&self.reader_url, self.reader_model.as_deref()) {
            (Some(url), Some(model)) => {
                let endpoint = Endpoint::new(url, model, Duration::from_secs(self.reader_timeout.into()));
                Answerer::Endpoint(Box::new(endpoint.map_err(|cause| anyhow!(cause))?), cache()?)
            }
            (_, model) if self.answers.is_empty() => {
                ensure!(model.is_none(), "--reader-model needs --reader or --answers");
                return Ok(None);
            }
            (_, model) => Answerer::Answers(self.answers(model)?),
        };
        let inner = SecondReader::new(source, self.context.reader_context as usize, self.reader_requests.into());
        Ok(Some(Second { inner, has_failed: AtomicBool::new(false) }))
    }

    fn answers(&self, model: Option<&str>) -> Result<Answers> {
        let mut answers = Answers::default();
        for path in &self.answers {
            let text =
                text_file::read(path, ANSWERS_MEGABYTES).with_context(|| format!("answers {}", path.display()))?;
            let unusable = answers.add(&text, model);
            ensure!(!answers.is_empty(), "{} holds no line of a batch's output", path.display());
            if let Some(first) = unusable.first() {
                let lines = counted(unusable.len(), "line");
                console::warn(format_args!("{}: {lines} passed over as no answer, from line {first}", path.display()));
            }
        }
        Ok(answers)
    }
}

/// A second reader at work.
pub struct Second {
    inner: SecondReader,
    has_failed: AtomicBool,
}

/// The progress of the reading of some events.
pub struct Round<'s> {
    second: &'s Second,
    progress: Progress,
    done: AtomicUsize,
    events: usize,
    before: crossread_ask::Usage,
}

impl Second {
    /// Begins the reading of so many events.
    pub fn round(&self, events: usize) -> Round<'_> {
        self.inner.try_again();
        let progress = Progress::slow(&format!("Asking the second reader about {}", counted(events, "event")));
        Round { second: self, progress, done: AtomicUsize::new(0), events, before: self.inner.usage() }
    }

    /// The readings of one event, by the model's labels if it gives them.
    pub fn read(&self, reader: &Reader, readings: Vec<Reading>) -> Vec<Reading> {
        let mut events = [readings];
        self.round(1).read(reader, &mut events);
        let [readings] = events;
        readings
    }

    /// The model's name, where one model gives every answer.
    #[cfg(feature = "casebook")]
    pub fn model(&self) -> Option<&str> {
        self.inner.model()
    }

    /// How many requests may be open at a time.
    pub fn at_once(&self) -> usize {
        self.inner.at_once()
    }

    /// Whether an event has been left to the built-in reader since this was last asked.
    pub fn has_failed(second: Option<&Self>) -> bool {
        second.is_some_and(|it| it.has_failed.swap(false, Relaxed))
    }
}

impl Round<'_> {
    /// Says for each event whether the model has read it, and names those that it has not.
    pub fn read(&self, reader: &Reader, events: &mut [Vec<Reading>]) -> Vec<bool> {
        let results = self.second.inner.read(reader, events, self);
        for (failure, readings) in
            results.iter().zip(&*events).filter_map(|(result, it)| Some((result.as_ref().err()?, it)))
        {
            self.second.has_failed.store(true, Relaxed);
            let ids: Vec<_> = readings.iter().take(MOST_NAMED).map(|reading| &*reading.report.id).collect();
            let more = if readings.len() > MOST_NAMED { " and others" } else { "" };
            console::note(format_args!("only the built-in reader has read {}{more}: {failure}", ids.join(", ")));
        }
        results.iter().map(Result::is_ok).collect()
    }
}

impl Watcher for Round<'_> {
    fn notice(&self, message: &str) {
        console::note(message);
    }

    fn advance(&self) {
        self.progress.reached(self.done.fetch_add(1, Relaxed) + 1, self.events);
    }
}

impl Drop for Round<'_> {
    fn drop(&mut self) {
        let (now, before) = (self.second.inner.usage(), self.before);
        if now.requests > before.requests {
            let requests = counted((now.requests - before.requests) as usize, "request");
            let (read, written) = (number(now.read - before.read), number(now.written - before.written));
            console::note(format_args!("the second reader answered {requests}: {read} tokens read, {written} written"));
        }
    }
}
