//! House style: numbers, dates, lists and the ways of naming a source.

use jiff::civil::Date;

use crate::Bound;
use crate::compare::amount::Amount;

const UNITS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// Whom a clause is put down to.
#[derive(Debug, Clone)]
pub enum Citation {
    /// `first` introduces them, and `again` serves after that.
    Speaker {
        first: String,
        again: String,
    },
    Outlet(String),
    /// A report with no name.
    Report,
}

impl PartialEq for Citation {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Speaker { again: a, .. }, Self::Speaker { again: b, .. }) | (Self::Outlet(a), Self::Outlet(b)) => {
                a.eq_ignore_ascii_case(b)
            }
            (a, b) => matches!((a, b), (Self::Report, Self::Report)),
        }
    }
}

impl Citation {
    /// As the subject of a verb, with the comma that closes "Ana Ruiz, the mayor,".
    pub fn subject(&self, is_known: bool) -> String {
        match self {
            Self::Speaker { again, .. } if is_known => again.clone(),
            Self::Speaker { first, .. } if first.contains(',') => format!("{first},"),
            Self::Speaker { first: name, .. } | Self::Outlet(name) => name.clone(),
            Self::Report => "one report".to_owned(),
        }
    }

    pub fn verb(&self) -> &'static str {
        if matches!(self, Self::Outlet(_)) { "reported" } else { "said" }
    }

    /// A clause with its source. Each `turn` has another pattern than the two before it.
    pub fn says(&self, subject: &str, clause: &str, turn: usize) -> String {
        match (turn % 3, self) {
            (0, _) => format!("{clause}, according to {}", subject.trim_end_matches(',')),
            (1, Self::Outlet(name)) => format!("{name} reported that {clause}"),
            (1, Self::Speaker { .. } | Self::Report) => format!("{subject} said {clause}"),
            _ => format!("{clause}, {subject} {}", self.verb()),
        }
    }
}

/// A clause with its capital and its stop. No sentence opens with digits.
pub fn sentence(clause: &str) -> String {
    let (first, rest) = clause.split_once(' ').unwrap_or((clause, ""));
    let clause = match first.replace(',', "").parse::<usize>() {
        Ok(number @ ..100) => format!("{} {rest}", spelled(number)),
        Ok(_) => format!("a total of {clause}"),
        Err(_) => clause.to_owned(),
    };
    let mut letters = clause.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn spelled(number: usize) -> String {
    match (number / 10, number % 10) {
        (..2, _) => UNITS[number].to_owned(),
        (tens, 0) => TENS[tens - 2].to_owned(),
        (tens, units) => format!("{}-{}", TENS[tens - 2], UNITS[units]),
    }
}

/// "nine", "at least 145". Of a range, the lower end is sure.
pub fn count(value: u64, bound: Bound) -> String {
    let bound = if bound == Bound::Range { Bound::AtLeast } else { bound };
    amount(Amount { value: value as f64, up_to: None, bound, unit_size: None })
}

/// An amount with the numbers below ten in words.
pub fn amount(amount: Amount) -> String {
    let word = |word: &str| word.parse::<usize>().ok().filter(|&n| n < 10).map_or(word.to_owned(), spelled);
    amount.to_string().split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// "one child", "at least 12 children".
pub fn counted(value: u64, bound: Bound, [one, many]: [&str; 2]) -> String {
    format!("{} {}", count(value, bound), if value == 1 { one } else { many })
}

pub fn was(value: u64) -> &'static str {
    if value == 1 { "was" } else { "were" }
}

/// "a, b and c", or with another last word.
pub fn listed(items: &[String], last: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., end] => format!("{} {last} {end}", most.join(", ")),
    }
}

pub fn day(iso: &str) -> Option<Date> {
    iso.get(..10)?.parse().ok()
}

/// "on 4 March 2031", "in March 2031", "between 4 and 6 March 2031". A bare year dates nothing in news.
pub fn when(first: &str, last: Option<&str>) -> Option<String> {
    let full = |day: Date| day.strftime("%-d %B %Y").to_string();
    Some(match (day(first), last.and_then(day)) {
        (Some(first), Some(last)) if first < last => {
            let shared = if first.year() == last.year() { "%-d %B" } else { "%-d %B %Y" };
            format!("between {} and {}", first.strftime(shared), full(last))
        }
        (Some(first), _) => format!("on {}", full(first)),
        (None, _) => format!("in {}", format!("{first}-01").parse::<Date>().ok()?.strftime("%B %Y")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sentence_opens_with_digits() {
        assert_eq!(sentence("31 people were hurt"), "Thirty-one people were hurt.");
        assert_eq!(sentence("1,200 people were hurt in the U.S."), "A total of 1,200 people were hurt in the U.S.");
    }

    #[test]
    fn small_numbers_are_words_and_nouns_agree() {
        let children = |value, bound| counted(value, bound, ["child", "children"]);
        assert_eq!([children(1, Bound::AtLeast), children(10, Bound::Exact)], ["at least one child", "10 children"]);
    }
}
