//! Reads one number, in digits or in words, without its bound or its unit.

use super::tags::{QuantityTags, Senses};
use super::{Line, bounds};
use crate::{Gap, Mark, Pos, Shape, Tags, Token, Tokens};

/// More digits than this are a code.
const MOST_DIGITS: usize = 18;

pub struct Numeral {
    pub tokens: Tokens,
    pub size: Size,
    /// Whether it starts with digits.
    pub digits: bool,
    /// Whether it holds a word such as "million", and the last of them (else 1).
    pub scaled: bool,
    pub scale: f64,
}

#[derive(Clone, Copy)]
pub enum Size {
    Exact(f64),
    /// Part of a whole: "two thirds", "one in four".
    Share(f64),
    Vague(f64, Option<f64>),
    /// An age: "in her 30s".
    Decade(f64, Option<f64>),
}

impl Numeral {
    fn new(tokens: Tokens, size: Size) -> Self {
        Self { tokens, size, digits: false, scaled: false, scale: 1.0 }
    }
}

/// The numeral whose first telling word is at `at`. It may start earlier, with "a".
pub fn read(line: &Line<'_, '_>, at: usize) -> Option<Numeral> {
    let token = line.get(at).filter(|_| line.is_free(at))?;
    if token.shape == Shape::Digits {
        return decade(line, at).or_else(|| from_digits(line, at));
    }
    let senses = token.word.number.senses()?;
    let article = at.checked_sub(1).filter(|&at| is_article(line, at) && line.is_free(at));
    if senses.vague.is_some() {
        return vague(line, at, senses);
    }
    if let Some(parts) = senses.parts {
        return part(line, article.unwrap_or(at)..at + 1, 1.0 / parts);
    }
    if let Some((value, end)) = small_number(line, at) {
        return Some(grow(line, at..end, value, false));
    }
    if senses.scale.is_some() && !senses.has(QuantityTags::SYMBOL) {
        // Without "a" before it, a capital shows a name and a hyphen a compound: "multi-million".
        let stands = article.is_some() || (token.shape == Shape::Lower && token.gap != Gap::None) || at == 0;
        let per = line.before(at).is_some_and(|before| before.is("per"));
        return (stands && !per).then(|| grow(line, article.unwrap_or(at)..at, 1.0, false));
    }
    // "A" is a number before a unit only if it has a bound or a half: "more than an hour".
    let article = article.filter(|_| senses.has(QuantityTags::STARTS) && token.word.can_be(Pos::SINGULAR))?;
    let bounded = bounds::before(line, article).is_some_and(|(start, _)| !line.is(start, "over"));
    (bounded || and_a_half(line, at + 1).is_some()).then(|| Numeral::new(article..at, Size::Exact(1.0)))
}

fn is_article(line: &Line<'_, '_>, at: usize) -> bool {
    line.is(at, "a") || line.is(at, "an")
}

fn senses<'a>(line: &Line<'_, 'a>, at: usize) -> Option<&'a Senses> {
    line.get(at).filter(|_| line.is_free(at))?.word.number.senses()
}

/// The next word's position, past a joined hyphen.
fn past_hyphen(line: &Line<'_, '_>, at: usize) -> usize {
    at + usize::from(line.is_joined_hyphen(at))
}

/// "1,200.5", "1,50,000", "1'200", "6,4"; not "7:40", "1.2.3" or "3,5,8".
fn parse_digits(text: &str) -> Option<f64> {
    let seen = crate::tokens::Seen::of(text);
    let text = seen.as_ref().map_or(text, |seen| &seen.text);
    if text.len() > MOST_DIGITS {
        return None;
    }
    if text.contains(['\'', '’']) {
        return parse_digits(&text.replace(['\'', '’'], ""));
    } else if !text.contains(',') {
        let in_thousands = text.matches('.').count() > 1 && text.split('.').skip(1).all(|group| group.len() == 3);
        return if in_thousands { text.replace('.', "").parse().ok() } else { text.parse().ok() };
    }
    let whole = text.split('.').next()?;
    let groups = || whole.split(',').skip(1).map(str::len);
    match groups().last()? {
        3 if groups().all(|length| length == 2 || length == 3) => text.replace(',', "").parse().ok(),
        1 if groups().count() == 1 => text.replace(',', ".").parse().ok(),
        _ => None,
    }
}

fn is_digit_group(token: &Token<'_>, lengths: std::ops::RangeInclusive<usize>) -> bool {
    lengths.contains(&token.text.len()) && token.text.bytes().all(|byte| byte.is_ascii_digit())
}

fn from_digits(line: &Line<'_, '_>, at: usize) -> Option<Numeral> {
    let mut value = parse_digits(line.get(at)?.text)?;
    let mut end = at + 1;
    // Groups parted by spaces: "816 000".
    while let Some(group) = line.get(end).filter(|group| is_digit_group(group, 3..=3) && line.is_free(end)) {
        if !is_digit_group(line.get(at)?, 1..=3) || line.is_joined_hyphen(end + 1) || end - at > 4 {
            break;
        }
        value = value * 1000.0 + parse_digits(group.text)?;
        end += 1;
    }
    if let Some((fraction, after)) = written_fraction(line, end) {
        (value, end) = (value + fraction, after);
    } else if let Some((fraction, after)) = written_fraction(line, at) {
        (value, end) = (fraction, after);
    }
    Some(Numeral { digits: true, ..grow(line, at..end, value, true) })
}

/// "1/2", "½"; not the date "9/11".
fn written_fraction(line: &Line<'_, '_>, at: usize) -> Option<(f64, usize)> {
    let small = |at| line.get(at).filter(|token| is_digit_group(token, 1..=3))?.text.parse::<f64>().ok();
    let fraction = match line.get(at)?.text {
        "½" => 0.5,
        "¼" => 0.25,
        "¾" => 0.75,
        _ => {
            let (above, below) = (small(at)?, small(at + 2)?);
            let measured = line.is(at + 3, "of") || line.get(at + 3).is_some_and(|next| next.word.number.is_unit());
            let slashed = line.is(at + 1, "/") && (below <= 4.0 || (measured && above < 8.0 && below != 11.0));
            let fits = (slashed || line.is(at + 1, "⁄")) && !line.is(at + 3, "/") && above < below;
            return fits.then_some((above / below, at + 3));
        }
    };
    Some((fraction, at + 1))
}

/// A number below a hundred, in words.
fn small_number(line: &Line<'_, '_>, at: usize) -> Option<(f64, usize)> {
    let value = senses(line, at)?.value?;
    let next = past_hyphen(line, at + 1);
    // In "twenty five-year-olds", the five belongs to the years.
    let taken = next == at + 1 && line.is_joined_hyphen(next + 1);
    match senses(line, next).and_then(|senses| senses.value) {
        Some(ones) if value >= 20.0 && (1.0..10.0).contains(&ones) && !taken => Some((value + ones, next + 1)),
        _ => Some((value, at + 1)),
    }
}

/// The end of "and a half", if it starts here.
pub fn and_a_half(line: &Line<'_, '_>, at: usize) -> Option<usize> {
    ["and", "a", "half"].into_iter().try_fold(at, |at, word| {
        let at = past_hyphen(line, at);
        (line.is(at, word) && line.is_free(at)).then_some(at + 1)
    })
}

/// The scale word here, and its end. "5m" is five million only before people or after a currency.
fn scale_at(line: &Line<'_, '_>, start: usize, at: usize, digits: bool) -> Option<(f64, usize)> {
    let at = past_hyphen(line, at);
    let senses = senses(line, at)?;
    let scale = senses.scale?;
    if senses.has(QuantityTags::SYMBOL) {
        let money = line.entry_before(start, |senses| senses.has(QuantityTags::PREFIX)).is_some()
            || line.entry(at + 1, |senses| senses.money.is_some()).is_some();
        let counts =
            line.is_joined(at) && line.can_be(at + 1, Pos::PLURAL) && !line.plays(at + 1, QuantityTags::STARTS);
        // "1.2m tonnes"
        let of_unit = line.is_joined(at)
            && !line.is_joined(at + 1)
            && line.can_be(at + 1, Pos::PLURAL)
            && line.plays(at + 1, QuantityTags::STARTS);
        let money = money || of_unit;
        let ambiguous = senses.unit.is_some() || line.get(at)?.text.len() == 1;
        if !digits || (ambiguous && !money && !(counts && (senses.unit.is_none() || line.has(at + 1, Tags::PERSON)))) {
            return None;
        }
    }
    Some((scale, at + 1))
}

/// Goes on from a first number through scale words and what they add: "two hundred and six thousand".
fn grow(line: &Line<'_, '_>, first: Tokens, value: f64, digits: bool) -> Numeral {
    let (start, mut end) = (first.start, first.end);
    let (mut total, mut group, mut last_scale) = (0.0, value, 1.0);
    if let Some(after) = and_a_half(line, end) {
        (group, end) = (group + 0.5, after);
    } else if let Some(numeral) = fraction(line, &first, value).or_else(|| ratio(line, &first, value)) {
        return numeral;
    }
    for _ in 0..6 {
        let Some((scale, after)) = scale_at(line, start, end, digits) else { break };
        (end, last_scale) = (after, scale);
        match scale > total {
            true => (total, group) = ((total + group) * scale, 0.0),
            false => (total, group) = (total + group * scale, 0.0),
        }
        // What is added must be small, and must not be the start of a number as large as this one.
        let next = end + usize::from(line.is(end, "and"));
        let added = small_number(line, next).filter(|_| !digits && scale >= 100.0);
        let own_number = |after| scale_at(line, next, after, false).is_some_and(|(other, _)| other == scale);
        let object = line.has(start.wrapping_sub(1), Tags::KILL | Tags::WOUND);
        let subject = |after| object && line.can_be(after, Pos::AUXILIARY);
        let own_clause = |after| next > end && (line.has(after, Tags::OTHER) || subject(after));
        if let Some((small, after)) = added.filter(|&(_, after)| !own_number(after) && !own_clause(after)) {
            (group, end) = (small, after);
        }
    }
    let size = Size::Exact(rounded(total + group));
    Numeral { tokens: start..end, size, digits, scaled: last_scale != 1.0, scale: last_scale }
}

/// Drops the error that multiplying leaves: 8.1 million is 8,100,000.
fn rounded(value: f64) -> f64 {
    if (value - value.round()).abs() < value * 1e-12 { value.round() } else { value }
}

/// "two-thirds"; not "three quarters" of a year or "two third graders".
fn fraction(line: &Line<'_, '_>, first: &Tokens, above: f64) -> Option<Numeral> {
    let at = past_hyphen(line, first.end);
    let parts = senses(line, at)?.parts.filter(|&parts| above < parts && !first.is_empty())?;
    let joined = at > first.end;
    part(line, first.start..at + 1, above / parts)
        .or_else(|| joined.then(|| Numeral::new(first.start..at + 1, Size::Share(above / parts))))
}

/// "one in four adults"; not "killed one in two attacks".
fn ratio(line: &Line<'_, '_>, first: &Tokens, above: f64) -> Option<Numeral> {
    let out_of = above == 1.0 && line.is(first.end, "out") && line.is(first.end + 1, "of");
    let mut at = first.end + if out_of { 2 } else { line.is(first.end, "in").then_some(1)? };
    at += usize::from(line.is(at, "every"));
    let digits = || Some((parse_digits(line.get(at).filter(|_| line.is_free(at))?.text)?, at + 1));
    let (below, end) = small_number(line, at).or_else(digits)?;
    let of_people = line.has(end, Tags::PERSON) || line.get(end).is_some_and(Token::has_capital);
    let harmed = line.has(first.start.wrapping_sub(1), Tags::KILL | Tags::WOUND);
    let is_ratio = above < below && !harmed && (of_people || line.is(end, "of") || line.is(at - 1, "every"));
    is_ratio.then(|| Numeral::new(first.start..end, Size::Share(above / below)))
}

/// A fraction word in its place: "half a million", "half an hour", "a third of".
fn part(line: &Line<'_, '_>, tokens: Tokens, share: f64) -> Option<Numeral> {
    let half = line.is(tokens.end - 1, "half");
    let ordinal = line.before(tokens.start).is_some_and(|before| {
        before.word.has(Tags::ORDINAL | Tags::DEFINITE) || before.word.number.has(QuantityTags::ORDINAL)
    });
    if (tokens.len() == 1 && (ordinal || !half)) || line.is_joined(tokens.start) {
        return None;
    }
    let of = line.is(tokens.end, "of");
    let mut next = past_hyphen(line, tokens.end + usize::from(of));
    let article = is_article(line, next);
    next += usize::from(article);
    if article || half {
        if scale_at(line, next, next, false).is_some() {
            return Some(grow(line, tokens.start..next, share, false));
        }
        if line
            .entry(past_hyphen(line, next), |senses| senses.unit.is_some() && !senses.has(QuantityTags::SYMBOL))
            .is_some()
        {
            return Some(Numeral::new(tokens.start..next, Size::Exact(share)));
        }
    }
    let of_whole = of || (half && line.can_be(tokens.end, Pos::DETERMINER | Pos::POSSESSIVE | Pos::BE));
    of_whole.then(|| Numeral::new(tokens, Size::Share(share)))
}

/// "dozens", "a few hundred", "tens of thousands", "a large number".
fn vague(line: &Line<'_, '_>, at: usize, word: &Senses) -> Option<Numeral> {
    let (mut low, mut high) = word.vague?;
    let (mut start, mut end) = (at, at + 1);
    if word.has(QuantityTags::AFTER_A) {
        start = (at.saturating_sub(2)..at).rfind(|&at| is_article(line, at) && line.is_free(at))?;
        let plain = |at| line.is_free(at) && !line.can_be(at, Pos::FUNCTION) && !line.has(at, Tags::PERSON);
        (start + 1..at).all(plain).then_some(())?;
    }
    let of = line.is(end, "of");
    if let Some((scale, after)) = scale_at(line, at, end + usize::from(of), false) {
        (low, high, end) = (low * scale, high.map(|high| high * scale), after);
    } else if let Some((least, _)) = senses(line, end + usize::from(of)).and_then(|senses| senses.vague) {
        // Of "hundreds of thousands", but not of "many of several".
        if least >= 20.0 {
            (low, high, end) = (low * least, high.map(|high| (high + 1.0) * least - 1.0), end + 1 + usize::from(of));
        }
    } else if word.has(QuantityTags::BEFORE_OF) && !of {
        // "Scores" stands alone as a subject or an object, but not after a word that describes it.
        let described = line.can_be(at.wrapping_sub(1), Pos::DETERMINER | Pos::POSSESSIVE | Pos::ADJECTIVE);
        let of_harm = |at| line.has(at, Tags::KILL | Tags::WOUND | Tags::DIE | Tags::DEAD | Tags::HURT | Tags::MISSING);
        let near_harm = (at.saturating_sub(1)..at + 4).any(of_harm);
        (!word.has(QuantityTags::AFTER_A) && near_harm && (!described || of_harm(at - 1))).then_some(())?;
    }
    let asked = line.before(start).is_some_and(|before| ["how", "as", "too"].iter().any(|word| before.is(word)));
    (!asked && !line.is_joined_hyphen(end)).then(|| Numeral::new(start..end, Size::Vague(low, high)))
}

/// "in his late 20s"
fn decade(line: &Line<'_, '_>, at: usize) -> Option<Numeral> {
    let token = line.get(at).filter(|token| token.text.len() == 2 && token.text.ends_with('0'))?;
    line.get(at + 1).filter(|s| s.gap == Gap::None && (s.is("s") || s.is("'s")))?;
    let before = line.tokens[..at].iter().rev().take(6).take_while(|token| !matches!(token.mark, Mark::Comma));
    before.clone().any(|token| token.word.can_be(Pos::POSSESSIVE)).then_some(())?;
    let low: f64 = token.text.parse().ok().filter(|_| line.is_free(at + 1))?;
    Some(Numeral::new(at..at + 2, Size::Decade(low, Some(low + 9.0))))
}
