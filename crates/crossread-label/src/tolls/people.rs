//! Who a noun group speaks of: how many people, and what the words say about them.

use crossread_find::chunks::{Link, Noun};
use crossread_find::phrases::names::NameKind;
use crossread_find::{Document, Tags, Token};
use smallvec::SmallVec;

use crate::Group;

const FIGHTERS: Tags = Tags::ATTACKER.union(Tags::MILITANT);
const FORCES: Tags = Tags::SOLDIER.union(Tags::POLICE);
/// The oldest that a child is, in years.
const CHILDHOOD: u32 = 17;

/// The people of one noun group, with what its appositions add.
#[derive(Debug, Clone, Default)]
pub(crate) struct Who {
    pub noun: usize,
    /// The quantity that counts them.
    pub quantity: Option<usize>,
    /// How many; `None` for "dozens" and for a plural without a number.
    pub size: Option<u64>,
    /// The fullest name of one person, as an index into the document's names.
    pub name: Option<usize>,
    pub age: Option<u32>,
    pub female: Option<bool>,
    pub tags: Tags,
    /// The noun that describes them best.
    pub role: Option<usize>,
    pub reference: Reference,
    /// Whether the words set them apart from people mentioned before: "two others".
    pub other: bool,
    /// Whether they are some of a larger group: "two of the victims".
    pub partitive: bool,
    /// Who harmed them, where that tells an attacker from a victim.
    pub harmed_by: Option<Hand>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Hand {
    Own,
    Forces,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Reference {
    /// "a man", "two men", and a headline's "man"
    #[default]
    New,
    /// "the man", or a name
    Known,
    Pronoun,
}

/// The sides that no one person is on at once.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Allegiance {
    Civilians,
    Forces,
    Fighters,
}

impl Who {
    pub fn of(document: &Document<'_>, noun: usize) -> Self {
        let syntax = &document.syntax;
        let this = &syntax.nouns[noun];
        let mut who = Self { noun, quantity: this.quantity, partitive: this.partitive, ..Self::default() };
        let no_one_else = document.tokens.get(this.tokens.end).is_some_and(|next| next.is("else"));
        who.other = this.has(Tags::OTHER) || this.with(Tags::OTHER) || no_one_else;
        who.size = size(document, this);
        who.quantity = who
            .quantity
            .filter(|&at| who.size.is_none() || document.quantities[at].value == who.size.map(|size| size as f64));
        who.reference = match () {
            () if this.pronoun && !this.has(Tags::INDEFINITE | Tags::NEGATIVE) => Reference::Pronoun,
            () if this.with(Tags::DEFINITE) || (this.name.is_some() && this.quantity.is_none()) => Reference::Known,
            () => Reference::New,
        };
        let short = falls_short(document, this);
        if short {
            (who.size, who.quantity, who.partitive) = (None, None, true);
        }
        for at in syntax.descriptions(noun) {
            who.describe(document, at);
        }
        if shares_its_number(document, noun) {
            (who.tags, who.role, who.female) = (Tags::PERSON | Tags::GENERIC, None, None);
        }
        // "two of the soldiers", "a total of five men"
        let counts_another = this.is_bare_number() || this.has(Tags::AMOUNT) || is_quantifier(this);
        if let Some(whole) = syntax.complement(noun, "of").filter(|_| counts_another) {
            let that = &syntax.nouns[whole];
            // "two of his guards" brings in new people.
            who.partitive |= (that.with(Tags::DEFINITE) && !that.possessed) || that.pronoun || that.quantity.is_some();
            who.other |= that.with(Tags::OTHER) && !who.partitive;
            who.take_kind(that, whole);
            let every =
                this.head.as_ref().is_some_and(|(word, _)| matches!(&*word.form, "all" | "both" | "each" | "last"));
            if every && !short {
                (who.partitive, who.reference) = (false, Reference::Known);
                (who.size, who.quantity) = (who.size.or(size(document, that)), that.quantity);
            }
        } else if let Some(body) = syntax.complement(noun, "of").filter(|_| this.has(Tags::GENERIC)) {
            // "a member of the security forces"
            let that = &syntax.nouns[body];
            who.tags |= (that.tags | that.modifiers) & (FORCES | Tags::MILITANT);
        }
        who
    }

    /// A noun and its conjuncts as one group, for "they".
    pub fn of_list(document: &Document<'_>, noun: usize) -> Self {
        let mut members = document.syntax.conjuncts(noun).map(|noun| Self::of(document, noun));
        let first = members.next().unwrap_or_default();
        members.fold(first, |all, next| Self {
            noun,
            size: all.size.zip(next.size).map(|(a, b)| a.saturating_add(b)),
            ..Self::default()
        })
    }

    /// Takes in what one noun says of the same people.
    pub fn describe(&mut self, document: &Document<'_>, noun: usize) {
        let that = &document.syntax.nouns[noun];
        self.take_kind(that, noun);
        if self.size != Some(1) {
            return;
        }
        if let Some(name) = that.name.map(|name| &document.names[name]).filter(|_| is_personal_name(document, that)) {
            self.name = self.name.or(Some(name.fullest));
        }
        self.age = self.age.or_else(|| years(document, that.age?));
    }

    fn take_kind(&mut self, that: &Noun<'_>, noun: usize) {
        if !that.has(Tags::PERSON) && !that.is_bare_number() {
            return;
        }
        let plain = !that.has(Tags::KIN | Tags::CIVILIAN | FORCES | FIGHTERS);
        let sides = if plain { FORCES | FIGHTERS | Tags::CIVILIAN } else { Tags::empty() };
        self.tags |= that.tags | (that.modifiers & (sides | Tags::CHILD | Tags::VICTIM));
        let sex = if that.has(Tags::MALE | Tags::FEMALE) { that.tags } else { that.modifiers };
        if sex.intersects(Tags::MALE | Tags::FEMALE) && !that.possessed || that.has(Tags::MALE | Tags::FEMALE) {
            self.female = self.female.or(Some(sex.contains(Tags::FEMALE)));
        }
        let unqualified = that.tokens.len() <= 2 || that.name.is_some();
        if that.has(Tags::OFFICER)
            && unqualified
            && !self.tags.intersects(FORCES | FIGHTERS)
            && !that.with(Tags::INSTITUTION)
        {
            self.tags |= Tags::POLICE;
        }
        if that.head.is_some() && !that.pronoun && !that.has(Tags::GENERIC) {
            self.role = self.role.or(Some(noun));
        }
    }

    /// Takes in what another mention says of the same people.
    pub fn absorb(&mut self, other: &Self) {
        self.name = self.name.or(other.name);
        self.age = self.age.or(other.age);
        self.female = self.female.or(other.female);
        self.role = self.role.or(other.role);
        self.harmed_by = self.harmed_by.or(other.harmed_by);
        self.tags |= other.tags - Tags::OTHER;
    }

    pub fn is_one(&self) -> bool {
        self.size == Some(1)
    }

    pub fn is_child(&self) -> Option<bool> {
        match self.age {
            Some(age) => Some(age <= CHILDHOOD),
            None if self.tags.contains(Tags::CHILD) => Some(true),
            None => self.tags.intersects(Tags::ADULT | FORCES).then_some(false),
        }
    }

    pub fn side(&self) -> Option<Allegiance> {
        match () {
            () if self.tags.intersects(FIGHTERS) => Some(Allegiance::Fighters),
            () if self.tags.intersects(FORCES) => Some(Allegiance::Forces),
            () => self.tags.contains(Tags::CIVILIAN).then_some(Allegiance::Civilians),
        }
    }

    /// Whether the words say no more than "people".
    pub fn is_generic(&self) -> bool {
        self.role.is_none() && self.name.is_none() && self.side().is_none()
    }

    pub fn group(&self) -> Option<Group> {
        let adult = self.tags.contains(Tags::ADULT) && !self.tags.contains(Tags::KIN);
        Some(match () {
            () if self.tags.intersects(FIGHTERS) => Group::Attackers,
            () if self.tags.contains(Tags::POLICE) => Group::Police,
            () if self.tags.contains(Tags::SOLDIER) => Group::Soldiers,
            () if self.is_child() == Some(true) => Group::Children,
            () if self.tags.contains(Tags::CIVILIAN) => Group::Civilians,
            () if adult && self.female == Some(true) => Group::Women,
            () if adult && self.female == Some(false) => Group::Men,
            () => return None,
        })
    }
}

/// Whether one number counts a whole list: "224 passengers and crew", "60 men, women and children".
pub(crate) fn shares_its_number(document: &Document<'_>, noun: usize) -> bool {
    let syntax = &document.syntax;
    let this = &syntax.nouns[noun];
    let is_bare = |at: usize| {
        let that = &syntax.nouns[at];
        let many = that.plural || that.has(Tags::COLLECTIVE);
        that.has(Tags::PERSON)
            && many
            && that.tokens.len() == 1
            && that.quantity.is_none()
            && !that.pronoun
            && !that.has(Tags::OTHER)
    };
    let numbered = this.quantity.is_some_and(|at| document.quantities[at].value > Some(2.0));
    let mut rest = syntax.conjuncts(noun).skip(1).peekable();
    numbered
        && this.has(Tags::PERSON)
        && !this.has(Tags::GENERIC)
        && syntax.first_conjunct(noun) == noun
        && rest.peek().is_some()
        && rest.all(is_bare)
}

/// Whether the tokens end in "all but", so that those who follow are the exception.
pub(crate) fn ends_in_all_but(tokens: &[Token<'_>]) -> bool {
    matches!(tokens, [.., all, but] if all.is("all") && (but.is("but") || but.is("except")))
}

/// "nearly all 90", "not all of the 12"
fn falls_short(document: &Document<'_>, noun: &Noun<'_>) -> bool {
    let short = |at: usize| ["nearly", "almost", "virtually", "not"].iter().any(|form| document.tokens[at].is(form));
    let start = noun.tokens.start;
    (start.max(1)..noun.tokens.end.min(start + 2)).any(|at| document.tokens[at].is("all") && short(at - 1))
}

/// "some of", "both of", "the last of"
fn is_quantifier(noun: &Noun<'_>) -> bool {
    let last = noun.has(Tags::ORDINAL) && noun.head.as_ref().is_some_and(|(word, _)| &*word.form == "last");
    last || (noun.pronoun && !noun.has(Tags::SUBJECT | Tags::OBJECT | Tags::REFLEXIVE))
}

/// "Five families" are more than five people.
pub(crate) fn counts_groups(document: &Document<'_>, noun: &Noun<'_>) -> bool {
    // "22 crew" are 22 people.
    let is_plural = noun.head.as_ref().is_some_and(|(_, head)| document.words(head).ends_with(['s', 'S']));
    noun.has(Tags::COLLECTIVE) && noun.plural && is_plural
}

fn size(document: &Document<'_>, noun: &Noun<'_>) -> Option<u64> {
    // "not one person", "not a single passenger"
    let not_one = matches!(
        &document.tokens[noun.tokens.start.saturating_sub(1)..noun.tokens.end],
        [not, one, next, ..] if not.is("not") && (one.is("one") || (one.is("a") && next.is("single")))
    );
    if noun.has(Tags::NEGATIVE) || noun.with(Tags::NEGATIVE) || not_one {
        return Some(0);
    } else if counts_groups(document, noun) {
        return None;
    }
    // In "a class nine pupil" the number only labels.
    let labelled = noun.with(Tags::INDEFINITE) && !noun.with(Tags::OTHER) && !noun.plural && noun.head.is_some();
    if let Some(quantity) = noun.quantity.filter(|_| !labelled).map(|quantity| &document.quantities[quantity]) {
        return quantity
            .value
            .filter(|value| value.fract() == 0.0 && quantity.unit.is_none())
            .map(|value| value as u64);
    }
    // In "both Ruiz and her driver", each is one.
    if noun.has(Tags::PAIR) || (noun.with(Tags::PAIR) && noun.plural) {
        return Some(2);
    }
    // "guards Ana Ruiz and Ben Okon"
    if noun.name.is_some_and(|name| {
        document.names[name].kind == NameKind::Person
            && document.names[name].tokens.end == noun.tokens.end
            && document.names[name].tokens.len() > 1
    }) && noun.has(Tags::PERSON)
    {
        return Some(1);
    }
    // "a police personnel"
    let many = noun.plural && (!noun.with(Tags::INDEFINITE) || noun.with(Tags::OTHER));
    let some = is_quantifier(noun) && !noun.has(Tags::PERSON);
    (!many && !some && !noun.has(Tags::COLLECTIVE | Tags::AMOUNT)).then_some(1)
}

fn years(document: &Document<'_>, age: usize) -> Option<u32> {
    let quantity = &document.quantities[age];
    let unit = quantity.unit.as_ref().and_then(|unit| unit.size).unwrap_or(1.0);
    Some((quantity.value.filter(|_| quantity.low == quantity.high)? * unit + 0.01) as u32)
}

/// Whoever is harmed is a person, so a bare name of no sure kind is a person's too.
fn is_personal_name(document: &Document<'_>, noun: &Noun<'_>) -> bool {
    let Some(name) = noun.name else { return false };
    let bare = noun.head.is_none() && noun.quantity.is_none() && !noun.plural;
    document.names[name].kind == NameKind::Person || (bare && !noun.with(Tags::DEFINITE | Tags::INDEFINITE))
}

/// Which nouns pass for people.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PeopleWords {
    /// Only words that are known to mean people.
    Known,
    /// Unknown words and names too, since the verb is seldom said of anything else.
    UnknownToo,
}

/// The nouns of the people whom a noun and its conjuncts stand for.
pub(crate) fn people(document: &Document<'_>, noun: usize, accepted: PeopleWords) -> SmallVec<[usize; 4]> {
    let mut found = SmallVec::new();
    let separate = if shares_its_number(document, noun) { 1 } else { usize::MAX };
    for conjunct in document.syntax.conjuncts(noun).take(separate) {
        collect(document, conjunct, accepted, &mut found);
    }
    found
}

fn collect(document: &Document<'_>, noun: usize, accepted: PeopleWords, found: &mut SmallVec<[usize; 4]>) {
    let syntax = &document.syntax;
    let this = &syntax.nouns[noun];
    let complement = syntax.complement(noun, "of");
    if let Some(members) = complement.filter(|_| this.has(Tags::AMOUNT | Tags::COLLECTIVE) && this.quantity.is_none()) {
        // "a group of five men", "a family of four"
        let that = &syntax.nouns[members];
        if that.quantity.is_some() || that.plural {
            return syntax.conjuncts(members).for_each(|member| collect(document, member, accepted, found));
        }
    }
    if let Some(whole) = complement.filter(|_| this.is_bare_number() || is_quantifier(this)) {
        let of_theirs = accepted == PeopleWords::UnknownToo
            && syntax.nouns[whole].possessed
            && !syntax.nouns[whole].has(Tags::ANIMAL);
        if is_people(document, whole, accepted) || syntax.nouns[whole].pronoun || of_theirs {
            found.push(noun);
        }
    } else if is_people(document, noun, accepted) || (this.pronoun && this.plural) {
        found.push(noun);
    }
}

fn is_people(document: &Document<'_>, noun: usize, accepted: PeopleWords) -> bool {
    let this = &document.syntax.nouns[noun];
    let is_body = |name: usize| {
        let name = &document.names[name];
        name.kind == NameKind::Organisation && name.tokens.end >= this.tokens.end && name.tokens.len() > 2
    };
    // "the Centre for Human Rights" is nobody, whatever words it is made of.
    if this.quantity.is_none() && this.with(Tags::DEFINITE) && this.name.is_some_and(is_body) {
        return false;
    }
    if this.has(Tags::PERSON) {
        let pet = this.with(Tags::ANIMAL) && this.name.is_some();
        // "400 head of cattle"
        let herd = this.has(Tags::BODY_PART)
            && document.syntax.complement(noun, "of").is_some_and(|of| document.syntax.nouns[of].has(Tags::ANIMAL));
        return !this.has(Tags::SPEAKER) && !pet && !herd;
    }
    if this.is_bare_number() {
        return !this.has(Tags::AMOUNT) && !counts_things(document, noun);
    }
    let named = || document.syntax.descriptions(noun).any(|at| document.syntax.nouns[at].has(Tags::PERSON));
    let counted = this.quantity.is_some() || this.with(Tags::INDEFINITE);
    let place = this.name.is_some_and(|name| document.names[name].kind == NameKind::Place);
    // A place that is listed after a person belongs to some other phrase.
    let stray = matches!(this.link, Link::Conjunct(_)) && (place || !counted && this.head.is_some());
    let abbreviated = this.head.as_ref().is_some_and(|(_, head)| document.tokens[head.start].has_capital());
    // What is counted beside "people" is something else.
    let beside_people = matches!(this.link, Link::Conjunct(first) if !abbreviated && this.plural && this.head.is_some()
        && document.syntax.nouns[first].head.as_ref().is_some_and(|(word, _)| *word.form == *"people"));
    let introduced = counted || this.name.is_some() || this.possessed || (this.with(Tags::DEFINITE) && abbreviated);
    let unknown =
        this.is_unknown() && !stray && !beside_people && introduced && (counted || !this.plural) && !(place && counted);
    !this.has(Tags::ANIMAL) && (named() || (accepted == PeopleWords::UnknownToo && unknown))
}

/// Whether a bare number borrows a noun that is not people: "killed ten cattle and injured four".
fn counts_things(document: &Document<'_>, noun: usize) -> bool {
    let syntax = &document.syntax;
    let first = syntax.sentences[syntax.nouns[noun].sentence].nouns.start;
    let mut counted =
        syntax.nouns[first..noun].iter().rev().filter(|that| that.quantity.is_some() && that.head.is_some());
    counted.next().is_some_and(|that| that.has(Tags::ANIMAL) && matches!(that.link, Link::Object(_) | Link::Free))
}
