//! Turns the reports' counts for one entry of the toll into claims.
//!
//! Only a count that a report writes out is firm. One that the reader worked out, or that is for one group
//! among the casualties, may be too high or too low, so it neither contradicts nor replaces another.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::{SmallVec, smallvec};

use super::amount::{Amount, Fit};
use super::confined::Confines;
use super::doc::{Doc, distinct};
use super::tolls::{casualty_of, wholes};
use super::weigh::{Claim, Revision, SETTLED_DAYS};
use super::{Use, Used};
use crate::moment::{Moment, before};
use crate::words::{Cues, Stem, hash};
use crate::{Bound, Casualty, Certainty, Count, Figure, Group, NameKind, Scope};

/// Up to this many casualties, reports follow each person, so a death can be matched with a wounding.
const FOLLOWED_ONE_BY_ONE: u64 = 12;
/// A count is set against at most this many different larger ones.
const LARGER: usize = 64;
/// The first few places that a report names say where its event is.
const LEADING_PLACES: usize = 4;

struct Told<'a> {
    claim: Claim<'a>,
    /// The indexes of its figures in its report.
    figures: SmallVec<[(usize, Use); 2]>,
    /// `None` for a count of everyone.
    part: Option<Part>,
}

/// Those among the casualties to whom a count is confined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// Never civilians, who are most of any toll.
    Group(Group),
    /// A village that the other reports do not lead with.
    Spot(Stem),
}

impl Told<'_> {
    fn value(&self) -> u64 {
        self.claim.amount.value as u64
    }

    fn is_sum(&self) -> bool {
        self.figures.first().is_some_and(|&(_, how)| how == Use::Term)
    }

    fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.figures.iter().map(|&(index, _)| &self.claim.doc.reading.figures[index])
    }
}

pub(super) fn claims<'a>(docs: &'a [Doc<'a>], casualty: Casualty, used: &mut Used) -> Vec<Claim<'a>> {
    let values = docs.iter().flat_map(|doc| &doc.reading.counts).filter(|count| count.casualty == casualty);
    let values: BTreeSet<_> = values.map(|count| count.value).collect();
    let mut told: Vec<_> = docs.iter().flat_map(|doc| told_by(doc, casualty, &values)).collect();
    match casualty {
        Casualty::Killed => soften_counts_with_attackers(docs, &mut told),
        Casualty::Wounded => drop_the_dead_called_shot(docs, &mut told),
        _ => {}
    }
    for living in [Casualty::Wounded, Casualty::Missing] {
        if casualty == living || casualty == Casualty::Killed {
            withdraw_after_deaths(docs, living, &mut told);
        }
    }
    mark_spots(docs, &mut told);
    drop_partial_counts(&mut told, casualty == Casualty::Wounded);
    soften_confined_counts(&mut told);
    for Told { claim, figures, .. } in &told {
        used.extend(figures.iter().map(|&(index, how)| ((claim.doc.index, index), how)));
    }
    told.into_iter().map(|told| told.claim).collect()
}

/// `values` are the counts that any report gives for the entry.
fn told_by<'a>(doc: &'a Doc<'a>, casualty: Casualty, values: &BTreeSet<u64>) -> Vec<Told<'a>> {
    let mut told: Vec<Told<'a>> = Vec::new();
    let mut speakers = rustc_hash::FxHashSet::default();
    for count in doc.reading.counts.iter().filter(|count| count.casualty == casualty) {
        let Some(mut new) = of_count(doc, count) else { continue };
        // One source does not contradict itself within a report; a second count is more likely misread.
        new.claim.firm &= count.replaced || speakers.insert(doc.reading.speaker(count.attribution));
        told.push(new);
    }
    let mut taken: BTreeSet<_> = told.iter().flat_map(|told| &told.figures).map(|&(index, _)| index).collect();
    let counted = told.len().min(8);
    let alone = |index, figure: &Figure, amount| Told {
        claim: Claim::new(doc, amount, smallvec![figure.span], figure.attribution),
        figures: smallvec![(index, Use::Whole)],
        part: None,
    };
    for (index, figure) in wholes(doc, casualty, Certainty::Stated) {
        let Some(amount) = Amount::of(figure).filter(|_| !taken.contains(&index)) else { continue };
        if let Some(repeated) = told[..counted].iter_mut().find(|told| told.claim.amount.fit(amount) == Fit::Same) {
            repeated.claim.spans.push(figure.span);
            repeated.figures.push((index, Use::Whole));
            taken.insert(index);
        } else if told.is_empty() && amount.bound == Bound::Vague {
            told.push(alone(index, figure, amount));
        }
    }
    // "Six died, including the gunman" agrees with a report that counts the gunman apart.
    if casualty == Casualty::AttackersKilled && told.is_empty() {
        let mut parts = doc.reading.figures.iter().enumerate().filter(|(_, figure)| {
            let stated = figure.scope == Scope::Main && figure.certainty == Certainty::Stated;
            stated
                && casualty_of(figure) == Some(casualty)
                && figure.value.is_some_and(|n| values.contains(&(n as u64)))
        });
        told.extend(parts.find_map(|(index, figure)| Some(alone(index, figure, Amount::of(figure)?))));
    }
    // "Officials had earlier put it at 11" retracts another report's 11.
    let own = told.first().filter(|_| counted > 0).map(Told::value);
    for (index, figure) in doc.reading.figures.iter().enumerate().filter(|(index, _)| !taken.contains(index)) {
        let bare = figure.measure == "count" && figure.unit.is_empty();
        let fits = figure.scope == Scope::Main && (bare || casualty_of(figure) == Some(casualty));
        let Some((amount, own)) = Amount::of(figure).filter(|_| fits).zip(own) else { continue };
        let known = amount.value as u64 != own && amount.value > 1.0 && values.contains(&(amount.value as u64));
        if known && doc.is_called_earlier(figure.span) {
            let mut retracted = alone(index, figure, amount);
            retracted.claim.withdrawn = true;
            told.push(retracted);
        }
    }
    told
}

fn of_count<'a>(doc: &'a Doc<'a>, count: &Count) -> Option<Told<'a>> {
    let indexes = || count.figures.iter().copied().filter(|&index| index < doc.reading.figures.len());
    let figures = || indexes().map(|index| &doc.reading.figures[index]);
    let mut spans: SmallVec<_> = figures().map(|figure| figure.span).collect();
    if spans.is_empty() {
        spans.extend(doc.reading.victims.iter().filter_map(|victim| victim.spans.first().copied()));
    }
    let first = *spans.first()?;
    let mut claim = Claim::new(doc, Amount::of_count(count), spans, count.attribution);
    // "A teacher was killed" does not say that nobody else was; "one person was killed" does.
    claim.firm = figures().any(|figure| doc.is_numbered(figure))
        && distinct(figures().map(|figure| doc.reading.sentence_of(figure.span))) == 1
        && figures().filter_map(|figure| figure.value).sum::<f64>() == claim.amount.value;
    claim.withdrawn = count.replaced;
    let replaces_more = |old: &Count| old.casualty == count.casualty && old.replaced && old.value > count.value;
    let lowered = || claim.lead_in().contains(Cues::LOWERS) || doc.reading.counts.iter().take(64).any(replaces_more);
    if !count.replaced && (doc.cues_around(first, 20).contains(Cues::CORRECTS) || count.update && lowered()) {
        claim.revision = Revision::Corrected;
    } else if count.update {
        claim.revision = Revision::Newer;
    }
    let how = if count.figures.len() == 1 { Use::Whole } else { Use::Term };
    let group = figures().next().and_then(|figure| figure.group).filter(|&group| {
        !matches!(group, Group::Civilians | Group::Attackers) && figures().all(|figure| figure.group == Some(group))
    });
    Some(Told { claim, figures: indexes().map(|index| (index, how)).collect(), part: group.map(Part::Group) })
}

/// "Seven died, including the gunman" is no rival to six dead and a gunman.
fn soften_counts_with_attackers(docs: &[Doc<'_>], told: &mut [Told<'_>]) {
    let values: BTreeSet<_> = told.iter().filter(|told| told.claim.firm).map(Told::value).collect();
    // For each sum of victims and attackers, the last report that counts them apart.
    let apart = docs.iter().filter_map(|doc| {
        let toll = &doc.reading.toll;
        Some((toll.killed?.saturating_add(toll.attackers_killed.filter(|&dead| dead > 0)?), doc.published))
    });
    let apart: BTreeMap<_, _> = apart.collect();
    for told in told.iter_mut().filter(|told| told.claim.doc.reading.toll.attackers_killed.is_none()) {
        let Some(&(whole, _)) = told.figures.first() else { continue };
        let parts = told.claim.doc.reading.figures.iter().skip(whole).take(16).filter(|it| it.part_of == Some(whole));
        let attackers: f64 = parts.filter(|it| it.group == Some(Group::Attackers)).filter_map(|it| it.value).sum();
        let said = attackers > 0.0 && values.contains(&told.value().saturating_sub(attackers as u64));
        let implied = told.claim.revision == Revision::None
            && apart.get(&told.value()).is_some_and(|&other| !before(other, told.claim.doc.published));
        if said || implied {
            (told.claim.firm, told.claim.revision) = (false, Revision::None);
        }
    }
}

/// A later report that only says that the victims "were shot" does not count the dead again among the wounded.
fn drop_the_dead_called_shot(docs: &[Doc<'_>], told: &mut Vec<Told<'_>>) {
    let Some(death) = docs.iter().find(|doc| doc.reading.toll.killed > Some(0)) else { return };
    let sum = |doc: &Doc<'_>| {
        Some(doc.reading.toll.killed.filter(|&dead| dead > 0)?.saturating_add(doc.reading.toll.wounded?))
    };
    let harmed: BTreeSet<_> = docs.iter().filter_map(sum).collect();
    told.retain(|told| {
        let doc = told.claim.doc;
        let alive =
            |figure: &Figure| figure.cue.is_none_or(|cue| Cues::among(doc.words.within(cue)).contains(Cues::LIVES));
        let only_victim = told.value() == 1 && !told.claim.firm;
        // "Seven were shot" is the same people as one dead and six wounded.
        let all_harmed = harmed.contains(&told.value());
        let silent_on_death = doc.reading.toll.killed.is_none() && !told.figures().any(alive);
        !(silent_on_death && (only_victim || all_harmed)) || before(doc.published, death.published)
    });
}

/// Withdraws a report's counts when a later one tells of the same people, more of them dead.
fn withdraw_after_deaths(docs: &[Doc<'_>], living: Casualty, told: &mut [Told<'_>]) {
    // The last report to give each small pair of tolls.
    let mut tolls = BTreeMap::new();
    for doc in docs {
        let (dead, left) = (doc.reading.toll.killed.unwrap_or(0), doc.reading.toll.get(living));
        if (1..=FOLLOWED_ONE_BY_ONE).contains(&dead) && left.unwrap_or(0) <= FOLLOWED_ONE_BY_ONE {
            tolls.insert((dead, left), doc.published);
        }
    }
    for claim in told.iter_mut().map(|told| &mut told.claim).filter(|claim| claim.amount.bound == Bound::Exact) {
        let toll = &claim.doc.reading.toll;
        let (killed, Some(alive)) = (toll.killed.unwrap_or(0), toll.get(living)) else { continue };
        claim.withdrawn |= tolls.iter().any(|(&(dead, left), &published)| {
            let same_people = dead > killed && dead + left.unwrap_or(0) == killed.saturating_add(alive);
            // A report that is silent on the living may just have left them out, unless there was only one.
            let accounted = left.is_some() || alive == 1;
            // On one day or with no dates, two sources may as well differ on how many died.
            let later =
                before(claim.doc.published, published) || (killed == 0 && !before(published, claim.doc.published));
            same_people && accounted && later
        });
    }
}

/// "In the village of Kotla, six were killed" is no rival to a whole flood's toll.
fn mark_spots(docs: &[Doc<'_>], told: &mut [Told<'_>]) {
    let mut voices = BTreeMap::<Stem, BTreeSet<usize>>::new();
    for doc in docs {
        let places = doc.reading.names.iter().filter(|name| name.kind == NameKind::Place).take(LEADING_PLACES);
        for name in places {
            voices.entry(hash(&doc.reading.words(name.span).to_lowercase())).or_default().insert(doc.voice);
        }
    }
    for Told { claim, part, .. } in told.iter_mut().filter(|told| told.part.is_none()) {
        let place = claim.doc.reading.event.place.as_ref().map(|place| hash(&place.value.to_lowercase()));
        let own = |place: &Stem| voices.get(place).is_none_or(|voices| voices.iter().all(|&it| it == claim.doc.voice));
        let local = |_: &Stem| claim.doc.cues_around(claim.spans[0], 12).contains(Cues::LOCALITY);
        *part = place.filter(own).filter(local).map(Part::Spot);
    }
}

/// "Eight were seriously hurt" is no rival to "40 were hurt".
fn soften_confined_counts(told: &mut [Told<'_>]) {
    let stands = |told: &Told<'_>| told.claim.firm && !told.claim.withdrawn;
    let confines_of = |told: &Told<'_>| {
        let first = told.figures().next();
        first.map(|figure| Confines::of(told.claim.doc, figure, told.claim.source.camp)).unwrap_or_default()
    };
    let standing = told.iter().enumerate().filter(|(_, told)| stands(told));
    let standing: Vec<_> = standing.map(|(at, told)| (at, confines_of(told))).collect();
    let given: BTreeSet<_> = standing.iter().map(|&(at, confines)| (told[at].value(), confines)).collect();
    // "Nine died in Lagos" is one term of "nine died in Lagos and 14 in Accra".
    let sums = told.iter().filter(|told| stands(told) && told.is_sum());
    let terms: BTreeSet<_> = sums.flat_map(Told::figures).filter_map(|figure| Some(figure.value? as u64)).collect();
    for (at, own) in standing {
        let told = &mut told[at];
        if told.claim.revision != Revision::None {
            continue;
        }
        let value = told.value();
        let mut larger = given.range((value.saturating_add(1), Confines::default())..).take(LARGER);
        let is_term = own.is_placed() && !told.is_sum() && terms.contains(&value);
        told.claim.firm = !is_term && !larger.any(|&(larger, theirs)| own.may_be_part(value, theirs, larger));
    }
}

/// A number of people of a named kind.
fn term(figure: &Figure) -> Option<(u64, Stem)> {
    let noun =
        crossread_english::words::words_of(&figure.unit).all().last().copied().filter(|noun| !noun.is(Cues::PEOPLE))?;
    Some((figure.value.filter(|&value| value > 1.0)? as u64, noun.stem))
}

/// Drops a count that tells of only some of the people whom another counts, unless the other updates it.
/// With `follow_ups`, so does a much smaller count long afterwards.
fn drop_partial_counts(told: &mut Vec<Told<'_>>, follow_ups: bool) {
    let mut first_given = BTreeMap::<(u64, Option<Part>, bool), Option<Moment>>::new();
    for told in told.iter().filter(|told| !told.claim.withdrawn && told.claim.amount.bound != Bound::Vague) {
        first_given.entry((told.value(), told.part, told.claim.firm)).or_insert(told.claim.doc.published);
    }
    // "14 officers" in one report, beside "14 officers and 40 protesters" in another.
    let sums = told.iter().filter(|told| told.claim.firm && told.is_sum());
    let terms: BTreeSet<_> = sums.flat_map(Told::figures).filter_map(term).collect();
    told.retain(|told| {
        let sole = told.figures.first().is_some_and(|&(_, how)| how == Use::Whole) && told.part.is_none();
        !(sole && told.figures().next().and_then(term).is_some_and(|term| terms.contains(&term)))
    });
    told.retain_mut(|told| {
        let (value, claim) = (told.value(), &mut told.claim);
        if claim.withdrawn || claim.revision != Revision::None || claim.amount.bound == Bound::Vague {
            return true;
        }
        let (mut partial, mut dropped) = (false, false);
        for (&(larger, part, firm), &published) in
            first_given.range((value.saturating_add(1), None, false)..).take(LARGER)
        {
            // "Four men" are often everyone, so it takes a count that is written out to show otherwise.
            let in_uniform = matches!(told.part, Some(Part::Group(Group::Police | Group::Soldiers)));
            let wider = claim.firm && told.part.is_some() && part != told.part && (firm || in_uniform);
            // A follow-up, weeks on, tells of the few who are still news.
            let settled = published.zip(claim.doc.published).is_some_and(|(a, b)| b.day() - a.day() > SETTLED_DAYS);
            dropped |= follow_ups && firm && settled && larger > value.saturating_mul(4);
            partial |= wider;
            dropped |= (wider || (firm && !claim.firm)) && !(firm && before(claim.doc.published, published));
        }
        claim.firm &= !partial;
        !dropped
    });
}
