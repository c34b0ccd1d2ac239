//! Who claimed the event, who is blamed and by whom, and who denies it.

use super::Account;
use super::prose::Source;
use crate::{ActorRecord, ActorRole, ActorType, Camp, EventKind, Evidence, NameKind};

/// Beyond the first few, an actor is more often a misreading than a party.
const MOST_IN_A_ROLE: usize = 2;

pub fn write(account: &mut Account<'_>) {
    let record = &account.comparison.record;
    let country = record.location.as_ref().map(|location| &*location.country_code);
    let in_role = |role| record.actors.iter().filter(move |it| it.actor.role == role).take(MOST_IN_A_ROLE);
    let also_in = |role, other: &ActorRecord| in_role(role).find(|it| it.actor.is_same(&other.actor, country));
    let Some(kind) = record.kind.filter(|kind| kind.is_violence()) else { return claim_alone(account) };
    // Among several reports, what only one is read to say is too often a misreading to accuse anyone on.
    let is_few = account.comparison.voices() <= 2;
    let is_repeated = |it: &ActorRecord| it.evidence.iter().any(|other| other.report != it.evidence[0].report);
    let is_chief = |it: &ActorRecord| record.blamed.as_ref() == Some(&it.actor.name);
    let claimants: Vec<&ActorRecord> = in_role(ActorRole::Claimed)
        .filter(|it| (is_chief(it) || is_repeated(it)) && it.actor.actor_type != Some(ActorType::Individual))
        .collect();
    for (index, claimant) in claimants.iter().enumerate() {
        let (name, denial) = (name(account, claimant), also_in(ActorRole::Denied, claimant));
        let clause = match (denial, index) {
            (Some(_), _) => format!("the reports have both a claim of responsibility and a denial from {name}"),
            (None, _) if claimant.actor.actor_type == Some(ActorType::State) => {
                format!("{name} said it carried out the attack")
            }
            (None, 0) => format!("{name} claimed responsibility"),
            (None, _) => format!("{name} also claimed responsibility"),
        };
        account.say(
            &clause,
            None,
            claimant.evidence.iter().take(6).chain(denial.into_iter().flat_map(|it| &it.evidence)),
        );
    }
    let is_named =
        |it: &ActorRecord| it.actor.name.contains(char::is_uppercase) || it.actor.actor_type == Some(ActorType::State);
    let is_told = |it: &&ActorRecord| {
        let is_answered = also_in(ActorRole::Denied, it).is_some();
        also_in(ActorRole::Claimed, it).is_none()
            && is_named(it)
            && (is_answered || (is_chief(it) && (is_few || is_repeated(it))))
    };
    // A clash has two sides, and no one doer.
    for blamed in
        in_role(ActorRole::Blamed).filter(is_told).filter(|_| !matches!(kind, EventKind::Clash | EventKind::Protest))
    {
        blame(account, blamed);
    }
    let deniers: Vec<&ActorRecord> =
        in_role(ActorRole::Denied).filter(|it| also_in(ActorRole::Claimed, it).is_none()).collect();
    if !deniers.is_empty() {
        let names: Vec<String> = deniers.iter().map(|denier| name(account, denier)).collect();
        let clause = format!("{} denied responsibility", super::prose::listed(&names, "and"));
        account.say(&clause, None, deniers.iter().flat_map(|denier| &denier.evidence));
    }
}

/// For a record that knows of a claim and of no more.
fn claim_alone(account: &mut Account<'_>) {
    let record = &account.comparison.record;
    if let Some(claimant) = &record.claimed_by {
        let clause = format!(
            "{} claimed responsibility",
            account.name(claimant, NameKind::Organisation, &record.claimed_by_evidence)
        );
        account.say(&clause, None, &record.claimed_by_evidence);
    }
}

fn name(account: &Account<'_>, actor: &ActorRecord) -> String {
    let is_person = actor.actor.actor_type == Some(ActorType::Individual);
    account.name(&actor.actor.name, if is_person { NameKind::Person } else { NameKind::Organisation }, &actor.evidence)
}

/// A charge always has its source, and a person is never more than a suspect.
fn blame(account: &mut Account<'_>, blamed: &ActorRecord) {
    let accused = name(account, blamed);
    // A witness or an outlet that mentions the attackers brings no charge, and nobody accuses themselves.
    let is_accuser = |cited: &&Evidence| {
        let (Some(reading), Some(speaker)) = (account.reading(cited), cited.speaker.as_deref()) else { return false };
        let said = reading.attributions.iter().position(|said| said.speaker.as_deref() == Some(speaker));
        let is_bystander = said.and_then(|at| reading.named.credits.get(at)).is_some_and(|it| it.camp == Camp::Neutral);
        !is_bystander && !speaker.contains(&blamed.actor.name) && !blamed.actor.name.contains(speaker)
    };
    let spoken = blamed
        .evidence
        .iter()
        .take(super::MOST_CITED)
        .filter(is_accuser)
        .find_map(|it| Some((it, account.speaker(it)?)));
    let Some((cited, source)) =
        spoken.or_else(|| blamed.evidence.first().map(|it| (it, account.outlet(it).unwrap_or(Source::Report))))
    else {
        return;
    };
    let is_person = blamed.actor.actor_type == Some(ActorType::Individual);
    // The other passages may have other speakers.
    let evidence = [cited].into_iter().chain(blamed.evidence.iter().filter(|it| it.speaker == cited.speaker));
    match (&source, is_person || blamed.actor.suspected) {
        (Source::Speaker { .. }, is_suspect) => {
            let accuser = account.cite(&source);
            let clause = if is_suspect {
                format!("{accuser} named {accused} as a suspect")
            } else {
                format!("{accuser} blamed {accused}")
            };
            account.say(&clause, None, evidence);
        }
        (_, true) if is_person => account.say(&format!("{accused} was named as a suspect"), Some(&source), evidence),
        (_, true) => account.say(&format!("suspicion fell on {accused}"), Some(&source), evidence),
        (_, false) => account.say(&format!("the attack was attributed to {accused}"), Some(&source), evidence),
    }
}
