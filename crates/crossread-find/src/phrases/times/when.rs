//! A time as its words give it, before the date of publication is brought in.

use super::cursor::Cursor;
use super::tags::Unit;

pub(super) type Found<'s, 'a> = Option<(When, Cursor<'s, 'a>)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum When {
    Calendar {
        year: Year,
        month: i8,
        day: Option<i8>,
    },
    /// Around a month of the year, north of the equator.
    Season {
        year: Year,
        month: i8,
    },
    Years {
        first: i16,
        last: i16,
    },
    /// `shift` is that of "last Monday", `week` that of "Monday last week".
    Weekday {
        day: i8,
        shift: Option<i8>,
        week: Option<i8>,
    },
    /// "last year", "three days ago", "two weeks later"
    Steps {
        unit: Unit,
        steps: i32,
        from: Origin,
        vague: bool,
    },
    /// A stretch that runs up to publication: "the past three years".
    Trailing {
        unit: Unit,
    },
    /// A day that the words do not settle: "03/04/2021".
    SomeDay,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Year {
    Given(i16),
    FromPublication(i8),
    FromMentioned(i8),
    /// "last March", "next March"
    Shifted(i8),
    Unsaid,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Publication,
    Mentioned,
}
