//! What sort of event it was, and with what weapon.
//!
//! Each word votes for its kind, by how early it stands. A kind then takes the votes of the vaguer kinds that it
//! explains: "the blast" and "the attack" count for a bombing, once a bomb is named. For the main
//! event, the label's chances settle a near tie.

use crossread_find::{EventCue, Tokens};
use crossread_model::EventKind::{self, *};

use super::Telling;
use super::cues::Cue;
use crate::{Labelled, Labels, Tag};

const NAMED: i32 = 3;
const HINTED: i32 = 1;
/// Hints alone, far down a report, settle nothing.
const LEAST_VOTES: i32 = 4;
/// What a kind's votes are multiplied by, with its label's chance added.
const UNLABELLED: f32 = 1.0;
/// A text that is less likely than this to tell of real harm has no kind.
const LEAST_REAL: f32 = 0.03;

/// A kind takes the votes of another only if it has this share of them itself, as a divisor. Any word for the means
/// says more than "attack" does, but one mention of gas does not turn an airstrike into a chemical attack.
fn share_to_explain(other: EventKind) -> i32 {
    match other {
        Attack => 16,
        Accident | Explosion | Fire | Road => 6,
        Bombing => 3,
        _ => 2,
    }
}

fn prominence(cue: &Cue<'_>) -> i32 {
    [1, 2, 4, 8][cue.telling.weight as usize]
}

/// The kind that a cue votes for, and how strongly.
fn vote(cue: &Cue<'_>, crash: Option<EventKind>, is_attack: bool) -> Option<(EventKind, i32)> {
    let (kind, strength) = match (cue.kind, cue.word.hint) {
        (Some(kind), _) => (kind, if cue.describes { HINTED } else { NAMED }),
        // A driver who ploughs into a crowd may have lost control.
        (None, Some(Ramming)) if is_attack => (Ramming, NAMED),
        (None, _) if cue.word.cues.contains(EventCue::CRASH) => (crash?, NAMED),
        (None, hint) => (hint.filter(|_| cue.noun.is_some())?, HINTED),
    };
    Some((
        if kind == Accident { crash.filter(|_| !is_attack).unwrap_or(kind) } else { kind },
        strength * prominence(cue),
    ))
}

/// The kind of a crash, by the vehicles that are named. A train or an aircraft outweighs the car that it hit.
fn crash(cues: &[Cue<'_>]) -> Option<EventKind> {
    let crashes = |cue: &&Cue<'_>| cue.word.cues.contains(EventCue::CRASH) || cue.kind == Some(Accident);
    let near_crash =
        |cue: &Cue<'_>| cues.iter().filter(crashes).any(|crash| crash.telling.sentence == cue.telling.sentence);
    let votes = |kind| {
        let named = cues.iter().filter(|cue| cue.word.craft == Some(kind) || cue.kind == Some(kind));
        named.filter(|cue| cue.telling.weight >= 2 || near_crash(cue)).map(prominence).sum::<i32>()
            * if kind == Road { 1 } else { 2 }
    };
    [Road, Boat, Rail, Air]
        .into_iter()
        .map(|kind| (votes(kind), kind))
        .max()
        .filter(|&(votes, _)| votes > 0)
        .map(|(_, kind)| kind)
}

/// `labels` are given for the main event, which has no kind unless it is a real one.
pub(super) fn choose(cues: &[Cue<'_>], labels: Option<&Labels>) -> Option<(EventKind, Tokens)> {
    let is_attack = cues.iter().any(|cue| cue.telling.weight >= 1 && (cue.kind.or(cue.word.hint) == Some(Attack)));
    let crash = crash(cues);
    let votes: Vec<_> = cues.iter().filter_map(|cue| Some((vote(cue, crash, is_attack)?, cue))).collect();
    let mut own = [0; EventKind::ALL.len()];
    for &((kind, strength), _) in &votes {
        own[kind as usize] += strength;
    }
    // An explosion that is called an attack, or is aimed at someone, is a bombing.
    let aimed = cues.iter().any(|cue| cue.telling.weight >= 2 && cue.word.cues.contains(EventCue::AIMS));
    let gas = cues.iter().any(|cue| cue.kind == Some(Explosion) && cue.word.version.is_some());
    let unexplained = [Airstrike, Shelling, Chemical].iter().all(|&kind| own[kind as usize] < NAMED);
    if (is_attack || aimed) && unexplained && !gas {
        own[Bombing as usize] += std::mem::take(&mut own[Explosion as usize]);
    }
    // No aircraft drops a suicide bomber or a car bomb.
    let on_ground =
        |cue: &Cue<'_>| cue.word.cues.contains(EventCue::SUICIDE) || cue.word.weapon.as_deref() == Some("vehicle_bomb");
    let is_on_ground = cues.iter().any(|cue| cue.telling.weight >= 2 && on_ground(cue));
    let total = |kind: EventKind| {
        let takes = |&&other: &&EventKind| {
            let (votes, others) = (own[kind as usize], own[other as usize]);
            kind.explains(other)
                && votes >= NAMED
                && votes * share_to_explain(other) >= others
                && !(is_on_ground && matches!(kind, Airstrike | Shelling))
        };
        own[kind as usize] + EventKind::ALL.iter().filter(takes).map(|&other| own[other as usize]).sum::<i32>()
    };
    let first = |kind: EventKind| {
        let stands_for = |voted: EventKind| voted == kind || (kind, voted) == (Bombing, Explosion);
        let cited = votes.iter().filter(|((voted, _), _)| stands_for(*voted));
        cited
            .min_by_key(|((voted, strength), cue)| (*voted != kind, -strength, cue.tokens.start))
            .map(|(_, cue)| &cue.tokens)
    };
    let voted = EventKind::ALL.iter().copied().filter(|&kind| own[kind as usize] > 0 && total(kind) >= LEAST_VOTES);
    let labelled =
        |kind| labels.and_then(|it| it.kinds.iter().find(|it| it.kind == kind)).map_or(0.0, |it| it.chance.get());
    let score = |kind| total(kind) as f32 * (UNLABELLED + labelled(kind));
    let cited = voted.filter_map(|kind| Some((kind, first(kind)?)));
    let (kind, tokens) = cited.min_by(|a, b| score(b.0).total_cmp(&score(a.0)).then(a.1.start.cmp(&b.1.start)))?;
    labels.is_none_or(|labels| labels.real.get() > LEAST_REAL).then(|| (kind, tokens.clone()))
}

/// The label's own kind, where no word votes for one. It rests on the sentence that first tells of the event.
pub(super) fn labelled(text: &Labelled<'_, '_>, tellings: &[Telling]) -> Option<(EventKind, Tokens)> {
    let label = text.labels.kinds.first().filter(|it| it.chance.is_likely() && text.labels.real.is_likely())?;
    let sentence = &text.document.sentences[tellings.first()?.sentence];
    let has_words =
        text.labels.within(text.span(&sentence.tokens)).any(|it| it.tag == Tag::What && it.chance.is_likely());
    has_words.then(|| (label.kind, sentence.tokens.clone()))
}

/// The weapon's class. A particular one ("car bomb") says more than the general one that most words give.
pub(super) fn weapon<'c, 'a>(cues: &'c [Cue<'a>], kind: EventKind) -> Option<(&'a str, &'c Tokens)> {
    let any_weapon = matches!(kind, Attack | Clash | Protest | Abduction);
    let fits = |cue: &&Cue<'_>| cue.kind.or(cue.word.hint) == Some(kind) || (any_weapon && cue.telling.weight >= 2);
    let named = cues.iter().filter(fits).filter_map(|cue| Some((cue.word.weapon.as_deref()?, cue)));
    let rank = |&(weapon, cue): &(&str, &Cue<'_>)| {
        let general = matches!(weapon, "bomb" | "aircraft");
        (i32::from(general) - cue.telling.weight.min(2), general, cue.tokens.start)
    };
    named.min_by_key(rank).map(|(weapon, cue)| (weapon, &cue.tokens)).filter(|_| kind.is_violence())
}

/// The words that call it a suicide attack.
pub(super) fn suicide<'c>(cues: &'c [Cue<'_>], kind: EventKind) -> Option<&'c Tokens> {
    let said = |cue: &&Cue<'_>| cue.word.cues.contains(EventCue::SUICIDE) && cue.telling.weight >= 1;
    cues.iter()
        .find(said)
        .map(|cue| &cue.tokens)
        .filter(|_| kind.is_violence() && !matches!(kind, Airstrike | Shelling))
}
