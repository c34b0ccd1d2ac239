//! Chooses the low, best and high counts that a casualty recorder would file.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::doc::{counted, distinct};
use super::source::SourceId;
use super::verdict::independent;
use super::weigh::{Claim, Side, Weighed};
use crate::{Bound, Estimate};

/// `None` where no count stands. A vague word backs a count, but is never one itself.
pub(super) fn estimate(weighed: &Weighed<'_>) -> Option<Estimate> {
    let counts = || weighed.standing().filter(|(_, side)| side.amount.bound != Bound::Vague);
    // People described one by one may be only some of those whom another report counts.
    let least_total = counts().find(|(_, side)| side.firm).map_or(0.0, |(_, side)| side.amount.value);
    let whole: Vec<_> = counts().filter(|(_, side)| side.amount.value >= least_total).collect();
    let leading = whole.iter().filter(|(index, _)| weighed.leading.contains(index)).map(|&(_, side)| side);
    let mut candidates: Vec<_> = leading.collect();
    if candidates.is_empty() {
        candidates.push(whole.first()?.1);
    }
    let backers: Vec<_> = candidates.iter().map(|candidate| backers(weighed, candidate)).collect();
    let votes = votes(&backers);
    let winner = (0..candidates.len()).max_by_key(|&n| (votes[n], Reverse(n)))?;
    let (best, backers) = (candidates[winner], &backers[winner]);

    let (reports, sources) =
        (distinct(backers.iter().map(|claim| claim.doc.index)), independent(backers.iter().copied()));
    let rivals = || (0..candidates.len()).filter(|&n| candidates[n].amount.value != best.amount.value);
    let choice = match rivals().map(|n| votes[n]).max() {
        None if weighed.sides.iter().any(|side| side.replaced) => "the latest count",
        None => "the only count",
        Some(most) if most == votes[winner] => "the lower of equally supported counts",
        Some(_) => "the count with most independent support",
    };
    Some(crate::made!(Estimate {
        low: whole.first()?.1.amount.value as u64,
        best: best.amount.value as u64,
        high: whole.iter().map(|(_, side)| side.amount.up_to.unwrap_or(side.amount.value) as u64).max()?,
        bound: best.amount.bound,

        reports,
        sources,
        why: format!("{choice}: {}, {}", counted(reports, "report"), counted(sources, "source")),
        evidence: backers.iter().flat_map(|claim| claim.evidence(usize::from(claim.amount != best.amount))).collect()
    }))
}

/// The standing claims that back a count, its own first.
fn backers<'a>(weighed: &'a Weighed<'a>, candidate: &'a Side<'a>) -> Vec<&'a Claim<'a>> {
    let others = weighed.standing().map(|(_, side)| side).filter(|side| !std::ptr::eq(*side, candidate));
    let backing = others.filter(|side| side.amount.supports(candidate.amount));
    candidate.claims.iter().chain(backing.flat_map(|side| &side.claims)).collect()
}

/// Each source has one vote, for the count that most voices have from it, or for each of several that tie.
fn votes(backers: &[Vec<&Claim<'_>>]) -> Vec<usize> {
    let mut voices = BTreeMap::<SourceId, Vec<usize>>::new();
    for (candidate, claims) in backers.iter().enumerate() {
        let mut first_of_voice = BTreeMap::new();
        // A vague word fits too many counts to choose among them.
        for claim in claims.iter().filter(|claim| claim.amount.bound != Bound::Vague) {
            if *first_of_voice.entry(claim.doc.voice).or_insert(claim.doc.index) == claim.doc.index {
                voices.entry(claim.source.id).or_insert_with(|| vec![0; backers.len()])[candidate] += 1;
            }
        }
    }
    let mut votes = vec![0; backers.len()];
    for tally in voices.values() {
        let most = tally.iter().max();
        votes.iter_mut().zip(tally).filter(|(_, n)| Some(*n) == most).for_each(|(vote, _)| *vote += 1);
    }
    votes
}
