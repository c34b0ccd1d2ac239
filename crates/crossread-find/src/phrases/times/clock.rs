//! Times of day: "9 a.m.", "7:40", "0930 GMT", "noon".

use super::cursor::Cursor;
use super::tags::{Cues, TimeWordKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Clock {
    pub hour: i8,
    pub minute: i8,
    /// Whether the words say which half of the day is meant.
    pub settled: bool,
}

impl Clock {
    /// Lets a part of the day, given as its usual hour, say which half is meant.
    pub fn settle(self, part: i8) -> Self {
        if self.settled || part == 0 {
            return self;
        }
        let hour = self.hour % 12;
        let small_hours = part > 20 && hour < 5;
        Self { hour: if part > 12 && !small_hours { hour + 12 } else { hour }, settled: true, ..self }
    }
}

pub(super) fn clock<'s, 'a>(at: Cursor<'s, 'a>) -> Option<(Clock, Cursor<'s, 'a>)> {
    let (mut hour, minute, rest, form) = face(at)?;
    let meridiem = match rest.role() {
        Some((TimeWordKind::Meridiem(hours), rest)) if form != Form::Named && hour <= 24 => Some((hours, rest)),
        _ => None,
    };
    let rest = meridiem.map_or(rest, |(_, rest)| rest);
    let after_at = at.before(1).is_some_and(|token| token.is("at") || token.is("around") || token.is("about"));
    let hours = rest.word("hours").filter(|_| after_at && matches!(form, Form::Military | Form::Colon));
    let zone = rest.cue(Cues::ZONE).or(hours);
    let sure = match form {
        Form::Named | Form::Colon => true,
        // "Eight hrs" is a duration.
        Form::Bare => meridiem.is_some() || rest.word("o'clock").or(rest.word("o’clock")).is_some(),
        Form::Stop | Form::Military => meridiem.is_some() || zone.is_some(),
    };
    if !sure || hour > 24 || minute > 59 {
        return None;
    }
    if let Some((hours, _)) = meridiem.filter(|_| hour <= 12) {
        hour = hour % 12 + hours;
    }
    let padded = at.digits().is_some_and(|digits| digits.starts_with('0'));
    let settled = meridiem.is_some() || hour > 12 || padded || matches!(form, Form::Named | Form::Military);
    Some((Clock { hour, minute, settled }, zone.unwrap_or(rest)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Named,
    Bare,
    Colon,
    Stop,
    Military,
}

fn face<'s, 'a>(at: Cursor<'s, 'a>) -> Option<(i8, i8, Cursor<'s, 'a>, Form)> {
    let Some(digits) = at.digits() else {
        return match at.token()?.word.time.role {
            TimeWordKind::Clock(hour) => Some((hour, 0, at.step(1), Form::Named)),
            TimeWordKind::Count(hour @ 1..=12) if at.token()?.text.len() > 2 => Some((hour, 0, at.step(1), Form::Bare)),
            _ => None,
        };
    };
    let (hour, minute, form) = match digits.as_bytes() {
        [_] | [_, _] => (digits, "0", Form::Bare),
        [_, b':', _, _] | [_, b':', _, _, b':', _, _] => (&digits[..1], &digits[2..4], Form::Colon),
        [_, _, b':', _, _] | [_, _, b':', _, _, b':', _, _] => (&digits[..2], &digits[3..5], Form::Colon),
        [_, b'.', _, _] => (&digits[..1], &digits[2..], Form::Stop),
        [_, _, b'.', _, _] => (&digits[..2], &digits[3..], Form::Stop),
        [_, _, _, _] => (digits.get(..2)?, digits.get(2..)?, Form::Military),
        _ => return None,
    };
    let (hour, rest) = (hour.parse().ok()?, at.step(1));
    match rest.role() {
        Some((TimeWordKind::Clock(named), rest)) if hour == 12 => Some((named, 0, rest, Form::Named)),
        _ => Some((hour, minute.parse().ok()?, rest, form)),
    }
}
