//! Reads reports with the built-in labeller or with a checkpoint, whose scores are kept beside it.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use crossread_english::{label, label_by};
use crossread_labeller::{COLUMNS, Labeller};
use crossread_model::{Reading, Report};
use crossread_syntax::Lexicon;
use rayon::prelude::*;

#[derive(clap::Args, Default)]
pub struct Checkpoint {
    /// Weights that `training/` wrote, in place of the built-in ones. Their scores are kept in a folder of the same name.
    #[arg(long)]
    labeller: Option<PathBuf>,
}

impl Checkpoint {
    pub fn open(&self) -> Result<Reader> {
        let Some(path) = &self.labeller else { return Ok(Reader(None)) };
        let (weights, folder) =
            (fs::read(path).with_context(|| path.display().to_string())?, path.with_extension("scores"));
        fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        Ok(Reader(Some((Labeller::new(weights.leak()), folder))))
    }
}

pub struct Reader(Option<(Labeller, PathBuf)>);

impl Reader {
    /// Their tolls, victims and actors are still to be chosen.
    pub fn read(&self, reports: Vec<Report>) -> Vec<Reading> {
        let lexicon = Lexicon::builtin();
        let read = |report: Report| {
            let labels = match &self.0 {
                Some((labeller, folder)) => {
                    label_by(&report, lexicon, &|text| labeller.score_by(text, &|ids| kept(labeller, folder, ids)))
                }
                None => label(&report, lexicon),
            };
            crossread_english::read(report, labels, lexicon, &Default::default())
        };
        reports.into_par_iter().map(read).collect()
    }
}

/// A file that cannot be read whole, or written, only costs the time of encoding again.
fn kept(labeller: &Labeller, folder: &Path, ids: &[u16]) -> Vec<f32> {
    let mut hasher = DefaultHasher::new();
    ids.hash(&mut hasher);
    let file = folder.join(format!("{:016x}", hasher.finish()));
    match fs::read(&file) {
        Ok(bytes) if bytes.len() == ids.len() * COLUMNS * size_of::<f32>() => {
            bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
        }
        _ => {
            let scores = labeller.encode(ids);
            fs::write(file, scores.iter().flat_map(|score| score.to_le_bytes()).collect::<Vec<_>>()).ok();
            scores
        }
    }
}
