//! What each figure measures. Every event here is invented.

use crossread::{Certainty, Figure, Reader, Reading, Report, Scope};

use crate::misread::{assert_no_others, fault};

fn note(reading: &Reading, figure: &Figure) -> String {
    let mut note = figure.measure.clone();
    if let Some(group) = figure.group {
        note += &format!(" {group:?}").to_lowercase();
    }
    if let Some(whole) = figure.part_of {
        note += &format!(" of {}", reading.figures[whole].value.unwrap_or(f64::NAN));
    }
    if figure.certainty != Certainty::Stated {
        note += &format!(" {:?}", figure.certainty).to_lowercase();
    }
    note + if figure.scope() == Scope::Background { " background" } else { "" }
}

/// Strips the marks, reads the text and marks every figure but ages, so an unmarked number must not match.
fn check(marked: &[&str]) {
    let again = |marked: &str| {
        let plain: String = marked
            .split('[')
            .map(|part| {
                part.split_once('|')
                    .map_or(part.into(), |(words, rest)| format!("{words}{}", rest.split_once(']').unwrap().1))
            })
            .collect();
        let reading = Reader::new().read(Report::new("a", plain.clone()));
        let mut text = plain;
        for figure in reading.figures.iter().rev().filter(|figure| figure.measure != "age") {
            text.insert_str(figure.span.end, &format!("|{}]", note(&reading, figure)));
            text.insert(figure.span.start, '[');
        }
        text
    };
    assert_no_others(marked.iter().map(|&wanted| (wanted, fault(wanted, &again(wanted)))));
}

#[test]
fn subsets_point_at_their_totals() {
    check(&[
        "[At least 60 people|killed] died, [more than 20 of them|killed children of 60] children.",
        "[Thirty people|killed] were killed, among them [nine women|killed women of 30].",
        "[Twenty people|killed] died. [Six|killed children of 20] of the dead were children.",
        "The toll has reached [25|killed], with [6 children|killed children of 25] among the dead.",
        "The death toll rose to [25|killed], and [6|killed children of 25] of the victims were children.",
        "The death toll rose to [41|killed] after divers found [18 more bodies|killed of 41].",
        "[Ninety|rescued] were rescued, [12 of whom|wounded of 90] are being treated for injuries.",
    ]);
}

#[test]
fn groups_are_those_that_coders_file() {
    check(&[
        "[Two soldiers|killed soldiers], [three officers|killed police] and [four farmers|killed civilians] died.",
        "Troops killed [five insurgents|killed attackers].",
        "[A girl|wounded children], 9, was hurt.",
    ]);
}

#[test]
fn other_counts_get_their_own_measures() {
    check(&[
        "[About 960 people|evacuated] were evacuated and [85 protesters|arrested civilians] were arrested.",
        "The storm forced the evacuation of [3,000 people|evacuated] and swept away [three bridges|destroyed].",
        "[Some 300 homes|destroyed] were destroyed and [1,200|damaged] damaged.",
        "Crews rescued [five survivors|rescued].",
        "Police put the crowd at [12,000|present].",
        "Organisers said [100,000 people|present] marched, but police put the figure at [30,000|present].",
        "[Three people|rescued] were pulled alive from the rubble.",
        "The ferry was carrying [118 people|present].",
        "The quake struck at a depth of [10 km|depth].",
        "[Two missiles|count] hit the market.",
    ]);
}

#[test]
fn doubt_and_other_events_are_marked() {
    check(&[
        "[Up to 40|killed unconfirmed] may have drowned.",
        "The toll could reach [200|killed hypothetical].",
        "The army denied that [ten people|killed denied] died.",
        "[Two people|killed] died. In 2016, [212 people|killed background] drowned there.",
    ]);
}
