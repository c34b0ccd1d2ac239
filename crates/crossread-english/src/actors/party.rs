//! The actors that some words name or describe.

use crossread_model::{Actor, ActorType, EventKind, made};
use crossread_places::{Form, Gazetteer, Key, Level, Place};
use crossread_syntax::phrases::names::{NameKind, NameWord};
use crossread_syntax::speech::SpeechWord;
use crossread_syntax::{Document, EventCue, Mark, Phrase, Pos, Shape, Tags, Token, Tokens, Word};

use crate::attribution::one_line;

#[derive(Debug, Clone)]
pub(super) struct Party {
    pub actor: Actor,
    /// Whether it has a name, and not only a description such as "rebels".
    pub named: bool,
    /// For a state with no word for its forces, how the words name it.
    pub bare: Option<Form>,
}

impl Party {
    fn new(name: &str, actor_type: Option<ActorType>, named: bool) -> Self {
        Self { actor: made!(Actor { name: one_line(name), actor_type }), named, bare: None }
    }

    pub fn is(&self, actor_type: ActorType) -> bool {
        self.actor.actor_type == Some(actor_type)
    }

    pub fn person(document: &Document<'_>, name: usize) -> Self {
        Self::new(
            document.words(&document.names[document.names[name].fullest].tokens),
            Some(ActorType::Individual),
            true,
        )
    }

    pub fn group(name: &str) -> Self {
        Self::new(name, None, true)
    }
}

/// How the words stand in their sentence.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    /// They act, or qualify an attack. Only what is plainly an armed side counts.
    Acting,
    /// They are blamed in so many words, so any organisation will do.
    Accused,
    /// They speak, so a ministry or a capital stands for its state.
    Speaking,
}

/// One for each of "Russian or Syrian warplanes".
pub(super) fn within(document: &Document<'_>, tokens: Tokens, standing: Standing) -> Vec<Party> {
    within_armed(document, tokens, standing, false)
}

/// `armed` says that the words qualify arms which are named elsewhere: "warplanes thought to be Russian".
pub(super) fn within_armed(document: &Document<'_>, tokens: Tokens, standing: Standing, armed: bool) -> Vec<Party> {
    let words = &document.tokens[tokens.clone()];
    let armed = armed || words.iter().any(|token| is_armed(token.word));
    let (mut parties, mut start) = (Vec::new(), tokens.start);
    let parts = |at: usize| {
        let token = &document.tokens[at];
        let in_name = matches!(document.phrase_of[at], Phrase::Name(name) if document.names[name as usize].kind == NameKind::Organisation);
        (token.is("and") || token.is("or")) && !in_name
    };
    for end in tokens.clone().filter(|&at| parts(at)).chain([tokens.end]) {
        parties.extend(Reader { document, tokens: start..end, standing, armed }.party());
        start = end + 1;
    }
    let hedged = words.iter().any(|token| token.word.cues(EventCue::HEDGE) || token.is("or"));
    parties.iter_mut().for_each(|party| party.actor.suspected = hedged);
    parties
}

fn is_armed(word: &Word) -> bool {
    word.cues(EventCue::FORCE | EventCue::ARMS) || names_violence(word)
}

pub(super) fn names_violence(word: &Word) -> bool {
    word.event.as_ref().and_then(|event| event.kind).is_some_and(EventKind::is_violence)
}

struct Reader<'d, 'a> {
    document: &'d Document<'a>,
    tokens: Tokens,
    standing: Standing,
    /// Whether the phrase has a word for a force, its arms or an attack.
    armed: bool,
}

impl Reader<'_, '_> {
    fn party(&self) -> Option<Party> {
        (self.listed().or_else(|| self.state()).or_else(|| self.organisation()))
            .or_else(|| self.own_forces())
            .or_else(|| self.described())
    }

    fn token(&self, at: usize) -> Option<&Token<'_>> {
        self.document.tokens.get(at)
    }

    /// "rebel-held", "anti-government" and "Iranian-backed" name no actor.
    fn is_label(&self, words: &Tokens) -> bool {
        let hyphen = |at: usize| self.token(at).is_some_and(|token| token.mark == Mark::Hyphen);
        let suffix = self
            .token(words.end + usize::from(hyphen(words.end)))
            .is_some_and(|token| token.word.cues(EventCue::LABEL));
        let prefix = words.start.checked_sub(2).filter(|&at| hyphen(at + 1)).and_then(|at| self.token(at));
        (suffix && (hyphen(words.end) || words.end + 1 < self.tokens.end))
            || prefix.is_some_and(|token| token.is("anti") || token.is("non") || token.is("ex"))
    }

    fn listed(&self) -> Option<Party> {
        self.tokens.clone().find_map(|at| {
            let (party, length) = listed_at(self.document, at)?;
            (!self.is_label(&(at..at + length))).then_some(party)
        })
    }

    /// The names that start here, with their kinds.
    fn names(&self) -> impl Iterator<Item = (usize, Tokens, NameKind)> {
        let names = &self.document.names;
        let first = names.partition_point(|name| name.tokens.end <= self.tokens.start);
        let own = (first..names.len()).take_while(|&at| names[at].tokens.start < self.tokens.end);
        own.map(|at| (at, names[at].tokens.clone(), names[at].kind)).filter(|(_, tokens, _)| !self.is_label(tokens))
    }

    /// The words for a force that run on from a token: "air force", "government troops".
    fn force_from(&self, start: usize) -> Option<Tokens> {
        let is_force =
            |&at: &usize| self.document.tokens[at].word.cues(EventCue::FORCE) && !self.is_label(&(at..at + 1));
        let first = (start..self.tokens.end).find(is_force)?;
        let qualified = first > start
            && ["air", "security", "armed", "riot", "special"]
                .iter()
                .any(|word| self.document.tokens[first - 1].is(word));
        Some(first - usize::from(qualified)..(first..self.tokens.end).take_while(is_force).last()? + 1)
    }

    /// "the Syrian army", "Russian warplanes", "Israel"
    fn state(&self) -> Option<Party> {
        let (words, country, form) = self.tokens.clone().find_map(|at| self.country_at(at))?;
        let rest = &self.document.tokens[words.end.min(self.tokens.end)..self.tokens.end];
        // "Syrian rebel forces" are not the state's.
        if rest.iter().any(|token| {
            token.word.has(Tags::MILITANT) && !token.is("fighter")
                || side(token.word).is_some()
                || token.is("opposition")
        }) {
            return None;
        }
        let alone = form != Form::Demonym
            && rest.is_empty()
            && self.document.tokens[self.tokens.start..words.start].iter().all(|token| token.is("the"));
        let speaks = self.standing == Standing::Speaking
            && rest.iter().any(|token| {
                [
                    "ministry",
                    "minister",
                    "official",
                    "officials",
                    "authorities",
                    "president",
                    "spokesman",
                    "spokeswoman",
                ]
                .iter()
                .any(|word| token.is(word))
            });
        let qualifies = if rest.is_empty() {
            self.armed && form == Form::Demonym
        } else {
            rest.iter().take(3).any(|token| is_armed(token.word))
        } && !self.token(words.start.wrapping_sub(1)).is_some_and(|token| token.is("in"));
        if !(alone || speaks || qualifies) {
            return None;
        }
        let force = self.force_from(words.end).filter(|force| force.start <= words.end + 2);
        let bare = force.is_none().then_some(form);
        let name = force.map_or(country.name(), |force| self.document.words(&(words.start..force.end)));
        let mut party = Party::new(name, Some(ActorType::State), true);
        (party.actor.country_code, party.bare) = (Some(country.country_code().to_owned()), bare);
        Some(party)
    }

    /// A country's name or its people's. Where it speaks, its capital's too.
    fn country_at(&self, at: usize) -> Option<(Tokens, Place<'static>, Form)> {
        let first = self.token(at).filter(|token| token.has_capital())?;
        let in_person = matches!(self.document.phrase_of[at], Phrase::Name(name) if self.document.names[name as usize].kind == NameKind::Person);
        if in_person || (first.word.can_be(Pos::FUNCTION) && first.shape != Shape::Upper) {
            return None;
        }
        (at + 1..=self.tokens.end.min(at + 3)).rev().find_map(|end| {
            let last = &self.document.tokens[end - 1];
            let mut bearers = Gazetteer::builtin().find(Key::of(self.document.words(&(at..end)))).take(4);
            let metonym = self.standing == Standing::Speaking && self.tokens == (at..end);
            let (place, form) = bearers.find(|&(place, form)| {
                form != Form::Abbreviation && (place.level() == Level::Country || (metonym && place.is_capital()))
            })?;
            (last.has_capital() && !self.is_label(&(at..end))).then(|| (at..end, place.country(), form))
        })
    }

    fn organisation(&self) -> Option<Party> {
        let words = &self.document.tokens[self.tokens.clone()];
        let militant = words.iter().any(|token| token.word.has(Tags::MILITANT) || side(token.word).is_some());
        self.names().filter(|&(.., kind)| kind == NameKind::Organisation).find_map(|(name, tokens, _)| {
            let own = &self.document.tokens[tokens.clone()];
            let press = own
                .iter()
                .any(|token| token.word.speech.has(SpeechWord::OUTLET) || token.word.name.has(NameWord::AGENCY));
            let force = !militant && own.last().is_some_and(|last| last.is("police") || last.is("guard"))
                || own.iter().any(|token| token.is("police"));
            let fighting = own.iter().any(|token| {
                ["front", "brigade", "brigades", "army", "forces", "movement", "liberation"]
                    .iter()
                    .any(|word| token.is(word))
            });
            let actor_type =
                if force { Some(ActorType::State) } else { words.iter().find_map(|token| side(token.word)) };
            let name = self.document.words(&self.document.names[self.document.names[name].fullest].tokens);
            let is_head = tokens.end == self.tokens.end || self.standing == Standing::Speaking;
            (!press && (militant || force || fighting || (self.standing != Standing::Acting && is_head)))
                .then(|| Party::new(name, actor_type, true))
        })
    }

    /// "government forces", "the regime", "officers": those of the country where it happened.
    fn own_forces(&self) -> Option<Party> {
        let words = &self.document.tokens[self.tokens.clone()];
        let other_side = |(at, token): (usize, &Token<'_>)| {
            (side(token.word).is_some() || token.is("opposition") || token.is("Kurdish"))
                && !self.is_label(&(at..at + 1))
        };
        let former = words.iter().any(|token| token.is("former") || token.is("retired") || token.is("ex"));
        if former || self.tokens.clone().zip(words).any(other_side) {
            return None;
        }
        let Some(force) = self.force_from(self.tokens.start) else {
            let officers = words.last().is_some_and(|last| last.word.has(Tags::OFFICER | Tags::POLICE));
            return officers.then(|| Party::new("police", Some(ActorType::State), false));
        };
        let leader = self.names().find(|(_, name, kind)| {
            *kind == NameKind::Person && name.end <= force.start && force.start <= name.end + 1
        });
        let name = self.document.words(&(leader.map_or(force.start, |(_, name, _)| name.start)..force.end));
        let name = if name.contains(' ') && !self.document.tokens[force.start].has_capital() {
            name.to_owned()
        } else {
            name.to_lowercase()
        };
        (name != "forces" && name != "force").then(|| Party::new(&name, Some(ActorType::State), false))
    }

    /// "rebels", "Kurdish militants". "Gunmen" and "militants" alone say that nobody knows.
    fn described(&self) -> Option<Party> {
        let tokens = &self.document.tokens;
        let at = self.tokens.clone().rfind(|&at| {
            (side(tokens[at].word).is_some() || tokens[at].word.has(Tags::MILITANT)) && !self.is_label(&(at..at + 1))
        })?;
        let is_proper = |&at: &usize| matches!(self.document.phrase_of[at], Phrase::Name(_));
        let start =
            (self.tokens.start..at).rev().take_while(is_proper).last().filter(|&start| !self.is_label(&(start..at)));
        let actor_type = side(tokens[at].word);
        let name = start
            .map_or_else(|| tokens[at].text.to_lowercase(), |start| self.document.words(&(start..at + 1)).to_owned());
        (actor_type.is_some() || start.is_some()).then(|| Party::new(&name, actor_type, false))
    }
}

/// The type that a common noun gives.
fn side(word: &Word) -> Option<ActorType> {
    word.event.as_ref().filter(|event| event.actor.is_none())?.side
}

/// The actor of the lexicon whose name starts at a token, and the name's length.
pub(super) fn listed_at(document: &Document<'_>, at: usize) -> Option<(Party, usize)> {
    let is_actor = |word: &Word| word.event.as_ref().is_some_and(|event| event.actor.is_some());
    let (word, length) = document.longest_entry(at..document.tokens.len(), is_actor)?;
    let (event, words) = (word.event.as_ref()?, &document.tokens[at..at + length]);
    // "IS" is a name only in capitals, and only where its neighbours are not.
    let shouted = || {
        [at.wrapping_sub(1), at + 1]
            .iter()
            .filter_map(|&at| document.tokens.get(at))
            .filter(|token| token.is_word())
            .all(|token| token.shape == Shape::Upper)
    };
    let is_written = match words {
        [only] if !only.word.pos.is_empty() && only.text.len() <= 3 => only.shape == Shape::Upper && !shouted(),
        [only] if only.text.len() <= 3 => only.shape == Shape::Upper || only.text.ends_with(char::is_uppercase),
        _ => words.iter().any(Token::has_capital),
    };
    let mut party = Party::new(event.actor.as_deref()?, event.side, true);
    party.actor.country_code = event.state.as_deref().filter(|_| party.is(ActorType::State)).map(str::to_owned);
    is_written.then_some((party, length))
}
