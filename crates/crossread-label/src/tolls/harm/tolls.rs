//! Statements about a toll itself: "the death toll rose to 45 from 38", "officials put the number of wounded at 60".

use super::Construction;
use crossread_find::chunks::{Chunk, Clause, Form, Kind, Noun};
use crossread_find::{Pos, Tags};

use super::{Frame, Frames, Standing, State};
use crate::tolls::people::Who;

/// How many chunks after a toll its number may stand.
const DISTANT: usize = 32;

impl<'a> Frames<'_, 'a> {
    pub(super) fn read_toll(&mut self, index: usize) {
        let syntax = &self.document.syntax;
        let clause = &syntax.clauses[index];
        // "brings to nine the number killed"
        let postponed = syntax.chunks[clause.tail.start..].get(2).and_then(|chunk| match chunk.kind {
            Kind::Noun(noun) if clause.has(Tags::RISE) && syntax.nouns[noun].sentence == self.sentence => Some(noun),
            _ => None,
        });
        let nouns = [clause.object, clause.subject, postponed].into_iter().flatten();
        let moves = clause.has(Tags::RISE | Tags::FALL);
        // "fatalities rose to 33"
        let tallied = clause.subject.filter(|_| moves || clause.has(Tags::STAND)).and_then(|index| {
            let noun = &syntax.nouns[index];
            let plain = noun.plural
                && noun.quantity.is_none()
                && noun.tokens.len() == 1 + usize::from(noun.with(Tags::DEFINITE));
            self.counted_state(index).filter(|_| plain).map(|state| (index, state))
        });
        // "medics put Monday's deaths at 60"
        let estimated = clause.object.filter(|_| clause.has(Tags::STAND)).and_then(|index| {
            let noun = &syntax.nouns[index];
            let at = syntax.obliques(clause).any(|(preposition, _)| preposition == "at");
            self.counted_state(index).filter(|_| noun.plural && at).map(|state| (index, state))
        });
        let named = nouns.filter_map(|noun| Some((noun, self.toll_state(noun)?))).next();
        let Some((toll, state)) = named.or(tallied).or(estimated) else { return };
        let gives_value = moves || clause.has(Tags::STAND | Tags::SAY | Tags::LINK) || clause.word.can_be(Pos::BE);
        if !gives_value || clause.with(Tags::NEGATIVE) {
            return;
        }
        let tokens = &syntax.nouns[toll].tokens;
        let cue = tokens.start.min(clause.tokens.start)..tokens.end.max(clause.tokens.end);
        let frame = Frame { state, cue, clause: Some(index), rule: Construction::Toll };
        // "the toll, which stood at 20, reached 35"
        let moves_on = |later: &Clause<'_>| {
            later.chunk > clause.chunk
                && later.subject == Some(toll)
                && later.has(Tags::RISE | Tags::STAND)
                && !later.with(Tags::INTEND)
        };
        let current = match () {
            () if clause.relative
                && clause.word.can_be(Pos::PAST)
                && syntax.clauses_in(self.sentence).iter().any(moves_on) =>
            {
                Standing::Superseded
            }
            () if clause.has(Tags::FALL) && !clause.has(Tags::RISE) => Standing::Correction,
            () if moves => Standing::Update,
            () => Standing::Total,
        };
        let kind = syntax.complement(toll, "of").or(syntax.complement(toll, "among")).unwrap_or(toll);
        for (preposition, value) in self.toll_values(clause, toll) {
            let standing = match preposition {
                "from" => Standing::Superseded,
                "by" if moves => Standing::Change,
                "" | "to" | "at" | "past" | "above" | "as" | "of" | "over" | "beyond" => current,
                _ => continue,
            };
            let mut who = Who::of(self.document, value);
            who.tags |= (syntax.nouns[kind].tags | syntax.nouns[kind].modifiers)
                & (Tags::CIVILIAN | Tags::CHILD | Tags::SOLDIER | Tags::POLICE | Tags::MILITANT);
            // "the dead rose to 30 and the injured to 90"
            let joined =
                |&at: &usize| syntax.chunks[syntax.nouns[at].chunk.saturating_sub(1)].kind == Kind::Conjunction;
            let mut later_tolls =
                (toll + 1..value).rev().filter(|&at| syntax.nouns[at].chunk > clause.chunk).filter(joined);
            let own = later_tolls.find_map(|at| self.toll_state(at).or_else(|| self.counted_state(at)));
            self.push(&Frame { state: own.unwrap_or(state), ..frame.clone() }, who).standing = standing;
        }
    }

    /// "a death toll of 11", "the toll, now at 11,"
    pub(super) fn read_toll_of(&mut self, toll: usize) {
        let syntax = &self.document.syntax;
        let after = syntax.chunks[syntax.nouns[toll].chunk + 1..syntax.sentences[self.sentence].chunks.end].iter();
        let mut after = after.filter(|chunk| !matches!(chunk.kind, Kind::Adverb | Kind::Time(_)));
        let aside = match [after.next(), after.next(), after.next()] {
            [Some(comma), Some(at), Some(&Chunk { kind: Kind::Noun(value), .. })] => {
                (comma.kind == Kind::Comma && *at.word.form == *"at").then_some(value)
            }
            _ => None,
        };
        let value = syntax
            .complement(toll, "of")
            .or(aside)
            .filter(|&value| syntax.nouns[value].is_bare_number() && syntax.nouns[value].may_be_people());
        let Some((value, state)) = value.zip(self.toll_state(toll)).filter(|&(value, _)| self.harm_of(value).is_none())
        else {
            return;
        };
        let frame = Frame {
            state,
            cue: syntax.nouns[toll].tokens.clone(),
            clause: self.document.syntax.governor(toll).filter(|_| aside.is_none()),
            rule: Construction::Toll,
        };
        self.push(&frame, Who::of(self.document, value)).standing = Standing::Total;
    }

    /// A toll whose number stands far from it, or without a verb: "the toll from Monday's blast, in which a wall fell,
    /// rose to 12", "toll in port fire at least 12", "a toll of between 12 and 20".
    pub(super) fn read_distant_toll(&mut self, toll: usize) {
        let (document, syntax) = (self.document, &self.document.syntax);
        let noun = &syntax.nouns[toll];
        let valued = self.harms[self.first..]
            .iter()
            .any(|harm| harm.rule == Construction::Toll && harm.cue.end > noun.tokens.start);
        let Some(state) = self
            .toll_state(toll)
            .filter(|_| !valued && (noun.has(Tags::DEATH) || syntax.complement(toll, "of").is_some()))
        else {
            return;
        };
        let chunks = &syntax.chunks[noun.chunk + 1..syntax.sentences[self.sentence].chunks.end];
        // A headline may run into the words after it: "toll rises to 70 Agency Staff".
        let runs_on = |value: &Noun<'_>| {
            value.quantity.is_some_and(|at| {
                let quantity = &document.quantities[at];
                quantity.unit.is_none()
                    && document.tokens.get(quantity.tokens.end).is_some_and(|next| next.has_capital())
            })
        };
        let is_value = |value: &Noun<'_>| (value.is_bare_number() && value.may_be_people()) || runs_on(value);
        let mut verb: Option<usize> = None;
        for (at, chunk) in chunks.iter().enumerate().take(DISTANT) {
            let value = match chunk.kind {
                Kind::Verb(clause) => {
                    verb = Some(clause);
                    continue;
                }
                Kind::Noun(value) if is_value(&syntax.nouns[value]) => value,
                _ => continue,
            };
            let before = at.checked_sub(1).map(|before| &chunks[before]);
            let clause = verb.map(|clause| &syntax.clauses[clause]);
            let bounded = syntax.nouns[value].quantity.is_some_and(|at| document.quantities[at].tokens.len() > 1);
            let states =
                clause.is_some_and(|it| it.has(Tags::RISE | Tags::FALL | Tags::STAND) || it.word.can_be(Pos::BE));
            let leads_in = match before.map(|before| (before.kind, &*before.word.form)) {
                Some((Kind::Preposition, "to" | "at" | "as" | "between")) => true,
                Some((Kind::Preposition, "from")) => clause.is_some_and(|clause| *clause.word.lemma == *"range"),
                Some((Kind::Verb(_), _)) => states,
                Some((Kind::Noun(_), _)) | None => bounded && clause.is_none(),
                _ => false,
            };
            if !leads_in || self.harm_of(value).is_some() || clause.is_some_and(|it| it.with(Tags::NEGATIVE)) {
                continue;
            }
            let moved = syntax
                .clauses_in(self.sentence)
                .iter()
                .any(|it| it.has(Tags::RISE) && it.chunk < syntax.nouns[value].chunk);
            let frame = Frame {
                state,
                cue: noun.tokens.clone(),
                clause: verb.filter(|_| states).or(syntax.governor(toll)),
                rule: Construction::Toll,
            };
            self.push(&frame, Who::of(document, value)).standing =
                if moved { Standing::Update } else { Standing::Total };
            return;
        }
    }

    /// "A third person has died" gives a toll, where it opens the report. Later on it may only be the third of the hurt.
    pub(super) fn read_nth_death(&mut self) {
        let document = self.document;
        let first = self.harms[self.first..].iter_mut().min_by_key(|harm| harm.who.noun).filter(|_| self.opening);
        let Some(harm) = first.filter(|harm| harm.state == State::Killed && harm.who.is_one()) else { return };
        let noun = &document.syntax.nouns[harm.who.noun];
        let dies = harm.clause.is_none_or(|clause| document.syntax.clauses[clause].has(Tags::DIE | Tags::TAKE));
        let place = match &document.tokens[noun.tokens.clone()] {
            [.., digits, ending, _] if ["st", "nd", "rd", "th"].contains(&ending.text) => digits.text.parse().ok(),
            [.., word, _] => word.word.time.ordinal().filter(|&place| place > 1),
            _ => None,
        };
        if let Some(place) = place.filter(|_| {
            dies && !noun.with(Tags::DEFINITE) && noun.has(Tags::GENERIC | Tags::VICTIM | Tags::LIFE | Tags::ADULT)
        }) {
            harm.who = Who { noun: harm.who.noun, size: Some(place), ..Who::default() };
            (harm.standing, harm.rule) = (Standing::Update, Construction::TheLatestOfSeveralDeaths);
        }
    }

    /// In a correction, a figure that is not the wrong one puts the report right: "14 died, not 41".
    pub(super) fn read_correction(&mut self) {
        let document = self.document;
        let sentence = &document.sentences[self.sentence];
        let mut opening = document.tokens[sentence.tokens.clone()].iter().take(6);
        if opening.any(|token| token.word.has(Tags::CORRECTION)) {
            // "Correction:" may stand on a line of its own.
            self.corrected = Some((sentence.paragraph + usize::from(sentence.tokens.len() <= 6), None));
        }
        let Some(last) = self.harms[self.first..].last().cloned() else { return };
        let syntax = &document.syntax;
        let after = |words: &[&str]| {
            syntax.later(last.who.noun).find(|(_, noun)| {
                let before = document.tokens[..noun.tokens.start].iter().rev().zip(words.iter().rev());
                noun.quantity.is_some()
                    && noun.may_be_people()
                    && noun.tokens.start >= words.len()
                    && before.into_iter().all(|(token, word)| token.is(word))
            })
        };
        let rejected = after(&["not"]).or_else(|| after(&["down", "from"]));
        let overtaken = after(&["up", "from"]);
        if let Some((noun, _)) = rejected.or(overtaken) {
            let frame = Frame { state: last.state, cue: last.cue, clause: last.clause, rule: Construction::Corrected };
            self.push(&frame, Who::of(document, noun)).standing = Standing::Superseded;
        }
        let wrong =
            self.harms[self.first..].iter().find(|harm| harm.standing == Standing::Superseded).map(|harm| harm.state);
        let in_correction = self.corrected.is_some_and(|(paragraph, _)| paragraph >= sentence.paragraph);
        if in_correction || rejected.is_some() {
            let right = self.harms[self.first..].iter_mut().filter(|harm| harm.standing != Standing::Superseded);
            right
                .filter(|harm| harm.who.quantity.is_some() && harm.whole.is_none())
                .for_each(|harm| harm.standing = Standing::Correction);
        }
        if wrong.is_some() {
            self.corrected = self
                .corrected
                .filter(|_| in_correction)
                .or(Some((sentence.paragraph, None)))
                .map(|(paragraph, _)| (paragraph, wrong));
        }
    }

    /// What "the figure" counts: as the number before it.
    fn last_counted(&self, before: usize) -> Option<State> {
        let nouns = &self.document.syntax.nouns[self.document.syntax.sentences[self.sentence].nouns.clone()];
        let Some(counted) = nouns.iter().rfind(|noun| noun.quantity.is_some() && noun.tokens.end <= before) else {
            // Where the sentence before counts one thing alone, "the figure" is of that.
            let told = || self.harms[..self.first].iter().rev().take_while(|harm| harm.sentence + 1 == self.sentence);
            let state = told().find(|harm| harm.who.quantity.is_some())?.state;
            let nouns = &self.document.syntax.nouns[self.document.syntax.sentences[self.sentence - 1].nouns.clone()];
            let only = nouns.iter().filter(|noun| noun.quantity.is_some()).count() == 1;
            return only.then_some(state);
        };
        self.harms[self.first..].iter().find(|harm| harm.who.quantity == counted.quantity).map(|harm| harm.state)
    }

    /// What "the correct figure" counts.
    fn corrected_state(&self) -> Option<State> {
        self.corrected.filter(|&(paragraph, _)| paragraph >= self.document.sentences[self.sentence].paragraph)?.1
    }

    /// The numbers in a clause about a toll, each with its preposition.
    fn toll_values(&self, clause: &Clause<'a>, toll: usize) -> Vec<(&'a str, usize)> {
        let syntax = &self.document.syntax;
        let direct = clause.object.filter(|&object| object != toll).map(|object| ("", object));
        let is_count = |&(_, noun): &(&str, usize)| {
            let noun = &syntax.nouns[noun];
            noun.quantity.is_some() && (noun.may_be_people() || noun.has(Tags::DEATH)) && !noun.has(Tags::AMOUNT)
        };
        direct.into_iter().chain(syntax.obliques(clause)).filter(is_count).collect()
    }

    /// What "the dead" or "injuries" count, where they stand for their own number.
    fn counted_state(&self, index: usize) -> Option<State> {
        let noun = &self.document.syntax.nouns[index];
        match () {
            () if noun.quantity.is_some() => None,
            () if noun.has(Tags::TALLIED) => Some(if noun.has(Tags::DEATH) { State::Killed } else { State::Wounded }),
            () => self.described_state(noun).filter(|&state| state >= State::Missing && noun.has(Tags::GENERIC)),
        }
    }

    /// What a toll counts: "the toll" the dead, "the number of injured" the wounded.
    fn toll_state(&self, index: usize) -> Option<State> {
        let syntax = &self.document.syntax;
        let noun = &syntax.nouns[index];
        if !noun.has(Tags::TOLL) {
            return None;
        }
        let of = syntax.complement(index, "of");
        // "the number killed"
        let participle = syntax.clauses_in(self.sentence).iter().find(|clause| {
            clause.form == Form::Bare && clause.subject.is_some_and(|noun| noun == index || Some(noun) == of)
        });
        let own = participle.map_or(Tags::empty(), |clause| clause.word.tags);
        let described =
            of.and_then(|of| self.harm_of(of)).map(|harm| harm.state).filter(|&state| state > State::Treated);
        let tags =
            own | of.map_or(noun.modifiers, |of| noun.modifiers | syntax.nouns[of].tags | syntax.nouns[of].modifiers);
        described.or(match () {
            () if tags.intersects(Tags::INJURY | Tags::WOUND) => Some(State::Wounded),
            () if tags.intersects(Tags::MISSING) => Some(State::Missing),
            () if tags.intersects(Tags::DEATH | Tags::DEAD | Tags::KILL | Tags::CORPSE) => Some(State::Killed),
            () if tags.intersects(Tags::CASUALTY) => Some(State::Casualty),
            () if noun.has(Tags::DEATH) => Some(State::Killed),
            () if of.is_none() && noun.tokens.len() <= 3 => {
                self.corrected_state().or_else(|| self.last_counted(noun.tokens.start))
            }
            () => None,
        })
    }
}
