//! Where the content that follows a cue starts and ends.

use crossread_find::chunks::Form;
use crossread_find::speech::SpeechWord;
use crossread_find::{Mark, Pos, Tags};

use super::passage::{Items, Part, Passage};

impl Passage<'_, '_> {
    /// The start of the clause or quotation that a verb reports, past to whom, when and where it was said.
    pub fn clause_after(&self, verb: usize, end: usize) -> Option<usize> {
        let speech = self.speech(verb);
        if !speech.has(SpeechWord::STATES | SpeechWord::CLAUSE) {
            return None;
        }
        let states = speech.has(SpeechWord::STATES);
        let says = states && self.items[verb].word.has(Tags::SAY);
        let first = self.past_aside(self.skip_adjuncts(verb + 1), end);
        let hearer = speech.has(SpeechWord::HEARER) && self.part(first) == Part::Noun;
        let circumstance = hearer
            || self.part(first) == Part::Comma
            || (self.part(first) == Part::Preposition && !speech.takes(self.form(first)));
        // Only a verb that always reports something is followed past other words.
        let reach = if circumstance && states { end } else { end.min(self.next_pause(verb) + 2) };
        for at in first..reach {
            let adjacent = at == first || (hearer && at == self.skip_adjuncts(first + 1));
            match self.part(at) {
                Part::Subordinator | Part::Relative | Part::Noun
                    if self.document.tokens[self.items[at].tokens.start].is("that") =>
                {
                    let has_clause = (at..end).any(|at| self.is_finite(at) || self.part(at) == Part::Quote)
                        || (adjacent && self.part(at) == Part::Subordinator && at + 3 < end);
                    if has_clause && (adjacent || (circumstance && self.part(at) != Part::Relative)) {
                        return Some(at);
                    }
                    break;
                }
                _ if self.asks(at)
                    && (adjacent || (circumstance && speech.has(SpeechWord::UNVOUCHED)))
                    && self.part_before(at) != Part::Comma =>
                {
                    return Some(at);
                }
                Part::Quote if states && (adjacent || self.part_before(at).is_pause()) => return Some(at),
                Part::Quote if says && circumstance && self.part_before(at) != Part::Preposition && at + 1 == end => {
                    return Some(at);
                }
                Part::Colon if states && at + 1 < end && (at == first || circumstance) => return Some(at + 1),
                Part::Verb if self.is_main(at) => break,
                Part::Semicolon => break,
                _ => {}
            }
        }
        let inner = (first..end).take_while(|&at| self.part(at) != Part::Semicolon).find(|&at| self.is_main(at));
        let subject = inner.and_then(|inner| self.subject(inner)).filter(|subject| !subject.shared);
        let subject = subject.map(|subject| subject.items.start).filter(|&start| start >= first);
        let opens = !self.part(first).is_pause() && self.part(first) != Part::Conjunction;
        match subject {
            Some(start) if (start == first || self.joins_pronoun(first, start)) && !hearer => {
                Some(self.back_over_adverbs(first, verb))
            }
            Some(start) if circumstance && says && self.is_bare_clause(start) => Some(start),
            _ if *self.items[verb].word.lemma == *"say" && opens && (!circumstance || inner.is_some()) => Some(first),
            Some(_) if says && self.part(first) == Part::Subordinator => Some(first),
            _ => None,
        }
    }

    /// The "that" after an aside that opens at `at`: "said - as she had before - that". Else `at` itself.
    fn past_aside(&self, at: usize, end: usize) -> usize {
        if !matches!(self.part(at), Part::Comma | Part::Dash) {
            return at;
        }
        let close = (at + 1..end).find(|&close| self.part(close) == self.part(at));
        close.map(|close| close + 1).filter(|&next| next < end && self.form(next) == "that").unwrap_or(at)
    }

    fn back_over_adverbs(&self, at: usize, verb: usize) -> usize {
        (verb + 1..at)
            .rev()
            .take_while(|&at| self.part(at) == Part::Adverb && self.items[at].word.has(Tags::STOP))
            .last()
            .unwrap_or(at)
    }

    /// Whether the subject at `last` ends a pair that a pronoun opens at `first`: "she and they".
    fn joins_pronoun(&self, first: usize, last: usize) -> bool {
        last == first + 2
            && self.part(first + 1) == Part::Conjunction
            && self.noun(first).is_some_and(|noun| noun.has(Tags::SUBJECT))
    }

    pub fn asks(&self, at: usize) -> bool {
        matches!(self.form(at), "whether" | "if" | "how" | "why" | "who" | "where" | "which" | "what")
    }

    /// Whether nothing but "that" could introduce the clause whose subject starts at `start`.
    fn is_bare_clause(&self, start: usize) -> bool {
        !matches!(self.part_before(start), Part::Subordinator | Part::Preposition | Part::Conjunction | Part::Relative)
    }

    /// "a man who police say fled", "the plan, which she called absurd": the content lies on both sides.
    pub fn gapped_clause(&self, verb: usize, end: usize) -> Option<[Items; 2]> {
        let subject = self.subject(verb).filter(|subject| subject.items.start < verb && !subject.shared)?;
        let (speech, next) = (self.speech(verb), self.skip_adjuncts(verb + 1));
        let opener = subject.items.start.checked_sub(1)?;
        let relative = self.part(opener) == Part::Relative || self.form(opener) == "what";
        let reports = speech.has(SpeechWord::STATES | SpeechWord::CLAUSE) && self.is_finite(next);
        let labels = relative
            && speech.has(SpeechWord::LABELS)
            && (self.form(next) == "as" || matches!(self.part(next), Part::Noun | Part::Quote));
        let judges = relative
            && speech.has(SpeechWord::OBJECT)
            && (self.part(next).is_pause() || self.part(next) == Part::Preposition);
        let start = opener - usize::from(self.part(opener) == Part::Relative && self.part_before(opener) == Part::Noun);
        let rest = if judges && !reports && !labels { verb + 1 } else { self.phrase_end(verb, next, end) };
        (reports || labels || judges).then_some([start..opener + 1, verb + 1..rest])
    }

    /// "urged residents of the valley to leave"
    pub fn infinitive_follows(&self, object: usize, end: usize) -> bool {
        let verb = (object..self.next_pause(object).min(end))
            .find(|&at| self.part(at) == Part::Verb || self.opens_infinitive(at));
        verb.is_some_and(|verb| self.opens_infinitive(verb))
    }

    /// "called the raid a crime", "described it as a crime", "put the toll at nine"
    pub fn label_follows(&self, object: usize, end: usize) -> bool {
        let verb = self.items[self.back_over_adjuncts(object) - 1].word;
        let linked_by = match &*verb.lemma {
            "call" | "label" | "brand" | "dub" | "term" | "deem" | "consider" | "declare" | "pronounce" => "",
            "liken" | "compare" | "attribute" => "to",
            "put" => "at",
            _ => "as",
        };
        let mut rest = (object + 1..self.next_pause(object).min(end)).take_while(|&at| !self.is_finite(at));
        // "put the crowd at 9,000", but not "put a guard at the door"
        let figure = |at: usize| self.form(at) == "at" && self.noun(at + 1).is_some_and(|noun| noun.quantity.is_some());
        let counts = *verb.lemma != *"put" || rest.clone().any(figure);
        let quoted = self.document.tokens[self.items[object].tokens.end - 1].mark == Mark::CloseQuote;
        let quote_follows = (object + 1..self.next_pause(object).min(end))
            .any(|at| self.part(at) == Part::Quote && self.part_before(at) != Part::Preposition);
        let described = linked_by.is_empty() && (quoted || quote_follows || self.ends_in_adjective(object));
        described
            || counts
                && rest.any(|at| match self.part(at) {
                    Part::Preposition => self.form(at) == linked_by || (linked_by.is_empty() && self.form(at) == "as"),
                    Part::Noun | Part::Quote => {
                        linked_by.is_empty() && matches!(self.part_before(at), Part::Noun | Part::Quote)
                    }
                    Part::Verb => linked_by.is_empty() && at == object + 1 && self.is_form(at, Form::Bare),
                    _ => false,
                })
    }

    /// Whether a noun group has taken in the adjective that follows its noun: "the raid unlawful".
    fn ends_in_adjective(&self, noun: usize) -> bool {
        const ENDINGS: [&str; 8] = ["ful", "less", "ous", "ive", "ble", "al", "ic", "ist"];
        let [.., before, last] = &self.document.tokens[self.items[noun].tokens.clone()] else { return false };
        let guessed = last.word.pos.is_empty() && ENDINGS.iter().any(|ending| last.text.ends_with(ending));
        (guessed || last.word.can_be(Pos::ADJECTIVE))
            && !last.has_capital()
            && !before.word.can_be(Pos::DETERMINER | Pos::POSSESSIVE | Pos::ADJECTIVE)
    }

    /// The end of a reported clause.
    pub fn content_end(&self, cue: usize, start: usize, end: usize) -> usize {
        self.clause_end(start, end).min(self.host_resumes(cue, start, end))
    }

    /// A reported clause runs on until another cue or an independent clause starts.
    pub fn clause_end(&self, start: usize, end: usize) -> usize {
        // In "a doctor said 58, while police said 31" the number stands for a clause.
        let is_figure = |at: usize| at == start + 1 && self.noun(start).is_some_and(|noun| noun.quantity.is_some());
        let had_verb =
            |at: usize| is_figure(at) || (start..at).any(|at| matches!(self.part(at), Part::Verb | Part::Quote));
        let ends = |&at: &usize| {
            let next = at + 1;
            let contrast = self.part(at) == Part::Comma
                && self.form(next) == "but"
                && !matches!(self.form(next + 1), "that" | "also")
                && self.part(next + 1) != Part::Preposition;
            let after_quote = self.part_before(at).eq(&Part::Quote)
                && at == start + 1
                && self.part(at).is_pause()
                && self.part_before(start).is_pause()
                && !(at..end).any(|at| self.part(at) == Part::Quote);
            let contrast = contrast || (self.part(at) == Part::Dash && self.form(next) == "but");
            self.part(at) == Part::Semicolon || (had_verb(at) && (contrast || after_quote || self.opens_cue(at)))
        };
        (start + 1..end).find(ends).unwrap_or(end)
    }

    /// Whether a comma or a conjunction brings in another cue: ", adding", "and said", ", and police said".
    pub fn opens_cue(&self, at: usize) -> bool {
        let mut next = at + 1;
        let joined = match self.part(at) {
            Part::Comma | Part::Dash
                if matches!(self.part(next), Part::Conjunction | Part::Subordinator)
                    || matches!(self.form(next), "before" | "after") =>
            {
                next += 1;
                true
            }
            Part::Comma | Part::Dash => false,
            Part::Conjunction => true,
            _ => return false,
        };
        let next = self.skip_adjuncts(next);
        if self.speech(next).has(SpeechWord::SOURCED) && self.form(next) != "per" {
            return true;
        }
        if self.is_cue(next) {
            let shares = self.subject(next).is_some_and(|subject| subject.shared);
            let base = self.items[next].word.can_be(Pos::BASE)
                && self.verb(next).is_some_and(|verb| verb.tokens == verb.word_tokens);
            return match self.is_form(next, Form::Gerund) {
                true => self.part(at) != Part::Conjunction || self.speech(next).has(SpeechWord::STATES),
                false => {
                    shares
                        && self.is_finite(next)
                        && !base
                        && !self.verb(next).is_some_and(|verb| verb.with(Tags::INTEND | Tags::DOUBT))
                        && self.verb(next).is_some_and(|verb| !verb.passive)
                }
            };
        }
        let verb = (next..self.len()).find(|&at| self.is_main(at)).filter(|_| joined);
        verb.is_some_and(|verb| {
            self.reports(verb) && self.subject(verb).is_some_and(|subject| subject.items.start == next)
        })
    }

    /// Whether a verb surely gives someone's statement or figure.
    fn reports(&self, verb: usize) -> bool {
        let (speech, word) = (self.speech(verb), self.items[verb].word);
        (speech.has(SpeechWord::STATES) && word.has(Tags::SAY))
            || (speech.has(SpeechWord::LABELS) && word.has(Tags::STAND))
    }

    /// Where the sentence goes on, if the cue stands in an aside or an opening clause.
    fn host_resumes(&self, cue: usize, start: usize, end: usize) -> usize {
        let subject = self.subject(cue).map_or(cue, |subject| subject.items.start.min(cue));
        let opener = subject.wrapping_sub(1);
        let subordinate = self.part(opener) == Part::Subordinator
            || (self.part(opener) == Part::Preposition && self.items[opener].word.can_be(Pos::SUBORDINATOR));
        let stretch = self.stretch_start(cue);
        if self.part_before(stretch) == Part::Dash
            && let Some(dash) = (start..end).find(|&at| self.part(at) == Part::Dash)
        {
            return dash;
        }
        if (self.is_main(cue) && !subordinate) || (0..cue).any(|at| self.is_main(at)) {
            return end;
        }
        let resumes = |&at: &usize| {
            let next = self.skip_adjuncts(at + 1);
            let verb = (next..end).find(|&at| self.is_main(at));
            let host = verb.and_then(|verb| self.subject(verb)).map(|subject| subject.items.start);
            self.part(at).is_pause() && (self.is_finite(next) || host == Some(next))
        };
        (start..end).find(resumes).unwrap_or(end)
    }

    /// The end of an object or an infinitive, which is sooner than that of a clause.
    pub fn phrase_end(&self, cue: usize, start: usize, end: usize) -> usize {
        let end = self.content_end(cue, start, end);
        if self.asks(start) {
            return end;
        }
        let ends = |&at: &usize| {
            let next = self.skip_adjuncts(at + 1);
            match self.part(at) {
                Part::Comma => match self.part(next) {
                    Part::Noun => self.starts_clause(next),
                    Part::Conjunction => self.part(next + 1) != Part::Noun || self.starts_clause(next + 1),
                    Part::Quote => false,
                    Part::Preposition => !self.items[next].word.has(Tags::SUBSET),
                    _ => true,
                },
                Part::Dash | Part::Colon => true,
                Part::Conjunction => {
                    self.is_finite(next) && !self.items[next].word.can_be(Pos::BASE) || self.form(at) == "but"
                }
                Part::Preposition
                    if matches!(self.form(at), "after" | "before" | "during" | "ahead of" | "despite") =>
                {
                    true
                }
                Part::Preposition if matches!(self.form(at), "in" | "at") => {
                    self.speech(at + 1).has(SpeechWord::MEDIUM)
                }
                Part::Preposition => self.items[at].word.can_be(Pos::SUBORDINATOR) && self.starts_clause(at + 1),
                Part::Subordinator => {
                    !matches!(self.form(at), "that" | "how" | "why" | "whether" | "if" | "than" | "where")
                }
                Part::Verb => {
                    self.is_main(at)
                        && self.subject(at).is_some_and(|subject| !subject.shared && subject.items.start < cue)
                }
                _ => false,
            }
        };
        let end = (start + 1..end).find(ends).unwrap_or(end);
        // A weekday at the end most likely dates the saying.
        let dated = end > start + 1
            && self.part(end - 1) == Part::Time
            && self.document.words(&self.items[end - 1].tokens).contains("day");
        end - usize::from(dated)
    }
}
