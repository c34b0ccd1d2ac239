//! Judges one report by itself, as a pile of one: its toll, its victims and its actors.

use super::choice::{Entry, choose};
use super::doc::Doc;
use super::thresholds;
use super::{WEIGHTS, by_model, candidates, event, naming, side};
use crate::weights::Weights;
use crate::{ActorRole, Candidate, Casualty, Count, Reading, Toll, made};

/// An entry lists at most this many counts.
const MOST_COUNTS: usize = 16;

/// Fills in what a reader leaves open, from the reading's candidates and names.
pub fn judge_alone(reading: &mut Reading) {
    judge_alone_by(reading, &WEIGHTS);
}

/// As [`judge_alone`], by other weights than the built-in ones.
pub fn judge_alone_by(reading: &mut Reading, weights: &Weights) {
    if let Some(built_in) = &mut reading.built_in.0 {
        judge_alone_by(built_in, weights);
    }
    reading.toll = Toll::default();
    let (mut toll, mut counts) = (Toll::default(), Vec::new());
    let docs = Doc::alone(reading);
    for &casualty in Casualty::ALL {
        let entry = Entry::new(casualty, &docs, toll.killed.filter(|_| casualty == Casualty::AttackersKilled));
        let sides = side::sides(candidates::claims(entry));
        let ranked = || Some(choose(&sides, entry, weights)?.side);
        let claims = by_model::filed(&sides).map(|(side, _)| side).or_else(ranked).map(|at| &sides[at].claims[..]);
        let candidates =
            claims.into_iter().flatten().filter(|claim| !claim.withdrawn).filter_map(|claim| claim.candidate);
        let chosen =
            candidates.rev().max_by_key(|it| (it.by, it.count.in_title.is_none(), it.whole.is_likely(), it.tallied));
        *toll.entry(casualty) = chosen.map(|it| it.count.value);
        counts.extend(listed(reading, casualty, chosen));
    }
    (reading.toll, reading.counts) = (toll, counts);
    reading.incidents.first_mut().into_iter().for_each(|main| main.toll = toll);

    let docs = Doc::alone(reading);
    let uses = naming::Uses::new(&docs);
    let is_given = |named| naming::chance(&[(&docs[0], named)], &uses, weights) >= thresholds::NAMED_VICTIM;
    let victims = reading.named.victims.iter().filter(|&it| it.victim.name.is_none() || is_given(it));
    let victims = victims.map(|it| it.victim.clone()).collect();
    let actors = event::actors_alone(&docs, weights);
    let claim = actors.iter().find(|cited| cited.actor.role == ActorRole::Claimed);
    reading.event.claimed_by = claim.map(|it| made!(Cited { value: it.actor.name.clone(), span: it.span }));
    (reading.victims, reading.event.actors) = (victims, actors);
}

/// The chosen count, and then the other counts that are labelled whole, each once for each speaker.
fn listed(reading: &Reading, casualty: Casualty, chosen: Option<&Candidate>) -> Vec<Count> {
    let mut counts: Vec<_> = chosen.map(|it| it.count.clone()).into_iter().collect();
    let wholes = reading.candidates.iter().filter(|it| it.count.casualty == casualty && it.whole.is_likely());
    for Candidate { count, .. } in wholes.filter(|it| it.count.figures.len() == 1) {
        let is_described = reading.figures.get(count.figures[0]).is_none_or(|figure| figure.setting.described);
        let speaker = reading.speaker(count.attribution);
        let repeats = |known: &Count| {
            known.value == count.value && (speaker.is_none() || reading.speaker(known.attribution) == speaker)
        };
        let is_shown = !is_described && (chosen.is_some() || count.replaced) && !counts.iter().any(repeats);
        if is_shown && counts.len() < MOST_COUNTS {
            counts.push(count.clone());
        }
    }
    counts
}
