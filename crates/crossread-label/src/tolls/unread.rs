//! The sentences that seem to tell of casualties but gave no figure.

use crossread_find::chunks::{Clause, Form};
use crossread_find::{Document, Tags};

use crate::tolls::harm::Harm;
use crate::tolls::people::ends_in_all_but;

const VERBS: Tags = Tags::KILL.union(Tags::DIE).union(Tags::WOUND).union(Tags::DEAD).union(Tags::MISSING);
const NOUNS: Tags = Tags::DEATH.union(Tags::CASUALTY).union(Tags::CORPSE).union(Tags::INJURY);

pub(crate) fn find(document: &Document<'_>, harms: &[Harm]) -> Vec<usize> {
    let syntax = &document.syntax;
    let is_unread = |&sentence: &usize| {
        let own = &harms[harms.partition_point(|harm| harm.sentence < sentence)..];
        let own = &own[..own.partition_point(|harm| harm.sentence == sentence)];
        let parts = &syntax.sentences[sentence];
        let nouns = || syntax.nouns[parts.nouns.clone()].iter();
        let asserted = || syntax.clauses_in(sentence).iter().filter(|clause| asserts_harm(clause));
        let of_a_thing = |clause: &Clause<'_>| {
            clause.patient().or(clause.subject).map(|noun| &syntax.nouns[noun]).is_some_and(|noun| {
                noun.pronoun
                    || noun.head.as_ref().is_some_and(|(word, _)| !word.pos.is_empty()) && !noun.has(Tags::PERSON)
            })
        };
        let names_harm = || nouns().any(|noun| noun.has(NOUNS) && (noun.plural || noun.has(Tags::TOLL)));
        let loose_count = || nouns().any(|noun| noun.is_bare_number() && noun.may_be_people());
        // "Half of the 40 died" and "killed all but two of the 64" leave a sum to do.
        let is_share = |clause: &Clause<'_>| {
            let harmed = clause.patient().or(clause.subject).into_iter().flat_map(|noun| syntax.conjuncts(noun));
            let mut wholes = harmed.flat_map(|noun| [Some(noun), syntax.complement(noun, "of")]).flatten();
            wholes.any(|noun| syntax.nouns[noun].quantity.is_some() && syntax.nouns[noun].has(Tags::PERSON))
        };
        let all_but = || document.tokens[document.sentences[sentence].tokens.clone()].windows(2).any(ends_in_all_but);
        let uncounted =
            own.iter().all(|harm| harm.who.size.is_none() && (harm.who.quantity.is_none() || harm.who.partitive));
        (own.is_empty() && (asserted().any(|clause| !of_a_thing(clause)) || names_harm() && loose_count()))
            || (uncounted && asserted().any(|clause| all_but() || is_share(clause)))
    };
    (0..document.sentences.len()).filter(is_unread).collect()
}

fn asserts_harm(clause: &Clause<'_>) -> bool {
    let asserted = clause.form != Form::Infinitive && !clause.with(Tags::NEGATIVE | Tags::INTEND);
    asserted && clause.has(VERBS) && (clause.passive || !clause.has(Tags::FIGURATIVE))
}
