//! A casebook as an INPUT.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use crossread::{Check, Comparison, Reader, Reading};
use crossread_casebook::{Audience, Contents, EventId};
use crossread_formats::is_database;

use crate::console;
use crate::unread::Unread;

/// The flags of the commands that print what a casebook holds.
#[derive(Debug, Clone, Copy, Default, clap::Args)]
#[command(next_help_heading = "From a casebook")]
pub struct CasebookArgs {
    /// Also give what reviewers took out, and their names, notes and reasons
    #[arg(long, hide_short_help = true)]
    with_review: bool,
    /// Leave all that out, as is the default, and refuse --with-review
    #[arg(long, hide_short_help = true, conflicts_with = "with_review")]
    publish: bool,
    /// Also give the events that were dismissed
    #[arg(long, hide_short_help = true)]
    dismissed: bool,
}

impl CasebookArgs {
    fn audience(self) -> Audience {
        if self.with_review { Audience::Desk } else { Audience::Public }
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
                let events = crossread_output::phrasing::counted(dismissed, "dismissed event");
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
    pub fn reports(&mut self, path: &Path, asked: CasebookArgs) -> Result<Vec<Unread>> {
        let Some(named) = self.named.pop_front_if(|named| named.path == path) else {
            console::warn(format_args!("{}: passed over; a casebook is read only when it is named", path.display()));
            return Ok(Vec::new());
        };
        Ok(named.load(asked)?.reports(asked.audience()).map(|filed| Unread::Filed(Box::new(filed))).collect())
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
    let event = (contents.events() == 1).then(|| contents.comparisons(reader, Audience::Public).pop()).flatten();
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
