//! Chooses the latest credible total among an entry's sides, or none.

use super::amount::Fit;
use super::claim::{Claim, independent};
use super::dispute::is_plain;
use super::side::{Course, Side};
use super::weigh::leading;
use crate::moment::{Moment, before};
use crate::weights::{About, Answer, Signs, Weights, log_odds};
use crate::{Casualty, Covers};

/// A wrong number is worse than a blank, so an entry is left blank when that is this likely to be right.
const BLANK: f32 = 0.4;

/// A side as the weights chose it.
pub(super) struct Choice {
    pub side: usize,
    /// The chance that it is the one to file.
    pub chance: f32,
    /// The signs that decided against the next best answer.
    pub signs: String,
}

/// `latest` is when the last report was published. `None` where the entry is better left blank. A vague word backs a count, but is never one itself.
pub(super) fn choose(
    sides: &[Side<'_>],
    (casualty, latest): (Casualty, Option<Moment>),
    course: Course,
    weights: &Weights,
) -> Option<Choice> {
    let leading: Vec<_> = leading(sides)
        .into_iter()
        .filter(|&at| !sides[at].withdrawn && !sides[at].claims.iter().any(|it| it.with_attackers))
        .collect();
    let open: Vec<_> = leading.iter().map(|&at| &sides[at]).collect();
    // What a source has itself put right is no candidate, whatever else speaks for it.
    let is_corrected = |old: &Side<'_>| {
        let lower = open.iter().filter(|new| {
            new.amount.size() < old.amount.size() && new.firm && new.claims.iter().any(|claim| claim.plain)
        });
        course == Course::Rises && { lower }.any(|new| new.replaces(old, course))
    };
    let candidates: Vec<_> =
        leading.into_iter().filter(|&at| !sides[at].is_vague() && !is_corrected(&sides[at])).collect();
    let likeliest = candidates.iter().map(|&at| sides[at].chance).reduce(f32::max)?;
    let signs: Vec<_> = candidates.iter().map(|&at| signs_of(&sides[at], &open, course)).collect();
    let mut blank = Signs::new();
    blank.note([
        ("of the wounded", casualty == Casualty::Wounded),
        ("of the missing", casualty == Casualty::Missing),
        (
            "later reports have nobody missing",
            casualty == Casualty::Missing && open.iter().all(|side| before(side.last, latest)),
        ),
        (
            "a vague total is larger",
            open.iter()
                .any(|it| it.is_vague() && candidates.iter().all(|&at| sides[at].amount.size() < it.amount.size())),
        ),
    ]);
    blank.measure("the likeliest seems whole", log_odds(likeliest) / 2.0);
    let mut answers: Vec<Answer<'_>> = signs.iter().map(|signs| ("best", signs)).collect();
    answers.push(("best.blank", &blank));
    let values = || candidates.iter().map(|&at| Some(sides[at].amount.value as u64)).chain([None]).collect();
    let chances = weights.choose(&answers, || About { casualty: Some(casualty), values: values(), ..About::default() });
    let mut ranked: Vec<_> = (0..answers.len()).collect();
    ranked.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]).then(b.cmp(&a)));
    let blank_wins = chances[candidates.len()] > BLANK && likeliest < 1.0;
    let first = ranked.iter().copied().find(|&at| at < candidates.len()).filter(|_| !blank_wins)?;
    let second = ranked.iter().copied().find(|&at| at != first)?;
    Some(Choice {
        side: candidates[first],
        chance: chances[first],
        signs: weights.explain(answers[first], answers[second]),
    })
}

fn is_at_odds(a: &Side<'_>, b: &Side<'_>, course: Course) -> bool {
    a.amount.fit(b.amount) == Fit::Conflict && is_plain(a, b, course)
}

fn signs_of(side: &Side<'_>, open: &[&Side<'_>], course: Course) -> Signs {
    let others = || open.iter().copied().filter(|other| !std::ptr::eq(*other, side) && !other.is_vague());
    let credible = || others().filter(|other| other.chance > 0.5);
    let backers = open
        .iter()
        .filter(|other| std::ptr::eq(**other, side) || (!other.is_vague() && other.amount.supports(side.amount)));
    let sources = independent(backers.flat_map(|other| &other.claims));
    let newer = others().filter(|other| other.replaces(side, course) && !is_at_odds(other, side, course));
    let outdated: f32 = newer.map(|other| (1.0 - other.chance.min(0.95)).ln()).sum();
    let leads = |claim: &&Claim<'_>| {
        let first = claim.doc.reading.figures.iter().find(|it| {
            it.covers == Covers::Whole
                && it.value.is_some()
                && claim.figures.iter().any(|own| own.measure == it.measure)
        });
        claim.figures.iter().any(|own| first.is_some_and(|first| first.span == own.span))
    };
    let mut signs = Signs::default();
    signs.measure("seems whole", log_odds(side.chance) / 2.0);
    signs.measure("no newer total replaces it", outdated.max(-4.0) / 2.0);
    signs.measure("independent sources", (sources as f32).ln());
    signs.note([
        (
            "the highest credible total",
            course == Course::Rises
                && side.chance > 0.5
                && credible().all(|other| other.amount.size() <= side.amount.size()),
        ),
        ("a report's first total", side.claims.iter().any(|claim| leads(&claim))),
        (
            "given in the latest report that has a total",
            side.last.is_some() && !others().any(|other| other.chance > 0.3 && before(side.last, other.last)),
        ),
        ("a later total differs", course == Course::Varies && credible().any(|other| before(side.last, other.first))),
        ("worked out", side.claims.iter().all(|claim| claim.derived)),
        ("a loose form of another total", credible().any(|other| side.amount.supports(other.amount))),
        (
            "disputed by a better supported total",
            credible().any(|other| other.voices > side.voices && is_at_odds(other, side, course)),
        ),
    ]);
    signs
}
