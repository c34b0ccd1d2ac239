//! Conflicts that are no number: over a cause, a bomb's delivery, who the dead were, and whether it happened.
//!
//! One false conflict costs more than a missed one, so each matter has a rule for when two versions plainly clash.

use std::collections::BTreeMap;

use crate::compare::Draft;
use crate::compare::doc::{Doc, listed};
use crate::compare::verdict::Topic;
use crate::{Certainty, EventKind, FindingKind, Group, Rule, Scope, Span, Status};

/// One passage on one side.
#[derive(Clone, Copy)]
struct Passage<'a> {
    doc: &'a Doc<'a>,
    span: Span,
    speaker: Option<&'a str>,
}

type ByVersion<'a> = BTreeMap<&'a str, Vec<Passage<'a>>>;

type Clashes = fn(&ByVersion<'_>) -> bool;

/// Each matter's topic, and what makes its sides a conflict.
const MATTERS: &[(&str, &str, Clashes)] = &[
    ("downing", "why the aircraft came down", has_other_speakers),
    ("cause", "the cause", has_other_speakers),
    ("delivery", "how the bomb was set off", has_other_reports),
    ("dead", "whether civilians were killed", has_other_speakers),
    ("occurrence", "whether it happened", has_other_speakers),
];

/// What each value says, in a reason.
fn wording(value: &str) -> String {
    match value {
        "failure" => "a technical failure",
        "accident" => "an accident",
        "airstrike" => "an airstrike",
        "bombing" => "a bomb",
        "suicide" => "by a suicide bomber",
        "planted" => "left in place, or set off from afar",
        "civilians" => "civilians were killed",
        "fighters" => "no civilians were killed",
        "happened" => "it happened",
        "denied" => "it did not",
        other => return other.replace('_', " "),
    }
    .to_owned()
}

pub(super) fn reconcile(docs: &[Doc<'_>], draft: &mut Draft) {
    let mut matters = BTreeMap::<&str, ByVersion<'_>>::new();
    for doc in docs {
        for version in &doc.reading.event.versions {
            let passage = Passage { doc, span: version.span, speaker: version.speaker.as_deref() };
            matters.entry(&version.matter).or_default().entry(&version.value).or_default().push(passage);
        }
    }
    // What a denial denies is told in the ordinary way.
    if let Some(sides) = matters.get_mut("dead") {
        sides.entry("civilians").or_default().extend(docs.iter().filter_map(dead_civilians));
    }
    if let Some(sides) = matters.get_mut("occurrence") {
        let denials: Vec<_> = sides.values().flatten().copied().collect();
        sides.entry("happened").or_default().extend(docs.iter().filter_map(|doc| telling(doc, &denials)));
    }
    for (matter, mut sides) in matters {
        sides.retain(|_, passages| !passages.is_empty());
        // An airstrike is also a bombing.
        let kind = |value: &str| EventKind::ALL.iter().copied().find(|kind| kind.name() == value);
        let kinds: Vec<_> = sides.keys().filter_map(|value| kind(value)).collect();
        sides.retain(|value, _| kind(value) != Some(EventKind::Bombing) || !kinds.contains(&EventKind::Airstrike));
        let known = MATTERS.iter().find(|(name, ..)| *name == matter);
        let (topic, clashes) =
            known.map_or((matter, has_other_speakers as Clashes), |&(_, topic, clashes)| (topic, clashes));
        if sides.len() < 2 || !clashes(&sides) {
            continue;
        }
        let side = |(value, passages): (&&str, &Vec<Passage<'_>>)| {
            let sources = passages.iter().map(|passage| passage.speaker.unwrap_or(passage.doc.source_name(None)));
            format!("{} ({})", wording(value), listed(sources, 2))
        };
        let why = sides.iter().map(side).collect::<Vec<_>>().join(" against ");
        let evidence = sides.values().enumerate().flat_map(|(side, passages)| {
            passages.iter().map(move |Passage { doc, span, speaker }| {
                crate::made!(Evidence {
                    speaker: speaker.map(str::to_owned),
                    ..doc.cite(doc.reading.sentence_of(*span), None, side)
                })
            })
        });
        let topic = Topic::new(topic, FindingKind::Statement, Scope::Main);
        draft.findings.push(topic.finding(Status::Conflict, Rule::VersionsConflict, why, evidence.collect()));
    }
}

/// Someone is named on one side, and nobody stands on two: a source that changes its word has updated it.
fn has_other_speakers(sides: &ByVersion<'_>) -> bool {
    let speakers: Vec<Vec<_>> =
        sides.values().map(|passages| passages.iter().filter_map(|passage| passage.speaker).collect()).collect();
    let on_two =
        |at: usize| speakers[at].iter().any(|speaker| speakers[..at].iter().any(|side| side.contains(speaker)));
    speakers.iter().any(|side| !side.is_empty()) && !(0..speakers.len()).any(on_two)
}

/// No report gives both, as one of two bombs would.
fn has_other_reports(sides: &ByVersion<'_>) -> bool {
    let mut sides_of = BTreeMap::new();
    sides.iter().all(|(value, passages)| {
        passages.iter().all(|passage| sides_of.entry(passage.doc.index).or_insert(value) == &value)
    })
}

fn dead_civilians<'a>(doc: &'a Doc<'a>) -> Option<Passage<'a>> {
    let mut stated = doc
        .reading
        .figures
        .iter()
        .filter(|figure| figure.scope() == Scope::Main && figure.certainty == Certainty::Stated);
    let figure = stated.find(|figure| {
        figure.fate() == Some(crate::Fate::Killed)
            && matches!(figure.group, Some(Group::Civilians | Group::Children))
            && figure.value != Some(0.0)
    })?;
    Some(Passage { doc, span: figure.span, speaker: doc.reading.speaker(figure.attribution) })
}

fn telling<'a>(doc: &'a Doc<'a>, denials: &[Passage<'_>]) -> Option<Passage<'a>> {
    let span = doc.reading.event.kind?.span;
    let sentence = doc.reading.sentence_of(span);
    let is_denial = denials.iter().any(|denial| denial.doc.index == doc.index && sentence.contains(denial.span));
    let said = doc.reading.attributions.iter().find(|said| said.content.iter().any(|part| part.contains(span)));
    (!is_denial).then(|| Passage { doc, span, speaker: said.and_then(|said| said.speaker.as_deref()) })
}
