//! The weights file. It is the project's own, so a missing tensor is a fault of the build and not of a user's input.

use safetensors::SafeTensors;

pub(crate) struct Tensors(SafeTensors<'static>);

impl Tensors {
    pub fn new(file: &'static [u8]) -> Self {
        Self(SafeTensors::deserialize(file).expect("the trainer writes safetensors"))
    }

    pub fn bytes(&self, name: &str) -> &'static [u8] {
        self.0.tensor(name).expect("the trainer writes every tensor").data()
    }

    pub fn integers(&self, name: &str) -> &'static [i8] {
        bytemuck::cast_slice(self.bytes(name))
    }

    pub fn floats(&self, name: &str) -> Vec<f32> {
        self.bytes(name).as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
    }
}

/// Rows of eight-bit numbers, each row with its scale.
pub(crate) struct Table {
    values: &'static [i8],
    scales: Vec<f32>,
}

impl Table {
    pub fn load(tensors: &Tensors, name: &str) -> Self {
        Self { values: tensors.integers(name), scales: tensors.floats(&format!("{name}.scale")) }
    }

    pub fn rows(&self) -> usize {
        self.scales.len()
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        let (width, scale) = (self.values.len() / self.rows(), self.scales[row]);
        self.values[row * width..][..width].iter().map(move |&value| f32::from(value) * scale)
    }
}
