//! Turns what the words say into dates, by the date of publication and the time last mentioned.

use jiff::ToSpan;
use jiff::civil::Date;

use super::Grain;
use super::grammar::Expression;
use super::tags::Unit;
use super::tense::Tense;
use super::when::{Origin, When, Year};

/// What is known of one time.
#[derive(Debug, Clone, Copy)]
pub(super) struct Resolved {
    /// Its first day, where it is certain.
    pub start: Option<Date>,
    pub grain: Grain,
    pub days_ago: Option<i32>,
}

pub(super) struct Resolver {
    published: Option<Date>,
    /// The latest day, and the latest time of any length, that the text has named outright.
    day: Option<Resolved>,
    period: Option<Resolved>,
}

impl Resolver {
    pub fn new(published: Option<Date>) -> Self {
        Self { published, day: None, period: None }
    }

    pub fn resolve(&mut self, expression: Expression, tense: impl Fn() -> Tense) -> Resolved {
        let Some(when) = expression.when else { return unknown(Grain::Clock, None) };
        let mut resolved = match when {
            When::Calendar { year, month, day } => self.calendar(year, month, day, tense),
            When::Season { year, month } => {
                let middle = self.calendar(year, month, None, tense);
                let days_ago = middle.days_ago.map(|days| if days > 0 { (days - 30).max(0) } else { days });
                unknown(Grain::Season, days_ago)
            }
            When::Years { first, last } => {
                let grain = if first == last { Grain::Year } else { Grain::Years };
                self.stretch(Date::new(first, 1, 1).ok(), Date::new(last, 12, 31).ok(), grain)
            }
            When::Weekday { day, shift, week } => self.weekday(day, shift, week, tense()),
            When::Steps { unit: Unit::Weekend, steps, .. } => {
                let sunday = self.weekday(7, (steps != 0).then_some(steps.signum() as i8), None, tense());
                unknown(Grain::Day, sunday.days_ago)
            }
            When::Steps { unit, steps, from, vague } => self.steps(unit, steps, from, vague),
            When::Trailing { unit } => unknown(grain(unit), Some(0)),
            When::SomeDay => unknown(Grain::Day, None),
        };
        if let When::Steps { unit, steps: 0, .. } = when
            && expression.earlier
            && resolved.days_ago == Some(0)
        {
            resolved.days_ago = Some(days_in(unit) / 4);
        }
        if !matches!(when, When::Trailing { .. } | When::Steps { from: Origin::Mentioned, .. }) {
            self.period = Some(resolved);
            self.day = Some(resolved).filter(|time| time.grain == Grain::Day);
        }
        resolved
    }

    fn stretch(&self, start: Option<Date>, end: Option<Date>, grain: Grain) -> Resolved {
        let days_ago = self.published.zip(start.zip(end)).map(|(published, (start, end))| {
            if end < published { days(end, published) } else { days(start, published).min(0) }
        });
        Resolved { start, grain, days_ago }
    }

    fn calendar(&self, year: Year, month: i8, day: Option<i8>, tense: impl Fn() -> Tense) -> Resolved {
        let grain = if day.is_some() { Grain::Day } else { Grain::Month };
        let in_year = |year: i16| {
            let start = Date::new(year, month, day.unwrap_or(1)).ok();
            self.stretch(start, start.map(|start| if day.is_some() { start } else { start.last_of_month() }), grain)
        };
        let mentioned = self.period.and_then(|time| time.start);
        let (published, shift) = match (year, self.published) {
            (Year::Given(year), _) => return in_year(year),
            (Year::FromPublication(years), Some(published)) => return in_year(published.year() + i16::from(years)),
            (Year::FromMentioned(years), _) => {
                return mentioned.map_or(unknown(grain, None), |date| in_year(date.year() + i16::from(years)));
            }
            (Year::FromPublication(steps) | Year::Shifted(steps), None) => {
                return unknown(grain, (steps != 0).then_some(i32::from(steps) * -180));
            }
            (Year::Unsaid, None) => return unknown(grain, None),
            (Year::Shifted(shift), Some(published)) => (published, Some(shift)),
            (Year::Unsaid, Some(published)) => (published, None),
        };
        // The window of days ago in which the date is looked for.
        let newest = match (shift, tense()) {
            (Some(-1), _) => 1,
            (Some(1), _) => -366,
            (Some(_), _) => return in_year(published.year()),
            (None, Tense::Past) if day.is_some() => -30,
            (None, Tense::Past) => 0,
            (None, Tense::Present) => -120,
            (None, Tense::Future) => -275,
        };
        let candidates = [1, 0, -1].into_iter().map(|years| in_year(published.year() + years));
        let mut fitting = candidates.filter(|time| time.days_ago.is_some_and(|days| days >= newest));
        fitting.next().unwrap_or(unknown(grain, None))
    }

    fn weekday(&self, day: i8, shift: Option<i8>, week: Option<i8>, tense: Tense) -> Resolved {
        let ahead = match shift.or(week) {
            Some(0) | None => tense == Tense::Future,
            Some(shift) => shift > 0,
        };
        let Some(published) = self.published else {
            let about = if shift.or(week).unwrap_or(0) == 0 { 1 } else { 6 };
            return unknown(Grain::Day, Some(if ahead { -about } else { about }));
        };
        let forward = i32::from(day - published.weekday().to_monday_one_offset());
        let steps = match (week, shift) {
            (Some(week), _) => forward + 7 * i32::from(week),
            (None, Some(shift @ (-1 | 1))) if forward == 0 => 7 * i32::from(shift),
            _ if ahead || (tense == Tense::Present && shift.is_none() && forward.rem_euclid(7) == 1) => {
                forward.rem_euclid(7)
            }
            _ => -(-forward).rem_euclid(7),
        };
        let date = published.checked_add(steps.days()).ok();
        self.stretch(date, date, Grain::Day)
    }

    fn steps(&self, unit: Unit, steps: i32, from: Origin, vague: bool) -> Resolved {
        let now = Resolved { start: self.published, grain: Grain::Day, days_ago: Some(0) };
        let origin = match from {
            Origin::Publication => Some(now),
            Origin::Mentioned if unit == Unit::Day => self.day,
            // "A year earlier" with no time before it compares with the present.
            Origin::Mentioned => self.period.or((steps < 0).then_some(now)),
        };
        let grain = grain(unit);
        let Some(origin) = origin else { return unknown(grain, None) };
        let about =
            unknown(grain, origin.days_ago.map(|days| days.saturating_sub(steps.saturating_mul(days_in(unit)))));
        let Some(start) = origin.start.filter(|_| !vague && origin.grain <= grain) else { return about };
        let span = jiff::Span::new();
        let moved = |span: Result<jiff::Span, _>| start.checked_add(span.ok()?).ok();
        let (start, end) = match unit {
            Unit::Day => (moved(span.try_days(steps)), moved(span.try_days(steps))),
            Unit::Month => {
                let date = moved(span.try_months(steps));
                (date.map(Date::first_of_month), date.map(Date::last_of_month))
            }
            Unit::Year => {
                let date = moved(span.try_years(steps));
                (date.map(Date::first_of_year), date.map(Date::last_of_year))
            }
            Unit::Week if steps == -1 => {
                let since_sunday = i32::from(start.weekday().to_monday_one_offset());
                return unknown(grain, origin.days_ago.map(|days| days + since_sunday));
            }
            _ => return about,
        };
        let exact = self.stretch(start, end, grain);
        Resolved { days_ago: exact.days_ago.or(about.days_ago), ..exact }
    }
}

fn unknown(grain: Grain, days_ago: Option<i32>) -> Resolved {
    Resolved { start: None, grain, days_ago }
}

fn days(from: Date, to: Date) -> i32 {
    (from.duration_until(to).as_hours() / 24) as i32
}

fn grain(unit: Unit) -> Grain {
    match unit {
        Unit::Hour => Grain::Clock,
        Unit::Day | Unit::Weekend => Grain::Day,
        Unit::Week | Unit::Fortnight => Grain::Week,
        Unit::Month => Grain::Month,
        Unit::Quarter => Grain::Season,
        Unit::Year => Grain::Year,
        Unit::Decade | Unit::Century => Grain::Years,
    }
}

fn days_in(unit: Unit) -> i32 {
    match unit {
        Unit::Hour => 0,
        Unit::Day => 1,
        Unit::Weekend | Unit::Week => 7,
        Unit::Fortnight => 14,
        Unit::Month => 30,
        Unit::Quarter => 91,
        Unit::Year => 365,
        Unit::Decade => 3650,
        Unit::Century => 36500,
    }
}
