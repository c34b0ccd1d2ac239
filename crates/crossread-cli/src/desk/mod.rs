//! A casebook as the file that `add`, `follow` and `serve` work on.

mod changes;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use crossread_casebook::{Added, Casebook};

pub use self::changes::changes;
use crate::console;
use crate::output::OutputArgs;
use crate::second::Second;
use crate::work::{ReaderArgs, Workers};

/// The flags of the commands that add reports to a casebook.
#[derive(Debug, clap::Args)]
pub struct DeskArgs {
    /// Also file each incident of a round-up under its own event
    #[arg(long)]
    incidents: bool,
    #[command(flatten)]
    pub reader: ReaderArgs,
}

/// Opens a casebook for work, and creates it if there is no file.
pub fn open(path: &Path, args: &DeskArgs, workers: Workers) -> Result<Casebook> {
    let _progress = console::Progress::slow("Opening the casebook");
    // A gazetteer may be too large to hash at every start.
    let marks: Vec<_> =
        args.reader.files().map(|file| file.metadata().map(|it| (it.len(), it.modified().ok())).ok()).collect();
    let open = || {
        let mut book = Casebook::open(path, Arc::new(workers.reader), format!("{marks:?}").as_bytes())?;
        book.splits_round_ups = args.incidents;
        book.is_erasure_due().map(|is_due| (book, is_due))
    };
    let (book, is_erasure_due) = open().with_context(|| path.display().to_string())?;
    if is_erasure_due {
        let path = path.display();
        console::warn(format_args!(
            "{path}: traces of a removed report stay until there is room to write the file anew"
        ));
    }
    Ok(book)
}

/// Has a second reader read each event that it has not. Each few are kept as they come, so a stopped run goes on from there.
pub fn ask(book: &Casebook, second: &Second, saved: &mut Added) -> crossread_casebook::Result<()> {
    let events = book.unread_by(second.model())?;
    let round = second.round(events.len());
    for events in events.chunks(second.at_once()) {
        let due = events.iter().filter_map(|&event| book.to_ask(event, second.model()).transpose());
        let (asked, mut readings): (Vec<_>, Vec<_>) = due.collect::<Result<_, _>>()?;
        let are_read = round.read(book.reader(), &mut readings);
        for ((asked, readings), _) in asked.into_iter().zip(readings).zip(are_read).filter(|&(_, is_read)| is_read) {
            book.keep_answer(asked, readings, saved)?;
        }
    }
    Ok(())
}

/// Fails if a command's summary would be written over its casebook, which need not exist yet, or over an input.
pub fn spare(casebook: &Path, output: &OutputArgs, inputs: &[PathBuf]) -> Result<()> {
    let clash = output.output.as_deref().filter(|output| final_path(output) == final_path(casebook));
    ensure!(clash.is_none(), "{} is the casebook, so the summary cannot be written to it", casebook.display());
    output.sparing(&[inputs, &[casebook.into()]].concat()).map(drop)
}

/// Where a file is, or would be made. The letter case is folded, as many file systems do.
fn final_path(path: &Path) -> String {
    let link = |path: &PathBuf| Some(path.with_file_name("").join(path.read_link().ok()?));
    let path = std::iter::successors(std::path::absolute(path).ok(), link).take(40).last().unwrap_or_default();
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder
        .zip(path.file_name())
        .map_or(path.clone(), |(folder, name)| folder.join(name))
        .to_string_lossy()
        .to_lowercase()
}
