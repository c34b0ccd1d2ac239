//! Sets the draft's dates, weekdays and times of day beside the sources'.
//!
//! Two times are compared in the parts that both give, so "Tuesday" can be checked against
//! "2 March" wherever the source's date is known, and against "Wednesday" where it is not.

use std::ops::Range;

use jiff::civil::Date;

use super::sources::{Place, SourceTexts, holds};
use super::text::{Marks, Text, Word, indexes_within, within};
use super::{Line, acts};
use crate::wording::TimeParts;
use crate::{Note, NoteKind, Span, Time, Verdict};

/// In sentences that share this much, a time dates the same thing.
const ALIKE: f32 = 0.5;
/// With this much, it may.
const RELATED: f32 = 0.25;
/// With this much, and the same verbs, another time contradicts.
const REWORDED: f32 = 0.7;

const WEEKDAY: usize = TimeParts::WEEKDAY;
const HALF: usize = TimeParts::HALF;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Parts([Option<i32>; 6]);

impl Parts {
    /// The parts that the words of a text's time spell out.
    fn written(text: &Text<'_>, time: usize) -> Self {
        Self(text.times[time].written.0)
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
    /// The index among the source's times.
    index: usize,
    span: Span,
    parts: Parts,
    /// Whether its sentence is about another event.
    is_background: bool,
}

pub struct Dates<'a> {
    sources: &'a SourceTexts<'a>,
    /// Each different time in the sources, once.
    all: Vec<Dated>,
    /// Where the sources date the main event.
    event: Vec<Dated>,
}

fn dated(sources: &SourceTexts<'_>, source: usize, index: usize) -> Dated {
    let text = &sources.texts[source];
    let time = &text.reading.times[index];
    let is_background =
        text.passage_at(time.span).is_some_and(|passage| sources.is_background(Place { source, passage }));
    Dated {
        source,
        index,
        is_background,
        span: time.span,
        parts: Parts::written(text, index).with(time.value.as_deref()),
    }
}

impl<'a> Dates<'a> {
    pub fn new(sources: &'a SourceTexts<'a>) -> Self {
        let (mut all, mut event, mut seen) = (Vec::new(), Vec::new(), rustc_hash::FxHashSet::default());
        for (source, text) in sources.texts.iter().enumerate().rev() {
            let main = text.reading.event.date.as_ref().map(|date| date.span);
            for (index, time) in text.reading.times.iter().enumerate() {
                let is_main = main.is_some_and(|main| main.overlaps(time.span));
                let dated = dated(sources, source, index);
                if seen.len() < 2_000 && seen.insert((dated.parts, is_main, dated.is_background)) {
                    if is_main { event.push(dated) } else { all.push(dated) }
                }
            }
        }
        Self { sources, all, event }
    }

    pub fn check(&self, line: &Line<'_>) -> Vec<Note> {
        let times = indexes_within(&line.draft.reading.times, line.span, |time| time.span);
        times.clone().filter_map(|index| self.judge(line, index, times.clone())).collect()
    }

    fn judge(&self, line: &Line<'_>, index: usize, indexes: Range<usize>) -> Option<Note> {
        let (time, in_line) = (&line.draft.reading.times[index], &line.draft.reading.times[indexes.clone()]);
        let words = line.draft.words_in(time.span);
        // "Yesterday" is only as good as the draft's own date, and "in the morning" is no date.
        let written = Some(Parts::written(line.draft, index)).filter(|parts| *parts != Parts::default());
        let by_day = || Parts::default().with(time.value.as_deref().filter(|value| value.len() == 10));
        let ours = written.or_else(|| line.draft.times[index].relative.then(by_day));
        let ours = ours.filter(|parts| *parts != Parts::default())?;
        let is_limit = line.draft.times[index].limit;

        let best = line.nearest.iter().map(|near| near.overlap).fold(0.0, f32::max);
        let alike = line.nearest.iter().filter(|near| {
            overlap_without(line, in_line, self.sources.words(near.place)) >= ALIKE && near.overlap >= best - 0.2
        });
        let times_in = |place: Place| {
            let times = &self.sources.texts[place.source].reading.times;
            let times = indexes_within(times, self.sources.span(place), |time| time.span);
            times.map(move |time| dated(self.sources, place.source, time))
        };
        // Another event's date never dates this one's toll, however alike the two sentences are.
        let gives_toll = !line.tolls.is_empty();
        let is_apt = |dated: &Dated| !(gives_toll && dated.is_background);
        let beside: Vec<Dated> = alike.map(|near| near.place).flat_map(times_in).filter(is_apt).collect();
        let with_toll: Vec<Dated> = line.tolls.iter().copied().flat_map(times_in).collect();
        // A count is as of the day of its report.
        let published = |place: &Place| self.sources.texts[place.source].reading.report.published.as_deref();
        let as_of = line.tolls.iter().find(|place| {
            let borne_out = ours.borne_out(Parts::default().with(published(place)));
            borne_out == ours.borne_out(ours) && line.words.iter().any(|word| word.is(Marks::TALLY))
        });
        if let Some(place) = as_of {
            let note = Note::new(time.span, Verdict::Supported, NoteKind::Date, "a source of that day gives this toll");
            return Some(note.citing([self.sources.evidence(*place)]));
        }
        let dates_event = line.draft.reading.event.date.as_ref().is_some_and(|date| date.span.overlaps(time.span));
        let has_toll = !line.draft.reading.counts.is_empty();
        let event = if dates_event && (has_toll || best >= ALIKE) { &self.event[..] } else { &[] };
        let note = |verdict, why: String, dated: Option<&Dated>| {
            let evidence = dated.map(|dated| self.sources.texts[dated.source].evidence(dated.span));
            Some(Note::new(time.span, verdict, NoteKind::Date, why).citing(evidence))
        };
        let told = |dated: &Dated| self.tell(dated, ours);

        let close = || beside.iter().chain(event);
        let others = indexes.filter(|&other| other != index).map(|other| Parts::written(line.draft, other));
        let spare = |dated: &&Dated| {
            let theirs = self.sources.texts[dated.source].words_in(dated.span);
            !self.sources.texts[dated.source].times[dated.index].period
                && !theirs.iter().all(|word| !word.content || holds(line.words, word))
                && !others.clone().any(|other| {
                    other.borne_out(dated.parts) != 0
                        && other.0.iter().zip(ours.0).any(|(a, b)| a.is_some() && b.is_some())
                })
        };
        if !close().chain(&with_toll).any(|dated| ours.borne_out(dated.parts) != 0)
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
            let has_count =
                figures.iter().any(|figure| figure.is_casualty() && figure.value.is_some_and(|value| value > 1.0));
            let of_event = dates_event && has_count && !text.reading.counts.is_empty();
            return match !line.names_a_stranger && (is_reworded || of_event) {
                true => note(Verdict::Contradicted, format!("the source has {}", told(rival)), Some(rival)),
                false => note(
                    Verdict::Unsupported,
                    format!("not found for this; the nearest sentence has {}", told(rival)),
                    Some(rival),
                ),
            };
        }
        let near = line.nearest.iter().filter(|near| near.overlap >= RELATED);
        // A sentence of the main story may mention another event in passing.
        let is_of_another = gives_toll
            && self.all.iter().any(|it| it.is_background && ours.borne_out(it.parts) == ours.borne_out(ours));
        let related: Vec<Dated> =
            near.map(|near| near.place).flat_map(times_in).filter(|it| is_apt(it) && !is_of_another).collect();
        let tied = || with_toll.iter().chain(close()).chain(&self.event).chain(&related);
        let unfound = |found: u8| (ours.borne_out(ours) & !found) & !(1 << HALF);
        let found = tied().fold(0, |found, dated| found | ours.borne_out(dated.parts));
        let first = tied().find(|dated| ours.borne_out(dated.parts) != 0);
        let elsewhere = || self.all.iter().filter(|dated| unfound(found | ours.borne_out(dated.parts)) == 0);
        if unfound(found) != 0
            && let Some(other) = elsewhere().find(|dated| dated.is_background).or(elsewhere().next())
        {
            let (verdict, what) = match (gives_toll && !is_limit, other.is_background) {
                (true, true) => (Verdict::Contradicted, " for another event"),
                (true, false) => (Verdict::Unsupported, ", but not with this toll"),
                (false, _) => (Verdict::Unchecked, ", but in another statement"),
            };
            return note(verdict, format!("the source has {}{what}", told(other)), Some(other));
        }
        // The reader may have taken the source's year for a plain number.
        let verbatim = || {
            line.nearest
                .iter()
                .any(|near| words.iter().all(|word| !word.content || holds(self.sources.words(near.place), word)))
        };
        match first {
            Some(dated) if unfound(found) == 0 => {
                note(Verdict::Supported, format!("the source has {}", told(dated)), first)
            }
            _ if verbatim() => None,
            _ => note(Verdict::Unsupported, "this date or time was not found in the sources".into(), first),
        }
    }

    /// A source's words, with the day that they stand for where the draft puts it another way.
    fn tell(&self, dated: &Dated, ours: Parts) -> String {
        let text = &self.sources.texts[dated.source];
        let written = Parts::written(text, dated.index);
        let resolved = (0..=WEEKDAY).any(|part| ours.0[part].is_some() && written.0[part].is_none());
        let day = text.reading.times[dated.index].value.as_deref().and_then(|day| day.get(..10)?.parse::<Date>().ok());
        match day.filter(|_| resolved) {
            Some(day) => format!("{} ({})", text.quoted(dated.span), day.strftime("%A %Y-%m-%d")),
            None => text.quoted(dated.span),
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
