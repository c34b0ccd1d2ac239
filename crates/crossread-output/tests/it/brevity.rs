use crossread_output::html;
use crossread_output::terminal::{self, Options};

use crate::{plain, read};

/// The brief terminal view of some reports, which are called a, b and so on.
fn brief(texts: &[&str]) -> String {
    let readings = ["a", "b", "c"].iter().zip(texts).map(|(id, text)| read(id, None, text));
    terminal::comparison(&crossread::compare(readings.collect()), plain(100))
}

#[test]
fn a_plain_attribution_gives_way_to_the_speaker_but_a_claim_stays() {
    assert!(brief(&["Twelve people were killed, police said."]).contains("Twelve people were killed… — police"));
    assert!(brief(&["The army claimed that twelve people were killed."]).contains("The army claimed that twelve"));
}

#[test]
fn a_quoted_fragment_keeps_its_sentence() {
    let text = "\"We will rebuild,\" Ana Ruiz said. Ben Cole said the dam was never \"safe to use\".";
    let view =
        terminal::comparison(&crossread::compare(vec![read("a", None, text)]), Options { all: true, ..plain(100) });
    let quotations = view.split_once("QUOTATIONS").unwrap().1;
    assert!(quotations.contains("A  “We will rebuild”") && quotations.contains("never \"safe to use\""), "{view}");
}

#[test]
fn only_a_count_in_a_conflict_is_called_disputed() {
    let view = brief(&[
        "The fire killed 19 people. Police said 31 people were injured.",
        "Nineteen people died in the fire. A doctor said 58 people were injured.",
    ]);
    assert!(view.contains("58 disputed") && view.matches("disputed").count() == 1, "{view}");
}

#[test]
fn every_part_of_a_sum_is_shown() {
    let view = brief(&["A man was killed in the blast. A woman was also killed."]);
    let record = view.split("\n\n").find(|section| section.starts_with("RECORD")).unwrap();
    assert!(record.contains("A man was killed") && record.contains("A woman was also killed"), "{view}");
}

#[test]
fn a_clash_over_money_is_counted_but_is_no_conflict_to_act_on() {
    let texts = |[cost, evacuated]: [u32; 2]| {
        format!("Repairs to the flooded hall will cost ${cost} million. Police said {evacuated} people were evacuated.")
    };
    let view = brief(&[&texts([4, 900]), &texts([9, 210]).replace("Police", "The mayor")]);
    let conflicts = view.split("\n\n").find(|section| section.starts_with("CONFLICTS")).unwrap();
    assert!(conflicts.contains("210") && !conflicts.contains("million") && view.contains("minor figures 1"), "{view}");
}

#[test]
fn rival_counts_are_not_drawn_as_a_rising_toll() {
    let first = read("a", Some("2024-05-02"), "Police said 31 people were injured.");
    let text = "Police said 31 people were injured. A doctor said 58 people were injured.";
    let comparison = crossread::compare(vec![first, read("b", Some("2024-05-03"), text)]);
    assert_eq!(crossread_output::conflicts(&comparison), 1);
    assert_eq!(html::Fragments::of(&comparison, "").chart, "");
}

#[test]
fn a_page_keeps_paragraphs_but_not_hard_wraps() {
    let paragraphs = |text| {
        let pane = html::Fragments::of(&crossread::compare(vec![read("a", None, text)]), "").reports;
        pane.matches("<p>").count()
    };
    assert_eq!(paragraphs("It rained all day.\nThe river rose.\nNobody slept."), 3);
    assert_eq!(
        paragraphs("It rained on the hills all through the\nday and the river rose.\nNobody slept.\n\nIt cleared."),
        2
    );
}
