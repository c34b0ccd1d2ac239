//! Retells one of a report's own sentences, where it can stand alone and beside the record.
//!
//! A sentence that is put together from several reports can say what none of them does: one site's name with the
//! toll of three. A report's own sentence cannot. Nothing in it changes but a weekday, which becomes a date.

use super::Account;
use super::prose::{self, Citation};
use crate::check::text::within;
use crate::{Casualty, Covers, Evidence, Figure, NameKind, Reading, Span, Tag, WordLabel};

const LENGTHS: std::ops::RangeInclusive<usize> = 7..=48;
/// From this chance a sentence may be about another event, or name a victim or a doer.
const DOUBT: f32 = 0.3;
/// A sentence that opens so leans on the one before it.
const LEANING: &str = "But And It Its He His She Her They Their This That These Those There Then However Meanwhile Also \
    Another Other Both Some Among Earlier Later Separately Now So Yet Mr Mrs Ms Image Photo Video Watch";
/// These words need the writer's own standpoint.
const PERSONAL: &str = "I we We our Our us you your here afterwards";
/// What follows these is a toll or its source, which a later report may have replaced.
const TAILS: [&str; 4] = [", killing ", ", leaving ", ", injuring ", ", wounding "];
const DAYS: &str = "monday tuesday wednesday thursday friday saturday sunday today yesterday";
/// A weekday before one of these is no part of a noun, as it is in "Friday prayers".
const AFTER_A_DAY: &str = "in at on when after as near that and outside before during with to while killed";

pub struct Retold<'a> {
    pub reading: &'a Reading,
    pub span: Span,
}

impl<'a> Retold<'a> {
    /// The sentence around some words, or its first part if the rest gives a toll that no longer stands.
    pub fn of(account: &Account<'_>, reading: &'a Reading, words: Span) -> Option<Self> {
        let sentence =
            Some(reading.sentence_of(words)).filter(|_| reading.language.is_none() && !account.is_reworded)?;
        let text = reading.words(sentence).trim_end().strip_suffix('.')?;
        let up_to = |end: usize| Span::new(sentence.start, sentence.start + text[..end].chars().count());
        let cut = TAILS.iter().filter_map(|tail| text.find(tail)).min();
        let mut spans = [Some(text.len()), cut].into_iter().flatten().map(|end| Self { reading, span: up_to(end) });
        spans.find(|it| it.stands_alone() && it.names_nobody_in_doubt(account) && it.fits_the_record(account))
    }

    pub fn length(&self) -> usize {
        self.reading.words(self.span).split_whitespace().count()
    }

    pub fn evidence(&self) -> Evidence {
        crate::made!(Evidence { report: self.reading.report.id.clone(), span: self.span })
    }

    pub fn has_speaker(&self) -> bool {
        let mut cues = self.reading.attributions.iter().filter(|said| said.speaker.is_some()).flat_map(|it| &it.cue);
        cues.any(|&cue| self.span.contains(cue))
    }

    /// Whether it gives an entry of the record, as a number or by telling of each person.
    pub fn gives(&self, account: &Account<'_>, casualty: Casualty) -> bool {
        let Some(estimate) = account.comparison.record.get(casualty) else { return false };
        let own = || self.casualties().filter(|it| it.fate() == Some(casualty.fate()));
        let told: f64 = own().filter(|it| it.part_of.is_none()).filter_map(|it| it.value).sum();
        let best = estimate.best as f64;
        own().next().is_some() && (told == best || own().any(|it| it.value == Some(best)))
    }

    /// Adds it to the account. One that names no speaker is put down to its outlet.
    pub fn say(&self, account: &mut Account<'_>) {
        let cited = self.evidence();
        let (text, is_dated) = self.with_dates(account);
        let published = self.reading.report.published.as_deref().and_then(|it| prose::when(it.get(..10)?, None));
        let credit = match account.outlet(&cited) {
            _ if self.has_speaker() => String::new(),
            Some(outlet @ Citation::Outlet(_)) => {
                // A page may be rewritten long after its stamp, which then does not date "last week".
                let is_vague = within(&self.reading.times, self.span, |it| it.span)
                    .iter()
                    .any(|it| it.value.as_ref().is_none_or(|it| it.len() < 10));
                let day = published.filter(|_| !is_dated && !is_vague && account.sentences.is_empty());
                format!(", {} reported{}", outlet.subject(false), day.map(|day| format!(" {day}")).unwrap_or_default())
            }
            _ if account.comparison.voices() == 1 => String::new(),
            _ => ", according to one report".to_owned(),
        };
        account.say(&format!("{text}{credit}"), None, [&cited]);
        account.retold.push(cited);
    }

    pub fn counts_nobody(&self) -> bool {
        self.casualties().all(|it| it.setting.described)
    }

    fn casualties(&self) -> impl Iterator<Item = &'a Figure> {
        within(&self.reading.figures, self.span, |figure| figure.span).iter().filter(|it| it.is_casualty())
    }

    fn stands_alone(&self) -> bool {
        let text = self.reading.words(self.span);
        let mut words = text.split(|it: char| it.is_whitespace() || it == ',');
        let opener = words.clone().next().unwrap_or("").trim_end_matches('.');
        let is_among = |list: &str, word| list.split_whitespace().any(|it| it == word);
        let reading = self.reading;
        // A page's headline or its stamp may run on into the text.
        let is_year = |word: &str| word.len() >= 4 && word.bytes().all(|it| it.is_ascii_digit());
        let is_glued = reading.report.title.as_deref().is_some_and(|title| text.starts_with(title))
            || text.split_whitespace().take(6).any(is_year);
        // A bare surname is that of someone whom the report has introduced.
        let mut names = within(&reading.names, self.span, |name| name.span).iter();
        let has_surname = names.any(|it| it.kind == NameKind::Person && !reading.words(it.span).contains(' '));
        let is_name = |word| {
            within(&reading.names, self.span, |it| it.span).iter().any(|it| reading.words(it.span).contains(word))
        };
        let mut first_words = text.split_whitespace().take(2);
        let shouts = first_words.any(|it| it.len() > 2 && it.bytes().all(|it| it.is_ascii_uppercase()) && !is_name(it));
        LENGTHS.contains(&self.length())
            && text.starts_with(char::is_uppercase)
            && !shouts
            && !is_glued
            && !has_surname
            && text.matches(['"', '“', '”']).count().is_multiple_of(2)
            && !text.contains(['(', '[', '|', '`', ':', '?', '@', '/', '*', '©', '\u{fffd}'])
            && !is_among(LEANING, opener)
            && !words.any(|word| is_among(PERSONAL, word))
    }

    fn names_nobody_in_doubt(&self, account: &Account<'_>) -> bool {
        let (comparison, reading) = (account.comparison, self.reading);
        let is_given = |label: &WordLabel| {
            let words = reading.words(label.span);
            let is_cited = |it: &Evidence| it.report == reading.report.id && it.span.contains(label.span);
            match label.tag {
                Tag::Background => false,
                Tag::Killed | Tag::Wounded | Tag::Missing => {
                    comparison.victims.iter().flat_map(|it| &it.names).any(|name| name.contains(words))
                }
                Tag::Doer | Tag::Blamed | Tag::Claimed | Tag::Denied => (comparison.record.actors.iter())
                    .any(|it| shares_a_word(&it.actor.name, words) || it.evidence.iter().any(is_cited)),
                _ => true,
            }
        };
        reading.labels.within(self.span).filter(|label| label.chance.get() >= DOUBT).all(is_given)
    }

    /// A count of only some of the people goes with its own report's toll, which must be the record's.
    fn fits_the_record(&self, account: &Account<'_>) -> bool {
        let best = |casualty| account.comparison.record.get(casualty).map(|it| it.best);
        self.casualties().all(|figure| {
            let Some(casualty) = figure.fate().map(|fate| fate.entry()) else { return true };
            if self.reading.label(figure).is_some_and(|label| label.corrected) {
                return false;
            }
            let is_current = self.reading.toll.get(casualty) == best(casualty);
            match (figure.covers, figure.value) {
                (Covers::Other, _) => false,
                (_, None) => casualty != Casualty::Killed || best(casualty).is_none(),
                (Covers::Whole, Some(value)) if !figure.setting.described => best(casualty) == Some(value as u64),
                _ => is_current,
            }
        })
    }

    /// Its words on one line, and whether they give a day.
    fn with_dates(&self, account: &Account<'_>) -> (String, bool) {
        let reading = self.reading;
        let sure = [account.comparison.record.date.as_deref(), reading.report.published.as_deref()];
        let (mut text, mut from, mut is_dated) = (String::new(), self.span.start, false);
        for time in within(&reading.times, self.span, |time| time.span) {
            let value = time.value.as_deref().and_then(|it| it.get(..10));
            let value = value.filter(|day| sure.iter().flatten().any(|it| it.starts_with(day)));
            let Some(day) = value.and_then(prose::day).filter(|_| time.span.start >= from) else { continue };
            let before = reading.words(Span::new(from, time.span.start));
            let after = reading.words(Span::new(time.span.end.min(self.span.end), self.span.end));
            if let Some(on) = preposition(before, reading.words(time.span), after) {
                let format = if is_dated || !account.sentences.is_empty() { "%-d %B" } else { "%-d %B %Y" };
                text.extend([before, on, &day.strftime(format).to_string()]);
                (from, is_dated) = (time.span.end, true);
            }
            is_dated |= reading.words(time.span).contains(|it: char| it.is_ascii_digit());
        }
        text.push_str(reading.words(Span::new(from.min(self.span.end), self.span.end)));
        (text.split_whitespace().collect::<Vec<_>>().join(" "), is_dated)
    }
}

/// What must go before a date that stands in for some words. `None` where none can.
fn preposition(before: &str, words: &str, after: &str) -> Option<&'static str> {
    let names_a_day = words.split(' ').any(|word| DAYS.split(' ').any(|day| word.eq_ignore_ascii_case(day)));
    let next = after.split_whitespace().next().unwrap_or(",");
    let ends_phrase = next.starts_with(',') || AFTER_A_DAY.split(' ').any(|word| word == next);
    if !names_a_day
        || words.contains(|it: char| it.is_ascii_digit() || "'’".contains(it))
        || after.starts_with(['\'', '’'])
    {
        return None;
    }
    match before.split_whitespace().next_back()?.to_lowercase().as_str() {
        "on" | "since" => Some(""),
        "the" | "a" | "of" | "from" | "to" | "until" | "by" | "and" | "into" | "through" | "last" | "between" => None,
        _ => ends_phrase.then_some("on "),
    }
}

/// "Orsan" is a word of "Orsa's army".
fn shares_a_word(name: &str, words: &str) -> bool {
    let starts = |text: &str| -> Vec<String> {
        let names = text.split(|it: char| !it.is_alphabetic()).filter(|it| it.starts_with(char::is_uppercase));
        names.map(|word| word.chars().take(4).collect()).collect()
    };
    starts(words).iter().any(|word| starts(name).contains(word))
}
