//! Cues that stand after or within their content: "..., police said", "according to police, ...".

use crossread_find::chunks::Form;
use crossread_find::speech::SpeechWord;
use crossread_find::{Pos, Tags};

use super::cues::{Frame, SourceSlot};
use super::passage::{Items, Part, Passage};

impl Passage<'_, '_> {
    /// The first cue that stands after or within its content.
    pub fn find_tag(&self, within: Items) -> Option<Frame> {
        let quoted = within.clone().any(|at| self.part(at) == Part::Quote);
        let may_tag = |&at: &usize| (quoted && self.is_main(at)) || !self.speech(at).is_empty();
        within.clone().filter(may_tag).find_map(|cue| self.tag(cue, &within))
    }

    fn has_own_tag(&self, clause: Items) -> bool {
        let tags = |at: usize| {
            self.speech(at).has(SpeechWord::SOURCED) || (self.is_main(at) && self.verb_tag(at, &clause).is_some())
        };
        clause.clone().any(tags)
    }

    /// A headline's "Nine dead in blast - police".
    pub fn headline_tag(&self) -> Option<Frame> {
        let (mark, source) = (self.len().checked_sub(2)?, self.len() - 1);
        let set_off = matches!(self.part(mark), Part::Dash | Part::Colon)
            && self.document.sentences[self.sentences.start].heading;
        let noun = self
            .noun(source)
            .filter(|noun| set_off && noun.quantity.is_none() && !noun.with(Tags::DEFINITE | Tags::INDEFINITE))?;
        let speaks = noun.has(Tags::POLICE | Tags::INSTITUTION) || self.speech(source).has(SpeechWord::AUTHORITY);
        let frame = self.frame(SourceSlot::Phrase(source..source + 1), self.items[mark].tokens.clone(), 0..mark, true);
        frame.filter(|_| speaks && (0..mark).any(|at| self.part(at) == Part::Verb))
    }

    fn tag(&self, cue: usize, within: &Items) -> Option<Frame> {
        let (source, tag, tokens) = match self.part(cue) {
            Part::Preposition if self.speech(cue).has(SpeechWord::SOURCED) && self.part(cue + 1) == Part::Noun => {
                // "per police", but not "per hour"
                if self.form(cue) == "per" && !(self.part_before(cue).is_pause() && self.can_speak(cue + 1)) {
                    return None;
                }
                let source = self.source_after_preposition(cue, within);
                (source.clone(), cue..source.end, self.items[cue].tokens.clone())
            }
            Part::Verb => {
                let (source, tag) = self.verb_tag(cue, within)?;
                (source, tag, self.cue_tokens(cue))
            }
            _ => return None,
        };
        let before = within.start..tag.start;
        let after = self.rest_after_tag(&before, tag.end, within.end);
        let vouched = !self.speech(cue).has(SpeechWord::UNVOUCHED);
        let frame =
            self.parted_frame(SourceSlot::Phrase(source), tokens, [self.part_before_tag(before), after], vouched)?;
        Some(Frame { end: frame.end.max(tag.end), ..frame })
    }

    /// Leaves out the reporter's own words: "But", "Still,", and a clause that leads up to a whole quotation.
    fn part_before_tag(&self, before: Items) -> Items {
        let led_up_to = |&at: &usize| self.is_whole_quote(at) && (before.start..at).any(|at| self.is_main(at));
        let start = before.clone().find(led_up_to).filter(|&quote| quote + 3 > before.end).unwrap_or(before.start);
        let is_link = |&at: &usize| {
            let set_off = self.part(at) == Part::Adverb && self.part(at + 1).is_pause();
            set_off || self.part(at).is_pause() || self.part(at) == Part::Conjunction
        };
        start + (start..before.end).take_while(is_link).count()..before.end
    }

    /// In "According to police, Ruiz, 34, fled" the source ends at the first comma.
    fn source_after_preposition(&self, cue: usize, within: &Items) -> Items {
        let phrase = self.phrase_from(cue + 1);
        let complete = (within.start..cue).any(|at| self.is_main(at) || self.is_whole_quote(at));
        let verb = (cue + 1..within.end).find(|&at| self.is_main(at)).filter(|_| !complete);
        let subject = verb.and_then(|verb| self.subject(verb)).map(|subject| subject.items.start);
        match subject.filter(|&start| cue + 2 < start && start < phrase.end) {
            Some(start) => phrase.start..start - usize::from(self.part_before(start).is_pause()),
            None if complete => phrase,
            None => phrase.start..phrase.end.min(self.next_pause(cue)),
        }
    }

    /// The source and all the items of "the mayor told reporters on Monday", if it is set off as a tag.
    fn verb_tag(&self, verb: usize, within: &Items) -> Option<(Items, Items)> {
        let source = self.subject(verb).filter(|subject| !subject.shared && self.is_main(verb))?.items.clone();
        let inverted = source.start > verb;
        let start = self.back_over_adjuncts(source.start.min(verb));
        let after_as = self.form(start.wrapping_sub(1)) == "as";
        let start = start - usize::from(after_as);
        let speech = self.speech(verb);
        let reports =
            speech.has(SpeechWord::STATES) || (speech.has(SpeechWord::CLAUSE) && self.part(verb + 1).is_pause());
        // Any verb will do after a whole quotation: "No," she sighed.
        let after_whole_quote = start >= within.start + 2 && self.is_whole_quote(start - 2) && !after_as;
        let set_off = self.part_before(start).is_pause() && start + usize::from(after_as) > within.start;
        if !set_off || start < within.start || !(after_whole_quote || (reports && !self.is_passive(verb))) {
            return None;
        }
        let rest = source.end.max(verb + 1);
        let end = self.next_pause(rest).min(within.end);
        let after_quote = after_whole_quote || self.follows_quote(start);
        let surely_tag = inverted || (after_whole_quote && reports && start == within.start + 2);
        let leads = !after_quote && !after_as && self.leads_quotation(end);
        if leads
            || !(surely_tag || self.only_circumstances(verb, end, after_quote))
            || !self.has_statement(verb, start..end, within)
        {
            return None;
        }
        Some((source, start..(rest..end).find(|&at| self.joins_a_verb(at)).unwrap_or(end)))
    }

    /// "Later, he said: ..." and `Asked why, he said, "..."` are no tags.
    fn leads_quotation(&self, pause: usize) -> bool {
        let first_word = || self.document.tokens.get(self.items[pause + 1].tokens.start + 1);
        match self.part(pause) {
            Part::Comma => self.part(pause + 1) == Part::Quote && first_word().is_some_and(|word| word.has_capital()),
            part => part == Part::Colon,
        }
    }

    /// Whether the words around a tag make a statement.
    fn has_statement(&self, verb: usize, tag: Items, within: &Items) -> bool {
        let before = || within.start..tag.start;
        // With nothing after it to report, a verb of saying must be a tag.
        let says = || self.items[verb].word.has(Tags::SAY) || before().any(|at| self.part(at) == Part::Verb);
        before().any(|at| self.is_main(at) || self.part(at) == Part::Quote)
            || (tag.end..within.end).any(|at| self.is_finite(at) || self.part(at) == Part::Quote)
            || (tag.end == within.end && says())
    }

    fn joins_a_verb(&self, at: usize) -> bool {
        matches!(self.part(at), Part::Conjunction | Part::Preposition)
            && self.part(self.skip_adjuncts(at + 1)) == Part::Verb
    }

    /// Whether nothing follows a verb but to whom, when and where.
    fn only_circumstances(&self, verb: usize, end: usize, after_quote: bool) -> bool {
        let next = self.skip_adjuncts(verb + 1);
        if next >= end {
            return true;
        }
        let speech = self.speech(verb);
        let opens = match self.part(next) {
            Part::Preposition => {
                after_quote || (self.items[verb].word.has(Tags::SAY) && !speech.takes(self.form(next)))
            }
            Part::Noun => speech.has(SpeechWord::HEARER),
            Part::Subordinator => self.form(next) != "that" && after_quote,
            Part::Conjunction => after_quote,
            _ => false,
        };
        let has_content = self.clause_after(verb, end).is_some() || (next..end).any(|at| self.part(at) == Part::Quote);
        opens && !has_content && (after_quote || !(next..end).any(|at| self.is_form(at, Form::Infinitive)))
    }

    /// The part of the content that follows a tag.
    pub fn rest_after_tag(&self, before: &Items, tag_end: usize, end: usize) -> Items {
        let complete = before.clone().any(|at| self.is_main(at) || self.is_whole_quote(at));
        let opened_by_subordinator = self.part(before.start) == Part::Subordinator
            || (self.part(before.start) == Part::Preposition
                && self.items[before.start].word.can_be(Pos::SUBORDINATOR));
        let next = self.skip_adjuncts(tag_end + 1);
        let goes_on = match self.part(next) {
            _ if tag_end >= end => false,
            _ if !self.part(tag_end).is_pause() => !complete,
            Part::Quote => true,
            _ if self.opens_cue(tag_end) => false,
            _ if !complete || opened_by_subordinator => true,
            // A rival account: ", while doctors counted nine", ", and two fled, according to guards".
            _ if matches!(self.form(next), "but" | "while" | "whereas" | "although") => false,
            Part::Conjunction if self.has_own_tag(next + 1..end) => false,
            _ if before.clone().any(|at| self.is_whole_quote(at)) => {
                let quote = (next..end).take_while(|&at| !self.is_cue(at)).find(|&at| self.is_whole_quote(at));
                return quote.map_or(tag_end..tag_end, |quote| quote..quote + 1);
            }
            Part::Verb => !self.is_form(next, Form::Gerund),
            _ => true,
        };
        if goes_on { tag_end..self.clause_end(next, end) } else { tag_end..tag_end }
    }
}
