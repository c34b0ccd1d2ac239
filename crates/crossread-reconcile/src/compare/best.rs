//! Chooses the latest credible total among an entry's sides, or none.

use super::amount::Fit;
use super::claim::{Claim, SOURCES, independent};
use super::dispute::is_plain;
use super::doc::{distinct, is_within_first};
use super::side::{Course, Side};
use super::weigh::leading;
use crate::moment::{Moment, before};
use crate::weights::{About, Answer, Signs, Weights, log_odds};
use crate::{Bound, Casualty, Covers, Figure, Order};

/// A wrong number is worse than a blank, so an entry is left blank when that is this likely to be right.
const BLANK: f32 = 0.3;

/// A side as the weights chose it.
pub(super) struct Choice {
    pub side: usize,
    /// The chance that it is the one to file.
    pub chance: f32,
    /// The signs that decided against the next best answer.
    pub signs: String,
}

/// What is known of an entry apart from its sides.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub casualty: Casualty,
    /// When the last report was published.
    pub latest: Option<Moment>,
    /// The death toll that is filed. It rises, so it tells which reports are the latest where their dates do not.
    pub dead: Option<u64>,
    pub voices: usize,
}

/// `None` where the entry is better left blank. A vague word backs a count, but is never one itself.
pub(super) fn choose(sides: &[Side<'_>], entry: Entry, course: Course, weights: &Weights) -> Option<Choice> {
    let Entry { casualty, latest, voices, .. } = entry;
    let mut leading: Vec<_> = leading(sides)
        .into_iter()
        .filter(|&at| !sides[at].withdrawn && !sides[at].claims.iter().any(|it| it.with_attackers))
        .collect();
    let all: Vec<_> = leading.iter().map(|&at| &sides[at]).collect();
    leading.retain(|&at| !is_passed_over(&sides[at], &all));
    let open: Vec<_> = leading.iter().map(|&at| &sides[at]).collect();
    // What a source has itself put right is no candidate, whatever else speaks for it.
    let is_corrected = |old: &Side<'_>| {
        let lower = open.iter().filter(|new| {
            new.amount.size() < old.amount.size() && new.firm && new.claims.iter().any(|claim| claim.plain)
        });
        course == Course::Rises && { lower }.any(|new| new.replaces(old, course))
    };
    let is_candidate = |side: &Side<'_>| !side.is_vague() && !is_corrected(side) && !is_rounded(side, &open);
    let candidates: Vec<_> = leading.into_iter().filter(|&at| is_candidate(&sides[at])).collect();
    let likeliest = candidates.iter().map(|&at| sides[at].chance).reduce(f32::max)?;
    let signs: Vec<_> = candidates.iter().map(|&at| signs_of(&sides[at], &open, entry, course)).collect();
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
    let counting = distinct(candidates.iter().flat_map(|&at| &sides[at].claims).map(|claim| claim.doc.voice));
    blank.measure(
        "few of the reports give a count, and none that is plainly whole",
        (voices as f32 / counting.max(1) as f32).ln().min(2.0) * 2.0 * (1.0 - likeliest),
    );
    blank.measure("the likeliest seems whole", log_odds(likeliest) / 2.0);
    let mut answers: Vec<Answer<'_>> = signs.iter().map(|signs| ("best", signs)).collect();
    answers.push(("best.blank", &blank));
    let values = || candidates.iter().map(|&at| Some(sides[at].amount.value as u64)).chain([None]).collect();
    let chances = weights.choose(&answers, || About { casualty: Some(casualty), values: values(), ..About::default() });
    let mut ranked: Vec<_> = (0..answers.len()).collect();
    ranked.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]).then(b.cmp(&a)));
    // No key counts attackers, so the weights cannot tell when that entry is better left blank.
    let is_offered = casualty == Casualty::AttackersKilled
        || (course == Course::Rises && candidates.iter().flat_map(|&at| &sides[at].claims).any(is_offered_as_total));
    let blank_wins = chances[candidates.len()] > BLANK && likeliest < 1.0 && !is_offered;
    let first = ranked.iter().copied().find(|&at| at < candidates.len()).filter(|_| !blank_wins)?;
    let second = ranked.iter().copied().find(|&at| at != first)?;
    Some(Choice {
        side: candidates[first],
        chance: chances[first],
        signs: weights.explain(answers[first], answers[second]),
    })
}

/// A reporter who has someone's far higher claim, and still leads with a lower total, does not take it for the latest.
fn is_passed_over(side: &Side<'_>, open: &[&Side<'_>]) -> bool {
    let lower = || open.iter().filter(|it| !it.is_vague() && 2.0 * it.amount.size() < side.amount.size());
    let start = |claim: &Claim<'_>| claim.figures.first().map(|figure| figure.span.start);
    let led_by_less = |claim: &Claim<'_>| {
        let mut totals = lower().flat_map(|it| it.claims.iter().take(SOURCES)).filter(|it| it.plain && is_in_lead(it));
        claim.attribution().is_some() && totals.any(|it| it.doc.index == claim.doc.index && start(it) < start(claim))
    };
    side.order <= Order::Unmarked && side.voices == 1 && side.claims.iter().take(SOURCES).all(led_by_less)
}

/// "About 25" stands for a source's 24, and "more than 500" for the 525 that its own report gives below.
fn is_rounded(side: &Side<'_>, open: &[&Side<'_>]) -> bool {
    let size = side.amount.size();
    let stands_for = |exact: &Side<'_>| match side.amount.bound {
        Bound::About => {
            exact.amount.bound == Bound::Exact && side.amount.supports(exact.amount) && !before(exact.last, side.first)
        }
        Bound::MoreThan => {
            size < exact.amount.size() && exact.amount.size() <= 1.2 * size && exact.shares_a_report(side)
        }
        _ => false,
    };
    let is_cited = |it: &Side<'_>| it.claims.iter().any(|claim| claim.attribution().is_some());
    open.iter().any(|it| it.firm && it.chance > 0.5 && is_cited(it) && stands_for(it))
}

fn is_at_odds(a: &Side<'_>, b: &Side<'_>, course: Course) -> bool {
    a.amount.fit(b.amount) == Fit::Conflict && is_plain(a, b, course)
}

/// In its report's first sentence with a count of casualties.
fn is_in_lead(claim: &Claim<'_>) -> bool {
    let reading = claim.doc.reading;
    let lead = reading.figures.iter().find(|it| it.is_casualty()).map(|first| reading.sentence_of(first.span));
    claim.figures.iter().any(|figure| lead.is_some_and(|lead| lead.contains(figure.span)))
}

/// A plain total in its report's first sentences, or one source's list: "21 pupils and three staff, police said".
fn is_offered_as_total(claim: &Claim<'_>) -> bool {
    let opens = |figure: &&Figure| is_within_first(4, claim.doc.reading, figure.span);
    let is_list = claim.derived && claim.firm && claim.attribution().is_some() && !is_confined(claim);
    is_list || (claim.plain && claim.figures.iter().any(opens))
}

/// By an area or a limit, below its report's first sentences.
fn is_confined(claim: &Claim<'_>) -> bool {
    claim.figures.iter().any(|figure| {
        let opens = is_within_first(2, claim.doc.reading, figure.span);
        figure.coverage.as_ref().is_some_and(|it| !it.limits.is_empty() || (!opens && it.area.is_some()))
    })
}

fn signs_of(side: &Side<'_>, open: &[&Side<'_>], entry: Entry, course: Course) -> Signs {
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
    let dead = || side.claims.iter().filter_map(|claim| claim.doc.reading.toll.killed);
    let of_several = entry.voices > 1 && entry.dead.is_some();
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
        ("a later total differs", course == Course::Varies && credible().any(|other| before(side.last, other.first))),
        ("only in reports with fewer dead", of_several && dead().max().is_some_and(|dead| Some(dead) < entry.dead)),
        ("only in reports with more dead", of_several && dead().min().is_some_and(|dead| Some(dead) > entry.dead)),
        ("always confined by its words", side.claims.iter().all(is_confined)),
        (
            "one voice, at twice what several give",
            side.voices == 1 && {
                let mut firm = credible().filter(|other| other.voices > 1).peekable();
                firm.peek().is_some() && firm.all(|other| side.amount.size() > 1.8 * other.amount.size())
            },
        ),
        ("has a named source", side.has_known_source()),
        ("worked out", side.claims.iter().all(|claim| claim.derived)),
        ("a loose form of another total", credible().any(|other| side.amount.supports(other.amount))),
        (
            "disputed by a better supported total",
            credible().any(|other| other.voices > side.voices && is_at_odds(other, side, course)),
        ),
    ]);
    signs
}
