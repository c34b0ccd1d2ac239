//! A dense layer in eight bits. Each row of its input is rounded on a scale of its own, so rows do not affect each other.
//!
//! The weights use seven of their bits. With all eight, AVX2's pairwise sums would saturate, and processors would differ.

use std::sync::OnceLock;

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::MinMax;

use crate::tensors::Tensors;
use crate::vectors::{at_least, vectorised};

pub(crate) const SHAPES_FIT: &str = "the trainer writes shapes that fit";
/// Added to a float between 0 and 255, this leaves the nearest whole number in its last byte.
const ROUNDER: f32 = 8_388_608.0;

pub(crate) struct Dense {
    /// A row for each input.
    weights: &'static [i8],
    packed: OnceLock<PackedBMatrix<i8>>,
    /// Evens out the inputs, of which a few are always large.
    input_scales: Vec<f32>,
    scales: Vec<f32>,
    /// Each output's weights, added up.
    sums: Vec<f32>,
    bias: Vec<f32>,
}

/// The kernel and its working space.
#[derive(Default)]
pub(crate) struct Multiplier {
    gemm: GemmExecutor<u8, i8, i32>,
    row: Vec<f32>,
    rounded: Vec<u8>,
    /// Each row's step, and the value of its 0.
    grids: Vec<(f32, f32)>,
    products: Vec<i32>,
}

impl Dense {
    pub fn load(tensors: &Tensors, name: &str) -> Self {
        let floats = |part| tensors.floats(&format!("{name}.{part}"));
        Self {
            weights: tensors.integers(name),
            packed: OnceLock::new(),
            input_scales: floats("input_scale"),
            scales: floats("scale"),
            sums: floats("sum"),
            bias: floats("bias"),
        }
    }

    pub fn outputs(&self) -> usize {
        self.scales.len()
    }

    pub fn apply(&self, input: &[f32], output: &mut [f32], multiplier: &mut Multiplier) {
        self.run(input, output, multiplier, |output, value| *output = value);
    }

    pub fn add_to(&self, input: &[f32], output: &mut [f32], multiplier: &mut Multiplier) {
        self.run(input, output, multiplier, |output, value| *output += value);
    }

    fn run(&self, input: &[f32], output: &mut [f32], multiplier: &mut Multiplier, put: impl Fn(&mut f32, f32)) {
        let (inputs, outputs) = (self.input_scales.len(), self.outputs());
        self.round(input, multiplier);
        let Multiplier { gemm, rounded, grids, products, .. } = multiplier;
        let packed = self.packed.get_or_init(|| gemm.prepack_b(Matrix::from_data([inputs, outputs], self.weights)));
        let rounded = GemmInputA::Unpacked(Matrix::from_data([grids.len(), inputs], &rounded[..input.len()]));
        let products = at_least(products, output.len());
        gemm.gemm(products, rounded, GemmInputB::Packed(packed), GemmOptions::default()).expect(SHAPES_FIT);
        vectorised(
            #[inline(always)]
            || {
                let rows = output.chunks_exact_mut(outputs).zip(products.chunks_exact(outputs));
                for ((row, products), &(step, least)) in rows.zip(grids.iter()) {
                    let (scales, sums, bias) = (&self.scales[..outputs], &self.sums[..outputs], &self.bias[..outputs]);
                    for at in 0..outputs {
                        put(&mut row[at], (products[at] as f32 * step + sums[at] * least) * scales[at] + bias[at]);
                    }
                }
            },
        );
    }

    fn round(&self, input: &[f32], Multiplier { row, rounded, grids, .. }: &mut Multiplier) {
        let inputs = self.input_scales.len();
        let (row, rounded) = (at_least(row, inputs), at_least(rounded, input.len()));
        grids.clear();
        vectorised(
            #[inline(always)]
            || {
                for (input, rounded) in input.chunks_exact(inputs).zip(rounded.chunks_exact_mut(inputs)) {
                    for ((even, value), scale) in row.iter_mut().zip(input).zip(&self.input_scales) {
                        *even = value * scale;
                    }
                    let (least, most) = MinMax::new(row).dispatch();
                    let step = ((most - least) / 255.0).max(f32::MIN_POSITIVE);
                    let steps = step.recip();
                    for (byte, value) in rounded.iter_mut().zip(row.iter()) {
                        *byte = ((value - least) * steps + ROUNDER).to_bits() as u8;
                    }
                    grids.push((step, least));
                }
            },
        );
    }
}
