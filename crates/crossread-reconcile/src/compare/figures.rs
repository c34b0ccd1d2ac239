//! Aligns every figure that is not a whole toll: groups among the casualties, crowds, ages, plain counts.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::adopt::adopt;
use super::claim::Claim;
use super::dispute::Question;
use super::doc::{Doc, distinct};
use super::grade::Grade;
use super::side::{self, Side};
use super::subject::{Key, Match, Subject};
use super::verdict::Topic;
use super::weigh::{Weighed, by_voices};
use super::{Draft, Use};
use crate::weights::{Signs, Weights};
use crate::{Bound, Certainty, Fate, FindingKind, Measure, Order, Scope};

/// A figure is tried against at most this many claims of its kind, and as many with its own amount.
const CANDIDATES: usize = 12;
/// After this many days a person may have had a birthday.
const BIRTHDAY_DAYS: i32 = 14;

/// The figures that make one claim, each with how surely it belongs.
type Aligned<'a> = Vec<(Subject<'a>, Match)>;

pub(super) fn reconcile(docs: &[Doc<'_>], weights: &Weights, draft: &mut Draft) {
    let mut subjects = Vec::new();
    for doc in docs {
        for figure in &doc.reading.figures {
            // People described one by one are listed as victims, or are in the toll already.
            let described =
                (figure.is_casualty() || figure.measured() == Measure::Casualties) && figure.setting.described;
            let in_toll = draft.used.get(&(doc.index, figure.span)).copied();
            if !described && (in_toll.is_none() || figure.group.is_some()) {
                subjects.extend(Subject::new(doc, figure, in_toll));
            }
        }
    }
    adopt(&mut subjects);
    let mut by_key = BTreeMap::<Key<'_>, Vec<Subject<'_>>>::new();
    for subject in subjects.into_iter().filter(|subject| !subject.is_bare()) {
        by_key.entry(subject.key).or_default().push(subject);
    }
    let mut claims: Vec<_> = by_key.into_values().flat_map(align).filter(is_news).collect();
    claims.sort_by_key(|aligned| (aligned[0].0.doc.index, aligned[0].0.figure.span));
    for aligned in &claims {
        let first = &aligned[0].0;
        let sides = side::sides(aligned.iter().map(|(subject, sure)| claim(subject, *sure, first)).collect());
        let subjects: FxHashMap<_, _> = aligned.iter().map(|(it, _)| ((it.doc.index, it.figure.span), it)).collect();
        let subject_of = |side: &Side<'_>| {
            let claim = side.claims.iter().find(|claim| claim.grade.is_likely()).unwrap_or(&side.claims[0]);
            subjects[&(claim.doc.index, claim.figures[0].span)]
        };
        let more =
            |low: &Side<'_>, high: &Side<'_>, signs: &mut Signs| note_kind(subject_of(low), subject_of(high), signs);
        let column = if first.figure.is_casualty() { "dispute.toll" } else { "dispute.figure" };
        let current = by_voices(&sides, first.course());
        let weighed = Weighed::new(sides, current, first.course(), &Question { weights, column, more: &more });
        draft.findings.extend(topic(aligned).findings(&weighed));
    }
}

/// What kind of figures two are that clash.
fn note_kind(low: &Subject<'_>, high: &Subject<'_>, signs: &mut Signs) {
    let (measure, (near, context)) = (low.key.measure, low.shared_terms(high));
    signs.note([
        ("of one group", low.figure.is_casualty()),
        ("a magnitude", measure == Measure::Magnitude),
        ("a named person's age", low.person.is_some()),
        ("people present", measure == Measure::Present),
        ("attackers", measure == Measure::Count && low.is_total()),
        ("a quantity with no one total", !low.is_total() && low.person.is_none()),
        ("a physical quantity", low.figure.unit_size.is_some()),
    ]);
    if !low.figure.is_casualty() {
        signs.measure("the same words beside both", near.min(4) as f32 / 2.0);
        signs.measure("the same words in both sentences", context.min(8) as f32 / 4.0);
    }
}

/// Whether a claim tells a reader anything that the toll and the list of victims do not.
fn is_news(aligned: &Aligned<'_>) -> bool {
    let subjects = || aligned.iter().map(|(subject, _)| subject);
    let several_voices = distinct(subjects().map(|subject| subject.doc.voice)) > 1;
    // "One parent", "several pupils" and "half of them" are turns of phrase.
    let slight = |subject: &Subject<'_>| match subject.key.measure {
        _ if subject.amount.bound == Bound::Vague && subject.amount.value < 10.0 => true,
        Measure::Count => subject.amount.value <= 1.0,
        Measure::Age => subject.person.is_none() && subject.amount.up_to.is_none(),
        Measure::Fraction => !several_voices,
        _ => false,
    };
    let in_toll = |subject: &Subject<'_>| subject.in_toll.is_some_and(|how| how == Use::Whole || !several_voices);
    !subjects().all(slight) && !subjects().all(in_toll)
}

fn align(mut subjects: Vec<Subject<'_>>) -> Vec<Aligned<'_>> {
    subjects.chunk_by_mut(|a, b| a.doc.index == b.doc.index).for_each(mark_whole_figures);
    subjects.sort_by_key(|subject| !subject.is_whole);
    let mut claims: Vec<Aligned<'_>> = Vec::new();
    let mut by_amount = FxHashMap::<u64, Vec<usize>>::default();
    let mut by_person = FxHashMap::<String, Vec<usize>>::default();
    // The figure by which each claim was first given each amount.
    let mut members = FxHashMap::<(usize, u64), usize>::default();
    for subject in subjects {
        let size = subject.amount.size().to_bits();
        let names = || subject.person.iter().flat_map(|(_, name)| name.keys());
        let indexed = by_amount.get(&size).into_iter().chain(names().filter_map(|key| by_person.get(key)));
        let candidates = (0..claims.len().min(CANDIDATES))
            .chain(indexed.flat_map(|found| found.iter().rev().take(CANDIDATES).copied()));
        let matched = candidates.map(|n| {
            let equal = members.get(&(n, size)).map(|&member| subject.matches(&claims[n][member].0).min(Match::Likely));
            let own = |(new, _): &(Subject<'_>, Match)| new.doc.index == subject.doc.index && new.is_whole;
            let replaced = subject.superseded && claims[n].iter().rev().take(CANDIDATES).any(own);
            let sure =
                if replaced { Match::Sure } else { subject.matches(&claims[n][0].0).max(equal.unwrap_or(Match::No)) };
            (sure, std::cmp::Reverse(n))
        });
        let (sure, n) = match matched.max() {
            Some((sure, std::cmp::Reverse(n))) if sure != Match::No => (sure, n),
            _ => {
                names().for_each(|key| by_person.entry(key.to_owned()).or_default().push(claims.len()));
                claims.push(Vec::new());
                (Match::Sure, claims.len() - 1)
            }
        };
        members.entry((n, size)).or_insert_with(|| {
            by_amount.entry(size).or_default().push(n);
            claims[n].len()
        });
        claims[n].push((subject, sure));
    }
    claims.iter_mut().for_each(soften_second_thoughts);
    claims
}

/// Marks which of one report's figures under one key stand for the whole.
fn mark_whole_figures(subjects: &mut [Subject<'_>]) {
    mark_superseded(subjects);
    let standing = |subject: &Subject<'_>| !subject.superseded && !subject.borrowed;
    let Some(first) = subjects.iter().position(standing) else { return };
    let opens = subjects[first].doc.reading.sentence_of(subjects[first].figure.span);
    let one_total = subjects[first].is_total() && subjects[first].key.measure.has_one_total();
    let is_first = |it: &Subject<'_>| opens.contains(it.figure.span) || it.figure.unit.is_empty();
    subjects.iter_mut().for_each(|it| it.leads = it.person.is_some() || (one_total && is_first(it)));
    if !subjects[first].is_total() {
        let one_amount = subjects.iter().filter(|s| standing(s)).all(|s| s.amount.fit(subjects[first].amount).holds());
        subjects[first].is_whole = one_amount;
        return;
    }
    // Each source's greatest figure is its total, but the first magnitude is the main shock's.
    let mut greatest = BTreeMap::new();
    for (n, subject) in subjects.iter().enumerate().filter(|(_, subject)| standing(subject) && subject.is_total()) {
        let best: &mut usize = greatest.entry(subject.source_name()).or_insert(n);
        if subject.amount.size() > subjects[*best].amount.size() && subject.key.measure != Measure::Magnitude {
            *best = n;
        }
    }
    // The report's own voice is no rival to a source: of the two, only the greater can be the total.
    if let (Some(&own), true) =
        (greatest.get(&None), greatest.len() > 1 && subjects[first].key.measure != Measure::Magnitude)
    {
        let size = |n: usize| subjects[n].amount.size();
        let is_greatest = greatest.values().all(|&n| n == own || size(n) < size(own));
        greatest.retain(|speaker, _| speaker.is_none() == is_greatest);
    }
    // In "12 cooks and 11 waiters were arrested", neither is the total.
    for n in greatest.into_values() {
        let (this, sentence) = (&subjects[n], |it: &Subject<'_>| it.doc.reading.sentence_of(it.figure.span));
        let is_conjunct = |other: &Subject<'_>| {
            let beside = sentence(other) == sentence(this) && other.source_name() == this.source_name();
            let apart = other.figure.part_of == this.figure.part_of && !other.amount.fit(this.amount).holds();
            beside
                && apart
                && standing(other)
                && this.figure.unit_size.is_none()
                && this.key.measure != Measure::Magnitude
        };
        subjects[n].is_whole = !subjects[n.saturating_sub(1)..subjects.len().min(n + 2)].iter().any(is_conjunct);
    }
}

/// "First put at 7.1" is replaced, if the report has another figure for the same thing.
fn mark_superseded(subjects: &mut [Subject<'_>]) {
    let dated = |subject: &Subject<'_>| subject.is_total() && subject.is_called_earlier();
    let current = subjects.iter().find(|subject| subject.is_total() && !dated(subject)).map(|subject| subject.amount);
    for subject in subjects {
        subject.superseded |= current.is_some_and(|current| current.value != subject.amount.value) && dated(subject);
    }
}

/// One source does not contradict itself within a report, so only its first figure there can conflict.
fn soften_second_thoughts(aligned: &mut Aligned<'_>) {
    let mut heard = FxHashSet::default();
    for (subject, sure) in aligned.iter_mut().filter(|(subject, sure)| *sure == Match::Sure && !subject.superseded) {
        let speaker = subject.source_name().filter(|_| subject.is_total());
        if !heard.insert((subject.doc.index, speaker)) {
            *sure = Match::Likely;
        }
    }
}

fn claim<'a>(subject: &Subject<'a>, sure: Match, first: &Subject<'a>) -> Claim<'a> {
    let figure = subject.figure;
    let mut claim = Claim::new(subject.doc, figure, subject.amount);
    let days_apart = subject.doc.published.zip(first.doc.published).map_or(0, |(a, b)| (a.day() - b.day()).abs());
    let grew_older = subject.key.measure == Measure::Age && days_apart > BIRTHDAY_DAYS;
    claim.grade = match sure == Match::Sure && !grew_older {
        true if subject.leads => Grade::Evident,
        true => Grade::Likely,
        false => Grade::Doubtful,
    };
    claim.withdrawn = subject.superseded;
    if claim.withdrawn || !subject.is_total() {
        claim.order = Order::Unmarked;
    }
    claim
}

fn topic(aligned: &Aligned<'_>) -> Topic {
    let subjects = || aligned.iter().map(|(subject, _)| subject);
    let first = subjects().find(|subject| !subject.figure.unit.is_empty()).unwrap_or(&aligned[0].0);
    let (figure, measured) = (first.figure, first.key.measure);
    let measure = measured.name();
    let one_unit = first.figure.setting.thing.is_some()
        && subjects().all(|subject| subject.figure.setting.thing == first.figure.setting.thing);
    let mut things = subjects().map(|it| &it.figure).filter(|it| !matches!(&*it.unit, "" | "people"));
    let named_thing = things.next().filter(|first| things.all(|it| it.unit == first.unit)).map(|it| &*it.unit);
    let unit = match figure.group {
        Some(group) if !one_unit && subjects().all(|subject| subject.figure.group == Some(group)) => group.name(),
        _ if one_unit
            || subjects().all(|subject| subject.figure.setting.thing.is_some() && subject.figure.group.is_none()) =>
        {
            &figure.unit
        }
        // "2,500 students" against "1,100 people"
        _ if measured == Measure::Present => named_thing.unwrap_or("people"),
        _ => "people",
    };
    let person = subjects().filter_map(|subject| Some(subject.person.as_ref()?.0)).max_by_key(|name| name.len());
    let is_participle = measure.ends_with("ed")
        || matches!(measured, Measure::Harmed(Fate::Missing) | Measure::Present | Measure::WithoutPower);
    let counted = measured == Measure::Count || (is_participle && figure.unit_size.is_none());
    let area = figure.coverage.as_ref().and_then(|it| it.area.as_ref()).map(|area| first.doc.reading.words(area.span));
    let mut name = match (measured, person) {
        (Measure::Age, Some(person)) => format!("age of {person}"),
        (Measure::Count, _) => unit.to_owned(),
        (Measure::Present, _) if unit != "people" => unit.to_owned(),
        _ if figure.is_casualty()
            && let Some(area) = area =>
        {
            format!("{unit} {measure} ({area})")
        }
        // The whole is the toll's own finding.
        _ if figure.is_casualty() && unit == "people" && figure.part_of.is_some() => format!("some of those {measure}"),
        _ if counted => format!("{unit} {}", measure.replace('_', " ")),
        _ => measure.to_owned(),
    };
    let caveat = match figure.certainty {
        Certainty::Stated
            if name == format!("people {measure}") && figure.is_casualty() && figure.scope() == Scope::Main =>
        {
            " (not the toll)"
        }
        Certainty::Stated => "",
        Certainty::Unconfirmed => " (unconfirmed)",
        Certainty::Hypothetical => " (hypothetical)",
        _ => " (denied)",
    };
    name += caveat;
    let kind = match person {
        _ if figure.is_casualty() => FindingKind::Toll,
        Some(person) if aligned.iter().any(|(subject, _)| is_victim(subject.doc, person)) => FindingKind::Victim,
        _ => FindingKind::Figure,
    };
    Topic { quoted: !counted && person.is_none(), ..Topic::new(name, kind, figure.scope()) }
}

fn is_victim(doc: &Doc<'_>, name: &str) -> bool {
    doc.reading.victims.iter().take(64).any(|victim| victim.name.as_deref() == Some(name))
}
