//! `crossread add`: adds reports to a casebook, and says what that changed.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use crossread_casebook::{Added, Incoming};

use crate::console::Progress;
use crate::desk::{self, DeskArgs};
use crate::exit::Outcome;
use crate::input::InputArgs;
use crate::output::OutputArgs;
use crate::second::{Second, SecondArgs};

const EXAMPLES: &str = "\
Examples:
  crossread add desk.casebook reports/                     Begin a casebook, or add to it
  crossread add desk.casebook https://news.example/story   A page, or a later version of it";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The casebook's file; it is created if it is not there
    #[arg(value_name = "CASEBOOK")]
    casebook: PathBuf,
    /// List every event that changed
    #[arg(short, long, help_heading = "Output")]
    all: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    second: SecondArgs,
    #[command(flatten)]
    desk: DeskArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Result<Outcome> {
    let (workers, second) = (args.desk.reader.start()?, args.second.start_for_casebook()?);
    desk::spare(&args.casebook, &args.output, &args.input.inputs)?;
    let mut out = args.output.open()?;
    let (mut reports, mut incoming) = (args.input.open(Default::default()), Vec::new());
    let mut progress = Progress::reading(reports.expected_bytes());
    reports.for_each_unread(|mut unread, origin| {
        let report = std::mem::take(unread.report());
        progress.advance(1, report.text.len());
        incoming.push(Incoming { report, origin: origin.into() });
        ControlFlow::Continue(())
    });
    drop(progress);
    // Only now, so that a mistyped input leaves no empty casebook behind.
    reports.ensure_any()?;
    let book = desk::open(&args.casebook, &args.desk, workers)?;

    let mut saved = Added::default();
    let progress = Progress::waiting("Filing", incoming.len());
    let result = book.add(incoming, &mut saved);
    drop(progress);
    let result = result.and_then(|()| second.iter().try_for_each(|second| desk::ask(&book, second, &mut saved)));
    if result.is_ok() || !saved.events.is_empty() {
        out.put(desk::changes(&book, &saved, args.output.terminal(args.all)))?;
        out.finish()?;
    }
    result.with_context(|| args.casebook.display().to_string())?;
    Ok(Outcome { matched: false, skipped: reports.skipped() || Second::has_failed(second.as_ref()) })
}
