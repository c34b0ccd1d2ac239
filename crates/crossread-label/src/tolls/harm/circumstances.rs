//! What the words around a statement of harm add: who did it, whether it came later, whether it is the news.

use crossread_find::chunks::{Clause, Kind};
use crossread_find::phrases::quantities::Bound;
use crossread_find::{Document, Pos, Tags};

use super::{Harm, Standing, State};
use crate::tolls::people::Hand;

pub(super) fn note(document: &Document<'_>, harm: &mut Harm) {
    let syntax = &document.syntax;
    let noun = &syntax.nouns[harm.who.noun];
    let clause = harm.clause.map(|clause| &syntax.clauses[clause]);
    let quote = document.quotes.get(document.quotes.partition_point(|quote| quote.tokens.end <= noun.tokens.start));
    let quoted = quote.is_some_and(|quote| quote.tokens.start < noun.tokens.start) && harm.who.quantity.is_none();
    let subhead = document.sentences[harm.sentence].heading && harm.sentence > 0;
    // In reported speech, "had killed" is a plain past.
    let reported = syntax
        .clauses_in(harm.sentence)
        .iter()
        .any(|clause| clause.has(Tags::SAY) && clause.tokens.end <= harm.cue.start);
    let looks_back =
        !reported && clause.is_some_and(|clause| clause.pluperfect && !clause.passive && clause.has(Tags::KILL));
    // "five injured guards fled" tells of five wounded.
    let introduced = harm.who.quantity.is_some() && noun.tokens == harm.cue && harm.state == State::Wounded;
    harm.passing = (clause.is_none() && !introduced) || quoted || subhead || looks_back || noun.with(Tags::SPEAKER);
    if document.tokens[noun.tokens.clone()].iter().any(|token| token.is("fewer")) && is_exact(document, harm) {
        harm.standing = Standing::Change;
    }
    let Some(clause) = clause else { return };
    harm.among_more |= is_for_each(document, clause, harm);
    harm.later = harm.state == State::Killed && comes_later(document, clause);
    let agent = syntax.agent(clause).filter(|_| !clause.has(Tags::DIE) && harm.state >= State::Struck);
    harm.who.harmed_by = match agent {
        Some(agent) if agent == harm.who.noun => Some(Hand::Own),
        Some(agent) if syntax.nouns[agent].has(Tags::POLICE | Tags::SOLDIER) => Some(Hand::Forces),
        _ => clause.has(Tags::SUICIDE).then_some(Hand::Own),
    };
    // Whoever harms another and then himself is the attacker.
    let harms_another = |other: &Clause<'_>| {
        other.has(Tags::KILL | Tags::WOUND | Tags::ASSAULT)
            && syntax.agent(other) == Some(harm.who.noun)
            && other.patient().is_some_and(|patient| !syntax.nouns[patient].has(Tags::REFLEXIVE))
    };
    if harm.who.harmed_by == Some(Hand::Own) && syntax.clauses_in(harm.sentence).iter().any(harms_another) {
        harm.who.tags |= Tags::ATTACKER;
    }
}

/// "30 fewer deaths" is exact, unlike "fewer than 30".
fn is_exact(document: &Document<'_>, harm: &Harm) -> bool {
    harm.who.quantity.is_some_and(|quantity| document.quantities[quantity].bound == Bound::Exact)
}

/// "each blast killed two", "the crashes killed five people each"
fn is_for_each(document: &Document<'_>, clause: &Clause<'_>, harm: &Harm) -> bool {
    let syntax = &document.syntax;
    let cause = syntax.agent(clause).filter(|&agent| agent != harm.who.noun && !clause.has(Tags::DIE));
    let by_each = cause.is_some_and(|cause| document.tokens[syntax.nouns[cause].tokens.start].is("each"));
    let after = &document.tokens[syntax.nouns[harm.who.noun].tokens.end..document.sentences[harm.sentence].tokens.end];
    let apiece = match after {
        [each, next, ..] if each.is("each") => {
            !next.word.can_be(Pos::NOUN | Pos::VERB) || next.word.can_be(Pos::FUNCTION)
        }
        [apiece, ..] => apiece.is("apiece"),
        [] => false,
    };
    harm.who.quantity.is_some() && (by_each || (apiece && cause.is_some_and(|cause| syntax.nouns[cause].plural)))
}

/// "later died", "died of her wounds", "died in hospital"
fn comes_later(document: &Document<'_>, clause: &Clause<'_>) -> bool {
    let syntax = &document.syntax;
    let after_injury = syntax.chunks[clause.tail.clone()].iter().any(|chunk| match chunk.kind {
        Kind::Noun(noun) => syntax.nouns[noun].has(Tags::INJURY | Tags::HOSPITAL),
        _ => chunk.word.has(Tags::LATER),
    });
    clause.with(Tags::LATER) || (after_injury && clause.has(Tags::DIE | Tags::DEAD))
}
