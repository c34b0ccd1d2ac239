//! The rules of `docs/findings.md`, each on the fewest words that show it, with the labels written out.
//! Every report is invented.

use crossread::Status::{Agree, Compatible, Conflict, Single, Updated};
use crossread::{
    Casualty, Comparison, Fate, Figure, Group, Reader, Reading, Report, Status, compare, compare_with_copies,
};

use crate::marked::{compared, readings};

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
    comparison
        .findings
        .iter()
        .filter(|it| it.topic == topic && it.scope == crossread::Scope::Main)
        .map(|finding| finding.status)
        .collect()
}

#[track_caller]
fn killed(reports: &[(u8, &str)], status: &[Status], low_best_high: [u64; 3]) -> Comparison {
    let comparison = compared(reports);
    let estimate = comparison.record.killed.as_ref().unwrap();
    assert_eq!(
        (&*statuses(&comparison, "people killed"), [estimate.low, estimate.best, estimate.high]),
        (status, low_best_high)
    );
    comparison
}

#[track_caller]
fn conflict(a: &str, b: &str) {
    assert!(compared(&[(0, a), (0, b)]).findings.iter().any(|finding| finding.status == Conflict));
}

#[track_caller]
fn no_conflict(a: &str, b: &str) -> Comparison {
    let comparison = compared(&[(0, a), (0, b)]);
    assert_eq!(comparison.findings.iter().find(|finding| finding.status == Conflict), None);
    comparison
}

/// For a pair without marks. `figures` are those of each report, so that a miss cannot pass for agreement.
#[track_caller]
fn no_conflict_in(a: &str, b: &str, figures: &str) {
    let comparison = no_conflict(a, b);
    let told = |reading: &Reading| reading.figures.iter().map(in_brief).collect::<Vec<_>>().join(", ");
    assert_eq!(["a", "b"].map(|id| told(comparison.report(id).unwrap())).join(" | "), figures);
}

/// "12 killed whole"
pub fn in_brief(figure: &Figure) -> String {
    let value = figure.value.map_or("some".into(), |value| value.to_string());
    format!("{value} {} {:?}", figure.measure, figure.covers).to_lowercase()
}

/// The record keeps both ends of a dispute, and asks to be read.
#[track_caller]
fn disputed(reports: &[(u8, &str)], low_high: [u64; 2]) -> Comparison {
    let comparison = compared(reports);
    let estimate = comparison.record.killed.as_ref().unwrap();
    assert_eq!(
        (statuses(&comparison, "people killed").first(), [estimate.low, estimate.high]),
        (Some(&Conflict), low_high)
    );
    assert_eq!((estimate.sure, estimate.look_at.as_deref()), (false, Some("the sources differ")));
    comparison
}

const MONDAY: u8 = 1;
const TUESDAY: u8 = 2;
const FRIDAY: u8 = 5;
const TWELVE: &str = "[Twelve|killed] people died.";
const NINETEEN: &str = "The leak killed [19|killed] miners.";
const WIRE: &str = "A gas leak in the Orlen salt mine killed [12|killed] people, [police|source] said. \
    Ventilation fans failed shortly after the night shift descended, and the lift jammed halfway up the main shaft. \
    Relatives waited at the pithead in falling snow.";

#[test]
fn figures_in_no_order_agree_fit_or_both_stand() {
    let twelve = (0, "[Twelve|killed] people died in the leak.");
    killed(&[twelve], &[Single], [12, 12, 12]);
    killed(&[twelve, (0, "The leak killed [at least 12|killed] miners.")], &[Agree], [12, 12, 12]);
    killed(&[twelve, (0, "[More than 10|killed] miners were killed.")], &[Compatible], [10, 12, 12]);
    killed(&[twelve, (0, NINETEEN)], &[Compatible], [12, 19, 19]);
    killed(&[(MONDAY, TWELVE), (MONDAY, NINETEEN)], &[Compatible], [12, 19, 19]);
}

#[test]
fn dates_or_words_make_an_update() {
    killed(&[(MONDAY, TWELVE), (TUESDAY, NINETEEN)], &[Updated], [19, 19, 19]);
    killed(&[(0, TWELVE), (0, "The death toll rose to [19|killed].")], &[Updated], [19, 19, 19]);
}

#[test]
fn a_toll_falls_only_with_a_reason() {
    let first = (MONDAY, "[Nineteen|killed] people died, [police|source] said.");
    killed(&[first, (TUESDAY, "The death toll was revised down to [12|killed].")], &[Updated], [12, 12, 12]);
    killed(&[first, (TUESDAY, "[Police|source] said the leak killed [12|killed] people.")], &[Updated], [12, 12, 12]);
    disputed(&[first, (TUESDAY, "The [company|source] said the leak killed [12|killed] people.")], [12, 19]);
}

#[test]
fn a_later_rival_is_no_update() {
    let police = (MONDAY, "[Police|source] said [three|killed] people died.");
    disputed(&[police, (TUESDAY, "[Activists|source] said [20|killed] were killed.")], [3, 20]);
    let both = "The [army|source] said [three|killed disputed] people were killed. \
        [Doctors|source] said [20|killed disputed] people were killed.";
    disputed(&[(0, both)], [3, 20]);
}

#[test]
fn an_update_and_a_conflict_are_both_shown() {
    let reports = [
        (MONDAY, "[Five|killed] people died."),
        (TUESDAY, "[Police|source] said [12|killed] people died."),
        (TUESDAY, "The [union|source] said [19|killed] people died."),
    ];
    assert_eq!(statuses(&disputed(&reports, [12, 19]), "people killed"), [Conflict, Updated]);
}

#[test]
fn a_late_reprint_is_stale() {
    let reports = [(MONDAY, WIRE), (TUESDAY, "[Police|source] said [19|killed] miners died."), (FRIDAY, WIRE)];
    let comparison = killed(&reports, &[Updated], [19, 19, 19]);
    let points: Vec<_> = comparison.timeline.iter().map(|point| (point.value, point.replaced, point.stale)).collect();
    assert_eq!(points, [(12, true, false), (19, false, false), (12, true, true)]);
}

#[test]
fn one_spokesman_in_many_reports_is_one_source() {
    let reports = [
        (0, "[Police|source] said [12|killed] people died."),
        (0, "The leak killed [12|killed] miners, a [police|source] spokesman said."),
        (0, "[Twelve|killed] workers were killed, according to local [police|source]."),
        (0, "The [hospital|source] said [19|killed] people died."),
        (0, "The [union|source] said the leak killed [19|killed] miners."),
    ];
    let estimate = killed(&reports, &[Conflict], [12, 19, 19]).record.killed.unwrap();
    assert_eq!((estimate.reports, estimate.sources), (2, 2));
    let estimate = killed(&reports[..3], &[Agree], [12, 12, 12]).record.killed.unwrap();
    assert_eq!((estimate.reports, estimate.sources), (3, 1));
}

#[test]
fn copies_are_one_voice_whether_found_or_declared() {
    let cut = &WIRE[..WIRE.find(" Relatives").unwrap()];
    assert_eq!(killed(&[(0, WIRE), (0, cut)], &[Single], [12, 12, 12]).origins, [["a", "b"]]);
    let unlike = readings(&[(0, WIRE), (0, TWELVE)]);
    let declared = compare_with_copies(unlike, &[("b".into(), "a".into()), ("a".into(), "unknown".into())]);
    assert_eq!((declared.origins.len(), statuses(&declared, "people killed")), (1, vec![Single]));
}

#[test]
fn a_shared_statement_does_not_make_a_copy() {
    let quote = "\"Every shaft in the valley will stay shut until engineers have tested each fan, cable, pump and \
        lift, and the owners have explained their maintenance records to parliament,\" the minister said.";
    let a =
        format!("{WIRE} {quote} Prosecutors seized the company's files, and questioned two managers until midnight.");
    let b = format!(
        "Mourners filled the cathedral square as bells rang for the salt miners. {quote} Shops closed early, flags \
         flew at half mast, and schoolchildren laid lamps along the railway embankment beside the colliery gates."
    );
    assert_eq!(compared(&[(0, &a), (0, &b)]).origins.len(), 2);
}

#[test]
fn one_named_victim_is_not_a_rival_toll() {
    let comparison = compared(&[(MONDAY, TWELVE), (FRIDAY, "[Ana Ruiz|victim killed], 34, a surveyor, was killed.")]);
    let estimate = comparison.record.killed.as_ref().unwrap();
    assert_eq!([estimate.low, estimate.best, estimate.high], [12, 12, 12]);
    assert!(!statuses(&comparison, "people killed").contains(&Conflict));
}

#[test]
fn a_wounded_man_who_dies_is_counted_once() {
    // The name takes the victim's mark, so the count's goes on "a man".
    let comparison = compared(&[
        (MONDAY, "[A man|wounded], [Ivo Brandt|victim wounded], 52, was wounded."),
        (TUESDAY, "[A man|killed], [Ivo Brandt|victim killed], 52, died in hospital."),
    ]);
    assert_eq!(
        (comparison.record.killed.as_ref().map(|estimate| estimate.best), &comparison.record.wounded),
        (Some(1), &None)
    );
    assert_eq!((comparison.victims.len(), statuses(&comparison, "fate of Ivo Brandt")), (1, vec![Updated]));
}

#[test]
fn relatives_stay_two_people() {
    let comparison = compared(&[
        (0, "[Ivo Brandt|victim killed], 52, was killed."),
        (0, "[Petra Brandt|victim killed], 49, was killed."),
    ]);
    assert_eq!(comparison.victims.len(), 2);
}

#[test]
fn the_record_breaks_a_toll_down_without_adding_to_it() {
    let reports = [
        (0, "[Twenty|killed] people were killed, including [six|killed part] children."),
        (0, "The blast killed [20|killed] people, [six|killed part] of them children."),
    ];
    let comparison = killed(&reports, &[Agree], [20, 20, 20]);
    let groups: Vec<_> =
        comparison.record.groups.iter().map(|entry| (entry.casualty, entry.group, entry.estimate.best)).collect();
    assert_eq!(groups, [(Casualty::Killed, Group::Children, 6)]);
    assert_eq!(statuses(&comparison, "children killed"), [Agree]);
}

#[test]
fn doubt_yields_no_conflict() {
    no_conflict_in(
        "Two helicopters searched the coast.",
        "The navy owns nine helicopters.",
        "2 count whole | 9 count whole",
    );
    no_conflict_in(
        "The siege lasted six hours.",
        "Survivors waited two hours for an ambulance.",
        "6 duration whole | 2 duration whole",
    );
    no_conflict(
        "[Nine|killed] people died, [two|killed part] of them girls.",
        "[Nine|killed] people died, [five|killed part] of them children.",
    );
    no_conflict("[Up to 40|killed either] people are feared dead.", TWELVE);
    no_conflict(
        TWELVE,
        "A gas leak closed the mine on Monday. A [fire|background] there killed [70|killed other] people in 1994.",
    );
    // Families are not people, so each is a total of its own.
    no_conflict_in(
        "The flood displaced 5,000 families.",
        "The flood displaced 25,000 people.",
        "5000 displaced whole | 25000 displaced whole",
    );
    no_conflict_in(
        "Some 200 mm of rain fell in 24 hours.",
        "Some 450 mm of rain fell in three days.",
        "200 length whole, 24 duration whole | 450 length whole, 3 duration whole",
    );
    no_conflict("[Several|wounded] people were injured.", "[Forty|wounded] people were injured.");
}

#[test]
fn a_count_for_one_group_is_no_rival_to_the_whole() {
    let reports = [(0, "[Five|killed part] soldiers were killed."), (0, "[Nine|killed] people were killed.")];
    assert_eq!(statuses(&killed(&reports, &[Single], [9, 9, 9]), "soldiers killed"), [Single]);
    let reports = [(MONDAY, "[Five|killed] soldiers were killed."), (TUESDAY, "[Seven|killed] soldiers were killed.")];
    killed(&reports, &[Updated], [7, 7, 7]);
}

#[test]
fn a_count_that_its_words_confine_is_no_rival_to_a_larger_one() {
    no_conflict("[Eight|wounded part] people were critically injured.", "[Forty|wounded] people were injured.");
    no_conflict("[Twenty|wounded] people were taken to hospital.", "[Forty|wounded] people were injured.");
    no_conflict("The hospital received [14|wounded] wounded.", "The blast wounded [50|wounded] people.");
    no_conflict("[Five|killed part] people died at the scene.", "[Seven|killed] people died in the crash.");
    no_conflict("[Three|killed part] Britons were killed in the crash.", "The crash killed [62|killed] people.");
    no_conflict(
        "The storm killed [six|killed part] people in Lagos.",
        "The storm killed [30|killed] people nationwide.",
    );
    no_conflict_in(
        "Police arrested 30 protesters.",
        "Police arrested 80 protesters across the country.",
        "30 arrested whole | 80 arrested whole",
    );
    no_conflict(
        "[Two|wounded part] firefighters were injured at the blaze.",
        "[Thirty|wounded] people were injured at the blaze.",
    );
    no_conflict("Police named [four|killed part] people killed in the fire.", "The fire killed [14|killed].");
    no_conflict("[Two|killed part] more people died after the blast.", "The blast killed [14|killed] people.");
    no_conflict(
        "The storm killed [nine|killed part] people in Lagos.",
        "The storm killed [nine|killed part] people in Lagos and [14|killed part] in Accra.",
    );
    no_conflict(
        "The storm killed [nine|killed part] people in Nigeria.",
        "The storm killed [14|killed] people in Ghana.",
    );
    no_conflict_in("Divers saved 12 more people.", "Divers saved 30 people.", "12 rescued part | 30 rescued part");
}

#[test]
fn words_about_something_else_confine_no_count() {
    let twelve = (TUESDAY, "[Twelve|killed] people died when the barge sank.");
    for five in [
        "[Five|killed] died, [officials|source] at the scene said.",
        "[Nine|wounded] were hurt and another [five|killed] died.",
        "[Five|killed] died and [40|wounded] were taken to hospital.",
    ] {
        killed(&[(MONDAY, five), twelve], &[Updated], [12, 12, 12]);
    }
    let reports = [(MONDAY, "[Five|killed] died at the scene."), (TUESDAY, "[Nine|killed] died at the scene.")];
    killed(&reports, &[Updated], [9, 9, 9]);
}

#[test]
fn one_village_is_no_rival_to_the_whole() {
    let one_of_many = [
        (MONDAY, "Floods have killed [45|killed] people, [officials|source] said."),
        (TUESDAY, "In the village of Kotla, [six|killed part] people were killed."),
    ];
    killed(&one_of_many, &[Single], [45, 45, 45]);
    let same_village = [
        (MONDAY, "In the village of Kotla, [six|killed] people were killed."),
        (TUESDAY, "The flood in Kotla killed [45|killed] people."),
    ];
    killed(&same_village, &[Updated], [45, 45, 45]);
}

#[test]
fn a_conflict_sets_apart_only_the_figures_that_do_not_fit() {
    let reports = [
        (0, "The [army|source] said [five|killed] people died."),
        (0, "[About 25|killed] people died."),
        (0, "[Activists|source] said [24|killed] people died."),
    ];
    assert_eq!(disputed(&reports, [5, 25]).findings[0].why, "5 (army) against 24 (Activists)");
}

#[test]
fn a_follow_up_on_one_survivor_does_not_lower_the_wounded() {
    let follow_up = (20, "Police said [one|wounded part] person was wounded in the leg.");
    let comparison = compared(&[(MONDAY, "[Police|source] said [17|wounded] people were wounded."), follow_up]);
    assert_eq!(comparison.record.wounded.map(|estimate| (estimate.low, estimate.best)), Some((17, 17)));
}

#[test]
fn a_toll_may_include_the_attacker() {
    let comparison = compared(&[
        (0, "A gunman killed [five|killed] people. Police shot [the gunman|killed part] dead."),
        (0, "[Six|killed] people are dead, including [the gunman|killed part]."),
    ]);
    assert_eq!(statuses(&comparison, "people killed"), [Compatible]);
    assert_eq!(comparison.record.killed.map(|estimate| [estimate.low, estimate.high]), Some([5, 6]));
}

#[test]
fn a_report_may_retract_an_earlier_figure() {
    let retraction = (0, "The quake, initially reported at 6.8, had a magnitude of 6.5.");
    let comparison = compared(&[(0, "A magnitude 6.8 earthquake struck."), retraction]);
    assert_eq!(statuses(&comparison, "magnitude"), [Updated]);
}

#[test]
fn a_bare_number_continues_the_total_before_it() {
    let crowd =
        compared(&[(0, "Police said 5,000 people attended the rally, but organisers put the figure at 40,000.")]);
    assert_eq!(statuses(&crowd, "people present"), [Conflict]);
    let quake = compared(&[(0, "A magnitude 7.1 earthquake struck, the survey said. The institute put it at 6.9.")]);
    assert_eq!(statuses(&quake, "magnitude"), [Conflict]);
    no_conflict_in(
        "A magnitude 7.1 earthquake struck.",
        "Aftershocks followed all night, the strongest measuring 5.6.",
        "7.1 magnitude whole | 5.6 magnitude part",
    );
}

#[test]
fn a_dead_man_who_was_shot_is_not_alive_again() {
    let comparison = compared(&[
        (MONDAY, "[Ivo Brandt|victim killed], 52, was killed."),
        (FRIDAY, "[Ivo Brandt|victim wounded] was shot outside a bakery."),
    ]);
    assert_eq!((&comparison.record.wounded, &*comparison.victims[0].fates), (&None, &[Fate::Killed][..]));
}

#[test]
fn a_later_count_of_all_who_were_shot_is_no_rise_in_the_wounded() {
    let comparison = compared(&[
        (MONDAY, "[A man|killed] was killed and [six|wounded] others were wounded."),
        (TUESDAY, "[Seven|wounded either] people were shot."),
    ]);
    assert_eq!(comparison.record.wounded.map(|wounded| wounded.best), Some(6));
}

#[test]
fn a_negated_statement_conflicts() {
    let comparison = compared(&[
        (0, "The emergency exits were locked that night."),
        (0, "The emergency exits were not locked that night."),
    ]);
    assert_eq!(comparison.findings.iter().map(|finding| finding.status).collect::<Vec<_>>(), [Conflict]);
}

#[test]
fn nothing_said_is_no_record() {
    assert_eq!(compare(Vec::new()).findings, []);
    assert_eq!(compared(&[(0, ""), (0, "The mine is closed.")]).record.killed, None);
}

#[test]
fn a_count_of_one_building_cause_or_nation_is_no_rival_to_the_toll() {
    let (fifty, twenty) = ("The quake killed [50|killed] people.", "[Twenty|killed] people were killed.");
    no_conflict(fifty, "The quake killed [nine|killed part] people at a school.");
    let whole = (MONDAY, "The quake killed [39|killed] people and damaged a school.");
    killed(&[whole, (TUESDAY, fifty)], &[Updated], [50, 50, 50]);
    no_conflict("The fire killed [15|killed] people.", "[Nine|killed] people died of smoke inhalation in the fire.");
    no_conflict("[Forty|wounded] people were injured.", "[Twenty-five|wounded part] people suffered minor injuries.");
    no_conflict(twenty, "[Three|killed part] Germans were killed.");
    no_conflict(twenty, "The firm said [four|killed part] of its employees were killed.");
    no_conflict("The blast killed [six|killed] people.", "A second blast killed [two|killed part] people.");
}

#[test]
fn none_in_one_place_denies_no_toll() {
    no_conflict("[Twelve|killed] people died in the crash.", "[No one|killed part] on the ground was killed.");
    no_conflict("[Twelve|killed] people died in the quake.", "[No one|killed part] was killed in the aftershock.");
    no_conflict("[Twelve|killed] people died in the raid.", "There were [no casualties|killed part] among the guards.");
    conflict("[Twelve|killed] people died in the crash.", "[No one|killed] was killed in the crash.");
}

#[test]
fn those_left_over_are_no_rival_to_the_whole() {
    no_conflict_in(
        "Nine gunmen attacked the base.",
        "Two gunmen escaped after the attack on the base.",
        "9 count whole | 2 count whole",
    );
    let (all, left) = ("Thirty miners were trapped.", "Twelve miners remain trapped.");
    no_conflict_in(all, left, "30 trapped whole | 12 trapped whole");
    assert_eq!(statuses(&compared(&[(MONDAY, all), (TUESDAY, left)]), "miners trapped"), [Updated]);
}

#[test]
fn what_others_did_or_did_on_another_day_is_another_figure() {
    no_conflict_in(
        "Coastguards rescued 60 people.",
        "Fishermen rescued 12 people.",
        "60 rescued part | 12 rescued part",
    );
    conflict("Sixty people were rescued, the navy said.", "Rescuers saved 45 people, the mayor said.");
    no_conflict_in(
        "The gunman fired 40 shots.",
        "Police fired 12 shots at the gunman.",
        "40 count whole | 12 count whole",
    );
    no_conflict_in(
        "Crews pulled 14 people from the rubble on Monday.",
        "Crews pulled five people from the rubble on Tuesday.",
        "14 count whole | 5 count whole",
    );
    no_conflict_in(
        "The storm cut power to 80,000 homes.",
        "Power was restored to 30,000 homes after the storm.",
        "80000 count whole | 30000 count whole",
    );
    no_conflict_in(
        "The bus was carrying 45 passengers.",
        "The bus was carrying 47 people, including two drivers.",
        "45 present whole | 47 present whole, 2 present part",
    );
}

#[test]
fn a_claim_that_its_own_report_passes_over_is_not_the_latest() {
    let report = "[More than 500|killed] people were killed when troops cleared a camp in Tevik on Monday. \
        The Health [Ministry|source] said [at least 525|killed disputed] people had been killed. \
        [Ben|source] Okon, a spokesman for the Unity Party, said [more than 3,000|killed disputed] people had been \
        killed.";
    let comparison = disputed(&[(TUESDAY, report)], [500, 3000]);
    assert_eq!(comparison.record.killed.unwrap().best, 525);
}

#[test]
fn an_older_disaster_with_as_many_dead_is_no_evidence() {
    let older = "A tram overturned in Tevik on Monday. \
        It is the [worst|background] crash since 2004, when [seven|killed other] people were killed near Orlan.";
    let reports = [(MONDAY, "[Seven|killed] people were killed when a tram overturned in Tevik."), (MONDAY, older)];
    assert_eq!(killed(&reports, &[Single], [7, 7, 7]).record.killed.unwrap().reports, 1);
}

#[test]
fn the_wounded_beside_a_previous_death_toll_are_replaced_with_it() {
    let report = "The previous death toll was [20|killed replaced] with [50|wounded replaced] others injured. \
        [At least 70|killed] people are dead and [130|wounded] are injured, a [medic|source] said.";
    assert_eq!(killed(&[(0, report)], &[Updated], [70, 70, 70]).record.wounded.unwrap().best, 130);
}

#[test]
fn one_sources_list_of_the_wounded_is_their_total() {
    let list = "Gunmen killed [40|killed] people at a school in Tevik. The siege lasted all day. \
        Parents waited at the gate. Smoke rose from the hall. \
        Officials said [61|wounded part] pupils and [three|wounded part] teachers were wounded.";
    let reports = [(0, "[Forty|killed] people died in the attack on a Tevik school."), (0, list)];
    assert_eq!(killed(&reports, &[Agree], [40, 40, 40]).record.wounded.unwrap().best, 64);
}
