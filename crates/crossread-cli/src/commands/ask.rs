//! `crossread ask`: prints the requests for a second reader, for a batch job.

use std::collections::HashSet;
use std::ops::ControlFlow;

use anyhow::Result;
use crossread::{Comparison, Reading};

use crate::console;
use crate::exit::Outcome;
use crate::filed::{self, CasebookArgs};
use crate::input::InputArgs;
use crate::output::OutputArgs;
use crate::pile::Pile;
use crate::second::ContextArgs;
use crate::work::ReaderArgs;

/// It stands for the model in a request until the user names one.
const UNNAMED: &str = "MODEL";

const EXAMPLES: &str = "\
Examples:
  crossread ask reports/ --reader-model NAME -o requests.jsonl    The requests for one event
  crossread compare reports/ --answers results.jsonl              Compare it by the answers
  crossread ask export.jsonl --stories --reader-model NAME        The requests for a pile";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The model that each request names; it is no part of a request's id
    #[arg(long, value_name = "NAME")]
    reader_model: Option<String>,
    /// Sort the reports into events first, as `stories` does
    #[arg(long)]
    stories: bool,
    /// Let each incident of a round-up join its own event
    #[arg(long, requires = "stories")]
    incidents: bool,
    #[command(flatten)]
    context: ContextArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    casebook: CasebookArgs,
    #[command(flatten)]
    reader: ReaderArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: Args) -> Result<Outcome> {
    let workers = args.reader.start()?;
    let (reader, mut reports) = (&workers.reader, args.input.open(args.casebook));
    let mut out = args.output.sparing(&args.input.inputs)?.open()?;
    let lines = |readings: &[Reading]| {
        let requests = crossread_ask::requests(reader, readings, args.context.reader_context as usize);
        let line = |it: crossread_ask::Request| (it.batch_line(args.reader_model.as_deref().unwrap_or(UNNAMED)), it.id);
        requests.into_iter().map(line).collect::<Vec<_>>()
    };
    // A batch must not repeat an id.
    let mut ids = HashSet::new();
    let mut put = |lines: Vec<_>| {
        lines.into_iter().try_for_each(|(line, id)| if ids.insert(id) { out.json_line(&line) } else { Ok(()) })
    };
    let pile = match filed::events(&args.input.inputs, None, reader, args.casebook)? {
        Some(filed) => Some(Pile::of(filed)),
        None => args.stories.then(|| Pile::sort(&workers, &mut reports, args.incidents)).transpose()?,
    };
    match pile {
        Some(pile) => {
            let of_event = |_, event: &Comparison| lines(&event.reports);
            pile.stream(reader, of_event, |lines| put(lines).map(ControlFlow::Continue))?;
        }
        None => {
            // A request rests on no label.
            let mut readings = Vec::new();
            reports.for_each(|report| {
                readings.push(Reading::of(report));
                ControlFlow::Continue(())
            });
            reports.ensure_any()?;
            put(lines(&readings))?;
        }
    }
    out.finish()?;
    if args.reader_model.is_none() {
        console::note(format_args!("the requests name their model as {UNNAMED}; --reader-model names yours"));
    }
    Ok(Outcome { matched: false, skipped: reports.skipped() })
}
