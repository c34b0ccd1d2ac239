//! The whole subject of each verb in a passage, with its titles, appositions and relative clauses.
//!
//! The clause layer gives a subject's head and reads across quotation marks. A source needs the whole
//! phrase, and none of the quoted words.

use crossread_find::chunks::{Form, Noun};
use crossread_find::speech::SpeechWord;
use crossread_find::{Pos, Tags};

use super::passage::{Items, Part, Passage, Subject};

impl Subject {
    fn own(items: Items) -> Self {
        Self { items, shared: false }
    }
}

pub fn find(passage: &mut Passage<'_, '_>) {
    for at in 0..passage.len() {
        if passage.part(at) == Part::Verb {
            let subject = passage.find_subject(at);
            passage.items[at].main = passage.is_finite(at) && !passage.is_in_relative_clause(at, subject.as_ref());
            passage.items[at].subject = subject;
        }
    }
    // "Calling it a disgrace, the mayor left."
    for at in 0..passage.next_pause(0) {
        if passage.is_form(at, Form::Gerund) && passage.subject(at).is_none() {
            let after = passage.next_pause(at);
            let opens = |&main: &usize| passage.subject(main).is_some_and(|subject| subject.items.start > after);
            let main = (after..passage.len()).filter(|&main| passage.is_main(main)).find(opens);
            passage.items[at].subject = main.and_then(|main| passage.shared_subject(main));
        }
    }
}

impl Passage<'_, '_> {
    fn is_in_relative_clause(&self, verb: usize, subject: Option<&Subject>) -> bool {
        let start = subject.map_or(verb, |subject| subject.items.start);
        let opened = |at: usize| self.part(at) == Part::Relative && self.form(at) != "that";
        self.part(start) == Part::Relative
            || self.part_before(start) == Part::Relative
            || (opened(self.stretch_start(verb)) && start >= self.stretch_start(verb))
    }

    fn find_subject(&self, verb: usize) -> Option<Subject> {
        let end = self.back_over_adjuncts(verb);
        let before = self.part_before(end);
        if !self.is_finite(verb) {
            return self.understood_subject(verb, end);
        }
        if let Some(subject) = self.inverted_subject(verb, before) {
            return Some(subject);
        }
        match before {
            Part::Relative => self.author_of_medium(end.wrapping_sub(2)).or(Some(Subject::own(end - 1..end))),
            Part::Noun | Part::Quote | Part::Verb | Part::Preposition => self.subject_ending_at(end, verb),
            Part::Comma | Part::Dash => self.subject_before_aside(end - 1).or_else(|| self.subject_of_partner(verb)),
            Part::Conjunction => self.subject_of_partner(verb).or_else(|| self.subject_of_participle(end - 1)),
            _ => None,
        }
    }

    /// Of a participle or an infinitive, which the items before `end` lead up to.
    fn understood_subject(&self, verb: usize, end: usize) -> Option<Subject> {
        let last_verb = (0..verb).rfind(|&at| self.is_finite(at) && self.reaches(at, verb));
        match self.part_before(end) {
            Part::Noun if !self.is_form(verb, Form::Infinitive) => {
                self.author_of_medium(end - 1).or(Some(Subject::own(end - 1..end)))
            }
            // "allowed the nurses to protest"
            Part::Noun if self.can_speak(end - 1) && self.is_governed(end - 1) => Some(Subject::own(end - 1..end)),
            Part::Conjunction if self.is_form(verb, Form::Gerund) => {
                let partner =
                    (0..verb).rfind(|&at| self.is_form(at, Form::Gerund) && self.part_before(at) != Part::Preposition);
                self.shared_subject(partner.or(last_verb)?)
            }
            Part::Comma | Part::Dash if last_verb.is_some() => self.subject_of_partner(verb),
            // "Ruiz, after saying so, left."
            _ if last_verb.is_none() && self.part(0) == Part::Noun && self.next_pause(0) < verb => {
                Some(Subject { items: 0..self.end_of_descriptions(0, verb), shared: true })
            }
            _ => self.shared_subject(last_verb?),
        }
    }

    /// Whether a noun is the object of a verb, or of the "for" or "on" of "a chance for" and "pressure on".
    fn is_governed(&self, noun: usize) -> bool {
        let before = noun.wrapping_sub(1);
        !self.speech(noun).has(SpeechWord::MEDIUM)
            && (self.part(before) == Part::Verb || matches!(self.form(before), "for" | "on"))
    }

    /// In "the army issued a statement saying", it is the army that says.
    fn author_of_medium(&self, noun: usize) -> Option<Subject> {
        let medium = self.part(noun) == Part::Noun && self.speech(noun).has(SpeechWord::MEDIUM | SpeechWord::MESSAGE);
        let verb = noun.checked_sub(1).filter(|&verb| medium && self.is_finite(verb))?;
        self.shared_subject(verb).filter(|_| !self.is_cue(verb))
    }

    /// A verb in a relative clause hands its subject down only within that clause.
    fn reaches(&self, earlier: usize, verb: usize) -> bool {
        self.is_main(earlier) || self.next_pause(earlier) > verb || !(0..earlier).any(|at| self.is_main(at))
    }

    fn shared_subject(&self, verb: usize) -> Option<Subject> {
        Some(Subject { items: self.subject(verb)?.items.clone(), shared: true })
    }

    /// The subject of the verb that this one is joined to. A verb of saying joins another, past what that reports.
    fn subject_of_partner(&self, verb: usize) -> Option<Subject> {
        let mut earlier = (0..verb).rev().filter(|&at| self.is_finite(at) && self.reaches(at, verb));
        if !self.is_cue(verb) {
            return self.shared_subject(earlier.next()?);
        }
        let alike =
            earlier.clone().find(|&at| self.speech(at).has(SpeechWord::STATES) && self.items[at].word.has(Tags::SAY));
        let independent = |&at: &usize| {
            let Some(subject) = self.subject(at) else { return false };
            let opener = self.back_over_adjuncts(subject.items.start);
            self.part_before(opener).is_pause()
                || self.part_before(opener) == Part::Conjunction
                || self.next_pause(at) > verb && !self.is_form(verb, Form::Gerund)
        };
        self.shared_subject(alike.or_else(|| earlier.clone().find(independent)).or_else(|| earlier.next())?)
    }

    /// The subject of a verb that only seemed a participle: "The court overruled and said".
    fn subject_of_participle(&self, conjunction: usize) -> Option<Subject> {
        let verb = (0..conjunction).find(|&at| self.is_form(at, Form::Bare))?;
        Some(Subject {
            shared: true,
            ..self.subject_ending_at(self.back_over_adjuncts(verb).checked_sub(1)? + 1, verb)?
        })
    }

    /// "..., said the mayor"
    fn inverted_subject(&self, verb: usize, before: Part) -> Option<Subject> {
        let start = self.skip_adjuncts(verb + 1);
        let clause = self.verb(verb)?;
        if clause.tokens != clause.word_tokens || self.part(start) != Part::Noun || !before.is_pause() {
            return None;
        }
        let states = self.speech(verb).has(SpeechWord::STATES) && *clause.word.lemma != *"tell";
        let items = self.phrase_from(start);
        let is_tag = !(items.end..self.next_pause(items.end)).any(|at| self.is_finite(at));
        let inverted = match before {
            Part::Edge => states && self.part(items.end + 1) == Part::Quote,
            _ if verb == 2 && self.part(0) == Part::Quote => true,
            _ if self.follows_quote(verb) => states && is_tag,
            _ => clause.has(Tags::SAY) && states && is_tag && self.can_speak(start) && !self.has_waiting_subject(verb),
        };
        inverted.then(|| Subject::own(items))
    }

    /// Whether a noun is people, a body, a name or a document.
    pub fn can_speak(&self, at: usize) -> bool {
        let speaks = |noun: &Noun<'_>| noun.has(Tags::PERSON | Tags::INSTITUTION) || noun.name.is_some();
        self.noun(at).is_some_and(|noun| speaks(noun) || self.speech(at).has(SpeechWord::MEDIUM | SpeechWord::OUTLET))
    }

    /// Whether a subject that has had no verb yet needs this one.
    fn has_waiting_subject(&self, verb: usize) -> bool {
        let says = self.verb(verb).is_some_and(|clause| *clause.word.lemma == *"say");
        let quoted = (0..verb).any(|at| self.part(at) == Part::Quote && self.part_before(at) != Part::Preposition);
        let comes_later = (verb + 1..self.len()).any(|at| self.part_before(at).is_pause() && self.is_finite(at));
        !((0..verb).any(|at| self.is_main(at)) || (says && (quoted || comes_later)))
    }

    /// The subject whose last item stands just before `end`, with no pause in it.
    fn subject_ending_at(&self, end: usize, verb: usize) -> Option<Subject> {
        if self.noun(end - 1).is_some_and(|noun| noun.has(Tags::SUBJECT))
            && self.part_before(end - 1) != Part::Conjunction
        {
            return Some(Subject::own(end - 1..end));
        }
        let stretch = self.stretch_start(end);
        let main_before = |at: usize| (stretch..at).any(|at| self.is_main(at));
        let mut passed_verb = false;
        let mut first = stretch;
        for at in (stretch..end).rev() {
            let opens_clause = match self.part(at) {
                Part::Subordinator => true,
                Part::Relative => !passed_verb,
                Part::Conjunction => at == stretch || main_before(at) || self.form(at) == "but",
                Part::Preposition => {
                    self.items[at].word.can_be(Pos::SUBORDINATOR) && (main_before(at) || self.opens_stretch(at))
                }
                Part::Verb if self.is_main(at) => {
                    let takes_clause = self.speech(at).has(SpeechWord::STATES | SpeechWord::CLAUSE)
                        || self.items[at].word.has(Tags::SAY);
                    let described = self
                        .subject(at)
                        .and_then(|subject| self.noun(subject.items.start))
                        .is_some_and(|noun| !noun.pronoun);
                    if at + 1 == end
                        || (!takes_clause && described && self.may_be_participle(at) && self.part(at + 1) != Part::Noun)
                    {
                        // What seemed the main verb only described the subject: "a man rescued at dawn said".
                        return Some(Subject::own(self.subject(at)?.items.start.min(at)..end));
                    }
                    true
                }
                Part::Verb => {
                    passed_verb = true;
                    self.speech(at).has(SpeechWord::STATES) && at + 1 < end && !self.is_form(at, Form::Bare)
                }
                _ => false,
            };
            if opens_clause && (at + 1..end).any(|at| matches!(self.part(at), Part::Noun | Part::Quote)) {
                first = at + 1;
                break;
            }
        }
        let after_hearer = self.part_before(first) == Part::Verb && self.speech(first - 1).has(SpeechWord::HEARER);
        let mut nouns = (first..end).filter(|&at| matches!(self.part(at), Part::Noun | Part::Quote));
        let is_free = |&at: &usize| match self.part_before(at) {
            _ if at == first => !after_hearer,
            Part::Preposition | Part::Verb | Part::Conjunction => false,
            _ => true,
        };
        let pronoun = Some(end - 1).filter(|&last| self.noun(last).is_some_and(|noun| noun.has(Tags::SUBJECT)));
        let start =
            pronoun.filter(|_| !passed_verb).or_else(|| nouns.clone().find(is_free)).or_else(|| nouns.next_back())?;
        Some(Subject::own(self.named_before(self.list_start(start..end), verb)..self.with_own_adjuncts(end, verb)))
    }

    /// Takes in what belongs to the phrase that ends at `end`: "Ruiz (Green)", "a report issued on Monday".
    fn with_own_adjuncts(&self, end: usize, limit: usize) -> usize {
        let own = match self.part(end) {
            Part::Aside => true,
            Part::Time => self.part_before(end) == Part::Verb || matches!(self.form(end), "from" | "of"),
            _ => false,
        };
        end + usize::from(own && end < limit)
    }

    fn opens_stretch(&self, at: usize) -> bool {
        let before = self.part_before(self.back_over_adjuncts(at));
        before.is_pause() || before == Part::Conjunction
    }

    fn may_be_participle(&self, at: usize) -> bool {
        self.verb(at).is_some_and(|verb| verb.tokens == verb.word_tokens && verb.word.can_be(Pos::PARTICIPLE))
    }

    /// Takes in the name before an apposition that lacks its second comma: "Ana Ruiz, a nurse said".
    fn named_before(&self, start: usize, verb: usize) -> usize {
        let Some(name) = start.checked_sub(2).filter(|_| self.part(start - 1) == Part::Comma && self.is_cue(verb))
        else {
            return start;
        };
        let name = name - usize::from(self.part(name) == Part::Aside && name > 0);
        let is_named = |at: usize| self.noun(at).is_some_and(|noun| noun.has(Tags::PERSON) && noun.name.is_some());
        let describes = self.noun(start).is_some_and(|noun| noun.has(Tags::PERSON) && !noun.plural && !noun.pronoun)
            && !is_named(start);
        let opens = name == 0 || self.follows_quote(name);
        let has_own_verb = (verb + 1..self.len()).any(|at| self.part_before(at).is_pause() && self.is_finite(at));
        if is_named(name) && describes && opens && !has_own_verb { name } else { start }
    }

    /// Takes in the earlier members of "police, medics and residents".
    fn list_start(&self, last: Items) -> usize {
        let mut start = last.start;
        if last.clone().any(|at| self.part(at) == Part::Conjunction) {
            while self.part_before(start) == Part::Comma
                && self.part_before(start - 1) == Part::Noun
                && self.part_before(start - 2).is_pause()
            {
                start -= 2;
            }
        }
        start
    }

    /// The subject that one or more asides part from its verb: "Ana Ruiz, 34, who saw it, said".
    fn subject_before_aside(&self, pause: usize) -> Option<Subject> {
        let mut found = None;
        let mut end = pause;
        loop {
            let start = self.stretch_start(end);
            let first = self.skip_adjuncts(start);
            let aside = start > 0
                && (self.part(first) == Part::Relative || (self.part(first) == Part::Verb && !self.is_finite(first)));
            let last_main = (start..end).rfind(|&at| self.is_main(at) && !aside);
            let opener = (start..end).rfind(|&at| !aside && self.opens_clause_at(at, start, last_main));
            let head = self.skip_adjuncts(opener.map_or(start, |at| at + 1));
            let has_verb = last_main.is_some_and(|verb| opener.is_none_or(|at| at < verb));
            if end < pause && !has_verb && self.part(head) == Part::Noun {
                found = Some(head);
            }
            let closed = last_main.is_some() || self.is_whole_quote(start) || (found == Some(head) && opener.is_some());
            if closed || !matches!(self.part_before(start), Part::Comma | Part::Dash) {
                break;
            }
            end = start - 1;
        }
        // A comma that parts nothing: "The mayor of Sella, said".
        let alone = || {
            Some(self.stretch_start(pause))
                .filter(|&at| at == 0 && self.part(0) == Part::Noun && !(0..pause).any(|at| self.is_main(at)))
        };
        let start = found.or_else(alone)?;
        Some(Subject::own(start..self.end_of_descriptions(start, pause)))
    }

    fn opens_clause_at(&self, at: usize, stretch: usize, last_main: Option<usize>) -> bool {
        match self.part(at) {
            Part::Subordinator => self.form(at) != "where",
            Part::Conjunction => at == stretch && self.form(at) != "or",
            // "As Ana Ruiz, the mayor, put it"
            Part::Preposition if self.form(at) == "as" => {
                at == stretch && self.noun(at + 1).is_some_and(|noun| noun.name.is_some() && noun.has(Tags::PERSON))
            }
            Part::Preposition => {
                last_main.is_some() && self.items[at].word.can_be(Pos::SUBORDINATOR) && self.part(at + 1) == Part::Noun
            }
            Part::Verb => Some(at) == last_main && self.speech(at).has(SpeechWord::STATES | SpeechWord::CLAUSE),
            _ => false,
        }
    }

    /// Leaves out an aside that tells what the subject did and not who it is: ", speaking in Sella,".
    fn end_of_descriptions(&self, start: usize, pause: usize) -> usize {
        (start..pause).find(|&at| self.part(at).is_pause() && !self.describes(at + 1)).unwrap_or(pause)
    }

    /// Whether the stretch that starts at `at` can say who someone is.
    fn describes(&self, at: usize) -> bool {
        let at = self.skip_adjuncts(at);
        match self.part(at) {
            Part::Noun | Part::Relative => true,
            Part::Preposition => matches!(self.form(at), "of" | "from" | "including" | "such as"),
            Part::Conjunction => self.form(at) != "but" && self.part(at + 1) == Part::Noun,
            _ => false,
        }
    }

    /// The noun phrase that starts at `start`, with all that describes it.
    pub fn phrase_from(&self, start: usize) -> Items {
        let mut end = start + 1;
        let mut relative = false;
        for at in start + 1..self.len() {
            let goes_on = match self.part(at) {
                Part::Comma => {
                    self.describes(at + 1) && self.part(at + 1) != Part::Relative && !self.starts_clause(at + 1)
                }
                Part::Dash | Part::Colon | Part::Semicolon => false,
                Part::Relative => true,
                _ if relative => !self.is_whole_quote(at),
                Part::Noun => !self.noun(at).is_some_and(|noun| noun.has(Tags::SUBJECT)),
                Part::Preposition => {
                    let medium = self.speech(at + 1).has(SpeechWord::MEDIUM) && self.form(at) != "of";
                    !medium
                        && !self.items[at].word.can_be(Pos::SUBORDINATOR)
                        && self.form(at) != "during"
                        && !self.speech(at).has(SpeechWord::SOURCED)
                }
                Part::Conjunction => {
                    self.form(at) != "but" && self.part(at + 1) == Part::Noun && !self.starts_clause(at + 1)
                }
                Part::Verb if self.is_form(at, Form::Infinitive) => false,
                Part::Verb => {
                    !self.is_form(at, Form::Finite)
                        || (self.may_be_participle(at) && self.part_before(at) == Part::Noun && !self.is_cue(at))
                }
                Part::Subordinator => false,
                _ => true,
            };
            if !goes_on {
                break;
            }
            relative = (relative || self.part(at) == Part::Relative) && self.part(at) != Part::Comma;
            if matches!(self.part(at), Part::Noun | Part::Verb | Part::Quote) || relative {
                end = at + 1;
            }
        }
        start..self.with_own_adjuncts(end, self.len())
    }

    /// Whether a subject with its own verb starts at `at`, before any pause.
    pub fn starts_clause(&self, at: usize) -> bool {
        let mut stretch =
            (at..self.next_pause(at)).take_while(|&at| !matches!(self.part(at), Part::Relative | Part::Subordinator));
        stretch.any(|verb| self.is_form(verb, Form::Finite))
    }
}
