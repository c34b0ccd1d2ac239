//! The sides that a report's passages take on matters that are no number: a cause, a bomb's delivery, who the dead were.
//!
//! Only plain statements count. A passage that doubts, asks or looks back on early reports takes no side.

use crossread_find::{Document, EventCue, Tags, Tokens};
use crossread_model::EventKind;

use super::cues::{Cue, first_cued};

/// How many tokens may part "caused by" from the cause.
const REACH: usize = 4;

pub(super) struct Taken<'a> {
    pub matter: &'a str,
    pub value: &'a str,
    pub tokens: Tokens,
}

pub(super) fn find<'a>(document: &Document<'a>, cues: &[Cue<'a>], is_main: &dyn Fn(usize) -> bool) -> Vec<Taken<'a>> {
    let mut taken: Vec<_> = cues.iter().filter_map(|cue| of_cue(document, cue)).collect();
    let denials = document.syntax.clauses.iter().filter(|clause| is_main(clause.tokens.start));
    taken.extend(denials.filter_map(|clause| {
        let rest = clause.tokens.end..document.sentences[clause.sentence].tokens.end;
        let tokens = clause.tokens.clone();
        if clause.has(Tags::DENY) && !clause.with(Tags::NEGATIVE) {
            denied(document, rest).map(|(matter, value)| Taken { matter, value, tokens })
        } else {
            all_fighters(document, clause).then_some(Taken { matter: "dead", value: "fighters", tokens })
        }
    }));
    taken
}

fn of_cue<'a>(document: &Document<'a>, cue: &Cue<'a>) -> Option<Taken<'a>> {
    let listed = cue.word.version.as_ref().map(|(matter, value)| (&**matter, &**value));
    let sentence = &document.sentences[cue.telling.sentence].tokens;
    let lead_in = cue.tokens.start.saturating_sub(REACH + 1).max(sentence.start)..cue.tokens.start;
    let is_cause = || {
        first_cued(document, lead_in.clone(), EventCue::CAUSE)
            .is_some_and(|link| is_event(document, sentence.start..link.start))
    };
    let (matter, value) = match (listed, cue.kind) {
        (Some(("cause", _)), _) => listed.filter(|_| is_cause())?,
        (Some(listed), _) => listed,
        (None, Some(kind @ (EventKind::Airstrike | EventKind::Shelling | EventKind::Bombing))) if is_cause() => {
            ("cause", kind.name())
        }
        (None, _) if cue.word.cues.contains(EventCue::SUICIDE) => ("delivery", "suicide"),
        _ => return None,
    };
    let negated = document.tokens[sentence.start..cue.tokens.start]
        .iter()
        .any(|token| token.word.has(Tags::NEGATIVE | Tags::DENY));
    let open = first_cued(document, sentence.clone(), EventCue::OPEN | EventCue::HEDGE).is_some();
    (!negated && !open).then(|| Taken { matter, value, tokens: cue.tokens.clone() })
}

/// Whether some words speak of the blast or the fire itself, and not of its wounds or its damage.
fn is_event(document: &Document<'_>, tokens: Tokens) -> bool {
    let mut words = document.tokens[tokens].iter().rev().take(REACH);
    words.any(|token| token.word.has(Tags::INCIDENT) || token.is("it"))
}

/// What follows "denied": "that any attack took place", "there had been an explosion".
fn denied(document: &Document<'_>, rest: Tokens) -> Option<(&'static str, &'static str)> {
    let words = &document.tokens[rest.start..rest.end.min(rest.start + 2 * REACH)];
    let event = words.iter().position(|token| token.word.has(Tags::INCIDENT))?;
    let existential = words[..event].iter().any(|token| token.is("there"));
    let any = words[..event].iter().any(|token| token.is("any") || token.word.has(Tags::INDEFINITE) || token.is("the"));
    let after = rest.start + event + 1;
    let occurs = first_cued(document, after..rest.end.min(after + REACH), EventCue::OCCURS);
    // "Denied that the blast happened inside the base" grants the blast.
    let unqualified = |end: usize| {
        document.tokens.get(end).is_none_or(|next| {
            !next.is_word() || next.is("at") && document.tokens.get(end + 1).is_some_and(|all| all.is("all"))
        })
    };
    let other = words[..event].iter().any(|token| token.word.has(Tags::OTHER | Tags::ORDINAL) || token.has_capital());
    (!other && ((existential && unqualified(after)) || (any && occurs.is_some_and(|verb| unqualified(verb.end)))))
        .then_some(("occurrence", "denied"))
}

/// "All of the dead were militants"
fn all_fighters(document: &Document<'_>, clause: &crossread_find::chunks::Clause<'_>) -> bool {
    let is_fighters =
        |noun: usize| document.syntax.nouns[noun].has(Tags::MILITANT) && document.syntax.nouns[noun].quantity.is_none();
    if !clause.word.can_be(crossread_find::Pos::BE)
        || clause.with(Tags::NEGATIVE | Tags::DOUBT)
        || !clause.object.is_some_and(is_fighters)
    {
        return false;
    }
    let start = clause.tokens.start.saturating_sub(REACH + 1).max(document.sentences[clause.sentence].tokens.start);
    let words = &document.tokens[start..(clause.tokens.end + 1).min(document.tokens.len())];
    let has = |test: &dyn Fn(&crossread_find::Token<'_>) -> bool| words.iter().any(test);
    has(&|token| token.is("all"))
        && has(&|token| token.word.has(Tags::DEAD | Tags::KILL | Tags::VICTIM))
        && !has(&|token| token.word.has(Tags::NEGATIVE) || token.is("almost") || token.is("nearly"))
}
