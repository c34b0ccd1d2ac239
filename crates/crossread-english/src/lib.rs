//! Reads one English report: from its clauses to figures, counts, victims and who said what.
//!
//! The passes run in the order of [`read`], and each reads only earlier ones. The interface serves the `crossread`
//! crate and may change in any release.

mod actors;
mod attribution;
mod counts;
mod event;
mod figures;
mod harm;
mod language;
mod measure;
mod parties;
mod people;
mod scope;
mod unread;
mod victims;
mod wording;
pub mod words;

use std::sync::Arc;

use crossread_model::*;
use crossread_places::Gazetteer;
use crossread_syntax::phrases::names::NameKind as Written;
use crossread_syntax::{Document, Lexicon, Tokens};
use rustc_hash::FxHashMap;

use self::counts::Counter;
use self::scope::Background;

/// Reads one report. Any text gives a reading.
pub fn read(report: Report, lexicon: &Lexicon, gazetteer: &Gazetteer) -> Reading {
    let mut reading = Reading::of(Report::default());
    let document = Document::parse(&report.text, report.published.as_deref(), lexicon);
    let offsets = Offsets::new(&report.text);
    list_phrases(&document, &offsets, &mut reading);
    let said = attribution::find(&document);
    reading.attributions = said.iter().map(|said| said.to_model(&document, &offsets)).collect();
    let sources = attribution::by_token(&document, &said);
    let background = count_casualties(&document, &offsets, &sources, &mut reading);
    let is_main = &|token| background.scope(token) == Scope::Main;
    let setting = actors::Setting { document: &document, offsets: &offsets, said: &said, sources: &sources, is_main };
    reading.event = event::find(&setting, &report, &background.main_sentences(&document), gazetteer);
    reading.warnings.extend(language::warning(&document));
    reading.terms = words::of_report(&document, &offsets, &report);
    drop(document);
    reading.report = report;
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

/// Fills in the figures and all that rests on them. `sources` gives each token's attribution.
fn count_casualties(
    document: &Document<'_>,
    offsets: &Offsets,
    sources: &[Option<u32>],
    reading: &mut Reading,
) -> Background {
    let mut harms = harm::find(document);
    let background = Background::find(document, &harms);
    background.place(document, &mut harms);
    let mut speakers = FxHashMap::default();
    for harm in &mut harms {
        let (speaker, next) = (reading.speaker(sources[harm.cue.end - 1].map(|said| said as usize)), speakers.len());
        harm.speaker = speaker.map(|speaker| *speakers.entry(speaker).or_insert(next));
    }
    let parties = parties::resolve(document, &harms);
    let tallies = Counter { document, harms: &harms, parties: &parties, lead: background.lead }.count();
    let writer =
        figures::Writer { document, offsets, harms: &harms, parties: &parties, background: &background, sources };
    (reading.figures, reading.counts) = writer.write(&tallies);
    reading.toll = Toll::of(&reading.counts);
    reading.victims = victims::find(document, offsets, &harms, &parties);
    let sentences = document.sentences.iter().zip(&reading.sentences);
    reading.background =
        sentences.filter(|(sentence, _)| background.covers(&sentence.tokens)).map(|(_, &span)| span).collect();
    reading.unread = unread::find(document, &harms, &background).into_iter().map(|at| reading.sentences[at]).collect();
    background
}
