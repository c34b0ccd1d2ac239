//! The main event's whole counts: their findings, their entries in the record, and the timeline.

use super::amount::{Amount, Fit};
use super::doc::Doc;
use super::estimate::estimate;
use super::verdict::Topic;
use super::weigh::{Course, Weighed};
use super::{Draft, Use, counts};
use crate::moment::before;
use crate::{Bound, Casualty, Certainty, Figure, FindingKind, Group, Scope, Status, TollPoint};

pub(super) fn reconcile(docs: &[Doc<'_>], draft: &mut Draft) {
    for &casualty in Casualty::ALL {
        let claims = counts::claims(docs, casualty, &mut draft.used);
        if claims.is_empty() {
            continue;
        }
        let weighed = Weighed::new(claims, if casualty == Casualty::Missing { Course::Varies } else { Course::Rises });
        let topic = Topic::new(name(casualty), FindingKind::Toll, Scope::Main);
        draft.findings.extend(topic.findings(&weighed));
        denials(docs, casualty, &weighed, &topic, draft);
        draft.timeline.extend(points(casualty, &weighed));
        *draft.record.entry(casualty) = estimate(&weighed);
    }
    civilians_denied(docs, draft);
}

fn name(casualty: Casualty) -> &'static str {
    match casualty {
        Casualty::Killed => "people killed",
        Casualty::Wounded => "people wounded",
        Casualty::Missing => "people missing",
        _ => "attackers killed",
    }
}

/// The entry of the toll that a figure falls under.
pub(crate) fn casualty_of(figure: &Figure) -> Option<Casualty> {
    match figure.measure.as_str() {
        "killed" if figure.group == Some(Group::Attackers) => Some(Casualty::AttackersKilled),
        "killed" => Some(Casualty::Killed),
        "wounded" => Some(Casualty::Wounded),
        "missing" => Some(Casualty::Missing),
        _ => None,
    }
}

/// The main event's figures under one entry that are part of no other.
pub(super) fn wholes<'a>(
    doc: &Doc<'a>,
    casualty: Casualty,
    certainty: Certainty,
) -> impl Iterator<Item = (usize, &'a Figure)> {
    doc.reading.figures.iter().enumerate().filter(move |(_, figure)| {
        let whole = figure.scope == Scope::Main && figure.part_of.is_none();
        whole && figure.certainty == certainty && casualty_of(figure) == Some(casualty)
    })
}

/// A conflict for each standing count that someone denies.
fn denials(docs: &[Doc<'_>], casualty: Casualty, weighed: &Weighed<'_>, topic: &Topic, draft: &mut Draft) {
    let denied = docs.iter().flat_map(|doc| wholes(doc, casualty, Certainty::Denied).map(move |found| (doc, found)));
    let denied: Vec<_> = denied.filter(|(_, (_, figure))| figure.value > Some(1.0)).collect();
    for side in weighed.leading.iter().map(|&index| &weighed.sides[index]).filter(|side| side.firm && !side.replaced) {
        let same = |figure| Amount::of(figure).is_some_and(|amount| amount.fit(side.amount) == Fit::Same);
        let denials: Vec<_> = denied.iter().filter(|(_, (_, figure))| same(figure)).collect();
        let Some((doc, (_, first))) = denials.first() else { continue };
        let why =
            format!("{} is denied by {}", side.amount, doc.reading.speaker(first.attribution).unwrap_or(doc.label()));
        let stated = side.claims.iter().flat_map(|claim| claim.evidence(0));
        let against = denials.iter().map(|(doc, (_, figure))| doc.cite(figure.span, figure.attribution, 1));
        draft.findings.push(topic.finding(Status::Conflict, "figure-denied", why, stated.chain(against).collect()));
        draft.used.extend(denials.iter().map(|(doc, (index, _))| ((doc.index, *index), Use::Whole)));
    }
}

/// "No civilians were harmed" against a count of dead civilians, which no one measure would bring together.
fn civilians_denied(docs: &[Doc<'_>], draft: &mut Draft) {
    let figures = docs.iter().flat_map(|doc| doc.reading.figures.iter().enumerate().map(move |found| (doc, found)));
    let civilians = figures.filter(|(_, (_, figure))| {
        figure.group == Some(Group::Civilians) && figure.scope == Scope::Main && figure.certainty == Certainty::Stated
    });
    let (none, some): (Vec<_>, Vec<_>) = civilians.partition(|(_, (_, figure))| figure.value == Some(0.0));
    let unharmed = |(_, (_, figure)): &(_, (_, &Figure))| matches!(&*figure.measure, "wounded" | "casualties");
    let Some((denier, (index, denial))) = none.into_iter().rfind(unharmed) else { return };
    let dead = some.iter().filter(|(doc, (_, figure))| {
        let rival = doc.voice != denier.voice && !before(denier.published, doc.published);
        rival && figure.measure == "killed" && figure.replaced_by.is_none()
    });
    let mut evidence: Vec<_> = dead.map(|(doc, (_, figure))| doc.cite(figure.span, figure.attribution, 0)).collect();
    if let Some(speaker) = denier.reading.speaker(denial.attribution).filter(|_| !evidence.is_empty()) {
        evidence.push(denier.cite(denial.span, denial.attribution, 1));
        let why = format!("civilians are reported killed, but none was harmed according to {speaker}");
        let topic = Topic::new("civilians harmed", FindingKind::Toll, Scope::Main);
        draft.findings.push(topic.finding(Status::Conflict, "figure-denied", why, evidence));
        draft.used.insert((denier.index, index), Use::Whole);
    }
}

/// Each count with the index of its report, by which the timeline is sorted.
fn points<'a>(casualty: Casualty, weighed: &'a Weighed<'a>) -> impl Iterator<Item = (usize, TollPoint)> {
    let sides = weighed.sides.iter().enumerate().filter(|(_, side)| side.amount.bound != Bound::Vague);
    sides.flat_map(move |(n, side)| {
        side.claims.iter().filter_map(move |claim| {
            let point = crate::made!(TollPoint {
                casualty,
                value: side.amount.value as u64,
                bound: side.amount.bound,
                published: claim.doc.reading.report.published.clone(),
                replaced: side.replaced,
                stale: side.replaced && before(side.replaced_at, claim.doc.published),
                evidence: claim.evidence(n).next()?,
            });
            Some((claim.doc.index, point))
        })
    })
}
