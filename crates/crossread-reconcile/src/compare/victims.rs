//! Matches victims across reports, and finds where their ages or fates differ.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Draft;
use super::doc::{Doc, counted, distinct, listed};
use super::names::PersonName;
use super::naming::{self, Uses};
use super::thresholds;
use super::verdict::Topic;
use crate::moment::before;
use crate::terms::Cues;
use crate::weights::Weights;
use crate::{
    Chance, Evidence, Fate, Finding, FindingKind, Group, NamedVictim, Rule, Scope, Status, Tag, Victim, VictimRecord,
};

/// A mention is tried against at most this many people who share a key with it.
const CANDIDATES: usize = 32;

struct VictimMention<'a> {
    doc: &'a Doc<'a>,
    named: &'a NamedVictim,
    victim: &'a Victim,
    name: Option<PersonName>,
    /// `None` where the words leave it open.
    fate: Option<Fate>,
}

impl VictimMention<'_> {
    /// Whether nothing that the two reports say tells the two people apart.
    fn could_be(&self, other: &Self) -> bool {
        let (a, b) = (self.victim, other.victim);
        let ages_fit = a.age.zip(b.age).is_none_or(|(a, b)| a.abs_diff(b) <= 10);
        self.doc.index != other.doc.index && ages_fit && a.sex.zip(b.sex).is_none_or(|(a, b)| a == b)
    }

    /// Whether the words say that the person is alive, as "wounded" does and "shot" does not.
    fn lives(&self) -> bool {
        self.victim.spans.iter().any(|&span| Cues::among(self.doc.words.within(span)).contains(Cues::LIVES))
    }

    fn cite(&self, side: usize) -> impl Iterator<Item = Evidence> {
        self.victim.spans.iter().take(3).map(move |&span| self.doc.cite(span, None, side))
    }
}

pub(super) fn reconcile(docs: &[Doc<'_>], weights: &Weights, draft: &mut Draft) {
    let mentions = docs.iter().flat_map(|doc| doc.reading.named.victims.iter().map(move |named| (doc, named)));
    let mentions = mentions.filter(|(_, named)| named.victim.group != Some(Group::Attackers));
    let mentions = mentions.map(|(doc, named @ NamedVictim { victim, .. })| VictimMention {
        doc,
        named,
        victim,
        name: victim.name.as_deref().map(PersonName::new),
        fate: Some(victim.fate),
    });
    let (named, mut others): (Vec<_>, Vec<_>) =
        mentions.partition(|m| m.name.as_ref().is_some_and(PersonName::is_full));
    // One who has no full name is told from others by their report, so a reprint would list them twice.
    others.retain(|mention| !mention.doc.is_reprint);
    let (mut people, uses) = (by_name(named), Uses::new(docs));
    people.retain(|person| is_given(person, &uses, weights, draft));
    others.retain(|mention| mention.name.is_none() || is_given(std::slice::from_ref(mention), &uses, weights, draft));
    // A report that names the person, but is not sure of their fate, gives none.
    for person in &mut people {
        let best = person.iter().map(|mention| mention.named.best).max();
        person.retain(|mention| mention.named.best.is_likely() || Some(mention.named.best) == best);
    }
    by_description(others, &mut people);
    for person in &mut people {
        person.sort_by_key(|mention| mention.doc.index);
        // A later report may say that someone was shot, and take it as known that they died.
        if let Some(death) =
            person.iter().find(|mention| mention.victim.fate == Fate::Killed).map(|it| it.doc.published)
        {
            for mention in person.iter_mut().filter(|mention| mention.victim.fate == Fate::Wounded) {
                if !before(mention.doc.published, death) && !mention.lives() {
                    mention.fate = None;
                }
            }
        }
        let record = record(person);
        draft.findings.extend(fate_finding(person, &record));
        draft.victims.push(record);
    }
}

/// Whether a name is sure enough to be given. If it only comes close, its passage is left for a reviewer.
fn is_given(person: &[VictimMention<'_>], uses: &Uses<'_>, weights: &Weights, draft: &mut Draft) -> bool {
    let mentions: Vec<_> = person.iter().map(|mention| (mention.doc, mention.named)).collect();
    let chance = naming::chance(&mentions, uses, weights);
    let likeliest = person.iter().max_by_key(|mention| mention.named.best);
    let passage = likeliest.and_then(|it| Some((it.doc, it.victim.fate, *it.victim.spans.first()?)));
    if let Some((doc, fate, span)) =
        passage.filter(|_| (thresholds::WORTH_READING..thresholds::NAMED_VICTIM).contains(&chance))
    {
        let evidence = doc.cite(doc.reading.sentence_of(span), None, 0);
        let tag = Tag::of_fate(fate);
        draft.doubtful_names.push(crate::made!(DoubtfulName { tag, chance: Chance::new(chance), evidence }));
    }
    chance >= thresholds::NAMED_VICTIM
}

fn by_name(mentions: Vec<VictimMention<'_>>) -> Vec<Vec<VictimMention<'_>>> {
    let mut people: Vec<Vec<VictimMention<'_>>> = Vec::new();
    let mut index = FxHashMap::<String, Vec<usize>>::default();
    for mention in mentions {
        let Some(name) = &mention.name else { continue };
        let is_same = |other: &VictimMention<'_>| {
            other.name.as_ref().is_some_and(|other| other.matches(name)) && mention.could_be(other)
        };
        let candidates =
            name.keys().filter_map(|key| index.get(key)).flat_map(|found| found.iter().rev().take(CANDIDATES));
        // Matching the first and the last mention stops a short name from joining two longer ones.
        let found =
            candidates.copied().filter(|&n| is_same(&people[n][0]) && people[n].last().is_some_and(is_same)).min();
        if let Some(person) = found {
            people[person].push(mention);
        } else {
            name.keys().for_each(|key| index.entry(key.to_owned()).or_default().push(people.len()));
            people.push(vec![mention]);
        }
    }
    people
}

/// Someone without a full name joins the one person whom the description fits, and otherwise stands alone.
fn by_description<'a>(mut mentions: Vec<VictimMention<'a>>, people: &mut Vec<Vec<VictimMention<'a>>>) {
    mentions.sort_by_key(|mention| (mention.victim.age.is_none(), mention.name.is_none()));
    let mut by_age = FxHashMap::<u32, Vec<usize>>::default();
    for (n, person) in people.iter().enumerate() {
        by_age.entry(person.iter().find_map(|m| m.victim.age).unwrap_or(u32::MAX)).or_default().push(n);
    }
    let mut taken: rustc_hash::FxHashSet<_> =
        people.iter().enumerate().flat_map(|(n, person)| person.iter().map(move |m| (n, m.doc.index))).collect();
    for mention in mentions {
        let victim = mention.victim;
        let fits = |&n: &usize| {
            let first = &people[n][0];
            let names_fit = mention.name.as_ref().zip(first.name.as_ref()).is_none_or(|(a, b)| a.overlaps(b));
            let fate_fits = [first, &people[n][people[n].len() - 1]].iter().any(|m| m.victim.fate == victim.fate);
            let alike = match victim.age {
                Some(_) => {
                    fate_fits || (mention.doc.reading.victims.len() == 1 && first.doc.reading.victims.len() == 1)
                }
                // With no age, only the sole casualty of a kind, or a word-for-word description, is the same.
                None => fate_fits && (is_sole(&mention) && is_sole(first) || described_alike(victim, first.victim)),
            };
            !taken.contains(&(n, mention.doc.index)) && mention.could_be(first) && names_fit && alike
        };
        let pool: Vec<usize> = match victim.age {
            Some(age) => by_age.get(&age).into_iter().flatten().copied().take(CANDIDATES).filter(fits).collect(),
            None => (0..people.len()).take(4 * CANDIDATES).filter(fits).collect(),
        };
        // Among unnamed people who are described alike, any will do; among named ones it would be a guess.
        let unnamed = pool.iter().copied().find(|&n| people[n][0].name.is_none());
        let person = if pool.len() == 1 { pool[0] } else { unnamed.unwrap_or(people.len()) };
        if person == people.len() {
            // "A woman" who could be any of several in other reports would list one of them twice.
            let could_be = |(n, other): (usize, &Vec<VictimMention<'_>>)| {
                !taken.contains(&(n, mention.doc.index)) && other[0].could_be(&mention)
            };
            if victim.age.is_none() && victim.name.is_none() && people.iter().enumerate().take(CANDIDATES).any(could_be)
            {
                continue;
            }
            by_age.entry(victim.age.unwrap_or(u32::MAX)).or_default().push(person);
            people.push(Vec::new());
        }
        taken.insert((person, mention.doc.index));
        people[person].push(mention);
    }
}

fn described_alike(a: &Victim, b: &Victim) -> bool {
    (&a.name, a.age, a.sex, &a.role) == (&b.name, b.age, b.sex, &b.role) && a.name.is_none()
}

/// Whether the report counts nobody else with this fate.
fn is_sole(mention: &VictimMention<'_>) -> bool {
    mention.doc.reading.toll.get(mention.victim.fate.entry()) == Some(1)
}

fn each_once<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

fn record(person: &[VictimMention<'_>]) -> VictimRecord {
    let victims = || person.iter().map(|mention| mention.victim);
    let mut names = each_once(victims().filter_map(|victim| victim.name.as_ref()));
    names.sort_by_key(|name| Reverse(name.split_whitespace().count()));
    let fates = each_once(person.iter().filter_map(|mention| mention.fate));
    let side = |mention: &VictimMention<'_>| fates.iter().position(|&fate| Some(fate) == mention.fate).unwrap_or(0);
    crate::made!(VictimRecord {
        names: names.into_iter().cloned().collect(),
        ages: each_once(victims().filter_map(|victim| victim.age)),
        sex: victims().find_map(|victim| victim.sex),
        roles: each_once(victims().filter_map(|victim| victim.role.as_ref())).into_iter().cloned().collect(),
        evidence: person.iter().flat_map(|mention| mention.cite(side(mention))).collect(),
        fates,
    })
}

/// Ages are compared with the other figures; this is about what became of a named person.
fn fate_finding(person: &[VictimMention<'_>], record: &VictimRecord) -> Option<Finding> {
    let telling = || person.iter().filter(|mention| mention.fate.is_some());
    let name = record.names.first().filter(|_| distinct(telling().map(|mention| mention.doc.voice)) > 1)?;
    let word = Fate::name;
    let first = |fate| person.iter().find(move |mention| mention.fate == Some(fate)).map(|mention| mention.doc);
    let (status, rule, why) = if let [fate] = record.fates[..] {
        let reports = distinct(telling().map(|mention| mention.doc.index));
        (Status::Agree, Rule::SameFate, format!("{}, in {}", word(fate), counted(reports, "report")))
    } else {
        // The missing are found and the wounded die. Only the dead who are later reported alive conflict.
        let mut fates = record.fates.clone();
        fates.sort_by_key(|&fate| Reverse(fate));
        let dead_since = first(Fate::Killed).and_then(|doc| doc.published);
        // A report of the next day may have been written before the death was known.
        let days_later =
            |doc: &Doc<'_>| dead_since.zip(doc.published).is_some_and(|(dead, alive)| alive.day() - dead.day() > 1);
        let alive_later = first(Fate::Wounded).is_some_and(days_later);
        let told = fates.iter().map(|&fate| {
            let docs = person.iter().filter(|mention| mention.fate == Some(fate)).map(|mention| mention.doc.label());
            format!("{} ({})", word(fate), listed(docs, 2))
        });
        let told: Vec<_> = told.collect();
        match alive_later {
            true => (Status::Conflict, Rule::FatesConflict, told.join(" against ")),
            false => (Status::Updated, Rule::FateChanged, told.join(", then ")),
        }
    };
    let topic = Topic::new(format!("fate of {name}"), FindingKind::Victim, Scope::Main);
    Some(topic.finding(status, rule, why, record.evidence.clone()))
}
