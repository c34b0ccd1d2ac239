//! Chooses the subject of a verb that follows a noun, among that noun and those that it hangs on.

use smallvec::SmallVec;

use super::{HARM, Linker};
use crate::chunks::{Form, Kind, Link};
use crate::{Pos, Tags};

impl Linker<'_, '_> {
    pub(super) fn after_its_noun(&mut self, index: usize, noun: usize) -> Option<usize> {
        let path: SmallVec<[usize; 8]> = self.syntax.path(noun).collect();
        let clause = &self.syntax.clauses[index];
        let subject = match clause.form {
            Form::Infinitive => Some(noun),
            Form::Finite if !clause.reputed => self.finite_subject(index, &path),
            _ => self.subject_behind_gerund(index).or_else(|| self.participle_subject(index, &path)),
        }?;
        let start = self.syntax.nouns[subject].chunk;
        match self.before(start) {
            Some((at, Kind::Subordinator | Kind::Preposition)) if self.syntax.nouns[subject].link == Link::Free => {
                self.syntax.clauses[index].opener = Some(at);
            }
            // "a man whom police shot"
            Some((at, Kind::Relative)) if !self.is_word(at, "whose") => {
                let gap = self.antecedent(at);
                let clause = &mut self.syntax.clauses[index];
                (clause.relative, clause.opener) = (true, Some(at));
                if !clause.passive && clause.has(HARM) {
                    clause.object = clause.object.or(gap);
                }
            }
            _ => {}
        }
        Some(subject)
    }

    /// "a boy playing with three friends drowned"
    fn subject_behind_gerund(&self, index: usize) -> Option<usize> {
        let [gerund, last] = &self.syntax.clauses[self.parts.clauses.start..=index] else { return None };
        let dies = last.has(Tags::DIE) && last.word.can_be(Pos::PAST);
        let later = &self.syntax.clauses[index + 1..self.parts.clauses.end];
        let main = later.first().is_none_or(|next| self.kind(next.chunk - 1) == Kind::Comma || next.has(Tags::SAY));
        gerund.subject.filter(|&subject| {
            gerund.form == Form::Gerund && dies && main && self.syntax.nouns[subject].has(Tags::PERSON)
        })
    }

    /// `path` runs from the noun before the verb up to the noun on which it hangs.
    fn finite_subject(&mut self, index: usize, path: &[usize]) -> Option<usize> {
        let root = *path.last()?;
        let waiting = self.waiting.last().copied();
        // "Ninety were rescued, 12 of whom are in hospital"
        if let Some(&part) = path.iter().find(|&&at| self.opens_own_clause(at)) {
            self.syntax.clauses[index].relative = true;
            return Some(part);
        }
        if let Some(conjunct) = self.later_conjunct(index, path).filter(|&it| self.follows_verbless_clause(index, it)) {
            self.claim(conjunct);
            return Some(conjunct);
        }
        // In "two men who worked as guards were killed", "as" opens no clause.
        let role = |&at: &usize| {
            self.syntax.preposition(at).is_some_and(|word| &*word.form == "as") && self.aside_awaits_verb(index)
        };
        let opened = path.iter().copied().find(|&at| self.after_subordinator(at)).filter(|at| !role(at));
        let opens_clause = opened.is_some() && index > self.parts.clauses.start;
        if self.syntax.nouns[root].link == Link::Free
            && self.waiting.contains(&root)
            && !self.parted(root, path)
            && !opens_clause
        {
            return Some(self.subject_of_harm(index, root));
        }
        let previous = (index > self.parts.clauses.start).then(|| &self.syntax.clauses[index - 1]);
        let in_aside = previous.is_some_and(|clause| clause.relative || clause.form != Form::Finite);
        let said =
            matches!(self.syntax.nouns[root].link, Link::Object(clause) if self.syntax.clauses[clause].has(Tags::SAY));
        let claimed = if said && !self.tells(root) {
            root
        } else if let Some(opened) = opened {
            opened
        } else if let Some(conjunct) = self.later_conjunct(index, path).filter(|_| !self.aside_awaits_verb(index)) {
            conjunct
        } else if waiting.is_some() && (in_aside || previous.is_none()) {
            return waiting.map(|waiting| self.subject_of_harm(index, waiting));
        } else if let Some(misread) = previous.filter(|clause| {
            clause.tokens == clause.word_tokens
                && clause.word.can_be(Pos::PARTICIPLE)
                && !clause.has(Tags::SAY)
                && clause.opener.is_none()
        }) {
            // The verb before was no main verb after all: "soldiers of the UN led force were hurt".
            return misread.subject;
        } else {
            root
        };
        self.claim(claimed);
        Some(claimed)
    }

    /// The subject of a verb of harm is people, so a thing that waits after them is only an aside.
    pub(super) fn subject_of_harm(&self, index: usize, latest: usize) -> usize {
        let (clause, nouns) = (&self.syntax.clauses[index], &self.syntax.nouns);
        let happens_to = (clause.passive && clause.has(HARM | Tags::DEAD)) || clause.has(Tags::DIE);
        let verbless = |&&at: &&usize| {
            let mut between = self.syntax.chunks[nouns[at].chunk..nouns[latest].chunk].iter();
            !between.any(|chunk| match chunk.kind {
                Kind::Verb(verb) => {
                    self.syntax.clauses[verb].form == Form::Finite && !self.syntax.clauses[verb].relative
                }
                Kind::Subordinator => true,
                _ => &*chunk.word.form == ":",
            })
        };
        let person = |&&at: &&usize| nouns[at].has(Tags::PERSON) && nouns[at].chunk < nouns[latest].chunk;
        let a_thing = !nouns[latest].has(Tags::PERSON)
            && (!nouns[latest].may_be_people()
                || !clause.plural
                    && nouns[latest].quantity.is_some()
                    && self.before(nouns[latest].chunk).is_some_and(|(_, kind)| matches!(kind, Kind::Noun(_))));
        let earlier = self.waiting.iter().rev().filter(person).find(verbless);
        let too_few = clause.plural
            && !nouns[latest].plural
            && nouns[latest].quantity.is_none()
            && self.syntax.conjuncts(latest).nth(1).is_none();
        earlier.copied().filter(|_| happens_to && (a_thing || too_few)).unwrap_or(latest)
    }

    fn opens_own_clause(&self, noun: usize) -> bool {
        let this = &self.syntax.nouns[noun];
        let of_whom = matches!(self.before(this.chunk), Some((at, Kind::Preposition)) if self.syntax.chunks[at].word.form.contains("wh"));
        matches!(this.link, Link::Subset(_)) && (this.partitive || of_whom)
    }

    /// Whether a headline's "two dead in Sella and five hurt" has given `root` a predicate of its own.
    fn parted(&self, root: usize, path: &[usize]) -> bool {
        let clauses = &self.syntax.clauses[self.parts.clauses.clone()];
        let has_predicate = clauses.iter().any(|clause| {
            clause.subject == Some(root) && clause.form == Form::Bare && clause.passive && !clause.has(Tags::IDENTIFY)
        });
        has_predicate && path.iter().any(|&at| self.syntax.nouns[at].link == Link::Conjunct(root))
    }

    /// Whether a noun only seems listed with a count that shares an earlier clause's verb:
    /// "six were hurt and 40 arrested, and a man was killed".
    fn follows_verbless_clause(&self, index: usize, noun: usize) -> bool {
        let nouns = &self.syntax.nouns;
        let first = self.syntax.first_conjunct(noun);
        let earlier = &self.syntax.clauses[self.parts.clauses.start..index];
        let follows_clause = earlier.iter().any(|clause| clause.chunk < nouns[first].chunk && !clause.has(Tags::SAY))
            && matches!(self.before(nouns[first].chunk), Some((_, Kind::Comma | Kind::Conjunction)));
        let mut commas = (nouns[first].chunk..nouns[noun].chunk).filter(|&at| self.kind(at) == Kind::Comma);
        let set_off = commas.next().is_some_and(|comma| comma + 2 == nouns[noun].chunk);
        let own_predicate = self.parted(first, &[noun]) && !self.syntax.clauses[index].plural;
        let counted = nouns[first].link == Link::Free && nouns[first].quantity.is_some();
        follows_clause && counted && (set_off || own_predicate)
    }

    /// Whether a subject is still waiting, with only relative clauses since.
    fn aside_awaits_verb(&self, index: usize) -> bool {
        let Some(&waiting) = self.waiting.last() else { return false };
        let since = self.syntax.clauses[self.parts.clauses.start..index]
            .iter()
            .filter(|clause| clause.chunk > self.syntax.nouns[waiting].chunk);
        let mut since = since.peekable();
        since.peek().is_some()
            && since.all(|clause| clause.relative && !(clause.form == Form::Bare && clause.has(HARM | Tags::DEAD)))
    }

    /// Whether a verb's object is the hearer, so that what is said starts after it.
    pub(super) fn tells(&self, noun: usize) -> bool {
        matches!(self.syntax.nouns[noun].link, Link::Object(clause) if matches!(&*self.syntax.clauses[clause].word.lemma, "tell" | "inform"))
    }

    fn after_subordinator(&self, noun: usize) -> bool {
        matches!(self.syntax.nouns[noun].link, Link::Oblique { preposition, .. } if self.syntax.chunks[preposition].word.can_be(Pos::SUBORDINATOR))
    }

    /// The conjunct at which a new clause starts: "killed two and three were hurt".
    fn later_conjunct(&self, index: usize, path: &[usize]) -> Option<usize> {
        let nouns = &self.syntax.nouns;
        let (last, first) = path.iter().find_map(|&at| match nouns[at].link {
            Link::Conjunct(first) if !nouns[first].is_age() || nouns[at].tokens.len() > 1 => Some((at, first)),
            _ => None,
        })?;
        let after_conjunction = |&at: &usize| matches!(self.before(nouns[at].chunk), Some((_, Kind::Conjunction)));
        let mut joined = self.syntax.conjuncts(first).filter(after_conjunction).filter(|&at| at != first);
        let earlier = joined.by_ref().take_while(|&at| at < last).last();
        // A plural verb needs more than "a woman": "killed two, and a man and a woman were hurt".
        let one = !nouns[last].plural && !nouns[last].is_bare_number();
        let plural_verb = self.syntax.clauses[index].plural;
        let set_off = earlier.is_some_and(|at| {
            self.before(nouns[at].chunk)
                .and_then(|(and, _)| self.before(and))
                .is_some_and(|(_, kind)| kind == Kind::Comma)
        });
        Some(earlier.filter(|_| (one && plural_verb) || set_off).unwrap_or(last))
    }

    /// Takes a noun, with the conjuncts after it, away from what it was hung on.
    pub(super) fn claim(&mut self, noun: usize) {
        match self.syntax.nouns[noun].link {
            Link::Object(clause) => self.syntax.clauses[clause].object = None,
            Link::Conjunct(first) => {
                let later = self.syntax.nouns[noun + 1..self.parts.nouns.end].iter_mut();
                later.filter(|it| it.link == Link::Conjunct(first)).for_each(|it| it.link = Link::Conjunct(noun));
            }
            _ => {}
        }
        self.syntax.nouns[noun].link = Link::Free;
    }

    /// Claims the subject of a clause that shares its auxiliary: "one was killed by the blast and two wounded".
    pub(super) fn gapped_conjunct(&mut self, index: usize, noun: usize) -> Option<usize> {
        let clause = &self.syntax.clauses[index];
        let before = self.syntax.clauses[self.parts.clauses.start..index].last()?;
        let gapped = clause.form == Form::Bare
            && !clause.has(Tags::IDENTIFY)
            && ((before.passive && !before.has(Tags::IDENTIFY)) || before.has(HARM | Tags::DIE));
        let path: SmallVec<[usize; 8]> = self.syntax.path(noun).collect();
        let conjunct = self.later_conjunct(index, &path).filter(|_| gapped)?;
        self.claim(conjunct);
        Some(conjunct)
    }

    fn participle_subject(&mut self, index: usize, path: &[usize]) -> Option<usize> {
        let root = *path.last()?;

        if let Some(conjunct) = self.gapped_conjunct(index, path[0]) {
            return Some(conjunct);
        }
        let clause = &self.syntax.clauses[index];
        if clause.form == Form::Bare && !clause.passive && self.syntax.nouns[root].link == Link::Free {
            return Some(root);
        }
        let nouns = &self.syntax.nouns;
        let part = path.iter().copied().find(|&at| nouns[at].partitive);
        let people = self.described_people(path);
        let thing = if nouns[root].link == Link::Free { root } else { path[0] };
        // "was flown to a hospital in the capital in critical condition"
        let carried = (self.syntax.clauses[index].has(Tags::HURT)).then(|| self.inherited_subject(index)).flatten();
        let subject = part.or(people).or(carried).unwrap_or(thing);
        self.syntax.clauses[index].relative = true;
        Some(subject)
    }

    /// The people whom a participle after `path` describes: the nearest, or the list or count that they are in.
    fn described_people(&self, path: &[usize]) -> Option<usize> {
        let nouns = &self.syntax.nouns;
        let within_clause = path.iter().position(|&at| self.after_subordinator(at)).map_or(path.len(), |at| at + 1);
        let mut people = path[..within_clause].iter().copied().filter(|&at| {
            nouns[at].may_be_people() && !(nouns[at].is_age() && nouns[at].tokens.len() == 1 && path.len() > 1)
        });
        let mut found = people.next()?;
        for above in people {
            let climbs = match nouns[found].link {
                Link::Oblique { .. } if nouns[found].is_bare_number() => nouns[above].has(Tags::KIN),
                Link::Oblique { .. } => {
                    nouns[above].quantity.is_some()
                        && nouns[found].quantity.is_none()
                        && !nouns[found].with(Tags::INDEFINITE)
                }
                Link::Subset(_) => !nouns[found].is_bare_number(),
                _ => true,
            };
            if !climbs {
                break;
            }
            found = above;
        }
        Some(found)
    }
}
