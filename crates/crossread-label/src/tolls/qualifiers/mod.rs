//! Reads the phrases that are attached to a count: its area, its kind of people, its limits and its time.
//!
//! They tell whether two parts are of the same people. Whether a count of casualties is a part at all, its label says.

mod attached;
mod opening;
mod order;
mod people;

use crossread_find::{Document, Tokens};

pub(crate) use self::opening::Opening;
use crate::tolls::harm::Harm;
use crate::{Cited, Coverage, Limit, Measure, Offsets, Span, made};

pub(crate) struct Qualifiers<'d, 'a> {
    pub document: &'d Document<'a>,
    pub offsets: &'d Offsets,
    pub opening: Opening,
}

/// A count in its sentence: the noun that it numbers, and the clause that says what became of them.
#[derive(Clone, Copy)]
pub(crate) struct Counted {
    pub noun: usize,
    pub clause: Option<usize>,
}

impl Qualifiers<'_, '_> {
    /// What a count's own words say. `harm` is for a count of casualties.
    pub fn read(&self, counted: Counted, harm: Option<&Harm>, measure: Measure<'_>) -> Coverage {
        let mut coverage = Coverage::default();
        // A magnitude is the same wherever it is felt.
        if !matches!(measure, Measure::Magnitude | Measure::Depth) {
            self.read_people(counted, harm, &mut coverage);
        }
        // Where people were present is the event itself.
        if !matches!(measure, Measure::Magnitude | Measure::Depth | Measure::Present) {
            self.read_attached(counted, harm, &mut coverage);
        }
        coverage.limits.extend(self.is_episode(counted, measure).then_some(Limit::Episode));
        self.read_order(counted, harm, &mut coverage);
        coverage.limits.sort_unstable();
        coverage.limits.dedup();
        coverage
    }

    fn span(&self, tokens: &Tokens) -> Span {
        self.offsets.span(self.document.bytes(tokens))
    }

    fn cited(&self, value: &str, tokens: &Tokens) -> Cited {
        made!(Cited { value: value.to_lowercase(), span: self.span(tokens) })
    }
}
