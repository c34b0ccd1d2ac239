//! Patches a reading's figures, and the counts and victims that rest on them.

use std::collections::{BTreeMap, BTreeSet};

use super::claim::{Claim, Role, claims, repeats};
use crate::{Bound, Casualty, Certainty, Count, Covers, Figure, Group, Order, Reading, Scope, Span, Toll};

/// The name of the rule on whatever a reviewer stated.
const RULE: &str = "reviewer";

/// Whether a reviewer stated a figure. What it covers is then not judged again.
pub fn is_reviewers(figure: &Figure) -> bool {
    figure.rule == RULE
}

/// One decision about one reading.
#[derive(Debug, Clone, Copy)]
pub struct Change {
    /// The words.
    pub span: Span,
    /// The reader's figure for those words, if it has one.
    pub figure: Option<usize>,
    /// What the words say; `None` if they count no casualties.
    pub claim: Option<Claim>,
}

/// Applies changes, oldest first. Their `figure` indexes refer to the reading as it is passed in,
/// and of several changes to one figure the last holds.
pub fn apply(reading: &mut Reading, changes: &[Change]) {
    if changes.is_empty() {
        return;
    }
    let read = claims(reading);
    let last: BTreeMap<usize, usize> =
        changes.iter().enumerate().filter_map(|(turn, change)| Some((change.figure?, turn))).collect();
    let held = |index: usize| last.get(&index).map_or(read[index], |&turn| changes[turn].claim);
    let repeats: BTreeMap<_, _> = repeats(reading).into_iter().map(|(at, count)| (at, count.figures.clone())).collect();
    let mut rejected = BTreeSet::new();
    for (turn, change) in changes.iter().enumerate() {
        match (change.figure, change.claim) {
            (Some(index), claim) if last[&index] != turn || claim == read[index] => {}
            (Some(index), None) => {
                withdraw(reading, index);
                restate_victims(reading, index, None);
                rejected.insert(index);
            }
            (Some(index), Some(claim)) => {
                restate_victims(reading, index, Some(claim));
                match repeats.get(&index) {
                    // Corrected along with what it repeats, it is still a repeat.
                    Some(counted) if counted.iter().any(|&other| held(other) == Some(claim)) => {
                        describe(&mut reading.figures[index], claim);
                    }
                    Some(_) => correct(reading, index, None, claim),
                    None => correct(reading, index, read[index], claim),
                }
            }
            (None, Some(claim)) => {
                reading.figures.push(crate::made!(Figure {
                    span: change.span,
                    unit: "people".into(),
                    attribution: attribution_of(reading, change.span)
                }));
                reading.unread.retain(|sentence| !sentence.overlaps(change.span));
                correct(reading, reading.figures.len() - 1, None, claim);
            }
            (None, None) => {}
        }
    }
    for (&index, counted) in &repeats {
        let left_alone = held(index).filter(|&claim| Some(claim) == read[index] && claim.role == Role::Total);
        if let Some(claim) = left_alone.filter(|_| counted.iter().any(|&other| held(other) != read[other])) {
            stand_alone(reading, index, claim);
        }
    }
    renumber(reading, &rejected);
    reading.toll = Toll::of(&reading.counts);
    place_in_incidents(reading);
}

/// Keeps the incidents in step with what the figures now cover.
fn place_in_incidents(reading: &mut Reading) {
    for figure in reading.figures.iter_mut().filter(|figure| is_reviewers(figure)) {
        if figure.covers != Covers::Other {
            figure.incident = 0;
        } else if figure.incident == 0 {
            figure.incident = reading.incidents.len();
            reading.incidents.push(crate::made!(Incident { spans: vec![figure.span] }));
        }
    }
    if let Some(main) = reading.incidents.first_mut() {
        main.toll = reading.toll;
    }
}

/// A repeat still says its number when the figure that it repeated no longer does.
fn stand_alone(reading: &mut Reading, index: usize, claim: Claim) {
    let says_it =
        |count: &Count| (count.casualty, Some(count.value), count.replaced) == (claim.casualty, claim.value, false);
    if let Some(value) = claim.value.filter(|_| !reading.counts.iter().any(says_it)) {
        let Figure { rule, attribution, .. } = &reading.figures[index];
        reading.counts.push(crate::made!(Count { rule: rule.clone(), ..count_of(index, *attribution, value, claim) }));
    }
}

fn count_of(index: usize, attribution: Option<usize>, value: u64, claim: Claim) -> Count {
    let Claim { casualty, bound, up_to, role, .. } = claim;
    let (figures, replaced) = (vec![index], role == Role::Replaced);
    crate::made!(Count {
        casualty,
        value,
        bound,
        up_to,
        figures,
        attribution,
        replaced,
        update: false,
        rule: RULE.into()
    })
}

fn attribution_of(reading: &Reading, span: Span) -> Option<usize> {
    reading.attributions.iter().rposition(|said| said.content.iter().any(|content| content.contains(span)))
}

fn correct(reading: &mut Reading, index: usize, was: Option<Claim>, claim: Claim) {
    let same_place = was.filter(|was| (was.casualty, was.role) == (claim.casualty, claim.role));
    match (same_place.and_then(|was| was.value), claim.value) {
        // Only the number changes, so the counts keep their rank and their other figures.
        (Some(old), Some(new)) => {
            for count in reading.counts.iter_mut().filter(|count| count.figures.contains(&index)) {
                let others = if claim.role == Role::Total { 0 } else { count.value.saturating_sub(old) };
                count.value = others.saturating_add(new);
                if claim.role != Role::Addend || claim.bound != Bound::Exact {
                    (count.bound, count.up_to) = (claim.bound, claim.up_to.filter(|_| claim.role != Role::Addend));
                }
                count.rule = RULE.into();
            }
        }
        _ => {
            withdraw(reading, index);
            enter(reading, index, claim);
        }
    }
    describe(&mut reading.figures[index], claim);
}

fn describe(figure: &mut Figure, claim: Claim) {
    figure.measure = claim.casualty.fate().name().into();
    figure.group = match claim.casualty {
        Casualty::AttackersKilled => Some(Group::Attackers),
        Casualty::Killed if claim.role != Role::Subset => claim.group.filter(|&group| group != Group::Attackers),
        _ => claim.group,
    };
    figure.value = claim.value.map(|value| value as f64);
    figure.bound = claim.bound;
    if let Some(value) = figure.value {
        (figure.low, figure.high) = match claim.bound {
            Bound::About => (Some((value * 0.9).floor()), Some((value * 1.1).ceil())),
            Bound::AtLeast => (Some(value), None),
            Bound::MoreThan => (Some(value + 1.0), None),
            Bound::AtMost => (None, Some(value)),
            Bound::FewerThan => (None, Some((value - 1.0).max(0.0))),
            Bound::Range => (Some(value), claim.up_to.map(|high| high as f64)),
            _ => (Some(value), Some(value)),
        };
    }
    figure.scope = if claim.role == Role::Background { Scope::Background } else { Scope::Main };
    figure.certainty = if claim.role == Role::Unconfirmed { Certainty::Unconfirmed } else { Certainty::Stated };
    figure.covers = match claim.role {
        Role::Total | Role::Replaced if claim.casualty != Casualty::AttackersKilled => Covers::Whole,
        Role::Background => Covers::Other,
        Role::Unconfirmed => Covers::Unclear,
        _ => Covers::Part,
    };
    if let Some(coverage) = &mut figure.coverage {
        (coverage.judgement, coverage.unknown) = (None, None);
        coverage.order = coverage.order.max(Order::Unmarked);
    }
    figure.setting.described = false;
    figure.rule = RULE.into();
}

/// Takes a figure out of every count, and frees the figures that it replaced.
fn withdraw(reading: &mut Reading, index: usize) {
    let value = reading.figures[index].value.unwrap_or(0.0) as u64;
    let Reading { figures, counts, .. } = reading;
    counts.retain_mut(|count| {
        if !count.figures.contains(&index) {
            return true;
        }
        count.figures.retain(|&other| other != index);
        let repeated = count.figures.iter().any(|&other| figures[other].value == Some(count.value as f64));
        if !repeated {
            count.value = count.value.saturating_sub(value);
            count.up_to = count.up_to.map(|high| high.saturating_sub(value));
        }
        if count.figures.iter().all(|&other| figures[other].bound == Bound::Exact) {
            (count.bound, count.up_to) = (Bound::Exact, None);
        }
        !count.figures.is_empty()
    });
    for (other, figure) in figures.iter_mut().enumerate() {
        if figure.replaced_by == Some(index) {
            figure.replaced_by = None;
            counts.iter_mut().filter(|count| count.figures == [other]).for_each(|count| count.replaced = false);
        }
    }
    (figures[index].part_of, figures[index].replaced_by) = (None, None);
}

/// Gives a withdrawn or new figure the place that its claim asks for.
fn enter(reading: &mut Reading, index: usize, claim: Claim) {
    let standing = reading.counts.iter().position(|count| count.casualty == claim.casualty && !count.replaced);
    let standing_figure = standing.and_then(|at| reading.counts[at].figures.first().copied());
    match claim.role {
        Role::Subset => reading.figures[index].part_of = standing_figure,
        Role::Replaced => reading.figures[index].replaced_by = standing_figure,
        _ => {}
    }
    let Some(value) = claim.value else { return };
    match (claim.role, standing) {
        (Role::Addend, Some(at)) => {
            let count = &mut reading.counts[at];
            if count.up_to.is_some() || claim.up_to.is_some() {
                count.up_to = Some(count.up_to.unwrap_or(count.value).saturating_add(claim.up_to.unwrap_or(value)));
            }
            count.value = count.value.saturating_add(value);
            count.figures.push(index);
            if count.bound == Bound::Exact {
                count.bound = claim.bound;
            }
            count.rule = RULE.into();
        }
        (Role::Total | Role::Addend | Role::Replaced, _) => {
            reading.counts.insert(0, count_of(index, reading.figures[index].attribution, value, claim));
        }
        (Role::Subset | Role::Unconfirmed | Role::Background, _) => {}
    }
}

/// A figure for one person stands for a victim, who shares its fate.
fn restate_victims(reading: &mut Reading, index: usize, claim: Option<Claim>) {
    let Figure { span, value, .. } = reading.figures[index];
    if value != Some(1.0) {
        return;
    }
    let fate = claim.filter(|claim| claim.role != Role::Background).map(|claim| claim.casualty.fate());
    reading.victims.retain_mut(|victim| {
        let meant = victim.spans.iter().any(|words| words.overlaps(span));
        if let (true, Some(fate)) = (meant, fate) {
            victim.fate = fate;
        }
        !meant || fate.is_some()
    });
}

/// Drops the rejected figures, restores the order of the text, and mends every index.
fn renumber(reading: &mut Reading, rejected: &BTreeSet<usize>) {
    let mut moved = vec![None; reading.figures.len()];
    let mut kept: Vec<_> = reading.figures.drain(..).enumerate().filter(|(old, _)| !rejected.contains(old)).collect();
    kept.sort_by_key(|(_, figure)| figure.span.start);
    for (new, (old, _)) in kept.iter().enumerate() {
        moved[*old] = Some(new);
    }
    for (_, mut figure) in kept {
        figure.part_of = figure.part_of.and_then(|old| moved[old]);
        figure.replaced_by = figure.replaced_by.and_then(|old| moved[old]);
        reading.figures.push(figure);
    }
    for count in &mut reading.counts {
        count.figures = count.figures.iter().filter_map(|&old| moved[old]).collect();
    }
}
