//! What the wording of a mention says about earlier ones: other people, or some of them.

use crossread_find::Tags;
use crossread_find::chunks::Link;
use smallvec::SmallVec;

use super::{PartySet, Resolver, differ, members};
use crate::tolls::harm::{Harm, State};
use crate::tolls::people::{Allegiance, Reference, Who};

impl Resolver<'_, '_> {
    /// The parties that a mention's own words set it apart from, and those that they put it within.
    pub(super) fn relations(&self, index: usize, who: &Who) -> (PartySet, PartySet) {
        let harm = &self.harms[index];
        let (mut apart, mut within) = (0, 0);
        for (before, party) in self.neighbours(index) {
            if harm.whole == Some(before.who.noun) {
                within |= 1 << party;
            } else if self.are_apart_in_sentence(before, harm) && !self.says_again(before, harm) {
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
            || self.is_entourage(who)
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
                // "Ana Ruiz was also killed" names one of many, where "the gunman was also killed" adds one.
                let one_more = also && !(who.name.is_some() && who.side().is_none() && that.who.size > Some(2));
                !(total
                    && who.is_one()
                    && !one_more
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
                        && (who.side() != Some(Allegiance::Fighters) || self.parties[*party].who.side().is_some())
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
    fn is_entourage(&self, who: &Who) -> bool {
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
}
