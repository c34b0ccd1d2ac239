//! Turns an answer into labels for each report. What is not in its report is dropped and counted.

use std::collections::BTreeMap;

use crossread::{Chance, Labels, Mark, ModelLabels, Origin, Reader, Reading, Span, Tag};
use crossread_model::made;
use crossread_model::terms::hash;

use crate::answer::{Answer, Quotation};
use crate::quotations;
use crate::request::Request;

/// An answer on its way to labels. Reports go by their places in the request.
pub struct Labelling<'a> {
    pub request: &'a Request,
    readings: &'a [Reading],
    /// By their numbers in the request, each with its report.
    pub marks: BTreeMap<usize, (usize, Mark)>,
    sentences: Vec<(usize, Span)>,
    pub labels: Vec<Labels>,
    pub model: Vec<ModelLabels>,
}

/// The labels of each of a request's reports, as the index of a reading.
pub fn of(
    answer: &Answer,
    model: &str,
    request: &Request,
    reader: &Reader,
    readings: &[Reading],
) -> Vec<(usize, Labels)> {
    let mut labelling = Labelling::new(request, readings);
    for (number, labels) in (1..).zip(&mut labelling.model) {
        labels.is_stray = answer.strays.contains(&number);
    }
    let texts = labelling.model.iter().filter(|labels| !labels.is_stray).count();
    let country = Some(answer.country.to_uppercase()).filter(|code| code.len() == 2 && reader.is_country(code));
    for labels in &mut labelling.model {
        (labels.name, labels.request, labels.texts) = (model.to_owned(), hash(&request.id), texts);
        labels.country_code = country.clone().filter(|_| !labels.is_stray);
    }
    labelling.add_unmarked(&answer.unmarked);
    labelling.label_counts(answer);
    labelling.label_names(answer);
    labelling.label_sentences(answer);
    labelling.finish(answer)
}

impl<'a> Labelling<'a> {
    fn new(request: &'a Request, readings: &'a [Reading]) -> Self {
        let reports = || request.reports.iter().enumerate();
        let marks = reports().flat_map(|(at, shown)| shown.marks.counts.iter().map(move |&mark| (at, mark)));
        Self {
            request,
            readings,
            marks: (1..).zip(marks).collect(),
            sentences: reports()
                .flat_map(|(at, shown)| shown.marks.sentences.iter().map(move |&span| (at, span)))
                .collect(),
            labels: vec![Labels::default(); request.reports.len()],
            model: vec![ModelLabels::default(); request.reports.len()],
        }
    }

    pub fn reading(&self, report: usize) -> &'a Reading {
        &self.readings[self.request.reports[report].members[0]]
    }

    pub fn drop_label(&mut self, report: usize) {
        self.model[report].dropped += 1;
    }

    /// A number that is the same in every report of the request, and differs from another request's.
    pub fn number(&self, sort: &str, index: usize) -> u32 {
        hash(&format!("{} {sort} {index}", self.request.id))
    }

    /// What belongs to no report is counted against the first.
    fn known<T>(&mut self, found: Option<(usize, T)>) -> Option<(usize, T)> {
        if found.is_none() {
            self.drop_label(0);
        }
        found.filter(|&(report, _)| !self.model[report].is_stray)
    }

    pub fn mark(&mut self, id: usize) -> Option<(usize, Mark)> {
        self.known(self.marks.get(&id).copied())
    }

    pub fn sentence(&mut self, id: usize) -> Option<(usize, Span)> {
        self.known(id.checked_sub(1).and_then(|at| self.sentences.get(at)).copied())
    }

    /// Where some words stand in what was shown of a report.
    pub fn places(&self, report: usize, words: &str) -> Vec<Span> {
        let end = self.request.reports[report].marks.sentences.last().map_or(0, |last| last.end);
        quotations::places(self.reading(report), Span::new(0, end), words)
    }

    pub fn quoted(&mut self, quotation: &Quotation) -> Option<(usize, Span)> {
        let (report, sentence) = self.sentence(quotation.sentence)?;
        let nearest = self.places(report, &quotation.words).into_iter().min_by_key(|span| distance(*span, sentence));
        nearest.map(|span| (report, span)).or_else(|| self.drop_label_of(report))
    }

    pub fn drop_label_of<T>(&mut self, report: usize) -> Option<T> {
        self.drop_label(report);
        None
    }

    pub fn tag(&mut self, report: usize, span: Span, tag: Tag) {
        self.labels[report].words.push(made!(WordLabel { span, tag, chance: Chance::CERTAIN }));
    }

    /// Every sentence gets a label, which tells it from one that was not read.
    fn label_sentences(&mut self, answer: &Answer) {
        let background: std::collections::BTreeSet<_> = answer.background.iter().collect();
        for (id, &(report, span)) in (1..).zip(&self.sentences) {
            let is_background = background.contains(&id) || self.model[report].is_stray;
            let chance = if is_background { Chance::CERTAIN } else { Chance::default() };
            self.labels[report].words.push(made!(WordLabel { span, tag: Tag::Background, chance }));
        }
    }

    fn finish(self, answer: &Answer) -> Vec<(usize, Labels)> {
        let mut finished = Vec::new();
        for ((mut labels, model), shown) in self.labels.into_iter().zip(self.model).zip(&self.request.reports) {
            let kind = answer.kind.filter(|_| !model.is_stray);
            labels.kinds.extend(kind.map(|kind| made!(KindLabel { kind, chance: Chance::CERTAIN })));
            labels.real = if answer.kind.is_some() { Chance::CERTAIN } else { Chance::default() };
            labels.words.sort_by_key(|label| (label.span, label.tag));
            labels.words.dedup();
            (labels.cut_at, labels.model) = (shown.cut_at, Some(Box::new(model)));
            let own =
                |&member: &usize| (member, over(&self.readings[member].labels, labels.clone(), &shown.marks.counts));
            finished.extend(shown.members.iter().map(own));
        }
        finished
    }
}

/// The model's labels over a reading's own: a reviewer's stay, and the built-in ones stay where it was not asked.
fn over(own: &Labels, mut labels: Labels, marks: &[Mark]) -> Labels {
    let built_in = own.built_in.as_deref().unwrap_or(own);
    let key = |span: Span, in_title: bool| (!in_title, span);
    let mut counts = BTreeMap::new();
    for mark in marks.iter().filter(|mark| mark.is_parsed && !mark.in_title) {
        counts.insert(
            key(mark.span, false),
            made!(CountLabel { span: mark.span, chance: Chance::CERTAIN, by: Origin::Model }),
        );
    }
    // People who are told of without a number have no mark. They serve to describe victims, and give no toll.
    for label in built_in.counts.iter().filter(|label| !label.in_title && label.by == Origin::BuiltIn) {
        let is_quoted = labels.counts.iter().any(|it| !it.in_title && it.span.overlaps(label.span));
        let mut sentences = labels.words.iter().filter(|it| it.tag == Tag::Background && it.span.contains(label.span));
        let is_of_event = labels.real.is_likely() && sentences.any(|it| !it.chance.is_likely());
        let fate = label.fate.filter(|_| is_of_event && !is_quoted);
        let part = Chance::new(label.whole.get() + label.part.get());
        let label = made!(CountLabel { fate, part, whole: Chance::default(), source: None, ..label.clone() });
        counts.entry(key(label.span, false)).or_insert(label);
    }
    let reviewed = own.counts.iter().filter(|label| label.by == Origin::Reviewer);
    counts.extend(labels.counts.iter().chain(reviewed).map(|label| (key(label.span, label.in_title), label.clone())));
    labels.counts = counts.into_values().collect();
    let unknown = [Chance::new(1.0 / 8.0); 8];
    (labels.few_killed, labels.few_wounded) = (unknown, unknown);
    labels.built_in = Some(Box::new(built_in.clone()));
    labels
}

/// 0 for words within a sentence.
pub fn distance(words: Span, sentence: Span) -> usize {
    sentence.start.saturating_sub(words.start) + words.start.saturating_sub(sentence.end.saturating_sub(1))
}
