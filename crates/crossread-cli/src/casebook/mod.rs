//! A casebook on the command line: as the file that `add` and `serve` work on, and as an INPUT.

mod changes;

use std::collections::{HashSet, VecDeque};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use crossread::{Check, Comparison, Reader, Reading};
use crossread_casebook::{Added, Audience, Casebook, Contents, EventId};

pub use self::changes::changes;
use crate::console;
use crate::input::Unread;
use crate::output::OutputArgs;
use crate::second::Second;
use crate::work::{ReaderArgs, Workers};

/// The flags of the commands that print a casebook's events.
#[derive(Debug, Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "From a casebook")]
pub struct CasebookArgs {
    /// For publication: leave out the reviewers' names and notes, and keep the marks of their changes
    #[arg(long, hide_short_help = true)]
    publish: bool,
    /// Also give the events that were dismissed
    #[arg(long, hide_short_help = true)]
    dismissed: bool,
}

impl CasebookArgs {
    fn audience(self) -> Audience {
        if self.publish { Audience::Public } else { Audience::Desk }
    }
}

/// An INPUT that names a casebook, or with `#12` after its name, one event of it.
#[derive(Debug)]
struct Named {
    path: PathBuf,
    event: Option<EventId>,
}

impl Named {
    fn parse(input: &Path) -> Option<Self> {
        if input.exists() {
            return is_database(input).then(|| Self { path: input.into(), event: None });
        }
        let (path, event) = input.to_str()?.rsplit_once('#')?;
        let event = event.parse().ok()?;
        is_database(Path::new(path)).then(|| Self { path: path.into(), event: Some(event) })
    }

    /// An event that is named by its number is asked for, even if it was dismissed.
    fn load(&self, asked: CasebookArgs) -> Result<Contents> {
        let load = || {
            let mut contents = Contents::load(&self.path, self.event)?;
            ensure!(contents.events() > 0, "it holds no reports yet");
            let dismissed = if asked.dismissed || self.event.is_some() { 0 } else { contents.drop_dismissed() };
            ensure!(contents.events() > 0, "all its events are dismissed; `crossread stories --dismissed` gives them");
            if dismissed > 0 {
                let events = crossread_render::words::counted(dismissed, "dismissed event");
                console::note(format_args!("{}: {events} left out", self.path.display()));
            }
            Ok(contents)
        };
        load().with_context(|| self.path.display().to_string())
    }
}

/// The casebooks among a command's inputs.
pub struct Among {
    /// Those that have yet to come, in order.
    named: VecDeque<Named>,
    /// The ids so far, where a casebook's may meet those of other inputs.
    ids: Option<HashSet<String>>,
}

impl Among {
    /// Also gives the inputs as plain paths, without the numbers of events.
    pub fn inputs(inputs: &[PathBuf]) -> (Vec<PathBuf>, Self) {
        let named: Vec<_> = inputs.iter().map(|input| Named::parse(input)).collect();
        let paths =
            inputs.iter().zip(&named).map(|(input, it)| it.as_ref().map_or(input, |it| &it.path).clone()).collect();
        let named: VecDeque<_> = named.into_iter().flatten().collect();
        let ids = (!named.is_empty() && inputs.len() > 1).then(HashSet::new);
        (paths, Self { named, ids })
    }

    /// The reports of a database that has come up. One in a folder is likely to hold that folder's reports again.
    pub fn reports(&mut self, path: &Path) -> Result<Vec<Unread>> {
        let Some(named) = self.named.pop_front_if(|named| named.path == path) else {
            console::warn(format_args!("{}: passed over; a casebook is read only when it is named", path.display()));
            return Ok(Vec::new());
        };
        Ok(named.load(CasebookArgs::default())?.reports().map(|filed| Unread::Filed(Box::new(filed))).collect())
    }

    /// Renames a report whose id an earlier one has.
    pub fn keep_distinct(&mut self, unread: &mut Unread) {
        let (Some(ids), id) = (&mut self.ids, &mut unread.report().id) else { return };
        let taken = id.clone();
        for number in 2.. {
            if ids.insert(id.clone()) {
                break;
            }
            *id = format!("{taken}~{number}");
        }
    }
}

/// Whether a file begins as SQLite's do. Opening it tells whether it is a casebook.
pub fn is_database(path: &Path) -> bool {
    let mut start = [0; 16];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *b"SQLite format 3\0"
}

/// Opens a casebook for work, and creates it if there is no file.
pub fn open(path: &Path, args: &ReaderArgs, workers: Workers) -> Result<Casebook> {
    let _progress = console::Progress::slow("Opening the casebook");
    // A gazetteer may be too large to hash at every start.
    let marks: Vec<_> =
        args.files().map(|file| file.metadata().map(|it| (it.len(), it.modified().ok())).ok()).collect();
    let open = || {
        let book = Casebook::open(path, Arc::new(workers.reader), format!("{marks:?}").as_bytes())?;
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

/// The events as they are filed, if a casebook is the only input. `number` asks for one of them.
pub fn events(
    inputs: &[PathBuf],
    number: Option<u64>,
    reader: &Reader,
    asked: CasebookArgs,
) -> Result<Option<Vec<Comparison>>> {
    let asked = CasebookArgs { dismissed: asked.dismissed || number.is_some(), ..asked };
    let contents = alone(inputs).map(|named| named.load(asked)).transpose()?;
    Ok(contents.map(|contents| contents.comparisons(reader, asked.audience())))
}

/// The one event that is meant, if a casebook is the only input.
pub fn event(inputs: &[PathBuf], reader: &Reader, asked: CasebookArgs) -> Result<Option<Comparison>> {
    let Some(named) = alone(inputs) else { return Ok(None) };
    let (contents, path) = (named.load(asked)?, named.path.display());
    let events = contents.events();
    ensure!(events == 1, "{path} holds {events} events: `crossread stories {path}` lists them, and {path}#N names one");
    Ok(contents.comparisons(reader, asked.audience()).pop())
}

/// The check of a draft with the counts that reviewers chose, if its only source is one event of a casebook.
pub fn check(draft: &Reading, inputs: &[PathBuf], reader: &Reader) -> Result<Option<Check>> {
    let [input] = inputs else { return Ok(None) };
    let Some(named) = Named::parse(input) else { return Ok(None) };
    let contents = Contents::load(&named.path, named.event).with_context(|| named.path.display().to_string())?;
    let event = (contents.events() == 1).then(|| contents.comparisons(reader, Audience::Desk).pop()).flatten();
    Ok(event.map(|event| crossread_casebook::check(draft.clone(), &event)))
}

fn alone(inputs: &[PathBuf]) -> Option<Named> {
    let named = inputs.iter().find_map(|input| Named::parse(input))?;
    if inputs.len() > 1 {
        console::warn(format_args!(
            "{}: beside other inputs, only its reports and the decisions on their figures count; \
             its events, marked copies and chosen counts do not",
            named.path.display()
        ));
    }
    (inputs.len() == 1).then_some(named)
}
