//! The inputs of a command, as a stream of reports. What cannot be read is named, and the rest goes on.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use crossread::Report;
use crossread_formats::{DateOrder, Input, Item, Options, Severity, TextEncoding};

use crate::console;
use crate::filed::{Among, CasebookArgs};
use crate::unread::Unread;

/// The inputs of a command.
#[derive(Debug, clap::Args)]
pub struct InputArgs {
    /// Files, folders or URLs of reports; - is standard input
    #[arg(value_name = "INPUT", required = true, help_heading = None)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub table: TableArgs,
}

impl InputArgs {
    /// The reports of the inputs, a casebook's as these flags ask.
    pub fn open(&self, casebook: CasebookArgs) -> Reports {
        Reports { casebook, ..self.table.open(&self.inputs) }
    }
}

/// How to take tables of reports, where their headers do not tell.
#[derive(Debug, Default, clap::Args)]
pub struct TableArgs {
    /// The column that holds each report's text
    #[arg(long, value_name = "NAME", help_heading = TABLES, hide_short_help = true)]
    text_column: Option<String>,
    /// The column that holds its id
    #[arg(long, value_name = "NAME", help_heading = TABLES, hide_short_help = true)]
    id_column: Option<String>,
    /// The column that holds its headline
    #[arg(long, value_name = "NAME", help_heading = TABLES, hide_short_help = true)]
    title_column: Option<String>,
    /// The column that holds its outlet
    #[arg(long, value_name = "NAME", help_heading = TABLES, hide_short_help = true)]
    outlet_column: Option<String>,
    /// The column that holds its date of publication
    #[arg(long, value_name = "NAME", help_heading = TABLES, hide_short_help = true)]
    date_column: Option<String>,
    /// The column that holds its URL
    #[arg(long, value_name = "NAME", help_heading = TABLES, hide_short_help = true)]
    url_column: Option<String>,
    /// Whether 03/04/2021 has the day (dmy) or the month (mdy) first
    #[arg(long, value_name = "ORDER", help_heading = TABLES, hide_short_help = true)]
    date_order: Option<DateOrder>,
    /// The character set of the files that are not UTF-8, such as windows-1250 [default: guessed, and named]
    #[arg(long, value_name = "NAME", help_heading = "Reading", hide_short_help = true)]
    encoding: Option<TextEncoding>,
}

const TABLES: &str = "Tables of reports";

impl TableArgs {
    /// The reports of some inputs, taken as these flags say.
    pub fn open(&self, inputs: &[PathBuf]) -> Reports {
        let mut options = Options::default();
        options.text_column = self.text_column.clone();
        options.id_column = self.id_column.clone();
        options.title_column = self.title_column.clone();
        options.outlet_column = self.outlet_column.clone();
        options.date_column = self.date_column.clone();
        options.url_column = self.url_column.clone();
        options.date_order = self.date_order;
        options.encoding = self.encoding;
        Reports { inputs: inputs.to_vec(), options, casebook: CasebookArgs::default(), any: false, skipped: false }
    }
}

/// The reports of some inputs, in order.
pub struct Reports {
    inputs: Vec<PathBuf>,
    options: Options,
    casebook: CasebookArgs,
    any: bool,
    skipped: bool,
}

impl Reports {
    /// Hands over each report until `each` breaks, and names each problem on standard error.
    pub fn for_each(&mut self, mut each: impl FnMut(Report) -> ControlFlow<()>) {
        self.for_each_unread(|mut unread, _| each(std::mem::take(unread.report())));
    }

    /// As [`Reports::for_each`], with a casebook's decisions, and with the file or URL that each report came from.
    pub fn for_each_unread(&mut self, mut each: impl FnMut(Unread, &str) -> ControlFlow<()>) {
        let (inputs, mut casebooks) = Among::inputs(&self.inputs);
        let inputs: Vec<Input> = inputs.iter().map(|input| Input::parse(input.as_os_str())).collect();
        crossread_formats::read_with_origins(&inputs, &self.options, |item, origin| {
            let found = match item {
                Item::Report(report) => Ok(vec![Unread::Plain(report.into())]),
                Item::Casebook(path) => casebooks.reports(&path, self.casebook),
                Item::Problem(problem) if problem.severity == Severity::Warning => {
                    console::warn(problem);
                    Ok(Vec::new())
                }
                Item::Problem(problem) => Err(problem.into()),
            };
            let found = found.unwrap_or_else(|problem| {
                self.skipped = true;
                console::note(format_args!("skipped {problem:#}"));
                Vec::new()
            });
            found.into_iter().try_for_each(|mut unread| {
                self.any = true;
                casebooks.keep_distinct(&mut unread);
                each(unread, origin)
            })
        });
    }

    /// About how much text will come, where the inputs' sizes tell.
    pub fn expected_bytes(&self) -> Option<u64> {
        plain_size(&self.inputs)
    }

    /// Whether anything was skipped so far.
    pub fn skipped(&self) -> bool {
        self.skipped
    }

    /// Fails if no report has come.
    pub fn ensure_any(&self) -> Result<()> {
        ensure!(self.any, "no report could be read");
        Ok(())
    }
}

/// The total size of the inputs, if all are files that hold little but their text.
fn plain_size(inputs: &[PathBuf]) -> Option<u64> {
    let size = |path: &PathBuf| {
        let plain = matches!(path.extension()?.to_str()?, "jsonl" | "ndjson" | "txt" | "md" | "csv" | "tsv");
        path.metadata().ok().filter(|metadata| plain && metadata.is_file()).map(|metadata| metadata.len())
    };
    inputs.iter().map(size).sum()
}
