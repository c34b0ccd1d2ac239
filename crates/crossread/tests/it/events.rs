//! Whole invented events from `tests/events/`, read and compared. A key points into a report by a piece of its text.

use std::collections::{BTreeMap, BTreeSet};

use crossread::{Comparison, Finding, Reader, Report, Span, Status, compare};
use serde::Deserialize;
use serde_json::Value;

use crate::misread::assert_no_others;

type At = (String, String);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    pub report: Vec<Report>,
    origins: Vec<Vec<String>>,
    finding: Vec<Wanted>,
    /// Figures that are not one claim.
    #[serde(default)]
    apart: Vec<Vec<At>>,
    /// The spellings of each named victim.
    #[serde(default)]
    victims: Vec<Vec<String>>,
    record: BTreeMap<String, Value>,
}

#[derive(Debug, Deserialize)]
struct Wanted {
    status: Vec<Status>,
    at: Vec<At>,
}

pub fn keys() -> BTreeMap<String, Key> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/events")).unwrap();
    let key = |path: std::path::PathBuf| {
        (
            path.file_stem().unwrap().to_string_lossy().into_owned(),
            toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap(),
        )
    };
    files.map(|file| key(file.unwrap().path())).collect()
}

fn cites(comparison: &Comparison, finding: &Finding, (report, words): &At) -> bool {
    let text = &comparison.report(report).unwrap().report.text;
    let start = text[..text.find(words).unwrap()].chars().count();
    let span = Span::new(start, start + words.chars().count());
    finding.evidence.iter().any(|cited| cited.report == *report && cited.span.overlaps(span))
}

fn faults(key: &Key) -> Vec<String> {
    let comparison = compare(key.report.iter().map(|report| Reader::new().read(report.clone())).collect());
    let statuses = |places: &[At]| -> Vec<_> {
        let citing =
            comparison.findings.iter().filter(|finding| places.iter().all(|at| cites(&comparison, finding, at)));
        citing.map(|finding| finding.status).collect()
    };
    let mut faults = comparison.warnings.clone();
    for wanted in
        key.finding.iter().filter(|wanted| !statuses(&wanted.at).iter().any(|status| wanted.status.contains(status)))
    {
        faults.push(format!("{wanted:?}, got {:?}", statuses(&wanted.at)));
    }
    faults.extend(
        key.apart.iter().filter(|pair| !statuses(pair).is_empty()).map(|pair| format!("{pair:?} are not one claim")),
    );
    let disputed =
        || key.finding.iter().filter(|wanted| wanted.status.contains(&Status::Conflict)).flat_map(|wanted| &wanted.at);
    let conflicts = comparison.findings.iter().filter(|finding| finding.status == Status::Conflict);
    let false_conflicts = conflicts.filter(|finding| !disputed().any(|at| cites(&comparison, finding, at)));
    faults.extend(false_conflicts.map(|finding| format!("false conflict on {}: {}", finding.topic, finding.why)));
    let sorted = |origins: &[Vec<String>]| origins.iter().cloned().collect::<BTreeSet<_>>();
    if sorted(&comparison.origins) != sorted(&key.origins) {
        faults.push(format!("origins {:?}", comparison.origins));
    }
    for names in key.victims.iter().filter(|&names| !comparison.victims.iter().any(|victim| victim.names == *names)) {
        faults.push(format!(
            "no victim {names:?} in {:?}",
            comparison.victims.iter().map(|victim| &victim.names).collect::<Vec<_>>()
        ));
    }
    let record = serde_json::to_value(&comparison.record).unwrap();
    for (field, wanted) in &key.record {
        let got = &record[field];
        let right =
            wanted.as_object().map_or(got == wanted, |parts| parts.iter().all(|(part, value)| got[part] == *value));
        faults.extend((!right).then(|| format!("record {field}: {wanted}, got {got}")));
    }
    faults
}

#[test]
fn every_event_matches_its_key() {
    let keys = keys();
    let faults: Vec<_> = keys
        .iter()
        .flat_map(|(name, key)| faults(key).into_iter().map(move |fault| format!("{name}: {fault}")))
        .collect();
    assert!(keys.len() >= 4);
    assert_no_others(faults.iter().map(|fault| (fault.split(", got ").next().unwrap(), Some(fault.clone()))));
}

/// What an editor is told of an event, and all that was read in each report.
fn snapshot(comparison: &Comparison) -> String {
    let mut lines: Vec<_> = comparison.account.iter().map(|sentence| sentence.text.clone()).collect();
    lines.push(String::new());
    lines.extend(comparison.findings.iter().map(|it| format!("{:?}: {}: {}", it.status, it.topic, it.why)));
    for reading in &comparison.reports {
        lines.push(format!("\n[{}]", reading.report.id));
        lines.extend(reading.figures.iter().map(|figure| {
            let speaker = reading.speaker(figure.attribution).map_or(String::new(), |name| format!(", by {name}"));
            let words = reading.words(figure.span);
            format!("{words}: {}, {:?}, {:?}{speaker}", figure.measure, figure.covers, figure.certainty)
        }));
        let named = reading.victims.iter().filter_map(|it| Some(format!("{}: {:?}", it.name.as_ref()?, it.fate)));
        lines.extend(named);
    }
    lines.join("\n") + "\n"
}

#[test]
fn every_event_reads_as_its_snapshot() {
    for (name, key) in keys() {
        let comparison = compare(key.report.into_iter().map(|report| Reader::new().read(report)).collect());
        let path = format!("{}/tests/snapshots/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        expect_test::expect_file![path].assert_eq(&snapshot(&comparison));
    }
}
