//! Sources within sources: "the agency quoted a spokesman as saying", "..., the agency reported, citing police".
//!
//! The statement belongs to whoever made it. The content of whoever passed it on is only the words that say so.

use crossread_find::chunks::Form;
use crossread_find::phrases::names::NameWord;
use crossread_find::speech::SpeechWord;
use smallvec::smallvec;

use super::cues::{Frame, SourceSlot};
use super::passage::{Items, Part, Passage};

impl Passage<'_, '_> {
    /// "A quoted B as saying" and "B was quoted by A as saying", before or after the statement.
    pub fn quoted_as_saying(&self, verb: usize, within: &Items) -> Option<(Option<Frame>, Frame)> {
        let clause = self.verb(verb).filter(|clause| clause.word.speech.has(SpeechWord::RELAYS))?;
        let says = |&at: &usize| {
            self.form(at - 1) == "as" && self.part(at) == Part::Verb && self.speech(at).has(SpeechWord::STATES)
        };
        let saying = (verb + 1..within.end).find(says)?;
        let subject = self.subject(verb)?.items.clone();
        let noun_at = |at: usize| self.noun(at).map(|_| self.phrase_from(at));
        let agent = |at: usize| noun_at(at + 1).filter(|_| self.form(at) == "by");
        let (relay, speaker) = match clause.passive {
            true => (agent(self.skip_adjuncts(verb + 1)).or_else(|| agent(saying + 1)), subject.clone()),
            false => (Some(subject.clone()), noun_at(self.skip_adjuncts(verb + 1))?),
        };
        let tag_end = relay.as_ref().map_or(0, |relay| relay.end).max(saying + 1);
        let before = within.start..subject.start.min(verb);
        let trails = self.part(self.skip_adjuncts(tag_end)).is_pause()
            && before.clone().any(|at| self.is_main(at) || self.is_whole_quote(at));
        let content = match trails {
            true => [before.clone(), self.rest_after_tag(&before, self.next_pause(tag_end), within.end)],
            false => [tag_end..tag_end, tag_end..self.clause_end(tag_end + 1, within.end)],
        };
        let cue = self.items[saying - 1].tokens.start..self.items[saying].tokens.end;
        let statement = self.parted_frame(SourceSlot::Phrase(speaker.clone()), cue, content, true)?;
        let relay =
            relay.and_then(|relay| self.frame(SourceSlot::Phrase(relay), self.cue_tokens(verb), speaker, false));
        let statement = Frame { relayed: relay.is_some(), end: statement.end.max(tag_end), ..statement };
        Some((relay, statement))
    }

    /// Hands a frame's content to the source that it cites or reports, if it has one.
    pub fn relayed_by(&self, relay: &mut Frame) -> Option<Frame> {
        let statement = if relay.vouched { self.cited(relay).or_else(|| self.reported(relay)) } else { None }?;
        let SourceSlot::Phrase(speaker) = &statement.source else { return None };
        (relay.content, relay.vouched) = (smallvec![self.tokens(speaker.clone())?], false);
        Some(Frame { relayed: true, end: statement.end.max(relay.end), ..statement })
    }

    /// Whoever passed on a tagged statement: `"...," Ruiz said, according to state radio`.
    pub fn relay_after(&self, statement: &Frame) -> Option<Frame> {
        let (cue, SourceSlot::Phrase(speaker)) = (statement.end + 1, &statement.source) else { return None };
        let follows = statement.content.len() == 1
            && self.part(statement.end) == Part::Comma
            && self.speech(cue).has(SpeechWord::SOURCED);
        let relay = self.noun(cue + 1).filter(|_| follows).map(|_| self.phrase_from(cue + 1))?;
        let frame =
            self.frame(SourceSlot::Phrase(relay.clone()), self.items[cue].tokens.clone(), speaker.clone(), false)?;
        Some(Frame { end: relay.end, ..frame })
    }

    /// "..., citing police"
    fn cited(&self, relay: &Frame) -> Option<Frame> {
        let cites = |&at: &usize| self.is_form(at, Form::Gerund) && self.speech(at).has(SpeechWord::RELAYS);
        let outside = |at: usize| !relay.content.iter().any(|part| part.contains(&self.items[at].tokens.start));
        let verb = (0..self.len().min(relay.end + 2)).filter(cites).find(|&at| outside(at))?;
        let speaks = self.can_speak(verb + 1);
        let source = verb + 1..self.phrase_from(verb + 1).end;
        let source = if source.end > relay.end { source } else { source.start..self.next_pause(verb).min(source.end) };
        let cue = self.items[verb].tokens.clone();
        speaks.then(|| Frame { end: source.end, source: SourceSlot::Phrase(source), cue, ..relay.clone() })
    }

    /// "Police said two died, the agency reported."
    fn reported(&self, relay: &Frame) -> Option<Frame> {
        let (SourceSlot::Phrase(source), [content]) = (&relay.source, &relay.content[..]) else { return None };
        let cue = self.document.tokens[relay.cue.end - 1].word;
        let last_word = self.document.tokens[self.items[source.start].tokens.end - 1].word;
        if *cue.lemma != *"report" && !last_word.speech.has(SpeechWord::OUTLET) && !last_word.name.has(NameWord::AGENCY)
        {
            return None;
        }
        let within = self.items_of(content);
        let within = within.start + usize::from(self.form(within.start) == "that")..within.end;
        let opening = || {
            let verb =
                within.clone().find(|&at| self.is_main(at)).filter(|&at| self.speech(at).has(SpeechWord::STATES))?;
            self.leading(verb, within.end)
        };
        let statement = self.find_tag(within.clone()).or_else(opening)?;
        statement.vouched.then_some(statement)
    }
}
