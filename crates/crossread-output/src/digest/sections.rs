//! The findings, victims and unread sentences in sections, each with what matters most at its head.

use std::cmp::Reverse;

use crossread::{Comparison, Finding, FindingKind, Scope, Status, VictimRecord};
use rustc_hash::FxHashSet;

use super::Entry;
use crate::passage::Form;
use crate::{Cast, Item, Passage, Tone, phrasing};

/// A vague word for fewer than this ("several", "many") tells an editor little.
const LEAST_VAGUE: f64 = 10.0;
/// An agreement is weighty if at least one report in this many shares it.
const WIDELY_SHARED: usize = 10;

pub struct Section<'a> {
    pub kind: Kind,
    pub items: Vec<Item<'a>>,
    /// How many of the first items are underlined in the reports. The rest are slight, or repeat the record.
    pub weighty: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Conflicts,
    Updates,
    Agreements,
    Singles,
    Victims,
    Unread,
    Quotations,
    Background,
    Minor,
}

impl Kind {
    const IN_ORDER: [Self; 9] = [
        Self::Conflicts,
        Self::Updates,
        Self::Agreements,
        Self::Singles,
        Self::Victims,
        Self::Unread,
        Self::Quotations,
        Self::Background,
        Self::Minor,
    ];

    pub fn heading(self) -> &'static str {
        match self {
            Self::Conflicts => "Conflicts",
            Self::Updates => "Updates",
            Self::Agreements => "Agreements",
            Self::Singles => "From one voice only",
            Self::Victims => "Victims",
            Self::Unread => "Not understood",
            Self::Quotations => "Quotations",
            Self::Background => "Other events",
            Self::Minor => "Minor figures",
        }
    }

    /// What a reader must know about the section.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Unread => "these speak of casualties but gave no figure; read them yourself",
            Self::Background => "they contradict nothing above",
            Self::Minor => "ages, sums of money and other numbers that do not bear on the record",
            _ => "",
        }
    }

    pub(super) fn of(finding: &Finding, cast: &Cast) -> Self {
        let is_minor = || {
            let first = finding.evidence.first().and_then(|cited| cast.passage(&cited.report, cited.span, None));
            first.and_then(|passage| passage.figure()).is_some_and(|figure| figure.is_incidental())
        };
        match (finding.scope, finding.status, finding.kind) {
            (Scope::Background, ..) => Self::Background,
            (_, _, FindingKind::Figure) if is_minor() => Self::Minor,
            (_, Status::Conflict, _) => Self::Conflicts,
            (_, Status::Updated, _) => Self::Updates,
            (_, _, FindingKind::Quotation) => Self::Quotations,
            (_, Status::Single, _) => Self::Singles,
            _ => Self::Agreements,
        }
    }
}

/// The sections that have items, in order.
pub fn of<'a>(cast: &Cast<'a>, comparison: &'a Comparison, record: &[Entry<'a>]) -> Vec<Section<'a>> {
    let entries = record.iter().flat_map(|entry| entry.groups.iter().chain([entry]));
    let recorded: FxHashSet<_> = entries.flat_map(|entry| &entry.item.passages).map(|p| (p.report, p.span)).collect();
    let section = |kind| {
        let mut sentences = FxHashSet::default();
        let mut ranked = |found: &'a Finding| {
            let item = finding(cast, found, kind);
            let rank = match kind {
                Kind::Singles if item.passages.iter().all(|p| recorded.contains(&(p.report, p.span))) => None,
                Kind::Singles => rank(found, &item),
                Kind::Background if found.kind == FindingKind::Statement => None,
                Kind::Agreements if support(&item) * WIDELY_SHARED < cast.members().len() => None,
                Kind::Background => rank(found, &item)
                    .filter(|_| item.passages.first().is_none_or(|p| sentences.insert((p.report, p.sentence())))),
                Kind::Minor => None,
                _ => Some(0),
            };
            (rank, item)
        };
        let mut items: Vec<(Option<u8>, Item)> = match kind {
            Kind::Victims => {
                comparison.victims.iter().map(|v| (Some(v.names.is_empty().into()), victim(cast, v))).collect()
            }
            Kind::Unread => unread(cast).into_iter().map(|item| (Some(0), item)).collect(),
            _ => comparison.findings.iter().filter(|found| Kind::of(found, cast) == kind).map(&mut ranked).collect(),
        };
        let by_support = cast.is_crowded() && matches!(kind, Kind::Agreements | Kind::Quotations | Kind::Victims);
        items.sort_by_cached_key(|(rank, item)| (rank.is_none(), *rank, by_support.then(|| Reverse(support(item)))));
        let weighty = items.iter().filter(|(rank, _)| rank.is_some()).count();
        let items: Vec<_> = items.into_iter().map(|(_, item)| item).collect();
        (!items.is_empty()).then_some(Section { kind, items, weighty })
    };
    Kind::IN_ORDER.into_iter().filter_map(section).collect()
}

/// How many reports an item points into.
fn support(item: &Item) -> usize {
    item.passages.iter().map(|passage| passage.report).collect::<FxHashSet<_>>().len()
}

/// Casualties come first, then other measures of an event. `None` is for the slight.
fn rank(finding: &Finding, item: &Item) -> Option<u8> {
    let figure = item.passages.first().and_then(Passage::figure);
    let Some(figure) = figure.filter(|_| finding.kind != FindingKind::Victim) else {
        return (finding.kind != FindingKind::Victim).then_some(1);
    };
    match figure.value {
        None if figure.low.is_none_or(|low| low < LEAST_VAGUE) => None,
        _ if figure.is_casualty() => Some(0),
        _ if figure.is_incidental() => None,
        _ => Some(1),
    }
}

fn finding<'a>(cast: &Cast<'a>, finding: &'a Finding, kind: Kind) -> Item<'a> {
    let tone = match (kind, finding.status) {
        (Kind::Background, _) => Tone::Background,
        (Kind::Quotations, Status::Single) => Tone::Plain,
        (_, status) => status.into(),
    };
    let note = match finding.model_score {
        Some(score) => format!("{} (judged by a model, score {score:.2})", finding.why),
        None => finding.why.clone(),
    };
    let mut passages = cast.passages(&finding.evidence);
    match (kind, tone) {
        (Kind::Quotations, Tone::Plain | Tone::Agree) => passages = quotations(passages),
        (Kind::Background, _) => passages.iter_mut().for_each(|passage| passage.form = Form::Long),
        _ => {}
    }
    // A statement's topic is its own first words, which its passages give in full.
    let label = if finding.kind == FindingKind::Statement { "statement" } else { &finding.topic };
    Item { tone, label: label.to_owned(), note, passages }
}

/// One speaker's quoted sentences, joined where they run on. The nth of each report are one side.
fn quotations(mut passages: Vec<Passage<'_>>) -> Vec<Passage<'_>> {
    passages.sort_by_key(|passage| (passage.report, passage.span));
    passages.dedup_by(|next, last| {
        let joins = last.runs_into(next) || last.shares_sentence(next);
        if joins {
            last.reach(next);
        }
        joins
    });
    for of_report in passages.chunk_by_mut(|a, b| a.report == b.report) {
        for (side, passage) in of_report.iter_mut().enumerate() {
            passage.side = side;
            // A few quoted words can mean the opposite without the sentence around them.
            passage.form = if passage.is_whole_quotation() { Form::Quoted } else { Form::InSentence };
        }
    }
    passages
}

fn victim<'a>(cast: &Cast<'a>, victim: &'a VictimRecord) -> Item<'a> {
    let ages: Vec<String> = victim.ages.iter().map(u32::to_string).collect();
    let fates: Vec<&str> = victim.fates.iter().map(|&fate| phrasing::fate(fate)).collect();
    let mut parts = vec![fates.join(", then given as ")];
    match ages.as_slice() {
        [] => {}
        [age] => parts.push(format!("aged {age}")),
        _ => parts.push(format!("ages differ: {}", ages.join(" or "))),
    }
    parts.extend(victim.sex.map(|sex| phrasing::sex(sex).to_owned()));
    parts.extend((!victim.roles.is_empty()).then(|| victim.roles.join(", ")));
    parts.extend((victim.names.len() > 1).then(|| format!("also written {}", victim.names[1..].join(", "))));
    parts.extend(victim.readers_differ.then(|| phrasing::ONE_READER.to_owned()));
    Item {
        tone: if victim.readers_differ || ages.len() > 1 || fates.len() > 1 { Tone::Doubt } else { Tone::Plain },
        label: victim.names.first().map_or("Not named", String::as_str).to_owned(),
        note: parts.join(" · "),
        passages: cast.passages(&victim.evidence),
    }
}

/// One item for each sentence, however many reports reprint it.
fn unread<'a>(cast: &Cast<'a>) -> Vec<Item<'a>> {
    let mut seen = FxHashSet::default();
    let spans = cast.members().iter().flat_map(|m| m.reading.unread.iter().map(|&span| (m.reading, span)));
    spans
        .filter(|(reading, span)| seen.insert(reading.words(*span)))
        .filter_map(|(reading, span)| cast.passage(&reading.report.id, span, None))
        .map(|passage| Item {
            tone: Tone::Doubt,
            passages: vec![Passage { form: Form::Long, ..passage }],
            ..Item::default()
        })
        .collect()
}
