//! Events as GeoJSON (RFC 7946). An event that the gazetteer cannot place is kept, without a geometry.

use crossread::Comparison;
use serde::{Serialize, Serializer};

use crate::export::{Cell, Error};

pub const START: &str = r#"{"type":"FeatureCollection","features":["#;
pub const END: &str = "\n]}\n";

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature<'a> {
    geometry: Option<Point>,
    properties: Properties<'a>,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Point {
    coordinates: [f64; 2],
}

/// A row under its columns' names, in their order.
struct Properties<'a>(&'a [String], &'a [Cell]);

impl Serialize for Properties<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().zip(self.1))
    }
}

/// An event's feature, on a new line.
pub fn feature(columns: &[String], row: &[Cell], event: &Comparison) -> Result<Vec<u8>, Error> {
    let location = event.record.location.as_ref();
    let geometry = location.and_then(|place| Some(Point { coordinates: [place.longitude?, place.latitude?] }));
    let mut bytes = Vec::from("\n");
    serde_json::to_writer(&mut bytes, &Feature { geometry, properties: Properties(columns, row) })
        .map_err(|error| Error::Write(error.to_string()))?;
    Ok(bytes)
}
