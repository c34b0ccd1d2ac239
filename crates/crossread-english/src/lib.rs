//! Reads one English report: from its clauses to figures, counts, victims and who said what.
//!
//! The passes run in the order of [`read`], and each reads only earlier ones. The interface serves the `crossread`
//! crate and may change in any release.

mod actors;
mod attribution;
mod casualties;
mod counts;
mod coverage;
mod event;
mod figures;
mod harm;
mod language;
mod measure;
mod parties;
mod people;
mod scope;
mod setting;
mod stored;
mod totals;
mod unread;
mod victims;
mod wording;
pub mod words;

use std::sync::{Arc, LazyLock};

pub use event::location::location;

use crossread_model::weights::Weights;
use crossread_model::*;
use crossread_places::Gazetteer;
use crossread_syntax::phrases::names::NameKind as Written;
use crossread_syntax::{Document, Lexicon, Tokens};

use self::casualties::Casualties;

/// The weights that judge what a count covers, by its own report alone. `crossread-train` fits them.
pub static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights::parse(include_str!("../data/en/weights.tsv")));

/// Reads one report. Any text gives a reading.
pub fn read(report: Report, lexicon: &Lexicon, gazetteer: &Gazetteer) -> Reading {
    read_by(report, lexicon, gazetteer, &WEIGHTS)
}

/// As [`read`], by other weights than the built-in ones.
pub fn read_by(report: Report, lexicon: &Lexicon, gazetteer: &Gazetteer, weights: &Weights) -> Reading {
    let mut reading = Reading::of(Report::default());
    let document = Document::parse(&report.text, report.published.as_deref(), lexicon);
    let offsets = Offsets::new(&report.text);
    list_phrases(&document, &offsets, &mut reading);
    let said = attribution::find(&document);
    reading.attributions = said.iter().map(|said| said.to_model(&document, &offsets)).collect();
    let language = language::of(&document);
    let title = report.title.as_deref().filter(|_| !language.mostly_foreign).unwrap_or("");
    let (sources, foreign) = (&attribution::by_token(&document, &said), &language.foreign);
    let background =
        Casualties { document: &document, offsets: &offsets, title, sources, foreign, weights }.read(&mut reading);
    let is_main = &|token| background.scope(token) == Scope::Main;
    let setting = actors::Setting { document: &document, offsets: &offsets, said: &said, sources, is_main };
    reading.event = event::find(&setting, &report, &background.main_sentences(&document), gazetteer, &mut reading);
    if let (Some(main), event) = (reading.incidents.first_mut(), &reading.event) {
        (main.kind, main.place, main.date) = (event.kind, event.place.clone(), event.date.clone());
    }
    reading.warnings.extend(language.warning);
    reading.terms = words::of_report(&document, &offsets, &report);
    drop(document);
    reading.report = report;
    setting::derive(&mut reading, lexicon);
    totals::name_measures(&mut reading);
    reading
}

/// Derives again what a reading lost when it was stored as JSON.
pub fn restore(reading: &mut Reading) {
    restore_with(reading, Lexicon::builtin());
}

/// As [`restore`], with a user's vocabulary.
pub fn restore_with(reading: &mut Reading, lexicon: &Lexicon) {
    if !reading.terms.derived {
        let document = Document::parse(&reading.report.text, None, lexicon);
        reading.terms = words::of_report(&document, reading.offsets(), &reading.report);
        setting::derive(reading, lexicon);
    }
    if reading.incidents.is_empty() {
        stored::add_coverage(reading, lexicon);
    }
}

/// Leaves a user's vocabulary with a reading, for what is derived from it later.
pub fn lend_lexicon(reading: &mut Reading, lexicon: &Arc<Lexicon>) {
    reading.terms.language = Some(Arc::new(wording::English(Some(lexicon.clone()))));
}

fn list_phrases(document: &Document<'_>, offsets: &Offsets, reading: &mut Reading) {
    let span = |tokens: &Tokens| offsets.span(document.bytes(tokens));
    reading.sentences = document.sentences.iter().map(|sentence| span(&sentence.tokens)).collect();
    let times = document.times.iter();
    reading.times =
        times.map(|time| crate::made!(Time { span: span(&time.tokens), value: time.value.clone() })).collect();
    let kind = |kind| match kind {
        Written::Person => Some(NameKind::Person),
        Written::Organisation => Some(NameKind::Organisation),
        Written::Place => Some(NameKind::Place),
        Written::Other => None,
    };
    let names = document.names.iter();
    reading.names = names
        .filter_map(|name| Some(crate::made!(Name { span: span(&name.tokens), kind: kind(name.kind)? })))
        .collect();
}
