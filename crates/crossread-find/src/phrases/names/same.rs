//! Which names name the same person or thing.
//!
//! Two people who share a surname stay apart, and the bare surname goes to the latest one that it fits.

use crossread_places::Key;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::table::Listed;
use super::{Name, NameKind, NameWord, Text};
use crate::tokens::Mark;
use crate::{Gap, Pos, Shape, Tags, Token, Tokens};

/// How many bearers of one word are tried, the latest first. It keeps the work linear.
const MOST_TRIED: usize = 8;

type Parts = SmallVec<[Key; 4]>;

struct Person {
    parts: Parts,
    suffix: Option<Key>,
    fullest: usize,
    female: Option<bool>,
}

/// Sets `fullest` and `female`. `keys` has each name's key.
pub(super) fn link(text: &Text<'_, '_>, names: &mut [Name], keys: &[Key]) {
    link_people(text, names);
    let mut first: FxHashMap<Key, usize> = FxHashMap::default();
    for index in (0..names.len()).filter(|&index| names[index].kind != NameKind::Person).collect::<Vec<_>>() {
        let abbreviated = |&before: &usize| abbreviates(text, &names[index].tokens, &names[before].tokens);
        let long_form = index.checked_sub(1).filter(abbreviated);
        let own = long_form.map_or(index, |before| names[before].fullest);
        names[index].fullest = *first.entry(keys[index]).or_insert(own);
    }
}

/// "River Front (RF)"
pub(super) fn abbreviates(text: &Text<'_, '_>, short: &Tokens, long: &Tokens) -> bool {
    let acronym = text.tokens[short.start].text;
    long.end + 1 == short.start
        && text.tokens[long.end].mark == Mark::OpenBracket
        && long.len() > short.len()
        && acronym.bytes().filter(u8::is_ascii_uppercase).count() > 1
        && text.tokens[long.clone()].iter().any(|word| word.text.as_bytes()[0] == acronym.as_bytes()[0])
        && !text.is_great_place(short.start)
}

fn link_people(text: &Text<'_, '_>, names: &mut [Name]) {
    let mut people: Vec<Person> = Vec::new();
    let mut bearers: FxHashMap<Key, SmallVec<[usize; 4]>> = FxHashMap::default();
    let mut person_of = Vec::new();
    for (index, name) in names.iter().enumerate().filter(|(_, name)| name.kind == NameKind::Person) {
        let (parts, suffix) = parts(text, &name.tokens);
        let mention = Person { female: sex_by_words(text, &name.tokens), parts, suffix, fullest: index };
        let tried =
            || mention.parts.iter().rev().filter_map(|part| bearers.get(part)).flat_map(|list| list.iter().rev());
        let by_surname = |&&known: &&usize| people[known].parts.last() == mention.parts.last();
        let fitting = || tried().filter(|&&known| fits(&people[known], &mention));
        let found = fitting().find(by_surname).or_else(|| fitting().next()).copied();
        let id = found.unwrap_or(people.len());
        let by_given_name = (mention.parts.len() > 1).then(|| sex_by_name(text, name.tokens.start)).flatten();
        match people.get_mut(id) {
            None => people.push(Person { female: mention.female.or(by_given_name), ..mention }),
            Some(person) => {
                person.female = mention.female.or(person.female).or(by_given_name);
                person.suffix = person.suffix.or(mention.suffix);
                if (mention.parts.len(), name.tokens.len()) > (person.parts.len(), names[person.fullest].tokens.len()) {
                    (person.parts, person.fullest) = (mention.parts, index);
                }
            }
        }
        for &part in &people[id].parts {
            let list = bearers.entry(part).or_default();
            list.retain(|&mut known| known != id);
            if list.len() == MOST_TRIED {
                list.remove(0);
            }
            list.push(id);
        }
        person_of.push((index, id));
    }
    for (index, id) in person_of {
        (names[index].fullest, names[index].female) = (people[id].fullest, people[id].female);
    }
}

/// Whether the shorter name's words all stand in the longer, in order, and nothing tells the two apart.
fn fits(known: &Person, mention: &Person) -> bool {
    let differ = |a: Option<bool>, b: Option<bool>| a.zip(b).is_some_and(|(a, b)| a != b);
    let suffixes_differ = known.suffix != mention.suffix && mention.suffix.is_some() && known.parts.len() > 1;
    let (short, long) = if mention.parts.len() <= known.parts.len() { (mention, known) } else { (known, mention) };
    let mut rest = long.parts.iter();
    !differ(known.female, mention.female)
        && !suffixes_differ
        && short.parts.iter().all(|part| rest.any(|other| other == part))
}

/// The keys of a name's words, without initials and particles, and that of its "Jr.".
pub(super) fn parts(text: &Text<'_, '_>, name: &Tokens) -> (Parts, Option<Key>) {
    let (mut parts, mut suffix) = (Parts::new(), None);
    for at in name.clone() {
        let token = &text.tokens[at];
        let article =
            token.word.name.has(NameWord::PARTICLE) && at + 1 < name.end && text.tokens[at + 1].gap == Gap::None;
        if token.word.name.has(NameWord::SUFFIX) && at > name.start {
            suffix = Some(text.key(at));
        } else if token.has_capital() && !article && (!token.is_initial() || at == name.start) {
            parts.push(text.key(at));
        }
    }
    (parts, suffix)
}

/// "Mrs Moe", "his sister, Kari", "Kari Moe, 34, a mother of two", "Sita Devi"
fn sex_by_words(text: &Text<'_, '_>, name: &Tokens) -> Option<bool> {
    let before = |steps: usize| name.start.checked_sub(steps).map(|at| &text.tokens[at]);
    let titled = || {
        // In "two men and a woman, Kari Moe and Ivo Tan" the noun is not the first name's.
        let closed = text.tokens.get(name.end).is_none_or(|next| !next.is("and"));
        let apposed = before(1)?.mark == Mark::Comma
            && closed
            && before(2)?.word.has(Tags::KIN)
            && before(3)?.word.can_be(Pos::POSSESSIVE);
        before(1 + usize::from(apposed)).filter(|_| text.tokens[name.start].gap != Gap::Paragraph).and_then(sex_of)
    };
    let described = || {
        let rest = text.tokens[name.end..].iter().take(8);
        let mut rest = rest.skip_while(|token| token.mark == Mark::Comma || token.shape == Shape::Digits);
        let article =
            rest.next().filter(|token| token.word.has(Tags::INDEFINITE) && text.tokens[name.end].mark == Mark::Comma);
        let words = rest
            .take_while(|token| !token.word.can_be(Pos::FUNCTION) && matches!(token.mark, Mark::None | Mark::Hyphen));
        article.and(words.filter(|token| !token.is("old")).last()).filter(|token| !token.has_capital()).and_then(sex_of)
    };
    let marked = || (name.start + 1..name.end).any(|at| text.has(at, NameWord::FEMALE)).then_some(true);
    titled().or_else(described).or_else(marked)
}

fn sex_of(token: &Token<'_>) -> Option<bool> {
    let noun = token.word.can_be(Pos::SINGULAR) && !token.word.can_be(Pos::FUNCTION) && token.shape != Shape::Mark;
    let female = token.word.name.has(NameWord::FEMALE) || (noun && token.word.has(Tags::FEMALE));
    let male = token.word.name.has(NameWord::MALE) || (noun && token.word.has(Tags::MALE));
    (female != male).then_some(female)
}

fn sex_by_name(text: &Text<'_, '_>, first: usize) -> Option<bool> {
    let listed = text.listed(first);
    listed.has(Listed::MALE | Listed::FEMALE).then(|| listed.has(Listed::FEMALE))
}
