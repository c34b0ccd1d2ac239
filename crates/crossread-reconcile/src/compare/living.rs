//! Sets aside a named victim whom the other reports show to be a speaker, another event's victim, or no person.

use rustc_hash::{FxHashMap, FxHashSet};

use super::doc::Doc;
use crate::{Fate, NameKind, Scope, Victim};

/// The voices that use each name in each way.
#[derive(Default)]
struct Uses {
    victim: FxHashSet<usize>,
    speaker: FxHashSet<usize>,
    thing: FxHashSet<usize>,
    /// Those that have it in a sentence on another event.
    elsewhere: FxHashSet<usize>,
}

pub(super) struct Living<'a>(FxHashMap<&'a str, Uses>);

impl<'a> Living<'a> {
    pub fn new(docs: &[Doc<'a>]) -> Self {
        let mut names = FxHashMap::<_, Uses>::default();
        for doc in docs {
            for name in doc.reading.victims.iter().filter_map(|victim| victim.name.as_deref()) {
                names.entry(name).or_default().victim.insert(doc.voice);
            }
        }
        for doc in docs {
            for speaker in doc.reading.attributions.iter().filter_map(|said| said.speaker.as_deref()) {
                names.get_mut(speaker).map(|uses| uses.speaker.insert(doc.voice));
            }
            for name in &doc.reading.names {
                let Some(uses) = names.get_mut(doc.reading.words(name.span)) else { continue };
                if name.kind != NameKind::Person {
                    uses.thing.insert(doc.voice);
                } else if doc.scope_of(name.span) == Scope::Background {
                    uses.elsewhere.insert(doc.voice);
                }
            }
        }
        Self(names)
    }

    /// The voices that do not list the name must be at least as many as those that do.
    pub fn rules_out(&self, victim: &Victim) -> bool {
        let Some(uses) = victim.name.as_deref().and_then(|name| self.0.get(name)) else { return false };
        let outnumber = |voices: &FxHashSet<usize>| voices.difference(&uses.victim).count() >= uses.victim.len();
        outnumber(&uses.elsewhere)
            || (victim.age.is_none() && outnumber(&uses.thing))
            || (victim.fate == Fate::Killed && outnumber(&uses.speaker))
    }
}
