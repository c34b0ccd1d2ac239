//! The claims that give one amount, and when one such side replaces another.

use std::collections::BTreeMap;

use super::amount::{Amount, Fit};
use super::claim::{Claim, Source};
use super::doc::distinct;
use super::grade::Grade;
use crate::moment::{Moment, before};
use crate::terms::shared;
use crate::{Bound, Camp, DisputeLabel, Order, Origin};

/// How a quantity moves as an event unfolds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Course {
    /// The dead: a higher figure is news unless it is known to be the older, and a lower one needs explaining.
    Rises,
    /// The missing: any later figure is news.
    Varies,
    /// A crowd or a magnitude: only its own source, or words of revision, replace a figure.
    Fixed,
}

/// How a side stands to the one that is taken as current.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    Stands,
    Disputes,
    Replaced,
}

pub(crate) struct Side<'a> {
    pub amount: Amount,
    /// In order of publication.
    pub claims: Vec<Claim<'a>>,
    /// The first and the last time for which it was given. A reprint takes the time of its original.
    pub first: Option<Moment>,
    pub last: Option<Moment>,
    /// The chance that it is a figure for the whole quantity.
    pub chance: f32,
    pub grade: Grade,
    pub withdrawn: bool,
    pub order: Order,
    pub standing: Standing,
    /// When a figure that replaces it was first published.
    pub replaced_at: Option<Moment>,
    pub voices: usize,
    pub camp: Camp,
    /// Both sorted.
    reports: Vec<usize>,
    known_sources: Vec<Source>,
}

/// Folds claims that say the same into sides, in order of size.
pub(crate) fn sides(mut claims: Vec<Claim<'_>>) -> Vec<Side<'_>> {
    // Of a report's repeats, the one with a speaker is shown first.
    claims.sort_by_key(|claim| {
        let doubtful = (claim.in_title.is_some(), claim.chance < 0.5, claim.attribution().is_none());
        (claim.amount.key(), claim.doc.index, doubtful, claim.figures.first().map(|it| it.span))
    });
    let mut sides = Vec::new();
    for alike in claims.chunk_by(|a, b| a.amount.key() == b.amount.key()) {
        // A toll may return to an old figure. From the revision on, that figure is a new side.
        let lowered = alike.iter().position(|claim| claim.order == Order::Corrected && !claim.withdrawn);
        let returns = lowered.filter(|&at| before(alike[0].time, alike[at].time));
        let (old, new) = alike.split_at(returns.unwrap_or(0));
        sides.extend([old, new].into_iter().filter(|part| !part.is_empty()).map(|part| Side::new(part.to_vec())));
    }
    sides
}

impl<'a> Side<'a> {
    fn new(claims: Vec<Claim<'a>>) -> Self {
        let mut origins = BTreeMap::new();
        for claim in &claims {
            let time: &mut Option<Moment> = origins.entry(claim.doc.origin).or_default();
            *time = time.or(claim.time);
        }
        let any_of = |camp| claims.iter().any(|claim| claim.camp() == camp);
        let camp = match (any_of(Camp::Authority), any_of(Camp::Challenger)) {
            (true, false) => Camp::Authority,
            (false, true) => Camp::Challenger,
            _ => Camp::Neutral,
        };
        let mut known_sources: Vec<_> =
            claims.iter().map(Claim::source).filter(|it| matches!(it, Source::Known(_))).collect();
        known_sources.sort_unstable();
        known_sources.dedup();
        let likeliest = claims.iter().rev().max_by(|a, b| a.chance.total_cmp(&b.chance)).unwrap_or(&claims[0]);
        Self {
            amount: likeliest.amount,
            chance: likeliest.chance,
            first: origins.values().flatten().min().copied(),
            last: origins.values().flatten().max().copied(),
            grade: claims.iter().map(|claim| claim.grade).fold(Grade::Doubtful, Grade::max),
            withdrawn: claims.iter().any(|claim| claim.withdrawn),
            order: claims.iter().map(|claim| claim.order).fold(Order::Unmarked, Order::max),
            standing: Standing::Stands,
            replaced_at: claims
                .iter()
                .filter(|it| it.withdrawn && it.by() != Origin::Model)
                .find_map(|claim| claim.doc.published),
            voices: distinct(claims.iter().map(|claim| claim.doc.voice)),
            reports: claims.iter().filter(|claim| !claim.withdrawn).map(|claim| claim.doc.index).collect(),
            known_sources,
            camp,
            claims,
        }
    }

    /// The side with only some of its claims, or else, if none is wanted, as it was.
    pub fn narrowed(self, wanted: impl Fn(&Claim<'a>) -> bool) -> Result<Self, Box<Self>> {
        let claims: Vec<_> = self.claims.iter().filter(|claim| wanted(claim)).cloned().collect();
        if claims.is_empty() { Err(Box::new(self)) } else { Ok(Self::new(claims)) }
    }

    /// For the side that is filed, though one of the reports replaces it.
    pub fn standing_again(self) -> Self {
        Self { withdrawn: false, replaced_at: None, ..self }
    }

    pub fn is_replaced(&self) -> bool {
        self.standing == Standing::Replaced
    }

    pub fn is_vague(&self) -> bool {
        self.amount.bound == Bound::Vague
    }

    pub fn has_known_source(&self) -> bool {
        !self.known_sources.is_empty()
    }

    pub fn shares_a_source(&self, other: &Self) -> bool {
        shared(&self.known_sources, &other.known_sources) > 0
    }

    pub fn known_sources(&self) -> &[Source] {
        &self.known_sources
    }

    pub fn shares_a_report(&self, other: &Self) -> bool {
        shared(&self.reports, &other.reports) > 0
    }

    /// Whether the times, the words or its own source say that this is the newer figure.
    pub fn follows(&self, old: &Self, course: Course) -> bool {
        let is_told = before(old.first, self.first) || self.order > Order::Unmarked || self.shares_a_source(old);
        is_told && self.replaces(old, course)
    }

    /// Whether this seems the newer figure, if only by the way in which the quantity moves.
    pub fn replaces(&self, old: &Self, course: Course) -> bool {
        let (later, earlier) = (before(old.first, self.first), before(self.first, old.first));
        let revised = self.order > Order::Unmarked && !earlier;
        let fit = self.amount.fit(old.amount);
        if self.is_vague() || self.withdrawn || fit == Fit::Same {
            return false;
        }
        if old.is_vague() {
            return !fit.holds() && later;
        }
        let higher = self.amount.size() > old.amount.size();
        // "More than 50" and 54 are one figure, rounded; "at least 50" and then 54 is a toll that rose.
        let rounded = matches!(old.amount.bound, Bound::MoreThan | Bound::About);
        let rose = higher && old.amount.bound == Bound::AtLeast && (later || revised);
        if fit.holds() && !rose && !(revised && (later || !rounded)) {
            return false;
        }
        let open = matches!(self.amount.bound, Bound::AtLeast | Bound::MoreThan);
        let by_its_source = later && self.shares_a_source(old);
        match (course, higher) {
            (Course::Rises, true) => later || (!earlier && old.order != Order::Corrected),
            (Course::Rises, false) if self.order == Order::Corrected => later || (!earlier && old.order != self.order),
            // A source that halves its figure would say so. Without the words it is counting some of the people.
            (Course::Rises, false) => by_its_source && !open && 2.0 * self.amount.size() >= old.amount.size(),
            (Course::Varies, _) => later || (revised && old.order == Order::Unmarked),
            (Course::Fixed, _) => by_its_source || (revised && (later || old.order == Order::Unmarked)),
        }
    }
}

/// Whether a second reader sets two sides against each other. `None` unless it has read both.
pub(super) fn are_labelled_as_rivals(a: &Side<'_>, b: &Side<'_>) -> Option<bool> {
    fn labels<'a>(side: &Side<'a>) -> Option<Vec<&'a DisputeLabel>> {
        let of_claim = |claim: &Claim<'a>| {
            let is_cited = |label: &&DisputeLabel| claim.figures.iter().any(|it| it.span.overlaps(label.span));
            Some(claim.doc.model()?.disputes.iter().filter(is_cited).collect::<Vec<_>>())
        };
        side.claims.iter().filter_map(of_claim).reduce(|all, more| [all, more].concat())
    }
    let (a, b) = (labels(a)?, labels(b)?);
    Some(a.iter().any(|a| b.iter().any(|b| a.dispute == b.dispute && a.side != b.side)))
}
