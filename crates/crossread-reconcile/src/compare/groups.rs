//! The record's breakdown by group.

use std::collections::BTreeMap;

use smallvec::smallvec;

use super::amount::Amount;
use super::doc::Doc;
use super::estimate::estimate;
use super::tolls::casualty_of;
use super::weigh::{Claim, Course, Weighed};
use crate::{Casualty, Certainty, Figure, Group, GroupEstimate, Scope};

/// A report's figure for a group is the greatest that one of its sentences adds up to.
pub(super) fn estimates(docs: &[Doc<'_>]) -> Vec<GroupEstimate> {
    let mut claims = BTreeMap::<(Casualty, Group), Vec<Claim<'_>>>::new();
    for doc in docs {
        let stated = |figure: &&Figure| {
            figure.scope == Scope::Main
                && figure.certainty == Certainty::Stated
                && figure.replaced_by.is_none()
                // "No civilians were harmed" is a party's claim about a group, and no count of it.
                && figure.value > Some(0.0)
        };
        let mut sums = BTreeMap::<_, Claim<'_>>::new();
        for figure in doc.reading.figures.iter().filter(stated) {
            let (Some(casualty), Some(group), Some(amount)) = (casualty_of(figure), figure.group, Amount::of(figure))
            else {
                continue;
            };
            if casualty != Casualty::AttackersKilled {
                let sentence = doc.reading.sentence_of(figure.span);
                let new = || Claim {
                    firm: false,
                    ..Claim::new(doc, Amount { value: 0.0, ..amount }, smallvec![], figure.attribution)
                };
                let sum = sums.entry((casualty, group, sentence, figure.part_of)).or_insert_with(new);
                sum.amount.value += amount.value;
                sum.firm |= doc.is_numbered(figure);
                sum.spans.push(figure.span);
            }
        }
        let mut greatest = BTreeMap::<_, Claim<'_>>::new();
        for ((casualty, group, ..), sum) in sums {
            if greatest.get(&(casualty, group)).is_none_or(|best| best.amount.value < sum.amount.value) {
                greatest.insert((casualty, group), sum);
            }
        }
        greatest.into_iter().for_each(|(key, claim)| claims.entry(key).or_default().push(claim));
    }
    let entry = |((casualty, group), claims)| {
        Some(crate::made!(GroupEstimate { casualty, group, estimate: estimate(&Weighed::new(claims, Course::Rises))? }))
    };
    claims.into_iter().filter_map(entry).collect()
}
