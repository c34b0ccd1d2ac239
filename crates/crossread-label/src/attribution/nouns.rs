//! Cues that are nouns or marks: "her claim that ...", "Police: ...".

use crossread_find::Tags;
use crossread_find::phrases::names::NameKind;
use crossread_find::speech::SpeechWord;

use super::cues::{Frame, SourceSlot};
use super::passage::{Items, Part, Passage};

impl Passage<'_, '_> {
    /// "her claim that ...", "calls by residents for ..."
    pub fn message(&self, at: usize, end: usize) -> Option<Frame> {
        let noun = self.noun(at)?;
        let cue = noun.head.as_ref()?.1.clone();
        let group = &self.items[at].tokens;
        let by_someone = matches!(self.form(at + 1), "by" | "from" | "among") && self.part(at + 2) == Part::Noun;
        if by_someone && self.speech(at).has(SpeechWord::CLAUSE) && self.form(at + 3) == "that" {
            return self.frame(
                SourceSlot::Phrase(at + 2..at + 3),
                cue,
                at + 3..self.phrase_end(at, at + 3, end),
                false,
            );
        }
        let (cue_end, content) = self.message_content(at, end)?;
        let source = match noun.possessed {
            true => SourceSlot::Owner(at, group.start..noun.tokens.start.max(group.start + 1)),
            false if self.part(at + 1) != Part::Verb => SourceSlot::Nobody,
            false => return None,
        };
        let modifiers = if noun.possessed && group.start == noun.tokens.start { 1 } else { 0 };
        let start = if noun.possessed { noun.tokens.start + modifiers } else { cue.start };
        self.frame(source, start.min(cue.start)..cue_end, content, false)
    }

    /// "expressed concern that", "made a promise to"
    pub fn gives_message(&self, verb: usize, end: usize) -> Option<Frame> {
        let noun = verb + 1;
        let gives = self.speech(verb).has(SpeechWord::GIVES) && self.speech(noun).has(SpeechWord::MESSAGE);
        let subject = self.subject(verb).filter(|_| gives)?;
        let (cue_end, content) = self.message_content(noun, end)?;
        self.frame(SourceSlot::Phrase(subject.items.clone()), self.cue_tokens(verb).start..cue_end, content, false)
    }

    /// Where the cue of a noun ends, and what follows as its content.
    fn message_content(&self, noun: usize, end: usize) -> Option<(usize, Items)> {
        let (speech, next) = (self.speech(noun), noun + 1);
        let start = match self.part(next) {
            Part::Subordinator if speech.has(SpeechWord::CLAUSE) && self.form(next) == "that" => next,
            _ if speech.has(SpeechWord::INFINITIVE) && self.opens_infinitive(next) => next,
            Part::Preposition if speech.takes(self.form(next)) => next + 1,
            _ => return None,
        };
        self.noun(noun).map(|_| (self.items[start - 1].tokens.end, start..self.phrase_end(noun, start, end)))
    }

    /// "Police: two dead in fire", and a turn in a transcript.
    pub fn speaker_label(&self, colon: usize, end: usize) -> Option<Frame> {
        let start = self.stretch_start(colon);
        let start = start + usize::from(self.form(start) == "from");
        let alone =
            colon == 1 || (self.part(colon + 1) == Part::Quote && (start..colon).all(|at| self.part(at) != Part::Verb));
        let noun = self.noun(start).filter(|noun| alone && noun.quantity.is_none())?;
        let name = noun.name.map(|name| self.document.names[name].kind);
        let speaks = noun.has(Tags::PERSON | Tags::INSTITUTION)
            || self.speech(start).has(SpeechWord::MEDIUM)
            || name == Some(NameKind::Organisation)
            || ["Q", "A"].contains(&self.document.words(&noun.tokens));
        let says_something = (colon..end).any(|at| matches!(self.part(at), Part::Verb | Part::Quote));
        let dateline = self.document.sentences[self.sentences.start].dateline;
        let frame = self.frame(SourceSlot::Phrase(start..colon), self.items[colon].tokens.clone(), colon..end, true);
        frame.filter(|_| speaks && says_something && !dateline)
    }
}
