//! Numbers that name rather than count: codes, roads, houses, telephones, calibres, scores, ordinals.

use super::numeral::{Numeral, Size};
use super::tags::QuantityTags;
use super::{Bound, Line, Quantity, Skip};
use crate::{Gap, Mark, Phrase, Pos, Shape, Tags, Token};

const YEARS: std::ops::RangeInclusive<f64> = 1800.0..=2099.0;
/// The most capitalised words between a house's number and "Street".
const MOST_STREET_WORDS: usize = 4;

/// Refuses a numeral by the way it is joined to its neighbours: "AK-47", "A1", "3rd", "555-0100", "9/11".
pub fn refuse_code(line: &Line<'_, '_>, numeral: &Numeral) -> Result<(), Skip> {
    let (start, end) = (numeral.tokens.start, numeral.tokens.end);
    let skip = || Err(Skip(joined_end(line, end)));
    if let Some(before) = line.before(start).filter(|_| line.is_joined(start)) {
        let sign = before.mark == Mark::Hyphen && before.gap != Gap::None;
        let lead = if before.mark == Mark::Hyphen { start - 1 } else { start };
        let leads = |role| line.entry_before(lead, |senses| senses.has(role)).is_some();
        let tied = before.is_word()
            || before.mark == Mark::Hyphen
            || ["/", "#", "_"].contains(&before.text)
            || (before.text == "."
                && line.before(start - 1).is_some_and(|word| word.shape == Shape::Upper)
                && !line.starts_noun(end + 1)
                && line.get(start).is_some_and(|digits| digits.text.len() == 1));
        let measured = leads(QuantityTags::PREFIX | QuantityTags::MAGNITUDE | QuantityTags::AGE | QuantityTags::SIGN)
            || (before.text == "M" && line.get(start).is_some_and(|digits| digits.text.contains('.')));
        if tied && !sign && !measured && !before.is_abbreviated() {
            return skip();
        }
    }
    if !numeral.digits {
        let ordinal =
            line.is_joined_hyphen(end) && line.plays(end + 1, QuantityTags::ORDINAL) && !line.is(end + 1, "second");
        return if ordinal { skip() } else { Ok(()) };
    }
    let digits = |at: usize| line.get(at).filter(|token| token.shape == Shape::Digits).map_or(0, |t| t.text.len());
    let links = |at: usize| line.is_joined(at) && (line.mark(at) == Mark::Hyphen || line.is(at, "/"));
    let chain = links(end) && digits(end + 1) > 0 && (line.is(end, "/") || (links(end + 2) && digits(end + 3) > 0));
    let round = line.get(end + 1).is_some_and(|last| last.text.ends_with("00") && line.starts_noun(end + 2));
    let local_telephone = digits(start) == 3 && links(end) && digits(end + 1) == 4 && !round;
    let leading_zero = matches!(line.tokens[start].text.as_bytes(), [b'0', b'0'..=b'9', ..]) && digits(start) > 2;
    if chain || local_telephone || leading_zero {
        return skip();
    }
    // The first part of "(555) 555-0100" or of "1800 555 010".
    let rest = end + usize::from(line.mark(end) == Mark::CloseBracket);
    if matches!(digits(start), 3 | 4) && matches!(digits(rest), 3 | 4) && line.is_free(rest) {
        return Err(Skip(joined_end(line, rest + 1) + usize::from(digits(rest + 1) > 0)));
    }
    refuse_suffix(line, numeral)
}

/// Refuses digits with letters joined to them that are no unit: "3rd", "49ers".
pub fn refuse_suffix(line: &Line<'_, '_>, numeral: &Numeral) -> Result<(), Skip> {
    let end = numeral.tokens.end;
    let lettered = line.get(end).is_some_and(|next| next.gap == Gap::None && next.is_word());
    let measured = || line.entry(end, |senses| senses.unit.is_some() || senses.money.is_some()).is_some();
    // A space is often lost before the counted noun: "12people".
    let noun = line.get(end).is_some_and(|next| next.text.len() > 3 && next.word.can_be(Pos::all()));
    if lettered && !measured() && !noun { Err(Skip(joined_end(line, end))) } else { Ok(()) }
}

/// The end of the letters, digits, hyphens and slashes that are joined on here.
fn joined_end(line: &Line<'_, '_>, at: usize) -> usize {
    let joined = |token: &&Token<'_>| {
        token.gap == Gap::None && (matches!(token.mark, Mark::None | Mark::Hyphen) || token.text == "/")
    };
    at + line.tokens[at.min(line.tokens.len())..].iter().take_while(joined).count()
}

/// Refuses a quantity by the words around it.
pub fn refuse_label(line: &Line<'_, '_>, quantity: &Quantity, numeral: &Numeral) -> Result<(), Skip> {
    let end = quantity.tokens.end;
    let measure = quantity.unit.as_ref().map(|unit| unit.measure);
    let refused = is_calibre_or_block(line, quantity, numeral)
        || match measure {
            None if quantity.bound == Bound::Vague => false,
            None if numeral.digits => is_score(line, quantity, numeral) || is_name(line, quantity, numeral),
            None => is_pronoun(line, quantity) || is_name(line, quantity, numeral),
            // "one-off", "two-faced"
            Some("size") => {
                line.before(end).is_some_and(|word| word.text.ends_with("ed") || word.word.can_be(Pos::FUNCTION))
                    || line.plays(end - 1, QuantityTags::IDIOM)
            }
            // "one died and a second was hurt"
            Some("duration") => {
                line.is(quantity.tokens.start, "a")
                    && line.is(end - 1, "second")
                    && line.can_be(end, Pos::AUXILIARY | Pos::PAST)
            }
            Some(_) => false,
        };
    if refused { Err(Skip(joined_end(line, end))) } else { Ok(()) }
}

fn is_calibre_or_block(line: &Line<'_, '_>, quantity: &Quantity, numeral: &Numeral) -> bool {
    let after = numeral.tokens.end + usize::from(line.mark(numeral.tokens.end) == Mark::Hyphen);
    let armed = (quantity.tokens.end..quantity.tokens.end + 3).any(|at| line.has(at, Tags::WEAPON));
    let digits = line.tokens[numeral.tokens.start].text;
    let of_guns = || line.tokens.iter().any(|token| token.word.has(Tags::WEAPON | Tags::ASSAULT));
    let bare_fraction = digits.starts_with('.') && quantity.unit.is_none() && (digits.len() == 3 || of_guns());
    let millimetres = quantity.unit.as_ref().is_some_and(|unit| unit.name == "mm");
    (line.plays(after, QuantityTags::LABELLED) && quantity.value != Some(1.0))
        || bare_fraction
        || (millimetres && armed)
}

/// "89-89", "won 2-3"
fn is_score(line: &Line<'_, '_>, quantity: &Quantity, numeral: &Numeral) -> bool {
    let (start, end) = (quantity.tokens.start, numeral.tokens.end);
    let paired = line.is_joined_hyphen(end) && line.get(end + 1).is_some_and(|next| next.shape == Shape::Digits);
    let played = || (start.saturating_sub(3)..end + 3).any(|at| line.plays(at, QuantityTags::SCORE));
    paired && (quantity.bound != Bound::Range || played())
}

/// "Route 9", "Boeing 737", "12 Mill Road", "1998", "call 911"
fn is_name(line: &Line<'_, '_>, quantity: &Quantity, numeral: &Numeral) -> bool {
    let (start, end) = (numeral.tokens.start, quantity.tokens.end);
    let Size::Exact(value) = numeral.size else { return false };
    let token = &line.tokens[start];
    let plain = quantity.tokens.start == start && !numeral.scaled && !token.text.contains(',');
    let counts = counts_plural(line, end);
    if numeral.digits && !numeral.scaled && token.text.len() == 4 && YEARS.contains(&value) {
        let dated = line.can_be(quantity.tokens.start.wrapping_sub(1), Pos::DETERMINER | Pos::POSSESSIVE)
            || ["in", "since", "until"].iter().any(|word| line.is(start.wrapping_sub(1), word));
        let bounded = plain || quantity.bound == Bound::Range;
        return bounded && (dated || !(counts || line.has(start.wrapping_sub(1), Tags::KILL | Tags::WOUND)));
    }
    if !plain {
        return false;
    }
    if token.text == "911" && !line.has(end, Tags::GENERIC | Tags::DEAD | Tags::DEATH) {
        return true;
    }
    if numeral.digits && is_address(line, end) {
        return true;
    }
    let Some(before) = line.before(start).filter(|before| before.is_word()) else {
        // The number of an item in a list.
        return start == 0 && numeral.digits && matches!(line.mark(end), Mark::Stop | Mark::CloseBracket);
    };
    let of_people = counts && line.has(end, Tags::PERSON);
    if before.word.number.has(QuantityTags::LABEL) {
        // "Class 10 students" are not ten, but "call 10 witnesses" are.
        let sure = before.has_capital() && (start > 1 || before.is_abbreviated() || !before.word.can_be(Pos::VERB));
        let negative = before.is("no") && !before.is_abbreviated() && !numeral.digits;
        let harmed = line.has(end, Tags::DEAD | Tags::HURT) && !numeral.digits;
        // "a class nine student"
        let of_one = line.has(start.wrapping_sub(2), Tags::INDEFINITE) && line.starts_noun(end) && !counts;
        let labels = if numeral.digits { sure || !counts } else { of_one || (sure && token.has_capital()) };
        return !negative && !harmed && labels;
    }
    // After a name that no preposition governs, digits with nothing to count are part of the name.
    let Phrase::Name(index) = line.phrase(start - 1) else { return false };
    let name_start = line.document.names[index as usize].tokens.start - line.offset;
    let fronted = name_start == 1 && line.can_be(0, Pos::PREPOSITION);
    let has_own_noun =
        counts || of_people || line.is(end, "of") || line.has(end, Tags::OTHER | Tags::DEAD | Tags::HURT);
    let has_own_verb = line.is(end, "were") || line.has(end, Tags::KILL | Tags::WOUND | Tags::DIE);
    numeral.digits && !token.text.contains('.') && !fronted && !has_own_noun && !has_own_verb
}

/// Whether a plural noun follows, perhaps after words that describe it.
fn counts_plural(line: &Line<'_, '_>, at: usize) -> bool {
    let plural = |at: usize| {
        let word = line.tokens[at].word;
        word.can_be(Pos::PLURAL) || (word.pos.is_empty() && line.tokens[at].text.ends_with('s'))
    };
    (at..at + 3).take_while(|&at| line.starts_noun(at)).any(plural)
}

/// Whether a street's name starts here, with no people after it.
fn is_address(line: &Line<'_, '_>, at: usize) -> bool {
    let in_name = |token: &&Token<'_>| token.has_capital() || token.shape == Shape::Digits || token.gap == Gap::None;
    let words = line.tokens[at..].iter().take(MOST_STREET_WORDS + 1).take_while(in_name);
    let street =
        words.take_while(|token| token.mark == Mark::None).position(|t| t.word.number.has(QuantityTags::STREET));
    street.is_some_and(|street| {
        street > 0 && !(line.has(at + street + 1, Tags::PERSON) && counts_plural(line, at + street + 1))
    }) && !line.has(at, Tags::KILL | Tags::WOUND | Tags::DEAD | Tags::HURT | Tags::ASSAULT | Tags::DIE)
}

/// "No one", "the one who", "a big one", "one another", "one can see"
fn is_pronoun(line: &Line<'_, '_>, quantity: &Quantity) -> bool {
    let at = quantity.tokens.start;
    if quantity.tokens.len() != 1 || !line.is(at, "one") {
        return false;
    }
    let idiom = line.plays(at + 1, QuantityTags::IDIOM) || line.can_be(at + 1, Pos::MODAL) && !line.is(at + 1, "will");
    let one_by_one =
        line.is(at + 1, "by") && line.is(at + 2, "one") || at > 1 && line.is(at - 1, "by") && line.is(at - 2, "one");
    let describes = |at: &usize| {
        let word = line.tokens[*at].word;
        word.can_be(Pos::ADJECTIVE) || word.has(Tags::ORDINAL) || line.is(*at, "only") || word.pos.is_empty()
    };
    let determiner = (at.saturating_sub(3)..at).rev().find(|at| !describes(at) || line.mark(*at) != Mark::None);
    let determined = determiner.is_some_and(|determiner| {
        let that_clause = line.is(determiner, "that") && line.mark(at + 1) == Mark::None;
        line.can_be(determiner, Pos::DETERMINER | Pos::POSSESSIVE) && !that_clause
    });
    let negative = line.is(at.wrapping_sub(1), "no");
    idiom || one_by_one || negative || (determined && !line.starts_noun(at + 1))
}
