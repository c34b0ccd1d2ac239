//! Puts a dispute that a reviewer recorded into a comparison.

use crate::compare::doc::opening;
use crate::{Comparison, Evidence, Finding, FindingKind, Rule, Scope, Span, Status, TollPoint, made};

/// The reason quotes so many words of each side.
const MOST_WORDS: usize = 8;

/// Sets two passages against each other, as the first finding. Two counts of one entry then both stand.
pub fn record_dispute(comparison: &mut Comparison, topic: &str, sides: [(String, Span); 2]) {
    let mut evidence = sides.map(|(report, span)| made!(Evidence { report, span }));
    let mut described = Vec::new();
    for (side, cited) in evidence.iter_mut().enumerate() {
        let Some(reading) = comparison.report(&cited.report) else { continue };
        let figure = reading.figures.iter().find(|figure| figure.span == cited.span);
        let said = || reading.attributions.iter().position(|it| it.content.iter().any(|it| it.overlaps(cited.span)));
        let speaker = reading.speaker(figure.map_or_else(said, |figure| figure.attribution));
        (cited.side, cited.speaker) = (side, speaker.map(str::to_owned));
        let words = opening(reading.words(cited.span), MOST_WORDS);
        described.push(format!("“{words}” ({})", speaker.unwrap_or(reading.name())));
    }
    let is_side = |other: &Evidence, own: &Evidence| other.report == own.report && other.span.overlaps(own.span);
    let cites_both = |finding: &Finding| evidence.iter().all(|own| finding.evidence.iter().any(|it| is_side(it, own)));
    comparison.findings.retain(|finding| !cites_both(finding));

    let point =
        |own| comparison.timeline.iter().find(|it| is_side(&it.evidence, own)).map(|it| (it.casualty, it.value));
    let counts = point(&evidence[0]).zip(point(&evidence[1])).filter(|(a, b)| a.0 == b.0);
    for (casualty, value) in counts.into_iter().flat_map(<[_; 2]>::from) {
        let is_it = |point: &&mut TollPoint| (point.casualty, point.value) == (casualty, value);
        comparison.timeline.iter_mut().filter(is_it).for_each(|it| (it.replaced, it.stale) = (false, false));
        if let Some(entry) = comparison.record.entry(casualty) {
            (entry.low, entry.high) = (entry.low.min(value), entry.high.max(value));
            (entry.sure, entry.look_at) = (false, Some("a reviewer recorded a dispute".into()));
        }
    }
    let finding = made!(Finding {
        topic: topic.to_owned(),
        status: Status::Conflict,
        why: format!("{}, as a reviewer recorded", described.join(" against ")),
        kind: if counts.is_some() { FindingKind::Toll } else { FindingKind::Statement },
        scope: Scope::Main,
        evidence: evidence.into(),
        rule: Rule::LabelledDispute
    });
    comparison.findings.insert(0, finding);
}
