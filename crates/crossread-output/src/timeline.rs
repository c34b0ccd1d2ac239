//! The toll over time, with repeats of one figure folded into the report that first gave it.

use std::collections::{BTreeMap, BTreeSet};

use crossread::{Bound, Casualty, Comparison};
use rustc_hash::FxHashMap;

use crate::{Cast, Passage, phrasing};

/// The counts of one entry of the toll.
pub struct Series<'a> {
    pub label: &'static str,
    /// In order of time; the undated by their place in the course of the toll.
    pub steps: Vec<Step<'a>>,
    /// Each source, with the indexes of the steps that it gave, in order.
    pub lines: Vec<(&'a str, Vec<usize>)>,
}

/// One figure, and every report that gives it.
pub struct Step<'a> {
    pub value: u64,
    pub bound: Bound,
    pub state: State,
    /// The time that its words give, else that of its first report.
    pub as_of: Option<&'a str>,
    /// Never empty; the first is the earliest.
    pub passages: Vec<Passage<'a>>,
    sources: BTreeSet<&'a str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum State {
    Standing,
    Replaced,
    /// Already replaced when it was published.
    Stale,
}

impl State {
    pub fn word(self) -> &'static str {
        match self {
            Self::Standing => "standing",
            Self::Replaced => "replaced",
            Self::Stale => "stale",
        }
    }
}

impl Step<'_> {
    pub fn when(&self) -> String {
        self.as_of.map_or("undated".to_owned(), |iso| crate::safe::line(&phrasing::moment(iso)))
    }

    pub fn figure(&self) -> String {
        phrasing::bounded(self.value, self.bound)
    }
}

/// The entries whose figure was replaced over time. Rival figures alone are a conflict, not a rise.
pub fn series<'a>(cast: &Cast<'a>, comparison: &'a Comparison) -> Vec<Series<'a>> {
    let of = |&casualty: &Casualty| {
        let mut steps: Vec<Step> = Vec::new();
        let mut index_of = FxHashMap::default();
        for point in comparison.timeline.iter().filter(|point| point.casualty == casualty) {
            let Some(passage) = cast.passages([&point.evidence]).pop() else { continue };
            let state = match (point.stale, point.replaced) {
                (true, _) => State::Stale,
                (_, true) => State::Replaced,
                _ => State::Standing,
            };
            let worded = passage.figure().and_then(|figure| figure.coverage.as_ref()?.as_of.as_deref());
            // A report's own time is the finer, where its words name the same day.
            let published = point.published.as_deref();
            let as_of = worded
                .filter(|worded| worded.len() >= 10 && published.is_none_or(|it| !it.starts_with(worded)))
                .or(published);
            let (value, bound) = (point.value, point.bound);
            let index = *index_of.entry((value, bound, state)).or_insert_with(|| {
                steps.push(Step { value, bound, state, as_of, passages: Vec::new(), sources: BTreeSet::new() });
                steps.len() - 1
            });
            steps[index].passages.push(Passage { side: 0, ..passage });
            steps[index].sources.insert(&point.source);
        }
        let is_dated = steps.iter().all(|step| step.as_of.is_some());
        steps.sort_by_key(|step| {
            let time = step.as_of.and_then(phrasing::seconds).filter(|_| is_dated);
            (time, step.state != State::Replaced, step.state == State::Stale)
        });
        let moves = steps.iter().any(|step| step.value != steps[0].value)
            && steps.iter().any(|step| step.state != State::Standing);
        let mut lines = BTreeMap::<_, Vec<_>>::new();
        for (index, step) in steps.iter().enumerate().filter(|(_, step)| step.state != State::Stale) {
            step.sources.iter().for_each(|&source| lines.entry(source).or_default().push(index));
        }
        moves.then(|| Series { label: phrasing::casualty(casualty), steps, lines: lines.into_iter().collect() })
    };
    Casualty::ALL.iter().filter_map(of).collect()
}
