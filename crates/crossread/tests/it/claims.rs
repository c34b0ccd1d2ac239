//! The rules of `check`, one invented claim against its evidence at a time.

use crossread::{Check, Reader, Report, check};
use proptest::prelude::*;

pub fn checked(claim: &str, evidence: &str) -> Check {
    let read = |id, text| Reader::new().read(Report::new(id, text));
    check(read("draft", claim), vec![read("source", evidence)])
}

/// Each claim must have just this complaint, as `verdict[kind]`; or none, and then this verdict.
#[track_caller]
fn assert_notes(evidence: &str, claims: &[(&str, &str)]) {
    let wrong = claims.iter().filter_map(|(claim, wanted)| {
        let check = checked(claim, evidence);
        let complaints = check.complaints().map(|note| format!("{}[{}]", note.verdict.name(), note.kind.name()));
        let got = complaints.reduce(|a, b| format!("{a} {b}")).unwrap_or(check.verdict.name().to_owned());
        (got != *wanted && (*wanted != "passes" || got.contains('['))).then(|| format!("{claim}: {got}, not {wanted}"))
    });
    let wrong: Vec<String> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_denial_contradicts_only_what_it_denies() {
    assert_notes(
        "The council did not close the bridge. The mayor had nothing to do with the fire at the depot.",
        &[
            ("The council closed the bridge.", "contradicted[statement]"),
            ("The bridge was not closed by the council.", "supported"),
        ],
    );
    assert_notes(
        "The ministry denied reports of an explosion at the refinery.",
        &[("There was an explosion at the refinery.", "contradicted[statement]")],
    );
    assert_notes(
        "The story that a shark swam into the harbour is a hoax.",
        &[("A shark swam into the harbour.", "contradicted[statement]")],
    );
    assert_notes("Police arrested a man with a fake passport.", &[("Police arrested a man.", "supported")]);
}

#[test]
fn the_parties_must_keep_their_parts() {
    assert_notes(
        "The union sued the shipyard.",
        &[
            ("The shipyard was sued by the union.", "supported"),
            ("The shipyard sued the union.", "contradicted[statement]"),
        ],
    );
    assert_notes("Twelve people died in the floods.", &[("Floods killed 12 people.", "supported")]);
    assert_notes("The bishop met the governor.", &[("The governor met the bishop.", "passes")]);
    assert_notes(
        "Norvale bought the old cement works from Ardent.",
        &[
            ("Ardent sold the old cement works.", "passes"),
            ("Norvale sold the old cement works.", "contradicted[statement]"),
        ],
    );
}

#[test]
fn new_matter_is_not_found_and_a_rewording_is_unchecked() {
    assert_notes(
        "Rescuers pulled bodies from the rubble of the hostel. The owner may close the hostel's annex.",
        &[
            ("Rescuers lifted bodies out of the hostel's rubble.", "unchecked"),
            ("The owner of the hostel was arrested.", "unsupported[statement]"),
            ("The owner closed the hostel's annex.", "unsupported[statement]"),
            ("Wheat prices soared.", "unsupported[statement]"),
        ],
    );
}

#[test]
fn a_figure_must_count_the_same_thing() {
    assert_notes(
        "Exports rose 12 percent, while wages fell 3 percent.",
        &[("Exports rose 12 percent.", "supported"), ("Exports rose 3 percent.", "contradicted[figure]")],
    );
    assert_notes(
        "The storm killed 14 people. Some 1,187 people live on the island.",
        &[
            ("1,187 people were killed by the storm.", "contradicted[figure]"),
            ("About 1,200 people live on the island.", "supported"),
            ("More than a dozen people died in the storm.", "passes"),
        ],
    );
    assert_notes(
        "A boy was injured when a wall fell on the playground.",
        &[("A boy was killed when a wall fell on the playground.", "contradicted[measure]")],
    );
}

#[test]
fn a_name_is_misspelt_only_where_it_is_the_same_name() {
    let evidence = "Steven Halloran and Alejandro Moore repaired the pump.";
    assert_notes(
        evidence,
        &[
            ("Steven Haloran repaired the pump.", "contradicted[name]"),
            ("Steve Halloran repaired the pump.", "caution[name]"),
        ],
    );
    assert!(
        checked("A neighbour, Laura Poore, watched.", evidence).notes.iter().all(|note| !note.why.contains("spell"))
    );
}

#[test]
fn a_changed_quotation_shows_each_difference() {
    let check = checked(
        "\"We have lost nearly everything that we owned,\" she said.",
        "\"We have lost everything that we built here,\" the baker said.",
    );
    let words = |change: &crossread::Change| (check.draft.words(change.draft), check.sources[0].words(change.source));
    assert_eq!(check.notes[0].changes.iter().map(words).collect::<Vec<_>>(), [("nearly", ""), ("owned", "built")]);
}

const PIECES: [&str; 24] = [
    "At least",
    "12",
    "one",
    "people",
    "were killed",
    "wounded",
    "not",
    "\"",
    "[",
    "]",
    "…",
    ",",
    ".",
    "\n\n",
    "said",
    "Ana Ruiz",
    "Ána Ruíz",
    "on Tuesday",
    "in 1998",
    "4 km",
    "denied",
    "and",
    "of them",
    "é",
];

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(&PIECES[..]), 0..40).prop_map(|pieces| pieces.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_span_lies_in_its_text(claim in text(), evidence in text()) {
        for note in checked(&claim, &evidence).notes {
            prop_assert!(note.span.start < note.span.end && note.span.end <= claim.chars().count());
            prop_assert!(note.evidence.iter().all(|cited| cited.span.end <= evidence.chars().count()));
        }
    }
}

#[test]
fn a_disputed_count_keeps_its_number_and_its_source() {
    assert_notes(
        "At least 23 people were killed when a footbridge fell on Monday, police said. Seven of the dead were \
         children. Opposition leader Kwame Diallo said at least 40 people were killed. In 2016, a ferry sank on the \
         same river, killing 88 people.",
        &[
            ("At least 32 people were killed, police said.", "unsupported[figure]"),
            ("More than 20 people were killed, police said.", "caution[contested]"),
            ("Police said at least 40 people were killed.", "contradicted[speaker] caution[contested]"),
            ("At least 40 people were killed, the opposition said.", "caution[contested]"),
            ("Nearly a third of the dead were children.", "unsupported[figure]"),
            ("A ferry sank on Monday, killing 88 people.", "contradicted[other_event]"),
        ],
    );
}

#[test]
fn an_accusation_is_no_support_for_the_deed() {
    assert_notes(
        "Kwame Diallo accused the city of ignoring warnings. The bridge reopened last week.",
        &[
            ("The city ignored warnings.", "unsupported[statement]"),
            ("The city ignored warnings, Diallo said.", "passes"),
            ("The bridge reopened last month.", "unchecked"),
        ],
    );
}

#[test]
fn a_users_lexicon_reaches_the_check() {
    let verdict = |reader: Reader| {
        let read = |id, text| reader.read(Report::new(id, text));
        check(read("draft", "The council closed the bridge."), vec![read("a", "The council nae closed the bridge.")])
            .verdict
    };
    assert_eq!(verdict(Reader::new()).name(), "supported");
    assert_eq!(verdict(Reader::new().with_lexicon("adverb\tnegative\tnae").unwrap()).name(), "contradicted");
}

const QUAKE: &str = "An earthquake in Peru has killed 412 people, the interior ministry said. Nine people died in the town \
    of Kotla.\n\nRescuers from Japan are on their way, envoy Ben Cole said. He praised the volunteers.\n\n\
    In 1998, an earthquake in Karsova killed 90 people.";

#[test]
fn a_place_a_date_or_a_speaker_is_supported_only_with_what_is_said_of_it() {
    assert_notes(
        QUAKE,
        &[
            ("The earthquake in Peru killed 412 people, the interior ministry said.", "passes"),
            ("The earthquake in Japan killed 412 people, the ministry said.", "contradicted[place]"),
            ("The earthquake in Karsova killed 412 people, the ministry said.", "contradicted[place]"),
            ("The earthquake killed 412 people in Peru in 1998, the ministry said.", "contradicted[date]"),
            ("The earthquake killed 412 people, Ben Cole said.", "contradicted[speaker]"),
            ("The earthquake killed 412 people, officials said.", "passes"),
            ("An earthquake in Karsova killed 90 people in 1998.", "passes"),
        ],
    );
}

#[test]
fn a_toll_may_have_passed_a_round_number_but_a_part_is_not_the_toll() {
    assert_notes(
        QUAKE,
        &[
            ("The death toll passed 400, officials said.", "passes"),
            ("The death toll passed 500, officials said.", "contradicted[figure]"),
            ("The earthquake killed nine people.", "contradicted[subset]"),
            ("Nine people died in Kotla.", "passes"),
        ],
    );
}
