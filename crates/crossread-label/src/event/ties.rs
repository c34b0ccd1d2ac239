//! What a time or a place is said of.

use crossread_find::chunks::{Chunk, Clause, Kind, Link, Noun};
use crossread_find::{Document, Pos, Tags};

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
    // "He was fishing on Monday when the boat sank."
    if let Some([_, after @ ..]) = chunks.get(own..)
        && after.iter().find(|chunk| chunk.kind != Kind::Comma).is_some_and(|chunk| *chunk.word.form == *"when")
        && next_verb(document, after) == Tie::Event
    {
        return Tie::Event;
    }
    // "Monday's strong and shallow earthquake"
    let mut owned = document.tokens[token..document.sentences[sentence].tokens.end]
        .iter()
        .take(9)
        .skip_while(|token| !token.is("'s"));
    if chunks.get(own).is_some_and(|chunk| matches!(chunk.kind, Kind::Noun(noun) if syntax.nouns[noun].time.is_some() && syntax.nouns[noun].possessed))
        && owned.by_ref().take(5).take_while(|token| !token.word.can_be(Pos::PREPOSITION)).any(|token| token.word.has(Tags::INCIDENT))
    {
        return Tie::Event;
    }
    // Words that end their clause belong to the verb before them, whatever stands between.
    let closes =
        chunks.get(own + 1).is_none_or(|next| matches!(next.kind, Kind::Comma | Kind::Conjunction | Kind::Mark))
            && chunks[..own]
                .iter()
                .rev()
                .take_while(|chunk| chunk.kind != Kind::Comma)
                .any(|chunk| matches!(chunk.kind, Kind::Verb(_)));
    let (mut adjacent, mut in_hospital) = (true, false);
    for chunk in chunks[..own].iter().rev() {
        match chunk.kind {
            Kind::Verb(clause) => match &syntax.clauses[clause] {
                // In "a bus carrying pupils in Oslo crashed" the next verb says more.
                clause if in_hospital && of_verb(document, clause) != Tie::Event => return Tie::Apart,
                clause if clause.relative && !closes && of_verb(document, clause) == Tie::Loose => break,
                clause => return of_verb(document, clause),
            },
            Kind::Noun(noun) => match &syntax.nouns[noun] {
                noun if is_event(noun) && adjacent => return Tie::Event,
                noun if adjacent && document.tokens[noun.tokens.end - 1].word.has(Tags::HOSPITAL) => in_hospital = true,
                noun if noun.link == Link::Free && !noun.has(Tags::PERIOD) && !closes => break,
                _ => {}
            },
            Kind::Subordinator | Kind::Break => break,
            Kind::Conjunction | Kind::Relative => adjacent = false,
            _ => {}
        }
    }
    if in_hospital { Tie::Apart } else { next_verb(document, &chunks[own..]) }
}

fn next_verb(document: &Document<'_>, chunks: &[Chunk<'_>]) -> Tie {
    let syntax = &document.syntax;
    let next = chunks.iter().find_map(|chunk| match chunk.kind {
        Kind::Verb(clause) => Some(&syntax.clauses[clause]).filter(|clause| !clause.relative),
        _ => None,
    });
    next.map_or(Tie::Loose, |clause| of_verb(document, clause))
}

fn is_event(noun: &Noun<'_>) -> bool {
    let named = noun
        .head
        .as_ref()
        .and_then(|(head, _)| head.event.as_ref())
        .is_some_and(|event| event.kind.is_some() && event.weapon.is_none());
    (noun.has(Tags::INCIDENT) || named) && !noun.with(Tags::ELSEWHERE | Tags::RECORD | Tags::OTHER)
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
    } else if clause.has(Tags::KILL | Tags::WOUND | Tags::ASSAULT | Tags::HIT | Tags::HURT)
        || time.is_happening()
        || clause.word.event.as_ref().is_some_and(|event| event.deed.is_some())
    {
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
