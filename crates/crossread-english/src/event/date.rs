//! The day of the main event, or its span of days. The day on which someone spoke of it is no evidence.

use crossread_syntax::phrases::times::{Grain, Time};
use crossread_syntax::{Document, Tokens};

use super::days::{self, Days};
use super::ties::{self, Tie};
use super::{Telling, elect};

const LEAST_SCORE: i32 = 5;

/// The days, and their words. `None` also where the right words cannot be resolved.
pub(super) fn choose(document: &Document<'_>, tellings: &[Telling]) -> Option<(Days, Tokens)> {
    let dated: Vec<_> = (tellings.iter())
        .flat_map(|&telling| {
            let tokens = &document.sentences[telling.sentence].tokens;
            let first = document.times.partition_point(|time| time.tokens.start < tokens.start);
            let times = (first..document.times.len()).take_while(|&at| document.times[at].tokens.start < tokens.end);
            times.filter_map(move |at| {
                let days = days::of(document, at);

                let score = score(document, &document.times[at], days.as_ref().map(|(days, _)| days), telling)?;
                Some((days, score))
            })
        })
        .collect();
    let scored = || dated.iter().map(|(days, score)| (days.as_ref().map(|(days, _)| days), days.as_ref(), *score));
    let (best, _) = elect(scored()).filter(|&(_, score)| score >= LEAST_SCORE)?;
    let best = best?;
    // "Last month" is narrowed by a day in it that is also said of the event. A stated run of days stands.
    let narrower = scored().filter(|&(days, _, score)| {
        best.0.is_vague && score >= LEAST_SCORE && days.is_some_and(|days| days.is_day_in(&best.0))
    });
    elect(narrower).and_then(|(day, _)| day).or(Some(best)).cloned()
}

fn score(document: &Document<'_>, time: &Time, days: Option<&Days>, telling: Telling) -> Option<i32> {
    let bounded = time.tokens.start.checked_sub(1).is_some_and(|at| document.tokens[at].word.time.is_bound());
    // "Just before 7 p.m. Friday" is on Friday.
    if time.stamp
        || time.running
        || (bounded && time.grain != Grain::Clock)
        || time.days_ago.is_some_and(|days| days < 0)
    {
        return None;
    }
    let by_grain = match time.grain {
        Grain::Day if days.is_some_and(|days| days.is_vague) => -2,
        Grain::Day => 0,
        Grain::Clock if days.is_some() => 1,
        Grain::Week | Grain::Month => -3,
        _ => return None,
    };
    let by_tie = match ties::at(document, telling.sentence, time.tokens.start) {
        Tie::Apart | Tie::Aftermath => return None,
        Tie::Loose => 2,
        Tie::Outcome => 4,
        Tie::Event => 7,
    };
    // Words that give no day only keep a worse day from winning.
    Some(by_tie + by_grain + telling.weight - 2 * i32::from(days.is_none()))
}
