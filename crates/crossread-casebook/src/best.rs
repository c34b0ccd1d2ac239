//! A reviewer's choice of `best`: in the record.

use crossread::{Changed, Comparison, amend};

use crate::trail::Trail;
use crate::{Action, Decision, doubt, wording};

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
        trail.change(decision, (Changed::Record, None, entry), read, Some(value.to_string()));
        if let Action::Best { among, .. } = &decision.action
            && let Some(why) = doubt::new_counts(comparison, casualty, among)
        {
            trail.doubt(decision, why);
        }
    }
}
