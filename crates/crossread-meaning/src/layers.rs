//! The dense and normalising layers, on RTen's kernels. Matrices are flat slices, row by row.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::{Normalize, NormalizeOptions, Sum, SumSquareSub};

use crate::Error;
use crate::weights::Tensors;

/// Every shape is checked against the configuration when a model loads.
pub const SHAPES_FIT: &str = "shapes were checked at loading";

/// `x · Wᵀ + b`, with the weights laid out once for the processor's kernel.
pub struct Dense {
    weights: PackedBMatrix<f32>,
    bias: Vec<f32>,
    inputs: usize,
}

impl Dense {
    /// One layer whose outputs are those of the named layers, side by side.
    pub fn load(file: &Tensors, names: &[String], inputs: usize, outputs_each: usize) -> Result<Self, Error> {
        let (mut weights, mut bias) = (Vec::new(), Vec::new());
        for name in names {
            weights.append(&mut file.tensor(&format!("{name}.weight"), &[outputs_each, inputs])?);
            bias.append(&mut file.tensor(&format!("{name}.bias"), &[outputs_each])?);
        }
        let matrix = Matrix::from_data([bias.len(), inputs], weights.as_slice());
        Ok(Self { weights: GemmExecutor::<f32>::new().prepack_b(matrix.transposed()), bias, inputs })
    }

    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        let mut output = Vec::new();
        self.apply_into(input, &mut output);
        output
    }

    pub fn apply_into(&self, input: &[f32], output: &mut Vec<f32>) {
        output.resize(input.len() / self.inputs * self.bias.len(), 0.0);
        self.multiply(input, output, 0.0);
    }

    /// Adds the layer's output to `residual`, in the same pass as the product.
    pub fn add_to(&self, input: &[f32], residual: &mut [f32]) {
        self.multiply(input, residual, 1.0);
    }

    fn multiply(&self, input: &[f32], output: &mut [f32], beta: f32) {
        let input = GemmInputA::Unpacked(Matrix::from_data([input.len() / self.inputs, self.inputs], input));
        let options = GemmOptions { beta, bias: Some(BiasVector::Row(&self.bias)), ..GemmOptions::default() };
        GemmExecutor::<f32>::new().gemm(output, input, GemmInputB::Packed(&self.weights), options).expect(SHAPES_FIT);
    }
}

/// Layer normalisation.
pub struct Norm {
    scale: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl Norm {
    pub fn load(file: &Tensors, name: &str, width: usize, epsilon: f32) -> Result<Self, Error> {
        let scale = file.tensor(&format!("{name}.weight"), &[width])?;
        Ok(Self { scale, bias: file.tensor(&format!("{name}.bias"), &[width])?, epsilon })
    }

    pub fn apply(&self, rows: &mut [f32]) {
        let width = self.scale.len();
        for row in rows.chunks_exact_mut(width) {
            let mean = Sum::new(row).dispatch() / width as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / width as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.scale),
                bias: 0.0,
                element_bias: Some(&self.bias),
            };
            Normalize::new_mut(row, options).dispatch();
        }
    }
}
