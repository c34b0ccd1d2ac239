//! No form of a casebook's output holds what a reviewer took out, or where its files lay.

use std::io::Read;

use super::served::Served;
use super::*;

/// A file's text; for a workbook, that of all its parts.
fn content(path: &std::path::Path) -> String {
    let Ok(mut workbook) = zip::ZipArchive::new(std::fs::File::open(path).unwrap()) else {
        return std::fs::read_to_string(path).unwrap();
    };
    let mut text = String::new();
    (0..workbook.len()).for_each(|part| drop(workbook.by_index(part).unwrap().read_to_string(&mut text)));
    text
}

#[test]
fn every_command_and_format_leaves_the_review_out_unless_it_is_asked_for() {
    let desk = Desk::new();
    let report = desk.file(
        "from-our-stringer.txt",
        &format!("{FERRY}\n\nTwelve people died. Teacher Anna Velcourt, 34, was killed."),
    );
    let draft = desk.file("draft.txt", "Twelve people died, among them a teacher who was 34.");
    assert_eq!(run(&["add", &desk.book, report.to_str().unwrap()]).status, 0);
    let served = Served::start(&desk.book);
    let page = served.client.get("events/1").body.replace("&#34;", "\"").replace("\\\"", "\"");
    let who = &page[page.find(r#""who":""#).unwrap() + 7..];
    let who: Value = serde_json::Deserializer::from_str(who).into_iter().next().unwrap().unwrap();
    let is = json!({"name": "A. V.", "age": 34, "fate": "killed"});
    served.client.decide(1, json!({"kind": "amend", "to": {"of": "victim", "who": who, "is": is}}));
    served.client.note(1, "Ask Thistlewood").unwrap();

    let written = |args: &[&str], extension: &str| {
        let path = desk.folder.path().join(format!("result.{extension}"));
        let done = run(&[args, &["-o", path.to_str().unwrap()]].concat());
        assert_eq!(done.status, 0, "{args:?}: {done:?}");
        content(&path)
    };
    let book = &*desk.book;
    let forms: [(&[&str], &str); 8] = [
        (&["stories", book], "txt html jsonl csv xlsx md geojson"),
        (&["compare", book, "--all"], "txt html json csv"),
        (&["compare", book, "--publish"], "html"),
        (&["stories", book, "--table", "victims"], "csv"),
        (&["stories", book, "--scheme", "acled"], "csv"),
        (&["read", book], "txt jsonl"),
        (&["ask", book], "jsonl"),
        (&["check", draft.to_str().unwrap(), "--against", book], "html json"),
    ];
    for (args, extension) in forms.iter().flat_map(|(args, all)| all.split(' ').map(move |it| (args, it))) {
        let output = written(args, extension);
        let mut hidden = vec!["Velcourt", "Thistlewood", "by Ada", "Ada:", desk.folder.path().to_str().unwrap()];
        hidden.extend((extension == "html").then_some("from-our-stringer"));
        assert_eq!(hidden.into_iter().find(|words| output.contains(words)), None, "{args:?} as {extension}");
    }
    assert!(!served.client.get("export?as=log.jsonl").body.contains("Ada"));
    let review = written(&["compare", book, "--with-review"], "html");
    assert!(review.contains("Velcourt") && review.contains("Ada: Ask Thistlewood"));
}
