//! A refit must not leave a ranker unable to reach its threshold.

use crossread::Reader;
use crossread_model::weights::{About, Asked, Weights};
use crossread_reconcile::{compare_by, thresholds};

use crate::{events, marked};

const WEIGHTS: &str = include_str!("../../../crossread-reconcile/data/weights.tsv");
const AT_ODDS: &str = "plainly at odds";

/// Every question that the invented events put to the rankers.
fn questions() -> Vec<Asked> {
    let (weights, reader) = (Weights::parse(WEIGHTS).logging(), Reader::new());
    for key in events::keys().into_values() {
        compare_by(key.report.into_iter().map(|report| reader.read(report)).collect(), &weights);
    }
    for text in [
        "The [hospital|source] said [14|killed disputed] passengers died. [Police|source] said [40|killed disputed] people died.",
        "Police said 5,000 people attended the rally. Organisers said that the crowd rose to 15,000 people.",
    ] {
        compare_by(marked::readings(&[(0, text)]), &weights);
    }
    weights.take_asked()
}

#[test]
fn every_threshold_is_reached_by_some_event() {
    let (weights, questions) = (Weights::parse(WEIGHTS), questions());
    let mut faults = Vec::new();
    for (column, is_at_odds, threshold) in [
        ("dispute.toll", false, thresholds::DISPUTE),
        ("dispute.toll", true, thresholds::DISPUTE_AT_ODDS),
        ("dispute.figure", false, thresholds::DISPUTE),
        ("dispute.figure", true, thresholds::DISPUTE_AT_ODDS),
        ("sure", false, thresholds::SURE_TOLL),
        ("victim", false, thresholds::NAMED_VICTIM),
        ("victim", false, thresholds::WORTH_READING),
        ("actor", false, thresholds::NAMED_ACTOR),
        ("actor", false, thresholds::WORTH_READING),
    ] {
        let asked = questions.iter().map(|it| &it.answers[0]).filter(|(its_column, signs)| {
            *its_column == column && signs.0.iter().any(|&(sign, _)| sign == AT_ODDS) == is_at_odds
        });
        let chances: Vec<_> = asked.map(|(column, signs)| weights.chance(column, signs, About::default)).collect();
        if !chances.iter().any(|&chance| chance > threshold) {
            faults.push(format!("{column} (at odds: {is_at_odds}) gives {chances:.2?} against {threshold}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
