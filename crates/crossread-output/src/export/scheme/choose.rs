//! Chooses one number among an event's standing counts by a scheme's rules, and says which rule did.

use std::collections::{BTreeMap, BTreeSet};

use crate::phrasing::{bounded, number};
use crossread::{Bound, Casualty, Certainty, Estimate, Evidence, Fate, Figure, Group, Reading, Scope, TollPoint};

use super::{Scheme, Step};
use crate::export::event::Event;

/// What a scheme files for one entry of the toll.
#[derive(Default)]
pub struct Choice {
    /// `None` where no report gives a figure, or only a word that the scheme does not convert.
    pub counts: Option<Counts>,
    /// The rule that chose it, or the reason why there is none. Empty where the reports are silent.
    pub why: String,
    pub evidence: Vec<Evidence>,
}

#[derive(Clone, Copy)]
pub struct Counts {
    pub low: u64,
    pub best: u64,
    pub high: u64,
}

impl Choice {
    pub fn best(&self) -> Option<u64> {
        self.counts.map(|counts| counts.best)
    }

    /// Whether the reports speak of such casualties, in words that give no number.
    pub fn is_uncounted(&self) -> bool {
        self.counts.is_none() && !self.evidence.is_empty()
    }
}

pub fn choose(event: &Event<'_>, scheme: &Scheme, casualty: Casualty) -> Choice {
    let Some(estimate) = event.comparison.record.get(casualty) else { return converted(event, scheme, casualty) };
    let choice = |best, bound, rule: &str, evidence| Choice {
        counts: Some(Counts { low: estimate.low.min(best), best, high: estimate.high.max(best) }),
        why: format!("{}, {rule}", bounded(best, bound)),
        evidence,
    };
    // Below the record's least count lie only people described one by one, who are part of a larger toll.
    let stands = |point: &&TollPoint| point.casualty == casualty && !point.replaced && point.value >= estimate.low;
    let mut points: Vec<&TollPoint> = event.comparison.timeline.iter().filter(stands).collect();
    if estimate.chosen {
        return choice(estimate.best, estimate.bound, "chosen by a reviewer", estimate.evidence.clone());
    }
    let rivals = |points: &[&TollPoint]| points.iter().map(|point| point.value).collect::<BTreeSet<_>>().len();
    let mut reasons = Vec::new();
    for &step in scheme.rules.choose.iter().chain(&[Step::Lowest]) {
        let left = narrowed(event, estimate, step, &points);
        if !left.is_empty() && rivals(&points) > 1 {
            reasons.extend((rivals(&left) < rivals(&points)).then(|| reason(step, estimate)));
            points = left;
        }
    }
    let Some(first) = points.first() else {
        return choice(estimate.best, estimate.bound, &estimate.why, estimate.evidence.clone());
    };
    let is_update = event.comparison.timeline.iter().any(|point| point.casualty == casualty && point.replaced);
    let rule = match reasons.is_empty() {
        true if is_update => "the only count that has not been replaced".into(),
        true => "the only count".into(),
        false => reasons.join(", then "),
    };
    choice(first.value, first.bound, &rule, points.iter().map(|point| point.evidence.clone()).collect())
}

fn reason(step: Step, estimate: &Estimate) -> &str {
    match step {
        Step::Supported => &estimate.why,
        Step::NotPerpetrators => "not the perpetrators' own claim",
        Step::Latest => "the latest count",
        Step::Majority => "the count that most independent reports give",
        Step::Lowest => "the lowest count",
        Step::Highest => "the highest count",
    }
}

/// The counts that one step keeps.
fn narrowed<'a>(event: &Event<'_>, estimate: &Estimate, step: Step, points: &[&'a TollPoint]) -> Vec<&'a TollPoint> {
    let keep = |test: &dyn Fn(&TollPoint) -> bool| points.iter().copied().filter(|point| test(point)).collect();
    let values = || points.iter().map(|point| point.value);
    let origin = |point: &TollPoint| event.original(&point.evidence.report).map(|first| &first.report);
    match step {
        Step::Supported => keep(&|point| point.value == estimate.best),
        Step::NotPerpetrators => keep(&|point| !is_perpetrators_claim(event, &point.evidence)),
        Step::Latest => {
            // A reprint makes no figure newer, so each count dates from the first copy that gives it.
            let mut first = BTreeMap::new();
            let key = |point: &TollPoint| (point.value, origin(point).map(|report| &report.id));
            for point in points {
                let day = point.published.as_deref().and_then(|published| published.get(..10));
                first
                    .entry(key(point))
                    .and_modify(|known: &mut Option<&str>| *known = day.min(*known).or(day).or(*known))
                    .or_insert(day);
            }
            let latest = first.values().copied().max().flatten();
            keep(&|point| first[&key(point)].is_none_or(|day| Some(day) == latest))
        }
        Step::Majority => {
            let mut voices = BTreeMap::<u64, BTreeSet<_>>::new();
            for point in points {
                voices.entry(point.value).or_default().insert(origin(point).map(|report| &report.id));
            }
            let most = voices.values().map(BTreeSet::len).max();
            keep(&|point| Some(voices[&point.value].len()) == most)
        }
        Step::Lowest => values().min().map_or(Vec::new(), |least| keep(&|point| point.value == least)),
        Step::Highest => values().max().map_or(Vec::new(), |most| keep(&|point| point.value == most)),
    }
}

/// Whether the speaker is the group that claimed the event, or is described by its name.
fn is_perpetrators_claim(event: &Event<'_>, evidence: &Evidence) -> bool {
    let (Some(group), Some(speaker)) = (&event.comparison.record.claimed_by, &evidence.speaker) else { return false };
    let group = group.to_lowercase();
    let names_group = |words: &str| words.to_lowercase().contains(group.trim_start_matches("the "));
    let described = |reading: &Reading| {
        let own = reading.attributions.iter().filter(|said| said.speaker.as_ref() == Some(speaker));
        own.flat_map(|said| &said.source).any(|&span| names_group(reading.words(span)))
    };
    names_group(speaker) || event.reading(&evidence.report).is_some_and(described)
}

/// The figures that the reports state as fact about the event as a whole.
pub fn whole_figures<'a>(event: &Event<'a>) -> impl Iterator<Item = (&'a Reading, &'a Figure)> {
    let figures = event.comparison.reports.iter().flat_map(|reading| reading.figures.iter().map(move |f| (reading, f)));
    figures.filter(|(_, figure)| {
        figure.scope() == Scope::Main
            && figure.certainty == Certainty::Stated
            && figure.part_of.is_none()
            && figure.replaced_by.is_none()
    })
}

/// Where no report has a number: the least of the vague words that the scheme converts.
fn converted(event: &Event<'_>, scheme: &Scheme, casualty: Casualty) -> Choice {
    let counts = |figure: &Figure| match (casualty, figure.fate()) {
        (Casualty::Killed, Some(Fate::Killed)) => figure.group != Some(Group::Attackers),
        (Casualty::AttackersKilled, Some(Fate::Killed)) => figure.group == Some(Group::Attackers),
        (Casualty::Wounded, Some(Fate::Wounded)) | (Casualty::Missing, Some(Fate::Missing)) => true,
        _ => false,
    };
    let vague = whole_figures(event).filter(|(_, figure)| figure.bound == Bound::Vague && counts(figure));
    let found = vague.map(|(reading, figure)| (value_of(reading.words(figure.span), scheme), reading, figure));
    let Some((value, reading, figure)) = found.min_by_key(|(value, ..)| (value.is_none(), *value)) else {
        return Choice::default();
    };
    let mut evidence = Evidence::default();
    (evidence.report, evidence.span) = (reading.report.id.clone(), figure.span);
    evidence.speaker = reading.speaker(figure.attribution).map(String::from);
    let words = reading.words(figure.span);
    Choice {
        counts: value.map(|best| Counts { low: best, best, high: best }),
        why: match value {
            Some(value) => format!("{}, the scheme's number for \"{words}\"", number(value)),
            None => format!("left empty, as the scheme has no number for \"{words}\""),
        },
        evidence: vec![evidence],
    }
}

/// The number for the longest of the scheme's phrases among some words: "tens of thousands" is not "tens".
fn value_of(words: &str, scheme: &Scheme) -> Option<u64> {
    let words = words.to_lowercase();
    let padded = format!(
        " {} ",
        words.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    );
    let (phrase, value) = scheme
        .vague
        .iter()
        .filter(|(phrase, _)| padded.contains(&format!(" {phrase} ")))
        .max_by_key(|(phrase, _)| phrase.len())?;
    // A scale that the phrase leaves out would make its number far too small or too large.
    let rest = padded.replacen(phrase, "", 1);
    let is_scaled = rest
        .split(' ')
        .any(|word| ["ten", "dozen", "hundred", "thousand", "million"].contains(&word.trim_end_matches('s')));
    (!is_scaled).then_some(*value)
}
