//! The parts of a harmed group that a sentence lists: "including two children", "the dead were named as...".

use super::Construction;
use crossread_find::chunks::{Kind, Link};
use crossread_find::{Pos, Tags};

use super::{Frame, Frames, Harm, State};
use crate::tolls::people::{PeopleWords, Who, people};

impl Frames<'_, '_> {
    pub(super) fn read_parts(&mut self) {
        let syntax = &self.document.syntax;
        for clause in syntax.sentences[self.sentence].clauses.clone() {
            self.read_naming(clause);
        }
        (self.first..self.harms.len()).for_each(|harm| self.read_breakdown(harm));
        self.read_gapped();
        self.read_fronted_whole();
        syntax.sentences[self.sentence].nouns.clone().for_each(|noun| self.read_among(noun));
        // "one of the four wounded has died"
        for at in self.first..self.harms.len() {
            let whole = syntax.complement(self.harms[at].who.noun, "of").filter(|&whole| self.harm_of(whole).is_some());
            let same_fate =
                whole.and_then(|whole| self.harm_of(whole)).is_some_and(|whole| whole.state == self.harms[at].state);
            let of = syntax
                .complement(self.harms[at].who.noun, "of")
                .and_then(|whole| self.described_state(&syntax.nouns[whole]));
            let same_fate = same_fate || (of == Some(self.harms[at].state) && whole.is_none());
            let harm = &mut self.harms[at];
            if harm.who.partitive && whole.is_some() {
                harm.whole = whole;
            }
            let noun = &syntax.nouns[harm.who.noun];

            let defined_by_fate = match harm.clause {
                Some(clause) => syntax.clauses[clause].relative && noun.partitive && noun.link == Link::Free,
                None => harm.cue.start > noun.tokens.start,
            };
            harm.among_more |= same_fate || (harm.who.partitive && defined_by_fate);
        }
        // A part may have parts of its own, so the list grows while it is read.
        let mut at = self.first;
        while let Some(whole) = self.harms.get(at).cloned() {
            for part in syntax.descriptions(whole.who.noun).flat_map(|noun| syntax.subsets(noun)) {
                self.add_part(&whole, part);
            }
            at += 1;
        }
    }

    /// "Of the 12 missing, five were found dead"
    fn read_fronted_whole(&mut self) {
        let syntax = &self.document.syntax;
        let parts = &syntax.sentences[self.sentence];
        let whole = parts.nouns.start;
        let fronted = *syntax.chunks[parts.chunks.start].word.form == *"of";
        let Some(size) = self.harm_of(whole).filter(|_| fronted).and_then(|harm| harm.who.size) else { return };
        for harm in &mut self.harms[self.first..] {
            let fits = harm.who.size.is_some_and(|part| part < size);
            if fits && harm.whole.is_none() && syntax.nouns[harm.who.noun].is_bare_number() {
                harm.whole = Some(whole);
            }
        }
    }

    /// "with six children among the dead"
    fn read_among(&mut self, noun: usize) {
        let group = self.document.syntax.complement(noun, "among").and_then(|group| self.harm_of(group));
        if let Some(group) = group.cloned() {
            self.add_part(&group, noun);
        }
    }

    pub(super) fn add_part(&mut self, whole: &Harm, part: usize) {
        // "25 lives, including those of six children"
        let syntax = &self.document.syntax;
        let part = syntax
            .complement(part, "of")
            .filter(|_| {
                syntax.nouns[part].pronoun
                    && !syntax.nouns[part].has(Tags::PERSON)
                    && !whole.who.tags.contains(Tags::PERSON)
            })
            .unwrap_or(part);
        let (first, group) = (&syntax.nouns[syntax.first_conjunct(part)], &syntax.nouns[whole.who.noun]);
        let after_comma = first.chunk == group.chunk + 2 && syntax.chunks[group.chunk + 1].kind == Kind::Comma;
        // In "the toll rose to 85, Ana Ruiz, the governor announced", she is no part of it.
        let cited = whole.rule == Construction::Toll && first.name.is_some() && after_comma;
        if cited || whole.who.size == Some(0) || !people(self.document, part, PeopleWords::UnknownToo).contains(&part) {
            return;
        }
        let state = if self.fatally_follows(part) { State::Killed } else { whole.state };
        let frame = Frame { state, cue: whole.cue.clone(), clause: whole.clause, rule: Construction::PartOfAGroup };
        let heads_list = |harm: &Harm| syntax.nouns[part].link == Link::Conjunct(harm.who.noun);
        let in_other_list = self.harms[self.first..].iter().any(|harm| heads_list(harm) && harm.whole.is_none());
        let start = syntax.nouns[part].tokens.start;
        let excluded = start >= 2 && self.document.tokens[start - 2].is("not");
        let spells_out = syntax
            .clauses_in(self.sentence)
            .iter()
            .any(|clause| clause.has(Tags::IDENTIFY) && clause.patient() == Some(whole.who.noun));
        // "the victims, five men and two women,"
        let renames = group.with(Tags::DEFINITE) && after_comma && first.head.is_some() && !first.partitive;
        let spells_out = spells_out || renames;
        let own = self.harms[self.first..].iter().position(|harm| harm.who.noun == part);
        let harm = match own {
            Some(own) if self.harms[self.first + own].state >= state.min(State::Struck) => {
                &mut self.harms[self.first + own]
            }
            _ => self.push(&frame, Who::of(self.document, part)),
        };
        // In "four guards, including a woman and 20 rebels", the 20 are no part.
        let fits =
            !in_other_list && !excluded && whole.who.size.zip(harm.who.size).is_none_or(|(whole, part)| part <= whole);
        harm.whole = fits.then_some(whole.who.noun);
        harm.among_more = fits && harm.state == whole.state && whole.who.size.is_none() && !spells_out;
        harm.who.tags |= whole.who.tags & Tags::MILITANT;
    }

    /// A list that only spells out its first member: "two engineers, an Afghan and a Filipino, were killed".
    fn read_breakdown(&mut self, index: usize) {
        let syntax = &self.document.syntax;
        let whole = &self.harms[index].who;
        let (noun, Some(size @ 2..)) = (whole.noun, whole.size) else { return };
        let listed = |harm: &Harm| syntax.nouns[harm.who.noun].link == Link::Conjunct(noun);
        let parts = || self.harms[self.first..].iter().filter(|harm| listed(harm));
        let (Some(first), Some(last)) = (parts().next(), parts().next_back()) else { return };
        let beside = |at: usize| syntax.chunks.get(at).map(|chunk| chunk.kind);
        let set_off = |kind| matches!(kind, Some(Kind::Comma | Kind::Break | Kind::Open | Kind::Close));
        let opened = set_off(beside(syntax.nouns[first.who.noun].chunk - 1));
        let closed = set_off(beside(syntax.nouns[last.who.noun].chunk + 1));
        let is_age = |harm: &Harm| syntax.nouns[harm.who.noun].age.is_some() && harm.who.role.is_none();
        let named = parts().all(|harm| harm.who.name.is_some() || is_age(harm));
        let size_of = |harm: &Harm| harm.who.size.filter(|_| !harm.who.other || is_age(harm));
        let sum = parts().try_fold(0u64, |sum, harm| sum.checked_add(size_of(harm)?));
        if opened && sum == Some(size) && (named || closed || whole.is_generic()) {
            self.harms[self.first..].iter_mut().filter(|harm| listed(harm)).for_each(|harm| harm.whole = Some(noun));
        }
    }

    /// "four were shot, one fatally"
    fn fatally_follows(&self, noun: usize) -> bool {
        let syntax = &self.document.syntax;
        let chunks = &syntax.chunks[syntax.nouns[noun].chunk + 1..syntax.sentences[self.sentence].chunks.end];
        chunks.first().is_some_and(|chunk| chunk.kind == Kind::Adverb && chunk.word.has(Tags::FATAL))
    }

    /// "the victim was identified as Ana Ruiz", "six of the dead were children", "among the dead was a nurse"
    fn read_naming(&mut self, index: usize) {
        let syntax = &self.document.syntax;
        let clause = &syntax.clauses[index];
        let named_as = syntax.obliques(clause).find(|&(preposition, _)| preposition == "as").map(|(_, noun)| noun);
        let (known, said) = match () {
            () if clause.with(Tags::NEGATIVE) => return,
            () if clause.has(Tags::IDENTIFY) => {
                (clause.patient(), named_as.or(clause.object.filter(|_| clause.passive)))
            }
            () if clause.has(Tags::INCLUDE) || clause.word.can_be(Pos::BE) => (clause.subject, clause.object),
            () => return,
        };
        let among = syntax.sentences[self.sentence].nouns.clone().find(|&noun| {
            syntax.preposition(noun).is_some_and(|word| word.form.starts_with("among")) && self.harm_of(noun).is_some()
        });
        let (known, said) = match among.filter(|_| clause.word.can_be(Pos::BE)) {
            Some(group) => (Some(group), clause.object.or(clause.subject).filter(|&noun| noun != group)),
            None => (known, said),
        };
        let (Some(known), Some(said)) = (known, said) else { return };
        // "Ana Ruiz is one of 25 people who died"
        let group = syntax
            .complement(said, "of")
            .filter(|_| syntax.nouns[said].is_bare_number())
            .and_then(|group| self.harm_of(group));
        if let Some(group) = group.cloned().filter(|_| self.harm_of(known).is_none()) {
            return self.add_part(&group, known);
        }
        let Some(at) = self.harms[self.first..].iter().position(|harm| harm.who.noun == known) else { return };
        let whole = self.harms[self.first + at].clone();
        let nouns = &syntax.nouns;
        if whole.who.is_one() || (nouns[said].plural && nouns[said].quantity.is_none() && whole.who.partitive) {
            if nouns[said].has(Tags::PERSON) || nouns[said].name.is_some() && clause.has(Tags::IDENTIFY) {
                let who = &mut self.harms[self.first + at].who;
                syntax.descriptions(said).for_each(|noun| who.describe(self.document, noun));
            }
        } else if !matches!(nouns[said].link, Link::Subset(_)) {
            syntax.conjuncts(said).for_each(|part| self.add_part(&whole, part));
        }
    }
}
