//! Reads tensors from a safetensors file one at a time, checking each one's shape.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use half::slice::HalfFloatSliceExt;
use safetensors::tensor::{Dtype, Metadata, TensorInfo};

use crate::Error;

/// Checkpoints with a task's head put the encoder's tensors under its family's name.
const PREFIXES: [&str; 4] = ["", "bert.", "roberta.", "deberta."];

pub struct Tensors {
    path: PathBuf,
    file: Mutex<File>,
    data_start: u64,
    metadata: Metadata,
}

impl Tensors {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let damaged = |what: &str| Error::damaged(path, what);
        let mut file = File::open(path).map_err(|cause| Error::file(path, cause))?;
        let length = file.metadata().map_err(|cause| Error::file(path, cause))?.len();
        let mut header_length = [0; 8];
        file.read_exact(&mut header_length).map_err(|_| damaged("not a safetensors file"))?;
        let header_length = u64::from_le_bytes(header_length);
        if header_length > length.min(100_000_000) {
            return Err(damaged("not a safetensors file"));
        }
        let mut header = vec![0; header_length as usize];
        file.read_exact(&mut header).map_err(|_| damaged("not a safetensors file"))?;
        let metadata: Metadata = serde_json::from_slice(&header).map_err(|_| damaged("not a safetensors file"))?;
        let data_start = 8 + header_length;
        let expected = data_start.saturating_add(metadata.data_len() as u64);
        if length != expected {
            return Err(damaged(&format!("incomplete: it has {length} bytes of {expected}")));
        }
        Ok(Self { path: path.to_owned(), file: Mutex::new(file), data_start, metadata })
    }

    pub fn has(&self, name: &str) -> bool {
        self.info(name).is_ok()
    }

    /// A tensor of exactly this shape, row by row.
    pub fn tensor(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, Error> {
        let info = self.info(name)?;
        if info.shape != shape {
            return Err(self.misshapen(name));
        }
        Ok(floats(&self.bytes(name, info)?, info.dtype))
    }

    /// A matrix of at least `rows` rows that is only ever looked up, so it stays as it was stored.
    pub fn table(&self, name: &str, rows: usize, width: usize) -> Result<Embeddings, Error> {
        let info = self.info(name)?;
        match info.shape[..] {
            [stored, columns] if stored >= rows.max(1) && columns == width => {
                Ok(Embeddings { bytes: self.bytes(name, info)?, dtype: info.dtype, rows: stored })
            }
            _ => Err(self.misshapen(name)),
        }
    }

    fn info(&self, name: &str) -> Result<&TensorInfo, Error> {
        let found = PREFIXES.iter().find_map(|prefix| self.metadata.info(&format!("{prefix}{name}")));
        found.ok_or_else(|| Error::file(&self.path, format!("the tensor {name} is missing")))
    }

    fn misshapen(&self, name: &str) -> Error {
        Error::file(&self.path, format!("the tensor {name} does not fit config.json and tokenizer.json"))
    }

    fn bytes(&self, name: &str, info: &TensorInfo) -> Result<Vec<u8>, Error> {
        if !matches!(info.dtype, Dtype::F32 | Dtype::F16 | Dtype::BF16) {
            return Err(Error::file(&self.path, format!("the tensor {name} is of type {:?}", info.dtype)));
        }
        let (start, end) = info.data_offsets;
        let mut bytes = vec![0; end - start];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.data_start + start as u64))
            .and_then(|_| file.read_exact(&mut bytes))
            .map_err(|cause| Error::file(&self.path, cause))?;
        Ok(bytes)
    }
}

/// An embedding table.
pub struct Embeddings {
    bytes: Vec<u8>,
    dtype: Dtype,
    rows: usize,
}

impl Embeddings {
    /// Adds a row to `sum`; the last row for an index past the end.
    pub fn add_row(&self, index: usize, sum: &mut [f32]) {
        let size = self.bytes.len() / self.rows;
        let row = floats(&self.bytes[index.min(self.rows - 1) * size..][..size], self.dtype);
        sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
    }
}

fn floats(bytes: &[u8], dtype: Dtype) -> Vec<f32> {
    let halves = bytes.as_chunks().0.iter();
    match dtype {
        Dtype::F16 => halves.map(|&b| half::f16::from_le_bytes(b)).collect::<Vec<_>>().to_f32_vec(),
        Dtype::BF16 => halves.map(|&b| half::bf16::from_le_bytes(b).to_f32()).collect(),
        _ => bytes.as_chunks().0.iter().map(|&b| f32::from_le_bytes(b)).collect(),
    }
}
