//! Fits the weights that crossread embeds, and cross-validates them by event. `docs/accuracy.md` has the commands.

mod fit;
mod invented;
mod keys;
mod labels;
mod stages;
mod stories;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use crossread_model::Report;
use crossread_model::weights::Weights;

use self::keys::{Event, fold_of};

const FOLDS: u32 = 5;

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Fit on every event, and write the weights into the crates that embed them.
    Fit {
        /// JSON Lines files of keyed events.
        #[arg(required = true)]
        keyed: Vec<PathBuf>,
    },
    /// Fit once for each fifth of the events, without that fifth.
    Folds {
        /// JSON Lines files of keyed events.
        #[arg(required = true)]
        keyed: Vec<PathBuf>,
        /// The folder for the weights.
        #[arg(long)]
        folds: PathBuf,
    },
    /// Fit the weights of `stories` and write them, then print each pile's cross-validated score.
    Stories {
        /// JSON Lines files of reports, each with its `story`, or of keyed events.
        #[arg(required = true)]
        piles: Vec<PathBuf>,
    },
    /// As `crossread compare --format json`, by the weights that were fitted without this event.
    Compare {
        /// A JSON Lines file of one event's reports.
        reports: PathBuf,
        /// The folder that `folds` wrote.
        #[arg(long)]
        folds: PathBuf,
        /// Accepted so that a scorer can call this in place of `crossread`.
        #[arg(long, value_parser = ["json"])]
        format: Option<String>,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Fit { keyed } => {
            let fitted = stages::fit(&events(&keyed)?.iter().collect::<Vec<_>>());
            let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
            write(&crates.join("crossread-english/data/en/weights.tsv"), &fitted.reading)?;
            write(&crates.join("crossread-reconcile/data/weights.tsv"), &fitted.reconciling)
        }
        Command::Folds { keyed, folds } => {
            let events = events(&keyed)?;
            fs::create_dir_all(&folds).with_context(|| folds.display().to_string())?;
            (0..FOLDS).try_for_each(|fold| {
                let kept = events.iter().filter(|event| event.invented || fold_of(&event.reports, FOLDS) != fold);
                let fitted = stages::fit(&kept.collect::<Vec<_>>());
                write(&folds.join(format!("{fold}.tsv")), &(fitted.reading + &fitted.reconciling))
            })
        }
        Command::Stories { piles: mut paths } => {
            paths.sort_by(|a, b| a.file_name().cmp(&b.file_name()));
            let piles: Vec<_> =
                paths.iter().map(|path| keys::lines(path).map(stories::Pile::read)).collect::<Result<_>>()?;
            let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crossread-reconcile/data/stories.tsv");
            write(&file, &stories::weights(&piles, None))?;
            for (path, [f1, precision, recall]) in paths.iter().zip(stories::cross_validate(&piles)) {
                println!("{}: f1 {f1:.3}  precision {precision:.3}  recall {recall:.3}", path.display());
            }
            Ok(())
        }
        Command::Compare { reports, folds, .. } => {
            let reports: Vec<Report> = keys::lines(&reports)?;
            let path = folds.join(format!("{}.tsv", fold_of(&reports, FOLDS)));
            let weights = Weights::parse(&fs::read_to_string(&path).with_context(|| path.display().to_string())?);
            let readings = reports.iter().map(|report| stages::read(report, &weights)).collect();
            println!("{}", serde_json::to_string(&crossread_reconcile::compare_by(readings, &weights))?);
            Ok(())
        }
    }
}

fn events(keyed: &[PathBuf]) -> Result<Vec<Event>> {
    let mut events = invented::events();
    for path in keyed {
        events.extend(keys::lines::<Event>(path)?);
    }
    // Sums of floats depend on their order, and the order of the files must not matter.
    events.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(events)
}

fn write(path: &Path, rows: &str) -> Result<()> {
    let text = format!("# Fitted by crossread-train; do not edit. A row is a column, a sign and its weight.\n{rows}");
    fs::write(path, text).with_context(|| path.display().to_string())
}
