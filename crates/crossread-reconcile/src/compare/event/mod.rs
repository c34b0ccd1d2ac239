//! What the record says of the event itself: its kind, its days, its place and its actors, each by the most voices.

mod actors;
mod disputes;
mod parties;
mod place;

use std::cmp::Reverse;
use std::collections::BTreeMap;

pub(super) use self::parties::actors_alone;
use super::Draft;
use super::doc::{Doc, distinct};
use crate::moment::Moment;
use crate::weights::Weights;
use crate::{Event, EventKind, Evidence, Record, Span};

/// An event is taken to have begun at most so many days before the day that most reports give.
const ONSET_DAYS: i32 = 3;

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
    date(docs, &mut draft.record);
    place::reconcile(docs, &mut draft.record);
    actors::reconcile(docs, weights, draft);
    disputes::reconcile(docs, draft);
}

fn date(docs: &[Doc<'_>], record: &mut Record) {
    let dates =
        ranked(docs, |event| event.date.as_ref().map(|date| ((&*date.value, event.date_end.as_deref()), date.span)));
    // The last local day on which each voice first reported. A time's day may be one later in another zone.
    let mut reported = BTreeMap::new();
    for doc in docs {
        let own = doc.reading.event.written.as_deref().and_then(Moment::parse);
        if let Some(moment) = own.or(doc.published) {
            let day = moment.day() + i32::from(moment.is_timed());
            reported.entry(doc.voice).and_modify(|first: &mut i32| *first = day.min(*first)).or_insert(day);
        }
    }
    let mut reported: Vec<_> = reported.into_values().collect();
    reported.sort_unstable();
    // A later report may date a statement or an arrest, but nothing happens after it is reported.
    let support = |given: &Given<'_, (&str, Option<&str>)>| {
        let earlier =
            Moment::parse(given.value.0).map_or(0, |day| reported.partition_point(|&first| first < day.day()));
        given.voices().saturating_sub(earlier)
    };
    let Some(top) = dates.iter().filter(|given| support(given) > 0).min_by_key(|given| Reverse(support(given))) else {
        return;
    };
    // A storm or a fire goes on for days, and each report dates what it did last. The record has its first day.
    let lasts = matches!(record.kind, Some(EventKind::Storm | EventKind::Flood | EventKind::Wildfire));
    let day = |given: &Given<'_, (&str, Option<&str>)>| Moment::parse(given.value.0).map(Moment::day);
    let is_onset = |given: &&Given<'_, _>| {
        let soon_before = day(given).zip(day(top)).is_some_and(|(own, top)| (1..=ONSET_DAYS).contains(&(top - own)));
        soon_before && (lasts || support(given) == support(top))
    };
    let top = dates.iter().filter(is_onset).min_by_key(|given| day(given)).unwrap_or(top);
    // A day says more than the month or the week that holds it, if as many reports give it.
    let is_within = |given: &&Given<'_, (&str, Option<&str>)>| match (given.value, top.value) {
        ((day, None), (first, Some(last))) => (first..=last).contains(&day) && given.voices() >= top.voices(),
        ((day, _), (month, None)) => day.len() > month.len() && day.starts_with(month),
        _ => false,
    };
    let date = dates.iter().find(is_within).unwrap_or(top);
    (record.date, record.date_end) = (Some(date.value.0.to_owned()), date.value.1.map(str::to_owned));
    record.date_evidence = date.evidence();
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
            given.value.explains(other.value) && other.by.len() <= if is_vague { 3 } else { 1 } * given.by.len()
        });
        given.voices() + explained.map(Given::voices).sum::<usize>()
    };
    let Some(kind) = kinds.iter().min_by_key(|given| Reverse((support(given), given.by.len()))) else { return };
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
