//! `crossread stories`: round-ups, close calls, and reports that are held as their labels.

use crossread::{Reader, Report};
use serde_json::{Value, json};

use crate::{Run, crossread, feed, pile};

const ROUND_UP: &str = "A car bomb killed 12 people at a market in Baghdad on Wednesday, police said.\n\n\
    Separately, gunmen shot dead four soldiers at a checkpoint in Mosul on Wednesday.\n\n\
    In another attack, mortar fire killed three people in Kirkuk.";
const SHOOTING: &str = "Four soldiers were shot dead by gunmen at a Mosul checkpoint on Wednesday, the army said.";

fn lines(reports: &[(&str, &str)]) -> String {
    reports
        .iter()
        .map(|(id, text)| format!("{}\n", json!({"id": id, "published": "2024-03-13", "text": text})))
        .collect()
}

fn stories(flags: &[&str], input: &str) -> Run {
    let done = feed(&mut crossread(&[&["stories", "-"], flags].concat()), input);
    assert_eq!(done.status, 0, "{}", done.err);
    done
}

/// Each event as its reports and its dead.
fn tolls(json_lines: &str) -> Vec<String> {
    let toll = |event: Value| {
        let ids: Vec<_> = event["reports"].as_array().unwrap().iter().map(|it| it["id"].as_str().unwrap()).collect();
        format!("{}: {}", ids.join(" "), event["record"]["killed"]["best"])
    };
    json_lines.lines().map(|line| toll(serde_json::from_str(line).unwrap())).collect()
}

#[test]
fn with_incidents_each_item_of_a_round_up_joins_its_own_event() {
    let input = lines(&[("a", ROUND_UP), ("b", SHOOTING)]);
    assert_eq!(tolls(&stories(&["-f", "jsonl"], &input).out), ["a: 12", "b: 4"]);
    let parted = stories(&["-f", "jsonl", "--incidents"], &input).out;
    assert_eq!(tolls(&parted), ["a: 12", "a#2 b: 4", "a#3: 3"]);
    assert!(parted.contains("one incident of the round-up a"));
    // A result that is read again gets no second set of excerpts.
    assert_eq!(tolls(&stories(&["-f", "jsonl", "--incidents"], &parted).out), tolls(&parted));
}

#[test]
fn a_close_call_is_named() {
    let input = lines(&[
        ("a", "Air strikes killed six people in the town of Kotla on Tuesday, rescue workers said."),
        ("b", "Nine people were killed in air strikes on Tuesday in the village of Sarn, rescue workers said."),
    ]);
    let listed = stories(&["--all"], &input).out.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(listed.starts_with("2 events in 2 reports"), "{listed}");
    assert!(listed.contains("a close call, as it may be about the same event as b"), "{listed}");
    let table = stories(&["-f", "csv"], &input).out;
    let last_cells: Vec<_> = table.lines().filter_map(|row| row.rsplit(',').next()).collect();
    assert_eq!(last_cells, ["close_calls", "a with b", "b with a"]);
}

#[test]
fn reports_that_are_let_go_and_read_again_give_what_the_library_gives() {
    let reports = [("filler", "The harbour was quiet."), ("a", ROUND_UP), ("b", SHOOTING)];
    let reader = Reader::new();
    let read = |(id, text)| {
        let mut report = Report::new(id, text);
        report.published = Some("2024-03-13".into());
        reader.read(report)
    };
    let mut readings = reports.map(read).to_vec();
    reader.add_excerpts(&mut readings);
    let expected = crossread::stories(readings).into_iter().map(|event| serde_json::to_string(&event).unwrap());
    let found = stories(&["-f", "jsonl", "--incidents", "--threads", "1"], &lines(&reports)).out;
    assert_eq!(tolls(&found), ["a: 12", "a#2 b: 4", "a#3: 3", "filler: null"]);
    assert!(found.lines().take(3).eq(expected.take(3)));
}

#[test]
fn a_pile_too_large_for_one_page_is_told_what_to_use() {
    let done = stories(&["-f", "html"], &pile(5001));
    assert!(done.err.contains("5001 reports are too many for one page") && done.err.contains("`crossread serve`"));
    assert!(done.out.contains(" in 5,001 reports</h1>") && done.out.trim_end().ends_with("</html>"));
    assert_eq!(stories(&["-f", "html"], &pile(20)).err, "");
}
