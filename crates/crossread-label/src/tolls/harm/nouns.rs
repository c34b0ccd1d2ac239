//! Harm that a noun or its modifier names: "the deaths of two men", "18 bodies", "five injured guards".

use super::Construction;
use crossread_find::chunks::{Clause, Form, Kind, Link, Noun};
use crossread_find::{Pos, Tags, Word};

use super::{Frame, Frames, State};
use crate::tolls::people::{Hand, PeopleWords, Reference, Who};

const HARM_NOUNS: Tags = Tags::CORPSE.union(Tags::DEATH).union(Tags::INJURY).union(Tags::CASUALTY);

impl<'a> Frames<'_, 'a> {
    pub(super) fn read_noun(&mut self, index: usize) {
        let document = self.document;
        let noun = &document.syntax.nouns[index];
        let frame =
            |state, rule| Frame { state, cue: noun.tokens.clone(), clause: self.document.syntax.governor(index), rule };
        if noun.has(Tags::PERSON) {
            if let Some(state) = self.described_state(noun) {
                let frame = Frame { clause: None, ..frame(state, Construction::DescribedAsHarmed) };
                let counted = self.counter(index).unwrap_or(index);
                self.push(&frame, Who::of(document, counted));
            }
        } else if noun.has(Tags::TOLL) {
            self.read_toll_of(index);
            self.read_distant_toll(index);
        } else if noun.has(HARM_NOUNS) && self.is_denied(index) {
            let state = match () {
                () if noun.has(Tags::CASUALTY) => State::Casualty,
                // "No visible wounds" is said of one body.
                () if noun.has(Tags::INJURY) && noun.has(Tags::TALLIED) => State::Wounded,
                () if noun.has(Tags::DEATH) => State::Killed,
                () => return,
            };
            let frame = frame(state, Construction::Nobody);
            self.push(&frame, Who { size: Some(0), ..Who::of(document, index) });
        } else if noun.has(Tags::SUICIDE) && noun.has(Tags::SELF_DESTROY) && !noun.with(Tags::INTEND) && !noun.plural {
            let tags = Tags::PERSON | Tags::ATTACKER | Tags::SUICIDE;
            let who = Who { tags, reference: Reference::Known, harmed_by: Some(Hand::Own), ..Who::of(document, index) };
            let frame = Frame { clause: None, ..frame(State::Killed, Construction::MurderSuicide) };
            self.push(&frame, who);
        } else if let Some((state, size)) = self.multiple(noun) {
            let frame = Frame { clause: None, ..frame(state, Construction::DoubleOrTriple) };
            self.push(&frame, Who { size: Some(size), reference: Reference::Known, ..Who::of(document, index) });
        } else if noun.has(Tags::LIFE) {
            self.read_counted_lives(index);
        } else if noun.has(Tags::CORPSE) {
            self.read_bodies(index, &frame(State::Killed, Construction::Bodies));
        } else if noun.has(Tags::DEATH) || (noun.has(Tags::INCIDENT) && noun.has(Tags::KILL)) {
            self.read_event(index, &Frame { clause: None, ..frame(State::Killed, Construction::Deaths) });
        } else if noun.has(Tags::INCIDENT) && noun.has(Tags::ASSAULT) {
            let state = if noun.with(Tags::FATAL) { State::Killed } else { State::Struck };
            let frame = Frame { clause: None, ..frame(state, Construction::ShootingOf) };
            self.apply_frame(&frame, document.syntax.complement(index, "of"), PeopleWords::Known);
        } else if noun.has(Tags::INJURY) {
            self.read_injuries(index, &frame(State::Wounded, Construction::Injuries));
        } else if noun.has(Tags::CONDITION) {
            // "the condition of two is critical"
            let frame = frame(State::Wounded, Construction::Condition);
            if frame.clause.is_some_and(|clause| document.syntax.clauses[clause].has(Tags::GRAVE)) {
                self.apply_frame(
                    &frame,
                    document.syntax.complement(index, "of").or(document.syntax.possessor(index)),
                    PeopleWords::Known,
                );
            }
        } else if noun.has(Tags::CASUALTY) && noun.quantity.is_some() {
            let state = if noun.with(Tags::FATAL) { State::Killed } else { State::Casualty };
            let frame = frame(state, Construction::Casualties);
            self.push(&frame, Who::of(document, index));
        }
    }

    /// Lives that no clause has taken as its own: "a raid that claimed 50 lives, drew protests", "with 36 lives lost".
    fn read_counted_lives(&mut self, index: usize) {
        let syntax = &self.document.syntax;
        let noun = &syntax.nouns[index];
        let verb = |at: usize, tags| match syntax.chunks.get(at)?.kind {
            Kind::Verb(clause) => Some(clause).filter(|&clause| {
                let clause = &syntax.clauses[clause];
                clause.sentence == noun.sentence && clause.has(tags) && !clause.with(Tags::NEGATIVE)
            }),
            _ => None,
        };
        let clause = verb(noun.chunk.wrapping_sub(1), Tags::TAKE).or(verb(noun.chunk + 1, Tags::LOSE));
        if let Some(clause) = clause.filter(|_| noun.quantity.is_some() && noun.plural && self.harm_of(index).is_none())
        {
            let cue = syntax.clauses[clause].tokens.clone();
            let frame = Frame { state: State::Killed, cue, clause: Some(clause), rule: Construction::LivesLost };
            self.push(&frame, Who::of(self.document, index));
        }
    }

    /// "a double murder", "the triple shooting"
    fn multiple(&self, noun: &Noun<'a>) -> Option<(State, u64)> {
        let state = match () {
            () if noun.plural => return None,
            () if noun.has(Tags::DEATH) => State::Killed,
            () if noun.has(Tags::INCIDENT) && noun.has(Tags::ASSAULT) => State::Struck,
            () => return None,
        };
        let tokens = &self.document.tokens[noun.tokens.clone()];
        let mut sizes = [("double", 2), ("triple", 3), ("quadruple", 4), ("quintuple", 5)].into_iter();
        sizes.find(|(form, _)| tokens.iter().any(|token| token.is(form))).map(|(_, size)| (state, size))
    }

    /// "no injuries", "did not cause any deaths or injuries", "without casualties", "no reports of casualties"
    fn is_denied(&self, noun: usize) -> bool {
        let syntax = &self.document.syntax;
        let negative = |at: usize| {
            let that = &syntax.nouns[at];
            that.with(Tags::NEGATIVE) || syntax.preposition(at).is_some_and(|word| word.has(Tags::NEGATIVE))
        };
        let by_verb = self.document.syntax.governor(noun).map(|clause| &syntax.clauses[clause]).is_some_and(|clause| {
            let without = clause.opener.is_some_and(|opener| syntax.chunks[opener].word.has(Tags::NEGATIVE));
            clause.has(Tags::CAUSE) && (clause.with(Tags::NEGATIVE) || without)
        });
        let this = &syntax.nouns[noun];
        let unqualified = !this.with(Tags::OTHER | Tags::GRAVE) && !this.with(Tags::DEFINITE);
        let unknown = syntax.path(noun).skip(1).any(|at| syntax.nouns[at].has(Tags::INFORMATION));
        // "bodies with no visible injuries"
        let of_a_body = syntax.preposition(noun).is_some_and(|word| *word.form == *"with") && this.tokens.len() > 2;
        unqualified && !of_a_body && !unknown && (by_verb || syntax.path(noun).take(3).any(negative))
    }

    /// "the injured", "a slain officer", "the shooting victim"
    pub(super) fn described_state(&self, noun: &Noun<'a>) -> Option<State> {
        let tokens = self.document.tokens[noun.tokens.clone()].iter();
        let harms = Tags::KILL | Tags::DEAD | Tags::WOUND | Tags::ASSAULT | Tags::MISSING;
        let stated = noun.with(harms).then(|| tokens.filter_map(|token| modifier_state(token.word)).max()).flatten();
        let as_victim = match () {
            () if !noun.has(Tags::VICTIM) => None,
            () if noun.with(Tags::DEATH) => Some(State::Killed),
            () if noun.with(Tags::ASSAULT | Tags::WEAPON) => Some(State::Struck),
            () => Some(State::Victim),
        };
        stated.max(as_victim)
    }

    /// The number that counts within a noun: "six" for "the dead" in "six of the dead".
    fn counter(&self, noun: usize) -> Option<usize> {
        let syntax = &self.document.syntax;
        let host = syntax.nouns[noun].link.parent().filter(|&host| syntax.complement(host, "of") == Some(noun))?;
        (syntax.nouns[host].is_bare_number() && syntax.nouns[noun].quantity.is_none()).then_some(host)
    }

    fn read_bodies(&mut self, index: usize, frame: &Frame) {
        let syntax = &self.document.syntax;
        let noun = &syntax.nouns[index];
        // "shot in the upper body" speaks of the living.
        let anatomy = syntax.preposition(index).is_some_and(|word| {
            matches!(&*word.form, "in" | "to" | "on" | "through" | "into" | "over" | "from" | "inside")
        });
        let found = frame.clause.is_some_and(|clause| syntax.clauses[clause].has(Tags::FIND | Tags::LINK));
        let owner = syntax.complement(index, "of");
        // "government bodies", "bodies of water"
        let of_water = owner.is_some_and(|owner| self.document.tokens[syntax.nouns[owner].tokens.start].is("water"));
        if noun.with(Tags::INSTITUTION) && !noun.with(Tags::SOLDIER | Tags::POLICE) || of_water {
            return;
        }
        if noun.quantity.is_some() && !noun.has(Tags::AMOUNT) && (noun.plural || found) {
            let mut who = Who::of(self.document, index);
            owner.into_iter().for_each(|owner| who.describe(self.document, owner));
            self.push(frame, who);
        } else if owner.is_some() && !anatomy {
            self.apply_frame(frame, owner, if found { PeopleWords::UnknownToo } else { PeopleWords::Known });
        } else if found && !anatomy && !self.apply_frame(frame, syntax.possessor(index), PeopleWords::Known) {
            let mut who = Who::of(self.document, index);
            who.female = self.possessive_sex(noun);
            if who.reference == Reference::Known {
                who.reference = Reference::Pronoun;
            }
            self.push(frame, who);
        }
    }

    fn possessive_sex(&self, noun: &Noun<'a>) -> Option<bool> {
        let first = self.document.tokens[noun.tokens.start].word;
        first.has(Tags::MALE | Tags::FEMALE).then(|| first.has(Tags::FEMALE))
    }

    /// "12 deaths", "the killing of a guard", "the girl's death"
    fn read_event(&mut self, index: usize, frame: &Frame) {
        let syntax = &self.document.syntax;
        let noun = &syntax.nouns[index];
        // "averted the deaths of 50"
        let averted = matches!(noun.link, Link::Object(clause) if is_averted_by(&syntax.clauses[clause]));
        if averted || noun.with(Tags::INTEND) || syntax.path(index).skip(1).any(|at| syntax.nouns[at].has(Tags::INTEND))
        {
            return;
        }
        if noun.quantity.is_some() && noun.has(Tags::TALLIED) {
            let frame = Frame { clause: self.document.syntax.governor(index), ..frame.clone() };
            let mut who = Who::of(self.document, index);
            who.tags |= noun.modifiers & (Tags::CIVILIAN | Tags::CHILD | Tags::SOLDIER | Tags::POLICE);
            self.push(&frame, who);
        } else if !self.apply_frame(frame, syntax.complement(index, "of"), PeopleWords::Known) {
            self.apply_frame(frame, syntax.possessor(index), PeopleWords::Known);
        }
    }

    /// "30 injuries were reported", "caused injuries to two guards", "a man with a gunshot wound"
    fn read_injuries(&mut self, index: usize, frame: &Frame) {
        let syntax = &self.document.syntax;
        let noun = &syntax.nouns[index];
        let of_one_body = noun.has(Tags::WEAPON) || noun.with(Tags::WEAPON);
        let frame = &Frame { state: if of_one_body { State::Struck } else { frame.state }, ..frame.clone() };
        let plain = noun.head.as_ref().is_some_and(|(word, _)| word.has(Tags::TALLIED));
        if noun.quantity.is_some() && plain && !of_one_body && !noun.has(Tags::AMOUNT) {
            self.push(frame, Who::of(self.document, index));
        } else if let Link::Oblique { host: Some(host), preposition } = noun.link
            && &*syntax.chunks[preposition].word.form == "with"
        {
            self.apply_frame(frame, Some(syntax.described(host)), PeopleWords::Known);
        } else {
            // "Ana Ruiz, whose injuries are slight"
            let before = &syntax.chunks[syntax.sentences[self.sentence].chunks.start..noun.chunk];
            let whose = before
                .last()
                .filter(|chunk| *chunk.word.form == *"whose")
                .and_then(|_| Some(syntax.described(index.checked_sub(1)?)));
            let harmed =
                syntax.complement(index, "to").or(syntax.complement(index, "of")).or(syntax.possessor(index)).or(whose);
            self.apply_frame(frame, harmed, PeopleWords::Known);
        }
    }
}

/// Unlike "failed to prevent" and "did not prevent".
fn is_averted_by(clause: &Clause<'_>) -> bool {
    let averts = matches!(
        &*clause.word.lemma,
        "avert" | "prevent" | "avoid" | "foil" | "thwart" | "risk" | "threaten" | "plan" | "plot"
    );
    averts && clause.form != Form::Infinitive && !clause.with(Tags::NEGATIVE | Tags::INTEND)
}

fn modifier_state(word: &Word) -> Option<State> {
    let describes = word.can_be(Pos::PARTICIPLE | Pos::ADJECTIVE);
    match () {
        () if !describes => None,
        () if word.has(Tags::KILL | Tags::DEAD) => Some(State::Killed),
        () if word.has(Tags::WOUND) => Some(State::Wounded),
        () if word.has(Tags::MISSING) => Some(State::Missing),
        () => word.has(Tags::ASSAULT).then_some(State::Struck),
    }
}
