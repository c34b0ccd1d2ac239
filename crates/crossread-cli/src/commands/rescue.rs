//! `crossread rescue`: saves what is whole of a damaged casebook.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use crossread_output::{phrasing, safe};

use crate::console;
use crate::exit::Outcome;

const EXAMPLES: &str = "\
Examples:
  crossread rescue desk.casebook saved.casebook   Copy what is whole, and name what is not";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The damaged casebook, which is only read
    #[arg(value_name = "CASEBOOK")]
    casebook: PathBuf,
    /// The casebook to make; there must be no such file yet
    #[arg(value_name = "NEW")]
    new: PathBuf,
}

pub fn run(Args { casebook, new }: Args) -> Result<Outcome> {
    ensure!(!new.exists(), "{} is there already; name a new file", new.display());
    let rescued = crossread_casebook::rescue(&casebook, &new)
        .with_context(|| format!("cannot rescue {} into {}", casebook.display(), new.display()))?;
    for loss in &rescued.losses {
        console::warn(format_args!("{}: {}", casebook.display(), safe::line(loss)));
    }
    let (reports, decisions) =
        (phrasing::counted(rescued.reports, "report"), phrasing::counted(rescued.decisions, "decision"));
    writeln!(std::io::stdout(), "{reports} and {decisions} saved in {}", new.display())?;
    Ok(Outcome { matched: false, skipped: !rescued.losses.is_empty() })
}
