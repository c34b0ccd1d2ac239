//! The record's date, place and claim of responsibility, each by the most voices.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Draft;
use super::doc::{Doc, counted, distinct, listed, only};
use super::verdict::Topic;
use crate::moment::Moment;
use crate::words::{Stem, content, shared};
use crate::{Cited, Event, Evidence, FindingKind, Scope, Status};

/// Only this many different values are compared word by word.
const VALUES: usize = 32;

/// The reports that give one value.
struct Given<'a> {
    value: &'a str,
    by: Vec<(&'a Doc<'a>, &'a Cited)>,
}

impl Given<'_> {
    fn evidence(&self, side: usize) -> impl Iterator<Item = Evidence> {
        self.by.iter().map(move |(doc, cited)| doc.cite(cited.span, None, side))
    }

    fn stems(&self) -> Vec<Stem> {
        content(crossread_english::words::words_of(self.value).all())
    }
}

/// The different values, by the most voices and then by the earliest report.
fn ranked<'a>(docs: &'a [Doc<'a>], field: fn(&Event) -> Option<&Cited>) -> Vec<Given<'a>> {
    let mut values = BTreeMap::<String, Given<'a>>::new();
    for (doc, cited) in docs.iter().filter_map(|doc| Some((doc, field(&doc.reading.event)?))) {
        values
            .entry(cited.value.to_lowercase())
            .or_insert(Given { value: &cited.value, by: Vec::new() })
            .by
            .push((doc, cited));
    }
    let mut values: Vec<_> = values.into_values().collect();
    values.sort_by_cached_key(|given| {
        (Reverse(distinct(given.by.iter().map(|(doc, _)| doc.voice))), given.by[0].0.index)
    });
    values
}

pub(super) fn reconcile(docs: &[Doc<'_>], draft: &mut Draft) {
    let record = &mut draft.record;
    let mut dates = ranked(docs, |event| event.date.as_ref());
    // A later report may date a statement or an arrest, but nothing happened after it was first reported.
    let first_report = docs.first().and_then(|doc| doc.published);
    let too_late =
        |day: Moment| first_report.is_some_and(|first| day.day() > first.day() + i32::from(first.is_timed()));
    dates.retain(|date| !Moment::parse(date.value).is_some_and(too_late));
    // A day says more than the month that holds it.
    if let Some(date) = dates
        .first()
        .map(|top| dates.iter().find(|d| d.value.len() >= 10 && d.value.starts_with(top.value)).unwrap_or(top))
    {
        record.date = Some(date.value.to_owned());
        record.date_evidence = date.evidence(0).collect();
    }
    if let Some(place) = ranked(docs, |event| event.place.as_ref()).first() {
        // A dateline is in capitals.
        let spelling = place.by.iter().map(|(_, cited)| &*cited.value).find(|name| name.contains(char::is_lowercase));
        record.place = Some(spelling.unwrap_or(place.value).to_owned());
        record.place_evidence = place.evidence(0).collect();
        record.location = place.by.iter().find_map(|(doc, _)| doc.reading.event.location.clone());
    }
    responsibility(&ranked(docs, |event| event.claimed_by.as_ref()), draft);
}

fn responsibility(claimants: &[Given<'_>], draft: &mut Draft) {
    let Some(top) = claimants.first() else { return };
    let stems = top.stems();
    // "The Northern Front" and "the Front" are one group; so are a name and its initials.
    let is_top = |given: &&Given<'_>| {
        given.value == top.value
            || shared(&stems, &given.stems()) > 0
            || abbreviates(given.value, top.value)
            || abbreviates(top.value, given.value)
    };
    let (alike, others): (Vec<_>, Vec<_>) = claimants.iter().take(VALUES).partition(is_top);
    let fullest = alike
        .iter()
        .filter(|given| shared(&stems, &given.stems()) == stems.len())
        .max_by_key(|given| given.value.len());
    let name = fullest.map_or(top.value, |given| given.value);
    draft.record.claimed_by = Some(name.to_owned());
    draft.record.claimed_by_evidence = alike.iter().flat_map(|given| given.evidence(0)).collect();

    let docs = || claimants.iter().flat_map(|given| &given.by).map(|&(doc, _)| doc);
    let (status, rule, why) = if distinct(docs().map(|doc| doc.voice)) == 1 {
        (Status::Single, "one-voice", format!("{name}; {}", only(docs(), "says it")))
    } else if others.is_empty() {
        let reports = counted(distinct(docs().map(|doc| doc.index)), "report");
        (Status::Agree, "same-claimant", format!("{name}, in {reports}"))
    } else {
        // Groups go by several names, and two may claim one attack, so the reports need not be at odds.
        let names = listed([name].into_iter().chain(others.iter().map(|given| given.value)), 4);
        (Status::Compatible, "several-claimants", format!("claims are reported under different names: {names}"))
    };
    let sides = alike.iter().map(|given| (given, 0)).chain(others.iter().zip(1..));
    let evidence = sides.flat_map(|(given, side)| {
        given.by.iter().map(move |(doc, cited)| doc.cite(doc.reading.sentence_of(cited.span), None, side))
    });
    let topic = Topic::new("responsibility claimed", FindingKind::Responsibility, Scope::Main);
    draft.findings.push(topic.finding(status, rule, why, evidence.collect()));
}

fn abbreviates(short: &str, long: &str) -> bool {
    let initials = long.split([' ', '-']).filter_map(|word| word.chars().next()).filter(|c| c.is_uppercase());
    short.len() > 1 && initials.eq(short.chars().filter(|c| c.is_alphabetic()))
}
