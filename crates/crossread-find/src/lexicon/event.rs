//! What the lexicon knows about the words of events: their kinds, weapons, targets and actors.

use bitflags::bitflags;
use crossread_model::{ActorType, EventKind};

/// What a word says of an event. Each field is the tag of its name: `kind:flood`, `weapon:firearm`.
#[derive(Debug, Clone, Default)]
pub struct EventWord {
    /// The kind that it names as a noun.
    pub kind: Option<EventKind>,
    /// The kind that it tells of as a verb.
    pub deed: Option<EventKind>,
    /// A kind that it only suggests: "gunman".
    pub hint: Option<EventKind>,
    /// The kind of a crash that it is in: `air` for "jet".
    pub craft: Option<EventKind>,
    pub weapon: Option<Box<str>>,
    pub target: Option<Box<str>>,
    /// `version:MATTER=VALUE`
    pub version: Option<(Box<str>, Box<str>)>,
    /// `side:TYPE`: the type of the actor that it describes, or names.
    pub side: Option<ActorType>,
    /// `state:CODE`: the state that a named actor, or an office such as a sheriff's, belongs to.
    pub state: Option<Box<str>>,
    /// For a name in an `actor` row, the row's first name.
    pub actor: Option<Box<str>>,
    pub cues: EventCue,
}

bitflags! {
    /// A tag is the flag's name in lower case: `event:force`.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct EventCue: u32 {
        /// Only looks like a word of events: "fire brigade".
        const INERT = 1;
        /// An accident whose kind is that of its vehicle.
        const CRASH = 1 << 1;
        const SUICIDE = 1 << 2;
        /// A state, or an armed body of one: regime, army.
        const FORCE = 1 << 3;
        /// What a force attacks with: warplanes, artillery.
        const ARMS = 1 << 4;
        /// Its subject attacks its object, though it names no kind: pound, target.
        const STRIKES = 1 << 5;
        /// Its object is what was aimed at.
        const AIMS = 1 << 6;
        const BLAMES = 1 << 7;
        const CONVICTS = 1 << 9;
        const HEDGE = 1 << 13;
        /// After a name and a hyphen, it makes the name only a label: held, backed.
        const LABEL = 1 << 14;
        /// Leaves a matter open: whether, investigate.
        const OPEN = 1 << 15;
        /// What follows is a cause: "caused by".
        const CAUSE = 1 << 16;
        /// Takes an event as its subject, and says only that it was: happen.
        const OCCURS = 1 << 17;
        /// The place that follows is close by, or is a shore.
        const NEAR = 1 << 18;
        const OFFSHORE = 1 << 19;
        /// A noun that points at whoever follows it: "the hallmarks of".
        const POINTS = 1 << 20;
    }
}

impl EventWord {
    pub(super) const PREFIXES: [&str; 10] =
        ["kind", "deed", "hint", "craft", "weapon", "target", "version", "side", "state", "event"];

    /// Takes in one tag. `None` if no such tag exists.
    pub(super) fn learn(&mut self, prefix: &str, tag: &str) -> Option<()> {
        let kind = || EventKind::ALL.iter().copied().find(|kind| kind.name() == tag);
        match prefix {
            "kind" => self.kind = Some(kind()?),
            "deed" => self.deed = Some(kind()?),
            "hint" => self.hint = Some(kind()?),
            "craft" => self.craft = Some(kind()?),
            "weapon" => self.weapon = Some(tag.into()),
            "target" => self.target = Some(tag.into()),
            "version" => self.version = Some(tag.split_once('=').map(|(matter, value)| (matter.into(), value.into()))?),
            "side" => self.side = Some(ActorType::ALL.iter().copied().find(|side| side.name() == tag)?),
            "state" => self.state = Some(Some(tag).filter(|code| code.len() == 2)?.to_ascii_uppercase().into()),
            _ => self.cues |= EventCue::from_name(&tag.to_ascii_uppercase())?,
        }
        Some(())
    }
}
