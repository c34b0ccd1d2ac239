//! The built-in labeller: a fine-tuned encoder, in eight bits, that scores each word piece of a report.
//!
//! It knows no mentions. The caller finds those, and asks for the scores of their words. `docs/labeller.md` is the
//! model card, and `training/` fits the weights. The interface may change in any release.

mod attention;
mod dense;
mod encoder;
mod pieces;
mod scores;
mod tensors;
mod vectors;
mod windows;

use std::ops::Range;
use std::sync::LazyLock;

use rayon::prelude::*;

use self::encoder::Encoder;
use self::pieces::Vocabulary;
pub use self::scores::{COLUMNS, Flag, Mean, Scores};
use self::tensors::Tensors;
pub use self::windows::MOST_WINDOWS;

/// A report, with what the caller knows of it. All ranges are of bytes, and in order.
#[derive(Debug, Clone, Default)]
pub struct Text<'a> {
    /// The headline, or nothing.
    pub title: &'a str,
    /// The body.
    pub text: &'a str,
    /// The sentences that may be read.
    pub sentences: Vec<Sentence>,
    /// Words of the body that are read as other words, which the encoder knows.
    pub stand_ins: Vec<(Range<usize>, &'static str)>,
}

/// A sentence that may be read.
#[derive(Debug, Clone)]
pub struct Sentence {
    /// Where it lies in the body.
    pub bytes: Range<usize>,
    /// Whether it must be. Any other is read if its words make it likely to hold a label.
    pub needed: bool,
}

/// The encoder with its word pieces.
pub struct Labeller {
    vocabulary: Vocabulary,
    encoder: Encoder,
}

impl Labeller {
    /// The one whose weights are embedded.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Labeller> =
            LazyLock::new(|| Labeller::new(include_bytes!("../data/labeller.safetensors")));
        &BUILTIN
    }

    /// One with other weights, for the trainer.
    ///
    /// # Panics
    ///
    /// If `training/` did not write them.
    pub fn new(weights: &'static [u8]) -> Self {
        let tensors = Tensors::new(weights);
        Self { vocabulary: Vocabulary::load(&tensors), encoder: Encoder::load(&tensors) }
    }

    /// Reads a report's telling sentences. The scores do not depend on the number of threads.
    pub fn score(&self, text: &Text<'_>) -> Scores {
        self.score_by(text, &|ids| self.encode(ids))
    }

    /// As [`Self::score`], for a caller that keeps what [`Self::encode`] gave.
    pub fn score_by(&self, text: &Text<'_>, encode: &(dyn Fn(&[u16]) -> Vec<f32> + Sync)) -> Scores {
        let layout = windows::lay_out(text, &self.vocabulary);
        let rows = layout.windows.par_iter().map(|window| encode(&window.ids)).collect();
        Scores::new(layout, rows)
    }

    /// The ids of each window's pieces.
    pub fn windows(&self, text: &Text<'_>) -> Vec<Vec<u16>> {
        windows::lay_out(text, &self.vocabulary).windows.into_iter().map(|window| window.ids).collect()
    }

    /// A row of scores for each piece of one window.
    pub fn encode(&self, ids: &[u16]) -> Vec<f32> {
        self.encoder.encode(ids)
    }
}

const WIDTH: usize = 384;
