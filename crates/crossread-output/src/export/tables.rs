//! The six tables. Every row names its event, and says who gives it, in which words and where.

use std::str::FromStr;

use crossread::{ActorRole, Casualty, Comparison, Evidence, Reading, Scope, SourceAnswer, SourceTable, Span, Status};

use crate::export::event::{CITATION, Event};
use crate::export::sheet::{Rows, cells};
use crate::export::tabulation::Tabulation;
use crate::export::{Cell, Error, Sheet};

/// What the rows of a table are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Table {
    /// One row for each event: its record.
    Events,
    /// One row for each passage that a finding rests on.
    Findings,
    /// One row for each quantity in each report.
    Figures,
    /// One row for each quotation in each report.
    Quotations,
    /// One row for each victim whom the reports describe.
    Victims,
    /// For each event, a row that names its sources, and then one with their answers to each question.
    WhoSaysWhat,
}

impl Table {
    /// Every table, in the order of a workbook's sheets.
    pub const ALL: &[Self] =
        &[Self::Events, Self::Findings, Self::Figures, Self::Quotations, Self::Victims, Self::WhoSaysWhat];

    /// Its name on the command line and in a workbook.
    pub fn name(self) -> &'static str {
        match self {
            Self::Events => "events",
            Self::Findings => "findings",
            Self::Figures => "figures",
            Self::Quotations => "quotations",
            Self::Victims => "victims",
            Self::WhoSaysWhat => "who_says_what",
        }
    }

    /// The table of some events. Its columns are the same whatever they hold.
    pub fn sheet(self, events: &[Comparison]) -> Sheet {
        Tabulation::Table(self).sheet(events)
    }

    pub(crate) fn columns(self) -> Vec<String> {
        let cited = |own: &str| own.split_whitespace().chain(CITATION).map(String::from).collect();
        match self {
            Self::Events => event_columns(),
            Self::Findings => cited(FINDING),
            Self::Figures => cited(FIGURE),
            Self::Quotations => cited("event"),
            Self::Victims => VICTIM.split_whitespace().map(String::from).collect(),
            Self::WhoSaysWhat => {
                let sources = (1..=SourceTable::MOST_SOURCES).map(|number| format!("source_{number}"));
                ["event", "question"].map(String::from).into_iter().chain(sources).collect()
            }
        }
    }

    pub(crate) fn rows(self, event: &Event<'_>) -> Rows {
        match self {
            Self::Events => vec![record(event)],
            Self::Findings => findings(event),
            Self::Figures => figures(event),
            Self::Quotations => quotations(event),
            Self::Victims => victims(event),
            Self::WhoSaysWhat => who_says_what(event),
        }
    }
}

impl FromStr for Table {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        crate::export::named("table", name, Self::ALL, Self::name)
    }
}

/// What a coder looks for first stands on the left, and what it rests on to the right.
fn event_columns() -> Vec<String> {
    let fixed = |names: &'static str| names.split_whitespace().map(String::from);
    let each = |endings: &'static [&str]| {
        Casualty::ALL
            .iter()
            .flat_map(move |casualty| endings.iter().map(move |end| format!("{}{end}", Cell::name_of(casualty))))
    };
    (fixed("event date place division country latitude longitude place_level"))
        .chain(each(&["", "_bound", "_low", "_high"]))
        .chain(fixed("claimed_by reports voices conflicts headline"))
        .chain(each(&["_groups", "_why", "_source", "_words", "_url"]))
        .chain(fixed("date_words place_words claimed_by_words report_ids outlets urls warnings review review_notes"))
        .chain(fixed(
            "kind weapon target suicide blamed suspected denied_by actor_type date_end place_relation district",
        ))
        .chain(fixed("kind_words actor_words round_ups close_calls"))
        .collect()
}

fn record(event: &Event<'_>) -> Vec<Cell> {
    let Comparison { record, reports, origins, findings, warnings, review, .. } = event.comparison;
    let location = record.location.as_ref();
    let mut row = Vec::from(cells![
        event.number,
        record.date.as_deref(),
        record.place.as_deref(),
        location.and_then(|location| location.division.as_deref()),
        location.map(|location| location.country.as_str()),
        location.and_then(|location| location.latitude),
        location.and_then(|location| location.longitude),
        Cell::name_of(location.map(|location| location.level)),
    ]);
    for &casualty in Casualty::ALL {
        let counts =
            record.get(casualty).map(|count| cells![count.best, Cell::name_of(count.bound), count.low, count.high]);
        row.extend(counts.unwrap_or_default());
    }
    let conflicts = findings.iter().filter(|found| found.status == Status::Conflict && found.scope == Scope::Main);
    let headline = reports.iter().find_map(|reading| reading.report.title.as_deref());
    row.extend(cells![record.claimed_by.as_deref(), reports.len(), origins.len(), conflicts.count(), headline]);
    for &casualty in Casualty::ALL {
        let groups = record.groups.iter().filter(|group| group.casualty == casualty).map(|group| {
            let count = crate::phrasing::bounded(group.estimate.best, group.estimate.bound);
            format!("{}: {count}", Cell::name_of(group.group))
        });
        let estimate = record.get(casualty);
        row.extend(cells![Cell::list(groups), estimate.map(|estimate| estimate.why.as_str())]);
        row.extend(estimate.map(|estimate| event.summary(&estimate.evidence)).unwrap_or_default());
    }
    let words = |evidence: &[Evidence]| event.summary(evidence)[1].clone();
    row.extend(cells![
        words(&record.date_evidence),
        words(&record.place_evidence),
        words(&record.claimed_by_evidence),
        Cell::list(reports.iter().map(|reading| &reading.report.id)),
        Cell::list(reports.iter().filter_map(|reading| reading.report.outlet.as_ref())),
        Cell::list(reports.iter().filter_map(|reading| reading.report.url.as_ref())),
        Cell::list(warnings.iter().chain(reports.iter().flat_map(|reading| &reading.warnings))),
        review.as_ref().map(|review| review.status.as_str()),
        Cell::list(review.iter().flat_map(|review| &review.notes)),
    ]);
    // A suspect is never in the column of those who are blamed.
    let actors = |role, suspected| {
        let found = record.actors.iter().map(|found| &found.actor);
        Cell::list(found.filter(|actor| actor.role == role && actor.suspected == suspected).map(|actor| &actor.name))
    };
    row.extend(cells![
        Cell::name_of(record.kind),
        record.weapon.as_deref(),
        record.target.as_deref(),
        record.suicide.then_some(1u64),
        actors(ActorRole::Blamed, false),
        actors(ActorRole::Blamed, true),
        actors(ActorRole::Denied, false),
        Cell::name_of(record.blamed.as_ref().and(record.actors.first()).and_then(|found| found.actor.actor_type)),
        record.date_end.as_deref(),
        record.vicinity.as_ref().map(|vicinity| &*vicinity.words),
        location.and_then(|location| location.district.as_deref()),
        event.kind_words(),
        event.actor_words(),
        Cell::list(reports.iter().filter(|reading| reading.is_round_up()).map(|reading| &reading.report.id)),
        Cell::list(event.comparison.links.iter().filter_map(|link| Some(format!(
            "{} with {}",
            link.report,
            link.rival.as_ref()?
        )))),
    ]);
    row
}

const FINDING: &str = "event finding topic status kind scope why rule model_score side";

fn findings(event: &Event<'_>) -> Rows {
    let mut rows = Vec::new();
    for (index, finding) in event.comparison.findings.iter().enumerate() {
        let shared = cells![
            event.number,
            index + 1,
            finding.topic.as_str(),
            Cell::name_of(finding.status),
            Cell::name_of(finding.kind),
            Cell::name_of(finding.scope),
            finding.why.as_str(),
            Cell::name_of(&finding.rule),
            finding.model_score,
        ];
        let row = |evidence: &Evidence| [&shared[..], &cells![evidence.side + 1], &event.cite(evidence)].concat();
        rows.extend(finding.evidence.iter().map(row));
    }
    rows
}

const FIGURE: &str = "event figure measure value low high bound unit group covers certainty part_of replaced_by";

fn figures(event: &Event<'_>) -> Rows {
    let mut rows = Vec::new();
    for reading in &event.comparison.reports {
        // Figures are numbered through the event, so that one number finds the row that another points at.
        let first = rows.len() + 1;
        for (index, figure) in reading.figures.iter().enumerate() {
            let own = cells![
                event.number,
                first + index,
                figure.measure.as_str(),
                figure.value,
                figure.low,
                figure.high,
                Cell::name_of(figure.bound),
                figure.unit.as_str(),
                Cell::name_of(figure.group),
                Cell::name_of(figure.covers),
                Cell::name_of(figure.certainty),
                figure.part_of.map(|whole| first + whole),
                figure.replaced_by.map(|later| first + later),
            ];
            rows.push(
                own.into_iter()
                    .chain(event.citation(reading, figure.span, reading.speaker(figure.attribution)))
                    .collect(),
            );
        }
    }
    rows
}

fn quotations(event: &Event<'_>) -> Rows {
    let row = |reading: &Reading, span: Span, speaker: Option<&str>| {
        cells![event.number].into_iter().chain(event.citation(reading, span, speaker)).collect()
    };
    let mut rows = Vec::new();
    for reading in &event.comparison.reports {
        for said in &reading.attributions {
            rows.extend(said.quotations.iter().map(|&span| row(reading, span, said.speaker.as_deref())));
        }
    }
    rows
}

const VICTIM: &str = "event name other_names age other_ages sex role fate earlier_fates source words url";

fn victims(event: &Event<'_>) -> Rows {
    let row = |victim: &crossread::VictimRecord| {
        let (fate, earlier) = victim.fates.split_last().unzip();
        let own = cells![
            event.number,
            victim.names.first().map(String::as_str),
            Cell::list(victim.names.iter().skip(1)),
            victim.ages.first().map(|&age| u64::from(age)),
            Cell::list(victim.ages.iter().skip(1)),
            Cell::name_of(victim.sex),
            Cell::list(&victim.roles),
            Cell::name_of(fate),
            Cell::list(earlier.unwrap_or_default().iter().map(Cell::name_of)),
        ];
        own.into_iter().chain(event.summary(&victim.evidence)).collect()
    };
    event.comparison.victims.iter().map(row).collect()
}

fn who_says_what(event: &Event<'_>) -> Rows {
    let table = &event.comparison.who_says_what;
    let row = |question: &str, answers: Vec<Cell>| {
        let answers = answers.into_iter().chain(std::iter::repeat(Cell::Empty)).take(SourceTable::MOST_SOURCES);
        cells![event.number, question].into_iter().chain(answers).collect()
    };
    let cell = |SourceAnswer { text, published, evidence, .. }: &SourceAnswer| {
        let words = event.reading(&evidence.report).map_or("", |reading| match evidence.in_title {
            Some(_) => reading.report.title.as_deref().unwrap_or(""),
            None => reading.words(reading.sentence_of(evidence.span)),
        });
        format!("{text} | {} | {}: {words}", published.as_deref().unwrap_or("undated"), evidence.report)
    };
    let names =
        table.rows.first().map(|_| row("source", table.sources.iter().map(|name| name.as_str().into()).collect()));
    let answers = |answers: &[Option<SourceAnswer>]| answers.iter().map(|it| it.as_ref().map(cell).into()).collect();
    names.into_iter().chain(table.rows.iter().map(|it| row(&it.question, answers(&it.answers)))).collect()
}
