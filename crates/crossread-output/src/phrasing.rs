//! The model's values in plain English.

use crossread::{Bound, Casualty, Changed, Estimate, Fate, Location, Sex};
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, fmt::temporal::Pieces};

/// "2,500"
pub fn number(value: u64) -> String {
    let digits = value.to_string();
    let mut grouped = String::with_capacity(digits.len() + digits.len() / 3);
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// "2,500" or "6.4"
pub fn decimal(value: f64) -> String {
    if value.fract() == 0.0 && (0.0..1e18).contains(&value) { number(value as u64) } else { value.to_string() }
}

/// "1 report", "3 reports". The noun must take a plain "s".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count as u64), if count == 1 { "" } else { "s" })
}

/// The words that stand before a number with this bound, with their space.
pub fn qualifier(bound: Bound) -> &'static str {
    match bound {
        Bound::About => "about ",
        Bound::AtLeast | Bound::Range => "at least ",
        Bound::MoreThan => "more than ",
        Bound::AtMost => "up to ",
        Bound::FewerThan => "fewer than ",
        _ => "",
    }
}

/// "at least 145"
pub fn bounded(value: u64, bound: Bound) -> String {
    format!("{}{}", qualifier(bound), number(value))
}

/// An estimate for a narrow column: "≥145", "19 (12–30)".
pub fn short_estimate(estimate: &Estimate) -> String {
    let sign = match estimate.bound {
        Bound::About => "~",
        Bound::AtLeast | Bound::Range => "≥",
        Bound::MoreThan => ">",
        Bound::AtMost => "≤",
        Bound::FewerThan => "<",
        _ => "",
    };
    let best = format!("{sign}{}", number(estimate.best));
    match estimate.low == estimate.high {
        true => best,
        false => format!("{best} ({}–{})", number(estimate.low), number(estimate.high)),
    }
}

/// An entry of the toll, as a label.
pub fn casualty(casualty: Casualty) -> &'static str {
    match casualty {
        Casualty::Killed => "Killed",
        Casualty::Wounded => "Wounded",
        Casualty::Missing => "Missing",
        Casualty::AttackersKilled => "Attackers killed",
        _ => "Other",
    }
}

/// A fate, in lower case.
pub fn fate(fate: Fate) -> &'static str {
    match fate {
        Fate::Killed => "killed",
        Fate::Wounded => "wounded",
        Fate::Missing => "missing",
        _ => "harmed",
    }
}

pub(crate) fn sex(sex: Sex) -> &'static str {
    if sex == Sex::Female { "female" } else { "male" }
}

/// The place as the reports name it, followed by the division and the country where they add to it.
pub fn place(named: Option<&str>, location: Option<&Location>) -> Option<String> {
    let mut place = named.or(location.map(|location| location.name.as_str()))?.to_owned();
    for wider in location.iter().flat_map(|location| location.division.iter().chain([&location.country])) {
        if !place.contains(wider.as_str()) {
            place = format!("{place}, {wider}");
        }
    }
    Some(place)
}

/// An ISO 8601 date or prefix as "14 Jun 2022" or "Jun 2022"; anything else as it is.
pub fn date(iso: &str) -> String {
    let day = iso.get(..10).and_then(|day| day.parse::<Date>().ok());
    let month = || format!("{iso}-01").parse::<Date>().ok();
    day.map(|day| day.strftime("%-d %b %Y").to_string())
        .or_else(|| month().map(|month| month.strftime("%b %Y").to_string()))
        .unwrap_or_else(|| iso.to_owned())
}

/// The month of an ISO 8601 date or prefix: "June 2022".
pub(crate) fn month(iso: &str) -> Option<String> {
    Some(format!("{}-01", iso.get(..7)?).parse::<Date>().ok()?.strftime("%B %Y").to_string())
}

/// A text cut between words to about so many characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let text = crate::safe::line(text.trim());
    match text.char_indices().nth(most) {
        Some((cut, _)) => text[..cut].rsplit_once(' ').map_or(&text[..cut], |(whole, _)| whole).to_owned() + "…",
        None => text,
    }
}

/// A time of publication: "14 Jun 2022 21:10 UTC". Times with an offset are all given in UTC.
pub fn moment(iso: &str) -> String {
    match (iso.parse::<Timestamp>(), Pieces::parse(iso).ok().and_then(|pieces| pieces.time())) {
        (Ok(stamp), _) => stamp.strftime("%-d %b %Y %H:%M UTC").to_string(),
        (_, Some(time)) => format!("{} {}", date(iso), time.strftime("%H:%M")),
        _ => date(iso),
    }
}

/// Seconds since 1970, taking a time with no offset as UTC.
pub(crate) fn seconds(iso: &str) -> Option<i64> {
    let civil = || TimeZone::UTC.to_timestamp(iso.parse::<DateTime>().ok()?).ok();
    iso.parse::<Timestamp>().ok().or_else(civil).map(Timestamp::as_second)
}

/// "date: 2021-03-01 (read as 2021-03-02), by Ada: the port's log"
pub fn amended(change: &crossread::Amended, event: &crossread::Comparison) -> String {
    let report = |id: &str| {
        let at = event.reports.iter().position(|reading| reading.report.id == id)?;
        let outlet = event.reports[at].report.publisher().map(|outlet| format!(" ({outlet})")).unwrap_or_default();
        Some(format!("report {}{outlet}", crossread::report_letter(at)))
    };
    let what = match (change.about, &change.subject) {
        (Changed::Victim, _) | (_, None) => change.field.clone(),
        (Changed::Report | Changed::Figure, Some(id)) => {
            format!("{} of {}", change.field, report(id).as_deref().unwrap_or("a report"))
        }
        (_, Some(subject)) => format!("{} of {subject}", change.field),
    };
    let none = if matches!(change.about, Changed::Victim | Changed::Figure) { "none" } else { "unknown" };
    let read = match &change.read {
        Some(read) => format!(" (read as {read})"),
        None if change.about == Changed::Cell || change.by.is_none() => String::new(),
        None => " (not read)".to_owned(),
    };
    let why = change.why.as_ref().map(|why| format!(": {why}")).unwrap_or_default();
    let by = change.by.as_deref().unwrap_or("a reviewer");
    format!("{what}: {}{read}, by {by}{why}", change.now.as_deref().unwrap_or(none))
}

/// The text with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map(|first| first.to_uppercase().chain(chars).collect()).unwrap_or_default()
}

/// "9 March 2024 to 10 March 2024"
pub fn days(first: Option<&str>, last: Option<&str>) -> Option<String> {
    Some(first.map(date)? + &last.map(|last| format!(" to {}", date(last))).unwrap_or_default())
}

/// The record's place, after words such as "near".
pub fn place_of(record: &crossread::Record) -> Option<String> {
    let named = place(record.place.as_deref(), record.location.as_ref())?;
    Some(record.vicinity.as_ref().map(|vicinity| format!("{} ", vicinity.words)).unwrap_or_default() + &named)
}

/// "suicide bombing (weapon: vehicle bomb; target: police)"
pub fn kind(record: &crossread::Record) -> Option<String> {
    let kind = match record.kind?.describe() {
        kind @ ("bombing" | "attack") if record.suicide => format!("suicide {kind}"),
        kind if record.suicide => format!("{kind}, a suicide attack"),
        kind => kind.to_owned(),
    };
    let details = [("weapon", &record.weapon), ("target", &record.target)];
    let details: Vec<_> = details
        .iter()
        .filter_map(|(label, value)| Some(format!("{label}: {}", value.as_ref()?.replace('_', " "))))
        .collect();
    Some(if details.is_empty() { kind } else { format!("{kind} ({})", details.join("; ")) })
}

/// The label for whoever is blamed or denies it. A suspect is called one.
pub fn role(actor: &crossread::Actor) -> Option<&'static str> {
    match actor.role {
        crossread::ActorRole::Blamed => Some(if actor.suspected { "Suspected" } else { "Blamed" }),
        crossread::ActorRole::Denied => Some("Denied by"),
        _ => None,
    }
}

/// Said of a victim or an actor whom the built-in reader does not find.
pub const ONE_READER: &str = "check: only the second reader finds this";

/// "read by llama3.3". `None` where only the built-in reader read.
pub fn read_by(models: &[String]) -> Option<String> {
    (!models.is_empty()).then(|| crate::safe::line(&format!("read by {}", models.join(" and "))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_digits() {
        assert_eq!([0, 999, 1000, 1234567].map(number), ["0", "999", "1,000", "1,234,567"]);
    }

    #[test]
    fn dates_keep_their_precision() {
        assert_eq!(["2031-03-04", "2031-03", "2031", "soon"].map(date), ["4 Mar 2031", "Mar 2031", "2031", "soon"]);
        assert_eq!(moment("2031-03-04T01:30:00+02:00"), "3 Mar 2031 23:30 UTC");
        assert_eq!(moment("2031-03-04T01:30"), "4 Mar 2031 01:30");
        assert_eq!(moment("2031-03-04"), "4 Mar 2031");
    }
}
