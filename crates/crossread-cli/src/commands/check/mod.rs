//! `crossread check`: checks a draft against its sources.

pub mod batch;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use crossread::{Reading, Report, Verdict};
use crossread_output::{html, terminal};

use crate::console;
use crate::exit::Outcome;
use crate::input::{Reports, TableArgs};
use crate::meaning::MeaningArgs;
use crate::output::OutputArgs;
use crate::second::{FILED, Second, SecondArgs};
use crate::work::ReaderArgs;

/// A larger draft is not searched for its line numbers.
const LARGEST_LOCATED: u64 = 8 << 20;

const EXAMPLES: &str = "\
Examples:
  crossread check draft.md --against wires/                         What needs a second look
  crossread check draft.md --against wires/ -o check.html           With notes in the margin
  crossread check draft.md --against wires/ --fail-on contradicted  For a publishing pipeline
  crossread check --batch claims.jsonl --format jsonl               One verdict for each claim";

#[derive(Debug, clap::Args)]
#[command(
    after_help = EXAMPLES,
    override_usage = "crossread check <DRAFT> --against <INPUT>... [OPTIONS]\n       crossread check --batch <FILE> [OPTIONS]"
)]
pub struct Args {
    /// The draft: a file or a URL; - is standard input
    #[arg(value_name = "DRAFT", required_unless_present = "batch", requires = "against")]
    draft: Option<PathBuf>,
    /// The sources: files, folders or URLs of reports
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    against: Vec<PathBuf>,
    /// Check JSON Lines of {"id", "claim", "evidence"} instead of a draft; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["draft", "against", "reader_url", "answers", "reader_model"])]
    batch: Option<PathBuf>,
    /// Exit with status 1 if a note has this verdict or a graver one
    #[arg(long, value_name = "VERDICT", value_delimiter = ',')]
    fail_on: Vec<FailOn>,
    /// The form of the result [default: text; jsonl with --batch]
    #[arg(short, long, help_heading = "Output")]
    format: Option<Format>,
    /// Show what is supported or unchecked too
    #[arg(short, long, help_heading = "Output")]
    all: bool,
    #[command(flatten)]
    meaning: MeaningArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    second: SecondArgs,
    #[command(flatten)]
    reader: ReaderArgs,
    #[command(flatten)]
    table: TableArgs,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    #[value(alias = "htm")]
    Html,
    Json,
    Jsonl,
}

/// The gravest first.
#[derive(Debug, Clone, Copy, ValueEnum)]
enum FailOn {
    Contradicted,
    Unsupported,
    Caution,
    Unchecked,
}

impl Args {
    fn fails(&self, verdict: Verdict) -> bool {
        let mildest = |asked: &FailOn| match asked {
            FailOn::Contradicted => Verdict::Contradicted,
            FailOn::Unsupported => Verdict::Unsupported,
            FailOn::Caution => Verdict::Caution,
            FailOn::Unchecked => Verdict::Unchecked,
        };
        self.fail_on.iter().any(|asked| verdict <= mildest(asked))
    }
}

pub fn run(args: Args) -> Result<Outcome> {
    let path = match (&args.batch, &args.draft) {
        (Some(batch), _) => return batch::run(batch, &args),
        (None, draft) => draft.as_deref().context("no draft was given")?,
    };
    ensure!(
        !is_stdin(path) || !args.against.iter().any(|input| is_stdin(input)),
        "- cannot be both the draft and a source"
    );
    let format = args.output.format(args.format)?.unwrap_or_default();
    let (workers, second) = (args.reader.start()?, args.second.start()?);
    let mut out = args.output.sparing(&[&args.against[..], &[path.to_owned()]].concat())?.open()?;
    let draft = workers.reader.read(one_report(path, args.table.open(&[path.to_owned()]))?);
    let mut reports = args.table.open(&args.against);
    let filed = crate::filed::check(&draft, &args.against, &workers.reader)?;
    let sources = if filed.is_none() { without_draft(workers.read_all(&mut reports)?, &draft) } else { Vec::new() };
    ensure!(second.is_none() || filed.is_none(), FILED);
    let sources = second.iter().fold(sources, |sources, second| second.read(&workers.reader, sources));
    let models = args.meaning.load()?;
    let mut check = filed.unwrap_or_else(|| workers.install(|| crossread::check(draft, sources)));
    if let Some(models) = models {
        models.check(std::slice::from_mut(&mut check));
    }
    let name = if is_stdin(path) { "the draft".into() } else { path.to_string_lossy() };
    match format {
        Format::Text => {
            out.put(terminal::check(&check, &name, as_saved(path).as_deref(), args.output.terminal(args.all)))?
        }
        // A page is passed on, and the folders of its maker are no business of its readers.
        Format::Html => out.put(html::check(&check, name.rsplit(std::path::is_separator).next().unwrap_or(&name)))?,
        Format::Json => out.json(&check)?,
        Format::Jsonl => out.json_line(&check)?,
    }
    out.finish()?;
    Ok(Outcome {
        matched: args.fails(check.verdict),
        skipped: reports.skipped() || Second::has_failed(second.as_ref()),
    })
}

fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

fn one_report(path: &Path, mut reports: Reports) -> Result<Report> {
    let mut found = Vec::new();
    reports.for_each(|report| {
        found.push(report);
        if found.len() > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    match (found.pop(), found.is_empty()) {
        (Some(report), true) if !reports.skipped() => Ok(report),
        (Some(_), false) => bail!("{} holds several reports, and a draft must be one", path.display()),
        _ => bail!("the draft {} could not be read", path.display()),
    }
}

/// A draft that is kept in its sources' folder would support its own every word.
fn without_draft(mut sources: Vec<Reading>, draft: &Reading) -> Vec<Reading> {
    let is_draft = |source: &Reading| source.report.id == draft.report.id && source.report.text == draft.report.text;
    if let Some(index) = sources.iter().position(is_draft).filter(|_| sources.len() > 1) {
        console::warn(format_args!("{} is the draft itself, and was left out of the sources", draft.report.id));
        sources.remove(index);
    }
    sources
}

/// The file as an editor shows it, with the bylines and markup that reading takes out.
fn as_saved(path: &Path) -> Option<String> {
    path.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() <= LARGEST_LOCATED)?;
    crossread_formats::decode_text(&std::fs::read(path).ok()?).map(|(text, _)| text)
}
