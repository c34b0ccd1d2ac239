//! The subcommands. Each has a file with its `Args` and its `run`.

#[cfg(feature = "casebook")]
mod add;
mod ask;
mod check;
mod compare;
#[cfg(feature = "casebook")]
mod follow;
mod install;
mod print;
mod read;
#[cfg(feature = "casebook")]
mod rescue;
#[cfg(feature = "casebook")]
mod serve;
mod stories;

use std::path::Path;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, Subcommand};

use crate::exit::Outcome;

/// Reconciles news reports of one event: what they agree on, where they conflict, and who said it.
///
/// Without a command, crossread compares its inputs. Every statement points at the words that it
/// rests on. crossread shows who says what; it never rules on who is right.
#[derive(Debug, Parser)]
#[command(
    name = "crossread",
    bin_name = "crossread",
    version,
    max_term_width = 100,
    arg_required_else_help = true,
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    after_help = AFTER_HELP
)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    compare: compare::Args,
}

const AFTER_HELP: &str = "\
Examples:
  crossread reports/                             Compare the reports in a folder
  crossread reports/ -o comparison.html          The same as a page, with the evidence marked
  crossread check draft.md --against reports/    Check a draft against them
  crossread read --explain report.txt            See how one report was understood
  crossread stories export.txt -o events.xlsx    Sort a pile into events, for a spreadsheet

Exit status:
  0 done; 1 done, and --fail-on matched; 2 nothing could be done; 3 done, but something was skipped";

#[derive(Debug, Subcommand)]
enum Command {
    /// Reconcile the reports of one event
    Compare(compare::Args),
    /// Show what was understood of each report by itself
    Read(read::Args),
    /// Sort a pile of reports into events, and reconcile each
    Stories(stories::Args),
    /// Check a draft's figures, names and quotations against its sources
    Check(check::Args),
    /// Print the requests for a second reader, as lines of a batch job
    Ask(ask::Args),
    /// Add reports to a casebook, which keeps them and a reviewer's decisions
    #[cfg(feature = "casebook")]
    Add(add::Args),
    /// Review a casebook in the browser
    #[cfg(feature = "casebook")]
    Serve(serve::Args),
    /// Poll RSS, Atom and JSON feeds, and add their articles to a casebook
    #[cfg(feature = "casebook")]
    Follow(follow::Args),
    /// Save what is whole of a damaged casebook
    #[cfg(feature = "casebook")]
    #[command(display_order = 898)]
    Rescue(rescue::Args),
    /// Print a coding scheme to edit, or the JSON Schema
    #[command(display_order = 899)]
    Print(print::Args),
    /// Print a script of shell completions
    #[command(display_order = 900)]
    Completions(install::CompletionsArgs),
    /// Print the man page, or write all of them into a folder
    #[command(display_order = 901)]
    Man(install::ManArgs),
}

impl Cli {
    pub fn run(self) -> Result<Outcome> {
        if let (None, Some(first)) = (&self.command, self.compare.input.inputs.first()) {
            refuse_misplaced_command(first)?;
        }
        match self.command.unwrap_or(Command::Compare(self.compare)) {
            Command::Compare(args) => compare::run(args),
            Command::Read(args) => read::run(args),
            Command::Stories(args) => stories::run(args),
            Command::Check(args) => check::run(args),
            Command::Ask(args) => ask::run(args),
            #[cfg(feature = "casebook")]
            Command::Add(args) => add::run(args),
            #[cfg(feature = "casebook")]
            Command::Serve(args) => serve::run(args),
            #[cfg(feature = "casebook")]
            Command::Follow(args) => follow::run(args),
            #[cfg(feature = "casebook")]
            Command::Rescue(args) => rescue::run(args),
            Command::Print(args) => print::run(args),
            Command::Completions(args) => install::completions(args),
            Command::Man(args) => install::man(args),
        }
    }
}

/// A mistyped command would be skipped as a missing file, and the other inputs compared instead.
fn refuse_misplaced_command(first: &Path) -> Result<()> {
    let Some(word) = first.to_str().filter(|_| !first.exists()) else { return Ok(()) };
    let cli = Cli::command();
    let is_near = |name: &&str| 3 * strsim::damerau_levenshtein(word, name) <= name.len();
    match cli.get_subcommands().map(clap::Command::get_name).find(is_near) {
        Some(name) if name == word => bail!("the command must come before the flags: crossread {name} ..."),
        Some(name) => bail!("there is no file or command {word}; did you mean `crossread {name}`?"),
        None => Ok(()),
    }
}
