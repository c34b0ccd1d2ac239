//! One report's figure for some quantity, with who stands behind it and as of when.

use super::amount::Amount;
use super::doc::{Doc, distinct};
use super::grade::Grade;
use super::sources::SourceId;
use crate::moment::Moment;
use crate::{Camp, Candidate, Credit, Evidence, Figure, Order, Origin, Span, Tag, made};

/// About so many of the sentences that the labeller reads fit its first window.
const OPENING_READ: usize = 7;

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
    pub grade: Grade,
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
    Known(SourceId),
    /// The voice's own word, or that of "officials" and "witnesses", who need not be anyone else's.
    Own { voice: usize },
}

impl<'a> Claim<'a> {
    /// A likely claim, as the figure's own words give it.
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
            derived: figures.len() > 1 || count.worked_out_by.is_some(),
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

    /// Whether it comes after the opening, from which alone the labeller guesses its report's toll.
    pub fn is_deep(&self) -> bool {
        let Some(figure) = self.figures.first() else { return false };
        let earlier = self.doc.reading.labels.within(Span::new(0, figure.span.start));
        earlier.filter(|label| label.tag == Tag::Background).nth(OPENING_READ).is_some()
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
            grade: Grade::Likely,
            withdrawn: false,
            outranked: false,
            candidate: None,
            order,
            time,
        }
    }

    /// A sum of several speakers' figures is nobody's but the report's.
    pub fn source(&self) -> Source {
        self.doc.source(self.attribution()).map_or(Source::Own { voice: self.doc.voice }, Source::Known)
    }

    pub fn camp(&self) -> Camp {
        self.credit().map_or(Camp::Neutral, |it| it.camp)
    }

    pub fn credit(&self) -> Option<&'a Credit> {
        self.doc.reading.named.credits.get(self.attribution()?)
    }

    pub fn attribution(&self) -> Option<usize> {
        self.figures.first().filter(|_| self.has_one_speaker() && self.worked_out_by().is_none())?.attribution
    }

    /// The words that give the fate of those who were there, where it is worked out from them.
    pub fn worked_out_by(&self) -> Option<Span> {
        self.candidate?.count.worked_out_by
    }

    fn has_one_speaker(&self) -> bool {
        distinct(self.figures.iter().map(|figure| self.doc.reading.speaker(figure.attribution))) == 1
    }

    /// Each figure with its own speaker.
    pub fn evidence(&self, side: usize) -> impl Iterator<Item = Evidence> {
        let title =
            self.in_title.map(|span| made!(Evidence { report: self.doc.id().into(), side, in_title: Some(span) }));
        let fate = self.worked_out_by().map(|span| self.doc.cite(span, None, side));
        self.figures.iter().map(move |it| self.doc.cite(it.span, it.attribution, side)).chain(title).chain(fate)
    }
}

/// How many independent sources the claims rest on. Copies cannot add one, however they are read, and a report
/// that repeats its source's figure in its own voice does not either.
pub(crate) fn independent<'a>(claims: impl Iterator<Item = &'a Claim<'a>>) -> usize {
    let mut first_of_origin = rustc_hash::FxHashMap::default();
    let originals =
        claims.filter(|claim| *first_of_origin.entry(claim.doc.origin).or_insert(claim.doc.index) == claim.doc.index);
    let sources: Vec<_> = originals.map(|claim| (claim.doc.voice, claim.source())).collect();
    let citing: rustc_hash::FxHashSet<_> =
        sources.iter().filter(|(_, source)| matches!(source, Source::Known(_))).map(|&(voice, _)| voice).collect();
    let counted =
        sources.iter().filter(|(voice, source)| matches!(source, Source::Known(_)) || !citing.contains(voice));
    distinct(counted.map(|&(_, source)| source))
}
