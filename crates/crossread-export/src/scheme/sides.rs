//! The sides of an event, as far as the reports are sure of them.

use crossread::{Actor, ActorRole, ActorType, EventKind, Record};

/// Classes of target that are an armed side, and those that are neither that nor plainly civilian.
const FORCES: [&str; 2] = ["military", "police"];
const FIGHTERS: &str = "militants";
const UNPEOPLED: [&str; 2] = ["utility", "telecom"];

/// The dead who are not attackers, by side. The parts add up to the chosen count.
#[derive(Default, Clone, Copy)]
pub struct Split {
    pub forces: Option<u64>,
    pub civilians: Option<u64>,
    pub unknown: Option<u64>,
}

pub struct Sides<'a> {
    record: &'a Record,
    /// Who did it: a claimant, or whoever is blamed without doubt and does not deny it. In a clash, either side.
    pub actor: Option<&'a Actor>,
    pub opponent: Option<&'a Actor>,
    /// `civilians`, `forces` or `fighters`.
    pub struck: Option<&'static str>,
}

impl<'a> Sides<'a> {
    pub fn of(record: &'a Record, dead: Split, attackers_killed: Option<u64>) -> Self {
        let country = record.location.as_ref().map(|location| &*location.country_code);
        let in_role = |role| record.actors.iter().map(|found| &found.actor).filter(move |actor| actor.role == role);
        let is_denied = |actor: &Actor| in_role(ActorRole::Denied).any(|denier| denier.is_same(actor, country));
        let named = record.actors.first().map(|found| &found.actor).filter(|_| record.blamed.is_some());
        let is_clash = record.kind == Some(EventKind::Clash);
        let actor = match named {
            Some(actor) => Some(actor).filter(|actor| !actor.suspected && !is_denied(actor)),
            None => in_role(ActorRole::Opposed).next().filter(|_| is_clash),
        };
        let is_other = |other: &&Actor| named.or(actor).is_none_or(|actor| !actor.is_same(other, country));
        let opponent =
            in_role(ActorRole::Opposed).chain(in_role(ActorRole::Blamed).filter(|_| is_clash)).find(is_other);
        Self { record, actor, opponent, struck: struck(record, dead, attackers_killed, opponent) }
    }

    /// Whether an actor is a state's forces outside their own country.
    pub fn is_abroad(&self, actor: &Actor) -> bool {
        let here = self.record.location.as_ref().map(|location| &location.country_code);
        actor.country_code.as_ref().zip(here).is_some_and(|(own, here)| own != here)
    }

    /// The country whose government is a side. Only the event's own country is known by name.
    pub fn government(&self) -> Option<&'a str> {
        let state =
            [self.actor, self.opponent].into_iter().flatten().find(|actor| actor.actor_type == Some(ActorType::State));
        let is_home = state.map_or(self.struck == Some("forces"), |state| !self.is_abroad(state));
        self.record.location.as_ref().filter(|_| is_home).map(|location| &*location.country)
    }

    /// The named armed groups among the sides, the doer first.
    pub fn groups(&self) -> impl Iterator<Item = &'a str> {
        let is_group = |actor: &&Actor| {
            let armed =
                matches!(actor.actor_type, None | Some(ActorType::Rebel | ActorType::Militia | ActorType::Communal));
            armed && actor.name.contains(char::is_uppercase)
        };
        [self.actor, self.opponent].into_iter().flatten().filter(is_group).map(|actor| &*actor.name)
    }
}

fn struck(
    record: &Record,
    dead: Split,
    attackers_killed: Option<u64>,
    opponent: Option<&Actor>,
) -> Option<&'static str> {
    let kind = record.kind.filter(|&kind| kind.is_violence() && kind != EventKind::Clash)?;
    let [forces, civilians, unknown] = [dead.forces, dead.civilians, dead.unknown].map(|count| count.unwrap_or(0));
    let is_remote =
        matches!(kind, EventKind::Airstrike | EventKind::Shelling | EventKind::Bombing | EventKind::Chemical);
    let is_armed =
        opponent.is_some_and(|actor| !matches!(actor.actor_type, Some(ActorType::Protesters | ActorType::Rioters)));
    match record.target.as_deref() {
        Some(target) if FORCES.contains(&target) => Some("forces"),
        Some(FIGHTERS) => Some("fighters"),
        _ if forces > 0 && forces >= civilians + unknown => Some("forces"),
        Some(target) if UNPEOPLED.contains(&target) => None,
        _ if is_armed => None,
        Some(_) => Some("civilians"),
        None if forces > 0 => None,
        // People killed at close hand, with no word of arms among them, are civilians. A bomb's may be bystanders.
        None if !is_remote && (civilians + unknown > 0 || kind == EventKind::Abduction) => Some("civilians"),
        None => (kind == EventKind::Airstrike && attackers_killed > Some(civilians + unknown)).then_some("fighters"),
    }
}
