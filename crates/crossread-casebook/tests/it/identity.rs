//! What an incoming report is: the same, a new version, or another report at the same address.

use crossread::Casualty::Killed;
use crossread::Report;
use crossread_casebook::Filter;

use crate::common::*;

const FOOTER: &str = "\n\nThe Example Wire is an invented outlet. Subscribe to our evening newsletter for the best of our \
    journalism, follow our correspondents, and write to the editor with corrections, comments and suggestions.";

fn at(url: &str, mut report: Report) -> Report {
    (report.url, report.outlet) = (Some(format!("https://wire.example/{url}")), Some("Example Wire".into()));
    report
}

fn page(url: &str, toll: &str) -> Report {
    at(url, ferry("a", "2021-03-02T18:00:00Z", toll))
}

#[test]
fn two_stories_at_one_address_are_two_events_whatever_else_they_share() {
    for (footer, published) in [(FOOTER, "2021-09-18"), ("", "2021-03-02T18:00:00Z")] {
        let (mut first, mut second) = (page("latest", "Twelve people died."), at("latest", mine("m")));
        (first.text, second.text) = (first.text + footer, second.text + footer);
        second.published = Some(published.into());
        let desk = Desk::with([first]);
        assert_eq!(desk.add([second]).reports, 1);
        assert_eq!(["a", "m"].map(|id| best(&desk.case(id), Killed)), [Some(12), Some(7)]);
    }
}

#[test]
fn an_article_that_goes_back_to_an_earlier_toll_has_that_toll() {
    let desk = Desk::with([page("ferry", "Nine people died.")]);
    for (toll, value) in [("Twenty-three people died.", 23), ("Nine people died.", 9)] {
        assert_eq!(desk.add([page("ferry", toll)]).versions, 1);
        assert_eq!(best(&desk.case("a"), Killed), Some(value));
    }
    assert_eq!(desk.add([page("ferry", "Nine people died.")]).unchanged, 1);
}

#[test]
fn a_guid_or_an_address_without_its_tracking_makes_one_report() {
    let with_guid = |mut report: Report| {
        report.guid = Some("wire-7".into());
        report
    };
    let [wrong, right] = ["Forty-one people died.", "Fourteen people died."];
    for (first, second) in [
        (with_guid(page("ferry-41-dead", wrong)), with_guid(page("ferry-14-dead", right))),
        (page("ferry?utm_source=feed", wrong), page("ferry/?fbclid=x", right)),
    ] {
        let desk = Desk::with([first]);
        desk.add([second]);
        assert_eq!((desk.case("a").reports.len(), best(&desk.case("a"), Killed)), (1, Some(14)));
    }
}

#[test]
fn a_first_paragraph_does_not_replace_the_whole() {
    let whole = page("ferry", &format!("Fourteen people died.{FOOTER}"));
    let mut opening = whole.clone();
    opening.text = format!("{}…", whole.text.split("\n\n").next().unwrap());
    let desk = Desk::with([whole]);
    assert!(desk.add([opening]).events.is_empty());
    assert_eq!(best(&desk.case("a"), Killed), Some(14));
}

#[test]
fn each_incident_of_a_round_up_is_filed_under_its_own_event_and_goes_with_it() {
    let text = "A bomb killed seven people in Kabul on Wednesday. In Herat, gunmen shot dead two policemen. \
        A mine killed four farmers near Kandahar.";
    let mut desk = Desk::with([]);
    desk.book.splits_round_ups = true;
    desk.add([Report::new("day", text)]);
    assert_eq!(["day", "day#2", "day#3"].map(|id| best(&desk.case(id), Killed)), [Some(7), Some(2), Some(4)]);
    assert_eq!(desk.add([Report::new("day", text)]).reports, 0);
    desk.book.remove(desk.book.report_key("day").unwrap(), false, &by("")).unwrap();
    assert_eq!(desk.listed(&Filter::default()), [0; 0]);
}
