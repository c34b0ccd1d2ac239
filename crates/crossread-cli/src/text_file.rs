//! Reads a text file that is no report: a lexicon, a scheme, a list of actors, a batch.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::console;

/// The text of a file of up to `megabytes`, or of standard input for "-".
pub fn read(path: &Path, megabytes: u64) -> Result<String> {
    let is_stdin = path == Path::new("-");
    let input: Box<dyn Read> = if is_stdin { Box::new(std::io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    input.take((megabytes << 20) + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= megabytes << 20, "too large: it may be {megabytes} MB at most");
    let (text, guess) = crossread_formats::decode_text(&bytes).context("it is not text")?;
    if let Some(guess) = guess {
        console::warn(format_args!("{}: {guess}", path.display()));
    }
    Ok(text)
}
