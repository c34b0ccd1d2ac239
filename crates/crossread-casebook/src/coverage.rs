//! A reviewer's decision on whom a figure covers, and on the incident that it belongs to.

use std::collections::BTreeMap;

use crossread::amend::{self, Change};
use crossread::{Covers, Reading, Span};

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

/// The casualty figure in these very words, else one that they touch.
pub(crate) fn figure_at(reading: &Reading, span: Span) -> Option<usize> {
    let touched = reading.figures.iter().enumerate().filter(|(_, it)| it.is_casualty() && it.span.overlaps(span));
    touched.min_by_key(|(_, figure)| figure.span != span).map(|(index, _)| index)
}

/// Comes after the decisions on the figures' numbers. One of those that is later than this has the last word.
pub(crate) fn apply(
    reading: &mut Reading,
    rulings: &mut [Ruling],
    standing: &[&Decision],
    anchors: &BTreeMap<Anchor, Option<Span>>,
    trail: &mut Trail,
) {
    let mut latest = BTreeMap::new();
    for &decision in standing {
        let Some(Amendment::Coverage { at, covers, with, read }) = decision.action.amendment() else { continue };
        for span in at.iter().filter_map(|anchor| anchors.get(anchor)) {
            let Some(span) = *span else {
                trail.doubt(decision, doubt::sentence_changed(&reading.report));
                continue;
            };
            let beside = with.iter().find_map(|anchor| figure_at(reading, (*anchors.get(anchor)?)?));
            latest.extend(figure_at(reading, span).map(|index| (index, (decision, *covers, *read, beside))));
        }
    }
    let mut latest: Vec<_> = latest.into_iter().collect();
    latest.sort_by_key(|(_, (decision, ..))| decision.since());
    for (index, (decision, covers, read, beside)) in latest {
        let (span, Some(claim)) = (reading.figures[index].span, amend::claims(reading)[index]) else { continue };
        let ruling = rulings.iter_mut().find(|ruling| ruling.span == span && ruling.holds.is_some());
        let corrects = |it: &&Decision| {
            ruling.as_ref().is_some_and(|ruling| ruling.decision == Some(it.id))
                && it.action.on_figure().is_some_and(|(_, was, now)| was != now)
        };
        if standing.iter().any(|it| corrects(it) && it.since() > decision.since()) {
            continue;
        }
        let claim = Claim { role: role(claim.role, covers), ..claim };
        let beside = beside.filter(|&other| covers == Covers::Other && reading.figures[other].incident > 0);
        if let Some(other) = beside {
            join_incident(reading, index, reading.figures[other].incident);
        }
        amend::apply(reading, &[Change { span, figure: Some(index), claim: Some(claim) }]);
        // The rule keeps a comparison from judging it again.
        (reading.figures[index].covers, reading.figures[index].rule) = (covers, "reviewer".into());
        if let Some(ruling) = ruling {
            ruling.holds = Some(claim);
        }
        let count = wording::claim(claim);
        let with = beside.map(|other| format!(", with “{}”", reading.words(reading.figures[other].span)));
        let now = format!("{count} covers {}{}", wording::covers(covers), with.unwrap_or_default());
        let read = wording::covers(read).into();
        trail.change(decision, ("figure", Some(&reading.report.id), "figure"), Some(read), Some(now));
    }
}

fn join_incident(reading: &mut Reading, figure: usize, incident: usize) {
    let sentence = reading.sentence_of(reading.figures[figure].span);
    reading.figures[figure].incident = incident;
    if let Some(incident) = reading.incidents.get_mut(incident)
        && let Err(at) = incident.spans.binary_search(&sentence)
    {
        incident.spans.insert(at, sentence);
    }
}
