//! What the other commands ask of a casebook, in a build that has none.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use crossread::{Check, Comparison, Reader, Reading};

use crate::unread::Unread;

#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct CasebookArgs {}

pub struct Among;

impl Among {
    pub fn inputs(inputs: &[PathBuf]) -> (Vec<PathBuf>, Self) {
        (inputs.to_vec(), Self)
    }

    pub fn reports(&mut self, path: &Path, _: CasebookArgs) -> Result<Vec<Unread>> {
        bail!("{}: a database; this build of crossread cannot open casebooks", path.display())
    }

    pub fn keep_distinct(&mut self, _: &mut Unread) {}
}

pub fn events(_: &[PathBuf], _: Option<u64>, _: &Reader, _: CasebookArgs) -> Result<Option<Vec<Comparison>>> {
    Ok(None)
}

pub fn event(_: &[PathBuf], _: &Reader, _: CasebookArgs) -> Result<Option<Comparison>> {
    Ok(None)
}

pub fn check(_: &Reading, _: &[PathBuf], _: &Reader) -> Result<Option<Check>> {
    Ok(None)
}
