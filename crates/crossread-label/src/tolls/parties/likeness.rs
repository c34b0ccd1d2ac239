//! Whether two descriptions can be of the same people.

use crossread_find::{Document, Tags};

use super::{NEAR, Party, Resolver, differ, members};
use crate::tolls::harm::State;
use crate::tolls::people::{Allegiance, Reference, Who};

impl Resolver<'_, '_> {
    /// How well a mention fits a party; `None` if it cannot be the party's.
    pub(super) fn likeness(&self, party: usize, index: usize, who: &Who) -> Option<(u32, usize)> {
        let (harm, this) = (&self.harms[index], &self.parties[party]);
        let they = self.document.syntax.nouns[who.noun].has(Tags::SUBJECT | Tags::OBJECT);
        let whole_group = who.size.is_none() && who.quantity.is_none() && they;
        let same_size = who.size.is_some() && who.size == this.who.size;
        if !(same_size || whole_group && !this.who.is_one()) {
            return None;
        }
        let same_name = who.name.is_some() && who.name == this.who.name;
        if !same_name && unlike(self.document, who, &this.who) {
            return None;
        }
        let same_age = who.age.is_some() && who.age == this.who.age;
        let settled = |state| state >= State::Missing;
        let other_fate = harm.state != this.state && settled(harm.state) && settled(this.state);
        let new = who.reference == Reference::New && !self.is_some_of_them(harm);
        let alive_again = harm.state < this.state && !who.is_one();
        // "His wife was wounded" is no word about someone who is dead already.
        let another = harm.state < this.state && (self.document.syntax.nouns[who.noun].possessed || who.partitive);
        if other_fate && (new || alive_again || another) && !same_name && !same_age {
            return None;
        }
        // "One died and another was hurt", and then a death with a name: that is the first of them.
        let is_dead = |party: usize| self.parties[party].state == State::Killed;
        let dies = harm.state == State::Killed && this.state != State::Killed && this.state >= State::Treated;
        let told_beside =
            |other: usize| self.harms[self.parties[other].harms[0]].sentence == self.harms[this.harms[0]].sentence;
        let may_be =
            |other: usize| !self.parties[other].who.is_one() || !unlike(self.document, who, &self.parties[other].who);
        let beside_the_dead = || members(this.apart).any(|other| is_dead(other) && told_beside(other) && may_be(other));
        if dies && !same_name && !same_age && !who.other && beside_the_dead() {
            return None;
        }
        let head = |who: &Who| {
            who.role.and_then(|role| self.document.syntax.nouns[role].head.as_ref()).map(|(word, _)| &word.lemma)
        };
        let in_sentence = this.harms.last().is_some_and(|&last| self.harms[last].sentence == harm.sentence);
        let score = 64 * u32::from(same_name)
            + 32 * u32::from(same_age)
            + 16 * u32::from(in_sentence && who.reference == Reference::Pronoun)
            + 8 * u32::from(head(who).is_some() && head(who) == head(&this.who))
            + 4 * u32::from(harm.state == this.state)
            + 2 * u32::from(!other_fate)
            + u32::from(who.female.is_some() && who.female == this.who.female);
        Some((score, *this.harms.last()?))
    }

    /// Whether one party is an attacker, and someone is said to have harmed the other.
    fn attacked_by(&self, victim: &Party, attacker: &Party) -> bool {
        let syntax = &self.document.syntax;
        let has_agent = |&harm: &usize| {
            let clause = self.harms[harm].clause.map(|clause| &syntax.clauses[clause]);
            clause.is_some_and(|clause| !clause.passive && clause.object.is_some())
        };
        attacker.who.tags.contains(Tags::ATTACKER)
            && victim.who.harmed_by.is_none()
            && victim.harms.iter().any(has_agent)
    }

    /// Sets apart the parties whose descriptions no one person could share.
    pub(super) fn part_by_description(&mut self) {
        for a in 0..self.parties.len() {
            for b in 0..a {
                let (this, that) = (&self.parties[a], &self.parties[b]);
                let nested = this.within >> b & 1 == 1 || that.within >> a & 1 == 1;
                let settled = this.state >= State::Missing && that.state >= State::Missing;
                // A long report calls one person many things, and tells of other cases too.
                let named =
                    |party: &Party| party.who.name.is_some_and(|name| self.document.names[name].tokens.len() > 1);
                let together = this.told_at.abs_diff(that.told_at) <= NEAR || (named(this) && named(that));
                let sure = !(this.who.is_one() && that.who.is_one())
                    || (this.solid && that.solid && together)
                    || self.attacked_by(that, this)
                    || self.attacked_by(this, that);
                // A name after a group is more likely one of them, however it is described.
                let member = |one: &Party, group: &Party| {
                    one.who.is_one()
                        && !group.who.is_one()
                        && one.who.reference != Reference::New
                        && one.who.side() != Some(Allegiance::Fighters)
                        && group.who.side() != Some(Allegiance::Fighters)
                };
                let described =
                    !member(this, that) && !member(that, this) && unlike(self.document, &this.who, &that.who);
                if !nested && sure && (described || (settled && this.state != that.state)) {
                    self.set_apart(a, b);
                }
            }
        }
    }
}

/// Whether two descriptions cannot be of the same people.
fn unlike(document: &Document<'_>, a: &Who, b: &Who) -> bool {
    let names = a.name.zip(b.name).is_some_and(|(a, b)| !may_be_one_name(document, a, b));
    // Reports get an age wrong by a year, and call the same youth a teenager and a man.
    let ages = a.age.zip(b.age).is_some_and(|(a, b)| a.abs_diff(b) > 1);
    let youth = |who: &Who| who.age.map_or(who.tags.contains(Tags::YOUTH), |age| (15..=19).contains(&age));
    let maturity = differ(a.is_child(), b.is_child()) && !youth(a) && !youth(b);
    let attacker = |who: &Who| who.tags.contains(Tags::ATTACKER);
    let victim = |who: &Who| who.tags.contains(Tags::VICTIM);
    let stopped = |a: &Who, b: &Who| {
        attacker(a) && !attacker(b) && (victim(b) || (a.harmed_by.is_some() && b.harmed_by.is_none()))
    };
    let roles = stopped(a, b) || stopped(b, a);
    names || ages || maturity || roles || differ(a.female, b.female) || differ(a.side(), b.side())
}

/// Whether two names that the text does not link may still be one person's, as a nickname or a misspelling is.
fn may_be_one_name(document: &Document<'_>, a: usize, b: usize) -> bool {
    let words = |name: usize| &document.tokens[document.names[name].tokens.clone()];
    let (short, long) = if words(a).len() <= words(b).len() { (words(a), words(b)) } else { (words(b), words(a)) };
    let alike = |a: &str, b: &str| a.eq_ignore_ascii_case(b) || strsim::jaro_winkler(a, b) > 0.88;
    a == b
        || short.iter().filter(|word| word.is_word()).all(|word| long.iter().any(|other| alike(word.text, other.text)))
}
