//! Looks up in an event's key which answers to a question are right.

use crossread_model::weights::Asked;
use crossread_model::{ActorRole, Evidence, Fate};

use crate::fit::Example;
use crate::keys::{At, Event, Use};

/// `None` where the key does not settle it.
pub fn label(event: &Event, asked: Asked) -> Option<Example> {
    let (about, question) = (&asked.about, asked.answers[0].0);
    let weight = match (event.used_as, question) {
        // Most keys are of lone reports, but most users bring several.
        (Use::HeldOut, _) if event.reports.len() > 1 => 2.0,
        (Use::HeldOut, _) => 1.0,
        // An invented event stands for a whole kind of plain case, and its labels are beyond doubt.
        (Use::Invented, "best" | "dispute.toll" | "dispute.figure") => 3.0,
        (Use::Invented, "sure" | "victim") => 1.0,
        (Use::Seen, "best" | "dispute.toll" | "dispute.figure") => 1.0,
        (Use::InventedPile, "best" | "dispute.toll") => 0.7,
        (Use::Weak, "best") => 0.4,
        _ => return None,
    };
    let yes = |yes: bool| vec![yes, !yes];
    let right = match question {
        "best" => {
            let entry = event.entry(about.casualty?)?;
            let mut right: Vec<_> = about.values.iter().map(|value| entry.best.contains(value)).collect();
            let found = right.contains(&true);
            // Where the total was not found, a blank is better than a wrong number.
            *right.last_mut().filter(|_| found || event.used_as != Use::Weak)? |= !found;
            right
        }
        "date" => {
            let mut right: Vec<_> = about.names.iter().map(|day| event.date.contains(day)).collect();
            if !right.contains(&true) {
                // Its month is true, where nothing says more.
                right = about.names.iter().map(|month| event.date.iter().any(|day| day.starts_with(month))).collect();
            }
            let found = right.contains(&true);
            right.into_iter().chain([!found]).filter(|_| !event.date.is_empty()).collect()
        }
        "sure" => yes(event.entry(about.casualty?)?.best.contains(&about.values[0])),
        "dispute.toll" | "dispute.figure" => yes(is_dispute(event, &about.evidence)),
        "victim" => yes(is_victim(event, &about.names[0], about.casualty?.fate())?),
        "actor" => yes(has_role(event, &about.names[0], about.role?)?),
        _ => return None,
    };
    right.contains(&false).then_some(Example { asked, right, weight })
}

fn cites(evidence: &Evidence, at: &At) -> bool {
    evidence.report == at.report && evidence.span.overlaps(at.span)
}

/// Rivals of which one may simply be later count too: an editor is not misled by seeing them side by side.
fn is_dispute(event: &Event, evidence: &[Evidence]) -> bool {
    let takes_in = |places: &[At], side| {
        evidence.iter().any(|cited| cited.side == side && places.iter().any(|at| cites(cited, at)))
    };
    event.rivals.iter().any(|rivals| takes_in(&rivals.at, 0) && takes_in(&rivals.at, 1))
}

/// Whether the words of one name are all in the other, by their first letters: "Orsa" is "Orsan forces".
fn is_same(a: &str, b: &str, letters: usize) -> bool {
    const ANYONES: [&str; 10] =
        ["the", "al", "of", "government", "regime", "forces", "military", "army", "troops", "group"];
    let words = |name: &str| -> Vec<String> {
        let name = name.to_lowercase();
        let all: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| word.len() > 1).collect();
        let telling: Vec<_> = all.iter().copied().filter(|word| !ANYONES.contains(word)).collect();
        if telling.is_empty() { all } else { telling }.iter().map(|word| word.chars().take(letters).collect()).collect()
    };
    let within = |a: &[String], b: &[String]| !a.is_empty() && a.iter().all(|word| b.contains(word));
    within(&words(a), &words(b)) || within(&words(b), &words(a))
}

fn is_victim(event: &Event, name: &str, fate: Fate) -> Option<bool> {
    let named = || event.victims.iter().filter(|it| it.names.iter().any(|known| is_same(known, name, usize::MAX)));
    let right = named().any(|victim| victim.fate == fate && !victim.optional);
    (right || !named().any(|victim| victim.optional)).then_some(right)
}

fn has_role(event: &Event, name: &str, role: ActorRole) -> Option<bool> {
    let is_among = |names: &[String]| names.iter().any(|known| is_same(known, name, 5));
    let Some(actors) = &event.actors else {
        return (role == ActorRole::Blamed || event.actor.is_empty()).then(|| is_among(&event.actor));
    };
    let has = |keyed| keyed == role || (keyed, role) == (ActorRole::Claimed, ActorRole::Blamed);
    Some(actors.iter().any(|actor| has(actor.role) && is_among(&actor.names)))
}
