//! What a pile is about, from the words that its reports open with.

use rustc_hash::FxHashMap;

use crate::words::Stem;

pub(super) struct OpeningWords {
    /// How many reports open with each word.
    openers: FxHashMap<Stem, u32>,
    reports: usize,
    typicality: Vec<f32>,
}

impl OpeningWords {
    /// Each opening is sorted.
    pub fn new(openings: &[Vec<Stem>]) -> Self {
        let mut all = Self { openers: FxHashMap::default(), reports: openings.len(), typicality: Vec::new() };
        openings.iter().flatten().for_each(|&word| *all.openers.entry(word).or_default() += 1);
        let nearness: Vec<_> = openings.iter().map(|opening| all.nearness(opening, opening)).collect();
        let mean = nearness.iter().sum::<f32>() / nearness.len().max(1) as f32;
        all.typicality = nearness.iter().map(|own| ((own + 0.05) / (mean + 0.05)).ln() * 2.0).collect();
        all
    }

    /// The share of the other reports that open with a word, averaged over the words and scaled to about 1.
    /// `own` is the opening of the report that has them.
    pub fn nearness(&self, words: &[Stem], own: &[Stem]) -> f32 {
        let others =
            |word| self.openers.get(word).map_or(0, |reports| reports - u32::from(own.binary_search(word).is_ok()));
        let uses: f32 = words.iter().map(|word| others(word) as f32).sum();
        4.0 * uses / (words.len().max(1) * self.reports.saturating_sub(1).max(1)) as f32
    }

    /// Below 0 for a report that opens less like the rest than they do.
    pub fn typicality(&self, report: usize) -> f32 {
        self.typicality[report]
    }
}
