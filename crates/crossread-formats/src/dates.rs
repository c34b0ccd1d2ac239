//! Dates of publication, as pages, vendors and spreadsheets spell them, to ISO 8601.
//!
//! A date stays the publisher's own: it is never moved to another time zone, because "Tuesday" in the
//! text is resolved against it. 03/04/2021 is never guessed.

use std::fmt::Write;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};

use crate::DateOrder;
use crate::problem::quoted;

const WITH_OFFSET: &str = "%Y-%m-%dT%H:%M:%S%:z";

/// Months in English, French, German, Spanish, Italian, Portuguese and Dutch: vendors write in the user's language.
const MONTHS: [&str; 12] = [
    "january jan janvier janv januar jänner enero ene gennaio janeiro januari",
    "february feb février fevrier févr februar febrero febbraio fevereiro februari",
    "march mar mars märz mär mrz marzo março maart",
    "april apr avril avr abril abr aprile",
    "may mai mayo maggio maio mei",
    "june jun juin juni junio giugno junho",
    "july jul juillet juil juli julio luglio julho",
    "august aug août aout agosto augustus",
    "september sep sept septembre septiembre settembre setembro",
    "october oct octobre oktober okt octubre ottobre outubro",
    "november nov novembre noviembre novembro",
    "december dec décembre decembre déc dezember dez diciembre dic dicembre dezembro",
];

/// Zones whose letters mean one thing in English news, with their offsets in hours. North America's are RFC 822's.
#[rustfmt::skip]
const ZONES: &[(&str, f32)] = &[
    ("z", 0.0), ("gmt", 0.0), ("utc", 0.0), ("ut", 0.0), ("wet", 0.0), ("bst", 1.0), ("cet", 1.0), ("wat", 1.0),
    ("cest", 2.0), ("eet", 2.0), ("cat", 2.0), ("sast", 2.0), ("eest", 3.0), ("msk", 3.0), ("eat", 3.0), ("idt", 3.0),
    ("pkt", 5.0), ("npt", 5.75), ("ict", 7.0), ("wib", 7.0), ("hkt", 8.0), ("sgt", 8.0), ("pht", 8.0), ("awst", 8.0),
    ("jst", 9.0), ("kst", 9.0), ("acst", 9.5), ("aest", 10.0), ("acdt", 10.5), ("aedt", 11.0), ("nzst", 12.0),
    ("nzdt", 13.0), ("edt", -4.0), ("est", -5.0), ("cdt", -5.0), ("cst", -6.0), ("mdt", -6.0), ("mst", -7.0),
    ("pdt", -7.0), ("pst", -8.0), ("akdt", -8.0), ("akst", -9.0), ("hst", -10.0),
];
/// North America's zones where the season is not named, with the hours that they are behind in winter.
const SEASONAL: [(&str, i32); 4] = [("et", 5), ("ct", 6), ("mt", 7), ("pt", 8)];

/// What a string says as a date.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Date {
    /// It can be read in one way. Where that is only because a number is over 12, the order that this shows.
    Settled(String, Option<DateOrder>),
    /// Day and month could be either way round.
    Either { day_first: String, month_first: String },
}

impl Date {
    /// The date, if it is settled or `order` settles it.
    pub fn resolve(self, order: Option<DateOrder>) -> Option<String> {
        match (self, order) {
            (Self::Settled(date, _), _)
            | (Self::Either { day_first: date, .. }, Some(DateOrder::DayFirst))
            | (Self::Either { month_first: date, .. }, Some(DateOrder::MonthFirst)) => Some(date),
            _ => None,
        }
    }
}

/// The first date in a string, unless it is ambiguous.
pub fn iso(text: &str) -> Option<String> {
    parse(text)?.resolve(None)
}

/// The date in a field that should hold one, or the reason why it gives none.
pub fn of_field(text: &str, order: Option<DateOrder>) -> Result<String, String> {
    let date = parse(text).ok_or_else(|| format!("{} cannot be read as a date", quoted(text)))?;
    date.resolve(order).ok_or_else(|| ambiguous(text))
}

/// Says that a date can be read in two ways, and how to settle it.
pub fn ambiguous(text: &str) -> String {
    format!("the date {} could be day first or month first; give --date-order dmy or --date-order mdy", quoted(text))
}

/// The first date in a short string, with the time of day that stands beside it.
pub fn parse(text: &str) -> Option<Date> {
    // What programs write where they have no date, in any time zone.
    const ZEROS: [&str; 5] = ["1970-01-01", "1969-12-31", "1899-12-30", "1899-12-31", "1900-01-01"];
    written(text)
        .filter(|date| !matches!(date, Date::Settled(day, _) if ZEROS.iter().any(|zero| day.starts_with(zero))))
}

/// The order that some dates of one file show, unless they show both.
pub fn shown_order<'a>(dates: impl Iterator<Item = &'a str>) -> Option<DateOrder> {
    let mut orders = dates.filter_map(|text| if let Date::Settled(_, order) = parse(text)? { order } else { None });
    orders.next().filter(|&first| orders.all(|order| order == first))
}

fn written(text: &str) -> Option<Date> {
    if text.len() > 200 || !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let is_placeless = unknown_zone(text).is_some();
    let text = text.trim().to_lowercase();
    let text = if text.is_ascii() {
        text
    } else {
        text.replace(['年', '月', '년', '월'], "-").replace(['日', '일'], " ")
    };
    if text.bytes().all(|b| b.is_ascii_digit()) && matches!(text.len(), 10 | 13) {
        let instant = Timestamp::from_second(text[..10].parse().ok()?).ok()?;
        return Some(Date::Settled(instant.to_string(), None));
    }
    let pieces = pieces(&text);
    let Some((at, (length, date))) = (0..pieces.len()).find_map(|at| Some((at, day(&pieces[at..])?))) else {
        return month_alone(&pieces).map(|month| Date::Settled(month, None));
    };
    let time = clock(&pieces[at + length..]).or_else(|| clock(&pieces[..at])).unwrap_or_default();
    let time = if time.is_empty() { compact_clock(&pieces[at..]).unwrap_or_default() } else { time };
    let behind = pieces.iter().find_map(|piece| SEASONAL.iter().find(|(name, _)| *name == piece.text));
    let timed = |day: String| match behind {
        _ if is_placeless => day,
        Some((_, hours)) => {
            in_season(&(day.clone() + &time), *hours).filter(|_| time.len() == 9).unwrap_or(day + &time)
        }
        None => day + &time,
    };
    Some(match date {
        Date::Settled(date, order) => Date::Settled(timed(date), order),
        Date::Either { day_first, month_first } => {
            Date::Either { day_first: timed(day_first), month_first: timed(month_first) }
        }
    })
}

/// A North American time with its offset, by the rules of summer time since 2007.
fn in_season(time: &str, behind: i32) -> Option<String> {
    let zone = TimeZone::posix(&format!("STD{behind}DST,M3.2.0,M11.1.0")).ok()?;
    Some(zone.to_zoned(time.parse().ok()?).ok()?.strftime(WITH_OFFSET).to_string())
}

/// The letters of a zone that could lie anywhere, as IST does in India, Israel and Ireland, if no offset is given too.
fn unknown_zone(text: &str) -> Option<&str> {
    let after_clock = &text[text.find(':')?..];
    let is_zone = |word: &&str| {
        let is_lettered = (3..=4).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_uppercase());
        (is_lettered && word.ends_with('T') || *word == "ist")
            && *word != "SAT"
            && month(&word.to_lowercase()).is_none()
    };
    let word = after_clock.split(|c: char| !c.is_alphabetic()).find(is_zone)?;
    let has_offset = after_clock.contains('+') || after_clock.contains(" -0");
    (zone(&word.to_lowercase()).is_none() && !has_offset).then_some(word)
}

/// Says that a time of day was left out, if it was. Taken for UTC, it could put an update before what it replaces.
pub fn doubtful_zone(text: &str) -> Option<String> {
    unknown_zone(text).map(|zone| format!("the time zone {zone} is ambiguous or unknown, so only the day is kept"))
}

/// The date and time that a string shows, whatever its zone.
pub fn clock_face(text: &str) -> Option<String> {
    iso(&unknown_zone(text).map_or(text.into(), |zone| text.replace(zone, "")))
}

/// An instant as a clock showed it, if `local` is a time that some zone has at that instant.
pub fn on_clock(instant: &str, local: &str) -> Option<String> {
    let (instant, local): (Timestamp, DateTime) = (instant.parse().ok()?, local.get(..19)?.parse().ok()?);
    let ahead = local.duration_since(Offset::UTC.to_datetime(instant)).as_secs();
    // A page shows no seconds.
    let quarters = (ahead + 60).div_euclid(900);
    ((ahead - quarters * 900).abs() <= 60 && (-48..=56).contains(&quarters)).then_some(())?;
    let zone = Offset::from_seconds(quarters as i32 * 900).ok()?.to_time_zone();
    Some(instant.to_zoned(zone).strftime(WITH_OFFSET).to_string())
}

/// Whether a line is a date and little else: "Tuesday, 2 March 2021 at 14:05 GMT".
pub fn is_date_line(line: &str) -> bool {
    const BESIDE: &str = "at on am pm a p m t st nd rd th of de et pt ct mt ist local time published updated posted last first \
        modified mon tue tues wed thu thur thurs fri sat sun monday tuesday wednesday thursday friday saturday sunday";
    line.len() <= 100 && parse(line).is_some() && {
        let line = unknown_zone(line).map_or(line.into(), |zone| line.replace(zone, "")).to_lowercase();
        let known = |word| month(word).is_some() || zone(word).is_some() || BESIDE.split(' ').any(|w| w == word);
        pieces(&line).iter().all(|piece| piece.number.is_some() || known(piece.text))
    }
}

/// A run of digits or of letters, with the marks before it.
struct Piece<'a> {
    before: &'a str,
    text: &'a str,
    number: Option<u64>,
}

impl Piece<'_> {
    fn short(&self) -> Option<u64> {
        self.number.filter(|_| self.text.len() <= 2)
    }

    fn year(&self) -> Option<u64> {
        self.number.filter(|year| self.text.len() == 4 && (1700..2200).contains(year))
    }

    /// A year of two digits, pivoting as POSIX does.
    fn any_year(&self) -> Option<u64> {
        self.year()
            .or(self.number.filter(|_| self.text.len() == 2).map(|year| year + if year < 69 { 2000 } else { 1900 }))
    }
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit() || c.is_alphabetic()) {
        let (before, from) = rest.split_at(start);
        let digits = from.starts_with(|c: char| c.is_ascii_digit());
        let end =
            from.find(|c: char| if digits { !c.is_ascii_digit() } else { !c.is_alphabetic() }).unwrap_or(from.len());
        let text = &from[..end];
        if !matches!(text, "st" | "nd" | "rd" | "th" | "er" | "of" | "de") {
            pieces.push(Piece { before, text, number: text.parse().ok() });
        }
        rest = &from[end..];
    }
    pieces
}

fn month(word: &str) -> Option<u64> {
    if word.len() < 3 {
        return None;
    }
    MONTHS.iter().position(|names| names.split(' ').any(|name| name == word)).map(|index| index as u64 + 1)
}

fn zone(word: &str) -> Option<i32> {
    ZONES.iter().find(|(name, _)| *name == word).map(|(_, hours)| (hours * 60.0) as i32)
}

fn valid(year: u64, month: u64, day: u64) -> Option<String> {
    let date = jiff::civil::Date::new(year.try_into().ok()?, month.try_into().ok()?, day.try_into().ok()?).ok()?;
    (1700..2200).contains(&year).then(|| date.to_string())
}

/// The day that these pieces start with, and how many of them it takes.
fn day(pieces: &[Piece<'_>]) -> Option<(usize, Date)> {
    let settled = |length, year, month, day| Some((length, Date::Settled(valid(year, month, day)?, None)));
    let first = pieces.first()?;
    if let (8 | 12 | 14, Some(_)) = (first.text.len(), first.number) {
        let number: u64 = first.text[..8].parse().ok()?;
        return settled(1, number / 10_000, number / 100 % 100, number % 100);
    }
    let [a, b, c, rest @ ..] = pieces else { return None };
    if a.before == ":" && a.short().is_some() {
        return None;
    }
    let starts_clock = rest.first().is_some_and(|next| next.before == ":");
    if let Some(month) = month(a.text) {
        // "Tue Mar 2 14:05:00 UTC 2021" has its year last.
        return match c.year() {
            Some(year) => settled(3, year, month, b.short()?),
            None if starts_clock => settled(
                2,
                rest.iter().take(5).filter(|p| !p.before.ends_with(['+', '-'])).find_map(Piece::year)?,
                month,
                b.short()?,
            ),
            None => None,
        };
    }
    if let Some(month) = month(b.text) {
        let short_year = (c.before == "-" || rest.first().is_none_or(|next| next.number.is_some())) && !starts_clock;
        return match a.year() {
            Some(year) => settled(3, year, month, c.short()?),
            None => settled(3, if short_year { c.any_year()? } else { c.year()? }, month, a.short()?),
        };
    }
    if b.before.trim() != c.before.trim() || !matches!(b.before.trim(), "-" | "/" | ".") {
        return None;
    }
    if let Some(year) = a.year() {
        return settled(3, year, b.short()?, c.short()?);
    }
    let (year, first, second) = (c.any_year()?, a.short()?, b.short()?);
    let date = match (valid(year, second, first), valid(year, first, second)) {
        (Some(date), Some(_)) if first == second => Date::Settled(date, None),
        (Some(day_first), Some(month_first)) => Date::Either { day_first, month_first },
        (Some(date), None) => Date::Settled(date, Some(DateOrder::DayFirst)),
        (None, Some(date)) => Date::Settled(date, Some(DateOrder::MonthFirst)),
        (None, None) => return None,
    };
    Some((3, date))
}

/// "2021-03" or "March 2021", with nothing else.
fn month_alone(pieces: &[Piece<'_>]) -> Option<String> {
    let [a, b] = pieces else { return None };
    let (year, month) = a.year().zip(b.short().filter(|_| b.before == "-")).or(b.year().zip(month(a.text)))?;
    (1..=12).contains(&month).then(|| format!("{year}-{month:02}"))
}

/// The time of day among the first few pieces, as the tail of an ISO date-time.
fn clock(pieces: &[Piece<'_>]) -> Option<String> {
    let at = pieces.windows(2).take(4).position(|pair| pair[0].short().is_some() && pair[1].before == ":")?;
    let (mut hour, minute) = (pieces[at].short()?, pieces[at + 1].short()?);
    let mut rest = &pieces[at + 2..];
    let mut number_after = |mark| {
        let next = rest.first().filter(|next| next.before == mark)?.number?;
        rest = &rest[1..];
        Some(next)
    };
    let second = number_after(":").unwrap_or(0);
    number_after(".");
    let (afternoon, taken) = match rest {
        [half, ..] if matches!(half.text, "am" | "pm") => (half.text == "pm", 1),
        [half, m, ..] if matches!(half.text, "a" | "p") && m.text == "m" => (half.text == "p", 2),
        _ => (false, 0),
    };
    if taken > 0 && hour <= 12 {
        hour = hour % 12 + if afternoon { 12 } else { 0 };
    }
    let mut time = (hour < 24 && minute < 60 && second < 60).then(|| format!("T{hour:02}:{minute:02}:{second:02}"))?;
    match offset(&rest[taken..]) {
        Some(0) => time.push('Z'),
        Some(minutes) => {
            let sign = if minutes < 0 { '-' } else { '+' };
            write!(time, "{sign}{:02}:{:02}", minutes.abs() / 60, minutes.abs() % 60).ok()?;
        }
        None => {}
    }
    Some(time)
}

/// The time in "20210302140500".
fn compact_clock(pieces: &[Piece<'_>]) -> Option<String> {
    let digits = pieces.first().filter(|first| first.text.len() >= 12 && first.number.is_some())?.text;
    (&digits[8..10] < "24" && &digits[10..12] < "60").then(|| format!("T{}:{}:00", &digits[8..10], &digits[10..12]))
}

/// Minutes east of Greenwich, from "+05:30", "-0400", "EDT" or "GMT+2".
fn offset(pieces: &[Piece<'_>]) -> Option<i32> {
    let first = pieces.first()?;
    let Some(number) = first.number else {
        return zone(first.text).map(|named| if named == 0 { offset(&pieces[1..]).unwrap_or(0) } else { named });
    };
    let sign = [('+', 1), ('-', -1)].into_iter().find(|(mark, _)| first.before.ends_with(*mark))?.1;
    let (hours, minutes) = match first.text.len() {
        4 => (number / 100, number % 100),
        1 | 2 => (number, pieces.get(1).filter(|next| next.before == ":").and_then(Piece::short).unwrap_or(0)),
        _ => return None,
    };
    (hours <= 14 && minutes < 60).then(|| sign * (hours * 60 + minutes) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_usual_spellings() {
        for (text, want) in [
            ("2021-03-04", "2021-03-04"),
            ("2021-03", "2021-03"),
            ("20210304", "2021-03-04"),
            ("2021-03-04T23:10:05.123-05:00", "2021-03-04T23:10:05-05:00"),
            ("Thu, 04 Mar 2021 09:30:00 +0000", "2021-03-04T09:30:00Z"),
            ("Thu Mar 4 09:30:00 UTC 2021", "2021-03-04T09:30:00Z"),
            ("March 4th, 2021 at 12:05 a.m. EST", "2021-03-04T00:05:00-05:00"),
            ("14:05, 4 March 2021", "2021-03-04T14:05:00"),
            ("4. März 2021", "2021-03-04"),
            ("04-Mar-21", "2021-03-04"),
            ("25/03/2021", "2021-03-25"),
            ("1614850200", "2021-03-04T09:30:00Z"),
        ] {
            assert_eq!(iso(text).as_deref(), Some(want), "{text}");
        }
    }

    #[test]
    fn guesses_nothing() {
        for text in ["03/04/2021", "2021-02-30", "May 12", "up to 40 may have drowned", "1.2.3", ""] {
            assert_eq!(iso(text), None, "{text}");
        }
        assert_eq!(of_field("03/04/2021", Some(DateOrder::DayFirst)).as_deref(), Ok("2021-04-03"));
        assert!(is_date_line("Published Tuesday, 2 March 2021 at 14:05 GMT"));
        assert!(!is_date_line("Nine died on 2 March 2021."));
    }
}
