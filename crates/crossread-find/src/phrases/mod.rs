//! Times, names and quantities.
//!
//! They are found in that order, and none takes a token that an earlier one has. Each lies within one sentence.

pub mod names;
pub mod quantities;
pub mod times;
