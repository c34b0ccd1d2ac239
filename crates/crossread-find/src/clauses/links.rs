//! Hangs each noun group on what stands before it.

use super::Linker;
use crate::chunks::{Form, Kind, Link, Noun};
use crate::{Pos, Tags};

/// How many nouns back a conjunct may look for its partner.
const REACH: usize = 16;

impl Linker<'_, '_> {
    pub(super) fn link_noun(&mut self, noun: usize) {
        let chunk = self.syntax.nouns[noun].chunk;
        let link = match self.before_brackets(chunk) {
            Some((preposition, Kind::Preposition)) => self.after_preposition(noun, preposition),
            Some((_, Kind::Verb(clause))) if self.syntax.clauses[clause].object == Some(noun) => Link::Object(clause),
            Some((conjunction, Kind::Conjunction)) => self.after_conjunction(noun, conjunction),
            Some((mark, Kind::Comma | Kind::Open | Kind::Break)) => self.after_mark(noun, mark),
            Some((_, Kind::Noun(before))) => self.after_noun(noun, before),
            _ => Link::Free,
        };
        self.syntax.nouns[noun].link = link;
        // What follows "said" may yet be the subject of what was said.
        let said = matches!(link, Link::Object(clause) if self.syntax.clauses[clause].has(Tags::SAY) && !self.syntax.clauses[clause].has(Tags::FIND))
            && !self.tells(noun);
        if (link == Link::Free || said)
            && !self.syntax.nouns[noun].has(Tags::PERIOD | Tags::OBJECT | Tags::REFLEXIVE)
            && !self.ends_bracket(chunk)
        {
            self.waiting.push(noun);
        }
    }

    /// Whether a bracket closes after a chunk with no verb between, so that the chunk is no subject.
    fn ends_bracket(&self, chunk: usize) -> bool {
        let mut kinds = (chunk + 1..self.parts.chunks.end).take(6).map(|at| self.kind(at));
        kinds.find(|kind| matches!(kind, Kind::Close | Kind::Open | Kind::Verb(_))) == Some(Kind::Close)
    }

    fn after_preposition(&self, noun: usize, preposition: usize) -> Link {
        let word = self.syntax.chunks[preposition].word;
        if word.has(Tags::SUBSET)
            && let Some(whole) = self.whole_before(noun)
        {
            return Link::Subset(whole);
        }
        if word.has(Tags::BESIDE)
            && self.syntax.nouns[noun].may_be_people()
            && let Some(partner) = self.companion(noun)
        {
            return Link::Conjunct(self.syntax.first_conjunct(partner));
        }
        let host = match self.before_brackets(preposition) {
            Some((_, Kind::Noun(host))) => Some(host),
            // "Ruiz, 34, of Sella"
            Some((comma, Kind::Comma)) if self.is_word(preposition, "of") || self.is_word(preposition, "from") => {
                self.noun_before(comma)
            }
            _ => None,
        };
        Link::Oblique { preposition, host }
    }

    fn noun_before(&self, chunk: usize) -> Option<usize> {
        match self.before_brackets(chunk)? {
            (_, Kind::Noun(noun)) => Some(noun),
            _ => None,
        }
    }

    pub(super) fn earlier(&self, noun: usize) -> impl Iterator<Item = usize> {
        let possessor = |&at: &usize| matches!(self.syntax.nouns[at].link, Link::Possessor(_));
        (self.parts.nouns.start..noun).rev().take(REACH).filter(move |at| !possessor(at))
    }

    fn after_mark(&self, noun: usize, mark: usize) -> Link {
        let this = &self.syntax.nouns[noun];
        if this.partitive {
            return self.whole_before(noun).map_or(Link::Free, Link::Subset);
        }
        if let Some(whole) = self.spelt_out(noun, mark) {
            return Link::Subset(whole);
        }
        let Some(before) = self.noun_before(mark) else { return Link::Free };
        let ahead = self.look_ahead(this.chunk);
        let bare_age = this.is_age() && this.tokens.len() == 1;
        if this.has(Tags::SUBJECT) || (ahead.verb && !ahead.conjunction && !bare_age) {
            return Link::Free;
        }
        if let Some(link) = self.description(noun, before, ahead.conjunction) {
            return link;
        }
        // "In the raid, two men and a boy died" starts its list after the comma.
        let after_opening_phrase = self.waiting.is_empty() && !self.has_verb_before(mark);
        let alike = self.syntax.path(before).any(|at| self.syntax.nouns[at].may_be_people() == this.may_be_people());
        if ahead.conjunction && alike && !after_opening_phrase && self.kind(mark) != Kind::Open {
            return self.partner(noun, false).map_or(Link::Free, Link::Conjunct);
        }
        let described = &self.syntax.nouns[self.syntax.described(before)];
        let title =
            this.is_unknown() && described.has(Tags::PERSON) && described.name.is_some() && this.quantity.is_none();
        let named = this.has(Tags::PERSON)
            && described.is_unknown()
            && described.name.is_some()
            && described.link == Link::Free
            && !this.plural;
        if (title || named) && !ahead.verb {
            return Link::Apposition(self.syntax.described(before));
        }
        let things = !this.may_be_people() && !self.syntax.nouns[before].may_be_people();
        if things && !ahead.verb && !ahead.participle { Link::Apposition(before) } else { Link::Free }
    }

    fn has_verb_before(&self, chunk: usize) -> bool {
        self.syntax.clauses[self.parts.clauses.clone()].first().is_some_and(|clause| clause.chunk < chunk)
    }

    /// How `noun` renames, or lists the members of, a person or people just before it.
    fn description(&self, noun: usize, before: usize, in_list: bool) -> Option<Link> {
        let nouns = &self.syntax.nouns;
        let this = &nouns[noun];
        if !this.has(Tags::PERSON) && !this.is_bare_number() {
            return None;
        }
        let mut people = self.syntax.path(before).filter(|&at| {
            // "a commander of the Maoists" has one person in it.
            let body = self.syntax.preposition(at).is_some()
                && nouns[at].name.is_some()
                && nouns[at].with(Tags::DEFINITE)
                && nouns[at].has(Tags::MILITANT);
            // "three members of one family, a father and two sons,"
            let whole = matches!(nouns[at].link, Link::Oblique { host: Some(host), .. } if nouns[host].quantity.is_some())
                && nouns[at].has(Tags::COLLECTIVE);
            nouns[at].may_be_people() && !nouns[at].is_age() && !body && !whole
        });
        // Only a person has an age beside a name.
        let nearest = people.next().or((this.is_age() && nouns[before].name.is_some()).then_some(before))?;
        if this.is_age() && !this.with(Tags::INDEFINITE) {
            return Some(Link::Apposition(nearest));
        }
        let single = |noun: &Noun<'_>| !noun.plural && !noun.is_bare_number();
        // In "a son of the farmers, Ali," the name belongs to the son.
        let host = std::iter::once(nearest).chain(people).find(|&at| single(&nouns[at])).filter(|_| single(this));
        let host = self.syntax.described(host.unwrap_or(nearest));
        let that = &nouns[host];
        let named = |at: usize| self.syntax.descriptions(at).any(|at| nouns[at].name.is_some() && single(&nouns[at]));
        match (single(that), single(this)) {
            (true, true) if this.name.is_some() => (!named(host)).then_some(Link::Apposition(host)),
            (true, true) => {
                let renames = named(host) || (that.with(Tags::DEFINITE) && !that.possessed) || that.has(Tags::VICTIM);
                (renames && !(in_list && this.possessed)).then_some(Link::Apposition(host))
            }
            (false, true) if this.name.is_some() => Some(Link::Subset(host)),
            (false, _) if this.quantity.is_some() || this.with(Tags::INDEFINITE) => {
                let whole =
                    that.is_bare_number() || (that.has(Tags::GENERIC) && !that.with(Tags::PERSON | Tags::SOLDIER));
                let counted = that.quantity.is_some() || that.with(Tags::DEFINITE);
                let parts = (whole && counted && !this.with(Tags::OTHER) && !this.has(Tags::OTHER)) || !in_list;
                parts.then_some(Link::Subset(host))
            }
            // "Ali and Omar, both farmers,"
            (_, false) if this.quantity.is_none() && !in_list => Some(Link::Apposition(host)),
            _ => None,
        }
    }

    fn after_noun(&self, noun: usize, before: usize) -> Link {
        let (this, that) = (&self.syntax.nouns[noun], &self.syntax.nouns[before]);
        let adjacent = that.chunk + 1 == this.chunk;
        if adjacent && ((that.partitive && this.quantity.is_none()) || this.is_age()) {
            Link::Apposition(before)
        } else if adjacent
            && that.plural
            && that.has(Tags::PERSON)
            && this.name.is_some()
            && !self.look_ahead(this.chunk).verb
        {
            Link::Subset(before)
        } else {
            Link::Free
        }
    }

    /// What comes after a noun, up to the first verb.
    fn look_ahead(&self, chunk: usize) -> Ahead {
        let mut ahead = Ahead::default();
        let mut closed = false;
        for at in (chunk + 1..self.parts.chunks.end).take(2 * REACH) {
            match self.kind(at) {
                Kind::Conjunction => {
                    ahead.conjunction |= matches!(self.after(at), Some((_, Kind::Noun(_))));
                    closed = true;
                }
                Kind::Comma | Kind::Close | Kind::Break => closed = true,
                Kind::Verb(clause) => {
                    let clause = &self.syntax.clauses[clause];
                    let past = clause.form == Form::Bare && (clause.passive || clause.word.can_be(Pos::PAST));
                    ahead.verb = !closed && (clause.form == Form::Finite || past);
                    ahead.participle = !closed;
                    break;
                }
                Kind::Relative | Kind::Subordinator => break,
                _ => {}
            }
        }
        ahead
    }
}

#[derive(Default)]
struct Ahead {
    /// Whether "and" brings in another noun.
    conjunction: bool,
    /// Whether a verb that needs a subject follows with no comma between.
    verb: bool,
    /// Whether any verb follows with no comma between.
    participle: bool,
}
