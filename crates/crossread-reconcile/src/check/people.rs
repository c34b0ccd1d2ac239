//! The gravest slips of a draft, by its labels: a survivor named as dead, and a charge without its denial.

use crate::compare::names::PersonName;
use crate::{ActorRole, Comparison, Fate, NamedActor, Note, NoteKind, Reading, Verdict};

/// So many of a draft's names, and of the sources' victims, are looked at.
const MOST_PEOPLE: usize = 500;

pub(super) fn check(draft: &Reading, comparison: &Comparison) -> Vec<Note> {
    survivors(draft, comparison).chain(denied_charges(draft, comparison)).collect()
}

fn survivors<'a>(draft: &'a Reading, comparison: &'a Comparison) -> impl Iterator<Item = Note> + 'a {
    let dead = draft.named.victims.iter().filter(|it| it.victim.fate == Fate::Killed && it.best.is_likely());
    dead.take(MOST_PEOPLE).filter_map(|named| {
        let written = named.victim.name.as_deref()?;
        let name = PersonName::new(written);
        let is_same = |other: &String| name.matches(&PersonName::new(other));
        let known = comparison.victims.iter().take(MOST_PEOPLE).find(|it| it.names.iter().any(is_same))?;
        let fate = known.fates.last().filter(|_| !known.fates.contains(&Fate::Killed))?;
        let why = format!("the sources have {written} as {}, and not as dead", fate.name());
        let note = Note::new(*named.victim.spans.first()?, Verdict::Contradicted, NoteKind::Name, why);
        Some(note.citing(known.evidence.iter().take(1).cloned()))
    })
}

fn denied_charges<'a>(draft: &'a Reading, comparison: &'a Comparison) -> impl Iterator<Item = Note> + 'a {
    let country = comparison.record.location.as_ref().map(|it| &*it.country_code);
    let in_role =
        move |role| draft.named.actors.iter().filter(move |it| it.cited.actor.role == role && it.role.is_likely());
    comparison.record.actors.iter().filter(|it| it.actor.role == ActorRole::Denied).filter_map(move |denier| {
        let is_denier = |it: &&NamedActor| it.cited.actor.is_same(&denier.actor, country);
        let charge = in_role(ActorRole::Blamed).find(is_denier)?;
        let why = format!("{} denies it, and the draft does not say so", denier.actor.name);
        let note = Note::new(charge.cited.span, Verdict::Caution, NoteKind::Contested, why);
        let is_told = in_role(ActorRole::Denied).any(|it| is_denier(&it));
        (!is_told).then(|| note.citing(denier.evidence.iter().take(1).cloned()))
    })
}
