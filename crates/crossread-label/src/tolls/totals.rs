//! Gives a measure to figures whose own clause gave none: "organisers claimed 50,000", "first put at 7.1".

use crossread_model::terms::{Cues, Word};

use crate::{Figure, Measure, Order, Reading, Scope, Span};

/// A bare number is no crowd below this.
const LEAST_CROWD: f64 = 100.0;
/// A report is about a protest if this many of its first words say so.
const OPENING: usize = 120;

pub(crate) fn name_measures(reading: &mut Reading) {
    for n in 0..reading.figures.len() {
        let figures = &reading.figures;
        let this = &figures[n];
        if this.measured() != Measure::Count || this.scope() != Scope::Main || this.part_of.is_some() {
            continue;
        }
        let mut neighbours = figures[n.saturating_sub(3)..n].iter().rev().chain(figures[n + 1..].iter().take(1));
        let (measure, rule) = match neighbours.find(|other| continues(reading, this, other)) {
            Some(total) => (total.measure.clone(), "continues a total"),
            None if is_crowd(reading, this) => (Measure::Present.name().into(), "size of a crowd"),
            None if is_in_shelters(reading, this) => (Measure::Sheltered.name().into(), "in shelters"),
            None => continue,
        };
        (reading.figures[n].measure, reading.figures[n].rule) = (measure, rule.into());
    }
}

/// Whether a bare number is another figure for the total that stands just beside it.
fn continues(reading: &Reading, this: &Figure, total: &Figure) -> bool {
    let sentence = |span: Span| reading.sentences.partition_point(|sentence| sentence.end <= span.start);
    let beside = sentence(this.span).abs_diff(sentence(total.span)) <= 1;
    let is_total = total.measured().has_one_total() && total.part_of.is_none() && total.scope() == Scope::Main;
    let Some((a, b)) = this.value.zip(total.value).filter(|_| beside && is_total && this.unit.is_empty()) else {
        return false;
    };
    let estimated = this.attribution.is_some() || Cues::among(before(reading, this, 5)).contains(Cues::TALLIES);
    match total.measured() {
        Measure::Magnitude => a.fract() != 0.0 && (a - b).abs() <= 1.5,
        Measure::Present if a >= LEAST_CROWD && estimated => true,
        _ => a.max(b) <= 3.0 * a.min(b) && this.coverage.as_ref().is_some_and(|it| it.order == Order::Earlier),
    }
}

/// "police put the turnout at 5,000", in a report of a protest.
fn is_crowd(reading: &Reading, figure: &Figure) -> bool {
    let words = &reading.terms.text;
    figure.value >= Some(LEAST_CROWD)
        && (figure.setting.thing.is_none() || Cues::among(words.within(figure.span)).contains(Cues::CROWD))
        && Cues::among(before(reading, figure, 8)).contains(Cues::TALLIES)
        && Cues::among(words.all().iter().take(OPENING)).contains(Cues::CROWD)
}

fn is_in_shelters(reading: &Reading, figure: &Figure) -> bool {
    let rest = Span::new(figure.span.end, reading.sentence_of(figure.span).end.max(figure.span.end));
    let after = reading.terms.text.within(rest).iter().take(6);
    figure.setting.thing.is_none() && figure.value >= Some(LEAST_CROWD) && Cues::among(after).contains(Cues::SHELTER)
}

/// Up to `reach` words before a figure, within its sentence.
fn before<'r>(reading: &'r Reading, figure: &Figure, reach: usize) -> &'r [Word] {
    let words = reading.terms.text.within(Span::new(reading.sentence_of(figure.span).start, figure.span.start));
    &words[words.len().saturating_sub(reach)..]
}
