//! `crossread stories`: sorts a pile of reports into events, and reconciles each.

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use crossread::Comparison;
use crossread_export::Table;
use crossread_render::{html, terminal};
use rayon::prelude::*;

use super::compare::FailOn;
use crate::casebook;
use crate::console::Progress;
use crate::exit::Outcome;
use crate::export::{ExportArgs, Form};
use crate::input::InputArgs;
use crate::meaning::MeaningArgs;
use crate::output::OutputArgs;
use crate::work::ReaderArgs;

const EXAMPLES: &str = "\
Examples:
  crossread stories export.jsonl                   One line for each event
  crossread stories export.jsonl --event 3         The third event's reports, compared
  crossread stories export.jsonl -o events.html    A table that opens each comparison
  crossread stories export.jsonl -o events.xlsx    A workbook of events, findings and victims";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Exit with status 1 if a finding in any event has this status or a graver one
    #[arg(long, value_name = "STATUS", value_delimiter = ',')]
    fail_on: Vec<FailOn>,
    /// The form of the result [default: text]
    #[arg(short, long, help_heading = "Output")]
    format: Option<Form<Format>>,
    #[command(flatten)]
    export: ExportArgs,
    /// Show only the event with this number, as `compare` would
    #[arg(long, value_name = "N", help_heading = "Output")]
    event: Option<u64>,
    /// Let each incident of a round-up join its own event, under the report's id with #2, #3...
    #[arg(long)]
    incidents: bool,
    /// List each event's reports, and why each belongs to it
    #[arg(short, long, help_heading = "Output")]
    all: bool,
    #[command(flatten)]
    meaning: MeaningArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    casebook: casebook::CasebookArgs,
    #[command(flatten)]
    reader: ReaderArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Debug, Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    #[value(alias = "htm")]
    Html,
    Jsonl,
}

pub fn run(args: Args) -> Result<Outcome> {
    let (format, export) = args.export.choose(&args.output, args.format, Table::Events)?;
    let workers = args.reader.start()?;
    let mut reports = args.input.open();
    let mut out = args.output.sparing(&args.input.inputs)?.open()?;
    let filed = casebook::events(&args.input.inputs, args.event, &workers.reader, args.casebook)?;
    let mut readings = if filed.is_none() { workers.read_all(&mut reports)? } else { Vec::new() };
    if args.incidents {
        ensure!(filed.is_none(), "a casebook's events are as they were filed; leave out --incidents");
        workers.reader.add_excerpts(&mut readings);
    }
    let models = args.meaning.load()?;
    let mut stories = match (filed, &models) {
        (Some(filed), _) => filed,
        (None, Some(models)) => models.stories(readings),
        (None, None) => {
            let progress = Progress::waiting("Sorting", readings.len());
            workers.install(|| crossread::stories_with_progress(readings, &|done, total| progress.reached(done, total)))
        }
    };
    if let Some(number) = args.event {
        let index = crossread_render::numbered(&stories).position(|(found, _)| found == number);
        let index = index.with_context(|| format!("there is no event {number}; leave out --event to list them"))?;
        stories = vec![stories.swap_remove(index)];
    }
    if let Some(models) = &models {
        models.compare(&mut stories);
    }
    let layout = args.output.terminal(args.all);
    match format {
        _ if let Some(export) = export => out.put(export.write(&stories)?)?,
        Format::Text if args.event.is_some() => out.put(terminal::comparison(&stories[0], layout))?,
        Format::Html if args.event.is_some() => out.put(html::comparison(&stories[0]))?,
        Format::Text => out.put(terminal::stories(&stories, layout))?,
        Format::Html => out.put(html::pile(&stories))?,
        Format::Jsonl => {
            for chunk in stories.chunks(256) {
                let lines = workers.install(|| chunk.par_iter().map(json_line).collect::<Result<Vec<_>>>())?;
                out.put(lines.concat())?;
            }
        }
    }
    out.finish()?;
    let matched = stories.iter().any(|story| FailOn::any(&args.fail_on, story));
    Ok(Outcome { matched, skipped: reports.skipped() })
}

fn json_line(story: &Comparison) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(story)?;
    line.push(b'\n');
    Ok(line)
}
