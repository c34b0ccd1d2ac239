//! What the lexicon's `name:` tags mean.

use bitflags::bitflags;

bitflags! {
    /// What the lexicon's `name:` tags say of a word. A tag is the flag's name in lower case, with hyphens.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct NameWord: u32 {
        /// The entry is a whole name of this kind.
        const PERSON = 1;
        const ORGANISATION = 1 << 1;
        const PLACE = 1 << 2;
        const OTHER = 1 << 3;
        /// A news agency.
        const AGENCY = 1 << 4;

        /// A rank or an office. It stands before a person's name and outside it.
        const TITLE = 1 << 5;
        /// A title that is also a surname: King, Major.
        const HONORIFIC = 1 << 6;
        const MALE = 1 << 7;
        const FEMALE = 1 << 8;
        /// Stands in lower case within a name: bin, van.
        const PARTICLE = 1 << 9;
        /// Ends a person's name: Jr.
        const SUFFIX = 1 << 10;

        /// Gives the kind of the name that it ends, or that it opens with "of": Ministry, Street, Prize.
        const ORGANISATION_HEAD = 1 << 11;
        const PLACE_HEAD = 1 << 12;
        const OTHER_HEAD = 1 << 13;
        /// Gives the kind of the name that it starts: Lake, Hurricane.
        const PLACE_START = 1 << 14;
        const OTHER_START = 1 << 15;

        /// What follows is most likely a place: in, near.
        const BEFORE_PLACE = 1 << 16;
        /// What follows may well be a place: from, at.
        const TOWARD_PLACE = 1 << 17;
        /// Describes the name beside it: "the town of X", "X district", "the charity X".
        const PLACE_NOUN = 1 << 18;
        const ORGANISATION_NOUN = 1 << 19;
        /// Belongs to the organisation named before it: "X fighters".
        const MEMBER_NOUN = 1 << 20;

        /// How large a place the word names, as a noun beside a name or as its head: street, river, suburb...
        const SITE = 1 << 21;
        const FEATURE = 1 << 22;
        const QUARTER = 1 << 23;
        const TOWN = 1 << 24;
        const DISTRICT = 1 << 25;
        const DIVISION = 1 << 26;
        /// Measures from the place that follows: "north of", "miles from".
        const BEARING = 1 << 27;
        /// A preposition that says where something happens.
        const SCENE = 1 << 28;
        /// An organisation's head that may as well stand within its name: Health.
        const SUBJECT = 1 << 29;
        /// The name before it is a people, a language or a product: "the X tribe".
        const OTHER_NOUN = 1 << 30;
        /// What follows it and "of" is likely a place: "parts of X".
        const PLACE_PART = 1 << 31;

        const WHOLE = Self::PERSON.bits() | Self::ORGANISATION.bits() | Self::PLACE.bits() | Self::OTHER.bits();
        const HEAD = Self::ORGANISATION_HEAD.bits() | Self::PLACE_HEAD.bits() | Self::OTHER_HEAD.bits();
    }
}

impl NameWord {
    /// Takes in one tag, without its prefix. False if no such tag exists.
    pub(crate) fn learn(&mut self, tag: &str) -> bool {
        let tag = if tag == "organization" { "organisation" } else { tag };
        let flag = Self::from_name(&tag.to_ascii_uppercase().replace('-', "_"));
        flag.filter(|flag| flag.bits().is_power_of_two()).map(|flag| *self |= flag).is_some()
    }

    pub fn has(self, flags: Self) -> bool {
        self.intersects(flags)
    }
}
