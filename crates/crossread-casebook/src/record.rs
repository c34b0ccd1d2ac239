//! Amendments to the record's date, place, kind and actors, and to the cells of a scheme's row.

use crossread::{Actor, ActorRecord, ActorRole, Changed, Reader, Record};

use crate::trail::Trail;
use crate::{Action, Amendment, Decision, wording};

type InWords = fn(&Record) -> Option<String>;

/// Each field's name, and its value in words.
const FIELDS: [(&str, InWords); 5] = [
    ("date", |record| wording::days(record.date.as_deref(), record.date_end.as_deref())),
    ("place", |record| wording::place(record.place.as_deref(), record.location.as_ref())),
    ("kind", |record| record.kind.map(|kind| kind.describe().into())),
    ("claimed by", |record| record.claimed_by.clone()),
    ("blamed", |record| record.blamed.clone()),
];

/// The field of the record that an amendment sets.
pub(crate) fn field(amendment: &Amendment) -> Option<&'static str> {
    match amendment {
        Amendment::Date { .. } => Some("date"),
        Amendment::Place { .. } => Some("place"),
        Amendment::Kind { .. } => Some("kind"),
        Amendment::ClaimedBy { .. } => Some("claimed by"),
        Amendment::Blamed { .. } => Some("blamed"),
        _ => None,
    }
}

pub(crate) fn apply(record: &mut Record, standing: &[&Decision], reader: &Reader, trail: &mut Trail) {
    let latest = trail.latest(standing, |action| action.amendment().and_then(|to| Some((field(to)?, to))));
    for (field, value_in, read) in FIELDS.map(|(field, value_in)| (field, value_in, value_in(record))) {
        trail.read(field.into(), read.as_deref());
        let Some(&(decision, amendment)) = latest.get(field) else { continue };
        let mut amended = record.clone();
        set(&mut amended, amendment.clone(), reader);
        let now = value_in(&amended);
        trail.watch(decision, read.as_deref(), now.as_deref());
        if now != value_in(record) {
            (*record, trail.is_reworded) = (amended, true);
        }
        match amendment {
            Amendment::Date { .. } | Amendment::Kind { .. } => {
                trail.change(decision, (Changed::Record, None, field), read, now)
            }
            _ => trail.private_change(decision, (Changed::Record, None, field), read, now),
        }
    }
    for ((scheme, column), (decision, value)) in trail.latest(standing, cell) {
        trail.change(decision, (Changed::Cell, Some(scheme), column), None, value.clone());
    }
}

type Cell<'a> = ((&'a str, &'a str), &'a Option<String>);

fn cell(action: &Action) -> Option<Cell<'_>> {
    match action.amendment()? {
        Amendment::Cell { scheme, column, value } => Some(((scheme, column), value)),
        _ => None,
    }
}

/// The words behind the value that was read are no evidence for the reviewer's, and what followed from it goes too.
fn set(record: &mut Record, amendment: Amendment, reader: &Reader) {
    match amendment {
        Amendment::Date { first, last } => (record.date, record.date_end, record.date_evidence) = (first, last, vec![]),
        Amendment::Place { name, location } => {
            (record.place, record.location, record.vicinity, record.place_evidence) = (name, location, None, vec![])
        }
        Amendment::Kind { value } => {
            (record.kind, record.kind_evidence) = (value, vec![]);
            (record.weapon, record.weapon_evidence) = (None, vec![]);
            (record.suicide, record.suicide_evidence) = (false, vec![]);
            if value.is_some_and(|kind| !kind.is_violence()) {
                (record.target, record.target_evidence, record.actors) = (None, vec![], vec![]);
                (record.blamed, record.claimed_by, record.claimed_by_evidence) = (None, None, vec![]);
            }
            record.actors.retain(|it| it.actor.role != ActorRole::Opposed);
        }
        Amendment::ClaimedBy { value } => {
            // A claimant counts as blamed, so the blame that rested on the claim goes with it.
            if record.blamed.is_none() || record.blamed == record.claimed_by {
                blame(record, value.clone());
            }
            record.actors.retain(|it| it.actor.role != ActorRole::Claimed || Some(&it.actor.name) == value.as_ref());
            list_actor(record, value.as_deref(), ActorRole::Claimed, reader);
            (record.claimed_by, record.claimed_by_evidence) = (value, vec![]);
        }
        Amendment::Blamed { value } => {
            blame(record, value.clone());
            list_actor(record, value.as_deref(), ActorRole::Blamed, reader);
        }
        _ => {}
    }
}

/// Whoever else was blamed goes, with their denial and the side that they were said to fight.
fn blame(record: &mut Record, name: Option<String>) {
    let stays = |actor: &Actor| match actor.role {
        ActorRole::Claimed => true,
        ActorRole::Opposed => false,
        _ => Some(&actor.name) == name.as_ref(),
    };
    record.actors.retain(|it| stays(&it.actor));
    record.blamed = name;
}

/// Sees to it that an actor is listed in a role, and that whoever is blamed comes first.
fn list_actor(record: &mut Record, name: Option<&str>, role: ActorRole, reader: &Reader) {
    let Record { actors, blamed, .. } = record;
    if let Some(name) = name.filter(|&name| !actors.iter().any(|it| it.actor.name == name && it.actor.role == role)) {
        let mut listed = ActorRecord::default();
        listed.actor = reader.actor(name).unwrap_or_default();
        (listed.actor.name, listed.actor.role) = (name.into(), role);
        actors.push(listed);
    }
    actors.sort_by_key(|it| Some(&it.actor.name) != blamed.as_ref() || it.actor.role > ActorRole::Blamed);
}
