//! Finds the noun that "and", "along with" or "including" joins another to.

use super::Linker;
use crate::Tags;
use crate::chunks::{Kind, Link, Noun};

impl Linker<'_, '_> {
    /// The nearest counted noun that `noun` can be a part of, else the nearest plural.
    pub(super) fn whole_before(&self, noun: usize) -> Option<usize> {
        let people = self.syntax.nouns[noun].may_be_people();
        let alike = |&at: &usize| self.syntax.nouns[at].may_be_people() == people;
        let counted =
            |&at: &usize| self.syntax.nouns[at].quantity.is_some() && !self.syntax.nouns[at].has(Tags::AMOUNT);
        let whole = |&at: &usize| !matches!(self.syntax.nouns[at].link, Link::Subset(_));
        (self.earlier(noun).filter(alike).filter(counted).find(whole))
            .or_else(|| self.earlier(noun).filter(alike).find(|&at| self.syntax.nouns[at].plural))
            .or_else(|| self.earlier(noun).next())
    }

    /// Whom "along with" adds to: the people just before it, else those whom the last verb affected.
    pub(super) fn companion(&self, noun: usize) -> Option<usize> {
        let chunk = self.syntax.nouns[noun].chunk;
        let clause = self.syntax.clauses[self.parts.clauses.clone()].iter().rev().find(|clause| clause.chunk < chunk);
        let people = |&at: &usize| self.syntax.nouns[at].may_be_people();
        // Those who fight or march alongside the dead need not share their fate.
        let harms = clause.is_some_and(|clause| clause.has(Tags::KILL | Tags::DIE | Tags::WOUND))
            && !self.syntax.chunks[chunk.saturating_sub(2)].word.form.ends_with("ing");
        match clause {
            _ if !harms && self.is_word(chunk.saturating_sub(1), "alongside") => None,
            Some(clause) => clause.patient().or(clause.subject).filter(people),
            None => self.waiting.last().copied().filter(people),
        }
    }

    pub(super) fn after_conjunction(&self, noun: usize, conjunction: usize) -> Link {
        let this = &self.syntax.nouns[noun];
        let (set_off, before) = match self.before_brackets(conjunction) {
            Some((comma, Kind::Comma | Kind::Break)) => (true, self.before_brackets(comma)),
            before => (false, before),
        };
        let joins = matches!(before, Some((_, Kind::Noun(_)))) || (set_off && self.aside_ends_at(conjunction));
        if !joins || self.is_word(conjunction, "but") || (this.has(Tags::SUBJECT) && !this.has(Tags::SPEAKER)) {
            return Link::Free;
        }
        // "aged 4 and 7", "one 4 and the other 7"
        let bare_age = this.is_age() && (this.tokens.len() == 1 || this.with(Tags::OTHER) && this.with(Tags::DEFINITE));
        if let Some((_, Kind::Noun(first))) = before.filter(|_| bare_age)
            && self.syntax.nouns[first].is_age()
        {
            return Link::Conjunct(self.syntax.first_conjunct(first));
        }
        if !set_off && let Some(person) = self.second_role(noun) {
            return Link::Apposition(person);
        }
        // The comma after "Ruiz, 34," only closes the age.
        let closes_age =
            this.name.is_some() && matches!(before, Some((_, Kind::Noun(age))) if self.syntax.nouns[age].is_age());
        self.partner(noun, set_off && !closes_age).map_or(Link::Free, Link::Conjunct)
    }

    /// The person whom a noun after "and" gives a second role: "an activist and head of the council".
    fn second_role(&self, noun: usize) -> Option<usize> {
        let nouns = &self.syntax.nouns;
        let this = &nouns[noun];
        let one_role = |noun: &Noun<'_>| {
            noun.has(Tags::PERSON) && noun.head.is_some() && !noun.plural && !noun.pronoun && noun.quantity.is_none()
        };
        if !one_role(this) || this.name.is_some() || this.possessed || this.age.is_some() || this.with(Tags::OTHER) {
            return None;
        }
        let nearest = self.earlier(noun).next()?;
        let first = self.syntax.path(nearest).find(|&at| one_role(&nouns[at]) && nouns[at].name.is_none())?;
        let renames = matches!(nouns[first].link, Link::Apposition(_));
        let determined = this.with(Tags::DEFINITE | Tags::INDEFINITE);
        let kin_or_sex = Tags::KIN | Tags::MALE | Tags::FEMALE | Tags::CHILD;
        let headline = !nouns[first].with(Tags::DEFINITE | Tags::INDEFINITE);
        let plural_verb =
            self.syntax.clauses[self.parts.clauses.clone()].iter().find(|clause| clause.chunk > this.chunk);
        let one = !plural_verb.is_some_and(|clause| clause.plural);
        (one && (renames || !(determined || headline || this.has(kin_or_sex)))).then(|| self.syntax.described(first))
    }

    /// Whether the last verb before a chunk only describes a noun.
    fn aside_ends_at(&self, chunk: usize) -> bool {
        let mut clauses = self.syntax.clauses[self.parts.clauses.clone()].iter().rev();
        clauses.find(|clause| clause.chunk < chunk).is_some_and(|clause| clause.relative)
    }

    /// The first conjunct of the list that `noun` joins. People join people, however far back.
    pub(super) fn partner(&self, noun: usize, set_off: bool) -> Option<usize> {
        let nouns = &self.syntax.nouns;
        let this = &nouns[noun];
        let clauses = &self.syntax.clauses[self.parts.clauses.clone()];
        let barrier = clauses.iter().rev().find(|clause| clause.chunk < this.chunk && !clause.relative);
        let mut reachable =
            self.earlier(noun).take_while(|&at| barrier.is_none_or(|clause| clause.chunk < nouns[at].chunk));
        let alike = |&at: &usize| {
            let vague = this.is_unknown() && this.quantity.is_some() && nouns[at].may_be_people();
            // "20 deaths in Alta and 15 in Bora"
            let tallied = this.is_bare_number() && nouns[at].has(Tags::TALLIED) && nouns[at].quantity.is_some();
            (vague || tallied || nouns[at].may_be_people() == this.may_be_people())
                && (this.is_age() || !nouns[at].is_age())
        };
        let nearest = self.earlier(noun).next()?;
        let awaits_and = |&at: &usize| {
            self.syntax.preposition(at).is_some_and(|word| &*word.form == "between")
                && !nouns[at].plural
                && self.syntax.conjuncts(at).nth(1).is_none()
        };
        if let Some(first) = self.syntax.path(nearest).find(awaits_and) {
            return Some(first);
        }
        let counted = this.quantity.is_some() || this.with(Tags::INDEFINITE) || this.possessed;
        // "two soldiers and three jeeps"
        let Some(mut partner) = reachable.find(alike) else {
            let root = self.syntax.path(nearest).last().filter(|_| counted);
            return Some(self.syntax.first_conjunct(root.unwrap_or(nearest)));
        };
        if set_off && let Some(described) = self.described_by_aside(partner, this.chunk).filter(alike) {
            partner = described;
        }
        if let Some(named) = self.named_by(partner).filter(|&named| !nouns[named].plural) {
            partner = named;
        }
        let mut best = partner;
        for at in self.syntax.path(partner) {
            let lists_with_commas = self.syntax.conjuncts(at).nth(1).is_some();
            let stays = match nouns[at].link {
                Link::Subset(_) => !set_off || lists_with_commas,
                Link::Oblique { host: Some(host), .. } => !counted && (!set_off || nouns[host].is_bare_number()),
                _ => false,
            };
            if alike(&at) {
                best = at;
            }
            if stays {
                break;
            }
        }
        Some(self.syntax.first_conjunct(best))
    }

    /// The noun that "identified as" gives this one as the name of.
    fn named_by(&self, noun: usize) -> Option<usize> {
        let Link::Oblique { preposition, .. } = self.syntax.nouns[self.syntax.path(noun).last()?].link else {
            return None;
        };
        let (_, Kind::Verb(clause)) = self.before(preposition)? else { return None };
        let clause = &self.syntax.clauses[clause];
        clause.subject.filter(|&subject| {
            clause.has(Tags::IDENTIFY) && clause.relative && !self.syntax.nouns[subject].is_bare_number()
        })
    }

    /// The noun that a set-off relative clause describes, if `noun` lies in that clause.
    fn described_by_aside(&self, noun: usize, end: usize) -> Option<usize> {
        let chunk = self.syntax.nouns[noun].chunk;
        let clauses = &self.syntax.clauses[self.parts.clauses.clone()];
        let clause = clauses.iter().rev().find(|clause| clause.chunk < end)?;
        clause
            .subject
            .filter(|_| clause.relative && clause.chunk < chunk && self.syntax.conjuncts(noun).nth(1).is_none())
    }

    /// The counted subject whose members a list after a colon or a dash gives: "four were hurt: two men and...".
    pub(super) fn spelt_out(&self, noun: usize, mark: usize) -> Option<usize> {
        let (nouns, clauses) = (&self.syntax.nouns, &self.syntax.clauses[self.parts.clauses.clone()]);
        let last = clauses.last().filter(|clause| clause.chunk < mark && clause.passive)?;
        let counted = |&whole: &usize| {
            nouns[whole].quantity.is_some()
                && nouns[whole].may_be_people()
                && (nouns[whole].plural || nouns[whole].is_bare_number())
        };
        let lists = self.kind(mark) == Kind::Break && !self.is_word(mark, ";") && nouns[noun].has(Tags::PERSON);
        // "four were shot, one fatally"
        let next = (nouns[noun].chunk + 1..self.parts.chunks.end).next().map(|at| &self.syntax.chunks[at]);
        let lists = lists
            || (nouns[noun].is_bare_number()
                && next.is_some_and(|next| next.kind == Kind::Adverb && next.word.has(Tags::FATAL | Tags::GRAVE)));
        last.subject.filter(counted).filter(|_| {
            lists && !self.earlier(noun).any(|at| nouns[at].link == Link::Subset(last.subject.unwrap_or(at)))
        })
    }
}
