//! Fits the weights that tell whether two reports are about one event, and cross-validates them by story.

use std::collections::BTreeMap;

use crossread_model::Report;
use crossread_model::terms::{hash, mix};
use crossread_model::weights::{About, Asked, Signs, Weights};
use crossread_reconcile::fitting::{COLUMN, candidates, events_by};
use crossread_reconcile::pile::Profile;
use rayon::prelude::*;
use serde::Deserialize;

use crate::fit::{Example, fit};
use crate::readings::Reader;

const FOLDS: u32 = 5;
/// Pairs taken from one pile, and what they weigh together. Piles count alike, however large.
const MOST_PAIRS: usize = 4000;
const PILE_WEIGHT: f64 = 2000.0;

/// A line of a pile's file.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Labelled {
    /// A keyed event, with the reports that are mainly about something else.
    Event { id: String, reports: Vec<Report>, stray: Vec<String> },
    /// A report, with the name of its story.
    Report {
        #[serde(flatten)]
        report: Report,
        story: serde_json::Value,
    },
}

impl Labelled {
    fn reports(self) -> Vec<(Report, u32)> {
        match self {
            Self::Event { id, reports, stray } => reports
                .into_iter()
                .filter(|report| !stray.contains(&report.id))
                .map(|report| (report, hash(&id)))
                .collect(),
            Self::Report { report, story } => vec![(report, hash(&story.to_string()))],
        }
    }
}

pub struct Pile {
    profiles: Vec<Profile>,
    stories: Vec<u32>,
    pairs: Vec<(usize, usize, Signs)>,
}

impl Pile {
    pub fn read(lines: Vec<Labelled>, reader: &Reader) -> anyhow::Result<Self> {
        let is_keyed = lines.iter().any(|line| matches!(line, Labelled::Event { .. }));
        let mut reports: Vec<_> = lines.into_iter().flat_map(Labelled::reports).collect();
        reports.sort_by(|a, b| a.0.id.cmp(&b.0.id));
        let (reports, stories): (Vec<_>, _) = reports.into_iter().unzip();
        let mut readings = reader.read(reports)?;
        readings.par_iter_mut().for_each(crossread_reconcile::judge_alone);
        let profiles: Vec<_> = readings.par_iter().map(Profile::of).collect();
        let mut pairs = candidates(&profiles);
        // Keyed events lie far apart, so they have none of the near misses that make a war hard to sort.
        pairs.retain(|(.., signs)| !(is_keyed && signs.0.iter().any(|(name, _)| name.starts_with("in a war"))));
        pairs.sort_by_key(|&(a, b, _)| mix(a as u64, b as u64));
        pairs.truncate(MOST_PAIRS);
        Ok(Self { profiles, stories, pairs })
    }

    fn fold(&self, report: usize) -> u32 {
        (mix(0, self.stories[report].into()) % u64::from(FOLDS)) as u32
    }
}

/// The rows of the weights file, fitted without the stories of one fold if one is given.
pub fn weights(piles: &[Pile], without: Option<u32>) -> String {
    let examples = piles.iter().flat_map(|pile| {
        let kept = pile.pairs.iter().filter(move |&&(a, b, _)| [a, b].iter().all(|&n| Some(pile.fold(n)) != without));
        kept.map(|(a, b, signs)| {
            let same = pile.stories[*a] == pile.stories[*b];
            let asked =
                Asked { answers: vec![(COLUMN, signs.clone()), ("no", Signs::default())], about: About::default() };
            Example { asked, right: vec![same, !same], weight: PILE_WEIGHT / pile.pairs.len() as f64 }
        })
    });
    fit(&examples.collect::<Vec<_>>())
}

/// Each pile's B-cubed F1, precision and recall. A report is scored by weights that never saw its story.
pub fn cross_validate(piles: &[Pile]) -> Vec<[f64; 3]> {
    let fitted: Vec<_> = (0..FOLDS).into_par_iter().map(|fold| Weights::parse(&weights(piles, Some(fold)))).collect();
    let score = |pile: &Pile| {
        let sizes = counts(pile.stories.iter().copied());
        let (mut precision, mut recall) = (0.0, 0.0);
        for (fold, weights) in (0..FOLDS).zip(&fitted) {
            for event in events_by(&pile.profiles, weights) {
                let together = counts(event.iter().map(|&n| pile.stories[n]));
                for story in event.iter().filter(|&&n| pile.fold(n) == fold).map(|&n| &pile.stories[n]) {
                    precision += together[story] / event.len() as f64 / pile.stories.len() as f64;
                    recall += together[story] / sizes[story] / pile.stories.len() as f64;
                }
            }
        }
        [2.0 * precision * recall / (precision + recall), precision, recall]
    };
    piles.iter().map(score).collect()
}

fn counts(stories: impl Iterator<Item = u32>) -> BTreeMap<u32, f64> {
    let mut counts = BTreeMap::new();
    stories.for_each(|story| *counts.entry(story).or_default() += 1.0);
    counts
}
