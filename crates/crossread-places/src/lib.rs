//! The gazetteer of crossread: which places bear a name, and which of them a text means.
//!
//! The built-in table is read where it lies in the binary, so it costs nothing at start-up.
//! Its data is from [GeoNames](https://www.geonames.org), under CC BY 4.0.
//! The interface serves the `crossread` crate and may change in any release.

mod choose;
mod dump;
mod gazetteer;
mod key;
mod table;

pub use choose::{Context, Mention};
pub use dump::DumpError;
pub use gazetteer::{Form, Gazetteer, Level, Place};
pub use key::Key;

/// Takes the earth as flat, which is close enough over short distances.
fn are_near(a: (f64, f64), b: (f64, f64), kilometres: f64) -> bool {
    const KILOMETRES_IN_DEGREE: f64 = 111.2;
    let (north, reach) = (a.0 - b.0, kilometres / KILOMETRES_IN_DEGREE);
    north.abs() <= reach && north.hypot((a.1 - b.1) * a.0.to_radians().cos()) <= reach
}
