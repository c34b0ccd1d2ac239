//! The record's date. Every time that is labelled as the event's day is pooled, and fitted weights choose among them.

use std::collections::BTreeMap;

use crate::compare::doc::{Doc, distinct, is_within_first};
use crate::moment::Moment;
use crate::weights::{About, Answer, Signs, Weights, log_odds};
use crate::{EventKind, Record, Span, Tag};

/// A date that is less likely than this, against the others and none, is not given.
const LEAST_CHANCE: f32 = 0.2;
const MOST_DATES: usize = 24;
/// What a result from before labels had read is taken to be this likely.
const UNLABELLED: f32 = 0.9;
/// A report may date an event by what it did up to so many days after it began.
const ONSET_DAYS: i32 = 4;

/// The first day or the month, and the last day of a span.
type Days<'a> = (&'a str, Option<&'a str>);

struct Mention<'a> {
    doc: &'a Doc<'a>,
    span: Span,
    chance: f32,
    /// Whether it is its own report's date.
    is_chosen: bool,
}

struct Dated<'a> {
    days: Days<'a>,
    first: Option<i32>,
    mentions: Vec<Mention<'a>>,
    /// Its likeliest mention's chance.
    best: f32,
}

pub(super) fn reconcile(docs: &[Doc<'_>], weights: &Weights, record: &mut Record) {
    let (dates, reported) = (pooled(docs), first_reported(docs));
    let lasts = matches!(record.kind, Some(EventKind::Storm | EventKind::Flood | EventKind::Wildfire));
    let voices = distinct(docs.iter().map(|doc| doc.voice));
    let signs: Vec<_> = dates.iter().map(|date| signs_of(date, &dates, &reported, (voices, lasts))).collect();
    let blank = Signs::new();
    let answers: Vec<Answer<'_>> = signs.iter().map(|signs| ("date", signs)).chain([("date.blank", &blank)]).collect();
    if dates.is_empty() {
        return;
    }
    let about = || About { names: dates.iter().map(|date| date.days.0.to_owned()).collect(), ..About::default() };
    let chances = weights.choose(&answers, about);
    let best = dates.iter().zip(chances).rev().max_by(|a, b| a.1.total_cmp(&b.1));
    let Some((date, _)) = best.filter(|&(_, chance)| chance >= LEAST_CHANCE) else { return };
    (record.date, record.date_end) = (Some(date.days.0.to_owned()), date.days.1.map(str::to_owned));
    let by_report = date.mentions.chunk_by(|a, b| a.doc.index == b.doc.index);
    let cited = by_report.filter_map(|own| own.iter().rev().max_by(|a, b| a.chance.total_cmp(&b.chance)));
    let plain = cited.filter(|it| it.is_chosen || 2.0 * it.chance >= date.best);
    record.date_evidence = plain.map(|it| it.doc.cite(it.span, None, 0)).collect();
}

fn pooled<'a>(docs: &'a [Doc<'a>]) -> Vec<Dated<'a>> {
    let mut pool = BTreeMap::<Days<'_>, Vec<Mention<'_>>>::new();
    for doc in docs {
        let (labels, event) = (&doc.reading.labels, &doc.reading.event);
        let chance = |span| if labels.are_absent() { UNLABELLED } else { labels.chance(span, Tag::Day).get() };
        if let Some(own) = &event.date {
            let mention = Mention { doc, span: own.span, chance: chance(own.span), is_chosen: true };
            pool.entry((&own.value, event.date_end.as_deref())).or_default().push(mention);
        }
        let others =
            doc.reading.times.iter().filter(|it| event.date.as_ref().is_none_or(|own| !own.span.overlaps(it.span)));
        for time in others.filter(|it| !labels.are_absent() && chance(it.span) > 0.0) {
            let mention = Mention { doc, span: time.span, chance: chance(time.span), is_chosen: false };
            if let Some(day) = time.value.as_deref().and_then(|value| value.get(..10)) {
                pool.entry((day, None)).or_default().push(mention);
            }
        }
    }
    let dated = |(days, mentions): (Days<'a>, Vec<Mention<'a>>)| {
        let best = mentions.iter().map(|it| it.chance).fold(0.0, f32::max);
        Dated { days, first: Moment::parse(days.0).map(Moment::day), mentions, best }
    };
    let mut dates: Vec<_> = pool.into_iter().map(dated).collect();
    dates.sort_by(|a, b| b.best.total_cmp(&a.best));
    dates.truncate(MOST_DATES);
    dates
}

/// The day on which each voice first reported, in order.
fn first_reported(docs: &[Doc<'_>]) -> Vec<i32> {
    let mut reported = BTreeMap::new();
    for doc in docs {
        if let Some(moment) = doc.reading.event.written.as_deref().and_then(Moment::parse).or(doc.published) {
            reported
                .entry(doc.voice)
                .and_modify(|first: &mut i32| *first = moment.day().min(*first))
                .or_insert(moment.day());
        }
    }
    let mut reported: Vec<_> = reported.into_values().collect();
    reported.sort_unstable();
    reported
}

fn signs_of(date: &Dated<'_>, all: &[Dated<'_>], reported: &[i32], (voices, lasts): (usize, bool)) -> Signs {
    let mut by_voice = BTreeMap::<_, f32>::new();
    for mention in &date.mentions {
        let chance = by_voice.entry(mention.doc.voice).or_default();
        *chance = chance.max(mention.chance);
    }
    let choosing = distinct(date.mentions.iter().filter(|it| it.is_chosen).map(|it| it.doc.voice));
    let mut signs = Signs::default();
    signs.measure("its likeliest mention", log_odds(date.best) / 2.0);
    signs.measure("all the voices' mentions", 2.0 * by_voice.values().sum::<f32>() / voices as f32);
    signs.measure("the share of the voices whose date it is", 2.0 * choosing as f32 / voices as f32);
    signs.note([
        ("in a report's opening", date.mentions.iter().any(|it| is_within_first(3, it.doc.reading, it.span))),
        ("only beside another event", date.mentions.iter().all(|it| it.doc.background_chance(it.span) > 0.3)),
        ("no one day", date.days.1.is_some() || date.first.is_none()),
    ]);
    let Some(day) = date.first else { return signs };
    let is_just_before = |other: &&Dated<'_>| other.first.is_some_and(|it| (1..=ONSET_DAYS).contains(&(day - it)));
    let earlier = all.iter().filter(is_just_before).map(|it| it.best).fold(0.0, f32::max);
    signs.measure(
        if lasts { "a disaster may have begun earlier" } else { "it may have happened just before" },
        2.0 * earlier,
    );
    if let Some(&first) = reported.first() {
        // A time's day may be one later in another zone.
        let too_soon = reported.partition_point(|&reported| reported + 1 < day);
        signs.measure("the share of the voices that reported before it", 2.0 * too_soon as f32 / reported.len() as f32);
        signs.note([
            ("the day after the first report", day == first + 1),
            ("the day of the first report", day == first),
            ("the day before the first report", day == first - 1),
            ("six days before the first report", day == first - 6),
            ("over a week before the first report", day < first - 7),
        ]);
    }
    signs
}
