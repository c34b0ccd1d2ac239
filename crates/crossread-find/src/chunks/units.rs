//! The units that chunks are made of: a phrase, a lexicon entry, a hyphenated word or a mark.

use super::Kind;
use crate::phrases::names::NameKind;
use crate::{Document, Gap, Mark, Phrase, Pos, Shape, Tags, Token, Tokens, Word};

#[derive(Debug, Clone)]
pub struct Unit<'a> {
    pub tokens: Tokens,
    pub kind: UnitKind,
    pub word: &'a Word,
    /// The word's parts of speech, or a guess from its ending.
    pub pos: Pos,
    pub tags: Tags,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnitKind {
    Word,
    Name(usize, NameKind),
    Time(usize),
    /// A number with no unit of its own.
    Count(usize),
    Measure(usize),
    Age(usize),
    /// The "'s" of "the driver's".
    Possessive,
    Mark(Kind),
}

const STATES: Tags = Tags::DEAD.union(Tags::HURT).union(Tags::MISSING).union(Tags::UNHARMED);

impl Unit<'_> {
    pub fn can_be(&self, pos: Pos) -> bool {
        self.pos.intersects(pos)
    }

    pub fn has(&self, tags: Tags) -> bool {
        self.tags.intersects(tags)
    }

    pub fn is(&self, form: &str) -> bool {
        self.kind == UnitKind::Word && *self.word.form == *form
    }

    /// Whether it is an adjective that says what became of someone: "dead", "homeless".
    pub fn is_state(&self) -> bool {
        self.can_be(Pos::ADJECTIVE) && (self.has(STATES) || (self.word.measure.is_some() && !self.can_be(Pos::VERB)))
    }

    pub fn is_surely_verb(&self) -> bool {
        self.can_be(Pos::AUXILIARY) || (self.can_be(Pos::VERB) && !self.can_be(Pos::NOUN | Pos::ADJECTIVE))
    }

    /// Whether it can head a noun group; `None` for an adjective, which leaves that to what follows.
    pub fn nominal(&self) -> Option<bool> {
        match self.kind {
            UnitKind::Name(..) | UnitKind::Age(_) => Some(true),
            UnitKind::Word if self.can_be(Pos::FUNCTION) => Some(false),
            UnitKind::Word if self.can_be(Pos::NOUN) => Some(true),
            UnitKind::Word if self.can_be(Pos::ADJECTIVE) => None,
            _ => Some(false),
        }
    }
}

/// Replaces `units` with those of one sentence.
pub fn fill<'a>(units: &mut Vec<Unit<'a>>, document: &Document<'a>, sentence: Tokens) {
    units.clear();
    let mut at = sentence.start;
    while at < sentence.end {
        if is_scare_quote(document, at) || is_suspended_hyphen(document, at) {
            at += 1;
            continue;
        }
        let mut unit = unit_at(document, at..sentence.end, units.last());
        while let Some(part) = hyphenated_part(document, &unit, sentence.end) {
            unit = compound(unit, &part);
        }
        at = unit.tokens.end;
        units.push(unit);
    }
}

/// Whether a token is a quotation mark around a few words, which leaves the grammar as it is: a 'zonal commander'.
fn is_scare_quote(document: &Document<'_>, at: usize) -> bool {
    const MOST_TOKENS: usize = 6;
    if !matches!(document.tokens[at].mark, Mark::OpenQuote | Mark::CloseQuote) {
        return false;
    }
    let quote = document.quotes.get(document.quotes.partition_point(|quote| quote.tokens.end <= at));
    let plain =
        |token: &Token<'_>| !matches!(token.mark, Mark::Comma | Mark::Stop) && !token.word.can_be(Pos::AUXILIARY);
    quote
        .is_some_and(|quote| quote.inner.len() <= MOST_TOKENS && document.tokens[quote.inner.clone()].iter().all(plain))
}

/// The first hyphen of "a 12- and a 16-year-old", which is no dash.
fn is_suspended_hyphen(document: &Document<'_>, at: usize) -> bool {
    let [hyphen, next, ..] = &document.tokens[at..] else { return false };
    hyphen.mark == Mark::Hyphen && hyphen.gap == Gap::None && next.gap != Gap::None && (next.is("and") || next.is("or"))
}

fn unit_at<'a>(document: &Document<'a>, rest: Tokens, before: Option<&Unit<'a>>) -> Unit<'a> {
    let token = &document.tokens[rest.start];
    let phrase = |tokens: &Tokens, kind| {
        let end = tokens.end.clamp(rest.start + 1, rest.end);
        Unit {
            tokens: rest.start..end,
            kind,
            word: document.tokens[end - 1].word,
            pos: Pos::empty(),
            tags: Tags::empty(),
        }
    };
    match document.phrase_of[rest.start] {
        Phrase::Time(index) => phrase(&document.times[index as usize].tokens, UnitKind::Time(index as usize)),
        Phrase::Name(index) => {
            let name = &document.names[index as usize];
            phrase(&name.tokens, UnitKind::Name(index as usize, name.kind))
        }
        Phrase::Quantity(index) => {
            let quantity = &document.quantities[index as usize];
            let kind = match &quantity.unit {
                None => UnitKind::Count,
                Some(unit) if unit.measure == "age" => UnitKind::Age,
                Some(_) => UnitKind::Measure,
            };
            phrase(&quantity.tokens, kind(index as usize))
        }
        Phrase::None if token.shape == Shape::Mark => mark(token, rest.start, before),
        Phrase::None => word(document, rest, before),
    }
}

fn word<'a>(document: &Document<'a>, rest: Tokens, before: Option<&Unit<'a>>) -> Unit<'a> {
    let token = &document.tokens[rest.start];
    // In "put the gun down" no verb follows the determiner.
    let determined = before.is_some_and(|unit| unit.can_be(Pos::DETERMINER | Pos::POSSESSIVE));
    let usable = |&(word, length): &(&Word, usize)| {
        !word.pos.is_empty()
            && (!determined || word.can_be(Pos::NOUN | Pos::ADJECTIVE))
            && document.phrase_of[rest.start..rest.start + length].iter().all(|&phrase| phrase == Phrase::None)
    };
    let longer = document.lexicon.entries_at(&document.tokens[rest.clone()]).skip(1).filter(usable).last();
    let (word, length) = longer.unwrap_or((token.word, 1));
    let pos = if word.pos.is_empty() { guess(token) } else { word.pos };
    Unit { tokens: rest.start..rest.start + length, kind: UnitKind::Word, word, pos, tags: word.tags }
}

fn guess(token: &Token<'_>) -> Pos {
    if token.shape != Shape::Lower {
        return Pos::SINGULAR;
    }
    match token.text.as_bytes() {
        [_, _, _, .., b'e', b'd'] => Pos::PAST | Pos::PARTICIPLE,
        [_, _, _, .., b'i', b'n', b'g'] => Pos::GERUND,
        [_, _, _, .., b'l', b'y'] => Pos::ADVERB,
        [.., b's' | b'u' | b'i', b's'] => Pos::SINGULAR,
        [_, _, .., b's'] => Pos::PLURAL,
        _ => Pos::SINGULAR,
    }
}

fn mark<'a>(token: &Token<'a>, at: usize, before: Option<&Unit<'a>>) -> Unit<'a> {
    let attached = token.gap == Gap::None;
    let (mut pos, mut tags) = (token.word.pos, token.word.tags);
    let kind = match token.text {
        "," => UnitKind::Mark(Kind::Comma),
        "(" | "[" => UnitKind::Mark(Kind::Open),
        ")" | "]" => UnitKind::Mark(Kind::Close),
        ":" | ";" | "-" | "--" | "–" | "—" | "―" | "|" | "_" => UnitKind::Mark(Kind::Break),
        "'" | "’" if attached && before.is_some_and(|unit| unit.can_be(Pos::PLURAL)) => UnitKind::Possessive,
        _ if token.is("'s") && before.is_some_and(|unit| unit.can_be(Pos::PRONOUN | Pos::RELATIVE)) => {
            (pos, tags) = (Pos::BE | Pos::THIRD, Tags::empty());
            UnitKind::Word
        }
        _ if token.is("'s") => UnitKind::Possessive,
        _ if !pos.is_empty() => UnitKind::Word,
        _ => UnitKind::Mark(Kind::Mark),
    };
    Unit { tokens: at..at + 1, kind, word: token.word, pos, tags }
}

/// The unit that a hyphen joins to this one.
fn hyphenated_part<'a>(document: &Document<'a>, unit: &Unit<'a>, end: usize) -> Option<Unit<'a>> {
    let [hyphen, next, ..] = &document.tokens[unit.tokens.end..end] else { return None };
    let joined = hyphen.gap == Gap::None && hyphen.is("-") && next.gap == Gap::None && next.shape != Shape::Mark;
    (joined && !matches!(unit.kind, UnitKind::Mark(_))).then(|| unit_at(document, unit.tokens.end + 1..end, None))
}

/// "ex-soldier" is a noun like its last part; "rebel-held" and "five-member" only modify.
fn compound<'a>(first: Unit<'a>, last: &Unit<'a>) -> Unit<'a> {
    let tokens = first.tokens.start..last.tokens.end;
    let counted = matches!(first.kind, UnitKind::Count(_) | UnitKind::Measure(_));
    match last.kind {
        UnitKind::Name(..) | UnitKind::Age(_) => Unit { tokens, ..last.clone() },
        UnitKind::Word if !counted && last.can_be(Pos::NOUN) && !last.can_be(Pos::PARTICIPLE | Pos::FUNCTION) => {
            Unit { tokens, pos: last.pos & Pos::NOUN, ..last.clone() }
        }
        _ => Unit { tokens, kind: UnitKind::Word, word: last.word, pos: Pos::ADJECTIVE, tags: Tags::empty() },
    }
}
