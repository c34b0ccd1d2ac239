//! The record's breakdown by group.

use std::collections::BTreeMap;

use super::amount::Amount;
use super::candidates::entry_of;
use super::claim::Claim;
use super::dispute::Question;
use super::doc::Doc;
use super::estimate::estimate;
use super::grade::Grade;
use super::side::{self, Course};
use super::weigh::{Weighed, by_voices};
use crate::weights::Weights;
use crate::{Casualty, Certainty, Covers, Figure, Group, GroupEstimate, Record};

/// A report's figure for a group is the greatest that one of its lists adds up to. No group exceeds its entry.
pub(super) fn estimates(docs: &[Doc<'_>], record: &Record, weights: &Weights) -> Vec<GroupEstimate> {
    let mut claims = BTreeMap::<(Casualty, Group), Vec<Claim<'_>>>::new();
    for doc in docs {
        let stated = |figure: &&Figure| {
            figure.covers != Covers::Other
                && figure.certainty == Certainty::Stated
                && figure.replaced_by.is_none()
                // "No civilians were harmed" is a party's claim about a group, and no count of it.
                && figure.value > Some(0.0)
        };
        let mut sums = BTreeMap::<_, Claim<'_>>::new();
        for figure in doc.reading.figures.iter().filter(stated) {
            let casualty = entry_of(doc.reading, figure).filter(|&casualty| casualty != Casualty::AttackersKilled);
            let (Some(casualty), Some(group), Some(amount)) = (casualty, figure.group, Amount::of(figure)) else {
                continue;
            };
            let add = |sum: &mut Claim<'_>| (sum.amount.value, sum.derived) = (sum.amount.value + amount.value, true);
            let list = (casualty, group, doc.reading.sentence_of(figure.span), figure.part_of, figure.cue);
            let new =
                || Claim { grade: Grade::Doubtful, figures: Default::default(), ..Claim::new(doc, figure, amount) };
            let sum = sums.entry(list).and_modify(add).or_insert_with(new);
            if !figure.setting.described {
                sum.grade = Grade::Likely;
            }
            sum.figures.push(figure);
        }
        // Where the record has nobody missing, those whom an early report describes have been found.
        let fits = |casualty, count| {
            record.get(casualty).map_or(casualty != Casualty::Missing, |all| count <= all.high as f64)
        };
        sums.retain(|(casualty, ..), sum| fits(*casualty, sum.amount.value));
        let mut greatest = BTreeMap::<_, Claim<'_>>::new();
        for ((casualty, group, ..), sum) in sums {
            if greatest.get(&(casualty, group)).is_none_or(|best| best.amount.value < sum.amount.value) {
                greatest.insert((casualty, group), sum);
            }
        }
        greatest.into_iter().for_each(|(key, claim)| claims.entry(key).or_default().push(claim));
    }
    let entry = |((casualty, group), claims)| {
        let sides = side::sides(claims);
        let (current, question) = (
            by_voices(&sides, Course::Rises),
            Question { weights, column: "dispute.toll", more: &|_, _, signs| signs.note([("of one group", true)]) },
        );
        Some(crate::made!(GroupEstimate {
            casualty,
            group,
            estimate: estimate(&Weighed::new(sides, current, Course::Rises, &question))?
        }))
    };
    claims.into_iter().filter_map(entry).collect()
}
