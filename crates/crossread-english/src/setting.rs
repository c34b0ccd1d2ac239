//! Derives each figure's [`Setting`]: what it counts, who stands behind it, and whose age it is.
//!
//! It needs only a reading and its terms, so it also serves a reading that was loaded from JSON.

use crossread_model::words::{Cues, Stem, Word, content, hash, mix};
use crossread_syntax::Lexicon;
use rustc_hash::FxHashMap;

use crate::words::{of_text, thing_counted};
use crate::{ActorRole, Attribution, Bound, Camp, Figure, Measure, NameKind, Reading, Setting, Span};

/// How many names are searched for the fuller form of one.
const NAMES: usize = 128;

pub(crate) fn derive(reading: &mut Reading, lexicon: &Lexicon) {
    let mut sources = FxHashMap::default();
    for index in 0..reading.figures.len() {
        let figure = &reading.figures[index];
        let said = figure.attribution.and_then(|at| Some((at, reading.attributions.get(at)?)));
        let source = said.map(|(at, said)| *sources.entry(at).or_insert_with(|| source_of(reading, said, lexicon)));
        let (source, camp) = source.unwrap_or_default();
        let head = of_text(&figure.unit, lexicon).all().last().copied();
        reading.figures[index].setting = Setting {
            described: !is_numbered(reading, figure) && reading.label(figure).is_none_or(|it| it.stated.is_none()),
            thing: head.filter(|word| !word.is(Cues::PEOPLE)).map(|word| thing_counted(word.stem)),
            households: head.is_some_and(|word| word.is(Cues::HOUSEHOLDS)),
            source,
            camp,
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

/// One key for a source in every report that cites it; none for "officials" and "witnesses", who may be anyone.
fn source_of(reading: &Reading, said: &Attribution, lexicon: &Lexicon) -> (Option<u64>, Camp) {
    let speaker = of_text(said.speaker.as_deref().unwrap_or(""), lexicon);
    let described = || said.source.iter().flat_map(|&span| reading.terms.text.within(span)).chain(speaker.all());
    let cues = Cues::among(described());
    // A report that says "claimed" keeps its distance from a party to the dispute.
    let sentence = said.cue.first().map_or(Span::default(), |&cue| Span::new(reading.sentence_of(cue).start, cue.end));
    let mut claimants =
        reading.named.actors.iter().filter(|it| it.cited.actor.role == ActorRole::Claimed && it.role.is_likely());
    let is_claimant = claimants.any(|it| said.speaker.as_ref().is_some_and(|name| name.contains(&it.cited.actor.name)));
    let claims =
        is_claimant || reading.terms.text.within(sentence).iter().rev().take(6).any(|word| word.is(Cues::CLAIMS));
    let camp = match (
        cues.contains(Cues::CHALLENGER) || (claims && !cues.contains(Cues::AUTHORITY)),
        cues.contains(Cues::AUTHORITY),
    ) {
        (true, _) => Camp::Challenger,
        (false, true) => Camp::Authority,
        (false, false) => Camp::Neutral,
    };
    let telling = |word: &&Word| !word.stop && !word.is(Cues::MOUTHPIECE | Cues::PARTICLE);
    let mut people = reading.names.iter().take(NAMES).filter(|name| name.kind == NameKind::Person);
    let is_person = people.any(|name| Some(reading.words(name.span)) == said.speaker.as_deref());
    // A force speaks with one voice, whether through a named officer, a spokesman or a statement.
    let stems = match described().find(|word| word.is(Cues::FORCE)) {
        Some(force) => vec![force.stem],
        // One outlet gives a spokesman's middle name, and another only his surname.
        None if is_person => speaker.all().iter().rfind(telling).map(|word| word.stem).into_iter().collect(),
        None => {
            // "the London-based Observatory"
            let own = speaker.all().rsplit(|word| word.stem == hash("base")).next().unwrap_or_default();
            content(own.iter().filter(telling))
        }
    };
    let bits = |stem: Stem| 1 << (stem % 64) | 1 << (mix(1, stem.into()) % 64);
    let key = stems.iter().fold(0, |key, &stem| key | bits(stem));
    ((!stems.is_empty()).then_some(key), camp)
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
