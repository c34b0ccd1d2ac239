//! Dates that name their month or year: "3 March", "Sept. 2, 1998", "2014-12-16", "2012-13", "the 1990s".

use super::cursor::Cursor;
use super::tags::{Cues, TimeWordKind, Unit};
use super::when::{Found, When, Year};
use crate::{Gap, Pos, Shape, Tags};

pub(super) fn date<'s, 'a>(at: Cursor<'s, 'a>, shift: Option<i8>, announced: bool) -> Found<'s, 'a> {
    day_first(at, shift).or_else(|| month_first(at, shift, announced)).or_else(|| in_digits(at))
}

/// "3 March", "the 3rd of March 2021"
fn day_first<'s, 'a>(at: Cursor<'s, 'a>, shift: Option<i8>) -> Found<'s, 'a> {
    let (day, ordinal, rest) = day_of_month(at)?;
    let rest = if ordinal { rest.maybe(&["of"]) } else { rest.dash().filter(|_| rest.joined()).unwrap_or(rest) };
    // "The first March" counts Marches, and in "2 May 14" the day comes last.
    if at.digits().is_none() && rest.before(1).is_some_and(|token| !token.is("of")) {
        return None;
    }
    let (month, rest) = month(rest)?;
    if day_of_month(rest).is_some() && !rest.joined() && year_after(rest).is_none() {
        return None;
    }
    let (year, rest) = year_after(rest).unwrap_or((Year::near(shift), rest));
    Some((When::Calendar { year, month, day: Some(day) }, rest))
}

/// "March", "March 3", "March 2021", "March 3-4, 2021", "March last year"
fn month_first<'s, 'a>(at: Cursor<'s, 'a>, shift: Option<i8>, announced: bool) -> Found<'s, 'a> {
    let (month, rest) = month(at)?;
    let day = day_of_month(rest.maybe(&["the"])).filter(|&(_, ordinal, after)| {
        if !ordinal && rest.word("the").is_some() {
            return false;
        }
        let counts = !at.after_cue(Cues::BEFORE_DATE) || at.before(1).is_some_and(|token| token.is("in"));
        ordinal
            || !(counts && after.token().is_some_and(|token| token.word.can_be(Pos::PLURAL) && !token.has_capital()))
            || at.before(1).is_some_and(|token| token.word.can_be(Pos::DETERMINER | Pos::POSSESSIVE))
    });
    let rest = day.map_or(rest, |(.., rest)| match rest.dash().filter(|_| rest.joined()).and_then(day_of_month) {
        Some((.., rest)) => rest,
        None => rest,
    });
    let year = year_after(rest);
    if day.is_none() && year.is_none() && !stands_alone(at, rest, announced) {
        return None;
    }
    let (year, rest) = year.unwrap_or((Year::near(shift), rest));
    Some((When::Calendar { year, month, day: day.map(|(day, ..)| day) }, rest))
}

/// Whether a month's name with no number is a month, and not "Theresa May" or "March for Peace".
fn stands_alone(at: Cursor<'_, '_>, rest: Cursor<'_, '_>, announced: bool) -> bool {
    let Some(word) = at.token().map(|token| token.word.time) else { return false };
    if !word.has(Cues::DOUBTFUL | Cues::SHORT) {
        return true;
    }
    let before_name = rest.token().is_some_and(|next| next.has_capital() && next.word.pos.is_empty());
    let month_at = |steps| at.before(steps).is_some_and(|token| matches!(token.word.time.role, TimeWordKind::Month(_)));
    let after_the = at.before(1).is_some_and(|token| token.is("the"));
    let plain_follows = rest.token().is_some_and(|next| next.shape == Shape::Lower && !next.word.can_be(Pos::FUNCTION));
    let possessor = rest.token().is_some_and(|next| next.is("'s")) && at.token().is_some_and(|token| token.is("may"));
    let announced = announced || at.after_cue(Cues::BEFORE_DATE) || month_at(2) || (after_the && plain_follows);
    announced && !before_name && !possessor
}

fn month<'s, 'a>(at: Cursor<'s, 'a>) -> Option<(i8, Cursor<'s, 'a>)> {
    let token = at.token()?;
    let TimeWordKind::Month(month) = token.word.time.role else { return None };
    if !token.has_capital() && token.word.time.has(Cues::DOUBTFUL | Cues::SHORT) {
        return None;
    }
    let rest = at.step(1);
    // "May" is a verb in a headline such as "Up To 40 May Have Drowned".
    if token.word.can_be(Pos::MODAL)
        && rest.token().is_some_and(|next| next.has_capital() && next.word.can_be(Pos::BASE))
    {
        return None;
    }
    let stop = rest.word(".").filter(|after| token.word.time.has(Cues::SHORT) && after.digits().is_some());
    Some((month, stop.unwrap_or(rest)))
}

/// A day of the month, and whether it is written as an ordinal.
fn day_of_month<'s, 'a>(at: Cursor<'s, 'a>) -> Option<(i8, bool, Cursor<'s, 'a>)> {
    let Some((day, rest)) = at.number(1, 2) else {
        return at.spelled().filter(|&(day, ordinal, rest)| ordinal && day <= 31 && rest.dash().is_none());
    };
    let suffix = rest.cue(Cues::SUFFIX).filter(|_| rest.joined());
    let measures =
        |next: &crate::Token<'_>| matches!(next.word.time.role, TimeWordKind::Meridiem(_)) || next.text == "%";
    let fits = (1..=31).contains(&day) && !rest.token().is_some_and(measures);
    fits.then_some((day as i8, suffix.is_some(), suffix.unwrap_or(rest)))
}

/// The year that follows a month: ", 2021", "of 2021", "last year".
pub(super) fn year_after<'s, 'a>(at: Cursor<'s, 'a>) -> Option<(Year, Cursor<'s, 'a>)> {
    let parted = at.maybe(&[",", "of", "-"]);
    if let Some((year, rest)) = parted.number(4, 4) {
        let counts = rest.token().is_some_and(|next| next.word.has(Tags::PERSON) && next.word.can_be(Pos::PLURAL));
        let clock = rest.cue(Cues::ZONE).is_some();
        let counts = counts && year % 100 == 0;
        return ((1000..2200).contains(&year) && !counts && !clock).then_some((Year::Given(year), rest));
    }
    let (role, rest) = parted.maybe(&["the"]).role()?;
    let (TimeWordKind::Unit(Unit::Year), rest) = rest.role()? else { return None };
    match role {
        TimeWordKind::Shift(years) => Some((Year::FromPublication(years), rest)),
        TimeWordKind::Relative(years) => Some((Year::FromMentioned(years), rest)),
        _ => None,
    }
}

/// "2014-12-16", "16/12/2014", "16.12.2014". Where day and month could be swapped, the date stays unknown.
fn in_digits<'s, 'a>(at: Cursor<'s, 'a>) -> Found<'s, 'a> {
    let digits = at.digits()?;
    let (parts, rest) = if digits.len() >= 8 {
        let mut parts = digits.split('.');
        ([parts.next()?, parts.next()?, parts.next().filter(|year| year.len() == 4)?], at.step(1))
    } else {
        let [_, first_mark, second, second_mark, third] = at.sentence.get(at.at..at.at + 5)? else { return None };
        let joined = [first_mark, second, second_mark, third].iter().all(|token| token.gap == Gap::None);
        if !joined || !matches!(first_mark.text, "/" | "-") || first_mark.text != second_mark.text {
            return None;
        }
        ([digits, second.text, third.text], at.step(5))
    };
    let [a, b, c] = [parts[0].parse::<i16>().ok()?, parts[1].parse().ok()?, parts[2].parse().ok()?];
    let (year, month, day) = match parts.map(str::len) {
        [4, 2, 2] => (a, b, c),
        [1 | 2, 1 | 2, 2 | 4] if a <= 12 && b <= 12 && a != b && a * b > 0 => return Some((When::SomeDay, rest)),
        [1 | 2, 1 | 2, length @ (2 | 4)] => {
            let century = if length == 4 {
                0
            } else if c < 60 {
                2000
            } else {
                1900
            };
            (century + c, a.min(b), a.max(b))
        }
        _ => return None,
    };
    let valid = (1800..2200).contains(&year) && (1..=12).contains(&month) && (1..=31).contains(&day);
    valid.then_some((When::Calendar { year: Year::Given(year), month: month as i8, day: Some(day as i8) }, rest))
}

/// "2004", "2012-13", "1990s", "nineteen ninety-seven"
pub(super) fn years<'s, 'a>(at: Cursor<'s, 'a>, announced: bool) -> Found<'s, 'a> {
    let Some((first, rest)) = at.number(4, 4) else {
        let (19, false, rest) = at.spelled()? else { return None };
        let (year @ 20.., false, rest) = rest.spelled()? else { return None };
        let year = 1900 + i16::from(year);
        return Some((When::Years { first: year, last: year }, rest));
    };
    if !(1000..2200).contains(&first) {
        return None;
    }
    if let Some(rest) = rest.any(&["s", "'s", "’s"]).filter(|_| rest.joined() && first % 10 == 0 && first >= 1700) {
        return Some((When::Years { first, last: first + 9 }, rest));
    }
    let last = rest.dash().or(rest.word("/")).filter(|_| rest.joined()).and_then(|rest| match rest.number(2, 4)? {
        (last @ 0..100, rest) => Some((first / 100 * 100 + last + if last < first % 100 { 100 } else { 0 }, rest)),
        found => Some(found),
    });
    let (last, rest) = last.filter(|&(last, _)| (first + 1..first + 60).contains(&last)).unwrap_or((first, rest));
    (announced || is_year(at, first, last, rest)).then_some((When::Years { first, last }, rest))
}

/// Whether four digits are a year and not a count, a price or a street number.
fn is_year(at: Cursor<'_, '_>, first: i16, last: i16, rest: Cursor<'_, '_>) -> bool {
    let (before, next) = (at.before(1), rest.token());
    let announced = at.after_cue(Cues::BEFORE_YEAR);
    let after_preposition = announced && before.is_some_and(|token| token.word.can_be(Pos::PREPOSITION));
    let glued = |token: &crate::Token<'_>| token.shape != Shape::Mark || matches!(token.text, "/" | "%");
    if at.after_cue(Cues::BEFORE_COUNT)
        || (at.joined() && before.is_some_and(glued))
        || (rest.joined() && next.is_some_and(|next| glued(next) && !next.is("'s")))
        || (at.joined() && at.before(2).is_some_and(|token| token.shape == Shape::Digits))
    {
        return false;
    }
    let counted = rest.dash().unwrap_or(rest).token().is_some_and(|next| {
        let plural = next.word.can_be(Pos::PLURAL) || (next.word.pos.is_empty() && next.text.ends_with('s'));
        let happening = next.word.has(Tags::INCIDENT | Tags::CAMPAIGN) || next.has_capital();
        next.word.time.has(Cues::AFTER_COUNT) || (plural && !happening && (!announced || next.word.has(Tags::PERSON)))
    });
    let round = first % 100 == 0 && last % 50 == 0;
    if counted || first < 1800 {
        return after_preposition && !round && (first >= 1800 || !counted);
    }
    let harmed = before.is_some_and(|token| token.word.has(Tags::KILL | Tags::WOUND));
    let level = before.is_some_and(|token| token.is("to") || token.is("at"));
    let year_before =
        at.before(2).is_some_and(|token| token.is("back") || token.text.len() == 4 && token.shape == Shape::Digits);
    announced || year_before || (!harmed && !level && (!round || at.after_cue(Cues::BEFORE_DATE) && first == 2000))
}
