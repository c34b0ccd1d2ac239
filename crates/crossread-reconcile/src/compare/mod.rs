//! Reconciles the readings of one event.
//!
//! The readings are put in a fixed order and grouped into voices; then each kind of claim is aligned
//! and judged by a module of its own. `docs/findings.md` gives the rules.

mod adopt;
pub(crate) mod amount;
mod confined;
mod counts;
pub(crate) mod doc;
mod estimate;
mod event;
mod figures;
mod groups;
pub(crate) mod names;
mod passages;
mod quotations;
mod source;
mod statements;
mod subject;
mod tolls;
mod verdict;
mod victims;
mod weigh;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::doc::Doc;
pub(crate) use self::tolls::casualty_of;
use crate::copies::origins;
use crate::stories::{Profile, explain, publication_order};
use crate::{Comparison, Finding, FindingKind, Reading, Record, SCHEMA, TollPoint, VictimRecord};

/// The figures that a finding already rests on, each as the indexes of its report and of itself.
type Used = FxHashMap<(usize, usize), Use>;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// The figure is a count by itself.
    Whole,
    /// It is one term of a sum, and may still be compared with other reports' figures for its group.
    Term,
}

/// A comparison in the making.
#[derive(Default)]
struct Draft {
    findings: Vec<Finding>,
    record: Record,
    victims: Vec<VictimRecord>,
    /// Each point with the index of its report.
    timeline: Vec<(usize, TollPoint)>,
    used: Used,
}

/// Reconciles the readings of one event. Their order makes no difference; their ids must differ.
/// The user declares each pair of ids in `copies` to be copies of one text.
pub fn compare_with_copies(readings: Vec<Reading>, copies: &[(String, String)]) -> Comparison {
    reconcile(readings, copies, Chosen::ByUser)
}

/// Who says that the reports are about one event.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Chosen {
    /// The comparison warns if they seem not to be.
    ByUser,
    /// The comparison says why each is there.
    AsStory,
}

pub(crate) fn reconcile(mut readings: Vec<Reading>, copies: &[(String, String)], chosen: Chosen) -> Comparison {
    readings.sort_by_cached_key(publication_order);
    let mut docs: Vec<_> =
        readings.par_iter().enumerate().with_min_len(16).map(|(n, reading)| Doc::new(n, reading)).collect();
    let profiles: Vec<_> = match docs.len() {
        1 => Vec::new(),
        _ => docs.par_iter().with_min_len(16).map(|doc| Profile::of(doc.reading)).collect(),
    };
    let voices = voices(&docs, &profiles, copies);
    for (voice, members) in voices.iter().enumerate() {
        members.iter().for_each(|&member| docs[member].voice = voice);
    }

    let mut draft = Draft::default();
    tolls::reconcile(&docs, &mut draft);
    figures::reconcile(&docs, &mut draft);
    draft.record.groups = groups::estimates(&docs);
    victims::reconcile(&docs, &mut draft);
    event::reconcile(&docs, &mut draft);
    draft.findings.extend(quotations::reconcile(&docs));
    if voices.len() > 1 {
        let statements = statements::reconcile(&docs, &draft.findings);
        draft.findings.extend(statements);
    }
    // Stable, so that findings of one rank stay in the order of the toll's entries and of the texts.
    draft
        .findings
        .sort_by_key(|finding| (finding.scope, finding.kind == FindingKind::Quotation, finding.status, finding.kind));
    draft.timeline.sort_by_key(|(report, point)| (*report, point.casualty, !point.replaced));

    let agency =
        |members: &Vec<usize>| members.iter().find_map(|&n| Some(readings[n].event.agency.as_ref()?.value.clone()));
    crate::made!(Comparison {
        schema: SCHEMA,
        origins: voices.iter().map(|members| members.iter().map(|&n| docs[n].id().to_owned()).collect()).collect(),
        agencies: voices.iter().map(agency).collect(),
        findings: draft.findings,
        record: draft.record,
        victims: draft.victims,
        timeline: draft.timeline.into_iter().map(|(_, point)| point).collect(),
        links: if chosen == Chosen::AsStory { explain::links(&docs, &profiles) } else { Vec::new() },
        warnings: if chosen == Chosen::ByUser { explain::warnings(&docs, &profiles) } else { Vec::new() },
        reports: readings
    })
}

fn voices(docs: &[Doc<'_>], profiles: &[Profile], copies: &[(String, String)]) -> Vec<Vec<usize>> {
    if docs.len() == 1 {
        return vec![vec![0]];
    }
    let by_id: FxHashMap<_, _> = docs.iter().map(|doc| (doc.id(), doc.index)).collect();
    origins(profiles, copies.iter().filter_map(|(a, b)| Some((*by_id.get(a.as_str())?, *by_id.get(b.as_str())?))))
}
