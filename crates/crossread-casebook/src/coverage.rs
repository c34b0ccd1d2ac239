//! A reviewer's decision on whom a figure covers, and on the incident that it belongs to.

use std::collections::BTreeMap;

use crossread::amend::{self, Change};
use crossread::{Changed, Covers, Reader, Reading, Span};

use crate::relabel::{figure_at, relabel};
use crate::trail::Trail;
use crate::{Amendment, Anchor, Claim, Decision, Role, Ruling, doubt, wording};

/// The part in its report's toll that goes with what a figure covers.
fn role(now: Role, covers: Covers) -> Role {
    match (covers, now) {
        (Covers::Whole, Role::Replaced) | (Covers::Part, Role::Addend) => now,
        (Covers::Whole, _) => Role::Total,
        (Covers::Part, _) => Role::Subset,
        (Covers::Other, _) => Role::Background,
        _ => Role::Unconfirmed,
    }
}

/// Comes after the decisions on the figures' numbers. One of those that is later than this has the last word.
pub(crate) fn apply(
    reading: Reading,
    rulings: &mut [Ruling],
    (standing, anchors): (&[&Decision], &BTreeMap<Anchor, Option<Span>>),
    reader: &Reader,
    trail: &mut Trail,
) -> Reading {
    let mut latest = BTreeMap::new();
    for &decision in standing {
        let Some(Amendment::Coverage { at, covers, with, read }) = decision.action.amendment() else { continue };
        for span in at.iter().filter_map(|anchor| anchors.get(anchor)) {
            let Some(span) = *span else {
                trail.doubt(decision, doubt::sentence_changed(&reading.report));
                continue;
            };
            let beside = with.iter().find_map(|anchor| figure_at(&reading, (*anchors.get(anchor)?)?));
            latest.extend(figure_at(&reading, span).map(|index| (index, (decision, *covers, *read, beside))));
        }
    }
    let mut latest: Vec<_> = latest.into_iter().collect();
    latest.sort_by_key(|(_, (decision, ..))| decision.since());
    let (claims, mut changes, mut joined) = (amend::claims(&reading), Vec::new(), Vec::new());
    for (index, (decision, covers, read, beside)) in latest {
        let (span, Some(claim)) = (reading.figures[index].span, claims[index]) else { continue };
        let ruling = rulings.iter_mut().find(|ruling| ruling.span == span && ruling.holds.is_some());
        let corrects = |it: &&Decision| {
            ruling.as_ref().is_some_and(|ruling| ruling.decision == Some(it.id))
                && it.action.on_figure().is_some_and(|(_, was, now)| was != now)
        };
        if standing.iter().any(|it| corrects(it) && it.since() > decision.since()) {
            continue;
        }
        let claim = Claim { role: role(claim.role, covers), ..claim };
        let is_other = |at: usize| reading.figures[at].incident > 0 || changes.iter().any(|it| is_background(it, at));
        let beside = beside.filter(|&other| covers == Covers::Other && is_other(other));
        joined.extend(beside.map(|other| (span, reading.figures[other].span)));
        changes.push(Change { span, figure: Some(index), claim: Some(claim), source: None });
        if let Some(ruling) = ruling {
            ruling.holds = Some(claim);
        }
        let count = wording::claim(claim);
        let with = beside.map(|other| format!(", with “{}”", reading.words(reading.figures[other].span)));
        let now = format!("{count} covers {}{}", wording::covers(covers), with.unwrap_or_default());
        let read = wording::covers(read).into();
        trail.change(decision, (Changed::Figure, Some(&reading.report.id), "figure"), Some(read), Some(now));
    }
    let mut reading = relabel(reading, &changes, reader);
    for (span, beside) in joined {
        join_incident(&mut reading, span, beside);
    }
    reading
}

fn is_background(change: &Change, figure: usize) -> bool {
    change.figure == Some(figure) && change.claim.is_some_and(|claim| claim.role == Role::Background)
}

/// Moves one figure to the incident of another.
fn join_incident(reading: &mut Reading, span: Span, beside: Span) {
    let Some((figure, other)) = figure_at(reading, span).zip(figure_at(reading, beside)) else { return };
    let (sentence, incident) = (reading.sentence_of(span), reading.figures[other].incident);
    reading.figures[figure].incident = incident;
    if let Some(incident) = reading.incidents.get_mut(incident)
        && let Err(at) = incident.spans.binary_search(&sentence)
    {
        incident.spans.insert(at, sentence);
    }
}
