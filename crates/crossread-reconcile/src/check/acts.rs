//! Who does what to whom, so that a sentence is not supported by its words in another order.

use std::ops::Range;

use crossread_syntax::chunks::{Clause, Link};
use crossread_syntax::phrases::names::NameWord;
use crossread_syntax::{Document, Tags, Tokens};

use super::Line;
use super::sources::holds;
use super::text::{Text, Word};

/// A verb and its roles, as indexes into a text's words.
pub struct Act {
    pub verb: usize,
    pub agent: Vec<Range<usize>>,
    pub patient: Vec<Range<usize>>,
}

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

/// How the roles of one verb compare between two sentences, the worst first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Roles {
    /// Each role is filled by what fills the other.
    Reversed,
    /// A role is filled by something else.
    Other,
    /// The source leaves a role open.
    Open,
    Same,
}

impl Act {
    pub fn against(&self, ours: &Text<'_>, other: &Act, theirs: &Text<'_>) -> Roles {
        let shared = |own: &[Range<usize>], given: &[Range<usize>]| {
            let is_particle = |word: &Word| word.entry.name.has(NameWord::PARTICLE);
            telling(ours, own)
                .any(|word| !is_particle(word) && given.iter().any(|range| holds(&theirs.words[range.clone()], word)))
        };
        let compare = |own, given| match (telling(ours, own).next(), telling(theirs, given).next()) {
            (None, _) => Roles::Same,
            (_, None) => Roles::Open,
            _ if shared(own, given) => Roles::Same,
            _ => Roles::Other,
        };
        let (agent, patient) = (compare(&self.agent, &other.agent), compare(&self.patient, &other.patient));
        let crossed = shared(&self.agent, &other.patient) && shared(&self.patient, &other.agent);
        if crossed && agent == Roles::Other && patient == Roles::Other { Roles::Reversed } else { agent.min(patient) }
    }
}

/// Whether no verb of a line has other parties in a source's passage.
pub fn agree(line: &Line<'_>, text: &Text<'_>, passage: usize) -> bool {
    let roles = |act: &Act| {
        let verb = Some(&line.draft.words[act.verb]).filter(|verb| verb.is_telling())?;
        let same_verb = text.acts_in(passage).iter().filter(|other| text.words[other.verb].key == verb.key);
        same_verb.map(|other| act.against(line.draft, other, text)).max()
    };
    line.draft.acts_in(line.passage).iter().filter_map(roles).all(|roles| roles >= Roles::Open)
}

fn telling<'t>(text: &'t Text<'_>, role: &'t [Range<usize>]) -> impl Iterator<Item = &'t Word> {
    role.iter().flat_map(|range| &text.words[range.clone()]).filter(|word| word.content && !word.numeric)
}
