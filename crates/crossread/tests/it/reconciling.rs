//! The rules of `docs/findings.md`, each on the fewest words that show it. Every report is invented.

use crossread::Status::{Agree, Compatible, Conflict, Single, Updated};
use crossread::{
    Casualty, Comparison, Fate, Figure, Group, Reader, Reading, Report, Status, compare, compare_with_copies,
};

/// Reports "a", "b", ..., each with its date or "".
pub fn read(reports: &[(&str, &str)]) -> Vec<Reading> {
    let reading = |(id, &(published, text)): (char, &(&str, &str))| {
        let mut report = Report::new(id, text);
        report.published = (!published.is_empty()).then(|| published.to_owned());
        Reader::new().read(report)
    };
    ('a'..).zip(reports).map(reading).collect()
}

fn statuses(comparison: &Comparison, topic: &str) -> Vec<Status> {
    comparison.findings.iter().filter(|finding| finding.topic == topic).map(|finding| finding.status).collect()
}

#[track_caller]
fn killed(reports: &[(&str, &str)], status: &[Status], low_best_high: [u64; 3]) -> Comparison {
    let comparison = compare(read(reports));
    let estimate = comparison.record.killed.as_ref().unwrap();
    assert_eq!(
        (&*statuses(&comparison, "people killed"), [estimate.low, estimate.best, estimate.high]),
        (status, low_best_high)
    );
    comparison
}

/// `figures` are those of each report, with what they cover, so that a miss cannot pass for agreement.
#[track_caller]
fn no_conflict(a: &str, b: &str, figures: &str) {
    let comparison = compare(read(&[("", a), ("", b)]));
    let told = |reading: &Reading| reading.figures.iter().map(in_brief).collect::<Vec<_>>().join(", ");
    let told = ["a", "b"].map(|id| told(comparison.report(id).unwrap())).join(" | ");
    assert_eq!(told, figures);
    assert_eq!(comparison.findings.iter().find(|finding| finding.status == Conflict), None);
}

/// "12 killed whole"
fn in_brief(figure: &Figure) -> String {
    let value = figure.value.map_or("some".into(), |value| value.to_string());
    format!("{value} {} {:?}", figure.measure, figure.covers).to_lowercase()
}

/// The record keeps both ends of a dispute, and asks to be read.
#[track_caller]
fn disputed(reports: &[(&str, &str)], low_high: [u64; 2]) -> Comparison {
    let comparison = compare(read(reports));
    let estimate = comparison.record.killed.as_ref().unwrap();
    assert_eq!(
        (statuses(&comparison, "people killed").first(), [estimate.low, estimate.high]),
        (Some(&Conflict), low_high)
    );
    assert_eq!((estimate.sure, estimate.look_at.as_deref()), (false, Some("the sources differ")));
    comparison
}

const MONDAY: &str = "2021-03-01";
const TUESDAY: &str = "2021-03-02";
const FRIDAY: &str = "2021-03-05";
const WIRE: &str = "A gas leak in the Orlen salt mine killed 12 people, police said. Ventilation fans failed shortly after \
    the night shift descended, and the lift jammed halfway up the main shaft. Relatives waited at the pithead in falling snow.";

#[test]
fn undated_figures_agree_fit_or_rise() {
    let twelve = ("", "Twelve people died in the leak.");
    killed(&[twelve], &[Single], [12, 12, 12]);
    killed(&[twelve, ("", "The leak killed at least 12 miners.")], &[Agree], [12, 12, 12]);
    killed(&[twelve, ("", "More than 10 miners were killed.")], &[Compatible], [10, 12, 12]);
    killed(&[twelve, ("", "The leak killed 19 miners.")], &[Updated], [19, 19, 19]);
}

#[test]
fn dates_or_words_make_an_update() {
    killed(&[(MONDAY, "Twelve people died."), (TUESDAY, "The leak killed 19 miners.")], &[Updated], [19, 19, 19]);
    killed(&[("", "Twelve people died."), ("", "The death toll rose to 19.")], &[Updated], [19, 19, 19]);
    killed(&[(MONDAY, "Twelve people died."), (MONDAY, "The leak killed 19 miners.")], &[Updated], [19, 19, 19]);
}

#[test]
fn a_toll_falls_only_with_a_reason() {
    let first = (MONDAY, "Nineteen people died, police said.");
    killed(&[first, (TUESDAY, "The death toll was revised down to 12.")], &[Updated], [12, 12, 12]);
    killed(&[first, (TUESDAY, "Police said the leak killed 12 people.")], &[Updated], [12, 12, 12]);
    disputed(&[first, (TUESDAY, "The company said the leak killed 12 people.")], [12, 19]);
}

#[test]
#[ignore = "misread: a rival count is taken for an update"]
fn a_later_rival_is_no_update() {
    disputed(&[(MONDAY, "Police said three people died."), (TUESDAY, "Activists said 20 were killed.")], [3, 20]);
    disputed(&[("", "The army said three people were killed. Doctors said 20 people were killed.")], [3, 20]);
}

#[test]
fn an_update_and_a_conflict_are_both_shown() {
    let reports = [
        (MONDAY, "Five people died."),
        (TUESDAY, "Police said 12 people died."),
        (TUESDAY, "The union said 19 people died."),
    ];
    assert_eq!(statuses(&disputed(&reports, [12, 19]), "people killed"), [Conflict, Updated]);
}

#[test]
fn a_late_reprint_is_stale() {
    let comparison =
        killed(&[(MONDAY, WIRE), (TUESDAY, "Police said 19 miners died."), (FRIDAY, WIRE)], &[Updated], [19, 19, 19]);
    let points: Vec<_> = comparison.timeline.iter().map(|point| (point.value, point.replaced, point.stale)).collect();
    assert_eq!(points, [(12, true, false), (19, false, false), (12, true, true)]);
}

#[test]
fn one_spokesman_in_many_reports_is_one_source() {
    let reports = [
        ("", "Police said 12 people died."),
        ("", "The leak killed 12 miners, a police spokesman said."),
        ("", "Twelve workers were killed, according to local police."),
        ("", "The hospital said 19 people died."),
        ("", "The union said the leak killed 19 miners."),
    ];
    let estimate = killed(&reports, &[Conflict], [12, 19, 19]).record.killed.unwrap();
    assert_eq!((estimate.reports, estimate.sources), (2, 2));
    let estimate = killed(&reports[..3], &[Agree], [12, 12, 12]).record.killed.unwrap();
    assert_eq!((estimate.reports, estimate.sources), (3, 1));
}

#[test]
fn copies_are_one_voice_whether_found_or_declared() {
    let cut = &WIRE[..WIRE.find(" Relatives").unwrap()];
    assert_eq!(killed(&[("", WIRE), ("", cut)], &[Single], [12, 12, 12]).origins, [["a", "b"]]);
    let readings = read(&[("", WIRE), ("", "Twelve people died.")]);
    let declared = compare_with_copies(readings, &[("b".into(), "a".into()), ("a".into(), "unknown".into())]);
    assert_eq!((declared.origins.len(), statuses(&declared, "people killed")), (1, vec![Single]));
}

#[test]
fn a_shared_statement_does_not_make_a_copy() {
    let quote = "\"Every shaft in the valley will stay shut until engineers have tested each fan, cable, pump and lift, and \
        the owners have explained their maintenance records to parliament,\" the minister said.";
    let a =
        format!("{WIRE} {quote} Prosecutors seized the company's files, and questioned two managers until midnight.");
    let b = format!(
        "Mourners filled the cathedral square as bells rang for the salt miners. {quote} Shops closed early, flags flew at \
         half mast, and schoolchildren laid lamps along the railway embankment beside the colliery gates."
    );
    assert_eq!(compare(read(&[("", &a), ("", &b)])).origins.len(), 2);
}

#[test]
fn one_named_victim_is_not_a_rival_toll() {
    let comparison =
        compare(read(&[(MONDAY, "Twelve people died."), (FRIDAY, "Ana Ruiz, 34, a surveyor, was killed.")]));
    let estimate = comparison.record.killed.as_ref().unwrap();
    assert_eq!([estimate.low, estimate.best, estimate.high], [12, 12, 12]);
    assert!(!statuses(&comparison, "people killed").contains(&Conflict));
}

#[test]
#[ignore = "misread: the name is left in doubt"]
fn a_wounded_man_who_dies_is_counted_once() {
    let comparison =
        compare(read(&[(MONDAY, "Ivo Brandt, 52, was wounded."), (TUESDAY, "Ivo Brandt, 52, died in hospital.")]));
    assert_eq!(
        (comparison.record.killed.as_ref().map(|estimate| estimate.best), &comparison.record.wounded),
        (Some(1), &None)
    );
    assert_eq!((comparison.victims.len(), statuses(&comparison, "fate of Ivo Brandt")), (1, vec![Updated]));
}

#[test]
#[ignore = "misread: a name is left in doubt"]
fn relatives_stay_two_people() {
    let comparison = compare(read(&[("", "Ivo Brandt, 52, was killed."), ("", "Petra Brandt, 49, was killed.")]));
    assert_eq!(comparison.victims.len(), 2);
}

#[test]
fn the_record_breaks_a_toll_down_without_adding_to_it() {
    let comparison = killed(
        &[
            ("", "Twenty people were killed, including six children."),
            ("", "The blast killed 20 people, six of them children."),
        ],
        &[Agree],
        [20, 20, 20],
    );
    let groups: Vec<_> =
        comparison.record.groups.iter().map(|entry| (entry.casualty, entry.group, entry.estimate.best)).collect();
    assert_eq!(groups, [(Casualty::Killed, Group::Children, 6)]);
    assert_eq!(statuses(&comparison, "children killed"), [Agree]);
}

#[test]
#[ignore = "misread: no label says that a count of the displaced is a part"]
fn doubt_yields_no_conflict() {
    no_conflict(
        "Two helicopters searched the coast.",
        "The navy owns nine helicopters.",
        "2 count whole | 9 count whole",
    );
    no_conflict(
        "The siege lasted six hours.",
        "Survivors waited two hours for an ambulance.",
        "6 duration whole | 2 duration whole",
    );
    no_conflict(
        "Nine people died, two of them girls.",
        "Nine people died, five of them children.",
        "9 killed whole, 2 killed part | 9 killed whole, 5 killed part",
    );
    no_conflict("Up to 40 people are feared dead.", "Twelve people died.", "40 killed unclear | 12 killed whole");
    no_conflict(
        "Twelve people died.",
        "A gas leak closed the mine on Monday. A fire there killed 70 people in 1994.",
        "12 killed whole | 70 killed other",
    );
    no_conflict(
        "The flood displaced 5,000 families.",
        "The flood displaced 25,000 people.",
        "5000 displaced part | 25000 displaced whole",
    );
    no_conflict(
        "Some 200 mm of rain fell in 24 hours.",
        "Some 450 mm of rain fell in three days.",
        "200 length whole, 24 duration whole | 450 length whole, 3 duration whole",
    );
    no_conflict("Several people were injured.", "Forty people were injured.", "some wounded whole | 40 wounded whole");
}

#[test]
#[ignore = "misread: one group's count is whole"]
fn a_count_for_one_group_is_no_rival_to_the_whole() {
    let comparison =
        killed(&[("", "Five soldiers were killed."), ("", "Nine people were killed.")], &[Single], [9, 9, 9]);
    assert_eq!(statuses(&comparison, "soldiers killed"), [Single]);
    killed(&[("", "Five soldiers were killed."), ("", "Seven soldiers were killed.")], &[Updated], [7, 7, 7]);
}

#[test]
#[ignore = "misread: a confined count is whole"]
fn a_count_that_its_words_confine_is_no_rival_to_a_larger_one() {
    no_conflict(
        "Eight people were critically injured.",
        "Forty people were injured.",
        "8 wounded part | 40 wounded whole",
    );
    no_conflict(
        "Twenty people were taken to hospital.",
        "Forty people were injured.",
        "20 wounded whole | 40 wounded whole",
    );
    no_conflict(
        "The hospital received 14 wounded.",
        "The blast wounded 50 people.",
        "14 wounded whole | 50 wounded whole",
    );
    no_conflict("Five people died at the scene.", "Seven people died in the crash.", "5 killed part | 7 killed whole");
    no_conflict(
        "Three Britons were killed in the crash.",
        "The crash killed 62 people.",
        "3 killed part | 62 killed whole",
    );
    no_conflict(
        "The storm killed six people in Lagos.",
        "The storm killed 30 people nationwide.",
        "6 killed part | 30 killed whole",
    );
    no_conflict(
        "Police arrested 30 protesters.",
        "Police arrested 80 protesters across the country.",
        "30 arrested whole | 80 arrested whole",
    );
    no_conflict(
        "Two firefighters were injured at the blaze.",
        "Thirty people were injured at the blaze.",
        "2 wounded part | 30 wounded whole",
    );
    no_conflict(
        "Police named four people killed in the fire.",
        "The fire killed 14.",
        "4 killed part | 14 killed whole",
    );
    no_conflict(
        "Two more people died after the blast.",
        "The blast killed 14 people.",
        "2 killed part | 14 killed whole",
    );
    no_conflict(
        "The storm killed nine people in Lagos.",
        "The storm killed nine people in Lagos and 14 in Accra.",
        "9 killed part | 9 killed part, 14 killed part",
    );
    no_conflict(
        "The storm killed nine people in Nigeria.",
        "The storm killed 14 people in Ghana.",
        "9 killed part | 14 killed whole",
    );
    no_conflict("Divers saved 12 more people.", "Divers saved 30 people.", "12 rescued part | 30 rescued part");
}

#[test]
fn words_about_something_else_confine_no_count() {
    let twelve = ("", "Twelve people died when the barge sank.");
    for five in [
        "Five died, officials at the scene said.",
        "Nine were hurt and another five died.",
        "Five died and 40 were taken to hospital.",
    ] {
        killed(&[("", five), twelve], &[Updated], [12, 12, 12]);
    }
    killed(&[("", "Five died at the scene."), ("", "Nine died at the scene.")], &[Updated], [9, 9, 9]);
}

#[test]
#[ignore = "misread: one village's count is whole"]
fn one_village_is_no_rival_to_the_whole() {
    let whole = (MONDAY, "Floods have killed 45 people, officials said.");
    killed(&[whole, (TUESDAY, "In the village of Kotla, six people were killed.")], &[Single], [45, 45, 45]);
    let same_village = (TUESDAY, "The flood in Kotla killed 45 people.");
    killed(&[same_village, (TUESDAY, "In the village of Kotla, six people were killed.")], &[Updated], [45, 45, 45]);
}

#[test]
fn a_conflict_sets_apart_only_the_figures_that_do_not_fit() {
    let reports = [
        ("", "The army said five people died."),
        ("", "About 25 people died."),
        ("", "Activists said 24 people died."),
    ];
    assert_eq!(disputed(&reports, [5, 25]).findings[0].why, "5 (army) against 24 (Activists)");
}

#[test]
fn a_follow_up_on_one_survivor_does_not_lower_the_wounded() {
    let follow_up = ("2021-03-20", "Police said one person was wounded in the leg.");
    let comparison = compare(read(&[(MONDAY, "Police said 17 people were wounded."), follow_up]));
    assert_eq!(comparison.record.wounded.map(|estimate| (estimate.low, estimate.best)), Some((17, 17)));
}

#[test]
#[ignore = "misread: the attacker stays in the toll"]
fn a_toll_may_include_the_attacker() {
    let apart = ("", "A gunman killed five people. Police shot the gunman dead.");
    killed(&[apart, ("", "Six people are dead, including the gunman.")], &[Compatible], [5, 5, 5]);
}

#[test]
fn a_report_may_retract_an_earlier_figure() {
    let retraction = ("", "The quake, initially reported at 6.8, had a magnitude of 6.5.");
    let comparison = compare(read(&[("", "A magnitude 6.8 earthquake struck."), retraction]));
    assert_eq!(statuses(&comparison, "magnitude"), [Updated]);
}

#[test]
fn a_bare_number_continues_the_total_before_it() {
    let crowd =
        compare(read(&[("", "Police said 5,000 people attended the rally, but organisers put the figure at 40,000.")]));
    assert_eq!(statuses(&crowd, "people present"), [Conflict]);
    let quake =
        compare(read(&[("", "A magnitude 7.1 earthquake struck, the survey said. The institute put it at 6.9.")]));
    assert_eq!(statuses(&quake, "magnitude"), [Conflict]);
    no_conflict(
        "A magnitude 7.1 earthquake struck.",
        "Aftershocks followed all night, the strongest measuring 5.6.",
        "7.1 magnitude whole | 5.6 magnitude part",
    );
}

#[test]
#[ignore = "misread: the man who was shot is also wounded"]
fn a_dead_man_who_was_shot_is_not_alive_again() {
    let comparison =
        compare(read(&[(MONDAY, "Ivo Brandt, 52, was killed."), (FRIDAY, "Ivo Brandt was shot outside a bakery.")]));
    assert_eq!((&comparison.record.wounded, &*comparison.victims[0].fates), (&None, &[Fate::Killed][..]));
}

#[test]
#[ignore = "misread: all who were shot are wounded"]
fn a_later_count_of_all_who_were_shot_is_no_rise_in_the_wounded() {
    let reports = [(MONDAY, "A man was killed and six others were wounded."), (TUESDAY, "Seven people were shot.")];
    assert_eq!(compare(read(&reports)).record.wounded.map(|wounded| wounded.best), Some(6));
}

#[test]
fn a_negated_statement_conflicts() {
    let comparison = compare(read(&[
        ("", "The emergency exits were locked that night."),
        ("", "The emergency exits were not locked that night."),
    ]));
    assert_eq!(comparison.findings.iter().map(|finding| finding.status).collect::<Vec<_>>(), [Conflict]);
}

#[test]
fn nothing_said_is_no_record() {
    assert_eq!(compare(Vec::new()).findings, []);
    assert_eq!(compare(read(&[("", ""), ("", "The mine is closed.")])).record.killed, None);
}

#[track_caller]
fn conflict(a: &str, b: &str) {
    let comparison = compare(read(&[("", a), ("", b)]));
    assert!(comparison.findings.iter().any(|finding| finding.status == Conflict));
}

#[test]
#[ignore = "misread: one building's count is whole"]
fn a_count_of_one_building_cause_or_nation_is_no_rival_to_the_toll() {
    no_conflict(
        "The quake killed 50 people.",
        "The quake killed nine people at a school.",
        "50 killed whole | 9 killed part",
    );
    killed(
        &[("", "The quake killed 50 people."), ("", "The quake killed 39 people and damaged a school.")],
        &[Updated],
        [50, 50, 50],
    );
    no_conflict(
        "The fire killed 15 people.",
        "Nine people died of smoke inhalation in the fire.",
        "15 killed whole | 9 killed whole",
    );
    no_conflict(
        "Forty people were injured.",
        "Twenty-five people suffered minor injuries.",
        "40 wounded whole | 25 wounded part",
    );
    no_conflict("Twenty people were killed.", "Three Germans were killed.", "20 killed whole | 3 killed part");
    no_conflict(
        "Twenty people were killed.",
        "The firm said four of its employees were killed.",
        "20 killed whole | 4 killed part",
    );
    no_conflict("The blast killed six people.", "A second blast killed two people.", "6 killed whole | 2 killed part");
}

#[test]
#[ignore = "misread: one place's zero is whole"]
fn none_in_one_place_denies_no_toll() {
    no_conflict(
        "Twelve people died in the crash.",
        "No one on the ground was killed.",
        "12 killed whole | 0 killed part",
    );
    no_conflict(
        "Twelve people died in the quake.",
        "No one was killed in the aftershock.",
        "12 killed whole | 0 killed part",
    );
    no_conflict(
        "Twelve people died in the raid.",
        "There were no casualties among the guards.",
        "12 killed whole | 0 casualties whole",
    );
    conflict("Twelve people died in the crash.", "No one was killed in the crash.");
}

#[test]
#[ignore = "misread: the trapped are taken for missing"]
fn those_left_over_are_no_rival_to_the_whole() {
    no_conflict(
        "Nine gunmen attacked the base.",
        "Two gunmen escaped after the attack on the base.",
        "9 count whole | 2 count whole",
    );
    no_conflict("Thirty miners were trapped.", "Twelve miners remain trapped.", "30 trapped whole | 12 trapped whole");
    let dated = compare(read(&[(MONDAY, "Thirty miners were trapped."), (TUESDAY, "Twelve miners remain trapped.")]));
    assert_eq!(statuses(&dated, "miners trapped"), [Updated]);
}

#[test]
fn what_others_did_or_did_on_another_day_is_another_figure() {
    no_conflict("Coastguards rescued 60 people.", "Fishermen rescued 12 people.", "60 rescued part | 12 rescued part");
    conflict("Sixty people were rescued, the navy said.", "Rescuers saved 45 people, the mayor said.");
    no_conflict(
        "The gunman fired 40 shots.",
        "Police fired 12 shots at the gunman.",
        "40 count whole | 12 count whole",
    );
    no_conflict(
        "Crews pulled 14 people from the rubble on Monday.",
        "Crews pulled five people from the rubble on Tuesday.",
        "14 count whole | 5 count whole",
    );
    no_conflict(
        "The storm cut power to 80,000 homes.",
        "Power was restored to 30,000 homes after the storm.",
        "80000 count whole | 30000 count whole",
    );
    no_conflict(
        "The bus was carrying 45 passengers.",
        "The bus was carrying 47 people, including two drivers.",
        "45 present whole | 47 present whole, 2 present part",
    );
}

#[test]
fn a_claim_that_its_own_report_passes_over_is_not_the_latest() {
    let report = "More than 500 people were killed when troops cleared a camp in Tevik on Monday. \
        The Health Ministry said at least 525 people had been killed. \
        Ben Okon, a spokesman for the Unity Party, said more than 3,000 people had been killed.";
    let comparison = disputed(&[(TUESDAY, report)], [500, 3000]);
    assert_eq!(comparison.record.killed.unwrap().best, 525);
}

#[test]
#[ignore = "misread: the older disaster gets a finding"]
fn an_older_disaster_with_as_many_dead_is_no_evidence() {
    let older = "A tram overturned in Tevik on Monday. It is the worst crash since 2004, when seven people were killed near Orlan.";
    let comparison = killed(
        &[(MONDAY, "Seven people were killed when a tram overturned in Tevik."), (MONDAY, older)],
        &[Single],
        [7, 7, 7],
    );
    assert_eq!(comparison.record.killed.unwrap().reports, 1);
}

#[test]
fn the_wounded_beside_a_previous_death_toll_are_replaced_with_it() {
    let report = "The previous death toll was 20 with 50 others injured. At least 70 people are dead and 130 are injured, a medic said.";
    assert_eq!(killed(&[("", report)], &[Updated], [70, 70, 70]).record.wounded.unwrap().best, 130);
}

#[test]
fn one_sources_list_of_the_wounded_is_their_total() {
    let list = "Gunmen killed 40 people at a school in Tevik. The siege lasted all day. Parents waited at the gate. \
        Smoke rose from the hall. Officials said 61 pupils and three teachers were wounded.";
    let comparison =
        killed(&[("", "Forty people died in the attack on a Tevik school."), ("", list)], &[Agree], [40, 40, 40]);
    assert_eq!(comparison.record.wounded.unwrap().best, 64);
}
