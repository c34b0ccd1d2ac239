//! One report's figure for some quantity, with who stands behind it and as of when.

use std::collections::BTreeSet;

use super::amount::Amount;
use super::doc::{Doc, distinct};
use crate::moment::Moment;
use crate::{Camp, Candidate, Evidence, Figure, Order, Origin, Span, made};

#[derive(Clone)]
pub(crate) struct Claim<'a> {
    pub doc: &'a Doc<'a>,
    pub amount: Amount,
    /// The figures that it rests on: the terms of a sum, or one figure and its repeats.
    pub figures: Vec<&'a Figure>,
    /// Whether nobody gave the amount, which is worked out from the figures.
    pub derived: bool,
    /// Its words in the report's title, where the text has none.
    pub in_title: Option<Span>,
    /// The chance that it is a figure for the whole quantity.
    pub chance: f32,
    /// Whether it is surely of the same people as the other firm claims. Only those conflict.
    pub firm: bool,
    /// Whether that is so plain that the rules may call a dispute without the weights.
    pub plain: bool,
    /// Whether something other than a rival figure replaces it, such as its own report.
    pub withdrawn: bool,
    /// Whether a reviewer has stated another count for its report.
    pub outranked: bool,
    /// For an entry of the toll, what its report offers.
    pub candidate: Option<&'a Candidate>,
    pub order: Order,
    /// The time up to which it counts; else when its report was published.
    pub time: Option<Moment>,
}

/// Who stands behind a claim, so that five reports of one spokesman's words count as one source.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    /// A person or an institution that other reports may cite too.
    Known(u64),
    /// The voice's own word, or that of "officials" and "witnesses", who need not be anyone else's.
    Own { voice: usize },
}

/// Short forms of a source's name are looked for among this many sources.
pub(crate) const SOURCES: usize = 32;

impl Source {
    /// Whether it is the other, or a short form of its name.
    pub fn shortens(self, other: Self) -> bool {
        matches!((self, other), (Self::Known(short), Self::Known(full)) if short & full == short)
    }
}

impl<'a> Claim<'a> {
    /// A firm claim, as the figure's own words give it.
    pub fn new(doc: &'a Doc<'a>, figure: &'a Figure, amount: Amount) -> Self {
        let coverage = figure.coverage.as_deref();
        let order = coverage.map_or(Order::Unmarked, |coverage| coverage.order);
        let as_of = coverage.and_then(|coverage| Moment::parse(coverage.as_of.as_deref()?));
        let withdrawn = order == Order::Earlier;
        Self { figures: vec![figure], order, withdrawn, time: as_of.or(doc.published), ..Self::bare(doc, amount) }
    }

    pub fn of_candidate(doc: &'a Doc<'a>, candidate: &'a Candidate) -> Self {
        let (count, amount) = (&candidate.count, Amount::of_count(&candidate.count));
        let figures: Vec<_> = count.figures.iter().filter_map(|&index| doc.reading.figures.get(index)).collect();
        let worded = match figures[..] {
            [only] => Self::new(doc, only, amount),
            _ => Self::bare(doc, amount),
        };
        Self {
            derived: figures.len() > 1,
            figures,
            in_title: count.in_title,
            withdrawn: count.replaced,
            order: worded.order.max(if count.update { Order::Newer } else { Order::Unmarked }),
            candidate: Some(candidate),
            ..worded
        }
    }

    /// Whether it is a number that its report writes out.
    pub fn is_written(&self) -> bool {
        !self.derived && self.figures.iter().all(|figure| !figure.setting.described)
    }

    pub fn by(&self) -> Origin {
        self.candidate.map_or(Origin::BuiltIn, |candidate| candidate.by)
    }

    /// The chance, by its label, that its own report sets a rival beside it.
    pub fn disputed(&self) -> f32 {
        let labels = self.figures.iter().filter_map(|figure| self.doc.reading.label(figure));
        labels.map(|label| label.disputed.get() * label.whole.get()).fold(0.0, f32::max)
    }

    fn bare(doc: &'a Doc<'a>, amount: Amount) -> Self {
        let (figures, order, time) = (vec![], Order::Unmarked, doc.published);
        Self {
            doc,
            amount,
            figures,
            derived: false,
            in_title: None,
            chance: 1.0,
            firm: true,
            plain: false,
            withdrawn: false,
            outranked: false,
            candidate: None,
            order,
            time,
        }
    }

    /// A sum of several speakers' figures is nobody's but the report's.
    pub fn source(&self) -> Source {
        let known = self.figures.first().and_then(|figure| figure.setting.source).filter(|_| self.has_one_speaker());
        known.map_or(Source::Own { voice: self.doc.voice }, Source::Known)
    }

    pub fn camp(&self) -> Camp {
        self.figures.first().filter(|_| self.has_one_speaker()).map_or(Camp::Neutral, |figure| figure.setting.camp)
    }

    pub fn attribution(&self) -> Option<usize> {
        self.figures.first().filter(|_| self.has_one_speaker())?.attribution
    }

    fn has_one_speaker(&self) -> bool {
        distinct(self.figures.iter().map(|figure| self.doc.reading.speaker(figure.attribution))) == 1
    }

    /// Each figure with its own speaker.
    pub fn evidence(&self, side: usize) -> impl Iterator<Item = Evidence> {
        let title =
            self.in_title.map(|span| made!(Evidence { report: self.doc.id().into(), side, in_title: Some(span) }));
        self.figures.iter().map(move |figure| self.doc.cite(figure.span, figure.attribution, side)).chain(title)
    }
}

/// How many independent sources the claims rest on. Copies cannot add one, however they are read, and a report
/// that repeats its source's figure in its own voice does not either.
pub(crate) fn independent<'a>(claims: impl Iterator<Item = &'a Claim<'a>>) -> usize {
    let mut first_of_voice = rustc_hash::FxHashMap::default();
    let originals =
        claims.filter(|claim| *first_of_voice.entry(claim.doc.voice).or_insert(claim.doc.index) == claim.doc.index);
    let sources: Vec<_> = originals.map(|claim| (claim.doc.voice, claim.source())).collect();
    let citing: rustc_hash::FxHashSet<_> =
        sources.iter().filter(|(_, source)| matches!(source, Source::Known(_))).map(|&(voice, _)| voice).collect();
    let counted =
        sources.iter().filter(|(voice, source)| matches!(source, Source::Known(_)) || !citing.contains(voice));
    let counted: BTreeSet<_> = counted.map(|&(_, source)| source).collect();
    let is_short =
        |source: &&Source| counted.iter().take(SOURCES).any(|full| full != *source && source.shortens(*full));
    counted.len() - counted.iter().filter(is_short).count()
}
