//! Gives a measure to figures whose own sentence gave none: "organisers claimed 50,000", "first put at 7.1".

use rustc_hash::FxHashMap;

use super::subject::{Key, Subject};
use crate::words::Cues;
use crate::{Bound, Certainty, Group, Scope, Span};

/// A bare number is no crowd below this.
const LEAST_CROWD: f64 = 100.0;
/// A report is about a protest if this many of its first words say so.
const OPENING: usize = 120;

/// `subjects` are in the order of the reports and of their texts.
pub(super) fn adopt(subjects: &mut [Subject<'_>]) {
    for n in 0..subjects.len() {
        let this = &mut subjects[n];
        // The nine attackers who died in one report are the nine attackers of another.
        if this.in_toll.is_some() && this.figure.group == Some(Group::Attackers) {
            (this.key.measure, this.borrowed) = ("count", true);
            continue;
        }
        let this = &subjects[n];
        if this.key.measure != "count" || this.key.scope != Scope::Main || this.figure.part_of.is_some() {
            continue;
        }
        let neighbours = subjects[n.saturating_sub(3)..n].iter().rev().chain(subjects[n + 1..].iter().take(1));
        if let Some(key) = { neighbours }.find(|other| continues(this, other)).map(|other| other.key) {
            subjects[n].key = key;
        } else if let Some(sure) = is_crowd(this) {
            (subjects[n].key, subjects[n].borrowed) = (this.key.of_everyone("present"), !sure);
        } else if is_sheltered(this) {
            subjects[n].key = this.key.of_everyone("sheltered");
        }
    }
    by_equal_amounts(subjects);
}

/// Whether a bare number is another figure for the total that stands just beside it.
fn continues(this: &Subject<'_>, total: &Subject<'_>) -> bool {
    let reading = this.doc.reading;
    let sentence = |span: Span| reading.sentences.partition_point(|sentence| sentence.end <= span.start);
    let beside =
        this.doc.index == total.doc.index && sentence(this.figure.span).abs_diff(sentence(total.figure.span)) <= 1;
    if !beside || !this.is_bare() || !total.is_total() || total.figure.is_casualty() {
        return false;
    }
    let (a, b) = (this.amount.value, total.amount.value);
    match total.key.measure {
        "magnitude" => a.fract() != 0.0 && (a - b).abs() <= 1.5,
        "present" if a >= LEAST_CROWD && this.teller().is_some() => true,
        _ => a.max(b) <= 3.0 * a.min(b) && this.doc.is_called_earlier(this.figure.span),
    }
}

/// `Some` for people at a protest, with whether they are surely all of them.
fn is_crowd(subject: &Subject<'_>) -> Option<bool> {
    let (doc, figure) = (subject.doc, subject.figure);
    if subject.amount.value < LEAST_CROWD {
        return None;
    }
    let protesters = Cues::among(doc.words.within(figure.span)).contains(Cues::CROWD);
    let sized = (protesters || subject.noun.is_none())
        && doc.cues_before(figure.span, 8).contains(Cues::TALLIES)
        && Cues::among(doc.words.all().iter().take(OPENING)).contains(Cues::CROWD);
    (sized || protesters).then_some(sized)
}

fn is_sheltered(subject: &Subject<'_>) -> bool {
    let after = subject.doc.around(subject.figure.span, 6).1;
    subject.noun.is_none() && subject.amount.value >= LEAST_CROWD && Cues::among(after).contains(Cues::SHELTER)
}

/// "Three bridges" in one report are the "three bridges" that another says were destroyed.
fn by_equal_amounts<'a>(subjects: &mut [Subject<'a>]) {
    let sign = |subject: &Subject<'_>| {
        let people = subject.noun.is_none() || subject.figure.group == Some(Group::Civilians);
        let plain = subject.figure.unit_size.is_none() && subject.amount.bound != Bound::Vague;
        let telling = subject.amount.value > if people { 20.0 } else { 2.0 } || subject.amount.value.fract() != 0.0;
        (plain && telling)
            .then(|| (subject.key.scope, subject.noun.filter(|_| !people), subject.amount.value.to_bits()))
    };
    let mut measured = FxHashMap::<_, (usize, Key<'a>)>::default();
    for subject in subjects.iter().filter(|subject| subject.key.measure != "count" && subject.is_total()) {
        if let Some(sign) = sign(subject).filter(|_| subject.key.certainty == Certainty::Stated) {
            measured.entry(sign).or_insert((subject.doc.voice, subject.key));
        }
    }
    for subject in subjects.iter_mut().filter(|subject| subject.key.measure == "count" && !subject.is_total()) {
        let found = sign(subject).and_then(|sign| measured.get(&sign));
        if let Some(&(_, key)) = found.filter(|(voice, _)| *voice != subject.doc.voice) {
            (subject.key, subject.borrowed) = (key, true);
        }
    }
}
