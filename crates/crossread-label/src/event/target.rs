//! What was attacked: what the words say was aimed at, else what was hit, else who was killed.

use crossread_find::chunks::{Kind, Link};
use crossread_find::{Document, EventCue, Mark, Tags, Token, Tokens};
use crossread_model::EventKind;

use super::cues::Cue;

pub(super) fn choose<'c, 'a>(document: &Document<'_>, cues: &'c [Cue<'a>]) -> Option<(&'a str, &'c Tokens)> {
    let early = cues.iter().filter(|cue| cue.telling.weight >= 2 && !says_whose(document, cue));
    let scored = early.filter_map(|cue| Some((cue.word.target.as_deref()?, cue, directness(document, cue.noun?)?)));
    let best = scored.min_by_key(|&(_, cue, directness)| (-directness - cue.telling.weight, cue.tokens.start));
    best.map(|(target, cue, _)| (target, &cue.tokens))
}

/// "A rebel-held town", "an army-run school" and "a terrorist attack" say nothing of who was struck.
fn says_whose(document: &Document<'_>, cue: &Cue<'_>) -> bool {
    let Some(noun) = cue.noun.map(|noun| &document.syntax.nouns[noun]) else { return false };
    let rest = &document.tokens[cue.tokens.end.min(noun.tokens.end)..noun.tokens.end];
    let next = document.tokens[cue.tokens.end..].iter().find(|token| token.mark != Mark::Hyphen);
    let is_other_target = |token: &Token<'_>| {
        token.word.event.as_ref().is_some_and(|it| it.target.is_some() && it.target != cue.word.target)
    };
    next.is_some_and(|next| next.word.cues(EventCue::LABEL))
        || (!rest.is_empty() && noun.has(Tags::INCIDENT))
        // "An army school" is a school, but "an army bus" is the army's.
        || rest.last().is_some_and(|head| is_other_target(head) && !head.word.has(Tags::VEHICLE) && !head.word.has(Tags::PERSON))
}

/// How plainly the words make a noun the target; `None` if they do not.
fn directness(document: &Document<'_>, noun: usize) -> Option<i32> {
    let syntax = &document.syntax;
    let noun = syntax.first_conjunct(noun);
    let this = &syntax.nouns[noun];
    if let Some(clause) = syntax.clauses_in(this.sentence).iter().find(|clause| clause.patient() == Some(noun)) {
        let attacks = clause.word.event.as_ref().and_then(|event| event.deed).is_some_and(EventKind::is_violence);
        return match () {
            _ if clause.word.cues(EventCue::AIMS) => Some(6),
            _ if attacks || clause.word.cues(EventCue::STRIKES) => Some(5),
            _ if clause.has(Tags::KILL | Tags::WOUND) => Some(2),
            _ => None,
        };
    }
    let Link::Oblique { preposition, host } = this.link else { return None };
    let of_attack = host.is_some_and(|host| syntax.nouns[host].has(Tags::INCIDENT));
    let verb = syntax.chunks[..preposition].iter().rev().find_map(|chunk| match chunk.kind {
        Kind::Verb(clause) => Some(&syntax.clauses[clause]),
        _ => None,
    });
    let fired = verb.is_some_and(|verb| verb.has(Tags::FIRE));
    let happened_to = verb.is_some_and(|verb| {
        verb.has(Tags::KILL | Tags::DETONATE | Tags::SELF_DESTROY) || verb.word.time.is_happening()
    });
    match &*syntax.chunks[preposition].word.form {
        "on" | "against" | "at" if of_attack || fired => Some(5),
        "at" | "in" | "inside" | "outside" | "on" if (of_attack || happened_to) && !this.has(Tags::PERSON) => Some(3),
        _ => None,
    }
}
