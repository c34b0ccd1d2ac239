//! An event as it stands: its reports read afresh, with every standing decision applied.
//!
//! A decision finds its figure by where the words lie, never by an index, so it holds whatever a
//! later reader makes of the text. In a changed page it follows its sentence.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use crossread::amend::{self, Change};
use crossread::{Casualty, Comparison, Reader, Reading, Span};

use crate::store::{self, StoredEvent};
use crate::{
    Action, Anchor, Casebook, Claim, Decision, DecisionId, Error, EventId, History, ReportKey, Result, Status,
    VersionKey, doubt, wording,
};

/// One event, reconciled, with its reviewer's decisions applied.
#[derive(Debug, Clone)]
pub struct Case {
    /// The event's number.
    pub id: EventId,
    /// The revision that a decision made on this view must name.
    pub revision: i64,
    /// How much attention it needs.
    pub status: Status,
    /// The comparison, with the decisions applied.
    pub comparison: Comparison,
    /// Its reports, in the comparison's order.
    pub reports: Vec<CaseReport>,
    /// Its decisions, oldest first.
    pub log: Vec<Decision>,
    /// The standing decisions that later evidence puts in doubt.
    pub doubts: Vec<Doubt>,
}

/// One report of an event, with what was proposed and decided in it.
#[derive(Debug, Clone)]
pub struct CaseReport {
    /// Its key.
    pub key: ReportKey,
    /// Its id.
    pub id: String,
    /// The key of its current version.
    pub version: VersionKey,
    /// The keys of its earlier versions.
    pub earlier: Vec<VersionKey>,
    /// Its casualty figures, the rejected ones included, in the order of the text.
    pub verdicts: Vec<Verdict>,
}

/// One casualty figure: what the reader proposed, and what now holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Verdict {
    /// The words.
    pub span: Span,
    /// The reader's proposal; `None` if it has no figure there.
    pub read: Option<Claim>,
    /// What holds; `None` if the figure is rejected.
    pub holds: Option<Claim>,
    /// The decision that settled it.
    pub decision: Option<DecisionId>,
    figure: Option<usize>,
}

/// Why a standing decision needs a second look.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Doubt {
    /// The decision.
    pub decision: DecisionId,
    /// What changed, in plain words.
    pub why: String,
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Decision {} is in doubt. {}", self.decision, self.why)
    }
}

impl Casebook {
    /// An event as it stands. The number of a merged event gives the one that it became part of.
    pub fn case(&self, event: EventId) -> Result<Case> {
        let stored = self.read(|db| store::event(db, store::resolve(db, event)?))?;
        if stored.reports.is_empty() {
            return Err(Error::NoEvent(event));
        }
        Ok(Case::new(stored, &self.reader))
    }
}

impl Case {
    pub(crate) fn new(stored: StoredEvent, reader: &Reader) -> Self {
        let StoredEvent { id, revision, reports: histories, log } = stored;
        let mut doubts = Vec::new();
        let (readings, reports): (Vec<_>, Vec<_>) =
            histories.into_iter().map(|history| amended(history, &log, reader, &mut doubts)).unzip();
        let mut comparison = crossread::compare_with_copies(readings, &declared_copies(&log, &reports));
        choose_bests(&mut comparison, &log, &mut doubts);
        crossread::write_account(&mut comparison);

        let mut by_id: HashMap<_, _> = reports.into_iter().map(|report| (report.id.clone(), report)).collect();
        let reports = comparison.reports.iter().filter_map(|reading| by_id.remove(&reading.report.id)).collect();
        doubts.sort_by_key(|doubt| doubt.decision);
        doubts.dedup_by_key(|doubt| doubt.decision);
        let mut case = Self { id, revision, status: Status::New, comparison, reports, log, doubts };
        doubt::settle_status(&mut case);
        case
    }

    /// The comparison as other commands print it: with the event's number, status, notes and doubts.
    pub fn into_comparison(self) -> Comparison {
        let mut review = crossread::Review::default();
        review.event = self.id.unsigned_abs();
        review.status = self.status.name().into();
        let notes = self.log.iter().filter(|entry| entry.stands() && matches!(entry.action, Action::Note { .. }));
        review.notes = notes.filter_map(|note| Some(format!("{}: {}", note.who, note.why.as_ref()?))).collect();
        let mut comparison = self.comparison;
        comparison.review = Some(review);
        comparison.warnings.extend(self.doubts.iter().map(ToString::to_string));
        comparison
    }

    /// The report that has a version with this key.
    pub fn report_of(&self, version: VersionKey) -> Option<&CaseReport> {
        self.reports.iter().find(|report| report.version == version || report.earlier.contains(&version))
    }
}

/// Reads a report's current version, and applies the decisions on its figures.
pub(crate) fn amended(
    history: History,
    log: &[Decision],
    reader: &Reader,
    doubts: &mut Vec<Doubt>,
) -> (Reading, CaseReport) {
    let History { key, current, earlier, .. } = history;
    let mut reading = reader.read(current.report);
    let proposed = amend::claims(&reading).into_iter().enumerate().filter(|(_, claim)| claim.is_some());
    let mut verdicts: Vec<_> = proposed
        .map(|(index, read)| Verdict {
            span: reading.figures[index].span,
            read,
            holds: read,
            decision: None,
            figure: Some(index),
        })
        .collect();

    let mut doubted = BTreeMap::new();
    for decision in log.iter().filter(|decision| decision.stands()) {
        let Some((anchors, was, claim)) = decision.action.on_figure() else { continue };
        for &Anchor { version, span } in anchors {
            let span = match earlier.iter().find(|old| old.key == version) {
                Some(old) => follow(&reader.read(old.report.clone()), span, &reading),
                None if version == current.key => Some(span),
                None => continue,
            };
            let Some(span) = span else {
                doubts.push(Doubt { decision: decision.id, why: doubt::sentence_changed(&reading.report) });
                continue;
            };
            let at = find(&verdicts, span, was, claim).unwrap_or_else(|| {
                verdicts.push(Verdict { span, read: None, holds: None, decision: None, figure: None });
                verdicts.len() - 1
            });
            let verdict = &mut verdicts[at];
            (verdict.holds, verdict.decision) = (claim, Some(decision.id));
            let why = doubt::read_anew(verdict.read, was, claim);
            doubted.insert(at, why.map(|why| Doubt { decision: decision.id, why }));
        }
    }
    doubts.extend(doubted.into_values().flatten());

    let mut decided: Vec<_> = verdicts.iter().filter(|verdict| verdict.decision.is_some()).collect();
    decided.sort_by_key(|verdict| verdict.decision);
    let changes = decided.iter().map(|v| Change { span: v.span, figure: v.figure, claim: v.holds });
    amend::apply(&mut reading, &changes.collect::<Vec<_>>());

    verdicts.retain(|verdict| verdict.read.is_some() || verdict.holds.is_some());
    verdicts.sort_by_key(|verdict| verdict.span);
    let (id, earlier) = (reading.report.id.clone(), earlier.iter().map(|old| old.key).collect());
    (reading, CaseReport { key, id, version: current.key, earlier, verdicts })
}

/// The figure that a decision on these words means.
fn find(verdicts: &[Verdict], span: Span, was: Option<Claim>, claim: Option<Claim>) -> Option<usize> {
    let meant = was.or(claim)?;
    let ranked = verdicts.iter().enumerate().filter(|(_, verdict)| verdict.span.overlaps(span));
    let ranked = ranked.filter_map(|(at, verdict)| {
        let there = verdict.read.or(verdict.holds)?;
        let (same_entry, same_value) = (there.casualty == meant.casualty, there.value == meant.value);
        let same_words = verdict.span == span;
        // Words that were selected to add a figure may take in their neighbours, which must stay.
        let fits = match was {
            Some(_) => same_words || same_value || same_entry,
            None => same_entry && (same_words || same_value),
        };
        fits.then_some(((same_words, same_entry && same_value, same_entry), at))
    });
    ranked.max().map(|(_, at)| at)
}

/// Where a span of an earlier version lies in the current one, if its sentence is unchanged.
fn follow(old: &Reading, span: Span, new: &Reading) -> Option<Span> {
    let first = old.sentence_of(span);
    let last = old.sentence_of(Span::new(span.end.saturating_sub(1), span.end));
    let passage = old.words(Span::new(first.start, last.end.max(span.end)));
    let length = passage.chars().count();
    let same = |sentence: &&Span| new.words(Span::new(sentence.start, sentence.start + length)) == passage;
    let start = new.sentences.iter().find(same).filter(|_| length > 0)?.start + (span.start - first.start);
    Some(Span::new(start, start + (span.end - span.start)))
}

fn declared_copies(log: &[Decision], reports: &[CaseReport]) -> Vec<(String, String)> {
    let mut pairs = Vec::new();
    for decision in log.iter().filter(|decision| decision.stands()) {
        if let Action::Copies { reports: keys } = &decision.action {
            let ids: Vec<_> = reports.iter().filter(|report| keys.contains(&report.key)).collect();
            pairs.extend(ids.windows(2).map(|pair| (pair[0].id.clone(), pair[1].id.clone())));
        }
    }
    pairs
}

fn choose_bests(comparison: &mut Comparison, log: &[Decision], doubts: &mut Vec<Doubt>) {
    let mut latest: BTreeMap<Casualty, _> = BTreeMap::new();
    for decision in log.iter().filter(|decision| decision.stands()) {
        if let Action::Best { casualty, value, among } = &decision.action {
            latest.insert(*casualty, (decision, *value, among));
        }
    }
    for (casualty, (decision, value, among)) in latest {
        let why = match decision.why.as_deref().filter(|why| !why.is_empty()) {
            Some(reason) => format!("chosen by {}: {reason}", decision.who),
            None => format!("chosen by {}", decision.who),
        };
        let why = if amend::choose_best(comparison, casualty, value, why) {
            doubt::new_counts(comparison, casualty, among)
        } else {
            Some(format!(
                "No report gives {value} {} any more, so the record does not use it.",
                wording::entry(casualty)
            ))
        };
        doubts.extend(why.map(|why| Doubt { decision: decision.id, why }));
    }
}
