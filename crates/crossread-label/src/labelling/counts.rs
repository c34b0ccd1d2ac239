//! The labels of numbers, and of people who are told of without one.

use crossread_encoder::{Flag, Mean};

use super::Scored;
use super::sources::SourceLabeller;
use crate::tolls::candidates::LEAST_WHOLE;
use crate::tolls::harm::Harm;
use crate::{Chance, CountLabel, Fate, Span, made, mentions};

pub(super) fn of_title(title: &Scored<'_, '_>) -> Vec<CountLabel> {
    let numbers = title.document.quantities.iter().filter(|quantity| quantity.unit.is_none());
    let labels = numbers.filter_map(|quantity| {
        let mean = title.scores.of_title(title.document.bytes(&quantity.tokens))?;
        Some(made!(CountLabel { in_title: true, ..label(title.span(&quantity.tokens), &mean) }))
    });
    labels.filter(|label| label.fate.is_some()).collect()
}

/// A number that counts no casualties keeps its label only where a word of harm stands beside it.
pub(super) fn of_body(body: &Scored<'_, '_>, harms: &[Harm]) -> Vec<CountLabel> {
    let sources = SourceLabeller::new(body);
    let mentions = mentions::counts(body.document, harms).into_iter();
    let of_people = mentions.filter(|it| it.quantity.is_none_or(|at| body.document.quantities[at].unit.is_none()));
    // The number in "not one person" counts nobody, and its people have a mention of their own.
    let is_negated =
        |start: usize| start > 0 && body.document.tokens[start - 1].is("not") && body.document.tokens[start].is("one");
    let of_people = of_people.filter(|it| it.quantity.is_none() || !is_negated(it.tokens.start));
    let labels = of_people.filter_map(|mention| {
        let mean = body.scores.of(body.document.bytes(&mention.tokens))?;
        let mut label = label(body.span(&mention.tokens), &mean);
        if label.fate.is_some() && label.whole.get() >= LEAST_WHOLE {
            label.source = sources.of(&mean, &mention.tokens, mention.harm.map(|at| &harms[at].cue));
        }
        (label.fate.is_some() || mention.harm.is_some()).then_some(label)
    });
    let mut labels: Vec<_> = labels.collect();
    labels.sort_by_key(|label| label.span);
    labels.dedup_by_key(|label| label.span);
    labels
}

fn label(span: Span, mean: &Mean) -> CountLabel {
    let ([none, killed, wounded, missing], [whole, part, other, _]) = (mean.fate(), mean.covers());
    let fates = [(Fate::Killed, killed), (Fate::Wounded, wounded), (Fate::Missing, missing)];
    let likeliest = fates.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| none < 0.5);
    made!(CountLabel {
        span,
        fate: likeliest.map(|(fate, _)| fate),
        chance: Chance::new(likeliest.map_or(none, |(_, chance)| chance)),
        whole: Chance::new(whole),
        part: Chance::new(part),
        other: Chance::new(other),
        replaced: Chance::new(mean.chance(Flag::Replaced)),
        disputed: Chance::new(mean.chance(Flag::Disputed)),
    })
}
