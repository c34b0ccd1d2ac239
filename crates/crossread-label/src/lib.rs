//! The second step, *label*: says what each mention in one report is, and makes its reading from that.
//!
//! [`label`] finds the mentions, and has the encoder say what each is. [`read`] makes the figures, the candidate
//! counts, the names and the event from the text and those labels, and overrules none of them. Choosing among the
//! candidates is left to reconciling. The interface serves the `crossread` crate and may change in any release.

mod actors;
mod attribution;
mod background;
mod by_model;
mod credits;
mod event;
mod incidents;
mod labelling;
mod language;
mod marks;
pub mod mentions;
mod other_language;
mod schema_1;
pub mod stems;
mod tolls;
mod victims;
mod wording;

use std::sync::Arc;

pub use event::location::location;
pub use labelling::{label, label_by};
pub use marks::{Mark, Marks, marks};

use crossread_find::phrases::names::NameKind as Written;
use crossread_find::{Document, Lexicon, Tokens};
use crossread_model::*;
use crossread_places::Gazetteer;

use self::attribution::Said;
use self::tolls::{arithmetic, casualties, setting, totals};

/// A parsed report with its labels, as every pass after labelling needs it.
pub(crate) struct Labelled<'d, 'a> {
    pub document: &'d Document<'a>,
    pub offsets: &'d Offsets,
    pub labels: &'d Labels,
    pub said: &'d [Said],
    /// For each token, the attribution that vouches for it.
    pub sources: &'d [Option<u32>],
}

impl Labelled<'_, '_> {
    pub fn span(&self, tokens: &Tokens) -> Span {
        self.offsets.span(self.document.bytes(tokens))
    }

    /// The tokens that a span touches.
    pub fn tokens(&self, span: Span) -> Tokens {
        let (bytes, tokens) = (self.offsets.bytes(span), &self.document.tokens);
        let first = tokens.partition_point(|token| token.end() <= bytes.start);
        first..first + tokens[first..].partition_point(|token| token.start < bytes.end)
    }

    pub fn chance(&self, tokens: &Tokens, tag: Tag) -> f32 {
        self.labels.chance(self.span(tokens), tag).get()
    }

    /// Who says the words at a token, where it is not the report itself.
    pub fn speaker(&self, token: usize) -> Option<String> {
        self.said[(*self.sources.get(token)?)? as usize].speaker.clone()
    }
}

/// Reads one report by its labels. Any text gives a reading. Its toll, victims and actors are still to be chosen.
pub fn read(report: Report, labels: Labels, lexicon: &Lexicon, gazetteer: &Gazetteer) -> Reading {
    let mut reading = Reading::of(Report::default());
    let document = &Document::parse(&report.text, report.published.as_deref(), lexicon);
    let mut language = language::of(document);
    let other = crossread_find::languages::language(language.code.unwrap_or(""));
    if labels.model.is_some() {
        language.warning = language.code.and_then(|_| other_language::caveat(other));
    }
    let is_left_to_labels = language.mostly_foreign || (language.is_chiefly_foreign && labels.model.is_some());
    let cut = labels.cut_at.map(|at| {
        format!("the text is too long to be read whole: casualties and names after its first {at} characters are not")
    });
    if let Some(code) = language.code.filter(|_| is_left_to_labels) {
        let mut reading = other_language::read(report.clone(), labels, code, gazetteer);
        reading.warnings.extend(language.warning.into_iter().chain(cut));
        return reading;
    }
    let offsets = &Offsets::new(&report.text);
    let said = &attribution::find(document);
    let text = Labelled { document, offsets, labels: &labels, said, sources: &attribution::by_token(document, said) };
    list_phrases(&text, &mut reading);
    let background = casualties::read(&text, report.title.as_deref().unwrap_or(""), &language.foreign, &mut reading);
    reading.event = event::find(&text, &report, &background, gazetteer, &mut reading);
    reading.named.actors = actors::find(&text, &background, &reading.event);
    if let (Some(main), event) = (reading.incidents.first_mut(), &reading.event) {
        (main.kind, main.place, main.date) = (event.kind, event.place.clone(), event.date.clone());
    }
    reading.warnings.extend(language.warning.into_iter().chain(cut));
    reading.terms = stems::of_report(document, offsets, &report);
    (reading.report, reading.labels) = (report.clone(), labels.clone());
    by_model::apply(&mut reading, &|name| actors::named_by(document, text.tokens(name)), other, gazetteer);
    setting::derive(&mut reading, lexicon);
    totals::name_measures(&mut reading);
    arithmetic::add_candidates(document, offsets, &mut reading);
    reading
}

/// The actor whom a reviewer names, with its type and its state where the words give them.
pub fn actor(name: &str, lexicon: &Lexicon) -> Option<Actor> {
    let document = Document::parse(name, None, lexicon);
    let start = usize::from(document.tokens.first()?.is("the"));
    actors::named_by(&document, start..document.sentences.first()?.tokens.end)
}

/// Derives again what a reading lost when it was stored as JSON.
pub fn restore(reading: &mut Reading) {
    restore_with(reading, Lexicon::builtin());
}

/// As [`restore`], with a user's vocabulary.
pub fn restore_with(reading: &mut Reading, lexicon: &Lexicon) {
    if reading.terms.derived {
        return;
    }
    let fresh = read(reading.report.clone(), reading.labels.clone(), lexicon, &Gazetteer::default());
    (reading.terms, reading.named) = (fresh.terms, fresh.named);
    schema_1::migrate(reading);
    setting::derive(reading, lexicon);
}

/// Leaves a user's vocabulary with a reading, for what is derived from it later.
pub fn lend_lexicon(reading: &mut Reading, lexicon: &Arc<Lexicon>) {
    reading.terms.language = Some(Arc::new(wording::English(Some(lexicon.clone()))));
}

fn list_phrases(text: &Labelled<'_, '_>, reading: &mut Reading) {
    let document = text.document;
    reading.sentences = document.sentences.iter().map(|sentence| text.span(&sentence.tokens)).collect();
    reading.attributions = text.said.iter().map(|said| said.to_model(document, text.offsets)).collect();
    let times = document.times.iter();
    reading.times =
        times.map(|time| made!(Time { span: text.span(&time.tokens), value: time.value.clone() })).collect();
    let kind = |kind| match kind {
        Written::Person => Some(NameKind::Person),
        Written::Organisation => Some(NameKind::Organisation),
        Written::Place => Some(NameKind::Place),
        Written::Other => None,
    };
    let names = document.names.iter();
    reading.names =
        names.filter_map(|name| Some(made!(Name { span: text.span(&name.tokens), kind: kind(name.kind)? }))).collect();
}
