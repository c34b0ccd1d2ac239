//! Makes the parts of a reading that a second reader's labels give outright, in any language.

mod people;
mod place;
mod tolls;

use crossread_find::languages::Language;
use crossread_places::Gazetteer;

use crate::attribution::one_line;
use crate::{Actor, Reading, Span};

/// `actor` gives what the lexicon knows of whoever some words name.
pub(crate) fn apply(
    reading: &mut Reading,
    actor: &dyn Fn(Span) -> Option<Actor>,
    language: &Language,
    gazetteer: &Gazetteer,
) {
    let Some(labels) = reading.labels.model.clone() else { return };
    labels.tolls.iter().for_each(|toll| tolls::file(toll, reading));
    people::victims(&labels, reading);
    people::actors(&labels, actor, language, reading);
    place::locate(&labels, language, gazetteer, reading);
    let event = &mut reading.event;
    if event.kind.map(|kind| kind.value) != labels.kind.map(|kind| kind.value) {
        (event.kind, event.weapon, event.target, event.suicide) = (labels.kind, None, None, None);
    }
    if let Some(main) = reading.incidents.first_mut() {
        (main.kind, main.place, main.date) = (event.kind, event.place.clone(), event.date.clone());
    }
    reading.warnings.extend((labels.dropped > 0).then(|| {
        let (noun, verb) = if labels.dropped == 1 { ("label", "was") } else { ("labels", "were") };
        format!("{} {noun} of the second reader's {verb} dropped, as not borne out by the text", labels.dropped)
    }));
}

/// In English, where the language's file has it.
fn name(reading: &Reading, span: Span, language: &Language) -> String {
    let words = reading.words(span);
    one_line(language.in_english(words).unwrap_or(words))
}
