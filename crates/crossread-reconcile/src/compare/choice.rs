//! Chooses an entry's toll among all its candidates, a blank included, by fitted weights.
//!
//! The same choice serves one report and a pile. Only what a source has itself put right is left out beforehand.

use super::amount::Fit;
use super::claim::{Claim, independent};
use super::dispute::are_at_odds;
use super::doc::{Doc, distinct, is_within_first};
use super::grade::Grade;
use super::side::{Course, Side};
use super::weigh::{by_voices, leading};
use crate::moment::before;
use crate::weights::{About, Answer, Signs, Weights, log_odds};
use crate::{Bound, Camp, Casualty, Certainty, Covers, Group, Limit, Order, Origin};

/// From this many, the labeller no longer tells one toll from the next.
const MANY: usize = 7;

/// A side as the weights chose it.
pub(super) struct Choice {
    pub side: usize,
    /// The chance that its number is the one to file.
    pub chance: f32,
    /// The signs that decided against the next best answer.
    pub signs: String,
    pub by: Origin,
}

/// What is known of an entry apart from its sides.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub casualty: Casualty,
    pub docs: &'a [Doc<'a>],
    pub voices: usize,
    /// The death toll that is filed. It rises, so it tells which reports are the latest where their dates do not.
    pub dead: Option<u64>,
}

impl<'a> Entry<'a> {
    pub fn new(casualty: Casualty, docs: &'a [Doc<'a>], dead: Option<u64>) -> Self {
        Self { casualty, docs, voices: distinct(docs.iter().map(|doc| doc.voice)), dead }
    }

    pub fn course(self) -> Course {
        if self.casualty == Casualty::Missing { Course::Varies } else { Course::Rises }
    }

    /// The labeller's chance that a report's toll is this, with 0 for none. It gives none for the missing.
    pub fn few(self, doc: &Doc<'_>, value: f64) -> Option<f32> {
        let labels = Some(&doc.reading.labels).filter(|labels| !labels.are_absent())?;
        let chances = match self.casualty {
            Casualty::Killed => labels.few_killed,
            Casualty::Wounded => labels.few_wounded,
            _ => return None,
        };
        Some(chances[(value as usize).min(MANY)].get())
    }
}

/// `None` where the entry is better left blank. A vague word backs a count, but is never one itself.
pub(super) fn choose(sides: &[Side<'_>], entry: Entry<'_>, weights: &Weights) -> Option<Choice> {
    // No key counts attackers, so the weights know nothing of them.
    if entry.casualty == Casualty::AttackersKilled {
        let side = by_voices(sides, Course::Rises).filter(|&at| !sides[at].is_vague())?;
        return Some(Choice {
            side,
            chance: if sides[side].grade.is_likely() { 0.9 } else { 0.6 },
            signs: String::new(),
            by: Origin::BuiltIn,
        });
    }
    let mut leading = leading(sides);
    leading.retain(|&at| sides[at].claims.iter().any(|claim| !claim.withdrawn && !claim.outranked));
    let open: Vec<_> = leading.iter().map(|&at| &sides[at]).collect();
    let is_corrected = |old: &Side<'_>| {
        let mut lower = open.iter().filter(|new| new.amount.size() < old.amount.size());
        entry.course() == Course::Rises
            && lower.any(|new| new.grade == Grade::Evident && new.replaces(old, Course::Rises))
    };
    leading.retain(|&at| !sides[at].is_vague() && !is_corrected(&sides[at]));
    let candidates: Vec<_> = leading.iter().map(|&at| &sides[at]).collect();
    let signs: Vec<_> = candidates.iter().map(|side| signs_of(side, &open, entry)).collect();
    let blank = signs_of_blank(&candidates, &open, entry)?;
    let mut answers: Vec<Answer<'_>> = signs.iter().map(|signs| ("best", signs)).collect();
    answers.push(("best.blank", &blank));
    let values: Vec<_> = candidates.iter().map(|side| Some(side.amount.value as u64)).chain([None]).collect();
    let about = || About { casualty: Some(entry.casualty), values: values.clone(), ..About::default() };
    let chances = weights.choose(&answers, about);
    // "More than 50" and "50" are one answer.
    let of_value =
        |at: usize| (0..values.len()).filter(|&it| values[it] == values[at]).map(|it| chances[it]).sum::<f32>();
    // No doubt blanks what a reviewer states or leaves standing, or what a stored result from before labels had filed.
    let is_settled = |it: &Claim<'_>| {
        let labels = &it.doc.reading.labels;
        let is_left =
            it.candidate.is_some_and(|it| it.tallied) && labels.counts.iter().any(|it| it.by == Origin::Reviewer);
        it.by() == Origin::Reviewer || is_left || labels.are_absent()
    };
    let is_settled = candidates.iter().flat_map(|side| &side.claims).any(|it| is_settled(it) && !it.withdrawn);
    let mut ranked: Vec<_> = (0..answers.len()).collect();
    ranked.sort_by(|&a, &b| of_value(b).total_cmp(&of_value(a)).then(chances[b].total_cmp(&chances[a])));
    let first = ranked.iter().copied().find(|&at| values[at].is_some() || !is_settled)?;
    let second = ranked.iter().copied().find(|&at| values[at] != values[first])?;
    let signs = weights.explain(answers[first], answers[second]);
    Some(Choice { side: *leading.get(first)?, chance: of_value(first), signs, by: Origin::BuiltIn })
}

/// `None` where there is nothing to choose from.
fn signs_of_blank(candidates: &[&Side<'_>], open: &[&Side<'_>], entry: Entry<'_>) -> Option<Signs> {
    let likeliest = candidates.iter().map(|side| side.chance).reduce(f32::max)?;
    let latest = entry.docs.iter().filter_map(|doc| doc.published).max();
    let is_above_all = |vague: &Side<'_>| candidates.iter().all(|side| side.amount.size() < vague.amount.size());
    let counting = distinct(candidates.iter().flat_map(|side| &side.claims).map(|claim| claim.doc.voice));
    let is_missing = entry.casualty == Casualty::Missing;
    let real = entry.docs.iter().map(|doc| doc.reading.labels.real.get()).fold(0.0, f32::max);
    let mut signs = Signs::new();
    signs.note([
        ("of the wounded", entry.casualty == Casualty::Wounded),
        ("of the missing", is_missing),
        ("later reports have nobody missing", is_missing && open.iter().all(|side| before(side.last, latest))),
        ("a vague total is larger", open.iter().any(|it| it.is_vague() && it.chance > 0.5 && is_above_all(it))),
    ]);
    signs.measure("few of the reports give a count", (entry.voices as f32 / counting.max(1) as f32).ln().min(2.0));
    signs.measure("no count is plainly whole", 2.0 * (1.0 - likeliest));
    if let Some(none) = entry.docs.iter().filter_map(|doc| entry.few(doc, 0.0)).reduce(f32::min) {
        let is_deep = |side: &&Side<'_>| side.chance > 0.5 && side.claims.iter().all(Claim::is_deep);
        let name = if candidates.iter().any(is_deep) {
            "the openings count nobody"
        } else {
            "the reports seem to count nobody"
        };
        signs.measure(name, log_odds(none) / 2.0);
        signs.measure("no real event", 2.0 * (1.0 - real));
    }
    Some(signs)
}

fn signs_of(side: &Side<'_>, open: &[&Side<'_>], entry: Entry<'_>) -> Signs {
    let mut signs = Signs::default();
    note_labels(side, entry, &mut signs);
    note_words(side, &mut signs);
    note_others(side, open, entry, &mut signs);
    signs
}

fn note_labels(side: &Side<'_>, entry: Entry<'_>, signs: &mut Signs) {
    let (claims, value) = (|| side.claims.iter(), side.amount.value);
    let likeliest =
        |kind: &dyn Fn(&Claim<'_>) -> bool| claims().filter(|it| kind(it)).map(|it| it.chance).reduce(f32::max);
    match (likeliest(&|it| it.is_written()), likeliest(&|it| !it.derived)) {
        (Some(whole), _) => signs.measure("labelled whole", log_odds(whole) / 2.0),
        (None, Some(whole)) => signs.measure("its people are labelled as all", log_odds(whole) / 2.0),
        (None, None) => {
            let term = claims().filter_map(|it| it.candidate).map(|it| it.whole.get()).fold(1.0, f32::min);
            signs.measure("a term of the sum is labelled whole", 2.0 * term);
        }
    }
    let other = claims().filter_map(|it| it.candidate).map(|it| it.other.get()).fold(1.0, f32::min);
    // "No one else was hurt" is no toll, however little else there is.
    let part = |it: &Claim<'_>| Some(it.doc.reading.label(it.figures.first().filter(|_| !it.derived)?)?.part.get());
    let part = claims().map(|it| part(it).unwrap_or(0.0)).fold(1.0, f32::min);
    signs.measure(if value == 0.0 { "nobody, of only some" } else { "labelled as a part" }, 2.0 * part);
    signs.measure("labelled as another event's", 2.0 * other);
    if let Some(few) = claims().filter_map(|claim| entry.few(claim.doc, value)).reduce(f32::max) {
        let name = match value < MANY as f64 {
            _ if claims().all(Claim::is_deep) => "its report's opening counts so many",
            true => "its report seems to count just so few",
            false => "its report seems to count many",
        };
        signs.measure(name, few.max(0.005).ln() / 2.0);
    }
    signs.note([
        ("a report replaces it", side.withdrawn),
        ("stated by a reviewer", claims().any(|it| it.by() == Origin::Reviewer)),
    ]);
}

fn note_words(side: &Side<'_>, signs: &mut Signs) {
    let claims = || side.claims.iter();
    let figures = || claims().flat_map(|claim| claim.figures.iter().map(move |figure| (claim.doc.reading, *figure)));
    let is_tallied = |claim: &Claim<'_>| claim.candidate.is_some_and(|it| it.tallied);
    let is_written = claims().any(Claim::is_written);
    let sentences = |it: &Claim<'_>| distinct(it.figures.iter().map(|figure| it.doc.reading.sentence_of(figure.span)));
    let leads = figures().any(|(reading, figure)| {
        let mut wholes = reading.figures.iter().filter(|it| it.covers == Covers::Whole && it.value.is_some());
        wholes.find(|it| it.measure == figure.measure).is_some_and(|first| first.span == figure.span)
    });
    let has_attackers = figures().any(|(reading, figure)| {
        let whole = reading.figures.partition_point(|it| it.span < figure.span);
        reading.figures[whole..]
            .iter()
            .take(4)
            .any(|it| it.part_of == Some(whole) && it.group == Some(Group::Attackers))
    });
    // "Two guards and three militants were killed": each is labelled a part, but the record keeps them apart.
    let is_beside_attackers = figures().any(|(reading, figure)| {
        let apart = reading.candidates.iter().filter(|it| it.count.casualty == Casualty::AttackersKilled);
        let mut theirs = apart.flat_map(|it| &it.count.figures).filter_map(|&at| reading.figures.get(at));
        theirs
            .any(|it| it.measure == figure.measure && reading.sentence_of(it.span) == reading.sentence_of(figure.span))
    });
    let is_lead = |claim: &Claim<'_>| {
        let is_open =
            |it: &crate::Figure| it.part_of.is_none() && it.coverage.as_ref().is_none_or(|it| it.limits.is_empty());
        let is_first = |it: &&crate::Figure| is_within_first(1, claim.doc.reading, it.span) && is_open(it);
        claim.amount.value > 0.0 && claim.figures.iter().all(is_first)
    };
    let is_limited = |limits: &[Limit]| limits.iter().any(|it| !matches!(it, Limit::Bodies | Limit::InHospital));
    let all = |holds: &dyn Fn(&crate::Figure) -> bool| figures().next().is_some() && figures().all(|(_, it)| holds(it));
    signs.note([
        ("written out", is_written),
        ("worked out from how many were there", claims().any(|it| it.worked_out_by().is_some())),
        ("its report's people add up to it", is_written && claims().any(is_tallied)),
        ("counted from the people described", !is_written && claims().any(is_tallied)),
        ("a sum within one sentence", claims().any(|it| it.derived && sentences(it) == 1)),
        ("only a sum over several sentences", claims().all(|it| it.derived && sentences(it) > 1)),
        (
            "a sum of written numbers",
            claims().any(|it| it.derived && it.figures.iter().all(|it| !it.setting.described)),
        ),
        ("in a headline", claims().any(|it| it.in_title.is_some() && it.chance > 0.5)),
        ("only in a headline", claims().all(|it| it.in_title.is_some())),
        ("a report's first total", leads),
        ("in a report's opening", figures().any(|(reading, it)| is_within_first(3, reading, it.span))),
        ("all that its report's first sentence tells of", claims().any(|it| is_tallied(it) && is_lead(it))),
        ("always feared, foreseen or denied", all(&|it| it.certainty != Certainty::Stated)),
        ("always limited by its words", all(&|it| it.coverage.as_ref().is_some_and(|it| is_limited(&it.limits)))),
        ("always among a larger count", all(&|it| it.part_of.is_some())),
        ("called earlier", all(&|it| it.coverage.as_ref().is_some_and(|it| it.order == Order::Earlier))),
        ("called newer", side.order > Order::Unmarked),
        ("all but the attackers of its sentence", is_beside_attackers && claims().any(is_tallied)),
        ("takes in attackers", has_attackers),
        ("has a named source", side.has_known_source()),
        ("an upper limit", matches!(side.amount.bound, Bound::AtMost | Bound::FewerThan)),
        ("from the authorities", side.camp == Camp::Authority),
        ("from their challengers", side.camp == Camp::Challenger),
        ("only deep in its reports", claims().all(Claim::is_deep)),
        ("of nobody", side.amount.value == 0.0),
    ]);
}

fn note_others(side: &Side<'_>, open: &[&Side<'_>], entry: Entry<'_>, signs: &mut Signs) {
    let (course, size) = (entry.course(), side.amount.size());
    let others = || open.iter().copied().filter(|other| other.amount.size() != size && !other.is_vague());
    let rivals = || others().filter(|other| other.chance > 0.5);
    let is_at_odds =
        |other: &Side<'_>| other.amount.fit(side.amount) == Fit::Conflict && are_at_odds(other, side, course);
    let backers =
        open.iter().filter(|it| !it.is_vague() && (it.amount.size() == size || it.amount.supports(side.amount)));
    let sources = independent(backers.flat_map(|other| &other.claims).filter(|claim| claim.chance >= 0.5));
    for (name, is_told) in [("no newer total replaces it", true), ("no total of unknown time is higher", false)] {
        let newer = others().filter(|it| it.replaces(side, course) && it.follows(side, course) == is_told);
        let outdated: f32 = newer.filter(|it| !is_at_odds(it)).map(|it| (1.0 - it.chance.min(0.95)).ln()).sum();
        signs.measure(name, outdated.max(-4.0) / 2.0);
    }
    signs.measure("independent sources", (sources.max(1) as f32).ln());

    let is_rounded = matches!(side.amount.bound, Bound::About | Bound::MoreThan);
    let is_highest = rivals().all(|other| other.amount.size() < size);
    let is_contested = rivals().next().is_some();
    let is_rival = side.camp != Camp::Authority && rivals().any(|it| it.camp == Camp::Authority && is_at_odds(it));
    let mut repeated = rivals().filter(|other| other.voices > 1).peekable();
    let stands_out = side.voices == 1 && repeated.peek().is_some() && repeated.all(|it| size > 1.8 * it.amount.size());
    let is_led_by_less = |other: &Side<'_>| {
        other.grade == Grade::Evident && 2.0 * other.amount.size() < size && other.shares_a_report(side)
    };
    signs.note([
        (
            "the highest likely total",
            course == Course::Rises && side.chance > 0.5 && is_highest && is_contested && !is_rival,
        ),
        ("the only likely total", side.chance > 0.5 && !is_contested),
        ("the latest likely total", side.chance > 0.5 && is_contested && rivals().all(|it| before(it.last, side.last))),
        ("a later total differs", course == Course::Varies && rivals().any(|other| before(side.last, other.first))),
        ("a later total is lower", rivals().any(|it| before(side.last, it.first) && it.amount.size() < size)),
        ("one voice, at twice what several give", stands_out),
        ("over twice an evident total of its own report", rivals().any(is_led_by_less)),
        ("a round form of another total", is_rounded && rivals().any(|it| side.amount.fit(it.amount).holds())),
        ("disputed by a better supported total", rivals().any(|it| it.voices > side.voices && is_at_odds(it))),
    ]);
    if entry.voices > 1 {
        let tolls = || side.claims.iter().map(|claim| claim.doc.reading.toll);
        let dead = || tolls().filter_map(|toll| toll.killed).filter(|_| entry.dead.is_some());
        // A death toll may be revised down, and the reports with more dead are then the older ones.
        let is_behind =
            entry.docs.iter().any(|doc| doc.reading.toll.killed == entry.dead && before(side.last, doc.published));
        let filing = side.claims.iter().filter(|it| it.doc.reading.toll.get(entry.casualty) == Some(size as u64));
        let filing = distinct(filing.map(|claim| claim.doc.voice));
        signs.measure("the share of the voices whose toll it is", 2.0 * filing as f32 / entry.voices as f32);
        signs.note([
            ("no report's own toll", filing == 0),
            ("only in reports with fewer dead", dead().max().is_some_and(|dead| Some(dead) < entry.dead)),
            ("only in reports with more dead", !is_behind && dead().min().is_some_and(|dead| Some(dead) > entry.dead)),
        ]);
    }
}
