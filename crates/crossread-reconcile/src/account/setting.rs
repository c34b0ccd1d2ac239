//! What happened, where and when.

use super::{Account, MOST_CITED, prose};
use crate::{EventKind, Evidence, NameKind, PlaceLevel, PlaceRelation};

/// The parts of an opening sentence. Each is empty where the record lacks it.
pub struct Setting<'a> {
    /// "an earthquake"
    pub event: Option<String>,
    /// " near Kotla, Pakistan, on 4 March 2031", with a comma at the end if it needs one to go on.
    pub place_and_time: String,
    pub evidence: Vec<&'a Evidence>,
}

impl<'a> Setting<'a> {
    /// `toll` is the count that the sentence will give.
    pub fn of(account: &Account<'a>, toll: Option<&Evidence>) -> Self {
        let record = &account.comparison.record;
        let place = place(account, toll);
        let time = record.date.as_deref().and_then(|first| prose::when(first, record.date_end.as_deref()));
        let cited = [(record.kind.is_some(), &record.kind_evidence), (place.is_some(), &record.place_evidence)];
        let cited = cited.into_iter().chain([(time.is_some(), &record.date_evidence)]);
        // "An attack" is true whichever weapon the reports mean.
        let naming = record.kind_evidence.chunk_by(|a, b| a.report == b.report).count();
        let is_minority = 2 * naming < account.comparison.origins.len()
            && !matches!(record.kind, Some(EventKind::Clash | EventKind::Protest));
        let nearest =
            |all: &'a [Evidence]| all.iter().min_by_key(|it| toll.is_some_and(|toll| toll.report != it.report));
        Self {
            event: record.kind.map(|kind| {
                event(if is_minority && kind.is_violence() { EventKind::Attack } else { kind }, record.suicide)
            }),
            evidence: cited.filter(|(is_told, _)| *is_told).filter_map(|(_, evidence)| nearest(evidence)).collect(),
            place_and_time: place.into_iter().chain(time).map(|phrase| format!(" {phrase}")).collect(),
        }
    }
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
    let is_beside_toll =
        |toll: &Evidence| account.reading(toll).is_some_and(|it| it.words(it.sentence_of(toll.span)).contains(written));
    let is_town = location.is_some_and(|it| it.level < PlaceLevel::Division) && record.vicinity.is_none();
    if record.kind.is_some_and(is_widespread) && is_town && !toll.is_none_or(is_beside_toll) {
        return wider.map(|wider| format!("in {}", account.name(wider, NameKind::Place, &record.place_evidence)));
    }
    // Weather crosses borders, so its dead are those of one state only where the toll's own sentence says so.
    let is_alone_beside = |toll: &Evidence| {
        let Some(reading) = account.reading(toll) else { return false };
        let sentence = reading.sentence_of(toll.span);
        let places = reading.names.iter().filter(|it| it.kind == NameKind::Place && sentence.contains(it.span)).count();
        let opens_with_it = reading.sentences.iter().take(2).any(|&first| reading.words(first).contains(written));
        (places == 0 && opens_with_it) || (places <= 2 && is_beside_toll(toll))
    };
    let is_weather = matches!(record.kind, Some(EventKind::Storm | EventKind::Heat | EventKind::Cold));
    let is_country = location.is_some_and(|it| it.level == PlaceLevel::Country);
    if is_weather && !is_country && !toll.is_none_or(is_alone_beside) {
        return None;
    }
    Some(match wider {
        Some(wider) => format!("{relation} {place}, {},", account.name(wider, NameKind::Place, &record.place_evidence)),
        None => format!("{relation} {place}"),
    })
}
