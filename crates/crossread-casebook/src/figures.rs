//! One report, read afresh, with the decisions on it and on its figures applied.
//!
//! A decision finds its figure by where the words lie, never by an index, so it holds whatever a
//! later reader makes of the text. In a changed page it follows its sentence.

use std::collections::BTreeMap;

use crossread::amend::{self, Change};
use crossread::{Changed, Reader, Reading, Report, Span};

use crate::relabel::relabel;
use crate::trail::Trail;
use crate::{Amendment, Anchor, CaseReport, Claim, Decision, History, ReportKey, Ruling, Version, doubt, wording};

/// Reads a report's current version. `standing` are the decisions in force, in order.
pub(crate) fn amended(
    history: History,
    standing: &[&Decision],
    reader: &Reader,
    trail: &mut Trail,
) -> (Reading, CaseReport) {
    let History { key, mut current, earlier, .. } = history;
    let (version, title) = (current.key, current.report.title.clone());
    correct_fields(key, &mut current.report, standing, trail);
    // The labels that are kept were given under the page's own headline.
    if current.report.title != title {
        current.labels = None;
        current.model_labels.iter_mut().for_each(|labels| labels.counts.retain(|label| !label.in_title));
    }
    let reading = current.read(reader);
    let anchors = find_anchors(standing, version, &earlier, &reading, reader);
    let proposed = amend::claims(&reading).into_iter().enumerate().filter(|(_, claim)| claim.is_some());
    let mut rulings: Vec<_> = proposed
        .map(|(index, read)| Ruling {
            span: reading.figures[index].span,
            read,
            holds: read,
            decision: None,
            figure: Some(index),
        })
        .collect();

    let mut settled = BTreeMap::new();
    for decision in standing {
        let Some((at, was, claim)) = decision.action.on_figure() else { continue };
        for &span in at.iter().filter_map(|anchor| anchors.get(anchor)) {
            let Some(span) = span else {
                trail.doubt(decision, doubt::sentence_changed(&reading.report));
                continue;
            };
            let at = find(&rulings, span, was, claim).unwrap_or_else(|| {
                rulings.push(Ruling { span, read: None, holds: None, decision: None, figure: None });
                rulings.len() - 1
            });
            let ruling = &mut rulings[at];
            (ruling.holds, ruling.decision) = (claim, Some(decision.id));
            settled.insert(at, (*decision, doubt::read_anew(ruling.read, was, claim)));
        }
    }
    let mut settled: Vec<_> = settled.into_iter().map(|(at, (decision, why))| (rulings[at], decision, why)).collect();
    settled.sort_by_key(|(_, decision, _)| decision.since());
    for (ruling, decision, why) in &settled {
        why.iter().for_each(|why| trail.doubt(decision, why.clone()));
        let [read, now] = [ruling.read, ruling.holds].map(|claim| claim.map(wording::claim_in_full));
        trail.change(decision, (Changed::Figure, Some(&reading.report.id), "figure"), read, now);
    }
    // A whole count that is accepted must not be left out of the record for the reader's doubt of it.
    let is_whole =
        |it: &Ruling| it.holds.is_some_and(|claim| claim.role == amend::Role::Total && claim.value.is_some());
    let is_filed = |it: &Ruling| {
        reading.read_by().is_some() && it.holds.is_some_and(|it| reading.toll.get(it.casualty) == it.value)
    };
    let changed =
        settled.iter().map(|(ruling, ..)| ruling).filter(|it| it.holds != it.read || (is_whole(it) && !is_filed(it)));
    let changes: Vec<_> =
        changed.map(|it| Change { span: it.span, figure: it.figure, claim: it.holds, source: None }).collect();
    let reading = relabel(reading, &changes, reader);
    let reading = crate::coverage::apply(reading, &mut rulings, (standing, &anchors), reader, trail);
    let reading = crate::sources::apply(reading, (standing, &anchors), reader, trail);

    rulings.retain(|ruling| ruling.read.is_some() || ruling.holds.is_some());
    rulings.sort_by_key(|ruling| ruling.span);
    let (id, earlier) = (reading.report.id.clone(), earlier.iter().map(|old| old.key).collect());
    (reading, CaseReport { key, id, version, earlier, rulings, anchors })
}

/// They are corrected before the report is read, since "Tuesday" depends on its date.
fn correct_fields(key: ReportKey, report: &mut Report, standing: &[&Decision], trail: &mut Trail) {
    let mut latest = BTreeMap::new();
    for decision in standing {
        if let Some(Amendment::Report { report, fields }) = decision.action.amendment()
            && *report == key
        {
            latest.extend(fields.iter().map(|(field, value)| (field, (decision, value))));
        }
    }
    for (field, (decision, value)) in latest {
        let read = std::mem::replace(field.of(report), value.clone());
        trail.private_change(decision, (Changed::Report, Some(&report.id), field.label()), read, value.clone());
    }
}

/// Where each anchor into this report now lies; `None` if the page has changed its sentence.
fn find_anchors(
    standing: &[&Decision],
    current: i64,
    earlier: &[Version],
    reading: &Reading,
    reader: &Reader,
) -> BTreeMap<Anchor, Option<Span>> {
    let mut old_readings = BTreeMap::new();
    let place = |anchor: Anchor| {
        if anchor.version == current {
            return Some((anchor, Some(anchor.span)));
        }
        let old = earlier.iter().find(|old| old.key == anchor.version)?;
        let old = old_readings.entry(old.key).or_insert_with(|| old.clone().read(reader));
        Some((anchor, follow(old, anchor.span, reading)))
    };
    standing.iter().flat_map(|decision| decision.action.anchors()).filter_map(place).collect()
}

/// The figure that a decision on these words means.
fn find(rulings: &[Ruling], span: Span, was: Option<Claim>, claim: Option<Claim>) -> Option<usize> {
    let meant = was.or(claim)?;
    let ranked = rulings.iter().enumerate().filter(|(_, ruling)| ruling.span.overlaps(span));
    let ranked = ranked.filter_map(|(at, ruling)| {
        let there = ruling.read.or(ruling.holds)?;
        let (same_entry, same_value) = (there.casualty == meant.casualty, there.value == meant.value);
        let same_words = ruling.span == span;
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
