//! Orders each source's counts into a line, and says how a count stands to the one that is filed.
//!
//! A spokesman and his ministry are one source. Counts with no source form no line. No order is claimed that the
//! times, the words or a line do not give: two counts that are neither a dispute nor in order both stand.

use super::dispute::{Question, disputes};
use super::side::{Course, Side, Standing};
use crate::moment::Moment;

const MOST_ALLIES: usize = 3;

/// A side's standing, with the time from which it was out of date. `others` may hold its sources' later counts.
pub(super) fn standing<'a>(
    side: &Side<'a>,
    (current, others): (Option<&Side<'a>>, &[&Side<'a>]),
    course: Course,
    question: &Question<'_, 'a>,
) -> (Standing, Option<Moment>) {
    let updates = updates_in_line(side, others, course);
    let ahead = current.filter(|current| current.follows(side, course));
    let standing = match current {
        Some(current) if super::side::are_labelled_as_rivals(side, current) == Some(true) => Standing::Disputes,
        _ if side.withdrawn || !updates.is_empty() => Standing::Replaced,
        Some(current) if disputes(side, current, course, question) => Standing::Disputes,
        _ if ahead.is_some() => Standing::Replaced,
        _ => Standing::Stands,
    };
    let since = updates.into_iter().chain(ahead).filter_map(|newer| newer.first);
    (standing, since.chain(side.replaced_at).min())
}

/// For each of a side's sources, its next count. Empty unless every one of them has moved on.
fn updates_in_line<'s, 'a>(side: &Side<'a>, others: &[&'s Side<'a>], course: Course) -> Vec<&'s Side<'a>> {
    let next = |source| {
        let is_in_line =
            |other: &&Side<'_>| other.grade.is_likely() && other.known_sources().binary_search(source).is_ok();
        others.iter().copied().filter(is_in_line).find(|other| other.follows(side, course))
    };
    side.known_sources().iter().map(next).collect::<Option<_>>().unwrap_or_default()
}

/// "About 25" may be filed with no source, while the army's 5 disputes the activists' 24, which fits it.
pub(super) fn dispute_through_allies<'a>(
    sides: &mut [Side<'a>],
    (current, leading): (usize, &[usize]),
    course: Course,
    question: &Question<'_, 'a>,
) {
    let standing = leading.iter().copied().filter(|&at| at != current && sides[at].standing == Standing::Stands);
    let (allies, others): (Vec<_>, Vec<_>) =
        standing.partition(|&at| sides[at].amount.fit(sides[current].amount).holds());
    for other in others {
        let sourced = allies.iter().filter(|&&ally| {
            sides[ally].has_known_source() && super::side::are_labelled_as_rivals(&sides[ally], &sides[other]).is_none()
        });
        if let Some(&ally) =
            sourced.take(MOST_ALLIES).find(|&&ally| disputes(&sides[other], &sides[ally], course, question))
        {
            (sides[other].standing, sides[ally].standing) = (Standing::Disputes, Standing::Disputes);
        }
    }
}
