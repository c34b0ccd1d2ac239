//! The record's actors, and the findings on who did it. Blame is shown with its speaker, and never as fact.

use super::parties::{self, Party};
use crate::compare::Draft;
use crate::compare::doc::{Doc, counted, distinct, listed, only};
use crate::compare::thresholds;
use crate::compare::verdict::Topic;
use crate::weights::Weights;
use crate::{ActorRole, Chance, Evidence, Finding, FindingKind, Rule, Scope, Status, Tag};

impl Party<'_> {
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

pub(super) fn reconcile(docs: &[Doc<'_>], weights: &Weights, draft: &mut Draft) {
    let country = draft.record.location.as_ref().map(|location| location.country_code.clone());
    let country = country.as_deref();
    let parties = parties::judge(docs, draft.record.kind, country, weights);
    let (order, doubtful): (Vec<_>, Vec<_>) = parties.iter().partition(|party| party.chance >= thresholds::NAMED_ACTOR);
    let is_given = |party: &Party<'_>| {
        party.is_doer() && order.iter().any(|it| it.is_doer() && it.actor.is_same(&party.actor, country))
    };
    for party in doubtful.into_iter().filter(|party| party.chance >= thresholds::WORTH_READING && !is_given(party)) {
        let tag = Tag::of_role(party.actor.role);
        let doubt = |evidence| crate::made!(DoubtfulName { tag, chance: Chance::new(party.chance), evidence });
        draft.doubtful_names.extend(party.evidence(0).next().map(doubt));
    }
    let in_role = |role| order.iter().copied().filter(|party| party.actor.role == role).collect::<Vec<_>>();
    let (claimed, blamed, denied) =
        (in_role(ActorRole::Claimed), in_role(ActorRole::Blamed), in_role(ActorRole::Denied));

    let record = &mut draft.record;
    record.blamed = order.first().filter(|party| party.is_doer()).map(|party| party.actor.name.clone());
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
    for denial in denied.into_iter().filter(|_| !draft.is_read_by_model) {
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
        (Status::Compatible, Rule::SeveralClaimants, format!("claims are reported under different names: {names}"))
    } else if distinct(docs().map(|doc| doc.voice)) == 1 {
        (Status::Single, Rule::OneVoice, format!("{name}; {}", only(docs(), "says it")))
    } else {
        (
            Status::Agree,
            Rule::SameClaimant,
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
        _ if voices == 1 => (Status::Single, Rule::OneVoice),
        1 => (Status::Agree, Rule::SameBlame),
        _ => (Status::Compatible, Rule::SeveralBlamed),
    };
    let why: Vec<_> = blamed.iter().take(4).map(|party| party.describe()).collect();
    Some(topic("who is blamed").finding(status, rule, why.join("; "), sides(blamed)))
}

fn dispute(accused: &[&Party<'_>], denial: &Party<'_>) -> Option<Finding> {
    let why = format!("{}; {} denies it", accused.first()?.describe(), denial.actor.name);
    let evidence = accused.iter().flat_map(|party| party.evidence(0)).chain(denial.evidence(1));
    Some(topic("who did it").finding(Status::Conflict, Rule::BlameDenied, why, evidence.collect()))
}
