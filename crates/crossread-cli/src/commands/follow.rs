//! `crossread follow`: polls feeds, and adds the articles behind their entries to a casebook.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use crossread::without_secrets;
use crossread_casebook::Casebook;
use crossread_casebook::feeds::{self, Feed};
use crossread_casebook::follow::Polled;
use crossread_output::safe;

use crate::console;
use crate::desk::{self, DeskArgs};
use crate::exit::Outcome;
use crate::output::OutputArgs;
use crate::second::{Second, SecondArgs};

const EXAMPLES: &str = "\
Examples:
  crossread follow desk.casebook https://news.example/rss -k killed   Keep a feed, and poll it
  crossread follow desk.casebook                                      Poll every kept feed once
  crossread follow desk.casebook --every 15m                          Go on polling them";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The casebook's file; it is created if it is not there
    #[arg(value_name = "CASEBOOK")]
    casebook: PathBuf,
    /// The URLs of RSS, Atom or JSON feeds, which the casebook keeps [default: all that it has]
    #[arg(value_name = "FEED", value_parser = feed)]
    feeds: Vec<String>,
    /// From now on, take only those entries of these feeds that have one of the WORDS; "" takes all again
    #[arg(short, long, value_name = "WORDS", value_delimiter = ',', requires = "feeds")]
    keyword: Option<Vec<String>>,
    /// Poll again after each TIME, such as 15m or 2h, until stopped
    #[arg(long, value_name = "TIME", value_parser = interval)]
    every: Option<Duration>,
    /// Wait this long between two requests to one host, or longer if its robots.txt asks
    #[arg(long, value_name = "TIME", value_parser = time, default_value = "1s")]
    pause: Duration,
    /// List the kept feeds, and poll none
    #[arg(long, conflicts_with_all = ["feeds", "every"])]
    list: bool,
    /// Stop following these feeds; their reports stay
    #[arg(long, requires = "feeds", conflicts_with_all = ["keyword", "every"])]
    drop: bool,
    /// List every event that changed
    #[arg(short, long, help_heading = "Output")]
    all: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    second: SecondArgs,
    #[command(flatten)]
    desk: DeskArgs,
}

fn feed(url: &str) -> Result<String, &'static str> {
    let is_url = crossread_casebook::follow::is_web_address(url);
    is_url.then(|| url.trim().to_owned()).ok_or("a feed is an http or https URL; `crossread add` reads a saved one")
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse::<jiff::SignedDuration>().ok().and_then(|time| time.try_into().ok());
    time.ok_or("expected a time such as 30s, 15m or 2h")
}

fn interval(text: &str) -> Result<Duration, &'static str> {
    time(text).and_then(|time| if time.as_secs() > 0 { Ok(time) } else { Err("the least is 1s") })
}

pub fn run(args: Args) -> Result<Outcome> {
    let name = args.casebook.display();
    ensure!(args.casebook.exists() || !(args.feeds.is_empty() || args.drop), "there is no casebook {name}");
    desk::spare(&args.casebook, &args.output, &[])?;
    if args.list {
        return list(&args.casebook, &args.output).with_context(|| name.to_string());
    }
    let second = args.second.start_for_casebook()?;
    let book = desk::open(&args.casebook, &args.desk, args.desk.reader.start()?)?;
    let work = || {
        if args.drop {
            return drop_feeds(&book, &args.feeds);
        }
        let is_word = |keyword: &&String| keyword.chars().any(char::is_alphanumeric);
        let keywords: Option<Vec<_>> =
            args.keyword.as_ref().map(|all| all.iter().filter(is_word).map(|it| it.trim().to_owned()).collect());
        args.feeds.iter().try_for_each(|url| book.keep_feed(url, keywords.as_deref()))?;
        let _alone = lock(&args.casebook)?;
        let Some(every) = args.every else { return poll(&book, &args, second.as_ref()) };
        loop {
            let started = Instant::now();
            if let Err(error) = poll(&book, &args, second.as_ref()) {
                // A full disk or a busy file may pass, and so may feeds that are all down.
                let cause = error.downcast_ref::<crossread_casebook::Error>();
                use crossread_casebook::Error::{Busy, DiskFull};
                ensure!(error.is::<AllFailed>() || matches!(cause, Some(Busy | DiskFull)), error);
                console::warn(format_args!("{name}: {error}"));
            }
            std::thread::sleep(every.saturating_sub(started.elapsed()));
        }
    };
    work().with_context(|| name.to_string())
}

#[derive(Debug, thiserror::Error)]
#[error("no feed could be read")]
struct AllFailed;

fn poll(book: &Casebook, args: &Args, second: Option<&Second>) -> Result<Outcome> {
    let mut feeds = book.feeds()?;
    feeds.retain(|feed| args.feeds.is_empty() || args.feeds.iter().any(|url| feed.addresses().any(|own| own == url)));
    ensure!(!feeds.is_empty(), "it follows no feed yet; give a feed's URL after its name");
    let (mut out, mut polled) = (args.output.open()?, Polled::default());
    let skip = |what: &str| console::note(format_args!("skipped {}", safe::line(what)));
    let result = crossread_casebook::follow::poll(book, &feeds, args.pause, &mut polled, &skip);
    let result = result.and_then(|()| second.into_iter().try_for_each(|it| desk::ask(book, it, &mut polled.added)));
    let (is_news, all_failed) = (!polled.added.events.is_empty(), polled.failed_feeds == feeds.len());
    if is_news || (result.is_ok() && !all_failed && args.every.is_none()) {
        let time = args
            .every
            .map(|_| format!("\n{}: ", crossread_casebook::follow::shown(jiff::Timestamp::now().as_second())));
        out.put(time.unwrap_or_default() + &desk::changes(book, &polled.added, args.output.terminal(args.all)))?;
        out.finish()?;
    }
    result?;
    ensure!(is_news || !all_failed, AllFailed);
    Ok(Outcome { matched: false, skipped: Second::has_failed(second) || polled.skipped > 0 })
}

/// Two polls at once would ask each host twice. The system frees the lock however the process ends.
fn lock(casebook: &Path) -> Result<File> {
    let casebook = casebook.canonicalize()?;
    let path = casebook.with_file_name(format!(".{}.follow", casebook.file_name().unwrap_or_default().display()));
    let file = File::open(&path).or_else(|_| File::create(&path)).with_context(|| path.display().to_string())?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("another `crossread follow` is polling for it; the feeds are kept"),
        locked => Ok(locked.map(|()| file)?),
    }
}

fn list(casebook: &Path, output: &OutputArgs) -> Result<Outcome> {
    let mut out = output.open()?;
    for feed in feeds::of_file(casebook)? {
        let problem = feed.problem.as_ref().map(|problem| format!(", and failed: {problem}")).unwrap_or_default();
        let state = feed.state(crossread_casebook::follow::shown).join("; ");
        out.put(format!("{}\n  {}\n", safe::line(&without_secrets(&feed.url)), safe::line(&(state + &problem))))?;
    }
    out.finish().map(|()| Outcome::default())
}

/// A feed is named as it is kept, or as `--list` shows it.
fn drop_feeds(book: &Casebook, urls: &[String]) -> Result<Outcome> {
    let (kept, mut named) = (book.feeds()?, Vec::new());
    for url in urls {
        let bearing = |form: fn(&str) -> String| -> Vec<&Feed> {
            kept.iter().filter(|feed| feed.addresses().any(|own| form(own) == form(url))).collect()
        };
        let found =
            Some(bearing(str::to_owned)).filter(|it| !it.is_empty()).unwrap_or_else(|| bearing(without_secrets));
        ensure!(!found.is_empty(), "it does not follow {}; --list shows its feeds", without_secrets(url));
        ensure!(found.len() == 1, "several feeds are shown as {}; give the whole address", without_secrets(url));
        named.extend(found);
    }
    for feed in named {
        book.drop_feed(&feed.url)?;
        console::note(format_args!("no longer following {}", without_secrets(&feed.url)));
    }
    Ok(Outcome::default())
}
