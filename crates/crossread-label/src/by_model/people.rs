//! The victims and the actors whom a second reader points at. Each goes by the report's own words.

use crossread_find::languages::Language;

use crate::attribution::one_line;
use crate::{Actor, ActorRole, ActorType, Chance, ModelLabels, NamedActor, NamedVictim, Reading, Span, made};

/// The parser adds an age and a description, where it has found the same person.
pub(super) fn victims(labels: &ModelLabels, reading: &mut Reading) {
    let (parsed, described): (Vec<_>, Vec<_>) =
        std::mem::take(&mut reading.named.victims).into_iter().partition(|it| it.victim.name.is_some());
    let named = labels.victims.iter().map(|label| {
        let name = one_line(reading.words(label.span));
        let is_same = |it: &&NamedVictim| it.victim.name.as_ref().is_some_and(|known| known.contains(&name));
        let known = parsed.iter().find(is_same).map_or_else(|| made!(Victim {}), |it| it.victim.clone());
        let spans =
            if label.sentence.contains(label.span) { vec![label.span] } else { vec![label.span, label.sentence] };
        let victim = made!(Victim { name: Some(name), fate: label.fate, spans, group: None, ..known });
        NamedVictim { victim, best: Chance::CERTAIN, mean: Chance::CERTAIN }
    });
    let mut victims: Vec<_> = named.chain(described.into_iter().filter(|_| !labels.is_stray)).collect();
    victims.sort_by_key(|it| it.victim.spans.first().copied());
    reading.named.victims = victims;
}

pub(super) fn actors(
    labels: &ModelLabels,
    known: &dyn Fn(Span) -> Option<Actor>,
    language: &Language,
    reading: &mut Reading,
) {
    let parsed = std::mem::take(&mut reading.named.actors);
    let labelled = labels.roles.iter().map(|label| {
        let known = known(label.span).unwrap_or_default();
        let actor_type = match known.actor_type {
            _ if label.is_person => Some(ActorType::Individual),
            other => other.filter(|&it| it != ActorType::Individual),
        };
        let suspected = label.suspected && label.role == ActorRole::Blamed;
        let name = super::name(reading, label.span, language);
        let actor = made!(Actor { name, actor_type, role: label.role, suspected, ..known });
        let is_here = |it: &&NamedActor| it.cited.span == label.sentence && it.cited.actor.role == label.role;
        let speaker = parsed.iter().find(is_here).and_then(|it| it.cited.speaker.clone());
        NamedActor {
            cited: made!(CitedActor { actor, speaker, span: label.sentence }),
            role: Chance::CERTAIN,
            doer: Chance::CERTAIN,
            party: Some((label.party, label.spelling)),
        }
    });
    let opposed = parsed.iter().filter(|it| it.cited.actor.role == ActorRole::Opposed && !labels.is_stray);
    reading.named.actors = labelled.chain(opposed.cloned()).collect();
}
