use crossread::Span;
use crossread_output::html;
use crossread_output::terminal::{self, Options};

use crate::{landslide, plain, read};

#[test]
fn three_hundred_reports_fit_two_screens() {
    let comparison = landslide(300);
    let brief = terminal::comparison(&comparison, plain(100));
    assert!(brief.lines().count() <= 80, "{brief}");
    let course = brief.split("\n\n").find(|section| section.starts_with("TOLL OVER TIME")).unwrap();
    assert!(course.contains("00:00 UTC  10") && course.contains("23:00 UTC  33"), "{course}");
    assert!(brief.contains("agreements 2"), "{brief}");
    let all = terminal::comparison(&comparison, Options { all: true, ..plain(100) });
    assert!(all.matches("40 houses").count() >= 300 && !all.contains("--all"));
}

#[test]
fn a_page_folds_repeats_but_marks_every_report() {
    let page = html::Fragments::of(&landslide(300), "");
    assert!(page.findings.contains("The same in 299 more reports"));
    assert!(page.findings.matches("40 houses").count() < 20);
    assert_eq!(page.reports.matches(">40 houses</mark>").count(), 300);
}

#[test]
fn unknown_is_never_shown_as_zero() {
    let comparison = crossread::compare(vec![read("a", None, "A fire broke out in a barn.")]);
    let text = terminal::comparison(&comparison, plain(100));
    assert!(text.contains("killed, wounded, missing") && !text.contains('0'), "{text}");
    assert!(terminal::stories(&[comparison], plain(100)).lines().nth(3).unwrap().contains("?        ?"));
}

#[test]
fn what_was_not_understood_is_shown_in_every_view() {
    let mut reading = read("a", None, "The river took its share of the village.");
    reading.unread = vec![Span::new(0, 40)];
    assert!(terminal::reading(&reading, plain(100), false).contains("? The river took"));
    let comparison = crossread::compare(vec![reading]);
    let text = terminal::comparison(&comparison, plain(100));
    assert!(text.split_once("NOT UNDERSTOOD").unwrap().1.contains("The river took"));
    assert!(
        html::Fragments::of(&comparison, "").rest.split_once("Not understood").unwrap().1.contains("The river took")
    );
}

#[test]
fn a_pile_heads_an_event_with_what_happened_and_no_toll() {
    let page = html::pile(&[landslide(24)]);
    let row = page.split_once("<th scope=\"row\">").unwrap().1.split_once("</th>").unwrap().0;
    assert!(row.ends_with(">A landslide in Aldmere</a>"), "{row}");
}
