//! Cuts a run into its names: "Oslo Deputy Mayor Kari Moe" is a place, a title and a person.

use super::evidence::is_acronym;
use super::table::Listed;
use super::{NameWord, Text};
use crate::{Gap, Mark, Pos, Shape, Tags, Tokens};

/// One name, of a kind that is not yet decided.
#[derive(Debug, Clone)]
pub(super) struct NameCandidate {
    pub tokens: Tokens,
    /// Whether a capitalised title stands just before it.
    pub titled: bool,
}

pub(super) fn cut(text: &Text<'_, '_>, run: Tokens, mentions: &mut Vec<NameCandidate>) {
    if text.whole_entry(&run).has(NameWord::WHOLE) {
        return mentions.push(NameCandidate { tokens: run, titled: false });
    }
    let Some(title) = run.clone().rev().find(|&at| is_title(text, &run, at)) else {
        return cut_untitled(text, run, mentions);
    };
    let mut name = title + 1..run.end;
    // "Council of Ministers", "Ministry of Justice"
    let governed = text.head(&run).is_some_and(|head| head + 1 < title && text.tokens[head + 1].shape == Shape::Lower);
    if governed && name.clone().all(|at| text.is_ordinary(at)) {
        return mentions.push(NameCandidate { tokens: run, titled: false });
    }
    // "General Motors", "King Street" and "Attorney General's Office" hold no person.
    if text.head(&name).is_some_and(|head| text.is_ordinary(head) && !is_surname(text, &name, head)) {
        // But "Director Harbour Rescue Service" is a post and its body.
        let post =
            name.len() > 2 && text.has(title, NameWord::TITLE) && (run.start..title).all(|at| text.is_ordinary(at));
        let post = post && text.tokens[title].word.has(Tags::PERSON) && text.tokens[name.start].has_capital();
        return mentions.push(NameCandidate {
            tokens: if post && !text.tokens[title].is("general") { name } else { run },
            titled: false,
        });
    }
    let whole = text.document.longest_entry(run.start..title, |word| word.name.has(NameWord::WHOLE));
    let mut end = title;
    while end > run.start + whole.map_or(0, |(_, length)| length) && is_office_word(text, &run, end - 1) {
        end -= 1;
    }
    if end > run.start {
        cut(text, run.start..end, mentions);
    }
    while !name.is_empty() && !text.tokens[name.start].has_capital() && !text.has(name.start, NameWord::PARTICLE) {
        name.start += 1;
    }
    if !name.is_empty() {
        mentions.push(NameCandidate { titled: name.start == title + 1, tokens: name });
    }
}

/// "Mayor Ann Hill" ends in a surname, though a hill is a place.
fn is_surname(text: &Text<'_, '_>, name: &Tokens, head: usize) -> bool {
    let alone = name.len() == 1 && text.has(name.start - 1, NameWord::TITLE);
    text.listed(head).has(Listed::SURNAME) && (alone || text.listed(name.start).has(Listed::GIVEN))
}

fn is_title(text: &Text<'_, '_>, run: &Tokens, at: usize) -> bool {
    let token = &text.tokens[at];
    let hyphened = at + 1 < run.end && text.tokens[at + 1].gap == Gap::None && text.tokens[at + 1].text == "-";
    if !token.has_capital() || hyphened {
        return false;
    }
    let leads =
        at == run.start || text.is_ordinary(at - 1) || text.has(at - 1, NameWord::TITLE) || text.is_nation(at - 1);
    if token.word.name.has(NameWord::HONORIFIC) {
        return leads && at + 1 < run.end && !(at > run.start && text.listed(at - 1).has(Listed::GIVEN));
    }
    let person_noun = token.word.has(Tags::PERSON)
        && token.word.can_be(Pos::NOUN)
        && !token.word.name.has(NameWord::HEAD | NameWord::WHOLE);
    token.word.name.has(NameWord::TITLE) || (person_noun && !text.listed(at).has(Listed::SURNAME | Listed::GIVEN))
}

/// Whether a word before a title belongs to the title: "Deputy Prime", "Foreign".
fn is_office_word(text: &Text<'_, '_>, run: &Tokens, at: usize) -> bool {
    let token = &text.tokens[at];
    if !token.has_capital() || token.word.name.has(NameWord::TITLE) {
        return true;
    }
    let ends_name = at > run.start && token.word.name.has(NameWord::HEAD) && !is_part_of_title(text, at);
    text.is_ordinary(at)
        && token.shape != Shape::Upper
        && !ends_name
        && !text.is_great_place(at)
        && !token.word.name.has(NameWord::WHOLE)
}

/// "Health" heads a name in "Acme Health", but not in "Health Minister".
fn is_part_of_title(text: &Text<'_, '_>, at: usize) -> bool {
    text.tokens[at + 1].is("minister") || text.tokens[at + 1].is("secretary")
}

fn cut_untitled(text: &Text<'_, '_>, mut run: Tokens, mentions: &mut Vec<NameCandidate>) {
    while run.len() > 1 && !text.tokens[run.end - 1].is_word() && text.tokens[run.end - 1].shape != Shape::Digits {
        run.end -= 1;
    }
    let person = (run.start + 1..run.end).rev().find(|&at| starts_person(text, &run, at));
    let first = run.start..person.unwrap_or(run.end);
    // "The Minister of Health" and "the Superintendent of Police" hold an office, not a body.
    let portfolio =
        follows_office(text, run.start) && text.head(&first).is_none_or(|head| text.has(head, NameWord::SUBJECT));
    if !portfolio || first.clone().any(|at| !text.is_ordinary(at) || text.is_great_place(at)) {
        mentions.push(NameCandidate { tokens: first, titled: false });
    }
    mentions
        .extend(person.map(|start| NameCandidate { tokens: start..run.end, titled: follows_office(text, run.start) }));
}

/// Whether a title and its preposition stand before a token: "Minister for", "head of the".
fn follows_office(text: &Text<'_, '_>, at: usize) -> bool {
    let before = |steps: usize| at.checked_sub(steps).map(|at| &text.tokens[at]);
    let article = usize::from(before(1).is_some_and(|token| token.text == "the"));
    before(1 + article).is_some_and(|token| matches!(token.text, "of" | "for" | "to"))
        && before(2 + article).is_some_and(|token| token.has_capital() && token.word.name.has(NameWord::TITLE))
}

/// Whether a person's name starts within a run, after a body or a nation: "Harbour Trust Kari Moe", "Kenyan Ada Moi".
fn starts_person(text: &Text<'_, '_>, run: &Tokens, at: usize) -> bool {
    let (before, last) = (at - 1, run.end - 1);
    let is_part = |at: usize| {
        let token = &text.tokens[at];
        (text.may_be_personal(at) && !is_acronym(token))
            || token.word.name.has(NameWord::PARTICLE)
            || token.mark == Mark::Hyphen
    };
    let words = (at..run.end).filter(|&at| text.tokens[at].gap != Gap::None).count();
    if !(2..=4).contains(&words)
        || text.tokens[at].gap == Gap::None
        || text.has(last, NameWord::HEAD)
        || !(at..run.end).all(is_part)
    {
        return false;
    }
    let listed = text.listed(before);
    let given = text.listed(at).has(Listed::GIVEN) || text.tokens[at].is_initial();
    let personal = listed.has(Listed::GIVEN | Listed::SURNAME) && !text.is_country(before);
    let body = (is_acronym(&text.tokens[before]) && text.tokens[before].text.len() > 2 && !personal)
        || (text.has(before, NameWord::ORGANISATION_HEAD) && text.is_ordinary(before) && !personal);
    let place = text.is_nation(before) && !listed.has(Listed::GIVEN);
    let office =
        follows_office(text, run.start) && (text.is_great_place(before) || (text.is_ordinary(before) && !personal));
    let unnamed = !text.is_ordinary(at) && !text.is_ordinary(last) && !text.is_great_place(last);
    (office && text.tokens[before].has_capital())
        || (body && (given || (unnamed && before > run.start)))
        || (place && given)
}
