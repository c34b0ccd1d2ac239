//! DeBERTa's attention over one window, with every distance beyond [`REACH`] taken as that.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_tensor::Matrix;

use crate::WIDTH;
use crate::dense::SHAPES_FIT;
use crate::tensors::{Table, Tensors};
use crate::vectors::{at_least, exponentiate, vectorised};

const HEAD_WIDTH: usize = 64;
const REACH: usize = 64;
const DISTANCES: usize = 2 * REACH + 1;

/// A layer's vectors for each distance, from a key far before its query to one far after it.
pub(crate) struct Positions {
    queries: Vec<f32>,
    keys: Vec<f32>,
}

impl Positions {
    pub fn load(tensors: &Tensors, layer: &str) -> Self {
        let [queries, keys] = ["position_queries", "position_keys"].map(|name| {
            let table = Table::load(tensors, &format!("{layer}.{name}"));
            (0..DISTANCES).rev().flat_map(|row| table.row(row)).collect()
        });
        Self { queries, keys }
    }
}

/// The kernel and its working space.
#[derive(Default)]
pub(crate) struct Attention {
    gemm: GemmExecutor,
    scores: Vec<f32>,
    by_query: Vec<f32>,
    by_key: Vec<f32>,
    mixed: Vec<f32>,
    sums: Vec<f32>,
}

impl Attention {
    /// Each row of `projected` holds a query, a key and a value.
    pub fn apply(&mut self, projected: &[f32], positions: &Positions, output: &mut [f32]) {
        let length = output.len() / WIDTH;
        let scale = ((3 * HEAD_WIDTH) as f32).sqrt().recip();
        let multiply = |product: &mut [f32], left: Matrix, right: Matrix, alpha| {
            let (left, right) = (GemmInputA::Unpacked(left), GemmInputB::Unpacked(right));
            self.gemm.gemm(product, left, right, GemmOptions { alpha, ..GemmOptions::default() }).expect(SHAPES_FIT);
        };
        let scores = at_least(&mut self.scores, length * length);
        let by_query = at_least(&mut self.by_query, length * DISTANCES);
        let by_key = at_least(&mut self.by_key, length * DISTANCES);
        let mixed = at_least(&mut self.mixed, length * HEAD_WIDTH);
        let sums = at_least(&mut self.sums, length);
        for head in (0..WIDTH).step_by(HEAD_WIDTH) {
            let [queries, keys, values] = [0, 1, 2].map(|part| columns(projected, 3 * WIDTH, part * WIDTH + head));
            multiply(scores, queries, keys.transposed(), scale);
            multiply(by_query, queries, columns(&positions.keys, WIDTH, head).transposed(), scale);
            multiply(by_key, columns(&positions.queries, WIDTH, head), keys.transposed(), scale);
            vectorised(
                #[inline(always)]
                || {
                    for (query, scores) in scores.chunks_exact_mut(length).enumerate() {
                        add_positions(scores, query, &by_query[query * DISTANCES..][..DISTANCES], by_key);
                        sums[query] = exponentiate(scores);
                    }
                },
            );
            multiply(mixed, Matrix::from_data([length, length], &*scores), values, 1.0);
            for ((row, mixed), sum) in output.chunks_exact_mut(WIDTH).zip(mixed.chunks_exact(HEAD_WIDTH)).zip(&*sums) {
                let share = sum.recip();
                row[head..].iter_mut().zip(mixed).for_each(|(output, mixed)| *output = mixed * share);
            }
        }
    }
}

/// `by_query` has this query's score for each distance, and `by_key` a row of the keys' scores for each.
#[inline(always)]
fn add_positions(scores: &mut [f32], query: usize, by_query: &[f32], by_key: &[f32]) {
    let length = scores.len();
    let near = query.saturating_sub(REACH)..length.min(query + REACH);
    for (keys, distance) in [(0..near.start, 0), (near.end..length, DISTANCES - 1)] {
        let (own, theirs) = (by_query[distance], &by_key[distance * length..][keys.clone()]);
        scores[keys].iter_mut().zip(theirs).for_each(|(score, theirs)| *score += own + theirs);
    }
    let first = near.start + REACH - query;
    let theirs = by_key[first * length + near.start..].chunks(length + 1);
    for ((score, own), theirs) in scores[near].iter_mut().zip(&by_query[first..]).zip(theirs) {
        *score += own + theirs[0];
    }
}

/// One head's share of each row.
fn columns(rows: &[f32], row_width: usize, first: usize) -> Matrix<'_> {
    let shape = [rows.len() / row_width, HEAD_WIDTH];
    Matrix::from_slice_with_strides(shape, &rows[first..], [row_width, 1]).expect(SHAPES_FIT)
}
