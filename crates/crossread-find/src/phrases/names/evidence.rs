//! Weighs what a name's own words say of its kind.
//!
//! The weights rank the evidence: about 10 is all but proof, 5 is strong, 2 is a hint.

use super::known::Known;
use super::table::Listed;
use super::{NameKind, NameWord, Text};
use crate::{Gap, Shape, Token, Tokens};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Votes {
    pub person: i32,
    pub organisation: i32,
    pub place: i32,
    pub other: i32,
}

impl Votes {
    pub fn plus(self, more: Self) -> Self {
        Self {
            person: self.person + more.person,
            organisation: self.organisation + more.organisation,
            place: self.place + more.place,
            other: self.other + more.other,
        }
    }

    /// Keeps many weak hints from outweighing proof.
    pub fn capped(self) -> Self {
        let cap = |votes: i32| votes.clamp(-8, 12);
        Self {
            person: cap(self.person),
            organisation: cap(self.organisation),
            place: cap(self.place),
            other: cap(self.other),
        }
    }

    /// The kind with most votes, and its votes.
    pub fn winner(self) -> (NameKind, i32) {
        let kinds = [
            (NameKind::Organisation, self.organisation),
            (NameKind::Person, self.person),
            (NameKind::Place, self.place),
            (NameKind::Other, self.other),
        ];
        kinds.into_iter().max_by_key(|&(_, votes)| votes).unwrap_or((NameKind::Other, 0))
    }
}

/// What the name's own words say.
pub(super) fn of_words(text: &Text<'_, '_>, name: &Tokens) -> Votes {
    let mut votes = Votes::default();
    let entry = text.whole_entry(name);
    if entry.has(NameWord::WHOLE) {
        let proof = |flag| if entry.has(flag) { 30 } else { 0 };
        return Votes {
            person: proof(NameWord::PERSON),
            organisation: proof(NameWord::ORGANISATION),
            place: proof(NameWord::PLACE) * 2 / 3,
            other: proof(NameWord::OTHER) / 2,
        };
    }
    let (first, last) = (name.start, name.end - 1);
    let tokens = &text.tokens[name.clone()];
    let words =
        || name.clone().filter(|&at| text.tokens[at].has_capital() && text.tokens[at].gap != Gap::None || at == first);
    let (count, ordinary) =
        words().fold((0, 0), |(all, plain), at| (all + 1, plain + usize::from(text.is_ordinary(at))));
    let given = text.listed(first).has(Listed::GIVEN) && (count == 1 || !text.is_country(first));
    let surname = text.listed(last).has(Listed::SURNAME);

    let known = Known::of(text.key_of(name));
    votes.other += 14 * i32::from(known.demonym);
    votes.place += known.votes(count, ordinary == count);
    // "Kenya Red Cross"
    if name.len() > 2 && text.whole_entry(&(last - 1..name.end)).has(NameWord::ORGANISATION) {
        votes.organisation += 12;
    } else if let Some(head) = text.head(name) {
        let weight = match (count, given && surname && count == 2) {
            (1, _) => 0,
            (_, true) if !text.has(head, NameWord::SITE) => 5,
            _ => 12,
        };
        let word = text.tokens[head].word.name;
        votes.organisation += weight * i32::from(word.has(NameWord::ORGANISATION_HEAD));
        votes.place += weight * i32::from(word.has(NameWord::PLACE_HEAD));
        votes.other += weight * i32::from(word.has(NameWord::OTHER_HEAD));
    }
    if name.len() > 1 {
        votes.place += 5 * i32::from(text.has(first, NameWord::PLACE_START) && count <= 3);
        votes.other += 12 * i32::from(text.has(first, NameWord::OTHER_START));
        votes.other += 6 * i32::from(text.has(last, NameWord::OTHER) || text.is_demonym(last));
        votes.organisation +=
            6 * i32::from(text.has(last, NameWord::ORGANISATION) || text.has(first, NameWord::ORGANISATION));
        votes.organisation += 4 * i32::from(text.has(first, NameWord::ORGANISATION_HEAD));
        votes.organisation += 3 * i32::from(tokens.iter().any(|token| token.text == "&"));
        votes.other += 4 * i32::from(tokens[tokens.len() - 1].shape == Shape::Digits);
    }
    let acronyms = tokens.iter().filter(|token| is_acronym(token)).count();
    if !name.clone().any(|at| text.may_be_personal(at)) {
        votes.person -= 30;
    }
    if count == 1 {
        let (token, personal) = (&tokens[0], given || surname);
        let particle = text.has(first, NameWord::PARTICLE) && name.len() > 1;
        if ordinary == 1 && !particle {
            let shouted =
                token.shape == Shape::Upper && (token.text.len() > 3 && text.listed(first).has(Listed::EVERYDAY));
            let plain = shouted || (acronyms == 0 && !personal && known.magnitude < 42);
            votes.other += if plain { 8 } else { 2 };
        } else if !particle {
            let unlikely = token.is_abbreviated() || (token.shape == Shape::Upper && !personal);
            votes.person += if unlikely { -2 } else { 1 + 2 * i32::from(personal) };
            votes.other += 3 * i32::from(token.is_abbreviated());
            votes.organisation += 1;
            votes.other += 5 * i32::from(!personal && known.magnitude == 0 && looks_derived(token.text));
        }
        votes.organisation += 4 * i32::from(acronyms > 0) + 3 * i32::from(has_inner_capital(token));
        votes.place -= 6 * i32::from(acronyms > 0 && known.magnitude < Known::GREAT);
        votes.other += 9 * i32::from(token.text.len() < 3 && acronyms == 0 && !surname && !particle);
        votes.other += 12 * i32::from(is_plural_acronym(token.text));
        votes.person += 4 * i32::from(particle);
        return votes;
    }
    // "JK Tan"
    let initialled = acronyms == 1 && tokens[0].shape == Shape::Upper && tokens[0].text.len() == 2 && ordinary == 0;
    let acronyms = acronyms - usize::from(initialled && !text.is_country(first) && !text.has(first, NameWord::HEAD));
    let plain_last = text.is_ordinary(last)
        && !surname
        && !text.listed(last).has(Listed::GIVEN)
        && tokens[tokens.len() - 1].gap != Gap::None;
    votes.person += match (given, text.is_ordinary(first)) {
        (true, false) => 6,
        (true, true) => 3,
        (false, false) => 2 * i32::from(text.listed(first).has(Listed::SURNAME)),
        (false, true) if count > 2 && ordinary == 1 => 1,
        (false, true) => -2,
    };
    votes.person += if surname { 2 } else { -3 * i32::from(plain_last) };
    votes.person += if ordinary == 0 && acronyms == 0 && count <= 4 { 3 } else { 0 };
    votes.person +=
        6 * i32::from(tokens.iter().any(|token| token.is_initial() || token.word.name.has(NameWord::SUFFIX)));
    votes.organisation += 2 * i32::from(ordinary > 0) + 3 * i32::from(acronyms > 0);
    votes.other += 3 * i32::from(ordinary == count);
    votes
}

pub(super) fn is_acronym(token: &Token<'_>) -> bool {
    token.shape == Shape::Upper
        && token.text.len() <= 7
        && !token.word.name.has(NameWord::SUFFIX)
        && !token.is_abbreviated()
}

/// "Zorbism", "Tavrelese": the name of a creed or of a people.
fn looks_derived(word: &str) -> bool {
    word.len() > 6
        && ["ism", "ist", "ists", "ian", "ians", "ese", "phobia", "ation", "ity", "days"]
            .iter()
            .any(|end| word.ends_with(end))
}

/// "NGOs"
fn is_plural_acronym(word: &str) -> bool {
    word.strip_suffix('s').is_some_and(|stem| stem.len() > 1 && stem.bytes().all(|byte| byte.is_ascii_uppercase()))
}

/// "PayWell", but not "McAdam".
fn has_inner_capital(token: &Token<'_>) -> bool {
    token.shape == Shape::Capitalised
        && token.text.bytes().skip(3).any(|byte| byte.is_ascii_uppercase())
        && !token.text.starts_with("Mac")
}
