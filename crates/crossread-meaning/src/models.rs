//! The embedding model and the inference model, behind [`crossread::Meaning`].

use std::path::Path;

use crossread::{Inference, Meaning};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_vecmath::{Gelu, Softmax, Tanh};

use crate::config::{Config, Family};
use crate::encoder::{Encoder, Pooling};
use crate::hub::{CONFIG, TOKENIZER, WEIGHTS};
use crate::layers::Dense;
use crate::weights::Tensors;
use crate::{Download, Error, Hub};

/// The model that proposes pairs of sentences.
pub const DEFAULT_EMBEDDING_MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
/// The model that judges them.
pub const DEFAULT_INFERENCE_MODEL: &str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli";

/// More text than any model's window holds. Cutting here bounds the tokenizer's work.
const MOST_BYTES: usize = 8_000;

/// A loaded pair of models. They run on rayon's current pool.
pub struct Models {
    embedder: Encoder,
    judge: Judge,
}

impl Models {
    /// Loads two models, each named by a folder or by its name on the hub.
    ///
    /// `progress` hears of each download as it goes, and of nothing when all is in the cache.
    pub fn load(embedding: &str, inference: &str, hub: &Hub, progress: &dyn Fn(Download<'_>)) -> Result<Self, Error> {
        let (embedding, inference) = (hub.folder(embedding, progress)?, hub.folder(inference, progress)?);
        let embedder = || {
            let config = Config::read(&embedding.join(CONFIG))?;
            let weights = Tensors::open(&embedding.join(WEIGHTS))?;
            if weights.has("classifier.weight") || weights.has("classifier.out_proj.weight") {
                return Err(Error::file(&embedding, "a classifier, not a sentence-embedding model"));
            }
            Encoder::load(&config, &weights, &embedding.join(TOKENIZER))
        };
        let (embedder, judge) = rayon::join(embedder, || Judge::load(&inference));
        Ok(Self { embedder: embedder?, judge: judge? })
    }
}

impl Meaning for Models {
    fn embed(&self, texts: &[&str]) -> Vec<Vec<f32>> {
        let vectors = self.embedder.encode(texts.iter().map(|text| cut(text).into()).collect(), Pooling::Mean);
        let unit = |mut vector: Vec<f32>| {
            let length = vector.iter().map(|x| x * x).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
            vector.iter_mut().for_each(|x| *x /= length);
            vector
        };
        vectors.into_iter().map(|vector| vector.map(unit).unwrap_or_default()).collect()
    }

    fn infer(&self, pairs: &[(&str, &str)]) -> Vec<Inference> {
        let inputs = pairs.iter().map(|(premise, claim)| (cut(premise), cut(claim)).into()).collect();
        let vectors = self.judge.encoder.encode(inputs, Pooling::First);
        vectors
            .into_iter()
            .map(|vector| vector.map(|vector| self.judge.classify(&vector)).unwrap_or_default())
            .collect()
    }
}

fn cut(text: &str) -> &str {
    &text[..text.floor_char_boundary(MOST_BYTES)]
}

/// An encoder with a three-way classifier on its first token.
struct Judge {
    encoder: Encoder,
    family: Family,
    pooler: Dense,
    classifier: Dense,
    entailment: usize,
    contradiction: usize,
}

impl Judge {
    fn load(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(CONFIG);
        let config = Config::read(&path)?;
        let label = |wanted: &str| {
            let id = config.id2label.iter().find(|(_, label)| label.eq_ignore_ascii_case(wanted));
            id.and_then(|(id, _)| id.parse().ok())
                .filter(|&id: &usize| id < 3 && config.id2label.len() == 3)
                .ok_or_else(|| {
                    Error::file(
                        &path,
                        "not an inference model: its labels must be entailment, neutral and contradiction",
                    )
                })
        };
        let (entailment, contradiction) = (label("entailment")?, label("contradiction")?);
        let weights = Tensors::open(&folder.join(WEIGHTS))?;
        let (pooler, classifier) = match config.family {
            Family::Roberta => ("classifier.dense", "classifier.out_proj"),
            Family::Bert | Family::Deberta => ("pooler.dense", "classifier"),
        };
        Ok(Self {
            pooler: Dense::load(&weights, &[pooler.into()], config.width, config.width)?,
            classifier: Dense::load(&weights, &[classifier.into()], config.width, 3)?,
            encoder: Encoder::load(&config, &weights, &folder.join(TOKENIZER))?,
            family: config.family,
            entailment,
            contradiction,
        })
    }

    fn classify(&self, vector: &[f32]) -> Inference {
        let mut pooled = self.pooler.apply(vector);
        match self.family {
            Family::Deberta => Gelu {}.map_mut(&mut pooled),
            Family::Bert | Family::Roberta => Tanh {}.map_mut(&mut pooled),
        }
        let mut scores = self.classifier.apply(&pooled);
        Softmax::new_mut(&mut scores).dispatch();
        Inference::new(scores[self.entailment], scores[self.contradiction])
    }
}
