//! The reader, and all that is made of its readings.

use std::sync::LazyLock;

use crossread::{Comparison, Reader, Reading, Report, Span};
use crossread_output::export::{Export, Format, Scheme, Table};
use crossread_output::{html, terminal};
use serde_json::Value;

const LAYOUT: terminal::Options = terminal::Options { width: 60, colour: true, all: false };

/// One report.
pub fn reader(bytes: &[u8]) {
    let reading = Reader::new().read(report("a", &String::from_utf8_lossy(bytes)));
    assert_sound(&reading);
    terminal::reading(&reading, LAYOUT, true);
}

/// Reports parted by a line of `====`: compared, sorted into events, written out, and the last checked as a draft.
pub fn reconcile(bytes: &[u8]) {
    static SCHEMES: LazyLock<Vec<Scheme>> =
        LazyLock::new(|| Scheme::NAMES.iter().filter_map(|name| Scheme::built_in(name)).collect());
    let mut readings = read_all(&String::from_utf8_lossy(bytes));
    let comparison = crossread::compare(readings.clone());
    assert_evidence(&comparison);
    let backwards = crossread::compare(readings.iter().rev().cloned().collect());
    assert!(comparison == backwards, "the order of the reports matters");
    terminal::comparison(&comparison, LAYOUT);
    html::comparison(&comparison);

    let events = crossread::stories(readings.clone());
    assert_eq!(events.iter().map(|event| event.reports.len()).sum::<usize>(), readings.len());
    terminal::stories(&events, LAYOUT);
    let sheets = Table::ALL.iter().map(|table| table.sheet(&events));
    for sheet in sheets.chain(SCHEMES.iter().map(|scheme| scheme.sheet(&events))) {
        assert!(sheet.rows.iter().all(|row| row.len() == sheet.columns.len()), "a ragged row in {}", sheet.name);
    }
    Export::new(Format::Markdown).write(&events).unwrap();

    let draft = readings.pop().expect("splitting gives one part at least");
    let check = crossread::check(draft, readings);
    check.notes.iter().for_each(|note| assert_within(&check.draft, note.span));
    for evidence in check.notes.iter().flat_map(|note| &note.evidence) {
        assert_within(check.source(&evidence.report).expect("a known source"), evidence.span);
    }
    terminal::check(&check, "draft", None, LAYOUT);
    html::check(&check, "draft");
}

pub fn read_all(text: &str) -> Vec<Reading> {
    let texts = text.split("\n====\n").enumerate();
    texts.map(|(number, text)| Reader::new().read(report(&format!("r{number}"), text))).collect()
}

/// A first line such as `@2021-03-04` is the date of publication.
fn report(id: &str, text: &str) -> Report {
    let dated = text.strip_prefix('@').and_then(|text| text.split_once('\n'));
    let mut report = Report::new(id, dated.map_or(text, |(_, body)| body));
    report.published = dated.map(|(date, _)| date.to_owned());
    report
}

/// Every span lies in the text, every index points at something, and every number is one.
pub fn assert_sound(reading: &Reading) {
    assert_spans(reading.report.text.chars().count(), &serde_json::to_value(reading).unwrap());
    let (figures, attributions) = (reading.figures.len(), reading.attributions.len());
    for (index, figure) in reading.figures.iter().enumerate() {
        let numbers = [figure.value, figure.low, figure.high];
        assert!(numbers.iter().flatten().all(|number| number.is_finite()), "{figure:?}");
        assert!(figure.low.zip(figure.high).is_none_or(|(low, high)| low <= high), "{figure:?}");
        assert!(figure.attribution.is_none_or(|said| said < attributions), "{figure:?}");
        let others = [figure.part_of, figure.replaced_by];
        assert!(others.iter().flatten().all(|&other| other < figures && other != index), "{figure:?}");
    }
    for count in &reading.counts {
        assert!(count.figures.iter().all(|&figure| figure < figures), "{count:?}");
        assert!(count.attribution.is_none_or(|said| said < attributions), "{count:?}");
    }
    assert!(reading.attributions.iter().filter_map(|said| said.via).all(|via| via < attributions));
    assert!(reading.sentences.windows(2).all(|pair| pair[0].end <= pair[1].start), "sentences overlap");
}

/// Walking the JSON finds the spans of fields that are added later, too.
fn assert_spans(length: usize, value: &Value) {
    match value {
        Value::Array(items) => match items.as_slice() {
            [Value::Number(start), Value::Number(end)] => {
                let (start, end) = (start.as_u64().unwrap(), end.as_u64().unwrap());
                assert!(start <= end && end <= length as u64, "the span {value} in {length} code points");
            }
            _ => items.iter().for_each(|item| assert_spans(length, item)),
        },
        Value::Object(fields) => {
            // A count's figures are indexes, of which there may be two.
            let is_indexes = |name: &str| name == "figures" && fields.contains_key("casualty");
            fields.iter().filter(|(name, _)| !is_indexes(name)).for_each(|(_, field)| assert_spans(length, field));
        }
        _ => {}
    }
}

fn assert_within(reading: &Reading, span: Span) {
    assert!(span.start <= span.end && span.end <= reading.report.text.chars().count(), "{span:?}");
}

fn assert_evidence(comparison: &Comparison) {
    assert_eq!(comparison.origins.iter().flatten().count(), comparison.reports.len());
    for finding in &comparison.findings {
        assert!(!finding.evidence.is_empty(), "{finding:?}");
        for evidence in &finding.evidence {
            assert_within(comparison.report(&evidence.report).expect("a known report"), evidence.span);
        }
    }
    for estimate in crossread::Casualty::ALL.iter().filter_map(|&casualty| comparison.record.get(casualty)) {
        assert!(estimate.low <= estimate.best && estimate.best <= estimate.high, "{estimate:?}");
    }
}
