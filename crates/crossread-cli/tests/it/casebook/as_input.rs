use super::served::Served;
use super::*;

/// The ferry's 12 dead are corrected to 21, and the event has a note.
fn reviewed() -> Desk {
    let desk = Desk::filled();
    let reading = printed(&["read", &desk.book]).remove(0);
    let figure = reading["figures"].as_array().unwrap().iter().find(|figure| figure["value"] == 12).unwrap();
    let claim = |value| json!({"casualty": "killed", "value": value, "bound": "exact", "role": "total"});
    let at = json!([{"version": 1, "span": figure["span"]}]);
    let served = Served::start(&desk.book);
    served.client.decide(1, json!({"kind": "correct", "at": at, "was": claim(12), "claim": claim(21)}));
    served.client.note(1, "Ask the port").unwrap();
    desk
}

#[test]
fn every_command_has_the_decisions_applied() {
    let desk = reviewed();
    let ferry = format!("{}#1", desk.book);
    let tolls: Vec<_> =
        printed(&["read", &desk.book]).iter().map(|reading| reading["toll"]["killed"].clone()).collect();
    assert_eq!(tolls, [21, 7]);

    let events = printed(&["stories", &desk.book, "--with-review"]);
    assert_eq!(events[0]["record"]["killed"]["best"], 21);
    let review = &events[0]["review"];
    let told = json!([review["event"], review["status"], review["notes"], review["changes"][0]["read"]]);
    assert_eq!(told, json!([1, "new", ["Ada: Ask the port"], "12 killed"]));
    assert_eq!(printed(&["compare", &ferry, "--with-review"]), events[..1]);
    assert_eq!(printed(&[&ferry, "--with-review"]), events[..1]);

    let draft = desk.file("draft.txt", "Twenty-one people died.");
    let check = printed(&["check", draft.to_str().unwrap(), "--against", &ferry]).remove(0);
    assert_eq!((&check["verdict"], &check["sources"][0]["toll"]["killed"]), (&json!("supported"), &json!(21)));
}

#[test]
fn events_keep_their_numbers_and_are_not_sorted_again() {
    let desk = Desk::filled();
    Served::start(&desk.book).client.decide(2, json!({"kind": "merge", "from": 1}));
    let events = printed(&["stories", &desk.book]);
    assert_eq!((events.len(), &events[0]["review"]["event"]), (1, &json!(2)));
    for same in [&["stories", &desk.book, "--event", "2"][..], &[&desk.book], &[&format!("{}#1", desk.book)]] {
        assert_eq!(printed(same), events, "{same:?}");
    }
}

#[test]
fn compare_asks_which_event_is_meant() {
    let desk = Desk::filled();
    let done = run(&["compare", &desk.book]);
    assert!(done.status == 2 && done.err.contains("holds 2 events") && done.err.contains("#N"), "{done:?}");
    let done = run(&["compare", &format!("{}#9", desk.book)]);
    assert!(done.status == 2 && done.err.contains("there is no event 9"), "{done:?}");
}

#[test]
fn beside_other_inputs_it_gives_its_reports_in_their_turn_and_says_what_is_left_out() {
    let desk = reviewed();
    let (same_id, ferry) = (desk.file("wire.txt", "Floods killed four people."), format!("{}#1", desk.book));
    let inputs = [ferry.as_str(), same_id.to_str().unwrap()];
    let readings = printed(&[&["read"], &inputs[..]].concat());
    assert_eq!([&readings[0]["toll"]["killed"], &readings[1]["toll"]["killed"]], [21, 4]);
    assert_ne!(readings[0]["id"], readings[1]["id"]);
    assert!(run(&inputs).err.contains("beside other inputs"));
}

#[test]
fn it_is_never_changed_by_being_read_nor_replaced_by_an_output() {
    let desk = reviewed();
    let before = std::fs::read(&desk.book).unwrap();
    printed(&["stories", &desk.book]);
    let done = run(&["compare", crate::EXAMPLE, "-o", &desk.book]);
    assert!(done.status == 2 && done.err.contains("casebook"), "{done:?}");
    assert!(before == std::fs::read(&desk.book).unwrap());
}

#[test]
fn a_dismissed_event_is_left_out_unless_it_is_asked_for() {
    let desk = Desk::filled();
    let served = Served::start(&desk.book);
    served.client.decide(2, json!({"kind": "dismiss"}));
    let (book, second) = (desk.book.as_str(), format!("{}#2", desk.book));
    let asked: [&[&str]; 5] = [
        &["stories", book],
        &["read", book],
        &["stories", book, "--dismissed"],
        &["stories", book, "--event", "2"],
        &["read", &second],
    ];
    assert_eq!(asked.map(|args| printed(args).len()), [1, 1, 2, 1, 1]);
    assert!(run(&["stories", book]).err.contains("1 dismissed event left out"));
    let rows = |query| served.client.get(&format!("export?as=jsonl{query}")).body.matches("\"review\":").count();
    let queries = ["", "&dismissed=on", "&event=2", "&event=matching&status=dismissed", "&event=matching&q=said"];
    assert_eq!(queries.map(rows), [1, 2, 1, 1, 1]);
}

#[test]
fn every_export_marks_a_change_and_one_for_publication_names_no_reviewer() {
    let desk = Desk::filled();
    let served = Served::start(&desk.book);
    let amend = |to| served.client.decide(1, json!({"kind": "amend", "to": to}));
    amend(json!({"of": "date", "first": "2021-02-27"}));
    amend(json!({"of": "cell", "scheme": "ucdp", "column": "best", "value": "11"}));
    served.client.decide(1, json!({"kind": "best", "casualty": "killed", "value": 12}));
    served.client.note(1, "Ask Thistlewood").unwrap();
    let event = format!("{}#1", desk.book);
    let forms = [
        "-f text",
        "-f html",
        "-f markdown",
        "-f geojson",
        "--table events",
        "--scheme ucdp",
        "--scheme acled",
        "--scheme gtd",
    ];
    for form in forms.map(|form| form.split(' ').collect::<Vec<_>>()) {
        let print = |flag: &[&str]| {
            let out = run(&[&["compare", &event], &form[..], flag].concat()).out;
            out.replace('\\', "").split_whitespace().collect::<Vec<_>>().join(" ")
        };
        assert!(print(&["--with-review"]).contains("date: 2021-02-27 (read as 2021-03-02), by Ada"), "{form:?}");
        let public = print(&[]);
        assert_eq!(public, print(&["--publish"]));
        assert!(public.contains("(read as 2021-03-02), by a reviewer"), "{form:?}");
        assert!(!public.contains("Ada") && !public.contains("Thistlewood"), "{form:?}");
    }
    let public = printed(&["stories", &event, "--publish"])[0].to_string();
    assert!(public.contains(r#""read":"2021-03-02""#) && !public.contains("Ada") && !public.contains("Thistlewood"));
    let row: Value = serde_json::from_str(&run(&["stories", &event, "--scheme", "ucdp", "-f", "geojson"]).out).unwrap();
    let row = &row["features"][0]["properties"];
    assert!(
        row["best"] == 11 && row["review_changes"].as_str().unwrap().contains("best of ucdp: 11 (read as 12)"),
        "{row}"
    );
    let log = served.client.get("export?as=log.jsonl&publish=on").body;
    assert!(log.contains("chose 12 killed") && !log.contains("Ada") && !log.contains("Thistlewood"), "{log}");
}

#[test]
fn check_uses_the_chosen_best() {
    let desk = Desk::filled();
    desk.add(&[ferry("later", "2021-03-04", "The death toll rose to 19.")]);
    let (draft, event) = (desk.file("draft.txt", "Twelve people died."), format!("{}#1", desk.book));
    let verdict = || printed(&["check", draft.to_str().unwrap(), "--against", &event])[0]["verdict"].clone();
    assert_eq!(verdict(), "contradicted");
    Served::start(&desk.book).client.decide(1, json!({"kind": "best", "casualty": "killed", "value": 12}));
    assert_eq!(verdict(), "supported");
}
