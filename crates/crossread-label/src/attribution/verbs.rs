//! Verbs that stand before their content: "police said that ...", "was asked whether ...".

use crossread_find::chunks::Form;
use crossread_find::speech::SpeechWord;
use crossread_find::{Pos, Tags};
use smallvec::smallvec;

use super::cues::{Frame, SourceSlot};
use super::passage::{Items, Part, Passage};

impl Passage<'_, '_> {
    /// A verb, and the content that follows it.
    pub fn leading_verb(&self, verb: usize, end: usize) -> Option<Frame> {
        let speech = self.speech(verb);
        let clause = self.verb(verb).filter(|_| !speech.is_empty())?;
        let opens_passage = clause.form == Form::Bare && self.subject(verb).is_none() && speech.has(SpeechWord::HEARER);
        let is_adjective = clause.word.can_be(Pos::ADJECTIVE) && !speech.has(SpeechWord::STATES);
        if opens_passage || (self.is_passive(verb) && !is_adjective) {
            return self.passive(verb, end);
        }
        let source = SourceSlot::Phrase(self.speaking_subject(verb)?);
        let cue = self.cue_tokens(verb);
        let asserts = !speech.has(SpeechWord::UNVOUCHED)
            && !clause.with(Tags::NEGATIVE | Tags::INTEND | Tags::DOUBT)
            && clause.form != Form::Infinitive;
        if let Some(content) = self.gapped_clause(verb, end) {
            return self.parted_frame(
                source,
                cue,
                content,
                asserts && speech.has(SpeechWord::STATES | SpeechWord::CLAUSE),
            );
        }
        if let Some(frame) = self.gives_message(verb, end) {
            return Some(frame);
        }
        if let Some(start) = self.clause_after(verb, end) {
            return self.frame(source, cue, start..self.content_end(verb, start, end), asserts);
        }
        // "It recalled the floods of 1998" is said of a thing, and "It confirmed two deaths" of a ministry.
        let thing = self.subject(verb).is_some_and(|subject| matches!(self.form(subject.items.start), "it" | "this"));
        if thing && !clause.has(Tags::RESULT) && !self.opens_infinitive(self.skip_adjuncts(verb + 1)) {
            return None;
        }
        let (cue, start) = match self.complement(verb, end) {
            Some(start) => (cue, start),
            None => self.topic(verb, end).map(|at| (cue.start..self.items[at].tokens.end, at + 1))?,
        };
        // "Police reported two deaths" vouches for them; "condemned the killing of two" does not.
        let vouched =
            asserts && (speech.has(SpeechWord::STATES) || clause.has(Tags::STAND)) && !clause.has(Tags::INTEND);
        self.before_quote(verb, end)
            .or_else(|| self.frame(source, cue, start..self.phrase_end(verb, start, end), vouched))
    }

    /// None in "The blast claimed nine lives", "That said," and "Police to decide".
    fn speaking_subject(&self, verb: usize) -> Option<Items> {
        let subject = self.subject(verb)?.items.clone();
        let has = |at: usize, tags| self.noun(at).is_some_and(|noun| noun.has(tags));
        let deed = has(subject.start, Tags::INCIDENT) || (has(verb + 1, Tags::LIFE) && !self.starts_clause(verb + 1));
        let idiom = self.part(verb + 1) == Part::Comma && self.form(subject.start) == "that" && subject.start == 0;
        let dummy = self.is_form(verb, Form::Infinitive) && self.form(subject.start) == "it";
        let future = self.is_form(verb, Form::Infinitive) && !(0..verb).any(|at| self.is_finite(at));
        let inverted = subject.start > verb && self.is_finite(verb) && self.part(subject.end + 1) != Part::Quote;
        (!deed && !idiom && !dummy && !future && !inverted).then_some(subject)
    }

    /// The start of an object or an infinitive that the verb takes.
    fn complement(&self, verb: usize, end: usize) -> Option<usize> {
        let (speech, next) = (self.speech(verb), self.skip_adjuncts(verb + 1));
        let taken = match self.part(next) {
            _ if self.opens_infinitive(next) => speech.has(SpeechWord::INFINITIVE),
            Part::Verb => speech.has(SpeechWord::OBJECT) && self.is_form(next, Form::Gerund),
            Part::Subordinator => speech.has(SpeechWord::OBJECT) && self.asks(next),
            Part::Noun | Part::Quote => {
                speech.has(SpeechWord::OBJECT)
                    || (speech.has(SpeechWord::INFINITIVE) && self.infinitive_follows(next, end))
                    || (speech.has(SpeechWord::LABELS) && self.label_follows(next, end))
            }
            _ => false,
        };
        taken.then_some(next)
    }

    /// The preposition of "called for", "spoke at length about" and "told reporters about".
    fn topic(&self, verb: usize, end: usize) -> Option<usize> {
        let next = self.skip_adjuncts(verb + 1);
        let passable =
            |&at: &usize| matches!(self.part(at), Part::Noun | Part::Preposition | Part::Time | Part::Adverb);
        let near = (verb + 1..end.min(next + 4)).take_while(passable);
        near.filter(|&at| at == next || self.form(at) == "about").find(|&at| self.speech(verb).takes(self.form(at)))
    }

    /// Any verb before a colon and a quotation: `Ruiz was blunt: "..."`.
    pub fn before_quote(&self, verb: usize, end: usize) -> Option<Frame> {
        let subject = self.subject(verb).filter(|_| self.is_main(verb))?;
        let pause = self.next_pause(verb);
        let quoted = pause + 1 < end && self.part(pause) == Part::Colon && self.part(pause + 1) == Part::Quote;
        if !quoted || (verb + 1..pause).any(|at| self.is_main(at) || self.is_cue(at)) {
            return None;
        }
        self.frame(
            SourceSlot::Phrase(subject.items.clone()),
            self.cue_tokens(verb),
            pause..self.clause_end(pause + 1, end),
            true,
        )
    }

    /// A cue within a verb group: "is believed to have drowned", "seemed to be asleep", "claimed to have fled".
    pub fn within_group(&self, verb: usize, end: usize) -> Option<Frame> {
        let tokens = &self.document.tokens;
        let group = &self.items[verb].tokens;
        let is_cue = |&at: &usize| tokens[at].word.speech.has(SpeechWord::HEARSAY | SpeechWord::INFINITIVE);
        let word = group.clone().filter(is_cue).find(|&at| tokens.get(at + 1).is_some_and(|next| next.is("to")))?;
        let (speech, subject) = (tokens[word].word.speech, self.subject(verb)?.items.clone());
        let passive =
            (group.start..word).any(|at| tokens[at].word.can_be(Pos::BE)) && tokens[word].word.can_be(Pos::PARTICIPLE);
        let end = self.phrase_end(verb, verb + 1, end).max(verb + 1);
        let rest = word + 1..self.tokens(verb..end)?.end;
        let (source, content) = match () {
            () if rest.is_empty() => return None,
            () if speech.has(SpeechWord::HEARSAY) && (passive || tokens[word].word.has(Tags::RAISE)) => {
                (SourceSlot::Nobody, smallvec![self.tokens(subject)?, rest])
            }
            () if speech.has(SpeechWord::INFINITIVE) && !passive && word + 1 < group.end => {
                (SourceSlot::Phrase(subject), smallvec![rest])
            }
            () => return None,
        };
        let vouched = matches!(source, SourceSlot::Phrase(_))
            && tokens.get(word + 2).is_some_and(|next| next.is("have"))
            && speech.has(SpeechWord::STATES);
        Some(Frame { source, cue: self.cue_tokens(verb).start..word + 1, content, vouched, relayed: false, end })
    }

    /// "was described by police as armed", "Asked whether ..."
    fn passive(&self, verb: usize, end: usize) -> Option<Frame> {
        let speech = self.speech(verb);
        let mut next = self.skip_adjuncts(verb + 1);
        let mut cue = self.cue_tokens(verb);
        let mut source = SourceSlot::Nobody;
        if self.form(next) == "by" && self.part(next + 1) == Part::Noun {
            let agent = self.phrase_from(next + 1);
            let agent = agent.start
                ..agent.clone().find(|&at| matches!(self.form(at), "about" | "for" | "over")).unwrap_or(agent.end);
            next = agent.end;
            source = SourceSlot::Phrase(agent);
        }
        if speech.has(SpeechWord::HEARER) && self.part(next) == Part::Preposition {
            let asked = (next..self.next_pause(next))
                .take_while(|&at| self.part(at) != Part::Verb)
                .find(|&at| self.asks(at) || self.form(at) == "about");
            next = asked.unwrap_or(next);
        }
        let subject = self.subject(verb).map_or(verb..verb, |subject| subject.items.clone());
        let rest = next..self.phrase_end(verb, next, end);
        let judged = speech.has(SpeechWord::OBJECT) && !speech.has(SpeechWord::STATES);
        let content = match self.form(next) {
            "about" if speech.has(SpeechWord::HEARER) => {
                cue.end = self.items[next].tokens.end;
                [next..next, next + 1..rest.end]
            }
            "that" if speech.has(SpeechWord::STATES | SpeechWord::CLAUSE) => {
                [next..next, next..self.content_end(verb, next, end)]
            }
            _ if speech.has(SpeechWord::HEARER) && self.part(next) == Part::Noun && self.starts_clause(next) => {
                [next..next, next..self.content_end(verb, next, end)]
            }
            _ if self.asks(next) && speech.has(SpeechWord::HEARER) => [next..next, rest],
            _ if self.is_form(next, Form::Infinitive) && speech.has(SpeechWord::HEARER) => [next..next, rest],
            "as" if (speech.has(SpeechWord::LABELS) || judged) && !self.items[verb].word.has(Tags::IDENTIFY) => {
                [subject, rest]
            }
            "of" | "for" if judged => [subject, rest],
            _ if matches!(source, SourceSlot::Phrase(_)) && speech.has(SpeechWord::OBJECT) => [subject, next..next],
            _ => return None,
        };
        let vouched = speech.has(SpeechWord::STATES) && !speech.has(SpeechWord::UNVOUCHED);
        self.parted_frame(source, cue, content, vouched)
    }
}
