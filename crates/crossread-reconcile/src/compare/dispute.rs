//! Whether two figures for the very same thing are a dispute, or one simply came later.

use super::amount::Fit;
use super::claim::Claim;
use super::grade::Grade;
use super::side::{Course, Side};
use super::thresholds;
use crate::moment::before;
use crate::weights::{About, Signs, Weights, log_odds};
use crate::{Bound, Camp, Order};

/// So many of a side's claims are set beside another side's.
const MOST_CLAIMS: usize = 32;
/// A lower toll is easily a part, so sources on one side are at odds only if both are this likely to count everyone.
const PLAINLY_WHOLE: f32 = 0.7;

/// How to ask whether two figures that clash are a dispute.
pub(crate) struct Question<'q, 'a> {
    pub weights: &'q Weights,
    pub column: &'static str,
    /// Adds the signs that only this kind of quantity has.
    pub more: &'q dyn Fn(&Side<'a>, &Side<'a>, &mut Signs),
}

/// Only likely figures that cannot both be meant may be a dispute. Weights judge whether they are.
pub(super) fn disputes<'a>(side: &Side<'a>, current: &Side<'a>, course: Course, question: &Question<'_, 'a>) -> bool {
    if let Some(is_labelled) = super::side::are_labelled_as_rivals(side, current) {
        return is_labelled;
    }
    let replaced = current.follows(side, course);
    let owned_up = replaced && current.order == Order::Corrected;
    let (low, high) = by_size(side, current);
    // "At least 11, the ministry said. Rescuers counted 15": the report itself sets them against each other.
    let is_count = |side: &Side<'_>| matches!(side.amount.bound, Bound::Exact | Bound::AtLeast);
    let are_set_apart = is_count(low) && is_count(high) && are_side_by_side(low, high) && sources_differ(low, high);
    let fit = side.amount.fit(current.amount);
    if !side.grade.is_likely()
        || !current.grade.is_likely()
        || owned_up
        || !(fit == Fit::Conflict || (fit == Fit::Compatible && are_set_apart))
    {
        return false;
    }
    // The missing are found from day to day, so only enemies can dispute a count across days.
    let is_days_apart = before(low.last, high.first) || before(high.last, low.first);
    if course == Course::Varies && is_days_apart && !are_opposed(low, high) && !low.shares_a_report(high) {
        return false;
    }
    let moves = course != Course::Fixed;
    let days = low.last.zip(high.first).map_or(0, |(low, high)| high.day() - low.day());
    let names_its_source = |side: &Side<'_>| side.claims.iter().any(|claim| claim.attribution().is_some());
    let comparable = course != Course::Rises || are_opposed(low, high) || low.chance.min(high.chance) > PLAINLY_WHOLE;
    let is_at_odds = comparable && are_at_odds(side, current, course);
    let mut signs = Signs::new();
    signs.note([
        ("one report gives both", low.shares_a_report(high)),
        ("one report gives both from different sources", low.shares_a_report(high) && sources_differ(low, high)),
        ("different named sources", sources_differ(low, high)),
        ("one source gives both", low.shares_a_source(high)),
        ("the higher came later", moves && before(low.last, high.first)),
        ("the higher came days later", moves && days > 1),
        ("the lower came later", moves && before(high.first, low.last)),
        ("the higher is called newer", high.order > Order::Unmarked),
        ("the lower is a least number", moves && is_open(low)),
        ("both name their sources", names_its_source(low) && names_its_source(high)),
        ("a report sets them side by side", are_side_by_side(low, high)),
        ("side by side, from two named sources", are_set_apart),
        ("they could fit", fit != Fit::Conflict),
        ("from opposite sides", are_opposed(low, high)),
        ("another source gives fewer later", moves && sources_differ(low, high) && before(high.last, low.first)),
        ("on one day", low.last.zip(high.first).is_some() && days == 0),
        ("one is of nobody", low.amount.size() == 0.0),
        ("plainly at odds", is_at_odds),
        ("one is vague", low.is_vague() || high.is_vague()),
        ("one is many times the other", high.amount.size() > 4.0 * low.amount.size()),
        ("the current one replaces the other", replaced),
    ]);
    signs.measure("both seem whole", log_odds(low.chance.min(high.chance)) / 2.0 - 2.0);
    let disputed = |side: &Side<'_>| side.claims.iter().map(Claim::disputed).fold(0.0, f32::max);
    signs.measure("both are labelled as disputed", 4.0 * disputed(low).min(disputed(high)));
    (question.more)(low, high, &mut signs);
    let cite = |side: &Side<'_>, n| side.claims.iter().flat_map(|claim| claim.evidence(n)).collect::<Vec<_>>();
    let about = || About { evidence: [cite(low, 0), cite(high, 1)].concat(), ..About::default() };
    question.weights.chance(question.column, &signs, about)
        > if is_at_odds { thresholds::DISPUTE_AT_ODDS } else { thresholds::DISPUTE }
}

/// Whether one report gives both within a sentence or two, and not from one speaker.
fn are_side_by_side(a: &Side<'_>, b: &Side<'_>) -> bool {
    let sentence = |claim: &Claim<'_>| {
        let span = claim.figures.first()?.span;
        Some(claim.doc.reading.sentences.partition_point(|sentence| sentence.end <= span.start))
    };
    let are_close = |a: &Claim<'_>, b: &Claim<'_>| {
        let speaker = |claim: &Claim<'_>| a.doc.reading.speaker(claim.attribution());
        a.doc.index == b.doc.index
            && speaker(a) != speaker(b)
            && sentence(a).zip(sentence(b)).is_some_and(|(a, b)| a.abs_diff(b) <= 2)
    };
    a.claims.iter().take(MOST_CLAIMS).any(|a| b.claims.iter().take(MOST_CLAIMS).any(|b| are_close(a, b)))
}

/// Whether the sources are plainly at odds.
pub(super) fn are_at_odds(a: &Side<'_>, b: &Side<'_>, course: Course) -> bool {
    let (low, high) = by_size(a, b);
    let rose = course != Course::Fixed && (before(low.last, high.first) || is_open(low));
    let moved = rose || (course == Course::Varies && before(high.last, low.first));
    // On one day, a count that is only a little higher is most often a later one.
    let close = course == Course::Rises && high.amount.size() < 1.3 * low.amount.size();
    let challenged = high.camp == Camp::Challenger
        && low.camp != Camp::Challenger
        && low.voices > high.voices
        && (low.camp == Camp::Authority || !before(low.first, high.first));
    let opposed = are_opposed(low, high) || (challenged && !low.shares_a_source(high));
    // A quantity that does not move has one value, whoever gives it.
    let fixed = course == Course::Fixed && !low.shares_a_report(high);
    let side_by_side = fixed || (sources_differ(low, high) && (low.shares_a_report(high) || !(moved || close)));
    let denied = low.amount.size() == 0.0 && course == Course::Rises && !rose;
    let unrevised = high.order <= Order::Unmarked;
    // Sources that are many times apart, and not on opposite sides, are more often counting different things.
    let near = high.amount.size() <= 8.0 * low.amount.size();
    // "The ministry counted 40 civilians, and the party 300 people" is no difference of who is counted.
    let set_against = low.shares_a_report(high)
        && low.camp == Camp::Authority
        && high.camp != Camp::Authority
        && low.has_known_source()
        && high.has_known_source()
        && !low.shares_a_source(high)
        && near
        && !close;
    unrevised
        && (opposed || set_against || (is_of_the_same_people(low, high, course) && ((side_by_side && near) || denied)))
}

/// Whether both plainly count everyone, or the same kind of people. `a` is the lower.
fn is_of_the_same_people(a: &Side<'_>, b: &Side<'_>, course: Course) -> bool {
    fn kinds<'a>(side: &Side<'a>) -> impl Iterator<Item = Option<&'a str>> {
        let people = |claim: &Claim<'a>| Some(&*claim.figures.first()?.coverage.as_ref()?.people.as_ref()?.value);
        side.claims.iter().filter(|claim| claim.grade == Grade::Evident).take(MOST_CLAIMS).map(people)
    }
    // "45 passengers" and "47 people" may differ by the crew.
    let one_crowd = course == Course::Fixed && b.amount.size() > 1.3 * a.amount.size();
    kinds(a).any(|ours| kinds(b).any(|theirs| ours == theirs || one_crowd))
}

fn are_opposed(a: &Side<'_>, b: &Side<'_>) -> bool {
    let is_army = |side: &Side<'_>| side.claims.iter().any(|claim| claim.credit().is_some_and(|it| it.is_army));
    a.camp.opposes(b.camp) || (is_army(a) && is_army(b) && !a.shares_a_source(b))
}

fn by_size<'s, 'a>(a: &'s Side<'a>, b: &'s Side<'a>) -> (&'s Side<'a>, &'s Side<'a>) {
    if a.amount.size() < b.amount.size() { (a, b) } else { (b, a) }
}

fn sources_differ(a: &Side<'_>, b: &Side<'_>) -> bool {
    // "Officials" may be the very source that another report names, but "a doctor" is not the police.
    let bystander =
        |side: &Side<'_>| side.claims.iter().any(|it| it.attribution().is_some() && it.camp() != Camp::Authority);
    let apart = |a: &Side<'_>, b: &Side<'_>| {
        a.has_known_source() && (b.has_known_source() || (a.camp == Camp::Authority && bystander(b)))
    };
    (apart(a, b) || apart(b, a)) && !a.shares_a_source(b)
}

fn is_open(side: &Side<'_>) -> bool {
    matches!(side.amount.bound, Bound::AtLeast | Bound::MoreThan)
}
