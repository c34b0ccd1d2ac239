//! Arithmetic on rows. Sums are taken in one order whatever the width of the processor's vectors, so that processors agree.

use rten_simd::{Isa, SimdOp, SimdUnaryOp};
use rten_vecmath::{Exp, MinMax};

const LANES: usize = 16;

/// Has the compiler use the processor's widest vectors for plain loops. The work must be inlined.
pub(crate) fn vectorised(work: impl FnOnce()) {
    struct Work<F>(F);
    impl<F: FnOnce()> SimdOp for Work<F> {
        type Output = ();

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) {
            (self.0)();
        }
    }
    Work(work).dispatch();
}

#[inline(always)]
pub(crate) fn sum_of(row: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    let (whole, rest) = row.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for values in whole {
        sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum += term(value));
    }
    let quarters: [f32; 4] = std::array::from_fn(|at| (sums[at] + sums[at + 8]) + (sums[at + 4] + sums[at + 12]));
    quarters.into_iter().chain(rest.iter().map(|&value| term(value))).sum()
}

/// Turns scores into weights in the proportions of their softmax, and gives the weights' sum.
#[inline(always)]
pub(crate) fn exponentiate(scores: &mut [f32]) -> f32 {
    let (_, top) = MinMax::new(scores).dispatch();
    // Smaller weights would be subnormal numbers, which are slow.
    scores.iter_mut().for_each(|score| *score = (*score - top).max(-40.0));
    Exp {}.map_mut(scores);
    sum_of(scores, |weight| weight)
}

/// The first items of a buffer, which grows but is never cleared.
pub(crate) fn at_least<T: Default + Clone>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    buffer.resize(buffer.len().max(length), T::default());
    &mut buffer[..length]
}
