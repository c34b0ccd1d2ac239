//! Checks a draft's figures, quotations, names, dates and statements against its sources.
//!
//! The sources are first reconciled, which tells what was replaced or is contested. Each sentence
//! of the draft is then set beside the sources' nearest sentences. What cannot be placed is
//! `unsupported`, never `contradicted`. `docs/editor.md` gives the rules.

mod actors;
mod acts;
mod dates;
mod denials;
mod figures;
mod names;
mod people;
mod places;
mod qualms;
mod quotations;
pub(crate) mod sources;
mod speakers;
mod statements;
pub(crate) mod text;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::dates::Dates;
use self::figures::Figures;
use self::names::Names;
use self::qualms::Disputed;
use self::quotations::Quotations;
use self::sources::{Near, Place, SourceTexts};
use self::text::{Text, Word, within};
use crate::compare::{Chosen, reconcile};
use crate::{Check, Comparison, Note, Reading, SCHEMA, Span, Verdict};

/// One passage of the draft, beside the sources' nearest.
struct Line<'a> {
    draft: &'a Text<'a>,
    passage: usize,
    span: Span,
    words: &'a [Word],
    nearest: Vec<Near>,
    /// Whether it has a name that no source has, and so may be about something else.
    names_a_stranger: bool,
    /// The sources' passages that give the same casualties of the main event as it does.
    tolls: Vec<Place>,
}

impl Line<'_> {
    /// Whether a source has the very same words.
    fn is_copied(&self) -> bool {
        self.nearest.first().is_some_and(|near| near.verbatim)
    }
}

/// Checks a draft against its sources, by rules alone. The order of the sources makes no difference.
pub fn check(draft: Reading, sources: Vec<Reading>) -> Check {
    let comparison = reconcile(sources, &[], Chosen::AsSources);
    let mut notes = notes(&Text::new(&draft), &SourceTexts::new(&comparison.reports), &comparison);
    let grave = people::check(&draft, &comparison);
    notes.retain(|note| note.verdict != Verdict::Unchecked || !grave.iter().any(|it| it.span.overlaps(note.span)));
    notes.extend(grave);
    cite_originals(&mut notes, &comparison);
    let warnings = draft.warnings.iter().map(|warning| format!("the draft: {warning}"));
    let warnings = warnings.chain(comparison.warnings).collect();
    let sources = comparison.reports;
    let mut check =
        crate::made!(Check { schema: SCHEMA, verdict: Verdict::Unsupported, notes, draft, sources, warnings });
    check.settle();
    check
}

fn notes<'a>(draft: &'a Text<'a>, sources: &'a SourceTexts<'a>, comparison: &'a Comparison) -> Vec<Note> {
    let mut quotations = Quotations::new(draft, sources).check(draft);
    quotations.sort_by_key(|note| note.span);
    let figures = Figures::new(draft, sources, comparison);
    let (names, dates) = (Names::new(draft, sources), Dates::new(sources));
    let disputed = Disputed::among(comparison);
    let check_passage = |passage: usize| {
        let (span, words) = (draft.passages[passage].span, draft.passage_words(passage));
        let nearest = sources.nearest(words);
        let mut line = Line { draft, passage, span, words, nearest, names_a_stranger: false, tolls: Vec::new() };
        let of_names = if line.is_copied() { Vec::new() } else { names.check(&line) };
        line.names_a_stranger = of_names.iter().any(|note| note.verdict == Verdict::Unsupported);
        let mut notes = within(&quotations, span, |note| note.span).to_vec();
        // A quotation answers for its own words, so only what lies outside is checked further.
        let quoted = notes.len();
        let (of_figures, tolls) = figures.check(&line);
        line.tolls = tolls;
        notes.extend(of_figures);
        if !line.is_copied() {
            notes.extend(dates.check(&line));
            let is_new = |place: &Note| !of_names.iter().any(|name| name.span.overlaps(place.span));
            notes.extend(places::check(&line, sources, &comparison.record).filter(is_new));
        }
        notes.extend(of_names);
        let rest = notes.split_off(quoted);
        let outside = |note: &Note| !notes.iter().any(|quotation| quotation.span.overlaps(note.span));
        let rest: Vec<Note> = rest.into_iter().filter(outside).collect();
        notes.extend(rest);
        let whole = statements::check(&line, sources, &comparison.record, &notes);
        notes.extend(whole.into_iter().map(|note| disputed.temper(note, &line, sources)));
        notes
    };
    (0..draft.passages.len()).into_par_iter().with_min_len(8).flat_map_iter(check_passage).collect()
}

/// Moves evidence from a reprint to the first report of its origin, where that has the same sentence.
fn cite_originals(notes: &mut [Note], comparison: &Comparison) {
    let reports: FxHashMap<&str, (usize, &Reading)> =
        comparison.reports.iter().enumerate().map(|(at, r)| (&*r.report.id, (at, r))).collect();
    let mut moves = FxHashMap::default();
    for ids in comparison.origins.iter().filter(|ids| ids.len() > 1) {
        let mut copies: Vec<_> = ids.iter().filter_map(|id| reports.get(&**id)).collect();
        copies.sort_by_key(|(at, _)| *at);
        let mut first = FxHashMap::default();
        for (_, reading) in copies {
            for &sentence in &reading.sentences {
                let original = *first.entry(reading.words(sentence)).or_insert((*reading, sentence));
                moves.insert((&*reading.report.id, sentence), original);
            }
        }
    }
    // A quotation's changes point into the report that it cites.
    for evidence in notes.iter_mut().filter(|note| note.changes.is_empty()).flat_map(|note| &mut note.evidence) {
        let Some((_, reading)) = reports.get(&*evidence.report) else { continue };
        let (span, sentence) = (evidence.span, reading.sentence_of(evidence.span));
        if let Some((original, there)) = moves.get(&(&*reading.report.id, sentence)).filter(|_| sentence.contains(span))
        {
            evidence.span =
                Span::new(there.start + span.start - sentence.start, there.start + span.end - sentence.start);
            evidence.report.clone_from(&original.report.id);
        }
    }
}

/// "a", "a and b", "a, b, c, d and 3 more".
fn list(items: Vec<String>) -> String {
    crate::compare::doc::listed(items.iter().map(String::as_str), 4)
}
