//! The transformer encoder that BERT, RoBERTa and DeBERTa-v3 share: text in, one vector out.
//!
//! A batch is its sequences' tokens end to end, so no work is spent on padding. A text's vector
//! depends neither on its neighbours in the batch nor on the number of threads.

use std::path::Path;

use rayon::prelude::*;
use rten_simd::SimdUnaryOp;
use rten_vecmath::Gelu;
use tokenizers::{EncodeInput, Encoding, Tokenizer, TruncationParams};

use crate::Error;
use crate::attention::{Attention, Distances};
use crate::config::{Config, Family};
use crate::layers::{Dense, Norm};
use crate::weights::{Embeddings, Tensors};

/// Enough rows to pay for streaming the weights, and few enough for the processor's cache.
const BATCH_TOKENS: usize = 512;

/// How a sequence's vectors become one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pooling {
    First,
    Mean,
}

pub struct Encoder {
    width: usize,
    heads: usize,
    tokenizer: Tokenizer,
    words: Embeddings,
    /// The table of absolute positions, and the first token's row.
    positions: Option<(Embeddings, usize)>,
    segments: Option<Embeddings>,
    distances: Option<Distances>,
    norm: Norm,
    layers: Vec<Layer>,
}

impl Encoder {
    pub fn load(config: &Config, file: &Tensors, tokenizer: &Path) -> Result<Self, Error> {
        let (tokenizer, layers) = rayon::join(|| read_tokenizer(tokenizer, config), || Layer::load_all(config, file));
        let (tokenizer, layers) = (tokenizer?, layers?);
        let table = |name: &str, rows| file.table(&format!("embeddings.{name}_embeddings.weight"), rows, config.width);
        let relative = config.family == Family::Deberta;
        let positions = (!relative).then(|| table("position", config.max_position_embeddings)).transpose()?;
        let segmented = file.has("embeddings.token_type_embeddings.weight");
        Ok(Self {
            width: config.width,
            heads: config.heads,
            words: table("word", tokenizer.get_vocab_size(false))?,
            tokenizer,
            positions: positions.map(|table| (table, config.first_position())),
            segments: segmented.then(|| table("token_type", 1)).transpose()?,
            distances: relative.then(|| Distances::new(config)),
            norm: Norm::load(file, "embeddings.LayerNorm", config.width, config.layer_norm_eps)?,
            layers,
        })
    }

    /// One vector for each input; `None` for an input of which the tokenizer makes nothing.
    pub fn encode(&self, inputs: Vec<EncodeInput<'_>>, pooling: Pooling) -> Vec<Option<Vec<f32>>> {
        let tokenize = |input| self.tokenizer.encode_fast(input, true).ok().filter(|tokens| !tokens.is_empty());
        let sequences: Vec<Option<Encoding>> = inputs.into_par_iter().map(tokenize).collect();
        let mut batches: Vec<Vec<&Encoding>> = Vec::new();
        let mut room = 0;
        for sequence in sequences.iter().flatten() {
            if sequence.len() > room {
                batches.push(Vec::new());
                room = BATCH_TOKENS.max(sequence.len());
            }
            room -= sequence.len();
            batches.last_mut().into_iter().for_each(|batch| batch.push(sequence));
        }
        let pooled: Vec<Vec<f32>> = batches.par_iter().map(|batch| self.run(batch, pooling)).collect();
        let mut vectors = pooled.iter().flat_map(|batch| batch.chunks_exact(self.width)).map(<[f32]>::to_vec);
        sequences.iter().map(|sequence| sequence.as_ref().and_then(|_| vectors.next())).collect()
    }

    fn run(&self, batch: &[&Encoding], pooling: Pooling) -> Vec<f32> {
        let width = self.width;
        let mut end = 0;
        let mut extent = |sequence: &&Encoding| {
            end += sequence.len() * width;
            end - sequence.len() * width..end
        };
        let extents: Vec<_> = batch.iter().map(&mut extent).collect();
        let mut states = self.look_up(batch);
        let mut attention = Attention::new(width, self.heads);
        let (mut projected, mut attended, mut inner) = (Vec::new(), vec![0.0; states.len()], Vec::new());
        for (index, layer) in self.layers.iter().enumerate() {
            layer.projections.apply_into(&states, &mut projected);
            let positions = self.distances.as_ref().map(|distances| (distances, layer.positions.as_slice()));
            for rows in &extents {
                attention.apply(&projected[3 * rows.start..3 * rows.end], positions, &mut attended[rows.clone()]);
            }
            // Nothing reads the other tokens after the last attention.
            if pooling == Pooling::First && index + 1 == self.layers.len() {
                let firsts =
                    |all: &[f32]| extents.iter().flat_map(|rows| &all[rows.start..][..width]).copied().collect();
                (states, attended) = (firsts(&states), firsts(&attended));
            }
            layer.attention_output.add_to(&attended, &mut states);
            layer.attention_norm.apply(&mut states);
            layer.expand.apply_into(&states, &mut inner);
            Gelu {}.map_mut(&mut inner);
            layer.contract.add_to(&inner, &mut states);
            layer.norm.apply(&mut states);
        }
        match pooling {
            Pooling::First => states,
            Pooling::Mean => extents.into_iter().flat_map(|rows| mean(&states[rows], width)).collect(),
        }
    }

    fn look_up(&self, batch: &[&Encoding]) -> Vec<f32> {
        let mut states = vec![0.0; batch.iter().map(|sequence| sequence.len() * self.width).sum()];
        let tokens =
            batch.iter().flat_map(|sequence| sequence.get_ids().iter().zip(sequence.get_type_ids()).enumerate());
        for (state, (position, (&word, &segment))) in states.chunks_exact_mut(self.width).zip(tokens) {
            self.words.add_row(word as usize, state);
            if let Some(segments) = &self.segments {
                segments.add_row(segment as usize, state);
            }
            if let Some((positions, first)) = &self.positions {
                positions.add_row(first + position, state);
            }
        }
        self.norm.apply(&mut states);
        states
    }
}

fn mean(rows: &[f32], width: usize) -> Vec<f32> {
    let share = (width as f32) / rows.len() as f32;
    let mut mean = vec![0.0; width];
    for row in rows.chunks_exact(width) {
        mean.iter_mut().zip(row).for_each(|(mean, value)| *mean += value * share);
    }
    mean
}

fn read_tokenizer(path: &Path, config: &Config) -> Result<Tokenizer, Error> {
    let json = std::fs::read_to_string(path).map_err(|cause| Error::damaged(path, cause))?;
    // `Tokenizer::from_file` is generic, and would compile the whole JSON reader a second time.
    let mut tokenizer: Tokenizer = json.parse().map_err(|cause| Error::damaged(path, cause))?;
    let truncation = TruncationParams { max_length: config.most_tokens(), ..TruncationParams::default() };
    tokenizer.with_padding(None).with_truncation(Some(truncation)).map_err(|cause| Error::file(path, cause))?;
    // "[SEP]" in a report is text, not a mark.
    tokenizer.set_encode_special_tokens(true);
    Ok(tokenizer)
}

struct Layer {
    /// Queries, keys and values in one product.
    projections: Dense,
    /// DeBERTa's relative embeddings through `projections`, which no input changes.
    positions: Vec<f32>,
    attention_output: Dense,
    attention_norm: Norm,
    expand: Dense,
    contract: Dense,
    norm: Norm,
}

impl Layer {
    fn load_all(config: &Config, file: &Tensors) -> Result<Vec<Self>, Error> {
        let mut relative = Vec::new();
        if config.family == Family::Deberta {
            let rows = 2 * config.position_buckets as usize;
            relative = file.tensor("encoder.rel_embeddings.weight", &[rows, config.width])?;
            Norm::load(file, "encoder.LayerNorm", config.width, config.layer_norm_eps)?.apply(&mut relative);
        }
        let layers: Vec<_> =
            (0..config.layers).into_par_iter().map(|i| Self::load(config, file, i, &relative)).collect();
        layers.into_iter().collect()
    }

    fn load(config: &Config, file: &Tensors, index: usize, relative: &[f32]) -> Result<Self, Error> {
        let (width, inner) = (config.width, config.inner_width);
        let name = |part: &str| format!("encoder.layer.{index}.{part}");
        let dense = |part, inputs, outputs| Dense::load(file, &[name(part)], inputs, outputs);
        let norm = |part| Norm::load(file, &name(part), width, config.layer_norm_eps);
        let suffix = if config.family == Family::Deberta { "_proj" } else { "" };
        let parts = ["query", "key", "value"].map(|part| name(&format!("attention.self.{part}{suffix}")));
        let projections = Dense::load(file, &parts, width, width)?;
        Ok(Self {
            positions: if relative.is_empty() { Vec::new() } else { projections.apply(relative) },
            projections,
            attention_output: dense("attention.output.dense", width, width)?,
            attention_norm: norm("attention.output.LayerNorm")?,
            expand: dense("intermediate.dense", width, inner)?,
            contract: dense("output.dense", inner, width)?,
            norm: norm("output.LayerNorm")?,
        })
    }
}
