//! When a report was published, as far as its date says.

use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use crate::Reading;

/// A day, and perhaps an instant within it. The derived order is for sorting; [`Moment::before`] is for judging.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Moment {
    /// Seconds since 1970. A time without a zone is taken as UTC, and a bare day as its start.
    second: i64,
    timed: bool,
    date: Date,
}

/// The order of a comparison's reports: by time of publication, the undated last, and then by id.
pub(crate) fn publication_order(reading: &Reading) -> (bool, Option<Moment>, String) {
    order(Moment::published(reading), reading.report.id.clone())
}

/// As [`publication_order`], from its two parts.
pub(crate) fn order<Id>(published: Option<Moment>, id: Id) -> (bool, Option<Moment>, Id) {
    (published.is_none(), published, id)
}

impl Moment {
    pub fn published(reading: &Reading) -> Option<Self> {
        reading.report.published.as_deref().and_then(Self::parse)
    }

    /// Reads an ISO 8601 date or date-time. A bare year or month orders nothing, so it gives `None`.
    pub fn parse(text: &str) -> Option<Self> {
        let pieces = Pieces::parse(text).or_else(|_| Pieces::parse(text.get(..10).unwrap_or(""))).ok()?;
        let clock = DateTime::from_parts(pieces.date(), pieces.time().unwrap_or_default());
        let second = pieces.to_numeric_offset().unwrap_or(Offset::UTC).to_timestamp(clock).ok()?.as_second();
        Some(Self { second, timed: pieces.time().is_some(), date: pieces.date() })
    }

    /// The day as written, counted from 1970.
    pub fn day(self) -> i32 {
        (self.date.duration_since(Date::constant(1970, 1, 1)).as_hours() / 24) as i32
    }

    /// Whether this is surely the earlier. Two moments of one day are only ordered if both give the time.
    pub fn before(self, other: Self) -> bool {
        if self.timed && other.timed { self.second < other.second } else { self.date < other.date }
    }

    /// "4 March", or "4 March at 21:10 UTC" where the day alone would not tell two moments apart.
    pub fn describe(self, with_time: bool) -> String {
        match jiff::Timestamp::from_second(self.second) {
            Ok(instant) if with_time && self.timed => instant.strftime("%-d %B at %H:%M UTC").to_string(),
            _ => self.date.strftime("%-d %B").to_string(),
        }
    }
}

/// Whether both are known, and the first is surely the earlier.
pub(crate) fn before(a: Option<Moment>, b: Option<Moment>) -> bool {
    a.zip(b).is_some_and(|(a, b)| a.before(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn earlier(a: &str, b: &str) -> bool {
        before(Moment::parse(a), Moment::parse(b))
    }

    #[test]
    fn orders_only_what_the_dates_order() {
        assert!(earlier("2021-03-04", "2021-03-05T01:00:00Z"));
        assert!(earlier("2021-03-04T12:00:00+05:00", "2021-03-04T08:00:00Z"));
        assert!(!earlier("2021-03-04", "2021-03-04T08:00:00Z"));
        assert!(!earlier("2021-02", "2021-03-04"));
        assert!(!earlier("last week", "2021-03-04"));
    }
}
