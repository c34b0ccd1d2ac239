//! The day that a report means by "today".
//!
//! That is the day which the text gives as its own, else the day of publication where the report was written.

use crossread_places::{Form, Gazetteer, Key, Level};
use jiff::civil::Date;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use crate::{Document, Shape};

/// A place that gives the time zone is named within so many tokens of the start.
const PLACE_REACH: usize = 80;
/// And is this well known: about 200,000 people.
const LEAST_MAGNITUDE: u8 = 53;
/// A dateline may lie a day to either side of a stamp made in another zone. Further off, the stamp is a reposting's.
const ZONE_DAYS: i64 = 1;

/// `own` is the full date in the text's dateline or its "Published" line.
pub(super) fn today(document: &Document<'_>, published: Option<&str>, own: Option<Date>) -> Option<Date> {
    let Some(day) = published.and_then(|date| date.get(..10)?.parse::<Date>().ok()) else { return own };
    let in_utc = published.and_then(|date| Pieces::parse(date).ok()).and_then(|pieces| {
        let time = pieces.time().filter(|&time| time != jiff::civil::Time::midnight())?;
        (pieces.to_numeric_offset() == Some(Offset::UTC)).then(|| day.to_datetime(time))
    });
    match (own, in_utc) {
        (Some(own), None) if (own.duration_since(day).as_hours() / 24).abs() <= ZONE_DAYS => Some(day),
        (Some(own), _) => Some(own),
        (None, Some(moment)) => {
            let ahead = jiff::SignedDuration::from_mins(longitudes(document).next().map_or(0, minutes_ahead));
            Some(moment.saturating_add(ahead).date())
        }
        (None, None) => Some(day),
    }
}

/// The day after `today`, if it had begun where the event was when the report was filed. Where no great place is named,
/// Greenwich stands in.
pub(super) fn begun_elsewhere(document: &Document<'_>, published: Option<&str>, today: Date) -> Option<Date> {
    let filed = Offset::UTC.to_datetime(published?.parse::<jiff::Timestamp>().ok()?);
    let furthest = longitudes(document).map(minutes_ahead).max().unwrap_or(0);
    let day = filed.saturating_add(jiff::SignedDuration::from_mins(furthest)).date();
    (today.tomorrow().ok()? == day).then_some(day)
}

/// Clocks run about half an hour ahead of the sun, what with summer time.
fn minutes_ahead(longitude: f64) -> i64 {
    (longitude * 4.0) as i64 + 30
}

/// Those of the great cities and regions that the report opens with. The first is its dateline, if it has one.
fn longitudes(document: &Document<'_>) -> impl Iterator<Item = f64> {
    let tokens = &document.tokens[..document.tokens.len().min(PLACE_REACH)];
    let is_proper = move |at: usize| tokens.get(at).is_some_and(|token| token.has_capital());
    (0..tokens.len()).filter(move |&at| is_proper(at)).filter_map(move |start| {
        let end = (start..).find(|&at| !is_proper(at))?;
        let is_plain_word = end == start + 1 && !tokens[start].word.pos.is_empty();
        let whole =
            start == 0 || tokens[start - 1].shape != Shape::Capitalised || !tokens[start - 1].word.pos.is_empty();
        let (place, form) = Gazetteer::builtin().find(Key::of(document.words(&(start..end)))).next()?;
        let fits = matches!(form, Form::Name | Form::Spelling) && place.level() != Level::District;
        let (_, longitude) = place.coordinates()?;
        (whole && fits && !is_plain_word && place.magnitude() >= LEAST_MAGNITUDE).then_some(longitude)
    })
}
