//! Questions that extractors ask of a parsed sentence.

use crate::Word;
use crate::chunks::{Clause, Kind, Link, Noun, Syntax};

impl<'a> Syntax<'a> {
    /// A noun, the noun that it hangs on, and so on upward.
    pub fn path(&self, noun: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(noun), |&at| self.nouns[at].link.parent().filter(|&parent| parent < at))
    }

    /// The nouns after one in its sentence, with their indexes.
    pub fn later(&self, noun: usize) -> impl Iterator<Item = (usize, &Noun<'a>)> {
        (noun + 1..self.sentences[self.nouns[noun].sentence].nouns.end).map(|at| (at, &self.nouns[at]))
    }

    /// A noun and those joined to it by "and".
    pub fn conjuncts(&self, noun: usize) -> impl Iterator<Item = usize> {
        let joined = self.later(noun).filter(move |(_, later)| later.link == Link::Conjunct(noun));
        std::iter::once(noun).chain(joined.map(|(at, _)| at))
    }

    /// The first noun of the list that a noun is in, or the noun itself.
    pub fn first_conjunct(&self, noun: usize) -> usize {
        match self.nouns[noun].link {
            Link::Conjunct(first) => first,
            _ => noun,
        }
    }

    /// A noun and those that rename it: "the driver, Ana Ruiz, 34,".
    pub fn descriptions(&self, noun: usize) -> impl Iterator<Item = usize> {
        let renaming = self
            .later(noun)
            .filter(move |&(at, later)| matches!(later.link, Link::Apposition(_)) && self.described(at) == noun);
        std::iter::once(noun).chain(renaming.map(|(at, _)| at))
    }

    /// The noun that an apposition renames, or the noun itself.
    pub fn described(&self, noun: usize) -> usize {
        self.path(noun).find(|&at| !matches!(self.nouns[at].link, Link::Apposition(_))).unwrap_or(noun)
    }

    /// The parts that a noun lists: "including two children and a nurse".
    pub fn subsets(&self, noun: usize) -> impl Iterator<Item = usize> {
        let firsts = self.later(noun).filter(move |(_, later)| later.link == Link::Subset(noun));
        firsts.flat_map(|(at, _)| self.conjuncts(at))
    }

    /// The preposition before a noun.
    pub fn preposition(&self, noun: usize) -> Option<&'a Word> {
        match self.nouns[noun].link {
            Link::Oblique { preposition, .. } => Some(self.chunks[preposition].word),
            _ => None,
        }
    }

    /// The noun that follows this one after a preposition: "two men" in "the bodies of two men".
    pub fn complement(&self, noun: usize, preposition: &str) -> Option<usize> {
        let (at, _) = self
            .later(noun)
            .take(4)
            .find(|(_, later)| matches!(later.link, Link::Oblique { host: Some(host), .. } if host == noun))?;
        self.preposition(at).is_some_and(|word| *word.form == *preposition).then_some(at)
    }

    /// The noun whose "'s" stands before this one.
    pub fn possessor(&self, noun: usize) -> Option<usize> {
        noun.checked_sub(1).filter(|&at| self.nouns[at].link == Link::Possessor(noun))
    }

    /// The nouns in a clause's tail that follow a preposition, each with its preposition.
    pub fn obliques(&self, clause: &Clause<'a>) -> impl Iterator<Item = (&'a str, usize)> {
        self.chunks[clause.tail.clone()].iter().filter_map(|chunk| match chunk.kind {
            Kind::Noun(noun) => Some((&*self.preposition(noun)?.form, noun)),
            _ => None,
        })
    }

    /// Who does it, whatever the voice.
    pub fn agent(&self, clause: &Clause<'a>) -> Option<usize> {
        match clause.passive {
            true => self.obliques(clause).find(|&(preposition, _)| preposition == "by").map(|(_, noun)| noun),
            false => clause.subject,
        }
    }

    /// The clause of which a noun, or the noun that it hangs on, is the subject or in the tail.
    pub fn governor(&self, noun: usize) -> Option<usize> {
        let (root, this) = (self.path(noun).last()?, &self.nouns[noun]);
        let mut clauses = self.sentences[this.sentence].clauses.clone();
        clauses.find(|&at| self.clauses[at].subject == Some(root) || self.clauses[at].tail.contains(&this.chunk))
    }

    /// The clauses of a sentence.
    pub fn clauses_in(&self, sentence: usize) -> &[Clause<'a>] {
        &self.clauses[self.sentences[sentence].clauses.clone()]
    }
}
