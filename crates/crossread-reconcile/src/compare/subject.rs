//! What a figure is about, and whether two figures are about the same thing.
//!
//! Doubt never yields a conflict: figures that are only probably one claim are joined when their
//! amounts fit, and otherwise left apart.

use super::Use;
use super::amount::{Amount, Fit};
use super::doc::Doc;
use super::names::PersonName;
use super::side::Course;
use crate::moment::before;
use crate::terms::{Cues, Stem, Word, content, shared};
use crate::{Bound, Certainty, Covers, Fate, Figure, Group, Limit, Measure, Order, Overlap, Scope, Span};

/// How many telling words on each side are a figure's nearest, and how many words its context.
const NEAR: usize = 3;
const CONTEXT: usize = 20;
/// Reports may give one person's age this many years apart.
const AGE_SPREAD: f64 = 10.0;

/// Figures can only be one claim if their keys are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key<'a> {
    pub scope: Scope,
    pub measure: Measure<'a>,
    pub certainty: Certainty,
    thing: Thing,
    /// Whether it is for an aftershock, a vigil or another episode.
    episode: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Thing {
    Any,
    Group(Group),
    Noun(Stem),
}

/// How surely two figures are one claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Match {
    No,
    /// Their amounts fit and nothing tells them apart.
    Likely,
    /// They are one claim whatever their amounts, so they may conflict.
    Sure,
}

/// A figure in its context.
pub(super) struct Subject<'a> {
    pub doc: &'a Doc<'a>,
    pub figure: &'a Figure,
    pub amount: Amount,
    pub key: Key<'a>,
    /// Whether its report offers it as the figure for the whole key, rather than as one among several.
    pub is_whole: bool,
    /// Whether it is a named person's age, or a total in the first sentence of its report that gives one.
    pub leads: bool,
    /// Whose age it is.
    pub person: Option<(&'a str, PersonName)>,
    /// Whether its own report replaces it.
    pub superseded: bool,
    /// Whether its measure is only a guess, so that it may join a claim but not dispute one.
    pub borrowed: bool,
    pub in_toll: Option<Use>,
    /// The terms of its sentence: the few on either side, and the wider stretch.
    near: Vec<Stem>,
    context: Vec<Stem>,
}

impl<'a> Subject<'a> {
    /// `None` for a figure without an amount.
    pub fn new(doc: &'a Doc<'a>, figure: &'a Figure, in_toll: Option<Use>) -> Option<Self> {
        let measure = figure.measured();
        // "Two days ago" counts from each report's own day.
        let amount = Amount::of(figure).filter(|_| measure != Measure::Elapsed)?;
        let whole = figure.part_of.is_none() && measure.has_one_total();
        let of_things = matches!(measure, Measure::Destroyed | Measure::Damaged);
        let thing = match (figure.group, figure.setting.thing) {
            (_, Some(noun)) if figure.setting.households => Thing::Noun(noun),
            (Some(Group::Civilians | Group::Children) | None, _) if whole && !of_things => Thing::Any,
            (Some(group), _) if group != Group::Civilians || figure.is_casualty() => Thing::Group(group),
            (_, Some(noun)) if figure.unit_size.is_none() => Thing::Noun(noun),
            _ => Thing::Any,
        };
        let episode = has_limit(figure, Limit::Episode);
        let (sentence, span) = (doc.reading.sentence_of(figure.span), figure.span);
        let before = || doc.words.within(Span::new(sentence.start, span.start)).iter().rev().take(CONTEXT);
        let after = || doc.words.within(Span::new(span.end, sentence.end.max(span.end))).iter().take(CONTEXT);
        let telling = |word: &&Word| !word.stop && !word.number && !word.is(Cues::REPORTS);
        let modifiers = doc.words.within(span).iter().rev().skip(usize::from(!figure.unit.is_empty())).filter(telling);
        let near = before().filter(telling).take(NEAR).chain(after().filter(telling).take(NEAR));
        let name = figure
            .setting
            .person
            .and_then(|at| doc.reading.names.get(at as usize))
            .map(|name| doc.reading.words(name.span));
        Some(Self {
            doc,
            figure,
            amount,
            key: Key { scope: figure.scope(), measure, certainty: figure.certainty, thing, episode },
            is_whole: false,
            leads: false,
            person: name.map(|name| (name, PersonName::new(name))),
            superseded: figure.replaced_by.is_some(),
            borrowed: false,
            in_toll,
            near: content(near.chain(modifiers.filter(|word| !word.is(Cues::HEDGES | Cues::NUMERAL)))),
            context: content(before().chain(after()).filter(telling)),
        })
    }

    /// Who gives the figure; `None` for the report's own word. A figure that continues a total has a source even
    /// where none was read, and is then told from others by its place.
    pub fn source_name(&self) -> Option<(&'a str, usize)> {
        match self.doc.reading.speaker(self.figure.attribution) {
            Some(speaker) => Some((speaker, 0)),
            None => (self.figure.unit.is_empty() && self.key.measure == Measure::Present)
                .then_some(("", self.figure.span.start)),
        }
    }

    pub fn is_called_earlier(&self) -> bool {
        self.figure.coverage.as_ref().is_some_and(|coverage| coverage.order == Order::Earlier)
    }

    /// Whether nothing shows what it counts.
    pub fn is_bare(&self) -> bool {
        self.key.measure == Measure::Count && self.figure.unit.is_empty()
    }

    /// Whether an event has just one figure of this kind.
    pub fn is_total(&self) -> bool {
        let figure = self.figure;
        // "Six of them children" is all the children; "two men walked into a hospital" need not be all the men.
        let placed = figure.part_of.is_some() || self.in_toll.is_some() || figure.covers == Covers::Part;
        let of_a_group = figure.is_casualty() && self.key.thing != Thing::Any && placed;
        let attackers = self.key.measure == Measure::Count && figure.group == Some(Group::Attackers);
        let whole = figure.part_of.is_none() && (attackers || self.key.measure.has_one_total());
        self.key.scope == Scope::Main && (of_a_group || whole)
    }

    pub fn course(&self) -> Course {
        use Measure::*;
        match self.key.measure {
            Harmed(Fate::Missing) | Displaced | Evacuated | Sheltered | Trapped | WithoutPower => Course::Varies,
            Harmed(_) | Rescued | Arrested | Destroyed | Damaged | Affected | Money => Course::Rises,
            _ => Course::Fixed,
        }
    }

    /// How many of their nearest terms, and of their wider ones, two figures share.
    pub fn shared_terms(&self, other: &Self) -> (usize, usize) {
        (shared(&self.near, &other.near), shared(&self.context, &other.context))
    }

    pub fn matches(&self, other: &Self) -> Match {
        let fit = self.amount.fit(other.amount);
        if self.key != other.key {
            return Match::No;
        }
        if let (Some((_, a)), Some((_, b))) = (&self.person, &other.person) {
            return match () {
                () if a.matches(b) && (self.amount.value - other.amount.value).abs() <= AGE_SPREAD => Match::Sure,
                () if fit == Fit::Same && a.overlaps(b) => Match::Likely,
                () => Match::No,
            };
        }
        let (near, context) = self.shared_terms(other);
        if self.is_whole && other.is_whole && self.is_surely(other, near) {
            return Match::Sure;
        }
        let value = self.amount.value;
        let vague = self.amount.bound == Bound::Vague || other.amount.bound == Bound::Vague;
        let totals = self.is_total() && other.is_total();
        // Equal amounts of a named thing are seldom chance. Equal spans of time, ages and ones often are.
        let hedged_alike = self.amount.bound == other.amount.bound && self.amount.bound != Bound::Exact;
        let named = self.key.thing != Thing::Any
            || !matches!(self.key.measure, Measure::Count | Measure::Age | Measure::Duration);
        let telling = !vague && value > 1.0 && (named || hedged_alike || value > 120.0);
        let likely = match fit {
            Fit::Same => totals || telling || near >= 1 || context >= 3,
            // Ages that merely overlap are as likely two sets of people.
            Fit::Compatible if self.key.measure != Measure::Age => {
                let is_given_as_whole = |subject: &Self| subject.is_whole || subject.borrowed;
                ((totals || (telling && value > 4.0)) && is_given_as_whole(self) && is_given_as_whole(other))
                    || near >= 2
                    || (near >= 1 && context >= 3)
                    || (telling && context >= 2)
            }
            _ => false,
        };
        if likely { Match::Likely } else { Match::No }
    }

    fn is_surely(&self, other: &Self, near: usize) -> bool {
        // Writers choose their own periods: "200 mm fell in 24 hours".
        let stated =
            self.key.certainty == Certainty::Stated && !matches!(self.key.measure, Measure::Age | Measure::Duration);
        if !stated || self.figure.overlap(other.figure) != Overlap::Same {
            return false;
        }
        if !(self.is_total() && other.is_total()) {
            let plain = self.amount.bound != Bound::Vague && other.amount.bound != Bound::Vague;
            let needed = if self.key.thing == Thing::Any || self.key.measure == Measure::Money { 3 } else { 2 };
            return plain && near >= needed && !self.figure.is_casualty();
        }
        // "12 remain trapped" is what is left of 30, and is the same quantity only where the dates put it later.
        let is_left_of = |a: &Self, b: &Self| {
            let follows = a.course() == Course::Varies && before(b.doc.published, a.doc.published);
            has_limit(a.figure, Limit::Remaining) && !has_limit(b.figure, Limit::Remaining) && !follows
        };
        let one_of_several = self.key.measure == Measure::Count && self.amount.value.min(other.amount.value) <= 1.0;
        // Figures this far apart are for another tremor or another band, whatever their words.
        let (low, high) = (self.amount.size().min(other.amount.size()), self.amount.size().max(other.amount.size()));
        let far_apart = match self.key.measure {
            Measure::Magnitude => high - low > 1.0,
            Measure::Count => high > 5.0 * low,
            _ => false,
        };
        !far_apart && !is_left_of(self, other) && !is_left_of(other, self) && !one_of_several
    }
}

fn has_limit(figure: &Figure, limit: Limit) -> bool {
    figure.coverage.as_ref().is_some_and(|coverage| coverage.limits.contains(&limit))
}
