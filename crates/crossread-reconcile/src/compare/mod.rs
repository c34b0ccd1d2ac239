//! Reconciles the readings of one event.
//!
//! The readings are put in a fixed order and grouped into voices; then each kind of claim is aligned
//! and judged by a module of its own. `docs/findings.md` gives the rules.

mod adopt;
mod alone;
pub(crate) mod amount;
mod by_model;
mod candidates;
mod choice;
mod claim;
mod dispute;
pub(crate) mod doc;
mod estimate;
mod event;
mod explain;
mod figures;
mod grade;
mod groups;
mod lines;
pub(crate) mod names;
mod naming;
mod passages;
mod quotations;
mod readers;
mod side;
pub(crate) mod sources;
mod statements;
mod strays;
mod subject;
pub mod thresholds;
mod tolls;
mod verdict;
mod victims;
mod weigh;

use std::sync::LazyLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use self::alone::{judge_alone, judge_alone_by};
pub(crate) use self::candidates::entry_of;
use self::doc::{Doc, distinct};
use self::strays::Events;
use crate::copies::origins;
use crate::likeness::profile::Profile;
use crate::moment::publication_order;
use crate::weights::Weights;
use crate::{
    AccountSentence, Comparison, DoubtfulName, Finding, FindingKind, Reading, Record, SCHEMA, Span, TollPoint,
    VictimRecord, agency_initials,
};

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
    readers_differ: Vec<AccountSentence>,
    /// Whether a second reader has read the whole event. It then says what is disputed.
    is_read_by_model: bool,
}

/// Reconciles the readings of one event. Their order makes no difference; their ids must differ.
/// The user declares each pair of ids in `copies` to be copies of one text.
pub fn compare_with_copies(readings: Vec<Reading>, copies: &[(String, String)]) -> Comparison {
    reconcile(readings, copies, Chosen::ByUser)
}

/// As [`compare_with_copies`], but no report is set aside.
pub fn compare_filed(readings: Vec<Reading>, copies: &[(String, String)]) -> Comparison {
    reconcile(readings, copies, Chosen::InCasebook)
}

/// Who says that the reports are about one event.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Chosen {
    /// A report that is plainly about another is set aside.
    ByUser,
    /// They were filed together, perhaps by a reviewer, so the comparison only warns if they seem not to be.
    InCasebook,
    /// As `InCasebook`, for a draft's check, which lines up quotations and statements itself.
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
    for (index, reading) in readings.iter_mut().enumerate() {
        reading.lettered = (chosen == Chosen::InCasebook).then(|| format!("report {}", crate::report_letter(index)));
    }
    let profiles: Vec<_> = match readings.len() {
        1 => Vec::new(),
        _ => readings.par_iter().with_min_len(16).map(Profile::of).collect(),
    };
    let origins = origins_of(&readings, &profiles, copies);
    let agency =
        |members: &Vec<usize>| members.iter().find_map(|&n| Some(readings[n].event.agency.as_ref()?.value.clone()));
    let agencies: Vec<_> = origins.iter().map(agency).collect();
    let docs = docs_of(&readings, &origins, &agencies);
    let events = (chosen != Chosen::AsStory).then(|| Events::among(&docs, &profiles));
    let is_read_by_model = by_model::has_read_all(&docs);
    let strays = match &events {
        _ if is_read_by_model && chosen != Chosen::InCasebook => by_model::strays(&docs),
        Some(events) if chosen == Chosen::ByUser => events.strays(&docs, &profiles),
        _ => Vec::new(),
    };
    // Words cannot tell that reports in two languages are about one event, and the model has said which are.
    let events = if is_read_by_model { Some(Events::default()) } else { events };
    let mut kept: Vec<_> = docs.iter().filter(|doc| strays.binary_search(&doc.index).is_err()).cloned().collect();
    Doc::identify_sources(&mut kept);
    let mut draft = draft(&kept, chosen, weights);
    if kept.iter().any(|doc| doc.model().is_some()) {
        readers::compare(&mut draft, as_built_in(&kept, weights).as_ref());
    }
    crate::made!(Comparison {
        schema: SCHEMA,
        origins: origins.iter().map(|members| members.iter().map(|&n| docs[n].id().to_owned()).collect()).collect(),
        agencies,
        set_aside: strays.iter().map(|&n| docs[n].id().to_owned()).collect(),
        findings: draft.findings,
        record: draft.record,
        victims: draft.victims,
        doubtful_names: draft.doubtful_names,
        timeline: draft.timeline.into_iter().map(|(_, point)| point).collect(),
        links: if chosen == Chosen::AsStory { explain::links(&docs, &profiles) } else { Vec::new() },
        warnings: events.map(|events| events.warnings(&docs, &strays)).unwrap_or_default(),
        read_by: crate::read_by(&readings),
        readers_differ: draft.readers_differ,
        reports: readings
    })
}

fn docs_of<'a>(readings: &'a [Reading], origins: &[Vec<usize>], agencies: &[Option<String>]) -> Vec<Doc<'a>> {
    let (mut first_of_agency, mut places) = (FxHashMap::default(), vec![(0, 0); readings.len()]);
    for (origin, (members, agency)) in origins.iter().zip(agencies).enumerate() {
        let voice =
            agency.as_deref().map_or(origin, |name| *first_of_agency.entry(agency_initials(name)).or_insert(origin));
        members.iter().for_each(|&member| places[member] = (origin, voice));
    }
    let mut texts = FxHashSet::default();
    let doc = |(n, (reading, place)): (usize, (&'a Reading, _))| Doc {
        is_reprint: !texts.insert((&reading.report.title, &reading.report.text)),
        ..Doc::new(n, place, reading)
    };
    readings.iter().zip(places).enumerate().map(doc).collect()
}

/// The record as the built-in reader alone would have it. `None` where it could read no report.
fn as_built_in<'a>(docs: &[Doc<'a>], weights: &Weights) -> Option<Draft> {
    let own = |doc: &Doc<'a>| {
        let reading = if doc.model().is_some() { doc.reading.built_in.0.as_deref()? } else { doc.reading };
        let own = Doc { is_reprint: doc.is_reprint, ..Doc::new(doc.index, (doc.origin, doc.voice), reading) };
        (!reading.labels.are_absent()).then_some(own)
    };
    let mut docs: Vec<_> = docs.iter().filter_map(own).collect();
    Doc::identify_sources(&mut docs);
    (!docs.is_empty()).then(|| draft(&docs, Chosen::AsSources, weights))
}

fn draft(docs: &[Doc<'_>], chosen: Chosen, weights: &Weights) -> Draft {
    let mut draft = Draft { is_read_by_model: by_model::has_read_all(docs), ..Draft::default() };
    tolls::reconcile(docs, weights, &mut draft);
    figures::reconcile(docs, weights, &mut draft);
    draft.record.groups = groups::estimates(docs, &draft.record, weights);
    victims::reconcile(docs, weights, &mut draft);
    event::reconcile(docs, weights, &mut draft);
    by_model::add_disputes(docs, &mut draft);
    if chosen != Chosen::AsSources {
        draft.findings.extend(quotations::reconcile(docs));
    }
    if chosen != Chosen::AsSources && distinct(docs.iter().map(|doc| doc.voice)) > 1 {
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

fn origins_of(readings: &[Reading], profiles: &[Profile], copies: &[(String, String)]) -> Vec<Vec<usize>> {
    if readings.len() == 1 {
        return vec![vec![0]];
    }
    let by_id: FxHashMap<_, _> = readings.iter().enumerate().map(|(n, reading)| (&*reading.report.id, n)).collect();
    let texts = profiles.iter().map(|profile| (profile.id(), &profile.sketch));
    origins(texts, copies.iter().filter_map(|(a, b)| Some((*by_id.get(a.as_str())?, *by_id.get(b.as_str())?))))
}
