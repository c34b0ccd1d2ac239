//! Holds the Rust pass to PyTorch's. The trainer writes `pytorch.jsonl` with the weights; its reports are invented.

use crossread_encoder::{Labeller, MOST_WINDOWS, Sentence, Text};
use serde_json::{Value, from_value};

fn reports() -> Vec<Value> {
    include_str!("pytorch.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn text(report: &Value) -> Text<'_> {
    let body = report["text"].as_str().unwrap();
    let byte = |point: &Value| body.chars().take(point.as_u64().unwrap() as usize).map(char::len_utf8).sum();
    let sentence =
        |it: &Value| Sentence { bytes: byte(&it["span"][0])..byte(&it["span"][1]), needed: it["needed"] == true };
    let sentences = report["sentences"].as_array().unwrap().iter().map(sentence).collect();
    Text { title: report["title"].as_str().unwrap(), text: body, sentences, stand_ins: Vec::new() }
}

#[test]
fn a_report_is_cut_into_the_same_windows() {
    for report in reports() {
        let wanted: Vec<Vec<u16>> = from_value(report["windows"].clone()).unwrap();
        assert_eq!(Labeller::builtin().windows(&text(&report)), wanted);
    }
    assert!(reports().iter().any(|report| report["windows"].as_array().unwrap().len() > 1));
}

#[test]
fn eight_bits_give_nearly_the_scores_of_full_precision() {
    let mut errors = Vec::new();
    for report in reports() {
        let windows: Vec<Vec<u16>> = from_value(report["windows"].clone()).unwrap();
        let wanted: Vec<Vec<f32>> = from_value(report["scores"].clone()).unwrap();
        for (ids, wanted) in windows.iter().zip(wanted) {
            let scores = Labeller::builtin().encode(ids);
            assert_eq!(scores.len().div_ceil(7), wanted.len());
            errors.extend(scores.iter().step_by(7).zip(wanted).map(|(ours, theirs)| (ours - theirs).abs()));
        }
    }
    errors.sort_by(f32::total_cmp);
    let (middle, worst) = (errors[errors.len() / 2], errors[errors.len() * 99 / 100]);
    assert!(
        middle < 0.08 && worst < 0.6,
        "the scores are out by {middle} in the middle, and by {worst} at the 99th percentile"
    );
}

#[test]
fn an_endless_report_is_read_only_so_far() {
    let body = "word ".repeat(40_000);
    let text =
        Text { text: &body, sentences: vec![Sentence { bytes: 0..body.len(), needed: true }], ..Text::default() };
    assert_eq!(Labeller::builtin().windows(&text).len(), MOST_WINDOWS);
}

#[test]
fn a_stand_in_is_read_in_place_of_its_word() {
    let windows = |body: &str, stand_ins| {
        let sentences = vec![Sentence { bytes: 0..body.len(), needed: true }];
        Labeller::builtin().windows(&Text { title: "", text: body, sentences, stand_ins })
    };
    assert_eq!(windows("Raiders zorped two.", vec![(8..14, "killed")]), windows("Raiders killed two.", Vec::new()));
}
