//! `crossread._native`: the compiled half of the Python package. `crossread/_native.pyi` gives its types.
//!
//! It is private to the package. Results stay on this side, and cross as JSON only when a field is asked for.

mod commands;
mod inputs;
mod pile;
mod reader;
mod results;
mod rows;
mod second;
mod tables;
mod work;

use pyo3::prelude::*;

/// The command's allocator, without which reading is slower here than there. Python keeps its own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::commands::{ask, check, compare, load, read, run_command, stories};
    #[pymodule_export]
    use crate::inputs::Inputs;
    #[pymodule_export]
    use crate::pile::{cluster, file_rows, related_neighbours, story};
    #[pymodule_export]
    use crate::reader::Reader;
    #[pymodule_export]
    use crate::results::{Check, Comparison, Reading};
    #[pymodule_export]
    use crate::second::SecondReader;
    #[pymodule_export]
    use crate::tables::Pile;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const NEIGHBOURS: usize = crossread::pile::NEIGHBOURS;
}
