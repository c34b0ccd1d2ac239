//! Gathers passages that share their words, without trying every pair.

use rustc_hash::FxHashMap;

use super::doc::Doc;
use crate::Span;
use crate::terms::{Cues, Stem, Word, content, shared};

/// A passage is looked up by its rarest few words, among the latest few gatherings that have each.
const PROBES: usize = 5;
const POSTINGS: usize = 8;

/// A sentence, or the quoted part of one.
pub(super) struct Passage<'a> {
    pub doc: &'a Doc<'a>,
    pub span: Span,
    pub attribution: Option<usize>,
    pub words: &'a [Word],
    pub stems: Vec<Stem>,
}

impl<'a> Passage<'a> {
    pub fn new(doc: &'a Doc<'a>, span: Span, attribution: Option<usize>) -> Self {
        let words = doc.words.within(span);
        let words = &words[..words.len().min(120)];
        Self { doc, span, attribution, words, stems: content(words) }
    }

    /// The words that two passages share, and their share of the two together (Dice's coefficient).
    pub fn likeness(&self, other: &Self) -> (usize, f32) {
        let common = shared(&self.stems, &other.stems);
        (common, 2.0 * common as f32 / (self.stems.len() + other.stems.len()).max(1) as f32)
    }

    /// Whether one passage negates a word that the other, which negates nothing, states.
    pub fn denies(&self, other: &Self) -> bool {
        let one_way = |a: &Self, b: &Self| {
            let negations = a.words.iter().enumerate().filter(|(_, word)| word.is(Cues::NEGATES));
            let mut negated = negations.filter_map(|(at, negation)| {
                let word = a.words[at + 1..].iter().take(3).find(|word| !word.stop)?;
                let between = a.doc.reading.words(Span::new(negation.span().end, word.span().start));
                (!between.contains([',', ';', ':', '—'])).then_some(word)
            });
            negated.any(|word| b.stems.contains(&word.stem)) && !Cues::among(b.words).contains(Cues::NEGATES)
        };
        one_way(self, other) || one_way(other, self)
    }

    /// Whether each gives a number that the other does not.
    pub fn counts_otherwise(&self, other: &Self) -> bool {
        let values = |passage: &Self| {
            let figures = &passage.doc.reading.figures;
            let rest = &figures[figures.partition_point(|figure| figure.span.start < passage.span.start)..];
            rest.iter()
                .take(16)
                .take_while(|figure| figure.span.start < passage.span.end)
                .filter_map(|figure| figure.value)
                .collect::<Vec<_>>()
        };
        let (a, b) = (values(self), values(other));
        a.iter().any(|value| !b.contains(value)) && b.iter().any(|value| !a.contains(value))
    }

    /// The first words, to name a finding by.
    pub fn opening(&self) -> String {
        let mut words = self.doc.reading.words(self.span).split_whitespace();
        let opening = words.by_ref().take(9).collect::<Vec<_>>().join(" ");
        let opening: String = opening.trim_end_matches([',', '.', ';', ':']).chars().take(120).collect();
        if words.next().is_some() { opening + "…" } else { opening }
    }
}

/// Puts each passage with the earlier one that `score` likes best, or at the head of a gathering of its own.
pub(super) fn gather<'a>(
    passages: Vec<Passage<'a>>,
    score: impl Fn(&Passage<'a>, &Passage<'a>) -> Option<f32>,
) -> Vec<Vec<Passage<'a>>> {
    let mut gatherings: Vec<Vec<Passage<'a>>> = Vec::new();
    let mut index = FxHashMap::<Stem, Vec<u32>>::default();
    let mut candidates = Vec::new();
    for passage in passages {
        let mut postings: Vec<_> = passage.stems.iter().filter_map(|stem| index.get(stem)).collect();
        postings.sort_by_key(|found| found.len());
        candidates.clear();
        candidates.extend(
            postings.iter().take(PROBES).flat_map(|found| found.iter().rev().take(POSTINGS)).map(|&n| n as usize),
        );
        candidates.sort_unstable();
        candidates.dedup();
        let others = candidates.iter().filter(|&&n| gatherings[n][0].doc.index != passage.doc.index);
        let scored = others.filter_map(|&n| Some((score(&gatherings[n][0], &passage)?, n)));
        if let Some((_, best)) = scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))) {
            gatherings[best].push(passage);
        } else {
            passage.stems.iter().for_each(|&stem| index.entry(stem).or_default().push(gatherings.len() as u32));
            gatherings.push(vec![passage]);
        }
    }
    gatherings
}
