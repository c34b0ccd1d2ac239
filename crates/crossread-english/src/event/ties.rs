//! What a time or a place is said of.

use crossread_syntax::chunks::{Clause, Kind, Link, Noun};
use crossread_syntax::{Document, Pos, Tags};

/// From the weakest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tie {
    /// A statement, a plan, a hospital: it says nothing of the event.
    Apart,
    /// An arrest, a funeral, a search: mostly near the event, and after it.
    Aftermath,
    Loose,
    /// A death or a find, which may come later and elsewhere.
    Outcome,
    /// The event itself.
    Event,
}

/// What the words that start at a token are said of.
pub(super) fn at(document: &Document<'_>, sentence: usize, token: usize) -> Tie {
    let syntax = &document.syntax;
    let chunks = &syntax.chunks[syntax.sentences[sentence].chunks.clone()];
    let own = chunks.partition_point(|chunk| chunk.tokens.end <= token);
    // "Tuesday's crash", "the Oslo attack"
    if let Some(Kind::Noun(noun)) = chunks.get(own).map(|chunk| chunk.kind)
        && is_event(&syntax.nouns[noun])
    {
        return Tie::Event;
    }
    let mut adjacent = true;
    for chunk in chunks[..own].iter().rev() {
        match chunk.kind {
            Kind::Verb(clause) => match &syntax.clauses[clause] {
                // In "a bus carrying pupils in Oslo crashed" the next verb says more.
                clause if clause.relative && of_verb(document, clause) == Tie::Loose => break,
                clause => return of_verb(document, clause),
            },
            Kind::Noun(noun) => match &syntax.nouns[noun] {
                noun if is_event(noun) && adjacent => return Tie::Event,
                noun if noun.has(Tags::HOSPITAL) && adjacent => return Tie::Apart,
                noun if noun.link == Link::Free && !noun.has(Tags::PERIOD) => break,
                _ => {}
            },
            Kind::Subordinator | Kind::Break => break,
            Kind::Conjunction | Kind::Relative => adjacent = false,
            _ => {}
        }
    }
    let next = chunks[own..].iter().find_map(|chunk| match chunk.kind {
        Kind::Verb(clause) => Some(&syntax.clauses[clause]).filter(|clause| !clause.relative),
        _ => None,
    });
    next.map_or(Tie::Loose, |clause| of_verb(document, clause))
}

fn is_event(noun: &Noun<'_>) -> bool {
    noun.has(Tags::INCIDENT) && !noun.with(Tags::ELSEWHERE | Tags::RECORD | Tags::OTHER)
}

fn of_verb(document: &Document<'_>, clause: &Clause<'_>) -> Tie {
    let subject = clause.subject.map(|noun| &document.syntax.nouns[noun]);
    let time = clause.word.time;
    // "Attacks are common there" tells of no one event.
    let is_state = clause.word.can_be(Pos::BE | Pos::ADJECTIVE);
    if clause.with(Tags::INTEND) {
        Tie::Apart
    } else if clause.has(Tags::RISE) {
        Tie::Aftermath
    } else if clause.has(Tags::KILL | Tags::WOUND | Tags::ASSAULT | Tags::HIT | Tags::HURT) || time.is_happening() {
        Tie::Event
    } else if clause.has(Tags::DIE | Tags::DEAD | Tags::MISSING | Tags::VANISH | Tags::FIND) {
        Tie::Outcome
    } else if subject.is_some_and(is_event) && !clause.passive && clause.object.is_some() && !is_state {
        // "A landslide buried the road."
        Tie::Event
    } else if time.is_aftermath() || clause.has(Tags::ACCUSE | Tags::IDENTIFY) {
        Tie::Aftermath
    } else if subject.is_some_and(|noun| is_event(noun) && !(noun.plural && is_state)) {
        Tie::Event
    } else if clause.has(Tags::SAY | Tags::TREAT | Tags::INTEND) {
        Tie::Apart
    } else {
        Tie::Loose
    }
}
