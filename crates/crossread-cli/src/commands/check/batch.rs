//! `crossread check --batch`: one verdict for each line's claim, against that line's evidence.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use crossread::{Check, Note, Reader, Report, Verdict};
use rayon::prelude::*;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value};

use super::{Args, Format};
use crate::exit::Outcome;
use crate::{console, text_file};

const FILE_MEGABYTES: u64 = 256;
const LARGEST_LINE: usize = 8 << 20;
/// Enough lines to keep every thread busy, and few enough for results to come steadily.
const LINES_AT_ONCE: usize = 128;

/// What `check --batch` prints for one claim.
#[derive(Serialize, JsonSchema)]
pub struct BatchVerdict<'a> {
    /// The line's own id, or else its number.
    id: &'a Value,
    /// `supported`, `contradicted` or `unsupported`.
    verdict: Verdict,
    /// In the order of the claim.
    notes: &'a [Note],
}

pub fn run(path: &Path, args: &Args) -> Result<Outcome> {
    ensure!(args.format.is_none_or(|format| format == Format::Jsonl), "--batch writes only --format jsonl");
    let workers = args.reader.start()?;
    let mut out = args.output.sparing(&[path.to_owned()])?.open()?;
    let text = text_file::read(path, FILE_MEGABYTES).with_context(|| format!("cannot read {}", path.display()))?;
    let lines: Vec<(usize, &str)> = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).collect();
    let models = args.meaning.load()?;
    let (mut outcome, mut any) = (Outcome::default(), false);
    for chunk in lines.chunks(LINES_AT_ONCE) {
        let results: Vec<_> = chunk.par_iter().map(|&(number, line)| check(number, line, &workers.reader)).collect();
        let (mut ids, mut checks) = (Vec::new(), Vec::new());
        for ((number, _), result) in chunk.iter().zip(results) {
            match result {
                Ok((id, check)) => {
                    ids.push(id);
                    checks.push(check);
                }
                Err(cause) => {
                    outcome.skipped = true;
                    console::note(format_args!("skipped {}, line {number}: {cause:#}", path.display()));
                }
            }
        }
        if let Some(models) = &models {
            models.check(&mut checks);
        }
        for (id, check) in ids.iter().zip(&checks) {
            out.json_line(&BatchVerdict { id, verdict: check.claim_verdict(), notes: &check.notes })?;
            outcome.matched |= args.fails(check.verdict.min(check.claim_verdict()));
            any = true;
        }
        if out.is_closed() {
            break;
        }
    }
    ensure!(any, "{} has no line with a \"claim\" and its \"evidence\"", path.display());
    out.finish()?;
    Ok(outcome)
}

/// A line's id, which is its number if it has none, and its check.
fn check(number: usize, line: &str, reader: &Reader) -> Result<(Value, Check)> {
    ensure!(line.len() <= LARGEST_LINE, "too large: a line may be {} MB at most", LARGEST_LINE >> 20);
    let mut fields: Map<String, Value> = serde_json::from_str(line).ok().context("not a JSON object")?;
    let Some(Value::String(claim)) = fields.remove("claim") else { bail!("\"claim\" must be a text") };
    let evidence = match fields.remove("evidence").unwrap_or_default() {
        Value::Array(texts) => texts,
        text => vec![text],
    };
    let source = |(number, text): (usize, Value)| match text {
        Value::String(text) => Ok(reader.read(Report::new(number.to_string(), text))),
        _ => bail!("\"evidence\" must be a text, or a list of texts"),
    };
    let sources = (1..).zip(evidence).map(source).collect::<Result<_>>()?;
    let id = fields.remove("id").unwrap_or_else(|| number.into());
    Ok((id, crossread::check(reader.read(Report::new("claim", claim)), sources)))
}
