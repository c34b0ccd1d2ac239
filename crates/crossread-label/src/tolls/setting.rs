//! Derives each figure's [`Setting`]: what it counts, and whose age it is.
//!
//! It needs only a reading and its terms, so it also serves a reading that was loaded from JSON.

use crossread_find::Lexicon;
use crossread_model::terms::Cues;

use crate::stems::{of_text, thing_counted};
use crate::{Bound, Figure, Measure, NameKind, Reading, Setting, Span, credits};

/// How many names are searched for the fuller form of one.
const NAMES: usize = 128;

pub(crate) fn derive(reading: &mut Reading, lexicon: &Lexicon) {
    reading.named.credits = credits::of(reading, lexicon);
    for index in 0..reading.figures.len() {
        let figure = &reading.figures[index];
        let head = of_text(&figure.unit, lexicon).all().last().copied();
        reading.figures[index].setting = Setting {
            described: !is_numbered(reading, figure) && reading.label(figure).is_none_or(|it| it.stated.is_none()),
            thing: head.filter(|word| !word.is(Cues::PEOPLE)).map(|word| thing_counted(word.stem)),
            households: head.is_some_and(|word| word.is(Cues::HOUSEHOLDS)),
            person: (figure.measured() == Measure::Age).then(|| person_aged(reading, figure)).flatten(),
        };
    }
}

fn is_numbered(reading: &Reading, figure: &Figure) -> bool {
    let words = reading.terms.text.within(figure.span);
    match figure.value {
        _ if figure.bound != Bound::Exact => true,
        Some(1.0) => words.iter().take(2).any(|word| word.is(Cues::ONE)),
        _ => words.iter().any(|word| word.number || word.is(Cues::NUMERAL)),
    }
}

/// Whose age a figure is, as the index of the fullest name that the report has for them.
fn person_aged(reading: &Reading, age: &Figure) -> Option<u32> {
    let people = || reading.names.iter().enumerate().take(NAMES).filter(|(_, name)| name.kind == NameKind::Person);
    let victim = || {
        let victims = reading.named.victims.iter().take(64).filter(|it| it.best.is_likely()).map(|it| &it.victim);
        let mut aged = victims.filter(|victim| victim.age.map(f64::from) == age.value);
        let name = aged.next().filter(|_| aged.next().is_none() && age.value.is_some())?.name.as_deref()?;
        people().find(|(_, it)| reading.words(it.span) == name).map(|(at, _)| at)
    };
    let index = person_beside(reading, age.span).or_else(victim)?;
    let written = reading.words(reading.names[index].span);
    let mut fuller = people().map(|(at, name)| (at, reading.words(name.span))).filter(|(_, name)| {
        !written.contains(' ') && name.strip_suffix(written).is_some_and(|given| given.ends_with(' '))
    });
    Some(fuller.next().filter(|first| fuller.all(|other| other.1 == first.1)).map_or(index, |(at, _)| at) as u32)
}

/// The person named right before or after an age: "Ana Ruiz, 34," or "34-year-old Ana Ruiz".
fn person_beside(reading: &Reading, age: Span) -> Option<usize> {
    let sentence = reading.sentence_of(age);
    let stretch = Span::new(age.start.saturating_sub(8).max(sentence.start), (age.end + 2).min(sentence.end));
    let first = reading.names.partition_point(|name| name.span.end <= stretch.start);
    let near = reading.names.iter().enumerate().skip(first).take_while(|(_, name)| name.span.start < stretch.end);
    let people = near.filter(|(_, name)| name.kind == NameKind::Person).map(|(at, name)| (at, name.span));
    let gap = |span: Span| reading.words(Span::new(span.end.min(age.end), span.start.max(age.start)));
    // In "Ana Ruiz, 34, Ben Okon, 29" an age belongs to the name before it, unless nothing parts it from the next.
    let follows = people.clone().find(|&(_, span)| span.start >= age.end && gap(span).trim().is_empty());
    let precedes = || people.clone().find(|&(_, span)| span.end <= age.start && !gap(span).contains("and"));
    Some(follows.or_else(precedes)?.0)
}
