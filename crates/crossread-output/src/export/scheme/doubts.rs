//! Which cells of a row a coder should look at, and how doubtful the row is as a whole.

use crossread::{Casualty, Comparison, EventKind, FindingKind, PlaceLevel, Scope, Status};
use serde::Deserialize;

use super::parties::Parties;
use super::setting::Days;

/// A kind whose label is less likely than this, in the report that is surest of it, is doubtful.
const PLAIN_KIND: f32 = 0.5;

/// The scheme's names for the cells that can be in doubt.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CellNames {
    date: String,
    place: String,
    kind: String,
    actor: String,
    deaths: String,
}

impl Default for CellNames {
    fn default() -> Self {
        let [date, place, kind, actor, deaths] = ["date", "place", "kind", "actor", "deaths"].map(String::from);
        Self { date, place, kind, actor, deaths }
    }
}

/// Each doubtful cell with its weight. A wrong toll or a wrong accusation counts double.
pub fn of<'s>(
    event: &Comparison,
    parties: &Parties<'_>,
    deaths: Option<u64>,
    names: &'s CellNames,
) -> Vec<(&'s str, u64)> {
    let record = &event.record;
    let is_disputed = |kind| {
        event.findings.iter().any(|it| it.status == Status::Conflict && it.scope == Scope::Main && it.kind == kind)
    };
    let is_day = Days::of(record).is_some_and(|days| days.first == days.last);
    let is_town = record.location.as_ref().is_some_and(|at| at.level == PlaceLevel::Settlement && !at.nearby);
    let is_plain = |kind: EventKind| {
        let mut labels = event.reports.iter().flat_map(|reading| &reading.labels.kinds);
        record.kind_evidence.is_empty() || labels.any(|label| label.kind == kind && label.chance.get() >= PLAIN_KIND)
    };
    let is_violence = record.kind.is_none_or(EventKind::is_violence);
    let is_settled =
        |casualty| record.get(casualty).is_some_and(|toll| toll.chosen || (toll.sure && toll.low == toll.high));
    let has_attackers = record.get(Casualty::AttackersKilled).is_some();
    let is_counted =
        deaths.is_some() && is_settled(Casualty::Killed) && (!has_attackers || is_settled(Casualty::AttackersKilled));
    let cells = [
        (&names.date, 1, !is_day),
        (&names.place, 1, !is_town),
        (&names.kind, 1, !record.kind.is_some_and(is_plain)),
        (&names.actor, 2, is_violence && (!parties.is_plain() || is_disputed(FindingKind::Responsibility))),
        (&names.deaths, 2, !is_counted),
    ];
    cells.into_iter().filter(|&(.., is_doubtful)| is_doubtful).map(|(name, weight, _)| (&**name, weight)).collect()
}
