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
    /// The words that name who gives it, where that is decided too. They are empty for nobody.
    pub source: Option<Span>,
}

/// A reading's labels after some changes, oldest first. Of several changes to one figure the last holds.
pub fn relabelled(reading: &Reading, changes: &[Change]) -> Labels {
    let mut labels = reading.labels.clone();
    for change in changes {
        let figure = change.figure.and_then(|at| reading.figures.get(at));
        let known = figure.and_then(|figure| reading.label(figure));
        let span = known.map_or(figure.map_or(change.span, |figure| figure.span), |label| label.span);
        let corrected = known.is_some_and(|label| label.corrected) || is_reviewers_own(reading, change);
        let source = change.source.or(known.and_then(|label| label.source));
        let label = made!(CountLabel { corrected, source, ..label(span, change.claim) });
        match labels.find_count(span, false) {
            Ok(at) => labels.counts[at] = label,
            Err(at) => labels.counts.insert(at, label),
        }
    }
    labels
}

/// Whether a change gives a number that its words do not.
fn is_reviewers_own(reading: &Reading, change: &Change) -> bool {
    let Some(Claim { value: Some(value), bound, .. }) = change.claim else { return false };
    let mut written = reading.figures.iter().filter(|figure| figure.span.overlaps(change.span));
    let words = reading.words(change.span).replace(',', "");
    let has_digits = words.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.parse() == Ok(value));
    match change.figure.and_then(|at| reading.figures.get(at)) {
        Some(figure) => (figure.value, figure.bound) != (Some(value as f64), bound),
        None => !has_digits && !written.any(|figure| figure.value == Some(value as f64)),
    }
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
