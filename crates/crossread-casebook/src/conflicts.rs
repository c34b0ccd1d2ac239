//! A reviewer's decision that two passages conflict, or that a conflict is none.
//!
//! The second holds for the sides that there were, and for no new one.

use std::collections::{BTreeMap, BTreeSet};

use crossread::{Changed, Comparison, Finding, Rule, Status};

use crate::ruling::Places;
use crate::trail::Trail;
use crate::{Amendment, Anchor, Case, Decision};

/// So many passages of each side are anchored. Any one of them finds the side again.
const ANCHORS_PER_SIDE: usize = 8;

impl Case {
    /// Each conflict, with the amendment which says that it is none.
    pub fn conflicts(&self) -> Vec<(&Finding, Amendment)> {
        let places = Places::of(&self.reports);
        let conflicts = self.comparison.findings.iter().filter(|finding| finding.status == Status::Conflict);
        let amendment = |it: &Finding| Amendment::NoConflict { topic: it.topic.clone(), at: anchors(it, &places) };
        conflicts.map(|finding| (finding, amendment(finding))).collect()
    }
}

fn anchors(finding: &Finding, places: &Places<'_>) -> Vec<Anchor> {
    let mut by_side: BTreeMap<usize, Vec<Anchor>> = BTreeMap::new();
    for evidence in &finding.evidence {
        by_side.entry(evidence.side).or_default().extend(places.anchor(evidence));
    }
    by_side.into_values().flat_map(|side| side.into_iter().take(ANCHORS_PER_SIDE)).collect()
}

pub(crate) fn apply(comparison: &mut Comparison, standing: &[&Decision], places: &Places<'_>, trail: &mut Trail) {
    for decision in standing {
        let Some(Amendment::Dispute { topic, sides }) = decision.action.amendment() else { continue };
        let [Some(first), Some(second)] = sides.each_ref().map(|side| places.find(side)) else {
            trail.doubt(decision, "One side of this dispute is no longer in these reports.".into());
            continue;
        };
        crossread::amend::record_dispute(comparison, topic, [first, second]);
        trail.change(decision, (Changed::Finding, Some(topic), "status"), None, Some("a conflict".into()));
    }
    // The latest first, so that one which has seen a new side leaves no doubt on those before it.
    for decision in standing.iter().rev() {
        let Some(Amendment::NoConflict { topic, at }) = decision.action.amendment() else { continue };
        let is_recorded_since = |it: &Finding| {
            let is_it = |later: &&&Decision| matches!(later.action.amendment(), Some(Amendment::Dispute { topic, .. }) if *topic == it.topic);
            it.rule == Rule::LabelledDispute
                && standing.iter().filter(is_it).any(|later| later.since() > decision.since())
        };
        for finding in
            comparison.findings.iter_mut().filter(|it| it.status == Status::Conflict && !is_recorded_since(it))
        {
            let in_text = || finding.evidence.iter().filter(|evidence| places.anchor(evidence).is_some());
            let sides: BTreeSet<_> = in_text().map(|evidence| evidence.side).collect();
            let seen: BTreeSet<_> = in_text().filter(|it| places.meet(at, it)).map(|evidence| evidence.side).collect();
            // Another reader may word the topic otherwise, and one passage may be in two conflicts.
            if seen.len() < if finding.topic == *topic { 1 } else { 2 } {
                continue;
            }
            if seen != sides {
                trail.doubt(decision, "The conflict has a side that was not there then, so it stands again.".into());
                continue;
            }
            let (read, now) = (format!("a conflict: {}", finding.why), "no conflict".into());
            trail.change(decision, (Changed::Finding, Some(&finding.topic), "status"), Some(read), Some(now));
            finding.why = format!("no conflict, as a reviewer decided; it was read as one: {}", finding.why);
            (finding.status, finding.rule) = (Status::Compatible, Rule::Reviewer);
        }
    }
}
