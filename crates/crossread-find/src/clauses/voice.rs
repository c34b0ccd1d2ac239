//! Finds a verb group's object, and with it the voice of a bare participle.

use super::{HARM, Linker};
use crate::chunks::{Form, Kind};
use crate::{Pos, Tags};

/// Verbs that need an object, so that without one their participle is passive: "12 killed".
const TRANSITIVE: Tags =
    HARM.union(Tags::IDENTIFY).union(Tags::TREAT).union(Tags::FIND).union(Tags::CARRY).union(Tags::ACCUSE);

impl Linker<'_, '_> {
    pub(super) fn object(&self, index: usize) -> Option<usize> {
        let clause = &self.syntax.clauses[index];
        let (chunk, Kind::Noun(noun)) = self.after(clause.chunk)? else { return None };
        let this = &self.syntax.nouns[noun];
        let counts_next_verb = this.is_bare_number()
            && clause.form == Form::Bare
            && clause.has(HARM)
            && matches!(self.after(chunk), Some((_, Kind::Verb(next))) if self.syntax.clauses[next].form == Form::Bare && self.syntax.clauses[next].has(HARM) && self.object_follows(next).is_none());
        let takes_none = (clause.passive && !clause.has(Tags::SAY | Tags::IDENTIFY))
            || clause.has(Tags::DIE) && !clause.has(Tags::KILL);
        let adjunct = this.has(Tags::PERIOD) && clause.has(HARM);
        (!takes_none && !adjunct && !counts_next_verb && (!this.has(Tags::SUBJECT) || clause.has(Tags::SAY)))
            .then_some(noun)
    }

    fn object_follows(&self, index: usize) -> Option<usize> {
        match self.after(self.syntax.clauses[index].chunk)? {
            (_, Kind::Noun(noun)) if !self.syntax.nouns[noun].has(Tags::PERIOD) => Some(noun),
            _ => None,
        }
    }

    /// The object that a verb shares with the next: "shot and killed a guard", "shot at and wounded a guard".
    pub(super) fn shared_object(&self, index: usize) -> Option<usize> {
        let mut next = self.after(self.syntax.clauses[index].chunk)?;
        if next.1 == Kind::Preposition {
            next = self.after(next.0)?;
        }
        let (_, Kind::Verb(verb)) =
            self.after(Some(next).filter(|next| matches!(next.1, Kind::Conjunction | Kind::Comma))?.0)?
        else {
            return None;
        };
        let (this, that) = (&self.syntax.clauses[index], &self.syntax.clauses[verb]);
        let alike =
            this.form == that.form && !that.passive && that.has(HARM) && this.tokens.start == this.word_tokens.start;
        let alike = alike || (that.has(HARM) && !this.passive && !that.passive && that.form != Form::Gerund);
        self.object_follows(verb).filter(|_| alike && (next.1 == Kind::Conjunction || this.has(HARM)))
    }

    /// Decides whether a bare "-ed" form is a simple past or a passive participle.
    pub(super) fn settle_voice(&mut self, index: usize, before: Option<Kind>) {
        let clause = &self.syntax.clauses[index];
        if clause.passive {
            return;
        }
        let next = self.after(clause.chunk);
        let agent_follows = matches!(next, Some((at, Kind::Preposition)) if self.is_word(at, "by"));
        let after_pronoun = matches!(before, Some(Kind::Noun(noun)) if self.syntax.nouns[noun].has(Tags::SUBJECT));
        let named_as = matches!(next, Some((at, Kind::Preposition)) if self.is_word(at, "as"));
        let has_object = clause.object.is_some() || self.shared_object(index).is_some();
        let found_somewhere = clause.has(Tags::FIND) && matches!(next, Some((_, Kind::Preposition)));
        let takes_clause = clause.has(Tags::SAY) && !agent_follows && !named_as && !found_somewhere;
        let surely_active = has_object
            || takes_clause
            || after_pronoun
            || before == Some(Kind::Relative)
            || clause.has(Tags::INTRANSITIVE) && !clause.has(HARM);
        let transitive = clause.has(TRANSITIVE) || clause.word.measure.is_some();
        let clause = &mut self.syntax.clauses[index];
        if !clause.word.can_be(Pos::PAST | Pos::BASE) || (!surely_active && (transitive || agent_follows)) {
            clause.passive = true;
        } else if surely_active {
            clause.form = Form::Finite;
        }
    }
}
