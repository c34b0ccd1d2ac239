//! The cases that the codebooks single out, and a coder's own list of actors.

use crossread_output::export::{Actors, Scheme};

use super::{event, rows};

#[track_caller]
fn check(scheme: &str, text: &str, columns: &str, expected: &str) {
    let sheet = Scheme::built_in(scheme).unwrap().sheet(&[event(&[("Post", 30, text)])]);
    assert_eq!(rows(&sheet, columns), [expected], "{text}");
}

#[test]
fn a_massacre_is_one_sided_whoever_runs_the_school() {
    let text = "Boko Haram gunmen attacked an army-run school in Kano on Monday and killed 61 people, 55 of them children. \
        Boko Haram claimed the attack. Soldiers killed four attackers.";
    check("ucdp", text, "type_of_violence side_a side_b best region", "3|Boko Haram|Civilians|61|Africa");
}

#[test]
fn a_state_has_one_name_however_the_reports_call_it() {
    for forces in ["Syrian government forces", "The Syrian air force", "The Syrian regime"] {
        let text = format!("{forces} bombed a market in Idlib on Monday, killing 12 civilians.");
        check("acled", &text, "actor1 region", "Military Forces of Syria|Middle East");
        check("ucdp", &text, "side_a", "Government of Syria");
    }
}

#[test]
fn a_coders_list_gives_its_own_names_and_codes() {
    let list = "Our actors;;\r\nName;Code;Also\r\nJAS;1051;\"Boko Haram; the sect\"\r\nNigerian state;84;Nigeria\r\n";
    let scheme = Scheme::built_in("ucdp").unwrap().with_actors(Actors::parse(list).unwrap());
    let clash = event(&[(
        "Post",
        30,
        "Nigerian troops clashed with Boko Haram fighters in Kano on Monday, and 9 people died.",
    )]);
    assert_eq!(
        rows(&scheme.sheet(&[clash]), "side_a side_a_new_id side_b side_b_new_id"),
        ["Nigerian state|84|JAS|1051"]
    );
    let scheme = Scheme::built_in("acled").unwrap().with_actors(Actors::parse("name,code\nTern Katiba,7").unwrap());
    let clash =
        event(&[("Post", 30, "Nigerian soldiers clashed with Tern Katiba fighters in Kano, and 9 people died.")]);
    assert!(rows(&scheme.sheet(&[clash]), "crossread_actor1_code crossread_actor2_code")[0].contains('7'));
    let faults =
        ["who,code\nJAS,1", "name,also\nJAS,sect\nISWAP,Sect"].map(|list| Actors::parse(list).unwrap_err().to_string());
    assert_eq!(
        faults,
        ["line 1: expected a header with the column `name`", r#"line 3: "Sect" is a name of "JAS" already"#]
    );
}

#[test]
fn a_row_says_which_cells_to_look_at() {
    let columns = "crossread_doubt crossread_look_at";
    let plain = "A Russian air strike killed 12 people in Idlib, Syria, on Monday, the civil defence said.";
    let twice = event(&[
        ("Post", 30, plain),
        ("Wire", 30, "Russian warplanes killed 12 people in Idlib, Syria, on Monday, doctors said."),
    ]);
    assert_eq!(rows(&Scheme::built_in("acled").unwrap().sheet(&[twice]), columns), ["0|"]);
    check(
        "acled",
        "Dozens of people were killed in an air strike.",
        columns,
        "6|event_date; location; actor1; fatalities",
    );
}

#[test]
fn acled_puts_protesters_and_rioters_first() {
    let force = "Excessive force against protesters";
    check(
        "acled",
        "A bomb killed nine protesters in Lima on Monday.",
        "sub_event_type actor2",
        &format!("{force}|Protesters (Peru)"),
    );
    check(
        "acled",
        "Police opened fire in Lima on Monday, killing three protesters. Rights groups accused the police of the killings.",
        "sub_event_type actor1",
        &format!("{force}|Police Forces of Peru"),
    );
    for act in ["opened fire on protesters", "fired on demonstrators"] {
        check("acled", &format!("Police {act} in Lima on Monday, killing nine people."), "sub_event_type", force);
    }
    check("acled", "Police shot dead three rioters in Lima on Monday.", "event_type", "Riots");
}

#[test]
fn acled_takes_a_soldier_off_duty_for_a_civilian() {
    let columns = "event_type actor2";
    check(
        "acled",
        "Gunmen shot dead an off-duty soldier in Lima on Monday.",
        columns,
        "Violence against civilians|Civilians (Peru)",
    );
    check("acled", "Gunmen shot dead a soldier in Lima on Monday.", "event_type", "Battles");
}

#[test]
fn acled_files_a_bomb_that_killed_its_makers_as_disrupted() {
    let text = "Three militants were killed in Lima on Monday when a bomb that they were planting exploded.";
    check("acled", text, "event_type sub_event_type fatalities", "Strategic developments|Disrupted weapons use|3");
}

#[test]
fn early_and_late_in_a_month_are_its_first_and_last_day() {
    for (when, day) in [
        ("in early February", "01"),
        ("in February", "15"),
        ("in late February", "28"),
        ("at the end of February", "28"),
    ] {
        let text = format!("A bomb killed nine people in Lima {when}, police said.");
        check("acled", &text, "event_date time_precision", &format!("2021-02-{day}|3"));
    }
}

#[test]
fn the_gtd_counts_wounded_attackers_once() {
    let attack = "Gunmen attacked a market in Lima on Monday.";
    check(
        "gtd",
        &format!("{attack} Twelve people were wounded. Police wounded two attackers."),
        "nwound nwoundte",
        "14|2",
    );
    check("gtd", &format!("{attack} Twelve people were wounded, including two attackers."), "nwound nwoundte", "12|2");
}

#[test]
fn the_gtd_knows_arson_and_sieges() {
    let arson = "An arson attack on a nightclub in Lima killed nine people on Monday.";
    check("gtd", arson, "attacktype1_txt weaptype1_txt", "Facility/Infrastructure Attack|Incendiary");
    let siege = "Gunmen killed nine people in a hostage siege at a hotel in Lima on Monday.";
    check("gtd", siege, "attacktype1_txt ishostkid", "Hostage Taking (Barricade Incident)|1");
}

#[test]
fn ucdp_sets_two_states_against_each_other() {
    let text = "Thai troops clashed with Cambodian soldiers in Surin, Thailand, on Monday, and nine people died.";
    check("ucdp", text, "type_of_violence dyad_name", "1|Government of Thailand - Government of Cambodia");
}

#[test]
fn ucdp_keeps_civilians_who_died_in_a_strike_on_fighters_in_the_conflict() {
    let text = "A Nigerian air force strike targeting Boko Haram fighters in Kano killed nine civilians on Monday.";
    check("ucdp", text, "type_of_violence deaths_civilians best", "1|9|9");
}

#[test]
fn ucdp_gives_7_only_in_international_waters() {
    let attack = |place| format!("Gunmen killed nine sailors on a tanker {place} Lagos on Monday.");
    check("ucdp", &attack("off"), "where_prec", "5");
    check("ucdp", &attack("in international waters off"), "where_prec", "7");
}

#[test]
fn a_village_is_not_its_provincial_capital() {
    let text = "A bomb killed nine people in the village of Ondrel in Kabul on Monday.";
    check("acled", text, "location geo_precision", "Ondrel|2");
    check("acled", "A bomb killed nine people in Peshawar on Monday.", "admin2 geo_precision", "Peshawar District|1");
}

#[test]
fn fighters_whom_the_headline_counts_too_die_once() {
    let mut report = crossread::Report::new("a", "The Nigerian army killed 60 Boko Haram militants in Kano on Monday.");
    report.title = Some("Army kills 60 militants in Kano".into());
    let event = [crossread::compare(vec![crossread::Reader::new().read(report)])];
    let dead = [&event[0].record.killed, &event[0].record.attackers_killed];
    assert_eq!(dead.into_iter().flatten().map(|it| it.best).sum::<u64>(), 60);
    assert_eq!(rows(&Scheme::built_in("acled").unwrap().sheet(&event), "fatalities"), ["60"]);
    assert_eq!(rows(&Scheme::built_in("gtd").unwrap().sheet(&event), "nkill nkillter"), ["60|60"]);
}

#[test]
fn a_province_is_not_the_city_of_its_name() {
    let text = "An air strike killed nine people in Homs on Monday. The strike hit a farm in Homs province.";
    check("acled", text, "admin1 geo_precision", "Homs|3");
    for place in ["the Homs countryside", "rural Homs", "Homs's northern countryside"] {
        check("acled", &format!("An air strike killed nine people in {place} on Monday."), "geo_precision", "3");
    }
}
