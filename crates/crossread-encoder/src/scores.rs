//! What the encoder's outputs mean. The columns are those of `training/labeller/heads.py`.

use std::ops::Range;

use crate::pieces::Piece;
use crate::windows::Layout;

const FATE: usize = 0;
const COVERS: usize = 4;
const UNSOURCED: usize = 10;
const SEEKS_SOURCE: usize = 11;
const IS_SOURCE: usize = 43;
const SOURCE_WIDTH: usize = 32;
const VICTIM: usize = 75;
const REAL: usize = 88;
const KIND: usize = 89;
const FEW_KILLED: usize = 121;
const FEW_WOUNDED: usize = 129;
/// How many scores a piece has.
pub const COLUMNS: usize = 137;

/// Something that is so of some words, or is not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flag {
    /// A count that its own report replaces.
    Replaced = 8,
    /// A count beside which its own report sets a rival.
    Disputed = 9,
    /// Any naming of one who claimed the event or is blamed for it.
    Doer = 79,
    /// One whom the sentence says did it.
    Blamed,
    /// One who says that they did it.
    Claimed,
    /// One who says that they did not.
    Denied,
    /// Where it happened.
    Place,
    /// When it happened.
    Day,
    /// Words that say what happened.
    What,
    /// A sentence about another event.
    Background,
    /// A sentence that takes a side in a dispute.
    Contested,
}

/// The scores of the pieces that were read.
pub struct Scores {
    layout: Layout,
    /// For each window, a row for each piece.
    rows: Vec<Vec<f32>>,
}

/// The mean of the scores of some pieces.
pub struct Mean {
    scores: [f32; COLUMNS],
    window: usize,
}

impl Scores {
    pub(crate) fn new(layout: Layout, rows: Vec<Vec<f32>>) -> Self {
        Self { layout, rows }
    }

    /// The byte from which the text was left unread, if it was too long.
    pub fn cut_at(&self) -> Option<usize> {
        self.layout.cut_at
    }

    /// The scores of some words of the body; `None` if they were not read.
    pub fn of(&self, bytes: Range<usize>) -> Option<Mean> {
        let windows = &self.layout.windows;
        let at = windows.partition_point(|window| window.body.last().is_none_or(|last| last.bytes.end <= bytes.start));
        let window = windows.get(at)?;
        let pieces = covered(&window.body, bytes)?;
        Some(self.mean(at, window.head + pieces.start..window.head + pieces.end))
    }

    /// The same for words of the headline.
    pub fn of_title(&self, bytes: Range<usize>) -> Option<Mean> {
        covered(&self.layout.title, bytes).map(|pieces| self.mean(0, 1 + pieces.start..1 + pieces.end))
    }

    /// The chance that the report is about a real event that harmed people, and that of each kind.
    pub fn event(&self) -> (f32, [f32; FEW_KILLED - KIND]) {
        let opening = self.mean(0, 0..self.layout.windows[0].ids.len()).scores;
        (sigmoid(opening[REAL]), std::array::from_fn(|kind| sigmoid(opening[KIND + kind])))
    }

    /// For the killed and for the wounded, the chances that the report counts none, one of 1 to 6, or more.
    pub fn few(&self) -> [[f32; 8]; 2] {
        [FEW_KILLED, FEW_WOUNDED].map(|first| softmax(&self.rows[0][first..]))
    }

    /// The chance that a count has no source, and for each piece near it, the chance that it names the source.
    pub fn sources(&self, count: &Mean) -> (f32, Vec<(Range<usize>, f32)>) {
        let window = &self.layout.windows[count.window];
        let seeks = &count.scores[SEEKS_SOURCE..][..SOURCE_WIDTH];
        let rows = self.rows[count.window].chunks_exact(COLUMNS).skip(window.head).take(window.body.len());
        let scale = (SOURCE_WIDTH as f32).sqrt().recip();
        let score = |row: &[f32]| scale * seeks.iter().zip(&row[IS_SOURCE..]).map(|(a, b)| a * b).sum::<f32>();
        let mut chances: Vec<_> = [count.scores[UNSOURCED]].into_iter().chain(rows.map(score)).collect();
        normalise(&mut chances);
        (chances[0], window.body.iter().map(|piece| piece.bytes.clone()).zip(chances.into_iter().skip(1)).collect())
    }

    fn mean(&self, window: usize, rows: Range<usize>) -> Mean {
        let (mut scores, share) = ([0.0; COLUMNS], (rows.len() as f32).recip());
        for row in self.rows[window][rows.start * COLUMNS..rows.end * COLUMNS].chunks_exact(COLUMNS) {
            scores.iter_mut().zip(row).for_each(|(mean, score)| *mean += score * share);
        }
        Mean { scores, window }
    }
}

impl Mean {
    /// The chance that the flag holds.
    pub fn chance(&self, flag: Flag) -> f32 {
        sigmoid(self.scores[flag as usize])
    }

    /// The chances that a count is of no casualties, of the killed, of the wounded and of the missing.
    pub fn fate(&self) -> [f32; 4] {
        softmax(&self.scores[FATE..])
    }

    /// If it is of casualties, the chances that it is the whole count, a part, another event's, or unclear.
    pub fn covers(&self) -> [f32; 4] {
        softmax(&self.scores[COVERS..])
    }

    /// The chances that a name is no victim's of this event, or that of one who was killed, wounded or missing.
    pub fn victim(&self) -> [f32; 4] {
        softmax(&self.scores[VICTIM..])
    }
}

fn covered(pieces: &[Piece], bytes: Range<usize>) -> Option<Range<usize>> {
    let first = pieces.partition_point(|piece| piece.bytes.end <= bytes.start);
    let end = pieces.partition_point(|piece| piece.bytes.start < bytes.end);
    (first < end).then_some(first..end)
}

fn sigmoid(score: f32) -> f32 {
    (1.0 + (-score).exp()).recip()
}

/// Over the first `N` scores.
fn softmax<const N: usize>(scores: &[f32]) -> [f32; N] {
    let mut chances = std::array::from_fn(|at| scores[at]);
    normalise(&mut chances);
    chances
}

fn normalise(scores: &mut [f32]) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let sum: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= sum);
}
