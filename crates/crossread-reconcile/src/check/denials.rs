//! Finds the sentences that a source speaks against in so many words.
//!
//! The source's sentence must hold most of the draft's words, and then deny one of them, have its
//! opposite, call the whole a hoax, or have the parties the other way round.

use super::Line;
use super::acts::{Roles, against};
use super::sources::{Near, SourceTexts, holds};
use super::text::{Marks, Stance, Word, negates, stances_on, within};
use crate::wording::Act;
use crate::{Note, NoteKind, Span, Verdict};

/// The share of a sentence's words that must be in one of a source's for a denial there to count.
const SAME_STATEMENT: f32 = 0.7;
/// Less will do where the source's sentence exists to deny something.
const SAME_RUMOUR: f32 = 0.5;

/// With so many telling words, all in one source's sentence, a sentence is taken from that one.
const LONG: usize = 6;

pub fn check(line: &Line<'_>, sources: &SourceTexts<'_>) -> Option<Note> {
    let near = line.nearest.first()?;
    // Another sentence as near may be the one that the draft follows.
    let others = line.nearest[1..].iter().filter(|other| other.overlap >= near.overlap - 0.2);
    let pair = Pair { line, sources, near, theirs: sources.words(near.place), others: others.collect() };
    let (ours, theirs, why) = pair
        .denied()
        .or_else(|| pair.opposed())
        .or_else(|| pair.debunked())
        .or_else(|| pair.reversed())
        .or_else(|| pair.by_another())?;
    let evidence = sources.texts[near.place.source].evidence(theirs);
    Some(Note::new(ours, Verdict::Contradicted, NoteKind::Statement, why).citing([evidence]))
}

/// The draft's words, the source's, and how they clash.
type Clash = Option<(Span, Span, String)>;

struct Pair<'a> {
    line: &'a Line<'a>,
    sources: &'a SourceTexts<'a>,
    near: &'a Near,
    theirs: &'a [Word],
    others: Vec<&'a Near>,
}

impl Pair<'_> {
    fn whole(&self, why: &str) -> Clash {
        Some((self.line.span, self.sources.span(self.near.place), why.to_owned()))
    }

    fn is_elsewhere(&self, word: &Word, stance: Stance) -> bool {
        self.others
            .iter()
            .map(|other| self.sources.words(other.place))
            .any(|words| stances_on(word.key, words).any(|given| given == stance))
    }

    fn telling(&self) -> impl Iterator<Item = &Word> {
        let tells =
            |word: &&Word| (word.content || word.verb && !word.is(Marks::AUXILIARY)) && !word.numeric && !word.cue;
        self.line.words.iter().filter(tells)
    }

    /// How the roles of two words compare, if both are verbs.
    fn roles(&self, ours: &Word, theirs: &Word) -> Option<Roles> {
        let (draft, text) = (self.line.draft, &self.sources.texts[self.near.place.source]);
        let act = draft.acts_in(self.line.passage).iter().find(|act| draft.words[act.verb].span == ours.span)?;
        let other =
            text.acts_in(self.near.place.passage).iter().find(|act| text.words[act.verb].span == theirs.span)?;
        Some(against(act, draft, other, text))
    }

    fn denied(&self) -> Clash {
        let ours = self.line.words;
        self.telling().find_map(|word| {
            let only = |wanted| {
                let mut given = stances_on(word.key, self.theirs).peekable();
                let mut same = self.theirs.iter().filter(|other| other.key == word.key);
                let other_parties = same.any(|other| self.roles(word, other).is_some_and(|roles| roles < Roles::Open));
                given.peek().is_some()
                    && !other_parties
                    && given.all(|given| given == wanted)
                    && !self.is_elsewhere(word, word.stance)
            };
            match word.stance {
                _ if self.near.overlap < SAME_STATEMENT || self.line.names_a_stranger => None,
                Stance::Asserted if !negates(ours) && only(Stance::Denied) => self.whole("the source denies this"),
                Stance::Denied if !negates(self.theirs) && only(Stance::Asserted) => {
                    self.whole("the source states what this denies")
                }
                _ => None,
            }
        })
    }

    fn opposed(&self) -> Clash {
        let language = self.line.draft.reading.terms.language.as_ref()?;
        let count = self.telling().count().max(2) as f32;
        let stated = self.telling().filter(|word| word.stance == Stance::Asserted && !word.capital);
        let mut unmatched = stated.filter(|word| !holds(self.theirs, word));
        unmatched.find_map(|word| {
            let opposes = |other: &&Word| {
                other.stance == Stance::Asserted
                    && !other.capital
                    && language.are_opposites(word.key, other.key)
                    && !holds(self.line.words, other)
            };
            let other = self.theirs.iter().find(opposes)?;
            let why = format!("the source has {}", self.sources.texts[self.near.place.source].quoted(other.span));
            let alike = self.near.overlap * count / (count - 1.0) >= SAME_STATEMENT;
            // What one buys, another sells.
            let same_parties = self.roles(word, other).is_none_or(|roles| roles >= Roles::Open);
            (alike && same_parties && !self.is_elsewhere(word, Stance::Asserted))
                .then_some((word.span, other.span, why))
        })
    }

    /// "The story is a hoax", but not "a man with a fake passport".
    fn debunked(&self) -> Clash {
        let ours = self.line.words;
        let of_other_thing = |at: usize| {
            self.theirs
                .get(at + 1)
                .is_some_and(|next| next.content && !next.after_pause && !next.capital && !holds(ours, next))
        };
        let debunks = |(at, word): (usize, &Word)| {
            word.stance == Stance::Asserted && word.is(Marks::DEBUNKS) && !of_other_thing(at)
        };
        let alone = self.others.is_empty() && !negates(ours) && !ours.iter().any(|word| word.is(Marks::DEBUNKS));
        let called_false = self.theirs.iter().enumerate().any(debunks);
        self.whole("the source calls this false").filter(|_| self.near.overlap >= SAME_RUMOUR && alone && called_false)
    }

    /// A long sentence is kept, but its deed is given to a name that has another part in it.
    fn by_another(&self) -> Clash {
        let (draft, text) = (self.line.draft, &self.sources.texts[self.near.place.source]);
        if self.near.overlap < 1.0 || self.telling().count() < LONG || !self.others.is_empty() {
            return None;
        }
        draft.acts_in(self.line.passage).iter().find_map(|act| {
            let mut same_verb = text
                .acts_in(self.near.place.passage)
                .iter()
                .filter(|other| text.words[other.verb].written == draft.words[act.verb].written);
            let other = same_verb.next().filter(|_| same_verb.next().is_none())?;
            let (ours, theirs) =
                (draft.span_of(act.agent.first()?.clone()), text.span_of(other.agent.first()?.clone()));
            let is_name = !within(&draft.reading.names, ours, |name| name.span).is_empty();
            let is_absent =
                text.words_in(theirs).iter().filter(|word| word.content).map(|word| holds(self.line.words, word)).max()
                    == Some(false);
            // A name before the verb may be the agent's own.
            let before = text.words_in(Span::new(self.theirs[0].span.start, text.words[other.verb].span.start));
            let is_apart = !draft.words_in(ours).iter().any(|word| word.content && holds(before, word));
            let differs = is_name && is_absent && is_apart && against(act, draft, other, text) == Roles::Other;
            differs.then(|| (ours, theirs, format!("the source has {} here", text.quoted(theirs))))
        })
    }

    fn reversed(&self) -> Clash {
        let (draft, text) = (self.line.draft, &self.sources.texts[self.near.place.source]);
        let is_reversed = |act: &Act| {
            let verb = &draft.words[act.verb];
            let same_verb = text
                .acts_in(self.near.place.passage)
                .iter()
                .filter(|other| text.words[other.verb].lemma == verb.lemma && text.words[other.verb].key == verb.key);
            let roles = same_verb.map(|other| against(act, draft, other, text)).max();
            verb.content
                && !verb.is(Marks::MUTUAL)
                && roles == Some(Roles::Reversed)
                && !self.is_elsewhere(verb, Stance::Asserted)
        };
        let reversed = self.near.overlap >= SAME_STATEMENT && draft.acts_in(self.line.passage).iter().any(is_reversed);
        self.whole("the source has the parties the other way round").filter(|_| reversed)
    }
}
