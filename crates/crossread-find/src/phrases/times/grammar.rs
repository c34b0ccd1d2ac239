//! Reads the words of one time into a form that holds no date of publication yet.

use super::calendar::{date, year_after, years};
use super::clock::{Clock, clock};
use super::cursor::Cursor;
use super::tags::{Cues, TimeWordKind, Unit};
use super::when::{Found, Origin, When, Year};
use crate::Pos;
use crate::phrases::names::NameWord;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Expression {
    /// `None` for a time of day alone.
    pub when: Option<When>,
    pub clock: Option<Clock>,
    /// "Earlier this year" is over, though the year is not.
    pub earlier: bool,
}

impl Year {
    pub fn near(shift: Option<i8>) -> Self {
        shift.map_or(Self::Unsaid, Self::Shifted)
    }
}

impl When {
    fn is_day(self) -> bool {
        matches!(
            self,
            Self::Calendar { day: Some(_), .. }
                | Self::Weekday { .. }
                | Self::Steps { unit: Unit::Day, .. }
                | Self::SomeDay
        )
    }

    fn steps(unit: Unit, steps: i8, from: Origin) -> Self {
        Self::Steps { unit, steps: steps.into(), from, vague: false }
    }
}

/// The time that starts at the cursor, and where it ends.
pub(super) fn expression<'s, 'a>(at: Cursor<'s, 'a>) -> Option<(Expression, Cursor<'s, 'a>)> {
    if let Some((clock, rest)) = clock(at) {
        let (part, rest) = rest.any(&["in", "at"]).and_then(|rest| rest.maybe(&["the"]).part()).unwrap_or((0, rest));
        let day = with_part(rest.maybe(&[","]).maybe(&["on"])).filter(|(when, ..)| when.is_day());
        let (when, part, rest) =
            day.map_or((None, part, rest), |(when, late, rest)| (Some(when), part.max(late), rest));
        return Some((Expression { when, clock: Some(clock.settle(part)), earlier: false }, rest));
    }
    let (when, part, rest) = with_part(at)?;
    let lead_in = rest.maybe(&[","]).maybe(&["at"]).maybe(&["about", "around", "approximately"]);
    let (clock, rest) = match when.is_day().then(|| clock(lead_in)).flatten() {
        Some((clock, rest)) => (Some(clock.settle(part)), rest),
        None => (None, rest),
    };
    let earlier = at.token().is_some_and(|token| token.word.time.role == TimeWordKind::Offset(-1));
    Some((Expression { when: Some(when), clock, earlier }, rest))
}

/// A time with any words around it that narrow it: "late Monday night". Gives the part of the day, or 0.
fn with_part<'s, 'a>(at: Cursor<'s, 'a>) -> Option<(When, i8, Cursor<'s, 'a>)> {
    let word = at.token()?.word.time;
    let edge = word.has(Cues::EDGE).then(|| at.step(1).maybe(&["-"]));
    let (when, rest) = match edge {
        Some(rest) => core(rest, true)?,
        None => core(at, false)?,
    };
    let own = rest.before(1).map_or(0, |token| token.word.time.part);
    let (part, rest) = when.is_day().then(|| rest.part()).flatten().unwrap_or((own, rest));
    Some((when, part, rest))
}

fn core<'s, 'a>(at: Cursor<'s, 'a>, announced: bool) -> Found<'s, 'a> {
    if at.digits().is_some() {
        return date(at, None, announced).or_else(|| counted(at)).or_else(|| years(at, announced));
    }
    let token = at.token()?;
    if token.word.time.has(Cues::ALONE) {
        return Some((When::Steps { unit: Unit::Day, steps: 0, from: Origin::Publication, vague: true }, at.step(1)));
    }
    let Some((role, rest)) = at.role() else { return trailing(at) };
    match role {
        // "USA Today" and "Black Friday" are names.
        TimeWordKind::Day(_) if token.has_capital() && follows_name(at) => None,
        TimeWordKind::Day(days) => Some((When::steps(Unit::Day, days, Origin::Publication), rest)),
        TimeWordKind::Holiday(month, day) => {
            let (year, rest) = year_after(rest).unwrap_or((Year::Unsaid, rest));
            Some((When::Calendar { year, month, day: Some(day) }, rest))
        }
        TimeWordKind::Weekday(_) => weekday(at, None),
        TimeWordKind::Month(_) => date(at, None, announced),
        TimeWordKind::Season(month) => year_after(rest).map(|(year, rest)| (When::Season { year, month }, rest)),
        TimeWordKind::Shift(shift) => trailing(at).or_else(|| shifted(at, shift, rest)),
        TimeWordKind::Relative(steps) => relative(at, steps, rest),
        TimeWordKind::Ordinal(_) => date(at, None, announced),
        TimeWordKind::Count(_) => counted(at).or_else(|| date(at, None, announced)).or_else(|| years(at, announced)),
        TimeWordKind::Unit(Unit::Weekend) if at.before(1)?.is("the") => {
            Some((When::steps(Unit::Weekend, 0, Origin::Publication), rest))
        }
        TimeWordKind::Unit(_) => counted(at),
        _ => None,
    }
}

fn follows_name(at: Cursor<'_, '_>) -> bool {
    at.before(1).is_some_and(|token| token.has_capital() && !token.word.can_be(Pos::FUNCTION | Pos::VERB | Pos::ADVERB))
}

/// "Monday", "Monday last week", "Monday, 3 March", "Monday (March 3)"
fn weekday<'s, 'a>(at: Cursor<'s, 'a>, shift: Option<i8>) -> Found<'s, 'a> {
    let token = at.token()?;
    let TimeWordKind::Weekday(day) = token.word.time.role else { return None };
    let rest = at.step(1);
    let after_part = rest.part().map_or(rest, |(_, rest)| rest);
    let bracket = after_part.word("(");
    let full = date(bracket.unwrap_or(after_part.maybe(&[","])), None, false).filter(|(when, _)| when.is_day());
    if let Some((when, rest)) = full.filter(|_| token.has_capital()) {
        return Some((when, if bracket.is_some() { rest.maybe(&[")"]) } else { rest }));
    }
    // "The Sunday Times" is a newspaper.
    let titled = rest.token().is_some_and(|next| next.has_capital() && next.word.name.has(NameWord::ORGANISATION_HEAD));
    if token.word.time.has(Cues::SHORT) || titled {
        return None;
    }
    if let Some((TimeWordKind::Shift(week), after)) = rest.maybe(&["of"]).role()
        && let Some((TimeWordKind::Unit(Unit::Week), after)) = after.role()
    {
        return Some((When::Weekday { day, shift, week: Some(week) }, after));
    }
    Some((When::Weekday { day, shift, week: None }, rest))
}

/// What follows "last", "this" or "next".
fn shifted<'s, 'a>(at: Cursor<'s, 'a>, shift: i8, rest: Cursor<'s, 'a>) -> Found<'s, 'a> {
    // "The next day" counts from the story's own time, and "his last night" from none.
    let article = at.before(1).filter(|token| token.is("the") || token.word.can_be(Pos::POSSESSIVE));
    let from = if article.is_some() && shift == 1 { Origin::Mentioned } else { Origin::Publication };
    let final_one = article.is_some() && shift == -1;
    if let Some((_, after)) = rest.part() {
        return (!final_one).then_some((When::steps(Unit::Day, shift, from), after));
    }
    match rest.role()? {
        (TimeWordKind::Weekday(_), _) if !final_one => weekday(rest, Some(shift)),
        (TimeWordKind::Month(_), _) => date(rest, Some(shift), true),
        (TimeWordKind::Season(month), after) if !final_one => {
            Some((When::Season { year: Year::Shifted(shift), month }, after))
        }
        (TimeWordKind::Unit(Unit::Hour), _) => None,
        (TimeWordKind::Unit(Unit::Day), _) if shift == 0 || final_one => None,
        (TimeWordKind::Unit(unit), after) if final_one => {
            after.word("of").is_none().then_some((When::Trailing { unit }, after))
        }
        // "last week on Monday"
        (TimeWordKind::Unit(Unit::Week), after) if from == Origin::Publication && day_within(after).is_some() => {
            day_within(after).map(|(day, after)| (When::Weekday { day, shift: None, week: Some(shift) }, after))
        }
        (TimeWordKind::Unit(unit), after) => {
            let from = if unit == Unit::Day { Origin::Mentioned } else { from };
            Some((When::Steps { unit, steps: shift.into(), from, vague: rest.token()?.text.ends_with('s') }, after))
        }
        _ => None,
    }
}

/// The weekday that narrows down a week.
fn day_within<'s, 'a>(at: Cursor<'s, 'a>) -> Option<(i8, Cursor<'s, 'a>)> {
    let (When::Weekday { day, week: None, .. }, after) = weekday(at.maybe(&[","]).word("on")?, None)? else {
        return None;
    };
    Some((day, after))
}

/// What follows "that", "same", "previous" or "following".
fn relative<'s, 'a>(at: Cursor<'s, 'a>, steps: i8, rest: Cursor<'s, 'a>) -> Found<'s, 'a> {
    let (unit, after) = match rest.role() {
        Some((TimeWordKind::Unit(unit), after)) if unit != Unit::Hour => (unit, after),
        _ => (Unit::Day, rest.part()?.1),
    };
    let plural = rest.token()?.text.ends_with('s');
    // "Said that day care had closed" holds no time.
    let conjunction = at.before(1).is_some_and(|token| token.word.has(crate::Tags::SAY)) && after.token()?.is_word();
    if conjunction || (plural && steps >= 0) {
        return None;
    }
    Some((When::Steps { unit, steps: steps.into(), from: Origin::Mentioned, vague: plural }, after))
}

/// "past three years", "recent months"
fn trailing<'s, 'a>(at: Cursor<'s, 'a>) -> Found<'s, 'a> {
    let rest = at.cue(Cues::TRAILING)?;
    let amount = amount(rest);
    let (TimeWordKind::Unit(unit), after) = amount.map_or(rest, |(.., rest)| rest).role()? else { return None };
    // "Last year" is one whole year, and "the last three days of the siege" do not end now.
    let shifts = amount.is_none() && at.token()?.word.time.role != TimeWordKind::None;
    (!shifts && after.word("of").is_none()).then_some((When::Trailing { unit }, after))
}

/// "three days ago", "a year earlier", "weeks later"
fn counted<'s, 'a>(at: Cursor<'s, 'a>) -> Found<'s, 'a> {
    let given = amount(at);
    let plural = at.token()?.text.ends_with('s');
    let (count, vague, rest) = given.unwrap_or((if plural { 3 } else { 1 }, plural, at));
    let (TimeWordKind::Unit(unit), rest) = rest.role()? else { return None };
    let rest = rest.dash().filter(|_| rest.joined()).unwrap_or(rest);
    if let Some(after) = rest.cue(Cues::AGO) {
        return Some((When::Steps { unit, steps: -count, from: Origin::Publication, vague }, after));
    }
    let (TimeWordKind::Offset(direction), after) = rest.role()? else { return None };
    // "Two days before the vote" counts from the vote. Hours later are a duration within the event.
    let governs = rest.token()?.word.can_be(Pos::PREPOSITION)
        && after.token().is_some_and(|next| next.is_word() || after.digits().is_some());
    let when = When::Steps { unit, steps: count * i32::from(direction), from: Origin::Mentioned, vague };
    (!governs && unit != Unit::Hour && after.word("than").is_none()).then_some((when, after))
}

/// A number of units, and whether it is vague.
fn amount<'s, 'a>(at: Cursor<'s, 'a>) -> Option<(i32, bool, Cursor<'s, 'a>)> {
    if let Some((count, rest)) = at.number(1, 4) {
        return Some((count.into(), false, rest));
    }
    let (count, false, rest) = at.spelled()? else { return None };
    Some((count.into(), at.cue(Cues::VAGUE).is_some(), rest))
}
