//! Who stands behind a figure, so that five reports of one spokesman's words count as one source.

use super::doc::Doc;
use crate::words::{Cues, content, hash, mix};

/// The origin of a claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Source {
    pub id: SourceId,
    pub camp: Camp,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SourceId {
    /// A person or an institution that other reports may cite too.
    Known(u64),
    /// The voice's own word, or that of "officials" and "witnesses", who need not be anyone else's.
    Own { voice: usize },
}

/// The side that a source takes in a dispute.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Camp {
    #[default]
    Neutral,
    Authority,
    Challenger,
}

impl Camp {
    pub fn opposes(self, other: Self) -> bool {
        self != other && self != Self::Neutral && other != Self::Neutral
    }
}

impl Source {
    pub fn of(doc: &Doc<'_>, attribution: Option<usize>) -> Self {
        let own = SourceId::Own { voice: doc.voice };
        let Some(said) = attribution.and_then(|index| doc.reading.attributions.get(index)) else {
            return Self { id: own, camp: Camp::Neutral };
        };
        let speaker = crossread_english::words::words_of(said.speaker.as_deref().unwrap_or(""));
        let described = || said.source.iter().flat_map(|&span| doc.words.within(span)).chain(speaker.all());
        let cues = Cues::among(described());
        let camp = match (cues.contains(Cues::CHALLENGER), cues.contains(Cues::AUTHORITY)) {
            (true, _) => Camp::Challenger,
            (false, true) => Camp::Authority,
            (false, false) => Camp::Neutral,
        };
        // A force speaks with one voice, whether through a named officer, a spokesman or a statement.
        let force = described().find(|word| word.is(Cues::FORCE));
        let stems = match force {
            Some(word) => vec![word.stem],
            None => content(speaker.all().iter().filter(|word| !word.is(Cues::MOUTHPIECE | Cues::PARTICLE))),
        };
        let known = stems.iter().fold(u64::from(hash("source")), |key, &stem| mix(key, stem.into()));
        Self { id: if stems.is_empty() { own } else { SourceId::Known(known) }, camp }
    }
}
