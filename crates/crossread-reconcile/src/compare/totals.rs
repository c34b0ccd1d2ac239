//! Gathers the claims that the reports make for one whole entry of the toll.
//!
//! A total is a figure that covers the whole event, or a count that a report's reader worked out from people who
//! are all apart. Nothing is added up across reports.

use std::collections::BTreeSet;

use super::amount::Amount;
use super::claim::Claim;
use super::deaths;
use super::doc::{Doc, distinct, is_within_first, middle};
use crate::amend::is_reviewers;
use crate::moment::before;
use crate::weights::{About, Signs, Weights, log_odds};
use crate::{Bound, Casualty, Certainty, Count, Covers, Figure, Group, Order, Reading};

/// A report's counts for one entry are looked through up to this many.
const COUNTS: usize = 16;
/// With no more dead than this, a report tells of each casualty.
const FEW: u64 = 3;
/// Doubt never yields a conflict, so a figure must be this likely to be whole before it can dispute another.
const FIRM: f32 = 0.65;
const PLAIN: f32 = 0.9;

pub(super) fn claims<'a>(docs: &'a [Doc<'a>], casualty: Casualty, weights: &Weights) -> Vec<Claim<'a>> {
    let mut claims: Vec<_> = docs.iter().flat_map(|doc| written(doc, casualty)).collect();
    deaths::follow(docs, casualty, &mut claims);
    let values: BTreeSet<_> = claims
        .iter()
        .filter(|it| it.chance > 0.5 && it.amount.bound != Bound::Vague)
        .map(|it| it.amount.value as u64)
        .collect();
    let standing = claims.iter().filter(|claim| !claim.withdrawn).map(|claim| claim.amount.value as u64);
    let standing: BTreeSet<_> = standing.filter(|value| values.contains(value)).collect();
    let latest = docs.iter().filter_map(|doc| doc.published).max();
    let few_dead = middle(docs.iter().map(|doc| doc.reading.toll.killed.unwrap_or(0)).collect()) <= Some(FEW);
    for doc in docs {
        let counts = doc.reading.counts.iter().filter(|count| count.casualty == casualty).take(COUNTS);
        claims.extend(counts.filter_map(|count| {
            worked_out(doc, count, (&standing, few_dead, !before(doc.published, latest)), weights)
        }));
        claims.extend(retracted(doc, casualty, &values));
    }
    set_aside_with_attackers(&mut claims, &values);
    deaths::follow(docs, casualty, &mut claims);
    claims
}

/// The entry of the toll that a figure falls under.
pub(crate) fn entry_of(reading: &Reading, figure: &Figure) -> Option<Casualty> {
    let fate = figure.fate()?;
    Some(if reading.counts_apart(figure) { Casualty::AttackersKilled } else { fate.entry() })
}

/// The chance that the weights gave a figure of being the whole count.
fn chance_of(figure: &Figure) -> Option<f32> {
    let judged = figure.coverage.as_ref().and_then(|it| it.judgement.as_ref()).map(|it| f32::from(it.whole) / 100.0);
    if is_reviewers(figure) { Some(1.0) } else { judged }
}

/// Whether the words offer it as a count of everyone: "20 people were killed, doctors said".
fn is_unconfined(reading: &Reading, figure: &Figure) -> bool {
    // Where a report's first sentence puts the count, it puts the event.
    let opens = is_within_first(1, reading, figure.span);
    figure.coverage.as_ref().is_none_or(|coverage| (opens || coverage.area.is_none()) && coverage.limits.is_empty())
}

fn is_written_total(figure: &Figure) -> bool {
    let counted = !figure.setting.described || figure.value == Some(0.0);
    matches!(figure.covers, Covers::Whole | Covers::Unclear)
        && figure.certainty == Certainty::Stated
        && counted
        && chance_of(figure).is_some()
}

fn written<'a>(doc: &'a Doc<'a>, casualty: Casualty) -> impl Iterator<Item = Claim<'a>> {
    let reading = doc.reading;
    // "No one was hurt" is a count only where the reader made it one: not if it is of one place, or someone was.
    let is_count = move |figure: &Figure| {
        figure.value != Some(0.0) || reading.toll.get(casualty) == Some(0) || is_reviewers(figure)
    };
    let totals = reading
        .figures
        .iter()
        .filter(move |it| is_written_total(it) && entry_of(reading, it) == Some(casualty) && is_count(it));
    totals.filter_map(move |figure| {
        let claim = Claim::new(doc, figure, Amount::of(figure)?);
        // "Down from 19" makes the figure that replaces it a correction.
        let replaces_more =
            |old: &Count| old.casualty == casualty && old.replaced && old.value as f64 > claim.amount.value;
        let lowered = claim.order == Order::Newer && reading.counts.iter().take(COUNTS).any(replaces_more);
        Some(Claim {
            chance: chance_of(figure)?,
            firm: figure.covers == Covers::Whole && (chance_of(figure)? >= FIRM || is_unconfined(reading, figure)),
            plain: figure.covers == Covers::Whole && (chance_of(figure)? >= PLAIN || is_unconfined(reading, figure)),
            withdrawn: claim.withdrawn || (is_reviewers(figure) && figure.replaced_by.is_some()),
            order: if lowered { Order::Corrected } else { claim.order },
            ..claim
        })
    })
}

/// A count that is no written total: a sum, people told of one by one, attackers, or the headline's number.
fn worked_out<'a>(
    doc: &'a Doc<'a>,
    count: &Count,
    (totals, few_dead, is_latest): (&BTreeSet<u64>, bool, bool),
    weights: &Weights,
) -> Option<Claim<'a>> {
    let mut claim = Claim::of_count(doc, count);
    let (figures, reading) = (&claim.figures, doc.reading);
    let is_written =
        matches!(figures[..], [only] if is_written_total(only) && entry_of(reading, only) == Some(count.casualty));
    if is_written
        || figures.iter().any(|it| it.covers == Covers::Other)
        || (figures.is_empty() && count.in_title.is_none())
    {
        return None;
    }
    let sentences = distinct(figures.iter().map(|figure| reading.sentence_of(figure.span)));
    let described = !figures.is_empty() && figures.iter().all(|figure| figure.setting.described);
    let of_attackers = count.casualty == Casualty::AttackersKilled;
    let given = totals.contains(&count.value);
    let larger = totals.last().is_some_and(|&most| most > count.value);
    if larger && !described && !of_attackers && figures.len() == 1 && !is_reviewers(figures[0]) {
        return None;
    }
    let coverages = || figures.iter().filter_map(|figure| figure.coverage.as_deref());
    let opens = reading
        .figures
        .iter()
        .find(|it| it.is_casualty() && it.covers != Covers::Other)
        .map(|it| reading.sentence_of(it.span));
    let mut signs = Signs::new();
    signs.note([
        ("in the headline", count.in_title.is_some()),
        ("one figure that was judged a part", figures.len() == 1 && !described),
        ("one person who is described", figures.len() == 1 && described),
        ("a sum within one sentence", figures.len() > 1 && sentences == 1),
        ("a sum over several sentences", sentences > 1),
        (
            "in the report's first sentence with a count",
            figures.iter().any(|it| opens.is_some_and(|opens| opens.contains(it.span))),
        ),
        ("a term is limited", coverages().any(|coverage| !coverage.limits.is_empty())),
        ("a term has an area", coverages().any(|coverage| coverage.area.is_some() || coverage.unknown.is_some())),
        (
            "a term is a total itself",
            figures.len() > 1 && figures.iter().any(|it| it.covers == Covers::Whole && it.value > Some(1.0)),
        ),
        ("a written total is the same", given),
        ("a written total is larger", larger && !given),
        ("above every written total", !totals.is_empty() && !larger && !given),
        (
            "the report has a vague count of the same",
            reading
                .figures
                .iter()
                .any(|it| it.value.is_none() && it.covers == Covers::Whole && it.fate() == Some(count.casualty.fate())),
        ),
        ("of the wounded", count.casualty == Casualty::Wounded),
        ("of nobody", count.value == 0),
    ]);
    let own = figures.iter().filter(|_| figures.len() == 1).find_map(|figure| chance_of(figure));
    signs.measure("its figure seems whole", own.map_or(0.0, log_odds) / 2.0);
    let small = described && few_dead;
    let about = || About { casualty: Some(count.casualty), values: vec![Some(count.value)], ..About::default() };
    claim.chance = match () {
        () if figures.iter().any(|figure| is_reviewers(figure)) => 1.0,
        // No key counts attackers, so the reader's own count of them is taken as it is.
        () if of_attackers => {
            if described {
                0.6
            } else {
                0.9
            }
        }
        // Whoever an early report describes as missing has been found by the time that later ones leave them out.
        () if described && count.casualty == Casualty::Missing && !is_latest => return None,
        // In a small event, the people told of are all that there are. No key of a whole article shows that.
        () if small && totals.first().is_none_or(|&least| least > FEW.max(2 * count.value)) => {
            weights.chance("total", &signs, about).max(0.75)
        }
        () => weights.chance("total", &signs, about),
    };
    // "A teacher was killed" does not say that nobody else was.
    claim.firm = sentences == 1 && !described && (of_attackers || figures.len() > 1);
    Some(claim)
}

/// "Seven died, including the gunman" counts more people than six dead and a gunman do, and is no rival to them.
fn set_aside_with_attackers(claims: &mut [Claim<'_>], totals: &BTreeSet<u64>) {
    for claim in claims.iter_mut().filter(|claim| !claim.derived) {
        let figures = &claim.doc.reading.figures;
        let Some(whole) = claim.figures.first().map(|own| figures.partition_point(|it| it.span < own.span)) else {
            continue;
        };
        let parts = figures[whole..].iter().take(COUNTS).filter(|it| it.part_of == Some(whole));
        let attackers: f64 = parts.filter(|it| it.group == Some(Group::Attackers)).filter_map(|it| it.value).sum();
        if attackers > 0.0 && totals.contains(&((claim.amount.value - attackers) as u64)) {
            (claim.firm, claim.with_attackers) = (false, true);
        }
    }
}

/// "Officials had earlier put it at 11" retracts another report's 11.
fn retracted<'a>(doc: &'a Doc<'a>, casualty: Casualty, totals: &BTreeSet<u64>) -> impl Iterator<Item = Claim<'a>> {
    let own = doc.reading.toll.get(casualty);
    let bare = doc
        .reading
        .figures
        .iter()
        .filter(|it| it.measured() == crate::Measure::Count && it.unit.is_empty() && it.covers != Covers::Other);
    let claims = bare.filter_map(move |figure| Some(Claim::new(doc, figure, Amount::of(figure)?)));
    claims.filter(move |claim| {
        let value = claim.amount.value as u64;
        claim.withdrawn && value > 1 && own.is_some_and(|own| own != value) && totals.contains(&value)
    })
}
