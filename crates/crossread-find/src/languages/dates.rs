//! Reads days: "el 4 de marzo", "mardi", "hier". A report tells of the past, so each is the latest day that fits.

use crossread_model::{Span, Time, made};
use jiff::ToSpan;
use jiff::civil::Date;

use crate::languages::file::{Entry, Language};
use crate::languages::tokens::{Token, tokens};

impl Language {
    /// Every day that a text names, resolved against its date of publication.
    pub fn days(&self, text: &str, published: Option<&str>) -> Vec<Time> {
        let today = published.and_then(|it| it.get(..10)?.parse::<Date>().ok());
        let (tokens, mut at, mut found) = (tokens(text), 0, Vec::new());
        while at < tokens.len() {
            let day = self.dated(&tokens[at..], today).or_else(|| self.relative(&tokens[at..], today));
            if let Some((day, length)) = day {
                let span = Span::new(tokens[at].span.start, tokens[at + length - 1].span.end);
                found.push(made!(Time { span, value: day.map(|day| day.to_string()) }));
            }
            at += day.map_or(1, |(_, length)| length);
        }
        found
    }

    fn dated(&self, tokens: &[Token], today: Option<Date>) -> Option<(Option<Date>, usize)> {
        let past_filler = |at: usize| at + self.length(&tokens[at..], Entry::InDate).unwrap_or(0);
        let mut at = self.phrase(tokens, |it| matches!(it, Entry::Weekday(_)).then_some(())).map_or(0, |it| it.1);
        let day = tokens.get(at)?.number.filter(|day| (1.0..=31.0).contains(day) && day.fract() == 0.0)?;
        at = past_filler(at + 1);
        let (month, length) = self.phrase(&tokens[at..], |it| if let Entry::Month(n) = it { Some(n) } else { None })?;
        at += length;
        let is_year = |it: &&Token| it.follows_closely() && it.span.end - it.span.start == 4;
        let year = tokens.get(past_filler(at)).filter(is_year).and_then(|it| it.number);
        let of_year = |year: i16| Date::new(year, month, day as i8).ok();
        Some(match (year.filter(|year| (1800.0..2200.0).contains(year)), today) {
            (Some(year), _) => (of_year(year as i16), past_filler(at) + 1),
            (None, Some(today)) => {
                // It may be tomorrow already where it happened.
                let this_year = of_year(today.year()).filter(|day| day.saturating_sub(1.day()) <= today);
                (this_year.or_else(|| of_year(today.year() - 1)), at)
            }
            (None, None) => (None, at),
        })
    }

    fn relative(&self, tokens: &[Token], today: Option<Date>) -> Option<(Option<Date>, usize)> {
        let days_ago = |entry| match (entry, today) {
            (Entry::DaysAgo(days), _) => Some(days),
            (Entry::Weekday(day), Some(today)) => Some((today.weekday().to_monday_one_offset() - day).rem_euclid(7)),
            (Entry::Weekday(_), None) => Some(0),
            _ => None,
        };
        let (days, length) = self.phrase(tokens, days_ago)?;
        Some((today.and_then(|today| today.checked_sub(i64::from(days).days()).ok()), length))
    }
}

#[cfg(test)]
mod tests {
    use crate::languages::language;

    fn days(code: &str, text: &str, published: Option<&str>) -> Vec<String> {
        language(code).days(text, published).into_iter().map(|it| it.value.unwrap_or("?".into())).collect()
    }

    #[test]
    fn dates_weekdays_and_yesterday_are_resolved() {
        let wednesday = Some("2031-03-05");
        let spanish = "Ocurrió el lunes 3 de marzo, no el 9 de diciembre ni el 2 de mayo de 1998. Ayer y el domingo.";
        assert_eq!(
            days("spa", spanish, wednesday),
            ["2031-03-03", "2030-12-09", "1998-05-02", "2031-03-04", "2031-03-02"]
        );
        assert_eq!(days("fra", "samedi 1er mars, avant-hier", wednesday), ["2031-03-01", "2031-03-03"]);
    }

    #[test]
    fn an_undated_report_resolves_only_a_full_date() {
        assert_eq!(days("fra", "mardi, le 4 mars, le 4 mars 2031", None), ["?", "?", "2031-03-04"]);
    }
}
