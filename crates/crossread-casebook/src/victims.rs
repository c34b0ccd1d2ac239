//! Amendments to the list of victims. They change no count: a toll rests on its figures.

use std::collections::HashMap;

use crossread::{Changed, Comparison, FindingKind, VictimRecord};

use crate::ruling::Places;
use crate::trail::Trail;
use crate::{Amendment, Decision, Particulars, Person, wording};

/// So many of a victim's passages are anchored.
const MOST_ANCHORS: usize = 16;

struct Slot {
    person: Person,
    /// `None` for one whom a reviewer added.
    read: Option<VictimRecord>,
    now: VictimRecord,
}

/// The name under which [`Trail::read`] has a victim.
pub(crate) fn key(person: &Person) -> String {
    format!("{person:?}")
}

/// Returns how a decision names each victim that is left.
pub(crate) fn apply(
    comparison: &mut Comparison,
    standing: &[&Decision],
    places: &Places<'_>,
    trail: &mut Trail,
) -> Vec<Person> {
    let mut slots = slots(std::mem::take(&mut comparison.victims), places);
    for slot in &slots {
        trail.read(key(&slot.person), Some(&described(&slot.now)));
    }
    // Additions come first, since one that was redone is later than the corrections to it.
    let (additions, others): (Vec<_>, Vec<_>) = (standing.iter())
        .filter_map(|&decision| Some((decision, decision.action.amendment()?)))
        .partition(|(_, amendment)| matches!(amendment, Amendment::AddVictim { .. }));
    let (mut corrected, mut overruled) = (Vec::new(), Vec::new());
    for (decision, amendment) in additions.into_iter().chain(others) {
        let mut find = |who| {
            let found = find(&slots, who, places);
            if found.is_none() && !matches!(amendment, Amendment::RemoveVictim { .. }) {
                trail.doubt(decision, "This person is no longer among the victims here.".into());
            }
            found
        };
        match amendment {
            Amendment::AddVictim { is } => {
                let mut now = VictimRecord::default();
                describe(&mut now, is);
                mark(trail, decision, None, Some(&now));
                let person = Person { name: is.name.clone(), at: Vec::new(), added: Some(decision.id) };
                slots.push(Slot { person, read: None, now });
            }
            Amendment::Victim { who, is } => {
                let Some(at) = find(who) else { continue };
                let slot = &mut slots[at];
                let before = slot.now.clone();
                describe(&mut slot.now, is);
                let gone = before.names.iter().filter(|name| !slot.now.names.contains(name));
                trail.names_taken_out.extend(gone.map(|name| (name.clone(), is.name.clone())));
                mark(trail, decision, Some(slot.read.as_ref().unwrap_or(&before)), Some(&slot.now));
                if before.fates.last() != Some(&is.fate) {
                    overruled.extend(before.evidence);
                }
                corrected.retain(|(person, _)| *person != slot.person);
                corrected.push((slot.person.clone(), decision));
            }
            Amendment::RemoveVictim { who } => {
                let Some(at) = find(who) else { continue };
                let Slot { now, .. } = slots.remove(at);
                trail.names_taken_out.extend(now.names.iter().map(|name| (name.clone(), None)));
                mark(trail, decision, Some(&now), None);
                overruled.extend(now.evidence);
            }
            Amendment::MergeVictims { who, other } => {
                let Some((at, from)) = find(who).zip(find(other)).filter(|(at, from)| at != from) else { continue };
                let read = format!("two people: {}; {}", described(&slots[at].now), described(&slots[from].now));
                let other = slots[from].now.clone();
                let now = &mut slots[at].now;
                absorb(now, other);
                trail.private_change(
                    decision,
                    (Changed::Victim, name(now), "victim"),
                    Some(read),
                    Some(described(now)),
                );
                slots.remove(from);
            }
            _ => {}
        }
    }
    for (person, decision) in corrected {
        if let Some(Slot { read: Some(read), now, .. }) = slots.iter().find(|slot| slot.person == person) {
            trail.watch(decision, Some(&described(read)), Some(&described(now)));
        }
    }
    // A finding must not go on stating a fate that a reviewer has overruled.
    comparison.findings.retain(|finding| {
        finding.kind != FindingKind::Victim || !finding.evidence.iter().all(|words| overruled.contains(words))
    });
    let people;
    (people, comparison.victims) = slots.into_iter().map(|slot| (slot.person, slot.now)).unzip();
    people
}

fn slots(victims: Vec<VictimRecord>, places: &Places<'_>) -> Vec<Slot> {
    let mut mentions: HashMap<_, usize> = HashMap::new();
    for words in victims.iter().flat_map(|victim| &victim.evidence) {
        *mentions.entry((words.report.clone(), words.span.start)).or_default() += 1;
    }
    let slot = |victim: VictimRecord| {
        // "Were killed" may be said of a whole list.
        let own = victim.evidence.iter().filter(|words| mentions[&(words.report.clone(), words.span.start)] == 1);
        let mut at: Vec<_> = own.filter_map(|words| places.anchor(words)).take(MOST_ANCHORS).collect();
        if at.is_empty() {
            at.extend(victim.evidence.iter().find_map(|words| places.anchor(words)));
        }
        let person = Person { name: victim.names.first().cloned(), at, added: None };
        Slot { person, read: Some(victim.clone()), now: victim }
    };
    victims.into_iter().map(slot).collect()
}

/// The victim in the same words, else the one of the same name. Never one of a wholly other name.
fn find(slots: &[Slot], who: &Person, places: &Places<'_>) -> Option<usize> {
    if who.added.is_some() {
        return slots.iter().position(|slot| slot.person.added == who.added);
    }
    let likeness = |(at, slot): (usize, &Slot)| {
        let read = slot.read.as_ref()?;
        let same_name = who.name.as_ref().is_some_and(|name| read.names.contains(name));
        let shares_a_word = |name: &String| name.split(' ').any(|word| read.names.iter().any(|it| it.contains(word)));
        let may_be = read.names.is_empty() || who.name.as_ref().is_none_or(shares_a_word);
        let passages = read.evidence.iter().filter(|words| may_be && places.meet(&who.at, words)).count();
        (same_name || passages > 0).then_some(((same_name && passages > 0, same_name, passages), at))
    };
    slots.iter().enumerate().filter_map(likeness).max().map(|(_, at)| at)
}

fn describe(victim: &mut VictimRecord, is: &Particulars) {
    if victim.names.first() != is.name.as_ref() {
        victim.names = is.name.iter().cloned().collect();
    }
    victim.ages = is.age.into_iter().collect();
    if victim.fates.last() != Some(&is.fate) {
        victim.fates = vec![is.fate];
    }
}

/// The fate of `victim` is the one that is filed.
fn absorb(victim: &mut VictimRecord, other: VictimRecord) {
    fn join<T: PartialEq>(own: &mut Vec<T>, more: Vec<T>) {
        let new: Vec<_> = more.into_iter().filter(|item| !own.contains(item)).collect();
        own.extend(new);
    }
    join(&mut victim.names, other.names);
    join(&mut victim.ages, other.ages);
    join(&mut victim.roles, other.roles);
    join(&mut victim.evidence, other.evidence);
    victim.sex = victim.sex.or(other.sex);
}

fn name(victim: &VictimRecord) -> Option<&str> {
    victim.names.first().map(String::as_str)
}

fn described(victim: &VictimRecord) -> String {
    wording::victim(name(victim), victim.ages.first().copied(), victim.fates.last().copied())
}

fn mark(trail: &mut Trail, decision: &Decision, read: Option<&VictimRecord>, now: Option<&VictimRecord>) {
    trail.private_change(
        decision,
        (Changed::Victim, now.or(read).and_then(name), "victim"),
        read.map(described),
        now.map(described),
    );
}
