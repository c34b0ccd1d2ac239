//! The second reader: a user's own language model, held to the words.
//!
//! The model labels; crossread reads the numbers, checks the quotations and reconciles. Nothing is sent anywhere
//! unless an [`Endpoint`] is made. The interface may change in any release.

mod answer;
mod batch;
mod cache;
mod counts;
mod endpoint;
mod labels;
mod names;
mod quotations;
mod reply;
mod request;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, Once, PoisonError};

use crossread::{Labels, Reader, Reading};

use self::answer::Answer;
pub use self::batch::Answers;
pub use self::cache::Cache;
pub use self::endpoint::{Endpoint, Usage};
pub use self::reply::Failure;
use self::reply::Reply;
pub use self::request::{Request, requests};

/// The variable that holds the endpoint's key. No other service's is looked at, since it would go to the wrong one.
pub const KEY_VARIABLE: &str = "CROSSREAD_READER_KEY";
/// The tokens that a model is taken to hold, and the fewest that leave room for a report beside the instructions.
pub const CONTEXT: usize = 32_768;
/// See [`CONTEXT`].
pub const LEAST_CONTEXT: usize = 4096;

/// Where answers come from.
pub enum Answerer {
    /// A server, with the folder that keeps its answers, if any does.
    Endpoint(Box<Endpoint>, Option<Cache>),
    /// The results of a batch.
    Answers(Answers),
}

/// Is told what the user should know while events are read.
pub trait Watcher: Sync {
    /// Something to show at once, such as where the text is about to go.
    fn notice(&self, message: &str);

    /// One more event is done.
    fn advance(&self);
}

/// A model that labels events.
pub struct SecondReader {
    source: Answerer,
    context: usize,
    at_once: usize,
    announced: Once,
}

impl SecondReader {
    /// `context` is the model's size in tokens, and `at_once` the most requests that are open at a time.
    pub fn new(source: Answerer, context: usize, at_once: usize) -> Self {
        Self { source, context, at_once: at_once.max(1), announced: Once::new() }
    }

    /// The model's name, where one model gives every answer.
    pub fn model(&self) -> Option<&str> {
        if let Answerer::Endpoint(endpoint, _) = &self.source { Some(&endpoint.model) } else { None }
    }

    /// How many requests may be open at a time.
    pub fn at_once(&self) -> usize {
        self.at_once
    }

    /// What its server has been asked.
    pub fn usage(&self) -> Usage {
        if let Answerer::Endpoint(endpoint, _) = &self.source { endpoint.usage() } else { Usage::default() }
    }

    /// Lets the next events try a server that has failed for all.
    pub fn try_again(&self) {
        if let Answerer::Endpoint(endpoint, _) = &self.source {
            endpoint.try_again();
        }
    }

    /// Reads each event's reports again by the model's labels. One that fails stays as it was, but for a warning.
    pub fn read(
        &self,
        reader: &Reader,
        events: &mut [Vec<Reading>],
        watcher: &dyn Watcher,
    ) -> Vec<Result<(), Failure>> {
        let mut results = vec![Ok(()); events.len()];
        let (next, threads) = (AtomicUsize::new(0), self.at_once.min(events.len()));
        let jobs: Vec<_> = events.iter_mut().zip(&mut results).map(Mutex::new).collect();
        let work = || {
            while let Some(job) = jobs.get(next.fetch_add(1, Ordering::Relaxed)) {
                let (readings, result) = &mut *job.lock().unwrap_or_else(PoisonError::into_inner);
                **result = self.read_event(reader, readings, watcher);
                watcher.advance();
            }
        };
        std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
        drop(jobs);
        results
    }

    fn read_event(&self, reader: &Reader, readings: &mut [Reading], watcher: &dyn Watcher) -> Result<(), Failure> {
        let labels = self.label(reader, readings, watcher).inspect_err(|failure| {
            let warning = format!("only the built-in reader has read this event: {failure}");
            readings
                .iter_mut()
                .min_by(|a, b| a.report.id.cmp(&b.report.id))
                .into_iter()
                .for_each(|it| it.warnings.push(warning.clone()));
        })?;
        for (at, labels) in labels {
            let excerpt_of = readings[at].excerpt_of.take();
            readings[at] = reader.read_labelled(std::mem::take(&mut readings[at].report), labels);
            readings[at].excerpt_of = excerpt_of;
        }
        Ok(())
    }

    fn label(
        &self,
        reader: &Reader,
        readings: &[Reading],
        watcher: &dyn Watcher,
    ) -> Result<Vec<(usize, Labels)>, Failure> {
        let (mut due, mut labels) = (requests(reader, readings, self.context), Vec::new());
        due.reverse();
        while let Some(request) = due.pop() {
            match self.reply(&request, watcher) {
                Err(Failure::TooLong) => {
                    due.extend(request.halves(readings).ok_or(Failure::TooLong)?.into_iter().rev())
                }
                reply => {
                    let Reply { model, content } = reply?;
                    let answer = Answer::find(&content).ok_or(Failure::Malformed)?;
                    labels.extend(labels::of(&answer, &model, &request, reader, readings));
                }
            }
        }
        Ok(labels)
    }

    fn reply(&self, request: &Request, watcher: &dyn Watcher) -> Result<Reply, Failure> {
        let (endpoint, cache) = match &self.source {
            Answerer::Answers(answers) => return answers.get(&request.id),
            Answerer::Endpoint(endpoint, cache) => (endpoint, cache.as_ref()),
        };
        if let Some(kept) = cache.and_then(|cache| cache.get(&endpoint.model, request)) {
            return kept.ok_or(Failure::TooLong);
        }
        self.announced.call_once(|| {
            endpoint
                .destination()
                .into_iter()
                .for_each(|to| watcher.notice(&format!("sending the reports' text to {to}")));
        });
        let reply = endpoint.ask(request);
        // That it was too long is kept too, so that a rerun goes straight to its halves.
        let is_kept = reply.is_ok() || (matches!(reply, Err(Failure::TooLong)) && request.reports.len() > 1);
        if let Some(Err(error)) =
            cache.filter(|_| is_kept).map(|it| it.put(&endpoint.model, request, reply.as_ref().ok()))
        {
            watcher.notice(&format!("warning: an answer could not be kept for the next run: {error}"));
        }
        reply
    }
}
