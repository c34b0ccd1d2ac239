//! Fits the weights of a softmax over answers, by penalised maximum likelihood.
//!
//! The steps are whole passes in a fixed order, so the same examples give the same weights.

use std::collections::BTreeMap;

use crossread_model::weights::Asked;

/// How strongly each weight is pulled to 0, or to its prior. It keeps a sign that few events show from weighing much.
const PENALTY: f64 = 2.5;
const PASSES: usize = 300;
const FIRST_STEP: f64 = 0.3;

/// A question, and which of its answers are right. More than one may be.
pub struct Example {
    pub asked: Asked,
    pub right: Vec<bool>,
    pub weight: f64,
}

/// The rows of a weights file, sorted.
pub fn fit<'e>(examples: impl IntoIterator<Item = &'e Example>) -> String {
    let examples: Vec<_> = examples.into_iter().collect();
    let mut names = BTreeMap::new();
    let mut terms_of = |column, signs: &[(&'static str, f32)]| -> Vec<(usize, f64)> {
        let term = |&(sign, degree)| {
            let next = names.len();
            (*names.entry((column, sign)).or_insert(next), f64::from(degree))
        };
        signs.iter().map(term).collect()
    };
    let answers: Vec<Vec<_>> = examples
        .iter()
        .map(|it| it.asked.answers.iter().map(|(column, signs)| terms_of(*column, &signs.0)).collect())
        .collect();
    let mut priors = vec![0.0; names.len()];
    names.iter().for_each(|(&(column, sign), &at)| priors[at] = prior(column, sign));
    let mut weights = priors.clone();
    let (mut momentum, mut spread) = (vec![0.0; names.len()], vec![0.0; names.len()]);
    for pass in 0..PASSES {
        let mut slope: Vec<f64> =
            weights.iter().zip(&priors).map(|(weight, prior)| PENALTY * (weight - prior)).collect();
        for (example, answers) in examples.iter().zip(&answers) {
            add_slope(&weights, answers, example, &mut slope);
        }
        // Adam, with a step that shrinks to nothing.
        let step = FIRST_STEP * (1.0 - pass as f64 / PASSES as f64);
        let unbiased = |sum: f64, decay: f64| sum / (1.0 - decay.powi(pass as i32 + 1));
        for at in 0..weights.len() {
            momentum[at] = 0.9 * momentum[at] + 0.1 * slope[at];
            spread[at] = 0.99 * spread[at] + 0.01 * slope[at] * slope[at];
            weights[at] -= step * unbiased(momentum[at], 0.9) / (unbiased(spread[at], 0.99).sqrt() + 1e-8);
            if weights[at] * priors[at] < 0.0 {
                weights[at] = 0.0;
            }
        }
    }
    let rows = names.into_iter().filter(|&(_, at)| weights[at].abs() >= 0.005);
    rows.map(|((column, sign), at)| format!("{column}\t{sign}\t{:.2}\n", weights[at])).collect()
}

/// What a weight is pulled to. One that is listed never takes the other sign.
fn prior(column: &str, sign: &str) -> f64 {
    let rows = include_str!("../data/priors.tsv").lines().filter_map(|row| row.rsplit_once('\t'));
    let mut own = rows.filter(|(name, _)| name.split_once('\t') == Some((column, sign)));
    own.next().map_or(0.0, |(_, weight)| weight.parse().expect("a prior is a number"))
}

/// The slope of minus the log of the chance that one of the right answers is chosen.
fn add_slope(weights: &[f64], answers: &[Vec<(usize, f64)>], example: &Example, slope: &mut [f64]) {
    let right = &example.right;
    let odds: Vec<f64> =
        answers.iter().map(|terms| terms.iter().map(|&(at, degree)| weights[at] * degree).sum::<f64>().exp()).collect();
    let all: f64 = odds.iter().sum();
    let of_right: f64 = odds.iter().zip(right).filter(|(_, right)| **right).map(|(odds, _)| odds).sum();
    for ((terms, odds), &right) in answers.iter().zip(&odds).zip(right) {
        let surplus = odds / all - if right { odds / of_right } else { 0.0 };
        terms.iter().for_each(|&(at, degree)| slope[at] += example.weight * surplus * degree);
    }
}

#[cfg(test)]
mod tests {
    use crossread_model::weights::{About, Signs, Weights};

    use super::*;

    #[test]
    fn finds_the_share_of_cases_in_which_a_sign_is_right() {
        let signs = |clouds| {
            let mut signs = Signs::new();
            signs.note([("clouds", clouds)]);
            signs
        };
        let example = |day: usize| {
            let (clouds, rain) = (day < 1000, if day < 1000 { day % 10 < 8 } else { day % 10 < 1 });
            let answers = vec![("rain", signs(clouds)), ("no", Signs::default())];
            Example { asked: Asked { answers, about: About::default() }, right: vec![rain, !rain], weight: 30.0 }
        };
        let weights = Weights::parse(&fit(&(0..2000).map(example).collect::<Vec<_>>()));
        let percent = |clouds| (100.0 * weights.chance("rain", &signs(clouds), About::default)).round();
        assert_eq!([percent(true), percent(false)], [80.0, 10.0]);
    }
}
