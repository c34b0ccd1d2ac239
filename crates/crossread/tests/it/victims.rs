//! Victims as records. Every person here is invented.

use crossread::{Reader, Report};

use crate::misread::{assert_no_others, fault};

fn victims(text: &str) -> Vec<String> {
    let reading = Reader::new().read(Report::new("a", text));
    let record = |victim: &crossread::Victim| {
        let age = victim.age.map(|age| age.to_string());
        let sex = victim.sex.map(|sex| format!("{sex:?}"));
        let known = [victim.name.clone(), age, sex, victim.role.clone(), Some(format!("{:?}", victim.fate))];
        known.into_iter().flatten().collect::<Vec<_>>().join(", ")
    };
    reading.victims.iter().map(record).collect()
}

#[test]
fn one_person_named_many_ways_is_one_record() {
    let text = "A teacher was shot on Quay Road. The victim was identified as Mira Dast, 54. She died in hospital. \
        Dast was killed on her way to work.";
    assert_eq!(victims(text), ["Mira Dast, 54, Female, teacher, Killed"]);
}

#[test]
fn a_shared_surname_is_two_people() {
    assert_eq!(
        victims("Terrel Boone, 32, died in the fire, and his daughter, Amaya Boone, 7, was injured."),
        ["Terrel Boone, 32, Killed", "Amaya Boone, 7, Female, daughter, Wounded"]
    );
}

#[test]
fn a_name_is_given_in_any_voice() {
    let cases = [
        ("The fire killed Terrel Boone, 32, and injured his daughter, Amaya Boone, 7.", "Terrel Boone, 32, Killed"),
        ("Mira Dast, 54, was killed in the crash, police said.", "Mira Dast, 54, Killed"),
    ];
    assert_no_others(cases.map(|(text, first)| (text, fault(first, victims(text).first().map_or("", |it| it)))));
}

#[test]
fn witnesses_rescuers_and_suspects_are_not_victims() {
    let text =
        "A porter was stabbed, said a witness, Ana Voss, 40. A paramedic treated him. Police arrested Joren Pike, 22.";
    assert_eq!(victims(text), ["porter, Wounded"]);
}

#[test]
fn a_baby_is_under_a_year_old() {
    assert_eq!(victims("An 11-month-old boy drowned."), ["0, Male, boy, Killed"]);
}

#[test]
fn listed_victims_share_the_fate_of_their_group() {
    assert_eq!(
        victims("Two people died in the fire. Police named the two victims: Ana Voss, 34, and Ben Okon, 29."),
        ["Ana Voss, 34, Killed", "Ben Okon, 29, Killed"]
    );
}

fn named(reports: &[&str]) -> Vec<String> {
    let read = |(id, text): (char, &&str)| Reader::new().read(Report::new(id, *text));
    let comparison = crossread::compare(('a'..).zip(reports).map(read).collect());
    let named = comparison.victims.iter().filter(|victim| !victim.names.is_empty());
    named.map(|victim| format!("{} {:?}", victim.names.join(" / "), victim.fates)).collect()
}

#[test]
fn victims_are_named_in_lists_and_among_the_dead() {
    let both = ["Ruth Adler [Killed]", "Simon Pell [Killed]"];
    for naming in [
        "The victims were identified as Ruth Adler, 75; and Simon Pell, 31.",
        "Police identified those killed as 75-year-old Ruth Adler, who worked for Lena Ford, and 31-year-old Simon Pell.",
        "The dead are:\n\nRuth Adler, 75\n\nSimon Pell, 31",
        "Ruth Adler, 75, was among the dead. One of those killed was Simon Pell.",
    ] {
        assert_eq!(named(&[&format!("Five people died in a fire on Monday. {naming}")]), both, "{naming}");
    }
}

#[test]
#[ignore = "misread: the true victim is left in doubt"]
fn a_speaker_a_place_or_another_events_victim_is_never_listed() {
    for aside in [
        "Most of those killed were Norwegians.",
        "Some 40 evacuees from the towns of Orsa and Kelm were killed.",
        "The march was called over the killing of Daniel Moss by police.",
        "A guard, Henry Walsh, was shot dead there in 2006.",
        "President Mark Devlin said the dead would be buried on Friday.",
    ] {
        let text = format!("A bomb killed 45 people at a march on Monday. Ruth Adler, 75, was killed. {aside}");
        assert_eq!(named(&[&text]), ["Ruth Adler [Killed]"], "{aside}");
    }
}

#[test]
#[ignore = "misread: the name is given all the same"]
fn someone_who_speaks_in_other_reports_is_not_called_dead() {
    let reports =
        ["A blast killed nine people. Mark Devlin, 60, was killed.", "A blast killed nine people, Mark Devlin said."];
    assert_eq!((named(&reports[..1]), named(&reports)), (vec!["Mark Devlin [Killed]".to_owned()], vec![]));
}

#[test]
fn a_short_form_of_a_name_is_the_same_person() {
    let reports = ["William Ostrow, 58, was killed in the crash.", "The crash killed Bill Ostrow, 58."];
    assert_eq!(named(&reports), ["William Ostrow / Bill Ostrow [Killed]"]);
}

#[test]
#[ignore = "misread: a true death is left in doubt"]
fn a_death_that_its_own_sentence_takes_back_names_nobody() {
    for text in [
        "Early reports that Ana Voss had been killed were false.",
        "Ana Voss was wrongly reported to have been killed in the blast.",
        "Ben Okon was initially reported dead, but was found alive on Tuesday.",
        "The rebels claimed they had killed General Ben Okon, but he later appeared on television.",
        "The bombing was aimed at killing Governor Ben Okon.",
    ] {
        assert_eq!(victims(&format!("A porter was stabbed. {text}")), ["porter, Wounded"], "{text}");
    }
    assert_eq!(victims("Ana Voss, 44, who was previously reported missing, was found dead."), ["Ana Voss, 44, Killed"]);
}

#[test]
fn a_namesake_and_a_speaker_are_not_among_the_dead() {
    let namesake = "Ana Voss, 44, died in a fire on the square named after Ben Okon, who was assassinated.";
    assert_eq!(victims(namesake), ["Ana Voss, 44, Killed"]);
    let speaker = "Ana Voss, 44, has died. The death toll rose to 85, Ben Okon, governor of Orlan announced on Monday.";
    assert_eq!(victims(speaker), ["Ana Voss, 44, Killed"]);
}

#[test]
fn a_name_may_follow_its_verb_or_its_sentence() {
    let after_verb = victims("A gunman opened fire in Tevik. The guard who was killed, Ana Voss, 44, had two sons.");
    assert!(after_verb.iter().any(|it| it.starts_with("Ana Voss, 44") && it.ends_with("Killed")), "{after_verb:?}");
    let next = victims("Nine people died in the fire. They include Ana Voss, 34, and Ben Okon, 29.");
    assert_eq!(next, ["Ana Voss, 34, Killed", "Ben Okon, 29, Killed"]);
}
