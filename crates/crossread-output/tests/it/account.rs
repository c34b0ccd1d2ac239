use crossread::{Comparison, Reader, Report};
use crossread_output::{account_text, html, markdown, terminal};

use crate::{plain, read};

fn fire() -> Comparison {
    let mut wire =
        Report::new("a", "A fire in Dunmere killed 19 people, police said. Police said 31 people were injured.");
    (wire.outlet, wire.url) = (Some("Example Wire".into()), Some("https://wire.example/fire".into()));
    let radio = read("radio", None, "Nineteen people died in the Dunmere fire. A doctor said 58 people were injured.");
    crossread::compare(vec![Reader::new().read(wire), radio])
}

#[test]
fn every_view_opens_with_the_account_and_then_the_points() {
    let fire = fire();
    let page = html::comparison(&fire);
    let views = [terminal::comparison(&fire, plain(200)), markdown::note(&fire), page];
    for view in views.map(|view| view.rsplit("</style>").next().unwrap().to_lowercase()) {
        let places = [&*fire.account[0].text.to_lowercase(), "in the reports’ words", "record"].map(|it| view.find(it));
        assert!(places[0].is_some() && places.is_sorted(), "{view}");
    }
}

#[test]
fn the_text_for_pasting_numbers_its_sources() {
    let text = account_text(&fire());
    assert!(text.contains("killed 19 people") && text.contains("a doctor said 58. [1][2]"), "{text}");
    assert!(text.ends_with("\n\nSources\n[1] Example Wire, https://wire.example/fire\n[2] radio\n"), "{text}");
}

fn legend(reports: Vec<Report>, copies: &[(&str, &str)]) -> String {
    let copies: Vec<_> = copies.iter().map(|&(a, b)| (a.to_owned(), b.to_owned())).collect();
    let readings = reports.into_iter().map(|report| Reader::new().read(report)).collect();
    let view = terminal::comparison(&crossread::compare_with_copies(readings, &copies), plain(100));
    view.split_once("\nREPORTS\n").unwrap().1.replace(" · undated", "")
}

#[test]
fn copies_stand_under_their_original_and_only_the_same_text_is_called_so() {
    let texts = ["The mill burned down.", "It rained.", "The mill burned down. It was old.", "The mill\nburned down."];
    let reports = ["a", "b", "c", "d"].iter().zip(texts).map(|(id, text)| Report::new(*id, text)).collect();
    assert_eq!(
        legend(reports, &[("a", "c"), ("a", "d")]),
        "  A  a\n     C  c · shares passages with A\n     D  d · same text as A\n  B  b\n"
    );
}

#[test]
fn a_report_is_never_labelled_by_a_hash() {
    let [mut headed, mut linked, bare] =
        [("1_f8b5d584", "It hailed."), ("2_d3bf9826", "Mud slid."), ("3_0c4e77a1", "A mill burned.")]
            .map(|(id, text)| Report::new(id, text));
    (headed.title, linked.url) = (Some("Hail in June".into()), Some("https://www.wire.example/a?b".into()));
    assert_eq!(
        legend(vec![headed, linked, bare], &[]),
        "  A  Hail in June\n  B  wire.example\n  C  “A mill burned.”\n"
    );
}
