//! A text's quantities, each with what is needed to tell whether another counts the same thing.

use smallvec::{SmallVec, smallvec};

use crate::check::text::{Key, Marks, Text, Word, within};
use crate::compare::amount::Amount;
use crate::wording::FigureWording;
use crate::{Bound, Certainty, Covers, Evidence, Figure, Group, Measure, NameKind, Overlap, Scope, Span};

/// A figure, or a count that is the sum of several.
pub struct Given<'a> {
    pub text: &'a Text<'a>,
    /// The figure; for a sum, its first.
    pub figure: &'a Figure,
    pub wording: &'a FigureWording,
    pub amount: Amount,
    pub spans: SmallVec<[Span; 2]>,
    pub passage: usize,
    pub group: Option<Group>,
    /// Whether it is one of several groups, or a subset of another figure.
    pub is_part: bool,
    /// Whether it is one of the report's whole counts of the main event.
    pub is_toll: bool,
    pub replaced: bool,
    pub attribution: Option<usize>,
    /// The key of what is counted.
    pub unit: Key,
    /// For an age, the words of the name beside it.
    pub owner: Option<Span>,
}

impl<'a> Given<'a> {
    /// In the order of the text.
    pub fn all(text: &'a Text<'a>) -> Vec<Self> {
        let mut by_figure: Vec<Option<Self>> =
            (0..text.reading.figures.len()).map(|index| Self::of(text, index)).collect();
        let mut sums = Vec::new();
        for count in &text.reading.counts {
            let figures = || count.figures.iter().filter_map(|&index| text.reading.figures.get(index));
            let Some(first) = figures().next() else { continue };
            let alone = count.figures.len() == 1 && first.value == Some(count.value as f64);
            for &index in &count.figures {
                if let Some(Some(given)) = by_figure.get_mut(index) {
                    given.is_toll |= alone;
                    given.is_part = !given.is_toll && (given.is_part || !alone);
                    given.replaced |= count.replaced;
                }
            }
            if let Some(given) = Self::of(text, count.figures[0]).filter(|_| !alone) {
                sums.push(Self {
                    amount: Amount::of_count(count),
                    spans: figures().map(|figure| figure.span).take(8).collect(),
                    group: first.group.filter(|_| figures().all(|figure| figure.group == first.group)),
                    is_part: false,
                    is_toll: true,
                    replaced: count.replaced,
                    attribution: count.attribution,
                    ..given
                });
            }
        }
        let mut all: Vec<Self> = by_figure.into_iter().flatten().chain(sums).collect();
        for given in all.iter_mut().filter(|given| given.figure.is_casualty() && !given.is_sum()) {
            // Attackers are a part by coverage, but have a toll of their own.
            if !text.reading.counts_apart(given.figure) {
                given.is_toll = given.figure.covers == Covers::Whole;
                given.is_part = given.figure.part_of.is_some() || given.figure.covers == Covers::Part;
            }
        }
        all.sort_by_key(|given| given.span().start);
        all
    }

    fn of(text: &'a Text<'a>, index: usize) -> Option<Self> {
        let (figure, wording) = text.reading.figures.get(index).zip(text.figures.get(index))?;
        Some(Self {
            text,
            figure,
            wording,
            amount: Amount::of(figure).map(|it| {
                if wording.exceeded && it.bound == Bound::Exact { Amount { bound: Bound::MoreThan, ..it } } else { it }
            })?,
            spans: smallvec![figure.span],
            passage: text.passage_at(figure.span)?,
            group: figure.group,
            is_part: figure.part_of.is_some()
                || (matches!(figure.measured(), Measure::Count | Measure::Casualties) && wording.subset),
            is_toll: false,
            replaced: figure.replaced_by.is_some(),
            attribution: figure.attribution,
            unit: wording.unit,
            owner: (figure.measured() == Measure::Age).then(|| owner(text, figure.span)).flatten(),
        })
    }

    pub fn span(&self) -> Span {
        self.spans[0]
    }

    pub fn measure(&self) -> &'a str {
        &self.figure.measure
    }

    /// How its people lie among another's. A sum that stands as a toll counts everyone, whatever its terms cover.
    pub fn overlap(&self, other: &Self) -> Overlap {
        let whole = crate::made!(Figure { covers: Covers::Whole });
        let [ours, theirs] = [self, other].map(|given| if given.is_sum() { &whole } else { given.figure });
        ours.overlap(theirs)
    }

    pub fn is_sum(&self) -> bool {
        self.is_toll && (self.spans.len() > 1 || self.figure.value != Some(self.amount.value))
    }

    /// Whether it is written as a number, rather than as "a man" or "one of the dead".
    pub fn is_numbered(&self) -> bool {
        let words = self.text.words_in(self.span());
        let is_a_number =
            self.figure.unit_size.is_some() || !matches!(self.figure.measured(), Measure::Count | Measure::Fraction);
        (self.amount.value != 1.0
            && self.figure.measured() != Measure::Fraction
            && words.iter().any(|word| word.numeric))
            || (is_a_number && words.iter().any(|word| word.is(Marks::ONE)))
    }

    /// The words around it, as far as the next pause or conjunction on each side.
    pub fn clause(&self) -> &'a [Word] {
        let (text, own) = (self.text, self.text.range(self.span()));
        let sentence = &text.passages[self.passage].words;
        let opens = |&at: &usize| text.words[at].after_pause || text.words[at].is(Marks::JOINS);
        let start = (sentence.start..sentence.end.min(own.start + 1)).rev().find(opens).unwrap_or(sentence.start);
        &text.words[start..(own.end.max(start)..sentence.end).find(opens).unwrap_or(sentence.end)]
    }

    /// Whether it has no noun: "31 were hurt".
    pub fn is_bare(&self) -> bool {
        self.figure.unit_size.is_none()
            && self.text.words_in(self.span()).iter().all(|word| word.numeric || !word.content)
    }

    /// Whether it gives the main event's dead, wounded or missing as fact.
    pub fn is_main_casualty(&self) -> bool {
        self.figure.is_casualty() && self.figure.scope() == Scope::Main && self.figure.certainty == Certainty::Stated
    }

    pub fn speaker(&self) -> Option<&'a str> {
        self.text.reading.speaker(self.attribution)
    }

    /// Its words for a message.
    pub fn quoted(&self) -> String {
        match self.is_sum() {
            true => format!("{} in all", self.amount),
            false => self.text.quoted(self.span()),
        }
    }

    pub fn evidence(&self, side: usize) -> impl Iterator<Item = Evidence> {
        let speaker = self.speaker().map(str::to_owned);
        self.spans
            .iter()
            .map(move |&span| crate::made!(Evidence { speaker: speaker.clone(), side, ..self.text.evidence(span) }))
    }
}

/// The person whom an age stands beside: "Ana Ruiz, 34", "Ana Ruiz, who was 34", "34-year-old nurse Ana Ruiz".
fn owner(text: &Text<'_>, age: Span) -> Option<Span> {
    let sentence = text.passages[text.passage_at(age)?].span;
    let people = within(&text.reading.names, sentence, |name| name.span).iter().filter(|n| n.kind == NameKind::Person);
    let beside = |name: Span| {
        let between = text.words_in(Span::new(name.end.min(age.end), name.start.max(age.start)));
        let after_age = name.start >= age.end;
        let unbroken =
            || !between.iter().chain(text.words_in(name).first()).any(|word| word.after_pause || !word.content);
        (between.len() <= 3 && (!after_age || unbroken())).then_some((between.len(), name))
    };
    people.filter_map(|name| beside(name.span)).min().map(|(_, name)| name)
}
