//! The day of the main event. The day on which someone spoke of it is no evidence.

use crossread_syntax::phrases::times::{Grain, Time};
use crossread_syntax::{Document, Tokens};

use super::ties::{self, Tie};
use super::{Telling, elect};

const LEAST_SCORE: i32 = 5;

/// An ISO 8601 day or month, and its words. `None` also where the right words cannot be resolved.
pub(super) fn choose<'d>(document: &'d Document<'_>, tellings: &[Telling]) -> Option<(&'d str, &'d Tokens)> {
    let scored = tellings.iter().flat_map(|&telling| {
        let tokens = &document.sentences[telling.sentence].tokens;
        let first = document.times.partition_point(|time| time.tokens.start < tokens.start);
        let times = document.times[first..].iter().take_while(|time| time.tokens.start < tokens.end);
        times.filter_map(move |time| Some((day(time), time, score(document, time, telling)?)))
    });
    let (time, _) = elect(scored).filter(|&(_, score)| score >= LEAST_SCORE)?;
    Some((day(time)?, &time.tokens))
}

fn day(time: &Time) -> Option<&str> {
    time.value.as_deref().map(|value| value.get(..10).unwrap_or(value))
}

fn score(document: &Document<'_>, time: &Time, telling: Telling) -> Option<i32> {
    let bounded = time.tokens.start.checked_sub(1).is_some_and(|at| document.tokens[at].word.time.is_bound());
    if time.stamp || time.running || bounded || time.days_ago.is_some_and(|days| days < 0) {
        return None;
    }
    let by_grain = match time.grain {
        Grain::Day => 0,
        Grain::Clock if time.value.is_some() => 1,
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
    Some(by_tie + by_grain + telling.weight - 2 * i32::from(time.value.is_none()))
}
