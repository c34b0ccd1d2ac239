//! What the lexicon knows about words that attribute: its `speech:` tags.

use bitflags::bitflags;

bitflags! {
    /// How a word brings in someone's words or views. A tag is the flag's name in lower case.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct SpeechWord: u32 {
        /// Reports a statement, and may stand before, within or after it: say, add.
        const STATES = 1;
        /// Takes a clause after it: believe, find.
        const CLAUSE = 1 << 1;
        /// Its object is who is spoken to: tell, assure.
        const HEARER = 1 << 2;
        /// Its object is what is spoken of: announce, condemn.
        const OBJECT = 1 << 3;
        /// Takes an object with a description: "called it a disgrace", "sees it as a threat".
        const LABELS = 1 << 4;
        /// Takes an infinitive, with or without an object: vow, urge.
        const INFINITIVE = 1 << 5;
        /// Attributes to nobody, before an infinitive: seem, "is thought".
        const HEARSAY = 1 << 6;
        /// Passes on the words of its object: quote, cite.
        const RELAYS = 1 << 7;
        /// The speaker does not vouch for the content: deny, ask, hope.
        const UNVOUCHED = 1 << 8;
        /// Its source follows it: according to.
        const SOURCED = 1 << 9;

        /// The preposition that brings in what is spoken of: "call for", "criticism of".
        const ABOUT = 1 << 10;
        const AGAINST = 1 << 11;
        const AT = 1 << 12;
        const FOR = 1 << 13;
        const OF = 1 << 14;
        const ON = 1 << 15;
        const TO = 1 << 16;
        const WITH = 1 << 17;
        const IN = 1 << 27;

        /// A noun that attributes as its verb does: "her claim that".
        const MESSAGE = 1 << 18;
        /// What words are given in, which may then speak for its author: statement, interview.
        const MEDIUM = 1 << 19;
        /// Carries the news of others: newspaper, agency.
        const OUTLET = 1 << 20;
        /// May be named after a headline as its source: officials, mayor.
        const AUTHORITY = 1 << 21;
        /// Its subject is the source of its object's message: "voice concern", "make a promise".
        const GIVES = 1 << 22;

    }
}

impl SpeechWord {
    /// Takes in one tag, without its prefix. False if no such tag exists.
    pub(crate) fn learn(&mut self, tag: &str) -> bool {
        let flag = Self::all().iter_names().find(|(name, _)| name.eq_ignore_ascii_case(tag));
        flag.map(|(_, flag)| *self |= flag).is_some()
    }

    /// Whether it has any of these flags.
    pub fn has(self, flags: Self) -> bool {
        self.intersects(flags)
    }

    /// Whether this preposition brings in what is spoken of.
    pub fn takes(self, preposition: &str) -> bool {
        self.has(match preposition {
            "about" | "over" => Self::ABOUT,
            "against" => Self::AGAINST,
            "at" => Self::AT,
            "for" => Self::FOR,
            "in" => Self::IN,
            "of" => Self::OF,
            "on" | "upon" => Self::ON,
            "to" => Self::TO,
            "with" => Self::WITH,
            _ => Self::empty(),
        })
    }
}
