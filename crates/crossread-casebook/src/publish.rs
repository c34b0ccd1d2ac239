//! An event or a report as it leaves the casebook.
//!
//! Unless the review is asked for, whatever a reviewer took out is in no part of it: a victim's name that was changed or
//! taken off, an outlet that was replaced, and the reviewers' own names, notes and reasons.

use crossread::{Casualty, Changed, Comparison, Reader, Reading};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::fold::letters;
use crate::mask::Mask;
use crate::store::StoredEvent;
use crate::trail::Trail;
use crate::{Action, Amendment, Case, Decision, History, ReportField, Status, decision, figures};

/// Whom an export is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Audience {
    /// Anyone. Changes stay marked.
    #[default]
    Public,
    /// Those who keep the casebook, who get the whole review.
    Desk,
}

/// A victim's name that was taken out, with what stands in its place.
pub(crate) type TakenOut = (String, Option<String>);

/// The names that some decisions take out, each with whether it was found to be no victim's.
pub(crate) fn names_taken_out<'a>(log: impl IntoIterator<Item = &'a Decision>) -> Vec<(TakenOut, bool)> {
    let name = |decision: &Decision| match decision.action.amendment().filter(|_| decision.stands())? {
        Amendment::Victim { who, is } => Some(((who.name.clone()?, is.name.clone()), false)),
        Amendment::RemoveVictim { who } => Some(((who.name.clone()?, None), true)),
        _ => None,
    };
    log.into_iter().filter_map(name).collect()
}

/// `elsewhere` are the names that were taken out anywhere in the casebook, and whether as no victim there.
pub(crate) fn event(mut stored: StoredEvent, elsewhere: &[(TakenOut, bool)], reader: &Reader) -> Comparison {
    let own = names_taken_out(&stored.log);
    let mut mask = mask_of(&own, elsewhere, &[]);
    let outlets: Vec<_> = stored.reports.iter_mut().filter_map(|it| disguise(it, &stored.log, &mask)).collect();
    let case = Case::new(stored, reader);

    let listed: Vec<_> = case.comparison.victims.iter().flat_map(|victim| &victim.names).collect();
    mask = mask_of(&own, elsewhere, &listed);
    case.names_taken_out.iter().for_each(|(name, now)| mask.add_name(name, now.as_deref(), true));
    let mut comparison = case.for_public();
    for (id, outlet) in outlets {
        // Another report may be that outlet's in truth.
        if comparison.reports.iter().all(|it| it.report.publisher() != Some(&outlet)) {
            mask.add_whole(&outlet);
        } else if let Some(reading) = comparison.reports.iter_mut().find(|it| it.report.id == id) {
            let mut own = Mask::default();
            own.add_whole(&outlet);
            mask_reading(reading, &own);
        }
    }
    let mut readings = std::mem::take(&mut comparison.reports);
    readings.iter_mut().for_each(|reading| mask_reading(reading, &mask));
    let mut comparison = masked(&comparison, &mask).unwrap_or(comparison);
    comparison.reports = readings;
    comparison
}

/// The outlets that were replaced in an event, and that none of its reports bears any more.
pub(crate) fn outlets_taken_out(stored: &StoredEvent) -> Vec<String> {
    let replaced = |history| replaced_outlet(history, &stored.log);
    let is_borne = |outlet: &String| {
        stored.reports.iter().any(|it| replaced(it).is_none() && it.current.report.publisher() == Some(outlet))
    };
    stored.reports.iter().filter_map(replaced).filter(|outlet| !is_borne(outlet)).collect()
}

/// One report by itself, with the decisions on its figures. `outlets` are those taken out of its event.
pub(crate) fn report(
    mut history: History,
    log: &[Decision],
    outlets: &[String],
    elsewhere: &[(TakenOut, bool)],
    reader: &Reader,
) -> Reading {
    let mut mask = mask_of(&names_taken_out(log), elsewhere, &[]);
    disguise(&mut history, log, &mask).into_iter().for_each(|(_, outlet)| mask.add_whole(&outlet));
    outlets.iter().for_each(|outlet| mask.add_whole(outlet));
    let mut trail = Trail::default();
    let (mut reading, _) = figures::amended(history, &decision::standing(log), reader, &mut trail);
    reading.warnings.extend(trail.doubts.iter().map(|doubt| in_doubt(doubt.decision)));
    mask_reading(&mut reading, &mask);
    reading
}

fn in_doubt(decision: crate::DecisionId) -> String {
    format!("Decision {decision} is in doubt.")
}

fn mask_of(own: &[(TakenOut, bool)], elsewhere: &[(TakenOut, bool)], listed: &[&String]) -> Mask {
    let mut mask = Mask::default();
    // One who is no victim of another event may be a victim of this one.
    let is_moved_here = |&((name, _), is_removed): &&(TakenOut, bool)| *is_removed && listed.contains(&name);
    own.iter().filter(|it| !is_moved_here(it)).for_each(|((name, now), _)| mask.add_name(name, now.as_deref(), true));
    elsewhere
        .iter()
        .filter(|it| !is_moved_here(it))
        .for_each(|((name, now), _)| mask.add_name(name, now.as_deref(), false));
    listed.iter().for_each(|name| mask.spare(name));
    mask
}

fn replaced_outlet(history: &History, log: &[Decision]) -> Option<String> {
    let replacement =
        decision::standing(log).into_iter().rev().find_map(|decision| match decision.action.amendment()? {
            Amendment::Report { report, fields } if *report == history.key => fields.get(&ReportField::Outlet),
            _ => None,
        });
    // "harbourpost.example" that becomes "Harbour Post" is only tidied.
    let is_tidied = |old: &str| {
        let new = replacement.and_then(|new| new.as_deref()).map(letters);
        new.is_some_and(|new| new.contains(&letters(old)) || (old.contains('.') && letters(old).contains(&new)))
    };
    history.current.report.publisher().filter(|old| replacement.is_some() && !is_tidied(old)).map(str::to_owned)
}

/// Drops what would give a report's replaced outlet or a name away. Gives its id and that outlet, if there is one.
fn disguise(history: &mut History, log: &[Decision], names: &Mask) -> Option<(String, String)> {
    let (outlet, report) = (replaced_outlet(history, log), &mut history.current.report);
    if outlet.is_some() {
        (report.url, report.author) = (None, None);
    }
    if outlet.is_some() || names.is_in(&report.id) {
        report.id = format!("withheld~{}", history.key);
    }
    Some((report.id.clone(), outlet?))
}

fn mask_reading(reading: &mut Reading, mask: &Mask) {
    if let Some(mut clean) = masked(&*reading, mask) {
        // These are no part of any output.
        (clean.terms, clean.named) = (std::mem::take(&mut reading.terms), std::mem::take(&mut reading.named));
        clean.lettered = reading.lettered.take();
        *reading = clean;
    }
}

/// A value with every text in it masked. `None` if none changes.
fn masked<T: Serialize + DeserializeOwned + Default>(value: &T, mask: &Mask) -> Option<T> {
    fn walk(value: &mut Value, mask: &Mask) -> bool {
        match value {
            Value::String(text) => mask.over(text).map(|clean| *text = clean).is_some(),
            Value::Array(items) => items.iter_mut().filter_map(|item| walk(item, mask).then_some(())).count() > 0,
            Value::Object(fields) => fields.values_mut().filter_map(|item| walk(item, mask).then_some(())).count() > 0,
            _ => false,
        }
    }
    if mask.is_empty() {
        return None;
    }
    let mut json = serde_json::to_value(value).unwrap_or_default();
    // Should it not fit its type again, nothing of it leaves.
    walk(&mut json, mask).then(|| serde_json::from_value(json).unwrap_or_default())
}

impl Case {
    /// The comparison with the event's number and status, and its whole review: changes, notes and doubts.
    pub fn with_review(self) -> Comparison {
        let notes = self.log.iter().filter(|entry| entry.stands() && matches!(entry.action, Action::Note { .. }));
        let notes = notes.chain(&self.ruling).filter_map(|note| Some((&note.who, note.why.as_ref()?)));
        let mut review = self.review();
        review.notes = notes.filter(|(_, text)| !text.is_empty()).map(|(who, text)| format!("{who}: {text}")).collect();
        review.signed_off_by = self.ruling.filter(|_| self.status == Status::SignedOff).map(|ruling| ruling.who);
        let mut comparison = self.comparison;
        comparison.review = Some(review);
        comparison.warnings.extend(self.doubts.iter().map(ToString::to_string));
        comparison
    }

    fn for_public(self) -> Comparison {
        let mut review = self.review();
        for (at, change) in review.changes.iter_mut().enumerate() {
            (change.by, change.why) = (None, None);
            change.read.take_if(|_| self.private.contains(&at));
            change.subject.take_if(|_| change.about == Changed::Victim && change.now.is_none());
        }
        let mut comparison = self.comparison;
        for &casualty in Casualty::ALL {
            if let Some(estimate) = comparison.record.entry(casualty).as_mut().filter(|estimate| estimate.chosen) {
                estimate.why = "chosen by a reviewer".into();
            }
        }
        comparison.review = Some(review);
        comparison.warnings.extend(self.doubts.iter().map(|doubt| in_doubt(doubt.decision)));
        comparison
    }

    fn review(&self) -> crossread::Review {
        let mut review = crossread::Review::default();
        (review.event, review.status, review.changes) =
            (self.id.unsigned_abs(), self.status.name().into(), self.changes.clone());
        review
    }
}
