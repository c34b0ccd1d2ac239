use crossread::amend::*;
use crossread::{Bound, Casualty, Reader, Reading, Report};

fn claim(casualty: Casualty, value: u64, role: Role) -> Claim {
    Claim { casualty, value: Some(value), bound: Bound::Exact, up_to: None, group: None, role }
}

fn relabel(reading: &Reading, changes: &[Change]) -> Reading {
    Reader::new().read_labelled(reading.report.clone(), relabelled(reading, changes))
}

/// Reads the text, decides on the figures with these values, and checks that the indexes hold.
fn amend(text: &str, decisions: &[(u64, Option<Claim>)]) -> Reading {
    let reading = Reader::new().read(Report::new("a", text));
    let change = |&(value, claim): &(u64, _)| {
        let index = reading.figures.iter().position(|figure| figure.value == Some(value as f64)).unwrap();
        Change { span: reading.figures[index].span, figure: Some(index), claim, source: None }
    };
    let changes: Vec<_> = decisions.iter().map(change).collect();
    let reading = relabel(&reading, &changes);
    for count in &reading.counts {
        let sum: f64 = count.figures.iter().filter_map(|&index| reading.figures[index].value).sum();
        assert_eq!(sum, count.value as f64, "{count:?}");
    }
    reading
}

const GROUPS: &str = "The blast killed 40 pupils and three teachers, and wounded 60 people.";

#[test]
fn a_sum_follows_its_parts() {
    assert_eq!(amend(GROUPS, &[]).toll.killed, Some(43));
    assert_eq!(amend(GROUPS, &[(40, None)]).toll.killed, Some(3));
    assert_eq!(amend(GROUPS, &[(3, Some(claim(Casualty::Killed, 5, Role::Addend)))]).toll.killed, Some(45));
    assert_eq!(amend(GROUPS, &[(3, Some(claim(Casualty::Killed, 3, Role::Subset)))]).toll.killed, Some(40));
}

#[test]
fn a_figure_moves_between_entries() {
    let toll = amend(GROUPS, &[(3, Some(claim(Casualty::Wounded, 3, Role::Addend)))]).toll;
    assert_eq!((toll.killed, toll.wounded), (Some(40), Some(63)));
    let toll = amend(GROUPS, &[(3, Some(claim(Casualty::AttackersKilled, 3, Role::Total)))]).toll;
    assert_eq!((toll.killed, toll.attackers_killed), (Some(40), Some(3)));
}

#[test]
fn an_entry_without_figures_is_unknown_and_not_zero() {
    assert_eq!(amend(GROUPS, &[(40, None), (3, None)]).toll.killed, None);
    for role in [Role::Background, Role::Unconfirmed, Role::Replaced] {
        assert_eq!(amend(GROUPS, &[(60, Some(claim(Casualty::Wounded, 60, role)))]).toll.wounded, None);
    }
}

#[test]
fn a_replaced_count_stands_again_when_its_replacement_is_rejected() {
    assert_eq!(amend("The death toll rose to 45 from 38.", &[(45, None)]).toll.killed, Some(38));
}

#[test]
fn a_repeat_is_decided_with_its_figure_or_else_goes_on_saying_its_number() {
    let text = "Fourteen people were killed in a fire and six are missing. Police confirmed that 14 people died.";
    let read = Reader::new().read(Report::new("a", text));
    let both: Vec<_> = (0..read.figures.len()).filter(|&index| read.figures[index].value == Some(14.0)).collect();
    assert_eq!(both.iter().map(|&index| claims(&read)[index].unwrap().role).collect::<Vec<_>>(), [Role::Total; 2]);
    let counts = |figures: &[usize], claim| {
        let change =
            |&index: &usize| Change { span: read.figures[index].span, figure: Some(index), claim, source: None };
        let reading = relabel(&read, &figures.iter().map(change).collect::<Vec<_>>());
        let mut values: Vec<_> = reading.counts.iter().map(|count| count.value).collect();
        values.sort_unstable();
        values
    };
    let forty_one = Some(claim(Casualty::Killed, 41, Role::Total));
    assert_eq!(counts(&both, None), [6]);
    assert_eq!(counts(&both, forty_one), [6, 41]);
    assert_eq!(counts(&both, Some(claim(Casualty::Missing, 14, Role::Addend))), [20]);
    for one in both.chunks(1) {
        assert_eq!((counts(one, None), counts(one, forty_one)), (vec![6, 14], vec![6, 14, 41]));
    }
}

#[test]
fn accepting_what_was_read_changes_nothing() {
    let read = amend(GROUPS, &[]);
    let accepted: Vec<_> =
        claims(&read).into_iter().flatten().map(|claim| (claim.value.unwrap(), Some(claim))).collect();
    assert_eq!(accepted.len(), 3);
    let amended = amend(GROUPS, &accepted);
    assert_eq!((amended.toll, claims(&amended)), (read.toll, claims(&read)));
}
