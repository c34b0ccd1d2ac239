//! Small fitted weights, which choose among the answers that rules propose.
//!
//! Each answer comes with named signs. Its score is the sum of their weights in the answer's column, and a
//! softmax turns the scores into chances. A weights file has one `column`, `sign` and `weight` a line, parted by tabs.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::{ActorRole, Casualty, Evidence};

/// How many signs an explanation names.
const EXPLAINED: usize = 4;

/// What is so about an answer. The weighing is left to the weights.
#[derive(Debug, Clone, Default)]
pub struct Signs(pub Vec<(&'static str, f32)>);

impl Signs {
    /// Only the sign that always holds, whose weight is the answer's base rate.
    pub fn new() -> Self {
        Self(vec![("always", 1.0)])
    }

    /// Adds those of the signs that hold.
    pub fn note(&mut self, signs: impl IntoIterator<Item = (&'static str, bool)>) {
        self.0.extend(signs.into_iter().filter(|&(_, holds)| holds).map(|(name, _)| (name, 1.0)));
    }

    /// Adds a sign that holds by degrees. Keep it within a few units of 0.
    pub fn measure(&mut self, name: &'static str, degree: f32) {
        self.0.push((name, degree));
    }
}

/// One possible answer: the column of its weights, and its signs.
pub type Answer<'s> = (&'static str, &'s Signs);

/// What a question is about, so that the trainer can look up the right answer.
#[derive(Debug, Clone, Default)]
pub struct About {
    /// The entry of the toll.
    pub casualty: Option<Casualty>,
    /// The words in question.
    pub evidence: Vec<Evidence>,
    /// The count that each answer stands for.
    pub values: Vec<Option<u64>>,
    /// The names in question.
    pub names: Vec<String>,
    /// The role that they may have.
    pub role: Option<ActorRole>,
}

/// A question that was asked, as the trainer sees it.
#[derive(Debug, Clone)]
pub struct Asked {
    /// Each answer's column and signs.
    pub answers: Vec<(&'static str, Signs)>,
    /// What it is about.
    pub about: About,
}

/// Weights by column and sign. A sign that has none weighs nothing.
#[derive(Debug, Default)]
pub struct Weights {
    columns: FxHashMap<String, FxHashMap<String, f32>>,
    log: Option<Mutex<Vec<Asked>>>,
}

impl Weights {
    /// Reads a weights file. Comments and other lines that are no row are skipped.
    pub fn parse(rows: &str) -> Self {
        let mut weights = Self::default();
        for mut cells in rows.lines().map(|line| line.split('\t')) {
            if let (Some(column), Some(sign), Some(Ok(weight))) =
                (cells.next(), cells.next(), cells.next().map(str::parse))
            {
                weights.columns.entry(column.to_owned()).or_default().insert(sign.to_owned(), weight);
            }
        }
        weights
    }

    /// The same weights, keeping every question for [`Self::take_asked`].
    pub fn logging(self) -> Self {
        Self { log: Some(Mutex::default()), ..self }
    }

    /// The questions since the last call.
    pub fn take_asked(&self) -> Vec<Asked> {
        let take = |log: &Mutex<_>| std::mem::take(&mut *log.lock().unwrap_or_else(PoisonError::into_inner));
        self.log.as_ref().map(take).unwrap_or_default()
    }

    /// One weight, for a caller that weighs the same few signs very often.
    pub fn get(&self, column: &str, sign: &str) -> f32 {
        self.columns.get(column).and_then(|signs| signs.get(sign)).copied().unwrap_or(0.0)
    }

    /// The chance of each answer. They add up to 1.
    pub fn choose(&self, answers: &[Answer<'_>], about: impl FnOnce() -> About) -> Vec<f32> {
        if let Some(log) = &self.log {
            let answers = answers.iter().map(|&(column, signs)| (column, signs.clone())).collect();
            log.lock().unwrap_or_else(PoisonError::into_inner).push(Asked { answers, about: about() });
        }
        let scores: Vec<f32> = answers.iter().map(|&answer| self.terms(answer).map(|(_, term)| term).sum()).collect();
        let top = scores.iter().copied().fold(f32::MIN, f32::max);
        let sum: f32 = scores.iter().map(|score| (score - top).exp()).sum();
        scores.iter().map(|score| (score - top).exp() / sum).collect()
    }

    /// The chance that something is so. Its other answer has the column "no", and no signs.
    pub fn chance(&self, column: &'static str, signs: &Signs, about: impl FnOnce() -> About) -> f32 {
        self.choose(&[(column, signs), ("no", &Signs::default())], about)[0]
    }

    /// The signs that did most for one answer against another: "in the lead +1.8, of everyone +0.6".
    pub fn explain(&self, chosen: Answer<'_>, against: Answer<'_>) -> String {
        let mut terms: Vec<_> = self.terms(chosen).collect();
        for (sign, term) in self.terms(against) {
            match terms.iter_mut().find(|(known, _)| *known == sign) {
                Some((_, own)) => *own -= term,
                None => terms.push((sign, -term)),
            }
        }
        terms.retain(|&(sign, term)| sign != "always" && term >= 0.05);
        terms.sort_by(|a, b| b.1.total_cmp(&a.1));
        let told: Vec<_> = terms.iter().take(EXPLAINED).map(|(sign, term)| format!("{sign} {term:+.1}")).collect();
        told.join(", ")
    }

    fn terms<'s>(&'s self, (column, signs): Answer<'s>) -> impl Iterator<Item = (&'static str, f32)> + 's {
        let column = self.columns.get(column);
        signs.0.iter().filter_map(move |&(sign, degree)| Some((sign, degree * column?.get(sign)?)))
    }
}

/// A chance as log-odds, bounded so that no certainty outweighs every other sign.
pub fn log_odds(chance: f32) -> f32 {
    let chance = chance.clamp(0.002, 0.998);
    (chance / (1.0 - chance)).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weighs_the_signs_that_hold_and_names_those_in_favour() {
        let weights = Weights::parse("# invented\nrain\talways\t-1\nrain\tclouds\t3\nrain\twind\t-2\nrain\tfog\t9");
        let mut signs = Signs::new();
        signs.note([("clouds", true), ("wind", true), ("fog", false), ("unlisted", true)]);
        assert_eq!(weights.chance("rain", &signs, About::default), 0.5);
        assert_eq!(weights.explain(("rain", &signs), ("no", &Signs::default())), "clouds +3.0");
    }
}
