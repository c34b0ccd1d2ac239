//! Pools the passages that may give an actor a role, and judges each actor in each role once.

use crate::compare::thresholds;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::compare::doc::{Doc, distinct};
use crate::weights::{About, Signs, Weights, log_odds};
use crate::{Actor, ActorRole, ActorType, Chance, CitedActor, EventKind, Evidence, NamedActor};

/// Only this many different actors are kept, and this many passages of one report for each.
const MOST_ACTORS: usize = 32;
const MOST_PASSAGES: usize = 3;

/// One actor in one role.
pub(super) struct Party<'a> {
    pub actor: Actor,
    pub by: Vec<(&'a Doc<'a>, &'a CitedActor)>,
    pub chance: f32,
}

impl<'a> Party<'a> {
    pub fn evidence(&self, side: usize) -> impl Iterator<Item = Evidence> {
        self.by.iter().map(move |(doc, cited)| {
            crate::made!(Evidence { speaker: cited.speaker.clone(), ..doc.cite(cited.span, None, side) })
        })
    }

    pub fn docs(&self) -> impl Iterator<Item = &'a Doc<'a>> {
        self.by.iter().map(|&(doc, _)| doc)
    }

    pub fn is_doer(&self) -> bool {
        self.actor.role <= ActorRole::Blamed
    }

    /// The commonest wording. A state's own forces go by their body ("the army"), and a name by its fullest form.
    fn settle(&mut self, country: Option<&str>) {
        let is_state = self.actor.actor_type == Some(ActorType::State);
        let home = self
            .by
            .iter()
            .find_map(|(doc, _)| doc.reading.event.location.as_ref().filter(|at| Some(&*at.country_code) == country));
        let mut counts = BTreeMap::<&str, usize>::new();
        let passages = || self.by.iter().filter(|(doc, _)| !doc.is_reprint);
        passages().for_each(|(_, cited)| *counts.entry(&cited.actor.name).or_default() += 1);
        let rank = |&(name, count): &(&str, usize)| {
            let words = name.split(' ').count();
            match is_state {
                true => {
                    (home.is_none_or(|home| home.country != name), name.starts_with(char::is_uppercase), count, words)
                }
                false => (
                    name.contains(char::is_uppercase),
                    true,
                    if count * 4 >= passages().count() { words } else { 0 },
                    count,
                ),
            }
        };
        let name = counts.into_iter().rev().max_by_key(rank).map(|(name, _)| name.to_owned());
        let sure = distinct(self.by.iter().filter(|(_, cited)| !cited.actor.suspected).map(|(doc, _)| doc.voice));
        let doubting = distinct(self.by.iter().filter(|(_, cited)| cited.actor.suspected).map(|(doc, _)| doc.voice));
        self.actor.name = name.unwrap_or_else(|| self.actor.name.clone());
        self.actor.suspected = doubting >= sure;
        self.actor.actor_type = self.by.iter().find_map(|(_, cited)| cited.actor.actor_type);
        if is_state {
            self.actor.country_code = self
                .by
                .iter()
                .find_map(|(_, cited)| cited.actor.country_code.as_deref())
                .or(country)
                .map(str::to_owned);
        }
    }
}

type Passages<'a> = Vec<(&'a Doc<'a>, &'a NamedActor)>;

/// Every actor in every role that a passage may give it, the one whom the reports most say did it first.
/// Forces with no nationality are those of `country`.
pub(super) fn judge<'a>(
    docs: &'a [Doc<'a>],
    kind: Option<EventKind>,
    country: Option<&str>,
    weights: &Weights,
) -> Vec<Party<'a>> {
    let mut passages: Passages<'_> =
        docs.iter().flat_map(|doc| doc.reading.named.actors.iter().map(move |named| (doc, named))).collect();
    passages.sort_by_key(|(_, named)| Reverse((named.role, named.doer)));
    let mut groups: Vec<Passages<'_>> = Vec::new();
    for (doc, named) in passages {
        let actor = &named.cited.actor;
        let is_alike = |group: &Passages<'_>| {
            let first = &group[0].1.cited.actor;
            // A bare surname fits two people, who must not become one through it.
            let is_person = actor.actor_type == Some(ActorType::Individual);
            let mut members = group.iter().take(if is_person { MOST_ACTORS } else { 1 });
            let is_same = |it: &NamedActor| {
                let is_one_party = it.party.zip(named.party).is_some_and(|(a, b)| a.0 == b.0);
                is_one_party
                    || (it.cited.actor.is_same(actor, country)
                        && (it.party.is_none() || it.cited.actor.name == actor.name))
            };
            first.role == actor.role && members.all(|(_, it)| is_same(it))
        };
        match groups.iter().position(is_alike) {
            Some(at) => groups[at].push((doc, named)),
            None if groups.len() < MOST_ACTORS => groups.push(vec![(doc, named)]),
            None => {}
        }
    }
    let voices = distinct(docs.iter().map(|doc| doc.voice));
    let party = |group: &Passages<'a>| {
        let mut party = Party { actor: group[0].1.cited.actor.clone(), by: plainest(group), chance: 1.0 };
        party.settle(country);
        let labelled = group.iter().filter_map(|(_, it)| Some((it.party?.1, &it.cited.actor.name))).min();
        labelled.into_iter().for_each(|(_, name)| party.actor.name.clone_from(name));
        let is_settled = party.actor.role == ActorRole::Opposed
            || labelled.is_some()
            || group.iter().any(|(doc, _)| doc.reading.labels.are_absent());
        if !is_settled {
            let is_rival = |other: &&Passages<'_>| {
                let theirs = &other[0].1.cited.actor;
                theirs.role <= ActorRole::Blamed && party.is_doer() && !theirs.is_same(&party.actor, country)
            };
            let rival = groups.iter().filter(is_rival).map(support).fold(0.0, f32::max);
            let about =
                || About { names: vec![party.actor.name.clone()], role: Some(party.actor.role), ..About::default() };
            party.chance = weights.chance("actor", &signs(group, &party.actor, (kind, voices, rival)), about);
        }
        (support(group), party)
    };
    let mut parties: Vec<_> = groups.iter().map(party).collect();
    let weight = |(support, party): &(f32, Party<'_>)| {
        party.chance * (support + f32::from(party.actor.role == ActorRole::Claimed))
    };
    parties.sort_by(|a, b| b.1.is_doer().cmp(&a.1.is_doer()).then(weight(b).total_cmp(&weight(a))));
    parties.into_iter().map(|(_, party)| party).collect()
}

/// The passages of one report's actors that are sure enough to be given.
pub(crate) fn actors_alone(docs: &[Doc<'_>; 1], weights: &Weights) -> Vec<CitedActor> {
    let event = &docs[0].reading.event;
    let parties =
        judge(docs, event.kind.map(|kind| kind.value), event.location.as_ref().map(|at| &*at.country_code), weights);
    let given = parties.iter().filter(|party| party.chance >= thresholds::NAMED_ACTOR);
    let cited = |party: &Party<'_>, cited: &CitedActor| {
        crate::made!(CitedActor { actor: party.actor.clone(), ..cited.clone() })
    };
    given.flat_map(|party| party.by.iter().map(|(_, it)| cited(party, it))).collect()
}

/// Those that say it about as plainly as the likeliest does, in the order of the reports.
fn plainest<'a>(group: &Passages<'a>) -> Vec<(&'a Doc<'a>, &'a CitedActor)> {
    let mut by_report = BTreeMap::<usize, Vec<_>>::new();
    for &(doc, named) in group.iter().filter(|(_, named)| 2.0 * named.role.get() >= group[0].1.role.get()) {
        let own = by_report.entry(doc.index).or_default();
        if own.len() < MOST_PASSAGES && own.iter().all(|&(_, known): &(_, &CitedActor)| known.span != named.cited.span)
        {
            own.push((doc, &named.cited));
        }
    }
    by_report.into_values().flatten().collect()
}

/// For each voice, the most that one of its reports adds up to.
fn by_voice(group: &Passages<'_>, chance: fn(&NamedActor) -> Chance) -> Vec<f32> {
    let mut reports = BTreeMap::<_, f32>::new();
    group.iter().for_each(|(doc, named)| *reports.entry((doc.voice, doc.index)).or_default() += chance(named).get());
    let reports: Vec<_> = reports.into_iter().collect();
    reports.chunk_by(|a, b| a.0.0 == b.0.0).map(|copies| copies.iter().map(|it| it.1).fold(0.0, f32::max)).collect()
}

/// A voice that says it many times counts for little more than one that says it once.
fn support(group: &Passages<'_>) -> f32 {
    by_voice(group, |named| named.role).into_iter().map(f32::ln_1p).sum()
}

fn signs(group: &Passages<'_>, actor: &Actor, (kind, voices, rival): (Option<EventKind>, usize, f32)) -> Signs {
    let most =
        |chance: &dyn Fn(&(&Doc<'_>, &NamedActor)) -> Chance| group.iter().map(chance).max().unwrap_or_default().get();
    let saying = distinct(group.iter().filter(|(_, named)| named.role.is_likely()).map(|(doc, _)| doc.voice));
    let mut signs = Signs::new();
    signs.measure("its plainest passage", log_odds(most(&|(_, it)| it.role).max(0.05)) / 2.0);
    signs.measure("all its passages", support(group).ln_1p() * 2.0);
    signs.measure("the share of the voices that say it", saying as f32 / voices as f32);
    signs.measure("no real event", 2.0 - 2.0 * most(&|(doc, _)| doc.reading.labels.real));
    if actor.role != ActorRole::Denied {
        signs.measure("it seems to be the doer", log_odds(most(&|(_, it)| it.doer).max(0.05)) / 2.0);
        signs.measure(
            "named as the doer throughout",
            by_voice(group, |named| named.doer).into_iter().sum::<f32>().ln_1p(),
        );
        signs.measure("another is said more to have done it", (rival - support(group)).max(0.0).ln_1p() * 2.0);
    }
    let background = group.iter().map(|(doc, it)| doc.background_chance(it.cited.span)).fold(1.0, f32::min);
    signs.measure("in a sentence about another event", log_odds(background.max(0.01)) / 2.0 + 2.0);
    let as_victim = |(doc, _): &(&Doc<'_>, &NamedActor)| {
        let victims = doc.reading.named.victims.iter().take(MOST_ACTORS);
        victims.filter(|it| it.victim.name.as_ref() == Some(&actor.name)).map(|it| it.best).max().unwrap_or_default()
    };
    signs.measure("also labelled as a victim", 2.0 * most(&as_victim));
    signs.note([
        ("a claim", actor.role == ActorRole::Claimed),
        ("a denial", actor.role == ActorRole::Denied),
        ("a person", actor.actor_type == Some(ActorType::Individual)),
        ("of no known type", actor.actor_type.is_none()),
        ("has no name", !actor.name.contains(char::is_uppercase)),
        ("the event is no violence", !kind.is_some_and(EventKind::is_violence)),
    ]);
    signs
}
