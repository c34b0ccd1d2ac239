//! `crossread print`: the files that are built in, for copying.

use std::io::Write;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use crossread::{Check, Comparison, Reading, SCHEMA};
use crossread_output::export::Scheme;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value, json};

use super::check::batch::BatchVerdict;
use crate::exit::Outcome;

const EXAMPLES: &str = "\
Examples:
  crossread print acled > ours.toml      A scheme to edit, and then to give to --scheme
  crossread print json-schema            What the JSON output holds";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A coding scheme, or the JSON Schema of the output
    #[arg(value_parser = PossibleValuesParser::new(Scheme::NAMES.iter().chain(&["json-schema"])))]
    name: String,
}

pub fn run(args: Args) -> Result<Outcome> {
    let text = Scheme::source(&args.name).map_or_else(|| format!("{:#}\n", json_schema()), str::to_owned);
    std::io::stdout().write_all(text.as_bytes())?;
    Ok(Outcome::default())
}

fn json_schema() -> Value {
    // Formats such as "uint64" are no standard ones, and strict validators refuse them.
    let without_formats = RecursiveTransform(|schema: &mut schemars::Schema| drop(schema.remove("format")));
    let mut types = SchemaSettings::draft2020_12().for_serialize().with_transform(without_formats).into_generator();
    let printed = [
        types.subschema_for::<Reading>(),
        types.subschema_for::<Comparison>(),
        types.subschema_for::<Check>(),
        types.subschema_for::<BatchVerdict<'_>>(),
    ];
    json!({
        "$schema": types.settings().meta_schema,
        "title": format!("crossread output, layout {SCHEMA}"),
        "description": "What crossread prints as JSON, or as one line of JSON Lines. Later releases may add fields.",
        "anyOf": printed,
        "$defs": types.take_definitions(true),
    })
}
