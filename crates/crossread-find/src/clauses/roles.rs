//! Gives each verb group its subject, by what stands just before it.

use super::{HARM, Linker};
use crate::chunks::{Clause, Form, Kind, Link};
use crate::{Pos, Tags};

impl Linker<'_, '_> {
    pub(super) fn give_roles(&mut self, index: usize) {
        let chunk = self.syntax.clauses[index].chunk;
        self.syntax.clauses[index].object = self.object(index);
        let before = self.before_brackets(chunk);
        if self.syntax.clauses[index].form == Form::Bare {
            self.settle_voice(index, before.map(|(_, kind)| kind));
        }
        let subject = match before {
            Some((relative, Kind::Relative)) => self.in_relative_clause(index, relative),
            Some((_, Kind::Noun(noun))) => self.after_its_noun(index, noun),
            Some((conjunction, Kind::Conjunction)) => self.coordinated(index, conjunction),
            Some((mark, Kind::Comma | Kind::Break | Kind::Open)) => self.after_a_mark(index, mark),
            Some((opener, Kind::Preposition | Kind::Subordinator)) => self.after_an_opener(index, opener),
            Some((_, Kind::Verb(verb))) => self.after_a_verb(index, verb),
            _ => self.inverted(index),
        };
        let clause = &mut self.syntax.clauses[index];
        clause.subject = subject;
        if clause.form == Form::Finite && !clause.relative {
            if let Some(subject) = subject.filter(|subject| self.waiting.contains(subject)) {
                self.claim(subject);
            }
            self.waiting.retain(|noun| Some(*noun) != subject);
        }
    }

    fn in_relative_clause(&mut self, index: usize, relative: usize) -> Option<usize> {
        let clause = &mut self.syntax.clauses[index];
        (clause.relative, clause.opener) = (true, Some(relative));
        self.antecedent(relative)
    }

    pub(super) fn antecedent(&self, relative: usize) -> Option<usize> {
        let nearest = self.parts.nouns.clone().rev().find(|&at| self.syntax.nouns[at].chunk < relative)?;
        let person = self.syntax.path(nearest).find(|&at| self.syntax.nouns[at].may_be_people());
        let noun = if self.is_word(relative, "who") { person.or(self.waiting.last().copied()) } else { None };
        Some(self.syntax.described(noun.unwrap_or(nearest)))
    }

    fn coordinated(&mut self, index: usize, link: usize) -> Option<usize> {
        let clause = &self.syntax.clauses[index];
        let earlier = || self.syntax.clauses[self.parts.clauses.start..index].iter().rev();
        let set_off = matches!(self.before(link), Some((_, Kind::Comma)));
        let adjacent = matches!(self.before(link), Some((_, Kind::Verb(_))));
        let alike = |other: &&Clause<'_>| match clause.form {
            Form::Gerund => other.form == Form::Gerund || other.passive,
            Form::Infinitive => other.form == Form::Infinitive,
            _ if adjacent => true,
            Form::Bare if clause.passive && other.passive => true,
            _ if clause.word.can_be(Pos::BASE) && !clause.word.can_be(Pos::PAST) && other.form == Form::Infinitive => {
                true
            }
            _ => {
                other.form != Form::Gerund
                    && other.form != Form::Infinitive
                    && !(other.relative && (set_off || other.opener.is_none()) && earlier().any(|main| !main.relative))
            }
        };
        let Some(partner) = earlier().find(alike).or(earlier().next()).cloned() else {
            return self.waiting.last().copied();
        };
        let shares_auxiliary = clause.tokens.start == clause.word_tokens.start;
        let clause = &mut self.syntax.clauses[index];
        (clause.relative, clause.opener) = (partner.relative, partner.opener);
        if shares_auxiliary && (clause.form != Form::Finite || clause.word.can_be(Pos::BASE | Pos::PARTICIPLE)) {
            let inherited = Tags::DOUBT | Tags::INTEND | if clause.passive { Tags::NEGATIVE } else { Tags::empty() };
            let joined_by_but = *self.syntax.chunks[link].word.form == *"but";
            if !joined_by_but {
                clause.modifiers |= partner.modifiers & inherited;
            }
            if partner.form == Form::Infinitive && clause.word.can_be(Pos::BASE) {
                clause.form = Form::Infinitive;
            }
        }
        // "stopped the car and shot at the driver" is no passive.
        if clause.form == Form::Bare && clause.word.can_be(Pos::PAST) && shares_auxiliary {
            clause.passive = partner.passive;
            clause.form = partner.form;
        }
        partner.subject
    }

    fn after_a_mark(&mut self, index: usize, mark: usize) -> Option<usize> {
        let clause = &self.syntax.clauses[index];
        let before = self.before_brackets(mark);
        let waiting = self.waiting.last().copied();
        match (clause.form, before) {
            (Form::Gerund | Form::Infinitive, _) => self.inherited_subject(index).or(waiting),
            (Form::Bare, Some((_, Kind::Noun(noun)))) if clause.passive && !self.follows_passive_harm(index) => {
                // "a farmer, identified as Ali," and "Girl, 8, injured"
                let nouns = &self.syntax.nouns;
                let person = self.syntax.path(noun).filter(|&at| nouns[at].may_be_people());
                let person = if clause.has(Tags::IDENTIFY) {
                    person.take_while(|&at| !matches!(nouns[at].link, Link::Conjunct(_))).last()
                } else {
                    person.last()
                };
                let conjunct = self.syntax.path(noun).find(|&at| nouns[at].may_be_people());
                let subject = person.or(conjunct).unwrap_or(noun);
                let subject = self.gapped_conjunct(index, noun).unwrap_or(subject);
                self.syntax.clauses[index].relative = true;
                Some(subject)
            }
            (Form::Finite, _) if clause.has(Tags::SAY) && clause.object.is_some() && self.quoted_before(index) => {
                self.inverted(index)
            }
            (Form::Finite, _) if self.in_headline_series(index) => self.coordinated(index, mark),
            (Form::Finite, _) if waiting.is_some() => waiting.map(|waiting| self.subject_of_harm(index, waiting)),
            (Form::Bare, _) if waiting.is_some() && !self.follows_passive_harm(index) => waiting,
            _ if clause.has(Tags::SAY) && clause.object.is_some() => self.inverted(index),
            _ => self.coordinated(index, mark),
        }
    }

    /// "Man held after son finds gun, shoots himself"
    fn in_headline_series(&self, index: usize) -> bool {
        let present = |clause: &Clause<'_>| {
            clause.tokens == clause.word_tokens
                && clause.word.can_be(Pos::THIRD)
                && !clause.has(Tags::SAY)
                && !clause.relative
        };
        let earlier = &self.syntax.clauses[self.parts.clauses.start..index];
        present(&self.syntax.clauses[index]) && earlier.last().is_some_and(present)
    }

    /// "Man shot, killed"
    fn follows_passive_harm(&self, index: usize) -> bool {
        let clauses = &self.syntax.clauses;
        let own_subject = |&noun: &usize| self.syntax.nouns[noun].chunk > clauses[index - 1].chunk;
        index > self.parts.clauses.start
            && !self.waiting.last().is_some_and(own_subject)
            && clauses[index - 1].passive
            && clauses[index].has(HARM)
            && clauses[index - 1].has(HARM)
    }

    /// Whether a closing quotation mark stands just before the verb.
    fn quoted_before(&self, index: usize) -> bool {
        let chunk = self.syntax.clauses[index].chunk;
        (chunk.saturating_sub(2).max(self.parts.chunks.start)..chunk).any(|at| self.kind(at) == Kind::Mark)
    }

    /// "..., said the mayor"
    fn inverted(&mut self, index: usize) -> Option<usize> {
        let clause = &mut self.syntax.clauses[index];
        if clause.form == Form::Finite && clause.has(Tags::SAY) { clause.object.take() } else { None }
    }

    /// The subject of the clause before, for a verb that has none: "died after being shot".
    pub(super) fn inherited_subject(&self, index: usize) -> Option<usize> {
        let previous = self.syntax.clauses[self.parts.clauses.start..index].last()?;
        let accused = previous.has(Tags::ACCUSE | Tags::TREAT)
            || ((previous.word.measure.is_some() || previous.has(Tags::CARRY))
                && !self.syntax.clauses[index]
                    .object
                    .is_some_and(|object| self.syntax.nouns[object].has(Tags::OBJECT)));
        previous.patient().filter(|_| accused).or(previous.subject)
    }

    fn after_an_opener(&mut self, index: usize, opener: usize) -> Option<usize> {
        if self.syntax.clauses[index].form == Form::Finite && self.kind(opener) == Kind::Preposition {
            // The preposition was left behind: "the car he sat in exploded".
            return self.waiting.last().copied().or_else(|| self.inherited_subject(index));
        }
        self.syntax.clauses[index].opener = Some(opener);
        self.inherited_subject(index).or(self.waiting.last().copied())
    }

    fn after_a_verb(&mut self, index: usize, verb: usize) -> Option<usize> {
        let before = self.syntax.clauses[verb].clone();
        let clause = &self.syntax.clauses[index];
        if clause.form != Form::Finite {
            // "one of three who went swimming drowned"
            let resumes = clause.has(Tags::DIE)
                && clause.word.can_be(Pos::PAST)
                && self.syntax.clauses[self.parts.clauses.start..index].iter().any(|earlier| earlier.relative);
            return self.waiting.last().copied().filter(|_| resumes).or_else(|| self.inherited_subject(index));
        }
        // "a man who police say was shot"
        if before.relative
            && before.has(Tags::SAY)
            && let Some(relative) = before.opener
        {
            return self.in_relative_clause(index, relative);
        }
        self.waiting.last().copied().or(before.subject)
    }

    /// Settles what needs the whole sentence: shared objects, leading participles, and each clause's tail.
    pub(super) fn finish(&mut self) {
        for index in self.parts.clauses.clone().rev() {
            let next = self.syntax.clauses[index + 1..self.parts.clauses.end].first();
            let clause = &self.syntax.clauses[index];
            let shared = self.shared_object(index).filter(|_| !clause.passive && clause.object.is_none());
            let shared = shared.filter(|&noun| next.is_some_and(|next| next.object == Some(noun)));
            // "Also wounded were four guests"
            let postponed = next
                .and_then(|next| if next.word.can_be(Pos::BE) && clause.passive { next.object } else { next.subject });
            let subject = clause.subject.or(postponed.filter(|_| clause.form != Form::Finite));
            let end = self.tail_end(index);
            let clause = &mut self.syntax.clauses[index];
            (clause.object, clause.subject, clause.tail.end) = (clause.object.or(shared), subject, end);
        }
    }

    fn tail_end(&self, index: usize) -> usize {
        let start = self.syntax.clauses[index].tail.start;
        let ends = |&at: &usize| match self.kind(at) {
            Kind::Verb(_) | Kind::Subordinator | Kind::Relative => true,
            Kind::Noun(noun) => {
                let next = self.syntax.clauses[index + 1..self.parts.clauses.end].first();
                self.syntax.nouns[noun].link == Link::Free && next.is_some_and(|next| next.subject == Some(noun))
            }
            _ => false,
        };
        (start..self.parts.chunks.end).find(ends).unwrap_or(self.parts.chunks.end)
    }
}
