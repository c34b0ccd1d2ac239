//! The main event's whole counts: their findings, their entries in the record, and the timeline.

use super::amount::{Amount, Fit};
use super::candidates::{self, entry_of};
use super::choice::{Choice, Entry, choose};
use super::claim::Claim;
use super::dispute::Question;
use super::doc::Doc;
use super::estimate::{estimate, mark_sure};
use super::side;
use super::verdict::Topic;
use super::weigh::Weighed;
use super::{Draft, Use, by_model};
use crate::moment::before;
use crate::weights::Weights;
use crate::{
    Casualty, Certainty, Covers, Fate, Figure, FindingKind, Group, Measure, Origin, Rule, Scope, Status, TollPoint,
};

pub(super) fn reconcile(docs: &[Doc<'_>], weights: &Weights, draft: &mut Draft) {
    for &casualty in Casualty::ALL {
        let entry = Entry::new(casualty, docs, draft.record.killed.as_ref().map(|killed| killed.best));
        let mut claims = candidates::claims(entry);
        // What the parser adds up in a report that a second reader has read is a sum that the reader did not make.
        claims.retain(|it| it.doc.model().is_none() || it.candidate.is_none_or(|it| it.by > Origin::BuiltIn));
        let is_reviewed = claims.iter().any(|it| it.by() == Origin::Reviewer);
        let all = side::sides(claims);
        let has_decisions = docs.iter().flat_map(|doc| &doc.reading.labels.counts).any(|it| it.by == Origin::Reviewer);
        let choice = match by_model::filed(&all) {
            _ if is_reviewed || !draft.is_read_by_model => choose(&all, entry, weights),
            Some((side, chance)) => Some(Choice { side, chance, signs: String::new(), by: Origin::Model }),
            // A reviewer may have rejected the count that it gave.
            None => choose(&all, entry, weights).filter(|_| has_decisions && is_given_by_model(docs, casualty)),
        };
        let (mut sides, mut doubtful, mut current) = (Vec::new(), Vec::new(), None);
        for (at, side) in all.into_iter().enumerate() {
            let chosen = choice.as_ref().is_some_and(|choice| choice.side == at);
            current = current.or(chosen.then_some(sides.len()));
            match side.narrowed(|claim| is_total(claim, casualty)).map_err(|side| *side) {
                Ok(side) | Err(side) if chosen => sides.push(side.standing_again()),
                Ok(side) => sides.push(side),
                Err(side) => doubtful.push(side),
            }
        }
        let question = &Question { weights, column: "dispute.toll", more: &|_, _, _| {} };
        let weighed = Weighed::new(sides, current, entry.course(), question);
        for claim in weighed.claims() {
            let how = if claim.derived { Use::Term } else { Use::Whole };
            draft.used.extend(claim.figures.iter().map(|figure| ((claim.doc.index, figure.span), how)));
        }
        let topic = Topic::new(name(casualty), FindingKind::Toll, Scope::Main);
        draft.findings.extend(topic.findings(&weighed));
        if !draft.is_read_by_model {
            denials(docs, casualty, &weighed, &topic, draft);
        }
        draft.timeline.extend(points(casualty, &weighed));
        *draft.record.entry(casualty) = estimate(&weighed).zip(choice).map(|(mut estimate, choice)| {
            mark_sure(&mut estimate, (&weighed, &doubtful), (entry, choice), weights);
            estimate
        });
    }
    if !draft.is_read_by_model {
        civilians_denied(docs, draft);
    }
}

fn is_given_by_model(docs: &[Doc<'_>], casualty: Casualty) -> bool {
    docs.iter().filter_map(Doc::model).flat_map(|labels| &labels.tolls).any(|toll| toll.casualty == casualty)
}

/// Whether a claim is shown as a count of everyone: it is labelled so, or it is its own report's toll.
fn is_total(claim: &Claim<'_>, casualty: Casualty) -> bool {
    let reading = claim.doc.reading;
    let is_filed = |candidate: &crate::Candidate| {
        reading.counts.iter().find(|it| it.casualty == casualty) == Some(&candidate.count)
    };
    let is_labelled = claim.is_written() && claim.figures.iter().any(|figure| figure.covers == Covers::Whole);
    is_labelled || claim.candidate.is_some_and(|it| it.filed.is_some() || (claim.doc.model().is_none() && is_filed(it)))
}

pub(super) fn name(casualty: Casualty) -> &'static str {
    match casualty {
        Casualty::Killed => "people killed",
        Casualty::Wounded => "people wounded",
        Casualty::Missing => "people missing",
        _ => "attackers killed",
    }
}

/// A conflict if someone denies the current count.
fn denials(docs: &[Doc<'_>], casualty: Casualty, weighed: &Weighed<'_>, topic: &Topic, draft: &mut Draft) {
    let Some(side) = weighed.current.map(|at| &weighed.sides[at]).filter(|side| side.grade.is_likely()) else { return };
    let denies = |(doc, figure): &(&Doc<'_>, &Figure)| {
        let same = figure.value > Some(1.0) && Amount::of(figure).is_some_and(|it| it.fit(side.amount) == Fit::Same);
        let of_event = figure.covers != Covers::Other && figure.part_of.is_none();
        figure.certainty == Certainty::Denied && same && of_event && entry_of(doc.reading, figure) == Some(casualty)
    };
    let denials: Vec<_> = figures(docs).filter(denies).collect();
    let Some((doc, first)) = denials.first() else { return };
    let why = format!("{} is denied by {}", side.amount, doc.reading.speaker(first.attribution).unwrap_or(doc.label()));
    let stated = side.claims.iter().flat_map(|claim| claim.evidence(0));
    let against = denials.iter().map(|(doc, figure)| doc.cite(figure.span, figure.attribution, 1));
    draft.findings.push(topic.finding(Status::Conflict, Rule::FigureDenied, why, stated.chain(against).collect()));
    draft.used.extend(denials.iter().map(|(doc, figure)| ((doc.index, figure.span), Use::Whole)));
}

fn figures<'d, 'a>(docs: &'d [Doc<'a>]) -> impl Iterator<Item = (&'d Doc<'a>, &'a Figure)> {
    docs.iter().flat_map(|doc| doc.reading.figures.iter().map(move |figure| (doc, figure)))
}

/// "No civilians were harmed" against a count of dead civilians, which no one measure would bring together.
fn civilians_denied(docs: &[Doc<'_>], draft: &mut Draft) {
    let civilians = figures(docs).filter(|(_, figure)| {
        figure.group == Some(Group::Civilians)
            && figure.covers != Covers::Other
            && figure.certainty == Certainty::Stated
    });
    let (none, some): (Vec<_>, Vec<_>) = civilians.partition(|(_, figure)| figure.value == Some(0.0));
    let unharmed =
        |(_, figure): &(_, &Figure)| matches!(figure.measured(), Measure::Harmed(Fate::Wounded) | Measure::Casualties);
    let Some((denier, denial)) = none.into_iter().rfind(unharmed) else { return };
    let dead = some.iter().filter(|(doc, figure)| {
        let rival = doc.voice != denier.voice && !before(denier.published, doc.published);
        rival && figure.fate() == Some(Fate::Killed) && figure.replaced_by.is_none()
    });
    let mut evidence: Vec<_> = dead.map(|(doc, figure)| doc.cite(figure.span, figure.attribution, 0)).collect();
    if let Some(speaker) = denier.reading.speaker(denial.attribution).filter(|_| !evidence.is_empty()) {
        evidence.push(denier.cite(denial.span, denial.attribution, 1));
        let why = format!("civilians are reported killed, but none was harmed according to {speaker}");
        let topic = Topic::new("civilians harmed", FindingKind::Toll, Scope::Main);
        draft.findings.push(topic.finding(Status::Conflict, Rule::FigureDenied, why, evidence));
        draft.used.insert((denier.index, denial.span), Use::Whole);
    }
}

/// Each count with the index of its report, by which the timeline is sorted.
fn points<'a>(casualty: Casualty, weighed: &'a Weighed<'a>) -> impl Iterator<Item = (usize, TollPoint)> {
    let sides = weighed.sides.iter().enumerate().filter(|(_, side)| !side.is_vague());
    sides.flat_map(move |(n, side)| {
        side.claims.iter().filter_map(move |claim| {
            let point = crate::made!(TollPoint {
                casualty,
                value: side.amount.value as u64,
                bound: claim.amount.bound,
                published: claim.doc.reading.report.published.clone(),
                replaced: side.is_replaced(),
                stale: side.is_replaced() && before(side.replaced_at, claim.doc.published),
                evidence: claim.evidence(n).next()?,
            });
            Some((claim.doc.index, point))
        })
    })
}
