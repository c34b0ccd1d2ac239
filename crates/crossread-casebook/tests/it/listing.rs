use crossread_casebook::{Action, Filter, Status};

use crate::common::*;

/// The ferry, in conflict, is event 1; the later mine is event 2.
fn desk() -> Desk {
    let desk = Desk::with([
        ferry("a", "2021-03-02", "Twelve people died, police said."),
        ferry_retold("b", "2021-03-02", "Forty people died, the union said. A café was opened for the families."),
    ]);
    desk.add([mine("m")]);
    desk
}

#[test]
fn what_needs_attention_comes_first() {
    let desk = desk();
    assert_eq!(desk.listed(&Filter::default()), [1, 2]);
    assert_eq!(desk.book.next_to_review(1).unwrap(), Some(2));
    desk.decide("a", Action::Review { seen: Default::default() }).unwrap();
    assert_eq!(desk.listed(&Filter::default()), [2, 1]);
    assert_eq!(desk.book.next_to_review(2).unwrap(), None);

    let page = desk.book.list(&Filter::default(), 0, 1).unwrap();
    assert_eq!((page.events, page.reports, page.more), ([0, 0, 1, 1], 3, true));
    assert!(!desk.book.list(&Filter::default(), 1, 1).unwrap().more);
}

#[test]
fn filters_by_date_place_and_status() {
    let desk = desk();
    let dates = |from: &str, to: &str| desk.listed(&Filter { from: from.into(), to: to.into(), ..Filter::default() });
    assert_eq!(dates("2021-03-02", "2021-03-02"), [1]);
    assert_eq!(dates("2021-03-03", ""), [2]);
    assert_eq!(dates("", "2021-03"), [1]);
    assert_eq!(dates("2022", ""), [0; 0]);
    assert_eq!(desk.listed(&Filter { place: "SELWICK".into(), ..Filter::default() }), [1]);
    assert_eq!(desk.listed(&Filter { status: Some(Status::New), ..Filter::default() }), [2]);
    assert_eq!(desk.listed(&Filter { status: Some(Status::New), words: "ferry".into(), ..Filter::default() }), [0; 0]);
}

#[test]
fn searches_words_and_phrases_and_lists_each_event_once() {
    let desk = desk();
    assert_eq!(desk.search("said"), [2, 1]);
    assert_eq!(desk.search("ferries CAFE"), [1]);
    assert_eq!(desk.search("\"coal mine\""), [2]);
    for nothing in ["\"mine coal\"", "ferry miners", "ferry OR mine", "*", "text: (\"", "a\0b"] {
        assert_eq!(desk.search(nothing), [0; 0], "{nothing}");
    }
    let found = desk.book.list(&Filter { words: "miner".into(), ..Filter::default() }, 0, 9).unwrap();
    assert_eq!(found.rows[0].excerpt[1], "miners");
}
