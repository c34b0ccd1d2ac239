//! Appends decisions to the log, each checked against the event as it stands under the write lock.

use std::ops::RangeInclusive;

use crossread::Bound;
use rusqlite::{Connection, params};

use crate::error::require;
use crate::query::execute;
use crate::regroup::{self, merge, move_reports};
use crate::store;
use crate::{
    Action, Anchor, Case, Casebook, Claim, Decision, DecisionId, Error, EventId, ReportKey, Result, Seen, Signature,
    Status, cache, doubt, query, review, vetting, wording,
};

const OUT_OF_TURN: &str = "these reports were merged or split again later; undo that first";
const LONGEST_NAME: usize = 100;
const LONGEST_REASON: usize = 20_000;
/// More people than have ever lived.
const GREATEST_COUNT: u64 = 1_000_000_000_000;

impl Casebook {
    /// Records a decision, and returns its entry once it is on the disk.
    ///
    /// `revision` is the one that the reviewer saw. If the event has been written to since, the
    /// decision is refused as [`Error::Stale`]; a note overwrites nothing, and is always taken.
    pub fn decide(&self, event: EventId, revision: i64, action: Action, by: &Signature) -> Result<Decision> {
        self.write(|db| {
            let case = self.as_seen(db, event, Some(revision).filter(|_| !matches!(action, Action::Note { .. })))?;
            self.record(db, &case, action, by)
        })
    }

    /// Marks as reviewed, all or none, events that are sure. Each comes with the revision that the reviewer saw.
    pub fn accept_sure(&self, events: &[(EventId, i64)], by: &Signature) -> Result<Vec<DecisionId>> {
        self.write(|db| {
            let accept = |&(event, revision): &(EventId, i64)| {
                let case = self.as_seen(db, event, Some(revision))?;
                require(case.is_sure(), "only events whose every entry is sure can be accepted together")?;
                Ok(self.record(db, &case, Action::Review { seen: Seen::default() }, by)?.id)
            };
            events.iter().map(accept).collect()
        })
    }

    /// Undoes, all or none, those of a run of reviews that still stand, and says how many that was.
    pub fn undo_reviews(&self, run: RangeInclusive<DecisionId>, by: &Signature) -> Result<usize> {
        self.write(|db| {
            let sql = format!("{} WHERE d.id BETWEEN ?1 AND ?2", store::DECISIONS);
            let mut reviews = store::decisions(db, &sql, [run.start(), run.end()])?;
            reviews.retain(|it| it.stands() && matches!(it.action, Action::Review { .. }));
            for review in &reviews {
                self.record(db, &self.as_seen(db, review.event, None)?, Action::Undo { decision: review.id }, by)?;
            }
            Ok(reviews.len())
        })
    }

    fn as_seen(&self, db: &Connection, event: EventId, revision: Option<i64>) -> Result<Case> {
        let stored = store::event(db, store::resolve(db, event)?)?;
        if revision.is_some_and(|revision| (stored.id, stored.revision) != (event, revision)) {
            return Err(Error::Stale);
        }
        if stored.reports.is_empty() {
            return Err(Error::NoEvent(event));
        }
        Ok(Case::new(stored, &self.reader))
    }

    fn record(&self, db: &Connection, case: &Case, mut action: Action, by: &Signature) -> Result<Decision> {
        let effect = carry_out(db, case, &mut action, by)?;
        let id = append(db, case.id, &action, by, &effect)?;
        let mut events = vec![case.id];
        events.extend(effect.other_event);
        for &report in &effect.subjects {
            events.extend(store::event_of(db, report)?);
        }
        cache::touch(db, &self.reader, events)?;
        let sql = format!("{} WHERE d.id = ?1", store::DECISIONS);
        store::decisions(db, &sql, [id])?.pop().ok_or(Error::NoDecision(id))
    }

    /// Up to `limit` decisions of the whole log, newest first, from just before `before`.
    pub fn log(&self, before: Option<DecisionId>, limit: usize) -> Result<Vec<Decision>> {
        let sql = format!("{} WHERE d.id < ?1 ORDER BY d.id DESC LIMIT ?2", store::DECISIONS);
        self.read(|db| store::decisions(db, &sql, params![before.unwrap_or(i64::MAX), limit]))
    }
}

/// Whether decisions can be signed with this name.
pub fn check_name(who: &str) -> Result<()> {
    require(!who.trim().is_empty(), "a decision needs the name of who made it")?;
    require(who.trim().chars().count() <= LONGEST_NAME, "a name has at most 100 characters")
}

pub(crate) fn append(
    db: &Connection,
    event: EventId,
    action: &Action,
    by: &Signature,
    effect: &Effect,
) -> Result<DecisionId> {
    let (who, why) = (by.who.trim(), by.why.trim());
    check_name(who)?;
    require(why.chars().count() <= LONGEST_REASON, "a note or a reason has at most 20,000 characters")?;
    execute(
        db,
        "INSERT INTO decisions (event, at, who, why, action, undoes) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
        params![event, query::now(), who, why, serde_json::to_string(action)?, effect.undoes],
    )?;
    let id = db.last_insert_rowid();
    effect.subjects.iter().try_for_each(|&report| attach(db, id, report))?;
    Ok(id)
}

/// Makes a decision follow a report from event to event.
fn attach(db: &Connection, decision: DecisionId, report: ReportKey) -> Result<()> {
    execute(db, "INSERT OR IGNORE INTO subjects (report, decision) VALUES (?1, ?2)", [report, decision]).map(drop)
}

/// What a decision bears on, besides the event in which it is made.
#[derive(Default)]
pub(crate) struct Effect {
    subjects: Vec<ReportKey>,
    other_event: Option<EventId>,
    /// The entry that it takes back: a decision, its undoing or its redoing.
    undoes: Option<DecisionId>,
}

impl Effect {
    fn on(subjects: Vec<ReportKey>) -> Self {
        Self { subjects, ..Self::default() }
    }
}

/// Checks an action, fills in what the casebook knows, and moves the reports that it moves.
fn carry_out(db: &Connection, case: &Case, action: &mut Action, by: &Signature) -> Result<Effect> {
    match action {
        Action::Accept { at, claim: was } | Action::Reject { at, was } => anchored(case, at, Some(*was)),
        Action::Correct { at, was, claim } => check_claim(claim).and_then(|()| anchored(case, at, Some(*was))),
        Action::Add { at, claim } => {
            require(claim.value.is_some(), "a figure needs a number")?;
            check_claim(claim).and_then(|()| anchored(case, at, None))
        }
        Action::Best { casualty, value, among } => {
            *among = doubt::counts(&case.comparison, *casualty);
            require(among.contains(value), "no report gives that count; add it as a figure first")?;
            Ok(Effect::default())
        }
        Action::Merge { from, reports, newest } => {
            *from = store::resolve(db, *from)?;
            require(*from != case.id, "an event cannot be merged with itself")?;
            *reports = store::members(db, *from)?;
            if reports.is_empty() {
                return Err(Error::NoEvent(*from));
            }
            let question = hidden_by_merge(*from, case.id);
            confirmed(
                case.status != Status::Dismissed || review::dismissal(*from, &store::event(db, *from)?.log).is_some(),
                by,
                question,
            )?;
            *newest = query::first(db, "SELECT max(key) FROM reports", [])?.unwrap_or(0);
            merge(db, *from, case.id)?;
            Ok(Effect { subjects: reports.clone(), other_event: Some(*from), undoes: None })
        }
        Action::Split { reports, to } => {
            check_members(case, reports)?;
            require(!reports.is_empty(), "choose the reports that are about another event")?;
            require(reports.len() < case.reports.len(), "at least one report must stay in this event")?;
            *to = store::new_event(db)?;
            regroup::resting_on(case, reports)
                .into_iter()
                .try_for_each(|(choice, report)| attach(db, choice, report))?;
            move_reports(db, reports, case.id, *to)?;
            Ok(Effect::on(reports.clone()))
        }
        Action::Copies { reports } => {
            check_members(case, reports)?;
            require(reports.len() > 1, "choose at least two reports")?;
            Ok(Effect::on(reports.clone()))
        }
        Action::Note { report } => {
            require(!by.why.trim().is_empty(), "a note needs some text")?;
            let mut reports = Vec::from_iter(*report);
            check_members(case, &mut reports)?;
            Ok(Effect::on(reports))
        }
        Action::Review { seen } => {
            *seen = review::seen(case);
            Ok(Effect::default())
        }
        Action::SignOff { seen } => {
            require(case.status != Status::SignedOff, "this event is signed off already")?;
            *seen = review::seen(case);
            second_review(case, by)
        }
        Action::SendBack => {
            require(!by.why.trim().is_empty(), "say what is wrong, so that it can be put right")?;
            second_review(case, by)
        }
        Action::Dismiss => {
            require(case.status != Status::Dismissed, "this event is dismissed already")?;
            Ok(Effect::default())
        }
        Action::Amend { to, was } => {
            let mut subjects;
            (*was, subjects) = vetting::vet(case, to)?;
            subjects.extend(action.anchors().filter_map(|anchor| Some(case.report_of(anchor.version)?.key)));
            Ok(Effect::on(subjects))
        }
        Action::Undo { decision } => undo(db, case, *decision, by),
        Action::Redo { decision } => redo(db, case, *decision, by),
        Action::Remove | Action::EraseNote { .. } | Action::Erased => {
            Err(Error::Refused("a removal is not a decision that can be proposed"))
        }
    }
}

/// Asks a question first, unless there is no need or the reviewer has answered it.
fn confirmed(is_needless: bool, by: &Signature, question: String) -> Result<()> {
    if is_needless || by.confirmed { Ok(()) } else { Err(Error::Unconfirmed(question)) }
}

fn hidden_by_merge(from: EventId, into: EventId) -> String {
    format!("event {into} is dismissed, so event {from} would be left out of every export with it")
}

fn second_review(case: &Case, by: &Signature) -> Result<Effect> {
    let is_reviewed = matches!(case.status, Status::Reviewed | Status::SignedOff);
    require(is_reviewed, "this event must first be marked as reviewed, as it now stands")?;
    require(!case.is_first_reviewer(&by.who), "the first reviewer cannot also be the second")?;
    Ok(Effect::default())
}

fn check_claim(claim: &Claim) -> Result<()> {
    require(claim.value.is_none() == (claim.bound == Bound::Vague), "a figure needs a number")?;
    require(claim.value.max(claim.up_to) <= Some(GREATEST_COUNT), "that number is too large")?;
    require(claim.up_to.is_some() == (claim.bound == Bound::Range), "a range, and only a range, has an upper end")?;
    require(claim.up_to.is_none() || claim.up_to > claim.value, "a range must end above its start")
}

/// Checks that the anchors lie in this event's reports, on a figure that the reader reads as `was`.
fn anchored(case: &Case, anchors: &[Anchor], was: Option<Claim>) -> Result<Effect> {
    require(!anchors.is_empty(), "select the words first")?;
    let mut subjects = Vec::new();
    for &Anchor { version, span } in anchors {
        let at = case.reports.iter().position(|report| report.version == version).ok_or(Error::NoReport)?;
        let (report, reading) = (&case.reports[at], &case.comparison.reports[at]);
        let in_text = span.start < span.end && span.end <= reading.report.text.chars().count();
        require(in_text && !reading.words(span).trim().is_empty(), "those words are not in the report")?;
        let proposed = was.is_none() || report.rulings.iter().any(|v| v.span == span && v.read == was);
        require(proposed, "the report has no such figure")?;
        subjects.push(report.key);
    }
    Ok(Effect::on(subjects))
}

fn check_members(case: &Case, reports: &mut Vec<ReportKey>) -> Result<()> {
    reports.sort_unstable();
    reports.dedup();
    let found = case.reports.iter().filter(|report| reports.binary_search(&report.key).is_ok()).count();
    if found == reports.len() { Ok(()) } else { Err(Error::NoReport) }
}

fn undo(db: &Connection, case: &Case, id: DecisionId, by: &Signature) -> Result<Effect> {
    let decision = case.log.iter().find(|decision| decision.id == id).ok_or(Error::NoDecision(id))?;
    require(decision.stands(), "that decision cannot be undone, or has been undone already")?;
    let question = format!("this undoes a decision of {}, who {}", decision.who, wording::action(&decision.action));
    confirmed(review::is_same_name(&decision.who, &by.who), by, question)?;
    let home = store::resolve(db, decision.event)?;
    let mut other_event = home;
    match &decision.action {
        Action::Merge { from, reports, .. } => {
            require(home == case.id && move_reports(db, reports, home, *from)? > 0, OUT_OF_TURN)?;
            move_reports(db, &regroup::followers(db, case, decision)?, home, *from)?;
            require(!store::members(db, home)?.is_empty(), OUT_OF_TURN)?;
            execute(db, "UPDATE events SET merged_into = NULL WHERE id = ?1", [*from])?;
        }
        Action::Split { to, .. } => {
            require(store::resolve(db, *to)? == *to && home != *to, OUT_OF_TURN)?;
            merge(db, *to, home)?;
            other_event = *to;
        }
        _ => {}
    }
    reversal(db, id, decision.since(), other_event)
}

fn redo(db: &Connection, case: &Case, id: DecisionId, by: &Signature) -> Result<Effect> {
    let decision = case.log.iter().find(|decision| decision.id == id).ok_or(Error::NoDecision(id))?;
    require(decision.can_be_redone(), "only a decision that was undone can be redone")?;
    let home = store::resolve(db, decision.event)?;
    let mut other_event = home;
    match &decision.action {
        Action::Merge { from, reports, .. } => {
            let members = store::members(db, *from)?;
            let is_apart = store::resolve(db, *from)? == *from && home != *from;
            require(
                is_apart && reports.iter().all(|report| members.contains(report)),
                "that event has changed since; merge it anew",
            )?;
            let question = hidden_by_merge(*from, home);
            confirmed(review::dismissal(home, &store::event(db, home)?.log).is_none(), by, question)?;
            merge(db, *from, home)?;
            other_event = *from;
        }
        Action::Split { reports, to } => {
            require(store::resolve(db, *to)? == home && move_reports(db, reports, home, *to)? > 0, OUT_OF_TURN)?;
            require(!store::members(db, home)?.is_empty(), OUT_OF_TURN)?;
            execute(db, "UPDATE events SET merged_into = NULL WHERE id = ?1", [*to])?;
            other_event = *to;
        }
        Action::Review { .. } | Action::SignOff { .. } | Action::SendBack => {
            require(review::is_same_name(&decision.who, &by.who), "only its author can redo a review or a sign-off")?;
        }
        _ => {}
    }
    reversal(db, id, decision.undone_by.unwrap_or(id), other_event)
}

/// An undoing or a redoing bears on whatever its decision does.
fn reversal(db: &Connection, decision: DecisionId, undoes: DecisionId, other_event: EventId) -> Result<Effect> {
    let subjects = query::column(db, "SELECT report FROM subjects WHERE decision = ?1", [decision])?;
    Ok(Effect { subjects, other_event: Some(other_event), undoes: Some(undoes) })
}
