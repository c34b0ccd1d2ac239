//! The encoder's pass over one window, as in `training/labeller/encoder.py`.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::SimdUnaryOp;
use rten_tensor::Matrix;
use rten_vecmath::Gelu;

use crate::WIDTH;
use crate::attention::{Attention, Positions};
use crate::dense::{Dense, Multiplier, SHAPES_FIT};
use crate::scores::COLUMNS;
use crate::tensors::{Table, Tensors};
use crate::vectors::{sum_of, vectorised};

const LAYERS: usize = 12;
const EPSILON: f32 = 1e-7;

pub(crate) struct Encoder {
    pieces: Table,
    norm: Norm,
    layers: Vec<Layer>,
    /// A row for each input.
    heads: Vec<f32>,
    head_bias: Vec<f32>,
}

struct Layer {
    /// Queries, keys and values in one product.
    projections: Dense,
    positions: Positions,
    attention_output: Dense,
    attention_norm: Norm,
    expand: Dense,
    contract: Dense,
    norm: Norm,
}

impl Encoder {
    pub fn load(tensors: &Tensors) -> Self {
        let layer = |index| {
            let name = format!("layers.{index}");
            let dense = |part| Dense::load(tensors, &format!("{name}.{part}"));
            let norm = |part| Norm::load(tensors, &format!("{name}.{part}"));
            Layer {
                projections: dense("projections"),
                positions: Positions::load(tensors, &name),
                attention_output: dense("attention_output"),
                attention_norm: norm("attention_norm"),
                expand: dense("expand"),
                contract: dense("contract"),
                norm: norm("norm"),
            }
        };
        Self {
            pieces: Table::load(tensors, "pieces"),
            norm: Norm::load(tensors, "norm"),
            layers: (0..LAYERS).map(layer).collect(),
            heads: tensors.floats("heads.weight"),
            head_bias: tensors.floats("heads.bias"),
        }
    }

    pub fn encode(&self, ids: &[u16]) -> Vec<f32> {
        let mut states: Vec<_> = ids.iter().flat_map(|&id| self.pieces.row(id.into())).collect();
        self.norm.apply(&mut states);
        let (mut multiplier, mut attention) = (Multiplier::default(), Attention::default());
        let (mut wide, mut attended) = (vec![0.0; ids.len() * self.layers[0].expand.outputs()], states.clone());
        for layer in &self.layers {
            let projected = &mut wide[..3 * states.len()];
            layer.projections.apply(&states, projected, &mut multiplier);
            attention.apply(projected, &layer.positions, &mut attended);
            layer.attention_output.add_to(&attended, &mut states, &mut multiplier);
            layer.attention_norm.apply(&mut states);
            layer.expand.apply(&states, &mut wide, &mut multiplier);
            Gelu {}.map_mut(&mut wide);
            layer.contract.add_to(&wide, &mut states, &mut multiplier);
            layer.norm.apply(&mut states);
        }
        self.scores(&states)
    }

    fn scores(&self, states: &[f32]) -> Vec<f32> {
        let length = states.len() / WIDTH;
        let mut scores = vec![0.0; length * COLUMNS];
        let states = GemmInputA::Unpacked(Matrix::from_data([length, WIDTH], states));
        let heads = GemmInputB::Unpacked(Matrix::from_data([WIDTH, COLUMNS], &self.heads[..]));
        let options = GemmOptions { bias: Some(BiasVector::Row(&self.head_bias)), ..GemmOptions::default() };
        GemmExecutor::<f32>::new().gemm(&mut scores, states, heads, options).expect(SHAPES_FIT);
        scores
    }
}

struct Norm {
    scale: Vec<f32>,
    bias: Vec<f32>,
}

impl Norm {
    fn load(tensors: &Tensors, name: &str) -> Self {
        Self { scale: tensors.floats(&format!("{name}.weight")), bias: tensors.floats(&format!("{name}.bias")) }
    }

    fn apply(&self, rows: &mut [f32]) {
        vectorised(
            #[inline(always)]
            || {
                for row in rows.chunks_exact_mut(WIDTH) {
                    let mean = sum_of(row, |value| value) / WIDTH as f32;
                    let variance = sum_of(row, |value| (value - mean) * (value - mean)) / WIDTH as f32;
                    let narrowing = (variance + EPSILON).sqrt().recip();
                    for ((value, scale), bias) in row.iter_mut().zip(&self.scale).zip(&self.bias) {
                        *value = (*value - mean) * narrowing * scale + bias;
                    }
                }
            },
        );
    }
}
