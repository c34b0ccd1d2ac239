//! The sentences that are labelled as about other events, and the one that first tells of the main event's harm.

use crossread_find::phrases::times::Time;
use crossread_find::{Document, Tokens};

use crate::tolls::harm::{Harm, State};
use crate::{Labelled, Scope, Tag};

/// The lead comes within this many sentences of prose.
const LEAD_REACH: usize = 5;

pub(crate) struct Background {
    /// For each sentence, whether it is about another event.
    sentences: Vec<bool>,
    pub lead: Option<usize>,
}

impl Background {
    /// A sentence that was not read is background if those that were read on both sides of it are.
    pub fn of(text: &Labelled<'_, '_>) -> Self {
        let labelled = text.document.sentences.iter().map(|sentence| {
            let label = text.labels.within(text.span(&sentence.tokens)).find(|label| label.tag == Tag::Background)?;
            // A report of no event has no other to set apart from it.
            Some(label.chance.is_likely() && text.labels.real.is_likely())
        });
        let labelled: Vec<_> = labelled.collect();
        let nearest = |last: &mut bool, label: &Option<bool>| {
            *last = label.unwrap_or(*last);
            Some(*last)
        };
        let mut sentences: Vec<_> = labelled.iter().scan(false, nearest).collect();
        let later = labelled.iter().rev().scan(true, nearest);
        sentences.iter_mut().rev().zip(later).for_each(|(before, after)| *before &= after);
        Self { sentences, lead: None }
    }

    pub fn find_lead(&mut self, document: &Document<'_>, harms: &[Harm]) {
        let mut told =
            harms.iter().filter(|harm| harm.state > State::Victim && harm.stands()).map(|harm| harm.sentence);
        let first = told.clone().find(|&sentence| !document.sentences[sentence].heading).or(told.next());
        let prose = |lead: usize| document.sentences[..lead].iter().filter(|it| !it.heading && !it.dateline).count();
        self.lead = first.filter(|&lead| prose(lead) < LEAD_REACH);
    }

    pub fn covers(&self, sentence: usize) -> bool {
        self.sentences.get(sentence) == Some(&true) && Some(sentence) != self.lead
    }

    pub fn scope(&self, sentence: usize) -> Scope {
        if self.covers(sentence) { Scope::Background } else { Scope::Main }
    }

    /// The sentences about the main event, the lead first.
    pub fn main_sentences(&self) -> Vec<usize> {
        let others = (0..self.sentences.len()).filter(|&at| Some(at) != self.lead && !self.covers(at));
        self.lead.into_iter().chain(others).collect()
    }
}

pub(crate) fn times_in<'d>(document: &'d Document<'_>, tokens: &Tokens) -> impl Iterator<Item = &'d Time> + use<'d> {
    let (first, end) = (document.times.partition_point(|time| time.tokens.start < tokens.start), tokens.end);
    document.times[first..].iter().take_while(move |time| time.tokens.start < end).filter(|time| !time.stamp)
}
