//! Sets the draft's dates, weekdays and times of day beside the sources'.
//!
//! Two times are compared in the parts that both give, so "Tuesday" can be checked against
//! "2 March" wherever the source's date is known, and against "Wednesday" where it is not.

use jiff::civil::Date;

use super::sources::{Sources, holds};
use super::text::{Text, Word, within};
use super::{Line, acts};
use crate::{Note, NoteKind, Span, Time, Verdict};

/// In sentences that share this much, a time dates the same thing.
const ALIKE: f32 = 0.5;
/// With this much, and the same verbs, another time contradicts.
const REWORDED: f32 = 0.7;
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const YEAR: usize = 0;
const MONTH: usize = 1;
const DAY: usize = 2;
const WEEKDAY: usize = 3;
/// Minutes on a twelve-hour dial, and then the half of the day.
const DIAL: usize = 4;
const HALF: usize = 5;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Parts([Option<i32>; 6]);

impl Parts {
    /// The parts that the words spell out.
    fn written(words: &[Word]) -> Self {
        let mut parts = [None; 6];
        let position = |names: &[&str], word: &Word| names.iter().position(|name| word.written.starts_with(name));
        let named_month = words.iter().filter(|word| word.capital).find_map(|word| position(&MONTHS, word));
        parts[MONTH] = named_month.map(|month| month as i32 + 1);
        parts[WEEKDAY] = words.iter().find_map(|word| position(&WEEKDAYS, word)).map(|day| day as i32 + 1);
        for (index, word) in words.iter().enumerate() {
            let next = words.get(index + 1).map(|next| next.written.replace('.', "")).unwrap_or_default();
            let half = ["am", "pm"].iter().position(|half| *half == next).map(|half| half as i32);
            let (hours, minutes) =
                word.written.split_once([':', '.']).map_or((&*word.written, None), |(h, m)| (h, m.parse::<i32>().ok()));
            match hours.parse::<i32>() {
                Ok(hour @ 0..=24) if (half.is_some() || minutes.is_some()) && parts[DIAL].is_none() => {
                    parts[DIAL] = Some(hour % 12 * 60 + minutes.unwrap_or(0).clamp(0, 59));
                    parts[HALF] = half.or((hour > 12).then_some(1));
                }
                Ok(year @ 1000..=2200) if next != "s" && next != "gmt" => parts[YEAR] = parts[YEAR].or(Some(year)),
                Ok(day @ 1..=31) if named_month.is_some() && minutes.is_none() && half.is_none() => {
                    parts[DAY] = parts[DAY].or(Some(day))
                }
                _ => {}
            }
        }
        Self(parts)
    }

    /// Fills the unwritten parts from an ISO 8601 value.
    fn with(mut self, value: Option<&str>) -> Self {
        let value = value.unwrap_or("");
        let number = |range| value.get(range).and_then(|digits: &str| digits.parse::<i32>().ok());
        let date = value.get(..10).and_then(|day| day.parse::<Date>().ok());
        let known = [
            number(0..4),
            number(5..7),
            date.map(|d| d.day().into()),
            date.map(|d| d.weekday().to_monday_one_offset().into()),
        ];
        self.0.iter_mut().zip(known).for_each(|(part, known)| *part = part.or(known));
        self
    }

    fn shared(self, other: Self) -> impl Iterator<Item = (i32, i32)> {
        self.0.into_iter().zip(other.0).filter_map(|(a, b)| a.zip(b))
    }

    fn clashes(self, other: Self) -> bool {
        self.shared(other).any(|(a, b)| a != b)
    }

    /// The parts of this time that `other` bears out, as bits.
    fn borne_out(self, other: Self) -> u8 {
        let equal = (0..6).filter(|&part| self.0[part].is_some() && self.0[part] == other.0[part]);
        if self.clashes(other) { 0 } else { equal.map(|part| 1 << part).sum() }
    }
}

struct Dated {
    source: usize,
    span: Span,
    parts: Parts,
}

pub struct Dates<'a> {
    sources: &'a Sources<'a>,
    /// Each different time in the sources, once.
    all: Vec<Dated>,
    /// Where the sources date the main event.
    event: Vec<Dated>,
}

fn dated(source: usize, text: &Text<'_>, time: &Time) -> Dated {
    Dated { source, span: time.span, parts: Parts::written(text.words_in(time.span)).with(time.value.as_deref()) }
}

impl<'a> Dates<'a> {
    pub fn new(sources: &'a Sources<'a>) -> Self {
        let (mut all, mut event, mut seen) = (Vec::new(), Vec::new(), rustc_hash::FxHashSet::default());
        for (source, text) in sources.texts.iter().enumerate().rev() {
            let main = text.reading.event.date.as_ref().map(|date| date.span);
            for time in &text.reading.times {
                let is_main = main.is_some_and(|main| main.overlaps(time.span));
                let dated = dated(source, text, time);
                if seen.len() < 2_000 && seen.insert((dated.parts, is_main)) {
                    if is_main { event.push(dated) } else { all.push(dated) }
                }
            }
        }
        Self { sources, all, event }
    }

    pub fn check(&self, line: &Line<'_>) -> Vec<Note> {
        let times = within(&line.draft.reading.times, line.span, |time| time.span);
        times.iter().filter_map(|time| self.judge(line, time, times)).collect()
    }

    fn judge(&self, line: &Line<'_>, time: &Time, in_line: &[Time]) -> Option<Note> {
        let words = line.draft.words_in(time.span);
        // "Yesterday" is only as good as the draft's own date, and "in the morning" is no date.
        let written = Some(Parts::written(words)).filter(|parts| *parts != Parts::default());
        let by_day = || Parts::default().with(time.value.as_deref().filter(|value| value.len() == 10));
        let ours =
            written.or_else(|| words.iter().any(|word| matches!(&*word.written, "yesterday" | "today")).then(by_day));
        let ours = ours.filter(|parts| *parts != Parts::default())?;
        // "Before Tuesday" and "since May" name a limit, not the day.
        let before = line.draft.range(time.span).start.checked_sub(1).map(|at| &*line.draft.words[at].written);
        let is_limit = matches!(before, Some("before" | "after" | "since" | "until" | "by" | "from" | "to"));

        let best = line.nearest.iter().map(|near| near.overlap).fold(0.0, f32::max);
        let alike = line.nearest.iter().filter(|near| {
            overlap_without(line, in_line, self.sources.words(near.place)) >= ALIKE && near.overlap >= best - 0.2
        });
        let beside: Vec<Dated> = alike
            .flat_map(|near| {
                let text = &self.sources.texts[near.place.source];
                let times = within(&text.reading.times, self.sources.span(near.place), |time| time.span);
                times.iter().map(move |time| dated(near.place.source, text, time))
            })
            .collect();
        let dates_event = line.draft.reading.event.date.as_ref().is_some_and(|date| date.span.overlaps(time.span));
        let has_toll = !line.draft.reading.counts.is_empty();
        let event = if dates_event && (has_toll || best >= ALIKE) { &self.event[..] } else { &[] };
        let note = |verdict, why: String, dated: Option<&Dated>| {
            let evidence = dated.map(|dated| self.sources.texts[dated.source].evidence(dated.span));
            Some(Note::new(time.span, verdict, NoteKind::Date, why).citing(evidence))
        };
        let told = |dated: &Dated| self.tell(dated, ours);

        let close = || beside.iter().chain(event);
        let others = in_line
            .iter()
            .filter(|other| other.span != time.span)
            .map(|other| Parts::written(line.draft.words_in(other.span)));
        let spare = |dated: &&Dated| {
            let theirs = self.sources.texts[dated.source].words_in(dated.span);
            // A period has several dates, of which the parts hold one.
            let is_period =
                theirs.iter().filter(|word| word.written.len() == 4 && word.written.starts_with(['1', '2'])).count()
                    > 1
                    || theirs
                        .iter()
                        .any(|word| word.written.contains(['-', '–']) && word.written.starts_with(char::is_numeric));
            !is_period
                && !theirs.iter().all(|word| !word.content || holds(line.words, word))
                && !others.clone().any(|other| {
                    other.borne_out(dated.parts) != 0
                        && other.0.iter().zip(ours.0).any(|(a, b)| a.is_some() && b.is_some())
                })
        };
        if !close().any(|dated| ours.borne_out(dated.parts) != 0)
            && let Some(rival) = close().filter(spare).find(|dated| ours.clashes(dated.parts) && !is_limit)
        {
            let text = &self.sources.texts[rival.source];
            let theirs = text.passage_at(rival.span).map_or(&[][..], |passage| text.passage_words(passage));
            let verbs = || line.words.iter().filter(|word| word.verb && word.is_telling());
            let is_reworded = overlap_without(line, in_line, theirs) >= REWORDED
                && verbs().next().is_some()
                && verbs().all(|verb| holds(theirs, verb))
                && text.passage_at(rival.span).is_some_and(|passage| acts::agree(line, text, passage));
            let figures = within(&line.draft.reading.figures, line.span, |figure| figure.span);
            let gives_toll =
                figures.iter().any(|figure| figure.is_casualty() && figure.value.is_some_and(|value| value > 1.0));
            let of_event = dates_event && gives_toll && !text.reading.counts.is_empty();
            return match !line.names_a_stranger && (is_reworded || of_event) {
                true => note(Verdict::Contradicted, format!("the source has {}", told(rival)), Some(rival)),
                false => note(
                    Verdict::Unsupported,
                    format!("not found for this; the nearest sentence has {}", told(rival)),
                    Some(rival),
                ),
            };
        }
        let anywhere = || close().chain(&self.event).chain(&self.all);
        let found = anywhere().fold(0, |found, dated| found | ours.borne_out(dated.parts));
        let unfound = (ours.borne_out(ours) & !found) & !(1 << HALF);
        let first = anywhere().find(|dated| ours.borne_out(dated.parts) != 0);
        // The reader may have taken the source's year for a plain number.
        let verbatim = || {
            line.nearest
                .iter()
                .any(|near| words.iter().all(|word| !word.content || holds(self.sources.words(near.place), word)))
        };
        match first {
            Some(dated) if unfound == 0 => note(Verdict::Supported, format!("the source has {}", told(dated)), first),
            _ if verbatim() => None,
            _ => note(Verdict::Unsupported, "this date or time was not found in the sources".into(), first),
        }
    }

    /// A source's words, with the day that they stand for where the draft puts it another way.
    fn tell(&self, dated: &Dated, ours: Parts) -> String {
        let text = &self.sources.texts[dated.source];
        let written = Parts::written(text.words_in(dated.span));
        let resolved = (0..=WEEKDAY).any(|part| ours.0[part].is_some() && written.0[part].is_none());
        match dated.parts.0 {
            [Some(year), Some(month), Some(day), Some(weekday), ..] if resolved => {
                let weekday = WEEKDAYS[weekday as usize - 1];
                format!(
                    "{} ({}{} {year}-{month:02}-{day:02})",
                    text.quoted(dated.span),
                    weekday[..1].to_uppercase(),
                    &weekday[1..]
                )
            }
            _ => text.quoted(dated.span),
        }
    }
}

/// The share of the line's content words, apart from its times, that a source's sentence holds.
fn overlap_without(line: &Line<'_>, times: &[Time], theirs: &[Word]) -> f32 {
    let counted =
        |word: &&Word| word.content && !word.numeric && !word.cue && !times.iter().any(|t| t.span.overlaps(word.span));
    let all = line.words.iter().filter(counted);
    all.clone().filter(|word| holds(theirs, word)).count() as f32 / all.count().max(1) as f32
}
