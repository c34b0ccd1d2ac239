//! Works out the count that a second reader points at for an entry of the record.

use crate::tolls::counts::joined_bound;
use crate::{Bound, Candidate, Casualty, Chance, Group, Origin, Reading, Span, TollLabel, made};

/// The chance of a toll beside which the model sees another defensible one.
const IN_DOUBT: f32 = 0.6;

pub(super) fn file(toll: &TollLabel, reading: &mut Reading) {
    let Some(found) = (if toll.in_title { in_title(toll, reading) } else { in_text(toll, reading) }) else { return };
    let filed = Some(if toll.is_plain { Chance::CERTAIN } else { Chance::new(IN_DOUBT) });
    if toll.casualty == Casualty::AttackersKilled {
        found.count.figures.iter().for_each(|&at| reading.figures[at].group = Some(Group::Attackers));
    }
    let is_same = |it: &Candidate| {
        let (a, b) = (&it.count, &found.count);
        (a.casualty, a.value, &a.figures, a.in_title) == (b.casualty, b.value, &b.figures, b.in_title)
    };
    reading.candidates.retain(|it| !is_same(it));
    let at = reading.candidates.partition_point(|it| it.count.casualty < toll.casualty);
    reading.candidates.insert(at, made!(Candidate { filed, whole: Chance::CERTAIN, by: Origin::Model, ..found }));
}

fn in_title(toll: &TollLabel, reading: &Reading) -> Option<Candidate> {
    let ([span], []) = (&toll.add[..], &toll.subtract[..]) else { return None };
    let found = reading.candidates.iter().find(|it| it.count.in_title == Some(*span))?;
    Some(found.clone()).filter(|it| it.count.casualty == toll.casualty)
}

/// `None` where a term is a vague word, or has since been given a reviewer's label.
fn in_text(toll: &TollLabel, reading: &Reading) -> Option<Candidate> {
    let term = |span: &Span| {
        let label = reading.labels.find_count(*span, false).ok()?;
        let at = reading.figures.iter().position(|figure| figure.label == Some(label))?;
        let value = reading.figures[at].value.filter(|_| reading.labels.counts[label].by == Origin::Model)?;
        Some((at, value as u64))
    };
    let [added, taken] = [&toll.add, &toll.subtract].map(|spans| spans.iter().map(term).collect::<Option<Vec<_>>>());
    let (added, taken) = (added?, taken?);
    let sum = |terms: &[(usize, u64)]| terms.iter().fold(0u64, |sum, (_, value)| sum.saturating_add(*value));
    let first = &reading.figures[added.first()?.0];
    let is_written = added.len() == 1 && taken.is_empty();
    let bound = added.iter().map(|&(at, _)| reading.figures[at].bound).fold(Bound::Exact, joined_bound);
    let bound = if bound == Bound::Range && !is_written { Bound::AtLeast } else { bound };
    let count = made!(Count {
        casualty: toll.casualty,
        value: sum(&added).checked_sub(sum(&taken))?,
        bound,
        up_to: first.high.filter(|_| bound == Bound::Range).map(|high| high as u64),
        figures: added.iter().chain(&taken).map(|&(at, _)| at).collect(),
        attribution: first.attribution,
        update: first.coverage.as_ref().is_some_and(|it| it.order > crate::Order::Unmarked),
        rule: match () {
            () if is_written => "stated",
            () if taken.is_empty() => "sum of separate groups",
            () => "a count less some of its people",
        }
        .into(),
    });
    Some(made!(Candidate { count, tallied: !is_written }))
}
