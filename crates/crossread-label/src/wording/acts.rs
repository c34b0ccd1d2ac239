//! Who does what to whom in each clause.

use std::ops::Range;

use crossread_find::chunks::{Clause, Link};
use crossread_find::{Document, Tags, Tokens};
use crossread_model::wording::Act;

/// The acts of a document in the order of the text. `words` gives the words that some tokens cover.
pub fn find(document: &Document<'_>, words: impl Fn(&Tokens) -> Range<usize>) -> Vec<Act> {
    let syntax = &document.syntax;
    // A role is its noun group with those that rename it, join it, or follow it after "of".
    let role = |noun: Option<usize>| -> Vec<Range<usize>> {
        let Some(noun) = noun.map(|noun| syntax.described(noun)) else { return Vec::new() };
        let belongs = |at: usize| {
            let is_tie = |at: usize| match syntax.nouns[at].link {
                // The niece of a general is not the general.
                Link::Oblique { host, .. } => {
                    syntax.preposition(at).is_some_and(|word| &*word.form == "of")
                        && host.is_none_or(|host| !syntax.nouns[host].has(Tags::KIN))
                }
                _ => true,
            };
            syntax.path(at).take_while(|&step| step != noun).all(is_tie) && syntax.path(at).any(|step| step == noun)
        };
        let nouns = std::iter::once(noun).chain(syntax.later(noun).take(6).map(|(at, _)| at).filter(|&at| belongs(at)));
        nouns.map(|at| words(&syntax.chunks[syntax.nouns[at].chunk].tokens)).collect()
    };
    let verbs =
        syntax.clauses.iter().map(|clause| (clause, words(&clause.word_tokens))).filter(|(_, verb)| !verb.is_empty());
    let act = |(clause, verb): (&Clause<'_>, Range<usize>)| {
        // Whoever dies is the one who is killed.
        let (agent, patient) = if clause.has(Tags::DIE | Tags::DEAD) {
            (None, clause.subject)
        } else {
            (syntax.agent(clause), clause.patient())
        };
        Act { verb: verb.start, agent: role(agent), patient: role(patient) }
    };
    verbs.map(act).collect()
}
