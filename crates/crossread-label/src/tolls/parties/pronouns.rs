//! Whom "he" or "they" stands for in a statement of harm.

use crossread_find::Tags;
use crossread_find::chunks::Link;

use super::{Resolver, differ};
use crate::tolls::people::{Reference, Who};

impl Resolver<'_, '_> {
    /// The people of a mention, with a pronoun's antecedent where the sentence or the one before has a clear one.
    pub(super) fn in_full(&self, index: usize) -> Who {
        let harm = &self.harms[index];
        let mut who = harm.who.clone();
        if who.reference != Reference::Pronoun || who.partitive {
            return who;
        }
        let syntax = &self.document.syntax;
        let fits = |that: &Who| (that.is_one() == who.is_one()) && !differ(that.female, who.female);
        if let Some((before, _)) = self.neighbours(index).find(|(before, _)| fits(&before.who)) {
            who.absorb(&before.who);
            who.size = who.size.or(before.who.size);
            return who;
        }
        let agent =
            harm.clause.and_then(|clause| syntax.agent(&syntax.clauses[clause])).filter(|&agent| agent != who.noun);
        let first = syntax.sentences[harm.sentence.saturating_sub(usize::from(!who.is_one()))].nouns.start;
        let candidates = (first..who.noun).rev().take(24).filter(|&at| {
            let noun = &syntax.nouns[at];
            let speaks = syntax
                .clauses_in(noun.sentence)
                .iter()
                .any(|clause| clause.has(Tags::SAY | Tags::IDENTIFY) && syntax.agent(clause) == Some(at));
            let central = matches!(noun.link, Link::Free | Link::Object(_))
                || (!who.is_one() && matches!(noun.link, Link::Oblique { .. }));
            noun.has(Tags::PERSON) && !noun.pronoun && central && !speaks && Some(at) != agent
        });
        let mut antecedents = candidates
            .map(|at| if who.is_one() { Who::of(self.document, at) } else { Who::of_list(self.document, at) });
        if let Some(that) = antecedents.find(|that| {
            fits(that)
                && that.size.is_some()
                && (who.is_one() || !that.tags.intersects(Tags::ATTACKER | Tags::MILITANT))
        }) {
            who.absorb(&that);
            (who.size, who.quantity) = (that.size, that.quantity);
        }
        who
    }
}
