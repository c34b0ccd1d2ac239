//! The optional model pass: matches statements that share a meaning but few words.
//!
//! This crate runs no model. The caller lends one through [`Meaning`]. Embeddings propose pairs,
//! since an inference model finds contradictions between any two unrelated sentences; inference then
//! judges them. Whatever comes of it carries a `model_score`, and leaves every figure as the rules had it.

mod drafts;
mod findings;
mod pile;

pub use drafts::check_by_meaning;
pub use findings::compare_by_meaning;
pub use pile::stories_by_meaning;

/// A sentence-embedding model and an inference model.
///
/// Each method gives one answer for each input, in order, and the same answer every time.
pub trait Meaning: Sync {
    /// A vector of length 1 for each text. Texts about the same thing have a large dot product.
    fn embed(&self, texts: &[&str]) -> Vec<Vec<f32>>;

    /// For each `(premise, claim)`, how the premise bears on the claim.
    fn infer(&self, pairs: &[(&str, &str)]) -> Vec<Inference>;
}

/// How a premise bears on a claim. What the two scores leave of 1 is the score for neither.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Inference {
    /// The score, from 0 to 1, that the claim follows from the premise.
    pub entailment: f32,
    /// The score, from 0 to 1, that the premise rules the claim out.
    pub contradiction: f32,
}

impl Inference {
    /// An inference with these scores.
    pub fn new(entailment: f32, contradiction: f32) -> Self {
        Self { entailment, contradiction }
    }
}

/// The dot product. Eight sums side by side let the compiler use vector instructions.
fn similarity(a: &[f32], b: &[f32]) -> f32 {
    let ((a_lanes, a_rest), (b_lanes, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a_lanes.iter().zip(b_lanes) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

/// One vector for each text, whatever the model returns.
fn embed(model: &dyn Meaning, texts: &[&str]) -> Vec<Vec<f32>> {
    let mut vectors = model.embed(texts);
    vectors.resize(texts.len(), Vec::new());
    vectors
}

/// A score as it is shown. Further digits would differ from one processor to another.
fn shown(score: f32) -> Option<f64> {
    Some((f64::from(score).clamp(0.0, 1.0) * 100.0).round() / 100.0)
}
