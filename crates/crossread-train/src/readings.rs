//! Reads reports with the built-in labeller or with a checkpoint, whose scores are kept beside it.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use crossread_encoder::{COLUMNS, Labeller};
use crossread_find::Lexicon;
use crossread_label::{label, label_by};
use crossread_model::{Reading, Report};
use rayon::prelude::*;

#[derive(clap::Args, Default)]
pub struct Checkpoint {
    /// Weights that `training/` wrote, in place of the built-in ones. Their scores are kept in a folder of the same name.
    #[arg(long)]
    labeller: Option<PathBuf>,
    /// A folder with each report's labels in `ID.json`, as `python -m labeller.perfect` takes them from keys. No encoder is run.
    #[arg(long, conflicts_with = "labeller")]
    labels: Option<PathBuf>,
}

impl Checkpoint {
    pub fn open(&self) -> Result<Reader> {
        if let Some(folder) = &self.labels {
            return Ok(Reader::Given(folder.clone()));
        }
        let Some(path) = &self.labeller else { return Ok(Reader::BuiltIn) };
        let (weights, folder) =
            (fs::read(path).with_context(|| path.display().to_string())?, path.with_extension("scores"));
        fs::create_dir_all(&folder).with_context(|| folder.display().to_string())?;
        Ok(Reader::Checkpoint(Box::new(Labeller::new(weights.leak())), folder))
    }
}

pub enum Reader {
    BuiltIn,
    Checkpoint(Box<Labeller>, PathBuf),
    Given(PathBuf),
}

impl Reader {
    /// Their tolls, victims and actors are still to be chosen.
    pub fn read(&self, reports: Vec<Report>) -> Result<Vec<Reading>> {
        let lexicon = Lexicon::builtin();
        let read = |report: Report| {
            let labels = match self {
                Self::Checkpoint(labeller, folder) => {
                    label_by(&report, lexicon, &|text| labeller.score_by(text, &|ids| kept(labeller, folder, ids)))
                }
                Self::BuiltIn => label(&report, lexicon),
                Self::Given(folder) => {
                    let path = folder.join(format!("{}.json", report.id));
                    serde_json::from_slice(&fs::read(&path).with_context(|| path.display().to_string())?)?
                }
            };
            Ok(crossread_label::read(report, labels, lexicon, &Default::default()))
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
