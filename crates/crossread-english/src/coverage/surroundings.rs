//! What a count's sentence, and those before it, say of the event that it belongs to.

use crossread_model::weights::Signs;
use crossread_syntax::chunks::{Form, Noun};
use crossread_syntax::phrases::names::NameKind;
use crossread_syntax::phrases::times::{Grain, Time};
use crossread_syntax::{CoverWord, Tags};

use super::{Counted, CoverageReader};
use crate::scope::{nouns_in, times_in};

/// A sentence without a time or a place of its own may take them from this many before it.
const LOOKS_BACK: usize = 3;

pub(crate) struct Surroundings {
    pub signs: Signs,
    running: bool,
}

impl Surroundings {
    pub fn is_running(&self) -> bool {
        self.running
    }
}

/// How a sentence's times stand to the main event's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum When {
    /// After the event, and up to the report.
    Since,
    SameDay,
    DaysBefore,
    LongBefore,
}

impl<'a> CoverageReader<'_, 'a> {
    pub(crate) fn surroundings(&self, counted: Counted) -> Surroundings {
        let (document, syntax) = (self.document, &self.document.syntax);
        let noun = &syntax.nouns[counted.noun];
        let (sentence, tokens) = (noun.sentence, &document.sentences[noun.sentence].tokens);
        let below = sentence > self.opening.lead;
        let clause = counted.clause.map(|clause| &syntax.clauses[clause]);
        let nouns = nouns_in(document, sentence);
        let words = self.words_in(tokens);
        let start = tokens.start..tokens.end.min(tokens.start + 4);
        let cause = self.cause(counted).filter(|_| below);
        let caused = |holds: &dyn Fn(&Noun<'_>) -> bool| cause.is_some_and(holds);
        let is_known = |cause: &Noun<'_>| {
            cause.head.as_ref().is_some_and(|(_, head)| self.opening.sets_scene_with(document, head))
        };
        let opens_with =
            |cause: &Noun<'_>, forms: &[&str]| forms.iter().any(|form| document.tokens[cause.tokens.start].is(form));
        let campaign = below && nouns.iter().any(|noun| noun.has(Tags::CAMPAIGN) && !noun.has(Tags::INCIDENT));
        let since = document.tokens[tokens.clone()].iter().any(|token| token.is("since"));
        let perfect = clause
            .is_some_and(|clause| ["have", "has"].iter().any(|form| document.tokens[clause.tokens.start].is(form)));
        let (when, places) = (self.when(sentence), self.places(sentence));
        let earlier = || (sentence.saturating_sub(LOOKS_BACK).max(self.opening.lead + 1)..sentence).rev();
        let when_before = earlier().find_map(|at| self.when(at)).filter(|_| when.is_none());
        let places_before = earlier().find_map(|at| self.places(at)).filter(|_| places.is_none());
        let aside = |at: usize| self.background.covers(&document.sentences[at].tokens);
        let quoted =
            document.quotes.get(document.quotes.partition_point(|quote| quote.tokens.end <= noun.tokens.start));

        let mut signs = Signs::default();
        signs.note([
            ("caused by the opening's incident", caused(&|it| it.with(Tags::DEFINITE) && is_known(it))),
            (
                "caused by an incident that is taken as known",
                caused(&|it| opens_with(it, &["the"]) && it.tokens.len() <= 2 && !it.has(Tags::CAMPAIGN)),
            ),
            ("caused by an incident that is brought in anew", caused(&|it| !it.with(Tags::DEFINITE) && !it.possessed)),
            ("caused by another kind of incident", caused(&|it| !is_known(it))),
            ("caused by that incident", caused(&|it| opens_with(it, &["that", "those"]))),
            (
                "caused by one of several incidents",
                caused(&|it| it.with(Tags::ORDINAL | Tags::OTHER) || opens_with(it, &["one", "another"])),
            ),
            ("caused by a war or a season", caused(&|it| it.has(Tags::CAMPAIGN) && !it.has(Tags::INCIDENT))),
            ("its sentence tells of a war or a season", campaign),
            ("its sentence counts since some time", below && since),
            ("its sentence looks back on a history", below && words.contains(CoverWord::HISTORY)),
            ("its sentence turns to something else", below && self.words_in(&start).contains(CoverWord::ASIDE)),
            ("its sentence has a word for another incident", below && words.contains(CoverWord::ASIDE)),
            ("in the present perfect", perfect && below),
            ("in the past perfect", clause.is_some_and(|clause| clause.pluperfect)),
            ("in a relative clause", below && clause.is_some_and(|clause| clause.relative)),
            ("in a quotation", quoted.is_some_and(|quote| quote.tokens.start < noun.tokens.start)),
            ("dated on the event's day", below && when == Some(When::SameDay)),
            ("dated after the event", below && when == Some(When::Since)),
            ("dated days before the event", below && when == Some(When::DaysBefore)),
            ("dated long before the event", below && when == Some(When::LongBefore)),
            ("follows a sentence dated before the event", when_before >= Some(When::DaysBefore)),
            ("follows a sentence dated with the event", when_before.is_some_and(|when| when <= When::SameDay)),
            ("placed only where the opening is", below && places == Some((true, false))),
            ("placed partly elsewhere", below && places == Some((true, true))),
            ("placed only elsewhere", below && places == Some((false, true))),
            ("follows a sentence placed elsewhere", places_before == Some((false, true))),
            ("follows a sentence on another event", below && aside(sentence - 1)),
            ("soon after a sentence on another event", earlier().any(aside)),
        ]);
        if below {
            signs.measure("shares words with the opening", 2.0 * self.opening.share_of(document, tokens));
        }
        let runs = times_in(document, tokens).any(|time| time.running)
            || document.tokens[tokens.clone()].iter().any(|token| token.word.has(Tags::RUNNING));
        Surroundings {
            signs,
            running: runs || since || (perfect && (campaign || cause.is_none_or(|cause| cause.plural))),
        }
    }

    /// The incident that the count's clause gives as the cause or the setting.
    fn cause(&self, counted: Counted) -> Option<&Noun<'a>> {
        let syntax = &self.document.syntax;
        let is_event = |&at: &usize| syntax.nouns[at].has(Tags::INCIDENT | Tags::CAMPAIGN);
        let clause = counted.clause.map(|clause| &syntax.clauses[clause]);
        let agent = clause.and_then(|clause| syntax.agent(clause));
        // "A bomb went off at noon, killing nine"
        let first = syntax.sentences[syntax.nouns[counted.noun].sentence].nouns.start;
        let hangs = clause.is_some_and(|clause| {
            clause.form == Form::Gerund
                || clause.relative
                || clause.opener.is_some_and(|at| *syntax.chunks[at].word.form != *"that")
        });
        let earlier = (first..counted.noun).rev().filter(|_| hangs);
        let cause = agent.into_iter().chain(self.attached(counted)).chain(earlier).find(is_event)?;
        Some(&syntax.nouns[cause])
    }

    /// Whether a sentence gives a time before the main event's, where that is known.
    pub(crate) fn is_dated_before(&self, sentence: usize) -> bool {
        let when = self.when(sentence);
        when == Some(When::LongBefore) || (when == Some(When::DaysBefore) && self.background.main_time.is_some())
    }

    /// By the earliest time in the sentence.
    fn when(&self, sentence: usize) -> Option<When> {
        let main = self.background.main_time.map(|at| &self.document.times[at]);
        let place = |time: &Time| {
            let same = main.is_some_and(|main| {
                main.value.is_some() && main.value == time.value
                    || self.document.words(&main.tokens).eq_ignore_ascii_case(self.document.words(&time.tokens))
            });
            match time.days_ago.map(|ago| ago - main.and_then(|main| main.days_ago).unwrap_or(0)) {
                _ if same => Some(When::SameDay),
                _ if time.grain >= Grain::Month || time.running => Some(When::LongBefore),
                None => (time.grain > Grain::Clock).then_some(When::DaysBefore),
                Some(0) if time.grain <= Grain::Day => Some(When::SameDay),
                Some(..0) => Some(When::Since),
                Some(0..7) => Some(When::DaysBefore),
                Some(_) => Some(When::LongBefore),
            }
        };
        times_in(self.document, &self.document.sentences[sentence].tokens).filter_map(place).max()
    }

    /// Whether the sentence names places that set the scene, and whether it names others. `None` if it names none.
    fn places(&self, sentence: usize) -> Option<(bool, bool)> {
        let (document, tokens) = (self.document, &self.document.sentences[sentence].tokens);
        let first = document.names.partition_point(|name| name.tokens.start < tokens.start);
        let names = document.names[first..].iter().take_while(|name| name.tokens.start < tokens.end);
        let known = names
            .filter(|name| name.kind == NameKind::Place)
            .map(|name| self.opening.sets_scene_with(document, &name.tokens));
        known.map(|known| (known, !known)).reduce(|a, b| (a.0 || b.0, a.1 || b.1))
    }
}
