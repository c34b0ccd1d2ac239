//! How an event lies to the place that is named: "near", "40 km north of", "off the coast of".

use crossread_find::phrases::names::NameWord;
use crossread_find::{Document, EventCue, Mark, Phrase, Pos, Tags, Tokens};
use crossread_model::{PlaceRelation, Vicinity, made};

use super::mentions::PlaceMention;
use super::surroundings::Words;
use crate::attribution::one_line;

/// How many tokens may part a name from the words that relate to it: "near the northern Kenyan town of".
const REACH: usize = 8;
/// The longest such words, in tokens.
const LONGEST: usize = 4;

pub(super) fn of(document: &Document<'_>, mention: &PlaceMention) -> Option<Vicinity> {
    let words = Words { document, sentence: document.sentences[mention.sentence].tokens.clone() };
    // "Outside an Oslo hotel" is in Oslo.
    let next = words.token(mention.tokens.end).map(|token| token.word);
    let is_site = |word: &crossread_find::Word| word.has(Tags::BUILDING) || word.name.has(NameWord::SITE);
    if next.is_some_and(|word| is_site(word) && !word.name.has(NameWord::TOWN)) {
        return None;
    }
    for end in (words.sentence.start + 1..=mention.tokens.start).rev().take(REACH) {
        if let Some((relation, tokens, kilometres)) = ending_at(&words, end) {
            let words = one_line(document.words(&tokens)).to_lowercase();
            return Some(made!(Vicinity { relation, words, kilometres }));
        }
        let (token, before) = (&document.tokens[end - 1], words.before(end, 2));
        let renames = (token.is("of") || token.mark == Mark::Comma)
            && before.is_some_and(|noun| noun.word.name.has(NameWord::TOWN | NameWord::FEATURE));
        let describes = matches!(token.mark, Mark::None | Mark::Hyphen)
            && !token.word.can_be(Pos::PREPOSITION | Pos::CONJUNCTION | Pos::SUBORDINATOR | Pos::AUXILIARY)
            && !token.word.has(Tags::INCIDENT | Tags::PERSON);
        if !renames && !describes {
            break;
        }
    }
    None
}

fn ending_at(words: &Words<'_, '_>, end: usize) -> Option<(PlaceRelation, Tokens, Option<f64>)> {
    let document = words.document;
    let listed = |cue| {
        let mut starts = end.saturating_sub(LONGEST).max(words.sentence.start)..end;
        starts.find(|&at| {
            document.longest_entry(at..end, |word| word.cues(cue)).is_some_and(|(_, length)| at + length == end)
        })
    };
    if let Some(start) = listed(EventCue::OFFSHORE).filter(|&start| !is_particle(words, start)) {
        return Some((PlaceRelation::Offshore, start..end, None));
    } else if let Some(start) = listed(EventCue::NEAR) {
        return Some((PlaceRelation::Near, start..end, None));
    } else if words.is(end - 1, &["between"]) {
        return Some((PlaceRelation::Between, end - 1..end, None));
    } else if !words.is(end - 1, &["of", "from"]) {
        return None;
    }
    let measures = |&at: &usize| {
        let token = &document.tokens[at];
        token.word.name.has(NameWord::BEARING)
            || matches!(token.mark, Mark::Hyphen | Mark::OpenBracket | Mark::CloseBracket)
            || matches!(document.phrase_of[at], Phrase::Quantity(index) if document.quantities[index as usize].unit.is_some())
    };
    let start = (words.sentence.start..end - 1).rev().take_while(measures).last()?;
    let length = (start..end).find_map(|at| match document.phrase_of[at] {
        Phrase::Quantity(index) => {
            let quantity = &document.quantities[index as usize];
            let unit = quantity.unit.as_ref().filter(|unit| unit.measure == "length")?;
            Some((quantity.value? * unit.size? / 100.0).round() / 10.0)
        }
        _ => None,
    });
    // "In the north of Oslo" is in it.
    let bears = words.before(end, 2).is_some_and(|token| token.word.name.has(NameWord::BEARING))
        && (!words.is(start.wrapping_sub(1), &["the"]) || words.is(start.wrapping_sub(2), &["to"]));
    (bears || length.is_some()).then_some((PlaceRelation::Away, start..end, length))
}

/// "A bomb went off"
fn is_particle(words: &Words<'_, '_>, at: usize) -> bool {
    words.is(at.wrapping_sub(1), &["went", "set", "took", "take", "taking", "cut", "sealed", "cordoned", "closed"])
}
