//! What a reviewer must decide in an event, the gravest first: its tolls, its conflicts, and the names in doubt.

use std::cmp::Reverse;

use crossread::{Casualty, DoubtfulName, Finding, FindingKind, Scope, Tag};
use crossread_casebook::{Amendment, Case, Role};
use crossread_output::html::Evidence;
use crossread_output::{Cast, Item, Tone, phrasing, safe};
use serde_json::json;

use super::figures::FigureRow;
use super::tolls;

/// How many counts of one entry are set side by side. The others stay among the figures.
const MOST_RIVALS: usize = 3;

#[derive(Default)]
pub struct Question {
    pub title: String,
    pub why: String,
    pub is_conflict: bool,
    /// Whether it is only shown so that what was decided in it can be undone.
    pub is_answered: bool,
    /// Whether it hardly bears on the record.
    pub is_slight: bool,
    /// The figures to choose from, by their index, each with whether it can be made the toll.
    pub figures: Vec<(usize, bool)>,
    /// Its words as HTML, where it has no figures.
    pub quotes: String,
    pub button: Option<Button>,
}

pub struct Button {
    pub label: &'static str,
    pub dialog: &'static str,
    pub fill: String,
}

pub fn questions<'a>(case: &'a Case, cast: &Cast<'a>, rows: &[FigureRow], evidence: &mut Evidence) -> Vec<Question> {
    let mut questions: Vec<_> = Casualty::ALL.iter().filter_map(|&casualty| of_toll(case, casualty, rows)).collect();
    let mut quotes = |cited: &'a [crossread::Evidence], tone| {
        let item = Item { tone, passages: cast.passages(cited), ..Item::default() };
        let link = evidence.link(&item);
        evidence.quotes(&item, &link, 1)
    };
    for (finding, amendment) in case.conflicts() {
        let button = Some(no_conflict(finding, &amendment));
        let shows_it = |question: &&mut Question| {
            let shown =
                question.figures.iter().filter(|&&(row, _)| finding.evidence.iter().any(|it| rows[row].has(it)));
            finding.kind == FindingKind::Toll && !question.is_conflict && shown.count() > 1
        };
        match questions.iter_mut().find(shows_it) {
            Some(question) => (question.is_conflict, question.button) = (true, button),
            None => questions.push(Question {
                title: safe::line(&phrasing::capitalised(&finding.topic)),
                why: safe::line(&finding.why),
                is_conflict: true,
                is_slight: finding.scope != Scope::Main
                    || matches!(finding.kind, FindingKind::Figure | FindingKind::Quotation),
                quotes: quotes(&finding.evidence, Tone::Conflict),
                button,
                ..Question::default()
            }),
        }
    }
    for name in &case.comparison.doubtful_names {
        questions.push(Question { quotes: quotes(std::slice::from_ref(&name.evidence), Tone::Doubt), ..of_name(name) });
    }
    questions
}

fn of_toll(case: &Case, casualty: Casualty, rows: &[FigureRow]) -> Option<Question> {
    let estimate = case.comparison.record.get(casualty);
    let open = estimate.filter(|estimate| tolls::settled(case, estimate).is_none());
    let standing = || case.comparison.timeline.iter().filter(|it| it.casualty == casualty && !it.replaced && !it.stale);
    let is_best = |row: &FigureRow| estimate.is_some_and(|it| it.evidence.iter().any(|cited| row.has(cited)));
    let is_rival = |row: &FigureRow| standing().any(|it| row.has(&it.evidence) && row.claim.value == Some(it.value));
    let own = || rows.iter().enumerate().filter(|(_, row)| row.claim.casualty == casualty);

    let mut shown: Vec<_> =
        own().filter(|(_, row)| estimate.is_some_and(|it| !it.sure) && (is_best(row) || is_rival(row))).collect();
    shown.sort_by_key(|(_, row)| (row.claim.value, !is_best(row), Reverse(row.passages.len())));
    shown.dedup_by_key(|(_, row)| row.claim.value);
    let is_end = |row: &FigureRow| estimate.is_some_and(|it| [Some(it.low), Some(it.high)].contains(&row.claim.value));
    shown.sort_by_key(|(_, row)| (!is_best(row), !is_end(row), Reverse(row.passages.len())));
    shown.truncate(MOST_RIVALS);
    shown.extend(own().filter(|(_, row)| row.decision.is_some() && row.claim.role == Role::Total));
    shown.sort_by_key(|&(index, _)| index);
    shown.dedup_by_key(|&mut (index, _)| index);

    let can_be_chosen = |row: &FigureRow| {
        is_rival(row)
            && estimate.is_some_and(|it| it.low != it.high && !(it.chosen && Some(it.best) == row.claim.value))
    };
    (open.is_some() || !shown.is_empty()).then(|| Question {
        title: phrasing::casualty(casualty).into(),
        why: open.and_then(|estimate| estimate.look_at.as_deref()).map(safe::line).unwrap_or_default(),
        is_answered: open.is_none(),
        figures: shown.into_iter().map(|(index, row)| (index, can_be_chosen(row))).collect(),
        ..Question::default()
    })
}

fn no_conflict(finding: &Finding, amendment: &Amendment) -> Button {
    let fill =
        json!({"amendment": json!(amendment).to_string(), "about": format!("{}: {}", finding.topic, finding.why)});
    Button { label: "No conflict", dialog: "no_conflict", fill: fill.to_string() }
}

fn of_name(name: &DoubtfulName) -> Question {
    let button = |label, dialog, fill: serde_json::Value| Some(Button { label, dialog, fill: fill.to_string() });
    let victim = |fate| button("Add the victim", "add_victim", json!({"fate": fate}));
    let (title, button) = match name.tag {
        Tag::Killed => ("Is someone named here as killed?", victim("killed")),
        Tag::Wounded => ("Is someone named here as wounded?", victim("wounded")),
        Tag::Missing => ("Is someone named here as missing?", victim("missing")),
        Tag::Claimed => ("Does anyone claim it here?", button("Say who", "claimed_by", json!({}))),
        Tag::Denied => {
            ("Does anyone deny it here?", button("Record a dispute", "dispute", json!({"topic": "who did it"})))
        }
        _ => ("Is anyone blamed for it here?", button("Say who", "blamed", json!({}))),
    };
    Question { title: title.into(), button, ..Question::default() }
}
