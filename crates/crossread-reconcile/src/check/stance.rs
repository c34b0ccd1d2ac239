//! Whether a sentence asserts a word, denies it, or only holds it possible.

use crossread_syntax::speech::SpeechWord;
use crossread_syntax::{Pos, Tags};

use super::text::Word;

/// How many words a hedge reaches over, within its clause.
const REACH: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Asserted,
    /// After "may", "plans to", "if".
    Hedged,
    /// After "accused ... of".
    Alleged,
    /// Further on in a denied clause, so the denial may be of something else.
    Shadowed,
    /// The first telling word after "not", "no" or "denied".
    Denied,
}

/// The stance on each word of a sentence.
pub fn stances(words: &[Word]) -> Vec<Stance> {
    let (mut state, mut since, mut accused) = (Stance::Asserted, 0, false);
    let stance = |(index, word): (usize, &Word)| {
        let opens_clause = word.entry.can_be(Pos::SUBORDINATOR | Pos::RELATIVE) && word.written != "that";
        if word.after_pause || opens_clause || word.written == "but" || since > REACH {
            state = Stance::Asserted;
        }
        let own = state;
        since += 1;
        let next = words.get(index + 1).map_or("", |next| &*next.written);
        if denies(word, next) {
            // "Did not deny" asserts nothing.
            (state, since) = (if own == Stance::Denied { Stance::Hedged } else { Stance::Denied }, 0);
        } else if hedges(word, next) && !matches!(state, Stance::Denied | Stance::Shadowed) {
            (state, since) = (Stance::Hedged, 0);
        } else if accused && word.written == "of" && state == Stance::Asserted {
            (state, since, accused) = (Stance::Alleged, 0, false);
        } else if state == Stance::Denied && ends_denial(word) {
            state = Stance::Shadowed;
        }
        accused = &*word.entry.lemma == "accuse" || (accused && !word.after_pause);
        own
    };
    words.iter().enumerate().map(stance).collect()
}

/// "Denied reports of an arrest" denies the arrest; "nothing to do with the attack" does not deny the attack.
fn ends_denial(word: &Word) -> bool {
    let is_message = word.entry.speech.has(SpeechWord::MESSAGE) && !word.verb;
    (word.content && !is_message) || (word.entry.can_be(Pos::PREPOSITION) && !matches!(&*word.written, "to" | "of"))
}

pub fn denies(word: &Word, next: &str) -> bool {
    let idiom = matches!(next, "only" | "just" | "doubt" | "fewer" | "less" | "more" | "until")
        || next.starts_with(char::is_numeric);
    (word.negative && !idiom)
        || (word.entry.has(Tags::DENY) && (!word.capital || &*word.entry.lemma == "deny"))
        || (next == "to" && matches!(&*word.entry.lemma, "fail" | "refuse" | "decline" | "unable"))
}

fn hedges(word: &Word, next: &str) -> bool {
    let modal = word.entry.can_be(Pos::MODAL) && !word.capital && !matches!(&*word.written, "will" | "can");
    modal
        || word.entry.has(Tags::CONDITIONAL)
        || (word.entry.has(Tags::DOUBT) && !word.capital)
        || (word.entry.has(Tags::INTEND) && next == "to")
}

/// The stances that a sentence takes on a key.
pub fn stances_on<'s>(
    key: &'s str,
    words: &'s [Word],
    stances: &'s [Stance],
) -> impl Iterator<Item = Stance> + Clone + 's {
    words.iter().zip(stances).filter(move |(word, _)| word.key == key).map(|(_, &stance)| stance)
}

pub fn negates(words: &[Word]) -> bool {
    words.iter().enumerate().any(|(at, word)| denies(word, words.get(at + 1).map_or("", |next| &next.written)))
}
