//! The bytes of each format, read back by another parser.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use crossread::Comparison;
use crossread_output::export::{Export, Format, Scheme, Table};
use pulldown_cmark::{Event, Parser, Tag};
use serde_json::{Value, json};

use super::{event, ferry};

const FORMULA: &str = "=HYPERLINK(\"https://post.example\",\"Zoë\")";

/// An event whose every field tries to be something other than text.
fn hostile() -> Comparison {
    let text =
        "- Nine people were killed <img src=x> [here](https://post.example) \u{1b}[2J\u{ffff} `a` *b*, police said.";
    let mut comparison = event(&[("Post", 3, text)]);
    let report = &mut comparison.reports[0].report;
    (report.title, report.outlet) = (Some(FORMULA.into()), Some("@desk\n# ![x](y)".into()));
    report.url = Some("javascript:alert(1)".into());
    comparison
}

#[test]
fn csv_is_marked_as_utf8_and_starts_no_formula() {
    for &table in Table::ALL {
        let bytes = Export::new(Format::Csv).table(table).write(&[hostile()]).unwrap();
        assert!(bytes.starts_with(b"\xEF\xBB\xBFevent") && bytes.ends_with(b"\r\n") && !bytes.contains(&0x1B));
        let records: Vec<_> = csv::Reader::from_reader(&*bytes).into_records().map(Result::unwrap).collect();
        let cells: Vec<&str> = records.iter().flatten().collect();
        assert!(cells.iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])), "{cells:?}");
        assert_eq!(cells.contains(&format!("'{FORMULA}").as_str()), table == Table::Events);
    }
}

#[test]
fn a_workbook_holds_numbers_as_numbers_and_text_as_it_was_written() {
    let export = Export::new(Format::Xlsx).scheme(Scheme::built_in("gtd").unwrap());
    let mut book = Xlsx::new(Cursor::new(export.write(&[hostile()]).unwrap())).unwrap();
    assert_eq!(book.sheet_names(), ["gtd", "events", "findings", "figures", "quotations", "victims", "who_says_what"]);
    let events = book.worksheet_range("events").unwrap();
    let cell =
        |name: &str| events.get((1, events.headers().unwrap().iter().position(|column| column == name).unwrap()));
    assert_eq!(cell("killed"), Some(&Data::Float(9.0)));
    assert_eq!(cell("wounded"), Some(&Data::Empty));
    assert_eq!(cell("headline"), Some(&Data::String(FORMULA.into())));
    assert!(book.worksheet_formula("events").unwrap().is_empty());
}

#[test]
fn a_workbook_does_not_carry_the_time_of_writing() {
    let mut book = zip::ZipArchive::new(Cursor::new(Export::new(Format::Xlsx).write(&[]).unwrap())).unwrap();
    let properties = std::io::read_to_string(book.by_name("docProps/core.xml").unwrap()).unwrap();
    assert_eq!(properties.matches(">2000-01-01T00:00:00Z<").count(), 2, "{properties}");
}

#[test]
fn geojson_has_longitude_first_and_keeps_an_event_without_a_place() {
    let map: Value =
        serde_json::from_slice(&Export::new(Format::GeoJson).write(&[ferry(), hostile()]).unwrap()).unwrap();
    let [placed, unplaced] = map["features"].as_array().unwrap().as_slice() else { panic!("{map}") };
    let degrees = |index: usize| placed["geometry"]["coordinates"][index].as_f64().unwrap().round();
    assert_eq!((&map["type"], &placed["geometry"]["type"]), (&json!("FeatureCollection"), &json!("Point")));
    assert_eq!((degrees(0), degrees(1), &placed["properties"]["killed"]), (5.0, 60.0, &json!(12)));
    assert_eq!((&unplaced["geometry"], &unplaced["properties"]["wounded"]), (&Value::Null, &Value::Null));
}

fn markdown(comparison: Comparison) -> String {
    String::from_utf8(Export::new(Format::Markdown).write(&[comparison]).unwrap()).unwrap()
}

#[test]
fn a_desk_note_gives_the_record_and_then_the_conflicts() {
    let note = markdown(ferry());
    let places = [
        "# Ferry accident in Bergen, Norway, 2 Mar 2021",
        "## Who says what",
        "- **Killed:** at least 12",
        "## Conflicts",
        "25 people were injured",
        "<https://wire.example/>",
    ];
    let mut rest = note.as_str();
    for words in places {
        rest = rest.split_once(words).unwrap_or_else(|| panic!("no {words} in its place in {note}")).1;
    }
}

#[test]
fn text_in_a_desk_note_stays_text() {
    let note = markdown(hostile());
    let mut shown = String::new();
    for event in Parser::new(&note) {
        match event {
            Event::Text(text) => shown.push_str(&text),
            Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::List(None) | Tag::Item | Tag::Strong)
            | Event::End(_) => {}
            other => panic!("{other:?} in {note}"),
        }
    }
    assert!(shown.contains("killed <img src=x> [here](https://post.example)") && shown.contains(FORMULA), "{shown}");
}

#[test]
fn choices_that_do_not_go_together_are_refused() {
    let scheme = || Scheme::built_in("ucdp").unwrap();
    assert!(Export::new(Format::Markdown).scheme(scheme()).validate().is_err());
    assert!(Export::new(Format::GeoJson).table(Table::Figures).write(&[]).is_err());
    assert!(Export::new(Format::GeoJson).scheme(scheme()).validate().is_ok());
}
