//! Opens whatever a newsroom holds as [`Report`]s. Formats are told apart by content, never by extension.
//!
//! Items reach the caller one by one, in input order, while costly extraction runs on the rayon pool.
//! Nothing here fails as a whole: a bad input becomes a [`Problem`] and the others go on.
//! Every input yields at least one item, and the ids of one call's reports are distinct.

mod bulk;
mod contain;
mod dates;
mod decode;
mod dispatch;
mod document;
mod exports;
mod fetch;
mod file_names;
mod inputs;
mod limits;
mod markdown;
mod markup;
mod options;
mod own;
mod package;
mod page;
mod problem;
mod provenance;
mod queue;
mod table;
mod tallies;
mod text;
mod tidy;
mod typeset;
mod wraps;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crossread::Report;

pub use contain::is_containing_panics;
pub use fetch::{Download, Entries, FRONT_PAGE, is_front_page_of};
pub use inputs::Input;
pub use options::{DateOrder, Options, TextEncoding};
pub use problem::{Problem, Severity};

/// One thing that came of an input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Item {
    /// A report.
    Report(Report),
    /// Something that the user must be told.
    Problem(Problem),
    /// A file that is an SQLite database. It is left for the caller to open as a casebook.
    Casebook(PathBuf),
}

/// Reads files, folders, URLs and standard input, and hands each item to `each` on the calling thread.
///
/// Reading stops when `each` breaks.
pub fn read(inputs: &[Input], options: &Options, mut each: impl FnMut(Item) -> ControlFlow<()>) {
    read_with_origins(inputs, options, |item, _| each(item));
}

/// As [`read`], with the file's path, the URL or "standard input" that each item came from.
pub fn read_with_origins(inputs: &[Input], options: &Options, mut each: impl FnMut(Item, &str) -> ControlFlow<()>) {
    let mut queue = queue::Queue::new(options, &mut each);
    inputs::read(inputs, &mut queue);
    queue.flush();
}

/// Reads everything at once, for callers that need all the reports together.
pub fn read_all(inputs: &[Input], options: &Options) -> Vec<Item> {
    let mut items = Vec::new();
    read(inputs, options, |item| {
        items.push(item);
        ControlFlow::Continue(())
    });
    items
}

/// Reads a file that is already in memory. Touches no path and no URL; `name` only serves ids and messages.
pub fn read_bytes(name: &str, bytes: &[u8], options: &Options) -> Vec<Item> {
    let mut items = Vec::new();
    let mut each = |item, _: &str| {
        items.push(item);
        ControlFlow::Continue(())
    };
    let mut queue = queue::Queue::new(options, &mut each);
    dispatch::input(&mut &*bytes, &provenance::Provenance::named(name), &mut queue);
    queue.flush();
    items
}

/// A text file's content with LF line endings, and what to tell the user if its character set had to be guessed.
/// `None` for binary data.
pub fn decode_text(bytes: &[u8]) -> Option<(String, Option<String>)> {
    let charset = decode::Charset::of(bytes, None);
    let text = charset.decode(bytes);
    (!decode::is_binary(text.as_bytes())).then(|| (tidy::line_feeds(&text).into_owned(), charset.guess()))
}

/// Whether a file begins as SQLite's do. Opening it tells whether it is a casebook.
pub fn is_database(path: &Path) -> bool {
    let mut start = [0; dispatch::SQLITE.len()];
    let read = |mut file: std::fs::File| std::io::Read::read_exact(&mut file, &mut start);
    path.is_file() && std::fs::File::open(path).and_then(read).is_ok() && start == dispatch::SQLITE
}
