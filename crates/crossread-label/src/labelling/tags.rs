//! The labels of names, times and sentences. One that is too unlikely to matter is not kept.

use crossread_encoder::{Flag, Mean};
use crossread_find::{Mark, Pos, Tokens};

use super::Scored;
use crate::{Chance, Tag, WordLabel, made};

const LEAST: f32 = 0.1;
/// A run of words goes on while each is this likely to belong to it.
const IN_RUN: f32 = 0.2;
const ROLES: [(Flag, Tag); 4] =
    [(Flag::Doer, Tag::Doer), (Flag::Blamed, Tag::Blamed), (Flag::Claimed, Tag::Claimed), (Flag::Denied, Tag::Denied)];

pub(super) fn of(body: &Scored<'_, '_>) -> Vec<WordLabel> {
    let document = body.document;
    let mut labels = Vec::new();
    let mut note = |tokens: &Tokens, chances: &dyn Fn(&Mean) -> Vec<(Tag, f32)>| {
        let chances = body.scores.of(document.bytes(tokens)).map(|mean| chances(&mean)).unwrap_or_default();
        let kept = chances.into_iter().filter(|&(tag, chance)| chance >= LEAST || tag == Tag::Background);
        labels.extend(kept.map(|(tag, it)| made!(WordLabel { span: body.span(tokens), tag, chance: Chance::new(it) })));
    };
    for name in &document.names {
        note(&name.tokens, &|mean| {
            let [_, killed, wounded, missing] = mean.victim();
            let scene = (Tag::Scene, mean.chance(Flag::Place));
            vec![(Tag::Killed, killed), (Tag::Wounded, wounded), (Tag::Missing, missing), scene]
        });
    }
    for time in &document.times {
        note(&time.tokens, &|mean| vec![(Tag::Day, mean.chance(Flag::Day))]);
    }
    // Every sentence that was read has a label for this, which tells it from one that was not.
    for sentence in &document.sentences {
        note(&sentence.tokens, &|mean| {
            vec![(Tag::Background, mean.chance(Flag::Background)), (Tag::Contested, mean.chance(Flag::Contested))]
        });
        for run in runs(body, &sentence.tokens, &ROLES.map(|(flag, _)| flag)) {
            note(&run, &|mean| ROLES.map(|(flag, tag)| (tag, mean.chance(flag))).into());
        }
        for run in runs(body, &sentence.tokens, &[Flag::What]) {
            note(&run, &|mean| vec![(Tag::What, mean.chance(Flag::What))]);
        }
    }
    labels.sort_by_key(|label| (label.span, label.tag));
    labels
}

/// The stretches of words that may have one of the flags. Such a phrase need be no name: "government forces".
fn runs(body: &Scored<'_, '_>, sentence: &Tokens, flags: &[Flag]) -> Vec<Tokens> {
    let tokens = &body.document.tokens;
    let belongs = |&at: &usize| {
        let mean = body.scores.of(body.document.bytes(&(at..at + 1)));
        let parts =
            tokens[at].is("and") || tokens[at].is("or") || !matches!(tokens[at].mark, Mark::None | Mark::Hyphen);
        !parts && mean.is_some_and(|mean| flags.iter().any(|&flag| mean.chance(flag) >= IN_RUN))
    };
    let is_edge = |&at: &usize| {
        let token = &tokens[at];
        token.mark == Mark::None && !token.is("'s") && (token.has_capital() || !token.word.can_be(Pos::FUNCTION))
    };
    let members: Vec<_> = sentence.clone().filter(belongs).collect();
    let joined = |&a: &usize, &b: &usize| b == a + 1 || (b == a + 2 && tokens[a + 1].mark == Mark::Hyphen);
    let trimmed = |run: &[usize]| Some(run.iter().copied().find(is_edge)?..run.iter().copied().rfind(is_edge)? + 1);
    members.chunk_by(joined).filter_map(trimmed).collect()
}
