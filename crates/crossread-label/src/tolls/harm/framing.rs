//! Statements that a sentence holds at arm's length: the words of a rumour, the plot of a drill.

use crossread_find::chunks::{Kind, Link};
use crossread_find::{Document, Pos, Tags};

use super::Harm;
use crate::Certainty;

/// How sure a statement is, if what it is set in makes it less than a fact. `start` is its first token.
pub(super) fn certainty(document: &Document<'_>, harm: &Harm, start: usize) -> Option<Certainty> {
    if is_staged(document, harm, start) { Some(Certainty::Hypothetical) } else { after_that(document, harm, start) }
}

/// "rumours that", "no evidence that", "it is not true that", "claims that ... are false"
fn after_that(document: &Document<'_>, harm: &Harm, start: usize) -> Option<Certainty> {
    let syntax = &document.syntax;
    let chunks = &syntax.chunks[syntax.sentences[harm.sentence].chunks.clone()];
    let (before, after) = chunks.split_at(chunks.partition_point(|chunk| chunk.tokens.end <= start));
    let that = before.iter().rposition(|chunk| matches!(chunk.kind, Kind::Subordinator | Kind::Comma | Kind::Break))?;
    let [.., host, opener] = &before[..=that] else { return None };
    let turns = before[that..].iter().any(|chunk| chunk.word.has(Tags::TURN));
    let tags = match host.kind {
        _ if *opener.word.form != *"that" || turns => return None,
        Kind::Noun(noun) => syntax.nouns[noun].modifiers,
        Kind::Verb(clause) if !host.word.can_be(Pos::VERB) => syntax.clauses[clause].modifiers,
        _ => return None,
    };
    let negative = tags.contains(Tags::NEGATIVE);
    let called_false = || {
        let mut verdict = after.iter().take_while(|chunk| !matches!(chunk.kind, Kind::Comma | Kind::Break));
        let own_words = verdict.any(|chunk| chunk.word.has(Tags::UNTRUE) && !is_negated(document, chunk.kind));
        own_words && host.word.has(Tags::SAY | Tags::DOUBT | Tags::INFORMATION)
    };
    match () {
        () if negative && *host.word.form == *"true" => Some(Certainty::Denied),
        () if negative => host.word.has(Tags::INFORMATION).then_some(Certainty::Unconfirmed),
        () if (tags | host.word.tags).contains(Tags::UNTRUE) || called_false() => Some(Certainty::Denied),
        () if host.word.has(Tags::DOUBT) => Some(Certainty::Unconfirmed),
        () => host.word.has(Tags::INTEND).then_some(Certainty::Hypothetical),
    }
}

fn is_negated(document: &Document<'_>, kind: Kind) -> bool {
    matches!(kind, Kind::Verb(clause) if document.syntax.clauses[clause].with(Tags::NEGATIVE))
}

/// "a drill simulating a crash in which 40 died", "in the scenario, 12 die", unlike "a mock battle killed two".
fn is_staged(document: &Document<'_>, harm: &Harm, start: usize) -> bool {
    let syntax = &document.syntax;
    let first = document.sentences[harm.sentence].tokens.start;
    let staged = |&at: &usize| document.tokens[at].word.has(Tags::STAGED);
    let Some(mark) = (first..start).rfind(staged) else { return false };
    let between = &document.tokens[mark..start];
    if between.iter().any(|token| token.word.has(Tags::TURN | Tags::WHEN) || token.text == ";") {
        return false;
    }
    let sets_the_scene = syntax.nouns[syntax.sentences[harm.sentence].nouns.clone()].first().is_some_and(|noun| {
        let opens =
            matches!(noun.link, Link::Oblique { preposition, .. } if syntax.chunks[preposition].tokens.start == first);
        opens && noun.has(Tags::STAGED) && noun.with(Tags::DEFINITE) && !document.tokens[first].is("during")
    });
    sets_the_scene || between.iter().any(|token| token.is("that") || token.is("which"))
}
