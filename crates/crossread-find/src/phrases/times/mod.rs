//! Dates and times of day, resolved against the report's own day.
//!
//! `anchor` says which day that is. Today's date is never used.
//! Durations ("eight hours") are quantities, and are left alone.

mod anchor;
mod calendar;
mod clock;
mod cursor;
mod grammar;
mod resolve;
mod tags;
mod tense;
#[cfg(test)]
mod tests;
mod when;

use jiff::civil::Date;

use self::cursor::Cursor;
use self::grammar::Expression;
use self::resolve::{Resolved, Resolver};
pub use self::tags::TimeWord;
use self::when::{When, Year};
use crate::{Document, Shape, Token, Tokens};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Time {
    /// Without the preposition before it.
    pub tokens: Tokens,
    /// An ISO 8601 date, date-time or prefix.
    pub value: Option<String>,
    pub grain: Grain,
    /// About how many days before publication it ends; negative in the future. Words such as
    /// "last year" give this even when the date of publication is unknown.
    pub days_ago: Option<i32>,
    /// Whether it is a stretch that runs up to publication: "the past three years", "recent weeks".
    pub running: bool,
    /// Whether it dates the report itself, in a dateline or a "Published" line, and no happening.
    pub stamp: bool,
}

/// How long a stretch of time the words name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grain {
    Clock,
    Day,
    Week,
    Month,
    Season,
    Year,
    Years,
}

const LABELS: [&str; 4] = ["published", "publication", "updated", "posted"];
/// A dateline lies within this many tokens of the start.
const DATELINE_REACH: usize = 80;

/// The times, and the day that they are resolved against.
pub(crate) fn find(document: &Document<'_>, published: Option<&str>) -> (Vec<Time>, Option<Date>) {
    let mut found = Vec::new();
    for sentence in &document.sentences {
        let (tokens, base) = (&document.tokens[sentence.tokens.clone()], sentence.tokens.start);
        let mut free = 0;
        for (at, token) in tokens.iter().enumerate() {
            if (token.word.time.can_start() || token.shape == Shape::Digits) && at >= free && is_anchored(&tokens[at..])
            {
                let start = Cursor { sentence: tokens, lexicon: document.lexicon, at };
                if let Some((expression, end)) = grammar::expression(start) {
                    free = end.at;
                    let stamp = is_stamp(expression, start, end) || is_run_in_stamp(expression, start, end, base);
                    found.push((expression, start, end.at, base, stamp));
                }
            }
        }
    }
    let own = {
        let mut stamps = found.iter().filter(|&&(_, start, _, base, stamp)| stamp && base + start.at < DATELINE_REACH);
        stamps.find_map(|(expression, ..)| match expression.when? {
            When::Calendar { year: Year::Given(year), month, day } => Date::new(year, month, day?).ok(),
            _ => None,
        })
    };
    // Filed late on Tuesday in New York, a report may tell of Wednesday in Kabul as past.
    let first_weekday = found.iter().find_map(|&(expression, start, end, ..)| match expression.when? {
        When::Weekday { day, shift: None, week: None } => {
            Some(Some(day).filter(|_| tense::around(start.sentence, start.at..end) == tense::Tense::Past))
        }
        _ => None,
    });
    let is_told = |day: &Date| first_weekday == Some(Some(day.weekday().to_monday_one_offset()));
    let today = anchor::today(document, published, own).map(|today| {
        let next = today.tomorrow().ok().filter(is_told);
        next.and_then(|_| anchor::begun_elsewhere(document, published, today)).unwrap_or(today)
    });
    let mut resolver = Resolver::new(today);
    let time = |&(expression, start, end, base, stamp): &(Expression, Cursor<'_, '_>, usize, usize, bool)| {
        let resolved = resolver.resolve(expression, || tense::around(start.sentence, start.at..end));
        Time {
            tokens: base + start.at..base + end,
            value: value(resolved, expression),
            grain: if expression.clock.is_some() { Grain::Clock } else { resolved.grain },
            days_ago: resolved.days_ago,
            running: matches!(expression.when, Some(When::Trailing { .. })),
            stamp,
        }
    };
    (found.iter().map(time).collect(), today)
}

/// Whether a word that no time can do without comes soon. Most uses of "a", "one" and "that" fail this at once.
fn is_anchored(tokens: &[Token<'_>]) -> bool {
    /// "earlier this past week", "twenty-first of March"
    const REACH: usize = 6;
    tokens.iter().take(REACH).any(|token| token.shape == Shape::Digits || token.word.time.anchors())
}

/// Whether a calendar day stands apart from any clause: "LIMA, March 3 (Reuters) -", "Updated: 3 March 2021".
fn is_stamp(expression: Expression, start: Cursor<'_, '_>, end: Cursor<'_, '_>) -> bool {
    const LONGEST_LEAD_IN: usize = 12;
    if !matches!(expression.when, Some(When::Calendar { day: Some(_), .. })) || start.at > LONGEST_LEAD_IN {
        return false;
    }
    let lead_in = &start.sentence[..start.at];
    let labelled = lead_in.iter().any(|token| LABELS.iter().any(|label| token.is(label)));
    let prose = lead_in.iter().any(|token| token.shape == Shape::Lower)
        || start.before(1).is_some_and(|token| token.word.can_be(crate::Pos::FUNCTION));
    let closed = end.token().is_none_or(|next| matches!(next.text, "(" | ")" | "-" | "--" | "–" | "—" | ":" | "|"));
    // An entry of a chronology opens with its date alone: "March 3: Two die".
    let chronology = start.at == 0 && end.token().is_some();
    (labelled && lead_in.len() <= 4) || (closed && !prose && !chronology)
}

/// Whether a full date at the top of a text is a page's stamp that lost its line: "Agency Monday 3 May 2021 Floods killed".
fn is_run_in_stamp(expression: Expression, start: Cursor<'_, '_>, end: Cursor<'_, '_>, base: usize) -> bool {
    const REACH: usize = 30;
    if !matches!(expression.when, Some(When::Calendar { year: Year::Given(_), day: Some(_), .. })) {
        return false;
    }
    let is_label = |token: &Token<'_>| LABELS.iter().any(|label| token.is(label));
    let labelled = (1..=2).filter_map(|steps| start.before(steps)).any(is_label);
    let governed = start.before(1).is_some_and(|token| token.word.can_be(crate::Pos::FUNCTION) || token.text == ",");
    let opens_anew = end.token().is_some_and(|next| next.has_capital() || next.shape == Shape::Digits);
    base + start.at < REACH && (labelled || !governed) && opens_anew
}

fn value(resolved: Resolved, expression: Expression) -> Option<String> {
    let date = resolved.start.filter(|date| (1000..=9999).contains(&date.year()))?;
    let mut value = date.to_string();
    match (resolved.grain, expression.clock.filter(|clock| clock.settled)) {
        // Whether midnight opens or closes the day is seldom clear.
        (Grain::Day, Some(clock)) if clock.hour < 24 => value += &format!("T{:02}:{:02}", clock.hour, clock.minute),
        (Grain::Day, _) => {}
        (Grain::Month, _) => value.truncate(7),
        (Grain::Year, _) => value.truncate(4),
        _ => return None,
    }
    Some(value)
}
