//! Weighs what the words around one mention say of its kind, on the scale of [`super::evidence`].

use super::evidence::Votes;
use super::titles::NameCandidate;
use super::{NameWord, Text, same};
use crate::sentences::Sentence;
use crate::tokens::Mark;
use crate::{Phrase, Pos, Shape, Tags, Token, Tokens};

pub(super) fn weigh(text: &Text<'_, '_>, mention: &NameCandidate, sentence: &Sentence) -> Votes {
    let mut votes = Votes { person: 9 * i32::from(mention.titled), ..Votes::default() };
    if sentence.dateline {
        let credited = text.tokens[sentence.tokens.start..mention.tokens.start]
            .iter()
            .any(|token| token.mark == Mark::OpenBracket);
        *if credited { &mut votes.organisation } else { &mut votes.place } += 9;
        return votes;
    }
    let sentence = &sentence.tokens;
    let Tokens { start, end } = mention.tokens;
    let before = |steps: usize| start.checked_sub(steps).filter(|&at| at >= sentence.start).map(|at| &text.tokens[at]);
    let after = |steps: usize| text.tokens[..sentence.end].get(end + steps);
    let tagged = |token: Option<&Token<'_>>, flag| token.is_some_and(|token| token.word.name.has(flag));
    let lower = |token: &&Token<'_>| token.shape == Shape::Lower;
    let possessor = after(0).is_some_and(|next| next.is("'s"));
    let modifier = after(0)
        .filter(lower)
        .is_some_and(|next| next.word.can_be(Pos::NOUN) && !next.word.can_be(Pos::VERB | Pos::FUNCTION));

    if let Some(previous) = before(1).filter(|_| !mention.titled) {
        let word = previous.word;
        if word.name.has(NameWord::BEFORE_PLACE) {
            votes.place += if possessor || modifier { 2 } else { 5 };
        } else if word.name.has(NameWord::TOWARD_PLACE) && !before(2).is_some_and(|token| token.is("according")) {
            votes.place += i32::from(!possessor);
        } else if previous.is("of") {
            votes.place += 4 * i32::from(tagged(before(2), NameWord::PLACE_PART));
            votes.place += 7 * i32::from(tagged(before(2), NameWord::PLACE_NOUN));
            votes.place += 4 * i32::from(before(2).is_some_and(|token| token.mark == Mark::Comma));
            votes.organisation += 2 * i32::from(tagged(before(2), NameWord::TITLE));
        } else if previous.is("the") {
            votes.person -= if modifier { 2 } else { 5 };
            votes.organisation += 1;
            votes.place += 2 * i32::from(tagged(before(2), NameWord::BEFORE_PLACE));
        } else if word.has(Tags::INDEFINITE)
            || (previous.shape == Shape::Digits && text.phrase_of[start - 1] == Phrase::None)
        {
            votes.person -= 3;
            votes.other += 1;
        } else if word.name.has(NameWord::TITLE)
            || (word.has(Tags::PERSON) && word.can_be(Pos::SINGULAR) && !word.can_be(Pos::PRONOUN))
        {
            votes.person += 5;
        } else if word.name.has(NameWord::ORGANISATION_NOUN) {
            votes.organisation += 5;
        } else if word.can_be(Pos::PAST | Pos::THIRD) && before(2).is_some_and(|token| token.word.has(Tags::INCIDENT)) {
            // "A storm lashed X", but "the blast killed X".
            votes.place += 4 * i32::from(!word.has(Tags::KILL | Tags::WOUND | Tags::RESULT));
        } else if word.has(Tags::SAY) && word.can_be(Pos::PAST | Pos::THIRD) && !possessor {
            votes.person += 2;
            votes.organisation += 1;
        } else if previous.is("alias")
            || (previous.is("as") && before(2).is_some_and(|verb| verb.word.has(Tags::IDENTIFY)))
        {
            votes.person += 6;
        } else if previous.is("old") && before(2).is_some_and(|token| token.mark == Mark::Hyphen) {
            votes.person += if modifier { 0 } else { 6 };
        } else if previous.mark == Mark::OpenBracket && spells_out(text, &mention.tokens, sentence) {
            votes.other += 12;
        } else if previous.mark == Mark::Comma {
            votes.place += 4 * i32::from(tagged(before(2).filter(lower), NameWord::PLACE_NOUN));
            votes.person += 2 * i32::from(before(2).is_some_and(|token| token.word.has(Tags::PERSON)));
        }
    }

    let Some(next) = after(0) else { return votes };
    match next.mark {
        Mark::Comma | Mark::OpenBracket => {
            let Some(second) = after(1) else { return votes };
            let closed = after(2).is_none_or(|token| !token.is_word());
            if (second.shape == Shape::Digits && second.text.len() <= 2 && closed)
                || second.is("aged")
                || second.is("alias")
            {
                votes.person += 6;
            } else if second.is("who") || second.is("whom") {
                votes.person += 3;
            } else if second.is("which") {
                votes.person -= 3;
            } else if second.is("where") || (2..5).any(|at| tagged(after(at), NameWord::BEARING)) {
                votes.place += 4;
            } else if next.mark == Mark::OpenBracket {
                votes.organisation +=
                    6 * i32::from(same::abbreviates(text, &(end + 1..end + 2), &mention.tokens) && closed);
            } else if second.has_capital() && text.is_country(end + 1) {
                votes.place += 3;
            } else {
                weigh_description((1..7).map_while(after), &mut votes);
            }
        }
        Mark::Hyphen => {
            votes.place += 4 * i32::from(after(1).is_some_and(|token| token.is("based") || token.is("born")))
        }
        Mark::None if next.shape == Shape::Lower => {
            if next.word.name.has(NameWord::PLACE_NOUN) {
                votes.place += 6;
            } else if next.word.name.has(NameWord::OTHER_NOUN) {
                votes.other += 5;
            } else if next.word.name.has(NameWord::ORGANISATION_NOUN | NameWord::MEMBER_NOUN) {
                votes.organisation += 4;
            } else if next.word.has(Tags::SAY)
                && next.word.can_be(Pos::PAST | Pos::THIRD)
                && !tagged(before(1), NameWord::BEFORE_PLACE)
            {
                votes.person += 3;
                votes.organisation += 2;
            } else if next.is("alias") || next.word.has(Tags::DIE) {
                votes.person += 5;
            } else if possessor {
                votes.person += 3 * i32::from(after(1).is_some_and(|token| token.word.has(Tags::KIN | Tags::CORPSE)));
            } else if modifier {
                votes.person -= 2;
            }
        }
        _ => {}
    }
    votes
}

/// Whether an acronym in brackets stands for the plain words before it: "water rescue craft (WRC)".
fn spells_out(text: &Text<'_, '_>, name: &Tokens, sentence: &Tokens) -> bool {
    let Some(last) = name.start.checked_sub(2).filter(|&at| at >= sentence.start).map(|at| &text.tokens[at]) else {
        return false;
    };
    let acronym = &text.tokens[name.start];
    let letter = acronym.text.chars().rfind(char::is_ascii_uppercase).map(|letter| letter.to_ascii_lowercase());
    last.shape == Shape::Lower
        && !last.word.name.has(NameWord::ORGANISATION_HEAD | NameWord::ORGANISATION_NOUN)
        && acronym.text.bytes().filter(u8::is_ascii_uppercase).count() > 1
        && letter.is_some_and(|letter| last.text.contains(letter))
}

/// "X, a retired teacher", "X, a town on the coast"
fn weigh_description<'t, 'a: 't>(words: impl Iterator<Item = &'t Token<'a>>, votes: &mut Votes) {
    let within = |token: &&Token<'_>| {
        !token.word.can_be(Pos::PREPOSITION | Pos::CONJUNCTION | Pos::AUXILIARY | Pos::RELATIVE)
            && token.mark != Mark::Comma
    };
    let mut words = words.take_while(within).peekable();
    let described =
        words.peek().is_some_and(|first| first.word.can_be(Pos::DETERMINER) || first.word.name.has(NameWord::TITLE));
    let telling = NameWord::TITLE | NameWord::PLACE_NOUN | NameWord::ORGANISATION_NOUN;
    let head = words.filter(|token| token.word.has(Tags::PERSON) || token.word.name.has(telling)).last();
    match head.filter(|_| described).map(|token| token.word.name) {
        Some(word) if word.has(NameWord::PLACE_NOUN) => votes.place += 4,
        Some(word) if word.has(NameWord::ORGANISATION_NOUN) => votes.organisation += 4,
        Some(_) => votes.person += 3,
        None => {}
    }
}
