//! Numbers with their bounds and units.
//!
//! Each numeral is read, grown into a range, and given its unit and its bound. What it counts is left
//! to the clauses. A number that only labels something (a road, a calibre, a score) is no quantity.

mod ages;
mod bounds;
mod labels;
mod numeral;
mod tags;
#[cfg(test)]
mod tests;
mod units;

pub use tags::NumberWord;

pub use crossread_model::Bound;

use crate::{Document, Gap, Lexicon, Mark, Phrase, Pos, Shape, Tags, Token, Tokens};
use numeral::{Numeral, Size};
use tags::{QuantityTags, Senses};

#[derive(Debug, Clone, PartialEq)]
pub struct Quantity {
    /// The bound, the number and any unit ("at least 40 km", "14-year-old"), but never a counted noun.
    pub tokens: Tokens,
    /// The number as written; the lower end of a range; `None` for a vague word.
    pub value: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub bound: Bound,
    /// `None` where the number counts a noun, or stands alone.
    pub unit: Option<Unit>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Unit {
    /// `age`, `duration`, `length`, `money`, `percent`, `magnitude`...; `fraction` for "half of",
    /// `size` for the number in "five-storey", and `elapsed` for a duration within a time.
    pub measure: &'static str,
    /// "km", "hours", "usd"
    pub name: String,
    /// Its size in the measure's base unit; `None` where units do not convert, as currencies.
    pub size: Option<f64>,
}

impl Unit {
    fn new(measure: &'static str, name: &str, size: Option<f64>) -> Self {
        Self { measure, name: name.to_owned(), size }
    }
}

pub(crate) fn find(document: &Document<'_>) -> Vec<Quantity> {
    let mut found: Vec<Quantity> = Vec::new();
    for sentence in document.sentences.iter().filter(|sentence| !sentence.dateline) {
        let (first, tokens) = (found.len(), &document.tokens[sentence.tokens.clone()]);
        let mut line = Line {
            document,
            lexicon: document.lexicon,
            tokens,
            offset: sentence.tokens.start,
            free_from: 0,
            timed: false,
        };
        let mut at = 0;
        while let Some(skipped) = tokens[at..].iter().position(can_start) {
            at += skipped;
            match line.quantity_at(at, found[first..].last()) {
                Ok(quantity) => {
                    at = quantity.tokens.end;
                    line.free_from = at;
                    found.push(quantity);
                }
                Err(Skip(end)) => at = end.max(at + 1),
            }
        }
        ages::share_backwards(&line, &mut found[first..]);
        let before = found.len();
        found.extend(line.elapsed());
        if found.len() > before {
            found[first..].sort_by_key(|quantity| quantity.tokens.start);
        }
        for quantity in &mut found[first..] {
            quantity.tokens = quantity.tokens.start + line.offset..quantity.tokens.end + line.offset;
        }
    }
    found
}

/// No quantity starts before this token.
struct Skip(usize);

/// One sentence. Positions count from its start, and one outside it gives nothing.
struct Line<'d, 'a> {
    document: &'d Document<'a>,
    lexicon: &'a Lexicon,
    tokens: &'d [Token<'a>],
    offset: usize,
    /// The end of the last quantity.
    free_from: usize,
    /// Whether the words of times are read as if they were free.
    timed: bool,
}

impl<'d, 'a> Line<'d, 'a> {
    fn quantity_at(&self, at: usize, previous: Option<&Quantity>) -> Result<Quantity, Skip> {
        let first = numeral::read(self, at).ok_or(Skip(at))?;
        labels::refuse_code(self, &first)?;
        let mut quantity = self.range_from(&first).unwrap_or_else(|| self.single(&first));
        bounds::apply(self, &mut quantity);
        if let Some(unit) = ages::unit_from_context(self, &quantity, &first, previous) {
            quantity.unit = Some(unit);
        }
        if quantity.unit.is_none() {
            quantity.unit = units::magnitude(self, &quantity);
        }
        labels::refuse_label(self, &quantity, &first)?;
        Ok(quantity)
    }

    /// The spans within times: "two days" in "two days later" and in "the past two days".
    fn elapsed(&self) -> impl Iterator<Item = Quantity> {
        let line = Line { free_from: 0, timed: true, ..*self };
        let in_time = |at: usize| matches!(self.phrase(at), Phrase::Time(_));
        let starts = move |&at: &usize| {
            can_start(&self.tokens[at])
                && in_time(at)
                && !(in_time(at.wrapping_sub(1)) && can_start(&self.tokens[at - 1]))
                && !self.is_joined(at)
        };
        (0..self.tokens.len()).filter(starts).filter_map(move |at| {
            let quantity = line.single(&numeral::read(&line, at)?);
            let unit = quantity.unit.clone().filter(|unit| unit.measure == "duration" && quantity.value.is_some())?;
            let inside = quantity.tokens.clone().all(in_time);
            inside.then_some(Quantity { unit: Some(Unit { measure: "elapsed", ..unit }), ..quantity })
        })
    }

    fn single(&self, numeral: &Numeral) -> Quantity {
        let (value, low, high, bound) = match numeral.size {
            Size::Exact(value) | Size::Share(value) => (Some(value), Some(value), Some(value), Bound::Exact),
            Size::Vague(low, high) | Size::Decade(low, high) => (None, Some(low), high, Bound::Vague),
        };
        let mut quantity = Quantity { tokens: numeral.tokens.clone(), value, low, high, bound, unit: None };
        bounds::apply_trailing(self, &mut quantity);
        units::attach(self, &mut quantity, numeral);
        quantity
    }

    /// "10 to 20", "10-20", "between 10 and 20", "two or three", "$2 million to $3 million"
    fn range_from(&self, first: &Numeral) -> Option<Quantity> {
        let mut quantity = self.single(first);
        let link = quantity.tokens.end + usize::from(self.is_suspended_hyphen(quantity.tokens.end));
        let lead = bounds::before(self, quantity.tokens.start).map_or(quantity.tokens.start, |(start, _)| start);
        let led_by = |form| self.before(lead).is_some_and(|token| token.is(form));
        let between = led_by("between");
        let joins = match self.get(link)? {
            token if token.is("to") => !(led_by("by") || (led_by("from") && self.follows_change(lead))),
            token if token.is("and") => between,
            token if matches!(token.mark, Mark::Hyphen | Mark::Dash) => first.digits && token.text.len() != 2,
            token => token.is("or") && !first.scaled,
        };
        if !joins || self.get(link)?.text == "—" {
            return None;
        }
        let mut at = link + 1 + usize::from(self.mark(link + 1) == Mark::Hyphen);
        at += self.entry(at, |senses| senses.before.is_some()).map_or(0, |(_, length)| length);
        at += self.entry(at, |senses| senses.has(QuantityTags::PREFIX)).map_or(0, |(_, length)| length);
        let second = numeral::read(self, at).filter(|second| second.digits == first.digits || first.digits)?;
        let last = self.single(&second);
        let (mut low, high) = (quantity.value?, last.value?);
        if !first.scaled && low * second.scale < high {
            low *= second.scale;
        }
        let same_unit = quantity.unit.is_none() || last.unit.is_none() || quantity.unit == last.unit;
        let near = !self.is(link, "or") || high <= low * 2.0;
        if low >= high || !same_unit || !near || labels::refuse_suffix(self, &second).is_err() {
            return None;
        }
        let start = if between && self.is_free(lead - 1) { lead - 1 } else { quantity.tokens.start };
        quantity.unit = last.unit.or(quantity.unit);
        quantity.tokens = start..last.tokens.end;
        Some(Quantity { value: Some(low), low: Some(low), high: Some(high), bound: Bound::Range, ..quantity })
    }

    /// Whether a word such as "rose" or "revised" comes shortly before.
    fn follows_change(&self, at: usize) -> bool {
        let changes =
            |token: &Token<'_>| token.word.has(Tags::RISE | Tags::FALL) || token.word.number.has(QuantityTags::CHANGE);
        self.tokens[at.saturating_sub(8)..at].iter().any(changes)
    }

    /// The hyphen of "8- and 10-year-olds", or of "8-to-10".
    fn is_suspended_hyphen(&self, at: usize) -> bool {
        self.is_joined_hyphen(at) && ["to", "and", "or", ","].iter().any(|link| self.is(at + 1, link))
    }

    fn is_joined_hyphen(&self, at: usize) -> bool {
        self.get(at).is_some_and(|token| token.mark == Mark::Hyphen && token.gap == Gap::None)
    }

    fn get(&self, at: usize) -> Option<&'d Token<'a>> {
        self.tokens.get(at)
    }

    fn before(&self, at: usize) -> Option<&'d Token<'a>> {
        self.get(at.checked_sub(1)?)
    }

    fn is(&self, at: usize, form: &str) -> bool {
        self.get(at).is_some_and(|token| token.is(form))
    }

    /// Past the end, a stop.
    fn mark(&self, at: usize) -> Mark {
        self.get(at).map_or(Mark::Stop, |token| token.mark)
    }

    fn can_be(&self, at: usize, pos: Pos) -> bool {
        self.get(at).is_some_and(|token| token.word.can_be(pos))
    }

    fn has(&self, at: usize, tags: Tags) -> bool {
        self.get(at).is_some_and(|token| token.word.has(tags))
    }

    fn plays(&self, at: usize, role: QuantityTags) -> bool {
        self.get(at).is_some_and(|token| token.word.number.has(role))
    }

    fn is_joined(&self, at: usize) -> bool {
        self.get(at).is_some_and(|token| token.gap == Gap::None)
    }

    fn phrase(&self, at: usize) -> Phrase {
        match self.get(at).map(|_| self.document.phrase_of[self.offset + at]) {
            Some(Phrase::Time(_)) if self.timed => Phrase::None,
            phrase => phrase.unwrap_or(Phrase::None),
        }
    }

    /// Whether no other phrase has the token.
    fn is_free(&self, at: usize) -> bool {
        (self.free_from..self.tokens.len()).contains(&at) && self.phrase(at) == Phrase::None
    }

    /// Whether a word here could be, or begin, what a number counts.
    fn starts_noun(&self, at: usize) -> bool {
        self.get(at).is_some_and(|token| {
            let (word, unknown) = (token.word, token.word.pos.is_empty());
            token.is_word()
                && !word.can_be(Pos::FUNCTION)
                && (unknown || word.can_be(Pos::NOUN | Pos::ADJECTIVE) || token.shape != Shape::Lower)
                && !matches!(self.phrase(at), Phrase::Time(_))
        })
    }

    /// The longest wanted entry that starts here, with its length.
    fn entry(&self, at: usize, wanted: impl Fn(&Senses) -> bool) -> Option<(&'a Senses, usize)> {
        let entries = self.lexicon.entries_at(self.tokens.get(at..)?);
        entries.filter_map(|(word, length)| Some((word.number.senses().filter(|s| wanted(s))?, length))).last()
    }

    /// The longest wanted entry that ends just before a token, with its start.
    fn entry_before(&self, end: usize, wanted: impl Fn(&Senses) -> bool) -> Option<(&'a Senses, usize)> {
        const MOST_WORDS: usize = 4;
        (end.saturating_sub(MOST_WORDS).max(self.free_from)..end).find_map(|start| {
            let (word, _) = self.lexicon.entries_at(&self.tokens[start..end]).nth(end - start - 1)?;
            Some((word.number.senses().filter(|senses| wanted(senses))?, start))
        })
    }
}

#[inline]
fn can_start(token: &Token<'_>) -> bool {
    token.shape == Shape::Digits || token.word.number.has(QuantityTags::STARTS)
}

/// Whether a word of this role comes before, with only fillers and bounds between.
fn follows(line: &Line<'_, '_>, at: usize, role: QuantityTags) -> bool {
    let mut before = line.tokens[..at].iter().rev().take(5);
    let telling = before.find(|token| {
        let bound = token.word.number.senses().is_some_and(|senses| senses.before.is_some());
        !token.word.number.has(QuantityTags::FILLER) && !bound && !matches!(token.mark, Mark::Hyphen | Mark::Colon)
    });
    telling.is_some_and(|token| token.word.number.has(role))
}
