//! What the record says of the event itself: its kind, its days, its place and its actors.

mod actors;
mod contested;
mod date;
mod disputes;
mod parties;
mod place;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub(super) use self::parties::actors_alone;
use super::Draft;
use super::doc::{Doc, distinct};
use crate::weights::Weights;
use crate::{Event, EventKind, Evidence, Record, Span};

/// The reports that give one value, each with its words.
struct Given<'a, T> {
    value: T,
    by: Vec<(&'a Doc<'a>, Span)>,
}

impl<T> Given<'_, T> {
    fn evidence(&self) -> Vec<Evidence> {
        self.by.iter().map(|(doc, span)| doc.cite(*span, None, 0)).collect()
    }

    fn voices(&self) -> usize {
        distinct(self.by.iter().map(|(doc, _)| doc.voice))
    }
}

/// The different values, by the most voices and then by the earliest report.
fn ranked<'a, T: Ord + Clone>(
    docs: &'a [Doc<'a>],
    field: impl Fn(&'a Event) -> Option<(T, Span)>,
) -> Vec<Given<'a, T>> {
    let mut values = BTreeMap::<T, Vec<_>>::new();
    for (doc, (value, span)) in docs.iter().filter_map(|doc| Some((doc, field(&doc.reading.event)?))) {
        values.entry(value).or_default().push((doc, span));
    }
    let mut values: Vec<_> = values.into_iter().map(|(value, by)| Given { value, by }).collect();
    values.sort_by_cached_key(|given| (Reverse(given.voices()), given.by[0].0.index));
    values
}

pub(super) fn reconcile(docs: &[Doc<'_>], weights: &Weights, draft: &mut Draft) {
    kind(docs, &mut draft.record);
    date::reconcile(docs, weights, &mut draft.record);
    place::reconcile(docs, &mut draft.record);
    actors::reconcile(docs, weights, draft);
    if !draft.is_read_by_model {
        disputes::reconcile(docs, draft);
        contested::reconcile(docs, draft);
    }
}

/// More than the guards and drivers who die in an abduction.
const MANY_DEAD: u64 = 10;

fn kind(docs: &[Doc<'_>], record: &mut Record) {
    let mut kinds = ranked(docs, |event| event.kind.map(|kind| (kind.value, kind.span)));
    // Where many died and a report tells of other violence, the taking of hostages was only a part of it.
    let is_other_violence = |kind: EventKind| kind.is_violence() && kind != EventKind::Abduction;
    if record.killed.as_ref().is_some_and(|killed| killed.best >= MANY_DEAD)
        && kinds.iter().any(|given| is_other_violence(given.value))
    {
        kinds.retain(|given| given.value != EventKind::Abduction);
    }
    // A report of "an explosion" is no vote against the bombing that others tell of, unless they are very few.
    let support = |given: &Given<'_, EventKind>| {
        let explained = kinds.iter().filter(|other| {
            let is_vague =
                matches!(other.value, EventKind::Attack | EventKind::Accident | EventKind::Explosion | EventKind::Fire);
            given.value.explains(other.value) && other.voices() <= if is_vague { 3 } else { 1 } * given.voices()
        });
        given.voices() + explained.map(Given::voices).sum::<usize>()
    };
    let labelled = |kind: EventKind| {
        let chances = docs.iter().map(|doc| (doc.voice, doc.reading.labels.kinds.iter().find(|it| it.kind == kind)));
        let by_voice: BTreeMap<_, _> = chances.collect();
        by_voice.values().flatten().map(|label| label.chance.get()).sum::<f32>()
    };
    let score = |given: &Given<'_, EventKind>| support(given) as f32 + labelled(given.value);
    let Some(kind) = kinds.iter().rev().max_by(|a, b| score(a).total_cmp(&score(b))) else { return };
    (record.kind, record.kind_evidence) = (Some(kind.value), kind.evidence());
    let agrees = |event: &Event| event.kind.is_some_and(|own| own.value == kind.value);
    let commonest = |field: fn(&Event) -> Option<&crate::Cited>| {
        let values =
            ranked(docs, |event| field(event).filter(|_| agrees(event)).map(|cited| (cited.value.clone(), cited.span)));
        values.first().map_or((None, Vec::new()), |given| (Some(given.value.clone()), given.evidence()))
    };
    (record.weapon, record.weapon_evidence) = commonest(|event| event.weapon.as_ref());
    (record.target, record.target_evidence) = commonest(|event| event.target.as_ref());
    if let Some(suicide) = ranked(docs, |event| Some(((), event.suicide.filter(|_| agrees(event))?))).first() {
        (record.suicide, record.suicide_evidence) = (true, suicide.evidence());
    }
}
