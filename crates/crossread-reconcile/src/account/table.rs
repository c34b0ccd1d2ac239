//! Who says what: each source's latest answer to each question.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::prose::Citation;
use super::{Account, disputes};
use crate::compare::amount::Amount;
use crate::compare::doc::{Doc, opening};
use crate::compare::sources::SourceId;
use crate::{ActorRole, Casualty, Evidence, Finding, FindingKind, Scope, SourceTable, Status, TollPoint, made};

const MOST_DISPUTES: usize = 6;
/// An outlet is looked for among so many sources.
const MOST_COLUMNS: usize = 256;
const MOST_WORDS: usize = 12;
/// A report's counts lie within so many points of each other in the timeline.
const NEARBY: usize = 16;

/// Whose answer something is.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    Known(SourceId),
    /// One who gives no figure, by their name in lower case.
    Named(String),
    /// "Officials" in one origin's reports, or with no speaker their own word.
    Own(usize, Option<String>),
}

struct Cell<'a> {
    column: Column,
    text: String,
    evidence: &'a Evidence,
}

struct Row<'a> {
    question: String,
    is_disputed: bool,
    cells: Vec<Cell<'a>>,
}

impl<'a> Row<'a> {
    /// Each source's last answer, from where it was first given: a reprint makes it no newer.
    fn answers(&self) -> BTreeMap<&Column, &Cell<'a>> {
        let mut answers = BTreeMap::new();
        for cell in &self.cells {
            let known = answers.entry(&cell.column).or_insert(cell);
            let is_headline = known.evidence.in_title.is_some() || known.evidence.report == cell.evidence.report;
            if known.text != cell.text || is_headline {
                *known = cell;
            }
        }
        answers
    }
}

struct Columns<'t, 'a> {
    account: &'t Account<'a>,
    docs: BTreeMap<&'a str, Doc<'a>>,
    names: BTreeMap<Column, String>,
}

/// The table, and the name of the source of each point of the timeline.
pub fn of(account: &Account<'_>) -> (SourceTable, Vec<String>) {
    let comparison = account.comparison;
    let mut columns = Columns::new(account);
    let lines: Vec<_> = (0..comparison.timeline.len()).map(|at| columns.of_point(at)).collect();
    let conflicts = comparison.findings.iter().filter(|it| it.status == Status::Conflict && it.scope == Scope::Main);
    let tolls = [(Casualty::Killed, "killed"), (Casualty::Wounded, account.hurt()), (Casualty::Missing, "missing")];
    let mut rows = Vec::new();
    for (casualty, question) in tolls {
        let mut points: Vec<_> =
            comparison.timeline.iter().zip(&lines).filter(|(it, _)| it.casualty == casualty && !it.stale).collect();
        points.sort_by_key(|(point, _)| (!point.replaced, point.evidence.in_title.is_none()));
        let cell = |(point, column): (&'_ TollPoint, &Column)| {
            let amount = Amount { value: point.value as f64, up_to: None, bound: point.bound, unit_size: None };
            (column.clone(), if point.replaced { format!("{amount} (since replaced)") } else { amount.to_string() })
        };
        let cells = points.into_iter().map(|it| (cell(it), &it.0.evidence));
        let cells = cells.map(|((column, text), evidence)| Cell { column, text, evidence }).collect();
        let is_disputed = conflicts.clone().any(|it| toll_disputed(account, it) == Some(casualty));
        rows.push(Row { question: question.to_owned(), is_disputed, cells });
    }
    rows.push(columns.who_did_it(conflicts.clone().any(|it| it.kind == FindingKind::Responsibility)));
    let others = conflicts.filter(|it| it.kind != FindingKind::Responsibility && toll_disputed(account, it).is_none());
    rows.extend(
        others.filter(|it| disputes::is_weighty(account, it)).take(MOST_DISPUTES).map(|it| columns.dispute(it)),
    );
    (columns.table(rows), lines.iter().map(|column| columns.names[column].clone()).collect())
}

/// The entry whose counts a finding sets against each other.
fn toll_disputed(account: &Account<'_>, finding: &Finding) -> Option<Casualty> {
    let is_cited = |cited: &Evidence, point: &TollPoint| {
        (&cited.report, cited.span) == (&point.evidence.report, point.evidence.span)
    };
    let point = |cited| account.comparison.timeline.iter().find(|point| is_cited(cited, point));
    let entry = point(finding.evidence.first()?).zip(point(finding.evidence.last()?))?.0.casualty;
    Some(entry).filter(|_| finding.kind == FindingKind::Toll && entry != Casualty::AttackersKilled)
}

impl<'t, 'a> Columns<'t, 'a> {
    fn new(account: &'t Account<'a>) -> Self {
        let origins = account.comparison.origins.iter().enumerate();
        let readings = origins
            .flat_map(|(origin, ids)| ids.iter().filter_map(move |id| Some((origin, *account.reports.get(&**id)?))));
        let mut docs: Vec<_> = readings.map(|(origin, reading)| Doc::new(0, (origin, origin), reading)).collect();
        Doc::identify_sources(&mut docs);
        Self { account, docs: docs.into_iter().map(|doc| (doc.id(), doc)).collect(), names: BTreeMap::new() }
    }

    /// A report that gives a count in its own voice, and again with its source, has it from that source.
    fn of_point(&mut self, at: usize) -> Column {
        let timeline = &self.account.comparison.timeline;
        let (point, start) = (&timeline[at], at.saturating_sub(NEARBY));
        let is_repeat = |it: &&TollPoint| {
            (it.casualty, it.value, &it.evidence.report) == (point.casualty, point.value, &point.evidence.report)
        };
        let mut repeats = timeline[start..].iter().take(2 * NEARBY).filter(is_repeat);
        let spoken = repeats.find(|it| it.evidence.speaker.is_some()).filter(|_| point.evidence.speaker.is_none());
        self.of(&spoken.unwrap_or(point).evidence)
    }

    fn of(&mut self, cited: &Evidence) -> Column {
        let (doc, speaker) = (self.docs.get(&*cited.report), cited.speaker.as_deref());
        let said = doc.and_then(|doc| {
            doc.reading.attributions.iter().position(|it| speaker.is_some() && it.speaker.as_deref() == speaker)
        });
        let credit = doc.zip(said).and_then(|(doc, at)| doc.reading.named.credits.get(at));
        let outlet = match self.account.outlet(cited) {
            Some(Citation::Outlet(name)) => name,
            _ => doc.map_or("", |doc| doc.source_name(None)).to_owned(),
        };
        let full = match self.account.speaker(cited) {
            Some(Citation::Speaker { first, .. }) => Some(first),
            _ => speaker.map(str::to_owned),
        };
        let origin = doc.map_or(0, |doc| doc.origin);
        let (column, name) = match (doc.and_then(|doc| doc.source(said)), full) {
            (Some(source), Some(name)) => (Column::Known(source), name),
            (None, Some(name)) if credit.is_some_and(|it| it.surname.is_some() || !it.body.is_empty()) => {
                (Column::Named(speaker.unwrap_or("").to_lowercase()), name)
            }
            (None, Some(name)) => (Column::Own(origin, Some(name.to_lowercase())), format!("{name} ({outlet})")),
            // An outlet's own word is one line, whichever of its reports gives it.
            (_, None) => {
                let is_its =
                    |(column, name): &(&Column, &String)| matches!(column, Column::Own(_, None)) && **name == outlet;
                let known =
                    self.names.iter().take(MOST_COLUMNS).find(is_its).filter(|_| self.account.outlet(cited).is_some());
                (known.map_or(Column::Own(origin, None), |(column, _)| column.clone()), outlet)
            }
        };
        // An institution goes by its own name before that of its spokesman.
        let is_person = credit.is_some_and(|it| it.surname.is_some());
        let known = self.names.entry(column.clone()).or_insert_with(|| name.clone());
        if !is_person && matches!(column, Column::Known(_)) && (name.len() > known.len() || !known.contains(&name)) {
            *known = name;
        }
        column
    }

    fn who_did_it(&mut self, is_disputed: bool) -> Row<'a> {
        let mut cells = Vec::new();
        // The chief actor comes last, and so is the one that a source's cell names.
        for found in self.account.comparison.record.actors.iter().rev() {
            let name = &found.actor.name;
            for evidence in &found.evidence {
                let own_word = match found.actor.role {
                    ActorRole::Claimed => Some("claims it"),
                    ActorRole::Denied => Some("denies it"),
                    ActorRole::Blamed => None,
                    _ => continue,
                };
                let speaks =
                    evidence.speaker.as_ref().is_some_and(|speaker| speaker.contains(name) || name.contains(speaker));
                let column = if own_word.is_none() || speaks { self.of(evidence) } else { self.named(name) };
                let charge = || format!("{} {name}", if found.actor.suspected { "suspects" } else { "blames" });
                cells.push(Cell { column, text: own_word.map_or_else(charge, str::to_owned), evidence });
            }
        }
        Row { question: "who did it".to_owned(), is_disputed, cells }
    }

    fn named(&mut self, name: &str) -> Column {
        let is_its = |known: &String| known.trim_start_matches("the ").eq_ignore_ascii_case(name);
        let known = self.names.iter().find(|(_, known)| is_its(known)).map(|(column, _)| column.clone());
        let column = known.unwrap_or_else(|| Column::Named(name.to_lowercase()));
        self.names.entry(column.clone()).or_insert_with(|| name.to_owned());
        column
    }

    fn dispute(&mut self, finding: &'a Finding) -> Row<'a> {
        let cell = |evidence: &'a Evidence| {
            let words = self.account.reading(evidence).map_or("", |reading| reading.words(evidence.span));
            Cell { column: self.of(evidence), text: opening(words, MOST_WORDS), evidence }
        };
        Row { question: finding.topic.clone(), is_disputed: true, cells: finding.evidence.iter().map(cell).collect() }
    }

    fn table(&self, rows: Vec<Row<'a>>) -> SourceTable {
        let answers: Vec<_> = rows.iter().map(Row::answers).collect();
        let published = |cell: &Cell<'_>| self.account.reading(cell.evidence)?.report.published.clone();
        let mut ranks = BTreeMap::<&Column, (bool, bool, usize, Option<String>)>::new();
        for (row, answers) in rows.iter().zip(&answers) {
            for (&column, cell) in answers {
                let (is_party, is_named, count, latest) = ranks.entry(column).or_default();
                (*is_party, *is_named) = (*is_party || row.is_disputed, !matches!(column, Column::Own(_, None)));
                (*count, *latest) = (*count + 1, latest.take().max(published(cell)));
            }
        }
        let mut columns: Vec<_> = ranks.keys().copied().collect();
        columns.sort_by_key(|column| (Reverse(&ranks[column]), &self.names[*column]));
        let more_sources = columns.split_off(columns.len().min(SourceTable::MOST_SOURCES)).len();
        let answer = |cell: &&Cell<'_>| {
            made!(SourceAnswer { text: cell.text.clone(), published: published(cell), evidence: cell.evidence.clone() })
        };
        let row = |(row, cells): (&Row<'_>, &BTreeMap<&Column, &Cell<'_>>)| {
            let answers: Vec<_> = columns.iter().map(|column| cells.get(column).map(answer)).collect();
            answers.iter().any(Option::is_some).then(|| made!(SourceRow { question: row.question.clone(), answers }))
        };
        let sources = columns.iter().map(|column| self.names[*column].clone()).collect();
        made!(SourceTable { sources, rows: rows.iter().zip(&answers).filter_map(row).collect(), more_sources })
    }
}
