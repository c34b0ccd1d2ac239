//! A probability, in thousandths, so that it is stored and compared exactly.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A probability. In JSON, a number from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "f64", into = "f64")]
pub struct Chance(u16);

impl Chance {
    /// That of what a reviewer states.
    pub const CERTAIN: Self = Self(1000);

    /// The nearest one to a number.
    pub fn new(chance: f32) -> Self {
        f64::from(chance).into()
    }

    /// From 0 to 1.
    pub fn get(self) -> f32 {
        f32::from(self.0) / 1000.0
    }

    /// Whether it is more likely than not.
    pub fn is_likely(self) -> bool {
        self.0 > 500
    }
}

impl From<f64> for Chance {
    fn from(chance: f64) -> Self {
        Self((chance.clamp(0.0, 1.0) * 1000.0).round() as u16)
    }
}

impl From<Chance> for f64 {
    fn from(chance: Chance) -> Self {
        f64::from(chance.0) / 1000.0
    }
}

/// "97%". Only certainty is shown as 100%.
impl fmt::Display for Chance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}%", self.0 / 10)
    }
}
