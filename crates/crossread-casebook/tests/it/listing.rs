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
    assert_eq!(desk.book.next(&Filter::default(), 1).unwrap(), Some(2));
    desk.decide("a", Action::Review { seen: Default::default() }).unwrap();
    assert_eq!(desk.listed(&Filter::default()), [2, 1]);
    assert_eq!(desk.book.next(&Filter::default(), 2).unwrap(), None);

    let page = desk.book.list(&Filter::default(), 0, 1).unwrap();
    assert_eq!((page.events, page.reports, page.more), ([0, 0, 0, 1, 1, 0, 0], 3, true));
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

#[test]
fn a_search_finds_an_events_number_its_notes_and_its_province_or_country() {
    let desk = desk();
    desk.add([crossread::Report::new("k", "A bus overturned in Eldoret on Monday, killing four people.")]);
    desk.book.decide(2, 0, Action::Note { report: None }, &by("Ring the coroners")).unwrap();
    for (words, event) in
        [("2", 2), ("#1", 1), ("No. 3", 3), ("coroner", 2), ("kenya", 3), ("Uasin Gishu", 3), ("bus Kenya", 3)]
    {
        assert_eq!(desk.search(words), [event], "{words}");
    }
    desk.decide("m", Action::Undo { decision: 1 }).unwrap();
    desk.decide("a", Action::Merge { from: 2, reports: vec![], newest: 0 }).unwrap();
    assert_eq!((desk.search("coroner"), desk.search("2"), desk.search("99")), (vec![], vec![1], vec![]));
}

#[test]
fn next_and_a_download_follow_the_filter() {
    let desk = desk();
    desk.add([crossread::Report::new("k", "A bus overturned in Eldoret on Monday, killing four people.")]);
    let (all, new) = (Filter::default(), Filter { status: Some(Status::New), ..Filter::default() });
    let next = |filter| [1, 2, 3].map(|event| desk.book.next(filter, event).unwrap());
    assert_eq!(next(&all), [Some(2), Some(3), Some(1)]);
    assert_eq!(next(&new), [Some(2), Some(3), Some(2)]);
    assert_eq!(desk.book.filtered(&new).unwrap().events(), 2);
}

#[test]
fn sure_events_are_accepted_together_or_not_at_all() {
    let toll = "The ferry sank, killing 12 people, police said.";
    let mut second = ferry_retold("b", "2021-03-03", "The death toll stands at 12, the coast guard said.");
    second.outlet = Some("Another".into());
    let desk = Desk::with([ferry("a", "2021-03-02", toll), second]);
    desk.add([crossread::Report::new("k", "Dozens were hurt when a bus overturned in Eldoret.")]);
    let seen = |id| (desk.case(id).id, desk.case(id).revision);
    assert_eq!(["a", "k"].map(|id| desk.case(id).summary().sure), [true, false]);
    assert!(desk.book.accept_sure(&[seen("a"), seen("k")], &by("")).is_err());
    assert!(desk.book.accept_sure(&[(1, 0)], &by("")).is_err());
    assert_eq!(desk.case("a").status, Status::New);
    desk.book.accept_sure(&[seen("a")], &by("")).unwrap();
    assert_eq!(desk.case("a").status, Status::Reviewed);
}

#[test]
fn a_place_is_matched_by_whole_words_and_a_filter_gives_its_count() {
    let fire = |id: &str, place: &str, published: &str| {
        let mut report = crossread::Report::new(id, format!("A house fire killed three people in {place} on Monday."));
        report.published = Some(published.into());
        report
    };
    let desk =
        Desk::with([fire("us", "Milwaukee, Wisconsin,", "2021-03-02"), fire("uk", "Leeds, England,", "2022-05-03")]);
    let filter = Filter { place: "UK".into(), ..Filter::default() };
    assert_eq!(desk.listed(&filter), [desk.event_of("uk")]);
    let words = Filter { words: "fire".into(), ..Filter::default() };
    assert_eq!(desk.book.list(&words, 0, 1).unwrap().matching, Some(2));
}
