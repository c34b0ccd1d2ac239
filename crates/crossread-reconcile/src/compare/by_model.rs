//! What follows where a second reader has read the whole event: the toll that it points at, and the disputes that it lists.

use std::collections::BTreeMap;

use super::Draft;
use super::doc::{Doc, distinct, listed, opening};
use super::side::Side;
use super::verdict::Topic;
use crate::{Bound, Covers, DisputeLabel, Evidence, Figure, FindingKind, Matter, Rule, Scope, Status};

/// A reason quotes so many words of a side, and of so many sides.
const MOST_WORDS: usize = 8;
const MOST_SIDES: usize = 4;

/// Whether it has read every report, and none that it read them with has gone since.
pub(super) fn has_read_all(docs: &[Doc<'_>]) -> bool {
    let mut requests = BTreeMap::new();
    for doc in docs {
        let Some(labels) = doc.model() else { return false };
        let (present, _) = requests.entry(labels.request).or_insert((0, labels.texts));
        *present += usize::from(!doc.is_reprint && !labels.is_stray);
    }
    !requests.is_empty() && requests.values().all(|(present, texts)| present >= texts)
}

/// The reports that it calls another event's, unless that is all of them.
pub(super) fn strays(docs: &[Doc<'_>]) -> Vec<usize> {
    let strays = docs.iter().filter(|doc| doc.model().is_some_and(|it| it.is_stray)).map(|doc| doc.index);
    Some(strays.collect::<Vec<_>>()).filter(|strays| strays.len() < docs.len()).unwrap_or_default()
}

/// The side that it files, and the chance of that. An event that was read in parts has one for each; the latest is taken.
pub(super) fn filed(sides: &[Side<'_>]) -> Option<(usize, f32)> {
    let claims = sides.iter().enumerate().flat_map(|(at, side)| side.claims.iter().map(move |claim| (at, claim)));
    let filed: Vec<_> = claims.filter_map(|(at, claim)| Some((claim.time, at, claim.candidate?.filed?))).collect();
    // A part that had only "more than 70" is behind one that had 84, whatever their dates.
    let is_passed = |at: usize| {
        matches!(sides[at].amount.bound, Bound::AtLeast | Bound::MoreThan)
            && filed.iter().any(|&(_, other, _)| sides[other].amount.size() > sides[at].amount.size())
    };
    let &(_, side, chance) = filed.iter().filter(|&&(_, at, _)| !is_passed(at)).max()?;
    Some((side, chance.get() / distinct(filed.iter().map(|&(_, at, _)| at)) as f32))
}

/// Adds each listed dispute that no finding shows yet.
pub(super) fn add_disputes(docs: &[Doc<'_>], draft: &mut Draft) {
    let mut disputes = BTreeMap::<u32, Vec<_>>::new();
    for doc in docs {
        for label in doc.model().iter().flat_map(|labels| &labels.disputes) {
            disputes.entry(label.dispute).or_default().push((doc, label));
        }
    }
    for mut passages in disputes.into_values() {
        passages.sort_by_key(|(doc, label)| (label.side, doc.index, label.span));
        let sides_cited = |evidence: &[Evidence]| {
            let is_listed = |cited: &&Evidence| {
                passages.iter().any(|(doc, label)| cited.report == doc.id() && cited.span.overlaps(label.span))
            };
            distinct(evidence.iter().filter(is_listed).map(|cited| cited.side))
        };
        let is_shown = draft.findings.iter().any(|it| it.status == Status::Conflict && sides_cited(&it.evidence) > 1);
        let sides: Vec<_> = passages.chunk_by(|a, b| a.1.side == b.1.side).collect();
        if is_shown || sides.len() < 2 {
            continue;
        }
        let numbered =
            sides.iter().enumerate().flat_map(|(side, all)| all.iter().map(move |it| cite(it.0, it.1, side)));
        let evidence = numbered.collect();
        let why: Vec<_> = sides.iter().take(MOST_SIDES).map(|side| describe(side)).collect();
        draft.findings.push(topic(&passages).finding(
            Status::Conflict,
            Rule::LabelledDispute,
            why.join(" against "),
            evidence,
        ));
    }
}

fn figure<'a>(doc: &Doc<'a>, label: &DisputeLabel) -> Option<&'a Figure> {
    let is_number = matches!(
        label.over,
        Matter::Killed | Matter::Wounded | Matter::Missing | Matter::AttackersKilled | Matter::OtherFigure
    );
    doc.reading.figures.iter().find(|figure| is_number && figure.span.overlaps(label.span))
}

fn cite(doc: &Doc<'_>, label: &DisputeLabel, side: usize) -> Evidence {
    let mut said = doc.reading.attributions.iter();
    match figure(doc, label) {
        Some(figure) => doc.cite(figure.span, figure.attribution, side),
        None => doc.cite(label.span, said.position(|it| it.content.iter().any(|part| part.overlaps(label.span))), side),
    }
}

/// "“shot down” (the army)"
fn describe(side: &[(&Doc<'_>, &DisputeLabel)]) -> String {
    let cited: Vec<_> = side.iter().map(|(doc, label)| (doc, cite(doc, label, 0))).collect();
    let words = opening(cited[0].0.reading.words(cited[0].1.span), MOST_WORDS);
    let sources = cited.iter().map(|(doc, it)| it.speaker.as_deref().unwrap_or(doc.source_name(None)));
    format!("“{words}” ({})", listed(sources, 2))
}

fn topic(passages: &[(&Doc<'_>, &DisputeLabel)]) -> Topic {
    let figures = || passages.iter().filter_map(|(doc, label)| figure(doc, label));
    let is_of_all = figures().next().is_none() || figures().any(|figure| figure.covers == Covers::Whole);
    let of =
        |fate| (if is_of_all { format!("people {fate}") } else { format!("some of those {fate}") }, FindingKind::Toll);
    let statement = |name: &str| (name.to_owned(), FindingKind::Statement);
    let (name, kind) = match passages[0].1.over {
        Matter::Killed => of("killed"),
        Matter::Wounded => of("wounded"),
        Matter::Missing => of("missing"),
        Matter::AttackersKilled => ("attackers killed".to_owned(), FindingKind::Toll),
        Matter::OtherFigure => {
            let counted = |it: &'_ Figure| {
                if it.measured() == crate::Measure::Count { it.unit.clone() } else { it.measure.clone() }
            };
            (figures().map(counted).find(|name| !name.is_empty()).unwrap_or("a figure".into()), FindingKind::Figure)
        }
        Matter::WhoDidIt => ("who did it".to_owned(), FindingKind::Responsibility),
        Matter::Cause => statement("the cause or the means"),
        Matter::Target => statement("who or what was hit"),
        Matter::Occurrence => statement("whether it happened"),
        _ => statement("what happened"),
    };
    Topic::new(name, kind, Scope::Main)
}
