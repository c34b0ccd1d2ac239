//! Sets what a second reader finds beside what the built-in one does. A toll is sure only where the two agree.
//!
//! A name that the built-in reader alone would give is left for a reviewer, and printed nowhere.

use super::Draft;
use super::names::PersonName;
use crate::{AccountSentence, ActorRecord, ActorRole, Casualty, Chance, Evidence, Tag, VictimRecord, made};

const MOST_CITED: usize = 3;

/// `built_in` is `None` where it could read none of the reports.
pub(super) fn compare(draft: &mut Draft, built_in: Option<&Draft>) {
    let Some(built_in) = built_in else {
        for &casualty in Casualty::ALL {
            if let Some(entry) = draft.record.entry(casualty).as_mut().filter(|entry| entry.sure) {
                (entry.sure, entry.look_at) = (false, Some("only the second reader can read these reports".into()));
            }
        }
        return;
    };
    tolls(draft, built_in);
    victims(draft, built_in);
    actors(draft, built_in);
}

fn difference<'e>(text: String, evidence: impl IntoIterator<Item = &'e Evidence>) -> AccountSentence {
    made!(AccountSentence { text, evidence: evidence.into_iter().take(MOST_CITED).cloned().collect() })
}

fn tolls(draft: &mut Draft, built_in: &Draft) {
    for &casualty in Casualty::ALL {
        let (theirs, entry) = (built_in.record.get(casualty), draft.record.entry(casualty));
        if entry.as_ref().map(|it| it.best) == theirs.map(|it| it.best) {
            continue;
        }
        let told = |best: Option<u64>| best.map_or("no count".to_owned(), |best| best.to_string());
        let (ours, other) = (told(entry.as_ref().map(|it| it.best)), told(theirs.map(|it| it.best)));
        if let Some(entry) = entry {
            let doubt = format!("the built-in reader has {other}");
            let doubt = entry.look_at.take().map_or(doubt.clone(), |own| format!("{own}; {doubt}"));
            (entry.sure, entry.readers_differ, entry.look_at) = (false, true, Some(doubt));
        }
        let name = super::tolls::name(casualty);
        let text = format!("The readers differ on {name}: the second has {ours}, and the built-in one {other}.");
        let cited = entry.iter().chain(theirs).filter_map(|it| it.evidence.first());
        draft.readers_differ.push(difference(text, cited));
    }
}

fn victims(draft: &mut Draft, built_in: &Draft) {
    let is_same = |a: &VictimRecord, b: &VictimRecord| {
        let is_name = |own: &String| b.names.iter().any(|other| PersonName::new(own).overlaps(&PersonName::new(other)));
        a.names.iter().any(is_name) && a.fates.iter().any(|fate| b.fates.contains(fate))
    };
    let is_alone = |own: &VictimRecord, others: &[VictimRecord]| {
        !own.names.is_empty() && !others.iter().take(1024).any(|other| is_same(own, other))
    };
    draft.victims.iter_mut().for_each(|it| it.readers_differ = is_alone(it, &built_in.victims));
    let theirs: Vec<_> = built_in.victims.iter().filter(|it| is_alone(it, &draft.victims)).collect();
    for victim in &theirs {
        let tag = victim.fates.last().copied().map(Tag::of_fate);
        draft.doubtful_names.extend(tag.zip(victim.evidence.first()).map(|(tag, cited)| doubtful(tag, cited)));
    }
    let all = draft.victims.iter().filter(|it| it.readers_differ).chain(theirs);
    let cited: Vec<_> = all.filter_map(|it| it.evidence.first()).collect();
    if !cited.is_empty() {
        draft.readers_differ.push(difference("The readers differ on who is named as a victim.".into(), cited));
    }
}

fn actors(draft: &mut Draft, built_in: &Draft) {
    let country = draft.record.location.as_ref().map(|it| it.country_code.clone());
    let is_same = |a: &ActorRecord, b: &ActorRecord| {
        let shares_words =
            a.evidence.iter().any(|own| b.evidence.iter().any(|it| (&it.report, it.span) == (&own.report, own.span)));
        let is_one_type = a.actor.actor_type.is_some() && a.actor.actor_type == b.actor.actor_type;
        a.actor.role == b.actor.role
            && (a.actor.is_same(&b.actor, country.as_deref())
                || (shares_words && is_one_type && a.actor.country_code == b.actor.country_code))
    };
    let is_alone = |own: &ActorRecord, others: &[ActorRecord]| {
        own.actor.role != ActorRole::Opposed && !others.iter().any(|other| is_same(own, other))
    };
    draft.record.actors.iter_mut().for_each(|it| it.readers_differ = is_alone(it, &built_in.record.actors));
    let theirs: Vec<_> = built_in.record.actors.iter().filter(|it| is_alone(it, &draft.record.actors)).collect();
    for found in &theirs {
        draft
            .doubtful_names
            .extend(found.evidence.first().map(|cited| doubtful(Tag::of_role(found.actor.role), cited)));
    }
    let all = draft.record.actors.iter().filter(|it| it.readers_differ).chain(theirs);
    let cited: Vec<_> = all.filter_map(|it| it.evidence.first()).collect();
    if !cited.is_empty() {
        draft
            .readers_differ
            .push(difference("The readers differ on who claimed it, is blamed or denied it.".into(), cited));
    }
}

fn doubtful(tag: Tag, cited: &Evidence) -> crate::DoubtfulName {
    made!(DoubtfulName { tag, chance: Chance::new(0.5), evidence: cited.clone() })
}
