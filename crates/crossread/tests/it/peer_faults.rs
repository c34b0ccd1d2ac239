//! Kinds of sentence, quotation, speaker and number that other readers of news get wrong.
//! Every report here is invented.

use crossread::{Reader, Reading, Report};

use crate::misread::{assert_no_others, fault};

fn read(text: &str) -> Reading {
    Reader::new().read(Report::new("a", text))
}

/// Each case is a text and its figures: value, measure and any speaker.
fn check(cases: &[(&str, &str)]) {
    assert_no_others(cases.iter().map(|&(text, wanted)| {
        let reading = read(text);
        let figures = reading.figures.iter().map(|figure| {
            let speaker = reading.speaker(figure.attribution).map(|speaker| format!(" ({speaker})"));
            format!("{} {}{}", figure.value.unwrap_or(f64::NAN), figure.measure, speaker.unwrap_or_default())
        });
        (text, fault(wanted, &figures.collect::<Vec<_>>().join(", ")))
    }));
}

#[test]
fn an_abbreviation_does_not_cut_a_sentence() {
    let cases = [
        ("A kiln burst at 6 p.m. Friday and killed five workers, firefighters said.", "5 killed (firefighters)"),
        (
            "Five people died on St. Brede Ave. near Gate No. 4, Lt. Col. Peter G. Holt said.",
            "5 killed (Peter G. Holt)",
        ),
        ("Five people died at an Acme Inc. depot on Jan. 9, a U.N. official said.", "5 killed (U.N. official)"),
    ];
    check(&cases);
    assert!(cases.iter().all(|(text, _)| read(text).sentences.len() == 1));
}

#[test]
fn an_abbreviation_may_end_a_sentence() {
    let cases = [
        (
            "Two tourists died on their way to the U.K. Doctors said nine people were hurt.",
            "2 killed, 9 wounded (Doctors)",
        ),
        ("Two people died by 6 p.m. Police said nine were hurt.", "2 killed, 9 wounded (Police)"),
        ("Two people died on Mill St. The mayor said nine were hurt.", "2 killed, 9 wounded (mayor)"),
    ];
    check(&cases);
    assert!(cases.iter().all(|(text, _)| read(text).sentences.len() == 2));
}

#[test]
fn an_apostrophe_opens_no_quotation() {
    for text in [
        "A van crashed near 's-Gravendeel. Four people died. The farmer's barn was wrecked.",
        "The mine dates from the '70s. Four people died. The miners' lamps were found.",
        "A fire hit the Rock 'n' Roll Bar in Ra's al-Hadd. Four people died. O'Neil's flat was spared.",
    ] {
        let reading = read(text);
        assert_eq!((reading.toll.killed, reading.attributions.len()), (Some(4), 0), "{text}");
    }
}

#[test]
fn and_joins_only_the_parts_of_one_number() {
    check(&[
        ("The fire killed thirty and four more were hurt.", "30 killed, 4 wounded"),
        ("The flood killed a hundred and nine others were injured.", "100 killed, 9 wounded"),
        ("The flood killed two hundred and nine were injured.", "200 killed, 9 wounded"),
        ("The flood killed two hundred and nine people.", "209 killed"),
        ("Two hundred and nine were injured.", "209 wounded"),
    ]);
}

#[test]
fn digit_groups_join_and_years_are_no_range() {
    check(&[
        ("Storms in 2017-18 displaced 412 000 people.", "412000 displaced"),
        ("Storms in 1998–2001 displaced 1\u{202f}412\u{202f}000 people.", "1412000 displaced"),
        ("The 2017/18 floods displaced 4,12,000 people.", "412000 displaced"),
        ("Storms displaced 4.12 lakh people in 2017-2019.", "412000 displaced"),
    ]);
}

#[test]
fn a_quotation_keeps_its_speaker_over_paragraphs() {
    let both = "6 killed (Peter Holt), 3 missing (Peter Holt)";
    check(&[
        ("\"We recovered six bodies,\" Chief Peter Holt said. \"We dig on.\n\n\"Three men are still missing.\"", both),
        ("Peter Holt said: “Six people died.\n\n“It is a black day.\n\n“Three men are missing.”", both),
        ("'Six people died.\n\n'Three men are missing,' said Peter Holt.", both),
    ]);
}

#[test]
fn a_stray_quotation_mark_spoils_nothing() {
    let right = "2 killed (foreman)";
    for stray in ["A \"steam main split.", "A steam main split\".", "The “old main split."] {
        check(&[(&format!("{stray}\n\n\"Two fitters died,\" the foreman said."), right)]);
    }
    let reading = read("A 9\" main split.\n\n\"Two fitters died,\" the foreman said.");
    assert_eq!(
        (reading.toll.killed, reading.attributions.len(), reading.speaker(Some(0))),
        (Some(2), 1, Some("foreman"))
    );
}

#[test]
fn the_nearest_name_need_not_be_the_speaker() {
    let right = "7 killed (Maria Moss)";
    check(&[
        ("Flanked by Senator Holt, teacher Maria Moss murmured: \"Seven pupils died.\"", right),
        ("Maria Moss, an aide to Senator Peter Holt, said: \"Seven pupils died.\"", right),
        ("\"Seven pupils died,\" Maria Moss told Senator Peter Holt.", right),
        ("Maria Moss turned to Senator Peter Holt and said, \"Seven pupils died.\"", right),
        ("Maria Moss hugged Ana Ruiz. \"Seven pupils died,\" she said.", right),
    ]);
}

#[test]
fn may_is_no_month_after_a_number() {
    for text in ["Up to 25 may have drowned.", "It is feared that up to 25 may be dead."] {
        let reading = read(text);
        let figure = &reading.figures[0];
        assert_eq!((reading.times.len(), figure.low, figure.high), (0, None, Some(25.0)), "{text}");
    }
}

#[test]
fn a_number_is_neither_cut_nor_joined_nor_taken_for_people() {
    let killed = |text: &str| read(text).toll.killed;
    assert_eq!(killed("The floods have killed 2'300 people, the relief office said."), Some(2300));
    assert_eq!(killed("The floods have killed 2’300 people, the relief office said."), Some(2300));
    assert_eq!(killed("The fire killed 30[4] or 31 people."), Some(30));
    assert_eq!(killed("The fire killed 30 people.[4][5] Crews left at dawn."), Some(30));
    assert_eq!(killed("Three families were killed when the hillside gave way."), None);
    assert_eq!(killed("Three crew were killed when the tug sank."), Some(3));
}
