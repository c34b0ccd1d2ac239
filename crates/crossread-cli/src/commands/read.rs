//! `crossread read`: what was understood of each report by itself, as a stream.

use std::ops::ControlFlow;

use anyhow::Result;
use clap::ValueEnum;
use crossread_output::export::Table;
use crossread_output::terminal;

use crate::exit::Outcome;
use crate::export::{ExportArgs, Form};
use crate::filed::CasebookArgs;
use crate::input::InputArgs;
use crate::output::OutputArgs;
use crate::unread::Unread;
use crate::work::ReaderArgs;

const EXAMPLES: &str = "\
Examples:
  crossread read report.txt                        The report, with what was understood
  crossread read --explain report.txt              Show each label with its chance
  crossread read archive.jsonl -o readings.jsonl   One reading a line, in constant memory";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The form of the result [default: text]
    #[arg(short, long, help_heading = "Output")]
    format: Option<Form<Format>>,
    #[command(flatten)]
    export: ExportArgs,
    /// Give each label with its chance, and the words behind each figure
    #[arg(long, help_heading = "Output")]
    explain: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    casebook: CasebookArgs,
    #[command(flatten)]
    reader: ReaderArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Debug, Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Text,
    Jsonl,
}

pub fn run(args: Args) -> Result<Outcome> {
    let (format, export) = args.export.choose(&args.output, args.format, Table::Figures)?;
    let workers = args.reader.start()?;
    let mut reports = args.input.open(args.casebook);
    let mut out = args.output.sparing(&args.input.inputs)?.open()?;
    if let Some(export) = export {
        let alone = workers.read_all(&mut reports)?.into_iter().map(|reading| crossread::compare(vec![reading]));
        out.put(export.write(&alone.collect::<Vec<_>>())?)?;
        out.finish()?;
        return Ok(Outcome { matched: false, skipped: reports.skipped() });
    }
    let layout = args.output.terminal(true);
    let render = |mut batch: Vec<Unread>| -> Result<Vec<u8>> {
        let mut bytes =
            Vec::with_capacity(3 * batch.iter_mut().map(|unread| unread.report().text.len()).sum::<usize>());
        for unread in batch {
            let reading = unread.read(&workers.reader);
            match format {
                Format::Text => bytes.extend(terminal::reading(&reading, layout, args.explain).bytes()),
                Format::Jsonl => serde_json::to_writer(&mut bytes, &reading)?,
            }
            bytes.push(b'\n');
        }
        Ok(bytes)
    };
    workers.stream(&mut reports, render, |bytes| {
        out.put(bytes?)?;
        Ok(if out.is_closed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    out.finish()?;
    Ok(Outcome { matched: false, skipped: reports.skipped() })
}
