//! The words that point at another event: a far-off time, a run of events, a comparison.

use crossread_syntax::chunks::Noun;
use crossread_syntax::phrases::times::{Grain, Time};
use crossread_syntax::{Phrase, Pos, Tags, Token, Tokens};

use super::{Finder, RECENT_DAYS, Reach, SAME_EVENT_DAYS, names_many_events, nouns_in, times_in};

/// A count of a long unrest that is this many times one day's is not that day's.
const DWARFED: f64 = 5.0;

impl Finder<'_, '_> {
    /// Harm that a war or a run of attacks did: "the conflict has killed 14,000".
    pub(super) fn running_total(&self, sentence: usize) -> Option<(usize, Reach)> {
        let syntax = &self.document.syntax;
        let harms = Tags::KILL | Tags::DIE | Tags::WOUND | Tags::ASSAULT | Tags::TAKE | Tags::RESULT;
        let mut clauses = syntax.clauses_in(sentence).iter().filter(|clause| clause.has(harms) && !self.many_events);
        clauses.find_map(|clause| {
            let setting = syntax.obliques(clause).filter(|&(preposition, _)| matches!(preposition, "in" | "during"));
            let mut causes = setting.map(|(_, noun)| noun).chain(syntax.agent(clause)).map(|noun| &syntax.nouns[noun]);
            // "the blasts" are those of the lead.
            let other = |noun: &Noun<'_>| {
                names_many_events(noun)
                    && (noun.has(Tags::CAMPAIGN) && !noun.has(Tags::INCIDENT)
                        || !noun.with(Tags::DEFINITE | Tags::PAIR))
            };
            // "Five died on Friday. More than 300 have been killed in the unrest."
            let counted = clause.patient().or(clause.subject).and_then(|noun| syntax.nouns[noun].quantity);
            let size = counted.and_then(|quantity| self.document.quantities[quantity].value);
            let so_far = ["have", "has"].iter().any(|form| self.document.tokens[clause.tokens.start].is(form));
            let dwarfs = so_far && size.zip(self.days_toll).is_some_and(|(size, toll)| size >= DWARFED * toll as f64);
            let long_running = |noun: &Noun<'_>| dwarfs && noun.has(Tags::CAMPAIGN | Tags::PERIOD);
            causes.any(|noun| other(noun) || long_running(noun)).then_some((clause.tokens.start, Reach::Clause))
        })
    }

    /// Whether the words at a token point at another event, and how far that reaches.
    pub(super) fn mark(&self, rest: Tokens, is_lead: bool) -> Option<Reach> {
        let document = self.document;
        let token = &document.tokens[rest.start];
        if let Phrase::Time(time) = document.phrase_of[rest.start] {
            let time = &document.times[time as usize];
            let since = rest.start > 0 && document.tokens[rest.start - 1].is("since");
            let counts_from = since
                && !is_lead
                && time.grain > Grain::Clock
                && !(time.grain == Grain::Day && time.days_ago.is_some_and(|ago| ago < 7) && self.is_toll(rest.start))
                && self.main_time.is_none_or(|main| main.value != time.value || main.value.is_none());
            let away =
                time.tokens.start == rest.start && !time.stamp && (time.running || counts_from || self.is_far(time));
            if away && (since || time.running || !is_lead) {
                return Some(if is_lead { Reach::Onward } else { Reach::Clause });
            }
        }
        // "since the protests began"
        let begins = |token: &Token<'_>| token.word.has(Tags::BEGIN);
        if token.is("since") && !is_lead && document.tokens[rest.clone()].iter().take(8).any(begins) {
            return Some(Reach::Clause);
        }
        // "near the place where ten were killed on 18 June"
        let after_place = || {
            rest.start > 0
                && ["place", "spot", "site", "from", "near"].iter().any(|form| document.tokens[rest.start - 1].is(form))
        };
        if !is_lead && self.lead.is_some() && token.is("where") && after_place() && self.has_number(rest.start) {
            let dated_otherwise =
                |time: &Time| time.grain > Grain::Clock && self.main_time.is_none_or(|main| main.value != time.value);
            return times_in(document, &rest).any(dated_otherwise).then_some(Reach::Onward);
        }
        let pointing = Tags::ELSEWHERE | Tags::RUNNING | Tags::RECORD | Tags::RECALL;
        let (word, _) = document.longest_entry(rest.clone(), |word| word.has(pointing))?;
        match () {
            () if word.has(Tags::RECORD) => {
                document.tokens[rest].iter().take(16).any(|token| token.is("since")).then_some(Reach::Onward)
            }
            // "died two days after he was shot" is one event.
            () if word.can_be(Pos::ADJECTIVE) && !self.names_another_event(rest.start) => None,
            () if word.has(Tags::RUNNING) && !self.has_number(rest.start) => None,
            () if word.has(Tags::RECALL) => {
                let tells_of = |token: &Token<'_>| {
                    token.word.has(Tags::INCIDENT | Tags::DEATH | Tags::KILL | Tags::DIE | Tags::WOUND | Tags::ASSAULT)
                };
                let one_event = is_lead && word.form.ends_with("after");
                (!one_event && document.tokens[rest].iter().any(tells_of)).then_some(Reach::Onward)
            }
            () if is_lead
                || token.has_capital()
                    && document.phrase_of[rest.start] != Phrase::None
                    && !matches!(document.phrase_of[rest.start], Phrase::Time(_)) =>
            {
                None
            }
            () => Some(Reach::Clause),
        }
    }

    /// "a separate attack", unlike "a similar car" and the report's own "two separate crashes".
    fn names_another_event(&self, token: usize) -> bool {
        let noun =
            nouns_in(self.document, self.document.sentence_of(token)).iter().find(|noun| noun.tokens.contains(&token));
        noun.is_some_and(|noun| {
            noun.has(Tags::INCIDENT | Tags::DEATH | Tags::PERIOD) && !(noun.plural && self.many_events)
        })
    }

    /// "the toll since Tuesday" is that of an event which has lasted some days.
    fn is_toll(&self, token: usize) -> bool {
        nouns_in(self.document, self.document.sentence_of(token)).iter().any(|noun| noun.has(Tags::TOLL))
    }

    fn has_number(&self, token: usize) -> bool {
        nouns_in(self.document, self.document.sentence_of(token))
            .iter()
            .any(|noun| noun.quantity.is_some() || noun.with(Tags::ORDINAL))
    }

    fn is_far(&self, time: &Time) -> bool {
        let main = self.main_time;
        let values = main.and_then(|main| main.value.as_deref()).zip(time.value.as_deref());
        if values.is_some_and(|(main, this)| main.starts_with(this) || this.starts_with(main))
            && time.grain <= Grain::Day
        {
            return false;
        }
        match (time.days_ago, main.and_then(|main| main.days_ago)) {
            (Some(ago), Some(main)) if main > RECENT_DAYS => ago > main + main / 4 + RECENT_DAYS,
            (Some(ago), Some(main)) => {
                ago > main.max(0) + SAME_EVENT_DAYS
                    || (time.grain >= Grain::Week && ago > main.min(0))
                    || (time.grain >= Grain::Month && ago >= 0)
            }
            (Some(ago), None) => ago > RECENT_DAYS || (time.grain >= Grain::Month && ago >= 0),
            (None, _) if time.value.is_none() => {
                time.grain >= Grain::Month && main.is_none_or(|main| main.grain < Grain::Month)
            }
            (None, _) => values.is_none_or(|(main, this)| main.get(..4) != this.get(..4)),
        }
    }

    /// Whether a sentence goes on with the event of the one before, having no time of its own.
    pub(super) fn carries_on(&self, sentence: usize) -> bool {
        let document = self.document;
        let tokens = &document.sentences[sentence].tokens;
        let first = &document.tokens[tokens.start];
        let points_back = ["that", "those", "it", "he", "she", "they"].iter().any(|form| first.is(form));
        points_back && times_in(document, tokens).all(|time| self.is_far(time))
    }
}
