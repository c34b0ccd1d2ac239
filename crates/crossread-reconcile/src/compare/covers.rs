//! Judges again what each count covers, with the other reports in view.
//!
//! It starts from each report's own judgement, which it leaves in place, so comparing twice changes nothing.

use std::collections::BTreeMap;

use super::amount::{Amount, Fit};
use super::doc::middle;
use super::openings::OpeningWords;
use crate::amend::is_reviewers;
use crate::moment::{Moment, before};
use crate::weights::{About, Signs, Weights, log_odds};
use crate::words::{Stem, content, shared};
use crate::{Certainty, Cited, Covers, Fate, Figure, Group, Limit, Measure, Order, Reading, Scope, Time, made};

const COLUMNS: [&str; 3] = ["covers.whole", "covers.part", "covers.other"];
/// A count is set beside at most this many others, so the work follows the number of counts.
const PEERS: usize = 64;
/// A report's headline and this many of its first words say what its event is.
const OPENING_WORDS: usize = 100;
/// From this chance, a report by itself offers a count as the whole.
const OFFERED: f32 = 0.8;
/// Counts within this many code points of each other are told together.
const NEAR: usize = 300;

/// A count, with what its own report makes of it.
struct Seen<'a> {
    report: usize,
    voice: usize,
    reading: &'a Reading,
    figure: &'a Figure,
    amount: Amount,
    published: Option<Moment>,
    /// The chances of whole, part and other.
    alone: [f32; 3],
}

impl Seen<'_> {
    fn seems_whole(&self) -> bool {
        self.alone[0] > 0.5
            && !is_set_aside(self.figure)
            && self.figure.value.is_some()
            && self.figure.certainty == Certainty::Stated
    }
}

/// The counts of one measure.
#[derive(Default)]
struct Peers<'s, 'a> {
    by_size: BTreeMap<u64, Vec<&'s Seen<'a>>>,
    /// Those that seem whole: the likeliest, where there are too many.
    wholes: Vec<&'s Seen<'a>>,
}

struct Verdict {
    covers: Covers,
    whole: Option<u8>,
    signs: String,
}

/// `voices` gives each reading's origin.
pub(super) fn judge(readings: &mut [Reading], voices: &[usize], weights: &Weights) {
    let verdicts = verdicts(readings, voices, weights);
    for ((report, index), verdict) in verdicts {
        let reading = &mut readings[report];
        let figure = &mut reading.figures[index];
        figure.covers = verdict.covers;
        if let Some(judgement) = figure.coverage.as_mut().and_then(|coverage| coverage.judgement.as_mut()) {
            (judgement.whole, judgement.signs_in_pile) = (verdict.whole.unwrap_or(0), verdict.signs);
        }
        if verdict.covers != Covers::Other {
            (figure.scope, figure.incident) = (Scope::Main, 0);
        } else if figure.incident == 0 {
            (figure.scope, figure.incident) = (Scope::Background, reading.incidents.len());
            let span = figure.span;
            reading.incidents.push(made!(Incident { spans: vec![reading.sentence_of(span)] }));
        }
    }
}

fn verdicts(readings: &[Reading], voices: &[usize], weights: &Weights) -> Vec<((usize, usize), Verdict)> {
    let (mut seen, mut places) = (Vec::new(), Vec::new());
    for (report, reading) in readings.iter().enumerate() {
        let published = reading.report.published.as_deref().and_then(Moment::parse);
        for (index, figure) in reading.figures.iter().enumerate() {
            let Some((amount, alone)) = Amount::of(figure).zip(alone(figure)) else { continue };
            seen.push(Seen { report, voice: voices[report], reading, figure, amount, published, alone });
            places.push((report, index));
        }
    }
    let mut peers = BTreeMap::<Measure<'_>, Peers<'_, '_>>::new();
    for count in &seen {
        let peers = peers.entry(count.figure.measured()).or_default();
        peers.by_size.entry(count.amount.size().to_bits()).or_default().push(count);
        peers.wholes.extend(count.seems_whole().then_some(count));
    }
    for peers in peers.values_mut() {
        peers.wholes.sort_by(|a, b| b.alone[0].total_cmp(&a.alone[0]).then(b.report.cmp(&a.report)));
        peers.wholes.truncate(PEERS);
    }
    let opening = |reading: &Reading| {
        content(reading.terms.text.all().iter().take(OPENING_WORDS).chain(reading.terms.title.all()))
    };
    let usual = [Fate::Killed, Fate::Wounded, Fate::Missing].map(|fate| {
        let tolls: Vec<_> = readings.iter().filter_map(|reading| reading.toll.get(fate.entry())).collect();
        (tolls.len() >= 3).then(|| middle(tolls)).flatten()
    });
    let openings: Vec<_> = readings.iter().map(opening).collect();
    let pile = Pile {
        usual,
        day: middle(readings.iter().filter_map(happened).collect()),
        seen: &seen,
        peers,
        voices: voices.iter().max().map_or(0, |last| last + 1),
        opening_words: OpeningWords::new(&openings),
        openings,
    };
    let open = (0..seen.len()).filter(|&at| !is_reviewers(seen[at].figure));
    open.filter_map(|at| Some((places[at], pile.verdict(at, weights)?))).collect()
}

/// `None` for a figure that is no count of the event's people or damage.
fn alone(figure: &Figure) -> Option<[f32; 3]> {
    match figure.coverage.as_ref().and_then(|coverage| coverage.judgement.as_ref()) {
        Some(judgement) => figure.is_casualty().then(|| judgement.alone.map(|percent| f32::from(percent) / 100.0)),
        None if figure.measured().has_one_total() || is_reviewers(figure) => {
            (figure.covers == Covers::Whole).then_some([1.0, 0.0, 0.0])
        }
        None => None,
    }
}

struct Pile<'s, 'a> {
    /// In the order of the reports and of their texts.
    seen: &'s [Seen<'a>],
    peers: BTreeMap<Measure<'a>, Peers<'s, 'a>>,
    openings: Vec<Vec<Stem>>,
    opening_words: OpeningWords,
    voices: usize,
    /// The middle one of the days on which the reports put the event.
    day: Option<i32>,
    /// For each fate, the middle one of the reports' own tolls, where three or more have one.
    usual: [Option<u64>; 3],
}

fn happened(reading: &Reading) -> Option<i32> {
    Moment::parse(&reading.event.date.as_ref()?.value).map(Moment::day)
}

/// The times in a count's sentence.
fn times_beside<'a>(count: &Seen<'a>) -> impl Iterator<Item = &'a Time> + use<'a> {
    let (times, sentence) = (&count.reading.times, count.reading.sentence_of(count.figure.span));
    let rest = times[times.partition_point(|time| time.span.start < sentence.start)..].iter();
    rest.take_while(move |time| time.span.end <= sentence.end)
}

fn is_set_aside(figure: &Figure) -> bool {
    figure.coverage.as_ref().and_then(|coverage| coverage.judgement.as_ref()).is_some_and(|judgement| judgement.by_rule)
}

fn people<'a>(count: &Seen<'a>) -> Option<&'a str> {
    Some(&count.figure.coverage.as_ref()?.people.as_ref()?.value)
}

impl<'s, 'a> Pile<'s, 'a> {
    fn verdict(&self, at: usize, weights: &Weights) -> Option<Verdict> {
        let count = &self.seen[at];
        let coverage = count.figure.coverage.as_deref()?;
        // What a report's own words set aside stays so, unless another report gives that very number as its toll.
        let echoed = || count.amount.size() >= 5.0 && self.equals(count).any(|other| other.seems_whole());
        if is_set_aside(count.figure) && !echoed() {
            return None;
        }
        // An older disaster may well have had as many dead.
        if (count.alone[2] > 0.5 || is_set_aside(count.figure)) && self.is_dated_years_before(count) {
            return None;
        }
        let narrower =
            self.why_narrower(count).map(|why| Verdict { covers: Covers::Part, whole: None, signs: why.into() });
        if coverage.judgement.is_none() {
            return narrower;
        }
        let signs = [0, 1, 2].map(|class| self.signs(at, class));
        let answer = |class: usize| (COLUMNS[class], &signs[class]);
        let about = || About {
            casualty: count.figure.fate().map(Fate::entry),
            evidence: vec![made!(Evidence { report: count.reading.report.id.clone(), span: count.figure.span })],
            values: vec![count.figure.value.map(|value| value as u64)],
            ..About::default()
        };
        let mut chances = weights.choose(&[0, 1, 2].map(answer), about);
        // Being smaller makes no part of a count that its own report gives, with its source, as that of everyone.
        let offered = !coverage.is_confined() && count.figure.attribution.is_some() && count.alone[0] >= OFFERED;
        // Nor of one that a report says the toll rose from.
        let is_old_toll = |it: &Seen<'_>| it.figure.replaced_by.is_some() && it.figure.part_of.is_none();
        let was_the_toll =
            count.figure.part_of.is_none() && (is_old_toll(count) || self.equals(count).any(is_old_toll));
        if was_the_toll {
            chances = vec![chances[0] + chances[1], 0.0, chances[2]];
        } else if offered && chances[1] > chances[0].max(chances[2]) {
            chances.swap(0, 1);
        }
        let mut ranked = [0, 1, 2];
        ranked.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));
        let covers = match [Covers::Whole, Covers::Part, Covers::Other][ranked[0]] {
            Covers::Whole if narrower.is_some() => return narrower,
            Covers::Whole if count.reading.counts_apart(count.figure) => Covers::Part,
            Covers::Whole
                if chances[0] < 0.5 || coverage.unknown.is_some() || count.figure.certainty != Certainty::Stated =>
            {
                Covers::Unclear
            }
            covers => covers,
        };
        let signs = weights.explain(answer(ranked[0]), answer(ranked[1]));
        Some(Verdict { covers, whole: Some((chances[0] * 100.0).round() as u8), signs })
    }

    fn is_dated_years_before(&self, count: &Seen<'a>) -> bool {
        let year = |value: &str| value.get(..4)?.parse::<i32>().ok();
        let Some(now) = count.reading.report.published.as_deref().and_then(year) else { return false };
        let mut times = times_beside(count).filter(|time| time.span.end <= count.figure.span.start);
        times.any(|time| time.value.as_deref().and_then(year).is_some_and(|then| then + 1 < now))
    }

    /// The counts of the same measure in other origins that seem whole.
    fn wholes(&self, count: &Seen<'a>) -> impl Iterator<Item = &'s Seen<'a>> + Clone {
        let voice = count.voice;
        self.peers[&count.figure.measured()].wholes.iter().copied().filter(move |other| other.voice != voice)
    }

    /// The counts of the same measure and size in other origins.
    fn equals(&self, count: &Seen<'a>) -> impl Iterator<Item = &'s Seen<'a>> + Clone {
        let (voice, peers) = (count.voice, &self.peers[&count.figure.measured()]);
        peers.by_size[&count.amount.size().to_bits()]
            .iter()
            .copied()
            .take(PEERS)
            .filter(move |other| other.voice != voice)
    }

    /// Whether the words confine a count in a way that the larger counts of other reports do not share.
    fn why_narrower(&self, count: &Seen<'a>) -> Option<&'static str> {
        let coverage = count
            .figure
            .coverage
            .as_deref()
            .filter(|coverage| coverage.order <= Order::Unmarked && count.figure.value.is_some())?;
        let mut wholes = self.peers[&count.figure.measured()].wholes.iter();
        let told_before = |other: &Seen<'_>| other.report == count.report && other.figure.span < count.figure.span;
        if coverage.area.is_some()
            && wholes.any(|other| told_before(other) && other.amount.size() > count.amount.size())
        {
            return Some("in one area, below its own report's total");
        }
        let is_larger = |other: &&Seen<'_>| {
            other.amount.size() > count.amount.size() && other.amount.fit(count.amount) != Fit::Same
        };
        let larger = || self.wholes(count).filter(is_larger);
        let unshared = |words: &Option<Cited>| {
            let stems = words.as_ref().map(|words| content(count.reading.terms.text.within(words.span)));
            let lacks = |other: &Seen<'_>, stems: &[Stem]| {
                let own = content(other.reading.terms.text.within(other.reading.sentence_of(other.figure.span)));
                shared(stems, &self.openings[other.report]) + shared(stems, &own) == 0
            };
            stems.is_some_and(|stems| larger().all(|other| lacks(other, &stems)))
        };
        let has = |other: &Seen<'_>, limit| other.figure.coverage.as_ref().is_some_and(|it| it.limits.contains(limit));
        // Bodies and people in hospital are how an early toll is often told.
        let confining = |limit: &&Limit| match limit {
            Limit::Bodies | Limit::InHospital => false,
            Limit::Remaining => count.figure.is_casualty(),
            _ => true,
        };
        let limited = coverage.limits.iter().filter(confining).any(|limit| !larger().any(|other| has(other, limit)));
        // "12 miners" and "19 people" are likely the same people, counted at different times.
        let far_less = larger().any(|other| other.amount.size() > 1.5 * count.amount.size());
        let one_kind = count.figure.group.is_some_and(|group| group != Group::Civilians)
            || larger().any(|other| other.amount.size() > 2.0 * count.amount.size());
        let disputed = larger().any(|other| other.figure.setting.camp.opposes(count.figure.setting.camp));
        // A name for a people is written with a capital in most languages.
        let named_people =
            coverage.people.as_ref().is_some_and(|it| count.reading.words(it.span).starts_with(char::is_uppercase));
        let rules = [
            ("of one nation, below a total of everyone", named_people && larger().any(|other| people(other).is_none())),
            ("limited in a way that larger counts are not", limited),
            (
                "in an area that the reports of larger counts do not open with",
                !disputed && far_less && unshared(&coverage.area),
            ),
            (
                "of people whom the reports of larger counts do not open with",
                !disputed && one_kind && unshared(&coverage.people),
            ),
        ];
        let echoed = self
            .equals(count)
            .any(|other| other.seems_whole() && other.figure.coverage.as_ref().is_some_and(|it| !it.is_confined()));
        rules.into_iter().find(|&(_, holds)| holds && !echoed && larger().next().is_some()).map(|(why, _)| why)
    }

    /// The signs for one answer: whole, part or other.
    fn signs(&self, at: usize, class: usize) -> Signs {
        let count = &self.seen[at];
        let size = count.amount.size();
        let mut signs = Signs::new();
        signs.measure("its own report makes it seem so", log_odds(count.alone[class]) / 2.0);
        // Two reports may well give the same small number for different things.
        let telling = if count.figure.value.is_none() {
            0.0
        } else if size < 5.0 {
            0.5
        } else {
            1.0
        };
        let by_others = self.equals(count).map(|other| other.alone[class]).fold(0.0, f32::max);
        signs.measure("other reports give the number so", 2.0 * telling * by_others);
        let mut sizes: Vec<f64> =
            self.wholes(count).filter(|_| count.figure.value.is_some()).map(|other| other.amount.size()).collect();
        sizes.sort_by(f64::total_cmp);
        let (middle, most) = (sizes.get(sizes.len() / 2).copied(), sizes.last().copied());
        let earlier = || {
            self.wholes(count).filter(|other| count.figure.value.is_some() && before(other.published, count.published))
        };
        let sentence = count.reading.sentence_of(count.figure.span);
        let near = self.seen[at.saturating_sub(3)..].iter().take(7);
        let beside = near.filter(|other| other.report == count.report && sentence.contains(other.figure.span));
        let beside =
            beside.filter(|other| other.figure.fate() != count.figure.fate() && other.figure.part_of.is_none());
        if let Some(sibling) = beside.clone().map(|other| other.alone[class]).reduce(f32::max) {
            signs.measure("the count of another fate beside it seems so", 2.0 * sibling - 1.0);
        }
        if let Some(last) = self.seen[..at].iter().rev().take(8).find(|other| other.figure.span.end <= sentence.start) {
            let near = last.report == count.report && sentence.start - last.figure.span.end < NEAR;
            signs.measure("the count just before it seems so", if near { last.alone[class] } else { 0.0 });
        }
        let beside = beside.filter(|other| other.amount.size() >= 3.0);
        let first = self.seen.partition_point(|other| other.report < count.report);
        let own_toll =
            self.seen[first..].iter().take(8).find(|other| other.report == count.report && other.seems_whole());
        let unshared =
            own_toll.is_some_and(|toll| self.wholes(toll).nth(1).is_some() && self.equals(toll).next().is_none());
        let days_off = happened(count.reading).zip(self.day).map_or(0, |(own, most)| (own - most).abs());
        let echoed =
            |class: usize| beside.clone().any(|other| self.equals(other).any(|equal| equal.alone[class] > 0.5));
        if self.voices > 1 {
            let (own, words) = (&self.openings[count.report], content(count.reading.terms.text.within(sentence)));
            signs.measure(
                "its sentence has words that the other reports open with",
                self.opening_words.nearness(&words, own),
            );
            signs.measure("its report opens like the others", self.opening_words.typicality(count.report));
        }
        let days = times_beside(count).filter_map(|time| Moment::parse(time.value.as_deref()?));
        let days_after: Vec<_> =
            days.filter_map(|day| Some(day.day() - self.day.filter(|_| self.voices > 1)?)).collect();
        let unconfined = count.figure.coverage.as_ref().is_some_and(|it| !it.is_confined() && it.unknown.is_none())
            && count.figure.part_of.is_none();
        let below = middle.is_some_and(|middle| size < 0.7 * middle);
        // "More than 500" in the lead, and then the ministry's 525.
        let refines = |toll: &Seen<'_>| {
            toll.figure.fate() == count.figure.fate() && toll.amount.size() < size && size <= 1.2 * toll.amount.size()
        };
        signs.note([
            ("its sentence gives the day on which most reports put the event", days_after.contains(&0)),
            ("its sentence gives an earlier day", days_after.iter().any(|&days| days < -1)),
            ("below the others' totals, but nothing confines it", below && unconfined),
            (
                "unconfined, and a little above its own report's first total",
                unconfined && own_toll.is_some_and(refines),
            ),
            ("close to the others' totals", middle.is_some_and(|middle| size >= 0.7 * middle && size <= 1.5 * middle)),
            ("less than half the others' totals", middle.is_some_and(|middle| size < 0.5 * middle)),
            ("less than a fifth of the others' totals", middle.is_some_and(|middle| size < 0.2 * middle)),
            ("far above the others' totals", most.is_some_and(|most| size > 2.5 * most)),
            ("less than an earlier report's total", earlier().any(|other| size < 0.8 * other.amount.size())),
            ("no other report shares its report's first total", unshared),
            ("its report dates the event otherwise than most", days_off > 1),
            (
                "above what most reports count",
                count
                    .figure
                    .fate()
                    .and_then(|fate| self.usual[fate as usize])
                    .is_some_and(|usual| size > 1.5 * usual as f64)
                    && self.equals(count).next().is_none(),
            ),
            ("few reports count this fate", self.voices >= 3 && self.wholes(count).next().is_none()),
            ("no other report has a total", self.wholes(count).next().is_none() && self.voices > 1),
            (
                "of the same kind of people as another total",
                people(count).is_some() && self.wholes(count).any(|other| people(other) == people(count)),
            ),
            (
                "of one kind of people, and below a total of everyone",
                people(count).is_some()
                    && self.wholes(count).any(|other| people(other).is_none() && other.amount.size() > size),
            ),
            ("beside a number that others give as whole", echoed(0)),
            ("beside a number that others give as another event's", echoed(2)),
        ]);
        signs
    }
}
