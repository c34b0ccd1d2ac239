//! How large a named place is, by the nouns beside its name and by the gazetteer.

use crossread_find::phrases::names::{Name, NameKind, NameWord};
use crossread_find::{Mark, Shape, Tags, Token, Tokens};
use crossread_places::{self as places, Form, Gazetteer, Key, Level};

use super::surroundings::Words;

/// The magnitude of about 300,000 people.
pub(super) const FAMOUS: u8 = 55;

/// From the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scale {
    /// A street or a building.
    Site,
    Quarter,
    /// No word says, and the gazetteer does not know it.
    Unknown,
    Town,
    /// A river, an island, a range of hills.
    Feature,
    District,
    Division,
    Country,
    /// A continent or an ocean.
    Wider,
}

/// What to look a name up as, and its scale if it is a place.
pub(super) fn describe(
    words: &Words<'_, '_>,
    name: &Name,
    is_scene: bool,
    after_comma: bool,
    gazetteer: &Gazetteer,
) -> (places::Mention, Option<Scale>) {
    let key = |tokens: &Tokens| Key::of(words.document.words(tokens));
    let Tokens { start, end } = name.tokens;
    let whole = places::Mention { key: key(&name.tokens), level: None, after_comma };
    let is_abbreviation = after_comma && gazetteer.find(whole.key).any(|(_, form)| form == Form::Abbreviation);
    let is_country = |words: &str| {
        gazetteer.find(Key::of(words)).any(|(it, form)| it.level() == Level::Country && form != Form::Abbreviation)
    };
    // "Syrias" is a possessive that has lost its apostrophe.
    let stem = words.document.words(&name.tokens).strip_suffix('s');
    if let Some(stem) = stem.filter(|stem| gazetteer.find(whole.key).next().is_none() && is_country(stem)) {
        return (places::Mention { key: Key::of(stem), ..whole }, None);
    } else if name.kind != NameKind::Place && !is_abbreviation && !is_scene {
        return (whole, None);
    }
    let (first, last) = (&words.document.tokens[start], &words.document.tokens[end - 1]);
    let known = gazetteer.likely_level(whole);
    let is_site = name.kind == NameKind::Organisation;
    let head = Scale::of(last).or(is_site.then_some(Scale::Site)).filter(|_| known.is_none() && end - start > 1);
    let rural = is_rural(words, &name.tokens).then_some(Scale::Division);
    let said = noun_after(words, &name.tokens).or_else(|| noun_before(words, start)).or(head).or(rural);
    let mut entry = places::Mention { level: said.and_then(Scale::level), ..whole };
    // A great city is known by one name, so "Al Mashhad" is some other place.
    let is_article = || first.is("al") && gazetteer.find(key(&(start + 1..end))).all(|(it, _)| it.magnitude() < FAMOUS);
    if head.and_then(Scale::level).is_some() {
        // "Avon District" is listed as "Avon".
        entry.key = key(&(start..end - 1));
    } else if known.is_none()
        && head.is_none()
        && end - start > 1
        && (first.word.name.has(NameWord::BEFORE_PLACE) || first.is("old") || first.is("rural") || is_article())
    {
        // "South Oslo" lies in Oslo, and "al-Rankus" is listed without its article.
        entry.key = key(&(start + 1..end));
    } else if known.is_none() && head.is_none() && end - start > 1 && is_country(last.text) {
        // "Oslo Norway"
        entry.key = key(&(start..end - 1));
    }
    let level = if entry == whole { known } else { gazetteer.likely_level(entry) };
    let in_lexicon = words.document.longest_entry(start..end, |word| word.name.has(NameWord::PLACE));
    // Quarters are often named for provinces.
    let is_in_town = words.is(end, &["neighborhood", "neighbourhood"]);
    let scale = match (said, level) {
        (Some(Scale::Quarter | Scale::Feature), Some(level)) if level > Level::District && !is_in_town => level.into(),
        (Some(said), _) => said,
        (None, _) if known < Some(Level::Division) && in_lexicon.is_some_and(|(_, length)| length == end - start) => {
            Scale::Wider
        }
        (None, Some(level)) => level.into(),
        // A plain word that no list has as a place is a street: "near Law and Elm".
        (None, None) if end - start == 1 && !first.word.pos.is_empty() => Scale::Site,
        (None, None) => Scale::of(first).filter(|&scale| scale == Scale::Feature).unwrap_or(Scale::Unknown),
    };
    (entry, Some(scale))
}

/// "Avon county", but not "the Oslo suburb of Ely" or "an Oslo street".
fn noun_after(words: &Words<'_, '_>, name: &Tokens) -> Option<Scale> {
    let at = name.end + usize::from(words.is(name.end, &["tribal", "refugee"]));
    let scale = words.token(at).filter(|token| token.shape == Shape::Lower).and_then(Scale::of)?;
    let before = words.before(name.start, 1);
    let introduced = before.is_some_and(|token| token.is("the") || token.word.name.has(NameWord::BEFORE_PLACE));
    let named_later = scale == Scale::Town && introduced && words.is(at + 1, &["of", ","]) && words.is_place(at + 2);
    let named_later = named_later && (words.is(at + 1, &["of"]) || words.is(at, &["capital"]));
    (!named_later && !before.is_some_and(|token| token.word.has(Tags::INDEFINITE))).then_some(scale)
}

/// "rural Avon", "Avon's northern countryside": the land around a city goes by its name.
fn is_rural(words: &Words<'_, '_>, name: &Tokens) -> bool {
    let is_between =
        |at: usize| words.token(at).is_some_and(|it| it.is("'s") || it.word.name.has(NameWord::BEFORE_PLACE));
    let mut after = (name.end..name.end + 3).skip_while(|&at| is_between(at));
    words.before(name.start, 1).is_some_and(|it| it.is("rural"))
        || after.next().is_some_and(|at| words.is(at, &["countryside"]))
}

/// "the town of Ely", "the capital, Oslo", "the 900 block of Elm"; but "a village of Avon" lies in Avon.
fn noun_before(words: &Words<'_, '_>, start: usize) -> Option<Scale> {
    let link = words.before(start, 1)?;
    let at = start.checked_sub(1 + usize::from(link.is("of") || link.mark == Mark::Comma))?;
    let noun = words.token(at).filter(|token| token.shape == Shape::Lower)?;
    let indefinite = words.before(at, 1).is_some_and(|token| token.word.has(Tags::INDEFINITE));
    let named = at > 0 && words.is_place(at - 1);
    Scale::of(noun).filter(|scale| match scale {
        Scale::Town | Scale::Division => !indefinite && !named,
        _ => ["block", "corner", "intersection"].iter().any(|word| noun.is(word)) && !named,
    })
}

impl Scale {
    fn of(token: &Token<'_>) -> Option<Self> {
        let scales = [
            (NameWord::SITE, Scale::Site),
            (NameWord::FEATURE, Scale::Feature),
            (NameWord::QUARTER, Scale::Quarter),
            (NameWord::TOWN, Scale::Town),
            (NameWord::DISTRICT, Scale::District),
            (NameWord::DIVISION, Scale::Division),
        ];
        scales.into_iter().find(|&(flag, _)| token.word.name.has(flag)).map(|(_, scale)| scale)
    }

    fn level(self) -> Option<Level> {
        match self {
            Scale::Town => Some(Level::Town),
            Scale::District => Some(Level::District),
            Scale::Division => Some(Level::Division),
            _ => None,
        }
    }
}

impl From<Level> for Scale {
    fn from(level: Level) -> Self {
        match level {
            Level::Town => Scale::Town,
            Level::District => Scale::District,
            Level::Division => Scale::Division,
            Level::Country => Scale::Country,
        }
    }
}
