//! The sides of a fight, and an armed side that was struck, as a report's opening names them. Coders' rows need them.
//!
//! This accuses nobody, so it is read from the clauses and needs no label.

use crossread_find::chunks::Link;
use crossread_find::{Document, EventCue, Tags, Tokens};

use super::party;
use crate::background::Background;
use crate::{Actor, Event, EventKind};

const OPENING: usize = 3;

pub(super) fn find(document: &Document<'_>, background: &Background, event: &Event) -> Vec<(Tokens, Actor)> {
    let syntax = &document.syntax;
    let is_violent = event.kind.is_some_and(|kind| kind.value.is_violence());
    let mut sides = Vec::new();
    for sentence in background.main_sentences().into_iter().take(OPENING).filter(|_| is_violent) {
        for clause in syntax.clauses_in(sentence).iter().filter(|it| !it.with(Tags::NEGATIVE | Tags::INTEND)) {
            let deed = clause.word.event.as_ref().and_then(|event| event.deed);
            if deed == Some(EventKind::Clash) || matches!(&*clause.word.lemma, "fight" | "battle") {
                let with = syntax.obliques(clause).find(|&(word, _)| word == "with").map(|(_, noun)| noun);
                sides.extend([clause.subject, clause.object.or(with)].into_iter().flatten());
            } else if deed.is_some() || clause.has(Tags::KILL | Tags::WOUND) || clause.word.cues(EventCue::STRIKES) {
                sides.extend(clause.patient().filter(|&noun| !matches!(syntax.nouns[noun].link, Link::Subset(_))));
            }
            if deed == Some(EventKind::Shooting) || &*clause.word.lemma == "fire" {
                sides.extend(syntax.obliques(clause).filter(|(word, _)| ["on", "at"].contains(word)).map(|it| it.1));
            }
        }
        for noun in syntax.sentences[sentence].nouns.clone() {
            let links = match syntax.nouns[noun].head.as_ref().and_then(|(head, _)| head.event.as_ref()?.kind) {
                Some(EventKind::Clash) => ["between", "with"],
                Some(kind) if kind.is_violence() && kind != EventKind::Protest => ["on", "against"],
                _ => continue,
            };
            sides.extend(links.iter().filter_map(|link| syntax.complement(noun, link)));
        }
    }
    let armed = |noun: usize| {
        let tokens = syntax.chunks[syntax.nouns[noun].chunk].tokens.clone();
        let whose = syntax.complement(noun, "of").filter(|_| syntax.nouns[noun].has(Tags::PERSON));
        let tokens = tokens.start..whose.map_or(tokens.end, |whose| syntax.nouns[whose].tokens.end);
        Some((tokens.clone(), party::armed_side(document, tokens)?))
    };
    sides.into_iter().flat_map(|noun| syntax.conjuncts(noun)).filter_map(armed).collect()
}
