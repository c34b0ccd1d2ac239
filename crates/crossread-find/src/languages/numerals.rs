//! Reads numerals, in digits, in words or in both, with the words that bound them.

use crossread_model::{Bound, Span};

use crate::languages::file::{Entry, Language};
use crate::languages::tokens::{Token, tokens};

/// A number or a vague word.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Numeral {
    /// With its bound.
    pub span: Span,
    /// `None` for a vague word; the lower end of a range.
    pub value: Option<f64>,
    /// The upper end of a range.
    pub up_to: Option<f64>,
    /// How the words qualify it.
    pub bound: Bound,
}

/// A numeral in the reading.
#[derive(Default)]
struct Sum {
    /// The thousands and millions that are complete, and what stands after them.
    done: f64,
    open: f64,
    /// A further number must be less than this. Unset before the first.
    room: Option<f64>,
    last_scale: Option<f64>,
}

impl Sum {
    fn add(&mut self, number: f64, is_digits: bool) -> bool {
        let fits = self.room.is_none_or(|room| number < room && (!is_digits || self.open == 0.0));
        if fits {
            self.open += number;
            // French counts on from sixty and eighty by twenty.
            self.room = Some(match number as u64 {
                _ if is_digits => 0.0,
                60 | 80 => 20.0,
                whole if whole >= 100 && whole.is_multiple_of(100) => 100.0,
                whole if whole >= 10 && whole.is_multiple_of(10) => 10.0,
                _ => 0.0,
            });
        }
        fits
    }

    fn multiply(&mut self, scale: f64) -> bool {
        let times = if self.open == 0.0 { 1.0 } else { self.open };
        match self.last_scale {
            _ if scale < 1000.0 && times < 20.0 => self.open = times * scale,
            _ if scale < 1000.0 => return false,
            Some(last) if last == scale => return false,
            Some(last) if last < scale => (self.done, self.open) = ((self.done + self.open) * scale, 0.0),
            _ => (self.done, self.open) = (self.done + times * scale, 0.0),
        }
        self.last_scale = Some(scale).filter(|&scale| scale >= 1000.0).or(self.last_scale);
        self.room = Some(scale);
        true
    }
}

impl Language {
    /// Every numeral of a text, in order.
    pub fn numerals(&self, text: &str) -> Vec<Numeral> {
        let (tokens, mut at, mut found) = (tokens(text), 0, Vec::new());
        while at < tokens.len() {
            let numeral = self.range(&tokens[at..]).or_else(|| self.bounded(&tokens[at..]));
            at += numeral.map_or(1, |(_, length)| length);
            found.extend(numeral.map(|(numeral, _)| numeral));
        }
        found
    }

    fn range(&self, tokens: &[Token]) -> Option<(Numeral, usize)> {
        let mut at = self.length(tokens, Entry::Between)?;
        let (low, length) = self.bare(&tokens[at..], false)?;
        at += length;
        at += self.length(&tokens[at..], Entry::And)?;
        let (high, length) = self.bare(&tokens[at..], false)?;
        let span = Span::new(tokens[0].span.start, high.span.end);
        let range = Numeral { span, value: low.value, up_to: high.value, bound: Bound::Range };
        (low.value? < high.value?).then_some((range, at + length))
    }

    fn bounded(&self, tokens: &[Token]) -> Option<(Numeral, usize)> {
        let bound = self.phrase(tokens, |it| if let Entry::Bound(bound) = it { Some(bound) } else { None });
        let Some((bound, at)) = bound.filter(|&(_, at)| tokens.get(at).is_some_and(Token::follows_closely)) else {
            return self.bare(tokens, false);
        };
        // After "at least", the article is a number.
        let (numeral, length) = self.bare(&tokens[at..], bound == Bound::AtLeast)?;
        let bound = if numeral.value.is_some() { bound } else { Bound::Vague };
        Some((Numeral { span: Span::new(tokens[0].span.start, numeral.span.end), bound, ..numeral }, at + length))
    }

    fn bare(&self, tokens: &[Token], takes_article: bool) -> Option<(Numeral, usize)> {
        let (mut sum, mut at, mut bound, mut is_article) = (Sum::default(), 0, Bound::Exact, false);
        while bound == Bound::Exact && tokens.get(at).is_some_and(|it| at == 0 || it.follows_closely()) {
            // "Treinta y dos", but not "dos y tres".
            let joins = sum.room.is_some_and(|room| (10.0..=20.0).contains(&room));
            let next = at + self.length(&tokens[at..], Entry::And).filter(|_| joins).unwrap_or(0);
            let Some((entry, length)) = self.part(&tokens[next..]) else { break };
            let is_taken = match entry {
                Entry::Number(number) => sum.add(number, tokens[next].number.is_some()),
                Entry::Article => sum.add(1.0, false),
                Entry::Scale(scale) => sum.multiply(scale),
                Entry::About(size) if sum.done == 0.0 && sum.open < 10.0 => {
                    (sum.open, bound) = (sum.open.max(1.0) * size, Bound::About);
                    true
                }
                Entry::Vague if at == 0 => {
                    bound = Bound::Vague;
                    true
                }
                _ => false,
            };
            if !is_taken {
                break;
            }
            (is_article, at) = (entry == Entry::Article && at == 0, next + length);
        }
        let span = Span::new(tokens.first()?.span.start, tokens[at.checked_sub(1)?].span.end);
        let value = Some(sum.done + sum.open).filter(|_| bound != Bound::Vague);
        (takes_article || !is_article).then_some((Numeral { span, value, up_to: None, bound }, at))
    }

    fn part(&self, tokens: &[Token]) -> Option<(Entry, usize)> {
        let first = tokens.first()?;
        if first.number.is_some() {
            return first.number.filter(|_| !first.is_glued).map(|number| (Entry::Number(number), 1));
        }
        use Entry::*;
        self.phrase(tokens, |it| matches!(it, Number(_) | Article | Scale(_) | About(_) | Vague).then_some(it))
    }
}

#[cfg(test)]
mod tests {
    use crate::languages::language;

    #[track_caller]
    fn check(code: &str, cases: &[(&str, &str)]) {
        for (text, wanted) in cases {
            let told = |it: &super::Numeral| {
                let ends: Vec<_> = it.value.into_iter().chain(it.up_to).map(|end| end.to_string()).collect();
                format!("{:?} {}", it.bound, ends.join("-")).replace("Exact ", "").trim().to_owned()
            };
            let found: Vec<_> = language(code).numerals(text).iter().map(told).collect();
            assert_eq!(found.join(", "), *wanted, "{text}");
        }
    }

    #[test]
    fn spanish() {
        check(
            "spa",
            &[
                ("tres mil 500 casas", "3500"),
                ("1.200 heridos y 1,300 casas", "1200, 1300"),
                ("mil 200", "1200"),
                ("doscientas treinta y una personas", "231"),
                ("dos y tres años", "2, 3"),
                ("al menos 12 muertos", "AtLeast 12"),
                ("al menos un muerto y un herido", "AtLeast 1"),
                ("más de una veintena", "MoreThan 20"),
                ("entre 20 y 30", "Range 20-30"),
                ("decenas de miles", "Vague"),
                ("2,5 millones, un millón", "2500000, 1000000"),
                ("a las 14:30 el A320", ""),
                ("DIECISEIS MUERTOS", "16"),
                ("entre ellos cuatro niños", "4"),
            ],
        );
    }

    #[test]
    fn french() {
        check(
            "fra",
            &[
                ("2 500 morts", "2500"),
                ("2\u{202f}500 morts en 2019 300 fois", "2500, 2019, 300"),
                ("une vingtaine de blessés", "About 20"),
                ("plus d’une centaine", "MoreThan 100"),
                ("quatre-vingt-dix-sept", "97"),
                ("soixante et onze", "71"),
                ("deux cent trente-deux", "232"),
                ("trois mille deux cents", "3200"),
                ("vingt et un morts et une blessée", "21"),
                ("près de 40, magnitude 6,1", "About 40, 6.1"),
                ("à 2h25", ""),
            ],
        );
    }

    #[test]
    fn a_language_with_no_file_has_its_digits() {
        check("deu", &[("1.200 Tote und zwölf Verletzte", "1200"), ("١٢ قتيلا", "12"), ("造成12人死亡", "12")]);
    }
}
