//! Who claimed the event, who is blamed and by whom, and who denies it.

use super::Account;
use super::prose::Citation;
use super::retold::Retold;
use crate::{ActorRecord, ActorRole, ActorType, Camp, Credit, EventKind, Evidence, NameKind, Tag};

/// Beyond the first few, an actor is more often a misreading than a party.
const MOST_IN_A_ROLE: usize = 2;
/// A sentence is retold for a role only if it is this likely to give it.
const PLAINLY: f32 = 0.85;

pub fn write<'a>(account: &mut Account<'a>) {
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
        // A state owns up to one strike on one target, and seldom to all that the reports tell of.
        let is_state = claimant.actor.actor_type == Some(ActorType::State);
        let is_told = claimant.evidence.iter().any(|cited| account.has_retold(cited));
        if denial.is_none() && (is_told || (is_state && retell(account, claimant))) {
            continue;
        }
        let clause = match (denial, index) {
            (Some(_), _) => format!("the reports have both a claim of responsibility and a denial from {name}"),
            (None, _) if is_state => format!("{name} said it carried out an attack"),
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
        blame(account, blamed, also_in(ActorRole::Denied, blamed).is_some());
    }
    let deniers: Vec<&ActorRecord> =
        in_role(ActorRole::Denied).filter(|it| also_in(ActorRole::Claimed, it).is_none()).collect();
    if !deniers.is_empty() {
        let fuller = |denier: &'a ActorRecord| {
            let accused = also_in(ActorRole::Blamed, denier);
            accused
                .filter(|it| {
                    it.actor.name.starts_with(&denier.actor.name) && it.actor.actor_type != Some(ActorType::State)
                })
                .unwrap_or(denier)
        };
        let names: Vec<String> = deniers.iter().map(|denier| name(account, fuller(denier))).collect();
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

/// Gives a role in a report's own sentence, if one can be retold or has been. No other wording is as safe.
fn retell(account: &mut Account<'_>, actor: &ActorRecord) -> bool {
    if actor.evidence.iter().any(|cited| account.has_retold(cited)) {
        return true;
    }
    let is_person = actor.actor.actor_type == Some(ActorType::Individual);
    let sentences = actor.evidence.iter().take(super::MOST_CITED).filter(|cited| !account.is_copy(cited));
    let retold = sentences.filter_map(|cited| Retold::of(account, account.reading(cited)?, cited.span));
    let is_whole = |it: &Retold<'_>| it.span.end + 1 >= it.reading.sentence_of(it.span).end;
    let is_named = |it: &Retold<'_>| !is_person || it.reading.words(it.span).contains(&actor.actor.name);
    let tag = if actor.actor.role == ActorRole::Claimed { Tag::Claimed } else { Tag::Blamed };
    let is_plain = |it: &Retold<'_>| it.reading.labels.chance(it.span, tag).get() >= PLAINLY;
    let place = |it: &Retold<'_>| it.reading.sentences.partition_point(|sentence| sentence.end <= it.span.start);
    let fit = retold.filter(|it| is_whole(it) && is_named(it) && is_plain(it) && it.counts_nobody());
    let best = fit.min_by_key(|it| place(it) + it.length() / 8 + 3 * usize::from(!it.has_speaker()));
    best.map(|best| best.say(account)).is_some()
}

fn credit<'a>(account: &Account<'a>, cited: &Evidence) -> Option<&'a Credit> {
    let reading = account.reading(cited)?;
    reading.named.credits.get(reading.attributions.iter().position(|said| said.speaker == cited.speaker)?)
}

/// A charge is told in a report's own sentence, or in the mouth of whoever brings it. Any other is left to the list.
fn blame(account: &mut Account<'_>, blamed: &ActorRecord, is_denied: bool) {
    let accused = name(account, blamed);
    // The list says that the readers differ.
    let is_in_doubt = blamed.readers_differ && blamed.actor.actor_type == Some(ActorType::Individual);
    if is_in_doubt || retell(account, blamed) {
        return;
    }
    // A witness or an outlet that mentions the attackers brings no charge, and nobody accuses themselves.
    let is_accuser = |cited: &&Evidence| {
        let Some(speaker) = cited.speaker.as_deref() else { return false };
        let is_bystander = credit(account, cited).is_some_and(|it| it.camp == Camp::Neutral);
        !is_bystander && !speaker.contains(&blamed.actor.name) && !blamed.actor.name.contains(speaker)
    };
    let spoken = blamed
        .evidence
        .iter()
        .take(super::MOST_CITED)
        .filter(is_accuser)
        .find_map(|it| Some((it, account.speaker(it)?)));
    let is_person = blamed.actor.actor_type == Some(ActorType::Individual);
    match (spoken.filter(|_| !is_person), blamed.evidence.first()) {
        (Some((cited, source)), _) => {
            let accuser = account.cite(&source);
            let clause = match blamed.actor.suspected {
                true => format!("{accuser} named {accused} as a suspect"),
                // A state's own army may be the speaker, and then it admits rather than accuses.
                false
                    if blamed.actor.actor_type == Some(ActorType::State)
                        && credit(account, cited).is_some_and(|it| it.is_army) =>
                {
                    format!("{accuser} said {accused} carried it out")
                }
                false => format!("{accuser} blamed {accused}"),
            };
            // The other passages may have other speakers.
            let alike = blamed.evidence.iter().filter(|it| it.speaker == cited.speaker);
            account.say(&clause, None, [cited].into_iter().chain(alike));
        }
        // A denial would otherwise answer nothing.
        (None, Some(cited)) if is_denied && !is_person => {
            let source = account.outlet(cited).unwrap_or(Citation::Report);
            account.say(&format!("the attack was attributed to {accused}"), Some(&source), [cited]);
        }
        _ => account.doubt("who did it: the record names someone whom the account leaves out", &blamed.evidence),
    }
}
