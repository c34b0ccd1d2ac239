//! Weighs the claims that reports make about one quantity: which are replaced, and which still stand.
//!
//! Claims that are worded alike fold into a side, and sides are judged against each other, so the
//! work follows the number of different figures and not the number of reports.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::amount::{Amount, Fit};
use super::doc::{Doc, distinct};
use super::source::{Camp, Source, SourceId};
use crate::moment::{Moment, before};
use crate::words::{Cues, shared};
use crate::{Bound, Evidence, Span};

/// Each side is judged against at most this many others.
const RIVALS: usize = 48;
/// A figure that an independent report still gives this many days after a higher one was not replaced by it.
pub(super) const SETTLED_DAYS: i32 = 7;

/// One report's figure for the quantity.
#[derive(Clone)]
pub(crate) struct Claim<'a> {
    pub doc: &'a Doc<'a>,
    pub amount: Amount,
    /// The figures that it rests on; several if the amount is their sum.
    pub spans: SmallVec<[Span; 1]>,
    pub attribution: Option<usize>,
    pub source: Source,
    /// Whether it is surely a figure for the whole quantity. Only firm claims conflict.
    pub firm: bool,
    /// Whether something other than a rival figure replaces it, such as its own report.
    pub withdrawn: bool,
    pub revision: Revision,
}

/// What a figure's own words say about earlier ones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Revision {
    None,
    /// "rose to"
    Newer,
    /// "revised to", "lowered to"
    Corrected,
}

impl<'a> Claim<'a> {
    /// A firm, standing claim.
    pub fn new(doc: &'a Doc<'a>, amount: Amount, spans: SmallVec<[Span; 1]>, attribution: Option<usize>) -> Self {
        let source = doc.source(attribution);
        Self { doc, amount, spans, attribution, source, firm: true, withdrawn: false, revision: Revision::None }
    }

    /// The cue words that lead up to the figure.
    pub fn lead_in(&self) -> Cues {
        self.spans.first().map_or(Cues::empty(), |&span| self.doc.cues_before(span, 8))
    }

    pub fn evidence(&self, side: usize) -> impl Iterator<Item = Evidence> {
        self.spans.iter().map(move |&span| self.doc.cite(span, self.attribution, side))
    }
}

/// How a quantity moves as an event unfolds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Course {
    /// The dead: a later, higher figure is news, but a later, lower one needs explaining.
    Rises,
    /// The missing: any later figure is news.
    Varies,
    /// A crowd or a magnitude: only its own source, or words of revision, replace a figure.
    Fixed,
}

/// The claims that give one amount.
pub(crate) struct Side<'a> {
    pub amount: Amount,
    /// In order of publication.
    pub claims: Vec<Claim<'a>>,
    /// When the amount was first published.
    pub first: Option<Moment>,
    pub firm: bool,
    pub revision: Revision,
    pub replaced: bool,
    /// When a figure that replaces it was first published.
    pub replaced_at: Option<Moment>,
    /// When each voice first gave it. A reprint takes the time of its original.
    voices: Vec<Option<Moment>>,
    reports: Vec<usize>,
    known_sources: Vec<SourceId>,
    camp: Camp,
}

impl<'a> Side<'a> {
    fn new(claims: Vec<Claim<'a>>) -> Self {
        let mut voices = BTreeMap::new();
        for claim in &claims {
            let time: &mut Option<Moment> = voices.entry(claim.doc.voice).or_default();
            *time = time.or(claim.doc.published);
        }
        let any_of = |camp| claims.iter().any(|claim| claim.source.camp == camp);
        let camp = match (any_of(Camp::Authority), any_of(Camp::Challenger)) {
            (true, false) => Camp::Authority,
            (false, true) => Camp::Challenger,
            _ => Camp::Neutral,
        };
        let mut known_sources: Vec<_> =
            claims.iter().map(|claim| claim.source.id).filter(|id| matches!(id, SourceId::Known(_))).collect();
        known_sources.sort_unstable();
        known_sources.dedup();
        Self {
            amount: claims[0].amount,
            first: claims.iter().find_map(|claim| claim.doc.published),
            firm: claims.iter().any(|claim| claim.firm),
            revision: claims.iter().map(|claim| claim.revision).max().unwrap_or(Revision::None),
            replaced: claims.iter().any(|claim| claim.withdrawn),
            replaced_at: claims.iter().filter(|claim| claim.withdrawn).find_map(|claim| claim.doc.published),
            voices: voices.into_values().collect(),
            reports: claims.iter().filter(|claim| !claim.withdrawn).map(|claim| claim.doc.index).collect(),
            known_sources,
            camp,
            claims,
        }
    }

    fn replaces(&self, old: &Self, course: Course) -> bool {
        let later = before(old.first, self.first);
        let revised = self.revision != Revision::None && !before(self.first, old.first);
        let vague = self.amount.bound == Bound::Vague;
        if !(later || revised) || vague || !(self.firm || revised) {
            return false;
        }
        let same_source = || shared(&self.known_sources, &old.known_sources) > 0;
        let opposed = self.camp.opposes(old.camp);
        // A report that gives both as standing figures shows that they are rivals.
        if (opposed || shared(&self.reports, &old.reports) > 0) && !same_source() {
            return false;
        }
        let fit = self.amount.fit(old.amount);
        if fit == Fit::Same {
            return false;
        }
        if old.amount.bound == Bound::Vague {
            return !fit.holds() && later;
        }
        let higher = self.amount.size() > old.amount.size();
        // "More than 50" and then 54 is one figure, rounded; "at least 50" and then 54 is a toll that rose.
        let rounded = matches!(old.amount.bound, Bound::MoreThan | Bound::About) && !later;
        if fit.holds() && (!revised || rounded) && !(higher && old.amount.bound == Bound::AtLeast) {
            return false;
        }
        if !revised && self.is_outlived_by(old) {
            return false;
        }
        let open = matches!(self.amount.bound, Bound::AtLeast | Bound::MoreThan);
        match (course, higher) {
            (Course::Rises, true) => later || old.revision != Revision::Corrected,
            (Course::Rises, false) if self.revision == Revision::Corrected => later || old.revision != self.revision,
            // A source that halves its figure would say so. Without the words it is counting some of the people.
            (Course::Rises, false) => later && !open && same_source() && 2.0 * self.amount.size() >= old.amount.size(),
            (Course::Varies, _) => later || old.revision == Revision::None,
            (Course::Fixed, _) => (revised && (later || old.revision == Revision::None)) || (later && same_source()),
        }
    }

    /// Whether independent reports went on giving the old figure, so that this one looks like a stray.
    fn is_outlived_by(&self, old: &Self) -> bool {
        let Some(last) = self.voices.iter().flatten().max().copied() else { return false };
        let after: Vec<_> = old.voices.iter().flatten().filter(|&&time| last.before(time)).collect();
        let settled = after.iter().any(|time| time.day() - last.day() > SETTLED_DAYS);
        after.len() > self.voices.len() || (settled && after.len() == self.voices.len())
    }
}

/// The claims about one quantity, weighed.
pub(crate) struct Weighed<'a> {
    /// In order of size.
    pub sides: Vec<Side<'a>>,
    /// The sides that every other is judged against: the best supported, and the latest.
    pub leading: Vec<usize>,
}

impl<'a> Weighed<'a> {
    /// A report's firm, standing claims must come from different sources, since any two of them may conflict.
    pub fn new(mut claims: Vec<Claim<'a>>, course: Course) -> Self {
        claims.sort_by_key(|claim| (claim.amount.key(), claim.doc.index, claim.spans.first().copied()));
        let mut sides = Vec::new();
        for alike in claims.chunk_by(|a, b| a.amount.key() == b.amount.key()) {
            // A toll may return to an old figure. From the revision on, that figure is a new side.
            let lowered = alike.iter().position(|claim| claim.revision == Revision::Corrected && !claim.withdrawn);
            let returns = lowered.filter(|&at| before(alike[0].doc.published, alike[at].doc.published));
            let (old, new) = alike.split_at(returns.unwrap_or(0));
            sides.extend([old, new].into_iter().filter(|part| !part.is_empty()).map(|part| Side::new(part.to_vec())));
        }
        let mut weighed = Self { leading: leading(&sides), sides };
        weighed.mark_replaced(course);
        weighed
    }

    fn mark_replaced(&mut self, course: Course) {
        let replacement = |old: &Side<'_>| {
            let rivals = self.leading.iter().map(|&index| &self.sides[index]);
            let newer = rivals.filter(|new| !new.reports.is_empty() && new.replaces(old, course));
            newer.map(|new| new.first).min_by_key(|time| (time.is_none(), *time))
        };
        let replacements: Vec<_> = self.sides.iter().map(replacement).collect();
        // Revisions that cancel each other out settle nothing.
        if replacements.iter().all(Option::is_some) {
            return;
        }
        for (side, replacement) in self.sides.iter_mut().zip(replacements) {
            if let Some(time) = replacement {
                side.replaced = true;
                side.replaced_at = side.replaced_at.into_iter().chain(time).min();
            }
        }
    }

    /// The sides that nothing replaces, with their indexes.
    pub fn standing(&self) -> impl Iterator<Item = (usize, &Side<'a>)> + Clone {
        self.sides.iter().enumerate().filter(|(_, side)| !side.replaced)
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim<'a>> + Clone {
        self.sides.iter().flat_map(|side| &side.claims)
    }

    pub fn voices(&self) -> usize {
        distinct(self.claims().map(|claim| claim.doc.voice))
    }

    /// Whether two firm figures stand that cannot both be taken as meant.
    pub fn has_conflict(&self) -> bool {
        let rivals = || self.leading.iter().map(|&index| &self.sides[index]).filter(|side| side.firm && !side.replaced);
        self.standing().any(|(_, a)| a.firm && rivals().any(|b| a.amount.fit(b.amount) == Fit::Conflict))
    }
}

fn leading(sides: &[Side<'_>]) -> Vec<usize> {
    let mut order: Vec<_> = (0..sides.len()).collect();
    if order.len() > RIVALS {
        order.sort_by_key(|&index| std::cmp::Reverse((sides[index].first, index)));
        order[RIVALS / 2..].sort_by_key(|&index| std::cmp::Reverse((sides[index].voices.len(), index)));
        order.truncate(RIVALS);
        order.sort_unstable();
    }
    order
}
