//! Checks an amendment against the event that it is made in, and tidies what was typed.

use crossread::{Covers, Figure};
use jiff::civil::{Date, DateTime};

use crate::error::require;
use crate::{
    Amendment, Anchor, Case, Error, Particulars, Person, ReportField, ReportKey, Result, record, sources, victims,
};

const LONGEST_NAME: usize = 500;
const LONGEST_CELL: usize = 16_000;
const OLDEST: u32 = 130;

/// Gives the hash of what is read there now, and the reports that the amendment is about.
pub(crate) fn vet(case: &Case, amendment: &mut Amendment) -> Result<(String, Vec<ReportKey>)> {
    let mut subjects = Vec::new();
    let mut key = record::field(amendment).map(String::from);
    match amendment {
        Amendment::Date { first, last } => dates(first, last)?,
        Amendment::Place { name, location } => {
            tidy(name, LONGEST_NAME)?;
            if let Some(place) = location {
                let names = [&place.name, &place.country, &place.country_code].into_iter().chain(&place.division);
                require(names.map(String::len).sum::<usize>() <= 4 * LONGEST_NAME, "that is too long")?;
                require(place.latitude.is_some() == place.longitude.is_some(), "give both coordinates, or neither")?;
                require(place.latitude.is_none_or(|north| north.abs() <= 90.0), "a latitude is from -90 to 90")?;
                require(place.longitude.is_none_or(|east| east.abs() <= 180.0), "a longitude is from -180 to 180")?;
            }
        }
        Amendment::Kind { .. } => {}
        Amendment::ClaimedBy { value } | Amendment::Blamed { value } => tidy(value, LONGEST_NAME)?,
        Amendment::Report { report, fields } => {
            let at = case.reports.iter().position(|it| it.key == *report).ok_or(Error::NoReport)?;
            let mut now = case.comparison.reports[at].report.clone();
            fields.values_mut().try_for_each(|value| tidy(value, LONGEST_NAME))?;
            fields.retain(|field, value| field.of(&mut now) != value);
            require(!fields.is_empty(), "nothing was changed")?;
            if let Some(Some(time)) = fields.get(&ReportField::Published) {
                let is_time = time.parse::<DateTime>().is_ok() || time.parse::<jiff::Timestamp>().is_ok();
                let is_iso = is_time && time.get(..10).and_then(day).is_some();
                require(is_iso, "write the date of publication as 2021-03-04, or 2021-03-04T18:30")?;
            }
            subjects.push(*report);
        }
        Amendment::Coverage { at, covers, with, read } => {
            let figures =
                |anchors: &[Anchor]| anchors.iter().map(|&anchor| figure(case, anchor)).collect::<Option<Vec<_>>>();
            let own =
                figures(at).filter(|own| !own.is_empty()).ok_or(Error::Refused("the report has no such figure"))?;
            let joins = !with.is_empty();
            with.retain(|other| at.iter().any(|own| own.version == other.version && own != other));
            require(
                joins != with.is_empty(),
                "an incident is joined within one report; choose a figure of the same one",
            )?;
            let is_elsewhere = |others: Vec<&Figure>| others.iter().all(|other| other.incident > 0);
            require(figures(with).is_some_and(is_elsewhere), "that figure is not about another incident")?;
            require(with.is_empty() || *covers == Covers::Other, "only a figure about another incident can join one")?;
            *read = own[0].covers;
        }
        Amendment::Victim { who, is } => {
            particulars(is)?;
            key = Some(listed(case, who)?);
        }
        Amendment::AddVictim { is } => particulars(is)?,
        Amendment::RemoveVictim { who } => drop(listed(case, who)?),
        Amendment::MergeVictims { who, other } => {
            require(listed(case, who)? != listed(case, other)?, "choose two people")?
        }
        Amendment::NoConflict { .. } => {
            require(case.conflicts().iter().any(|(_, it)| it == amendment), "the event has no such conflict")?;
        }
        Amendment::Dispute { topic, sides } => {
            let mut tidied = Some(std::mem::take(topic));
            tidy(&mut tidied, LONGEST_NAME)?;
            *topic = tidied.ok_or(Error::Refused("say what is in dispute"))?;
            let has_words =
                |&side: &Anchor| reading(case, side).is_some_and(|it| !it.words(side.span).trim().is_empty());
            require(sides.iter().all(has_words), "those words are not in the report")?;
            require(
                sides[0].version != sides[1].version || !sides[0].span.overlaps(sides[1].span),
                "choose two passages",
            )?;
        }
        Amendment::Source { at, speaker } => {
            tidy(speaker, LONGEST_NAME)?;
            require(
                !at.is_empty() && at.iter().all(|&it| figure(case, it).is_some()),
                "the report has no such figure",
            )?;
            let is_named = |&anchor: &Anchor| {
                reading(case, anchor).and_then(|it| sources::naming(it, anchor.span, speaker.as_deref())).is_some()
            };
            require(at.iter().all(is_named), "give the source in words that the report has")?;
        }
        Amendment::Cell { scheme, column, value } => {
            let is_name = |name: &str| (1..=LONGEST_NAME).contains(&name.len());
            require(is_name(scheme) && is_name(column), "name the scheme and its column")?;
            tidy(value, LONGEST_CELL)?;
        }
    }
    Ok((key.and_then(|key| case.as_read.get(&key).cloned()).unwrap_or_default(), subjects))
}

fn reading(case: &Case, anchor: Anchor) -> Option<&crossread::Reading> {
    case.comparison.reports.get(case.reports.iter().position(|report| report.version == anchor.version)?)
}

fn figure(case: &Case, anchor: Anchor) -> Option<&Figure> {
    let reading = reading(case, anchor)?;
    Some(&reading.figures[crate::relabel::figure_at(reading, anchor.span)?])
}

fn listed(case: &Case, who: &Person) -> Result<String> {
    require(case.people.contains(who), "the event has no such victim").map(|()| victims::key(who))
}

fn particulars(is: &mut Particulars) -> Result<()> {
    require(is.age <= Some(OLDEST), "an age is from 0 to 130")?;
    tidy(&mut is.name, LONGEST_NAME)
}

/// Puts a value on one line. An empty one is unknown.
fn tidy(value: &mut Option<String>, longest: usize) -> Result<()> {
    *value = value.take().map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty());
    require(value.as_ref().is_none_or(|text| text.chars().count() <= longest), "that is too long")
}

fn day(text: &str) -> Option<Date> {
    text.parse::<Date>().ok().filter(|day| day.to_string() == text)
}

fn dates(first: &mut Option<String>, last: &mut Option<String>) -> Result<()> {
    tidy(first, LONGEST_NAME)?;
    tidy(last, LONGEST_NAME)?;
    last.take_if(|last| Some(&*last) == first.as_ref());
    let is_date = |text: &String| ["", "-01", "-01-01"].iter().any(|rest| day(&format!("{text}{rest}")).is_some());
    require(first.iter().all(is_date), "write the date as 2021-03-04, 2021-03 or 2021")?;
    let Some(last) = last else { return Ok(()) };
    let days = first.as_deref().and_then(day).zip(day(last));
    require(days.is_some(), "a span runs from one day to another, each written as 2021-03-04")?;
    require(days.is_some_and(|(first, last)| first < last), "a span must end after it begins")
}
