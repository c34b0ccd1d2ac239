//! What happened, where and when.

use super::{Account, MOST_CITED, particulars, prose};
use crate::wording::Part;
use crate::{Covers, EventKind, Evidence, Fate, Measure, NameKind, PlaceLevel, PlaceRelation, Scope, Status};

/// The parts of an opening sentence. Each is empty where the record lacks it.
pub struct Setting {
    /// "a magnitude 6.9 earthquake", "a fire at a wedding hall"
    pub event: Option<String>,
    /// " near Kotla, Pakistan, on 4 March 2031", with a comma at the end if it needs one to go on.
    pub place_and_time: String,
    /// The event and its place, without the time.
    pub happening: Option<String>,
    pub evidence: Vec<Evidence>,
}

impl Setting {
    /// `toll` is the count that the sentence will give.
    pub fn of<'a>(account: &Account<'a>, toll: Option<&Evidence>) -> Self {
        let record = &account.comparison.record;
        let place = place(account, toll);
        let is_beside_toll = |cited: &Evidence| {
            let sentence = |toll: &Evidence| Some(account.reading(toll)?.sentence_of(toll.span));
            toll.is_none_or(|toll| {
                toll.report == cited.report && sentence(toll).is_some_and(|it| it.contains(cited.span))
            })
        };
        let is_prompt = |toll: &Evidence| {
            let published = account.reading(toll).and_then(|it| prose::day(it.report.published.as_deref()?));
            let next_day = record.date.as_deref().and_then(prose::day).and_then(|day| day.tomorrow().ok());
            published.zip(next_day).is_none_or(|(published, next_day)| published <= next_day)
        };
        // The dead of what goes on for days are not all those of its first.
        let is_drawn_out = record.kind.is_some_and(lasts) && !toll.is_none_or(is_prompt);
        let time = record.date.as_deref().and_then(|first| match &record.date_end {
            None if is_drawn_out => prose::when(first.get(..7)?, None),
            last => prose::when(first, last.as_deref()),
        });
        // Where a report counts the dead of one site apart, there were several.
        let is_spread = account.reports.values().any(|reading| {
            let mut parts = reading.figures.iter().filter(|it| it.covers == Covers::Part && it.group.is_none());
            parts.any(|it| it.fate() == Some(Fate::Killed) && it.value > Some(1.0))
        });
        let cited = [(record.kind.is_some(), &record.kind_evidence), (place.is_some(), &record.place_evidence)];
        let cited = cited.into_iter().chain([(time.is_some(), &record.date_evidence)]);
        // "An attack" is true whichever weapon the reports mean.
        let naming = record.kind_evidence.chunk_by(|a, b| a.report == b.report).count();
        let is_minority = (1..account.comparison.voices().div_ceil(2)).contains(&naming)
            && !matches!(record.kind, Some(EventKind::Clash | EventKind::Protest));
        let nearest =
            |all: &'a [Evidence]| all.iter().min_by_key(|it| toll.is_some_and(|toll| toll.report != it.report));
        let mut evidence: Vec<_> =
            cited.filter(|(is_told, _)| *is_told).filter_map(|(_, evidence)| nearest(evidence)).cloned().collect();
        let kind = record.kind.map(|kind| if is_minority && kind.is_violence() { EventKind::Attack } else { kind });
        let event = kind.map(|kind| {
            let (noun, named) = noun(account, kind);
            let site = site(account, kind).filter(|(_, cited)| !is_spread || is_beside_toll(cited));
            let (site, placed) = site.filter(|(site, _)| !repeats(site, &noun, place.as_deref())).unzip();
            evidence.extend(named.into_iter().chain(placed));
            site.into_iter().fold(noun, |noun, site| format!("{noun} {site}"))
        });
        let placed = |event: &String| place.iter().fold(event.clone(), |event, place| format!("{event} {place}"));
        Self {
            happening: event.as_ref().map(|event| placed(event).trim_end_matches(',').to_owned()),
            event,
            evidence,
            place_and_time: place.into_iter().chain(time).map(|phrase| format!(" {phrase}")).collect(),
        }
    }
}

/// The event as the reports call it, if they say more than its kind does.
fn noun(account: &Account<'_>, kind: EventKind) -> (String, Option<Evidence>) {
    let (record, pooled) = (&account.comparison.record, &account.particulars);
    let own = match kind {
        EventKind::Earthquake => magnitude(account),
        EventKind::Road | EventKind::Rail | EventKind::Air | EventKind::Boat => {
            let noun = if kind == EventKind::Boat { "accident" } else { "crash" };
            let vehicle = particulars::phrase(pooled, |it| it.part == Part::Vehicle(kind) && it.words.starts_with('a'));
            vehicle.map(|(words, cited)| (format!("{words} {noun}"), cited))
        }
        _ => particulars::phrase(pooled, |it| {
            particulars::names_event(it, kind) && (!record.suicide || it.words.contains("suicide"))
        }),
    };
    own.map_or_else(|| (event(kind, record.suicide), None), |(words, cited)| (words, Some(cited)))
}

/// The one that no report disputes or replaces.
fn magnitude(account: &Account<'_>) -> Option<(String, Evidence)> {
    let is_magnitude = |cited: &Evidence| account.figure(cited).is_some_and(|it| it.measured() == Measure::Magnitude);
    let findings = account.comparison.findings.iter().filter(|it| it.scope == Scope::Main);
    let findings = findings.filter(|it| it.evidence.first().is_some_and(is_magnitude));
    let main = findings.rev().max_by_key(|it| (it.status == Status::Conflict, it.evidence.len()))?;
    let cited = main.evidence.last().filter(|_| main.status != Status::Conflict)?;
    let value = account.figure(cited)?.value.filter(|_| main.status != Status::Compatible)?;
    Some((format!("a magnitude {value:.1} earthquake"), cited.clone()))
}

/// A disaster, a crash or unrest has no one site.
fn site(account: &Account<'_>, kind: EventKind) -> Option<(String, Evidence)> {
    use EventKind::*;
    let has_site =
        (kind.is_violence() && kind != Protest) || matches!(kind, Fire | Explosion | Collapse | Crush | Accident);
    let (words, cited) = particulars::phrase(&account.particulars, |it| has_site && it.part == Part::Site)?;
    let aimed = words.strip_prefix("at ").filter(|_| kind == Airstrike).map(|site| format!("on {site}"));
    Some((aimed.unwrap_or(words), cited))
}

/// "at Orsa market in Orsa", "a school shooting at a school"
fn repeats(site: &str, noun: &str, place: Option<&str>) -> bool {
    let mut words = site.split(' ').skip(1).filter(|word| word.len() > 3);
    let said = format!("{noun} {}", place.unwrap_or("")).to_lowercase();
    words.any(|word| said.contains(&word.to_lowercase()))
}

pub fn event(kind: EventKind, suicide: bool) -> String {
    let noun = match kind {
        EventKind::Shelling => return "shelling".to_owned(),
        EventKind::Clash => return "clashes".to_owned(),
        EventKind::Protest => return "unrest".to_owned(),
        EventKind::Flood => return "flooding".to_owned(),
        EventKind::Bombing if suicide => "suicide bombing",
        EventKind::Ramming => "vehicle attack",
        EventKind::Eruption => "volcanic eruption",
        EventKind::Air => "air crash",
        kind => kind.describe(),
    };
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

fn lasts(kind: EventKind) -> bool {
    use EventKind::*;
    matches!(kind, Clash | Protest | Flood | Storm | Wildfire | Heat | Cold | Outbreak)
}

pub fn is_weather(kind: EventKind) -> bool {
    matches!(kind, EventKind::Storm | EventKind::Heat | EventKind::Cold)
}

fn is_widespread(kind: EventKind) -> bool {
    use EventKind::*;
    matches!(kind, Earthquake | Tsunami | Flood | Storm | Wildfire | Heat | Cold | Outbreak)
}

/// "in Kotla, Pakistan,". The wider place is given only if a report names it: a gazetteer can pick a namesake.
fn place(account: &Account<'_>, toll: Option<&Evidence>) -> Option<String> {
    let record = &account.comparison.record;
    let written = record.place.as_deref()?;
    let location = record.location.as_ref();
    // A dateline is in capitals.
    let place = match written.contains(char::is_lowercase) || written.len() <= 4 {
        true => account.name(written, NameKind::Place, &record.place_evidence),
        false => location.map(|it| it.name.clone()).filter(|name| name.eq_ignore_ascii_case(written))?,
    };
    let relation = match record.vicinity.as_ref().map(|vicinity| vicinity.relation) {
        None => "in",
        Some(PlaceRelation::Offshore) => "off",
        Some(PlaceRelation::Near) => "near",
        Some(_) => {
            record.vicinity.as_ref().filter(|it| it.relation == PlaceRelation::Away).map_or("near", |it| &it.words)
        }
    };
    let named = |wider: &&String| {
        let mut readings = record.place_evidence.iter().take(MOST_CITED).filter_map(|cited| account.reading(cited));
        readings.any(|reading| reading.names.iter().any(|name| reading.words(name.span) == *wider))
    };
    let wider = location.filter(|location| location.level != PlaceLevel::Country).and_then(|location| {
        // American places are known by their states.
        let wider = if location.country_code == "US" { location.division.as_ref()? } else { &location.country };
        Some(wider).filter(named).filter(|wider| !place.contains(*wider))
    });
    // A disaster's dead are not all those of the town that the reports name most.
    let is_beside_toll = |toll: &Evidence| {
        let Some(reading) = account.reading(toll) else { return false };
        let sentence = reading.sentence_of(toll.span);
        let is_here = |cited: &Evidence| cited.report == toll.report && sentence.contains(cited.span);
        reading.words(sentence).contains(written) || record.place_evidence.iter().any(is_here)
    };
    let is_town = location.is_some_and(|it| it.level < PlaceLevel::Division) && record.vicinity.is_none();
    if record.kind.is_some_and(is_widespread) && is_town && !toll.is_none_or(is_beside_toll) {
        return wider.map(|wider| format!("in {}", account.name(wider, NameKind::Place, &record.place_evidence)));
    }
    // Weather crosses borders, so its dead are those of one state or country only where the toll's own sentence says so.
    let is_alone_beside = |toll: &Evidence| {
        let Some(reading) = account.reading(toll) else { return false };
        let sentence = reading.sentence_of(toll.span);
        let places = reading.names.iter().filter(|it| it.kind == NameKind::Place && sentence.contains(it.span)).count();
        let opens_with_it = reading.sentences.iter().take(2).any(|&first| reading.words(first).contains(written));
        (places == 0 && opens_with_it) || (places <= 2 && is_beside_toll(toll))
    };
    if record.kind.is_some_and(is_weather) && !toll.is_none_or(is_alone_beside) {
        return None;
    }
    Some(match wider {
        Some(wider) => format!("{relation} {place}, {},", account.name(wider, NameKind::Place, &record.place_evidence)),
        None => format!("{relation} {place}"),
    })
}
