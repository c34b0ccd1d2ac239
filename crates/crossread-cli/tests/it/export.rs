//! The flags that choose an export, and those that guide the reading of a table.

use crate::{EXAMPLE, crossread, feed, run};

#[test]
fn each_command_has_its_usual_table_and_takes_another() {
    for (args, header) in [
        (["compare", "-f", "csv"], "event,finding,"),
        (["stories", "-f", "csv"], "event,date,"),
        (["read", "-f", "csv"], "event,figure,"),
        (["stories", "--table", "victims"], "event,name,"),
        (["compare", "--scheme", "gtd"], "eventid,iyear,"),
    ] {
        let done = run(&[&args[..], &[EXAMPLE]].concat());
        assert!(done.status == 0 && done.out.starts_with(&format!("\u{FEFF}{header}")), "{args:?}: {done:?}");
    }
}

#[test]
fn the_extension_chooses_the_export() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("a.xlsx", "PK"), ("a.md", "# "), ("a.geojson", "{\"type\":\"FeatureCollection\"")] {
        let path = folder.path().join(name);
        assert_eq!(run(&[EXAMPLE, "-o", path.to_str().unwrap()]).status, 0);
        assert!(std::fs::read(path).unwrap().starts_with(start.as_bytes()), "{name}");
    }
}

#[test]
fn a_printed_scheme_can_be_edited_and_given_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ours.toml");
    let export = |scheme: String| {
        std::fs::write(&path, scheme).unwrap();
        run(&[EXAMPLE, "--scheme", path.to_str().unwrap()])
    };
    let printed = run(&["print", "acled"]).out;
    assert!(export(printed.replace("event_id_cnty", "our_id")).out.starts_with("\u{FEFF}our_id,event_date"));
    let broken = export(printed.replace("{deaths}", "{dead}"));
    assert!(broken.status == 2 && broken.err.contains("ours.toml: line "), "{broken:?}");
}

#[test]
fn a_choice_that_cannot_be_met_fails_before_any_work() {
    for (args, words) in [
        (["--scheme", "acled", "-f", "json"], "give --format csv or xlsx"),
        (["--scheme", "acled", "-f", "markdown"], "csv, xlsx or geojson"),
        (["--scheme", "icrc", "-f", "csv"], "none of ucdp, acled, gtd"),
    ] {
        let done = run(&[&args[..], &["no-such-input"]].concat());
        assert!(done.status == 2 && done.err.contains(words) && !done.err.contains("no-such-input"), "{done:?}");
    }
}

#[test]
fn flags_name_a_tables_columns_and_settle_its_dates() {
    let table =
        "nr;kopf;wortlaut;blatt;tag;adresse\n7;Ferry sinks;Nine died.;Harbour Post;03/04/2021;https://post.example/\n";
    let flags = "read - -f jsonl --text-column wortlaut --id-column 1 --title-column kopf --outlet-column blatt \
                 --date-column tag --url-column adresse --date-order dmy";
    let args: Vec<&str> = flags.split_whitespace().collect();
    let reading: serde_json::Value = serde_json::from_str(&feed(&mut crossread(&args), table).out).unwrap();
    let fields = ["id", "title", "text", "outlet", "published", "url"].map(|field| reading[field].as_str().unwrap());
    assert_eq!(fields, ["7", "Ferry sinks", "Nine died.", "Harbour Post", "2021-04-03", "https://post.example/"]);
    let unsettled = feed(&mut crossread(&args[..args.len() - 2]), table);
    assert!(unsettled.status == 2 && unsettled.err.contains("--date-order dmy"), "{unsettled:?}");
}

#[test]
fn markup_in_json_lines_is_understood_and_comes_back_unchanged() {
    let text = "<p>The flood killed 1&#44;200<sup>2</sup> people</p><p><b>Two hundred ﬁfty</b>&nbsp;were injured.</p>";
    let done = feed(&mut crossread(&["read", "-", "-f", "jsonl"]), &serde_json::json!({"text": text}).to_string());
    let reading: crossread::Reading = serde_json::from_str(&done.out).unwrap();
    assert_eq!((&*reading.report.text, reading.toll.killed, reading.toll.wounded), (text, Some(1200), Some(250)));
}
