//! Whether a sentence asserts a word, denies it, or only holds it possible.

use crossread_find::speech::SpeechWord;
use crossread_find::{Pos, Tags};
use crossread_model::wording::{Marks, Stance, Word};

use super::Spelling;

/// How many words a hedge reaches over, within its clause.
const REACH: usize = 8;

/// Sets the stance on each word of a sentence, and marks the words that deny.
pub(super) fn mark(words: &mut [Word], spellings: &[Spelling<'_>]) {
    let (mut state, mut since, mut accused) = (Stance::Asserted, 0, false);
    for (index, (word, spelling)) in words.iter_mut().zip(spellings).enumerate() {
        let opens_clause = spelling.entry.can_be(Pos::SUBORDINATOR | Pos::RELATIVE) && spelling.text != "that";
        if word.after_pause || opens_clause || spelling.text == "but" || since > REACH {
            state = Stance::Asserted;
        }
        word.stance = state;
        since += 1;
        let next = spellings.get(index + 1).map_or("", |next| &*next.text);
        if denies(word, spelling, next) {
            word.marks |= Marks::DENIES;
            // "Did not deny" asserts nothing.
            (state, since) = (if state == Stance::Denied { Stance::Hedged } else { Stance::Denied }, 0);
        } else if hedges(word, spelling, next) && !matches!(state, Stance::Denied | Stance::Shadowed) {
            (state, since) = (Stance::Hedged, 0);
        } else if accused && spelling.text == "of" && state == Stance::Asserted {
            (state, since, accused) = (Stance::Alleged, 0, false);
        } else if state == Stance::Denied && ends_denial(word, spelling) {
            state = Stance::Shadowed;
        }
        accused = &*spelling.entry.lemma == "accuse" || (accused && !word.after_pause);
    }
    mark_open(words, spellings);
}

/// Marks a question that is left open, and all that leads up to it.
fn mark_open(words: &mut [Word], spellings: &[Spelling<'_>]) {
    let is_unknown = |at: usize| match &*spellings[at].text {
        "unclear" | "unknown" => true,
        "clear" | "known" => matches!(words[at].stance, Stance::Denied | Stance::Shadowed),
        _ => false,
    };
    let asks = |at: &usize| matches!(&*spellings[*at].text, "whether" | "how" | "who" | "what" | "why" | "if");
    let Some(unknown) = (0..words.len()).find(|&at| is_unknown(at)) else { return };
    let Some(question) = (unknown..words.len()).take(REACH).find(asks) else { return };
    let start = (0..=unknown).rev().find(|&at| words[at].after_pause).unwrap_or(0);
    let end = (question + 1..words.len()).find(|&at| words[at].after_pause).unwrap_or(words.len());
    words[start..end].iter_mut().for_each(|word| word.marks |= Marks::OPEN);
}

/// "Denied reports of an arrest" denies the arrest; "nothing to do with the attack" does not deny the attack.
fn ends_denial(word: &Word, Spelling { text, entry, .. }: &Spelling<'_>) -> bool {
    let is_message = entry.speech.has(SpeechWord::MESSAGE) && !word.verb;
    (word.content && !is_message) || (entry.can_be(Pos::PREPOSITION) && !matches!(&**text, "to" | "of"))
}

fn denies(word: &Word, &Spelling { entry, negative, .. }: &Spelling<'_>, next: &str) -> bool {
    let idiom = matches!(next, "only" | "just" | "doubt" | "fewer" | "less" | "more" | "until")
        || next.starts_with(char::is_numeric);
    (negative && !idiom)
        || (entry.has(Tags::DENY) && (!word.capital || &*entry.lemma == "deny"))
        || (next == "to" && matches!(&*entry.lemma, "fail" | "refuse" | "decline" | "unable"))
}

fn hedges(word: &Word, Spelling { text, entry, .. }: &Spelling<'_>, next: &str) -> bool {
    let modal = entry.can_be(Pos::MODAL) && !word.capital && !matches!(&**text, "will" | "can");
    modal
        || entry.has(Tags::CONDITIONAL)
        || (entry.has(Tags::DOUBT) && !word.capital)
        || (entry.has(Tags::INTEND) && next == "to")
}
