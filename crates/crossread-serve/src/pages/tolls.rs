//! The tolls at the head of an event's page.

use crossread::{Casualty, Estimate};
use crossread_casebook::Case;
use crossread_output::html::Evidence;
use crossread_output::{Cast, Item, Tone, phrasing};

pub struct Toll {
    pub label: &'static str,
    /// `None` where no report says.
    pub count: Option<Count>,
}

pub struct Count {
    pub qualifier: &'static str,
    pub best: String,
    /// "12 to 40", where the standing counts differ.
    pub spread: Option<String>,
    /// "sure", or who settled it. `None` while it is to be checked.
    pub settled: Option<&'static str>,
    pub link: String,
}

pub fn tolls<'a>(case: &'a Case, cast: &Cast<'a>, evidence: &mut Evidence) -> Vec<Toll> {
    let mut count = |estimate: &'a Estimate| Count {
        qualifier: phrasing::qualifier(estimate.bound),
        best: phrasing::number(estimate.best),
        spread: (estimate.low != estimate.high)
            .then(|| format!("{} to {}", phrasing::number(estimate.low), phrasing::number(estimate.high))),
        settled: settled(case, estimate),
        link: evidence.link(&Item {
            tone: Tone::Single,
            passages: cast.passages(&estimate.evidence),
            ..Item::default()
        }),
    };
    let entries = Casualty::ALL.iter().map(|&casualty| (casualty, case.comparison.record.get(casualty)));
    let shown = entries.filter(|(casualty, estimate)| estimate.is_some() || *casualty != Casualty::AttackersKilled);
    shown
        .map(|(casualty, estimate)| Toll { label: phrasing::casualty(casualty), count: estimate.map(&mut count) })
        .collect()
}

/// Why an entry needs no more looking at.
pub fn settled(case: &Case, estimate: &Estimate) -> Option<&'static str> {
    let is_decided = |cited: &crossread::Evidence| {
        let rulings = case.reports.iter().filter(|report| report.id == cited.report).flat_map(|it| &it.rulings);
        rulings.filter(|ruling| ruling.span.overlaps(cited.span)).any(|ruling| ruling.decision.is_some())
    };
    match estimate {
        Estimate { chosen: true, .. } => Some("chosen by a reviewer"),
        _ if estimate.low == estimate.high && estimate.evidence.iter().any(is_decided) => Some("checked by a reviewer"),
        _ => estimate.sure.then_some("sure"),
    }
}
