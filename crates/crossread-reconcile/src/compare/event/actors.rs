//! The record's actors, and the findings on who did it. Blame is shown with its speaker, and never as fact.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::compare::Draft;
use crate::compare::doc::{Doc, counted, distinct, listed, only};
use crate::compare::verdict::Topic;
use crate::{Actor, ActorRole, ActorType, CitedActor, Evidence, Finding, FindingKind, Scope, Status};

/// Only this many different actors are kept.
const MOST_ACTORS: usize = 32;
/// What a voice gives to the doer whom it names first, and to any other. A claim adds the latter again.
const FIRST: usize = 3;
const OTHER: usize = 1;
/// Among this many voices, a doer who was known would be named by more than one.
const MANY_VOICES: usize = 5;

/// One actor in one role.
struct Party<'a> {
    actor: Actor,
    by: Vec<(&'a Doc<'a>, &'a CitedActor)>,
}

impl<'a> Party<'a> {
    fn evidence(&self, side: usize) -> impl Iterator<Item = Evidence> {
        self.by.iter().map(move |(doc, cited)| {
            crate::made!(Evidence { speaker: cited.speaker.clone(), ..doc.cite(cited.span, None, side) })
        })
    }

    fn docs(&self) -> impl Iterator<Item = &'a Doc<'a>> {
        self.by.iter().map(|&(doc, _)| doc)
    }

    fn votes(&self) -> BTreeMap<usize, usize> {
        let mut votes = BTreeMap::new();
        for (doc, cited) in &self.by {
            let is_first = doc.reading.event.actors.first().is_some_and(|first| std::ptr::eq(first, *cited));
            let vote =
                if is_first { FIRST } else { OTHER } + OTHER * usize::from(self.actor.role == ActorRole::Claimed);
            votes.entry(doc.voice).and_modify(|most: &mut usize| *most = vote.max(*most)).or_insert(vote);
        }
        votes
    }

    /// The commonest wording. A state's own forces go by their body ("the army"), and a name by its fullest form.
    fn settle(&mut self, country: Option<&str>) {
        let is_state = self.actor.actor_type == Some(ActorType::State);
        let home = self
            .by
            .iter()
            .find_map(|(doc, _)| doc.reading.event.location.as_ref().filter(|at| Some(&*at.country_code) == country));
        let mut counts = BTreeMap::<&str, usize>::new();
        self.by.iter().for_each(|(_, cited)| *counts.entry(&cited.actor.name).or_default() += 1);
        let rank = |&(name, count): &(&str, usize)| {
            let words = name.split(' ').count();
            match is_state {
                true => {
                    (home.is_none_or(|home| home.country != name), name.starts_with(char::is_uppercase), count, words)
                }
                false => {
                    (name.contains(char::is_uppercase), true, if count * 4 >= self.by.len() { words } else { 0 }, count)
                }
            }
        };
        let name = counts.into_iter().rev().max_by_key(rank).map(|(name, _)| name.to_owned());
        let sure = distinct(self.by.iter().filter(|(_, cited)| !cited.actor.suspected).map(|(doc, _)| doc.voice));
        let doubting = distinct(self.by.iter().filter(|(_, cited)| cited.actor.suspected).map(|(doc, _)| doc.voice));
        self.actor.name = name.unwrap_or_default();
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

    /// "blamed on the army by a monitor"
    fn describe(&self) -> String {
        let speakers =
            listed(self.by.iter().map(|(doc, cited)| cited.speaker.as_deref().unwrap_or(doc.source_name(None))), 2);
        match self.actor.role {
            ActorRole::Claimed => format!("claimed by {}", self.actor.name),
            _ if self.actor.suspected => format!("{} is suspected ({speakers})", self.actor.name),
            _ => format!("{} is blamed ({speakers})", self.actor.name),
        }
    }
}

pub(super) fn reconcile(docs: &[Doc<'_>], draft: &mut Draft) {
    let country = draft.record.location.as_ref().map(|location| location.country_code.clone());
    let country = country.as_deref();
    let mut parties: Vec<Party<'_>> = Vec::new();
    // A report that is mostly about an event of another kind names that event's actors.
    let kind = draft.record.kind;
    let is_alike = |doc: &&Doc<'_>| kind.zip(doc.reading.event.kind).is_none_or(|(kind, own)| kind.fits(own.value));
    for (doc, cited) in
        docs.iter().filter(is_alike).flat_map(|doc| doc.reading.event.actors.iter().map(move |cited| (doc, cited)))
    {
        let alike =
            |party: &Party<'_>| party.actor.role == cited.actor.role && party.actor.is_same(&cited.actor, country);
        match parties.iter().position(alike) {
            Some(at) => parties[at].by.push((doc, cited)),
            None if parties.len() < MOST_ACTORS => {
                parties.push(Party { actor: cited.actor.clone(), by: vec![(doc, cited)] })
            }
            None => {}
        }
    }
    // Blame that nobody gives, and that one voice among several seems to imply, is more likely misread than true.
    let voices = |party: &Party<'_>| distinct(party.docs().map(|doc| doc.voice));
    let has_doer = parties.iter().any(|party| party.actor.role <= ActorRole::Blamed && voices(party) > 1);
    let is_outnumbered = has_doer || distinct(docs.iter().map(|doc| doc.voice)) >= MANY_VOICES;
    parties.retain(|party| {
        let is_implied =
            party.actor.role == ActorRole::Blamed && party.by.iter().all(|(_, cited)| cited.speaker.is_none());
        !(is_outnumbered && is_implied && voices(party) == 1)
    });
    parties.iter_mut().for_each(|party| party.settle(country));
    // A claimant that is also blamed has the votes of both.
    let is_doer = |party: &Party<'_>| party.actor.role <= ActorRole::Blamed;
    let support = |party: &Party<'_>| {
        let same = parties
            .iter()
            .filter(|other| is_doer(other) == is_doer(party) && other.actor.is_same(&party.actor, country));
        let mut votes = BTreeMap::new();
        for (voice, vote) in same.flat_map(Party::votes) {
            votes.entry(voice).and_modify(|most: &mut usize| *most = vote.max(*most)).or_insert(vote);
        }
        votes.values().sum::<usize>()
    };
    let mut order: Vec<_> = parties.iter().collect();
    order.sort_by_cached_key(|party| (!is_doer(party), Reverse(support(party)), party.actor.role));
    let in_role = |role| order.iter().copied().filter(|party| party.actor.role == role).collect::<Vec<_>>();
    let (claimed, blamed, denied) =
        (in_role(ActorRole::Claimed), in_role(ActorRole::Blamed), in_role(ActorRole::Denied));

    let record = &mut draft.record;
    record.blamed = order.first().filter(|party| is_doer(party)).map(|party| party.actor.name.clone());
    record.actors = order
        .iter()
        .map(|party| crate::made!(ActorRecord { actor: party.actor.clone(), evidence: party.evidence(0).collect() }))
        .collect();
    if let Some(top) = claimed.first() {
        record.claimed_by = Some(top.actor.name.clone());
        record.claimed_by_evidence = top.evidence(0).collect();
    }
    draft.findings.extend(claims(&claimed));
    let mut disputed = Vec::new();
    for denial in denied {
        let accused: Vec<_> = claimed
            .iter()
            .chain(&blamed)
            .copied()
            .filter(|party| party.actor.is_same(&denial.actor, country))
            .collect();
        disputed.extend(accused.iter().map(|party| &party.actor));
        draft.findings.extend(dispute(&accused, denial));
    }
    let unanswered: Vec<_> = blamed.into_iter().filter(|party| !disputed.contains(&&party.actor)).collect();
    draft.findings.extend(blame(&unanswered));
}

fn topic(name: &str) -> Topic {
    Topic::new(name, FindingKind::Responsibility, Scope::Main)
}

fn sides(parties: &[&Party<'_>]) -> Vec<Evidence> {
    parties.iter().enumerate().flat_map(|(side, party)| party.evidence(side)).collect()
}

fn claims(claimants: &[&Party<'_>]) -> Option<Finding> {
    let name = &claimants.first()?.actor.name;
    let docs = || claimants.iter().flat_map(|party| party.docs());
    let (status, rule, why) = if claimants.len() > 1 {
        // Groups go by several names, and two may claim one attack, so the reports need not be at odds.
        let names = listed(claimants.iter().map(|party| &*party.actor.name), 4);
        (Status::Compatible, "several-claimants", format!("claims are reported under different names: {names}"))
    } else if distinct(docs().map(|doc| doc.voice)) == 1 {
        (Status::Single, "one-voice", format!("{name}; {}", only(docs(), "says it")))
    } else {
        (
            Status::Agree,
            "same-claimant",
            format!("{name}, in {}", counted(distinct(docs().map(|doc| doc.index)), "report")),
        )
    };
    Some(topic("responsibility claimed").finding(status, rule, why, sides(claimants)))
}

/// Several may have had a hand in one attack, so different names are no conflict.
fn blame(blamed: &[&Party<'_>]) -> Option<Finding> {
    let voices = distinct(blamed.iter().flat_map(|party| party.docs()).map(|doc| doc.voice));
    let (status, rule) = match blamed.len() {
        0 => return None,
        _ if voices == 1 => (Status::Single, "one-voice"),
        1 => (Status::Agree, "same-blame"),
        _ => (Status::Compatible, "several-blamed"),
    };
    let why: Vec<_> = blamed.iter().take(4).map(|party| party.describe()).collect();
    Some(topic("who is blamed").finding(status, rule, why.join("; "), sides(blamed)))
}

fn dispute(accused: &[&Party<'_>], denial: &Party<'_>) -> Option<Finding> {
    let why = format!("{}; {} denies it", accused.first()?.describe(), denial.actor.name);
    let evidence = accused.iter().flat_map(|party| party.evidence(0)).chain(denial.evidence(1));
    Some(topic("who did it").finding(Status::Conflict, "blame-denied", why, evidence.collect()))
}
