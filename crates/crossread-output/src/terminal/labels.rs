//! A reading's labels in words, each with its chance, for `read --explain`.

use crossread::{Chance, CountLabel, Origin, Reading, Span, Tag};

use super::fit::quoted;
use crate::phrasing;

/// An answer that is less likely than this is not shown.
const LEAST: f32 = 0.05;

fn listed<'a>(chances: impl IntoIterator<Item = (&'a str, Chance)>) -> String {
    let shown = chances.into_iter().filter(|(_, chance)| chance.get() >= LEAST);
    shown.map(|(name, chance)| format!("{name} {chance}")).collect::<Vec<_>>().join(", ")
}

/// Rows for the labels of the report as a whole.
pub(super) fn of_report(reading: &Reading) -> Vec<(&'static str, String)> {
    let labels = &reading.labels;
    let kinds = listed(labels.kinds.iter().map(|label| (label.kind.describe(), label.chance)));
    let titled = labels.counts.iter().filter(|label| label.in_title);
    let titled = titled
        .map(|label| ("In the headline", format!("“{}” {}", reading.title_around(label.span)[1], of_count(label))));
    let rows = [("A real event", labels.real.to_string()), ("Labelled as", kinds)];
    rows.into_iter().filter(|(_, chances)| !chances.is_empty()).chain(titled).collect()
}

/// "labelled wounded 99%, whole 97%"
pub(super) fn of_count(label: &CountLabel) -> String {
    let fate = (label.fate.map_or("no casualties", phrasing::fate), label.chance);
    let covers = [("whole", label.whole), ("part", label.part), ("another event’s", label.other)];
    let standing = [("replaced", label.replaced), ("disputed", label.disputed)];
    let standing = standing.into_iter().filter(|_| label.whole.is_likely());
    let chances = listed([fate].into_iter().chain(covers.into_iter().chain(standing).filter(|_| label.fate.is_some())));
    format!("labelled {}{chances}", if label.by == Origin::Reviewer { "by a reviewer: " } else { "" })
}

/// A line for each labelled stretch of a sentence. A name that is too doubtful to be given is not quoted.
pub(super) fn of_words(reading: &Reading, sentence: Span) -> Vec<String> {
    let labels: Vec<_> = reading.labels.within(sentence).collect();
    let is_given = |span: Span, tag: Tag| match tag {
        Tag::Scene | Tag::Day | Tag::What => true,
        Tag::Killed | Tag::Wounded | Tag::Missing => {
            reading.victims.iter().any(|it| it.name.as_ref().is_some_and(|name| name.contains(reading.words(span))))
        }
        _ => {
            reading.event.actors.iter().any(|it| it.span.contains(span) && it.actor.name.contains(reading.words(span)))
        }
    };
    let line = |alike: &[&crossread::WordLabel]| {
        let (span, chances) = (alike[0].span, listed(alike.iter().map(|label| (name(label.tag), label.chance))));
        let words = match () {
            () if alike.iter().all(|label| label.tag >= Tag::Contested) => "the sentence".to_owned(),
            () if alike.iter().all(|label| is_given(span, label.tag)) => quoted(reading, span),
            () => format!("the words at {}–{}", span.start, span.end),
        };
        (!chances.is_empty()).then(|| format!("{words} · labelled {chances}"))
    };
    labels.chunk_by(|a, b| a.span == b.span).filter_map(line).collect()
}

fn name(tag: Tag) -> &'static str {
    match tag {
        Tag::Killed => "killed",
        Tag::Wounded => "wounded",
        Tag::Missing => "missing",
        Tag::Doer => "the doer",
        Tag::Blamed => "blamed",
        Tag::Claimed => "claims it",
        Tag::Denied => "denies it",
        Tag::Scene => "the scene",
        Tag::Day => "the day",
        Tag::What => "what happened",
        Tag::Contested => "one side of a dispute",
        _ => "about another event",
    }
}
