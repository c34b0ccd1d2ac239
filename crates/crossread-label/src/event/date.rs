//! The day of the main event, or its span of days. The day on which someone spoke of it is no evidence.

use crossread_find::phrases::times::{Grain, Time};
use crossread_find::{Document, Tokens};

use super::Telling;
use super::days::{self, Days};
use super::ties::{self, Tie};
use crate::{Labelled, Tag};

const LEAST_CHANCE: f32 = 0.2;
/// What each further mention of a day adds to the chance of its likeliest.
const REPEATED: f32 = 0.15;
/// Only so many labelled times are weighed.
const MOST_TIMES: usize = 32;

/// The main event's days, and their words. `None` also where the right words cannot be resolved.
pub(super) fn labelled(text: &Labelled<'_, '_>) -> Option<(Days, Tokens)> {
    let document = text.document;
    let times = document.times.iter().enumerate().filter(|(_, time)| may_date(time));
    let times = times.map(|(at, time)| (at, text.chance(&time.tokens, Tag::Day))).filter(|&(_, chance)| chance > 0.0);
    let dated: Vec<_> =
        times.filter_map(|(at, chance)| Some((days::of(document, at)?, chance))).take(MOST_TIMES).collect();
    let support = |((days, _), chance): &&((Days, Tokens), f32)| {
        let same = dated.iter().filter(|((other, _), _)| other == days).map(|(_, chance)| chance);
        chance + REPEATED * (same.sum::<f32>() - chance)
    };
    let likely = || dated.iter().rev().filter(|(_, chance)| *chance >= LEAST_CHANCE);
    let best = likely().max_by(|a, b| support(a).total_cmp(&support(b)))?;
    // "Last month" is narrowed by a day in it that is also the event's.
    let narrower = likely().filter(|((days, _), _)| best.0.0.is_vague && days.is_day_in(&best.0.0));
    Some(narrower.max_by(|a, b| support(a).total_cmp(&support(b))).unwrap_or(best).0.clone())
}

/// The first days that some sentences give for what happened in them.
pub(super) fn told(document: &Document<'_>, tellings: &[Telling]) -> Option<(Days, Tokens)> {
    tellings.iter().find_map(|telling| {
        let tokens = &document.sentences[telling.sentence].tokens;
        let first = document.times.partition_point(|time| time.tokens.start < tokens.start);
        let times = (first..).zip(&document.times[first..]).take_while(|(_, time)| time.tokens.start < tokens.end);
        let is_of_it =
            |time: &Time| may_date(time) && ties::at(document, telling.sentence, time.tokens.start) >= Tie::Loose;
        times.filter(|(_, time)| is_of_it(time)).find_map(|(at, _)| days::of(document, at))
    })
}

fn may_date(time: &Time) -> bool {
    !time.stamp && !time.running && time.grain <= Grain::Month && time.days_ago.is_none_or(|days| days >= 0)
}
