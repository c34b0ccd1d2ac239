//! Finds the reports that are copies, cuts or light rewrites of one text.
//!
//! A text is sketched by a fixed sample of its runs of words. Quotations are left out, since independent
//! reports print the same statement, and a cut is measured against its own length, not the original's.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::merge::merge;
use crate::sets::Sets;
use crate::terms::{Cover, Words, mix, shared};
use crate::{Reading, Span};

/// Words in a run. Stop words are skipped, so a run spans about twice as many.
const RUN: usize = 3;
/// Runs kept in a sketch: enough to tell a share to within a few points.
const SAMPLE: usize = 160;
/// Only this many telling words are sketched. A wire story is cut from the bottom, and pages end in clutter.
const OPENING: usize = 400;
/// A copy has this share of the shorter text's runs in common with the other, beyond a stock sentence's worth.
/// One changed word breaks three runs, so even a light rewrite keeps far less than all.
const COPY_SHARE: f32 = 0.22;
const STOCK_RUNS: f32 = 7.0;
/// With fewer runs than this outside its quotations, a text is sketched whole: it is little but the quotations.
const LEAST_RUNS: usize = 20;
/// A text is looked up by this many of its runs, and tried against this many earlier texts for each.
/// The faintest copy still shares about five of them, and a chain of pairs is enough to make a group.
const PROBES: usize = 24;
const NEIGHBOURS: usize = 2;
/// However short the texts, one or two runs in common are chance.
const LEAST_COMMON: f32 = 3.0;

/// What is kept of a text to recognise its copies.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sketch {
    /// The hash of all its words, which settles texts too short to sample.
    pub whole: u32,
    /// The least hashes of its runs, sorted.
    pub runs: Vec<u32>,
}

impl Sketch {
    pub fn new(reading: &Reading, words: &Words) -> Self {
        let whole = words.all().iter().fold(0, |hash, word| mix(hash, word.stem.into()));
        let mut quotations: Vec<Span> =
            reading.attributions.iter().flat_map(|said| &said.quotations).copied().collect();
        quotations.sort_unstable();
        let mut runs = runs_outside(words, &quotations);
        if runs.len() < LEAST_RUNS {
            runs = runs_outside(words, &[]);
        }
        if runs.len() > 2 * SAMPLE {
            let limit = *runs.select_nth_unstable(2 * SAMPLE).1;
            runs.retain(|&run| run <= limit);
        }
        runs.sort_unstable();
        runs.dedup();
        runs.truncate(SAMPLE);
        runs.shrink_to_fit();
        Self { whole: whole as u32, runs }
    }

    /// How much two texts have in common, where 1 is the least that makes a copy.
    pub fn overlap(&self, other: &Self) -> f32 {
        if self.whole == other.whole && self.runs == other.runs {
            return 1.0 / COPY_SHARE;
        }
        // Below the lower of the two ceilings, both sketches hold every run of their texts.
        let ceiling = |sketch: &Self| sketch.runs.get(SAMPLE - 1).copied().unwrap_or(u32::MAX);
        let ceiling = ceiling(self).min(ceiling(other));
        let sampled = |sketch: &Self| sketch.runs.partition_point(|&run| run <= ceiling);
        let (common, shorter) = (shared(&self.runs, &other.runs), sampled(self).min(sampled(other)));
        let sampling = ceiling as f32 / u32::MAX as f32;
        let needed = COPY_SHARE * shorter as f32 + STOCK_RUNS * sampling;
        common as f32 / needed.max(LEAST_COMMON)
    }
}

fn runs_outside(words: &Words, quotations: &[Span]) -> Vec<u32> {
    let mut quotations = Cover::new(quotations.iter().copied());
    let telling = words.all().iter().filter(|word| !word.stop && !quotations.holds(word.span()));
    let stems: Vec<_> = telling.take(OPENING).map(|word| u64::from(word.stem)).collect();
    stems.windows(RUN).map(|run| (run.iter().fold(0, |hash, &stem| mix(hash, stem)) >> 32) as u32).collect()
}

/// Groups the texts, each an id and a sketch, by origin. `declared` are pairs of indexes that are copies whatever their words.
pub(crate) fn origins<'a>(
    texts: impl Iterator<Item = (&'a str, &'a Sketch)>,
    declared: impl Iterator<Item = (usize, usize)>,
) -> Vec<Vec<usize>> {
    let (ids, sketches): (Vec<_>, Vec<_>) = texts.unzip();
    let mut postings = Vec::new();
    for (index, sketch) in sketches.iter().enumerate() {
        postings.extend(sketch.runs.iter().chain([&sketch.whole]).map(|&run| (run, index)));
    }
    postings.sort_unstable();
    // A cut's least runs are not its original's least, so each text probes with its own and is found by all.
    let mut pairs = Vec::new();
    for texts in postings.chunk_by(|a, b| a.0 == b.0).filter(|texts| texts.len() > 1) {
        for (at, &(run, text)) in texts.iter().enumerate() {
            if run == sketches[text].whole || sketches[text].runs.get(PROBES).is_none_or(|&limit| run < limit) {
                let near = texts[at.saturating_sub(NEIGHBOURS)..texts.len().min(at + NEIGHBOURS + 1)].iter();
                pairs.extend(near.chain(&texts[..1]).map(|&(_, other)| (text.min(other), text.max(other))));
            }
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    let overlap = |a: usize, b: usize| sketches[a].overlap(sketches[b]);
    let pairs: Vec<_> =
        pairs.into_par_iter().with_min_len(512).filter(|&(a, b)| a != b && overlap(a, b) >= 1.0).collect();
    // Merging by the average keeps a story that borrows from two agencies from making them one voice.
    let found = merge(&ids, &pairs, &overlap, 1.0);
    let mut sets = Sets::new(ids.len());
    for (a, b) in found.iter().flat_map(|group| group.iter().map(|&member| (group[0], member))).chain(declared) {
        sets.join(a, b);
    }
    sets.into_groups()
}
