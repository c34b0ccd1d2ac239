//! CSV and its kin, workbooks, JSON and JSON Lines.

use crossread_formats::{DateOrder, Options};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::{heads, ids, make, open, open_as, texts};

const CLEAN: &str = "id,text,outlet,published\na,\"Nine died, police said.\",Harbour Post,2021-03-04\nb,Ten died.,Café Radio,2021-03-25\n";

#[test]
fn the_way_a_table_was_saved_changes_nothing() {
    let clean = open(CLEAN).clean();
    assert_eq!(heads(&clean), ["- | Harbour Post | 2021-03-04 | -", "- | Café Radio | 2021-03-25 | -"]);
    let parted = |mark| CLEAN.replace(',', mark).replace(&format!("died{mark} "), "died, ");
    let dated = |first, second| CLEAN.replace("2021-03-04", first).replace("2021-03-25", second);
    let saved = [
        parted(";"),
        parted("\t").replace('"', ""),
        parted("|"),
        format!("sep=;\n{}", parted(";")),
        format!("\u{FEFF}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace("id,text,outlet,published", "ID, Full Text ,SOURCE,Date (UTC)"),
        format!("Ferry reports,,,\nCompiled by the desk\n\n{}", CLEAN.replace("\nb", "\n,,,\n\nb")),
        CLEAN.replace("\nb", "\nid,text,outlet,published\nb"),
        dated("04/03/2021", "25/03/2021"),
        dated("3/4/21", "3/25/21"),
        dated("4 Mar 2021", "\"March 25, 2021\""),
        dated("44259", "44280"),
    ];
    for table in saved {
        assert_eq!(open(&table).clean(), clean, "{table}");
    }
    assert_eq!(open(make::utf16(&format!("\u{FEFF}{}", parted("\t")), u16::to_le_bytes)).clean(), clean);
    assert_eq!(open(encoding_rs::WINDOWS_1252.encode(CLEAN).0).guessed("windows-1252").clean(), clean);
}

#[test]
fn a_date_that_its_column_does_not_settle_is_refused_with_the_flag() {
    let table = "text,date\nNine died.,03/04/2021\nTen died.,05/04/2021\n";
    open(table).refused("row 2: the date \"03/04/2021\" could be day first or month first; give --date-order");
    let mut options = Options::default();
    options.date_order = Some(DateOrder::DayFirst);
    assert_eq!(open_as("t", table, &options).clean()[0].published.as_deref(), Some("2021-04-03"));
}

#[test]
fn a_long_table_waits_for_the_row_that_settles_its_dates() {
    let row = format!("{},03/04/2021\n", "Nine died. ".repeat(500));
    let reports = open(format!("text,date\n{}Ten died.,03/25/2021\n{}", row.repeat(900), row.repeat(900))).clean();
    assert_eq!((reports.len(), reports[1800].id.as_str()), (1801, "saved#1801"));
    assert!(reports.iter().all(|report| report.published.as_deref().unwrap().starts_with("2021-03-")));
}

#[test]
fn columns_with_other_names_are_given_by_flags() {
    let table = "nr,wortlaut,blatt\n7,Nine died.,Harbour Post\n8,Ten died.,Café Radio\n";
    open(table).refused(
        "has no \"text\" among \"nr\", \"wortlaut\", \"blatt\"; name the one that holds the reports with --text-column",
    );
    let mut options = Options::default();
    (options.text_column, options.id_column) = (Some("Wortlaut".into()), Some("1".into()));
    let reports = open_as("t", table, &options).clean();
    assert_eq!((ids(&reports), texts(&reports)), (vec!["7", "8"], vec!["Nine died.", "Ten died."]));
    options.date_column = Some("tag".into());
    open_as("t", table, &options).refused("has no column \"tag\"");
}

#[test]
fn a_bad_row_is_named_and_the_rest_go_on() {
    let table = |row: &str| format!("id,text\na,Nine died.\n{row}\nc,Ten died.\nd,Two died.\n");
    assert_eq!(ids(&open(table("b,Six died, police said.")).skipping("row 3: has 3 cells")), ["a", "c", "d"]);
    assert_eq!(ids(&open(table("b,")).skipping("row 3: holds no text")), ["a", "c", "d"]);
    assert_eq!(
        ids(&open(table("b,\"Six died, police\nsaid.")).skipping("row 3: a quotation mark opens a cell")),
        ["a", "c", "d"]
    );
    for long in ["Six died. ".repeat(900_000), format!("\"{}\"", "Six died, police said.\n".repeat(400_000))] {
        assert_eq!(
            ids(&open_as("t.csv", table(&format!("b,{long}")), &Options::default()).skipping("row 3: too large")),
            ["a", "c", "d"]
        );
    }
    open_as("t.csv", "id,text\n", &Options::default()).refused("holds no reports");
}

#[test]
fn a_quotation_may_open_an_unquoted_cell_between_tabs() {
    assert_eq!(open("id\ttext\na\t\"Nine died,\" she said.\n").only().text, "\"Nine died,\" she said.");
}

#[test]
fn a_body_that_is_markup_gives_its_words() {
    assert_eq!(
        open("id,body\na,<p>Nine died.</p><p>Ten &amp; more lived.</p>\n").only().text,
        "Nine died.\n\nTen & more lived."
    );
}

#[test]
fn a_workbook_gives_its_dates_and_names_a_sheet_that_it_passes_over() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().set_name("Notes").unwrap().write(0, 0, "Compiled by the desk").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 1, "Ferry reports").unwrap().write_row(2, 1, ["Id", "Body", "Date"]).unwrap();
    sheet.write(4, 1, 7).unwrap().write(4, 2, "Nine died.").unwrap();
    let day = ExcelDateTime::from_ymd(2021, 3, 4).unwrap();
    sheet.write_with_format(4, 3, &day, &Format::new().set_num_format("dd/mm/yyyy")).unwrap();
    let opened = open(workbook.save_to_buffer().unwrap());
    assert_eq!((ids(&opened.reports), heads(&opened.reports)), (vec!["7"], vec!["- | - | 2021-03-04 | -".into()]));
    assert!(opened.skipped.is_empty() && opened.warnings[0].contains("sheet \"Notes\""), "{opened:?}");
    open(make::xlsx(&[&["price", "count"], &["1", "2"]])).refused("--text-column");
}

#[test]
fn json_lines_come_back_unchanged() {
    let reports =
        open("{\"id\": \" A/1 \", \"text\": \"  Nine\\r\\ndied. \", \"title\": null}\n\n{\"text\": \"\"}\n").clean();
    assert_eq!((ids(&reports), texts(&reports)), (vec![" A/1 ", "saved#3"], vec!["  Nine\r\ndied. ", ""]));
}

#[test]
fn a_bad_json_line_is_named_and_the_rest_go_on() {
    let good = |id| format!("{{\"id\": \"{id}\", \"text\": \"Nine died.\"}}");
    for (bad, cause) in
        [("{\"text\": \"cut", "not valid JSON"), ("{\"text\": 9}", "not a string"), ("{\"id\": 1}", "no \"text\"")]
    {
        let middle = open(format!("{}\n{bad}\n{}\n", good("a"), good("b")));
        assert!(middle.skipped[0].contains(cause), "{middle:?}");
        assert_eq!(ids(&middle.skipping("line 2")), ["a", "b"]);
        assert_eq!(ids(&open(format!("{bad}\n{}\n", good("a"))).skipping("line 1")), ["a"]);
    }
}

#[test]
fn a_repeated_id_is_made_distinct_with_a_warning() {
    let opened = open("{\"id\": \"a\", \"text\": \"Nine died.\"}\n".repeat(2));
    assert_eq!((ids(&opened.reports), opened.warnings.len()), (vec!["a", "a~2"], 1));
}

#[test]
fn json_may_be_an_array_or_hold_one() {
    let list = "[\n{\"content\": \"Nine died.\", \"source\": {\"name\": \"Harbour Post\"}, \"publishedAt\": \"2021-03-04\"}\n]";
    for json in
        [list.into(), format!("{{\n\"articles\": {list}}}"), format!("{{\"articles\": {list}}}").replace('\n', "")]
    {
        assert_eq!(heads(&open(json).clean()), ["- | Harbour Post | 2021-03-04 | -"]);
    }
    open("[]").refused("holds no reports");
    open(&list[..40]).refused("not valid JSON");
    assert_eq!(open("[Updated] Nine died.").only().text, "[Updated] Nine died.");
}

#[test]
fn a_fence_or_a_comment_around_data_changes_nothing() {
    let object = "{\"id\": \"a\", \"text\": \"Nine died.\"}";
    for data in [CLEAN.into(), format!("[\n{object}\n]\n"), format!("{object}\n")] {
        for saved in [format!("```data\n{data}```\n"), format!("// exported by the desk\n{data}")] {
            assert_eq!(open(&saved).clean(), open(&data).clean(), "{saved}");
        }
    }
}

#[test]
fn a_stray_quotation_mark_swallows_no_row() {
    for table in [
        "id,text\na,\"Nine died.\nb,Ten died.\nc,It was awful.\"\n",
        "id,text\na,\"Nine died.\nb,\"Ten, it said.\"\nc,Two.\n",
    ] {
        for opened in [table.into(), table.replace(",", "\t").replace("Ten\t", "Ten,")]
            .map(|table: String| open_as("t.csv", table, &Options::default()))
        {
            assert_eq!((ids(&opened.reports), texts(&opened.reports)[0]), (vec!["a", "b", "c"], "\"Nine died."));
            assert!(opened.warnings[0].contains("row 2: a quotation mark"), "{opened:?}");
        }
    }
    assert_eq!(open("id,text\na,\"Nine died.\n\nSome 1,200 fled.\"\n").only().text, "Nine died.\n\nSome 1,200 fled.");
}

#[test]
fn tags_and_entities_in_a_cell_give_their_words() {
    let table = "id,text\na,Some 1&#44;200 fled &amp; <9 died.\nb,Then <b>1</b>4<sup>2</sup> died.\n";
    assert_eq!(texts(&open(table).clean()), ["Some 1,200 fled & <9 died.", "Then 14 died."]);
}

#[test]
fn a_hidden_sheet_is_named_and_not_read() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_column(0, 0, ["text", "Nine died."]).unwrap();
    workbook.add_worksheet().set_hidden(true).write_column(0, 0, ["text", "Ninety died."]).unwrap();
    let opened = open(workbook.save_to_buffer().unwrap());
    assert!(texts(&opened.reports) == ["Nine died."] && opened.warnings[0].contains("is hidden"), "{opened:?}");
}

#[test]
fn the_json_of_other_programs_gives_each_of_its_reports() {
    let each = |shape: &str| [shape.replace('@', "Nine died."), shape.replace('@', "Ten died.")].join(",");
    let shapes = [
        format!(
            "[{}]",
            each(r#"{"text": null, "maintext": "@", "description": "No.", "date_publish": "2021-03-04 09:30:00"}"#)
        ),
        format!(
            r#"{{"Post": [{}]}}"#,
            each(r#"{"body": {"summary": [], "sections": [{"paragraphs": ["@"]}]}, "publishing_date": "2021-03-04"}"#)
        ),
        format!(r#"{{"response": {{"results": [{}]}}}}"#, each(r#"{"plaintext": "@", "date": "2021-03-04"}"#)),
        r#"{"text": {"10": "Ten died.", "9": "Nine died."}, "date": {"9": 1614850200000, "10": 1614850200000}}"#.into(),
        r#"{"text": ["Nine died.", "Ten died."], "date": ["2021-03-04", "2021-03-04"]}"#.into(),
        r#"{"0": {"text": "Nine died.", "date": "2021-03-04"}, "1": {"text": "Ten died.", "date": "2021-03-04"}}"#
            .into(),
        format!(r#"{{"columns": ["text", "date"], "index": [0, 1], "data": [{}]}}"#, each(r#"["@", "2021-03-04"]"#)),
        format!(
            r#"{{"name": "Post", "messages": [{{"type": "service", "text": ""}}, {}]}}"#,
            each(
                r#"{"date": "2021-03-04T01:30:00", "date_unixtime": "1614810600", "text": [{"type": "strikethrough", "text": "8"}, {"type": "bold", "text": "@"}, ""]}"#
            )
        ),
    ];
    for line in shapes {
        let laid_out = serde_json::to_string_pretty(&line.parse::<serde_json::Value>().unwrap()).unwrap();
        for reports in [&line, &laid_out].map(|json| open(json).clean()) {
            assert_eq!(texts(&reports), ["Nine died.", "Ten died."], "{line}");
            assert!(reports[1].published.as_ref().unwrap().starts_with("2021-03-04"), "{line}");
        }
    }
    let page = open(r#"{"text": "Nine died.", "source": "https://post.example/a", "source-hostname": "Post"}"#).only();
    assert_eq!((page.outlet.unwrap(), page.url.unwrap()), ("Post".into(), "https://post.example/a".into()));
}
