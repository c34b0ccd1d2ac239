//! When and where an event was, and how exactly that is known.

use crossread::{PlaceLevel, PlaceRelation, Record};
use jiff::ToSpan;
use jiff::civil::Date;
use serde::Deserialize;

/// Within this distance of a town, an event is near it.
const NEAR_KILOMETRES: f64 = 25.0;
/// Twelve nautical miles.
const TERRITORIAL_KILOMETRES: f64 = 22.2;

/// The scheme's codes for how exactly a date is known.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DatePrecision {
    day: Option<u64>,
    /// Two to six days.
    days: Option<u64>,
    week: Option<u64>,
    /// Up to 31 days.
    month: Option<u64>,
    year: Option<u64>,
}

/// The scheme's codes for how exactly a place is known.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacePrecision {
    settlement: Option<u64>,
    near: Option<u64>,
    /// Far from a town, or at a distance that is not given.
    away: Option<u64>,
    offshore: Option<u64>,
    /// Beyond any country's own waters. Without it, `offshore` serves.
    high_seas: Option<u64>,
    district: Option<u64>,
    division: Option<u64>,
    country: Option<u64>,
}

/// The first and the last day that a record's date allows.
#[derive(Clone, Copy)]
pub struct Days {
    pub first: Date,
    pub last: Date,
}

impl Days {
    pub fn of(record: &Record) -> Option<Self> {
        let date = record.date.as_deref()?;
        let part = |index| date.split(['-', 'T']).nth(index)?.parse::<i8>().ok();
        let (month, day) = (part(1), part(2));
        let first = Date::new(date.split('-').next()?.parse().ok()?, month.unwrap_or(1), day.unwrap_or(1)).ok()?;
        let last = match (month, day) {
            (None, _) => first.last_of_year(),
            (_, None) => first.last_of_month(),
            _ => record.date_end.as_deref().and_then(|last| last.parse().ok()).unwrap_or(first).max(first),
        };
        Some(Self { first, last })
    }

    fn length(self) -> i64 {
        self.last.duration_since(self.first).as_hours() / 24 + 1
    }

    /// The year, the month or the day, where all the days share it.
    pub fn part(self, index: usize) -> Option<u64> {
        let parts = |date: Date| [date.year(), date.month().into(), date.day().into()];
        let (first, last) = (parts(self.first), parts(self.last));
        (first[..=index] == last[..=index]).then(|| u64::try_from(first[index]).ok())?
    }

    /// The 15th of a whole month, and the first or the last day for "early" or "late" in one. `None` for more than a month.
    pub fn middle(self) -> Option<Date> {
        if (self.first.day(), self.length()) == (1, 10) {
            return Some(self.first);
        } else if self.first.day() == 21 && self.last == self.first.last_of_month() {
            return Some(self.last);
        }
        let is_month = self.first.day() == 1 && self.last == self.first.last_of_month();
        let onward = if is_month { 14 } else { (self.length() - 1) / 2 };
        self.first.checked_add(onward.days()).ok().filter(|_| self.length() <= 31)
    }

    pub fn precision(self, codes: &DatePrecision) -> Option<u64> {
        match self.length() {
            1 => codes.day,
            2..=6 => codes.days,
            7 => codes.week,
            8..=31 => codes.month,
            _ => codes.year,
        }
    }
}

pub fn place_precision(record: &Record, is_on_high_seas: bool, codes: &PlacePrecision) -> Option<u64> {
    let beside = record.vicinity.as_ref().map(|vicinity| (vicinity.relation, vicinity.kilometres));
    let is_far_out = matches!(beside, Some((PlaceRelation::Offshore, Some(length))) if length > TERRITORIAL_KILOMETRES);
    if is_on_high_seas || is_far_out {
        return codes.high_seas.or(codes.offshore);
    }
    let location = record.location.as_ref()?;
    match (location.level, beside) {
        (_, Some((PlaceRelation::Offshore, _))) => codes.offshore,
        (PlaceLevel::Settlement, None) if location.nearby => codes.near,
        (PlaceLevel::Settlement, None) => codes.settlement,
        (PlaceLevel::Settlement, Some((PlaceRelation::Near, _))) => codes.near,
        (PlaceLevel::Settlement, Some((_, Some(length)))) if length <= NEAR_KILOMETRES => codes.near,
        (PlaceLevel::Settlement, _) => codes.away,
        (PlaceLevel::District, _) => codes.district,
        (PlaceLevel::Division, _) => codes.division,
        _ => codes.country,
    }
}

/// The country's ISO 3166 number.
pub fn country_number(code: &str) -> Option<u64> {
    let pairs = include_str!("../../../data/country-numbers.txt").split_whitespace();
    pairs.filter_map(|pair| pair.split_once('=')).find(|&(known, _)| known == code)?.1.parse().ok()
}

/// The half-degree cell of PRIO-GRID, counted by rows from the south-west. An area's middle says too little for one.
pub fn grid_cell(record: &Record) -> Option<u64> {
    let town = record.location.as_ref().filter(|location| location.level == PlaceLevel::Settlement)?;
    let (row, column) = ((town.latitude? + 90.0) * 2.0, (town.longitude? + 180.0) * 2.0);
    Some(row as u64 * 720 + column as u64 + 1)
}
