//! The part of training that needs the product's own code. `training/` calls it, and `docs/labeller.md` has the commands.

mod fit;
mod found;
mod invented;
mod keys;
mod labels;
mod readings;
mod stages;
mod stories;

use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use crossread_model::weights::Weights;
use crossread_model::{Reading, Report};
use rayon::prelude::*;

use self::readings::Checkpoint;

#[derive(Parser)]
#[command(about)]
enum Command {
    /// For each report on standard input, print what there is to label in it.
    Find,
    /// Fit the rankers on keyed events, and write them into the crate that embeds them.
    Rankers {
        /// A JSON Lines file of keyed events, each with its `use`.
        keyed: PathBuf,
        #[command(flatten)]
        checkpoint: Checkpoint,
    },
    /// Fit the weights of `stories` and write them, then print each pile's cross-validated score.
    Stories {
        /// JSON Lines files of reports, each with its `story`, or of keyed events.
        #[arg(required = true)]
        piles: Vec<PathBuf>,
        #[command(flatten)]
        checkpoint: Checkpoint,
    },
    /// As `crossread compare --format json`, so that a scorer can measure weights that are not embedded.
    Compare(Measured),
    /// As `crossread read --format jsonl`, to the same end.
    Read(Measured),
}

#[derive(clap::Args)]
struct Measured {
    /// A JSON Lines file of reports.
    reports: PathBuf,
    #[command(flatten)]
    checkpoint: Checkpoint,
    /// Accepted so that a scorer can call this in place of `crossread`.
    #[arg(long, value_parser = ["json", "jsonl"])]
    format: Option<String>,
}

impl Measured {
    /// By the rankers that were last written, whether or not they are built in yet.
    fn read(&self) -> Result<(Vec<Reading>, Weights)> {
        let weights = Weights::parse(&fs::read_to_string(data("weights.tsv"))?);
        let mut readings = self.checkpoint.open()?.read(keys::lines::<Report>(&self.reports)?)?;
        readings.par_iter_mut().for_each(|reading| crossread_reconcile::judge_alone_by(reading, &weights));
        Ok((readings, weights))
    }
}

fn main() -> Result<()> {
    let mut out = BufWriter::new(std::io::stdout());
    match Command::parse() {
        Command::Find => {
            for line in std::io::stdin().lines() {
                writeln!(out, "{}", found::as_json(&serde_json::from_str(&line?)?))?;
            }
        }
        Command::Rankers { keyed, checkpoint } => {
            let mut events = invented::events();
            events.extend(keys::lines(&keyed)?);
            // Sums of floats depend on their order, and that of the file must not matter.
            events.sort_by(|a, b| a.id.cmp(&b.id));
            let reader = checkpoint.open()?;
            let read = events.par_iter().map(|event| Ok((event, reader.read(event.reports.clone())?)));
            let read: Vec<_> = read.collect::<Result<_>>()?;
            write(&data("weights.tsv"), &stages::fit(&read))?;
        }
        Command::Stories { piles: mut paths, checkpoint } => {
            let reader = checkpoint.open()?;
            paths.sort_by(|a, b| a.file_name().cmp(&b.file_name()));
            let piles: Vec<_> =
                paths.iter().map(|path| stories::Pile::read(keys::lines(path)?, &reader)).collect::<Result<_>>()?;
            write(&data("stories.tsv"), &stories::weights(&piles, None))?;
            for (path, [f1, precision, recall]) in paths.iter().zip(stories::cross_validate(&piles)) {
                writeln!(out, "{}: f1 {f1:.3}  precision {precision:.3}  recall {recall:.3}", path.display())?;
            }
        }
        Command::Compare(measured) => {
            let (readings, weights) = measured.read()?;
            let mut comparison = crossread_reconcile::compare_by(readings, &weights);
            crossread_reconcile::write_account(&mut comparison);
            writeln!(out, "{}", serde_json::to_string(&comparison)?)?;
        }
        Command::Read(measured) => {
            for reading in measured.read()?.0 {
                writeln!(out, "{}", serde_json::to_string(&reading)?)?;
            }
        }
    }
    Ok(out.flush()?)
}

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../crossread-reconcile/data").join(name)
}

fn write(path: &Path, rows: &str) -> Result<()> {
    let text = format!("# Fitted by crossread-train; do not edit. A row is a column, a sign and its weight.\n{rows}");
    fs::write(path, text).with_context(|| path.display().to_string())
}
