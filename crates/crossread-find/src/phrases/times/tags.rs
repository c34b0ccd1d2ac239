//! What the lexicon's `time:` tags mean.

use bitflags::bitflags;

/// What the lexicon's `time:` tags say of a word.
#[derive(Debug, Clone, Copy, Default)]
pub struct TimeWord {
    pub(super) role: TimeWordKind,
    pub(super) cues: Cues,
    /// `part=N`: a part of the day, around that hour; else 0.
    pub(super) part: i8,
}

/// The word's place in a date. A tag is the variant's name and its value: `time:month=3`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum TimeWordKind {
    #[default]
    None,
    Month(i8),
    /// Monday is 1.
    Weekday(i8),
    /// Days from publication: "yesterday" is -1.
    Day(i8),
    /// A fixed day of the year, as month and day: 1225.
    Holiday(i8, i8),
    /// The month in the middle of the season, north of the equator.
    Season(i8),
    /// An hour that has a name: "noon".
    Clock(i8),
    /// Hours to add to a twelve-hour clock.
    Meridiem(i8),
    Unit(Unit),
    /// Steps from publication: "last" is -1.
    Shift(i8),
    /// Steps from the time last mentioned, before a unit: "following" is 1.
    Relative(i8),
    /// The direction from the time last mentioned, after a unit: "later" is 1.
    Offset(i8),
    Count(i8),
    Ordinal(i8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unit {
    Hour,
    Day,
    Weekend,
    Week,
    Fortnight,
    Month,
    Quarter,
    Year,
    Decade,
    Century,
}

bitflags! {
    /// A tag is the flag's name in lower case, with hyphens: `time:before-year`.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Cues: u32 {
        /// A month that is also a given name or a common word.
        const DOUBTFUL = 1;
        /// An abbreviation, which is a date only beside a number.
        const SHORT = 1 << 1;
        /// A part of the day that names a time by itself: "overnight".
        const ALONE = 1 << 2;
        /// The first word of a longer entry.
        const OPENS = 1 << 3;
        /// Follows a clock time.
        const ZONE = 1 << 4;
        /// Opens a period that runs up to publication: "past".
        const TRAILING = 1 << 5;
        const AGO = 1 << 6;
        /// Picks a part of a period: "late".
        const EDGE = 1 << 7;
        const VAGUE = 1 << 8;
        /// The letters of "3rd".
        const SUFFIX = 1 << 9;
        const BEFORE_DATE = 1 << 10;
        const BEFORE_YEAR = 1 << 11;
        const BEFORE_COUNT = 1 << 12;
        const AFTER_COUNT = 1 << 13;
        const FUTURE = 1 << 14;
        const PAST = 1 << 15;
        /// A verb of the event itself, and one of what follows an event.
        const HAPPENING = 1 << 16;
        const AFTERMATH = 1 << 17;
        /// A preposition whose time is only a limit: "since".
        const BOUND = 1 << 18;
        /// An event that is often announced beforehand: "protest".
        const PLANNED = 1 << 19;
        /// Puts the infinitive after it in the future: "agreed to".
        const RESOLVES = 1 << 20;
    }
}

impl TimeWord {
    /// Takes in one tag, without its prefix. False if no such tag exists.
    pub(crate) fn learn(&mut self, tag: &str) -> bool {
        match tag.split_once('=') {
            Some(("part", hour)) => {
                hour.parse().ok().filter(|hour| (1..24).contains(hour)).map(|hour| self.part = hour)
            }
            Some((name, value)) => role(name, value).map(|role| self.role = role),
            None => Cues::from_name(&tag.to_ascii_uppercase().replace('-', "_")).map(|cue| self.cues |= cue),
        }
        .is_some()
    }

    /// Whether the word is the name of a month or of a day of the week, in full.
    pub fn is_calendar_name(&self) -> bool {
        matches!(self.role, TimeWordKind::Month(_) | TimeWordKind::Weekday(_))
            && !self.has(Cues::SHORT | Cues::DOUBTFUL)
    }

    /// The place that an ordinal gives: 3 for "third".
    pub fn ordinal(&self) -> Option<u64> {
        match self.role {
            TimeWordKind::Ordinal(place) => u64::try_from(place).ok(),
            _ => None,
        }
    }

    pub fn is_happening(&self) -> bool {
        self.has(Cues::HAPPENING)
    }

    pub fn is_aftermath(&self) -> bool {
        self.has(Cues::AFTERMATH)
    }

    pub fn is_bound(&self) -> bool {
        self.has(Cues::BOUND)
    }

    pub(crate) fn is_count(&self) -> bool {
        matches!(self.role, TimeWordKind::Count(_))
    }

    pub(super) fn has(&self, cues: Cues) -> bool {
        self.cues.intersects(cues)
    }

    /// Whether it is more than a small word around a time. Nineteen starts a year in words.
    pub(super) fn anchors(&self) -> bool {
        let small = match self.role {
            TimeWordKind::Count(count) => count != 19,
            TimeWordKind::None
            | TimeWordKind::Shift(_)
            | TimeWordKind::Relative(_)
            | TimeWordKind::Offset(_)
            | TimeWordKind::Ordinal(_) => true,
            _ => false,
        };
        !small || self.part != 0 || self.has(Cues::OPENS | Cues::ZONE)
    }

    /// Whether a time can start with this word.
    pub(super) fn can_start(&self) -> bool {
        self.role != TimeWordKind::None || self.part != 0 || self.has(Cues::OPENS | Cues::TRAILING | Cues::EDGE)
    }
}

fn role(name: &str, value: &str) -> Option<TimeWordKind> {
    let within = |low, high| value.parse::<i8>().ok().filter(|value| (low..=high).contains(value));
    Some(match name {
        "month" => TimeWordKind::Month(within(1, 12)?),
        "weekday" => TimeWordKind::Weekday(within(1, 7)?),
        "day" => TimeWordKind::Day(within(-9, 9)?),
        "holiday" => {
            let date = value.parse::<i16>().ok().filter(|date| (101..=1231).contains(date))?;
            TimeWordKind::Holiday((date / 100) as i8, (date % 100) as i8)
        }
        "season" => TimeWordKind::Season(within(1, 12)?),
        "clock" => TimeWordKind::Clock(within(0, 24)?),
        "meridiem" => TimeWordKind::Meridiem(within(0, 12)?),
        "shift" => TimeWordKind::Shift(within(-1, 1)?),
        "relative" => TimeWordKind::Relative(within(-1, 1)?),
        "offset" => TimeWordKind::Offset(within(-1, 1)?),
        "count" => TimeWordKind::Count(within(1, 99)?),
        "ordinal" => TimeWordKind::Ordinal(within(1, 31)?),
        "unit" => TimeWordKind::Unit(match value {
            "hour" => Unit::Hour,
            "day" => Unit::Day,
            "weekend" => Unit::Weekend,
            "week" => Unit::Week,
            "fortnight" => Unit::Fortnight,
            "month" => Unit::Month,
            "quarter" => Unit::Quarter,
            "year" => Unit::Year,
            "decade" => Unit::Decade,
            "century" => Unit::Century,
            _ => return None,
        }),
        _ => return None,
    })
}
