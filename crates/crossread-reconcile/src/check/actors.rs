//! Sets whom a draft has claim, be blamed for or deny the event beside whom the sources have.

use super::Line;
use crate::{Actor, ActorRecord, ActorRole, Note, NoteKind, Record, Verdict};

/// A note for each actor of the line that the sources have too. The rest are left to the line's words.
pub fn check(line: &Line<'_>, record: &Record) -> Vec<Note> {
    let written = line.draft.reading.event.actors.iter().filter(|cited| line.span.overlaps(cited.span));
    let judge = |ours: &Actor| {
        let in_role = |role| find(record, ours, role);
        let note = |verdict, why: &str, given: &ActorRecord| {
            let why = format!("the sources have {} {why}", given.actor.name);
            Some(Note::new(line.span, verdict, NoteKind::Statement, why).citing(given.evidence.iter().take(3).cloned()))
        };
        match (ours.role, in_role(ours.role)) {
            (ActorRole::Blamed, Some(given)) if given.actor.suspected && !ours.suspected => {
                note(Verdict::Caution, "only as a suspect", given)
            }
            (ActorRole::Opposed, _) | (_, Some(_)) => None,
            (ActorRole::Claimed, None) => match (in_role(ActorRole::Denied), in_role(ActorRole::Blamed)) {
                (Some(given), _) => note(Verdict::Contradicted, "denying it", given),
                (_, Some(given)) => note(Verdict::Unsupported, "blamed, but not claiming it", given),
                _ => None,
            },
            _ => None,
        }
    };
    written.filter_map(|cited| judge(&cited.actor)).collect()
}

/// Whether the sources have one of the line's actors in the same role.
pub fn is_borne_out(line: &Line<'_>, record: &Record) -> bool {
    let mut written = line.draft.reading.event.actors.iter().filter(|cited| line.span.overlaps(cited.span));
    written.any(|ours| find(record, &ours.actor, ours.actor.role).is_some())
}

fn find<'r>(record: &'r Record, actor: &Actor, role: ActorRole) -> Option<&'r ActorRecord> {
    let country = record.location.as_ref().map(|location| &*location.country_code);
    record.actors.iter().find(|it| it.actor.role == role && it.actor.is_same(actor, country))
}
