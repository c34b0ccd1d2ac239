//! The places that a text names, each with its size, its role, and the phrase that it shares with others.

use crossread_find::phrases::names::{Name, NameKind, NameWord};
use crossread_find::{Document, EventCue, Mark, Pos, Tags, Token, Tokens, Word};
use crossread_model::EventKind;
use crossread_places::{self as places, Gazetteer, Key};

use super::scale::{self, Scale};
use super::surroundings::Words;
use crate::{Labelled, Tag};

/// Later names are not read, which bounds the work.
const MOST_MENTIONS: usize = 40;
/// How many tokens may part a name from its preposition, or from the next name of its phrase.
const REACH: usize = 8;
/// A longer run of capitals is no place's name.
const MOST_NAME_TOKENS: usize = 8;

/// What the words before a name make of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum PlaceRole {
    /// "in Oslo", "struck Oslo"
    Scene,
    /// "40 km north of Oslo"
    Landmark,
    /// "Oslo police", "an Oslo school"
    Modifier,
    Dateline,
    /// Where someone is from or goes to, a state as an actor, or a nationality.
    None,
}

#[derive(Debug)]
pub(super) struct PlaceMention {
    pub tokens: Tokens,
    pub sentence: usize,
    pub entry: places::Mention,
    /// `None` for a name that only gives context: a nationality, a local body.
    pub scale: Option<Scale>,
    pub role: PlaceRole,
    /// The index of the first mention of its phrase: "Ely village in Avon County, Ohio" is one phrase.
    pub phrase: usize,
    /// The chance that it is where the main event happened.
    pub scene: f32,
    /// The word that may say whose town it is: "the Kenyan town of Ely".
    pub nation: Option<places::Key>,
}

pub(super) fn find(text: &Labelled<'_, '_>, gazetteer: &Gazetteer) -> Vec<PlaceMention> {
    let document = text.document;
    let scene = |name: &Name| text.chance(&name.tokens, Tag::Scene);
    let mut mentions: Vec<PlaceMention> = Vec::with_capacity(MOST_MENTIONS);
    let wanted =
        |name: &&Name| (name.kind != NameKind::Person || scene(name) > 0.5) && name.tokens.len() <= MOST_NAME_TOKENS;
    // Many countries have a "West".
    let is_bearing = |name: &&Name| {
        name.tokens.len() == 1
            && document.tokens[name.tokens.start].word.name.has(NameWord::BEARING | NameWord::BEFORE_PLACE)
    };
    for name in document.names.iter().filter(wanted).filter(|name| !is_bearing(name)) {
        if mentions.len() == MOST_MENTIONS {
            break;
        }
        let (tokens, sentence) = (name.tokens.clone(), document.sentence_of(name.tokens.start));
        let words = Words { document, sentence: document.sentences[sentence].tokens.clone() };
        let last = mentions.iter().rev().take_while(|last| last.sentence == sentence).find(|last| last.scale.is_some());
        let after_comma =
            last.is_some_and(|last| last.tokens.end + 1 == tokens.start && words.is(last.tokens.end, &[","]));
        let (entry, scale) = scale::describe(&words, name, scene(name) > 0.5, after_comma, gazetteer);
        let is_owner = scale == Some(Scale::Country) && names_owner(&words, &tokens);
        let joined = last.filter(|last| scale.is_some() && !is_owner && joins(&words, &last.tokens, &tokens));
        let role = match joined {
            _ if scale.is_none() => PlaceRole::None,
            _ if document.sentences[sentence].dateline => PlaceRole::Dateline,
            _ if is_owner => PlaceRole::None,
            Some(last) if !matches!(last.role, PlaceRole::Modifier | PlaceRole::None) => last.role,
            _ => role(&words, &tokens),
        };
        let phrase = joined.filter(|last| last.role != PlaceRole::None || role == PlaceRole::None);
        let phrase = phrase.map_or(mentions.len(), |last| last.phrase);
        let is_body = scale.is_none() && name.kind == NameKind::Organisation;
        let entry = if is_body { place_in(document, name, gazetteer) } else { Some(entry) };
        let nation = nation(&words, mentions.last(), tokens.start);
        mentions.extend(entry.map(|entry| PlaceMention {
            tokens,
            sentence,
            entry,
            scale,
            role,
            phrase,
            scene: scene(name),
            nation,
        }));
    }
    mentions
}

fn nation(words: &Words<'_, '_>, last: Option<&PlaceMention>, town: usize) -> Option<places::Key> {
    let named = last.filter(|last| is_town_of(words, last.tokens.end..town)).map(|last| last.entry.key);
    // A nationality that is also a noun for its people is no name.
    let is_people = |&at: &usize| words.document.tokens[at].has_capital() && is_town_of(words, at + 1..town);
    named
        .or_else(|| Some(places::Key::of(words.document.tokens[(town.saturating_sub(5)..town).rfind(is_people)?].text)))
}

/// "town of", "'s northern city of"; but "border town of" may lie across the border, and "-held town of" anywhere.
fn is_town_of(words: &Words<'_, '_>, between: Tokens) -> bool {
    let [first @ .., noun, of] = &words.document.tokens[between.start.min(between.end)..between.end] else {
        return false;
    };
    let describes = |token: &Token<'_>| {
        token.is("'s") || token.word.name.has(NameWord::BEFORE_PLACE) || token.word.pos.is_empty() && token.is_word()
    };
    first.len() <= 2 && first.iter().all(describes) && noun.word.name.has(NameWord::TOWN) && of.is("of")
}

/// The place that starts an organisation's name: "Avon County Sheriff's Office".
fn place_in(document: &Document<'_>, name: &Name, gazetteer: &Gazetteer) -> Option<places::Mention> {
    let ends = (name.tokens.start + 1..name.tokens.end).take(3).rev();
    let entry = |end| places::Mention {
        key: Key::of(document.words(&(name.tokens.start..end))),
        level: None,
        after_comma: false,
    };
    let named = |&end: &usize| end > name.tokens.start + 1 || document.tokens[end - 1].word.pos.is_empty();
    ends.filter(named).map(entry).find(|&entry| gazetteer.likely_level(entry).is_some())
}

/// Whether two names are parts of one address, and not a list of places or a distance between two.
fn joins(words: &Words<'_, '_>, first: &Tokens, second: &Tokens) -> bool {
    let between = first.end..second.start;
    let links = |at: usize| {
        let token = &words.document.tokens[at];
        words.is(at, &["in", "of", "under", "inside", "the", "a", "'s", ",", "-", "("])
            || token.word.name.has(NameWord::PLACE_NOUN | NameWord::PLACE_START)
            || (token.is_word() && !token.word.can_be(Pos::FUNCTION | Pos::VERB | Pos::NOUN))
    };
    let measures = |at: usize| words.document.tokens[at].word.name.has(NameWord::BEARING) && words.is(at + 1, &["of"]);
    let listed = between.len() == 1 && words.is(second.end, &["and"]) && words.is_place(second.end + 1);
    // "It fell on Gaza, Israel said."
    let speaks = words
        .token(second.end)
        .is_some_and(|next| next.word.has(Tags::SAY) && next.word.can_be(Pos::PAST | Pos::THIRD));
    between.len() <= REACH && !listed && !speaks && between.into_iter().all(|at| links(at) && !measures(at))
}

/// Whether a country says whose a thing is, and not where: "a U.S. airstrike", "the U.S. embassy".
fn names_owner(words: &Words<'_, '_>, name: &Tokens) -> bool {
    let Some(next) = words.token(name.end) else { return false };
    let event = words
        .document
        .longest_entry(name.end..words.sentence.end, |word| word.event.is_some())
        .and_then(|(word, _)| word.event.as_ref());
    next.mark == Mark::Hyphen
        || event.is_some_and(|event| {
            event.cues.intersects(EventCue::FORCE | EventCue::ARMS)
                || event.target.is_some()
                || matches!(event.kind, Some(EventKind::Airstrike | EventKind::Shelling))
        }) && !words
            .before(name.start, 1)
            .is_some_and(|token| token.word.name.has(NameWord::SCENE) && next.word.can_be(Pos::VERB))
}

/// Reads back from a name to the word that governs it.
fn role(words: &Words<'_, '_>, name: &Tokens) -> PlaceRole {
    let modifies = |tags| words.token(name.end).is_some_and(|next| next.word.has(tags));
    let otherwise =
        match !modifies(Tags::HOSPITAL) && modifies(Tags::INCIDENT | Tags::POLICE | Tags::BUILDING | Tags::PERSON) {
            true => PlaceRole::Modifier,
            false => PlaceRole::None,
        };
    for at in (words.sentence.start..name.start).rev().take(REACH) {
        let token = &words.document.tokens[at];
        let before = words.before(at, 1).map(|before| before.word);
        let after = |flags| before.is_some_and(|before| before.name.has(flags));
        if words.is(at, &["of", "from"]) {
            if after(NameWord::BEARING) && !words.before(at, 2).is_some_and(|token| token.is("the")) {
                return PlaceRole::Landmark;
            }
            let part = after(NameWord::PLACE_NOUN | NameWord::SCENE)
                || before.is_some_and(|word| word.name.has(NameWord::PLACE_PART) && !word.has(Tags::PERSON))
                || before.is_some_and(|word| word.has(Tags::BUILDING));
            if !(part && token.is("of")) {
                return otherwise;
            }
        } else if sets_scene(token, before) {
            let seat = words.before(at, 1).is_some_and(|token| token.is("based"));
            return if seat || modifies(Tags::PERSON) { otherwise } else { PlaceRole::Scene };
        } else if !(is_within_phrase(token) || (token.mark == Mark::Comma && after(NameWord::PLACE_NOUN))) {
            break;
        }
    }
    otherwise
}

/// "in", "struck", "a landslide buried"
fn sets_scene(token: &Token<'_>, before: Option<&Word>) -> bool {
    let word = token.word;
    let happens_to =
        word.has(Tags::HIT) || word.time.is_happening() || before.is_some_and(|noun| noun.has(Tags::INCIDENT));
    word.name.has(NameWord::SCENE) || (happens_to && word.can_be(Pos::PAST | Pos::THIRD))
}

/// Whether a word can stand between a preposition and its name: "in Kenya's remote northern town of".
fn is_within_phrase(token: &Token<'_>) -> bool {
    let word = token.word;
    token.mark == Mark::Hyphen
        || (token.mark == Mark::None
            && (word.can_be(Pos::DETERMINER | Pos::ADJECTIVE)
                || token.is("'s")
                || word.name.has(NameWord::PLACE_NOUN | NameWord::PLACE_PART)
                || !word.can_be(Pos::FUNCTION | Pos::PAST | Pos::THIRD | Pos::GERUND)))
}
