//! The account and the points, on invented reports.

use crossread::{Comparison, Reader, Reading, Report, Verdict, check, compare};

/// Each report is its outlet, its day and its text; the first two may be empty.
fn compared(reports: &[[&str; 3]]) -> Comparison {
    let read = |(&[outlet, published, text], id): (&[&str; 3], char)| {
        let mut report = Report::new(id, text);
        [report.outlet, report.published] = [outlet, published].map(|it| (!it.is_empty()).then(|| it.to_owned()));
        Reader::new().read(report)
    };
    compare(reports.iter().zip('a'..).map(read).collect())
}

fn prose(comparison: &Comparison) -> String {
    let paragraphs = comparison.account.chunk_by(|a, b| a.paragraph == b.paragraph);
    let paragraphs = paragraphs.map(|sentences| sentences.iter().map(|it| &*it.text).collect::<Vec<_>>().join(" "));
    paragraphs.collect::<Vec<_>>().join("\n\n")
}

#[track_caller]
fn assert_tells(reports: &[[&str; 3]], wanted: &[&str]) -> String {
    let comparison = compared(reports);
    let prose = prose(&comparison);
    assert!(wanted.iter().all(|words| prose.contains(words)), "{prose}");
    assert_eq!(faults(&comparison), [""; 0], "{prose}");
    prose
}

/// What `check` finds contradicted or unsupported in an account, and its sentences without evidence.
fn faults(comparison: &Comparison) -> Vec<String> {
    let draft: Reading = Reader::new().read(Report::new("account", prose(comparison)));
    let checked = check(draft, comparison.reports.clone());
    let notes = checked.notes.iter().filter(|note| note.verdict <= Verdict::Unsupported);
    let bare =
        comparison.account.iter().filter(|it| it.evidence.is_empty()).map(|it| format!("no evidence: {}", it.text));
    notes.map(|note| format!("{}: {}", checked.draft.words(note.span), note.why)).chain(bare).collect()
}

#[test]
fn the_latest_toll_comes_first_with_its_source_and_its_course() {
    assert_tells(
        &[
            ["", "2031-03-04", "At least 14 people were killed in a fire in Dunmere on Tuesday, police said."],
            [
                "",
                "2031-03-05",
                "The death toll from the fire in Dunmere rose to 19, the fire service said. One child was among the dead.",
            ],
        ],
        &[
            "fire in Dunmere",
            "killed 19 people",
            "Dunmere on 4 March 2031",
            "according to the fire service.",
            "included one child.",
            "from at least 14 on 4 March to 19 on 5 March",
        ],
    );
}

#[test]
fn a_reports_own_opening_is_told_where_it_has_the_toll() {
    let early = "Two bombs tore through a bus station and a fish market in Dunmere on Tuesday, killing at least 14 people, police said.";
    let late = "Two bombs at a bus station and a fish market in Dunmere killed 19 people on Tuesday, in the worst attack of the year.";
    let prose = assert_tells(
        &[["", "2031-03-04", early], ["Example Wire", "2031-03-05", late]],
        &[
            "fish market in Dunmere killed 19 people on 4 March 2031, in the worst attack of the year, Example Wire reported.",
        ],
    );
    assert!(!prose.contains("tore through"), "{prose}");
}

#[test]
fn a_sentence_that_names_someone_in_doubt_is_not_retold() {
    let text = "A bomb that [Karl Moss|doer] may once have spoken of killed [19|killed] people at the fish market in \
        [Dunmere|scene] on Tuesday, the police said.";
    let prose = prose(&crate::marked::compared(&[(2, text)]));
    assert!(prose.contains("19 people") && !prose.contains("Moss"), "{prose}");
}

#[test]
fn a_dispute_names_both_sides() {
    assert_tells(
        &[
            ["", "", "A blast in Dunmere killed nine people. Police said 31 people were injured."],
            ["Example Wire", "", "Nine people died in the blast in Dunmere. A doctor said 58 people were injured."],
        ],
        &["differ on the number of people injured: ", "police said 31", "a doctor said 58"],
    );
}

#[test]
fn another_events_toll_and_stray_numbers_stay_out() {
    let prose = assert_tells(
        &[
            [
                "",
                "",
                "Twelve people were killed in a fire in Dunmere. The hall cost $4 million. In 1998, a fire in Karsova killed 330 people.",
            ],
            ["", "", "A fire killed 12 people in Dunmere. The hall cost $9 million."],
        ],
        &["Dunmere"],
    );
    assert!(["330", "Karsova", "million"].iter().all(|words| !prose.contains(words)), "{prose}");
}

#[test]
fn none_is_said_and_silence_is_not() {
    let prose = assert_tells(&[["", "", "One man was killed in a landslide in Dunmere."]], &["ne person"]);
    assert!(!prose.contains("injured"), "{prose}");
    assert_tells(
        &[["", "", "Six people were injured in a fire in Dunmere. Police said nobody was killed."]],
        &["o one was killed"],
    );
}

#[test]
fn a_claim_is_told_with_the_article_that_the_report_gives() {
    let text = "A bomb killed nine people in Dunmere. On Monday the Harbour Front claimed responsibility.";
    assert_tells(&[["", "", text]], &["The Harbour Front claimed responsibility."]);
}

#[test]
fn reports_of_no_such_event_have_points_but_no_account() {
    let comparison = compared(&[["", "", "The council agreed on Monday to build a library beside the old harbour."]]);
    assert_eq!((comparison.account.len(), comparison.points.len()), (0, 1));
}

#[test]
fn the_points_are_what_the_reports_share_without_repeats_or_old_tolls() {
    let comparison = compared(&[
        [
            "",
            "2031-03-04",
            "The collapse of the Dunmere footbridge killed 14 people on Tuesday, police said. A neighbour said that she had been out walking her dog. Engineers had warned of rust in the main cables last spring.",
        ],
        [
            "",
            "2031-03-05",
            "The death toll from the collapse of the Dunmere footbridge rose to 19 overnight. It was a cold and windy morning along the whole coast. Council engineers had warned of rust in the main cables, a letter shows.",
        ],
    ]);
    let points: Vec<&str> =
        comparison.points.iter().map(|it| comparison.report(&it.report).unwrap().words(it.span)).collect();
    assert!(points[..2].iter().any(|it| it.contains("rose to 19")), "{points:#?}");
    assert_eq!(points.iter().filter(|it| it.contains("rust")).count(), 1, "{points:#?}");
    assert!(points[..2].iter().any(|it| it.contains("rust")), "{points:#?}");
}

#[test]
fn check_finds_no_fault_in_the_account_of_any_invented_event() {
    for (name, key) in crate::events::keys() {
        let comparison = compare(key.report.into_iter().map(|report| Reader::new().read(report)).collect());
        let prose = prose(&comparison);
        assert!(comparison.record.killed.is_none() || !prose.is_empty(), "{name} has no account");
        assert_eq!(faults(&comparison), [""; 0], "{name}: {prose}");
    }
}

#[test]
fn the_dead_of_a_storm_across_several_states_are_not_put_in_one() {
    let report =
        "A blizzard hit Ohio on Tuesday. At least 34 people were killed in Ohio, Indiana, Michigan and Kentucky.";
    let prose = assert_tells(&[["", "2031-03-05", report]], &["killed at least 34 people"]);
    assert!(!prose.contains("Ohio"), "{prose}");
}

#[test]
#[ignore = "misread: a charge over other attacks is blame for this one"]
fn a_charge_over_a_series_of_attacks_is_no_blame_for_this_one() {
    let lead = "A gas attack killed 20 people in Tevik on Tuesday, doctors said.";
    let told =
        |charge| prose(&compared(&[["", "", &format!("{lead} Rights groups accused the Syrian army of {charge}.")]]));
    assert!(told("carrying out the attack").contains("Syrian army"));
    assert!(!told("carrying out at least eight gas attacks").contains("Syrian army"));
}

#[test]
fn police_are_not_among_a_toll_of_civilians() {
    let report = "At least 52 civilians were killed in a riot in Dunmere, the Health Ministry said. \
        The Interior Ministry said four policemen had also been killed.";
    let other = "The riot in Dunmere killed 52 civilians, the Health Ministry said.";
    let prose = assert_tells(&[["", "", report], ["", "", other]], &["Fifty-two civilians"]);
    assert!(!prose.contains("included"), "{prose}");
}
