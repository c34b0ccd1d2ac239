//! The rows that a reviewer works through: one for each thing claimed, with every passage that says it.

use std::collections::BTreeMap;

use crossread::{Casualty, Covers, Reading, Span};
use crossread_casebook::{Anchor, Case, Claim, DecisionId, Role, wording};
use crossread_output::html::Evidence;
use crossread_output::{Cast, Item, phrasing, safe};
use serde::Serialize;

/// How many characters of a sentence name it in a dialog, on each side of the figure.
const CONTEXT: usize = 50;

pub struct FigureRow {
    /// Names the row from one rendering to the next.
    pub name: String,
    pub label: String,
    pub role: Option<&'static str>,
    /// "accepted", "rejected", "corrected" or "added"; empty while undecided.
    pub state: &'static str,
    /// Who decided, and what the reader had.
    pub note: String,
    pub decision: Option<DecisionId>,
    /// Whether the reader proposed it, so that it can be accepted, corrected and rejected.
    pub proposed: bool,
    /// Whether it is an undecided figure about another event.
    pub background: bool,
    /// What it claims.
    pub claim: Claim,
    /// Each of its passages, as a report's id and a span.
    pub passages: Vec<(String, Span)>,
    /// Who gives it first.
    pub speaker: Option<String>,
    /// Its first passage: as an anchor in JSON, and in words.
    pub first_anchor: String,
    pub first_words: String,
    /// Whom it covers, as the comparison has it; `None` if it is rejected.
    pub covers: Option<Covers>,
    /// Its anchors, as JSON.
    pub anchors: String,
    pub link: String,
    pub quotes: String,
    /// For the script, as JSON.
    pub data: String,
}

#[derive(Serialize)]
struct ForScript {
    read: Option<Claim>,
    holds: Option<Claim>,
    places: Vec<Occurrence>,
}

#[derive(Serialize)]
struct Occurrence {
    anchor: Anchor,
    label: String,
}

/// What the reader proposed, what holds, and the decision between the two.
type Standing = (Option<Claim>, Option<Claim>, Option<DecisionId>);

pub fn rows(case: &Case, cast: &Cast, evidence: &mut Evidence) -> Vec<FigureRow> {
    let mut by_state: BTreeMap<Standing, Vec<(&Reading, Anchor)>> = BTreeMap::new();
    for (report, reading) in case.reports.iter().zip(&case.comparison.reports) {
        for ruling in &report.rulings {
            let anchor = Anchor { version: report.version, span: ruling.span };
            by_state.entry((ruling.read, ruling.holds, ruling.decision)).or_default().push((reading, anchor));
        }
    }
    // A row keeps its place when it is decided, so the order follows the proposal.
    let mut groups: Vec<_> = by_state.into_iter().filter_map(|(s, at)| Some((s.0.or(s.1)?, s, at))).collect();
    groups.sort_by_key(|(claim, ..)| {
        (claim.role == Role::Background, claim.casualty, claim.role, std::cmp::Reverse(claim.value))
    });
    groups.into_iter().map(|(claim, state, at)| row(case, cast, evidence, claim, state, &at)).collect()
}

impl FigureRow {
    pub fn is_elsewhere(&self) -> bool {
        self.covers == Some(Covers::Other)
    }

    pub fn has(&self, evidence: &crossread::Evidence) -> bool {
        self.passages.iter().any(|(report, span)| *report == evidence.report && span.overlaps(evidence.span))
    }

    /// What the dialogs on whom it counts and who gives it begin with.
    pub fn fill(&self) -> String {
        serde_json::json!({"covers": self.covers, "speaker": self.speaker}).to_string()
    }

    /// Its count, as a choice of `best` names it.
    pub fn count(&self) -> String {
        serde_json::json!({"casualty": self.claim.casualty, "value": self.claim.value}).to_string()
    }
}

fn row(
    case: &Case,
    cast: &Cast,
    evidence: &mut Evidence,
    proposal: Claim,
    (read, holds, decision): Standing,
    at: &[(&Reading, Anchor)],
) -> FigureRow {
    let passages = at.iter().filter_map(|(reading, anchor)| {
        let figure = reading.figures.iter().find(|figure| figure.span == anchor.span);
        cast.passage(&reading.report.id, anchor.span, reading.speaker(figure.and_then(|figure| figure.attribution)))
    });
    let item = Item { passages: passages.collect(), ..Item::default() };
    let link = evidence.link(&item);
    let state = match (decision, read, holds) {
        (None, ..) => "",
        (_, None, _) => "added",
        (_, _, None) => "rejected",
        _ if read == holds => "accepted",
        _ => "corrected",
    };
    let who = case.log.iter().find(|entry| Some(entry.id) == decision).map(|entry| safe::line(&entry.who));
    let from = if state == "corrected" { format!(" from {}", wording::claim(proposal)) } else { String::new() };
    let place = |(reading, anchor): &(&Reading, Anchor)| Occurrence {
        anchor: *anchor,
        label: format!("{}: {}", cast.tag(&reading.report.id).unwrap_or_default(), excerpt(reading, anchor.span)),
    };
    let shown = holds.unwrap_or(proposal);
    let figure = at[0].0.figures.iter().find(|it| holds.is_some() && it.span == at[0].1.span);
    let covers = figure.map(|figure| figure.covers);
    FigureRow {
        claim: shown,
        passages: at.iter().map(|(reading, anchor)| (reading.report.id.clone(), anchor.span)).collect(),
        speaker: at[0].0.speaker(figure.and_then(|figure| figure.attribution)).map(safe::line),
        first_anchor: serde_json::to_string(&at[0].1).unwrap_or_default(),
        first_words: place(&at[0]).label,
        name: format!("{}-{}-{}", at[0].1.version, at[0].1.span.start, proposal.casualty as u8),
        label: phrasing::capitalised(&wording::claim(shown)),
        role: match (shown.role, covers) {
            (Role::Total | Role::Subset, Some(Covers::Part)) => Some(wording::covers(Covers::Part)),
            (Role::Total, _) => None,
            (role, _) => Some(wording::role(role)),
        },
        state,
        note: who.map(|who| format!("{}{from} by {who}", phrasing::capitalised(state))).unwrap_or_default(),
        decision,
        proposed: read.is_some(),
        background: proposal.role == Role::Background && decision.is_none(),
        covers,
        anchors: serde_json::json!(at.iter().map(|(_, anchor)| anchor).collect::<Vec<_>>()).to_string(),
        quotes: evidence.quotes(&item, &link, 1),
        link,
        data: serde_json::to_string(&ForScript { read, holds, places: at.iter().map(place).collect() })
            .unwrap_or_default(),
    }
}

fn excerpt(reading: &Reading, span: Span) -> String {
    let sentence = reading.sentence_of(span);
    let start = sentence.start.max(span.start.saturating_sub(CONTEXT));
    let end = sentence.end.max(span.end).min(span.start + 2 * CONTEXT);
    let mut words: Vec<_> = reading.words(Span::new(start, end)).split_whitespace().collect();
    // The word at a cut may be half of one.
    if start > sentence.start && words.len() > 1 {
        words[0] = "…";
    }
    if let [_, .., last] = &mut words[..]
        && end < sentence.end
    {
        *last = "…";
    }
    safe::line(&words.join(" "))
}

/// One count that can be chosen as `best`.
pub struct Candidate {
    pub casualty: Casualty,
    pub value: u64,
    pub label: String,
    pub note: String,
    pub is_best: bool,
}

impl Candidate {
    /// The entry as JSON spells it.
    pub fn entry(&self) -> String {
        wording::entry(self.casualty).replace(' ', "_")
    }
}

pub fn candidates(case: &Case) -> Vec<Candidate> {
    const MOST_NAMED: usize = 3;
    let mut by_count: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for point in &case.comparison.timeline {
        by_count.entry((point.casualty, point.value)).or_default().push(point);
    }
    let candidate = |((casualty, value), points): ((Casualty, u64), Vec<&crossread::TollPoint>)| {
        let mut names: Vec<&str> = Vec::new();
        for evidence in points.iter().map(|point| &point.evidence) {
            let report = || Some(case.comparison.report(&evidence.report)?.name());
            let name = evidence.speaker.as_deref().or_else(report);
            names.extend(name.filter(|name| !names.contains(name)));
            if names.len() > MOST_NAMED {
                names[MOST_NAMED] = "others";
                break;
            }
        }
        let replaced = if points.iter().all(|point| point.replaced) { "; since replaced" } else { "" };
        Candidate {
            casualty,
            value,
            label: format!("{} {}", phrasing::bounded(value, points[0].bound), wording::entry(casualty)),
            note: safe::line(&format!("{}{replaced}", names.join(", "))),
            is_best: case.comparison.record.get(casualty).is_some_and(|estimate| estimate.best == value),
        }
    };
    by_count.into_iter().map(candidate).collect()
}
