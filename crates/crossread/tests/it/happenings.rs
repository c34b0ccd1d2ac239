//! What happened, who is said to have done it, where and when. Every event, group and person here is invented.

use crossread::{ActorRole, Comparison, Event, Reader, Reading, Report, Status};

use crate::misread::{assert_no_others, fault};

/// Published on a Thursday.
fn read(id: &str, text: &str) -> Reading {
    let mut report = Report::new(id, text);
    report.published = Some("2024-03-14".into());
    Reader::new().read(report)
}

fn compare(texts: &[&str]) -> Comparison {
    crossread::compare(texts.iter().enumerate().map(|(n, text)| read(&n.to_string(), text)).collect())
}

fn check(field: fn(Event) -> String, cases: &[(&str, &str)]) {
    assert_no_others(cases.iter().map(|&(text, wanted)| (text, fault(wanted, &field(read("a", text).event)))));
}

fn words(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_kind_is_the_cause_and_not_what_came_of_it() {
    check(
        |event| words([event.kind.map(|kind| kind.value.name().into())]),
        &[
            ("An explosion killed six at a depot. Jets had carried out the air raid at dawn.", "airstrike"),
            ("An explosion killed six at a depot. Police called it an attack.", "bombing"),
            ("A gas explosion killed six at a depot.", "explosion"),
            ("Six died when a block collapsed in an earthquake.", "earthquake"),
            ("Six died when a block of flats collapsed.", "collapse"),
            ("Gunmen opened fire on a wedding, killing six.", "shooting"),
            ("A fire killed six in a hostel, the fire brigade said.", "fire"),
            ("Six died when a train collided with a lorry.", "rail"),
            ("Six died when a bus crashed into a ravine.", "road"),
            ("A jet crashed after takeoff, killing six.", "air"),
            ("A man drove a van into a crowd in an attack that killed six.", "ramming"),
            ("Two nurses were kidnapped on their way home.", "abduction"),
            ("Warplanes killed six in a village.", "airstrike"),
            ("The mayor died of a heart attack.", ""),
            ("Six people died in Battle Creek.", ""),
        ],
    );
}

#[test]
fn the_weapon_the_target_and_a_suicide_are_read_where_the_text_gives_them() {
    check(
        |event| {
            words([
                event.weapon.map(|it| it.value),
                event.target.map(|it| it.value),
                event.suicide.map(|_| "suicide".into()),
            ])
        },
        &[
            ("A suicide car bomb targeted a police station, killing six.", "vehicle_bomb police suicide"),
            ("A bomb exploded in a mosque, killing six. Police came at once.", "bomb worship"),
            ("Gunmen shot dead two soldiers.", "firearm military"),
            ("Mortar fire killed six.", "artillery"),
            ("A flood killed six at a school.", ""),
        ],
    );
}

fn actors(event: Event) -> String {
    let tied = event.actors.iter().filter(|cited| cited.actor.role != ActorRole::Opposed).map(|cited| {
        let role = if cited.actor.suspected { "Suspected".into() } else { format!("{:?}", cited.actor.role) };
        let speaker = cited.speaker.as_ref().map(|speaker| format!(" ({speaker})"));
        format!("{role} {}{}", cited.actor.name, speaker.unwrap_or_default())
    });
    tied.collect::<Vec<_>>().join("; ")
}

#[test]
fn a_claim_blame_and_a_denial_are_kept_apart_with_their_speakers() {
    check(
        actors,
        &[
            (
                "A bomb killed nine. Police chief Karl Moss said Daesh had claimed the attack.",
                "Claimed Islamic State (Karl Moss)",
            ),
            ("A bomb killed nine. IS claimed the attack.", "Claimed Islamic State"),
            (
                "A bomb killed nine. Mayor Ana Ruiz blamed the Brede Liberation Front.",
                "Blamed Brede Liberation Front (Ana Ruiz)",
            ),
            (
                "A bomb killed nine. The Brede Liberation Front denied any involvement.",
                "Denied Brede Liberation Front (Brede Liberation Front)",
            ),
            ("Warplanes believed to be Russian killed nine people.", "Suspected Russia"),
            ("Suspected Boko Haram gunmen shot dead nine farmers.", "Suspected Boko Haram"),
            ("Nine died in air strikes by a U.S.-led coalition.", "Blamed US-led coalition"),
            ("Police opened fire on marchers, killing nine.", "Blamed police"),
            ("A gunman killed two. Police identified the gunman as Karl Moss, 34.", "Suspected Karl Moss (Police)"),
            ("Two were shot dead. Karl Moss was charged with murder.", "Suspected Karl Moss"),
        ],
    );
}

#[test]
fn nobody_is_blamed_on_a_guess() {
    let texts = [
        "Gunmen killed nine farmers.",
        "A gunman killed two before police shot him dead.",
        "A gunman killed two. A brother of the gunman, Karl Moss, said he was shocked.",
        "Karl Moss was shot dead outside his home.",
        "An airstrike killed nine in a rebel-held town.",
        "The Kenya attack killed nine.",
        "A bomb killed nine. It is not known whether the Taliban carried out the attack.",
        "A bomb killed nine. The Taliban has been blamed for similar attacks.",
        "A flood killed nine. Residents blamed the government.",
        "A BOMB KILLED NINE. IT IS CLAIMED THE ATTACK WAS PLANNED.",
    ];
    for text in texts {
        let event = read("a", text).event;
        assert!(event.kind.is_some(), "{text}");
        assert_eq!(actors(event), "", "{text}");
    }
}

#[test]
fn a_users_actor_has_one_name_and_a_type() {
    let reader = Reader::new().with_lexicon("actor\tside:communal\tVashkar League, VKL, Sons of Vashka").unwrap();
    let texts = [
        "A bomb killed nine. The VKL claimed the attack.",
        "Nine died in a bombing. The Sons of Vashka claimed responsibility.",
    ];
    let record = crossread::compare([0, 1].map(|n| reader.read(Report::new(n.to_string(), texts[n]))).into()).record;
    assert_eq!(
        (record.claimed_by.as_deref(), record.blamed.as_deref()),
        (Some("Vashkar League"), Some("Vashkar League"))
    );
    assert_eq!((record.actors.len(), record.actors[0].evidence.len()), (1, 2));
    assert_eq!(record.actors[0].actor.actor_type, Some(crossread::ActorType::Communal));
}

fn conflicts(texts: &[&str]) -> Vec<String> {
    let findings = compare(texts).findings.into_iter().filter(|finding| finding.status == Status::Conflict);
    findings
        .inspect(|finding| assert!(finding.evidence.iter().any(|cited| cited.side == 1)))
        .map(|finding| finding.topic)
        .collect()
}

#[test]
#[ignore = "misread: the army is not given its role"]
fn disputes_that_are_no_number_are_conflicts() {
    let cases: &[(&[&str], &str)] = &[
        (
            &[
                "Army shelling killed nine in Homs, residents said.",
                "Shelling killed nine in Homs. The army denied responsibility.",
            ],
            "who did it",
        ),
        (
            &[
                "A blast killed nine. Activists said the blast was caused by an airstrike.",
                "A blast killed nine. The governor said it was caused by a gas leak.",
            ],
            "the cause",
        ),
        (
            &[
                "A helicopter crashed, killing nine. Rebels said it was shot down.",
                "A helicopter crashed, killing nine. The army said it had a technical fault.",
            ],
            "why the aircraft came down",
        ),
        (
            &[
                "An airstrike killed nine civilians, residents said.",
                "An airstrike killed nine. The army said all of the dead were militants.",
            ],
            "whether civilians were killed",
        ),
        (
            &["An airstrike killed nine, residents said. The army denied that any strike took place."],
            "whether it happened",
        ),
        (
            &["A suicide bomber killed nine at a market.", "A bomb in a parked car killed nine at a market."],
            "how the bomb was set off",
        ),
    ];
    for (texts, topic) in cases {
        assert_eq!(conflicts(texts), [*topic], "{texts:?}");
    }
}

#[test]
fn words_that_do_not_plainly_contradict_are_no_conflict() {
    let cases: &[&[&str]] = &[
        &["A bomb killed nine in Kabul. Daesh claimed the attack. The Taliban denied any involvement."],
        &["Army shelling killed nine in Homs, residents said. The army denies targeting civilians."],
        &[
            "A helicopter crashed, killing nine. It is unclear whether it was shot down.",
            "A helicopter crashed, killing nine. The army said it had a technical fault.",
        ],
        &[
            "A suicide bomber killed nine at a market. A second bomb was in a parked car.",
            "A suicide bomber killed nine people.",
        ],
        &["Russian airstrikes killed nine in Homs.", "Syrian army airstrikes killed nine people in Homs."],
    ];
    for texts in cases {
        assert_eq!(compare(texts).record.killed.map(|killed| killed.best), Some(9));
        assert_eq!(conflicts(texts), [""; 0], "{texts:?}");
    }
}

fn place(event: Event) -> String {
    let location = event.location.map(|at| format!("= {} {:?} {}", at.name, at.level, at.country_code));
    words([event.vicinity.map(|near| near.words), event.place.map(|place| place.value), location])
}

#[test]
fn a_place_keeps_how_the_event_lies_to_it() {
    check(
        place,
        &[
            ("Gunmen killed nine in a village near Maiduguri.", "near Maiduguri = Maiduguri Settlement NG"),
            ("Gunmen killed nine 40 km north of Maiduguri.", "40 km north of Maiduguri = Maiduguri Settlement NG"),
            ("Gunmen killed nine 200 km north of Maiduguri.", "200 km north of Maiduguri = Nigeria Country NG"),
            ("A boat sank off the coast of Lagos, killing nine.", "off the coast of Lagos = Lagos Settlement NG"),
            ("A bomb killed nine outside a school in Maiduguri.", "Maiduguri = Maiduguri Settlement NG"),
            ("A bomb killed nine in the north of Maiduguri.", "Maiduguri = Maiduguri Settlement NG"),
            ("Shelling killed nine in Ondrel, Hama.", "Ondrel = Hama Division SY"),
        ],
    );
}

#[test]
fn a_country_is_never_a_guess() {
    check(
        |event| words([event.location.map(|at| at.country_code)]),
        &[
            ("Two men were shot dead in Alexandria, the sheriff said.", "US"),
            ("Two men were shot dead in Alexandria, the Egyptian police said.", "EG"),
            ("An airstrike killed ten in Gaza, Israel said.", "PS"),
            ("An Israeli strike killed ten in northern Gaza, near Israel.", "PS"),
            ("Three men were killed in a U.S. airstrike in Iraq.", "IQ"),
            ("ANKARA - Shelling killed nine people in Ondrel in northern Syria.", "SY"),
            ("A fire killed two people in Springfield.", ""),
        ],
    );
}

#[test]
fn reports_settle_each_others_ambiguous_names() {
    let texts = [
        "A fire killed two people in Springfield.",
        "Two died in a fire in Springfield.",
        "A house fire killed two in Missouri.",
    ];
    assert_eq!(compare(&texts[..2]).record.location, None);
    let location = compare(&texts).record.location.unwrap();
    assert_eq!((&*location.name, location.division.as_deref()), ("Springfield", Some("Missouri")));
}

#[test]
fn a_span_of_days_stays_a_span() {
    check(
        |event| words([event.date.map(|date| date.value), event.date_end]),
        &[
            ("Clashes from March 1-3 killed nine.", "2024-03-01 2024-03-03"),
            ("Gunmen killed nine between 8 and 11 March.", "2024-03-08 2024-03-11"),
            ("Gunmen killed nine between Monday and Wednesday.", "2024-03-11 2024-03-13"),
            ("Gunmen killed nine at the weekend.", "2024-03-09 2024-03-10"),
            ("Gunmen killed nine last week.", "2024-03-04 2024-03-10"),
            ("Gunmen killed nine last month.", "2024-02"),
            ("Gunmen killed nine last week. The attack happened on March 9.", "2024-03-09"),
            ("Gunmen struck on March 1 and 3 people died.", "2024-03-01"),
        ],
    );
}

#[test]
fn days_are_those_of_the_place_and_of_the_text_itself() {
    let date = |published: &str, text: &str| {
        let mut report = Report::new("a", text);
        report.published = Some(published.into());
        Reader::new().read(report).event.date.map(|date| date.value).unwrap_or_default()
    };
    assert_eq!(date("2024-03-12T21:10:00Z", "SYDNEY - A fire killed 14 early on Wednesday."), "2024-03-13");
    assert_eq!(date("2024-03-13T03:10:00Z", "SEATTLE - A fire killed 14 today."), "2024-03-12");
    assert_eq!(date("2024-03-12T21:10:00-04:00", "SYDNEY - A fire killed 14 today."), "2024-03-12");
    assert_eq!(date("2024-06-20", "Northwire Tuesday 12 Mar 2024 A fire killed 14 people on Monday."), "2024-03-11");
}

const ROUND_UP: &str = "A car bomb killed 12 people at a market in Baghdad on Wednesday, police said.\n\n\
    Separately, gunmen shot dead four soldiers at a checkpoint in Mosul on Wednesday.\n\n\
    In another attack, mortar fire killed three people in Kirkuk.\n\n\
    Last month, a bomb killed 30 people in Basra.";

fn tolls(readings: Vec<Reading>) -> Vec<String> {
    let line = |story: Comparison| {
        let ids: Vec<_> = story.reports.iter().map(|reading| &*reading.report.id).collect();
        let (killed, kind) = (story.record.killed.unwrap().best, story.record.kind.unwrap().name());
        format!("{}: {kind} {} {killed}", ids.join(" "), story.record.place.unwrap())
    };
    crossread::stories(readings).into_iter().map(line).collect()
}

#[test]
fn a_round_up_feeds_one_event_or_with_its_excerpts_each_of_them() {
    let other = "Four soldiers were shot dead by gunmen at a Mosul checkpoint on Wednesday, the army said.";
    let mut readings = vec![read("a", ROUND_UP), read("b", other)];
    assert_eq!(readings.iter().map(Reading::is_round_up).collect::<Vec<_>>(), [true, false]);
    assert_eq!(tolls(readings.clone()), ["a: bombing Baghdad 12", "b: shooting Mosul 4"]);
    assert!(crossread::stories(readings.clone())[0].links[0].why.ends_with("which also tells of 2 other incidents"));
    for _ in 0..2 {
        Reader::new().add_excerpts(&mut readings);
    }
    assert_eq!(tolls(readings), ["a: bombing Baghdad 12", "a#2 b: shooting Mosul 4", "a#3: shelling Kirkuk 3"]);
}

#[test]
fn another_kind_of_attack_in_another_town_is_another_incident() {
    let incidents = |rest: &str| {
        let reading = read("a", &format!("A car bomb killed 12 people in Baghdad on Wednesday. {rest}"));
        let told = reading
            .incidents
            .iter()
            .map(|it| format!("{} {}", it.place.as_ref().unwrap().value, it.toll.killed.unwrap()));
        told.collect::<Vec<_>>()
    };
    assert_eq!(incidents("In Mosul, gunmen shot dead four soldiers."), ["Baghdad 12", "Mosul 4"]);
    assert_eq!(incidents("The blast killed four soldiers from Mosul."), ["Baghdad 12"]);
}

#[test]
fn strikes_of_one_day_in_one_war_are_told_apart() {
    let strike = |id, town: &str, dead: u32| {
        let text =
            format!("Government air strikes killed {dead} civilians in {town} on Wednesday, a war monitor said.");
        read(id, &text)
    };
    let retold = read(
        "c",
        "Rescuers in Douma pulled 23 bodies from the rubble after Wednesday's air raid, which killed 23 civilians.",
    );
    let stories = tolls(vec![strike("a", "Douma", 23), strike("b", "Raqqa", 7), retold]);
    assert_eq!(stories, ["a c: airstrike Douma 23", "b: airstrike Raqqa 7"]);
}

#[test]
fn a_raid_with_many_dead_is_no_abduction() {
    let taken = ["Two guests were kidnapped from a hotel in Tevik.", "Militants abducted two tourists in Tevik."];
    let kind = |raid| compare(&[taken[0], taken[1], raid]).record.kind.map(|kind| kind.describe());
    assert_eq!(kind("Gunmen shot dead 28 people at a hotel in Tevik."), Some("shooting"));
    assert_eq!(kind("Gunmen shot dead a guard at a hotel in Tevik."), Some("abduction"));
}
