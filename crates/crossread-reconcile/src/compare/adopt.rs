//! Lends a measure to figures that have none, from other reports' figures for the same things.

use rustc_hash::FxHashMap;

use super::subject::{Key, Subject};
use crate::{Bound, Certainty, Group, Measure};

pub(super) fn adopt(subjects: &mut [Subject<'_>]) {
    // The nine attackers who died in one report are the nine attackers of another.
    for subject in subjects.iter_mut().filter(|it| it.in_toll.is_some() && it.figure.group == Some(Group::Attackers)) {
        (subject.key.measure, subject.borrowed) = (Measure::Count, true);
    }
    by_equal_amounts(subjects);
}

/// "Three bridges" in one report are the "three bridges" that another says were destroyed.
fn by_equal_amounts<'a>(subjects: &mut [Subject<'a>]) {
    let sign = |subject: &Subject<'_>| {
        let people = subject.figure.setting.thing.is_none() || subject.figure.group == Some(Group::Civilians);
        let plain = subject.figure.unit_size.is_none() && subject.amount.bound != Bound::Vague;
        let telling = subject.amount.value > if people { 20.0 } else { 2.0 } || subject.amount.value.fract() != 0.0;
        (plain && telling).then(|| {
            (subject.key.scope, subject.figure.setting.thing.filter(|_| !people), subject.amount.value.to_bits())
        })
    };
    let mut measured = FxHashMap::<_, (usize, Key<'a>)>::default();
    for subject in subjects.iter().filter(|subject| subject.key.measure != Measure::Count && subject.is_total()) {
        if let Some(sign) = sign(subject).filter(|_| subject.key.certainty == Certainty::Stated) {
            measured.entry(sign).or_insert((subject.doc.voice, subject.key));
        }
    }
    for subject in subjects.iter_mut().filter(|subject| subject.key.measure == Measure::Count && !subject.is_total()) {
        let found = sign(subject).and_then(|sign| measured.get(&sign));
        if let Some(&(_, key)) = found.filter(|(voice, _)| *voice != subject.doc.voice) {
            (subject.key, subject.borrowed) = (key, true);
        }
    }
}
