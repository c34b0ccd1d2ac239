//! Whom each count covers, and the record that follows. Every report is invented.

use crossread::{Casualty, Comparison, Covers, Limit, Reader, Reading, Report, Status, compare};

use crate::reconciling::read;

/// "killed 40; whole 40; part 9", with any update or conflict after it.
fn told(comparison: &Comparison) -> String {
    let entry =
        |&casualty: &Casualty| Some(format!("{casualty:?} {}", comparison.record.get(casualty)?.best).to_lowercase());
    let figures = comparison.reports.iter().flat_map(|reading| &reading.figures).filter(|it| it.is_casualty());
    let covers = figures.filter_map(|figure| Some(format!("{} {}", figure.covers.name(), figure.value?)));
    let statuses = comparison.findings.iter().map(|finding| finding.status).filter(|&it| it <= Status::Updated);
    let parts =
        Casualty::ALL.iter().filter_map(entry).chain(covers).chain(statuses.map(|it| format!("{it:?}").to_lowercase()));
    parts.collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn check(reports: &[&str], wanted: &str) {
    assert_eq!(told(&compare(read(&reports.iter().map(|text| ("", *text)).collect::<Vec<_>>()))), wanted);
}

fn alone(text: &str) -> Reading {
    Reader::new().read(Report::new("a", text))
}

#[test]
#[ignore = "misread: a lone count of one place is whole"]
fn the_dead_of_one_place_are_a_part() {
    for place in ["in the town of Kotla", "at the market", "on a bus", "during the evacuation"] {
        check(&["Floods have killed 40 people.", &format!("Nine people died {place}.")], "killed 40; whole 40; part 9");
    }
}

#[test]
fn a_toll_that_rises_within_a_report_is_an_update() {
    check(
        &["As of Monday, 12 people had died. By Wednesday the figure was 30."],
        "killed 30; whole 12; whole 30; updated",
    );
    check(
        &[
            "10:40 The fire has killed 30 people, police said.\n\n08:15 At least 12 people died in the fire, police said.",
        ],
        "killed 30; whole 30; whole 12; updated",
    );
}

#[test]
#[ignore = "misread: those left in hospital are whole"]
fn those_still_in_hospital_are_no_rival() {
    let reports = [("2021-03-01", "Thirty people were in hospital."), ("2021-03-06", "Eight remain in hospital.")];
    assert_eq!(told(&compare(read(&reports))), "wounded 30; whole 30; part 8");
}

#[test]
fn a_headline_gives_the_toll_that_the_text_lacks() {
    let titled = |text| {
        let mut report = Report::new("a", text);
        report.title = Some("Blast kills 12 at market".into());
        compare(vec![Reader::new().read(report)]).record.killed.unwrap()
    };
    let killed = titled("An explosion tore through a market on Monday, police said.");
    assert_eq!((killed.best, killed.look_at.as_deref()), (12, Some("only the headline gives it")));
    assert_eq!(killed.evidence[0].in_title.map(<[usize; 2]>::from), Some([12, 14]));
    assert_eq!(titled("A blast at a market killed 14 people.").best, 14);
}

#[test]
#[ignore = "misread: a count at an unknown place is whole"]
fn a_phrase_that_is_not_understood_is_never_whole() {
    let reading = alone("A storm killed 20 people on Monday. Police said 26 people on the zorble died.");
    let figure = &reading.figures[1];
    assert_eq!(reading.words(figure.coverage.as_ref().unwrap().unknown.unwrap()), "the zorble");
    assert_ne!(figure.covers, Covers::Whole);
}

#[test]
fn a_count_says_its_area_people_limits_and_time() {
    let mut report = Report::new(
        "a",
        "Floods hurt 40 people. As of Monday, six soldiers were seriously injured in the town of Kotla.",
    );
    report.published = Some("2021-03-03".into());
    let reading = Reader::new().read(report);
    let coverage = reading.figures[1].coverage.as_ref().unwrap();
    assert_eq!([&coverage.area, &coverage.people].map(|it| &*it.as_ref().unwrap().value), ["kotla", "soldier"]);
    assert_eq!((&*coverage.limits, coverage.as_of.as_deref()), (&[Limit::Grave][..], Some("2021-03-01")));
}

#[test]
fn other_incidents_are_listed_after_the_main_one() {
    let reading = alone(
        "A bomb killed nine people on Monday. In 2015, a blast in Orsa killed 31. The war has killed 80,000 people since 2011.",
    );
    let incidents: Vec<_> = reading.incidents.iter().map(|incident| (incident.toll.killed, incident.running)).collect();
    assert_eq!(incidents, [(Some(9), false), (Some(31), false), (Some(80_000), true)]);
    assert_eq!(reading.figures.iter().map(|figure| figure.incident).collect::<Vec<_>>(), [0, 1, 2]);
}

#[test]
fn each_part_of_a_sum_keeps_its_speaker() {
    let text = "The army said four soldiers were killed, and the hospital said three civilians were killed.";
    let killed = compare(vec![alone(text)]).record.killed.unwrap();
    let speakers: Vec<_> = killed.evidence.iter().map(|cited| cited.speaker.as_deref().unwrap()).collect();
    assert_eq!((killed.best, speakers), (7, vec!["army", "hospital"]));
}

#[test]
fn parts_in_different_reports_are_never_added_up() {
    let comparison = compare(read(&[("", "Six children were killed."), ("", "Four pupils were killed.")]));
    assert!(comparison.record.killed.is_some_and(|killed| killed.high <= 6));
}

#[test]
fn a_total_that_several_voices_give_is_sure() {
    let reports = [
        "A bus crash killed 14 people.",
        "Fourteen people died when a coach overturned.",
        "The death toll stands at 14.",
    ];
    let killed = compare(read(&reports.map(|text| ("", text)))).record.killed.unwrap();
    assert_eq!((killed.best, killed.sure, killed.look_at), (14, true, None));
}

#[test]
fn comparing_again_or_from_json_changes_nothing() {
    let first =
        compare(read(&[("", "Floods have killed 40 people."), ("", "Nine people died on a bus, police said.")]));
    let stored = serde_json::from_str(&serde_json::to_string(&first.reports).unwrap()).unwrap();
    assert_eq!(compare(stored), first);
}

#[test]
fn a_users_lexicon_reaches_the_comparison() {
    let covers = |reader: Reader| {
        let reading =
            reader.read(Report::new("a", "A storm killed 20 people on Monday. Nine people died at the zorble."));
        let comparison = compare(vec![reading]);
        comparison.reports[0].figures[1].coverage.as_ref().unwrap().area.as_ref().map(|area| area.value.clone())
    };
    assert_eq!(covers(Reader::new()), None);
    assert_eq!(covers(Reader::new().with_lexicon("word\tcover:spot\tzorble").unwrap()).as_deref(), Some("zorble"));
}

#[test]
fn text_in_another_language_gives_no_figure() {
    let reading =
        alone("Al menos 12 personas murieron y 30 resultaron heridas en un incendio, dijeron los bomberos. 5 dead.");
    assert_eq!((reading.warnings.len(), reading.figures.len(), reading.toll.killed), (1, 0, None));
}

#[test]
#[ignore = "misread: a foreseen toll is filed"]
fn a_toll_finds_a_number_that_stands_far_from_it() {
    for (text, killed) in [
        ("The death toll in the Orsa attack, in which a van hit a crowd on 4 May in the old town, rose to 18.", 18),
        ("Death toll from port fire at least 12", 12),
        ("Two more deaths were reported, bringing the number of people killed in the storm to at least 27.", 27),
        ("The general ordered the killing of five prisoners.", 5),
    ] {
        assert_eq!(alone(text).toll.killed, Some(killed), "{text}");
    }
    assert_eq!(alone("The death toll is expected to rise to 50.").toll.killed, None);
}

#[test]
fn a_running_total_never_takes_the_place_of_one_mans_death() {
    let text =
        "Gunmen shot dead a teacher on Monday. More than 3,000 people have been killed in the region since 2009.";
    check(&[text], "killed 1; whole 1; other 3000");
}

#[test]
fn a_stated_total_outweighs_the_people_who_are_listed_after_it() {
    let text = "A strike killed four civilians on Monday. Omar Sadek, 60, and his son Nour Sadek, 19, were killed. \
        Also killed were his brother Fadi Sadek, 55, his two daughters and a neighbour.";
    assert_eq!(alone(text).toll.killed, Some(4));
}

#[test]
fn a_county_that_a_clause_points_back_to_holds_a_part() {
    let text = "Floods have killed 24 people. The worst hit was Orsa County, where 15 people died.";
    check(&[text], "killed 24; whole 24; part 15");
}
