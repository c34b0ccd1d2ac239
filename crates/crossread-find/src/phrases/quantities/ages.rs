//! Ages, which news gives in many forms and which must never be taken for counts of people.

use super::numeral::Numeral;
use super::tags::QuantityTags;
use super::{Bound, Line, Quantity, Unit};
use crate::phrases::names::NameKind;
use crate::{Mark, Phrase, Pos, Shape, Tags, Token};

const OLDEST: f64 = 115.0;
const SECONDS_IN_YEAR: f64 = 31_557_600.0;

pub fn years() -> Unit {
    Unit::new("age", "years", Some(1.0))
}

/// An age is measured in years, whatever it is written in.
fn from_duration(unit: &Unit) -> Option<Unit> {
    let size = unit.size.filter(|_| unit.measure == "duration")?;
    Some(Unit::new("age", &unit.name, Some(size / SECONDS_IN_YEAR)))
}

/// The unit and the end of "old" or "of age" after a duration.
pub fn old(line: &Line<'_, '_>, unit: &Unit, at: usize) -> Option<(Unit, usize)> {
    let at = at + usize::from(line.mark(at) == Mark::Hyphen);
    let (_, length) = line.entry(at, |senses| senses.has(QuantityTags::OLD))?;
    Some((from_duration(unit)?, at + length))
}

fn is_age(quantity: &Quantity) -> bool {
    quantity.unit.as_ref().is_some_and(|unit| unit.measure == "age")
}

/// The unit of an age that only the words around it show to be one.
pub fn unit_from_context(
    line: &Line<'_, '_>,
    quantity: &Quantity,
    numeral: &Numeral,
    previous: Option<&Quantity>,
) -> Option<Unit> {
    let (start, end) = (quantity.tokens.start, quantity.tokens.end);
    let value = quantity.value.filter(|&value| value <= OLDEST)?;
    let unit = quantity.unit.as_ref().map_or_else(|| Some(years()), from_duration)?;
    let counts = quantity.unit.is_none() && (counts_people(line, end) || line.has(end, Tags::OTHER));
    let named = super::follows(line, start, QuantityTags::AGE) && !counts;
    let listed = previous.is_some_and(|previous| continues_list(line, previous, quantity, numeral)) && !counts;
    let plain = quantity.bound == Bound::Exact && value.fract() == 0.0 && !counts;
    // Among durations, only a baby's months are written as a bare age.
    let bare = plain && (quantity.unit.is_none() || unit.name == "months" || numeral.digits && unit.name == "years");
    let aside = bare && is_aside(line, quantity, numeral);
    let told_apart = plain && quantity.unit.is_none() && numeral.digits && is_one_of_them(line, quantity, previous);
    let young = quantity.unit.is_none() && !counts && is_age_limit(line, quantity);
    (named
        || listed
        || aside
        || told_apart
        || young
        || (plain && quantity.unit.is_none() && is_predicate(line, start, end)))
    .then_some(unit)
}

/// "one 16 and the other 17"
fn is_one_of_them(line: &Line<'_, '_>, quantity: &Quantity, previous: Option<&Quantity>) -> bool {
    let (before, end) = (quantity.tokens.start.wrapping_sub(1), quantity.tokens.end);
    let follows_age = previous.is_some_and(|previous| is_age(previous) && previous.tokens.end + 4 > before);
    let alone = line.mark(end) == Mark::Comma || line.mark(end) == Mark::Stop || line.is(end, "and");
    alone && (line.is(before, "one") || (follows_age && line.has(before, Tags::OTHER)))
}

/// "children under eight"
fn is_age_limit(line: &Line<'_, '_>, quantity: &Quantity) -> bool {
    let start = quantity.tokens.start;
    line.is(start, "under") && line.has(start.wrapping_sub(1), Tags::PERSON) && !line.starts_noun(quantity.tokens.end)
}

fn counts_people(line: &Line<'_, '_>, at: usize) -> bool {
    line.has(at, Tags::PERSON) && !line.can_be(at, Pos::PRONOUN) && line.can_be(at, Pos::PLURAL)
}

/// "Ages 13, 17 and 19", but not the count in "a boy aged 13 and two neighbours".
fn continues_list(line: &Line<'_, '_>, previous: &Quantity, quantity: &Quantity, numeral: &Numeral) -> bool {
    let between = &line.tokens[previous.tokens.end..quantity.tokens.start];
    let links = |token: &Token<'_>| token.mark == Mark::Comma || token.is("and") || token.is("or") || token.is("&");
    let bare = line.before(previous.tokens.end).is_some_and(|last| !last.word.number.has(QuantityTags::OLD));
    let end = quantity.tokens.end;
    // After ", and" a new clause may begin: "Ruiz, 34, and two were hurt".
    let may_be_subject = between.len() > 1 || between.iter().all(|token| token.mark == Mark::Comma);
    let goes_on = line.starts_noun(end) && !line.can_be(end, Pos::VERB | Pos::ADVERB)
        || line.is(end, "of") && !line.get(end + 1).is_some_and(Token::has_capital)
        || may_be_subject && line.can_be(end, Pos::AUXILIARY | Pos::PAST) && (!numeral.digits || between.len() > 1);
    is_age(previous) && bare && (1..=2).contains(&between.len()) && between.iter().all(links) && !goes_on
}

/// "Ruiz, 34,", "Ruiz (34)", "two men, both 24,", "the sisters, 8 and 11,"
fn is_aside(line: &Line<'_, '_>, quantity: &Quantity, numeral: &Numeral) -> bool {
    let (start, end) = (quantity.tokens.start, quantity.tokens.end);
    let qualified = ["both", "all", "then", "now", "also"].iter().any(|word| line.is(start.wrapping_sub(1), word));
    let Some(owner_at) = start.checked_sub(2 + usize::from(qualified)) else { return false };
    let owner = &line.tokens[owner_at];
    let kind = match line.phrase(owner_at) {
        Phrase::Name(index) => Some(line.document.names[index as usize].kind),
        Phrase::Time(_) => return false,
        _ => None,
    };
    let person = kind == Some(NameKind::Person) || owner.word.has(Tags::PERSON);
    let may_be_person = person || (owner.has_capital() && numeral.digits) || owner.mark == Mark::CloseQuote;
    match (line.mark(owner_at + 1), line.mark(end)) {
        (Mark::OpenBracket, Mark::CloseBracket | Mark::Comma) => {
            may_be_person && kind != Some(NameKind::Place) && !owner.word.can_be(Pos::PLURAL)
        }
        (
            Mark::Comma,
            Mark::Comma | Mark::Stop | Mark::Semicolon | Mark::Dash | Mark::OpenBracket | Mark::CloseBracket,
        ) => may_be_person,
        (Mark::Comma | Mark::Dash | Mark::OpenBracket, Mark::None) if may_be_person && numeral.digits => {
            let next = |test: fn(&Token<'_>) -> bool| line.get(end + 1).is_some_and(test);
            let singular_verb = ["was", "is", "has", "who", "said"].iter().any(|word| line.is(end, word));
            let named = kind == Some(NameKind::Person);
            let is_one_of = |words: &[&str]| words.iter().any(|word| line.is(end, word));
            let another_age =
                line.is(end, "and") && next(|next| next.shape == Shape::Digits) && !line.starts_noun(end + 2);
            let goes_on = line.mark(owner_at + 1) == Mark::Comma && line.can_be(end, Pos::PAST | Pos::FUNCTION);
            let rules = [
                ("before another age", another_age),
                (
                    "before a home town or a name",
                    named && is_one_of(&["of", "from", "and"]) && next(|next| next.has_capital()),
                ),
                ("too many for the verb", singular_verb && quantity.value > Some(1.0) && owner.has_capital()),
                ("with its second comma left out", named && goes_on && !is_one_of(&["of", "were"])),
            ];
            rules.iter().any(|&(_, holds)| holds)
        }
        _ => false,
    }
}

/// "She was 34.", "who had just turned 18"
fn is_predicate(line: &Line<'_, '_>, start: usize, end: usize) -> bool {
    let skips = |at: &usize| line.can_be(*at, Pos::ADVERB | Pos::HAVE) && !line.can_be(*at, Pos::PRONOUN);
    let Some(verb) = (0..start).rev().find(|at| !skips(at)) else { return false };
    let Some(subject) = (0..verb).rev().find(|at| !skips(at) && !line.can_be(*at, Pos::MODAL)) else { return false };
    let turned = line.is(verb, "turned") || line.is(verb, "turns") || line.is(verb, "turn");
    let one_person = match line.phrase(subject) {
        Phrase::Name(index) => line.document.names[index as usize].kind == NameKind::Person,
        _ => line.is(subject, "who") || (line.has(subject, Tags::PERSON) && line.can_be(subject, Pos::SINGULAR)),
    };
    let complete = line.mark(end) != Mark::None || line.can_be(end, Pos::FUNCTION) || !line.is_free(end);
    let is_one = line.is(start, "one") || line.is(end, "of");
    (turned || (one_person && (line.is(verb, "was") || line.is(verb, "is")))) && complete && !is_one
}

/// Gives the unit of "8- and 10-year-olds" or "8, 9 and 12 years old" to the numbers before the last.
pub fn share_backwards(line: &Line<'_, '_>, found: &mut [Quantity]) {
    for index in (1..found.len()).rev() {
        let (earlier, later) = (&found[index - 1], &found[index]);
        let between = &line.tokens[earlier.tokens.end..later.tokens.start];
        let suspended = line.is_suspended_hyphen(earlier.tokens.end) && between.len() <= 4;
        let linked = matches!(between, [link] if link.mark == Mark::Comma || link.is("and"));
        // In "killed two and 14-year-old Ana", the age belongs to one noun.
        let predicate = !line.tokens[later.tokens.clone()].iter().any(|token| token.mark == Mark::Hyphen);
        // "a five year and a six year old"
        let lacks_old = matches!(between, [link, article] if link.is("and") && article.word.has(Tags::INDEFINITE))
            && line.has(earlier.tokens.start.wrapping_sub(1), Tags::INDEFINITE)
            && earlier.unit.as_ref().is_some_and(|unit| unit.name == "years" && unit.measure == "duration");
        if is_age(later) && (lacks_old || earlier.unit.is_none() && (suspended || (linked && predicate))) {
            found[index - 1].unit = found[index].unit.clone();
        }
    }
}
