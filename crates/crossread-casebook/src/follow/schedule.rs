//! When to ask again. Times are seconds since 1970.

use crate::feeds::Rest;

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

/// An article is given up after failing this often in a row.
pub const MOST_TRIES: u32 = 10;

pub fn now() -> i64 {
    jiff::Timestamp::now().as_second()
}

/// A time as a message gives it.
pub fn shown(time: i64) -> String {
    jiff::Timestamp::from_second(time).unwrap_or_default().strftime("%Y-%m-%d %H:%M UTC").to_string()
}

/// The rest after one more failure: none after the first, then five minutes, doubling up to six hours.
pub fn backed_off(failures: u32, now: i64) -> Rest {
    let wait = failures.checked_sub(1).map_or(0, |doublings| ((5 * MINUTE) << doublings.min(10)).min(6 * HOUR));
    Rest { failures: failures.saturating_add(1), not_before: now + wait }
}

/// The time that `Retry-After` asks for, within a week.
pub fn retry_after(header: &str, now: i64) -> Option<i64> {
    let date = || Some(jiff::Timestamp::try_from(httpdate::parse_http_date(header.trim()).ok()?).ok()?.as_second());
    let asked = header.trim().parse::<u32>().ok().map(|seconds| now + i64::from(seconds)).or_else(date)?;
    Some(asked.min(now + 7 * DAY))
}

/// When to look whether an article was edited: at twice its age, from an hour to three days.
pub fn next_look(first_fetched: i64, now: i64) -> Option<i64> {
    let age = now - first_fetched;
    (age < 3 * DAY).then(|| now + age.max(HOUR))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_grow_and_have_an_end() {
        assert_eq!([0, 1, 2, 3, 9, u32::MAX].map(|n| backed_off(n, 0).not_before / MINUTE), [0, 5, 10, 20, 360, 360]);
        let looks = std::iter::successors(next_look(0, 0), |&now| next_look(0, now));
        assert_eq!(looks.map(|time| time / HOUR).collect::<Vec<_>>(), [1, 2, 4, 8, 16, 32, 64, 128]);
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let asked = ["120", "Thu, 01 Jan 1970 01:00:00 GMT", "4000000000", "soon"].map(|it| retry_after(it, 5));
        assert_eq!(asked, [Some(125), Some(HOUR), Some(5 + 7 * DAY), None]);
        let obsolete = ["Thursday, 01-Jan-70 01:00:00 GMT", "Thu Jan  1 01:00:00 1970"].map(|it| retry_after(it, 5));
        assert_eq!(obsolete, [Some(HOUR); 2]);
    }
}
