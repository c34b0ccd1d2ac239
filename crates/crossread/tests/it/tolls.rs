//! A report's own toll. Every event here is invented.

use crossread::{Bound, Casualty, Reader, Reading, Report};

use crate::misread::{assert_no_others, fault};

fn read(text: &str) -> Reading {
    let mut report = Report::new("a", text);
    report.published = Some("2031-05-16".into());
    Reader::new().read(report)
}

/// Each text's toll as "killed 2, wounded 5". An entry that is left out must be unknown.
fn check(cases: &[(&str, &str)]) {
    let toll = |text| {
        let toll = read(text).toll;
        let names = ["killed", "wounded", "missing", "attackers"];
        let entries =
            Casualty::ALL.iter().zip(names).filter_map(|(&entry, name)| Some(format!("{name} {}", toll.get(entry)?)));
        entries.collect::<Vec<_>>().join(", ")
    };
    assert_no_others(cases.iter().map(|&(text, wanted)| (text, fault(wanted, &toll(text)))));
}

#[test]
fn verbs_of_harm_in_any_voice() {
    check(&[
        ("At least 14 weavers were killed.", "killed 14"),
        ("A tram overturned, killing 12 and injuring 30.", "killed 12, wounded 30"),
        ("Three gunmen killed two guards.", "killed 2"),
        ("Six climbers, aged 19 to 40, died.", "killed 6"),
        ("7 dead, 19 hurt in pier collapse", "killed 7, wounded 19"),
        ("The slide left 12 people dead, 30 injured and five missing.", "killed 12, wounded 30, missing 5"),
        ("Twenty-three people, mostly traders, lost their lives.", "killed 23"),
        ("The storm claimed nine lives.", "killed 9"),
        ("Three people were crushed to death.", "killed 3"),
        ("Four porters suffered burns.", "wounded 4"),
        ("The crash killed twenty and seven more were injured.", "killed 20, wounded 7"),
        ("Eight people died in Orlan and four in Tevik.", "killed 12"),
        ("The quake killed two people in Orlan, three in Tevik and one in Sella.", "killed 6"),
        ("A miller and his wife were found dead, as were three lodgers.", "killed 5"),
        ("Police said six people, three men and three women, were stabbed.", "wounded 6"),
        ("Two cooks who worked as contractors for the port were killed.", "killed 2"),
        ("A guard was killed and another, Ilo Brandt, injured when the mine went off.", "killed 1, wounded 1"),
    ]);
}

#[test]
fn nouns_of_harm() {
    check(&[
        ("Divers recovered 18 bodies.", "killed 18"),
        ("The body of a chemist was recovered from the canal.", "killed 1"),
        ("Officials confirmed the deaths of 17 miners.", "killed 17"),
        ("At least 12 deaths and 40 injuries were reported.", "killed 12, wounded 40"),
        ("The number of injured stood at 340.", "wounded 340"),
        ("Toll in mill fire rises to 19", "killed 19"),
        ("The number killed in the fire has risen to 25.", "killed 25"),
        ("Mira Dast, 43, is one of 25 people known to have died.", "killed 25"),
        ("Police are investigating a double murder.", "killed 2"),
    ]);
}

#[test]
fn what_harms_no_person_is_no_toll() {
    check(&[
        ("She killed two hours at the airport.", ""),
        ("The senate killed the bill.", ""),
        ("Lightning killed 40 sheep.", ""),
        ("Troops neutralised two bunkers.", ""),
        ("Someone shot through the door.", ""),
        ("Two wardens were shot at by poachers.", ""),
        ("A court sentenced three men to death.", ""),
        ("He was missing a shoe.", ""),
        ("Her mother escaped injury.", ""),
        ("The raid on a college attended by 900 people, many of them cadets, struck at the heart of the state.", ""),
    ]);
}

#[test]
fn people_are_counted_one_by_one() {
    check(&[
        ("A man and his daughter were shot; she died at the hospital.", "killed 1, wounded 1"),
        (
            "A man was stabbed on Quay Road. The victim, 24, later died. He was named as Joren Pike. Pike was killed outside his home.",
            "killed 1",
        ),
        ("A bus crashed, killing the driver and two passengers.", "killed 3"),
        ("Four people were shot, one fatally.", "killed 1, wounded 3"),
        ("Five men were shot at a fair. One of them died.", "killed 1, wounded 4"),
        ("Two guards were injured. One died later of his wounds.", "killed 1, wounded 1"),
        ("A 12-year-old boy was shot. A 40-year-old woman was also shot.", "wounded 2"),
        ("A boy accidentally shot and killed another boy.", "killed 1"),
        ("A teacher was shot dead. His body was found by the road.", "killed 1"),
        ("Gunmen killed Ana Voss, an activist and head of the town council.", "killed 1"),
        ("Raiders seized two clerks and a driver before killing them.", "killed 3"),
        ("Colonel Ives Marr was killed in the ambush. Five of his guards were killed.", "killed 6"),
        (
            "One man is dead and two others are in hospital. Officers found three people with gunshot wounds.",
            "killed 1, wounded 2",
        ),
    ]);
}

#[test]
fn a_subset_is_never_added_to_its_total() {
    check(&[
        ("Thirty people were killed, among them nine women.", "killed 30"),
        ("Twelve people died, including the gunman.", "killed 12"),
        ("Five people were injured, with two in serious condition.", "wounded 5"),
        ("Twenty people died. Six of the dead were children.", "killed 20"),
        ("Three firefighters were among the 15 people killed.", "killed 15"),
        ("Two engineers, a Dane and a cook, were killed.", "killed 2"),
        ("Four people were hurt: two men, a girl and her aunt.", "wounded 4"),
        ("Three rebels, including a woman, were killed.", "attackers 3"),
        ("Forty pupils and three teachers were wounded.", "wounded 43"),
        ("Five soldiers were killed. Three civilians were killed in the crossfire.", "killed 8"),
    ]);
}

#[test]
fn a_part_alone_gives_no_toll() {
    check(&[
        ("Six of the dead were children.", ""),
        ("Three of the wounded are in critical condition.", ""),
        ("Two children aged 4 and 7 were among the dead.", ""),
        ("One of those who died was 43-year-old Mira Dast.", ""),
        ("The dead included three children and a teacher.", ""),
    ]);
}

#[test]
fn attackers_are_counted_apart() {
    check(&[
        ("Two guards and three militants were killed.", "killed 2, attackers 3"),
        ("Twelve soldiers were killed. The army said it had killed seven of the militants.", "killed 12, attackers 7"),
        ("The shooting left five dead, not including the gunman.", "killed 5, attackers 1"),
        ("Ten people were killed before the last of the four attackers was shot dead.", "killed 10, attackers 4"),
        ("A suicide bomber blew himself up, killing seven people.", "killed 7, attackers 1"),
        ("A man killed his neighbour before killing himself.", "killed 1, attackers 1"),
        (
            "Police called it a murder-suicide. A man killed his wife, they said. He then shot himself.",
            "killed 1, attackers 1",
        ),
    ]);
}

#[test]
fn none_is_zero_and_unknown_is_not() {
    check(&[
        ("No one was hurt.", "killed 0, wounded 0"),
        ("The blast caused no casualties.", "killed 0, wounded 0"),
        ("Nobody was killed, but five people were hurt.", "killed 0, wounded 5"),
        ("There were no immediate reports of casualties.", ""),
        ("There was no word on casualties.", ""),
        ("No one was seriously hurt.", ""),
        ("No soldiers were harmed.", ""),
        ("A cook was injured. No one else was hurt.", "wounded 1"),
        ("Dozens were killed.", ""),
        ("Fifteen people were killed or wounded.", ""),
    ]);
}

#[test]
fn fears_plans_and_denials_are_not_tolls() {
    check(&[
        ("Forty people are feared dead; 12 bodies have been recovered.", "killed 12"),
        ("Up to 40 may have drowned.", ""),
        ("The death toll could rise to 200.", ""),
        ("The gunman planned to kill 20 people.", ""),
        ("The army denied that ten civilians were killed.", ""),
        ("If 50 people died, an inquiry must follow.", ""),
        ("The two drivers were not injured.", ""),
        ("The jury asked that the killer die.", ""),
        ("Reports that two wardens were hurt could not be confirmed.", ""),
    ]);
}

#[test]
fn other_events_stay_out_of_the_toll() {
    check(&[
        ("A ferry sank on Thursday, killing 23 people. In 2016, 212 people drowned on the same route.", "killed 23"),
        ("A strike killed 31 people. The war has killed 14,000 since it began.", "killed 31"),
        ("Ten people died in the crash. In a separate incident, two men drowned.", "killed 10"),
        ("Six died on Thursday in the deadliest fire since 1999, when 70 people were killed.", "killed 6"),
        ("A boy was killed on Thursday. Last month, a girl was killed nearby.", "killed 1"),
        ("Two canvassers were killed. Ninety people have been killed in election attacks.", "killed 2"),
        ("A bomb wounded four people. The group called it revenge for the killing of its chief.", "wounded 4"),
        ("In revenge for the killing of its chief, the group shot dead three farmers.", "killed 3"),
        ("The road was shut. Four pilgrims died in two separate crashes.", "killed 4"),
        (
            "Raiders came on Thursday. They stormed the hall and, in an echo of the siege of 2004, killed nine guards.",
            "killed 9",
        ),
        ("Police killed four marchers. Sixty people have been killed since the protests began.", "killed 4"),
        ("A man who moved here in 2004 was killed on Thursday.", "killed 1"),
        (
            "Floods killed nine people on Thursday. Rains have killed 310 people across the country since January.",
            "killed 9",
        ),
    ]);
}

#[test]
fn the_latest_count_stands() {
    check(&[
        ("The death toll rose to 45 from 38.", "killed 45"),
        ("The quake killed 8 people in Orlan. Tevik was hit too. In all, 11 people died.", "killed 11"),
        ("The death toll from the bus rollover off Quay Road rose to 15.", "killed 15"),
        ("The death toll from the ferry capsize off Sella rose to 15.", "killed 15"),
        ("The official toll stands at 120.", "killed 120"),
        ("The number of people killed has risen by seven to 45.", "killed 45"),
        ("The blast killed five people. The death toll later rose to eight.", "killed 8"),
        ("Nine people died, prosecutors said, revising an earlier toll of 11.", "killed 9"),
        ("Officials initially said 20 people had died, but now say 16 people died.", "killed 16"),
        ("A fire killed 41 people.\n\nCorrection: 14 people died, not 41.", "killed 14"),
        (
            "A fire killed 41 people.\n\nCorrection: An earlier version said 41 people died. The correct figure is 14.",
            "killed 14",
        ),
    ]);
}

#[test]
fn a_correction_replaces_the_figure_and_keeps_the_date() {
    let reading = read("A mill fire killed 41 people on Tuesday.\n\nCorrection, May 16: 14 people died, not 41.");
    let wrong = &reading.figures[0];
    assert_eq!((wrong.value, wrong.replaced_by.map(|new| reading.figures[new].value)), (Some(41.0), Some(Some(14.0))));
    assert_eq!(reading.event.date.unwrap().value, "2031-05-13");
}

#[test]
#[ignore = "misread: a side's own claim is not listed"]
fn rival_sources_give_rival_counts() {
    let counts = |text| {
        let reading = read(text);
        let counts = reading
            .counts
            .iter()
            .map(|count| format!("{} {}", reading.speaker(count.attribution).unwrap_or("-"), count.value));
        counts.collect::<Vec<_>>().join(", ").to_lowercase()
    };
    assert_eq!(
        counts("The army said 55 people were injured, but doctors said 134 were injured."),
        "doctors 134, army 55"
    );
    assert_eq!(
        counts("Four soldiers were killed, the army said. The rebels claimed that 30 soldiers were killed."),
        "army 4, rebels 30"
    );
    assert_eq!(
        counts("Six people died, police said. Earlier, police had said seven people died."),
        "police 6, police 7"
    );
    assert_eq!(
        counts("Five people died, medics said. The ministry said two people died in the clashes."),
        "medics 5, ministry 2"
    );
    assert_eq!(counts("With seven more deaths, the toll rose to 45."), "- 45");
    assert_eq!(counts("Twelve people died, police said. Five people died at the clinic, a nurse said."), "police 12");
}

#[test]
fn a_sum_keeps_its_bound_and_its_figures() {
    let reading = read("At least 40 pupils and three teachers were wounded.");
    let count = &reading.counts[0];
    let words: Vec<_> = count.figures.iter().map(|&figure| reading.words(reading.figures[figure].span)).collect();
    assert_eq!((count.value, count.bound, words), (43, Bound::AtLeast, vec!["At least 40 pupils", "three teachers"]));
}

#[test]
#[ignore = "misread: the sentence is not listed as unread"]
fn a_casualty_sentence_without_a_figure_is_listed() {
    let reading = read("Two divers died. Fatalities, by one reckoning, came to a dozen or so. The port reopened.");
    let unread: Vec<_> = reading.unread.iter().map(|&span| reading.words(span)).collect();
    assert_eq!(unread, ["Fatalities, by one reckoning, came to a dozen or so."]);
}

#[test]
fn a_lexicon_row_teaches_a_word() {
    let text = "Two vashkars and a farmer were killed.";
    let reader = Reader::new().with_lexicon("noun\tperson militant\tvashkar").unwrap();
    let toll = reader.read(Report::new("a", text)).toll;
    assert_eq!((read(text).toll.killed, toll.killed, toll.attackers_killed), (Some(3), Some(1), Some(2)));
    assert_eq!(Reader::new().with_lexicon("\nnoun\tpersn\tcook").unwrap_err().line, 2);
}

#[test]
fn an_age_or_a_label_is_no_count() {
    check(&[
        ("Two apprentices, one 16 and the other 17, were injured.", "wounded 2"),
        ("Two pupils, a five year and a six year old were hurt.", "wounded 2"),
        ("Four cyclists, including a 12- and 16-year-old, were injured.", "wounded 4"),
        ("Nurses see many children under eight who are being shot.", ""),
        ("A class nine pupil was stabbed.", "wounded 1"),
    ]);
}

#[test]
fn a_clause_without_its_verb_keeps_its_own_fate() {
    check(&[
        ("Six stewards were injured and 43 fans arrested, and no one was killed.", "killed 0, wounded 6"),
        ("Six stewards were injured and 43 fans arrested and one man was killed.", "killed 1, wounded 6"),
        ("Seven people were taken to hospital, four with burns, and two men were found dead.", "killed 2, wounded 7"),
        ("Divers found five people alive and three dead.", "killed 3"),
        ("Seven died at the mill and two more on the way to hospital.", "killed 9"),
        ("Two people died on Monday and three on Tuesday.", "killed 5"),
        ("The number of dead rose to 30 and the injured to 90.", "killed 30, wounded 90"),
        ("Two raiders blew themselves up and a third was shot dead; 11 traders were killed.", "killed 11, attackers 3"),
    ]);
}

#[test]
fn a_toll_in_other_words() {
    check(&[
        ("The slide has claimed another five lives, taking the toll to 44.", "killed 44"),
        ("Twelve more bodies were found, bringing the number of confirmed dead to 87.", "killed 87"),
        ("Fatalities rose to 33 while injuries topped 400.", "killed 33, wounded 400"),
        ("The death toll, now at 35, is expected to rise.", "killed 35"),
        ("The death toll, which stood at 20 on Monday, reached 35 on Tuesday.", "killed 35"),
        ("The two latest deaths bring to nine the number of people killed.", "killed 9"),
        ("Nine people have now died, after two more bodies were found.", "killed 9"),
        ("The victims, five men and two women, died instantly.", "killed 7"),
        ("A family of six was killed and two neighbours hurt.", "killed 6, wounded 2"),
        ("None of the 40 passengers survived.", "killed 40"),
        ("A third person has died after the kiln fire.", "killed 3"),
        ("The kiln fire claimed a sixth life on Friday.", "killed 6"),
        ("Police confirmed the death of a 13th person.", "killed 13"),
        ("Two porters were hurt. A third man died.", "killed 1, wounded 2"),
        ("The toll could reach 100, the mayor warned, as 34 bodies were recovered.", "killed 34"),
        ("Officials denied that 100 people had died and put the toll at 12.", "killed 12"),
        ("Contrary to reports of 50 deaths, only eight people died.", "killed 8"),
    ]);
}

#[test]
fn those_who_were_spared_are_not_counted() {
    check(&[
        ("All but two of the 64 people aboard were killed.", "killed 62"),
        ("More than 60 were hurt, but not one person died.", "killed 0, wounded 60"),
        ("Forty people are dead or missing.", ""),
        ("It was not clear which of the three victims was declared dead.", ""),
        ("He lay by the cart and played dead.", ""),
        ("Six people were shot at a wake for a man who died of natural causes.", "wounded 6"),
        ("Three hikers who had been reported missing were found alive.", ""),
        ("Two of the three missing climbers were found dead; the third is still missing.", "killed 2, missing 1"),
    ]);
}

#[test]
fn people_told_of_twice_are_counted_once() {
    check(&[
        ("Police named four victims of a blast that killed two and hurt three others.", "killed 2, wounded 3"),
        ("Four were hurt. Three worked at the salon, including one man who was shot twice.", "wounded 4"),
        ("Forty-five were wounded and 20 remain in hospital.", "wounded 45"),
        ("Three members of the same family, a father and two sons, were killed.", "killed 3"),
        ("Three people are dead and another is hurt. Police found Mira Dast shot to death.", "killed 3, wounded 1"),
        ("The gunman killed his mother and then shot two officers, one of whom later died.", "killed 2, wounded 1"),
        ("Gunmen stormed the post, killing three guards; four of the attackers were killed.", "killed 3, attackers 4"),
    ]);
}

#[test]
fn another_event_in_the_opening_stays_out_of_the_toll() {
    check(&[
        (
            "A gunman fired on a vigil for a man slain in 2029, killing one man and wounding three.",
            "killed 1, wounded 3",
        ),
        ("Five people were wounded on Thursday, a week after two men were shot at the same corner.", "wounded 5"),
        ("The crash, which killed nine, came a year after a similar accident in which 20 died.", "killed 9"),
        ("The raid killed 12 and came three days after gunmen killed seven soldiers.", "killed 12"),
        ("In 2019, floods killed 800 here. On Thursday a new flood killed 12.", "killed 12"),
        ("A man was killed in a clash. It began near the place where ten guards were killed on 2 May.", "killed 1"),
        ("Two people were killed on Thursday. That brings the city's homicide total to 106 for the year.", "killed 2"),
        ("Five marchers were killed on Thursday. More than 300 have been killed in the unrest.", "killed 5"),
        ("Five people who were shot in 2029 have died.", "killed 5"),
    ]);
}

#[test]
fn a_list_with_uncounted_people_gives_only_the_fewest() {
    let count = |text| read(text).counts.first().map(|count| (count.value, count.bound));
    assert_eq!(count("A baker and her children were killed."), Some((1, Bound::AtLeast)));
    assert_eq!(count("A baker and her twin girls were killed."), Some((3, Bound::Exact)));
}

#[test]
fn a_count_far_below_the_lead_does_not_replace_it() {
    let filler = "The campus stayed shut all day. ".repeat(9);
    let report = |last| format!("A student killed one person and wounded three others. {filler}{last}");
    check(&[
        (&report("The gunman in the Orlan shooting wounded nine others."), "killed 1, wounded 3"),
        (&report("Two people are missing."), "killed 1, wounded 3, missing 2"),
        (&report("The death toll later rose to four."), "killed 4, wounded 3"),
    ]);
}

#[test]
fn a_sentence_that_retells_its_total_adds_nothing() {
    check(&[
        ("Thirty-five people were killed, 20 in the capital and 15 in the port.", "killed 35"),
        ("Eight people were killed (six in Orlan, two in Tevik).", "killed 8"),
        ("The gale killed 35 people, with 20 deaths in Orlan and 15 in Tevik.", "killed 35"),
        ("Twelve people died when a kiln blew up, killing nine potters and three guards.", "killed 12"),
        ("Nine people died, police said, adding that four children were killed in one room.", "killed 9"),
        ("Twenty people were killed in two blasts, the first of which killed 14.", "killed 20"),
        ("The floods killed 11 people, and in Orlan alone five died.", "killed 11"),
        ("Seven people were killed, and the bodies of four have been handed over.", "killed 7"),
        ("Forty people were injured: 30 suffered burns and ten had fractures.", "wounded 40"),
        ("Of the 12 people reported missing, five have been found dead.", "killed 5, missing 7"),
        ("Eight people died in the fire and four died in the crush.", "killed 12"),
        ("Ten people died in Orlan, six in Tevik and four in Sella.", "killed 20"),
        ("Nine people died when the mill fell, and two rescuers were also killed.", "killed 11"),
        ("Four people are dead and one in hospital.", "killed 4"),
    ]);
}

#[test]
fn a_backdrop_in_the_lead_is_not_the_toll() {
    check(&[
        ("Nine people were killed on Tuesday, in a conflict that has left 4,000 dead.", "killed 9"),
        ("Nine people were killed in a valley where more than 4,000 have died since 2015.", "killed 9"),
        ("A crash killed nine people in a country where accidents claim 12,000 lives a year.", "killed 9"),
        ("Twenty people died, the ministry said, adding that 3,400 died on the roads last year.", "killed 20"),
        ("Nine people died in the pit. The worst such disaster killed 301 miners.", "killed 9"),
        ("Smoke from stoves kills 8,000 people a year.", ""),
        ("There were 30 fewer deaths on the roads.", ""),
        ("Fewer than 30 deaths were reported.", "killed 30"),
    ]);
}

#[test]
fn rumours_and_drills_are_not_tolls() {
    check(&[
        ("Rumours that 50 people had died caused panic.", ""),
        ("There is no evidence that 50 people were killed.", ""),
        ("It is not true that 50 people were killed.", ""),
        ("Claims that 50 people were killed are false, the ministry said.", ""),
        ("A post falsely claimed that 30 children were killed.", ""),
        ("There are fears that 200 people have drowned.", ""),
        ("Crews held a drill simulating a crash in which 40 people were killed.", ""),
        ("In the simulation, 12 people died and 40 were injured.", ""),
        ("The driver saved 40 passengers from being killed.", ""),
        ("The warning averted the deaths of 50 people.", ""),
        ("The warning failed to prevent the deaths of 50 people.", "killed 50"),
        ("There is no doubt that 50 people were killed.", "killed 50"),
        ("News that 50 people had died reached the port at dawn.", "killed 50"),
        ("Two soldiers were killed during a mock battle.", "killed 2"),
    ]);
}

#[test]
fn what_dies_beside_people_is_not_counted_with_them() {
    check(&[
        ("The flood killed two people and 400 head of livestock.", "killed 2"),
        ("The fire killed three people and 40 wombats.", "killed 3"),
        ("The spill killed 3,000 seabirds and 200 turtles.", ""),
        ("The inquiry names 14 government bodies.", ""),
        ("A boy playing with three friends drowned.", "killed 1"),
        ("One of three brothers who went swimming drowned.", "killed 1"),
        ("A plane carrying 64 people crashed, killing everyone on board.", "killed 64"),
    ]);
}

#[test]
#[ignore = "misread: the whole that it is a share of is filed"]
fn a_share_gives_no_toll_and_is_left_for_a_coder() {
    let shares = [
        "Nearly all of the 90 residents were killed.",
        "Not all 12 passengers died.",
        "Half of the 40 passengers were killed.",
        "The crash killed all but two of the 64 people on board.",
    ];
    for reading in shares.map(read) {
        assert_eq!((reading.toll.killed, reading.unread.len()), (None, 1), "{}", reading.report.text);
    }
    check(&[("Each blast killed two people.", ""), ("The two crashes killed five people each.", "")]);
}

#[test]
fn one_number_may_count_a_list_of_people() {
    check(&[
        ("The crash killed 224 passengers and crew.", "killed 224"),
        ("Sixty men, women and children were killed.", "killed 60"),
    ]);
}

#[test]
fn tolls_with_no_verb_of_harm() {
    check(&[
        ("The raid, an assault that claimed 50 lives, drew protests.", "killed 50"),
        ("Medics put Monday's deaths at 60.", "killed 60"),
    ]);
}

#[test]
fn nobody_of_one_kind_is_not_nobody() {
    check(&[("The air strike left 36 fighters dead and no civilian casualties.", "killed 36")]);
}

#[test]
fn an_organisation_is_no_casualty() {
    check(&[(
        "Shelling left 12 dead and wounded the Orlan Observatory for Human Rights told the agency.",
        "killed 12",
    )]);
}

#[test]
fn those_harmed_alongside_someone_are_counted_too() {
    check(&[
        ("A strike hit the house, killing Ben Okon alongside 11 members of his family.", "killed 12"),
        ("Two soldiers were killed while fighting alongside 300 militiamen.", "killed 2"),
        ("A bomb killed three people alongside the highway.", "killed 3"),
    ]);
}
