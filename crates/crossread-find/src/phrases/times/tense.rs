//! Whether the clause around a time looks back or ahead, from its nearest verb.

use super::tags::Cues;
use crate::{Pos, Shape, Tags, Token, Tokens};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Tense {
    Past,
    /// Or unknown.
    Present,
    Future,
}

/// How many tokens away a verb may stand.
const REACH: usize = 30;

pub(super) fn around(sentence: &[Token<'_>], time: Tokens) -> Tense {
    if time.start > 0 && sentence[time.start - 1].word.time.has(Cues::PAST) {
        return Tense::Past;
    }
    // "Monday's crash" has happened, whatever is said of it.
    let owned = sentence.get(time.end).is_some_and(|next| next.is("'s"));
    let mut noun = sentence[time.end..].iter().skip(1).take(3).take_while(|token| !token.word.can_be(Pos::FUNCTION));
    if owned && noun.any(|token| token.word.has(Tags::INCIDENT) && !token.word.time.has(Cues::PLANNED)) {
        return Tense::Past;
    }
    let before = (time.start.saturating_sub(REACH)..time.start).rev();
    let after = time.end..sentence.len().min(time.end + REACH);
    before.chain(after).find_map(|at| of_word(sentence, at, time.start)).unwrap_or(Tense::Present)
}

fn of_word(sentence: &[Token<'_>], at: usize, time: usize) -> Option<Tense> {
    let token = &sentence[at];
    let word = token.word;
    if token.shape != Shape::Lower {
        return None;
    }
    if word.time.has(Cues::FUTURE) {
        // "Until Monday" looks ahead only if the verb does not look back.
        // "Had been due on Friday" was once the future.
        let lapsed = at > 1 && sentence[at - 1].is("been") && sentence[at - 2].is("had");
        return (!word.can_be(Pos::PREPOSITION)).then_some(if lapsed { Tense::Present } else { Tense::Future });
    }
    let before = at.checked_sub(1).map(|before| sentence[before].word);
    let after = |pos| before.is_some_and(|word| word.can_be(pos));
    if word.can_be(Pos::AUXILIARY) && word.can_be(Pos::THIRD) {
        return Some(if word.can_be(Pos::HAVE) { Tense::Past } else { Tense::Present });
    }
    // "Agreed to meet in March": the deed lies after the agreeing.
    if word.time.has(Cues::RESOLVES) && at < time && sentence.get(at + 1).is_some_and(|next| next.is("to")) {
        return Some(Tense::Future);
    }
    let past = word.can_be(Pos::PAST | Pos::PARTICIPLE) || (word.pos.is_empty() && token.text.ends_with("ed"));
    if !past || after(Pos::DETERMINER | Pos::POSSESSIVE | Pos::MODAL) || (at > 0 && sentence[at - 1].is("to")) {
        return None;
    }
    // In "will be held" and "is set for" the words before the participle decide.
    let passive = after(Pos::BE) && !after(Pos::PAST | Pos::PARTICIPLE);
    let set_for =
        word.can_be(Pos::BASE) && at < time && sentence.get(at + 1).is_some_and(|next| next.is("for") || next.is("to"));
    if set_for { Some(Tense::Future) } else { (!passive).then_some(Tense::Past) }
}
