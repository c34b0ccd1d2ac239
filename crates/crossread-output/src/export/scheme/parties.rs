//! The sides of an event, as far as the reports are sure of them.

use crossread::{Actor, ActorRole, ActorType, EventKind, Record};

/// The dead who are not attackers, by side. The parts add up to the chosen count.
#[derive(Default, Clone, Copy)]
pub struct Split {
    pub forces: Option<u64>,
    pub civilians: Option<u64>,
    pub unknown: Option<u64>,
}

/// Whom the violence was aimed at.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Struck {
    Civilians,
    Forces,
    Fighters,
}

/// The lexicon's classes of target that are not civilian. `None` is for things that are neither side.
const TARGETS: [(&str, Option<Struck>); 5] = [
    ("military", Some(Struck::Forces)),
    ("police", Some(Struck::Forces)),
    ("militants", Some(Struck::Fighters)),
    ("utility", None),
    ("telecom", None),
];

pub struct Parties<'a> {
    record: &'a Record,
    /// Who did it: a claimant, or whoever is blamed without doubt and does not deny it. In a clash, either side.
    pub actor: Option<&'a Actor>,
    pub opponent: Option<&'a Actor>,
    pub struck: Option<Struck>,
}

impl<'a> Parties<'a> {
    pub fn of(record: &'a Record, dead: Split, attackers_killed: Option<u64>) -> Self {
        let country = record.location.as_ref().map(|location| &*location.country_code);
        let in_role = |role| record.actors.iter().map(|found| &found.actor).filter(move |actor| actor.role == role);
        let is_denied = |actor: &Actor| in_role(ActorRole::Denied).any(|denier| denier.is_same(actor, country));
        // A state is often blamed by its leader's name too, which is of no known type.
        let doers = || in_role(ActorRole::Claimed).chain(in_role(ActorRole::Blamed));
        let first = record.actors.first().map(|found| &found.actor).filter(|_| record.blamed.is_some());
        let named = first.map(|first| {
            doers()
                .find(|it| {
                    first.actor_type.is_none()
                        && first.role == it.role
                        && it.actor_type.is_some_and(|it| it != ActorType::Individual)
                })
                .unwrap_or(first)
        });
        let is_clash = record.kind == Some(EventKind::Clash);
        let actor = match named {
            Some(actor) => Some(actor).filter(|actor| !actor.suspected && !is_denied(actor)),
            None => in_role(ActorRole::Opposed).next().filter(|_| is_clash),
        };
        let is_other = |other: &&Actor| named.or(actor).is_none_or(|actor| !actor.is_same(other, country));
        // The opening may tell of other fighting beside a strike on civilians.
        let is_struck = |other: &&Actor| {
            let is_crowd = matches!(other.actor_type, Some(ActorType::Protesters | ActorType::Rioters));
            let has_armed_dead = dead.forces.is_some() || attackers_killed.is_some();
            is_clash || is_crowd || has_armed_dead || record.target.as_deref() != Some("civilians")
        };
        let others = in_role(ActorRole::Opposed).chain(in_role(ActorRole::Blamed).filter(|_| is_clash));
        let opponent = others.filter(is_struck).find(is_other);
        Self { record, actor, opponent, struck: struck(record, dead, attackers_killed, opponent) }
    }

    /// Whether the doer is of a known type and the only one, and a clash has both its sides.
    pub fn is_plain(&self) -> bool {
        let Some(actor) = self.actor.filter(|actor| actor.actor_type.is_some()) else { return false };
        let country = self.record.location.as_ref().map(|location| &*location.country_code);
        let mut doers = self.record.actors.iter().map(|found| &found.actor).filter(|it| it.role <= ActorRole::Blamed);
        match self.record.kind {
            Some(EventKind::Clash) => self.opponent.is_some(),
            _ => doers.all(|other| other.is_same(actor, country)),
        }
    }

    /// Whether an actor is a state's forces outside their own country.
    pub fn is_abroad(&self, actor: &Actor) -> bool {
        let here = self.record.location.as_ref().map(|location| &location.country_code);
        actor.country_code.as_ref().zip(here).is_some_and(|(own, here)| own != here)
    }

    /// The name of the country whose forces an actor is. Forces with no nationality are those of the place.
    pub fn country_of(&self, actor: &Actor) -> Option<&'a str> {
        let own = actor.country_code.as_deref().and_then(crossread::country_name);
        own.or(self.home()).filter(|_| actor.actor_type == Some(ActorType::State))
    }

    fn home(&self) -> Option<&'a str> {
        self.record.location.as_ref().map(|location| &*location.country)
    }

    /// The countries whose governments are parties, the doer's first.
    pub fn governments(&self) -> impl Iterator<Item = &'a str> {
        let [first, second] = [self.actor, self.opponent].map(|actor| self.country_of(actor?));
        let struck = self.home().filter(|_| self.struck == Some(Struck::Forces) && self.opponent.is_none());
        first.into_iter().chain(second.or(struck).filter(|&second| Some(second) != first))
    }

    /// The named armed groups among the parties, the doer first.
    pub fn groups(&self) -> impl Iterator<Item = &'a Actor> {
        let is_group = |actor: &&Actor| {
            let armed =
                matches!(actor.actor_type, None | Some(ActorType::Rebel | ActorType::Militia | ActorType::Communal));
            armed && actor.name.contains(char::is_uppercase)
        };
        [self.actor, self.opponent].into_iter().flatten().filter(is_group)
    }
}

fn struck(record: &Record, dead: Split, attackers_killed: Option<u64>, opponent: Option<&Actor>) -> Option<Struck> {
    let kind = record.kind.filter(|&kind| kind.is_violence() && kind != EventKind::Clash)?;
    let [forces, civilians, unknown] = [dead.forces, dead.civilians, dead.unknown].map(|count| count.unwrap_or(0));
    let is_remote =
        matches!(kind, EventKind::Airstrike | EventKind::Shelling | EventKind::Bombing | EventKind::Chemical);
    let is_armed =
        opponent.is_some_and(|actor| !matches!(actor.actor_type, Some(ActorType::Protesters | ActorType::Rioters)));
    let aimed_at = |target| TARGETS.iter().find(|it| it.0 == target).map_or(Some(Struck::Civilians), |it| it.1);
    match record.target.as_deref().map(aimed_at) {
        // At close hand the killers see whom they kill. A bomb's dead may be bystanders.
        _ if !is_remote && civilians > forces + unknown => Some(Struck::Civilians),
        Some(Some(side @ (Struck::Forces | Struck::Fighters))) => Some(side),
        _ if forces > 0 && forces >= civilians + unknown => Some(Struck::Forces),
        _ if is_armed => None,
        Some(side) => side,
        None if forces > 0 => None,
        None if !is_remote && (unknown > 0 || kind == EventKind::Abduction) => Some(Struck::Civilians),
        None => {
            (kind == EventKind::Airstrike && attackers_killed > Some(civilians + unknown)).then_some(Struck::Fighters)
        }
    }
}
