//! Turns what the user named into streams of bytes, each with a name and an id.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use crate::file_names::{distinct_ids, is_litter};
use crate::problem::io_cause;
use crate::provenance::Provenance;
use crate::queue::Queue;
use crate::{Item, Problem, Severity, bulk, dispatch, fetch, table};

const STDIN: &str = "standard input";

/// Something that the user named.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A file, or a folder with everything below it.
    Path(PathBuf),
    /// An `http` or `https` address.
    Url(String),
    /// Standard input.
    Stdin,
    /// Rows that a program holds, as JSON Lines.
    Lines {
        /// Serves ids and messages, as a file's stem does.
        name: String,
        /// The number of the first line.
        first: usize,
        /// The lines.
        bytes: Vec<u8>,
    },
}

impl Input {
    /// What an argument of the command line names: `-`, a URL, or else a path.
    pub fn parse(argument: impl AsRef<OsStr>) -> Self {
        let argument = argument.as_ref();
        let is_web = |scheme: &str| scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https");
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(url) if url.split_once("://").is_some_and(|(scheme, _)| is_web(scheme)) => Self::Url(url.into()),
            _ => Self::Path(argument.into()),
        }
    }
}

/// An input once its folders have been listed.
enum Entry<'a> {
    /// With whether it was found in a folder.
    File(PathBuf, bool),
    Url(&'a str),
    Stdin,
    Lines(&'a str, usize, &'a [u8]),
    Problem(Problem),
}

pub(crate) fn read(inputs: &[Input], queue: &mut Queue<'_>) {
    let mut entries = Vec::new();
    for input in inputs {
        match input {
            Input::Path(path) if path.is_dir() => {
                let before = entries.len();
                list(path, &mut Vec::new(), &mut entries);
                if entries.len() == before {
                    entries.push(problem(path, Severity::Skipped, "the folder holds no files".into()));
                }
            }
            Input::Path(path) => entries.push(Entry::File(path.clone(), false)),
            Input::Url(url) => entries.push(Entry::Url(url)),
            Input::Stdin => entries.push(Entry::Stdin),
            Input::Lines { name, first, bytes } => entries.push(Entry::Lines(name, *first, bytes)),
        }
    }
    let paths: Vec<&Path> =
        entries.iter().filter_map(|e| if let Entry::File(p, _) = e { Some(&**p) } else { None }).collect();
    let mut ids = distinct_ids(&paths).into_iter();
    for entry in entries {
        queue.origin = match &entry {
            Entry::File(path, _) => path.to_string_lossy().into(),
            Entry::Url(url) => crossread::without_secrets(url).into(),
            Entry::Stdin => STDIN.into(),
            Entry::Lines(name, ..) => (*name).into(),
            Entry::Problem(problem) => problem.input.as_str().into(),
        };
        match entry {
            _ if queue.stopped() => return,
            Entry::File(path, is_among_others) => {
                let id = ids.next().unwrap_or_default();
                let source =
                    Provenance { name: path.display().to_string(), id, is_among_others, ..Provenance::default() };
                if let Err(error) = file(path, source.clone(), queue) {
                    queue.push(source.unreadable(&error));
                }
            }
            Entry::Url(url) => fetch::read(url, queue),
            Entry::Stdin => {
                let source = Provenance { name: STDIN.into(), id: "stdin".into(), ..Provenance::default() };
                dispatch::input(&mut io::stdin().lock(), &source, queue);
            }
            Entry::Lines(name, first, mut bytes) => {
                let source = Provenance { name: name.into(), id: name.into(), ..Provenance::default() };
                dispatch::accounted(&source, queue, |queue| table::json_lines(&mut bytes, first, &source, queue));
            }
            Entry::Problem(problem) => queue.push(Item::Problem(problem)),
        }
    }
}

fn file(path: PathBuf, mut source: Provenance, queue: &mut Queue<'_>) -> io::Result<()> {
    let mut file = File::open(&path)?;
    source.size = file.metadata().ok().filter(|meta| meta.is_file()).map(|meta| meta.len());
    let mut magic = Vec::new();
    file.by_ref().take(dispatch::SQLITE.len() as u64).read_to_end(&mut magic)?;
    if magic == dispatch::SQLITE {
        queue.push(Item::Casebook(path));
    } else if let Some(size) = source.size.filter(|_| magic.starts_with(dispatch::ZIP)) {
        source.allowance.earn(size);
        dispatch::accounted(&source, queue, |queue| bulk::zip(&mut BufReader::new(file), &source, queue));
    } else {
        dispatch::input(&mut magic.as_slice().chain(file), &source, queue);
    }
    Ok(())
}

fn problem(path: &Path, severity: Severity, cause: String) -> Entry<'static> {
    Entry::Problem(Problem { severity, input: path.display().to_string(), place: None, cause })
}

/// Lists a folder in the order of its names. `above` holds the folders being listed, to stop a loop of links.
fn list(folder: &Path, above: &mut Vec<PathBuf>, entries: &mut Vec<Entry<'_>>) {
    let listing = fs::canonicalize(folder).and_then(|real| {
        Ok((real, fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?))
    });
    let (real, mut paths) = match listing {
        Ok((real, _)) if above.contains(&real) => return,
        Ok(listing) => listing,
        Err(error) => {
            return entries.push(problem(folder, Severity::Skipped, format!("cannot be read: {}", io_cause(&error))));
        }
    };
    paths.sort();
    above.push(real);
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if is_litter(&name) || holds_a_pages_pictures(&path, &name) {
            continue;
        }
        match fs::metadata(&path) {
            Ok(meta) if meta.is_dir() => list(&path, above, entries),
            // Opening a pipe or a device that nobody asked for could block for ever.
            Ok(meta) if !meta.is_file() => entries.push(problem(&path, Severity::Warning, "not a regular file".into())),
            _ => entries.push(Entry::File(path, true)),
        }
    }
    above.pop();
}

/// Browsers save `story.html` beside a folder `story_files` of its scripts and pictures.
fn holds_a_pages_pictures(path: &Path, name: &str) -> bool {
    name.strip_suffix("_files")
        .is_some_and(|page| ["html", "htm"].iter().any(|ext| path.with_file_name(format!("{page}.{ext}")).is_file()))
}
