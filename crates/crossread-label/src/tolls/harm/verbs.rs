//! Harm that a verb or a state names: "killed", "is in critical condition", "claimed 12 lives".

use super::Construction;
use crossread_find::chunks::{Chunk, Clause, Form, Kind};
use crossread_find::{Pos, Tags};

use super::{Frame, Frames, State};
use crate::tolls::people::{PeopleWords, Who};

impl<'a> Frames<'_, 'a> {
    pub(super) fn read_clause(&mut self, index: usize) {
        let document = self.document;
        let clause = &document.syntax.clauses[index];
        self.read_toll(index);
        self.read_not_survived(index);
        if clause.with(Tags::NEGATIVE) {
            return;
        }
        let fatal = clause.with(Tags::FATAL) || self.ends_in_death(clause);
        let frame = |state, rule| Frame {
            state: if fatal { State::Killed } else { state },
            cue: clause.tokens.clone(),
            clause: Some(index),
            rule,
        };
        let undergoer = clause.patient().or(clause.subject.filter(|_| clause.has(Tags::INTRANSITIVE | Tags::DIE)));
        let figurative = clause.has(Tags::FIGURATIVE) || (clause.has(Tags::NOUNY) && !clause.passive);
        let accepted = if figurative { PeopleWords::Known } else { PeopleWords::UnknownToo };
        self.read_suicide_attack(clause, &frame(State::Killed, Construction::SuicideAttack));
        if self.read_lives(clause, &frame(State::Killed, Construction::LivesLost)) {
        } else if clause.has(Tags::KILL | Tags::DIE) {
            self.apply_frame_or_adjacent(&frame(State::Killed, Construction::VerbOfDeath), clause, undergoer, accepted);
        } else if clause.has(Tags::WOUND) {
            // "for killing and wounding 80" counts both together.
            let both = matches!(&document.tokens[..clause.tokens.start], [.., kill, and] if kill.is("killing") && and.is("and"));
            let state = if both { State::Casualty } else { State::Wounded };
            self.apply_frame_or_adjacent(
                &frame(state, Construction::VerbOfInjury),
                clause,
                self.owner(clause),
                accepted,
            );
        } else if clause.has(Tags::ASSAULT) && !self.only_aimed(clause) {
            let accepted =
                if fatal || (clause.passive && clause.form == Form::Finite) { accepted } else { PeopleWords::Known };
            self.apply_frame(&frame(State::Struck, Construction::ShotOrStabbed), self.owner(clause), accepted);
        } else if clause.has(Tags::HIT) && !self.only_aimed(clause) && (fatal || self.hit_harms(clause)) {
            self.apply_frame(&frame(State::Struck, Construction::Hit), self.owner(clause), PeopleWords::Known);
        } else if let Some(state) =
            state_of(clause).filter(|&state| state != State::Missing || !self.noun_follows(clause))
        {
            self.apply_frame(&frame(state, Construction::State), clause.subject, PeopleWords::UnknownToo);
        } else if fatal && !clause.has(Tags::ACCUSE | Tags::SAY) {
            self.apply_frame(&frame(State::Killed, Construction::ToDeath), undergoer.or(clause.subject), accepted);
        } else if let Some(state) = self.same_fate(clause) {
            self.apply_frame(&frame(state, Construction::TheSameFate), clause.object, accepted);
        } else if let Some((state, harmed)) = self.injury_in(clause) {
            let cue =
                clause.tokens.start..document.syntax.chunks[clause.tail.end - 1].tokens.end.min(clause.tokens.end + 6);
            self.apply_frame(&Frame { cue, ..frame(state, Construction::Injuries) }, Some(harmed), PeopleWords::Known);
        } else if self.takes_to_hospital(clause) {
            self.apply_frame(
                &frame(State::Treated, Construction::TakenToHospital),
                clause.patient(),
                PeopleWords::Known,
            );
        } else if self.is_in_hospital(clause) {
            self.apply_frame(&frame(State::Treated, Construction::InHospital), clause.subject, PeopleWords::Known);
        } else if clause.has(Tags::LOSE) && !clause.passive {
            let lost = clause.object.filter(|&noun| {
                let noun = &document.syntax.nouns[noun];
                noun.quantity.is_some()
                    && (noun.is_bare_number() || noun.has(Tags::SOLDIER | Tags::MILITANT | Tags::KIN | Tags::MALE))
            });
            let by_people = clause.subject.is_some_and(|noun| {
                document.syntax.nouns[noun].pronoun || document.syntax.nouns[noun].has(Tags::PERSON | Tags::SOLDIER)
            });
            let a_score =
                lost.is_some_and(|noun| document.syntax.nouns[noun].is_bare_number() && clause.tail.len() > 3);
            self.apply_frame(
                &frame(State::Killed, Construction::Lost),
                lost.filter(|_| by_people && !a_score),
                PeopleWords::Known,
            );
        }
    }

    /// Where a long sentence has led the clause layer astray, the people are those counted right beside the verb.
    fn apply_frame_or_adjacent(
        &mut self,
        frame: &Frame,
        clause: &Clause<'a>,
        noun: Option<usize>,
        accepted: PeopleWords,
    ) {
        let syntax = &self.document.syntax;
        let chunks = &syntax.sentences[self.sentence].chunks;
        let counted = |at: usize| match syntax.chunks.get(at).filter(|_| chunks.contains(&at))?.kind {
            Kind::Noun(noun) => {
                Some(noun).filter(|&noun| syntax.nouns[noun].quantity.is_some() && syntax.nouns[noun].has(Tags::PERSON))
            }
            _ => None,
        };
        let takes_object = !clause.passive && !clause.has(Tags::INTRANSITIVE);
        let beside = if takes_object { counted(clause.chunk + 1) } else { counted(clause.chunk.wrapping_sub(1)) };
        let unattached = beside.filter(|&noun| takes_object || syntax.preposition(noun).is_none());
        if !self.apply_frame(frame, noun, accepted) && !clause.has(Tags::FIGURATIVE) {
            self.apply_frame(frame, unattached, PeopleWords::Known);
        }
        // In "killed 65 passengers and six crew on board", the crew do more than be on board.
        let joined = syntax.chunks.get(clause.chunk + 2).is_some_and(|chunk| chunk.kind == Kind::Conjunction);
        let aboard = syntax.chunks.get(clause.chunk + 4).is_some_and(|chunk| chunk.word.form.ends_with("board"));
        if takes_object && beside.is_some() && joined && aboard {
            self.apply_frame(frame, counted(clause.chunk + 3), PeopleWords::Known);
        }
    }

    /// "the pilot did not survive", "none of the 40 passengers survived"
    fn read_not_survived(&mut self, index: usize) {
        let syntax = &self.document.syntax;
        let clause = &syntax.clauses[index];
        let Some(subject) = clause.subject.filter(|_| clause.has(Tags::SURVIVE)) else { return };
        let dead = match clause.with(Tags::NEGATIVE) {
            true => Some(subject).filter(|_| !clause.passive),
            false => syntax.complement(subject, "of").filter(|_| syntax.nouns[subject].has(Tags::NEGATIVE)),
        };
        let frame = Frame {
            state: State::Killed,
            cue: clause.tokens.clone(),
            clause: Some(index),
            rule: Construction::DidNotSurvive,
        };
        self.apply_frame(&frame, dead, PeopleWords::Known);
    }

    /// "stabbed a guard to death"
    fn ends_in_death(&self, clause: &Clause<'a>) -> bool {
        let syntax = &self.document.syntax;
        let Some(object) = clause.object.filter(|_| !clause.has(Tags::ACCUSE)) else { return false };
        let after = syntax.chunks.get(syntax.nouns[object].chunk + 1..clause.tail.end).unwrap_or_default();
        let mut in_object = after.iter().take(8).take_while(|chunk| !matches!(chunk.kind, Kind::Comma | Kind::Break));
        let is_fatal = |chunk: &Chunk<'_>| chunk.kind == Kind::Adverb && chunk.word.has(Tags::FATAL);
        after.first().is_some_and(is_fatal) || in_object.any(|chunk| is_fatal(chunk) && chunk.tokens.len() > 1)
    }

    /// A suicide bomber who detonates, kills or wounds has died, though the report may not say so.
    fn read_suicide_attack(&mut self, clause: &Clause<'a>, frame: &Frame) {
        let syntax = &self.document.syntax;
        let Some(agent) = syntax.agent(clause) else { return };
        let noun = &syntax.nouns[agent];
        let bomber = noun.has(Tags::ATTACKER) && (noun.has(Tags::SELF_DESTROY) || noun.with(Tags::SELF_DESTROY));
        if clause.has(Tags::SELF_DESTROY) || (bomber && clause.has(Tags::DETONATE | Tags::KILL | Tags::WOUND)) {
            let mut who = Who::of(self.document, agent);
            who.tags |= Tags::ATTACKER;
            self.push(frame, who);
        }
    }

    /// "was missing a shoe"
    fn noun_follows(&self, clause: &Clause<'a>) -> bool {
        self.document.syntax.chunks[clause.tail.clone()]
            .first()
            .is_some_and(|chunk| matches!(chunk.kind, Kind::Noun(_)))
    }

    /// "two were killed, as was their driver"
    fn same_fate(&self, clause: &Clause<'a>) -> Option<State> {
        let opener = self.document.syntax.chunks[clause.chunk.checked_sub(1)?].word;
        let last = self.harms[self.first..].last()?;
        (clause.word.can_be(Pos::BE | Pos::DO) && &*opener.form == "as").then_some(last.state)
    }

    /// The patient, or the person whose arm or leg the patient is.
    fn owner(&self, clause: &Clause<'a>) -> Option<usize> {
        let syntax = &self.document.syntax;
        let patient = clause.patient()?;
        let part = &syntax.nouns[patient];
        if !part.has(Tags::BODY_PART) || part.has(Tags::PERSON) && !part.possessed {
            return Some(patient);
        }
        syntax.possessor(patient).or(syntax.complement(patient, "of")).or(clause.subject.filter(|_| !clause.passive))
    }

    /// "was shot at by raiders" and "someone shot into a house", unlike "was shot at a party".
    fn only_aimed(&self, clause: &Clause<'a>) -> bool {
        let syntax = &self.document.syntax;
        let [next, rest @ ..] = &syntax.chunks[clause.chunk + 1..syntax.sentences[clause.sentence].chunks.end] else {
            return false;
        };
        let stranded = !rest.first().is_some_and(|after| matches!(after.kind, Kind::Noun(_) | Kind::Adverb));
        let shooter = clause.subject.is_some_and(|subject| {
            let noun = &syntax.nouns[subject];
            noun.has(Tags::ATTACKER | Tags::MILITANT) || noun.pronoun || (noun.has(Tags::POLICE) && noun.plural)
        });
        let at_people = rest.first().is_some_and(
            |after| matches!(after.kind, Kind::Noun(noun) if syntax.nouns[noun].has(Tags::PERSON | Tags::VEHICLE)),
        );
        let bare = clause.form == Form::Bare;
        match &*next.word.form {
            _ if matches!(next.kind, Kind::Time(_)) => false,
            "at" => stranded || (bare && (shooter || at_people || clause.has(Tags::HIT))),
            "into" | "toward" | "towards" | "back" => bare,
            "through" | "out" | "from" => bare && shooter,
            _ => false,
        }
    }

    /// Being hit is harm when a weapon or a vehicle does it, or a part of the body is named.
    fn hit_harms(&self, clause: &Clause<'a>) -> bool {
        let syntax = &self.document.syntax;
        let nouns = &syntax.nouns;
        let by_weapon =
            |noun: usize| nouns[noun].has(Tags::WEAPON) || (nouns[noun].has(Tags::VEHICLE) && clause.passive);
        let in_body = syntax.obliques(clause).any(|(_, noun)| nouns[noun].has(Tags::BODY_PART));
        let parts = &syntax.sentences[clause.sentence];
        let amid_gunfire = nouns[parts.nouns.clone()]
            .iter()
            .any(|noun| noun.has(Tags::WEAPON) || noun.has(Tags::INCIDENT) && noun.has(Tags::ASSAULT))
            || syntax.clauses_in(clause.sentence).iter().any(|other| other.has(Tags::ASSAULT | Tags::FIRE));
        let counted =
            clause.patient().is_some_and(|noun| nouns[noun].quantity.is_some() && nouns[noun].has(Tags::PERSON));
        match syntax.agent(clause) {
            Some(agent) if by_weapon(agent) => true,
            Some(_) if clause.passive => in_body,
            Some(_) => in_body || amid_gunfire,
            None => in_body || amid_gunfire || (counted && clause.form == Form::Finite),
        }
    }

    /// "claimed 12 lives", "took the life of a nurse", "two lost their lives"
    fn read_lives(&mut self, clause: &Clause<'a>, frame: &Frame) -> bool {
        let syntax = &self.document.syntax;
        let lives = clause.patient().filter(|&noun| syntax.nouns[noun].has(Tags::LIFE));
        let Some(lives) = lives.filter(|_| clause.has(Tags::TAKE | Tags::LOSE)) else { return false };
        let noun = &syntax.nouns[lives];
        let own = self.document.tokens[noun.tokens.clone()].iter().any(|token| token.is("own"));
        if noun.quantity.is_some()
            || noun.with(Tags::NEGATIVE)
            || (noun.with(Tags::ORDINAL) && noun.with(Tags::INDEFINITE))
        {
            self.push(frame, Who::of(self.document, lives));
        } else if let Some(owner) = syntax.complement(lives, "of").or(syntax.possessor(lives)) {
            self.apply_frame(frame, Some(owner), PeopleWords::UnknownToo);
        } else if (own || clause.has(Tags::LOSE)) && !clause.passive {
            self.apply_frame(frame, clause.subject, PeopleWords::UnknownToo);
        }
        true
    }

    /// "suffered burns", "was found with a stab wound", "died of her wounds" is a death already.
    fn injury_in(&self, clause: &Clause<'a>) -> Option<(State, usize)> {
        let syntax = &self.document.syntax;
        let is_injury =
            |&noun: &usize| syntax.nouns[noun].has(Tags::INJURY) && !syntax.nouns[noun].with(Tags::NEGATIVE);
        let has = clause.has(Tags::SUFFER) || clause.word.can_be(Pos::HAVE);
        let object = clause.object.filter(|_| has).and_then(|object| syntax.conjuncts(object).find(is_injury));
        let (injury, harmed) = match object {
            Some(injury) => (injury, clause.subject?),
            None => {
                let follows = |preposition| match preposition {
                    "with" => true,
                    "for" => clause.has(Tags::TREAT | Tags::CARRY),
                    "from" => clause.has(Tags::SUFFER | Tags::INTRANSITIVE),
                    "due to" | "because of" => clause.has(Tags::TREAT | Tags::CARRY),
                    _ => false,
                };
                let mut obliques = syntax.obliques(clause).filter(|&(preposition, _)| follows(preposition));
                let (_, injury) = obliques.find(|(_, noun)| is_injury(noun))?;
                let object = clause.object.filter(|&object| syntax.nouns[object].may_be_people());
                (injury, object.or(clause.subject)?)
            }
        };
        let injury = &syntax.nouns[injury];
        let state = match () {
            () if injury.with(Tags::FATAL) => State::Killed,
            () if injury.has(Tags::WEAPON) || injury.with(Tags::WEAPON) => State::Struck,
            () => State::Wounded,
        };
        Some((state, harmed))
    }

    /// "two remain in hospital"
    fn is_in_hospital(&self, clause: &Clause<'a>) -> bool {
        let syntax = &self.document.syntax;
        let first = syntax.obliques(clause).next().filter(|_| clause.object.is_none());
        (clause.word.can_be(Pos::BE) || clause.has(Tags::LINK) && !clause.has(Tags::RISE))
            && first.is_some_and(|(preposition, noun)| preposition == "in" && syntax.nouns[noun].has(Tags::HOSPITAL))
    }

    fn takes_to_hospital(&self, clause: &Clause<'a>) -> bool {
        let syntax = &self.document.syntax;
        let is_hospital = |(_, noun): (_, usize)| {
            let noun = &syntax.nouns[noun];
            noun.has(Tags::HOSPITAL) || noun.with(Tags::HOSPITAL)
        };
        let by_itself = clause.word.measure.is_some() && clause.has(Tags::TREAT);
        let to_hospital = syntax
            .obliques(clause)
            .filter(|&(preposition, _)| matches!(preposition, "to" | "at" | "in"))
            .any(is_hospital);
        by_itself || (clause.has(Tags::TREAT | Tags::CARRY) && to_hospital)
    }
}

fn state_of(clause: &Clause<'_>) -> Option<State> {
    match () {
        () if clause.has(Tags::DEAD) => Some(State::Killed),
        () if clause.has(Tags::HURT) => Some(State::Wounded),
        () if clause.has(Tags::MISSING) && clause.passive => Some(State::Missing),
        () => None,
    }
}
