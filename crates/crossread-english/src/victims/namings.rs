//! The constructions that give a named person a fate.

use crossread_syntax::chunks::{Chunk, Clause, Form, Kind, Link};
use crossread_syntax::phrases::names::NameKind;
use crossread_syntax::{Mark, Pos, Tags, Token, Tokens};

use super::Victims;
use crate::harm::{Harm, State};
use crate::parties::Party;
use crate::people::{Reference, Who};
use crate::{Certainty, Fate};

/// A list of victims is followed for this many sentences, of which one entry may take so many.
const LONGEST_LIST: usize = 120;
const LONGEST_ENTRY: usize = 4;

/// How the words tie a name to a fate, the plainest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum How {
    /// "Ana Ruiz was killed", "the death of Ana Ruiz"
    Said,
    /// "the dead were named as Ana Ruiz and Ben Okon"
    Identified,
    /// "Ana Ruiz was among the injured"
    Among,
    /// "The dead are:", and then a line for each.
    Listed,
    /// "killed the envoy to Orsa, Ana Ruiz", "a boy named Ben Okon"
    Beside,
    /// "Ana Ruiz was shot. She died on Monday."
    Followed,
}

pub(super) struct Naming {
    /// The fullest form, as an index into the document's names.
    pub name: usize,
    pub who: Who,
    pub fate: Fate,
    pub how: How,
    /// The harm that gives the fate.
    pub harm: usize,
    pub cited: Vec<Tokens>,
}

impl Victims<'_, '_> {
    pub(super) fn namings(&self) -> Vec<Naming> {
        let syntax = &self.coverage_reader.document.syntax;
        let mut found = Vec::new();
        for party in self.parties.all.iter().filter(|party| party.who.is_one()) {
            let survivor = || self.survives(party).then_some(Fate::Wounded);
            let Some((name, fate)) = party.who.name.zip(self.fate(party).or_else(survivor)) else { continue };
            let says = |&&harm: &&usize| {
                self.harms[harm].who.name == Some(name) && self.harms[harm].state.fate() == Some(fate)
            };
            let said = party.harms.iter().filter(says).min_by_key(|&&harm| self.harms[harm].passing);
            let (how, harm) = said.map_or((How::Followed, party.witness), |&harm| (How::Said, harm));
            found.push(Naming { name, who: party.who.clone(), fate, how, harm, cited: self.cited(party) });
        }
        for (index, harm) in self.harms.iter().enumerate().filter(|(_, harm)| harm.certainty == Certainty::Stated) {
            let Some(fate) = self.fate_in(index) else { continue };
            let mut name = |noun: usize, how| found.extend(self.naming(noun, index, fate, how));
            if harm.who.name.is_some() {
                name(harm.who.noun, How::Said);
                continue;
            }
            self.name_after_verb(harm).into_iter().for_each(|noun| name(noun, How::Beside));
            self.named_next(index).into_iter().for_each(|noun| name(noun, How::Among));
            self.name_after(harm.who.noun).into_iter().for_each(|noun| name(noun, How::Beside));
            self.named_among(harm).into_iter().for_each(|noun| name(noun, How::Among));
            self.listed_below(harm).into_iter().for_each(|noun| name(noun, How::Listed));
            let last_of_sentence = self.harms.get(index + 1).is_none_or(|next| next.sentence > harm.sentence);
            let next = (last_of_sentence && harm.sentence + 1 < syntax.sentences.len()).then_some(harm.sentence + 1);
            for clause in [Some(harm.sentence), next].into_iter().flatten().flat_map(|at| syntax.clauses_in(at)) {
                self.identified(clause, harm).into_iter().for_each(|noun| name(noun, How::Identified));
            }
        }
        found
    }

    /// Whether someone who was shot or taken to hospital is shown to have lived: by speaking, or by surviving.
    fn survives(&self, party: &Party) -> bool {
        let syntax = &self.coverage_reader.document.syntax;
        let harms = || party.harms.iter().map(|&harm| &self.harms[harm]);
        let lives = |harm: &Harm| {
            let survived = |clause: &Clause<'_>| {
                clause.has(Tags::SURVIVE) && !clause.with(Tags::NEGATIVE) && clause.subject == Some(harm.who.noun)
            };
            harm.rule == "in hospital" || syntax.clauses_in(harm.sentence).iter().any(survived)
        };
        party.state >= State::Treated
            && (harms().any(lives) || party.who.name.is_some_and(|name| self.speeches(name).next().is_some()))
    }

    /// "the officer who was killed, Ana Ruiz, 44,"
    fn name_after_verb(&self, harm: &Harm) -> Option<usize> {
        let syntax = &self.coverage_reader.document.syntax;
        let (this, clause) = (&syntax.nouns[harm.who.noun], &syntax.clauses[harm.clause?]);
        let describes =
            (clause.relative || clause.form == Form::Bare) && (1..=2).contains(&clause.chunk.wrapping_sub(this.chunk));
        let [comma, Chunk { kind: Kind::Noun(named), .. }, after, ..] =
            &syntax.chunks[clause.chunk + 1..syntax.sentences[harm.sentence].chunks.end]
        else {
            return None;
        };
        let set_off = comma.kind == Kind::Comma && after.kind == Kind::Comma;
        let one = harm.who.is_one() && this.with(Tags::DEFINITE) && syntax.preposition(harm.who.noun).is_none();
        Some(*named).filter(|&named| describes && set_off && one && self.is_named_person(named) && !self.speaks(named))
    }

    /// "Nine people died. They include Ana Ruiz", where no other people are there for "they" to be.
    fn named_next(&self, index: usize) -> Vec<usize> {
        let (document, harm) = (self.coverage_reader.document, &self.harms[index]);
        let syntax = &document.syntax;
        let Some(next) =
            syntax.sentences.get(harm.sentence + 1).filter(|_| !harm.who.is_one() && harm.who.size != Some(0))
        else {
            return Vec::new();
        };
        let is_rival = |at: usize| {
            let noun = &syntax.nouns[at];
            at != harm.who.noun
                && (noun.plural || noun.quantity.is_some())
                && noun.may_be_people()
                && !noun.is_age()
                && !self.speaks(at)
        };
        let is_them = |word: &&Token<'_>| word.is("they") || word.is("them");
        let Some(clause) = syntax.clauses_in(harm.sentence + 1).first().filter(|clause| {
            let lead_in = &document.tokens[document.sentences[harm.sentence + 1].tokens.start..clause.tokens.start];
            lead_in.len() <= 3 && lead_in.last().filter(is_them).is_some() && !clause.with(Tags::NEGATIVE | Tags::DOUBT)
        }) else {
            return Vec::new();
        };
        let links = clause.has(Tags::INCLUDE) || clause.word.can_be(Pos::BE);
        if !links || syntax.sentences[harm.sentence].nouns.clone().any(is_rival) {
            return Vec::new();
        }
        let opens_item = |&noun: &usize| {
            let before = syntax.nouns[noun].chunk.saturating_sub(1);
            before == clause.chunk
                || matches!(syntax.chunks[before].kind, Kind::Comma | Kind::Break | Kind::Conjunction)
        };
        let end = syntax.clauses_in(harm.sentence + 1).get(1).map_or(next.chunks.end, |later| later.chunk);
        let has_age = |noun: usize| syntax.descriptions(noun).any(|at| syntax.nouns[at].age.is_some());
        let listed = next
            .nouns
            .clone()
            .filter(|&noun| (clause.chunk..end).contains(&syntax.nouns[noun].chunk))
            .filter(opens_item);
        listed.filter(|&noun| self.is_named_person(noun) && has_age(noun) && !self.speaks(noun)).collect()
    }

    /// "The victims" are the dead, where the report counts dead and names them.
    fn fate_in(&self, index: usize) -> Option<Fate> {
        let harm = &self.harms[index];
        match (harm.state, self.parties.of_harm[index].map(|party| &self.parties.all[party])) {
            (State::Victim, Some(party)) if party.state > State::Victim => self.fate(party),
            (State::Victim, _) => (self.reading.toll.killed > Some(0)).then_some(Fate::Killed),
            (State::Struck, party) => self.fate(party?),
            (state, _) => state.fate(),
        }
    }

    fn naming(&self, noun: usize, harm: usize, fate: Fate, how: How) -> Option<Naming> {
        let document = self.coverage_reader.document;
        let told = &self.harms[harm];
        let mut who =
            if noun == told.who.noun { told.who.clone() } else { Who::of(document, document.syntax.described(noun)) };
        if noun != told.who.noun {
            who.name = Some(document.names[document.syntax.nouns[noun].name?].fullest);
            if told.who.is_one() {
                who.absorb(&told.who);
            }
        }
        let cited = [noun, told.who.noun].map(|at| document.syntax.nouns[at].tokens.clone());
        Some(Naming {
            name: who.name?,
            who,
            fate,
            how,
            harm,
            cited: [&cited[..], std::slice::from_ref(&told.cue)].concat(),
        })
    }

    fn is_named_person(&self, noun: usize) -> bool {
        let document = self.coverage_reader.document;
        let this = &document.syntax.nouns[noun];
        let aged = || document.syntax.descriptions(noun).any(|at| document.syntax.nouns[at].age.is_some());
        let is_person = |name: usize| document.names[name].kind == NameKind::Person || aged();
        this.name.is_some_and(is_person) && !matches!(this.link, Link::Possessor(_))
    }

    /// Whether a noun is the source of what its sentence says: "..., Ana Ruiz said".
    fn speaks(&self, noun: usize) -> bool {
        let syntax = &self.coverage_reader.document.syntax;
        let (described, mut clauses) = (syntax.described(noun), syntax.clauses_in(syntax.nouns[noun].sentence).iter());
        clauses.any(|clause| {
            clause.has(Tags::SAY)
                && !clause.has(Tags::IDENTIFY)
                && [clause.subject, clause.object].contains(&Some(described))
        })
    }

    /// The name that follows one person's description: "the envoy to Orsa Ana Ruiz", "a boy named Ben Okon".
    fn name_after(&self, noun: usize) -> Option<usize> {
        let syntax = &self.coverage_reader.document.syntax;
        let this = &syntax.nouns[noun];
        let chunks = &syntax.chunks[this.chunk + 1..syntax.sentences[this.sentence].chunks.end];
        let noun_of = |kind| if let Kind::Noun(noun) = kind { Some(noun) } else { None };
        let named = match chunks {
            [verb, name, ..] if matches!(&*verb.word.form, "named" | "called") => noun_of(name.kind),
            [to, place, name, ..] if matches!(&*to.word.form, "to" | "of") && noun_of(place.kind).is_some() => {
                noun_of(name.kind)
            }
            _ => None,
        };
        named.filter(|&named| {
            this.has(Tags::PERSON) && !this.plural && self.is_named_person(named) && !self.speaks(named)
        })
    }

    /// "Ana Ruiz was one of those injured", "one of the dead was Ben Okon", "the dead included Ana Ruiz"
    fn named_among(&self, harm: &Harm) -> Vec<usize> {
        let syntax = &self.coverage_reader.document.syntax;
        let root = syntax.path(harm.who.noun).last().unwrap_or(harm.who.noun);
        let among = syntax.preposition(harm.who.noun).is_some_and(|word| word.form.starts_with("among"));
        let one_of = syntax.nouns[root].is_bare_number() && Who::of(self.coverage_reader.document, root).is_one();
        let chunk = syntax.nouns[harm.who.noun].chunk;
        // "the four injured were Ana Ruiz, Ben Okon..."
        let are_all = root == harm.who.noun
            && syntax.nouns[root].with(Tags::DEFINITE)
            && (harm.clause.is_none() || syntax.nouns[root].pronoun);
        let links = |clause: &&Clause<'_>| {
            clause.word.can_be(Pos::BE) && !clause.with(Tags::NEGATIVE | Tags::DOUBT) && !clause.relative
        };
        let mut clauses = syntax.clauses_in(harm.sentence).iter().filter(links);
        let other_end = match () {
            () if are_all => clauses.find(|clause| clause.subject == Some(root)).and_then(|clause| clause.object),
            // "Ana Ruiz was named as the first victim"
            () if syntax.preposition(root).is_some_and(|word| *word.form == *"as") && (one_of || harm.who.is_one()) => {
                let names = |clause: &&Clause<'_>| {
                    clause.chunk + 2 == syntax.nouns[root].chunk
                        && clause.has(Tags::IDENTIFY | Tags::SAY)
                        && clause.passive
                        && !clause.with(Tags::NEGATIVE | Tags::DOUBT)
                };
                let called = syntax.clauses_in(harm.sentence).iter().find(names);
                called.filter(|clause| !clause.with(Tags::UNTRUE | Tags::SUPERSEDED)).and_then(|clause| clause.subject)
            }
            () if !among && !one_of => None,
            () => match clauses.clone().rfind(|clause| clause.chunk < chunk && chunk - clause.chunk <= 4) {
                Some(before) => before.subject,
                None => clauses
                    .find(|clause| clause.chunk > chunk && clause.chunk - chunk <= 6)
                    .and_then(|after| after.object),
            },
        };
        let people = other_end
            .into_iter()
            .flat_map(|noun| syntax.conjuncts(noun))
            .flat_map(|noun| syntax.descriptions(noun).chain(self.name_after(noun)));
        people.filter(|&noun| self.is_named_person(noun)).collect()
    }

    /// The names in a list that a sentence announces: after its colon, or at the head of each line below it.
    fn listed_below(&self, harm: &Harm) -> Vec<usize> {
        let (document, syntax) = (self.coverage_reader.document, &self.coverage_reader.document.syntax);
        let (this, sentence) = (&syntax.nouns[harm.who.noun], &document.sentences[harm.sentence]);
        let tokens = &document.tokens[sentence.tokens.clone()];
        let colon = (this.tokens.end.max(harm.cue.end)..sentence.tokens.end)
            .take(24)
            .find(|&at| document.tokens[at].mark == Mark::Colon);
        let announces = tokens.iter().any(|token| {
            token.word.has(Tags::IDENTIFY) || matches!(&*token.word.lemma, "list" | "here" | "below" | "follow")
        });
        // "the victims' families:" announces the living.
        let of_others = matches!(this.link, Link::Possessor(_))
            || syntax
                .path(harm.who.noun)
                .skip(1)
                .any(|at| syntax.nouns[at].has(Tags::PERSON) && !syntax.nouns[at].is_bare_number());
        if harm.who.is_one()
            || of_others
            || (harm.who.partitive && colon.is_none())
            || !(colon.is_some() || announces || (sentence.heading && tokens.len() <= 4))
        {
            return Vec::new();
        }
        let starts_item = |noun: usize| {
            let before = syntax.chunks
                [syntax.sentences[syntax.nouns[noun].sentence].chunks.start..syntax.nouns[noun].chunk]
                .last();
            before.is_none_or(|chunk| matches!(chunk.kind, Kind::Break | Kind::Mark | Kind::Comma | Kind::Conjunction))
        };
        let is_item = |&noun: &usize| starts_item(noun) && self.is_named_person(noun) && !self.speaks(noun);
        let has_age = |noun: usize| syntax.descriptions(noun).any(|at| syntax.nouns[at].age.is_some());
        let after_colon = syntax.sentences[harm.sentence]
            .nouns
            .clone()
            .filter(|&noun| colon.is_some_and(|colon| syntax.nouns[noun].tokens.start > colon));
        let bare_list = syntax
            .clauses_in(harm.sentence)
            .iter()
            .all(|clause| colon.is_some_and(|colon| clause.tokens.start < colon));
        let mut found: Vec<_> = after_colon.filter(is_item).filter(|&noun| bare_list || has_age(noun)).collect();
        let mut gap = 0;
        for below in (harm.sentence + 1..syntax.sentences.len()).take(LONGEST_LIST) {
            let parts = &syntax.sentences[below];
            // An entry is a name with an age or with no verb. Some lines about the person may follow it.
            let is_entry = |&noun: &usize| {
                syntax.nouns[noun].chunk <= parts.chunks.start + 1
                    && (has_age(noun) || (parts.clauses.is_empty() && syntax.nouns[noun].tokens.len() > 1))
            };
            let entry = parts.nouns.clone().take(1).filter(is_item).find(is_entry);
            gap = if entry.is_some() { 0 } else { gap + 1 };
            if entry.is_some() && parts.clauses.is_empty() {
                found.extend(parts.nouns.clone().skip(1).filter(is_item).filter(|&noun| has_age(noun)));
            }
            found.extend(entry);
            // Another heading of harm starts another list.
            let own = &self.harms[self.harms.partition_point(|it| it.sentence < below)..];
            let turns = entry.is_none()
                && own
                    .iter()
                    .take_while(|it| it.sentence == below)
                    .any(|it| !it.who.is_one() && it.state != harm.state && it.state > State::Victim);
            if turns || gap > if found.is_empty() { 1 } else { LONGEST_ENTRY } {
                break;
            }
        }
        found.truncate(if found.len() < 2 { 0 } else { harm.who.size.map_or(usize::MAX, |size| size as usize) });
        found
    }

    /// The names after "identified as", where those identified are the people of a harm.
    fn identified(&self, clause: &Clause<'_>, harm: &Harm) -> Vec<usize> {
        let (document, syntax) = (self.coverage_reader.document, &self.coverage_reader.document.syntax);
        let Some(patient) = clause.patient().filter(|_| clause.has(Tags::IDENTIFY) && !clause.with(Tags::NEGATIVE))
        else {
            return Vec::new();
        };
        let they = Who::of(document, patient);
        let refers_back = they.reference == Reference::Pronoun && they.is_one() == harm.who.is_one();
        let is_theirs = match clause.sentence == harm.sentence {
            true => syntax.path(harm.who.noun).any(|at| at == patient),
            false => refers_back && harm.state > State::Victim,
        };
        let end = syntax.sentences[clause.sentence].chunks.end;
        let opens =
            (clause.chunk..end).find(|&at| *syntax.chunks[at].word.form == *"as" && at > syntax.nouns[patient].chunk);
        let listed = opens.filter(|_| is_theirs).into_iter().flat_map(|opens| opens + 1..end);
        // A name after any other preposition, or after a verb, is an employer's, a relative's or a speaker's.
        let in_list = |&at: &usize| {
            !matches!(syntax.chunks[at - 1].kind, Kind::Verb(_) | Kind::Preposition) || Some(at - 1) == opens
        };
        let nouns = listed
            .filter(in_list)
            .filter_map(|at| if let Kind::Noun(noun) = syntax.chunks[at].kind { Some(noun) } else { None });
        let has_age = |noun: usize| syntax.descriptions(noun).any(|at| syntax.nouns[at].age.is_some());
        let people: Vec<_> = nouns.filter(|&noun| self.is_named_person(noun) && !self.speaks(noun)).collect();
        let most = harm.who.size.map_or(usize::MAX, |size| size as usize);
        // Where the first is given with an age, so is each of the list.
        let alike = |&noun: &usize| has_age(noun) || !has_age(people[0]);
        people.iter().copied().filter(alike).take(most).collect()
    }
}
