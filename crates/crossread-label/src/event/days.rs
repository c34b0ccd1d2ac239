//! The days that the words of a time cover: "Monday", "May 1-3", "between 8 and 11 March", "at the weekend".

use crossread_find::phrases::times::{Grain, Time};
use crossread_find::{Document, Mark, Shape, Token, Tokens};
use jiff::ToSpan;
use jiff::civil::Date;

/// A longer run of days is a campaign, and no event's date.
const LONGEST_RUN: i64 = 62;

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Days {
    /// An ISO 8601 day or month.
    pub first: String,
    pub last: Option<String>,
    /// Whether the event lies somewhere within them, and need not fill them.
    pub is_vague: bool,
}

impl Days {
    fn run(first: Date, last: Date, is_vague: bool) -> Option<Self> {
        let length = last.duration_since(first).as_hours() / 24;
        let last = (length > 0).then(|| last.to_string());
        (0..=LONGEST_RUN).contains(&length).then(|| Self { first: first.to_string(), last, is_vague })
    }

    pub fn is_day_in(&self, other: &Self) -> bool {
        let within = match &other.last {
            Some(last) => (&other.first..=last).contains(&&self.first),
            None => self.first.starts_with(&other.first),
        };
        within && !self.is_vague && self.last.is_none()
    }
}

/// The days of the time at an index, with all their words.
pub(super) fn of(document: &Document<'_>, index: usize) -> Option<(Days, Tokens)> {
    let time = &document.times[index];
    let Some(day) = day(time) else {
        let whole = || time.value.clone().map(|first| Days { first, last: None, is_vague: true });
        let month = third_of_month(document, time).or_else(whole);
        return Some((month.or_else(|| period(document, time))?, time.tokens.clone()));
    };
    let run = |(first, last, tokens)| Some((Days::run(first, last, false)?, tokens));
    let joined = |first: usize| two_times(document, document.times.get(first)?, document.times.get(first + 1)?);
    (joined(index).or_else(|| joined(index.checked_sub(1)?)).and_then(run))
        .or_else(|| two_numbers(document, time, day).and_then(run))
        .or_else(|| run((day, day, time.tokens.clone())))
}

fn day(time: &Time) -> Option<Date> {
    time.value.as_ref()?.get(..10)?.parse().ok()
}

/// "early March", "at the end of March"
fn third_of_month(document: &Document<'_>, time: &Time) -> Option<Days> {
    let first: Date = format!("{}-01", time.value.as_ref().filter(|_| time.grain == Grain::Month)?).parse().ok()?;
    let before = time.tokens.start.checked_sub(2).filter(|&at| document.tokens[at + 1].is("of"));
    let word = &document.tokens[before.unwrap_or(time.tokens.start)];
    let is = |words: &[&str]| words.iter().any(|it| word.is(it));
    let day = |day: i8| first.with().day(day).build().ok();
    match () {
        () if is(&["early", "beginning", "start"]) => Days::run(first, day(10)?, true),
        () if is(&["late", "end"]) => Days::run(day(21)?, first.last_of_month(), true),
        () => None,
    }
}

fn joins(token: &Token<'_>) -> bool {
    matches!(token.mark, Mark::Hyphen | Mark::Dash)
        || ["to", "and", "through", "until", "till", "into"].iter().any(|word| token.is(word))
}

/// "from Monday to Wednesday", "on Friday and Saturday"
fn two_times(document: &Document<'_>, first: &Time, second: &Time) -> Option<(Date, Date, Tokens)> {
    let [link] = &document.tokens[first.tokens.end..second.tokens.start] else { return None };
    let (from, to) = (day(first)?, day(second)?);
    let opened = first.tokens.start.checked_sub(1).is_some_and(|at| document.tokens[at].is("between"));
    // "On Monday and Friday" are two days, with none between them.
    let continuous = !link.is("and") || opened || from.tomorrow().is_ok_and(|next| next == to);
    (joins(link) && continuous).then_some((from, to, first.tokens.start..second.tokens.end))
}

/// "May 1-3", "May 1 to 3", "8 and 11 March"
fn two_numbers(document: &Document<'_>, time: &Time, day: Date) -> Option<(Date, Date, Tokens)> {
    let Tokens { start, end } = time.tokens;
    let token = |at: usize| document.tokens.get(at);
    let numbered = |at: usize| {
        let number = token(at).filter(|token| token.shape == Shape::Digits)?.text.parse().ok()?;
        day.with().day(number).build().ok()
    };
    let own = (start..end).find(|&at| numbered(at) == Some(day))?;
    let opened = |at: usize| token(at).is_some_and(|token| token.is("between") || token.is("from") || token.is("on"));
    let is_link =
        |at: usize, opener: usize| token(at).is_some_and(|link| joins(link) && (!link.is_word() || opened(opener)));
    let before = start.checked_sub(2).filter(|&at| own == start && is_link(at + 1, at.wrapping_sub(1)));
    if let Some((first, at)) = before.and_then(|at| Some((numbered(at)?, at))) {
        return Some((first, day, at..end));
    }
    // In "on May 1 and 3 people died" the second number counts something.
    let counts = own + 2 >= end && token(own + 1)?.is("and") && !token(start.checked_sub(1)?)?.is("between");
    let last = numbered(own + 2).filter(|_| own > start && is_link(own + 1, start.wrapping_sub(1)) && !counts)?;
    Some((day, last, start..end.max(own + 3)))
}

/// "the weekend", "last week", "earlier this week", "overnight"
fn period(document: &Document<'_>, time: &Time) -> Option<Days> {
    let today = document.today?;
    let has = |word: &str| document.tokens[time.tokens.clone()].iter().any(|token| token.is(word));
    let back = |from: Date, days: i32| from.checked_sub(days.days()).ok();
    let last = back(today, time.days_ago.filter(|&days| days >= 0)?)?;
    let since_monday = i32::from(today.weekday().to_monday_zero_offset());
    match time.grain {
        Grain::Day if has("weekend") => Days::run(back(last, 1)?, last, true),
        Grain::Day if has("overnight") => Days::run(back(today, 1)?, today, true),
        Grain::Week if has("week") && has("last") => Days::run(back(last, 6)?, last, true),
        Grain::Week if has("week") && has("this") => Days::run(back(today, since_monday)?, today, true),
        _ => None,
    }
}
