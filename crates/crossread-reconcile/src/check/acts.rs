//! Who does what to whom, so that a sentence is not supported by its words in another order.

use std::ops::Range;

use super::Line;
use super::sources::holds;
use super::text::{Marks, Text, Word};
use crate::wording::Act;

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

pub fn against(act: &Act, ours: &Text<'_>, other: &Act, theirs: &Text<'_>) -> Roles {
    let shared = |own: &[Range<usize>], given: &[Range<usize>]| {
        telling(ours, own).any(|word| {
            !word.is(Marks::PARTICLE) && given.iter().any(|range| holds(&theirs.words[range.clone()], word))
        })
    };
    let compare = |own, given| match (telling(ours, own).next(), telling(theirs, given).next()) {
        (None, _) => Roles::Same,
        (_, None) => Roles::Open,
        _ if shared(own, given) => Roles::Same,
        _ => Roles::Other,
    };
    let (agent, patient) = (compare(&act.agent, &other.agent), compare(&act.patient, &other.patient));
    let crossed = shared(&act.agent, &other.patient) && shared(&act.patient, &other.agent);
    if crossed && agent == Roles::Other && patient == Roles::Other { Roles::Reversed } else { agent.min(patient) }
}

/// Whether no verb of a line has other parties in a source's passage.
pub fn agree(line: &Line<'_>, text: &Text<'_>, passage: usize) -> bool {
    let roles = |act: &Act| {
        let verb = Some(&line.draft.words[act.verb]).filter(|verb| verb.is_telling())?;
        let same_verb = text.acts_in(passage).iter().filter(|other| text.words[other.verb].key == verb.key);
        same_verb.map(|other| against(act, line.draft, other, text)).max()
    };
    line.draft.acts_in(line.passage).iter().filter_map(roles).all(|roles| roles >= Roles::Open)
}

fn telling<'t>(text: &'t Text<'_>, role: &'t [Range<usize>]) -> impl Iterator<Item = &'t Word> {
    role.iter().flat_map(|range| &text.words[range.clone()]).filter(|word| word.content && !word.numeric)
}
