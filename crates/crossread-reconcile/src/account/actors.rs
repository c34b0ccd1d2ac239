//! Who claimed the event, who is blamed and by whom, and who denies it.

use super::Account;
use super::prose::Source;
use crate::{ActorRecord, ActorRole, ActorType, NameKind};

/// Beyond the first few, an actor is more often a misreading than a party.
const MOST_IN_A_ROLE: usize = 2;

pub fn write(account: &mut Account<'_>) {
    let record = &account.comparison.record;
    let country = record.location.as_ref().map(|location| &*location.country_code);
    let in_role = |role| record.actors.iter().filter(move |it| it.actor.role == role).take(MOST_IN_A_ROLE);
    let has = |role, other: &ActorRecord| in_role(role).any(|it| it.actor.is_same(&other.actor, country));
    let Some(kind) = record.kind.filter(|kind| kind.is_violence()) else { return claim_alone(account) };
    for (index, claimant) in in_role(ActorRole::Claimed).enumerate() {
        let also = if index > 0 { " also" } else { "" };
        let clause = format!("{}{also} claimed responsibility", name(account, claimant));
        account.say(&clause, None, &claimant.evidence);
    }
    // One who is blamed besides the chief suspect is named only where they have answered the charge.
    let is_chief = |it: &ActorRecord| record.blamed.as_ref() == Some(&it.actor.name);
    let blamed = in_role(ActorRole::Blamed).filter(|it| !has(ActorRole::Claimed, it));
    for blamed in blamed.filter(|it| is_chief(it) || has(ActorRole::Denied, it)) {
        blame(account, blamed, kind.describe());
    }
    let deniers: Vec<&ActorRecord> = in_role(ActorRole::Denied).collect();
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
fn blame(account: &mut Account<'_>, blamed: &ActorRecord, event: &str) {
    let accused = name(account, blamed);
    let spoken = blamed.evidence.iter().take(super::MOST_CITED).find_map(|it| Some((it, account.speaker(it)?)));
    let Some((cited, source)) = spoken.or_else(|| blamed.evidence.first().map(|it| (it, account.source(it)))) else {
        return;
    };
    let is_widely_said = blamed.evidence.iter().any(|other| other.report != cited.report);
    let accuser = match source {
        Source::Report if is_widely_said => "reports".to_owned(),
        source => account.cite(&source),
    };
    let clause = match blamed.actor.suspected || blamed.actor.actor_type == Some(ActorType::Individual) {
        true => format!("{accuser} named {accused} as a suspect"),
        false => format!("{accuser} attributed the {event} to {accused}"),
    };
    account.say(&clause, None, [cited].into_iter().chain(&blamed.evidence));
}
