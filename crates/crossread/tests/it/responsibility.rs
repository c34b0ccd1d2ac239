//! Who claimed an attack. Every report and group here is invented.

use crossread::{Reader, Report};

use crate::misread::{assert_no_others, fault};

fn claimant(rest: &str) -> Option<String> {
    let text = format!("A bomb killed nine people in Port Ansa on Friday. {rest}");
    Reader::new().read(Report::new("a", text)).event.claimed_by.map(|cited| cited.value)
}

#[test]
fn a_claim_names_the_group() {
    let cases = [
        "The Brede Liberation Front claimed responsibility.",
        "The Brede Liberation Front, which wants its own state, later claimed the attack.",
        "Responsibility for the blast was claimed by the Brede Liberation Front.",
        "The attack, claimed by the Brede Liberation Front, came at noon.",
        "A group calling itself the Brede Liberation Front took responsibility for the bombing.",
        "Brede Liberation Front spokesman Karl Moss claimed responsibility in a call.",
        "A caller claimed responsibility on behalf of the Brede Liberation Front.",
        "Brede Liberation Front fighters left a note claiming responsibility.",
        "The Brede Liberation Front, fighting in order to win a state, claimed responsibility.",
        "The Brede Liberation Front said its fighters carried out the attack.",
        "A spokesman for the Brede Liberation Front said his group was behind the attack.",
        "\"We planted the bomb,\" the Brede Liberation Front said.",
        "The Brede Liberation Front is active nearby. The group claimed responsibility.",
        "Police doubt the Brede Liberation Front's claim of responsibility.",
        "No one claimed responsibility at first, but the Brede Liberation Front later claimed the attack.",
    ];
    assert_no_others(cases.map(|case| (case, fault("Brede Liberation Front", &claimant(case).unwrap_or_default()))));
}

#[test]
fn a_denial_or_blame_is_no_claim() {
    let cases = [
        "No group has claimed responsibility.",
        "There was no immediate claim of responsibility by the Brede Liberation Front.",
        "The Brede Liberation Front has not claimed responsibility.",
        "The Brede Liberation Front denied responsibility.",
        "The Brede Liberation Front denied that it had claimed the attack.",
        "The Brede Liberation Front said it was not responsible for the attack.",
        "Officials blamed the Brede Liberation Front.",
        "Police said the Brede Liberation Front carried out the attack.",
        "The Interior Ministry said they carried out the attack on foot.",
        "It was not clear whether the Brede Liberation Front claimed responsibility.",
        "The Brede Liberation Front has claimed responsibility for similar attacks.",
        "The Brede Liberation Front claimed the attack was staged.",
        "Brede Airlines accepted responsibility for the delays.",
        "An unknown caller claimed responsibility.",
    ];
    assert_no_others(cases.map(|case| (case, fault("", &claimant(case).unwrap_or_default()))));
}

#[test]
fn a_claim_carries_its_words() {
    let text = "Two died in a raid. By nightfall, the Brede Liberation Front had claimed the raid.";
    let reading = Reader::new().read(Report::new("a", text));
    let span = reading.event.claimed_by.as_ref().unwrap().span;
    assert_eq!(reading.words(span), "By nightfall, the Brede Liberation Front had claimed the raid.");
}

#[test]
fn a_habit_is_no_claim() {
    assert_eq!(claimant("The Brede Liberation Front rarely claims responsibility for attacks."), None);
    assert!(claimant("The Brede Liberation Front quickly claimed responsibility for the attack.").is_some());
}

#[test]
fn a_body_is_not_accused_for_a_word_in_its_name() {
    let text = "Kenyan warplanes bombed a market on Monday and killed nine people, the Kenyan Watch for Civil Rights said. \
        The Kenyan Watch for Civil Rights said Kenyan jets struck twice.\n\nKenyan Bombardment Kills Nine Shoppers";
    let record = crossread::compare(vec![Reader::new().read(Report::new("a", text))]).record;
    assert_eq!(record.actors.iter().map(|it| &*it.actor.name).collect::<Vec<_>>(), ["Kenya"]);
}
