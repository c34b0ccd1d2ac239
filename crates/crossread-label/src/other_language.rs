//! Reads a report that is not English. Nothing is parsed: its figures are the counts whose labels carry their values.
//!
//! Its words are kept too, in English where its language's file gives that, so that it can be sorted among others.

use crossread_find::languages::{Language, Sense};
use crossread_model::terms::{Frequency, Terms, Word, Words, hash};
use crossread_places::{Form, Gazetteer, Key, Level};

use crate::attribution::one_line;
use crate::tolls::{candidates, figures, setting};
use crate::{CountLabel, Figure, Incident, Labels, Name, NameKind, Reading, Report, Span, Tag};
use crate::{by_model, made, stems};

/// A town of fewer than some 30,000 people shares its name with too much else.
const LEAST_MAGNITUDE: u8 = 45;
const LONGEST_NAME: usize = 4;

pub(crate) fn read(report: Report, labels: Labels, code: &str, gazetteer: &Gazetteer) -> Reading {
    let language = crossread_find::languages::language(code);
    let mut reading = Reading::of(report);
    let (text, title) = (&*reading.report.text, reading.report.title.as_deref().unwrap_or(""));
    let found = language.words(text);
    reading.language = Some(code.to_owned());
    reading.sentences = language.sentences(text);
    reading.times = language.days(text, reading.report.published.as_deref());
    reading.terms = Terms::new(terms(&found), terms(&language.words(title)), stems::built_in());
    reading.names = places(&reading, &found, gazetteer);
    let is_background = |sentence: &Span| labels.chance(*sentence, Tag::Background).is_likely();
    reading.background = reading.sentences.iter().copied().filter(is_background).collect();
    for (at, label) in labels.counts.iter().enumerate().filter(|(_, it)| !it.in_title && it.stated.is_some()) {
        let figure = figure(at, label, &mut reading);
        reading.figures.push(figure);
    }
    candidates::list(&labels, candidates::stated_in_title(&labels), (&[], &[]), &mut reading);
    list_incidents(&mut reading);
    let day = reading.times.iter().find(|it| it.value.is_some() && labels.chance(it.span, Tag::Day).is_likely());
    reading.event.date = day.map(|it| made!(Cited { value: it.value.clone().unwrap_or_default(), span: it.span }));
    let what = labels.words.iter().filter(|label| label.tag == Tag::What);
    reading.event.what =
        what.map(|it| made!(Cited { value: one_line(reading.words(it.span)), span: it.span })).collect();
    reading.labels = labels;
    by_model::apply(&mut reading, &|_| None, language, gazetteer);
    setting::derive(&mut reading, crossread_find::Lexicon::builtin());
    reading
}

fn figure(at: usize, label: &CountLabel, reading: &mut Reading) -> Figure {
    let mut figure = made!(Figure { span: label.span, label: Some(at) });
    figures::follow_label(label, true, &mut figure);
    figure.attribution = label.source.map(|source| {
        let (content, speaker) = (vec![reading.sentence_of(label.span)], Some(one_line(reading.words(source))));
        reading.attributions.push(made!(Attribution { content, source: vec![source], speaker }));
        reading.attributions.len() - 1
    });
    figure
}

/// The main event, and one more for each sentence that counts another's people.
fn list_incidents(reading: &mut Reading) {
    let mut incidents = vec![Incident::default()];
    for at in 0..reading.figures.len() {
        let sentence = reading.sentence_of(reading.figures[at].span);
        if reading.figures[at].covers == crate::Covers::Other {
            if incidents.len() == 1 || incidents[incidents.len() - 1].spans != [sentence] {
                incidents.push(made!(Incident { spans: vec![sentence] }));
            }
            reading.figures[at].incident = incidents.len() - 1;
        } else if incidents[0].spans.last() != Some(&sentence) {
            incidents[0].spans.push(sentence);
        }
    }
    reading.incidents = incidents;
}

fn terms(found: &[crossread_find::languages::Word]) -> Words {
    let of_word = |word: &crossread_find::languages::Word| {
        let (start, end) = (word.span.start as u32, word.span.end as u32);
        let plain = |stem, stop| {
            vec![Word { stem, start, end, stop, number: false, frequency: Frequency::Common, cues: Default::default() }]
        };
        let english = |text| stems::words_of(text).all().iter().map(|&it| Word { start, end, ..it }).collect();
        match &word.sense {
            Sense::Stop => plain(hash(""), true),
            Sense::Other(stem) => plain(hash(stem), false),
            Sense::English(text) | Sense::Place(text) => english(text),
            Sense::Name(text) | Sense::Digits(text) => english(text),
        }
    };
    found.iter().flat_map(of_word).collect()
}

fn places(reading: &Reading, found: &[crossread_find::languages::Word], gazetteer: &Gazetteer) -> Vec<Name> {
    let is_name = |word: &crossread_find::languages::Word| matches!(word.sense, Sense::Name(_));
    let runs = found.chunk_by(|a, b| is_name(a) && is_name(b) && b.follows_closely);
    let place = |run: &[crossread_find::languages::Word]| {
        let span = Span::new(run[0].span.start, run[run.len() - 1].span.end);
        let is_listed = || {
            let mut bearers = gazetteer.find(Key::of(reading.words(span))).filter(|&(_, form)| form == Form::Name);
            bearers.any(|(place, _)| place.level() >= Level::Division || place.magnitude() >= LEAST_MAGNITUDE)
        };
        let is_place =
            matches!(run[0].sense, Sense::Place(_)) || (is_name(&run[0]) && run.len() <= LONGEST_NAME && is_listed());
        is_place.then(|| made!(Name { span, kind: NameKind::Place }))
    };
    runs.filter_map(place).collect()
}

/// What a user must know of a language that the second reader has read.
pub(crate) fn caveat(language: &Language) -> Option<String> {
    (!language.is_known()).then(|| "this language has no file, so only its numbers in digits are read".to_owned())
}
