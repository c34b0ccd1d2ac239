//! Reconciles the readings of one event.
//!
//! The readings are put in a fixed order and grouped into voices; then each kind of claim is aligned
//! and judged by a module of its own. `docs/findings.md` gives the rules.

mod adopt;
mod alone;
pub(crate) mod amount;
mod candidates;
mod choice;
mod claim;
mod dispute;
pub(crate) mod doc;
mod estimate;
mod event;
mod explain;
mod figures;
mod groups;
pub(crate) mod names;
mod naming;
mod passages;
mod quotations;
mod side;
mod statements;
mod subject;
mod tolls;
mod verdict;
mod victims;
mod weigh;

use std::sync::LazyLock;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use self::alone::{judge_alone, judge_alone_by};
pub(crate) use self::candidates::entry_of;
use self::doc::Doc;
use crate::copies::origins;
use crate::likeness::profile::Profile;
use crate::moment::publication_order;
use crate::weights::Weights;
use crate::{Comparison, DoubtfulName, Finding, FindingKind, Reading, Record, SCHEMA, Span, TollPoint, VictimRecord};

/// The weights that choose each toll, and judge `sure`, disputes, victims and actors. `crossread-train` fits them.
static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| Weights::parse(include_str!("../../data/weights.tsv")));

/// The figures that a finding already rests on, each as the index of its report and its own span.
type Used = FxHashMap<(usize, Span), Use>;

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
    doubtful_names: Vec<DoubtfulName>,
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
    /// As `ByUser`, for a draft's check, which lines up quotations and statements itself.
    AsSources,
    /// The comparison says why each is there.
    AsStory,
}

/// As [`compare_with_copies`] without copies, by other weights than the built-in ones.
pub fn compare_by(readings: Vec<Reading>, weights: &Weights) -> Comparison {
    reconcile_by(readings, &[], Chosen::ByUser, weights)
}

pub(crate) fn reconcile(readings: Vec<Reading>, copies: &[(String, String)], chosen: Chosen) -> Comparison {
    reconcile_by(readings, copies, chosen, &WEIGHTS)
}

fn reconcile_by(
    mut readings: Vec<Reading>,
    copies: &[(String, String)],
    chosen: Chosen,
    weights: &Weights,
) -> Comparison {
    readings.sort_by_cached_key(publication_order);
    let profiles: Vec<_> = match readings.len() {
        1 => Vec::new(),
        _ => readings.par_iter().with_min_len(16).map(Profile::of).collect(),
    };
    let voices = voices(&readings, &profiles, copies);
    let mut voice_of = vec![0; readings.len()];
    for (voice, members) in voices.iter().enumerate() {
        members.iter().for_each(|&member| voice_of[member] = voice);
    }
    let docs: Vec<_> = readings.iter().enumerate().map(|(n, reading)| Doc::new(n, voice_of[n], reading)).collect();

    let warnings = || if chosen == Chosen::AsStory { Vec::new() } else { explain::warnings(&docs, &profiles) };
    let (draft, warnings) = rayon::join(|| draft(&docs, voices.len(), chosen, weights), warnings);

    let agency =
        |members: &Vec<usize>| members.iter().find_map(|&n| Some(readings[n].event.agency.as_ref()?.value.clone()));
    crate::made!(Comparison {
        schema: SCHEMA,
        origins: voices.iter().map(|members| members.iter().map(|&n| docs[n].id().to_owned()).collect()).collect(),
        agencies: voices.iter().map(agency).collect(),
        findings: draft.findings,
        record: draft.record,
        victims: draft.victims,
        doubtful_names: draft.doubtful_names,
        timeline: draft.timeline.into_iter().map(|(_, point)| point).collect(),
        links: if chosen == Chosen::AsStory { explain::links(&docs, &profiles) } else { Vec::new() },
        warnings,
        reports: readings
    })
}

fn draft(docs: &[Doc<'_>], voices: usize, chosen: Chosen, weights: &Weights) -> Draft {
    let mut draft = Draft::default();
    tolls::reconcile(docs, weights, &mut draft);
    figures::reconcile(docs, weights, &mut draft);
    draft.record.groups = groups::estimates(docs, &draft.record, weights);
    victims::reconcile(docs, weights, &mut draft);
    event::reconcile(docs, weights, &mut draft);
    if chosen != Chosen::AsSources {
        draft.findings.extend(quotations::reconcile(docs));
    }
    if chosen != Chosen::AsSources && voices > 1 {
        let statements = statements::reconcile(docs, &draft.findings);
        draft.findings.extend(statements);
    }
    // Stable, so that findings of one rank stay in the order of the toll's entries and of the texts.
    draft
        .findings
        .sort_by_key(|finding| (finding.scope, finding.kind == FindingKind::Quotation, finding.status, finding.kind));
    draft.timeline.sort_by_key(|(report, point)| (*report, point.casualty, !point.replaced));
    draft
}

fn voices(readings: &[Reading], profiles: &[Profile], copies: &[(String, String)]) -> Vec<Vec<usize>> {
    if readings.len() == 1 {
        return vec![vec![0]];
    }
    let by_id: FxHashMap<_, _> = readings.iter().enumerate().map(|(n, reading)| (&*reading.report.id, n)).collect();
    let texts = profiles.iter().map(|profile| (profile.id(), &profile.sketch));
    origins(texts, copies.iter().filter_map(|(a, b)| Some((*by_id.get(a.as_str())?, *by_id.get(b.as_str())?))))
}
