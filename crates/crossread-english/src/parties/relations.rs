//! What the wording of a mention says about earlier ones: other people, or some of them.

use crossread_syntax::Tags;
use crossread_syntax::chunks::{Chunk, Form, Kind, Link};
use smallvec::SmallVec;

use super::{PartySet, Resolver, differ, members};
use crate::harm::{Harm, Standing, State};
use crate::people::{Hand, Reference, Side, Who};

impl Resolver<'_, '_> {
    /// The parties that a mention's own words set it apart from, and those that they put it within.
    pub(super) fn relations(&self, index: usize, who: &Who) -> (PartySet, PartySet) {
        let harm = &self.harms[index];
        let (mut apart, mut within) = (0, 0);
        for (before, party) in self.neighbours(index) {
            if harm.whole == Some(before.who.noun) {
                within |= 1 << party;
            } else if self.listed_apart(before, harm) && !self.says_again(before, harm) {
                apart |= 1 << party;
            }
        }
        for whole in members(within) {
            apart |= self.parties[whole].apart;
            within |= self.parties[whole].within;
        }
        let also = harm.clause.is_some_and(|clause| self.document.syntax.clauses[clause].with(Tags::ALSO));
        let earlier_sentence = (0..index).rev().take(32).filter(|&at| self.harms[at].sentence != harm.sentence);
        let earlier = earlier_sentence.filter_map(|at| Some((self.harms[at].sentence, self.of_harm[at]?)));
        let ordinal = self.document.syntax.nouns[who.noun].with(Tags::ORDINAL);
        let also = also && !ordinal;
        let adds_to_earlier = (who.other && self.is_first_person(harm))
            || self.is_escort(who)
            || (also && who.reference != Reference::Pronoun);
        if adds_to_earlier && apart == 0 && within == 0 && !who.partitive && !harm.passing {
            let last = earlier.clone().next().map(|(sentence, _)| sentence);
            // After a total, "another man" is more likely one of them than one more.
            let adds = |&party: &usize| {
                let that = &self.parties[party];
                if (who.name.is_some() && who.name == that.who.name)
                    || that.harms.iter().all(|&at| self.document.sentences[self.harms[at].sentence].heading)
                {
                    return false;
                }
                let total = that.who.quantity.is_some() && that.who.is_generic() && !that.who.is_one();
                !(total
                    && who.is_one()
                    && !also
                    && !harm.later
                    && (that.state == harm.state || harm.state < State::Killed))
                    && !(that.state <= State::Struck && that.who.size > who.size)
            };
            let before =
                earlier.take_while(|&(sentence, _)| Some(sentence) == last).map(|(_, party)| party).filter(adds);
            apart |= before.fold(0, |set, party| set | 1 << party);
        } else if within == 0 && self.is_some_of_them(harm) {
            let larger = |&party: &usize| self.parties[party].who.size.is_none_or(|size| Some(size) > who.size);
            let same_fate =
                |&party: &usize| harm.who.tags.contains(Tags::VICTIM) && self.parties[party].state == harm.state;
            let groups = self.neighbours(index).map(|(_, party)| party).chain(earlier.map(|(_, party)| party));
            let groups: SmallVec<[usize; 8]> = groups
                .filter(|party| {
                    larger(party)
                        && apart >> party & 1 == 0
                        && !differ(self.parties[*party].who.side(), who.side())
                        && (who.side() != Some(Side::Fighters) || self.parties[*party].who.side().is_some())
                })
                .collect();
            let living = groups
                .iter()
                .copied()
                .find(|&party| self.parties[party].state <= harm.state || harm.state == State::Victim);
            within |= groups.iter().copied().find(same_fate).or(living).map_or(0, |party| 1 << party);
        }
        (apart & !within, within)
    }

    /// A headline that runs into the first sentence: "raid kills 21 civilians A raid killed at least 21 civilians".
    fn says_again(&self, before: &Harm, harm: &Harm) -> bool {
        let alike = before.state == harm.state && before.who.size == harm.who.size && harm.who.size > Some(3);
        alike && before.clause != harm.clause && !harm.who.other && !differ(before.who.side(), harm.who.side())
    }

    /// "five of his guards"
    fn is_escort(&self, who: &Who) -> bool {
        let syntax = &self.document.syntax;
        let noun = &syntax.nouns
            [syntax.complement(who.noun, "of").filter(|_| syntax.nouns[who.noun].is_bare_number()).unwrap_or(who.noun)];
        noun.possessed
            && noun.has(Tags::PERSON)
            && !noun.has(Tags::KIN | Tags::CHILD | Tags::VICTIM)
            && self.document.tokens[noun.tokens.start].word.has(Tags::MALE | Tags::FEMALE)
    }

    /// Whether "another" looks back past its sentence, unlike that of "a boy shot another boy".
    fn is_first_person(&self, harm: &Harm) -> bool {
        let syntax = &self.document.syntax;
        let speaks = |noun| {
            syntax.clauses_in(harm.sentence).iter().any(|clause| clause.has(Tags::SAY) && clause.subject == Some(noun))
        };
        let mut earlier = syntax.sentences[harm.sentence].nouns.start..harm.who.noun;
        !harm.who.is_one()
            || !earlier.any(|at| {
                syntax.nouns[at].has(Tags::PERSON)
                    && !syntax.nouns[at].has(Tags::ATTACKER | Tags::POLICE)
                    && !syntax.nouns[at].pronoun
                    && !speaks(at)
            })
    }

    /// "two of them died", "one later died"
    pub(super) fn is_some_of_them(&self, harm: &Harm) -> bool {
        let syntax = &self.document.syntax;
        let condition = harm.clause.is_some_and(|clause| syntax.clauses[clause].has(Tags::HURT))
            && !harm.who.other
            && syntax.nouns[harm.who.noun].is_bare_number();
        let included = matches!(syntax.nouns[harm.who.noun].link, Link::Subset(_)) && harm.who.is_one();
        // "seven went to hospital, four with burns"
        let next = syntax.chunks.get(syntax.nouns[harm.who.noun].chunk + 1);
        let with_injuries = syntax.nouns[harm.who.noun].is_bare_number()
            && !harm.who.other
            && next.is_some_and(|next| *next.word.form == *"with");
        harm.who.partitive
            || with_injuries
            || included
            || condition
            || (harm.later && syntax.nouns[harm.who.noun].is_bare_number() && !harm.who.other)
    }

    /// "..., but the army said..."
    fn retorts(&self, before: &Harm, harm: &Harm) -> bool {
        let between = self.document.tokens.get(before.cue.end..harm.cue.start).unwrap_or_default();
        let turn = between.iter().position(|token| token.word.has(Tags::TURN));
        turn.is_some_and(|turn| between[turn..].iter().any(|token| token.word.has(Tags::SAY)))
    }

    /// Whether a sentence goes back over some of those whom it has summed up: "12 died when a bomb went off, killing
    /// nine shoppers". To add people to such a count takes "more", "also", or a main clause beside the first.
    fn retells(&self, whole: &Harm, harm: &Harm) -> bool {
        let syntax = &self.document.syntax;
        let noun = &syntax.nouns[harm.who.noun];
        let clause = harm.clause.map(|clause| &syntax.clauses[clause]);
        let sums_up = whole.who.is_generic() && whole.who.quantity.is_some() && !whole.who.other;
        let fewer = harm.who.size.is_some_and(|size| Some(size) < whole.who.size);
        let added = noun.has(Tags::OTHER) || noun.with(Tags::OTHER) || clause.is_some_and(|it| it.with(Tags::ALSO));
        let attacker =
            harm.who.side() == Some(Side::Fighters) || (harm.who.is_one() && harm.who.harmed_by == Some(Hand::Own));
        let alike = whole.state == harm.state && !attacker;
        sums_up && fewer && alike && !added && whole.cue != harm.cue && !self.stands_beside(whole, harm)
    }

    /// "eight died in a fire and four drowned", "killing eight in Alta and killing four in Bora"
    fn stands_beside(&self, first: &Harm, harm: &Harm) -> bool {
        let syntax = &self.document.syntax;
        let Some(clause) = harm.clause.map(|clause| &syntax.clauses[clause]) else { return false };
        let start = clause.subject.map_or(clause.chunk, |subject| syntax.nouns[subject].chunk);
        let start = Some(start).filter(|&start| start > syntax.nouns[first.who.noun].chunk).unwrap_or(clause.chunk);
        let between = syntax.chunks.get(syntax.nouns[first.who.noun].chunk..start).unwrap_or_default();
        let is_link = |chunk: &&Chunk<'_>| {
            matches!(chunk.kind, Kind::Conjunction | Kind::Subordinator | Kind::Relative | Kind::Break | Kind::Open)
        };
        let link = between.iter().rfind(is_link);
        let joined = link.is_some_and(|link| {
            let word = self.document.tokens[link.tokens.start].text;
            link.kind == Kind::Conjunction || matches!(word, ";" | "while")
        });
        let narrows = |chunk: &Chunk<'_>| matches!(self.document.tokens[chunk.tokens.end - 1].text, "alone" | ":");
        let same_form =
            clause.form != Form::Gerund || syntax.chunks[clause.chunk.saturating_sub(1)].kind == Kind::Conjunction;
        // Bodies that are moved or named are those of the dead.
        let handled = self.document.tokens[harm.cue.end - 1].word.has(Tags::CORPSE) && !clause.has(Tags::FIND);
        joined && same_form && !between.iter().any(narrows) && !handled
    }

    /// Whether one sentence gives two mentions as different people.
    fn listed_apart(&self, before: &Harm, harm: &Harm) -> bool {
        let nouns = &self.document.syntax.nouns;
        let rivals = before.state == harm.state
            && !harm.who.other
            && (differ(before.speaker, harm.speaker) || self.retorts(before, harm));
        if before.who.noun == harm.who.noun
            || rivals
            || before.standing != Standing::Plain && before.state == harm.state
        {
            return false;
        }
        let list = |harm: &Harm| self.document.syntax.first_conjunct(harm.who.noun);
        if list(before) == list(harm) || (harm.whole.is_some() && harm.whole == before.whole) {
            return true;
        }
        if harm.whole.is_some()
            || before.whole.is_some()
            || harm.standing != Standing::Plain && before.state == harm.state
        {
            return false;
        }
        let syntax = &self.document.syntax;
        let does_it = |harm: &Harm, doer: &Harm| {
            let acts = harm
                .clause
                .map(|clause| &syntax.clauses[clause])
                .filter(|clause| clause.form != Form::Gerund || doer.who.tags.contains(Tags::ATTACKER));
            doer.clause.is_some() && acts.is_some_and(|clause| syntax.agent(clause) == Some(doer.who.noun))
        };
        // "four victims of a blast that killed one and hurt three others"
        let spells_out = before.state == State::Victim && before.who.size > harm.who.size;
        // "two of the three were found, and the third is missing"
        let noun = &nouns[harm.who.noun];
        let is_ordinal = noun.has(Tags::ORDINAL) || noun.with(Tags::ORDINAL);
        if is_ordinal && noun.with(Tags::DEFINITE) && before.who.size > Some(2) && before.state == harm.state {
            return false;
        }
        // "nine have died, after two more bodies were found", "45 were hurt and 20 remain in hospital"
        let opener = harm.clause.and_then(|clause| syntax.clauses[clause].opener);
        let explains = before.state == harm.state && opener.is_some_and(|at| *syntax.chunks[at].word.form == *"after");
        let in_care =
            before.state == State::Wounded && harm.state == State::Treated && !harm.who.other && noun.is_bare_number();
        if ((explains && harm.who.other) || in_care) && before.who.size > harm.who.size {
            return false;
        }
        // "killing three guards; four of the attackers died"
        let fighters = |harm: &Harm| harm.who.side() == Some(Side::Fighters);
        if fighters(harm) && !fighters(before) && before.who.role.is_some() && before.who.quantity.is_some() {
            return true;
        }
        if self.retells(before, harm) {
            return false;
        }
        if (harm.who.other && !harm.who.partitive && !spells_out) || does_it(before, harm) || does_it(harm, before) {
            return true;
        }
        let between = syntax.chunks.get(nouns[before.who.noun].chunk..nouns[harm.who.noun].chunk).unwrap_or_default();
        let joined = between
            .iter()
            .any(|chunk| matches!(chunk.kind, Kind::Conjunction | Kind::Comma | Kind::Subordinator | Kind::Break));
        if !joined
            || before.passing && before.clause.is_none()
            || harm.clause.is_none()
            || (harm.who.age.is_some() && harm.who.age == before.who.age)
        {
            return false;
        }
        let open = |state| state <= State::Struck;
        match harm.who.reference {
            Reference::Pronoun => false,
            _ if self.is_some_of_them(harm) => {
                before.who.partitive || before.state != harm.state && before.who.size <= harm.who.size
            }
            _ if before.state == State::Victim || harm.state == State::Victim => false,
            Reference::Known => {
                nouns[harm.who.noun].possessed
                    || (before.state != harm.state
                        && !open(before.state)
                        && !open(harm.state)
                        && harm.state != State::Killed)
            }
            Reference::New if before.state == harm.state => before.who.size != harm.who.size || before.who.is_one(),
            Reference::New if open(before.state) => {
                before.who.is_one() && harm.who.is_one() && before.state != State::Treated
            }
            Reference::New if open(harm.state) => {
                // "killed his mother and shot two officers"
                let is_object = |harm: &Harm| {
                    harm.clause.is_some_and(|at| {
                        syntax.clauses[at].object == Some(harm.who.noun) && syntax.clauses[at].opener.is_none()
                    })
                };
                let in_turn = is_object(before) && is_object(harm) && !harm.who.is_generic();
                harm.who.size <= before.who.size || harm.state == State::Treated || in_turn
            }
            Reference::New => true,
        }
    }
}
