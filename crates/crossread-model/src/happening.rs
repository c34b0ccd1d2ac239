//! What happened, and who is said to have done it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Evidence, Span};

/// Declares the kinds, each once with its name and its meaning.
macro_rules! kinds {
    ($($kind:ident $name:literal $meaning:literal,)*) => {
        /// What sort of event it was.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum EventKind {
            $(#[doc = $meaning] $kind,)*
            /// Any other accident.
            #[default]
            Accident,
        }

        impl EventKind {
            /// Every kind: violence, then natural hazards, then accidents.
            pub const ALL: &[Self] = &[$(Self::$kind,)* Self::Accident];

            /// Its name in JSON: "airstrike", "road".
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                    Self::Accident => "accident",
                }
            }
        }
    };
}

kinds! {
    Airstrike "airstrike" "An attack by aircraft or drones.",
    Shelling "shelling" "An attack with artillery, mortars, rockets or missiles.",
    Bombing "bombing" "An attack with a bomb, a mine or a grenade.",
    Shooting "shooting" "A shooting.",
    Stabbing "stabbing" "An attack with a blade.",
    Ramming "ramming" "An attack with a vehicle.",
    Chemical "chemical" "An attack with a chemical weapon.",
    Clash "clash" "A fight between two sides.",
    Protest "protest" "A protest or a riot.",
    Abduction "abduction" "An abduction, or a taking of hostages.",
    Attack "attack" "Any other violence.",
    Earthquake "earthquake" "An earthquake.",
    Tsunami "tsunami" "A tsunami.",
    Flood "flood" "A flood.",
    Storm "storm" "A storm, a cyclone or a tornado.",
    Landslide "landslide" "A landslide.",
    Avalanche "avalanche" "An avalanche.",
    Eruption "eruption" "A volcanic eruption.",
    Wildfire "wildfire" "A wildfire.",
    Heat "heat" "A heat wave.",
    Cold "cold" "A spell of cold.",
    Outbreak "outbreak" "An outbreak of disease.",
    Fire "fire" "Any other fire.",
    Explosion "explosion" "An explosion that is not said to be an attack.",
    Collapse "collapse" "The collapse of a structure.",
    Crush "crush" "A crush in a crowd.",
    Poisoning "poisoning" "A poisoning.",
    Road "road" "A road crash.",
    Rail "rail" "A crash of a train or a tram.",
    Air "air" "An air crash.",
    Boat "boat" "An accident on water.",
}

impl EventKind {
    /// Whether people did it to other people on purpose.
    pub fn is_violence(self) -> bool {
        self <= Self::Attack
    }

    /// Its name in prose: "airstrike", "road crash".
    pub fn describe(self) -> &'static str {
        match self {
            Self::Chemical => "chemical attack",
            Self::Heat => "heat wave",
            Self::Cold => "cold spell",
            Self::Road => "road crash",
            Self::Rail => "rail crash",
            Self::Air => "air crash",
            Self::Boat => "boat accident",
            other => other.name(),
        }
    }

    /// Whether a report that gives the other kind can be about an event of this one.
    #[doc(hidden)]
    pub fn fits(self, other: Self) -> bool {
        use EventKind::*;
        let on_ground = |kind| matches!(kind, Shooting | Stabbing | Ramming | Clash | Protest | Abduction | Attack);
        let is_vague = matches!(self, Attack | Accident | Explosion | Fire) && other.explains(self);
        self == other
            || self.explains(other)
            || is_vague
            || (on_ground(self) && (on_ground(other) || matches!(other, Bombing | Fire)))
            || (on_ground(other) && matches!(self, Bombing | Fire))
            || matches!((self, other), (Shelling, Airstrike))
    }

    /// Whether a report of this kind of event may well call it by the other kind: an airstrike's "explosion".
    #[doc(hidden)]
    pub fn explains(self, other: Self) -> bool {
        use EventKind::*;
        match other {
            _ if self == other => false,
            Attack => self.is_violence() && self != Protest,
            Accident => self >= Fire || self == Avalanche,
            Explosion => matches!(self, Airstrike | Shelling | Bombing | Chemical | Eruption),
            Bombing | Shelling => matches!(self, Airstrike | Chemical),
            Airstrike => self == Chemical,
            Poisoning => self == Chemical,
            Fire => matches!(self, Wildfire | Explosion),
            Collapse => matches!(self, Earthquake | Explosion | Airstrike | Bombing | Landslide | Storm | Fire),
            Landslide => matches!(self, Earthquake | Storm),
            Flood => matches!(self, Storm | Tsunami),
            Road => self == Ramming,
            _ => false,
        }
    }
}

/// A kind of event, with the words that it rests on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CitedKind {
    /// The kind.
    pub value: EventKind,
    /// The words.
    pub span: Span,
}

/// A person, a group or a state that reports tie to an event. Nothing here says that the tie is true.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Actor {
    /// The lexicon's name for it, else the report's words.
    pub name: String,
    /// What sort of actor it is, where the lexicon or the words say.
    pub actor_type: Option<ActorType>,
    /// For a state's forces, the state's two-letter code.
    pub country_code: Option<String>,
    /// How it is tied to the event.
    pub role: ActorRole,
    /// Whether the words only suspect it: "believed to be", "charged with".
    pub suspected: bool,
}

impl Actor {
    /// Whether two wordings are one actor. Forces with no nationality are those of `country`, where it happened.
    #[doc(hidden)]
    pub fn is_same(&self, other: &Self, country: Option<&str>) -> bool {
        let is_state = |actor: &Self| actor.actor_type == Some(ActorType::State);
        if is_state(self) || is_state(other) {
            let state = |actor: &'_ Self| actor.country_code.as_deref().or(country).map(str::to_owned);
            return is_state(self) == is_state(other) && state(self) == state(other);
        }
        let words = |actor: &Self| -> Vec<String> {
            let parts = actor.name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            parts.map(str::to_lowercase).collect()
        };
        let (own, others) = (words(self), words(other));
        // "The Front" and "the Northern Front" are one group; so are a name and its initials.
        let shortens = |short: &[String], long: &[String], name: &str| {
            let capitals = name.split([' ', '-']).filter_map(|word| word.chars().next()).filter(|c| c.is_uppercase());
            let is_initials =
                matches!(short, [only] if only.len() > 1 && only.chars().eq(capitals.flat_map(char::to_lowercase)));
            is_initials || short.iter().all(|word| long.contains(word))
        };
        shortens(&own, &others, &other.name) || shortens(&others, &own, &self.name)
    }
}

/// What sort of actor a party is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ActorType {
    /// A government, its army or its police.
    State,
    /// An armed group that seeks national power or secession.
    Rebel,
    /// Any other organised armed group.
    Militia,
    /// An ethnic, clan or religious militia.
    Communal,
    /// A violent crowd.
    Rioters,
    /// Demonstrators.
    Protesters,
    /// A coalition of states, or an international mission.
    International,
    /// One person.
    Individual,
}

impl ActorType {
    /// Every type.
    pub const ALL: &[Self] = {
        use ActorType::*;
        &[State, Rebel, Militia, Communal, Rioters, Protesters, International, Individual]
    };

    /// Its name in JSON and in a lexicon file.
    pub fn name(self) -> &'static str {
        match self {
            Self::State => "state",
            Self::Rebel => "rebel",
            Self::Militia => "militia",
            Self::Communal => "communal",
            Self::Rioters => "rioters",
            Self::Protesters => "protesters",
            Self::International => "international",
            Self::Individual => "individual",
        }
    }
}

/// How an actor is tied to an event.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ActorRole {
    /// It says that it did it.
    Claimed,
    /// Someone else, or the report itself, says that it did it.
    #[default]
    Blamed,
    /// It says that it did not.
    Denied,
    /// It is the other side of a fight, or the armed side that was attacked.
    Opposed,
}

/// One passage that ties an actor to the event.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CitedActor {
    /// The actor. In JSON its fields stand beside the passage's own.
    #[serde(flatten)]
    pub actor: Actor,
    /// Who says so, where it is not the report itself.
    pub speaker: Option<String>,
    /// The words.
    pub span: Span,
}

/// One actor in one role, as all the reports have it. It is `suspected` unless most of them are sure.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ActorRecord {
    /// The actor. In JSON its fields stand beside the evidence.
    #[serde(flatten)]
    pub actor: Actor,
    /// Whether a second reader gives it this role, and the built-in one does not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub readers_differ: bool,
    /// The words, each with its speaker.
    pub evidence: Vec<Evidence>,
}

/// One passage that takes a side on a matter which reports often dispute.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Version {
    /// The matter: `downing`, `cause`, `delivery`, `dead` or `occurrence`.
    pub matter: String,
    /// What it holds: `shot_down`, `suicide`, `civilians`. Two values of one matter rule each other out.
    pub value: String,
    /// Who says so, where it is not the report itself.
    pub speaker: Option<String>,
    /// The words.
    pub span: Span,
}

/// How the event lies to the place that is named, where it is not in it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Vicinity {
    /// The relation.
    pub relation: PlaceRelation,
    /// The words before the place's name: "40 km north of".
    pub words: String,
    /// The distance, where the words give one.
    pub kilometres: Option<f64>,
}

/// How an event lies to a place.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlaceRelation {
    /// "near", "outside", "on the outskirts of"
    #[default]
    Near,
    /// "40 km north of", "east of"
    Away,
    /// "between it and another"
    Between,
    /// "off the coast of"
    Offshore,
}
