//! The actor that some words name or describe: its usual name, its type and its state.

use crossread_find::phrases::names::NameKind;
use crossread_find::{Document, EventCue, Mark, Phrase, Pos, Shape, Tags, Token, Tokens, Word};
use crossread_model::{Actor, ActorType, made};
use crossread_places::{Form, Gazetteer, Key, Level, Place};

use crate::attribution::one_line;

/// How many words after a nationality may say whose forces it means: "Syrian air force".
const FORCE_REACH: usize = 3;
/// A namesake is looked for among so many of a report's names.
const MOST_NAMES: usize = 512;
/// In tokens: the longest name of a person, and of an actor in the lexicon.
const LONGEST_PERSON: usize = 6;
const LONGEST_LISTED: usize = 8;

fn actor(name: &str, actor_type: Option<ActorType>) -> Actor {
    made!(Actor { name: one_line(name), actor_type })
}

/// The actor of some words that are labelled as one. `None` where they name nobody, as "gunmen" does.
pub(crate) fn named_by(document: &Document<'_>, words: Tokens) -> Option<Actor> {
    let name_at = |at: usize| match *document.phrase_of.get(at)? {
        Phrase::Name(name) => Some(&document.names[name as usize]),
        _ => None,
    };
    let last = words.end.checked_sub(1).filter(|&last| last >= words.start)?;
    let start = name_at(words.start).map_or(words.start, |name| name.tokens.start);
    let end = name_at(last).map_or(words.end, |name| name.tokens.end);
    if let Some(listed) = listed_around(document, &words) {
        return Some(listed);
    }
    // A label on "Syrian" in "Syrian Observatory for Human Rights" accuses neither the monitor nor the state.
    let is_person =
        name_at(last).is_some_and(|name| name.kind == NameKind::Person && name.tokens.len() <= LONGEST_PERSON);
    let is_nation =
        Words { document, tokens: words.clone() }.country_at(words.start, true).is_some_and(|(at, _)| at == words);
    let is_fragment = 2 * words.len() < end - start && !is_person;
    let names_more = is_nation && (start..end) != words && !document.tokens[words.end..end].iter().all(is_of_force);
    if is_fragment || names_more || (is_nation && start < words.start) {
        return Words { document, tokens: start..end }.state(false).filter(|_| end - start <= LONGEST_PERSON);
    }
    let goes_on = |&at: &usize| is_of_force(&document.tokens[at]);
    let sentence_end = document.sentences[document.sentence_of(last)].tokens.end;
    let wide = start..end + (end..sentence_end).take(FORCE_REACH).take_while(goes_on).count();
    let (own, wide) = (Words { document, tokens: start..end }, Words { document, tokens: wide });
    if own.is_shared_surname() {
        return None;
    }
    let is_proper = document.tokens[start..end].iter().any(|it| it.has_capital() && it.word.pos.is_empty());
    (own.listed().or_else(|| wide.state(true)).or_else(|| own.organisation(true)))
        .or_else(|| wide.own_forces())
        .or_else(|| own.person())
        .or_else(|| wide.described())
        .or_else(|| (is_proper || name_at(start).is_some()).then(|| actor(document.words(&(start..end)), None)))
}

fn is_of_force(token: &Token<'_>) -> bool {
    token.word.cues(EventCue::FORCE) || token.word.has(Tags::MILITANT) || side(token.word).is_some() || token.is("air")
}

/// The actor of the lexicon whose longer name holds some words: "Levant" in "Islamic State of Iraq and the Levant".
fn listed_around(document: &Document<'_>, words: &Tokens) -> Option<Actor> {
    let holds = |at: usize| listed_at(document, at).filter(|&(_, length)| at + length >= words.end);
    (words.start.saturating_sub(LONGEST_LISTED)..words.start).find_map(holds).map(|(actor, _)| actor)
}

/// The actor of a noun group, if it is plainly an armed side.
pub(super) fn armed_side(document: &Document<'_>, tokens: Tokens) -> Option<Actor> {
    let words = Words { document, tokens };
    (words.listed().or_else(|| words.state(false)).or_else(|| words.organisation(false)))
        .or_else(|| words.own_forces())
        .or_else(|| words.described())
}

struct Words<'d, 'a> {
    document: &'d Document<'a>,
    tokens: Tokens,
}

impl Words<'_, '_> {
    fn person(&self) -> Option<Actor> {
        let (name, ..) = self.names().find(|&(.., kind)| kind == NameKind::Person)?;
        let fullest = &self.document.names[self.document.names[name].fullest];
        Some(actor(self.document.words(&fullest.tokens), Some(ActorType::Individual)))
    }

    /// A surname that a suspect shares with a brother or a victim must not accuse either.
    fn is_shared_surname(&self) -> bool {
        let (document, names) = (self.document, &self.document.names);
        let surname = |tokens: &Tokens| document.tokens[tokens.end - 1].text;
        let mut bare = self.names().filter(|(_, tokens, kind)| *kind == NameKind::Person && tokens.len() == 1);
        let Some((own, tokens, _)) = bare.next() else { return false };
        let mut people = names.iter().take(MOST_NAMES).filter(|it| it.kind == NameKind::Person && it.tokens.len() > 1);
        people.any(|it| it.fullest != names[own].fullest && surname(&it.tokens) == surname(&tokens))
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

    fn listed(&self) -> Option<Actor> {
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

    /// "the Syrian army". Where the words are labelled as an actor, so is "Israel", "Russian" or "Moscow".
    fn state(&self, is_actor: bool) -> Option<Actor> {
        let (words, country) = self.tokens.clone().find_map(|at| self.country_at(at, is_actor))?;
        let rest = &self.document.tokens[words.end.min(self.tokens.end)..self.tokens.end];
        // "Syrian rebel forces" are not the state's.
        if rest.iter().any(|token| {
            token.word.has(Tags::MILITANT) && !token.is("fighter")
                || side(token.word).is_some()
                || token.is("opposition")
        }) {
            return None;
        }
        let force = self.force_from(words.end).filter(|force| force.start <= words.end + 2);
        let in_longer_name =
            self.names().any(|(_, name, kind)| kind == NameKind::Organisation && name.len() > words.len());
        if force.is_none() && (!is_actor || in_longer_name) {
            return None;
        }
        let name = force.map_or(country.name(), |force| self.document.words(&(words.start..force.end)));
        Some(made!(Actor {
            country_code: Some(country.country_code().to_owned()),
            ..actor(name, Some(ActorType::State))
        }))
    }

    /// A country's name or its people's. Where it is an actor by itself, its capital's too.
    fn country_at(&self, at: usize, is_actor: bool) -> Option<(Tokens, Place<'static>)> {
        let first = self.token(at).filter(|token| token.has_capital())?;
        let in_person = matches!(self.document.phrase_of[at], Phrase::Name(name) if self.document.names[name as usize].kind == NameKind::Person);
        if in_person || (first.word.can_be(Pos::FUNCTION) && first.shape != Shape::Upper) {
            return None;
        }
        (at + 1..=self.tokens.end.min(at + 3)).rev().find_map(|end| {
            let last = &self.document.tokens[end - 1];
            let mut bearers = Gazetteer::builtin().find(Key::of(self.document.words(&(at..end)))).take(4);
            let metonym = is_actor && self.tokens == (at..end);
            let (place, _) = bearers.find(|&(place, form)| {
                form != Form::Abbreviation && (place.level() == Level::Country || (metonym && place.is_capital()))
            })?;
            (last.has_capital() && !self.is_label(&(at..end))).then(|| (at..end, place.country()))
        })
    }

    fn organisation(&self, is_actor: bool) -> Option<Actor> {
        let words = &self.document.tokens[self.tokens.clone()];
        let militant = words.iter().any(|token| token.word.has(Tags::MILITANT) || side(token.word).is_some());
        self.names().filter(|&(.., kind)| kind == NameKind::Organisation).find_map(|(name, tokens, _)| {
            let own = &self.document.tokens[tokens.clone()];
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
            (is_actor || militant || force || fighting).then(|| actor(name, actor_type))
        })
    }

    /// "government forces", "the regime", "officers": those of the country where it happened.
    fn own_forces(&self) -> Option<Actor> {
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
            return officers.then(|| actor("police", Some(ActorType::State)));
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
        (name != "forces" && name != "force").then(|| actor(&name, Some(ActorType::State)))
    }

    /// "rebels", "Kurdish militants". "Gunmen" and "militants" alone say that nobody knows.
    fn described(&self) -> Option<Actor> {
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
        (actor_type.is_some() || start.is_some()).then(|| actor(&name, actor_type))
    }
}

/// The type that a common noun gives.
fn side(word: &Word) -> Option<ActorType> {
    word.event.as_ref().filter(|event| event.actor.is_none())?.side
}

/// The actor of the lexicon whose name starts at a token, and the name's length.
fn listed_at(document: &Document<'_>, at: usize) -> Option<(Actor, usize)> {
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
    let mut party = actor(event.actor.as_deref()?, event.side);
    party.country_code = event.state.as_deref().filter(|_| event.side == Some(ActorType::State)).map(str::to_owned);
    is_written.then_some((party, length))
}
