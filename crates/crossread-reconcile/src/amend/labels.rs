//! Turns a reviewer's decisions into labels, which outrank the built-in ones.

use crate::{Chance, Claim, CountLabel, Labels, Origin, Reading, Role, Span, made};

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

/// A reading's labels after some changes, oldest first. Of several changes to one figure the last holds.
pub fn relabelled(reading: &Reading, changes: &[Change]) -> Labels {
    let mut labels = reading.labels.clone();
    for change in changes {
        let figure = change.figure.and_then(|at| reading.figures.get(at));
        let span = figure.map_or(change.span, |figure| reading.label(figure).map_or(figure.span, |label| label.span));
        let label = label(span, change.claim);
        match labels.find_count(span, false) {
            Ok(at) => labels.counts[at] = made!(CountLabel { source: labels.counts[at].source, ..label }),
            Err(at) => labels.counts.insert(at, label),
        }
    }
    labels
}

fn label(span: Span, claim: Option<Claim>) -> CountLabel {
    let is = |roles: &[Role]| {
        if claim.is_some_and(|it| roles.contains(&it.role)) { Chance::CERTAIN } else { Chance::default() }
    };
    made!(CountLabel {
        span,
        fate: claim.map(|claim| claim.casualty.fate()),
        chance: Chance::CERTAIN,
        whole: is(&[Role::Total, Role::Replaced]),
        part: is(&[Role::Addend, Role::Subset]),
        other: is(&[Role::Background]),
        replaced: is(&[Role::Replaced]),
        by: Origin::Reviewer,
        stated: claim,
    })
}
