//! Any string is read without a panic, and everything that a reading points at exists.

use crossread::{Reader, Reading, Report};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

/// The words that the passes react to, so that random texts reach deep into them.
const WORDS: &str = "killed died wounded shot dead missing injured bodies toll rose to from by of the a two 12 1,200 dozens \
    at least no one people men children Ana Ruiz police said who were was and or but including among them others , , . . \
    \" \" “ ” ( ) - : ; ? 's ' in on since 2004 Monday May last year Correction not himself his she they 34-year-old \
    identified as after hospital lives claimed between é 🕯 \n \n\n \r\n";

fn news_like() -> impl Strategy<Value = String> {
    let words: Vec<&str> = WORDS.split(' ').filter(|word| !word.is_empty()).collect();
    prop::collection::vec(prop::sample::select(words), 0..60).prop_map(|words| words.join(" "))
}

/// Every pair of numbers in the JSON, other than a count's figures, is a span.
fn spans(value: &Value, found: &mut Vec<(u64, u64)>) {
    match value {
        Value::Array(items) => match items.iter().map(Value::as_u64).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[start, end]) => found.push((start, end)),
            _ => items.iter().for_each(|item| spans(item, found)),
        },
        Value::Object(fields) => {
            let of_indexes = fields.contains_key("casualty");
            fields.values().filter(|_| !of_indexes).for_each(|field| spans(field, found));
        }
        _ => {}
    }
}

fn assert_sound(text: &str) {
    let mut report = Report::new("a", text);
    report.published = Some("2031-05-16".into());
    let reading: Reading = Reader::new().read(report);
    assert_eq!(reading.report.text, text);
    let mut found = Vec::new();
    spans(&serde_json::to_value(&reading).unwrap(), &mut found);
    let length = text.chars().count() as u64;
    assert!(found.iter().all(|&(start, end)| start < end && end <= length), "{found:?}");
    for (index, figure) in reading.figures.iter().enumerate() {
        let others = [figure.part_of, figure.replaced_by].into_iter().flatten();
        assert!(others.into_iter().all(|other| other < reading.figures.len() && other != index));
        assert!(figure.attribution.is_none_or(|said| said < reading.attributions.len()));
    }
    for count in &reading.counts {
        assert!(!count.figures.is_empty() && count.figures.iter().all(|&figure| figure < reading.figures.len()));
    }
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_string_gives_a_sound_reading(text in any::<String>()) {
        assert_sound(&text);
    }

    #[test]
    fn any_run_of_news_words_gives_a_sound_reading(text in news_like()) {
        assert_sound(&text);
    }
}
