//! `crossread compare`: reconciles the reports of one event.

use anyhow::{Result, bail};
use clap::ValueEnum;
use crossread::{Comparison, Status};
use crossread_output::export::Table;
use crossread_output::{html, terminal};

use crate::console::Progress;
use crate::exit::Outcome;
use crate::export::{ExportArgs, Form};
use crate::filed;
use crate::input::InputArgs;
use crate::meaning::MeaningArgs;
use crate::output::OutputArgs;
use crate::second::{FILED, Second, SecondArgs};
use crate::work::ReaderArgs;

const EXAMPLES: &str = "\
Examples:
  crossread compare a.txt b.txt                    Two reports, in the terminal
  crossread compare reports/ -o comparison.html    A page with the evidence marked
  crossread compare reports/ --fail-on conflict    Exit with status 1 if they conflict";

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Exit with status 1 if a finding has this status or a graver one
    #[arg(long, value_name = "STATUS", value_delimiter = ',')]
    fail_on: Vec<FailOn>,
    /// The form of the result [default: text]
    #[arg(short, long, help_heading = "Output")]
    format: Option<Form<Format>>,
    #[command(flatten)]
    export: ExportArgs,
    /// Show every finding and passage as text, in whole sentences
    #[arg(short, long, help_heading = "Output")]
    all: bool,
    #[command(flatten)]
    meaning: MeaningArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    casebook: filed::CasebookArgs,
    #[command(flatten)]
    second: SecondArgs,
    #[command(flatten)]
    reader: ReaderArgs,
    #[command(flatten)]
    pub(super) input: InputArgs,
}

#[derive(Debug, Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    #[value(alias = "htm")]
    Html,
    Json,
    Jsonl,
}

/// The statuses on which a script may want to stop, the gravest first.
#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum FailOn {
    Conflict,
    Updated,
}

impl FailOn {
    /// Whether a comparison has a finding with any of these statuses, or a graver one.
    pub fn any(asked: &[Self], comparison: &Comparison) -> bool {
        let mildest = |asked: &Self| match asked {
            Self::Conflict => Status::Conflict,
            Self::Updated => Status::Updated,
        };
        asked.iter().map(mildest).any(|mildest| comparison.findings.iter().any(|finding| finding.status <= mildest))
    }
}

pub fn run(args: Args) -> Result<Outcome> {
    let (format, export) = args.export.choose(&args.output, args.format, Table::Findings)?;
    let (workers, second) = (args.reader.start()?, args.second.start()?);
    let mut reports = args.input.open(args.casebook);
    let mut out = args.output.sparing(&args.input.inputs)?.open()?;
    let mut comparison = match filed::event(&args.input.inputs, &workers.reader, args.casebook)? {
        Some(_) if second.is_some() => bail!(FILED),
        Some(filed) => filed,
        None => {
            let readings = workers.read_all(&mut reports)?;
            let readings = second.iter().fold(readings, |readings, second| second.read(&workers.reader, readings));
            let _progress = Progress::waiting("Comparing", readings.len());
            workers.install(|| crossread::compare(readings))
        }
    };
    if let Some(models) = args.meaning.load()? {
        models.compare(std::slice::from_mut(&mut comparison));
    }
    match format {
        _ if let Some(export) = export => out.put(export.write(std::slice::from_ref(&comparison))?)?,
        Format::Text => out.put(terminal::comparison(&comparison, args.output.terminal(args.all)))?,
        Format::Html => out.put(html::comparison(&comparison))?,
        Format::Json => out.json(&comparison)?,
        Format::Jsonl => out.json_line(&comparison)?,
    }
    out.finish()?;
    Ok(Outcome {
        matched: FailOn::any(&args.fail_on, &comparison),
        skipped: reports.skipped() || Second::has_failed(second.as_ref()),
    })
}
