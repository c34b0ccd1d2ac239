//! `crossread stories`: sorts a pile of reports into events, and reconciles each.

use std::io::{Seek, Write};
use std::ops::ControlFlow;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use crossread::{Comparison, Reader};
use crossread_output::export::{Plan, Provenance, Table};
use crossread_output::{html, terminal};

use super::compare::FailOn;
use crate::exit::Outcome;
use crate::export::{ExportArgs, Form};
use crate::input::InputArgs;
use crate::meaning::MeaningArgs;
use crate::output::{Output, OutputArgs};
use crate::pile::Pile;
use crate::second::{FILED, Second, SecondArgs};
use crate::work::ReaderArgs;
use crate::{console, filed};

/// A report takes some 20 KB of a page, so this many make 100 MB, all of which a browser must hold.
const REPORTS_IN_PAGE: usize = 5_000;
/// A page of up to so many bytes needs no temporary file.
const PAGE_IN_MEMORY: usize = 16 << 20;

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
    casebook: filed::CasebookArgs,
    #[command(flatten)]
    second: SecondArgs,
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
    let (workers, second) = (args.reader.start()?, args.second.start()?);
    let mut reports = args.input.open(args.casebook);
    let mut out = args.output.sparing(&args.input.inputs)?.open()?;
    let filed = filed::events(&args.input.inputs, args.event, &workers.reader, args.casebook)?;
    ensure!(
        !(args.incidents && filed.is_some()),
        "a casebook's events are as they were filed; give --incidents to `crossread add`"
    );
    ensure!(second.is_none() || filed.is_none(), FILED);
    let (mut provenance, reader) = (Provenance::of(filed.as_deref().unwrap_or_default()), &workers.reader);
    provenance.read_by_model |= second.is_some();
    // The models set reports beside each other, so they need every reading at once.
    let needs_readings = filed.is_none() && args.meaning.is_asked();
    let mut readings = if needs_readings { workers.read_all(&mut reports)? } else { Vec::new() };
    if args.incidents {
        reader.add_excerpts(&mut readings);
    }
    let models = args.meaning.load()?;
    let mut pile = match (filed, &models) {
        (Some(filed), _) => Pile::of(filed),
        (None, Some(models)) => Pile::of(models.stories(readings)),
        (None, None) => Pile::sort(&workers, &mut reports, args.incidents)?,
    };
    if let Some(number) = args.event {
        pile = pile.only(number)?;
    }
    if let Some(second) = &second {
        pile = pile.read_by(second, reader);
    }
    if let Some(models) = &models {
        pile = pile.judged_by(models, reader);
    }
    let layout = args.output.terminal(args.all);
    let events = Events { pile, reader, fail_on: &args.fail_on };
    let matched = match format {
        _ if let Some(export) = export => events.export(&export.plan(provenance)?, &mut out)?,
        Format::Text if args.event.is_some() => {
            events.put(&mut out, |it| Ok(terminal::comparison(it, layout).into()))?
        }
        Format::Html if args.event.is_some() => events.put(&mut out, |it| Ok(html::comparison(it).into()))?,
        Format::Text => events.table(layout, &mut out)?,
        Format::Html => events.page(&mut out)?,
        Format::Jsonl => events.put(&mut out, json_line)?,
    };
    out.finish()?;
    Ok(Outcome { matched, skipped: reports.skipped() || Second::has_failed(second.as_ref()) })
}

fn json_line(story: &Comparison) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(story)?;
    line.push(b'\n');
    Ok(line)
}

/// The events on their way out. Each way to write them says whether any matched `--fail-on`.
struct Events<'a> {
    pile: Pile,
    reader: &'a Reader,
    fail_on: &'a [FailOn],
}

impl Events<'_> {
    /// `write` says whether anybody still reads. If not, the rest is reconciled only for the exit status.
    fn each<T: Send>(
        self,
        render: impl Fn(u64, &Comparison) -> Result<T> + Sync,
        mut write: impl FnMut(T) -> Result<bool>,
    ) -> Result<bool> {
        let (fail_on, mut matched) = (self.fail_on, false);
        let render = |number, event: &Comparison| (render(number, event), FailOn::any(fail_on, event));
        self.pile.stream(self.reader, render, |(rendered, matches)| {
            matched |= matches;
            let goes_on = write(rendered?)? || !(matched || fail_on.is_empty());
            Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        Ok(matched)
    }

    fn put(self, out: &mut Output, render: impl Fn(&Comparison) -> Result<Vec<u8>> + Sync) -> Result<bool> {
        self.each(|_, event| render(event), |bytes| out.put(bytes).map(|()| !out.is_closed()))
    }

    fn export(self, plan: &Plan<'_>, out: &mut Output) -> Result<bool> {
        let mut writer = plan.writer(out)?;
        let write = |part| Ok(writer.add(part).map(|()| !writer.out().is_closed())?);
        let matched = self.each(|number, event| Ok(plan.part(number, event)?), write)?;
        writer.finish()?;
        Ok(matched)
    }

    fn table(self, layout: terminal::Options, out: &mut Output) -> Result<bool> {
        let mut rows = Vec::with_capacity(self.pile.events());
        let keep = |row| {
            rows.push(row);
            Ok(true)
        };
        let matched = self.each(|number, event| Ok(terminal::StoryRow::of(number, event, layout)), keep)?;
        out.put(terminal::story_table(&rows, layout))?;
        Ok(matched)
    }

    /// The comparisons follow the whole table, so they wait in a temporary file.
    fn page(self, out: &mut Output) -> Result<bool> {
        let reports = self.pile.reports();
        if reports > REPORTS_IN_PAGE {
            console::warn(format_args!(
                "{reports} reports are too many for one page, which a browser may fail to open. \
                 Write .xlsx or .csv for the list, and --event N -o FILE.html for one event; \
                 or browse them all with `crossread add` and `crossread serve`"
            ));
        }
        let [top, middle, bottom] = html::pile_frame(self.pile.events(), reports);
        let mut comparisons = tempfile::spooled_tempfile(PAGE_IN_MEMORY);
        let no_room = || format!("cannot keep the page's events in {}", std::env::temp_dir().display());
        out.put(top)?;
        let write = |(row, comparison): (String, String)| {
            comparisons.write_all(comparison.as_bytes()).with_context(no_room)?;
            out.put(row).map(|()| !out.is_closed())
        };
        let matched = self.each(|number, event| Ok(html::pile_event(number, event)), write)?;
        out.put(middle)?;
        comparisons.rewind().with_context(no_room)?;
        std::io::copy(&mut comparisons, out).context("cannot write the output")?;
        out.put(bottom)?;
        Ok(matched)
    }
}
