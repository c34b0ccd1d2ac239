//! Finds the cues of a passage, and gives each its source and content.
//!
//! A tag ("..., police said", "according to police") governs the words around it, so it is looked for
//! first. Other cues govern what follows them. A cue within someone's words is part of those words.

use crossread_find::Tokens;
use crossread_find::speech::SpeechWord;
use smallvec::SmallVec;

use super::passage::{Items, Part, Passage};

/// One attribution within a passage.
#[derive(Debug, Clone)]
pub struct Frame {
    pub source: SourceSlot,
    pub cue: Tokens,
    pub content: SmallVec<[Tokens; 2]>,
    /// Whether the source vouches for the content, and does not merely speak of it.
    pub vouched: bool,
    /// Whether the frame before this one relays it.
    pub relayed: bool,
    /// The first item after it.
    pub end: usize,
}

#[derive(Debug, Clone)]
pub enum SourceSlot {
    Nobody,
    Phrase(Items),
    /// The possessor within a noun group: "Ruiz's claim".
    Owner(usize, Tokens),
}

impl Passage<'_, '_> {
    /// Replaces `frames` with those of the passage.
    pub fn find_frames(&self, frames: &mut Vec<Frame>) {
        frames.clear();
        let (mut start, mut last_clause) = (0, 0);
        // A semicolon ends a statement only after its tag: "..., police said; ...".
        for at in (0..self.len()).filter(|&at| self.part(at) == Part::Semicolon) {
            if self.find_tag(last_clause..at).is_some() {
                self.find_within(start..at, frames);
                start = at + 1;
            }
            last_clause = at + 1;
        }
        self.find_within(start..self.len(), frames);
        if frames.is_empty() {
            frames.extend(self.headline_tag());
        }
    }

    fn find_within(&self, within: Items, frames: &mut Vec<Frame>) {
        let mut rest = within.clone();
        if let Some((relay, statement)) = within.clone().find_map(|verb| self.quoted_as_saying(verb, &within)) {
            rest.start = statement.end;
            frames.extend(relay.into_iter().chain([statement]));
        } else if let Some(tag) = self.find_tag(within.clone()) {
            let first = self.items_of(&tag.content[0]).start.min(self.items_of(&tag.cue).start);
            let first = if let SourceSlot::Phrase(source) = &tag.source { first.min(source.start) } else { first };
            self.find_leading(within.start..first, frames);
            rest.start = match self.relay_after(&tag) {
                Some(relay) => {
                    let end = relay.end;
                    frames.extend([relay, Frame { relayed: true, ..tag }]);
                    end
                }
                None => self.add(tag, frames),
            };
        }
        // Each clause may have its own tag.
        match rest.start > within.start && self.part(rest.start + 1) == Part::Conjunction {
            true => self.find_within(rest, frames),
            false => self.find_leading(rest, frames),
        }
    }

    fn find_leading(&self, within: Items, frames: &mut Vec<Frame>) {
        let mut at = within.start;
        while at < within.end {
            at = self.leading(at, within.end).map_or(0, |frame| self.add(frame, frames)).max(at + 1);
        }
    }

    /// Gives the first item after the frame.
    fn add(&self, mut frame: Frame, frames: &mut Vec<Frame>) -> usize {
        let statement = self.relayed_by(&mut frame);
        let end = statement.as_ref().unwrap_or(&frame).end;
        frames.extend(std::iter::once(frame).chain(statement));
        end
    }

    /// `None` if the content holds no words.
    pub fn frame(&self, source: SourceSlot, cue: Tokens, content: Items, vouched: bool) -> Option<Frame> {
        self.parted_frame(source, cue, [0..0, content], vouched)
    }

    /// A frame whose content may lie on both sides of its cue.
    pub fn parted_frame(&self, source: SourceSlot, cue: Tokens, content: [Items; 2], vouched: bool) -> Option<Frame> {
        let end = content[0].end.max(content[1].end);
        let content: SmallVec<_> = content.into_iter().filter_map(|items| self.tokens(items)).collect();
        (!content.is_empty()).then_some(Frame { source, cue, content, vouched, relayed: false, end })
    }

    /// A verb group with the adverbs before it, and any verb that it completes: "tried to explain".
    pub fn cue_tokens(&self, verb: usize) -> Tokens {
        let governed = self.part_before(verb) == Part::Verb && !self.is_finite(verb);
        let first = verb - usize::from(governed);
        let adverbs = (0..first).rev().take_while(|&at| self.part(at) == Part::Adverb).count();
        self.items[first - adverbs].tokens.start..self.items[verb].tokens.end
    }

    pub fn is_cue(&self, at: usize) -> bool {
        let all = SpeechWord::STATES | SpeechWord::OBJECT | SpeechWord::LABELS | SpeechWord::TO | SpeechWord::FOR;
        self.part(at) == Part::Verb && self.speech(at).has(all)
    }

    /// A cue that stands before its content.
    pub fn leading(&self, cue: usize, end: usize) -> Option<Frame> {
        match self.part(cue) {
            Part::Verb => self
                .within_group(cue, end)
                .or_else(|| self.leading_verb(cue, end))
                .or_else(|| self.before_quote(cue, end)),
            Part::Noun if self.speech(cue).has(SpeechWord::MESSAGE) => self.message(cue, end),
            Part::Colon => self.speaker_label(cue, end),
            _ => None,
        }
    }
}
