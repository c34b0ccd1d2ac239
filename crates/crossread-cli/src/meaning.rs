//! `--meaning`: the flags, and the loaded models. Without the flag nothing here runs.

use anyhow::Result;
use crossread::{Check, Comparison, Meaning, Reading};
use rayon::prelude::*;

use crate::console::Progress;

const HEADING: &str = "Meaning";
const JUDGING: &str = "Judging by meaning";

/// The flags of every command that has a model pass.
#[derive(Debug, clap::Args)]
pub struct MeaningArgs {
    /// Also match statements by meaning, with two local models (460 MB, downloaded once)
    #[arg(long, help_heading = HEADING)]
    meaning: bool,
    /// The model that proposes pairs of sentences: a folder, or a name on the Hugging Face hub
    #[arg(long, value_name = "MODEL", requires = "meaning", help_heading = HEADING, hide_short_help = true)]
    embedding_model: Option<String>,
    /// The model that judges them: a folder, or a name on the Hugging Face hub
    #[arg(long, value_name = "MODEL", requires = "meaning", help_heading = HEADING, hide_short_help = true)]
    inference_model: Option<String>,
}

impl MeaningArgs {
    pub fn is_asked(&self) -> bool {
        self.meaning
    }

    /// The models, if they were asked for. Call it after the threads have started.
    pub fn load(&self) -> Result<Option<Models>> {
        self.meaning.then(|| self.models().map(Models)).transpose()
    }

    #[cfg(feature = "meaning")]
    fn models(&self) -> Result<Box<dyn Meaning>> {
        use crossread_meaning::{DEFAULT_EMBEDDING_MODEL, DEFAULT_INFERENCE_MODEL, Download, Hub};

        let current = std::cell::RefCell::new((String::new(), None));
        let progress = |download: Download<'_>| {
            let (model, bar) = &mut *current.borrow_mut();
            if download.done == 0 {
                if *model != download.model {
                    crate::console::note(format_args!("downloading {}", download.model));
                    download.model.clone_into(model);
                }
                crate::interrupt::remove_on_stop(download.partial.to_owned());
                // Dropping a bar clears whichever is shown, so the old one goes first.
                *bar = None;
                *bar = Some(Progress::slow(download.file));
            }
            if let (Some(bar), Some(total)) = (bar, download.total) {
                bar.reached(download.done as usize, total as usize);
            }
        };
        let embedding = self.embedding_model.as_deref().unwrap_or(DEFAULT_EMBEDDING_MODEL);
        let inference = self.inference_model.as_deref().unwrap_or(DEFAULT_INFERENCE_MODEL);
        Ok(Box::new(crossread_meaning::Models::load(embedding, inference, &Hub::from_env(), &progress)?))
    }

    #[cfg(not(feature = "meaning"))]
    fn models(&self) -> Result<Box<dyn Meaning>> {
        anyhow::bail!("this build of crossread has no --meaning: build it with the feature \"meaning\"")
    }
}

/// The loaded models.
pub struct Models(Box<dyn Meaning>);

impl Models {
    /// Adds the model's findings to comparisons.
    pub fn compare(&self, comparisons: &mut [Comparison]) {
        let _progress = Progress::slow(JUDGING);
        comparisons.par_iter_mut().for_each(|comparison| crossread::compare_by_meaning(comparison, &*self.0));
    }

    /// Sorts a pile into events. Their findings are still the rules' alone.
    pub fn stories(&self, readings: Vec<Reading>) -> Vec<Comparison> {
        let _progress = Progress::slow("Sorting by meaning");
        crossread::stories_by_meaning(readings, &*self.0)
    }

    /// Has the model judge the sentences of checked drafts.
    pub fn check(&self, checks: &mut [Check]) {
        let _progress = Progress::slow(JUDGING);
        crossread::check_by_meaning(checks, &*self.0);
    }
}
