//! A reviewer's choice of `best`: in the record, and in the check of a draft.

use crossread::{Casualty, Check, Comparison, Estimate, Note, NoteKind, Reading, Verdict, amend};

use crate::Case;
use crate::trail::Trail;
use crate::{Action, Decision, ReportKey, doubt, wording};

pub(crate) fn apply(comparison: &mut Comparison, standing: &[&Decision], trail: &mut Trail) {
    let choice = |action: &Action| match action {
        Action::Best { casualty, value, .. } => Some((*casualty, *value)),
        _ => None,
    };
    for (casualty, (decision, value)) in trail.latest(standing, choice) {
        let (entry, read) = (wording::entry(casualty), comparison.record.get(casualty).map(|it| it.best.to_string()));
        let why = match decision.why.as_deref().filter(|why| !why.is_empty()) {
            Some(reason) => format!("chosen by {}: {reason}", decision.who),
            None => format!("chosen by {}", decision.who),
        };
        if !amend::choose_best(comparison, casualty, value, why) {
            trail.doubt(
                decision,
                format!("No report here gives {value} {entry} any more, so the record does not use it."),
            );
            continue;
        }
        trail.change(decision, ("record", None, entry), read, Some(value.to_string()));
        if let Action::Best { among, .. } = &decision.action
            && let Some(why) = doubt::new_counts(comparison, casualty, among)
        {
            trail.doubt(decision, why);
        }
    }
}

/// Takes the reviewer's name and reason out of the record.
pub(crate) fn unsign(comparison: &mut Comparison) {
    for &casualty in Casualty::ALL {
        if let Some(estimate) = comparison.record.entry(casualty).as_mut().filter(|estimate| estimate.chosen) {
            estimate.why = "chosen by a reviewer".into();
        }
    }
}

/// The choices in force, each with those of `reports` that give its count. In a split it goes along with them.
pub(crate) fn resting_on(case: &Case, reports: &[ReportKey]) -> Vec<(i64, ReportKey)> {
    let mut pairs = Vec::new();
    for &casualty in Casualty::ALL {
        let Some(best) = chosen(&case.comparison, casualty).map(|estimate| estimate.best) else { continue };
        let is_choice = |it: &&Decision| matches!(it.action, Action::Best { casualty: of, .. } if of == casualty);
        let choices = case.log.iter().filter(|decision| decision.stands()).filter(is_choice);
        let Some(choice) = choices.max_by_key(|decision| decision.since()) else { continue };
        let points = case.comparison.timeline.iter().filter(|point| (point.casualty, point.value) == (casualty, best));
        let ids: std::collections::HashSet<_> = points.map(|point| &point.evidence.report).collect();
        let giving = case.reports.iter().filter(|it| ids.contains(&it.id) && reports.binary_search(&it.key).is_ok());
        pairs.extend(giving.map(|report| (choice.id, report.key)));
    }
    pairs
}

fn chosen(comparison: &Comparison, casualty: Casualty) -> Option<&Estimate> {
    comparison.record.get(casualty).filter(|estimate| estimate.chosen)
}

/// Checks a draft against an event of a casebook. A count that a reviewer chose stands above its rivals.
pub fn check(draft: Reading, event: &Comparison) -> Check {
    let mut check = crossread::check(draft, event.reports.clone());
    let mut written = Vec::new();
    for (figure, claim) in check.draft.figures.iter().zip(amend::claims(&check.draft)) {
        let claim = claim.filter(|claim| claim.role == amend::Role::Total);
        written.extend(claim.and_then(|claim| Some((figure.span, claim.casualty, claim.value?))));
    }
    for &(span, casualty, value) in &written {
        let Some(estimate) = chosen(event, casualty) else { continue };
        let count = format!("{} {}", estimate.best, wording::entry(casualty));
        let is_rival = event.timeline.iter().any(|point| (point.casualty, point.value) == (casualty, value));
        let gives_both = written.iter().any(|&(_, of, other)| (of, other) == (casualty, estimate.best));
        for note in check.notes.iter_mut().filter(|note| note.span == span) {
            let is_about_rivals = matches!(note.kind, NoteKind::Outdated | NoteKind::Contested);
            let (verdict, kind, why) = if value == estimate.best && is_about_rivals {
                (Verdict::Supported, NoteKind::Figure, format!("a reviewer chose {count} among the counts"))
            } else if is_rival && !gives_both && note.verdict >= Verdict::Caution {
                (Verdict::Caution, NoteKind::Contested, format!("a source gives this, but a reviewer chose {count}"))
            } else {
                continue;
            };
            *note = Note::new(span, verdict, kind, why).citing(estimate.evidence.iter().take(3).cloned());
        }
    }
    check.settle();
    check
}
