//! A reviewer's decision on who gives a figure. The source is named in the report's own words.

use std::collections::BTreeMap;

use crossread::amend::{self, Change};
use crossread::{Changed, Reader, Reading, Span};

use crate::relabel::{figure_at, relabel};
use crate::trail::Trail;
use crate::{Amendment, Anchor, Decision, doubt, wording};

/// The words that name a speaker, nearest to a figure and in any letter case. For no speaker they are empty.
pub(crate) fn naming(reading: &Reading, figure: Span, speaker: Option<&str>) -> Option<Span> {
    let Some(speaker) = speaker else { return Some(Span::default()) };
    let folded = |text: &str| -> Vec<char> {
        text.chars().map(|c| if c.is_whitespace() { ' ' } else { c.to_lowercase().next().unwrap_or(c) }).collect()
    };
    let (text, speaker) = (folded(&reading.report.text), folded(speaker));
    let is_edge = |at: Option<usize>| at.and_then(|at| text.get(at)).is_none_or(|c| !c.is_alphanumeric());
    let is_there = |&at: &usize| {
        text[at..].starts_with(&speaker) && is_edge(at.checked_sub(1)) && is_edge(Some(at + speaker.len()))
    };
    (0..text.len())
        .filter(is_there)
        .min_by_key(|at| at.abs_diff(figure.start))
        .map(|at| Span::new(at, at + speaker.len()))
}

pub(crate) fn apply(
    reading: Reading,
    (standing, anchors): (&[&Decision], &BTreeMap<Anchor, Option<Span>>),
    reader: &Reader,
    trail: &mut Trail,
) -> Reading {
    let (claims, mut latest) = (std::cell::LazyCell::new(|| amend::claims(&reading)), BTreeMap::new());
    for &decision in standing {
        let Some(Amendment::Source { at, speaker }) = decision.action.amendment() else { continue };
        for span in at.iter().filter_map(|anchor| anchors.get(anchor)) {
            match span.and_then(|span| Some((span, naming(&reading, span, speaker.as_deref())?))) {
                Some((span, source)) => {
                    latest.extend(figure_at(&reading, span).map(|at| (at, (decision, speaker, source))))
                }
                None => trail.doubt(decision, doubt::sentence_changed(&reading.report)),
            }
        }
    }
    let mut changes = Vec::new();
    for (index, (decision, speaker, source)) in latest {
        let (figure, Some(claim)) = (&reading.figures[index], claims[index]) else { continue };
        let given =
            |by: Option<&str>| format!("{}, given by {}", wording::claim(claim), by.unwrap_or("no named source"));
        let (read, now) = (given(reading.speaker(figure.attribution)), given(speaker.as_deref()));
        trail.change(decision, (Changed::Figure, Some(&reading.report.id), "figure"), Some(read), Some(now));
        changes.push(Change { span: figure.span, figure: Some(index), claim: Some(claim), source: Some(source) });
    }
    drop(claims);
    relabel(reading, &changes, reader)
}
